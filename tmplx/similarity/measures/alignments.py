"""The character alignments that RapidFuzz lacks.

Each cell of an alignment waits for the one before it, so many pairs are aligned side by side, one in each lane of the
processor's vector registers. Scores have 16 bits, which is enough for texts of `Characters.LONGEST`.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner, kernel
from tmplx.compute.ragged import Ragged
from tmplx.similarity.measures.surface import Characters

LANES = 128
NEAR = ("dt", "gj", "lr", "mn", "bpv", "aeiou", ",.")
EQUAL, SIMILAR, UNEQUAL = 5, 3, -3  # Smith-Waterman-Gotoh's scores for two characters; similar ones share a NEAR group
GAP_START, GAP_STEP = 5, 1  # and its costs

short = np.int16  # Numba widens each sum to 64 bits; narrowing it at once keeps the lanes narrow


class Batch(NamedTuple):
    """Texts side by side."""

    codes: np.ndarray  # by place and lane
    groups: np.ndarray  # likewise
    lengths: np.ndarray  # by lane


class LocalState(NamedTuple):
    """The row of a local alignment that is being filled. The first two are by place and lane, the others by lane."""

    cells: np.ndarray
    down: np.ndarray  # the best score with which a gap reaches the cell below
    corner: np.ndarray  # the cell above and before
    across: np.ndarray  # the best score with which a gap reaches the next cell


class Aligned(Characters):
    def in_batches(self, align: Callable[..., np.ndarray], left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """All lanes run as long as the longest, so pairs of like lengths go together."""
        bands = [(5 * np.log2(self.lengths[side])).astype(np.uint16) for side in (left, right)]
        order = np.argsort(bands[0] << 8 | bands[1], kind="stable")
        results = np.empty(len(left))
        results[order] = align(self.items, left[order].astype(np.int64), right[order].astype(np.int64))
        return results


class NeedlemanWunsch(Aligned):
    def compare(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return 1 - self.in_batches(_edit_costs, left, right) / (2 * np.maximum(self.lengths[left], self.lengths[right]))


class SmithWatermanGotoh(Aligned):
    def compare(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return self.in_batches(_best_local, left, right) / (EQUAL * np.minimum(self.lengths[left], self.lengths[right]))


def _groups() -> np.ndarray:
    """For each ASCII character, a bit for its group of near ones. The last entry stands for all beyond."""
    groups = np.zeros(129, np.int16)
    for bit, letters in enumerate(NEAR):
        groups[list((letters + letters.upper()).encode())] = 1 << bit
    return groups


GROUPS = _groups()


@kernel
def _side_by_side(texts: Ragged, rows: np.ndarray, filler: int) -> Batch:
    lengths, longest = np.empty(len(rows), np.int64), 0
    for lane, row in enumerate(rows):
        lengths[lane] = texts.starts[row + 1] - texts.starts[row]
        longest = max(longest, lengths[lane])
    codes, groups = np.full((longest, len(rows)), filler, np.int32), np.zeros((longest, len(rows)), np.int16)
    for lane, row in enumerate(rows):
        for place in range(lengths[lane]):
            code = texts.values[texts.starts[row] + place]
            codes[place, lane], groups[place, lane] = code, GROUPS[min(code, 128)]
    return Batch(codes, groups, lengths)


@kernel
def _edit_costs(texts: Ragged, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    results = np.empty(len(left))
    for first in range(0, len(left), LANES):
        a, _, heights = _side_by_side(texts, left[first : first + LANES], -1)
        b, _, widths = _side_by_side(texts, right[first : first + LANES], -2)
        cells = np.empty(b.shape, np.int16)
        corner, before = np.empty(len(widths), np.int16), np.empty(len(widths), np.int16)
        for j in range(len(b)):
            cells[j] = j + 1
        for i in range(len(a)):
            corner[:], before[:] = i, i + 1
            _edit_row(a[i], b, cells, corner, before)
            for lane in range(len(widths)):
                if heights[lane] == i + 1:
                    results[first + lane] = cells[widths[lane] - 1, lane]
    return results


@inner
def _edit_row(a: np.ndarray, b: np.ndarray, cells: np.ndarray, corner: np.ndarray, before: np.ndarray) -> None:
    for j in range(len(b)):
        codes, cell = b[j], cells[j]
        for lane in range(len(a)):
            paired = short(corner[lane] + (short(0) if a[lane] == codes[lane] else short(1)))
            cost = min(paired, short(min(cell[lane], before[lane]) + 2))
            corner[lane], cell[lane], before[lane] = cell[lane], cost, cost


@kernel
def _best_local(texts: Ragged, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    best = np.zeros(len(left), np.int16)
    for first in range(0, len(left), LANES):
        # The two fillers match nothing, so what follows a text's end never adds to its score.
        a = _side_by_side(texts, left[first : first + LANES], -1)
        b = _side_by_side(texts, right[first : first + LANES], -2)
        cells, down = np.zeros_like(b.groups), np.zeros_like(b.groups)
        corner, across = np.zeros(len(b.lengths), np.int16), np.zeros(len(b.lengths), np.int16)
        state = LocalState(cells, down, corner, across)
        for i in range(len(a.codes)):
            corner[:], across[:] = 0, 0
            _local_row(a.codes[i], a.groups[i], b, state, best[first : first + LANES])
    return best


@inner
def _local_row(a: np.ndarray, a_groups: np.ndarray, b: Batch, state: LocalState, best: np.ndarray) -> None:
    cells, down, corner, across = state
    for j in range(len(b.codes)):
        codes, groups, cell, gap = b.codes[j], b.groups[j], cells[j], down[j]
        for lane in range(len(a)):
            unequal = short(SIMILAR) if a_groups[lane] & groups[lane] else short(UNEQUAL)
            paired = short(corner[lane] + (short(EQUAL) if a[lane] == codes[lane] else unequal))
            from_above, from_before = gap[lane], across[lane]
            score = max(max(paired, short(0)), max(from_above, from_before))
            corner[lane], cell[lane], best[lane] = cell[lane], score, max(best[lane], score)
            gap[lane] = max(short(score - GAP_START), short(from_above - GAP_STEP))
            across[lane] = max(short(score - GAP_START), short(from_before - GAP_STEP))
