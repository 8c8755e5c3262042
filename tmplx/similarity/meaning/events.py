"""The event similarity of Shan et al. (2009): five elements by Wu-Palmer, and word overlap and order."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from tmplx.compute.jit import inner, kernel, row_of
from tmplx.compute.ragged import Ragged
from tmplx.errors import TmplxError
from tmplx.semantics.events import NAMES, ROLES, Term, extract_events
from tmplx.semantics.wordnet import ADJECTIVE, ADVERB, NOUN, VERB, WordNet, wordnet
from tmplx.similarity.meaning.base import RATIOS, SHARES, Meaning
from tmplx.similarity.meaning.sorted_rows import place_of, ragged
from tmplx.similarity.meaning.taxonomy import Taxonomy, build_taxonomy, nearness
from tmplx.similarity.measures.surface import numbered

PARTS = {"noun": NOUN, "verb": VERB, "adjective": ADJECTIVE, "adverb": ADVERB}
NAME_TYPES = sorted(set(NAMES.values()))
SENSES = 3  # of a word, the commonest


class Terms(NamedTuple):
    texts: np.ndarray  # a number for each term's text
    aliases: Ragged  # the other texts that it goes by, ascending
    name_types: np.ndarray  # -1 for a term that is not a name
    taxonomy: Taxonomy


class Events(Meaning):
    SCANNED = 1_000
    WEIGHTS: ClassVar = dict.fromkeys(ROLES, 1) | {"event": 0.3, "overlap": 0.8, "names": 0.5}
    TRIED: ClassVar = dict.fromkeys(ROLES, RATIOS) | dict.fromkeys(("event", "overlap", "names"), SHARES)

    def prepare(self) -> None:
        self.check_weights()
        if not self.is_english:
            raise TmplxError(f"The measure events reads English only, not {self.options.language}.")
        from nltk.stem.snowball import EnglishStemmer  # slow to import, and no other measure needs it

        stemmer, dictionary = EnglishStemmer(), wordnet()
        self.events = extract_events(self.sentences, self.options.workers.progress)
        numbers: dict[Term, int] = {}
        elements = (element for event in self.events for element in event.elements)
        self.elements = ragged([[numbers.setdefault(term, len(numbers)) for term in terms] for terms in elements])
        self.terms = describe(list(numbers), dictionary)

        lemmas = list(dict.fromkeys(lemma for event in self.events for lemma in event.lemmas))
        stems = dict(zip(lemmas, numbered(map(stemmer.stem, lemmas))[0].tolist(), strict=True))
        self.stems = [[stems[lemma] for lemma in event.lemmas] for event in self.events]
        self.bags = list(map(sorted, self.stems))

    def parts(self, left: np.ndarray, right: np.ndarray) -> tuple[np.ndarray, ...]:
        """The scores of the elements, NaN where both are empty; then of the event, the overlap and the order."""
        pairs = left.astype(np.int64), right.astype(np.int64)
        elements = element_scores(self.terms, float(self.weights["names"]), self.elements, len(ROLES), *pairs)
        overlap, order = (_shared(rows, left, right) for rows in (self.bags, self.stems))
        weights = np.array([self.weights[role] for role in ROLES]) * ~np.isnan(elements)
        total = weights.sum(axis=1)
        event = np.divide(np.nansum(weights * elements, axis=1), total, out=overlap.copy(), where=total > 0)
        return elements, event, overlap, order

    def scores(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        _, event, overlap, order = self.parts(left, right)
        structure = order + self.weights["overlap"] * (overlap - order)
        return structure + self.weights["event"] * (event - structure)

    def explain(self, left: int, right: int) -> Sequence[str]:
        elements, event, overlap, order = (part[0] for part in self.parts(np.array([left]), np.array([right])))
        sides = (
            [", ".join(term.text for term in terms) or "-" for terms in self.events[row].elements]
            for row in (left, right)
        )
        lines = [
            f"{role:<9}  {score:.2f}  {a}  |  {b}"
            for role, score, a, b in zip(ROLES, elements, *sides, strict=True)
            if not np.isnan(score)
        ]
        return [*lines, f"event {event:.2f}, word overlap {overlap:.2f}, word order {order:.2f}"]


def _shared(rows: list[list[int]], left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """2·LCS/(m+n). The longest common subsequence of two sorted rows is all that they share."""
    sides = ([rows[row] for row in side.tolist()] for side in (left, right))
    return cpdist(*sides, scorer=Indel.normalized_similarity, dtype=np.float64)


def describe(terms: Sequence[Term], dictionary: WordNet) -> Terms:
    texts, distinct = numbered(term.text for term in terms)
    numbers = {text: number for number, text in enumerate(distinct)}
    aliases = [sorted({numbers[text] for text in _aliases(term, dictionary) if text in numbers}) for term in terms]
    types = [NAME_TYPES.index(term.category) if term.category in NAME_TYPES else -1 for term in terms]
    senses = [_senses(term, dictionary) for term in terms]
    return Terms(texts, ragged(aliases), np.array(types, np.int32), build_taxonomy(dictionary, senses))


def _senses(term: Term, dictionary: WordNet) -> list[int]:
    return dictionary.synsets(term.text, PARTS[term.category], SENSES) if term.category in PARTS else []


def _aliases(term: Term, dictionary: WordNet) -> list[str]:
    synsets, short = _senses(term, dictionary), []
    if term.category in NAME_TYPES:
        words = [word for word in term.text.split() if word not in ("of", "and", "the", "for")]
        synsets = [] if term.category == "person" else dictionary.synsets(term.text, NOUN, 1)
        if len(words) > 1:
            short = [
                "".join(word[0] for word in words),
                *{"person": words, "organisation": words[:1]}.get(term.category, []),
            ]
    return short + [word.replace(".", "") for synset in synsets for word in dictionary.words(synset)]


@inner
def term_score(terms: Terms, names: float, u: int, v: int) -> float:
    mine, theirs = terms.texts[u], terms.texts[v]
    if mine == theirs or place_of(terms.aliases, u, theirs) >= 0 or place_of(terms.aliases, v, mine) >= 0:
        return 1.0
    if terms.name_types[u] == terms.name_types[v] >= 0:
        return names
    return nearness(terms.taxonomy, u, v, True)


@inner
def _sum_of_best(terms: Terms, names: float, a: np.ndarray, b: np.ndarray) -> float:
    total = 0.0
    for u in a:
        best = 0.0
        for v in b:
            best = max(best, term_score(terms, names, u, v))
        total += best
    return total


@kernel
def element_scores(
    terms: Terms, names: float, elements: Ragged, roles: int, left: np.ndarray, right: np.ndarray
) -> np.ndarray:
    scores = np.full((len(left), roles), np.nan)
    for pair in range(len(left)):
        for role in range(roles):
            a, b = row_of(elements, roles * left[pair] + role), row_of(elements, roles * right[pair] + role)
            if len(a) or len(b):
                both = _sum_of_best(terms, names, a, b) + _sum_of_best(terms, names, b, a)
                scores[pair, role] = both / (len(a) + len(b))
    return scores
