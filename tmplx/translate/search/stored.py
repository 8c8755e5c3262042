"""Plans from stored templates. A sentence's *shelf* has the entries of the book whose fixed words it holds."""

import numpy as np

from tmplx.compute.jit import inner, row_of
from tmplx.templates.matching import first_reading, next_reading
from tmplx.templates.score.evidence import signature
from tmplx.translate.model.queries import ACCEPTED, BARRED, USABLE, Book, Query
from tmplx.translate.search import features as f
from tmplx.translate.search.options import Options, copy
from tmplx.translate.search.skeletons import (
    ENTRY,
    FIRST,
    INNER_ENTRY,
    KIND,
    OWN_TEXT,
    PLANS,
    SIZE,
    STOP,
    TEXT,
    WHOLE,
    WORDS,
    Plans,
    admit,
    append,
    finish,
    fixed_words,
    lay,
    split_variable,
    start,
    start_like,
)

SHELF = 400
STORED = 4  # plans from stored templates for one sentence
READINGS = 3  # of one template


@inner
def shelve(book: Book, tokens: np.ndarray, shelf: np.ndarray) -> int:
    held, count = signature(tokens), 0
    for entry in range(len(book.signatures)):
        if book.signatures[entry] & held == book.signatures[entry] and count < len(shelf):
            pattern, place = row_of(book.source, entry), 0
            for symbol in pattern:
                while symbol >= 0 and place < len(tokens) and tokens[place] != symbol:
                    place += 1
                place += 1
            shelf[count] = entry
            count += place <= len(tokens)
    return count


@inner
def suits_paragraph(book: Book, shelf: np.ndarray, query: Query, reading: np.ndarray) -> bool:
    """Whether a template that a reviewer accepted, or that fixes half of the words, fits."""
    suits = False
    for entry in shelf:
        pattern = row_of(book.source, entry)
        slots = first_reading(pattern, query.tokens, reading)
        if slots:
            large = 2 * fixed_words(query.flags, reading, slots) >= fixed_words(query.flags, reading, 0)
            suits |= (book.standings[entry] == ACCEPTED) | (large & (book.standings[entry] == USABLE))
    return suits


@inner
def add_stored(
    book: Book,
    shelf: np.ndarray,
    standing: int,
    forms: np.ndarray,
    query: Query,
    options: Options,
    reading: np.ndarray,
    plans: Plans,
) -> int:
    """The first plans of a sentence. Of accepted templates, the most specific one that fits decides."""
    count = 0
    for entry in shelf:
        patterns = row_of(book.source, entry), row_of(book.target, entry)
        wanted = book.standings[entry] == standing and count < (1 if standing == ACCEPTED else STORED)
        slots = first_reading(patterns[0], query.tokens, reading) if wanted else 0
        for _ in range(READINGS if slots else 0):
            start(plans, count)
            plans.facts[count, ENTRY], plans.features[count, f.NEARNESS] = entry, standing == ACCEPTED
            _note(book, entry, fixed_words(query.flags, reading, slots), plans.features[count])
            count = finish(
                patterns, reading, slots, OWN_TEXT if standing == ACCEPTED else TEXT, forms, options, plans, count
            )
            if not next_reading(patterns[0], query.tokens, reading, slots):
                break
    return count


@inner
def add_nested(
    book: Book,
    shelf: np.ndarray,
    standing: int,
    query: Query,
    reading: np.ndarray,
    plans: Plans,
    outer: int,
    count: int,
) -> int:
    """Lets stored templates fill a plan's variables: an accepted one in that plan itself, any other in a copy."""
    for item in range(plans.facts[outer, SIZE] - 1, -1, -1):
        first, stop = plans.items[outer, item, FIRST], plans.items[outer, item, STOP]
        is_variable = plans.items[outer, item, KIND] == WORDS and stop - first < len(query.tokens)
        for entry in shelf[: len(shelf) * is_variable]:
            patterns = row_of(book.source, entry), row_of(book.target, entry)
            slots = (
                first_reading(patterns[0], query.tokens[first:stop], reading)
                if book.standings[entry] == standing
                else 0
            )
            if not slots or split_variable(patterns[0]) or split_variable(patterns[1]):
                continue
            plan = PLANS if standing == ACCEPTED else count
            start_like(plans, plan, outer)
            plans.facts[plan, INNER_ENTRY] = entry
            _note(book, entry, fixed_words(query.flags[first:stop], reading, slots), plans.features[plan])
            for k, old in enumerate(plans.items[outer, : plans.facts[outer, SIZE]]):
                if k == item:
                    lay(patterns, reading, slots, first, TEXT, WHOLE, old, plans, plan)
                else:
                    append(plans, plan, old[KIND], old[FIRST], old[STOP])
            if standing != ACCEPTED:
                count = admit(plans, count)
            elif plans.facts[plan, SIZE] < len(plans.items[plan]):
                start_like(plans, outer, plan)
                plans.facts[outer, SIZE] = plans.facts[plan, SIZE]
                for k in range(plans.facts[plan, SIZE]):
                    copy(plans.items[plan, k], plans.items[outer, k])
            break
    return count


@inner
def _note(book: Book, entry: int, fixed: int, row: np.ndarray) -> None:
    row[f.STORED] += 1
    row[f.FIXED_WORDS] += fixed
    row[f.STORED_WORDS] += fixed
    row[f.STORED_ODDS] += book.odds[entry]
    row[f.FIXED_NEARNESS] += 3 * fixed * (book.standings[entry] == ACCEPTED)


@inner
def is_barred(
    book: Book,
    shelf: np.ndarray,
    folded: np.ndarray,
    query: Query,
    words: np.ndarray,
    entry: int,
    own: float,
    reading: np.ndarray,
    pattern: np.ndarray,
) -> bool:
    """Whether a draft's folded `words` are a rejected template over again. Its plan fixes `own` words.

    That is so if it fits one on both sides, which fixes as many words or half of all. A stored template that fixes
    more stands on its own merits, and an accepted one always.
    """
    barred = False
    for other in shelf[: 0 if entry >= 0 and book.standings[entry] == ACCEPTED else len(shelf)]:
        left, right = row_of(book.source, other), row_of(book.target, other)
        slots = first_reading(left, query.tokens, reading) if book.standings[other] == BARRED else 0
        fixed = fixed_words(query.flags, reading, slots) if slots and len(right) <= len(pattern) else -1
        large = fixed >= 0 and 2 * fixed >= fixed_words(query.flags, reading, 0)
        if fixed == own or (large and (entry < 0 or own < fixed)):
            for k, place in enumerate(right):
                pattern[k] = folded[place] if place >= 0 else place
            barred |= first_reading(pattern[: len(right)], words, reading) > 0
    return barred
