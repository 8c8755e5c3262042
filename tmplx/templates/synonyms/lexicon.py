"""The source words of a corpus that mean the same: a dictionary proposes them, and their translations confirm it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tmplx.corpus.text import Text
from tmplx.semantics.relations import Dictionary
from tmplx.templates.annotate.flags import CONTENT, Annotated, Side, link_places

TRIED = 3  # links of a word, below which its translations can refute nothing
FREQUENT = 8  # links
COMMON = 0.15  # the share of a word's links, from which on a translation is one of its usual ones


class Synonyms(NamedTuple):
    """A *usage* is a source word with a target word that it is linked to, as one number."""

    classes: np.ndarray  # for each source word, the word that it counts as when sentences are compared
    swaps: np.ndarray  # rows of two usages that mean the same, each in both orders
    alike: np.ndarray  # for each, whether the words are also inflected alike
    reasons: list[str]  # for each of those, how the source words are related


def usages(annotated: Annotated) -> np.ndarray:
    """That of each link, or -1 unless it joins two full words."""
    source, target, (left, right) = annotated.source, annotated.target, link_places(annotated)
    joined = source.tokens[left].astype(np.int64) << 32 | target.tokens[right]
    return np.where(source.flags[left] & target.flags[right] & CONTENT, joined, -1)


def words_of(usage: int) -> tuple[int, int]:
    return usage >> 32, usage & 0xFFFFFFFF


def find_synonyms(source: Text, target: Text, annotated: Annotated, left: Dictionary, right: Dictionary) -> Synonyms:
    words = {word: source.vocabulary[word] for word in full_words(annotated.source)}
    translations = _Translations(annotated, target.vocabulary, right)
    swaps, alike, reasons = [], [], []
    bonds: Counter[tuple[int, int]] = Counter()
    for (a, b), relation in left.related(words).items():
        confirming, rarer = list(translations.confirming(a, b)), min(translations.uses[a], translations.uses[b])
        untried = rarer < TRIED and relation is left.relations[0]
        if not (confirming or untried) or left.opposed(words[a], words[b]):
            continue
        shared = sum(min(translations.counts[a][x], translations.counts[b][y]) for x, y in confirming)
        if untried or shared >= COMMON * rarer:
            bonds[a, b] = shared
        if confirming:
            agree = left.agree(words[a], words[b])
            swaps += [(a << 32 | x, b << 32 | y) for x, y in confirming]
            alike += [agree and right.agree(target.vocabulary[x], target.vocabulary[y]) for x, y in confirming]
            reasons += [relation.reason(words[a], words[b]) if agree else ""] * len(confirming)
    classes = _classes({word: left.lemma(text) for word, text in words.items()}, bonds, len(source.vocabulary))
    one_way = np.array(swaps, np.int64).reshape(-1, 2)
    return Synonyms(classes, np.concatenate([one_way, one_way[:, ::-1]]), np.array(alike * 2, bool), reasons * 2)


def full_words(side: Side) -> list[int]:
    return np.flatnonzero(np.bincount(side.tokens[side.flags & CONTENT > 0])).tolist()


class _Translations:
    def __init__(self, annotated: Annotated, vocabulary: list[str], dictionary: Dictionary) -> None:
        self.vocabulary, self.dictionary = vocabulary, dictionary
        self.counts: dict[int, dict[int, int]] = defaultdict(dict)
        self.uses: Counter[int] = Counter()
        self.by_sense: dict[int, dict[int, list[int]]] = {}
        found = usages(annotated)
        for usage, count in zip(*map(np.ndarray.tolist, np.unique(found[found >= 0], return_counts=True)), strict=True):
            word, translation = words_of(usage)
            self.counts[word][translation] = count
            self.uses[word] += count

    def confirming(self, a: int, b: int) -> Iterator[tuple[int, int]]:
        """A translation of each word, equal or synonymous."""
        yield from ((x, x) for x in sorted(self.counts[a].keys() & self.counts[b].keys()))
        left, right, dictionary = self._senses(a), self._senses(b), self.dictionary
        for x, y in sorted({(x, y) for sense in left.keys() & right.keys() for x in left[sense] for y in right[sense]}):
            one, other = self.vocabulary[x], self.vocabulary[y]
            differ = dictionary.lemma(one) != dictionary.lemma(other)
            if differ and not self._kept_apart(a, b, x, y) and not dictionary.opposed(one, other):
                yield x, y

    def _kept_apart(self, a: int, b: int, x: int, y: int) -> bool:
        """Frequent words that hardly ever take each other's translation are two terms here: role and function."""
        if min(self.uses[a], self.uses[b]) < FREQUENT:
            return False
        return all(self.counts[word].get(crossed, 0) < COMMON * self.uses[word] for word, crossed in ((a, y), (b, x)))

    def _senses(self, word: int) -> dict[int, list[int]]:
        if word not in self.by_sense:
            senses = self.by_sense[word] = defaultdict(list)
            for translation in self.counts[word]:
                for sense in self.dictionary.synsets(self.vocabulary[translation]):
                    senses[sense].append(translation)
        return self.by_sense[word]


def _classes(lemmas: dict[int, str], bonds: Counter[tuple[int, int]], size: int) -> np.ndarray:
    """An index needs each word in one class, but synonymy does not carry over from one pair of words to the next.

    So classes are joined, the best confirmed first, only while all their lemmas are related to each other.
    """
    strength: Counter[frozenset[str]] = Counter()
    for (a, b), count in bonds.items():
        strength[frozenset((lemmas[a], lemmas[b]))] += count
    members = {lemma: [lemma] for lemma in lemmas.values()}
    for both, _ in strength.most_common():
        one, other = (members[lemma] for lemma in both)
        if one is not other and all(frozenset((a, b)) in strength for a in one for b in other):
            members |= dict.fromkeys(joined := sorted(one + other), joined)
    classes, firsts = np.arange(size, dtype=np.int32), dict[str, int]()
    for word, lemma in lemmas.items():
        classes[word] = firsts.setdefault(members[lemma][0], word)
    return classes
