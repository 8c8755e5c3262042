"""The measures that count what two sentences share, in any order. They go through the index."""

from collections.abc import Iterator
from functools import cached_property
from math import ceil

import numpy as np

from tmplx.compute.jit import kernel, row_of
from tmplx.compute.ragged import Ragged, offsets, ranges
from tmplx.similarity.index import index_words, invert
from tmplx.similarity.matrix import similar_rows
from tmplx.similarity.measures.shape import MARGIN, Similar, passes
from tmplx.similarity.measures.surface import Surface, character_rows


class Bags(Surface):
    """A formula of the items shared, and of each side's number of items."""

    SCANNED = 50_000

    def formula(self, shared: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """The score, or a bound on it in a subclass with a `compare` and a `score_matrix` of its own."""
        raise NotImplementedError

    def needs(self, threshold: float) -> tuple[int, float] | None:
        """The CW and OC of its items that a pair must have in order to pass, if it must share any."""
        return (1, threshold) if threshold > 0 else None

    @cached_property
    def sides(self) -> tuple[Ragged, Ragged]:
        """What is counted of a left and of a right sentence: each two equal values are one shared item."""
        features = index_words(self.items).features
        return features, features

    @cached_property
    def _postings(self) -> Ragged:
        return invert(self.sides[1], self._keys)

    @cached_property
    def _keys(self) -> int:
        return int(self.sides[1].values.max(initial=0)) + 1

    def shared(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return _shared_in_pairs(*self.sides, self._keys, left.astype(np.int64), right.astype(np.int64))

    def compare(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return self.formula(self.shared(left, right), left, right)

    def score_matrix(self, rows: np.ndarray, first: int, stop: int) -> np.ndarray:
        shared = _shared_in_matrix(self.sides[0], self._postings, rows.astype(np.int64), first, stop)
        with np.errstate(invalid="ignore", divide="ignore"):
            return self.with_empty_scores(
                self.formula(shared, rows[:, None], np.arange(first, stop)), rows, first, stop
            )

    def above(self, threshold: float) -> Iterator[Similar]:
        if not (needs := self.needs(threshold - MARGIN)):
            yield from super().above(threshold)
            return
        for rows in similar_rows(self._findable(), *needs, self.options.workers):
            stop = rows.first + len(rows.lengths)
            left = np.repeat(np.arange(rows.first, stop), rows.lengths)
            with np.errstate(divide="ignore"):
                possible = passes(self.formula(rows.cw, left, rows.columns), threshold) | (self.lengths[left] == 0)
            possible &= left < rows.columns
            left, right = left[possible], rows.columns[possible]
            scores = self.scores(left, right)
            kept = passes(scores, threshold)
            yield Similar(rows.first, stop, left[kept], right[kept], scores[kept])

    def _findable(self) -> Ragged:
        """The collection's items. Empty sentences get one of their own, since they may pass with each other."""
        items = self.items.take(np.arange(self.size))
        empty = items.starts[:-1][items.lengths == 0]
        values = np.insert(items.values, empty, items.values.max(initial=0) + 1)
        return Ragged(values, offsets(np.maximum(items.lengths, 1)))


class CommonWords(Bags):
    BOTH_EMPTY = 0

    def formula(self, shared: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return shared

    def needs(self, threshold: float) -> tuple[int, float] | None:
        return (ceil(min(threshold, 2**31)), 0) if threshold > 0 else None


class OverlapCoefficient(Bags):
    def formula(self, shared: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return shared / np.minimum(self.lengths[left], self.lengths[right])


class BlockDistance(Bags):
    def formula(self, shared: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return 2 * shared / (self.lengths[left] + self.lengths[right])


class QGrams(BlockDistance):
    def prepare(self) -> None:
        codes = character_rows([f"##{string}##" if string else "" for string in self.strings])
        counts = np.maximum(codes.lengths - 2, 0)
        places, wide = ranges(codes.starts[:-1], counts), codes.values.astype(np.int64)
        trigrams = wide[places] << 42 | wide[places + 1] << 21 | wide[places + 2]
        self.items = Ragged(np.unique(trigrams, return_inverse=True)[1].astype(np.int32), offsets(counts))


class Sets(Bags):
    def prepare(self) -> None:
        self.items = _distinct(self.words[0])


class Dice(Sets, BlockDistance):
    """The block distance of sets."""


class Cosine(Sets):
    def formula(self, shared: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return shared / np.sqrt(self.lengths[left] * self.lengths[right])


class Jaccard(Sets):
    def formula(self, shared: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return shared / (self.lengths[left] + self.lengths[right] - shared)


class MatchingCoefficient(Bags):
    LONGEST = 100_000

    @cached_property
    def sides(self) -> tuple[Ragged, Ragged]:
        return self.items, _distinct(self.items)

    def formula(self, shared: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return shared / np.maximum(self.lengths[left], self.lengths[right])

    def needs(self, threshold: float) -> tuple[int, float] | None:
        return None  # one common word, often repeated, is enough


class Euclidean(Bags):
    LONGEST = 100_000

    @cached_property
    def sides(self) -> tuple[Ragged, Ragged]:
        return self.items, self.items  # so that `shared` is the dot product of the word counts

    @cached_property
    def _squares(self) -> np.ndarray:
        return self.shared(np.arange(self.items.size), np.arange(self.items.size))

    def formula(self, shared: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        apart = self._squares[left] + self._squares[right] - 2 * shared
        return 1 - np.sqrt(apart / (self.lengths[left] ** 2 + self.lengths[right] ** 2))

    def needs(self, threshold: float) -> tuple[int, float] | None:
        return None  # long sentences pass without a common word


def common_words(words: Ragged, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The CW of some pairs of sentences."""
    features, postings = index_words(words)
    return _shared_in_pairs(features, features, postings.size, left.astype(np.int64), right.astype(np.int64))


def _distinct(words: Ragged) -> Ragged:
    return words.where(index_words(words).features.values == words.values)


@kernel
def _shared_in_pairs(ours: Ragged, theirs: Ragged, keys: int, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    shared, held = np.zeros(len(left)), np.zeros(keys, np.int32)
    for pair in range(len(left)):
        if not pair or left[pair] != left[pair - 1]:
            if pair:
                for item in row_of(ours, left[pair - 1]):
                    held[item] = 0
            for item in row_of(ours, left[pair]):
                held[item] += 1
        total = 0
        for place in range(theirs.starts[right[pair]], theirs.starts[right[pair] + 1]):
            total += held[theirs.values[place]]
        shared[pair] = total
    return shared


@kernel
def _shared_in_matrix(ours: Ragged, postings: Ragged, rows: np.ndarray, first: int, stop: int) -> np.ndarray:
    shared = np.zeros((len(rows), stop - first))
    for row in range(len(rows)):
        for item in row_of(ours, rows[row]):
            holders = row_of(postings, item)
            for other in holders[np.searchsorted(holders, first) : np.searchsorted(holders, stop)]:
                shared[row, other - first] += 1
    return shared
