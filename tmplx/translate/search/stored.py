"""Skeletons from stored templates, and the check against rejected ones."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner, row_of
from tmplx.templates.matching import first_reading, next_reading
from tmplx.templates.score.evidence import signature
from tmplx.translate.model.queries import ACCEPTED, BARRED, USABLE, Query, TemplateTable
from tmplx.translate.search import features as f
from tmplx.translate.search.options import Options
from tmplx.translate.search.skeletons import (
    ITEMS,
    NONE,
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
    reading: np.ndarray  # workspace
    pattern: np.ndarray  # workspace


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


@inner
def suits_paragraph(templates: TemplateTable, rows: np.ndarray, query: Query, reading: np.ndarray) -> bool:
    """Whether a template that a reviewer accepted, or that fixes half of the words, fits."""
    suits = False
    for template in rows:
        source, target = row_of(templates.source, template), row_of(templates.target, template)
        fit, status = (
            Fit(source, target, reading, first_reading(source, query.tokens, reading)),
            templates.statuses[template],
        )
        if fit.slots:
            large = 2 * fixed_words(query.flags, fit) >= count_words(query.flags)
            suits |= status == ACCEPTED or (large and status == USABLE)
    return suits


@inner
def add_stored(retrieved: Retrieved, status: int, query: Query, options: Options, skeletons: Skeletons) -> int:
    """The first skeletons of a sentence. Of accepted templates, the most specific one that fits decides."""
    templates, reading, count = retrieved.templates, retrieved.reading, 0
    most, kind = (1, OWN_TEXT) if status == ACCEPTED else (MOST_STORED, TEXT)
    for template in retrieved.rows:
        if templates.statuses[template] != status or count >= most:
            continue
        source, target = row_of(templates.source, template), row_of(templates.target, template)
        fit = Fit(source, target, reading, first_reading(source, query.tokens, reading))
        for _ in range(READINGS if fit.slots else 0):
            start(skeletons, count)
            skeletons.headers[count].template, skeletons.features[count, f.SIMILARITY] = template, status == ACCEPTED
            _add_features(templates, template, fixed_words(query.flags, fit), skeletons.features[count])
            count = finish(fit, kind, options, skeletons, count)
            if not next_reading(source, query.tokens, reading, fit.slots):
                break
    return count


@inner
def add_nested(retrieved: Retrieved, status: int, query: Query, skeletons: Skeletons, outer: int, count: int) -> int:
    """Lets stored templates fill a skeleton's variables: an accepted one in place, any other in a copy."""
    templates, reading, headers, items = retrieved.templates, retrieved.reading, skeletons.headers, skeletons.items
    for slot in range(headers[outer].length - 1, -1, -1):
        first, stop = items[outer, slot].first, items[outer, slot].stop
        if items[outer, slot].kind != WORDS or stop - first >= len(query.tokens):
            continue
        for template in retrieved.rows:
            if templates.statuses[template] != status:
                continue
            source, target = row_of(templates.source, template), row_of(templates.target, template)
            fit = Fit(source, target, reading, first_reading(source, query.tokens[first:stop], reading))
            if not fit.slots or split_variable(source) or split_variable(target):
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


@inner
def is_barred(
    retrieved: Retrieved, folded: np.ndarray, query: Query, words: np.ndarray, stored: bool, own_fixed: float
) -> bool:
    """Whether the folded `words` of a hypothesis are a rejected template over again.

    That is so if it fits one on both sides, which fixes as many words as its skeleton, `own_fixed`, or half of all.
    A `stored` template that fixes more stands on its own merits.
    """
    templates, reading, pattern, barred = retrieved.templates, retrieved.reading, retrieved.pattern, False
    for template in retrieved.rows:
        if templates.statuses[template] != BARRED:
            continue
        source, target = row_of(templates.source, template), row_of(templates.target, template)
        fit = Fit(source, target, reading, first_reading(source, query.tokens, reading))
        fixed = fixed_words(query.flags, fit) if fit.slots and len(target) <= len(pattern) else NONE
        large = 2 * fixed >= count_words(query.flags)
        if fixed == own_fixed or (large and (not stored or own_fixed < fixed)):
            for k, place in enumerate(target):
                pattern[k] = folded[place] if place >= 0 else place
            barred |= first_reading(pattern[: len(target)], words, reading) > 0
    return barred
