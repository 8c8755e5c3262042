"""`tmplx.compare` and `tmplx.search`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypedDict, Unpack, overload

from tmplx.compute.workers import Workers
from tmplx.corpus.read import language_tag
from tmplx.errors import TmplxError
from tmplx.similarity.measures.registry import DEFAULT
from tmplx.similarity.measures.shape import Options
from tmplx.similarity.search import Match, find_matches, score_pairs

PathLike = str | os.PathLike[str]


class Choices(TypedDict, total=False):
    vectors: Sequence[PathLike] | PathLike
    corpus: PathLike | None
    weights: Mapping[str, float] | None
    language: str
    keep_case: bool
    pretokenized: bool
    jobs: int | None


@overload
def compare(first: str, second: str, /, measure: str = DEFAULT, **choices: Unpack[Choices]) -> float: ...
@overload
def compare(
    pairs: Iterable[Sequence[str]], /, *, measure: str = DEFAULT, **choices: Unpack[Choices]
) -> list[float]: ...
def compare(
    first: str | Iterable[Sequence[str]],
    second: str | None = None,
    /,
    measure: str = DEFAULT,
    **choices: Unpack[Choices],
) -> float | list[float]:
    """The score of two texts, or of each of many pairs."""
    if isinstance(first, str) != (second is not None):
        raise TmplxError("Give either two texts, or a list of pairs and `measure=` by name.")
    if second is not None:
        return float(score_pairs(measure, [_texts([first, second], "The texts")], _options(**choices))[0])
    pairs = [_texts(pair, f"Pair {number}", 2) for number, pair in enumerate(first, 1)]
    return score_pairs(measure, pairs, _options(**choices)).tolist()


def search(
    sentences: Iterable[str],
    queries: Iterable[str],
    k: int = 5,
    measure: str = DEFAULT,
    *,
    exhaustive: bool = False,
    **choices: Unpack[Choices],
) -> list[list[Match]]:
    """For each query, the `k` most similar sentences, best first, by their lines counted from 1."""
    texts = _texts(sentences, "The sentences"), _texts(queries, "The queries")
    return find_matches(measure, *texts, k, _options(**choices), exhaustive)


def names_of(vectors: Sequence[PathLike] | PathLike) -> tuple[str, ...]:
    return tuple(os.fspath(name) for name in ([vectors] if isinstance(vectors, str | os.PathLike) else vectors))


def _texts(given: object, name: str, count: int | None = None) -> list[str]:
    if isinstance(given, Iterable) and not isinstance(given, str):
        texts = list(given)
        if all(isinstance(text, str) for text in texts) and count in (None, len(texts)):
            return texts
    raise TmplxError(f"{name} must be {count or 'a list of'} strings, not {given!r:.80}.")


def _options(
    vectors: Sequence[PathLike] | PathLike = (),
    corpus: PathLike | None = None,
    weights: Mapping[str, float] | None = None,
    language: str = "en",
    keep_case: bool = False,
    pretokenized: bool = False,
    jobs: int | None = None,
) -> Options:
    if jobs is not None and jobs < 1:
        raise TmplxError(f"jobs must be 1 or more, not {jobs}.")
    path, tag = Path(corpus) if corpus else None, language_tag(language)
    return Options(names_of(vectors), path, weights or {}, tag, keep_case, pretokenized, Workers(jobs))
