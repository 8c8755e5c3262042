"""The library's front door."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from tmplx.alignment.hints import read_hints
from tmplx.compute.cluster.connection import connected
from tmplx.corpus.pair import Languages, Pair
from tmplx.corpus.read import Corpus, language_tag
from tmplx.errors import TmplxError
from tmplx.pipeline.settings import Settings
from tmplx.progress import Progress, silent
from tmplx.project.project import Project
from tmplx.project.run import run_pairs

PathLike = str | os.PathLike[str]


def read(
    *paths: PathLike, source: str | None = None, target: str | None = None, encoding: str | None = None
) -> list[Pair]:
    """The pairs of some files or folders, in any format that `tmplx run` takes."""
    return list(Corpus([Path(path) for path in paths], source, target, encoding, need_languages=False))


def extract(
    pairs: Iterable[Pair | Sequence[str]],
    source: str = "en",
    target: str = "de",
    *,
    method: str = Settings.method,
    semantics: Sequence[str] | str | None = None,
    cw: int | None = None,
    oc: float | None = None,
    measure: str | None = None,
    threshold: float | None = None,
    neighbours: int = Settings.neighbours,
    min_confidence: float = Settings.min_confidence,
    pretokenized: bool = False,
    alignments: Iterable[str] | None = None,
    prior: PathLike | None = None,
    glossary: PathLike | Mapping[str, str] | Iterable[Pair | Sequence[str]] | None = None,
    folder: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
    vectors: Sequence[PathLike] | PathLike = (),
    corpus: PathLike | None = None,
    weights: Mapping[str, float] | None = None,
    keep_case: bool = False,
) -> Project:
    """Mines sentence pairs. The project stays in memory unless it is given a `folder`.

    `source` and `target` are language codes. `alignments` has a Pharaoh line for each pair.
    `prior` is a file from `Project.save_model`. `glossary` is a file, or pairs of terms.
    `cw` and `oc` are 3 and 0.5 by default, or 0 with a `measure`, whose `threshold` takes their place.
    With `method="baseline"`, `oc` is 0 by default. `semantics` names relations, such as `"wordnet"`.
    `scheduler` is the address of a Dask scheduler. The last four arguments are for the measure.
    """
    from tmplx.pipeline.aligned import GivenLinks
    from tmplx.similarity.library import names_of

    optional = {"cw": cw, "oc": oc, "corpus": corpus, "weights": weights, "semantics": semantics}
    named = {name: value for name, value in optional.items() if value is not None}
    settings = Settings(neighbours=neighbours, min_confidence=min_confidence, pretokenized=pretokenized).changed(
        method=method, measure=measure, threshold=threshold, vectors=names_of(vectors), keep_case=keep_case, **named
    )
    languages = Languages(language_tag(source), language_tag(target))
    if not all(languages):
        raise TmplxError("Name both languages, as in source='en', target='de'.")
    if jobs is not None and jobs < 1:
        raise TmplxError(f"jobs must be 1 or more, or None for one a core, not {jobs}.")
    settings.speaking(languages).dictionaries  # noqa: B018 (a missing one must leave no empty project behind)
    checked = [_as_pair(number, pair) for number, pair in enumerate(pairs, 1)]
    given = None if alignments is None else GivenLinks(list(alignments))
    terms = None
    if glossary is not None and not isinstance(glossary, str | os.PathLike):
        entries = glossary.items() if isinstance(glossary, Mapping) else glossary
        terms, glossary = [_as_pair(number, entry) for number, entry in enumerate(entries, 1)], None
    hints = read_hints(prior, glossary or terms, languages, given is not None)
    with connected(scheduler) as client:
        project = Project(folder, create=True)
        run_pairs(project, checked, languages, settings, given, jobs, progress, client, hints)
    return project


def _as_pair(number: int, pair: Pair | Sequence[str]) -> Pair:
    match pair:
        case Pair(str(), str()):
            taken = pair
        case [str(source), str(target)]:
            taken = Pair(source.strip(), target.strip(), line=number)
        case _:
            raise TmplxError(f"Pair {number} must be two strings, not {pair!r:.80}.")
    try:
        (taken.source + taken.target).encode()
    except UnicodeEncodeError as error:
        raise TmplxError(f"Pair {number} is not valid Unicode. Was it read in the wrong encoding?") from error
    return taken
