"""The steps that bring an older store up to date. A new store starts from schema.sql, in the newest format."""

from collections.abc import Callable
from sqlite3 import Connection

from tmplx.project.store import format2, format3

STEPS: list[Callable[[Connection], None]] = [format2.migrate, format3.migrate]
"""The first leads from format 1 to 2, and so on. A released step is never changed, so it does not use `Project`."""


def newest() -> int:
    return len(STEPS) + 1
