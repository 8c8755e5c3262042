"""The sentence score of Islam and Inkpen (2008): equal words, then the best of the rest, greedily."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner, kernel, row_of
from tmplx.compute.ragged import Ragged
from tmplx.similarity.meaning.soc_pmi import Company, soc_pmi
from tmplx.similarity.meaning.spelling import string_similarity
from tmplx.similarity.meaning.taxonomy import Taxonomy, nearness


class Mix(NamedTuple):
    """The first three add up to 1."""

    string: float
    corpus: float
    wordnet: float
    order: float
    cap: float


class Lexicon(NamedTuple):
    letters: Ragged
    company: Company
    taxonomy: Taxonomy


class Room(NamedTuple):
    """Working space for one thread."""

    partners: np.ndarray  # of each word on the left: its place on the right, or -1
    taken: np.ndarray  # for each word on the right: 0, or its rank among the equal words, from 1
    matrix: np.ndarray
    known: np.ndarray  # scores of the left words against the vocabulary so far, or without rows to keep none


@kernel
def make_room(left: int, right: int, vocabulary: int) -> Room:
    known = np.zeros((left if vocabulary else 0, vocabulary))
    return Room(np.empty(left, np.int64), np.empty(right, np.int64), np.empty((left, right)), known)


@inner
def word_features(lexicon: Lexicon, cap: float, u: int, v: int) -> tuple[float, float, float]:
    corpus = min(soc_pmi(lexicon.company, u, v) / cap, 1.0)
    return string_similarity(lexicon.letters, u, v), corpus, nearness(lexicon.taxonomy, u, v, False)


@inner
def sentence_score(lexicon: Lexicon, mix: Mix, a: np.ndarray, b: np.ndarray, room: Room) -> float:
    """Leaves the matching in `room.partners`."""
    m, n = len(a), len(b)
    room.partners[:] = -1
    if not m or not n:
        return 1.0 if m == n else 0.0
    equal, order = _match_equals(a, b, room)
    for i in range(m):
        for j in range(n):
            score = 0.0
            if room.partners[i] < 0 and not room.taken[j]:
                score = room.known[i, b[j]] if len(room.known) else 0.0
                if not score:
                    string, corpus, wordnet = word_features(lexicon, mix.cap, a[i], b[j])
                    score = mix.string * string + mix.corpus * corpus + mix.wordnet * wordnet
                    if len(room.known):
                        room.known[i, b[j]] = score
            room.matrix[i, j] = score
    return (equal * (1 - mix.order + mix.order * order) + _match_rest(m, n, room)) * (m + n) / (2 * m * n)


@inner
def _match_equals(a: np.ndarray, b: np.ndarray, room: Room) -> tuple[int, float]:
    """How many words are equal, and how well their order agrees."""
    room.taken[: len(b)] = 0
    equal = rank = shifts = 0
    for i in range(len(a)):
        for j in range(len(b)):
            if a[i] == b[j] and not room.taken[j]:
                equal += 1
                room.partners[i], room.taken[j] = j, equal
                break
    for j in range(len(b)):
        if room.taken[j]:
            rank += 1
            shifts += abs(rank - room.taken[j])
    return equal, 1 - shifts / max(equal * equal // 2, 1)


@inner
def _match_rest(m: int, n: int, room: Room) -> float:
    total = 0.0
    while True:
        best, row, column = 0.0, -1, -1
        for i in range(m):
            if room.partners[i] < 0:
                for j in range(n):
                    if room.matrix[i, j] > best:
                        best, row, column = room.matrix[i, j], i, j
        if row < 0:
            return total
        total += best
        room.partners[row] = column
        room.matrix[:m, column] = 0


@kernel
def score_pairs(lexicon: Lexicon, mix: Mix, words: Ragged, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    scores = np.empty(len(left))
    for pair in range(len(left)):
        a, b = row_of(words, left[pair]), row_of(words, right[pair])
        scores[pair] = sentence_score(lexicon, mix, a, b, make_room(len(a), len(b), 0))
    return scores


@kernel
def score_all(
    lexicon: Lexicon, mix: Mix, a: np.ndarray, words: Ragged, first: int, stop: int, longest: int
) -> np.ndarray:
    """The full scan. It scores each two words only once."""
    scores, room = np.empty(stop - first), make_room(len(a), longest, len(lexicon.company.shares))
    for other in range(first, stop):
        scores[other - first] = sentence_score(lexicon, mix, a, row_of(words, other), room)
    return scores


@kernel
def matched(lexicon: Lexicon, mix: Mix, a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each left word's partner, or -1, and the three features of the two."""
    room, features = make_room(len(a), len(b), 0), np.zeros((len(a), 3))
    sentence_score(lexicon, mix, a, b, room)
    for i, j in enumerate(room.partners):
        if j >= 0:
            features[i, 0], features[i, 1], features[i, 2] = word_features(lexicon, mix.cap, a[i], b[j])
    return room.partners, features
