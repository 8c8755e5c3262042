"""Word pairs that are spelt alike, which is a hint that they translate each other."""

from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from tmplx.compute.jit import count_bits, kernel
from tmplx.compute.ragged import Ragged, offsets
from tmplx.compute.workers import Workers, shards
from tmplx.corpus.text import code_points

ALIKE = 0.7  # the least Indel similarity; unrelated words seldom reach it
SHORT = 4  # words shorter than this must be equal, since they are often alike by accident
ROUNDING = 1e-4  # keeps the quick bound from ruling out a pair that lies exactly at ALIKE


class Spellings(NamedTuple):
    characters: np.ndarray  # of each word, as a set of bits
    lengths: np.ndarray


def cognate_scores(partners: Ragged, source: list[str], target: list[str], workers: Workers) -> np.ndarray:
    """For each word pair, the cube of its similarity if that is high, else 0."""
    source_spellings = _spellings(source)
    parts = shards(partners.size, 5000)
    places, words = workers.gather(_plausible, parts, partners, source_spellings, _spellings(target))
    pairs = np.array(source, object)[words], np.array(target, object)[partners.values[places]]
    similarity = process.cpdist(*pairs, scorer=Indel.normalized_similarity, score_cutoff=ALIKE)
    short = source_spellings.lengths[words] < SHORT
    scores = np.zeros(len(partners.values), np.float32)
    scores[places] = np.where(short, similarity == 1, similarity**3)
    return scores


def _spellings(words: list[str]) -> Spellings:
    lengths = np.fromiter(map(len, words), np.int64)
    codes = code_points("".join([*words, " "])).astype(np.uint64)  # the space gives `reduceat` a last row
    bits = np.bitwise_or.reduceat(np.uint64(1) << codes % np.uint64(64), offsets(lengths))[:-1]
    return Spellings(bits, lengths)


@kernel
def _plausible(
    partners: Ragged, source: Spellings, target: Spellings, first: int, stop: int
) -> tuple[np.ndarray, np.ndarray]:
    """The pairs that could be alike: a character that only one word has costs at least one edit."""
    room = partners.starts[stop] - partners.starts[first] + 1
    places, words, found = np.zeros(room, np.int64), np.zeros(room, np.int32), 0
    for word in range(first, stop):
        bits, length = source.characters[word], source.lengths[word]
        for place in range(partners.starts[word], partners.starts[word + 1]):
            other_bits, other_length = target.characters[partners.values[place]], target.lengths[partners.values[place]]
            spare, lacking = count_bits(bits & ~other_bits), count_bits(other_bits & ~bits)
            most_shared = min(length - spare, other_length - lacking)
            places[found], words[found] = place, word
            found += int((2 + ROUNDING) * most_shared >= ALIKE * (length + other_length))
    return places[:found], words[:found]
