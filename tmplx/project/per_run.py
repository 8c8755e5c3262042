"""Something that is slow to build, and holds until the project is run again."""

from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar

from tmplx.project.store.database import Store

T = TypeVar("T")


class PerRun(Generic[T]):
    """Threads may share it, each with its own connection to the store."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._built: dict[str, T] = {}

    def get(self, store: Store, build: Callable[[], T]) -> T:
        with self._lock, store.transaction(writing=False):
            run = store.get("run")
            if run not in self._built:
                self._built.clear()
                self._built[run] = build()
            return self._built[run]
