"""The measures that compare words by their characters, and sentences by their words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import TypeVar

import numpy as np

from tmplx.compute.jit import kernel
from tmplx.compute.ragged import Ragged, offsets, ranges
from tmplx.compute.workers import even_shards
from tmplx.similarity.measures.alignments import SmithWatermanGotoh
from tmplx.similarity.measures.edits import JaroWinkler, SmithWaterman
from tmplx.similarity.measures.surface import Characters, Surface

WORD_PAIRS = 1 << 23  # held in memory at a time
SOUNDS = {"AEIOUWH": "0", "BPFV": "1", "CSKGJQXZ": "2", "DT": "3", "L": "4", "MN": "5", "R": "6"}
DIGITS = {ord(letter): digit for letters, digit in SOUNDS.items() for letter in letters}

C = TypeVar("C", bound=Characters)


class OfWords(Surface):
    LONGEST = Characters.LONGEST

    def on_words(self, kind: type[C], forms: Sequence[str] | None = None) -> C:
        """A character measure whose texts are the vocabulary, or a form of each of its words."""
        return kind(self.facts, self.words[1] if forms is None else forms, replace(self.options, keep_case=True))


class Hybrid(OfWords):
    """Each word of the left sentence is compared with each word of the right one."""

    def of_words(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def combined(self, left: np.ndarray, right: np.ndarray, cells: np.ndarray, table: np.ndarray) -> np.ndarray:
        """`table[cells]` has what `of_words` says, by sentence pair, left word and right word."""
        raise NotImplementedError

    def compare(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        costs = self.lengths[left] * self.lengths[right]
        parts = [slice(*part) for part in even_shards(costs, int(costs.sum()) // WORD_PAIRS + 1) if part[0] < part[1]]
        return np.concatenate([self._part(left[part].astype(np.int64), right[part].astype(np.int64)) for part in parts])

    def _part(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        (ours, our_places), (theirs, their_places) = self._words_in(left), self._words_in(right)
        cells = _word_pairs(self.items, left, right, our_places * len(theirs), their_places)
        if len(ours) * len(theirs) < len(cells):  # word pairs recur, so score each once
            table = self.of_words(np.repeat(ours, len(theirs)), np.tile(theirs, len(ours)))
            return self.combined(left, right, cells, table)
        table = self.of_words(ours[cells // len(theirs)], theirs[cells % len(theirs)])
        return self.combined(left, right, np.arange(len(cells)), table)

    def _words_in(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The distinct words of some sentences, and for each word its place among those."""
        present = np.zeros(len(self.words[1]), bool)
        present[self.items.take(np.unique(rows)).values] = True
        return np.flatnonzero(present), offsets(present)


class MongeElkan(Hybrid):
    @cached_property
    def _gotoh(self) -> SmithWatermanGotoh:
        return self.on_words(SmithWatermanGotoh)

    def of_words(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return self._gotoh.scores(left, right)

    def combined(self, left: np.ndarray, right: np.ndarray, cells: np.ndarray, table: np.ndarray) -> np.ndarray:
        counts = self.lengths[left]
        best = np.maximum.reduceat(table[cells], offsets(np.repeat(self.lengths[right], counts))[:-1])
        return np.add.reduceat(best, offsets(counts)[:-1]) / counts


class ChapmanOrderedName(OfWords):
    @cached_property
    def _parts(self) -> tuple[SmithWaterman, JaroWinkler]:
        return self.on_words(SmithWaterman), self.on_words(JaroWinkler, list(map(soundex, self.words[1])))

    def compare(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        counts, vocabulary = np.minimum(self.lengths[left], self.lengths[right]), len(self.words[1])
        ours, theirs = (
            self.items.values[ranges(self.items.starts[side + 1] - counts, counts)] for side in (left, right)
        )
        distinct, places = np.unique(ours.astype(np.int64) * vocabulary + theirs, return_inverse=True)
        spelling, sound = (part.scores(*np.divmod(distinct, vocabulary)) for part in self._parts)
        k = np.repeat(counts, counts)
        from_end = k - ranges(np.zeros_like(counts), counts)
        weights = 1 / k + (k / 2 - from_end + 0.5) / k**2
        return np.add.reduceat(weights * (spelling + sound)[places] / 2, offsets(counts)[:-1])


def soundex(word: str) -> str:
    """Chapman's variant, with four digits: M-2200 for "message"."""
    letters = re.sub("[^A-Z]", "", word.upper())
    tail = letters[1 : 24 if len(letters) > 25 else None].translate(DIGITS)
    return letters and f"{letters[0]}-{''.join(sound for sound, _ in groupby(tail) if sound != '0'):0<4.4}"


@kernel
def _word_pairs(words: Ragged, left: np.ndarray, right: np.ndarray, ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """`ours[u] + theirs[v]` for each word u of a left sentence and each word v of its right one."""
    starts, size = words.starts, 0
    for pair in range(len(left)):
        size += (starts[left[pair] + 1] - starts[left[pair]]) * (starts[right[pair] + 1] - starts[right[pair]])
    cells, size = np.empty(size, np.int64), 0
    for pair in range(len(left)):
        for i in range(starts[left[pair]], starts[left[pair] + 1]):
            for j in range(starts[right[pair]], starts[right[pair] + 1]):
                cells[size] = ours[words.values[i]] + theirs[words.values[j]]
                size += 1
    return cells
