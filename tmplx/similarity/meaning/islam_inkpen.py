"""Islam and Inkpen's (2008) score, with the WordNet feature and the top-k search of Gu et al. (2013)."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import shards
from tmplx.errors import TmplxError
from tmplx.semantics.stopwords import stop_words
from tmplx.semantics.wordnet import wordnet
from tmplx.similarity.meaning.base import RATIOS, SHARES, Meaning, informative_tokens
from tmplx.similarity.meaning.matching import Lexicon, ScoreWeights, matched, score_all, score_pairs
from tmplx.similarity.meaning.soc_pmi import learn_associations
from tmplx.similarity.meaning.spelling import spell
from tmplx.similarity.meaning.taxonomy import build_taxonomy
from tmplx.similarity.meaning.top_k import Indexes, build_indexes, score_candidates
from tmplx.similarity.measures.shape import COMPARING, Matches, highest
from tmplx.similarity.measures.surface import numbered

FEATURES = ("string", "corpus", "wordnet")
CLITIC = re.compile(r"(?<=\w)'(?:s|re|ve|ll|d|m)$")


class IslamInkpen(Meaning):
    WEIGHTS: ClassVar = {"string": 1, "corpus": 1, "wordnet": 1, "order": 0, "cap": 200}
    TRIED: ClassVar = dict.fromkeys(FEATURES, RATIOS) | {"order": SHARES, "cap": (20, 50, 100, 200, 500, 1000, 2000)}

    def check_weights(self) -> None:
        if not self.is_english:
            self.weights["wordnet"] = 0
        super().check_weights()
        if self.weights["cap"] < 1:
            raise TmplxError(f"The weight cap must be 1 or more, not {self.weights['cap']:g}.")

    def prepare(self) -> None:
        self.check_weights()
        dictionary = wordnet() if self.is_english else None
        text, learned = self.read_text()
        forms = list(map(_plain, text.vocabulary)) if dictionary else text.vocabulary
        stop_list = stop_words(self.options.language)
        tokens = informative_tokens(text, np.array([form in stop_list for form in forms], bool))
        lemmas, self.lemmas = numbered(map(dictionary.lemma, forms) if dictionary else forms)
        self.words = Ragged(lemmas[tokens.values], tokens.starts)
        self.longest = int(self.words.lengths[: self.size].max(initial=0))

        compared = set(self.words.values[: self.words.starts[len(self.sentences)]].tolist())
        senses = [
            dictionary.synsets(lemma) if dictionary and n in compared else [] for n, lemma in enumerate(self.lemmas)
        ]
        associations = learn_associations(self.words.take(learned), len(self.lemmas))
        self.lexicon = Lexicon(spell(self.lemmas), associations, build_taxonomy(dictionary, senses))

    @property
    def score_weights(self) -> ScoreWeights:
        total = sum(self.weights[name] for name in FEATURES)
        return ScoreWeights(*(self.weights[name] / (total if name in FEATURES else 1) for name in ScoreWeights._fields))

    @cached_property
    def indexes(self) -> Indexes:
        return build_indexes(self.lexicon)

    def scores(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return score_pairs(self.lexicon, self.score_weights, self.words, left.astype(np.int64), right.astype(np.int64))

    def score_matrix(self, rows: np.ndarray, first: int, stop: int) -> np.ndarray:
        queries = map(self.words.row, rows.tolist())
        found = [score_all(self.lexicon, self.score_weights, a, self.words, first, stop, self.longest) for a in queries]
        return np.reshape(found, (len(rows), stop - first))

    def best(self, queries: np.ndarray, k: int) -> Matches:
        known = self.lexicon, self.indexes, self.score_weights

        def block(first: int, stop: int) -> tuple[np.ndarray, np.ndarray]:
            rows = map(self.words.row, queries[first:stop].tolist())
            return highest(
                np.array([score_candidates(*known, a, self.words, self.size, self.longest, k) for a in rows]), k
            )

        return Matches(*self.options.workers.gather(block, shards(len(queries), 8), step=COMPARING))

    def explain(self, left: int, right: int) -> Sequence[str]:
        a, b = self.words.row(left), self.words.row(right)
        partners, features = matched(self.lexicon, self.score_weights, a, b)
        lines = []
        for u, j, values in zip(a, partners, features, strict=True):
            if j >= 0:
                parts = ", ".join(f"{name} {value:.2f}" for name, value in zip(FEATURES, values, strict=True))
                score = "equal" if u == b[j] else f"{values @ self.score_weights[:3]:.2f} ({parts})"
                lines.append(f"{self.lemmas[u]} ~ {self.lemmas[b[j]]}: {score}")
        alone = [self.lemmas[word] for word in (*a[partners < 0], *np.delete(b, partners[partners >= 0]))]
        return lines + [f"unmatched: {' '.join(alone)}"] * bool(alone)


def _plain(form: str) -> str:
    return "not" if form.endswith("n't") or form == "cannot" else CLITIC.sub("", form)
