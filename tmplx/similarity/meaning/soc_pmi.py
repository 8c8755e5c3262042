"""Second-order co-occurrence PMI: two words are alike if each goes with the other's closest associates."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner, row_of
from tmplx.compute.ragged import Ragged, offsets
from tmplx.similarity.index import invert
from tmplx.similarity.meaning.sorted_rows import place_of

WINDOW = 5
DELTA = 6.5


class Associations(NamedTuple):
    words: Ragged  # of positive PMI with each word, ascending
    strengths: np.ndarray  # PMI³ of each
    closest: Ragged  # each word's β words of highest PMI
    shares: np.ndarray  # 1 / β


def learn_associations(sentences: Ragged, vocabulary: int) -> Associations:
    tokens, owners = sentences.values.astype(np.int64), sentences.owners
    frequencies = np.bincount(tokens, minlength=vocabulary)
    met = []
    for gap in range(1, WINDOW + 1):
        together = owners[gap:] == owners[:-gap]
        first, second = tokens[:-gap][together], tokens[gap:][together]
        met += [first * vocabulary + second, second * vocabulary + first]
    pairs, counts = np.unique(np.concatenate(met), return_counts=True)
    word, other = np.divmod(pairs, max(vocabulary, 1))
    pmi = np.log2(counts * len(tokens) / (frequencies[word] * frequencies[other]))
    word, other, pmi = word[pmi > 0], other[pmi > 0].astype(np.uint32), pmi[pmi > 0]

    types = max(int(np.count_nonzero(frequencies)), 1)
    beta = np.maximum(np.log(frequencies.clip(1)) ** 2 * np.log2(types) / DELTA, 1)
    starts = offsets(np.bincount(word, minlength=vocabulary))
    ranked = Ragged(other[np.lexsort((-pmi, word))], starts)
    closest = ranked.where(np.arange(len(word)) - starts[word] < np.floor(beta[word]))
    return Associations(Ragged(other, starts), pmi**3, closest, 1 / beta)


@inner
def soc_pmi(associations: Associations, u: int, v: int) -> float:
    return _one_way(associations, u, v) + _one_way(associations, v, u)


@inner
def _one_way(associations: Associations, u: int, v: int) -> float:
    total = 0.0
    for word in row_of(associations.closest, u):
        place = place_of(associations.words, v, word)
        if place >= 0:
            total += associations.strengths[place]
    return total * associations.shares[u]


def invert_closest(associations: Associations) -> Ragged:
    """For each word, those that count it among their closest."""
    closest_to = invert(
        Ragged(associations.closest.values.astype(np.int32), associations.closest.starts), associations.closest.size
    )
    return Ragged(closest_to.values.astype(np.uint32), closest_to.starts)


@inner
def all_soc_pmi(associations: Associations, closest_to: Ragged, u: int, scores: np.ndarray) -> None:
    """`soc_pmi` of `u` and every word."""
    words, starts = associations.words
    scores[:] = 0
    for place in range(starts[u], starts[u + 1]):
        strength = associations.strengths[place]
        for v in row_of(closest_to, words[place]):
            scores[v] += strength
    for v in range(len(scores)):
        scores[v] *= associations.shares[v]
    share = associations.shares[u]
    for word in row_of(associations.closest, u):
        others, strengths = row_of(associations.words, word), associations.strengths[starts[word] : starts[word + 1]]
        for k in range(len(others)):
            scores[others[k]] += strengths[k] * share
