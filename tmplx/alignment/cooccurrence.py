"""Numbering the pairs of a source and a target word that meet in some sentence pair."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inlined, kernel, row_of
from tmplx.compute.ragged import Ragged, grouped, offsets
from tmplx.compute.workers import Workers, even_shards


class Cooccurrences(NamedTuple):
    """Each sentence pair has a cell for each two of its words, looked up once so that no iteration has to search."""

    source: Ragged
    target: Ragged
    cells: Ragged  # row by source word; a cell holds its pair's place in that word's row of `partners`
    partners: Ragged  # for each source word, the target words that it meets


class SentencePair(NamedTuple):
    """One row of `Cooccurrences`."""

    source: np.ndarray
    target: np.ndarray
    cells: np.ndarray
    partner_starts: np.ndarray  # of the whole vocabulary


@inlined
def sentence_pair(corpus: Cooccurrences, row: int) -> SentencePair:
    source, target, cells = row_of(corpus.source, row), row_of(corpus.target, row), row_of(corpus.cells, row)
    return SentencePair(source, target, cells, corpus.partners.starts)


def find_cooccurrences(
    source: Ragged, target: Ragged, source_words: int, target_words: int, workers: Workers
) -> Cooccurrences:
    starts = offsets(source.lengths * target.lengths)
    cells = Ragged(np.empty(starts[-1], np.int32), starts)
    places = grouped(np.arange(len(source.values), dtype=np.int32), source.values, source_words)
    owners = source.owners
    parts = even_shards(places.sums(target.lengths[owners[places.values]]), 4 * workers.count)
    partners, lengths = workers.gather(_number_cells, parts, places, owners, source, target, target_words, cells)
    return Cooccurrences(source, target, cells, Ragged(partners, offsets(lengths)))


@kernel
def _number_cells(
    places: Ragged, owners: np.ndarray, source: Ragged, target: Ragged, words: int, cells: Ragged, first: int, stop: int
) -> tuple[np.ndarray, np.ndarray]:
    room = 1
    for word in range(first, stop):
        met = 0
        for place in places.values[places.starts[word] : places.starts[word + 1]]:
            met += target.starts[owners[place] + 1] - target.starts[owners[place]]
        room += min(met, words)
    partners, lengths = np.zeros(room, np.int32), np.zeros(stop - first, np.int64)
    numbers = np.zeros(words, np.int32)  # 1 + the place in the current row
    found = 0
    for word in range(first, stop):
        size = 0
        for place in places.values[places.starts[word] : places.starts[word + 1]]:
            pair = owners[place]
            begin, width = target.starts[pair], target.starts[pair + 1] - target.starts[pair]
            row = cells.starts[pair] + (place - source.starts[pair]) * width
            for column in range(width):
                partner = target.values[begin + column]
                new = numbers[partner] == 0
                partners[found + size] = partner
                size += new
                numbers[partner] += new * size
                cells.values[row + column] = numbers[partner] - 1
        for partner in partners[found : found + size]:
            numbers[partner] = 0
        lengths[word - first] = size
        found += size
    return partners[:found], lengths
