"""The token index: for each word, the sentences that hold it."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import kernel
from tmplx.compute.ragged import Ragged, offsets


class WordIndex(NamedTuple):
    """A word's nth repeat in a sentence is a feature of its own, so CW is the number of shared features."""

    features: Ragged  # of each sentence
    postings: Ragged  # of each feature: its sentences, ascending


def index_words(words: Ragged) -> WordIndex:
    features, count = _number_repeats(words.values, words.starts, int(words.values.max(initial=0)) + 1)
    rows = Ragged(features, words.starts)
    return WordIndex(rows, invert(rows, count))


def invert(rows: Ragged, keys: int) -> Ragged:
    """For each key, the rows that hold it, ascending and once for each time that they do."""
    starts = offsets(np.bincount(rows.values, minlength=keys))
    owners = np.empty(len(rows.values), np.int32)
    _scatter(rows.values, rows.starts, starts.copy(), owners)
    return Ragged(owners, starts)


@kernel
def _scatter(values: np.ndarray, starts: np.ndarray, free: np.ndarray, owners: np.ndarray) -> None:
    for row in range(len(starts) - 1):
        for place in range(starts[row], starts[row + 1]):
            owners[free[values[place]]] = row
            free[values[place]] += 1


@kernel
def _number_repeats(words: np.ndarray, starts: np.ndarray, vocabulary: int) -> tuple[np.ndarray, int]:
    features = np.empty(len(words), np.int32)
    next_repeat = np.zeros(vocabulary + len(words), np.int32)
    last_row = np.zeros(vocabulary, np.int32)
    last_feature = np.zeros(vocabulary, np.int32)
    count = vocabulary
    for row in range(1, len(starts)):
        for place in range(starts[row - 1], starts[row]):
            word = words[place]
            if last_row[word] != row:
                last_row[word], last_feature[word] = row, word
            else:
                if not next_repeat[last_feature[word]]:
                    next_repeat[last_feature[word]] = count
                    count += 1
                last_feature[word] = next_repeat[last_feature[word]]
            features[place] = last_feature[word]
    return features, count
