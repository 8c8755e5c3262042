"""Something that is slow to build, and holds until the project is run again."""

from collections.abc import Callable
from threading import Lock
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from tmplx.project.project import Project

T = TypeVar("T")


class PerRun(Generic[T]):
    """Threads may share it, each with its own connection to the project."""

    def __init__(self, build: Callable[["Project"], T]) -> None:
        self._build, self._lock = build, Lock()
        self._built: dict[str, T] = {}

    def __call__(self, project: "Project") -> T:
        with self._lock, project.store.transaction(writing=False):
            run = project.store.get("run")
            if run not in self._built:
                self._built.clear()
                self._built[run] = self._build(project)
            return self._built[run]
