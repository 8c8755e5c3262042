"""Flaws that only a part can have."""

import numpy as np

from tmplx.templates.annotate.flags import (
    AUXILIARY,
    BREAK,
    CAPITAL,
    CLOSED_CLASS,
    CLOSES,
    CONJUNCTION,
    CONTENT,
    DETERMINER,
    INFLECTED,
    JOINT,
    LINKED,
    MISSED,
    NEGATION,
    NOUN,
    OPENS,
    PREPOSITION,
    SENTENCE,
    STOP,
    UNIT,
    WEAK,
)
from tmplx.templates.score.sample import MOSTLY, OFTEN, Sample, has, is_open_class

NEARLY_ALL = 0.8  # so that one stray neighbour among five does not make an edge
USUAL = np.log(6)  # the surprise up to which a translation is one of a word's usual few


def lone_part(sample: Sample) -> np.ndarray:
    return sample.is_part & (sample.support == 1)


def whole_sentence(sample: Sample) -> np.ndarray:
    """Then the sentence itself is the template."""
    whole = sample.source.whole
    begins = (whole.position == 0) | has(whole.first, SENTENCE)
    ends = has(whole.after, STOP) & ((whole.remaining == 1) | has(whole.at(whole.end + 1), SENTENCE))
    return sample.is_part & (sample.source.mean(begins & ends) == 1)


def lost_word(sample: Sample) -> np.ndarray:
    """A part may have left it outside. An opening preposition may turn into a case, if that is its usual way."""
    source, target = sample.source.whole, sample.target.whole
    nominal = has(target.first, DETERMINER | UNIT) | has(target.first, NOUN) & has(target.first, CAPITAL)
    nominal &= ~has(target.first, PREPOSITION)
    usual = has(target.first, DETERMINER) & has(source.first & target.first, LINKED)
    usual &= sample.material.surprise.values[target.begin] < USUAL
    preposition = sample.source.mean(has(source.first, PREPOSITION) & nominal & ~usual)
    return sample.is_part & (np.maximum(sample.source.count(MISSED, WEAK | CLOSED_CLASS), preposition) > OFTEN)


def half_clause(sample: Sample) -> np.ndarray:
    """Then the verb's translation mostly lies outside. An opening phrase has a comma in some languages only."""
    source, target = sample.source.whole, sample.target.whole
    clause = has(source.before & source.after, BREAK) & ~has(source.first, PREPOSITION)
    return _in_parts(sample, clause & ~has(target.before & target.after, BREAK), MOSTLY)


def ragged_start(sample: Sample) -> np.ndarray:
    """A part does not begin inside a word, a phrase or a name, nor after a word that nearly always precedes it."""
    source, target = sample.source.whole, sample.target.whole
    before, first, second = source.before, source.first, source.at(source.begin + 1)
    in_clause, verb = ~has(before, BREAK), has(first, CONTENT) & ~has(first, NOUN | CAPITAL)
    article = target.first & (DETERMINER | PREPOSITION | INFLECTED) == DETERMINER | INFLECTED
    inside = [
        has(before | target.before, JOINT),
        has(before, AUXILIARY | NEGATION | PREPOSITION) & verb,
        has(before, DETERMINER) & ~has(first, CAPITAL | UNIT),
        has(before, UNIT) & has(second, UNIT),  # a range
        in_clause & has(first, UNIT) & has(second, CLOSED_CLASS | OPENS),  # a reference
        in_clause & has(first, CONJUNCTION),
        article & ~has(first, PREPOSITION) & ~has(target.before, BREAK),  # its case comes from outside
        target.alike(target.token(target.begin - 1)) & is_open_class(target.before),
    ]
    in_name = has(before, CLOSES) | has(before & first, CAPITAL) & ~has(first, SENTENCE)
    led_in = source.like_most(source.token(source.begin - 1)) & in_clause
    return _in_parts(sample, np.any(inside, axis=0), OFTEN) | _in_parts(sample, in_name | led_in, NEARLY_ALL)


def ragged_end(sample: Sample) -> np.ndarray:
    """Nor does it end on a function word, or stop short of a word that nearly always follows."""
    source, target = sample.source.whole, sample.target.whole
    inside = [
        has(source.after | target.after, JOINT),
        *(has(side.last, DETERMINER | PREPOSITION) & ~has(side.after, BREAK) for side in (source, target)),
        has(source.last, UNIT) & is_open_class(source.after) & ~has(source.after, CAPITAL),  # a measure
        target.alike(target.token(target.end)) & is_open_class(target.after),
    ]
    bracket = has(source.after, OPENS) & has(source.last, CAPITAL)  # as in Regulation (EC)
    goes_on = source.like_most(source.token(source.end)) & (~has(source.after, BREAK) | bracket)
    return _in_parts(sample, np.any(inside, axis=0), OFTEN) | _in_parts(sample, goes_on, NEARLY_ALL)


def _in_parts(sample: Sample, found: np.ndarray, share: float) -> np.ndarray:
    return sample.is_part & (sample.source.mean(found) > share)
