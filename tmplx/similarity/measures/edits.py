"""The measures that RapidFuzz computes."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from rapidfuzz import distance, process

from tmplx.similarity.measures.bags import Bags
from tmplx.similarity.measures.surface import Characters, Surface

Bulk = Callable[..., np.ndarray]
"""Applies a scorer of RapidFuzz to all the pairs in question."""


class RapidFuzzMeasure(Surface):
    def computed(self, bulk: Bulk) -> np.ndarray:
        raise NotImplementedError

    @cached_property
    def sequences(self) -> Sequence[Sequence]:
        return self.strings

    def compare(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return self._scored(process.cpdist, self._taken(left), self._taken(right))

    def score_matrix(self, rows: np.ndarray, first: int, stop: int) -> np.ndarray:
        scores = self._scored(process.cdist, self._taken(rows), self.sequences[first:stop])
        return self.with_empty_scores(scores, rows, first, stop)

    def _taken(self, rows: np.ndarray) -> list[Sequence]:
        return list(map(self.sequences.__getitem__, rows.tolist()))

    def _scored(self, apply: Bulk, left: Sequence[Sequence], right: Sequence[Sequence]) -> np.ndarray:
        return self.computed(
            lambda scorer, **settings: apply(left, right, scorer=scorer, scorer_kwargs=settings, dtype=np.float64)
        )


class Levenshtein(RapidFuzzMeasure, Characters):
    def computed(self, bulk: Bulk) -> np.ndarray:
        return bulk(distance.Levenshtein.normalized_similarity)


class SmithWaterman(RapidFuzzMeasure, Characters):
    def computed(self, bulk: Bulk) -> np.ndarray:
        return bulk(distance.SmithWaterman.normalized_similarity, weights=(2, -4, -1))


class Jaro(RapidFuzzMeasure, Characters):
    def computed(self, bulk: Bulk) -> np.ndarray:
        return bulk(distance.Jaro.similarity)


class JaroWinkler(Jaro):
    """RapidFuzz's own counts a prefix of 4 at most, and none at a low score."""

    LONGEST_PREFIX, PREFIX_BONUS = 6, 0.1

    def computed(self, bulk: Bulk) -> np.ndarray:
        jaro = super().computed(bulk)
        return jaro + self.PREFIX_BONUS * np.minimum(bulk(distance.Prefix.similarity), self.LONGEST_PREFIX) * (1 - jaro)


class AdaptedLevenshtein(RapidFuzzMeasure, Bags):
    """The index rules most pairs out, since each word of the longer sentence that is not common costs an edit."""

    LONGEST = 100_000
    SCANNED = 5_000

    def formula(self, shared: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return (1 + shared / np.maximum(self.lengths[left], self.lengths[right])) / 2

    def needs(self, threshold: float) -> tuple[int, float] | None:
        return super().needs(2 * threshold - 1)

    @cached_property
    def sequences(self) -> Sequence[Sequence]:
        return [self.items.row(row).tolist() for row in range(self.items.size)]

    def computed(self, bulk: Bulk) -> np.ndarray:
        return 1 - bulk(distance.Levenshtein.normalized_distance) / 2
