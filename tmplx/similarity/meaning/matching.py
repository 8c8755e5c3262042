"""The sentence score of Islam and Inkpen (2008): equal words, then the best of the rest, greedily."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner, kernel, row_of
from tmplx.compute.ragged import Ragged
from tmplx.similarity.meaning.soc_pmi import Associations, soc_pmi
from tmplx.similarity.meaning.spelling import string_similarity
from tmplx.similarity.meaning.taxonomy import Taxonomy, nearness


class ScoreWeights(NamedTuple):
    """The first three add up to 1."""

    string: float
    corpus: float
    wordnet: float
    order: float
    cap: float


class Lexicon(NamedTuple):
    letters: Ragged
    associations: Associations
    taxonomy: Taxonomy


class Scratch(NamedTuple):
    """Working space for one thread."""

    partners: np.ndarray  # of each word on the left: its place on the right, or -1
    taken: np.ndarray  # for each word on the right: 0, or its rank among the equal words, from 1
    matrix: np.ndarray
    known: np.ndarray  # scores of the left words against the vocabulary so far, or without rows to keep none


@kernel
def new_scratch(left: int, right: int, vocabulary: int) -> Scratch:
    known = np.zeros((left if vocabulary else 0, vocabulary))
    return Scratch(np.empty(left, np.int64), np.empty(right, np.int64), np.empty((left, right)), known)


@inner
def word_features(lexicon: Lexicon, cap: float, u: int, v: int) -> tuple[float, float, float]:
    corpus = min(soc_pmi(lexicon.associations, u, v) / cap, 1.0)
    return string_similarity(lexicon.letters, u, v), corpus, nearness(lexicon.taxonomy, u, v, False)


@inner
def sentence_score(lexicon: Lexicon, weights: ScoreWeights, a: np.ndarray, b: np.ndarray, scratch: Scratch) -> float:
    """Leaves the matching in `scratch.partners`."""
    m, n = len(a), len(b)
    scratch.partners[:] = -1
    if not m or not n:
        return 1.0 if m == n else 0.0
    equal, order = _match_equals(a, b, scratch)
    for i in range(m):
        for j in range(n):
            score = 0.0
            if scratch.partners[i] < 0 and not scratch.taken[j]:
                score = scratch.known[i, b[j]] if len(scratch.known) else 0.0
                if not score:
                    string, corpus, wordnet = word_features(lexicon, weights.cap, a[i], b[j])
                    score = weights.string * string + weights.corpus * corpus + weights.wordnet * wordnet
                    if len(scratch.known):
                        scratch.known[i, b[j]] = score
            scratch.matrix[i, j] = score
    return (equal * (1 - weights.order + weights.order * order) + _match_rest(m, n, scratch)) * (m + n) / (2 * m * n)


@inner
def _match_equals(a: np.ndarray, b: np.ndarray, scratch: Scratch) -> tuple[int, float]:
    """How many words are equal, and how well their order agrees."""
    scratch.taken[: len(b)] = 0
    equal = rank = shifts = 0
    for i in range(len(a)):
        for j in range(len(b)):
            if a[i] == b[j] and not scratch.taken[j]:
                equal += 1
                scratch.partners[i], scratch.taken[j] = j, equal
                break
    for j in range(len(b)):
        if scratch.taken[j]:
            rank += 1
            shifts += abs(rank - scratch.taken[j])
    return equal, 1 - shifts / max(equal * equal // 2, 1)


@inner
def _match_rest(m: int, n: int, scratch: Scratch) -> float:
    total = 0.0
    while True:
        best, row, column = 0.0, -1, -1
        for i in range(m):
            if scratch.partners[i] < 0:
                for j in range(n):
                    if scratch.matrix[i, j] > best:
                        best, row, column = scratch.matrix[i, j], i, j
        if row < 0:
            return total
        total += best
        scratch.partners[row] = column
        scratch.matrix[:m, column] = 0


@kernel
def score_pairs(
    lexicon: Lexicon, weights: ScoreWeights, words: Ragged, left: np.ndarray, right: np.ndarray
) -> np.ndarray:
    scores = np.empty(len(left))
    for pair in range(len(left)):
        a, b = row_of(words, left[pair]), row_of(words, right[pair])
        scores[pair] = sentence_score(lexicon, weights, a, b, new_scratch(len(a), len(b), 0))
    return scores


@kernel
def score_all(
    lexicon: Lexicon, weights: ScoreWeights, a: np.ndarray, words: Ragged, first: int, stop: int, longest: int
) -> np.ndarray:
    """The full scan. It scores each two words only once."""
    scores, scratch = np.empty(stop - first), new_scratch(len(a), longest, len(lexicon.associations.shares))
    for other in range(first, stop):
        scores[other - first] = sentence_score(lexicon, weights, a, row_of(words, other), scratch)
    return scores


@kernel
def matched(lexicon: Lexicon, weights: ScoreWeights, a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each left word's partner, or -1, and the three features of the two."""
    scratch, features = new_scratch(len(a), len(b), 0), np.zeros((len(a), 3))
    sentence_score(lexicon, weights, a, b, scratch)
    for i, j in enumerate(scratch.partners):
        if j >= 0:
            features[i, 0], features[i, 1], features[i, 2] = word_features(lexicon, weights.cap, a[i], b[j])
    return scratch.partners, features
