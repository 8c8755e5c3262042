"""Skeletons from stored templates."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inlined, inner, row_of
from tmplx.templates.annotate.flags import Sentence
from tmplx.templates.matching import Pattern, Reading, first_reading, next_reading, source_bounds
from tmplx.templates.pattern import PART
from tmplx.templates.score.evidence import signature
from tmplx.translate.model.queries import ACCEPTED, USABLE, Query, TemplateTable
from tmplx.translate.search import features as f
from tmplx.translate.search.options import Options
from tmplx.translate.search.skeletons import (
    ITEMS,
    OWN_TEXT,
    TEXT,
    UNSPLIT,
    WORDS,
    Fit,
    Skeletons,
    admit,
    append,
    count_words,
    finish,
    fixed_words,
    lay,
    split_variable,
    start,
    start_like,
)

MOST_RETRIEVED = 400  # for one sentence; reviewed and long templates come first, so the cut loses the vaguest
MOST_STORED = 4  # skeletons after which no further template is tried, since each costs a search
READINGS = 3  # of one template, for the same reason
ACCEPTED_SIMILARITY = 3  # what the words of an accepted template count as: more than those of any fuzzy match


class Retrieved(NamedTuple):
    """The stored templates whose fixed words a sentence holds."""

    templates: TemplateTable
    rows: np.ndarray
    reading: Reading  # workspace


@inner
def retrieve(templates: TemplateTable, tokens: np.ndarray, rows: np.ndarray) -> int:
    held, count = signature(tokens), 0
    for template in range(len(templates.signatures)):
        if templates.signatures[template] & held == templates.signatures[template] and count < len(rows):
            position = 0
            for symbol in row_of(templates.source, template):
                while symbol >= 0 and position < len(tokens) and tokens[position] != symbol:
                    position += 1
                position += 1
            rows[count] = template
            count += position <= len(tokens)
    return count


@inlined
def fit_of(retrieved: Retrieved, template: int, query: Query, first: int, stop: int) -> Fit:
    """The first way in which a template fits some tokens of the query."""
    templates, words = retrieved.templates, Sentence(query.tokens[first:stop], query.flags[first:stop])
    source, target = row_of(templates.source, template), row_of(templates.target, template)
    slots = first_reading(Pattern(source, source_bounds(source, templates.scopes[template])), words, retrieved.reading)
    return Fit(source, target, retrieved.reading, slots, stop - first)


@inner
def _covers(fit: Fit, flags: np.ndarray) -> bool:
    """Whether a template fits, and leaves at most punctuation around it."""
    span = fit.reading.span[0]
    return fit.slots > 0 and count_words(flags[span["begin"] : span["end"]]) == count_words(flags)


@inner
def suits_paragraph(retrieved: Retrieved, query: Query) -> bool:
    """Whether a template that a reviewer accepted, or that fixes half of the words, fits."""
    suits = False
    for template in retrieved.rows:
        fit, status = fit_of(retrieved, template, query, 0, len(query.tokens)), retrieved.templates.statuses[template]
        if _covers(fit, query.flags):
            large = 2 * fixed_words(query.flags, fit) >= count_words(query.flags)
            suits |= status == ACCEPTED or (large and status == USABLE)
    return suits


@inner
def add_stored(retrieved: Retrieved, status: int, query: Query, options: Options, skeletons: Skeletons) -> int:
    """The first skeletons of a sentence. Of accepted templates, the most specific one that fits decides."""
    templates, words, count = retrieved.templates, Sentence(query.tokens, query.flags), 0
    most, kind = (1, OWN_TEXT) if status == ACCEPTED else (MOST_STORED, TEXT)
    for template in retrieved.rows:
        if templates.statuses[template] != status or count >= most:
            continue
        fit = fit_of(retrieved, template, query, 0, len(query.tokens))
        pattern = Pattern(fit.source, source_bounds(fit.source, templates.scopes[template]))
        for _ in range(READINGS if fit.slots else 0):
            if _covers(fit, query.flags):
                start(skeletons, count)
                skeletons.headers[count].template, skeletons.features[count, f.SIMILARITY] = (
                    template,
                    status == ACCEPTED,
                )
                _add_features(templates, template, fixed_words(query.flags, fit), skeletons.features[count])
                count = finish(fit, kind, options, skeletons, count)
            if not next_reading(pattern, words, fit.reading, fit.slots):
                break
    return count


@inner
def add_nested(retrieved: Retrieved, status: int, query: Query, skeletons: Skeletons, outer: int, count: int) -> int:
    """Lets stored templates stand among a skeleton's open words: an accepted one in place, any other in a copy."""
    templates, headers, items = retrieved.templates, skeletons.headers, skeletons.items
    slot = headers[outer].length
    while slot:
        slot -= 1
        first, stop = items[outer, slot].first, items[outer, slot].stop
        for template in retrieved.rows[: len(retrieved.rows) * (items[outer, slot].kind == WORDS)]:
            is_part = templates.scopes[template] == PART
            if templates.statuses[template] != status or (stop - first >= len(query.tokens) and not is_part):
                continue
            fit = fit_of(retrieved, template, query, first, stop)
            if not fit.slots or split_variable(fit.source) or split_variable(fit.target):
                continue
            row = len(headers) - 1 if status == ACCEPTED else count
            start_like(skeletons, row, outer)
            headers[row].inner_template = template
            _add_features(templates, template, fixed_words(query.flags[first:stop], fit), skeletons.features[row])
            for k, item in enumerate(items[outer, : headers[outer].length]):
                if k == slot:
                    lay(fit, first, TEXT, UNSPLIT, skeletons, row)
                else:
                    append(skeletons, row, item.kind, item.first, item.stop)
            if status != ACCEPTED:
                count = admit(skeletons, count)
            elif headers[row].length < ITEMS:
                # What lies around a part may hold further ones.
                slot = headers[row].length if is_part else min(slot, headers[row].length)
                start_like(skeletons, outer, row)
                headers[outer].length = headers[row].length
                f.copy(items[row], items[outer])
            break
    return count


@inner
def _add_features(templates: TemplateTable, template: int, fixed: int, row: np.ndarray) -> None:
    row[f.STORED] += 1
    row[f.FIXED_WORDS] += fixed
    row[f.STORED_WORDS] += fixed
    row[f.STORED_LOG_ODDS] += templates.log_odds[template]
    row[f.FIXED_BY_SIMILARITY] += ACCEPTED_SIMILARITY * fixed * (templates.statuses[template] == ACCEPTED)
