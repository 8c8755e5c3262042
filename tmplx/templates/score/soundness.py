"""Whether a template that fits its examples also cuts them where a translator would."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner, kernel, row_of
from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import Workers, shards
from tmplx.corpus.bitext import LONGEST
from tmplx.templates.annotate.flags import CAPITAL, Annotated
from tmplx.templates.generalise.candidates import sentence
from tmplx.templates.generalise.projection import FIXED
from tmplx.templates.matching import BEGIN, END, INDEX, MOST_SLOTS, reproduces
from tmplx.templates.score.evidence import Patterns
from tmplx.templates.score.flaws import FLAWS, find_flaws

SAMPLE = 24  # examples that are looked at for one template
MISCASED = FLAWS  # counted as one more


class Soundness(NamedTuple):
    flawed: np.ndarray  # whether half of its examples have the same flaw
    miscased: np.ndarray  # about how many of them have other capitals in the fixed target text only


def check(
    patterns: Patterns, examples: Ragged, origins: np.ndarray, annotated: Annotated, workers: Workers
) -> Soundness:
    parts = shards(examples.size, 10_000)
    shares = np.concatenate(list(workers.map(_shares, parts, patterns, examples, origins, annotated, step="Scoring")))
    miscased = np.minimum(np.round(shares[:, MISCASED] * examples.lengths), np.maximum(examples.lengths - 1, 0))
    return Soundness(shares[:, :MISCASED].max(axis=1) > 0.45, miscased.astype(np.int64))


@kernel
def _shares(
    patterns: Patterns, examples: Ragged, origins: np.ndarray, annotated: Annotated, first: int, stop: int
) -> np.ndarray:
    shares, readings = np.zeros((stop - first, FLAWS + 1), np.float32), np.zeros((2, 3, MOST_SLOTS), np.int32)
    labels = np.zeros((2, LONGEST), np.int16)
    for template in range(first, stop):
        sides, pairs = (
            (row_of(patterns.source, template), row_of(patterns.target, template)),
            row_of(examples, template),
        )
        count = min(len(pairs), SAMPLE)
        _, own_left, own_right = _flaws(sides, annotated, origins[template], readings, labels)
        for k in range(count):
            flaws, left, right = _flaws(sides, annotated, pairs[k * len(pairs) // count], readings, labels)
            flaws |= (left == own_left and right != own_right) << MISCASED
            for flaw in range(FLAWS + 1):
                shares[template - first, flaw] += (flaws >> flaw & 1) / count
    return shares


@inner
def _flaws(
    sides: tuple[np.ndarray, np.ndarray], annotated: Annotated, pair: int, readings: np.ndarray, labels: np.ndarray
) -> tuple[int, int, int]:
    """A bit for each flaw that the template has in one example, and the hashes of its fixed capitals."""
    source, target, links = (
        sentence(annotated.source, pair),
        sentence(annotated.target, pair),
        row_of(annotated.links, pair),
    )
    readings[:] = 0
    reproduces(sides, source, target, links, readings)
    labels[:, : max(len(source[0]), len(target[0]))] = FIXED
    for side in range(2):
        for slot in range(MOST_SLOTS):
            reading = readings[side]
            labels[side, reading[BEGIN, slot] : reading[END, slot]] = -sides[side][reading[INDEX, slot]]
    left, right, above, below = source[1], target[1], labels[0, : len(source[0])], labels[1, : len(target[0])]

    return find_flaws(left, right, above, below, links), _capitals(left, above), _capitals(right, below)


@inner
def _capitals(flags: np.ndarray, labels: np.ndarray) -> int:
    key = 0
    for k in range(len(flags)):
        key = key * 3 + (flags[k] & CAPITAL > 0) if labels[k] == FIXED else key
    return key
