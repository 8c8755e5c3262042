"""What the aligner links: words, and the parts of compounds."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, count
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged, offsets
from tmplx.corpus.text import Text

STEM = 4  # letters that the forms of one word are taken to share
SHORTEST_PART = 4  # shorter words turn up inside others by accident
LONGEST_JOINT = 2  # letters between two parts, such as the s of Arbeitsblatt
LONGEST_COMPOUND = 60  # anything longer is no word, and would be slow to split
SPLIT_BONUS = 0.5  # in log frequency: parts a little rarer than the whole still share more evidence


class SplitText(NamedTuple):
    """A text whose compounds stand as their parts. To the aligner, each part is a word."""

    vocabulary: list[str]
    sentences: Ragged
    positions: np.ndarray  # of each word's token in its sentence
    stems: np.ndarray  # an id for each entry of the vocabulary
    counts: np.ndarray  # likewise
    known: np.ndarray  # the ids of the words that a saved model knows
    terms: Ragged  # the words of a glossary's terms


def split_compounds(
    text: Text, known: Mapping[str, int] = MappingProxyType({}), terms: Sequence[Sequence[str]] = ()
) -> SplitText:
    """The uses of the `known` words count as the text's own do. The `terms` are split as the text is."""
    counts = np.bincount(text.tokens.values, minlength=len(text.vocabulary)).tolist()
    uses = dict(zip(text.vocabulary, counts, strict=True))
    uses |= {word: uses.get(word, 0) + n for word, n in known.items()}
    uses |= {word: uses.get(word) or 1 for term in terms for word in term}
    frequency = {word: math.log(n) for word, n in uses.items() if n and word.isalpha()}
    parts = [split_compound(word, frequency) for word in text.vocabulary]
    ids: dict[str, int] = defaultdict(count().__next__)
    by_token = _numbered(parts, ids).take(text.tokens.values)
    known_ids = np.fromiter(map(ids.__getitem__, known), np.int32)
    term_ids = _numbered([[part for word in term for part in split_compound(word, frequency)] for term in terms], ids)
    positions = text.tokens.positions
    stem_ids: dict[str, int] = defaultdict(count().__next__)
    stems = np.fromiter((stem_ids[word[:STEM] if word.isalpha() else word] for word in ids), np.int32)
    sentences = Ragged(by_token.values, by_token.starts[text.tokens.starts])
    counts = np.bincount(sentences.values, minlength=len(ids))
    counts[known_ids] += np.fromiter(known.values(), np.int64)
    return SplitText(
        list(ids), sentences, positions[by_token.owners].astype(np.int16), stems, counts, known_ids, term_ids
    )


def _numbered(rows: list[list[str]], ids: dict[str, int]) -> Ragged:
    values = np.fromiter(map(ids.__getitem__, chain.from_iterable(rows)), np.int32)
    return Ragged(values, offsets(np.fromiter(map(len, rows), np.int32)))


def split_compound(word: str, frequency: dict[str, float]) -> list[str]:
    """Splits a word whose parts are, on average, about as frequent as it is or more (Koehn and Knight 2003)."""
    if not 2 * SHORTEST_PART <= len(word) <= LONGEST_COMPOUND or word not in frequency:
        return [word]
    best, parts = frequency[word] - SPLIT_BONUS, None
    for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
        if (tail := word[cut:]) in frequency:
            for end in range(cut, max(cut - LONGEST_JOINT, SHORTEST_PART) - 1, -1):
                if (head := word[:end]) in frequency and (mean := (frequency[head] + frequency[tail]) / 2) > best:
                    best, parts = mean, (head, tail)
    return [*split_compound(parts[0], frequency), *split_compound(parts[1], frequency)] if parts else [word]
