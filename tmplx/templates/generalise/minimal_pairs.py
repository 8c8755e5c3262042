"""Which words are likely to vary: left where there is a right, minimum where there is a maximum.

Two sentences are a *minimal pair* if they differ in one word. Those of the corpus teach where a sentence will get one.
"""

from collections.abc import Iterator

import numpy as np

from tmplx.compute import logistic
from tmplx.similarity.neighbours import Neighbours
from tmplx.templates.annotate.flags import CAPITAL, COPIED, NAME, NOUN, UNIT, WEAK, Side

FEWEST = 40  # words with a minimal pair, from which anything can be learned
TRAINING = 30_000  # words that the model is fitted on, of each sort
SHORTEST = 4  # tokens of a sentence


def minimal_pair_probabilities(side: Side, written: np.ndarray, neighbours: Neighbours) -> np.ndarray:
    """For each token, the probability of a minimal pair that differs there, judged without a look at its own.

    `written` tells units apart, which are all one token in `side`.
    """
    rows = side.rows
    places = np.flatnonzero((side.flags & WEAK == 0) & (rows.lengths >= SHORTEST)[rows.owners])
    frame = np.unique(rows.frames()[places], return_inverse=True)[1]
    variants = np.sort(frame << 32 | written[places])
    family = np.bincount(variants[np.diff(variants, prepend=-1) > 0] >> 32)[frame]
    probabilities = np.zeros(len(side.tokens), np.float32)
    yes, no = np.flatnonzero(family > 1), np.flatnonzero(family == 1)
    if min(len(yes), len(no)) < FEWEST:
        return probabilities
    table = np.array([feature.astype(np.float32) for feature in _features(side, places, family, neighbours)]).T
    steps = [1 + len(sort) // TRAINING for sort in (yes, no)]
    sample = np.concatenate([yes[:: steps[0]], no[:: steps[1]]])
    paired = family[sample] > 1
    counts = paired * steps[0] * 2 / family[sample], ~paired * float(steps[1])  # a family counts as one pair
    weights = logistic.fit(table[sample].astype(float), *counts, np.zeros(table.shape[1]), 1)
    probabilities[places] = logistic.probabilities(table, weights)
    return probabilities


def _features(side: Side, places: np.ndarray, family: np.ndarray, neighbours: Neighbours) -> Iterator[np.ndarray]:
    """`family` is the number of sentences that differ only at each of `places`."""
    owners, paired = side.rows.row_at(places), family > 1
    word, opening = side.tokens[places].astype(np.int64), places == side.starts[owners]
    before = np.where(opening, 0, side.tokens[places - 1] + 1).astype(np.int64)
    after = np.where(places + 1 == side.starts[owners + 1], 0, side.tokens.take(places + 1, mode="clip") + 1)
    yield from (np.ones(len(places)), opening, np.log(np.diff(side.starts))[owners])
    yield from (side.flags[places] & flag > 0 for flag in (CAPITAL, COPIED, NOUN, NAME, UNIT))
    yield np.bincount(owners, paired)[owners] > paired

    usual, credit = paired.mean(), 2 * paired / family
    own_contexts, shared_contexts = (
        (word, before << 32 | word, word << 32 | after),
        (before, after, before << 32 | after),
    )
    for contexts, own in (
        (own_contexts, 1),
        (shared_contexts, family),
    ):  # its minimal pairs have the same words around it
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
