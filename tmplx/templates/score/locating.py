"""Where templates stand in pairs that fit them."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner, kernel
from tmplx.templates.annotate.flags import DETERMINER, PREPOSITION, PUNCT, Annotated
from tmplx.templates.matching import (
    LinkedPair,
    Pattern,
    Reading,
    Readings,
    first_reading,
    new_reading,
    reproduces,
    source_bounds,
    symbol_at,
)
from tmplx.templates.score.evidence import count_slots, pair_at, template_at
from tmplx.templates.symbols import SLOT, SOURCE, TARGET, Patterns


class Located(NamedTuple):
    """A row for each template and pair. The target's is empty where the pair fits the source side only."""

    spans: np.ndarray  # by side, a SLOT for all that the template covers
    slots: np.ndarray  # by side and slot
    leaks: np.ndarray  # the links between words, function words too, that leave a variable or the fixed text


def locate(patterns: Patterns, corpus: Annotated, templates: np.ndarray, pairs: np.ndarray, width: int) -> Located:
    """No template has more than `width` slots on one side."""
    size = len(pairs)
    found = Located(np.zeros((size, 2), SLOT), np.zeros((size, 2, width), SLOT), np.zeros(size, np.int16))
    _locate(patterns, corpus, templates.astype(np.int32), np.ascontiguousarray(pairs, np.int32), found)
    return found


@kernel
def _locate(patterns: Patterns, corpus: Annotated, templates: np.ndarray, pairs: np.ndarray, found: Located) -> None:
    readings = Readings(new_reading(), new_reading())
    for k in range(len(pairs)):
        template, pair = template_at(patterns, templates[k]), pair_at(corpus, pairs[k])
        source_slots, target_slots = count_slots(template.source), count_slots(template.target)
        if reproduces(template, pair, readings):
            _copy(readings.target, target_slots, found, k, TARGET)
            found.leaks[k] = _leaks(pair, readings, source_slots, target_slots)
        else:
            source = Pattern(template.source, source_bounds(template.source, template.scope))
            first_reading(source, pair.source, readings.source)
        _copy(readings.source, source_slots, found, k, SOURCE)


@inner
def _copy(reading: Reading, slots: int, found: Located, row: int, side: int) -> None:
    found.spans[row, side] = reading.span[0]
    for slot in range(slots):
        found.slots[row, side, slot] = reading.slots[slot]


@inner
def _leaks(pair: LinkedPair, readings: Readings, source_slots: int, target_slots: int) -> int:
    count = 0
    for link in range(len(pair.links)):
        i, j = pair.links[link, 0], pair.links[link, 1]
        source, target = pair.source.flags[i], pair.target.flags[j]
        case = source & PREPOSITION and target & (DETERMINER | PREPOSITION) == DETERMINER  # "of" is a genitive article
        if not (source | target) & PUNCT and not case:
            count += symbol_at(readings.source, source_slots, i) != symbol_at(readings.target, target_slots, j)
    return count
