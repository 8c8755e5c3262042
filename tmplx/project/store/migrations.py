"""Bringing the store of an older tmplx up to date. A new store starts from schema.sql, in the newest format."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tmplx.project.store.database import Store

STEPS: list[Callable[["Store"], None]] = []
"""The first leads from format 1 to 2, and so on. A step that has been released is never changed."""


def newest() -> int:
    return len(STEPS) + 1


def migrate(store: "Store") -> None:
    """Each step is stored together with its number, or not at all."""
    for version, step in enumerate(STEPS, 1):
        with store.transaction():
            if store.value("PRAGMA user_version") == version:  # asked under the lock: another process may be ahead
                step(store)
                store.rows(f"PRAGMA user_version = {version + 1}")
