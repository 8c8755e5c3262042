"""The posteriors of one sentence pair's links, in both directions."""

from typing import NamedTuple

import numpy as np

from tmplx.alignment.cooccurrence import SentencePair
from tmplx.alignment.hmm import Direction, Trellis, hmm_posteriors, model_1_posteriors
from tmplx.compute.jit import inlined, inner
from tmplx.compute.lanes import padded

FORWARD, REVERSE = 0, 1
"""The columns of P(target word | source word) and of its reverse. Side by side, one read of memory gets both."""


class Model(NamedTuple):
    probabilities: np.ndarray  # a row for each word pair
    source: Direction
    target: Direction
    with_jumps: bool  # the HMM, or else Model 1


class Tables(NamedTuple):
    """A number for each possible link of a pair, in padded rows."""

    forward: np.ndarray  # a row for each target word
    reverse: np.ndarray  # a row for each source word


@inlined
def new_tables(longest: int) -> Tables:
    size = padded(longest) ** 2
    return Tables(np.zeros(size, np.float32), np.zeros(size, np.float32))


@inner
def look_up(pair: SentencePair, model: Model, tables: Tables) -> None:
    """Fills the tables with translation probabilities."""
    height, width = len(pair.source), len(pair.target)
    across, down = padded(width), padded(height)
    tables.forward[: width * down] = 0
    tables.reverse[: height * across] = 0
    for i, word in enumerate(pair.source):
        known, cells = model.probabilities[pair.partner_starts[word] :], pair.cells[i * width :]
        forward, reverse = tables.forward[i:], tables.reverse[i * across :]
        for j in range(width):
            cell = np.uint32(cells[j])  # unsigned, which spares the check for a negative index
            forward[np.uint64(j * down)], reverse[j] = known[cell, FORWARD], known[cell, REVERSE]


@inner
def to_posteriors(pair: SentencePair, model: Model, tables: Tables, trellis: Trellis) -> None:
    """Turns the tables' translation probabilities into posteriors."""
    if model.with_jumps:
        hmm_posteriors(tables.forward, pair.target, len(pair.source), model.target, trellis)
        hmm_posteriors(tables.reverse, pair.source, len(pair.target), model.source, trellis)
    else:
        model_1_posteriors(tables.forward, pair.target, len(pair.source), model.target, trellis)
        model_1_posteriors(tables.reverse, pair.source, len(pair.target), model.source, trellis)
