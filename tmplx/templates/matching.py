"""Whether a sentence fits a pattern, and in which ways.

A pattern is an array of symbols: a token's id, or minus a variable's number. A *reading* is a table with a column
for each slot: its index in the pattern, and where it begins and ends in the sentence.
"""

import numpy as np

from tmplx.compute.jit import inner
from tmplx.templates.annotate.flags import WEAK

MOST_SLOTS = 12
READINGS = 12  # of one side, that are tried against the links
INDEX, BEGIN, END = range(3)


@inner
def stands_at(run: np.ndarray, tokens: np.ndarray, place: int) -> bool:
    for k in range(len(run)):  # noqa: SIM110 (Numba has no generator expressions)
        if run[k] != tokens[place + k]:
            return False
    return True


@inner
def first_reading(pattern: np.ndarray, tokens: np.ndarray, reading: np.ndarray) -> int:
    """The number of slots, or 0 if the sentence does not fit. Every slot takes at least one token."""
    if len(tokens) < len(pattern):
        return 0
    slots = 0
    for index, symbol in enumerate(pattern):
        if symbol < 0:
            reading[INDEX, slots] = index
            slots += 1
        elif not slots and symbol != tokens[index]:
            return 0
    tail = pattern[reading[INDEX, slots - 1] + 1 :]
    if not stands_at(tail, tokens, len(tokens) - len(tail)):
        return 0
    reading[BEGIN, 0] = reading[END, 0] = reading[INDEX, 0]
    return slots * _lengthen(pattern, tokens, reading, slots, 0)


@inner
def next_reading(pattern: np.ndarray, tokens: np.ndarray, reading: np.ndarray, slots: int) -> bool:
    slot = slots - 2
    while slot >= 0 and not _lengthen(pattern, tokens, reading, slots, slot):
        slot -= 1
    return slot >= 0


@inner
def _lengthen(pattern: np.ndarray, tokens: np.ndarray, reading: np.ndarray, slots: int, first: int) -> bool:
    """Lets slot `first` end later than it does, and the following ones as early as they can."""
    for slot in range(first, slots - 1):
        run = pattern[reading[INDEX, slot] + 1 : reading[INDEX, slot + 1]]
        end, latest = reading[END, slot] + 1, len(tokens) - len(pattern) + reading[INDEX, slot] + 1
        while end <= latest and not stands_at(run, tokens, end):
            end += 1
        if end > latest:
            return False
        reading[END, slot] = end
        reading[BEGIN, slot + 1] = reading[END, slot + 1] = end + len(run)
    reading[END, slots - 1] = len(tokens) - len(pattern) + reading[INDEX, slots - 1] + 1
    return True


@inner
def _variable_at(pattern: np.ndarray, reading: np.ndarray, slots: int, position: int) -> int:
    for slot in range(slots):
        if reading[BEGIN, slot] <= position < reading[END, slot]:
            return pattern[reading[INDEX, slot]]
    return 0


@inner
def reproduces(
    patterns: tuple[np.ndarray, np.ndarray],
    source: tuple[np.ndarray, np.ndarray],
    target: tuple[np.ndarray, np.ndarray],
    links: np.ndarray,
    readings: np.ndarray,
) -> bool:
    """Whether a pair fits both sides in such a way that no link between full words leaves its variable."""
    left, right = readings[0], readings[1]
    left_slots = first_reading(patterns[0], source[0], left)
    for _ in range(READINGS if left_slots else 0):
        right_slots = first_reading(patterns[1], target[0], right)
        if not right_slots:
            return False
        for _ in range(READINGS):
            agree = True
            for link in range(len(links)):
                i, j = links[link, 0], links[link, 1]
                if agree and not (source[1][i] | target[1][j]) & WEAK:
                    agree = _variable_at(patterns[0], left, left_slots, i) == _variable_at(
                        patterns[1], right, right_slots, j
                    )
            if agree:
                return True
            if not next_reading(patterns[1], target[0], right, right_slots):
                break
        if not next_reading(patterns[0], source[0], left, left_slots):
            break
    return False
