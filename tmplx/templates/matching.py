"""Whether a pattern fits a sentence, and in which ways. Each way is a *reading*."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import everywhere, inner
from tmplx.templates.annotate.flags import BREAK, INSIDE, OPENS, SENTENCE, TYPE_FLAGS, UNIT, WEAK, Sentence
from tmplx.templates.pattern import FREE, MOST_SLOTS, PART
from tmplx.templates.symbols import SLOT, type_of

LONGEST_FILLER = 12  # tokens, in a part
STEPS = 20_000  # of one search; only a row of like words under many variables takes as many
READINGS = 48  # of one side, that are tried against the links

IN_SENTENCE, IN_CLAUSE, ANYWHERE = range(3)
"""A reading begins and ends where a sentence does, where a clause does, or at any token."""

OUTSIDE = 1  # in place of a symbol, for a token that a reading does not reach; a fixed one has 0


class Pattern(NamedTuple):
    symbols: np.ndarray
    bounds: int


class Reading(NamedTuple):
    slots: np.ndarray
    indexes: np.ndarray  # of each slot in the pattern
    span: np.ndarray  # one more SLOT, for all that the pattern covers


@everywhere
def new_reading() -> Reading:
    return Reading(np.zeros(MOST_SLOTS, SLOT), np.zeros(MOST_SLOTS, np.int32), np.zeros(1, SLOT))


@inner
def is_free(symbol: int) -> bool:
    return symbol < 0 and type_of(symbol) == FREE


@inner
def source_bounds(symbols: np.ndarray, scope: int) -> int:
    """Only punctuation shows where a free variable at the edge of a part ends."""
    if scope != PART:
        return IN_SENTENCE
    return IN_CLAUSE if is_free(symbols[0]) or is_free(symbols[-1]) else ANYWHERE


@inner
def first_reading(pattern: Pattern, sentence: Sentence, reading: Reading) -> int:
    """The number of slots, or 0 if the pattern does not fit. Every slot takes at least one token."""
    reading.span[0]["begin"] = -1
    return _search(pattern, sentence, reading, -1)


@inner
def next_reading(pattern: Pattern, sentence: Sentence, reading: Reading, slots: int) -> bool:
    """Readings come in the order of their beginnings, then of their slots' ends."""
    return _search(pattern, sentence, reading, slots - 1) > 0


@inner
def _search(pattern: Pattern, sentence: Sentence, reading: Reading, slot: int) -> int:
    """Backtracks: lengthens the last free slot up to `slot` that can grow, or else begins at a later token."""
    symbols, span = pattern.symbols, reading.span[0]
    for _ in range(STEPS):
        if slot < 0:
            begin, last = span["begin"] + 1, len(sentence.tokens) - len(symbols)
            while begin <= last and not _may_begin(pattern, sentence, begin):
                begin += 1
            if begin > last:
                break
            span["begin"] = begin
            index, following, place = _match_run(symbols, 0, sentence, begin, reading, 0)
        elif _may_grow(pattern, sentence.flags, reading.slots[slot]):
            reading.slots[slot]["end"] += 1
            index, place = reading.indexes[slot] + 1, reading.slots[slot]["end"]
            index, following, place = _match_run(symbols, index, sentence, place, reading, slot + 1)
        else:
            slot -= 1
            continue
        if place >= 0 and index < len(symbols):
            slot = following
            _set(reading, slot, index, symbols[index], place, place)
        elif place >= 0 and _may_end(pattern, sentence.flags, place):
            span["end"] = place
            return following
    return 0


@inner
def _match_run(
    symbols: np.ndarray, first: int, sentence: Sentence, begin: int, reading: Reading, slot: int
) -> tuple[int, int, int]:
    """Matches up to the next free variable. Returns its index and slot, and the place reached, or -1."""
    tokens, flags = sentence
    index, place = int(first), int(begin)
    while index < len(symbols) and not is_free(symbols[index]):
        symbol, end = symbols[index], place + 1
        if place == len(tokens) or (symbol >= 0 and symbol != tokens[place]):
            return index, slot, -1
        if symbol < 0:
            if flags[place] & (UNIT | INSIDE) != TYPE_FLAGS[type_of(symbol)]:
                return index, slot, -1
            while end < len(tokens) and flags[end] & INSIDE:
                end += 1
            _set(reading, slot, index, symbol, place, end)
            slot += 1
        index, place = index + 1, end
    return index, slot, place


@inner
def _set(reading: Reading, number: int, index: int, symbol: int, begin: int, end: int) -> None:
    slot, reading.indexes[number] = reading.slots[number], index
    slot["begin"], slot["end"], slot["symbol"] = begin, end, symbol


@inner
def _may_grow(pattern: Pattern, flags: np.ndarray, slot: np.void) -> bool:
    """A filler stays within its sentence, and in a part within its clause."""
    size = slot["end"] - slot["begin"]
    if not is_free(slot["symbol"]) or slot["end"] == len(flags) or (size and flags[slot["end"]] & SENTENCE):
        return False
    return pattern.bounds == IN_SENTENCE or (size < LONGEST_FILLER and not flags[slot["end"]] & BREAK)


@inner
def _may_begin(pattern: Pattern, sentence: Sentence, place: int) -> bool:
    flags = sentence.flags
    if pattern.symbols[0] >= 0 and pattern.symbols[0] != sentence.tokens[place]:
        return False
    if pattern.bounds == ANYWHERE or place == 0:
        return not flags[place] & INSIDE
    if pattern.bounds == IN_SENTENCE:
        return flags[place] & SENTENCE > 0
    return flags[place - 1] & BREAK > 0 or flags[place] & (BREAK | OPENS) == BREAK | OPENS


@inner
def _may_end(pattern: Pattern, flags: np.ndarray, place: int) -> bool:
    if place == len(flags):
        return True
    if pattern.bounds == ANYWHERE:
        return not flags[place] & INSIDE
    return (
        flags[place] & SENTENCE > 0 if pattern.bounds == IN_SENTENCE else (flags[place - 1] | flags[place]) & BREAK > 0
    )


@inner
def symbol_at(reading: Reading, slots: int, place: int) -> int:
    for slot in reading.slots[:slots]:
        if slot["begin"] <= place < slot["end"]:
            return int(slot["symbol"])
    return 0 if reading.span[0]["begin"] <= place < reading.span[0]["end"] else OUTSIDE


class LinkedPair(NamedTuple):
    source: Sentence
    target: Sentence
    links: np.ndarray


class Template(NamedTuple):
    source: np.ndarray
    target: np.ndarray
    scope: int


class Readings(NamedTuple):
    source: Reading
    target: Reading


@inner
def reproduces(template: Template, pair: LinkedPair, readings: Readings) -> bool:
    """Whether a pair fits both sides so that no link between content words leaves its variable, or the fixed text."""
    source = Pattern(template.source, source_bounds(template.source, template.scope))
    target = Pattern(template.target, ANYWHERE if template.scope == PART else IN_SENTENCE)
    source_slots = first_reading(source, pair.source, readings.source)
    for _ in range(READINGS if source_slots else 0):
        target_slots = first_reading(target, pair.target, readings.target)
        if not target_slots:
            return False
        for _ in range(READINGS):
            if _agree(template, pair, readings, source_slots, target_slots):
                return True
            if not next_reading(target, pair.target, readings.target, target_slots):
                break
        if not next_reading(source, pair.source, readings.source, source_slots):
            break
    return False


@inner
def _agree(template: Template, pair: LinkedPair, readings: Readings, source_slots: int, target_slots: int) -> bool:
    source, target, flags = readings.source.span[0], readings.target.span[0], pair.target.flags
    whole = template.scope != PART and source["end"] - source["begin"] == len(pair.source.tokens)
    if whole and target["end"] - target["begin"] < len(flags):
        return False
    # A part's target is found anywhere, so a free variable at its edge ends at a linked word, or with the clause.
    begin, end, clause = int(target["begin"]), int(target["end"]), Pattern(template.target, IN_CLAUSE)
    open_begin = template.scope == PART and is_free(template.target[0]) and not _may_begin(clause, pair.target, begin)
    open_end = template.scope == PART and is_free(template.target[-1]) and not _may_end(clause, flags, end)
    for link in range(len(pair.links)):
        i, j = pair.links[link, 0], pair.links[link, 1]
        weak = (pair.source.flags[i] | flags[j]) & WEAK
        if not weak or j == begin or j == end - 1:
            if symbol_at(readings.source, source_slots, i) == symbol_at(readings.target, target_slots, j):
                open_begin, open_end = open_begin and j != begin, open_end and j != end - 1
            elif not weak:
                return False
    return not open_begin and not open_end
