"""Rows of numbers in ascending order, which are quick to intersect."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from tmplx.compute.jit import inner
from tmplx.compute.ragged import Ragged, offsets


def ragged(rows: Sequence[Iterable[int]]) -> Ragged:
    lists = list(map(list, rows))
    return Ragged(np.fromiter(chain.from_iterable(lists), np.int32), offsets(np.fromiter(map(len, lists), np.int64)))


@inner
def place_of(rows: Ragged, row: int, value: int) -> int:
    """Where in `rows.values` an ascending row has this value, or -1."""
    low, size = rows.starts[row], rows.starts[row + 1] - rows.starts[row]
    while size > 1:
        half = size // 2
        low += half * (rows.values[low + half] <= value)
        size -= half
    return low if size and rows.values[low] == value else -1
