"""The posterior of each link in one direction: every observed word picks one hidden word of the other side, or none.

`table` has a padded row for each observed word. It comes in with the words' translation probabilities and goes out
with the links' posteriors.
"""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inlined, inner
from tmplx.compute.lanes import padded, padded_sum

MAX_JUMP = 7  # jumps of up to this many words have a weight each; longer ones are rare, and share one
NEAR_JUMPS = 2 * MAX_JUMP + 1
FAR_JUMP = NEAR_JUMPS  # the column of that shared weight, after those of the near jumps
TENSION = np.float32(0.6)  # how much Model 1 prefers the diagonal; little, since languages differ in word order
ZERO, ONE = np.float32(0), np.float32(1)


class Direction(NamedTuple):
    """What a model knows of the side that it observes."""

    nulls: np.ndarray  # each word's weight for linking to nothing
    classes: np.ndarray  # each word's row of `jumps`
    jumps: np.ndarray  # for each class: the weights of the near jumps, FAR_JUMP, and the near ones again in reverse
    count_weights: np.ndarray  # what one count adds to the probability of a translation of each word


class Trellis(NamedTuple):
    """Scratch space for one thread."""

    arrivals: np.ndarray  # by observed and hidden word: the forward probability of a link
    scales: np.ndarray  # by observed word: what keeps the forward probabilities from underflow
    state: np.ndarray  # by hidden word, as are the rest
    moved: np.ndarray  # the state after a near jump
    bordered: np.ndarray  # the state before it, with MAX_JUMP zeros on both sides


@inlined
def new_trellis(longest: int) -> Trellis:
    side = padded(longest)
    return Trellis(
        np.zeros(side * side, np.float32),
        np.zeros(side, np.float32),
        np.zeros(side, np.float32),
        np.zeros(side, np.float32),
        np.zeros(side + NEAR_JUMPS, np.float32),
    )


@inner
def model_1_posteriors(table: np.ndarray, words: np.ndarray, hidden: int, model: Direction, trellis: Trellis) -> None:
    """IBM Model 1, with a mild preference for the diagonal. `words` are the observed ones."""
    width, step, weights = padded(hidden), ONE / np.float32(hidden), trellis.state
    for j, word in enumerate(words):
        row = table[j * width :]
        centre = np.float32((j + 0.5) / len(words) - np.float64(step) / 2)
        for i in range(width):
            weight = np.float32(i < hidden) / (ONE + TENSION * abs(np.float32(np.int32(i)) * step - centre))
            weights[i] = weight * weight
            row[i] *= weight * weight
        scale = ONE / (padded_sum(row, width) + model.nulls[word] * padded_sum(weights, width))
        for i in range(width):
            row[i] *= scale


@inner
def hmm_posteriors(table: np.ndarray, words: np.ndarray, hidden: int, model: Direction, trellis: Trellis) -> None:
    """The forward-backward algorithm. A word that picks none leaves the position as it was."""
    width, share = padded(hidden), ONE / np.float32(hidden)
    state, moved, bordered = trellis.state[:width], trellis.moved[:width], trellis.bordered[: width + NEAR_JUMPS]
    leaving = bordered[MAX_JUMP:]
    bordered[:] = 0
    state[:] = 0
    unstarted = ONE  # the probability of still standing before the first word
    for j, word in enumerate(words):
        jumps, row, arrived = model.jumps[model.classes[word]], table[j * width :], trellis.arrivals[j * width :]
        bordered[MAX_JUMP - 1] = unstarted
        for i in range(width):
            leaving[i] = state[i]
        _convolve(bordered, jumps[FAR_JUMP + 1 :], moved)
        far, null = jumps[FAR_JUMP] * share, model.nulls[word]
        for i in range(width):
            arrived[i] = (moved[i] + far) * row[i]
        scale = trellis.scales[j] = ONE / (padded_sum(arrived, width) + null)
        unstarted *= null * scale
        for i in range(width):
            state[i] = (arrived[i] + null * state[i]) * scale

    bordered[MAX_JUMP - 1] = 0
    jumps = model.jumps[0]  # the jump to the sentence's end goes by the class of rare words
    total = unstarted * jumps[FAR_JUMP] * share
    for i in range(width):
        ending = jumps[FAR_JUMP] * share + (jumps[MAX_JUMP + hidden - i] if 0 < hidden - i <= MAX_JUMP else ZERO)
        total += state[i] * ending
        state[i] = ending

    for j in range(len(words) - 1, -1, -1):
        jumps, row, arrived = model.jumps[model.classes[words[j]]], table[j * width :], trellis.arrivals[j * width :]
        scale, total = trellis.scales[j] / total, ONE
        for i in range(width):
            state[i] *= scale
            leaving[i] = state[i] * row[i]
            row[i] = arrived[i] * state[i]
        _convolve(bordered, jumps, moved)
        far, null = padded_sum(leaving, width) * jumps[FAR_JUMP] * share, model.nulls[words[j]]
        for i in range(width):
            state[i] = (moved[i] + far + null * state[i]) * np.float32(i < hidden)


@inner
def _convolve(bordered: np.ndarray, jumps: np.ndarray, moved: np.ndarray) -> None:
    for i in range(len(moved)):
        total = bordered[i] * jumps[0]
        for k in range(1, NEAR_JUMPS):
            total += bordered[i + k] * jumps[k]
        moved[i] = total
