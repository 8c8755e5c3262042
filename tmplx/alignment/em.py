"""The E-step, which counts where the two directions agree (Liang, Taskar and Klein 2006)."""

from typing import NamedTuple

import numpy as np

from tmplx.alignment.cooccurrence import Cooccurrences, SentencePair, sentence_pair
from tmplx.alignment.hmm import FAR_JUMP, MAX_JUMP, new_trellis
from tmplx.alignment.posteriors import Model, Tables, look_up, new_tables, to_posteriors
from tmplx.compute.jit import inner, kernel
from tmplx.compute.lanes import padded

ONE_COUNT = 1 << 14  # counts are fixed-point numbers, so their sum does not depend on the order of adding
LIKELY = ONE_COUNT // 4  # a link that both directions give one half; only such links teach jumps


class Partners(NamedTuple):
    """For each word of a pair, the position of its likely partner, or -1."""

    source: np.ndarray
    target: np.ndarray


@kernel
def e_step(corpus: Cooccurrences, model: Model, longest: int, first: int, stop: int) -> tuple[np.ndarray, np.ndarray]:
    """The expected counts of the word pairs, and the counts of the source's and of the target's jumps."""
    tables, trellis = new_tables(longest), new_trellis(longest)
    partners = Partners(np.zeros(longest, np.int32), np.zeros(longest, np.int32))
    counts = np.zeros(len(model.probabilities), np.int64)
    jumps = np.zeros((2, len(model.source.jumps), FAR_JUMP + 1), np.int64)
    source_jumps, target_jumps = jumps[0], jumps[1]
    for row in range(first, stop):
        pair = sentence_pair(corpus, row)
        if len(pair.source) and len(pair.target):
            look_up(pair, model, tables)
            to_posteriors(pair, model, tables, trellis)
            _count_links(pair, tables, counts, partners)
            _count_jumps(pair.source, partners.source, model.source.classes, source_jumps)
            _count_jumps(pair.target, partners.target, model.target.classes, target_jumps)
    return counts, jumps


@inner
def _count_links(pair: SentencePair, posteriors: Tables, counts: np.ndarray, partners: Partners) -> None:
    """Also fills `partners`."""
    height, width = len(pair.source), len(pair.target)
    across, down = padded(width), padded(height)
    partners.source[:height] = -1
    partners.target[:width] = -1
    for i, word in enumerate(pair.source):
        own_counts, cells = counts[pair.partner_starts[word] :], pair.cells[i * width :]
        forward, reverse = posteriors.forward[i:], posteriors.reverse[i * across :]
        for j in range(width):
            agreed = np.int64(forward[np.uint64(j * down)] * reverse[j] * np.float32(ONE_COUNT))
            own_counts[np.uint32(cells[j])] += agreed
            if agreed > LIKELY:
                partners.source[i], partners.target[j] = j, i


@inner
def _count_jumps(words: np.ndarray, partners: np.ndarray, classes: np.ndarray, jumps: np.ndarray) -> None:
    position = -1
    for j, word in enumerate(words):
        if partners[j] >= 0:
            jump = partners[j] - position
            jumps[classes[word], MAX_JUMP + jump if abs(jump) <= MAX_JUMP else FAR_JUMP] += 1
            position = partners[j]
