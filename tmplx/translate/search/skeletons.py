"""A *skeleton* is a template laid over a new sentence: runs of fixed target text, and source words between them."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.hashing import mix
from tmplx.compute.jit import inner
from tmplx.templates.annotate.flags import PUNCT, STOP
from tmplx.templates.matching import Reading
from tmplx.translate.model.memory import LONGEST_PHRASE
from tmplx.translate.search import features as f
from tmplx.translate.search.options import Options, first_option
from tmplx.translate.search.records import record

SKELETONS = 48  # for one sentence; they come best first, and each costs a search
ITEMS = 64  # of one skeleton: room for a template with further ones in its variables
MOST_UNDONE = 4  # edits of a fuzzy match; with more it is no help
NONE = -1

ITEM = record(kind=int, first=int, stop=int)
TEXT, OWN_TEXT, PHRASE, WORDS, UNTRANSLATED, MODIFIER = range(6)
"""An item of WORDS is a range of source tokens. The others are places: a template's fixed text, a reviewer's, or a
phrase. The *pieces* of a hypothesis are places throughout, and may be of the last two kinds."""

PIECE = record(kind=int, first=int, stop=int, begin=int, end=int)  # with the source tokens that it translates, if any

HEADER = record(
    length=int,  # in items
    key=int,
    template=int,  # what it was made from, or NONE: a stored template,
    inner_template=int,  # another inside a variable,
    segment=int,  # or a fuzzy match
    intact=bool,  # whether that differs from the sentence in nothing but its final marks
    undone=int,  # its edits of words that were not made,
    edits=(np.int32, (MOST_UNDONE, 4)),  # each as its stored places and its new tokens
    same_case=bool,  # whether it begins as the sentence does, with a capital or without
)

WHOLE, KNOWN, FIRST_WORD_LAST, LAST_WORD_LAST = range(WAYS := 4)
"""Ways to fill a split variable: slot by slot, with one phrase that the corpus has, or with one word set apart."""


class Skeletons(NamedTuple):
    """The last row is workspace."""

    headers: np.ndarray
    items: np.ndarray
    features: np.ndarray


class Fit(NamedTuple):
    """A template, and how a sentence fits it."""

    source: np.ndarray  # symbols
    target: np.ndarray  # a place, or a variable's symbol
    reading: Reading
    slots: int  # 0 if the sentence does not fit, or the template has none
    length: int  # of the sentence


class Split(NamedTuple):
    """How a split variable is filled. The places are those of a KNOWN phrase."""

    way: int
    begin: int
    gap_begin: int
    gap_end: int
    end: int


UNSPLIT = Split(WHOLE, 0, 0, 0, 0)


def new_skeletons() -> Skeletons:
    rows = SKELETONS + 1
    return Skeletons(np.zeros(rows, HEADER), np.zeros((rows, ITEMS), ITEM), np.zeros((rows, len(f.NAMES))))


@inner
def start(skeletons: Skeletons, row: int) -> None:
    header = skeletons.headers[row]
    header.length = 0
    header.template = header.inner_template = header.segment = NONE
    header.undone, header.intact, header.same_case = 0, False, False
    skeletons.features[row] = 0


@inner
def start_like(skeletons: Skeletons, row: int, other: int) -> None:
    """Without its items."""
    if row != other:
        skeletons.headers[row] = skeletons.headers[other]
        f.copy(skeletons.features[other], skeletons.features[row])
    skeletons.headers[row].length = 0


@inner
def append(skeletons: Skeletons, row: int, kind: int, first: int, stop: int) -> None:
    header = skeletons.headers[row]
    last = skeletons.items[row, header.length - 1]
    if kind <= OWN_TEXT and header.length and last.kind == kind and last.stop == first:
        last.stop = stop
    elif header.length < ITEMS:
        item = skeletons.items[row, header.length]
        item.kind, item.first, item.stop = kind, first, stop
        header.length += 1


@inner
def admit(skeletons: Skeletons, count: int) -> int:
    """Keeps the newest skeleton, unless there is no room, it is too long, or an earlier one is the same."""
    header, key, slots = skeletons.headers[count], 0, 0
    for item in skeletons.items[count, : header.length]:
        key = mix(mix(mix(key, item.kind), item.first), item.stop)
        slots += item.kind == WORDS
    header.key, skeletons.features[count, f.SLOTS] = key, slots
    new = count < SKELETONS and header.length < ITEMS
    for earlier in skeletons.headers[:count]:
        new &= earlier.key != key
    return count + new


@inner
def add_without_template(length: int, skeletons: Skeletons, count: int) -> int:
    start(skeletons, count)
    append(skeletons, count, WORDS, 0, length)
    skeletons.features[count, f.NO_TEMPLATE] = 1
    return admit(skeletons, count)


@inner
def final_marks(flags: np.ndarray) -> int:
    """Where the punctuation that ends a sentence begins."""
    end = len(flags)
    while end > 1 and flags[end - 1] & STOP:
        end -= 1
    return end


@inner
def set_marks_last(flags: np.ndarray, skeletons: Skeletons, row: int) -> None:
    """Takes a sentence's final marks out of the variable that holds them, wherever its translation stands."""
    end = final_marks(flags)
    for item in skeletons.items[row, : skeletons.headers[row].length]:
        if item.kind == WORDS and item.first < end < item.stop:
            item.stop = end
            append(skeletons, row, WORDS, end, len(flags))


@inner
def count_words(flags: np.ndarray) -> int:
    words = 0
    for flag in flags:
        words += not flag & PUNCT
    return words


@inner
def fixed_words(flags: np.ndarray, fit: Fit) -> int:
    span = fit.reading.span[0]
    words = count_words(flags[span["begin"] : span["end"]] if fit.slots else flags)
    for slot in fit.reading.slots[: fit.slots]:
        words -= count_words(flags[slot["begin"] : slot["end"]])
    return words


@inner
def split_variable(pattern: np.ndarray) -> int:
    """Its symbol, or 0."""
    seen = 0
    for symbol in pattern:
        if symbol < 0:
            if seen >> -int(symbol) & 1:
                return symbol
            seen |= 1 << -int(symbol)
    return 0


@inner
def finish(fit: Fit, kind: int, options: Options, skeletons: Skeletons, count: int) -> int:
    """Lays a begun skeleton, once for each way of filling its split variable. `kind` is that of its fixed text."""
    slots, in_source, in_target = fit.reading.slots, split_variable(fit.source), split_variable(fit.target)
    first = last = NONE
    for slot in range(fit.slots):
        if slots[slot]["symbol"] == (in_source or in_target):
            first, last = slot if first == NONE else first, slot
    known = _known_filler(slots, first, last, options) if first != NONE else NONE
    several_words = in_target != 0 and slots[first]["end"] - slots[first]["begin"] > 1
    skeletons.features[count, f.SPLIT], begun, phrase = first != NONE, count, options.rows[known]
    for way in range(WAYS):
        if known != NONE if way == KNOWN else (not in_target and known == NONE) if way == WHOLE else several_words:
            start_like(skeletons, count, begun)
            split = Split(way, phrase.begin, phrase.gap_begin, phrase.gap_end, phrase.end)
            lay(fit, 0, kind, split, skeletons, count)
            count = admit(skeletons, count)
    return count


@inner
def _known_filler(slots: np.ndarray, first: int, last: int, options: Options) -> int:
    """The best option with a gap for a variable in one slot, or the best that the two slots of one have in common."""
    i, k = int(slots[first]["begin"]), int(slots[last]["begin"])
    n, m = int(slots[first]["end"]) - i, int(slots[last]["end"]) - k
    if max(m, n) > LONGEST_PHRASE:
        return NONE
    for row in range(first_option(i, n), first_option(i, n) + options.counts[i, n - 1]):
        one = options.rows[row]
        if first == last and one.gap_end:
            return row
        if first != last and one.end - one.begin == 1:
            for other in options.rows[first_option(k, m) : first_option(k, m) + options.counts[k, m - 1]]:
                if other.end - other.begin == 1 and other.form == one.form:
                    return row
    return NONE


@inner
def lay(fit: Fit, shift: int, kind: int, split: Split, skeletons: Skeletons, row: int) -> None:
    """Appends the items of a template that was fitted from source token `shift` on, and the words around a part."""
    span = fit.reading.span[0]
    if fit.slots and span["begin"]:
        append(skeletons, row, WORDS, shift, shift + int(span["begin"]))
    variable, second = split_variable(fit.source) or split_variable(fit.target), False
    for symbol in fit.target:
        way = split.way if symbol == variable else WHOLE
        if symbol >= 0:
            append(skeletons, row, kind, symbol, symbol + 1)
        elif way == KNOWN:
            begin, end = (split.gap_end, split.end) if second else (split.begin, split.gap_begin or split.end)
            append(skeletons, row, PHRASE, begin, end)
        else:
            for slot in fit.reading.slots[: fit.slots]:
                begin, end = shift + int(slot["begin"]), shift + int(slot["end"])
                if way == FIRST_WORD_LAST:
                    begin, end = (begin, begin + 1) if second else (begin + 1, end)
                elif way == LAST_WORD_LAST:
                    begin, end = (end - 1, end) if second else (begin, end - 1)
                if slot["symbol"] == symbol:
                    append(skeletons, row, WORDS, begin, end)
        second |= symbol == variable
    if fit.slots and span["end"] < fit.length:
        append(skeletons, row, WORDS, shift + int(span["end"]), shift + fit.length)
