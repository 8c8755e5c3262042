"""Plans made on the spot, by generalising a segment of the corpus against the new sentence."""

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
from tmplx.translate.search.skeletons import CUTS, FACTS, SEGMENT, TEXT, Plans, finish, fixed_words, start

# There is no other translation to tell whether an unlinked function word belongs to a variable, so both are tried.
WAYS = (RIGHTWARDS, RIGHTWARDS, NARROW, LEFTWARDS, LEFTWARDS)
FUNCTION_WORDS = (MOVED, ABSENT, MOVED, MOVED, ABSENT)


class Bench(NamedTuple):
    """Scratch space."""

    table: np.ndarray
    lines: np.ndarray
    patterns: np.ndarray
    reading: np.ndarray
    cuts: np.ndarray


def new_bench(longest: int) -> Bench:
    return Bench(
        np.zeros((LONGEST + 1) * (longest + 1), np.int16),
        np.zeros((4, LONGEST), np.int16),
        np.zeros((2, 4 * LONGEST), np.int32),
        np.zeros((3, MOST_SLOTS), np.int32),
        np.zeros((2, SLOTS, 3), np.int16),
    )


@inner
def add_derived(
    segments: Segments,
    forms: np.ndarray,
    query: Query,
    segment: int,
    nearness: float,
    options: Options,
    bench: Bench,
    plans: Plans,
    count: int,
) -> int:
    annotated, cuts = segments.annotated, bench.cuts
    (source, source_flags), (target, target_flags) = (
        sentence(annotated.source, segment),
        sentence(annotated.target, segment),
    )
    partners, labels, target_labels = bench.lines[0], bench.lines[2, : len(source)], bench.lines[3, : len(target)]
    match_words(source, source_flags, query.tokens, bench.table, partners)
    example = Example(source_flags, target_flags, row_of(annotated.links, segment), bench.lines[1])
    identical = nearness > 0.999 and len(source) == len(query.tokens)
    for variant in range(1 if identical else len(WAYS)):
        for j, flag in enumerate(target_flags):
            bench.lines[1, j] = FUNCTION_WORDS[variant] if flag & FUNCTION else ABSENT
        open_gaps(source_flags, partners, len(query.tokens), WAYS[variant], labels)
        cuts[:] = 0
        if (
            not identical
            and project(example, WAYS[variant] != NARROW, labels, target_labels, cuts) != outcomes.TEMPLATE
        ):
            continue
        start(plans, count)
        row, above, below = plans.features[count], annotated.source.starts[segment], annotated.target.starts[segment]
        size, row[f.SOURCE_SURPRISE] = _cut(
            above, len(source), cuts[0], segments.source.surprise_sums, bench.patterns[0]
        )
        left = bench.patterns[0, :size]
        size, row[f.TARGET_SURPRISE] = _cut(
            below, len(target), cuts[1], segments.target.surprise_sums, bench.patterns[1]
        )
        for k, symbol in enumerate(left):
            left[k] = annotated.source.tokens[symbol] if symbol >= 0 else symbol
        slots = 0 if identical else first_reading(left, query.tokens, bench.reading)
        if slots or identical:
            fixed = fixed_words(query.flags, bench.reading, slots)
            row[f.FIXED_WORDS], row[f.FIXED_NEARNESS], row[f.NEARNESS] = fixed, fixed * nearness, nearness
            plans.facts[count, SEGMENT] = segment
            for k in range(FACTS - CUTS):
                plans.facts[count, CUTS + k] = cuts[k // (3 * SLOTS), k // 3 % SLOTS, k % 3]
            count = finish((left, bench.patterns[1, :size]), bench.reading, slots, TEXT, forms, options, plans, count)
    return count


@inner
def _cut(
    first: int, length: int, slots: np.ndarray, surprise_sums: np.ndarray, pattern: np.ndarray
) -> tuple[int, float]:
    """Writes one side as places and variables. Returns its size, and the surprise of its fixed tokens."""
    size = slot = i = 0
    surprise = 0.0
    while i < length:
        if slot < SLOTS and slots[slot, 2] and slots[slot, 0] == i:
            pattern[size], i, slot = -slots[slot, 2], slots[slot, 1], slot + 1
        else:
            surprise += surprise_sums[first + i + 1] - surprise_sums[first + i]
            pattern[size], i = first + i, i + 1
        size += 1
    return size, surprise
