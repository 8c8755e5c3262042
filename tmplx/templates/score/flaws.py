"""The ways in which a template can cut a pair where no translator would."""

import numpy as np

from tmplx.compute.jit import inner
from tmplx.templates.annotate.flags import (
    CAPITAL,
    CONTENT,
    FUNCTION,
    INFLECTED,
    JOINT,
    LINKED,
    MISSED,
    NOUN,
    PUNCT,
    SAME,
    STOP,
    WEAK,
)
from tmplx.templates.generalise.projection import (
    FIXED,
    article_before,
    has_spare_word,
    hides_in_variable,
    run_end,
    unpaired,
)

LEAK, HIDDEN, ARTICLE, CUT_PHRASE, STRAY, LOOSE_SPLIT, THIN = range(FLAWS := 7)


@inner
def find_flaws(left: np.ndarray, right: np.ndarray, above: np.ndarray, below: np.ndarray, links: np.ndarray) -> int:
    """A bit for each flaw, from the marks of source and target and the variable, or FIXED, of each of their tokens."""
    flaws = _is_thin(left, above) << THIN
    flaws |= (above[-1] != FIXED and below[-1] == FIXED and left[-1] & right[-1] & STOP > 0) << LEAK
    for link in range(len(links)):
        i, j = links[link, 0], links[link, 1]
        flaws |= (above[i] != below[j] and not (left[i] | right[j]) & PUNCT) << LEAK
    for i in range(0 if has_spare_word(right, below) else len(above)):
        flaws |= (hides_in_variable(left, above, i, False) >= 0) << HIDDEN
    end = 0
    while end < len(above):
        begin, end = end, run_end(above, end)
        if above[begin] != FIXED:
            flaws |= _cuts_a_phrase(left, begin, end) << CUT_PHRASE
    end = 0
    while end < len(below):
        begin, end = end, run_end(below, end)
        if below[begin] != FIXED:
            flaws |= (article_before(right, below, begin) >= 0) << ARTICLE
            flaws |= _has_stray_word(right, begin, end) << STRAY
            flaws |= (unpaired(right[begin:end]) != (0, 0)) << CUT_PHRASE
    flaws |= (_is_loosely_split(left, above, links, 0) or _is_loosely_split(right, below, links, 1)) << LOOSE_SPLIT
    return flaws


@inner
def _is_thin(flags: np.ndarray, labels: np.ndarray) -> bool:
    """Whether the variables hold nearly all: just a word between two of them is fixed, or a mere subject."""
    words = fixed = variables = 0
    nominal = True
    for i in range(len(labels)):
        words, variables = words + (not flags[i] & PUNCT), max(variables, labels[i])
        if labels[i] == FIXED and not flags[i] & PUNCT:
            fixed, nominal = fixed + 1, nominal and flags[i] & (FUNCTION | NOUN | SAME) > 0
    if variables > 1:
        return 5 * fixed < 2 * words or fixed <= variables < words - fixed
    return fixed * (3 if nominal else 9) < words


@inner
def _cuts_a_phrase(flags: np.ndarray, begin: int, end: int) -> bool:
    """A filler may be part of a noun phrase or hold whole ones, but not reach into one from outside."""
    before, after = flags[begin - 1] if begin else STOP, flags[end] if end < len(flags) else STOP
    first, last = flags[begin], flags[end - 1]
    full = several_phrases = runs_on = False
    for k in range(begin, end):
        full |= not flags[k] & WEAK
        several_phrases |= flags[k] & (FUNCTION | STOP) > 0 and end - begin > 2
        runs_on |= (
            k + 2 < end
            and flags[k] & STOP > 0
            and flags[k + 1] & CAPITAL > 0
            and (flags[k + 1] | flags[k + 2]) & FUNCTION > 0
        )
    if not full or (runs_on and not before & STOP) or (last & FUNCTION and not after & STOP):
        return True
    joined_left, joined_right = before & CONTENT > 0 and first & NOUN > 0, last & CONTENT > 0 and after & NOUN > 0
    # A word without its link is half of a compound, whose translation is all in the fixed text.
    halved = end - begin > 1 and ((joined_left and first & MISSED > 0) or (joined_right and last & MISSED > 0))
    return (
        halved
        or (several_phrases and (joined_right or (joined_left and before & NOUN > 0)))
        or (several_phrases and (before | after) & JOINT > 0)
        or unpaired(flags[begin:end]) != (0, 0)
    )


@inner
def _has_stray_word(flags: np.ndarray, begin: int, end: int) -> bool:
    """Whether a target filler has words without links where they may belong to the fixed text, or the reverse."""
    for k in (begin, end - 1):
        if not flags[k] & (LINKED | PUNCT | INFLECTED) and (not flags[k] & MISSED or flags[k] & FUNCTION):
            return True
    loose = 0
    for flag in flags[begin:end]:
        loose += not flag & (LINKED | PUNCT)
    return (loose > 2 and 3 * loose > end - begin) or (
        end < len(flags) and end - begin > 3 and not flags[end] & (LINKED | WEAK)
    )


@inner
def _is_loosely_split(flags: np.ndarray, labels: np.ndarray, links: np.ndarray, side: int) -> bool:
    """Two parts belong together if one word is linked to both, or if the second looks like a final verb."""
    seen = end = 0
    while end < len(labels):
        begin, end = end, run_end(labels, end)
        if labels[begin] != FIXED and seen >> labels[begin] & 1:
            joined = side == 1 and _is_final_verb(flags, begin, end)
            for a in range(len(links)):
                for b in range(len(links) if begin <= links[a, side] < end else 0):
                    earlier = links[b, side] < begin and labels[links[b, side]] == labels[begin]
                    joined |= earlier and links[a, 1 - side] == links[b, 1 - side]
            return not joined
        seen |= 1 << labels[begin]
    return False


@inner
def _is_final_verb(flags: np.ndarray, begin: int, end: int) -> bool:
    last = end == len(flags) or flags[end] & PUNCT > 0 or end + 1 == len(flags)
    return (
        last
        and end - begin == 1
        and flags[begin] & (CONTENT | NOUN | CAPITAL) == CONTENT
        and not flags[begin - 1] & PUNCT
    )
