"""The saliency-weighted score of Kenter and de Rijke (2015): BM25, with a word's best cosine as its frequency."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from tmplx.compute.jit import inner, kernel, row_of
from tmplx.compute.lanes import DOT_LANES, padded_dot
from tmplx.compute.ragged import Ragged
from tmplx.corpus.text import Text
from tmplx.semantics.resources import EMBEDDING
from tmplx.semantics.stopwords import stop_words
from tmplx.semantics.vectors import word_vectors
from tmplx.similarity.meaning.base import SHARES, Meaning, informative_tokens
from tmplx.similarity.measures.shape import Options


class DocumentFrequencies(NamedTuple):
    sentences: int
    mean_length: float
    holding: dict[str, int]  # how many sentences hold each word

    def idf(self, words: Sequence[str]) -> np.ndarray:
        holding = np.array([self.holding.get(word, 0) for word in words])
        return np.log((self.sentences + 1) / (holding + 0.5))


class Bm25(NamedTuple):
    k1: float
    b: float
    shorter: float  # the share of the score that comes from the shorter text's words
    mean_length: float


def document_frequencies(words: Ragged, vocabulary: Sequence[str]) -> DocumentFrequencies:
    once = np.unique(words.owners.astype(np.int64) << 32 | words.values) & 0xFFFFFFFF
    holding = {vocabulary[word]: count for word, count in enumerate(np.bincount(once).tolist()) if count}
    return DocumentFrequencies(words.size, max(len(words.values), 1) / max(words.size, 1), holding)


def vector_names(options: Options) -> Sequence[str]:
    return options.vectors or [EMBEDDING.name]


def content_words(text: Text, language: str) -> Ragged:
    stop_list = stop_words(language)
    return informative_tokens(text, np.array([word in stop_list for word in text.vocabulary], bool))


def renumbered(words: Ragged, vocabulary: Sequence[str]) -> tuple[Ragged, list[str]]:
    """With a vocabulary of only the words that occur."""
    used, numbers = np.unique(words.values, return_inverse=True)
    return Ragged(numbers.astype(np.int32), words.starts), [vocabulary[word] for word in used.tolist()]


class Saliency(Meaning):
    """Over several sets of vectors, the mean of their scores."""

    SCANNED = 1_000
    WEIGHTS: ClassVar = {"k1": 5, "b": 0.75, "shorter": 0.5}
    TRIED: ClassVar = {"k1": (0.5, 1.2, 2, 3, 5, 10, 20), "b": SHARES, "shorter": SHARES}

    def prepare(self) -> None:
        self.check_weights()
        text, learned = self.read_text()
        words = content_words(text, self.options.language)
        self.usage = document_frequencies(words.take(learned), text.vocabulary)
        self.words, self.vocabulary = renumbered(words.take(np.arange(len(self.sentences))), text.vocabulary)
        self.idf = self.usage.idf(self.vocabulary)
        names, workers = vector_names(self.options), self.options.workers
        self.sets = [_padded(word_vectors(name, self.vocabulary, workers)) for name in names]

    def scores(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        settings = Bm25(
            **{name: float(weight) for name, weight in self.weights.items()}, mean_length=self.usage.mean_length
        )
        pairs = left.astype(np.int64), right.astype(np.int64)
        return np.mean([_scores(vectors, self.idf, settings, self.words, *pairs) for vectors in self.sets], axis=0)

    def explain(self, left: int, right: int) -> Sequence[str]:
        a, b, lines = self.words.row(left), self.words.row(right), []
        for vectors in self.sets if len(a) and len(b) else []:
            for own, others in ((a, b), (b, a)):
                for word, cosines in zip(own, vectors[own] @ vectors[others].T, strict=True):
                    pair = f"{self.vocabulary[word]} ~ {self.vocabulary[others[cosines.argmax()]]}"
                    lines.append(f"{pair}: cosine {cosines.max():z.2f}, IDF {self.idf[word]:.2f}")
        return list(dict.fromkeys(lines))


def _padded(vectors: np.ndarray) -> np.ndarray:
    return np.pad(vectors.astype(np.float32, order="C"), ((0, 0), (0, -vectors.shape[1] % DOT_LANES)))


@inner
def _one_way(idf: np.ndarray, settings: Bm25, words: np.ndarray, best: np.ndarray, other_length: int) -> float:
    """As a share of what the words would give if each had an equal."""
    damping = settings.k1 * (1 - settings.b + settings.b * other_length / settings.mean_length)
    reached = possible = 0.0
    for place, word in enumerate(words):
        possible += idf[word]
        if best[place] > 0:
            reached += idf[word] * best[place] * (1 + damping) / (best[place] + damping)
    return reached / possible


@kernel
def _scores(
    vectors: np.ndarray, idf: np.ndarray, settings: Bm25, words: Ragged, left: np.ndarray, right: np.ndarray
) -> np.ndarray:
    scores = np.empty(len(left))
    for pair in range(len(left)):
        a, b = row_of(words, left[pair]), row_of(words, right[pair])
        if not len(a) or not len(b):
            scores[pair] = len(a) == len(b)
            continue
        rows, columns = np.zeros(len(a)), np.zeros(len(b))
        for i, u in enumerate(a):
            for j, v in enumerate(b):
                cosine = 1.0 if u == v else min(float(padded_dot(vectors[u], vectors[v], vectors.shape[1])), 1.0)
                rows[i], columns[j] = max(rows[i], cosine), max(columns[j], cosine)
        share = 0.5 if len(a) == len(b) else settings.shorter if len(a) < len(b) else 1 - settings.shorter
        forward, backward = _one_way(idf, settings, a, rows, len(b)), _one_way(idf, settings, b, columns, len(a))
        scores[pair] = share * forward + (1 - share) * backward
    return scores
