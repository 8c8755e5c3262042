"""Flaws of what the variables hold."""

import numpy as np

from tmplx.templates.annotate.flags import (
    BREAK,
    CAPITAL,
    CLOSED_CLASS,
    CLOSES,
    CONTENT,
    COPIED,
    DETERMINER,
    FUNCTION,
    INFLECTED,
    JOINT,
    LINKED,
    MISSED,
    NAME,
    NEGATION,
    NOUN,
    OPENS,
    PREPOSITION,
    PUNCT,
    SAME,
    SENTENCE,
    STOP,
    TRANSLATED,
    UNIT,
    WEAK,
)
from tmplx.templates.generalise.cuts import SLOTS
from tmplx.templates.score.sample import MOSTLY, OFTEN, Cut, Sample, has, is_open_class

HEADING = 4  # words; if all have capitals, these mark no name
FEW = 3  # examples, among which each one counts


def cut_word(sample: Sample) -> np.ndarray:
    """A name may be half of a target compound, as in {1}-Datei, and so may a noun."""
    source, target = sample.source.fillers, sample.target.fillers
    joined = has(source.before | source.after | source.first | source.last, JOINT)
    named = has(source.first, NAME) & has(source.before, NAME) | has(source.last, NAME) & has(source.after, NAME)
    compound = has(target.before | target.after, JOINT) & (target.count(FUNCTION | BREAK) > 0)
    dangling = has(target.first | target.last, JOINT)
    return (sample.source.worst(joined | named) > OFTEN) | (sample.target.worst(compound | dangling) > OFTEN)


def cut_bracket(sample: Sample) -> np.ndarray:
    def cuts(side: Cut) -> np.ndarray:
        unpaired = side.worst(side.fillers.count(OPENS) != side.fillers.count(CLOSES)) > OFTEN
        return unpaired | (abs(side.count(OPENS) - side.count(CLOSES)) > OFTEN)

    return cuts(sample.source) | cuts(sample.target)


def cut_phrase(sample: Sample) -> np.ndarray:
    """A filler may be one word of a noun phrase or hold whole ones, but not reach into one from outside."""
    fillers, others = sample.source.fillers, sample.target.fillers
    several = (fillers.count(FUNCTION | BREAK) > 0) & (fillers.size > 2)
    modifiers = (
        several | has(fillers.first, DETERMINER) | (fillers.size > 1) & ~has(fillers.last, CAPITAL | CLOSES | SAME)
    )
    into_next = modifiers & has(fillers.last, CONTENT) & has(fillers.after, NOUN)
    half_compound = has(fillers.first, DETERMINER) & is_open_class(fillers.after) & ~has(fillers.after, TRANSLATED)
    into_last = has(fillers.before, NOUN) & (several & has(fillers.first, NOUN) | has(fillers.first, PREPOSITION))
    unquoted = (
        (several | sample.is_split[fillers.groups // SLOTS]) & has(fillers.after, OPENS) & ~has(fillers.after, BREAK)
    )
    headless = has(others.first, DETERMINER) & has(others.after, NOUN) & ~has(others.last, CAPITAL | CLOSES | COPIED)
    return (
        np.maximum(sample.source.worst(into_next | half_compound | into_last | unquoted), sample.target.worst(headless))
        > OFTEN
    )


def no_phrase(sample: Sample) -> np.ndarray:
    """A filler has a content word, ends where a phrase can, and stays within its clause."""
    fillers = sample.source.fillers
    unfinished = has(fillers.last, FUNCTION | CLOSED_CLASS | NEGATION) & ~has(fillers.after, STOP)
    with_verb = (
        (fillers.size > 1) & is_open_class(fillers.last) & ~has(fillers.last, NOUN | NAME) & ~has(fillers.after, PUNCT)
    )
    runs_on = has(fillers.after, CAPITAL) & has(fillers.after, CLOSED_CLASS) & ~has(fillers.after, SENTENCE)
    clauses = fillers.count(BREAK, OPENS | CLOSES) > 0
    return sample.source.worst(unfinished | with_verb | runs_on | clauses | (fillers.count(0, WEAK) == 0)) > OFTEN


def unlike_fillers(sample: Sample) -> np.ndarray:
    """Among few examples, one that holds several phrases where another holds one has mostly been cut short."""
    fillers = sample.source.fillers
    several = fillers.count(CLOSED_CLASS | BREAK) > has(fillers.first, DETERMINER)
    delimited = has(fillers.before, BREAK | OPENS) & has(fillers.after, BREAK | CLOSES)
    return (sample.source.worst(~fillers.alike(several) & ~delimited) > OFTEN) & (sample.support <= FEW)


def cut_reference(sample: Sample) -> np.ndarray:
    """A unit stays with the word that says what it is: Article 5, 10 mg, directory %s."""
    fillers = sample.source.fillers
    measure = has(fillers.last, UNIT) & (fillers.size > 1) & is_open_class(fillers.after)
    label = has(fillers.after, UNIT) & ~has(fillers.last, NAME)
    return sample.source.worst(measure | label | has(fillers.before, UNIT)) > OFTEN


def cut_title(sample: Sample) -> np.ndarray:
    """Capitalised words in a row are one name: the European Community. A copied one may stand apart: Annex IV."""
    fillers = sample.source.fillers
    inner = ~has(fillers.before, SENTENCE) & (fillers.position > 1) & ~has(fillers.at(fillers.begin - 2), BREAK)
    begins = inner & has(fillers.before & fillers.first, CAPITAL) & ~has(fillers.before | fillers.first, NAME)
    ends = (
        has(fillers.after & fillers.last, CAPITAL)
        & ~has(fillers.after | fillers.last, NAME | SENTENCE)
        & (fillers.position > 0)
    )
    whole = sample.source.whole
    heading = (whole.count(0, CAPITAL | PUNCT | COPIED) == 0) & (whole.count(CAPITAL) >= HEADING)
    return (sample.source.worst(begins | ends) > OFTEN) & (sample.source.mean(heading) < OFTEN)


def constant_filler(sample: Sample) -> np.ndarray:
    fillers = sample.source.fillers
    return (sample.source.worst(~fillers.varied) > 0) & (sample.support > 1)


def unproven_variable(sample: Sample) -> np.ndarray:
    """One example shows where a name or a quotation ends, but not what else would change with a translated word."""
    fillers = sample.source.fillers
    evident = (fillers.count(0, NAME | PUNCT | COPIED) == 0) | has(fillers.before, OPENS) & has(fillers.after, CLOSES)
    return (sample.source.worst(~evident) > 0) & (sample.support == 1)


def untyped_unit(sample: Sample) -> np.ndarray:
    """The same template with a typed variable does better. A number that a noun names ends its phrase: Article 5."""
    fillers = sample.source.fillers
    return (
        sample.source.worst(has(fillers.first, UNIT) & ((fillers.size == 1) | is_open_class(fillers.before))) > MOSTLY
    )


def shared_word(sample: Sample) -> np.ndarray:
    """An article goes with its noun. A source noun may be half of a compound, and then cannot be fixed."""

    def shares(side: Cut, exempt: int) -> np.ndarray:
        fillers = side.fillers
        first = fillers.alike(fillers.token(fillers.begin)) & ~has(fillers.first, exempt | DETERMINER | PUNCT | COPIED)
        first &= ~(has(fillers.first, NAME) & has(fillers.at(fillers.begin + 1), JOINT))  # as in AB-14
        last = fillers.alike(fillers.token(fillers.end - 1)) & ~has(fillers.last, exempt | PUNCT | COPIED)
        return side.worst((first | last) & fillers.varied) > 0

    return shares(sample.source, NOUN) | shares(sample.target, 0)


def stray_word(sample: Sample) -> np.ndarray:
    """A word without a link at a filler's edge may well translate something fixed."""

    def loose(flags: np.ndarray) -> np.ndarray:
        return ~has(flags, LINKED | PUNCT | INFLECTED) & (~has(flags, MISSED) | has(flags, FUNCTION))

    fillers = sample.target.fillers
    unlinked = fillers.count(0, LINKED | PUNCT)
    return (
        sample.target.worst(loose(fillers.first) | loose(fillers.last) | (unlinked > 2) & (3 * unlinked > fillers.size))
        > OFTEN
    )


def loose_split(sample: Sample) -> np.ndarray:
    """The second part of a split variable is a lone verb or particle at the end of a clause."""

    def loose(side: Cut) -> np.ndarray:
        symbols, fillers = side.symbols, side.fillers
        second = np.tril(symbols[:, :, None] == symbols[:, None, :], -1).any(axis=2).ravel()[fillers.groups]
        final = (fillers.size == 1) & has(fillers.after, PUNCT) & ~has(fillers.first, CAPITAL | NOUN | COPIED)
        return side.worst(second & ~final) > OFTEN

    return loose(sample.source) | loose(sample.target)
