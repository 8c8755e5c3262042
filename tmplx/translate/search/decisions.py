"""Holding hypotheses against the templates that a reviewer has rejected, and the parts that one has accepted."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner
from tmplx.corpus.bitext import LONGEST
from tmplx.templates.annotate.flags import FLAGS, Sentence
from tmplx.templates.matching import ANYWHERE, IN_SENTENCE, Pattern, first_reading, symbol_at
from tmplx.templates.pattern import PART
from tmplx.templates.symbols import variable_of
from tmplx.translate.model.queries import ACCEPTED, BARRED, Query
from tmplx.translate.search.nbest import LONGEST_HYPOTHESIS
from tmplx.translate.search.skeletons import NONE, Fit, count_words, fixed_words
from tmplx.translate.search.stored import Retrieved, fit_of


class Checker(NamedTuple):
    folded: np.ndarray  # of each place in the token table
    no_flags: np.ndarray
    pattern: np.ndarray  # workspace
    claimed: np.ndarray  # workspace


def new_checker(folded: np.ndarray) -> Checker:
    size = LONGEST_HYPOTHESIS
    return Checker(folded, np.zeros(size, FLAGS), np.zeros(size, np.int32), np.zeros(LONGEST, bool))


@inner
def is_barred(
    retrieved: Retrieved, checker: Checker, query: Query, words: np.ndarray, stored: bool, own_fixed: float
) -> bool:
    """Whether the folded `words` of a hypothesis are a rejected template over again.

    That is so if it fits one on both sides, which fixes as many words as its skeleton, `own_fixed`, or half of all.
    A `stored` template that fixes more stands on its own merits.
    """
    barred = False
    for template in retrieved.rows:
        if retrieved.templates.statuses[template] == BARRED:
            fit = fit_of(retrieved, template, query, 0, len(query.tokens))
            fixed = fixed_words(query.flags, fit) if fit.slots else NONE
            large = 2 * fixed >= count_words(query.flags)
            if fixed == own_fixed or (large and (not stored or own_fixed < fixed)):
                barred |= _has_target(fit, retrieved.templates.scopes[template], checker, words)
    return barred


@inner
def has_accepted_parts(retrieved: Retrieved, checker: Checker, query: Query, words: np.ndarray) -> bool:
    """Whether a hypothesis has the target of each accepted part that fits. Of two that overlap, the first counts."""
    templates, claimed = retrieved.templates, checker.claimed[: len(query.tokens)]
    claimed[:] = False
    for template in retrieved.rows:
        if templates.statuses[template] == ACCEPTED and templates.scopes[template] == PART:
            fit, free = fit_of(retrieved, template, query, 0, len(query.tokens)), True
            for place in range(len(claimed) if fit.slots else 0):
                if symbol_at(fit.reading, fit.slots, place) == 0:
                    free, claimed[place] = free and not claimed[place], True
            if fit.slots and free and not _has_target(fit, PART, checker, words):
                return False
    return True


@inner
def _has_target(fit: Fit, scope: int, checker: Checker, words: np.ndarray) -> bool:
    if len(fit.target) > len(words):
        return False
    for k, place in enumerate(fit.target):
        checker.pattern[k] = checker.folded[place] if place >= 0 else -variable_of(place)
    pattern = Pattern(checker.pattern[: len(fit.target)], ANYWHERE if scope == PART else IN_SENTENCE)
    return first_reading(pattern, Sentence(words, checker.no_flags[: len(words)]), fit.reading) > 0
