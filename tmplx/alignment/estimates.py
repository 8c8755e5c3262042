"""From the counts of one round to the model of the next."""

from typing import NamedTuple

import numpy as np

from tmplx.alignment.cognates import cognate_scores
from tmplx.alignment.compounds import Units
from tmplx.alignment.cooccurrence import Grid, build_grid
from tmplx.alignment.em import UNIT, Direction
from tmplx.alignment.hmm import TAPS
from tmplx.alignment.minimal_pairs import contrasted_pairs
from tmplx.compute.jit import kernel
from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import Workers

NULL_ODDS = 0.15 / 0.85
CLASSES = 100  # the most frequent words each learn their own jumps
JUMP_PRIOR = 50  # counts' worth of the common jumps that each class starts with
ANYWHERE = 0.15  # of each jump is spread over all positions
STEM_PRIOR = 5  # counts' worth of its stem's translations that each word starts with
COGNATE_PRIOR = 0.3
CONTRAST_PRIOR = 0.5
FLOOR = 3e-4  # added to the count of each stem pair


class Table(NamedTuple):
    """The word pairs, each with the pair of stems that it falls back on."""

    words: Ragged
    cognates: np.ndarray
    stems: Ragged
    stem_cognates: np.ndarray
    stem_pair: np.ndarray  # of each word pair: its place in its source stem's row
    source_stems: np.ndarray
    source_shares: np.ndarray  # of each word in the uses of its stem
    target_shares: np.ndarray


def build_table(grid: Grid, source: Units, target: Units, workers: Workers) -> Table:
    words = grid.partners
    # The same numbering one level up: each source word is a sentence of one stem, beside its partners' stems.
    heads = Ragged(source.stems, np.arange(len(source.stems) + 1))
    tails = Ragged(target.stems[words.values], words.starts)
    stems = build_grid(heads, tails, len(source.stems), len(target.stems), workers)
    cognates = cognate_scores(words, source.vocabulary, target.vocabulary, workers) * np.float32(COGNATE_PRIOR)
    cognates[contrasted_pairs(grid)] += CONTRAST_PRIOR
    alike = np.flatnonzero(cognates)
    rows = stems.partners.starts[source.stems[np.searchsorted(words.starts, alike, "right") - 1]]
    stem_cognates = np.zeros(len(stems.partners.values), np.float32)
    np.maximum.at(stem_cognates, rows + stems.cells.values[alike], cognates[alike])
    shares = (
        side.counts / np.maximum(np.bincount(side.stems, side.counts)[side.stems], 1) for side in (source, target)
    )
    return Table(words, cognates, stems.partners, stem_cognates, stems.cells.values, source.stems, *shares)


def first_chances(table: Table) -> np.ndarray:
    """All alike, but for the cognates."""
    chances = np.empty((len(table.cognates), 2), np.float32)
    chances[:, 0] = chances[:, 1] = 0.01 + 0.1 * table.cognates
    return chances


def direction(side: Units, linked: np.ndarray, jump_counts: np.ndarray) -> Direction:
    """`linked` is how often each word had a link."""
    unlinked = np.maximum(side.counts - linked, 0) + 0.1 * side.counts
    common = jump_counts.sum(axis=0) + 1
    jumps = jump_counts + JUMP_PRIOR * common / common.sum()
    jumps *= (1 - ANYWHERE) / jumps.sum(axis=1, keepdims=True)
    jumps[:, TAPS] += ANYWHERE
    both_ways = np.hstack([jumps, jumps[:, TAPS - 1 :: -1]]).astype(np.float32)
    nulls, steps = NULL_ODDS * unlinked / unlinked.sum(), 1 / (linked + STEM_PRIOR)
    return Direction(nulls.astype(np.float32), classes_of(side.counts), both_ways, steps.astype(np.float32))


def classes_of(counts: np.ndarray) -> np.ndarray:
    """Each word's row of jumps. All the rarer words share row 0."""
    classes = np.zeros(len(counts), np.int32)
    frequent = np.argsort(-counts, kind="stable")[:CLASSES]
    classes[frequent] = np.arange(len(frequent)) + 1
    return classes


@kernel
def add_up(table: Table, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """How often each source word and each target word was linked, and the chances of the stem pairs."""
    words, stems = table.words, table.stems
    source_totals, target_totals = np.zeros(len(table.source_shares)), np.zeros(len(table.target_shares))
    stem_counts = np.zeros(len(stems.values), np.float32)
    for word in range(len(source_totals)):
        row = stem_counts[stems.starts[table.source_stems[word]] :]
        for place in range(words.starts[word], words.starts[word + 1]):
            count = counts[place] / UNIT
            row[table.stem_pair[place]] += count
            source_totals[word] += count + table.cognates[place]
            target_totals[words.values[place]] += count + table.cognates[place]
    row_totals, column_totals = np.zeros(len(source_totals)), np.zeros(len(target_totals))
    for stem in range(len(row_totals)):
        for place in range(stems.starts[stem], stems.starts[stem + 1]):
            stem_counts[place] += table.stem_cognates[place] + FLOOR
            row_totals[stem] += stem_counts[place]
            column_totals[stems.values[place]] += stem_counts[place]
    stem_chances = np.zeros((len(stem_counts), 2), np.float32)
    for stem in range(len(row_totals)):
        for place in range(stems.starts[stem], stems.starts[stem + 1]):
            stem_chances[place, 0] = STEM_PRIOR * stem_counts[place] / row_totals[stem]
            stem_chances[place, 1] = STEM_PRIOR * stem_counts[place] / column_totals[stems.values[place]]
    return source_totals, target_totals, stem_chances


@kernel
def fill_chances(
    table: Table, counts: np.ndarray, totals: tuple[np.ndarray, ...], chances: np.ndarray, first: int, stop: int
) -> None:
    words, (source_totals, target_totals, stem_chances) = table.words, totals
    for word in range(first, stop):
        row = stem_chances[table.stems.starts[table.source_stems[word]] :]
        share, scale = table.source_shares[word], 1 / (source_totals[word] + STEM_PRIOR)
        for place in range(words.starts[word], words.starts[word + 1]):
            partner, stem = words.values[place], table.stem_pair[place]
            count = counts[place] / UNIT + table.cognates[place]
            chances[place, 0] = (count + row[stem, 0] * table.target_shares[partner]) * scale + 1e-12
            chances[place, 1] = (count + row[stem, 1] * share) / (target_totals[partner] + STEM_PRIOR) + 1e-12
