"""The exact similarity matrix of one language, as a stream of rows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner, kernel
from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import Workers, shards
from tmplx.similarity.index import WordIndex, index_words

DENSE = 48  # a feature in one of this many sentences is faster to add as a whole row than by its postings
CELLS = 1 << 23  # of the matrix in one shard, which bounds the memory that its results can take


class Rows(NamedTuple):
    """Some rows of the upper triangle, each with its diagonal entry first."""

    first: int
    lengths: np.ndarray
    columns: np.ndarray
    cw: np.ndarray
    oc: np.ndarray


def similar_rows(words: Ragged, cw: int, oc: float, workers: Workers) -> Iterator[Rows]:
    """All pairs of sentences with at least `cw` common words and an overlap coefficient of at least `oc`."""
    index = index_words(words)
    lengths = words.lengths
    longest = int(lengths.max(initial=0))
    counter = np.min_scalar_type(longest + 1)
    needed = np.minimum(_needed_words(lengths, cw, oc), longest + 1).astype(counter)

    frequent = np.flatnonzero(index.postings.lengths * DENSE > words.size)
    dense_row = np.full(index.postings.size, -1)
    dense_row[frequent] = np.arange(len(frequent))
    dense = np.zeros((len(frequent), words.size), counter)
    for row, feature in zip(dense, frequent.tolist(), strict=True):
        row[index.postings.row(feature)] = 1

    parts = shards(words.size, max(1, CELLS // max(words.size, 1)))
    found = workers.map(_scan, parts, index, dense, dense_row, needed, step="Comparing sentences")
    return (Rows(first, *arrays) for (first, _), arrays in zip(parts, found, strict=True))


def _needed_words(lengths: np.ndarray, cw: int, oc: float) -> np.ndarray:
    """The fewest common words with which a sentence passes when it is the shorter one."""
    needed = np.floor(oc * lengths)
    needed += needed / np.maximum(lengths, 1) < oc  # by division, as OC itself: 0.28 * 25 is a little over 7
    return np.maximum(needed, cw)


@kernel
def _scan(
    index: WordIndex, dense: np.ndarray, dense_row: np.ndarray, needed: np.ndarray, first: int, stop: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    starts, postings, size = index.features.starts, index.postings, len(needed)
    room = (stop - first) * (size - first) + 8  # pages that stay unwritten cost nothing
    columns, cw, oc = np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.float32)
    lengths = np.empty(stop - first, np.int64)
    common, passed = np.zeros(size + 8, needed.dtype), np.zeros(size // 8 + 1, np.uint64)
    flags = passed.view(np.uint8)
    found = 0
    for row in range(first, stop):
        length, later, before = starts[row + 1] - starts[row], row + 1, found
        columns[found], cw[found], oc[found] = row, length, 1
        found += 1
        if length >= needed[row]:
            common[later:] = 0
            for feature in index.features.values[starts[row] : starts[later]]:
                if dense_row[feature] >= 0:
                    _add(common[later:], dense[dense_row[feature], later:])
                else:
                    place = postings.starts[feature + 1] - 1
                    while postings.values[place] > row:
                        common[postings.values[place]] += 1
                        place -= 1
            flags[later // 8 * 8 : later] = 0
            _mark(flags[later:], common[later:], needed[later:], needed[row])
            for eight in range(later // 8, len(passed)):
                if passed[eight]:
                    for column in range(8 * eight, 8 * eight + 8):
                        columns[found] = column
                        found += int(flags[column])
            for place in range(before + 1, found):
                column = columns[place]
                cw[place] = common[column]
                oc[place] = common[column] / min(length, starts[column + 1] - starts[column])
        lengths[row - first] = found - before
    return lengths, columns[:found], cw[:found], oc[:found]


@inner
def _add(counts: np.ndarray, row: np.ndarray) -> None:
    for column in range(len(row)):
        counts[column] += row[column]


@inner
def _mark(flags: np.ndarray, common: np.ndarray, needed: np.ndarray, own: int) -> None:
    for column in range(len(needed)):
        flags[column] = common[column] >= min(needed[column], own)
