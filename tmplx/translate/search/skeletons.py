"""A *plan* is a template laid over a new sentence: runs of fixed target text, and source words to translate between."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner
from tmplx.templates.annotate.flags import PUNCT
from tmplx.templates.generalise.projection import SLOTS
from tmplx.templates.matching import BEGIN, END, INDEX
from tmplx.translate.model import phrases
from tmplx.translate.model.memory import LONGEST_PHRASE
from tmplx.translate.search import features as f
from tmplx.translate.search.options import Options, copy, first_option

PLANS = 48
ITEMS = 64

# An item is a kind and a range. Those of WORDS are source tokens; the others are places: a template's fixed text, a
# reviewer's, or a phrase. A draft's pieces are places throughout, and may also be of the last two kinds.
TEXT, OWN_TEXT, PHRASE, WORDS, UNTRANSLATED, MODIFIER = range(6)
KIND, FIRST, STOP = range(3)

# A plan's facts: its number of items, then what it came from, or -1, then the cuts in that segment.
SIZE, ENTRY, INNER_ENTRY, SEGMENT, CUTS = range(5)
FACTS = CUTS + 2 * SLOTS * 3

WHOLE, KNOWN, FIRST_WORD_LAST, LAST_WORD_LAST = range(4)
"""Ways to fill a split variable: part by part, with one phrase that the corpus has, or with one word set apart."""


class Plans(NamedTuple):
    items: np.ndarray
    facts: np.ndarray
    features: np.ndarray
    keys: np.ndarray


def new_plans() -> Plans:
    rows = PLANS + 1
    items, facts = np.zeros((rows, ITEMS, 3), np.int32), np.zeros((rows, FACTS), np.int32)
    return Plans(items, facts, np.zeros((rows, f.FEATURES)), np.zeros(rows, np.int64))


@inner
def start(plans: Plans, plan: int) -> None:
    plans.facts[plan] = -1
    plans.facts[plan, SIZE] = 0
    plans.features[plan] = 0


@inner
def start_like(plans: Plans, plan: int, other: int) -> None:
    """Without its items."""
    copy(plans.facts[other], plans.facts[plan])
    copy(plans.features[other], plans.features[plan])
    plans.facts[plan, SIZE] = 0


@inner
def append(plans: Plans, plan: int, kind: int, first: int, stop: int) -> None:
    size, items = plans.facts[plan, SIZE], plans.items[plan]
    if kind <= OWN_TEXT and size and items[size - 1, KIND] == kind and items[size - 1, STOP] == first:
        items[size - 1, STOP] = stop
    elif size < ITEMS:
        items[size, KIND], items[size, FIRST], items[size, STOP] = kind, first, stop
        plans.facts[plan, SIZE] += 1


@inner
def admit(plans: Plans, count: int) -> int:
    """Keeps the newest plan, unless there is no room, it is too long, or an earlier one is the same."""
    key = slots = 0
    for item in plans.items[count, : plans.facts[count, SIZE]]:
        key = ((key * 1000003 + item[KIND]) * 1000003 + item[FIRST]) * 1000003 + item[STOP]
        slots += item[KIND] == WORDS
    plans.keys[count], plans.features[count, f.SLOTS] = key, slots
    new = count < PLANS and plans.facts[count, SIZE] < ITEMS
    for earlier in plans.keys[:count]:
        new &= earlier != key
    return count + new


@inner
def add_bare(length: int, plans: Plans, count: int) -> int:
    """No template at all: phrase by phrase."""
    start(plans, count)
    append(plans, count, WORDS, 0, length)
    plans.features[count, f.BARE] = 1
    return admit(plans, count)


@inner
def fixed_words(flags: np.ndarray, reading: np.ndarray, slots: int) -> int:
    words = 0
    for flag in flags:
        words += not flag & PUNCT
    for slot in range(slots):
        for flag in flags[reading[BEGIN, slot] : reading[END, slot]]:
            words -= not flag & PUNCT
    return words


@inner
def split_variable(pattern: np.ndarray) -> int:
    seen = 0
    for symbol in pattern:
        if symbol < 0 and seen >> -symbol & 1:
            return symbol
        seen |= (symbol < 0) << max(-symbol, 0)
    return 0


@inner
def finish(
    patterns: tuple[np.ndarray, np.ndarray],
    reading: np.ndarray,
    slots: int,
    kind: int,
    forms: np.ndarray,
    options: Options,
    plans: Plans,
    count: int,
) -> int:
    """Lays out a begun plan, once for each way of filling its split variable. `kind` is that of its fixed text."""
    above, below = split_variable(patterns[0]), split_variable(patterns[1])
    first = last = -1
    for slot in range(slots):
        if patterns[0][reading[INDEX, slot]] == (above or below):
            first, last = slot if first < 0 else first, slot
    known = _known_filler(reading, first, last, forms, options) if first >= 0 else -1
    several_words = below and reading[END, first] - reading[BEGIN, first] > 1
    plans.features[count, f.SPLIT], begun = first >= 0, count
    for way in range(4):
        if known >= 0 if way == KNOWN else (not below and known < 0) if way == WHOLE else several_words:
            start_like(plans, count, begun)
            lay(patterns, reading, slots, 0, kind, way, options.places[known], plans, count)
            count = admit(plans, count)
    return count


@inner
def _known_filler(reading: np.ndarray, first: int, last: int, forms: np.ndarray, options: Options) -> int:
    """The best option with a gap for a variable in one slot, or the best that the two slots of one have in common."""
    begin, n = reading[BEGIN, first], reading[END, first] - reading[BEGIN, first]
    other, m = reading[BEGIN, last], reading[END, last] - reading[BEGIN, last]
    for option in range(
        first_option(begin, n),
        first_option(begin, n) + (options.counts[begin, n - 1] if max(m, n) <= LONGEST_PHRASE else 0),
    ):
        one = options.places[option]
        if first == last and one[phrases.GAP_END]:
            return option
        for rank in range(
            options.counts[other, m - 1] if first != last and one[phrases.END] - one[phrases.BEGIN] == 1 else 0
        ):
            two = options.places[first_option(other, m) + rank]
            if two[phrases.END] - two[phrases.BEGIN] == 1 and forms[one[phrases.BEGIN]] == forms[two[phrases.BEGIN]]:
                return option
    return -1


@inner
def lay(
    patterns: tuple[np.ndarray, np.ndarray],
    reading: np.ndarray,
    slots: int,
    shift: int,
    kind: int,
    way: int,
    known: np.ndarray,
    plans: Plans,
    plan: int,
) -> None:
    """Appends the items of a template whose reading begins at source token `shift`."""
    split, second = split_variable(patterns[0]) or split_variable(patterns[1]), False
    for symbol in patterns[1]:
        if symbol >= 0:
            append(plans, plan, kind, symbol, symbol + 1)
        elif symbol == split and way == KNOWN:
            begin = known[phrases.GAP_END] if second else known[phrases.BEGIN]
            append(
                plans,
                plan,
                PHRASE,
                begin,
                known[phrases.END] if second else known[phrases.GAP_BEGIN] or known[phrases.END],
            )
        else:
            for slot in range(slots):
                begin, end = shift + reading[BEGIN, slot], shift + reading[END, slot]
                if symbol == split and way == FIRST_WORD_LAST:
                    begin, end = (begin, begin + 1) if second else (begin + 1, end)
                elif symbol == split and way == LAST_WORD_LAST:
                    begin, end = (end - 1, end) if second else (begin, end - 1)
                if patterns[0][reading[INDEX, slot]] == symbol:
                    append(plans, plan, WORDS, begin, end)
        second |= symbol == split
