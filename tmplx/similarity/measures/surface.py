"""What Elita's measures have in common: how they see text, and what they make of empty text."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np

from tmplx.compute.ragged import Ragged, offsets
from tmplx.corpus.text import code_points, tokenise
from tmplx.corpus.tokens import PUNCTUATION
from tmplx.similarity.measures.shape import Measure


class Surface(Measure):
    """A subclass supplies `items`, which are a sentence's words unless it says otherwise, and `compare`."""

    SCANNED = 1_000
    BOTH_EMPTY: ClassVar[float] = 1

    def prepare(self) -> None:
        self.items = self.words[0]

    def compare(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """As `scores`, for sentences that have items."""
        raise NotImplementedError

    def scores(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        scores, full = np.zeros(len(left)), (self.lengths[left] > 0) & (self.lengths[right] > 0)
        if full.any():
            scores[full] = self.compare(left[full], right[full])
        if not full.all():
            scores[~full] = self.of_empty(left[~full], right[~full])
        return scores

    def of_empty(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """The scores where one side has no items. "?" and "!" both have no words, but are not alike."""
        return self.BOTH_EMPTY * (self._empty_kinds[left] == self._empty_kinds[right])

    def with_empty_scores(self, scores: np.ndarray, rows: np.ndarray, first: int, stop: int) -> np.ndarray:
        """A matrix of scores, with the right scores for empty sentences."""
        empty_rows, empty_columns = self.lengths[rows] == 0, np.flatnonzero(self.lengths[first:stop] == 0)
        scores[:, empty_columns] = 0
        scores[empty_rows] = self.of_empty(rows[empty_rows, None], np.arange(first, stop))
        return scores

    @cached_property
    def lengths(self) -> np.ndarray:
        return self.items.lengths

    @cached_property
    def _empty_kinds(self) -> np.ndarray:
        kinds, empty = np.full(len(self.sentences), -1), np.flatnonzero(self.lengths == 0)
        kinds[empty] = numbered(self.sentences[row].strip() for row in empty.tolist())[0]
        return kinds

    @cached_property
    def strings(self) -> list[str]:
        """The sentences as the character measures see them."""
        strings = [unicodedata.normalize("NFC", sentence.strip()) for sentence in self.sentences]
        return strings if self.options.keep_case else [string.lower() for string in strings]

    @cached_property
    def words(self) -> tuple[Ragged, list[str]]:
        """The words that CW and OC count, and their vocabulary."""
        text = tokenise(self.sentences, self.options.pretokenized)
        if not self.options.keep_case:
            return text.words(), text.vocabulary
        written, vocabulary = numbered(
            unicodedata.normalize("NFC", sentence[begin:end])
            for row, sentence in enumerate(self.sentences)
            for begin, end in text.spans_of(row)
        )
        return Ragged(written, text.tokens.starts).where(text.kinds[text.tokens.values] != PUNCTUATION), vocabulary


class Characters(Surface):
    LONGEST = 5_000

    def prepare(self) -> None:
        self.items = character_rows(self.strings)


def numbered(strings: Iterable[str]) -> tuple[np.ndarray, list[str]]:
    """A number for each string, the same for equal ones, and the string of each number."""
    numbers: dict[str, int] = {}
    return np.fromiter((numbers.setdefault(string, len(numbers)) for string in strings), np.int32), list(numbers)


def character_rows(strings: Sequence[str]) -> Ragged:
    return Ragged(code_points("".join(strings)).copy(), offsets(np.fromiter(map(len, strings), np.int64)))
