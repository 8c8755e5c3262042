"""Rows of unequal length, held in two flat arrays."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.hashing import mix


def offsets(lengths: np.ndarray) -> np.ndarray:
    """Where each of these rows starts when they are laid end to end, and last where they end."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts


def ranges(firsts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The numbers of several ranges, end to end."""
    starts = offsets(lengths)
    numbers = np.repeat(firsts - starts[:-1], lengths)
    numbers += np.arange(starts[-1])
    return numbers


class Ragged(NamedTuple):
    values: np.ndarray
    starts: np.ndarray

    @property
    def size(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    @property
    def owners(self) -> np.ndarray:
        """The row of each value."""
        return np.repeat(np.arange(self.size, dtype=np.int32), self.lengths)

    @property
    def positions(self) -> np.ndarray:
        """Of each value in its row."""
        return ranges(0 * self.lengths, self.lengths)

    def row_at(self, places: np.ndarray) -> np.ndarray:
        """The row that holds each of these places in `values`."""
        return np.searchsorted(self.starts, places, "right") - 1

    def row(self, number: int) -> np.ndarray:
        return self.values[self.starts[number] : self.starts[number + 1]]

    def take(self, rows: np.ndarray) -> "Ragged":
        lengths = self.starts[rows + 1] - self.starts[rows]
        return Ragged(self.values[ranges(self.starts[rows], lengths)], offsets(lengths))

    def between(self, first: int, stop: int) -> "Ragged":
        starts = self.starts[first : stop + 1]
        return Ragged(self.values[starts[0] : starts[-1]], starts - starts[0])

    def spread(self, rows: np.ndarray, size: int) -> "Ragged":
        """Undoes `take` for ascending rows: those that were not taken are empty."""
        lengths = np.zeros(size, np.int64)
        lengths[rows] = self.lengths
        return Ragged(self.values, offsets(lengths))

    def where(self, keep: np.ndarray) -> "Ragged":
        """The same rows, with only the values that `keep` marks."""
        return Ragged(self.values[keep], offsets(keep)[self.starts])

    def sums(self, amounts: np.ndarray) -> np.ndarray:
        """For each row, the sum of a whole number that is given for each value."""
        return np.diff(offsets(amounts)[self.starts])

    def hashes(self) -> np.ndarray:
        """In blocks of rows, to bound memory."""
        blocks = (self.between(first, first + (1 << 18)) for first in range(0, max(self.size, 1), 1 << 18))
        return np.concatenate([block.sums(block._terms()) for block in blocks])

    def frames(self) -> np.ndarray:
        """For each value, a hash of its row without it."""
        terms = self._terms()
        return np.repeat(self.sums(terms) - self.starts[:-1], self.lengths) - terms + np.arange(len(terms))

    def _terms(self) -> np.ndarray:
        return mix(self.positions, self.values)

    def blobs(self) -> list[bytes]:
        data, cuts = self.values.tobytes(), (self.starts * self.values[:1].nbytes).tolist()
        return list(map(data.__getitem__, map(slice, cuts, cuts[1:])))


def grouped(values: np.ndarray, keys: np.ndarray, rows: int) -> Ragged:
    """A row for each key from 0 to `rows`, with its values in their present order."""
    # Sorting numbers that hold key and place is several times as fast as a stable argsort.
    order = np.sort(keys.astype(np.int64) << 32 | np.arange(len(keys))) & 0xFFFFFFFF
    return Ragged(values[order], offsets(np.bincount(keys, minlength=rows)))
