"""The shape that all measures have."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np

from tmplx.compute.jit import kernel
from tmplx.compute.workers import Workers, shards
from tmplx.errors import TmplxError
from tmplx.similarity.measures.facts import Facts

MARGIN = 1e-12  # scores that differ by less are equal: the rest is rounding
CELLS = 1 << 17  # pairs in one block of a scan
FEWEST_BLOCKS = 8  # so that a small scan still keeps the cores busy
COMPARING = "Comparing sentences"


@dataclass(frozen=True)
class Options:
    """What the user may say to a measure. Each measure reads the fields that concern it."""

    vectors: Sequence[str] = ()  # names of models, or files
    corpus: Path | None = None  # text to learn from, in place of the sentences
    weights: Mapping[str, float] = field(default_factory=dict)
    language: str = "en"
    keep_case: bool = False
    pretokenized: bool = False
    workers: Workers = field(default_factory=Workers)


class Matches(NamedTuple):
    """A row for each query, best first. Of equal scores, the earlier sentence comes first."""

    sentences: np.ndarray
    scores: np.ndarray


class Similar(NamedTuple):
    """The passing pairs, in order, whose left sentence lies from `first` up to `stop` and before the right one."""

    first: int
    stop: int
    left: np.ndarray
    right: np.ndarray
    scores: np.ndarray


class Measure:
    """A measure, prepared on some sentences, which it then knows by their 0-based numbers. Higher means closer.

    `sentences[:size]` is the collection: what is searched, and learned from. Any further ones are queries.
    A subclass supplies `prepare` and `scores`, and may supply a faster `score_matrix`, `best` or `above`.
    `scores` and `score_matrix` are called from several threads at once.
    """

    WEIGHTS: ClassVar[Mapping[str, float]] = {}  # the settings that it takes, with their defaults
    LONGEST: ClassVar[int | None] = None  # characters in a sentence
    SCANNED: ClassVar[int | None] = None  # in a larger corpus, neighbours are chosen among those that share most words

    def __init__(
        self, facts: Facts, sentences: Sequence[str], options: Options | None = None, queries: Sequence[str] = ()
    ) -> None:
        self.facts, self.options = facts, options or Options()
        self.sentences, self.size = [*sentences, *queries], len(sentences)
        if unknown := [name for name in self.options.weights if name not in self.WEIGHTS]:
            known = f"It has: {', '.join(self.WEIGHTS)}." if self.WEIGHTS else "It has none."
            raise TmplxError(f"The measure {facts.name} has no weight named {unknown[0]!r}. {known}")
        self.weights = {**self.WEIGHTS, **self.options.weights}
        if self.LONGEST and len(longest := max(self.sentences, key=len, default="")) > self.LONGEST:
            raise TmplxError(
                f"The measure {facts.name} takes texts of up to {self.LONGEST:,} characters, but the one that begins "
                f"{longest[:40]!r} has {len(longest):,}. Split it, or use overlap-coefficient, which has no limit."
            )
        self.prepare()

    def prepare(self) -> None:
        """Indexes `self.sentences`, or learns from them."""

    def scores(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """The score of each `left[i]` against `right[i]`, as float64."""
        raise NotImplementedError

    def score_matrix(self, rows: np.ndarray, first: int, stop: int) -> np.ndarray:
        """The score of each of `rows` against each sentence from `first` up to `stop`."""
        left, right = np.repeat(rows, stop - first), np.tile(np.arange(first, stop), len(rows))
        return self.scores(left, right).reshape(len(rows), stop - first)

    def explain(self, left: int, right: int) -> Sequence[str]:
        """Lines that say how a pair's score comes about."""
        return []

    def pairs(self, left: np.ndarray, right: np.ndarray, step: str = "") -> np.ndarray:
        """As `scores`, for any number of pairs and on all cores."""

        def score(first: int, stop: int) -> np.ndarray:
            return self.scores(left[first:stop], right[first:stop])

        if not len(left):
            return np.zeros(0)
        return np.concatenate(list(self.options.workers.map(score, _blocks(len(left), 1), step=step)))

    def above(self, threshold: float) -> Iterator[Similar]:
        """All pairs of the collection that pass."""

        def passing(first: int, stop: int) -> Similar:
            scores = self.score_matrix(np.arange(first, stop), first, self.size) if stop else np.zeros((0, 0))
            left, right = np.nonzero(np.triu(passes(scores, threshold), 1))
            return Similar(first, stop, left + first, right + first, scores[left, right])

        return self.options.workers.map(passing, _blocks(self.size, self.size), step=COMPARING)

    def top(self, queries: np.ndarray, k: int, exhaustive: bool = False) -> Matches:
        """For each query, the `k` best sentences of the collection, or all if it has fewer."""
        k = min(k, self.size)
        if not k or not len(queries):
            return Matches(np.zeros((len(queries), k), np.int32), np.zeros((len(queries), k)))
        return self.scan(queries, k) if exhaustive else self.best(queries, k)

    def best(self, queries: np.ndarray, k: int) -> Matches:
        """The place for a faster search, which must give what `scan` gives. 1 ≤ k ≤ size."""
        return self.scan(queries, k)

    def scan(self, queries: np.ndarray, k: int) -> Matches:
        def block(first: int, stop: int) -> tuple[np.ndarray, np.ndarray]:
            return highest(self.score_matrix(queries[first:stop], 0, self.size), k)

        return Matches(*self.options.workers.gather(block, _blocks(len(queries), self.size), step=COMPARING))


def passes(scores: np.ndarray, threshold: float) -> np.ndarray:
    return scores >= threshold - MARGIN


def _blocks(rows: int, width: int) -> list[tuple[int, int]]:
    return shards(rows, max(1, min(CELLS // max(width, 1), rows // FEWEST_BLOCKS)))


@kernel
def highest(scores: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns of each row's `k` highest scores, and those scores. Of equals, the earlier column wins."""
    columns, best = np.zeros((len(scores), k), np.int32), np.full((len(scores), k), -np.inf)
    for row in range(len(scores)):
        cutoff = -np.inf
        for column in range(scores.shape[1]):
            score = scores[row, column]
            if score > cutoff:
                place = k - 1
                while place and score > best[row, place - 1] + MARGIN:
                    columns[row, place], best[row, place] = columns[row, place - 1], best[row, place - 1]
                    place -= 1
                columns[row, place], best[row, place] = column, score
                cutoff = best[row, k - 1] + MARGIN
    return columns, best
