"""How each source word is translated across the corpus."""

from typing import NamedTuple

import numpy as np

from tmplx.corpus.text import Text
from tmplx.corpus.tokens import WORD

LONGEST_ENDING = 3


class LexicalStatistics(NamedTuple):
    """For each target token, how its source word is translated elsewhere."""

    surprise: np.ndarray  # minus the logarithm of the chance of this translation
    inflection: np.ndarray  # the chance of another form of the same word


def lexical_statistics(sources: np.ndarray, places: np.ndarray, target: Text) -> LexicalStatistics:
    """From each link's source word and the place of its target token."""
    tokens, size = target.tokens.values, len(target.vocabulary)
    keys, counts, key_of_link = tally(sources, tokens[places], size)
    source, word = np.divmod(keys, max(size, 1))
    totals = np.bincount(source, counts)[source]
    # Two translations of one word that begin with the same letter are nearly always forms of one word.
    initials = np.array([ord(token[:1] or " ") for token in target.vocabulary], np.int64)
    family = tally(source, initials[word], 0x110000)[2]
    lengths = np.fromiter(map(len, target.vocabulary), np.int64)[word]
    commonest = np.zeros(len(family), np.int64)
    np.maximum.at(commonest, family, counts << 16 | lengths & 0xFFFF)
    is_form = (abs(lengths - (commonest[family] & 0xFFFF)) <= LONGEST_ENDING) & (target.kinds[word] == WORD)
    others = is_form * (np.bincount(family, counts * is_form)[family] - counts)
    inflection = others / (others + counts + 1)

    usual_inflection = np.bincount(word, counts * inflection, size) / np.maximum(np.bincount(word, counts, size), 1)
    surprises, inflections = np.zeros(len(tokens), np.float32), usual_inflection.astype(np.float32)[tokens]
    surprises[places] = -np.log((counts - 0.5) / totals)[key_of_link]
    inflections[places] = inflection[key_of_link]
    return LexicalStatistics(surprises, inflections)


def tally(left: np.ndarray, right: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct pairs as `left * size + right`, their counts, and which of them each given pair is."""
    keys, which, counts = np.unique(left.astype(np.int64) * size + right, return_inverse=True, return_counts=True)
    return keys, counts, which


def means(keys: np.ndarray, amounts: np.ndarray, size: int) -> np.ndarray:
    """For each key below `size`, the mean of its amounts, or 0."""
    return np.bincount(keys, amounts, size) / np.maximum(np.bincount(keys, minlength=size), 1)
