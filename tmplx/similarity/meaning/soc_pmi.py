"""Second-order co-occurrence PMI: two words are alike if each goes with the other's closest company."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner, row_of
from tmplx.compute.ragged import Ragged, offsets
from tmplx.similarity.index import invert
from tmplx.similarity.meaning.sorted_rows import place_of

WINDOW = 5
DELTA = 6.5


class Company(NamedTuple):
    words: Ragged  # of positive PMI with each word, ascending
    strengths: np.ndarray  # PMI³ of each
    closest: Ragged  # each word's β words of highest PMI
    shares: np.ndarray  # 1 / β


def learn_company(sentences: Ragged, vocabulary: int) -> Company:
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
    return Company(Ragged(other, starts), pmi**3, closest, 1 / beta)


@inner
def soc_pmi(company: Company, u: int, v: int) -> float:
    return _pull(company, u, v) + _pull(company, v, u)


@inner
def _pull(company: Company, u: int, v: int) -> float:
    total = 0.0
    for word in row_of(company.closest, u):
        place = place_of(company.words, v, word)
        if place >= 0:
            total += company.strengths[place]
    return total * company.shares[u]


def index_admirers(company: Company) -> Ragged:
    """For each word, those that count it among their closest."""
    admirers = invert(Ragged(company.closest.values.astype(np.int32), company.closest.starts), company.closest.size)
    return Ragged(admirers.values.astype(np.uint32), admirers.starts)


@inner
def all_soc_pmi(company: Company, admirers: Ragged, u: int, scores: np.ndarray) -> None:
    """`soc_pmi` of `u` and every word."""
    words, starts = company.words
    scores[:] = 0
    for place in range(starts[u], starts[u + 1]):
        strength = company.strengths[place]
        for v in row_of(admirers, words[place]):
            scores[v] += strength
    for v in range(len(scores)):
        scores[v] *= company.shares[v]
    share = company.shares[u]
    for word in row_of(company.closest, u):
        others, strengths = row_of(company.words, word), company.strengths[starts[word] : starts[word + 1]]
        for k in range(len(others)):
            scores[others[k]] += strengths[k] * share
