"""Skeletons made on the spot, by generalising a fuzzy match against the new sentence."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner, row_of
from tmplx.corpus.bitext import LONGEST
from tmplx.templates.annotate.flags import FUNCTION, Sentence, sentence
from tmplx.templates.generalise import outcomes
from tmplx.templates.generalise.common_words import ABSENT, MOVED, match_words
from tmplx.templates.generalise.comparison import Workspace, new_workspace
from tmplx.templates.generalise.cuts import SLOTS, clear, write_cuts
from tmplx.templates.generalise.projection import Example, project
from tmplx.templates.generalise.strategies import (
    STRATEGIES,
    Comparison,
    apply_strategy,
    grow_leftwards,
    grow_rightwards,
    keep_common_words,
)
from tmplx.templates.matching import IN_SENTENCE, Pattern, Reading, first_reading, new_reading
from tmplx.templates.symbols import SLOT, SOURCE, TARGET, write_places
from tmplx.translate.model.queries import Query
from tmplx.translate.model.segments import Segments
from tmplx.translate.search import features as f
from tmplx.translate.search.options import Options
from tmplx.translate.search.records import Record
from tmplx.translate.search.skeletons import TEXT, Fit, Skeletons, finish, fixed_words, start

IDENTICAL = 0.999  # a similarity of 1, but for rounding

# There is no other translation to tell whether an unlinked function word belongs to a variable, so both are tried.
WAYS = tuple(
    map(STRATEGIES.index, (grow_rightwards, grow_rightwards, keep_common_words, grow_leftwards, grow_leftwards))
)
FUNCTION_WORDS = (MOVED, ABSENT, MOVED, MOVED, ABSENT)


class DerivingWorkspace(NamedTuple):
    comparing: Workspace
    source_pattern: np.ndarray
    target_pattern: np.ndarray
    reading: Reading
    cuts: np.ndarray


def new_deriving_workspace(longest: int) -> DerivingWorkspace:
    patterns = np.zeros(LONGEST, np.int32), np.zeros(LONGEST, np.int32)
    return DerivingWorkspace(new_workspace(longest), *patterns, new_reading(), np.zeros((2, SLOTS), SLOT))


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
    annotated, segment, cuts, work = segments.annotated, match.segment, workspace.cuts, workspace.comparing
    source, target = sentence(annotated.source, segment), sentence(annotated.target, segment)
    source_labels, target_labels = work.source_labels[: len(source.tokens)], work.target_labels[: len(target.tokens)]
    match_words(source.tokens, source.flags, query.tokens, work.table, work.source_partners)
    comparison = Comparison(source.flags, work.source_partners, len(query.tokens), source_labels)
    example = Example(source.flags, target.flags, row_of(annotated.links, segment), work.target_partners)
    identical = match.similarity > IDENTICAL and len(source.tokens) == len(query.tokens)
    for variant in range(1 if identical else len(WAYS)):
        for j, flag in enumerate(target.flags):
            work.target_partners[j] = FUNCTION_WORDS[variant] if flag & FUNCTION else ABSENT
        wide = apply_strategy(WAYS[variant], comparison)
        clear(cuts)
        if not identical and (
            project(example, wide, source_labels, target_labels) != outcomes.TEMPLATE
            or write_cuts(example, source_labels, target_labels, cuts) != outcomes.TEMPLATE
        ):
            continue
        start(skeletons, count)
        header, row = skeletons.headers[count], skeletons.features[count]
        source_pattern = workspace.source_pattern[
            : write_places(0, len(source.tokens), cuts[SOURCE], workspace.source_pattern)
        ]
        target_pattern = workspace.target_pattern[
            : write_places(0, len(target.tokens), cuts[TARGET], workspace.target_pattern)
        ]
        row[f.SOURCE_SURPRISAL] = _place(
            source_pattern, annotated.source.starts[segment], segments.source.surprisal_sums
        )
        row[f.TARGET_SURPRISAL] = _place(
            target_pattern, annotated.target.starts[segment], segments.target.surprisal_sums
        )
        for k, symbol in enumerate(source_pattern):
            source_pattern[k] = annotated.source.tokens[symbol] if symbol >= 0 else symbol
        pattern, new = Pattern(source_pattern, IN_SENTENCE), Sentence(query.tokens, query.flags)
        slots = 0 if identical else first_reading(pattern, new, workspace.reading)
        if slots or identical:
            fit = Fit(source_pattern, target_pattern, workspace.reading, slots, len(query.tokens))
            row[f.FIXED_WORDS], row[f.SIMILARITY] = fixed_words(query.flags, fit), match.similarity
            row[f.FIXED_BY_SIMILARITY] = row[f.FIXED_WORDS] * match.similarity
            header.segment = segment
            for index in np.ndindex(cuts.shape):
                slot = cuts[index]
                header.begins[index], header.ends[index], header.symbols[index] = (
                    slot["begin"],
                    slot["end"],
                    slot["symbol"],
                )
            count = finish(fit, TEXT, options, skeletons, count)
    return count


@inner
def _place(pattern: np.ndarray, first: int, surprisal_sums: np.ndarray) -> float:
    """Counts a pattern's places from the start of the corpus. Returns the surprisal of its fixed tokens."""
    surprisal = 0.0
    for k, place in enumerate(pattern):
        if place >= 0:
            pattern[k] = first + place
            surprisal += surprisal_sums[first + place + 1] - surprisal_sums[first + place]
    return surprisal
