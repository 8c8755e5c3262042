"""Slow, plain versions of the formulas of meaning."""

from collections import Counter
from difflib import SequenceMatcher
from functools import cache
from math import log, log2

from rapidfuzz.distance import LCSseq, Prefix

from tmplx.semantics.wordnet import NOUN, VERB, wordnet


def string(u, v):
    substring = SequenceMatcher(None, u, v, autojunk=False).find_longest_match().size
    return sum(n * n for n in (LCSseq.similarity(u, v), Prefix.similarity(u, v), substring)) / (3 * len(u) * len(v))


def soc_pmi(sentences, vocabulary):
    """Of neighbours with equal PMI, the earlier in `vocabulary` is closer."""
    f = Counter(word for sentence in sentences for word in sentence)
    near = Counter((a, b) for s in sentences for i, a in enumerate(s) for j, b in enumerate(s) if 0 < abs(i - j) <= 5)

    def pmi(t, w):
        return max(log2(near[t, w] * f.total() / (f[t] * f[w])), 0) if near[t, w] else 0

    @cache
    def closest(u):
        beta = max(log(f[u] or 1) ** 2 * log2(len(f)) / 6.5, 1)
        return beta, sorted((t for t in vocabulary if pmi(t, u)), key=lambda t: -pmi(t, u))[: int(beta)]

    return lambda u, v: sum(sum(pmi(t, b) ** 3 for t in closest(a)[1]) / closest(a)[0] for a, b in ((u, v), (v, u)))


@cache
def paths_up(synset):
    above = [path for parent in wordnet().hypernyms(synset) for path in paths_up(parent)]
    return [(synset, *path) for path in above or [("verbs",) if wordnet().part(synset) == VERB else ()]]


@cache
def leacock_chodorow(u, v):
    scores = [
        1 - log(mine.index(shared) + theirs.index(shared) + 1) / log(2 * depth)
        for part, depth in ((NOUN, 19), (VERB, 14))
        for mine in (path for synset in wordnet().synsets(u, part) for path in paths_up(synset))
        for theirs in (path for synset in wordnet().synsets(v, part) for path in paths_up(synset))
        for shared in set(mine) & set(theirs)
    ]
    return max([0, *scores])


def islam_inkpen(a, b, word_score, order):
    rows, columns, places = dict(enumerate(a)), dict(enumerate(b)), []
    for i, word in enumerate(a):
        if equals := [j for j in columns if columns[j] == word]:
            places.append(equals[0])
            del rows[i], columns[equals[0]]
    equal, rest = len(places), 0
    shifts = sum(abs(i - sorted(places).index(j)) for i, j in enumerate(places))
    agreement = 1 - shifts / (equal**2 // 2) if equal > 1 else 1
    for score, i, j in sorted((-word_score(u, v), i, j) for i, u in rows.items() for j, v in columns.items()):
        if i in rows and j in columns:
            rest -= score
            del rows[i], columns[j]
    return (equal * (1 - order + order * agreement) + rest) * (len(a) + len(b)) / (2 * len(a) * len(b))
