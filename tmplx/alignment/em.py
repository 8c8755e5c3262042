"""One pass over the corpus in both directions, counting where they agree (Liang, Taskar and Klein 2006)."""

from typing import NamedTuple

import numpy as np

from tmplx.alignment.cooccurrence import Grid
from tmplx.alignment.hmm import ONE, REACH, TAPS, diagonal_posteriors, hmm_posteriors
from tmplx.compute.jit import inner, kernel
from tmplx.compute.lanes import padded

UNIT = 1 << 14  # counts are whole numbers of 1/UNIT, so their sum does not depend on the order of adding
THRESHOLD = 0.5  # for a link's mean chance in the two directions
COMPANY = 0.3  # what a sure link beside it adds to that, as a share: words that are translated together
RIVALRY = np.float32(1)  # how much a word is shunned for each other word that picks it
LEAST_LEFT = np.float32(0.01)  # of a chance, when a pair's own count is taken out of it


class Direction(NamedTuple):
    """What a model knows of the side that it observes."""

    nulls: np.ndarray  # each word's weight for linking to nothing
    classes: np.ndarray  # each word's row of `jumps`
    jumps: np.ndarray
    steps: np.ndarray  # what one count adds to the chance of a translation of each word


class Model(NamedTuple):
    chances: np.ndarray  # for each word pair: of the target word given the source word, and the reverse
    source: Direction
    target: Direction
    with_jumps: bool  # the HMM, or else Model 1


@kernel
def sweep(grid: Grid, model: Model, longest: int, decoding: bool, first: int, stop: int) -> tuple[np.ndarray, ...]:
    """The counts of word pairs and of each side's jumps or, if `decoding`, the links: pair, source and target unit."""
    side = padded(longest)
    work, lines = np.zeros((5, side * side), np.float32), np.zeros((5, side + TAPS), np.float32)
    picks, jumps = np.zeros((3, side), np.int32), np.zeros((2, len(model.source.jumps), TAPS + 1), np.int64)
    counts = np.zeros(0 if decoding else len(model.chances), np.int64)
    units = grid.source.starts[stop] - grid.source.starts[first] + grid.target.starts[stop] - grid.target.starts[first]
    links, found = np.zeros((2 * units if decoding else 0, 3), np.int32), 0
    forward, reverse = work[0], work[1]
    for pair in range(first, stop):
        source = grid.source.values[grid.source.starts[pair] : grid.source.starts[pair + 1]]
        target = grid.target.values[grid.target.starts[pair] : grid.target.starts[pair + 1]]
        if not len(source) or not len(target):
            continue
        cells = grid.cells.values[grid.cells.starts[pair] :]
        _look_up(source, len(target), cells, grid.partners.starts, model.chances, forward, reverse)
        _posteriors(forward, target, len(source), model.target, model.with_jumps, work[2], lines, picks[2])
        _posteriors(reverse, source, len(target), model.source, model.with_jumps, work[2], lines, picks[2])
        if decoding:
            ahead, back = work[3], work[4]
            _look_up(source, len(target), cells, grid.partners.starts, model.chances, ahead, back)
            _reconsider(ahead, forward, reverse, source, len(target), model.source.steps, lines)
            _reconsider(back, reverse, forward, target, len(source), model.target.steps, lines)
            _posteriors(ahead, target, len(source), model.target, model.with_jumps, work[2], lines, picks[2])
            _posteriors(back, source, len(target), model.source, model.with_jumps, work[2], lines, picks[2])
            found += _pick(pair, len(source), len(target), ahead, back, links[found:])
        else:
            _count(source, len(target), cells, grid.partners.starts, forward, reverse, counts, picks)
            _count_jumps(source, picks[0], model.source.classes, jumps[0])
            _count_jumps(target, picks[1], model.target.classes, jumps[1])
    return counts, jumps, links[:found]


@inner
def _look_up(
    source: np.ndarray,
    width: int,
    cells: np.ndarray,
    rows: np.ndarray,
    chances: np.ndarray,
    forward: np.ndarray,
    reverse: np.ndarray,
) -> None:
    across, down = padded(width), padded(len(source))
    forward[: width * down] = 0
    reverse[: len(source) * across] = 0
    for i, word in enumerate(source):
        table, row, back, column = chances[rows[word] :], cells[i * width :], reverse[i * across :], forward[i:]
        for j in range(width):
            cell = np.uint32(row[j])  # unsigned, which spares the check for a negative index
            column[np.uint64(j * down)], back[j] = table[cell, 0], table[cell, 1]


@inner
def _posteriors(
    chances: np.ndarray,
    observed: np.ndarray,
    hidden: int,
    model: Direction,
    with_jumps: bool,
    arrivals: np.ndarray,
    lines: np.ndarray,
    classes: np.ndarray,
) -> None:
    nulls = lines[4, : len(observed)]
    for j, word in enumerate(observed):
        nulls[j], classes[j] = model.nulls[word], model.classes[word]
    if with_jumps:
        hmm_posteriors(chances, nulls, hidden, classes, model.jumps, arrivals, lines)
    else:
        diagonal_posteriors(chances, nulls, hidden, lines[0])


@inner
def _reconsider(
    chances: np.ndarray,
    posteriors: np.ndarray,
    opposite: np.ndarray,
    hidden: np.ndarray,
    observed: int,
    steps: np.ndarray,
    lines: np.ndarray,
) -> None:
    """Corrects one direction's chances by a first look at the pair, for two faults of the HMM.

    A pair is no evidence for itself, so its own counts are taken out. And a word seldom has many translations at once.
    """
    width, across = padded(len(hidden)), padded(observed)
    claims, step, agreed = lines[0, :width], lines[1, :width], lines[2, :width]
    for i in range(width):
        claims[i], agreed[i], step[i] = 0, 0, steps[hidden[i]] if i < len(hidden) else 0
    for j in range(observed):
        own = posteriors[j * width :]
        for i in range(width):
            claims[i] += own[i]
    for j in range(observed):
        row, own, column = chances[j * width :], posteriors[j * width :], opposite[j:]
        for i in range(len(hidden)):
            agreed[i] = own[i] * column[np.uint64(i * across)]
        for i in range(width):
            crowd = ONE + RIVALRY * (claims[i] - own[i])
            row[i] = max(row[i] - agreed[i] * step[i], row[i] * LEAST_LEFT) / (crowd * crowd)


@inner
def _count(
    source: np.ndarray,
    width: int,
    cells: np.ndarray,
    rows: np.ndarray,
    forward: np.ndarray,
    reverse: np.ndarray,
    counts: np.ndarray,
    picks: np.ndarray,
) -> None:
    """Also notes in `picks` each word's likely partner, or -1."""
    across, down = padded(width), padded(len(source))
    picks[0, : len(source)] = -1
    picks[1, :width] = -1
    for i, word in enumerate(source):
        table, row, back, column = counts[rows[word] :], cells[i * width :], reverse[i * across :], forward[i:]
        for j in range(width):
            agreed = np.int64(column[np.uint64(j * down)] * back[j] * np.float32(UNIT))
            table[np.uint32(row[j])] += agreed
            if agreed > UNIT // 4:
                picks[0, i], picks[1, j] = j, i


@inner
def _count_jumps(words: np.ndarray, picks: np.ndarray, classes: np.ndarray, jumps: np.ndarray) -> None:
    position = -1
    for j, word in enumerate(words):
        if picks[j] >= 0:
            jump = picks[j] - position
            jumps[classes[word], REACH + jump if abs(jump) <= REACH else TAPS] += 1
            position = picks[j]


@inner
def _pick(pair: int, height: int, width: int, forward: np.ndarray, reverse: np.ndarray, links: np.ndarray) -> int:
    across, down, found = padded(width), padded(height), 0
    means = reverse
    for i in range(height):
        for j in range(width):
            means[i * across + j] = (forward[j * down + i] + reverse[i * across + j]) / 2
    for i in range(height):
        for j in range(width):
            cell = i * across + j
            if means[cell] * (1 + COMPANY) > THRESHOLD:
                beside = max(means[cell - 1] if j else 0, means[cell + 1] if j + 1 < width else 0)
                stacked = max(means[cell - across] if i else 0, means[cell + across] if i + 1 < height else 0)
                if means[cell] * (1 + COMPANY * max(beside, stacked)) > THRESHOLD:
                    links[found, 0], links[found, 1], links[found, 2] = pair, i, j
                    found += 1
    return found
