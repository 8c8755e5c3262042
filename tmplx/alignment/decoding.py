"""Posterior decoding: from a trained model to links."""

from typing import NamedTuple

import numpy as np

from tmplx.alignment.cooccurrence import Cooccurrences, sentence_pair
from tmplx.alignment.hmm import ONE, new_trellis
from tmplx.alignment.posteriors import Model, Tables, look_up, new_tables, to_posteriors
from tmplx.compute.jit import inner, kernel
from tmplx.compute.lanes import padded

THRESHOLD = 0.5  # for a link's mean posterior in the two directions: more likely than not
NEIGHBOUR_BONUS = np.float64(0.3)  # the share that a sure link beside it adds, since words are translated in groups
FERTILITY_PENALTY = np.float32(1)  # for each other word that picks the same one
LEAST_LEFT = np.float32(0.01)  # of a probability without the pair's own count, so that a word seen once can link


class Correction(NamedTuple):
    """Scratch space, by hidden word."""

    fertility: np.ndarray  # how many observed words are expected to pick it
    count_weights: np.ndarray
    own_counts: np.ndarray  # of its links to one observed word


@kernel
def decode(corpus: Cooccurrences, model: Model, longest: int, first: int, stop: int) -> tuple[np.ndarray]:
    """A row for each link: its pair, source position and target position."""
    initial, final, trellis, side = new_tables(longest), new_tables(longest), new_trellis(longest), padded(longest)
    scratch = Correction(np.zeros(side, np.float32), np.zeros(side, np.float32), np.zeros(side, np.float32))
    source_starts, target_starts = corpus.source.starts, corpus.target.starts
    words = source_starts[stop] - source_starts[first] + target_starts[stop] - target_starts[first]
    links, found = np.zeros((2 * words, 3), np.int32), 0
    for row in range(first, stop):
        pair = sentence_pair(corpus, row)
        height, width = len(pair.source), len(pair.target)
        if height and width:
            look_up(pair, model, initial)
            to_posteriors(pair, model, initial, trellis)
            look_up(pair, model, final)
            mirrored = Tables(initial.reverse, initial.forward)
            _correct(final.forward, initial, pair.source, width, model.source.count_weights, scratch)
            _correct(final.reverse, mirrored, pair.target, height, model.target.count_weights, scratch)
            to_posteriors(pair, model, final, trellis)
            found += _choose_links(row, height, width, final, links[found:])
    return (links[:found],)


@inner
def _correct(
    table: np.ndarray, initial: Tables, hidden: np.ndarray, observed: int, weights: np.ndarray, scratch: Correction
) -> None:
    """Corrects translation probabilities for two faults of the HMM. `initial.forward` has their posteriors.

    A pair is no evidence for itself, so its own counts are left out. And a word seldom has many translations at once.
    """
    width, across = padded(len(hidden)), padded(observed)
    fertility, count_weights, own_counts = scratch
    for i in range(width):
        fertility[i], own_counts[i], count_weights[i] = 0, 0, weights[hidden[i]] if i < len(hidden) else 0
    for j in range(observed):
        posteriors = initial.forward[j * width :]
        for i in range(width):
            fertility[i] += posteriors[i]
    for j in range(observed):
        row, posteriors, opposite = table[j * width :], initial.forward[j * width :], initial.reverse[j:]
        for i in range(len(hidden)):
            own_counts[i] = posteriors[i] * opposite[np.uint64(i * across)]
        for i in range(width):
            penalty = ONE + FERTILITY_PENALTY * (fertility[i] - posteriors[i])
            row[i] = max(row[i] - own_counts[i] * count_weights[i], row[i] * LEAST_LEFT) / (penalty * penalty)


@inner
def _choose_links(row: int, height: int, width: int, posteriors: Tables, links: np.ndarray) -> int:
    """Returns their number, and spoils the posteriors."""
    across, down, found = padded(width), padded(height), 0
    means = posteriors.reverse
    for i in range(height):
        for j in range(width):
            means[i * across + j] = (posteriors.forward[j * down + i] + means[i * across + j]) / 2
    for i in range(height):
        for j in range(width):
            cell = i * across + j
            if means[cell] * (1 + NEIGHBOUR_BONUS) > THRESHOLD:
                beside = max(means[cell - 1] if j else 0, means[cell + 1] if j + 1 < width else 0)
                stacked = max(means[cell - across] if i else 0, means[cell + across] if i + 1 < height else 0)
                if means[cell] * (1 + NEIGHBOUR_BONUS * max(beside, stacked)) > THRESHOLD:
                    links[found, 0], links[found, 1], links[found, 2] = row, i, j
                    found += 1
    return found
