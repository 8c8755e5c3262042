"""What the requests share: the project's folder, and the things that are slow to build."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock, Thread
from typing import TYPE_CHECKING

from flask import current_app, g

from tmplx.errors import TmplxError
from tmplx.project.per_run import PerRun
from tmplx.project.project import Project
from tmplx.templates.pattern import Wording

if TYPE_CHECKING:
    from tmplx.pipeline.stages import Pipeline
    from tmplx.project.translator import Translator


class Workspace:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._idle = Project(folder)  # while one connection is open, SQLite does not tidy up after each request
        self._idle.summary  # noqa: B018 (refuses a project without a finished run)
        self._pipeline: PerRun[Pipeline] = PerRun()
        self._translator: PerRun[Translator] = PerRun()
        self._prepared = ""
        self._translating, self._known_decisions = Lock(), ""

    def open(self) -> Project:
        project = Project(self.folder)
        project.matcher_cache = self._idle.matcher_cache
        return project

    def pipeline(self, project: Project) -> "Pipeline":
        return self._pipeline.get(project.store, lambda: _mined(project))

    @contextmanager
    def translator(self, project: Project) -> Iterator["Translator"]:
        """For one request at a time, and aware of all decisions so far."""
        with self._translating, project.store.transaction(writing=False):
            translator = self._translator.get(project.store, lambda: _translator(project))
            decisions = project.store.get("decisions")
            if decisions != self._known_decisions:
                translator.refresh(project)
                self._known_decisions = decisions
            yield translator

    def prepare(self, run: str) -> None:
        """After each run, gets searching and editing ready in the background."""

        def work() -> None:
            with suppress(TmplxError, OSError), self.open() as project:  # the request that needs it will tell why
                project.queries.index()
                project.matcher().match([Wording("a {1}", "a {1}")])

        if run != self._prepared:
            self._prepared = run
            Thread(target=work, daemon=True).start()


def _mined(project: Project) -> "Pipeline":
    pipeline = project.pipeline()
    pipeline.select(pipeline.settings)
    return pipeline


def _translator(project: Project) -> "Translator":
    from tmplx.project.translator import Translator

    return Translator(project)


def workspace() -> Workspace:
    return current_app.extensions["workspace"]


def current_project() -> Project:
    """Each request has its own connection."""
    if "project" not in g:
        g.project = workspace().open()
    return g.project


def close_project(error: BaseException | None) -> None:
    if project := g.pop("project", None):
        project.close()
