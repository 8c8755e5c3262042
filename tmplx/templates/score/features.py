"""What can be said of a template from its shape and from the pair that it was cut from."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from tmplx.templates.annotate.flags import (
    COPIED,
    FUNCTION,
    HYPHEN,
    LINKED,
    MISSED,
    PUNCT,
    SAME,
    STOP,
    WEAK,
    Annotated,
    Side,
)
from tmplx.templates.annotate.lexical_statistics import LexicalStatistics
from tmplx.templates.generalise.candidates import Candidates
from tmplx.templates.score.evidence import Evidence


class Cut:
    """One side of all candidates. Its methods take an amount for each token of the corpus."""

    def __init__(self, side: Side, pairs: np.ndarray, cuts: np.ndarray) -> None:
        self.flags = side.flags
        self.first, self.stop = side.starts[pairs].astype(np.int32), side.starts[pairs + 1].astype(np.int32)
        self.variable = cuts[:, :, 2]
        self.used = self.variable > 0
        self.begin, self.end = self.first[:, None] + cuts[:, :, 0], self.first[:, None] + cuts[:, :, 1]

    def has(self, flags: int) -> np.ndarray:
        return self.flags & flags > 0

    def in_slots(self, amounts: np.ndarray) -> np.ndarray:
        return self._between(amounts, self.begin, self.end)

    def fixed(self, amounts: np.ndarray) -> np.ndarray:
        return np.maximum(self._between(amounts, self.first, self.stop) - self.in_slots(amounts).sum(axis=1), 0)

    @staticmethod
    def _between(amounts: np.ndarray, begin: np.ndarray, end: np.ndarray) -> np.ndarray:
        totals = np.zeros(len(amounts) + 1, np.int32 if amounts.dtype == bool else float)
        np.cumsum(amounts, out=totals[1:])
        sums = totals[end]
        sums -= totals[begin]
        return sums

    def before(self, amounts: np.ndarray) -> np.ndarray:
        """For each slot, the amount of the token before it, or 0."""
        return amounts[self.begin - 1] * (self.used & (self.begin > self.first[:, None]))

    def after(self, amounts: np.ndarray) -> np.ndarray:
        return amounts.take(self.end, mode="clip") * (self.used & (self.end < self.stop[:, None]))


def traits(
    candidates: Candidates,
    evidence: Evidence,
    annotated: Annotated,
    statistics: LexicalStatistics,
    minimal_pair_probabilities: np.ndarray,
) -> dict[str, np.ndarray]:
    source = Cut(annotated.source, candidates.pair, candidates.cuts[:, 0])
    target = Cut(annotated.target, candidates.pair, candidates.cuts[:, 1])
    named = chain(
        _joint_traits(source, target, statistics, minimal_pair_probabilities),
        [("other sources", np.log1p(evidence.target_fits - evidence.examples.lengths))],
        ((f"source {name}", values) for name, values in _side_traits(source)),
        ((f"target {name}", values) for name, values in _side_traits(target)),
    )
    return {name: values.astype(np.float32) for name, values in named}


def _joint_traits(
    source: Cut, target: Cut, statistics: LexicalStatistics, minimal_pair_probabilities: np.ndarray
) -> Iterator[tuple[str, np.ndarray]]:
    variables, fillers = source.variable.max(axis=1), source.in_slots(~source.has(PUNCT))
    yield "variables", variables
    yield "split", source.used.sum(axis=1) + target.used.sum(axis=1) - 2 * variables
    yield "reordered", ((np.diff(target.variable, axis=1) < 0) & target.used[:, 1:]).sum(axis=1) > 0
    yield "filler words", np.log1p(fillers.sum(axis=1))
    yield "copied fillers", ((source.in_slots(source.has(COPIED)) == fillers) & source.used).sum(axis=1) / variables
    yield "twin", np.sqrt(source.in_slots(minimal_pair_probabilities).sum(axis=1).clip(0, 1))
    yield "surprise", np.log1p(target.fixed(statistics.surprise * ~target.has(PUNCT)))
    yield "surprise before", target.before(statistics.surprise).max(axis=1)
    yield "bends", np.log1p(target.fixed(statistics.inflection))
    yield "bend before", target.before(statistics.inflection).max(axis=1)
    yield "bend after", target.after(statistics.inflection).max(axis=1)
    yield "hyphens", (target.before(target.has(HYPHEN)) | target.after(target.has(HYPHEN))).sum(axis=1)
    yield "punctuation", np.minimum(abs(source.fixed(source.has(PUNCT)) - target.fixed(target.has(PUNCT))), 2)


def _side_traits(side: Cut) -> Iterator[tuple[str, np.ndarray]]:
    full, function = ~side.has(WEAK), side.has(FUNCTION)
    yield "words", np.log1p(side.fixed(~side.has(PUNCT)))
    yield "names", np.log1p(side.fixed(side.has(SAME | COPIED) & ~side.has(PUNCT)))
    yield "opens", side.begin[:, 0] == side.first
    yield "closes", (side.used & ~side.after(~side.has(STOP))).sum(axis=1) > 0
    yield "unlinked", np.log1p(side.fixed(~side.has(LINKED | PUNCT)))
    yield "missed", np.minimum(side.fixed(side.has(MISSED) & full), 2)
    yield "missed in fillers", np.log1p(side.in_slots(side.has(MISSED)).sum(axis=1))
    yield "word before", side.before(full).sum(axis=1)
    yield "word after", side.after(full).sum(axis=1)
    yield "function words beside", side.before(function).sum(axis=1) + side.after(function).sum(axis=1)
