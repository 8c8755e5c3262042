"""Flaws of the fixed text."""

import numpy as np

from tmplx.templates.annotate.flags import (
    BREAK,
    CAPITAL,
    CLOSED_CLASS,
    CONTENT,
    COPIED,
    DETERMINER,
    FUNCTION,
    HYPHEN,
    INFLECTED,
    NAME,
    NEGATION,
    NOUN,
    NUMERIC,
    OPENS,
    PUNCT,
    SAME,
    SERIAL,
)
from tmplx.templates.generalise.cuts import SLOTS
from tmplx.templates.score.sample import OFTEN, Sample, has

LEAST_FIXED = 0.3  # of an example's words; below a third, a CAT tool's fuzzy match does as well
MOST_COPIED = 0.75  # of the fixed words; "git rebase: Optionen" still translates something
HALF_COPIED = 0.5  # is too much if one of them is a word that the corpus mostly translates
CLOSED_FRAME = 4  # function words and auxiliaries say something by themselves: "must be between {1} and"
LONE_WORD_FILLER = 3  # words: a single fixed word may govern a short phrase, as in "Delete {1}"


def untranslated(sample: Sample) -> np.ndarray:
    """A translation may keep names and terms, but not most of its words, nor a run of ordinary ones."""
    target, material = sample.target, sample.material
    copied = 1 - target.count(CONTENT, SAME) / np.maximum(target.count(CONTENT), 1)
    mostly = copied > np.where(target.fixed(material.foreign) > OFTEN, HALF_COPIED, MOST_COPIED)
    return mostly | (target.mean(target.whole.sum(material.foreign_runs) > 0) > OFTEN)


def lost_negation(sample: Sample) -> np.ndarray:
    return (sample.source.count(NEGATION) > OFTEN) != (sample.target.count(NEGATION) > OFTEN)


def added_aside(sample: Sample) -> np.ndarray:
    """A translator's note in brackets mostly depends on where the sentence stood."""
    source, target = (side.count(OPENS) - side.count(OPENS, BREAK) for side in (sample.source, sample.target))
    return target - source > OFTEN


def frozen_serial(sample: Sample) -> np.ndarray:
    return np.minimum(sample.source.count(SERIAL), sample.target.count(SERIAL)) > OFTEN


def frozen_name(sample: Sample) -> np.ndarray:
    source = sample.source
    return (source.count(NAME) > 0) & (source.worst(source.fillers.count(NAME) > 0) > 0) & (sample.support == 1)


def bare(sample: Sample) -> np.ndarray:
    source = sample.source
    fixed, varying = source.count(0, PUNCT | COPIED), source.total(source.fillers.count(0, PUNCT | COPIED))
    telling = source.count(CONTENT, CLOSED_CLASS | NAME)
    lone = (fixed < 2) & (
        (varying > LONE_WORD_FILLER) | sample.is_part & ((varying > 0) | (sample.target.count(0, PUNCT) < 2))
    )
    return (fixed < LEAST_FIXED * (fixed + varying)) | lone | (telling < OFTEN) & (fixed < CLOSED_FRAME)


def table_row(sample: Sample) -> np.ndarray:
    slots = sample.source.slots
    adjacent = has(slots.first, NUMERIC) & has(slots.after, NUMERIC)
    return np.bincount(slots.groups // SLOTS, adjacent, len(sample.support)) > OFTEN * sample.examples.lengths


def leaking_link(sample: Sample) -> np.ndarray:
    return sample.source.mean(sample.leaks > 0) > OFTEN


def fixed_article(sample: Sample) -> np.ndarray:
    """A modifier before a fixed noun is free to vary: die {1}-Datei, den {1} Wert."""
    fillers = sample.target.fillers
    modifier = has(fillers.after, HYPHEN | NOUN) & (fillers.count(FUNCTION) == 0)
    earlier = fillers.at(fillers.begin - 2)
    adjective = has(fillers.before, INFLECTED) & ~has(fillers.before, CAPITAL) & has(earlier, DETERMINER)
    article = has(fillers.before, DETERMINER) & has(fillers.before, INFLECTED)
    return sample.target.worst((article | adjective) & ~modifier) > OFTEN
