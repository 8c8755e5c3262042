"""Word pairs that two sentence pairs give away by differing in just one word on each side."""

import numpy as np

from tmplx.alignment.cooccurrence import Grid
from tmplx.compute.ragged import Ragged, offsets, ranges


def contrasted_pairs(grid: Grid) -> np.ndarray:
    """Their places among the grid's word pairs. In a corpus of a few sentences there is little else to go by."""
    source, target = grid.source, grid.target
    frames = source.frames() * 31 + target.lengths[source.owners]
    order = np.argsort(frames)
    repeated = order[(frames[order] == np.roll(frames[order], 1)) | (frames[order] == np.roll(frames[order], -1))]
    repeated = repeated[np.lexsort((repeated, frames[repeated]))]
    left, right = repeated[:-1], repeated[1:]
    twins = (frames[left] == frames[right]) & (source.values[left] != source.values[right])
    places = np.stack([left[twins], right[twins]])
    pairs = np.searchsorted(source.starts, places, "right") - 1

    widths = target.lengths[pairs[0]]
    one, other = (target.values[ranges(target.starts[side], widths)] for side in pairs)
    differences = Ragged(ranges(0 * widths, widths), offsets(widths)).where(one != other)
    single = (differences.lengths == 1) & (source.lengths[pairs[0]] > 2)
    places, pairs, columns = places[:, single], pairs[:, single], differences.values[differences.starts[:-1][single]]
    cells = grid.cells.starts[pairs] + (places - source.starts[pairs]) * widths[single] + columns
    return np.unique(grid.partners.starts[source.values[places]] + grid.cells.values[cells])
