"""Exactly the best k sentences by Islam and Inkpen's score, with few of them scored.

Indexes give an upper bound for each query word against the whole vocabulary. A matching uses each row and each column
of a sentence's matrix at most once, so the highest maxima of the rows, or of the columns, bound its score.
"""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner, kernel, row_of
from tmplx.compute.ragged import Ragged
from tmplx.similarity.meaning.matching import Lexicon, ScoreWeights, new_scratch, sentence_score
from tmplx.similarity.meaning.soc_pmi import all_soc_pmi, invert_closest
from tmplx.similarity.meaning.spelling import Sketches, all_string_bounds, sketch
from tmplx.similarity.meaning.taxonomy import Descendants, all_closeness, index_descendants
from tmplx.similarity.measures.shape import highest

SLACK = 1e-4  # bounds are in single precision
TYPICAL_SCORE = 0.3  # about what a word scores against the best of some unrelated ones; it affects speed only
FIRST_CANDIDATES = 4  # for each match asked for; it affects speed only


class Indexes(NamedTuple):
    sketches: Sketches
    closest_to: Ragged
    descendants: Descendants


def build_indexes(lexicon: Lexicon) -> Indexes:
    return Indexes(sketch(lexicon.letters), invert_closest(lexicon.associations), index_descendants(lexicon.taxonomy))


@kernel
def score_candidates(
    lexicon: Lexicon,
    indexes: Indexes,
    weights: ScoreWeights,
    a: np.ndarray,
    words: Ragged,
    size: int,
    longest: int,
    k: int,
) -> np.ndarray:
    """The scores of all sentences that could be among the best `k`, and minus infinity for the others."""
    table = _word_bounds(lexicon, indexes, weights, a)
    rough = _rough_bounds(table, words, size)
    scores, best = np.full(size, -np.inf), np.full(k, -np.inf)
    scratch = new_scratch(len(a), longest, len(table))
    rows, columns = np.empty(len(a), np.float32), np.empty(longest, np.float32)

    # The most promising sentences set a first cutoff, which the rough bound lets few others reach.
    candidates = highest(rough.reshape(1, size), min(FIRST_CANDIDATES * k, size))[0][0].astype(np.int64)
    for _ in range(2):
        bounds = np.empty(len(candidates))
        for place, other in enumerate(candidates):
            bounds[place] = _close_bound(table, row_of(words, other), best[0] - SLACK, rows, columns)
        reaching = np.flatnonzero(bounds >= best[0] - SLACK)
        for place in reaching[np.argsort(-bounds[reaching])]:
            if bounds[place] < best[0] - SLACK:
                break
            other = candidates[place]
            scores[other] = sentence_score(lexicon, weights, a, row_of(words, other), scratch)
            _keep_highest(best, scores[other])
        rough[candidates] = -np.inf
        candidates = np.flatnonzero(rough >= best[0] - SLACK)
    return scores


@kernel
def _word_bounds(lexicon: Lexicon, indexes: Indexes, weights: ScoreWeights, a: np.ndarray) -> np.ndarray:
    """A row for each word of the vocabulary, and a column for each of the query."""
    size = len(lexicon.associations.shares)
    table, string, corpus, wordnet = (
        np.empty((size, len(a)), np.float32),
        np.empty(size, np.float32),
        np.empty(size),
        np.empty(size),
    )
    for i, u in enumerate(a):
        all_string_bounds(indexes.sketches, u, string)
        all_soc_pmi(lexicon.associations, indexes.closest_to, u, corpus)
        all_closeness(lexicon.taxonomy, indexes.descendants, u, wordnet)
        for v in range(size):
            capped = min(corpus[v] / weights.cap, 1.0)
            string[v] = weights.string * string[v] + weights.corpus * capped + weights.wordnet * wordnet[v]
        string[u] = 1
        for v in range(size):
            table[v, i] = string[v]
    return table


@kernel
def _rough_bounds(table: np.ndarray, words: Ragged, size: int) -> np.ndarray:
    """By column maxima alone. For any t, the h highest add up to at most h·t and all that exceeds t."""
    m = table.shape[1]
    excess, bounds = np.empty(len(table), np.float32), np.ones(size)
    for v in range(len(table)):
        most = np.float32(TYPICAL_SCORE)
        for i in range(m):
            most = max(most, table[v, i])
        excess[v] = most - TYPICAL_SCORE
    for other in range(size):
        b, total = row_of(words, other), 0.0
        if m and len(b):
            for v in b:
                total += excess[np.uint32(v)]
            bounds[other] = (total + TYPICAL_SCORE * min(m, len(b))) * (m + len(b)) / (2 * m * len(b))
    return bounds


@inner
def _close_bound(table: np.ndarray, b: np.ndarray, cutoff: float, rows: np.ndarray, columns: np.ndarray) -> float:
    m, n = len(rows), len(b)
    if not m or not n:
        return 1.0 if m == n else 0.0
    rows[:] = 0
    for j in range(n):
        bounds, most = table[b[j]], np.float32(0)
        for i in range(m):
            rows[i], most = max(rows[i], bounds[i]), max(most, bounds[i])
        columns[j] = most
    scale = (m + n) / (2 * m * n)
    if scale * min(rows.sum(), columns[:n].sum()) < cutoff:
        return -np.inf
    return scale * min(_sum_highest(rows, min(m, n)), _sum_highest(columns[:n], min(m, n)))


@inner
def _sum_highest(values: np.ndarray, count: int) -> float:
    """Spoils `values`."""
    total = 0.0
    for value in values:
        total += value
    for _ in range(len(values) - count):
        lowest = 0
        for place in range(len(values)):
            if values[place] < values[lowest]:
                lowest = place
        total -= values[lowest]
        values[lowest] = np.inf
    return total


@inner
def _keep_highest(best: np.ndarray, score: float) -> None:
    """`best` is ascending."""
    place = 0
    while place < len(best) and best[place] < score:
        if place:
            best[place - 1] = best[place]
        best[place] = score
        place += 1
