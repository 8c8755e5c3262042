"""Word pairs from minimal pairs: two sentence pairs that differ in just one word on each side."""

import numpy as np

from tmplx.alignment.cooccurrence import Cooccurrences
from tmplx.compute.hashing import mix
from tmplx.compute.ragged import Ragged, offsets, ranges

SHORTEST = 3  # source words; shorter sentences share too little to make a minimal pair


def minimal_pairs(corpus: Cooccurrences) -> np.ndarray:
    """The places of the words that differ, among all word pairs. A tiny corpus has little else to go by."""
    source, target = corpus.source, corpus.target
    frames = mix(source.frames(), target.lengths[source.owners])
    order = np.argsort(frames)
    repeated = order[(frames[order] == np.roll(frames[order], 1)) | (frames[order] == np.roll(frames[order], -1))]
    repeated = repeated[np.lexsort((repeated, frames[repeated]))]
    earlier, later = repeated[:-1], repeated[1:]
    minimal = (frames[earlier] == frames[later]) & (source.values[earlier] != source.values[later])
    places = np.stack([earlier[minimal], later[minimal]])
    pairs = np.searchsorted(source.starts, places, "right") - 1

    widths = target.lengths[pairs[0]]
    one, other = (target.values[ranges(target.starts[side], widths)] for side in pairs)
    differences = Ragged(ranges(0 * widths, widths), offsets(widths)).where(one != other)
    single = (differences.lengths == 1) & (source.lengths[pairs[0]] >= SHORTEST)
    places, pairs, columns = places[:, single], pairs[:, single], differences.values[differences.starts[:-1][single]]
    cells = corpus.cells.starts[pairs] + (places - source.starts[pairs]) * widths[single] + columns
    return np.unique(corpus.partners.starts[source.values[places]] + corpus.cells.values[cells])
