"""The chance of each link in one direction: every observed word picks one hidden word of the other side, or none.

`chances` has a padded row for each observed word. It comes in with the words' translation chances and goes out with
the links' chances.
"""

import numpy as np

from tmplx.compute.jit import inner
from tmplx.compute.lanes import padded, padded_sum

REACH = 7  # jumps of up to this many words have a weight each; longer ones share one
TAPS = 2 * REACH + 1
TENSION = np.float32(0.6)  # how much Model 1 likes the diagonal
ZERO, ONE = np.float32(0), np.float32(1)


@inner
def diagonal_posteriors(chances: np.ndarray, nulls: np.ndarray, hidden: int, weights: np.ndarray) -> None:
    """IBM Model 1, with a mild liking for the diagonal."""
    width, step = padded(hidden), ONE / np.float32(hidden)
    for j in range(len(nulls)):
        row = chances[j * width :]
        centre = np.float32((j + 0.5) / len(nulls) - np.float64(step) / 2)
        for i in range(width):
            weight = np.float32(i < hidden) / (ONE + TENSION * abs(np.float32(np.int32(i)) * step - centre))
            weights[i] = weight * weight
            row[i] *= weight * weight
        scale = ONE / (padded_sum(row, width) + nulls[j] * padded_sum(weights, width))
        for i in range(width):
            row[i] *= scale


@inner
def hmm_posteriors(
    chances: np.ndarray,
    nulls: np.ndarray,
    hidden: int,
    classes: np.ndarray,
    jumps: np.ndarray,
    arrivals: np.ndarray,
    lines: np.ndarray,
) -> None:
    """The forward-backward pass. A word that picks none leaves the position as it was.

    `jumps` has a row for each class of observed word: the weights of the short jumps, a weight that is spread over
    all positions, and the short jumps again in reverse. `arrivals` and `lines` are scratch space.
    """
    width, share = padded(hidden), ONE / np.float32(hidden)
    state, moved, scales, line = lines[0, :width], lines[1, :width], lines[2], lines[3, : width + TAPS]
    leaving = line[REACH:]  # with zeros on both sides
    line[:] = 0
    state[:] = 0
    unstarted = ONE  # the chance of still standing before the first word
    for j in range(len(nulls)):
        taps, row, arrived = jumps[classes[j]], chances[j * width :], arrivals[j * width :]
        line[REACH - 1] = unstarted
        for i in range(width):
            leaving[i] = state[i]
        _spread(line, taps[TAPS + 1 :], moved)
        far, null = taps[TAPS] * share, nulls[j]
        for i in range(width):
            arrived[i] = (moved[i] + far) * row[i]
        scale = scales[j] = ONE / (padded_sum(arrived, width) + null)
        unstarted *= null * scale
        for i in range(width):
            state[i] = (arrived[i] + null * state[i]) * scale

    line[REACH - 1] = 0
    total = unstarted * jumps[0, TAPS] * share
    for i in range(width):
        ending = jumps[0, TAPS] * share + (jumps[0, REACH + hidden - i] if 0 < hidden - i <= REACH else ZERO)
        total += state[i] * ending
        state[i] = ending
    for j in range(len(nulls) - 1, -1, -1):
        taps, row, arrived = jumps[classes[j]], chances[j * width :], arrivals[j * width :]
        scale, total = scales[j] / total, ONE
        for i in range(width):
            state[i] *= scale
            leaving[i] = state[i] * row[i]
            row[i] = arrived[i] * state[i]
        _spread(line, taps, moved)
        far, null = padded_sum(leaving, width) * taps[TAPS] * share, nulls[j]
        for i in range(width):
            state[i] = (moved[i] + far + null * state[i]) * np.float32(i < hidden)


@inner
def _spread(line: np.ndarray, taps: np.ndarray, moved: np.ndarray) -> None:
    for i in range(len(moved)):
        total = ZERO
        for k in range(TAPS):
            total += line[i + k] * taps[k]
        moved[i] = total
