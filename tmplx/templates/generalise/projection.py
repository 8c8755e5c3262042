"""From the source words that are to vary, by the word links, to a template that holds together.

Where the two clash, a *wide* attempt frees more source words, and a narrow one fixes them or gives up.
"""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner
from tmplx.templates.annotate.flags import (
    CLOSES,
    CONTENT,
    DETERMINER,
    FUNCTION,
    HYPHEN,
    INFLECTED,
    LINKED,
    MISSED,
    NOUN,
    OPENS,
    PUNCT,
    STOP,
    WEAK,
)
from tmplx.templates.generalise import outcomes
from tmplx.templates.generalise.common_words import ABSENT

VARIABLES = 4  # free ones; a reader loses track of more
FREE_SLOTS = VARIABLES + 1  # on one side, so one variable may be split
REPAIRS = 8  # rounds; a template that needs more has lost most of its fixed words by then
FIXED, OPEN, CLAIMED = 0, -1, -2  # a label that is not a variable's number; a claimed word goes back to OPEN
AGAIN = -1  # the outcome of a step that changed which words vary


class Example(NamedTuple):
    """The pair that is being generalised."""

    source_flags: np.ndarray
    target_flags: np.ndarray
    links: np.ndarray
    target_partners: np.ndarray  # from matching its translation with the other pair's


@inner
def project(example: Example, wide: bool, source: np.ndarray, target: np.ndarray) -> int:
    """`source` comes in as 1 for the words that vary. Both go out with a label for each variable, or FIXED."""
    outcome = AGAIN
    for _ in range(REPAIRS):
        outcome = _tidy_source(example.source_flags, wide, source)
        if outcome == outcomes.TEMPLATE:
            outcome = _follow_links(example, wide, source, target)
        if outcome == outcomes.TEMPLATE:
            outcome = _find_unlinked(example, wide, source, target)
        if outcome == outcomes.TEMPLATE:
            outcome = _settle_target(example, wide, source, target)
        if outcome == outcomes.TEMPLATE:
            outcome = _check_edges(example, wide, source, target)
        if outcome != AGAIN:
            break
    if outcome == outcomes.SAME:
        target[:] = FIXED
    return outcomes.TANGLED if outcome == AGAIN else outcome


@inner
def run_end(labels: np.ndarray, begin: int) -> int:
    end = begin + 1
    while end < len(labels) and labels[end] == labels[begin]:
        end += 1
    return end


@inner
def unpaired(flags: np.ndarray) -> tuple[int, int]:
    """The brackets that close without having opened, and those that stay open."""
    closing = opening = 0
    for flag in flags:
        if flag & OPENS:
            opening += 1
        elif flag & CLOSES:
            closing, opening = (closing, opening - 1) if opening else (closing + 1, 0)
    return closing, opening


@inner
def _trim(flags: np.ndarray, begin: int, end: int) -> tuple[int, int]:
    """Leaves out punctuation at the edges, but for brackets whose partners are inside."""
    while begin < end:
        closing, opening = unpaired(flags[begin:end])
        first, last = flags[begin], flags[end - 1]
        if (first & PUNCT and not first & OPENS) or (first & OPENS and opening > unpaired(flags[begin + 1 : end])[1]):
            begin += 1
        elif (last & PUNCT and not last & CLOSES) or (last & CLOSES and closing > unpaired(flags[begin : end - 1])[0]):
            end -= 1
        else:
            break
    return begin, end


@inner
def _tidy_source(flags: np.ndarray, wide: bool, labels: np.ndarray) -> int:
    """Makes each run of varying words a phrase, and numbers the runs."""
    for i in range(len(labels)):
        labels[i] = labels[i] != FIXED
    count = stop = 0
    while stop < len(labels):
        start, stop = stop, run_end(labels, stop)
        if labels[start] == FIXED:
            continue
        begin, end = _trim(flags, start, stop)
        if wide and begin < end < len(flags) and flags[end - 1] & FUNCTION and not flags[end] & PUNCT:
            labels[end] = 1
            return AGAIN
        while begin < end < len(flags) and flags[end - 1] & FUNCTION and not flags[end] & STOP:
            begin, end = _trim(flags, begin, end - 1)
        closing, opening = unpaired(flags[begin:end])
        if closing or opening:
            if not wide:
                return outcomes.BRACKET
            while end < len(flags) and unpaired(flags[begin:end])[1]:
                end += 1
            while begin and unpaired(flags[begin:end])[0]:
                begin -= 1
            labels[begin:end] = 1
            return AGAIN
        content = False
        for flag in flags[begin:end]:
            content |= not flag & WEAK
        count += content
        labels[start:stop] = FIXED
        labels[begin:end] = count * content
    if not fixes(flags, labels, CONTENT):
        return outcomes.BARE
    return outcomes.SAME if not count else outcomes.SCATTERED if count > FREE_SLOTS else outcomes.TEMPLATE


@inner
def fixes(flags: np.ndarray, labels: np.ndarray, wanted: int) -> bool:
    """Whether a token with one of the `wanted` flags stays fixed."""
    found = False
    for i in range(len(labels)):
        found |= labels[i] == FIXED and flags[i] & wanted > 0
    return found


@inner
def _relabel(labels: np.ndarray, old: int, new: int) -> None:
    for i in range(len(labels)):
        if labels[i] == old:
            labels[i] = new


@inner
def _follow_links(example: Example, wide: bool, source: np.ndarray, target: np.ndarray) -> int:
    """Gives each linked target word its source word's label. Punctuation is too loosely linked to count."""
    source_flags, target_flags, links = example.source_flags, example.target_flags, example.links
    target[:] = OPEN
    for weak in (False, True):  # a function word's link counts only where no content word has one
        for link in range(len(links)):
            i, j = links[link, 0], links[link, 1]
            if (source_flags[i] | target_flags[j]) & PUNCT or (source_flags[i] & FUNCTION > 0) != weak:
                continue
            if target[j] == OPEN:
                target[j] = source[i]
            elif target[j] != source[i] and (not weak or target_flags[j] & FUNCTION):
                if target[j] == FIXED or source[i] == FIXED:
                    _set_linked(links, j, int(wide), source)
                    return AGAIN
                kept, merged = min(target[j], source[i]), max(target[j], source[i])  # a variable split in the source
                _relabel(source, merged, kept)
                _relabel(target, merged, kept)
    return outcomes.TEMPLATE


@inner
def _set_linked(links: np.ndarray, j: int, label: int, source: np.ndarray) -> None:
    for link in range(len(links)):
        if links[link, 1] == j:
            source[links[link, 0]] = label


@inner
def _extent(labels: np.ndarray, variable: int) -> tuple[int, int]:
    begin, end = len(labels), 0
    for i in range(len(labels)):
        if labels[i] == variable:
            begin, end = min(begin, i), i + 1
    return begin, end


@inner
def _is_loose(example: Example, target: np.ndarray, j: int) -> bool:
    """Whether a target word has no link and is not in the other translation, so may belong to a variable."""
    return target[j] == OPEN and example.target_partners[j] == ABSENT and not example.target_flags[j] & PUNCT


@inner
def _find_unlinked(example: Example, wide: bool, source: np.ndarray, target: np.ndarray) -> int:
    """A variable without links takes the loose target word, if there is just one."""
    flags, variables = example.source_flags, 0
    for variable in range(1, FREE_SLOTS + 1):
        variables += _extent(source, variable)[1] > 0
    for variable in range(1, FREE_SLOTS + 1):
        begin, end = _extent(source, variable)
        if not end or _extent(target, variable)[1]:
            continue
        loose = place = 0
        for j in range(len(target)):
            if (
                _is_loose(example, target, j)
                and example.target_flags[j] & MISSED
                and not example.target_flags[j] & FUNCTION
            ):
                loose, place = loose + 1, j
        if loose == 1:
            target[place] = variable
        elif not wide:
            _relabel(source, variable, FIXED)
            return AGAIN if variables > 1 else outcomes.UNLINKED
        else:
            return AGAIN if grow(flags, begin, end, True, source) else outcomes.UNLINKED
    return outcomes.TEMPLATE


@inner
def grow(flags: np.ndarray, begin: int, end: int, rightwards: bool, labels: np.ndarray) -> bool:
    """Frees a word beside a gap: on the side asked for, unless punctuation stands there."""
    after = end + (end < len(flags) and flags[end] & HYPHEN > 0)
    before = begin - 1 - (begin > 0 and flags[begin - 1] & HYPHEN > 0)
    right_free, left_free = after < len(flags) and not flags[after] & PUNCT, before >= 0 and not flags[before] & PUNCT
    if right_free and (rightwards or not left_free):
        labels[end : after + 1] = 1
    elif left_free:
        labels[before:begin] = 1
    return right_free or left_free


@inner
def _settle_target(example: Example, wide: bool, source: np.ndarray, target: np.ndarray) -> int:
    """Decides on the target tokens that have no label yet."""
    flags, links = example.target_flags, example.links
    for link in range(len(links)):
        i, j = links[link, 0], links[link, 1]
        if target[j] == OPEN and source[i] != FIXED and flags[j] & PUNCT and example.source_flags[i] & PUNCT:
            target[j] = CLAIMED
    stop = 0
    while stop < len(target):
        start = stop
        while stop < len(target) and target[stop] < FIXED:
            stop += 1
        before, after = target[start - 1] if start else FIXED, target[stop] if stop < len(target) else FIXED
        shared = False
        for j in range(start, stop):
            shared |= example.target_partners[j] != ABSENT and not flags[j] & PUNCT
        if before == after != FIXED and (wide or not shared):
            target[start:stop] = before
        else:
            low, high = start, stop
            while after and high > low and (target[high - 1] == CLAIMED or _is_loose(example, target, high - 1)):
                high -= 1
            while before and low < high and (target[low] == CLAIMED or _is_loose(example, target, low)):
                if flags[low] & FUNCTION and not _ends_clause(flags, low):
                    break
                low += 1
            target[start:low], target[low:high], target[high:stop] = before, FIXED, after
        stop += 1
    return outcomes.TEMPLATE


@inner
def _ends_clause(flags: np.ndarray, j: int) -> bool:
    return j + 1 == len(flags) or flags[j + 1] & STOP > 0


@inner
def _has_spare_word(flags: np.ndarray, labels: np.ndarray) -> bool:
    """Whether a fixed target word has no link, so that it may well translate a fixed source word that has none."""
    found = False
    for j in range(len(labels)):
        found |= labels[j] == FIXED and flags[j] & (CONTENT | LINKED) == CONTENT
    return found


@inner
def _hides_in_variable(flags: np.ndarray, labels: np.ndarray, i: int, strict: bool) -> int:
    """If a fixed source word lacks its usual link, the place of a variable beside it that may hold its translation."""
    missed = flags[i] & MISSED > 0 or flags[i] & (NOUN | LINKED) == NOUN
    if labels[i] == FIXED and missed and (strict or not flags[i] & FUNCTION):
        for step in (1, -1):
            k = i + step
            while 0 <= k < len(labels) and labels[k] == FIXED and flags[k] & (FUNCTION | HYPHEN):
                k += step
            if 0 <= k < len(labels) and labels[k] != FIXED and (step > 0 or not flags[i] & FUNCTION or k == i - 1):
                return k
    return -1


@inner
def _before_fixed_noun(flags: np.ndarray, labels: np.ndarray, begin: int, end: int) -> bool:
    """As in: die {1}-Datei, den {1} Wert."""
    modifier = end < len(labels) and labels[end] == FIXED and flags[end] & (HYPHEN | NOUN) > 0
    for flag in flags[begin:end]:
        modifier &= not flag & FUNCTION
    return modifier


@inner
def _article_before(flags: np.ndarray, labels: np.ndarray, j: int) -> int:
    """The place of a fixed article that must agree with the variable which begins at target position `j`."""
    end = run_end(labels, j)
    if not j or labels[j - 1] != FIXED or _before_fixed_noun(flags, labels, j, end):
        return -1
    k = j - 1
    while k and labels[k - 1] == FIXED and flags[k] & INFLECTED and not flags[k] & FUNCTION:
        k -= 1
    return k if flags[k] & INFLECTED and flags[k] & FUNCTION else -1


@inner
def _opens_with_article(flags: np.ndarray, labels: np.ndarray, variable: int) -> bool:
    begin, end = _extent(labels, variable)
    return end > 0 and flags[begin] & DETERMINER > 0


@inner
def _check_edges(example: Example, wide: bool, source: np.ndarray, target: np.ndarray) -> int:
    """Fixed words beside a variable must not depend on its filler."""
    source_flags, target_flags, links = example.source_flags, example.target_flags, example.links
    for i in range(0 if _has_spare_word(target_flags, target) else len(source)):
        k = _hides_in_variable(source_flags, source, i, wide)
        if k >= 0 and not (
            source_flags[i] & FUNCTION and _before_fixed_noun(source_flags, source, k, run_end(source, k))
        ):
            source[min(i, k) : max(i, k) + 1] = 1
            return AGAIN if wide else outcomes.HIDDEN
    for i in range(1, len(source) if wide else 0):
        if (
            source[i - 1] == FIXED != source[i]
            and source_flags[i - 1] & DETERMINER
            and _opens_with_article(target_flags, target, source[i])
        ):
            source[i - 1] = 1
            return AGAIN
    for j in range(len(target) - 1, 0, -1):
        if target[j] == FIXED or target[j - 1] != FIXED:
            continue
        k = _article_before(target_flags, target, j)
        if k >= 0 and not wide:
            return outcomes.AGREEMENT
        k = (
            j - 1
            if k < 0
            and wide
            and target_flags[j - 1] & INFLECTED
            and not _before_fixed_noun(target_flags, target, j, run_end(target, j))
            else k
        )
        if k == j - 1 and not target_flags[k] & LINKED:
            target[k] = target[j]
        elif k >= 0:
            for word in range(k, j):
                _set_linked(links, word, 1, source)
            return AGAIN
    return outcomes.TEMPLATE
