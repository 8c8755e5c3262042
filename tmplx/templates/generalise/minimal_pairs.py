"""Which words are likely to vary: left where there is a right, minimum where there is a maximum.

Two sentences are *twins* if they differ in one word. The corpus's twins teach where a sentence will get one.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tmplx.compute import logistic
from tmplx.compute.ragged import Ragged
from tmplx.similarity.neighbours import Neighbours
from tmplx.templates.annotate.flags import CAPITAL, COPIED, NOUN, WEAK, Side

FEWEST = 40  # words with a twin, from which anything can be learned
TRAINING = 30_000  # words that the model is fitted on, of each sort
SHORTEST = 4  # tokens of a sentence
LIKELY = 0.04


class Openings(NamedTuple):
    """Runs of source tokens that are worth a template of their own."""

    pairs: np.ndarray
    spans: np.ndarray  # first token and end


def minimal_pair_probabilities(side: Side, neighbours: Neighbours) -> np.ndarray:
    """For each token, the chance of a twin that differs there, judged without a look at its own twins."""
    rows = Ragged(side.tokens, side.starts)
    places = np.flatnonzero((side.flags & WEAK == 0) & (rows.lengths >= SHORTEST)[rows.owners])
    frame = np.unique(rows.frames()[places], return_inverse=True)[1]
    variants = np.sort(frame << 32 | side.tokens[places])
    family = np.bincount(variants[np.diff(variants, prepend=-1) > 0] >> 32)[frame]
    chances = np.zeros(len(side.tokens), np.float32)
    yes, no = np.flatnonzero(family > 1), np.flatnonzero(family == 1)
    if min(len(yes), len(no)) < FEWEST:
        return chances
    table = np.array([sign.astype(np.float32) for sign in _signs(side, places, family, neighbours)]).T
    steps = [1 + len(sort) // TRAINING for sort in (yes, no)]
    sample = np.concatenate([yes[:: steps[0]], no[:: steps[1]]])
    twinned = family[sample] > 1
    counts = twinned * steps[0] * 2 / family[sample], ~twinned * float(steps[1])  # a family counts as one pair
    weights = logistic.fit(table[sample].astype(float), *counts, np.zeros(table.shape[1]), 1)
    chances[places] = logistic.probabilities(table, weights)
    return chances


def find_openings(side: Side, chances: np.ndarray) -> Openings:
    """The likely words, and the runs of nouns and adjectives that are likely as a whole."""
    nominal = side.flags & NOUN > 0
    continues = nominal & np.roll(nominal, 1)
    continues[side.starts[:-1]] = False
    begins, ends = np.flatnonzero(nominal & ~continues), np.flatnonzero(nominal & ~np.roll(continues, -1)) + 1
    sums = np.append(0, np.cumsum(chances, dtype=float))
    runs, words = (ends - begins > 1) & (sums[ends] - sums[begins] >= LIKELY), np.flatnonzero(chances >= LIKELY)
    spans = np.stack([np.append(words, begins[runs]), np.append(words + 1, ends[runs])], axis=1)
    pairs = np.searchsorted(side.starts, spans[:, 0], "right") - 1
    return Openings(pairs.astype(np.int32), (spans - side.starts[pairs, None]).astype(np.int16))


def _signs(side: Side, places: np.ndarray, family: np.ndarray, neighbours: Neighbours) -> Iterator[np.ndarray]:
    """`family` is the number of sentences that differ only at each of `places`."""
    owners, twinned = np.searchsorted(side.starts, places, "right") - 1, family > 1
    word, opening = side.tokens[places].astype(np.int64), places == side.starts[owners]
    before = np.where(opening, 0, side.tokens[places - 1] + 1).astype(np.int64)
    after = np.where(places + 1 == side.starts[owners + 1], 0, side.tokens.take(places + 1, mode="clip") + 1)
    yield from (np.ones(len(places)), opening, np.log(np.diff(side.starts))[owners])
    yield from (side.flags[places] & flag > 0 for flag in (CAPITAL, COPIED, NOUN))
    yield np.bincount(owners, twinned)[owners] > twinned

    usual, credit = twinned.mean(), 2 * twinned / family
    own_contexts, shared_contexts = (
        (word, before << 32 | word, word << 32 | after),
        (before, after, before << 32 | after),
    )
    for contexts, own in ((own_contexts, 1), (shared_contexts, family)):  # its twins have the same words around it
        for context in contexts:
            group = np.unique(context, return_inverse=True)[1] if context.max() >> 32 else context
            others = np.maximum(np.bincount(group)[group] - own, 0)
            hits = np.maximum(np.bincount(group, credit)[group] - credit * own, 0)
            yield from (np.log((hits + 2 * usual) / (others + 2) / usual), np.log1p(others))

    low, high = (
        np.searchsorted(neighbours.sentence, np.arange(len(side.starts) - 1), end) for end in ("left", "right")
    )
    nearest_other = low[owners] + family - 1
    lengths = np.diff(side.starts)
    nearness = neighbours.cw / np.sqrt(lengths[neighbours.sentence] * lengths[neighbours.neighbour])
    yield np.append(nearness, 0)[np.where(nearest_other < high[owners], nearest_other, -1)]
