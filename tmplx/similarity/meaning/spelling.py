"""The string similarity of Islam and Inkpen (2008), and a quick upper bound of it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tmplx.compute.hashing import mix
from tmplx.compute.jit import count_bits, inner, kernel, row_of
from tmplx.compute.ragged import Ragged
from tmplx.similarity.measures.surface import character_rows

LONGEST_WORD = 63  # characters that count, so that a word fits the bits of one number


def spell(words: Sequence[str]) -> Ragged:
    return character_rows([word[:LONGEST_WORD] or " " for word in words])


@inner
def string_similarity(letters: Ragged, u: int, v: int) -> float:
    """The mean of length²/(p·q) for the longest common subsequence, prefix and substring."""
    a, b = row_of(letters, u), row_of(letters, v)
    prefix = 0
    while prefix < min(len(a), len(b)) and a[prefix] == b[prefix]:
        prefix += 1
    unmatched, substring = -1, 0
    for j in range(len(b)):
        equal = 0
        for i in range(len(a)):
            if a[i] == b[j]:
                equal |= 1 << i
                run = 1
                while run <= min(i, j) and a[i - run] == b[j - run]:
                    run += 1
                substring = max(substring, run)
        taken = unmatched & equal  # Hyyrö's bit-parallel subsequence
        unmatched = (unmatched + taken) | (unmatched - taken)
    subsequence = count_bits(np.uint64(~unmatched & ((1 << len(a)) - 1)))
    return (subsequence**2 + prefix**2 + substring**2) / (3 * len(a) * len(b))


class Sketches(NamedTuple):
    """Two words share at most as many letters as they share bits, plus the fewer of their letters without a bit."""

    letters: np.ndarray  # a bit for a letter's first time, and one for its second
    more_letters: np.ndarray
    pairs: np.ndarray  # a bit for each two adjacent letters
    more_pairs: np.ndarray
    initials: np.ndarray
    shortness: np.ndarray  # 1 / length


@kernel
def sketch(letters: Ragged) -> Sketches:
    size = len(letters.starts) - 1
    letter_bits, more_letters = np.zeros(size, np.uint64), np.zeros(size, np.float32)
    pair_bits, more_pairs = np.zeros(size, np.uint64), np.zeros(size, np.float32)
    for word in range(size):
        codes, singles, pairs = row_of(letters, word), 0, 0
        for place in range(len(codes)):
            code = int(codes[place])
            singles |= 1 << (code % 32 + 32 * (singles >> (code % 32) & 1))
            if place:
                pairs |= 1 << (int(mix(codes[place - 1], code)) % 64)
        letter_bits[word], pair_bits[word] = singles, pairs
        more_letters[word] = len(codes) - count_bits(letter_bits[word])
        more_pairs[word] = len(codes) - 1 - count_bits(pair_bits[word])
    shortness = (1 / (letters.starts[1:] - letters.starts[:-1])).astype(np.float32)
    return Sketches(letter_bits, more_letters, pair_bits, more_pairs, letters.values[letters.starts[:-1]], shortness)


@inner
def all_string_bounds(sketches: Sketches, u: int, bounds: np.ndarray) -> None:
    """At least the string similarity of `u` and every word."""
    letters, more_letters, pairs, more_pairs, initials, shortness = sketches
    own_letters, own_more_letters, own_pairs, own_more_pairs = letters[u], more_letters[u], pairs[u], more_pairs[u]
    initial, scale, one = initials[u], shortness[u] / np.float32(3), np.float32(1)
    for v in range(len(bounds)):
        shared = np.float32(count_bits(own_letters & letters[v])) + min(own_more_letters, more_letters[v])
        run = min(shared, one + np.float32(count_bits(own_pairs & pairs[v])) + min(own_more_pairs, more_pairs[v]))
        bounds[v] = (shared * shared + run * run * (one + np.float32(initial == initials[v]))) * scale * shortness[v]
