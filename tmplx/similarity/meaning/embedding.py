"""The cosine of sentence vectors."""

import numpy as np

from tmplx.compute.workers import shards
from tmplx.corpus.text import tokenise
from tmplx.semantics.encoder import encoder, unit
from tmplx.semantics.vectors import is_file, word_vectors
from tmplx.similarity.meaning.saliency import content_words, renumbered, vector_names
from tmplx.similarity.measures.shape import COMPARING, Matches, Measure, highest

CELLS = 1 << 22  # in a block of a search: a matrix product is quick only with many rows


class Embedding(Measure):
    """Over several models, the mean of their cosines. A file of word vectors gives a sentence their mean."""

    SCANNED = 50_000

    def prepare(self) -> None:
        sets = [unit(self._vectors(name).astype(np.float64)) for name in vector_names(self.options)]
        empty = np.array([not sentence.strip() for sentence in self.sentences], bool).reshape(-1, 1)
        self.vectors = unit(np.hstack([np.hstack(sets) * ~empty, empty]))  # empty texts are like each other only

    def _vectors(self, name: str) -> np.ndarray:
        if not is_file(name):
            return encoder(name).encode(self.sentences, self.options.workers)
        text = tokenise(self.sentences, self.options.pretokenized)
        words, vocabulary = renumbered(content_words(text, self.options.language), text.vocabulary)
        vectors = word_vectors(name, vocabulary, self.options.workers)
        sums = [vectors[words.row(row)].sum(axis=0) for row in range(words.size)]
        return np.reshape(sums, (words.size, vectors.shape[1]))

    def scores(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        parts = (slice(*part) for part in shards(len(left), 1000))
        cosines = [np.einsum("ij,ij->i", self.vectors[left[part]], self.vectors[right[part]]) for part in parts]
        return np.concatenate(cosines).clip(-1, 1)

    def score_matrix(self, rows: np.ndarray, first: int, stop: int) -> np.ndarray:
        return (self.vectors[rows] @ self.vectors[first:stop].T).clip(-1, 1)

    def best(self, queries: np.ndarray, k: int) -> Matches:
        def block(first: int, stop: int) -> tuple[np.ndarray, np.ndarray]:
            return highest(self.score_matrix(queries[first:stop], 0, self.size), k)

        return Matches(
            *self.options.workers.gather(block, shards(len(queries), CELLS // self.size + 1), step=COMPARING)
        )
