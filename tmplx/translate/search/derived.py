"""Skeletons made on the spot, by generalising a fuzzy match against the new sentence."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner, row_of
from tmplx.corpus.bitext import LONGEST
from tmplx.templates.annotate.flags import FUNCTION
from tmplx.templates.generalise import outcomes
from tmplx.templates.generalise.candidates import LEFTWARDS, NARROW, RIGHTWARDS, open_gaps, sentence
from tmplx.templates.generalise.common_words import ABSENT, MOVED, match_words
from tmplx.templates.generalise.projection import SLOTS, Example, project
from tmplx.templates.matching import MOST_SLOTS, first_reading
from tmplx.translate.model.queries import Query
from tmplx.translate.model.segments import Segments
from tmplx.translate.search import features as f
from tmplx.translate.search.options import Options
from tmplx.translate.search.records import Record
from tmplx.translate.search.skeletons import TEXT, Fit, Skeletons, finish, fixed_words, start

IDENTICAL = 0.999  # a similarity of 1, but for rounding

# There is no other translation to tell whether an unlinked function word belongs to a variable, so both are tried.
WAYS = (RIGHTWARDS, RIGHTWARDS, NARROW, LEFTWARDS, LEFTWARDS)
FUNCTION_WORDS = (MOVED, ABSENT, MOVED, MOVED, ABSENT)


class DerivingWorkspace(NamedTuple):
    subsequences: np.ndarray  # for `match_words`
    source_partners: np.ndarray
    target_partners: np.ndarray
    source_labels: np.ndarray
    target_labels: np.ndarray
    source_pattern: np.ndarray
    target_pattern: np.ndarray
    reading: np.ndarray
    cuts: np.ndarray


def new_deriving_workspace(longest: int) -> DerivingWorkspace:
    return DerivingWorkspace(
        subsequences=np.zeros((LONGEST + 1) * (longest + 1), np.int16),
        source_partners=np.zeros(LONGEST, np.int16),
        target_partners=np.zeros(LONGEST, np.int16),
        source_labels=np.zeros(LONGEST, np.int16),
        target_labels=np.zeros(LONGEST, np.int16),
        source_pattern=np.zeros(LONGEST, np.int32),
        target_pattern=np.zeros(LONGEST, np.int32),
        reading=np.zeros((3, MOST_SLOTS), np.int32),
        cuts=np.zeros((2, SLOTS, 3), np.int16),
    )


@inner
def add_derived(
    segments: Segments,
    query: Query,
    match: Record,
    options: Options,
    workspace: DerivingWorkspace,
    skeletons: Skeletons,
    count: int,
) -> int:
    annotated, segment, cuts, partners = segments.annotated, match.segment, workspace.cuts, workspace.source_partners
    source, source_flags = sentence(annotated.source, segment)
    target, target_flags = sentence(annotated.target, segment)
    source_first, target_first = annotated.source.starts[segment], annotated.target.starts[segment]
    source_labels, target_labels = workspace.source_labels[: len(source)], workspace.target_labels[: len(target)]
    match_words(source, source_flags, query.tokens, workspace.subsequences, partners)
    example = Example(source_flags, target_flags, row_of(annotated.links, segment), workspace.target_partners)
    identical = match.similarity > IDENTICAL and len(source) == len(query.tokens)
    for variant in range(1 if identical else len(WAYS)):
        for j, flag in enumerate(target_flags):
            workspace.target_partners[j] = FUNCTION_WORDS[variant] if flag & FUNCTION else ABSENT
        open_gaps(source_flags, partners, len(query.tokens), WAYS[variant], source_labels)
        cuts[:] = 0
        wide = WAYS[variant] != NARROW
        if not identical and project(example, wide, source_labels, target_labels, cuts) != outcomes.TEMPLATE:
            continue
        start(skeletons, count)
        header, row = skeletons.headers[count], skeletons.features[count]
        size, row[f.SOURCE_SURPRISAL] = _cut(
            source_first, len(source), cuts[0], segments.source.surprisal_sums, workspace.source_pattern
        )
        source_pattern = workspace.source_pattern[:size]
        size, row[f.TARGET_SURPRISAL] = _cut(
            target_first, len(target), cuts[1], segments.target.surprisal_sums, workspace.target_pattern
        )
        for k, symbol in enumerate(source_pattern):
            source_pattern[k] = annotated.source.tokens[symbol] if symbol >= 0 else symbol
        slots = 0 if identical else first_reading(source_pattern, query.tokens, workspace.reading)
        if slots or identical:
            fit = Fit(source_pattern, workspace.target_pattern[:size], workspace.reading, slots)
            row[f.FIXED_WORDS], row[f.SIMILARITY] = fixed_words(query.flags, fit), match.similarity
            row[f.FIXED_BY_SIMILARITY] = row[f.FIXED_WORDS] * match.similarity
            header.segment = segment
            for index in np.ndindex(cuts.shape):
                header.cuts[index] = cuts[index]
            count = finish(fit, TEXT, options, skeletons, count)
    return count


@inner
def _cut(
    first: int, length: int, slots: np.ndarray, surprisal_sums: np.ndarray, pattern: np.ndarray
) -> tuple[int, float]:
    """Writes one side as places and variables. Returns its size, and the surprisal of its fixed tokens."""
    size = slot = i = 0
    surprisal = 0.0
    while i < length:
        if slot < SLOTS and slots[slot, 2] and slots[slot, 0] == i:
            pattern[size], i, slot = -slots[slot, 2], slots[slot, 1], slot + 1
        else:
            surprisal += surprisal_sums[first + i + 1] - surprisal_sums[first + i]
            pattern[size], i = first + i, i + 1
        size += 1
    return size, surprisal
