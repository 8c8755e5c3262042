"""From the labels of a pair's tokens to the slots of a template."""

import numpy as np

from tmplx.compute.jit import inner
from tmplx.templates.annotate.flags import CONTENT, SAME, TYPE_FLAGS, UNIT
from tmplx.templates.generalise import outcomes
from tmplx.templates.generalise.projection import FIXED, FREE_SLOTS, VARIABLES, Example, fixes, run_end, unpaired
from tmplx.templates.pattern import FREE
from tmplx.templates.symbols import SOURCE, TARGET, symbol_for

SLOTS = 8  # of a mined template, on one side; a sentence with more numbers is a row of a table


@inner
def open_units(example: Example, source: np.ndarray, target: np.ndarray) -> int:
    """Gives a label of its own to each collapsed unit that is fixed, or is all of a variable."""
    label = FREE_SLOTS
    for link in range(len(example.links)):
        i, j = example.links[link, 0], example.links[link, 1]
        paired = example.source_flags[i] & UNIT > 0 and example.source_flags[i] & SAME > 0 and source[i] == target[j]
        if paired and (source[i] == FIXED or (_is_alone(source, i) and _is_alone(target, j))):
            source[i] = target[j] = label = label + 1
    if label > FREE_SLOTS + SLOTS:
        return outcomes.SCATTERED
    if fixes(example.source_flags, source, UNIT) or fixes(example.target_flags, target, UNIT):
        return outcomes.UNMATCHED
    return outcomes.TEMPLATE if label > FREE_SLOTS or _varies(source) else outcomes.SAME


@inner
def _is_alone(labels: np.ndarray, place: int) -> bool:
    count = 0
    for label in labels:
        count += label == labels[place]
    return count == 1


@inner
def _varies(labels: np.ndarray) -> bool:
    return labels[0] != FIXED or run_end(labels, 0) < len(labels)


@inner
def write_cuts(example: Example, source: np.ndarray, target: np.ndarray, cuts: np.ndarray) -> int:
    """`cuts` gets a row of SLOTS for each side. Variables are numbered in the order of the source."""
    if not fixes(example.target_flags, target, CONTENT):
        return outcomes.BARE_TARGET
    clear(cuts)
    variables = free = split = 0
    for side, labels in enumerate((source, target)):
        count = end = seen = 0
        while end < len(labels):
            begin, end = end, run_end(labels, end)
            label = int(labels[begin])
            if label == FIXED:
                continue
            if count == SLOTS:
                return outcomes.SCATTERED
            if side == TARGET and unpaired(example.target_flags[begin:end]) != (0, 0):
                return outcomes.BRACKET
            if side == SOURCE and not seen >> label & 1:
                type = FREE if label <= FREE_SLOTS else _type_of(example.source_flags[begin])
                variables, free = variables + 1, free + (type == FREE)
                symbol = symbol_for(variables, type)
            else:
                symbol = _symbol_of(label, source, cuts[SOURCE])
            split, seen = split + (seen >> label & 1), seen | 1 << label
            slot = cuts[side, count]
            slot["begin"], slot["end"], slot["symbol"] = begin, end, symbol
            count += 1
    return outcomes.TANGLED if split > 1 else outcomes.SCATTERED if free > VARIABLES else outcomes.TEMPLATE


@inner
def _type_of(flags: int) -> int:
    type = len(TYPE_FLAGS) - 1
    while type and not flags & TYPE_FLAGS[type]:
        type -= 1
    return type


@inner
def clear(cuts: np.ndarray) -> None:
    for slots in cuts:
        for slot in slots:
            slot["begin"] = slot["end"] = slot["symbol"] = 0


@inner
def _symbol_of(label: int, source: np.ndarray, slots: np.ndarray) -> int:
    for slot in slots:
        if slot["symbol"] and source[slot["begin"]] == label:
            return int(slot["symbol"])
    return 0
