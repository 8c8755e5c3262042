"""The ways to choose which words of a sentence vary, given another sentence.

A strategy labels those words with 1. It returns whether projection may free more words to make the template hold.
"""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner, switch
from tmplx.templates.annotate.flags import CONTENT, FUNCTION, HYPHEN, PUNCT
from tmplx.templates.generalise.common_words import ABSENT
from tmplx.templates.generalise.projection import FIXED, grow, run_end

CONTENT_WEIGHT, OTHER_WEIGHT = 3, 2
SHORT_RUN = 2 * CONTENT_WEIGHT  # two content words, or three others, are worth keeping between two gaps
ANY_RUN = 1 << 30


class Comparison(NamedTuple):
    """One sentence against another."""

    flags: np.ndarray
    partners: np.ndarray  # from `match_words`
    other_length: int
    labels: np.ndarray


@inner
def keep_common_words(comparison: Comparison) -> bool:
    """Every common word stays, also one that stands elsewhere in the other sentence."""
    for i in range(len(comparison.labels)):
        comparison.labels[i] = comparison.partners[i] == ABSENT
    return False


@inner
def grow_rightwards(comparison: Comparison) -> bool:
    """Words in the same order stay. A gap that is empty in one sentence takes in the word to its right."""
    return _fit_both(comparison, True, 0)


@inner
def grow_leftwards(comparison: Comparison) -> bool:
    return _fit_both(comparison, False, 0)


@inner
def bridge_short_runs(comparison: Comparison) -> bool:
    """A word or two between two gaps give way."""
    return _fit_both(comparison, True, SHORT_RUN)


@inner
def keep_the_ends(comparison: Comparison) -> bool:
    """All that lies between the first gap and the last gives way."""
    return _fit_both(comparison, True, ANY_RUN)


STRATEGIES = keep_common_words, grow_rightwards, grow_leftwards, bridge_short_runs, keep_the_ends

apply_strategy = switch(STRATEGIES)


@inner
def _fit_both(comparison: Comparison, rightwards: bool, bridged: int) -> bool:
    """Aims at a template that fits both sentences. Runs between two gaps give way if they weigh below `bridged`."""
    flags, partners, labels = comparison.flags, comparison.partners, comparison.labels
    for i in range(len(labels)):
        labels[i] = partners[i] < 0
    begin = other_begin = 0
    for end in range(len(labels) + 1):
        other_end = partners[end] if end < len(labels) else comparison.other_length
        if other_end >= 0:
            if (begin == end) != (other_begin == other_end):
                grow(flags, begin, end, rightwards, labels)
            begin, other_begin = end + 1, other_end + 1
    end = 0
    while end < len(labels):
        begin, end = end, run_end(labels, end)
        if begin and end < len(labels) and labels[begin] == FIXED:
            slight, weight = True, 0  # function words alone never keep two gaps apart
            for flag in flags[begin:end]:
                slight &= flag & (FUNCTION | HYPHEN) > 0
                weight += 0 if flag & PUNCT else CONTENT_WEIGHT if flag & CONTENT else OTHER_WEIGHT
            if slight or weight < bridged:
                labels[begin:end] = 1
    return True
