"""TagLink: a greedy matching of characters, and of words."""

from functools import cached_property

import numpy as np

from tmplx.compute.jit import inner, kernel
from tmplx.compute.ragged import Ragged
from tmplx.similarity.measures.hybrids import Hybrid
from tmplx.similarity.measures.shape import MARGIN
from tmplx.similarity.measures.surface import Characters

REACH = 3  # places between two characters that may match


class TagLinkToken(Characters):
    @cached_property
    def _longest(self) -> int:
        return int(self.lengths.max(initial=0))

    def compare(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return self.matched(left, right)[:, 0]

    def matched(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """A row for each pair: its score, and its number of matched characters."""
        return _match_strings(self.items, self._longest, left.astype(np.int64), right.astype(np.int64))


class TagLink(Hybrid):
    @cached_property
    def _words(self) -> TagLinkToken:
        return self.on_words(TagLinkToken)

    @cached_property
    def _letters(self) -> np.ndarray:
        return self.items.sums(self._words.lengths[self.items.values])

    def of_words(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return self._words.matched(left, right)

    def combined(self, left: np.ndarray, right: np.ndarray, cells: np.ndarray, table: np.ndarray) -> np.ndarray:
        return _match_sentences(self.items, self._letters, left, right, cells, table)


@kernel
def _match_strings(texts: Ragged, longest: int, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    results, used = np.empty((len(left), 2)), np.empty((2, longest), np.uint8)
    for pair in range(len(left)):
        results[pair, 0], results[pair, 1] = _match_characters(texts, left[pair], right[pair], used)
    return results


@inner
def _match_characters(texts: Ragged, left: int, right: int, used: np.ndarray) -> tuple[float, int]:
    a = texts.values[texts.starts[left] : texts.starts[left + 1]]
    b = texts.values[texts.starts[right] : texts.starts[right + 1]]
    if len(b) > len(a):
        a, b = b, a
    for place in range(len(a)):
        used[0, place] = used[1, place] = 0
    worth, count = 0.0, 0
    for offset in range(REACH + 1):
        for i in range(min(len(a), len(b) + offset)):
            j = i - offset
            if j < 0 or a[i] != b[j] or used[1, j]:
                j = i + offset
                if j >= len(b) or a[i] != b[j] or used[1, j] or _occurs_nearer(a[i], b, i, offset):
                    continue
            if not used[0, i]:
                used[0, i] = used[1, j] = 1
                worth += 1 - 0.3 * offset
                count += 1
    prefix = 0
    while prefix < min(4, len(b)) and a[prefix] == b[prefix]:
        prefix += 1
    score = (worth / len(a) + worth / len(b)) / 2
    return score + 0.1 * prefix * (1 - score), count


@inner
def _occurs_nearer(item: int, others: np.ndarray, place: int, offset: int) -> bool:
    found = False
    for other in range(max(place - offset + 1, 0), place + offset):
        found |= others[other] == item
    return found


@kernel
def _match_sentences(
    words: Ragged, letters: np.ndarray, left: np.ndarray, right: np.ndarray, cells: np.ndarray, table: np.ndarray
) -> np.ndarray:
    scores, first = np.empty(len(left)), 0
    for pair in range(len(left)):
        a = words.values[words.starts[left[pair]] : words.starts[left[pair] + 1]]
        b = words.values[words.starts[right[pair]] : words.starts[right[pair] + 1]]
        per_letter, base = 1 / min(letters[left[pair]], letters[right[pair]]), 1 / np.sqrt(len(a) * len(b))
        worths, in_place = np.zeros((len(a), len(b))), 0
        for i in range(len(a)):
            twin = len(a) + len(b)  # the offset of the nearest identical word
            for j in range(len(b)):
                if a[i] == b[j]:
                    twin = min(twin, abs(i - j))
            for j in range(min(len(b), i + twin + 1)):
                cell = cells[first + i * len(b) + j]
                worths[i, j] = table[cell, 0] * (table[cell, 1] * per_letter + base) / 2
            in_place += twin == 0
        scores[pair] = 1 if in_place == len(a) == len(b) else _greedy_sum(worths)
        first += len(a) * len(b)
    return scores


@kernel
def _greedy_sum(worths: np.ndarray) -> float:
    """Takes cells by falling worth, ties by row and then column, one to a row and a column."""
    rows, columns = worths.shape
    choices, offers, taken = np.empty(rows, np.int64), np.empty(rows), np.zeros(columns, np.bool_)
    for row in range(rows):
        choices[row], offers[row] = _best_free(worths[row], taken)
    total, free = 0.0, columns
    while free:
        taker, most = -1, 0.0
        for row in range(rows):
            if offers[row] > most + MARGIN:
                taker, most = row, offers[row]
        if taker < 0:
            break
        if taken[choices[taker]]:  # offers only fall, so a stale one can wait until it is the highest
            choices[taker], offers[taker] = _best_free(worths[taker], taken)
        else:
            taken[choices[taker]], offers[taker] = True, 0
            total, free = total + most, free - 1
    return total


@inner
def _best_free(worths: np.ndarray, taken: np.ndarray) -> tuple[int, float]:
    best, most = -1, 0.0
    for column in range(len(worths)):
        if worths[column] > most + MARGIN and not taken[column]:
            best, most = column, worths[column]
    return best, most
