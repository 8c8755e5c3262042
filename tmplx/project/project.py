"""A project: a corpus, the templates that were mined from it, and the decisions on them."""

import json
import os
from array import array
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from tmplx.alignment.hints import Hints
from tmplx.corpus.formats.plurals import plural_from
from tmplx.corpus.pair import Languages, Pair
from tmplx.errors import TmplxError
from tmplx.files import refuse_overwriting
from tmplx.pipeline.cache import StageCache
from tmplx.pipeline.settings import Settings
from tmplx.progress import Progress, silent
from tmplx.project.decisions.actions import Decisions
from tmplx.project.decisions.placement import Placement
from tmplx.project.per_run import PerRun
from tmplx.project.records import Summary, Template, Variable
from tmplx.project.store.database import FILE, Store
from tmplx.project.store.queries import Filter, TemplateQueries
from tmplx.project.store.tags import load_tags
from tmplx.project.store.types import load_types
from tmplx.project.variables import Example, unpack, variables_of
from tmplx.templates.pattern import Wording

if TYPE_CHECKING:
    from tmplx.pipeline.aligned import GivenLinks
    from tmplx.pipeline.stages import Pipeline
    from tmplx.project.decisions.evidence import Matcher

_PAIRS = "SELECT source, target, file, line, tags, context, date, plural FROM pairs"


class Project:
    """Opens the project in a folder. Without a folder, it is a new one in memory."""

    def __init__(self, folder: str | os.PathLike[str] | None = None, create: bool = False) -> None:
        self.folder = None if folder is None else Path(folder)
        self.store = Store(self.folder, create)
        self.queries = TemplateQueries(self.store)
        self.matcher_cache: PerRun[Matcher] = PerRun()
        self._placement = Placement(self.queries, self.matcher)
        self.store.after_refill = self._placement.place_all
        self.cache = StageCache(self.folder and self.folder / "cache")

    @staticmethod
    def exists(folder: Path) -> bool:
        return (folder / FILE).is_file()

    def close(self) -> None:
        self.store.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def refuse_overwriting(self, output: Path) -> None:
        """No output may replace the store or a file that the corpus was read from."""
        precious = [self.store.path, *map(Path, self.store.get("inputs") or [])] if self.store.path else []
        refuse_overwriting(output, precious)

    @property
    def languages(self) -> Languages:
        return Languages(*self.store.result("languages"))

    @property
    def settings(self) -> Settings:
        return Settings(**self.store.result("settings"))

    @property
    def summary(self) -> Summary:
        return Summary(**self.store.result("summary"))

    @property
    def mined(self) -> datetime:
        return datetime.fromisoformat(self.store.result("mined"))

    @property
    def decisions(self) -> Decisions:
        """Accepts, rejects, edits and undoes."""
        return Decisions(self.queries, self._placement)

    def templates(
        self,
        status: str | None = None,
        search: str = "",
        min_confidence: float = 0,
        min_support: int = 0,
        folded: bool = False,
        limit: int | None = None,
        wordings: bool = False,
        scope: str | None = None,
    ) -> list[Template]:
        """The most useful first. `search` looks in both languages; `folded` adds the templates that add nothing.

        A group of merged templates appears as its first, unless all `wordings` are asked for.
        """
        wanted = Filter(status, search, min_confidence, min_support, folded, wordings=wordings, scope=scope)
        return self.queries.listed(wanted, limit)

    def barred(self) -> list[Wording]:
        """The rejected templates, and the originals that an edit replaced."""
        query = "SELECT source, target, scope, types FROM decisions WHERE status = 'rejected' AND rank IS NOT NULL"
        return [
            Wording(source, target, scope, load_types(types)) for source, target, scope, types in self.store.rows(query)
        ]

    def find(self, id: str) -> Template | None:
        return self.queries.find(id)

    def template(self, id: str) -> Template:
        """The template with this id, or with the only id that begins so."""
        return self.queries.named(id)

    def rivals(self, template: Template) -> list[Template]:
        """The other translations of its source pattern, the best supported first."""
        return self.queries.rivals(template)

    def group(self, template: Template) -> list[Template]:
        """The wordings that are merged with it, and itself, the best supported first."""
        return self.queries.group(template)

    def folded_under(self, template: Template) -> list[Template]:
        return self.queries.folded_under(template)

    def examples(self, template: Template, limit: int | None = None) -> list[Example]:
        pairs = ((number, self.pair(number)) for number in template.examples[:limit])
        return list(unpack(template.wording, pairs, *self.queries.places(template)))

    def variables(self, template: Template) -> list[Variable]:
        return variables_of(template.types, self.examples(template))

    def pair(self, number: int) -> Pair:
        rows = self.store.rows(f"{_PAIRS} WHERE number = ?", number) if 0 < number < 2**63 else []
        if not rows:
            raise TmplxError(f"There is no pair {number}. They are numbered from 1 to {self.summary.pairs:,}.")
        return _pair(rows[0])

    def all_pairs(self) -> list[Pair]:
        return list(map(_pair, self.store.rows(f"{_PAIRS} ORDER BY number")))

    def links(self, number: int) -> list[tuple[int, int]]:
        """A pair's word links, as positions of source and target tokens."""
        positions = array("h", self.store.value("SELECT links FROM pairs WHERE number = ?", number) or b"")
        return list(zip(positions[::2], positions[1::2], strict=True))

    def given_links(self) -> "GivenLinks | None":
        from tmplx.pipeline.aligned import GivenLinks

        lines = self.store.get("given_links")
        return None if lines is None else GivenLinks(lines, stored=True)

    def pipeline(self, jobs: int | None = None, progress: Progress = silent) -> "Pipeline":
        """The stages of the last run. Those that the cache has lost are computed again."""
        from tmplx.compute.workers import Workers
        from tmplx.pipeline.stages import Pipeline

        with self.store.transaction(writing=False):
            workers = Workers(jobs, progress)
            return Pipeline(self.all_pairs(), self.settings, self.given_links(), self.cache, workers, self.hints())

    def matcher(self) -> "Matcher":
        """Finds the evidence for patterns that were not mined."""
        from tmplx.project.decisions.evidence import Matcher

        return self.matcher_cache.get(self.store, lambda: Matcher(self.pipeline()))

    def hints(self) -> Hints:
        return Hints.restored(self.store.get("hints"))

    def save_model(self, path: str | os.PathLike[str], jobs: int | None = None, progress: Progress = silent) -> None:
        """Trains the aligner on the project's pairs and hints, and writes it for use as another corpus's prior."""
        from tmplx.alignment.aligner import train
        from tmplx.alignment.saved_model import write_model

        self.refuse_overwriting(Path(path))
        pipeline = self.pipeline(jobs, progress)
        _, learned = train(pipeline.bitext.source, pipeline.bitext.target, pipeline.workers, pipeline.hints)
        write_model(Path(path), learned, self.languages)


def _pair(row: tuple[Any, ...]) -> Pair:
    plural = plural_from(json.loads(row[7])) if row[7] else None
    return Pair(row[0], row[1], row[2], row[3], *load_tags(row[4]), row[5], row[6], plural)
