"""A run: from a corpus to the templates in a project's store, redoing only what has changed."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from tmplx.alignment.hints import NO_HINTS, Hints
from tmplx.compute.cluster.connection import Client
from tmplx.corpus.lines import read_lines
from tmplx.corpus.pair import Languages, Pair
from tmplx.corpus.read import Corpus
from tmplx.errors import TmplxError
from tmplx.pipeline.cache import key_of
from tmplx.pipeline.settings import Settings
from tmplx.progress import Progress, silent
from tmplx.project.project import Project
from tmplx.project.records import Summary

if TYPE_CHECKING:
    from tmplx.pipeline.aligned import GivenLinks


def run_files(
    folder: Path,
    corpus: Corpus,
    settings: Settings,
    alignments: Path | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
    client: Client = None,
    hints: Hints = NO_HINTS,
) -> Summary:
    """Mines a corpus into the project in `folder`, which is made if need be."""
    settings = settings.speaking(corpus.languages)
    reading = key_of(_digests(corpus.files), corpus.languages, corpus.encoding)
    everything = key_of(reading, _digests([alignments] if alignments else []), settings, settings.ranking, hints.digest)
    pairs = None if Project.exists(folder) else list(corpus)  # so that bad input leaves no empty project behind
    with _alone(folder), Project(folder, create=True) as project:
        keys = project.store.get("keys") or {}
        if keys.get("everything") == everything:
            return replace(project.summary, reused=["all"], notes=[])
        from tmplx.pipeline.aligned import GivenLinks

        given = GivenLinks(read_lines(alignments), str(alignments)) if alignments else None
        files: Sequence[Sequence]
        if keys.get("reading") == reading:
            pairs, files = project.all_pairs(), project.summary.files
        else:
            pairs, files = pairs or list(corpus), corpus.reports
        _protect(project, [*corpus.files, alignments, *settings.files])
        keys = {"reading": reading, "everything": everything}
        return _mine(project, pairs, corpus.languages, settings, given, files, keys, jobs, progress, client, hints)


def run_pairs(
    project: Project,
    pairs: Sequence[Pair],
    languages: Languages,
    settings: Settings,
    given: "GivenLinks | None" = None,
    jobs: int | None = None,
    progress: Progress = silent,
    client: Client = None,
    hints: Hints = NO_HINTS,
) -> Summary:
    with _alone(project.folder):
        return _mine(project, pairs, languages, settings, given, [], {}, jobs, progress, client, hints)


def run_again(
    project: Project,
    settings: Settings,
    jobs: int | None = None,
    progress: Progress = silent,
    client: Client = None,
    hints: Hints = NO_HINTS,
) -> Summary:
    """Mines the project's own copy of its corpus with other settings."""
    with _alone(project.folder):
        pairs, files, keys = (
            project.all_pairs(),
            project.summary.files,
            {"reading": project.store.get("keys").get("reading")},
        )
        hints = hints.over(project.hints())
        return _mine(
            project,
            pairs,
            project.languages,
            settings,
            project.given_links(),
            files,
            keys,
            jobs,
            progress,
            client,
            hints,
        )


def _mine(
    project: Project,
    pairs: Sequence[Pair],
    languages: Languages,
    settings: Settings,
    given: "GivenLinks | None",
    files: Sequence[Sequence],
    keys: dict[str, str],
    jobs: int | None,
    progress: Progress,
    client: Client,
    hints: Hints,
) -> Summary:
    from tmplx.compute.cluster.executor import Cluster
    from tmplx.compute.workers import Workers
    from tmplx.pipeline.stages import Pipeline
    from tmplx.project.store.rows import merge_rows, pair_rows, template_rows
    from tmplx.project.summary import summarise

    settings = settings.speaking(languages)
    local = Workers(jobs, progress)
    pipeline = Pipeline(pairs, settings, given, project.cache, Cluster(client, local) if client else local, hints)
    pipeline.mining_key, pipeline.links  # noqa: B018 (first, to refuse a missing dictionary or unfit links at once)
    selection = pipeline.select(settings)
    store, before = project.store, project.store.get("keys") or {}
    keys = keys | {"links": pipeline.links_key, "corpus": pipeline.corpus_digest}
    notes = (
        list(_changes(project, languages, settings, len(pairs), before["corpus"] != keys["corpus"])) if before else []
    )
    summary = replace(summarise(pipeline, selection), files=[list(report) for report in files], notes=notes)
    with store.transaction():
        if not keys.get("reading") or any(before.get(name) != keys[name] for name in ("reading", "links")):
            store.refill("pairs", pair_rows(pipeline))
        store.refill("templates", template_rows(pipeline, selection, languages))
        store.refill("merges", merge_rows(pipeline, selection))
        store.put(keys=keys, languages=languages, settings=asdict(settings), summary=asdict(summary))
        store.put(hints=hints.stored())
        _protect(project, hints.files)
        store.put(given_links=given and list(given.lines), mined=datetime.now(UTC).isoformat(timespec="seconds"))
    return summary


def _protect(project: Project, paths: Iterable[Path | None]) -> None:
    """Notes the inputs, which no output may replace."""
    inputs = [str(path.resolve()) for path in paths if path]
    project.store.put(inputs=sorted({*inputs, *(project.store.get("inputs") or [])}))


def _changes(project: Project, languages: Languages, settings: Settings, pairs: int, other_text: bool) -> Iterator[str]:
    if languages != project.languages:
        yield (
            f"The project was {' to '.join(project.languages)} and is now {' to '.join(languages)}. "
            "Earlier decisions are kept, and apply again when it is run in their languages."
        )
    elif other_text:
        yield f"These {pairs:,} pairs replace the project's earlier {project.summary.pairs:,}. All decisions are kept."
    old = asdict(project.settings)
    changed = [
        f"{name.replace('_', '-')} {_shown(old[name])} to {_shown(new)}"
        for name, new in asdict(settings).items()
        if old[name] != new and not name.endswith("language")
    ]
    if changed:
        yield f"Changed settings: {', '.join(changed)}."


def _shown(setting: object) -> str:
    if isinstance(setting, tuple):
        return " ".join("{}={:g}".format(*part) if isinstance(part, tuple) else part for part in setting) or "none"
    return "none" if setting is None else str(setting)


def _digests(paths: Iterable[Path]) -> list[tuple[str, str]]:
    digests = []
    for path in paths:
        with path.open("rb") as file:
            digests.append((str(path), hashlib.file_digest(file, "sha256").hexdigest()))
    return digests


@contextmanager
def _alone(folder: Path | None) -> Iterator[None]:
    """The system frees the lock when its holder dies, so a killed run blocks nothing."""
    if not folder:
        yield
        return
    from filelock import FileLock, Timeout

    if folder.is_file() or any(folder.glob("[!.]*")):
        Project(folder).close()  # refuses what is not a project, before a lock file is left in it
    folder.mkdir(parents=True, exist_ok=True)  # two first runs must not both make the store
    lock = FileLock(folder / ".run.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise TmplxError(f"Another run is at work on {folder}. Try again when it has ended.") from error
    try:
        yield
    finally:
        lock.release()
