"""TagLink: a greedy matching of characters, and of words."""

from functools import cached_property

import numpy as np

from tmplx.compute.jit import inner, kernel
from tmplx.compute.ragged import Ragged
from tmplx.similarity.measures.hybrids import Hybrid
from tmplx.similarity.measures.shape import MARGIN
from tmplx.similarity.measures.surface import Characters

REACH = 3  # places between two characters that may match
OFFSET_PENALTY = 0.3  # for each of those places
LONGEST_PREFIX, PREFIX_BONUS = 4, 0.1  # as in Jaro-Winkler
SCORE, MATCHED = 0, 1  # the columns of `TagLinkToken.matched`


class TagLinkToken(Characters):
    @cached_property
    def _longest(self) -> int:
        return int(self.lengths.max(initial=0))

    def compare(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return self.matched(left, right)[:, SCORE]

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
    results, used_a, used_b = np.empty((len(left), 2)), np.empty(longest, np.uint8), np.empty(longest, np.uint8)
    for pair in range(len(left)):
        results[pair, SCORE], results[pair, MATCHED] = _match_characters(texts, left[pair], right[pair], used_a, used_b)
    return results


@inner
def _match_characters(
    texts: Ragged, left: int, right: int, used_a: np.ndarray, used_b: np.ndarray
) -> tuple[float, int]:
    a = texts.values[texts.starts[left] : texts.starts[left + 1]]
    b = texts.values[texts.starts[right] : texts.starts[right + 1]]
    if len(b) > len(a):
        a, b = b, a
    for place in range(len(a)):
        used_a[place] = used_b[place] = 0
    weight, count = 0.0, 0
    for offset in range(REACH + 1):
        for i in range(min(len(a), len(b) + offset)):
            j = i - offset
            if j < 0 or a[i] != b[j] or used_b[j]:
                j = i + offset
                if j >= len(b) or a[i] != b[j] or used_b[j] or _occurs_nearer(a[i], b, i, offset):
                    continue
            if not used_a[i]:
                used_a[i] = used_b[j] = 1
                weight += 1 - OFFSET_PENALTY * offset
                count += 1
    prefix = 0
    while prefix < min(LONGEST_PREFIX, len(b)) and a[prefix] == b[prefix]:
        prefix += 1
    score = (weight / len(a) + weight / len(b)) / 2
    return score + PREFIX_BONUS * prefix * (1 - score), count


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
        weights, in_place = np.zeros((len(a), len(b))), 0
        for i in range(len(a)):
            nearest_equal = len(a) + len(b)  # the offset of the nearest identical word
            for j in range(len(b)):
                if a[i] == b[j]:
                    nearest_equal = min(nearest_equal, abs(i - j))
            for j in range(min(len(b), i + nearest_equal + 1)):
                cell = cells[first + i * len(b) + j]
                weights[i, j] = table[cell, SCORE] * (table[cell, MATCHED] * per_letter + base) / 2
            in_place += nearest_equal == 0
        scores[pair] = 1 if in_place == len(a) == len(b) else _greedy_sum(weights)
        first += len(a) * len(b)
    return scores


@kernel
def _greedy_sum(weights: np.ndarray) -> float:
    """Takes cells by falling weight, ties by row and then column, one to a row and a column."""
    rows, columns = weights.shape
    choices, row_best, taken = np.empty(rows, np.int64), np.empty(rows), np.zeros(columns, np.bool_)
    for row in range(rows):
        choices[row], row_best[row] = _best_free(weights[row], taken)
    total, free = 0.0, columns
    while free:
        winner, most = -1, 0.0
        for row in range(rows):
            if row_best[row] > most + MARGIN:
                winner, most = row, row_best[row]
        if winner < 0:
            break
        if taken[choices[winner]]:  # a row's best only falls, so a stale one can wait until it is the highest
            choices[winner], row_best[winner] = _best_free(weights[winner], taken)
        else:
            taken[choices[winner]], row_best[winner] = True, 0
            total, free = total + most, free - 1
    return total


@inner
def _best_free(weights: np.ndarray, taken: np.ndarray) -> tuple[int, float]:
    best, most = -1, 0.0
    for column in range(len(weights)):
        if weights[column] > most + MARGIN and not taken[column]:
            best, most = column, weights[column]
    return best, most
