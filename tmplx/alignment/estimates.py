"""The M-step: from the counts of one iteration to the model of the next."""

from typing import NamedTuple

import numpy as np

from tmplx.alignment.cognates import cognate_scores
from tmplx.alignment.compounds import SplitText
from tmplx.alignment.cooccurrence import Cooccurrences, find_cooccurrences
from tmplx.alignment.em import ONE_COUNT
from tmplx.alignment.hmm import FAR_JUMP, NEAR_JUMPS, Direction
from tmplx.alignment.minimal_pairs import minimal_pairs
from tmplx.alignment.posteriors import FORWARD, REVERSE
from tmplx.compute.jit import kernel
from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import Workers

NULL_ODDS = 0.15 / 0.85  # of linking to nothing, as about one word in seven does
UNLINKED_PRIOR = 0.1  # of a word's uses count as unlinked besides, so that any word may stay so
CLASSES = 100  # the most frequent words each learn their own jumps
JUMP_PRIOR = 50  # counts' worth of the common jumps that each class starts with
UNIFORM_SHARE = 0.15  # of each jump is spread over all positions, so that no jump is impossible
# Those that meet float32 in a kernel are float64, so that plain Python computes as precisely as Numba does.
STEM_PRIOR = np.float64(5)  # counts' worth of its stem's translations that each word starts with
COGNATE_PRIOR = 0.3  # counts for equal spelling: enough to break a tie, and less than one real link
MINIMAL_PAIR_PRIOR = 0.5  # counts for the words in which a minimal pair differs, which is the surer hint
FLOOR = np.float64(3e-4)  # added to the count of each stem pair, so that none dies out
LEAST_PROBABILITY = 1e-12  # keeps float32 clear of denormal numbers, which are slow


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


class Totals(NamedTuple):
    source: np.ndarray  # how often each word was linked
    target: np.ndarray
    stem_probabilities: np.ndarray  # of each stem pair, times STEM_PRIOR


def build_table(corpus: Cooccurrences, source: SplitText, target: SplitText, workers: Workers) -> Table:
    words = corpus.partners
    # The same numbering one level up: each source word is a sentence of one stem, beside its partners' stems.
    source_rows = Ragged(source.stems, np.arange(len(source.stems) + 1))
    target_rows = Ragged(target.stems[words.values], words.starts)
    stems = find_cooccurrences(source_rows, target_rows, len(source.stems), len(target.stems), workers)
    cognates = cognate_scores(words, source.vocabulary, target.vocabulary, workers) * np.float32(COGNATE_PRIOR)
    cognates[minimal_pairs(corpus)] += MINIMAL_PAIR_PRIOR
    alike = np.flatnonzero(cognates)
    rows = stems.partners.starts[source.stems[np.searchsorted(words.starts, alike, "right") - 1]]
    stem_cognates = np.zeros(len(stems.partners.values), np.float32)
    np.maximum.at(stem_cognates, rows + stems.cells.values[alike], cognates[alike])
    shares = (
        side.counts / np.maximum(np.bincount(side.stems, side.counts)[side.stems], 1) for side in (source, target)
    )
    return Table(words, cognates, stems.partners, stem_cognates, stems.cells.values, source.stems, *shares)


def initial_probabilities(table: Table) -> np.ndarray:
    """All alike, but for the cognates."""
    probabilities = np.empty((len(table.cognates), 2), np.float32)
    probabilities[:, FORWARD] = probabilities[:, REVERSE] = 0.01 + 0.1 * table.cognates
    return probabilities


def direction(side: SplitText, linked: np.ndarray, jump_counts: np.ndarray) -> Direction:
    """`linked` is how often each word had a link."""
    unlinked = np.maximum(side.counts - linked, 0) + UNLINKED_PRIOR * side.counts
    common = jump_counts.sum(axis=0) + 1
    jumps = jump_counts + JUMP_PRIOR * common / common.sum()
    jumps *= (1 - UNIFORM_SHARE) / jumps.sum(axis=1, keepdims=True)
    jumps[:, FAR_JUMP] += UNIFORM_SHARE
    both_ways = np.hstack([jumps, jumps[:, NEAR_JUMPS - 1 :: -1]]).astype(np.float32)
    nulls, count_weights = NULL_ODDS * unlinked / unlinked.sum(), 1 / (linked + STEM_PRIOR)
    return Direction(nulls.astype(np.float32), classes_of(side.counts), both_ways, count_weights.astype(np.float32))


def classes_of(counts: np.ndarray) -> np.ndarray:
    """Each word's row of jumps. All the rarer words share row 0."""
    classes = np.zeros(len(counts), np.int32)
    frequent = np.argsort(-counts, kind="stable")[:CLASSES]
    classes[frequent] = np.arange(len(frequent)) + 1
    return classes


@kernel
def add_up(table: Table, counts: np.ndarray) -> Totals:
    words, stems = table.words, table.stems
    source_totals, target_totals = np.zeros(len(table.source_shares)), np.zeros(len(table.target_shares))
    stem_counts = np.zeros(len(stems.values), np.float32)
    for word in range(len(source_totals)):
        row = stem_counts[stems.starts[table.source_stems[word]] :]
        for place in range(words.starts[word], words.starts[word + 1]):
            count = counts[place] / ONE_COUNT
            row[table.stem_pair[place]] += count
            source_totals[word] += count + table.cognates[place]
            target_totals[words.values[place]] += count + table.cognates[place]
    row_totals, column_totals = np.zeros(len(source_totals)), np.zeros(len(target_totals))
    for stem in range(len(row_totals)):
        for place in range(stems.starts[stem], stems.starts[stem + 1]):
            stem_counts[place] += table.stem_cognates[place] + FLOOR
            row_totals[stem] += stem_counts[place]
            column_totals[stems.values[place]] += stem_counts[place]
    stem_probabilities = np.zeros((len(stem_counts), 2), np.float32)
    for stem in range(len(row_totals)):
        for place in range(stems.starts[stem], stems.starts[stem + 1]):
            stem_probabilities[place, FORWARD] = STEM_PRIOR * stem_counts[place] / row_totals[stem]
            stem_probabilities[place, REVERSE] = STEM_PRIOR * stem_counts[place] / column_totals[stems.values[place]]
    return Totals(source_totals, target_totals, stem_probabilities)


@kernel
def fill_probabilities(
    table: Table, counts: np.ndarray, totals: Totals, probabilities: np.ndarray, first: int, stop: int
) -> None:
    words = table.words
    for word in range(first, stop):
        row = totals.stem_probabilities[table.stems.starts[table.source_stems[word]] :]
        share, scale = table.source_shares[word], 1 / (totals.source[word] + STEM_PRIOR)
        for place in range(words.starts[word], words.starts[word + 1]):
            partner, stem = words.values[place], table.stem_pair[place]
            count = counts[place] / ONE_COUNT + table.cognates[place]
            forward = (count + row[stem, FORWARD] * table.target_shares[partner]) * scale
            reverse = (count + row[stem, REVERSE] * share) / (totals.target[partner] + STEM_PRIOR)
            probabilities[place, FORWARD] = forward + LEAST_PROBABILITY
            probabilities[place, REVERSE] = reverse + LEAST_PROBABILITY
