"""Fuzzy-match repair (Ortega, Sánchez-Martínez and Forcada 2016): a stored target, changed only where its source was.

An *edit* is a run of stored source tokens and the run of new ones that stands in its place. Either may be empty.
"""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inlined, inner
from tmplx.corpus.bitext import LONGEST
from tmplx.templates.annotate.flags import (
    BREAK,
    CLOSES,
    CODE,
    CONTENT,
    COPIED,
    DATE,
    FUNCTION,
    HYPHEN,
    INSIDE,
    NEGATION,
    OPENS,
    PUNCT,
    SAME,
    UNIT,
    WEAK,
)
from tmplx.templates.generalise.common_words import ABSENT, match_words
from tmplx.translate.model.queries import Query
from tmplx.translate.model.segments import Segments
from tmplx.translate.model.token_table import TokenTable
from tmplx.translate.search import features as f
from tmplx.translate.search.records import Record, record
from tmplx.translate.search.skeletons import (
    MOST_UNDONE,
    NONE,
    TEXT,
    WORDS,
    Skeletons,
    admit,
    append,
    count_words,
    final_marks,
    start,
)

# The links cannot show what else a change touches, so a match is repaired in several ways.
LEFT, RIGHT = 1, 2  # an edit takes in the word on that side, which may agree or form a compound with it
ARTICLE = 4  # it takes in an unlinked function word before its translation; new words go after the word they follow
CONTENT_ONLY = 8  # an edit of function words is left undone
COPIES_ONLY = 16  # so is all but the swapping of numbers and names, as in a CAT tool
WAYS = 0, LEFT | ARTICLE, RIGHT | CONTENT_ONLY, CONTENT_ONLY, ARTICLE, COPIES_ONLY, LEFT | RIGHT | ARTICLE
STYLISTIC = BREAK | HYPHEN | OPENS | CLOSES  # marks that each language sets by its own rules
OFFERED = 0.6  # the similarity from which a CAT tool shows a match; a worse one counts only if it is fully repaired
REACH = 3  # tokens: how far the words of one compound lie apart, or an unlinked translation from its neighbour's

EDIT = record(
    begin=int,  # places in the stored source
    end=int,
    first=int,  # tokens of the new sentence
    stop=int,
    place=int,  # in the stored target, before which the new words go; NONE if the edit is left undone
)


class RepairWorkspace(NamedTuple):
    subsequences: np.ndarray  # for `match_words`
    common: np.ndarray  # for each stored token its position in the new sentence, or less than 0
    partners: np.ndarray  # the same, without the tokens that the edits take in
    edits: np.ndarray
    removed: np.ndarray  # for each token of the stored target


class Repair(NamedTuple):
    """A stored segment beside a new sentence. The ends are those before the final marks."""

    segments: Segments
    flags: np.ndarray  # of the new sentence
    source_first: int
    source_end: int
    target_first: int
    target_end: int
    end: int
    workspace: RepairWorkspace


def new_repair_workspace(longest: int) -> RepairWorkspace:
    return RepairWorkspace(
        np.zeros((LONGEST + 1) * (longest + 1), np.int16),
        np.zeros(LONGEST, np.int16),
        np.zeros(LONGEST, np.int16),
        np.zeros(LONGEST + 1, EDIT),
        np.zeros(LONGEST, bool),
    )


@inner
def add_repairs(
    segments: Segments,
    table: TokenTable,
    query: Query,
    match: Record,
    ways: int,
    workspace: RepairWorkspace,
    skeletons: Skeletons,
    count: int,
) -> int:
    """A skeleton for each of the first `ways`."""
    source, target, _ = segments.annotated
    first, stop = source.starts[match.segment], source.starts[match.segment + 1]
    target_first, target_stop = target.starts[match.segment], target.starts[match.segment + 1]
    source_end, end = first + final_marks(source.flags[first:stop]), final_marks(query.flags)
    target_end = target_first + final_marks(target.flags[target_first:target_stop])
    repair = Repair(segments, query.flags, first, source_end, target_first, target_end, end, workspace)
    _find_common(repair, table.copy_keys, query)
    same_marks = stop - source_end == len(query.tokens) - end
    for k in range(stop - source_end if same_marks else 0):
        same_marks &= source.tokens[source_end + k] == query.tokens[end + k]
    for way in range(ways):
        start(skeletons, count)
        header, row = skeletons.headers[count], skeletons.features[count]
        edits = workspace.edits[: _find_edits(repair, WAYS[way])]
        workspace.removed[: target_end - target_first] = False
        row[f.FIXED_WORDS] = count_words(query.flags)
        for edit in edits:
            _place(repair, edit, WAYS[way], row)
            row[f.FIXED_WORDS] -= count_words(query.flags[edit.first : edit.stop])
            if edit.place == NONE and _changed(repair, edit, 0, PUNCT) + _changed(repair, edit, PUNCT, STYLISTIC):
                own, header.undone = header.edits[header.undone % MOST_UNDONE], header.undone + 1
                own[0], own[1], own[2], own[3] = edit.begin, edit.end, edit.first, edit.stop
        _lay(repair, edits, skeletons, count)
        if not same_marks and end < len(query.tokens):
            append(skeletons, count, WORDS, end, len(query.tokens))
        elif same_marks and target_end < target_stop:
            append(skeletons, count, TEXT, target_end, target_stop)
        header.segment, header.same_case = match.segment, segments.cases[first] == query.cases[0]
        row[f.SIMILARITY], row[f.FIXED_BY_SIMILARITY] = match.similarity, row[f.FIXED_WORDS] * match.similarity
        row[f.REPAIRED], header.intact = 1, not len(edits)
        if row[f.FIXED_WORDS] and header.undone <= MOST_UNDONE * (match.similarity >= OFFERED):
            count = admit(skeletons, count)
    return count


@inner
def _find_common(repair: Repair, copy_keys: np.ndarray, query: Query) -> None:
    """Dates and signed numbers are common only as a whole, and a placeholder only if the target has it as it is."""
    source, first, end = repair.segments.annotated.source, repair.source_first, repair.source_end
    flags, common = source.flags[first:end], repair.workspace.common[: end - first]
    match_words(source.tokens[first:end], flags, query.tokens[: repair.end], repair.workspace.subsequences, common)
    for i in range(len(common)):
        linked = repair.segments.source.last_link[first + i]
        if (
            flags[i] & CODE
            and min(linked, common[i]) >= 0
            and copy_keys[linked] != copy_keys[query.first_place + common[i]]
        ):
            common[i] = ABSENT
    for step in (1, -1):
        for i in range(len(common)) if step > 0 else range(len(common) - 1, -1, -1):
            k, joint = common[i], step < 0  # the token before or after it, in the direction that was done
            if k >= 0 and ((flags[i] | repair.flags[k]) & DATE or not 0 <= query.given[k] <= 1):
                stored = i + joint < len(flags) and flags[i + joint] & INSIDE > 0
                new = k + joint < repair.end and repair.flags[k + joint] & INSIDE > 0
                if stored != new or (stored and common[i - step] != k - step):
                    common[i] = ABSENT


@inner
def _find_edits(repair: Repair, way: int) -> int:
    """An edit takes in all the words that share a target word with one of its own."""
    first, (_, common, partners, edits, _) = repair.source_first, repair.workspace
    length, flags, linked = repair.source_end - first, repair.segments.annotated.source.flags, repair.segments.target
    f.copy(common[:length], partners)
    for edit in edits[: _list_edits(repair) if way & (LEFT | RIGHT) else 0]:
        if _changed(repair, edit, CONTENT, UNIT) and not _is_copy(repair, edit):
            for side, place in ((LEFT, edit.begin - 1), (RIGHT, edit.end)):
                if way & side and first <= place < repair.source_end and not flags[place] & (PUNCT | COPIED | UNIT):
                    partners[place - first] = ABSENT
    for j in range(repair.target_first, repair.target_end):
        low, high = linked.first_link[j] - first, min(linked.last_link[j] - first + 1, length)
        if 1 < high - low <= REACH + 1 and not 0 <= partners[low] == partners[high - 1] - (high - 1 - low):
            for i in range(low, high):
                partners[i] = ABSENT
    return _list_edits(repair)


@inner
def _list_edits(repair: Repair) -> int:
    first, partners, count, begin, new = repair.source_first, repair.workspace.partners, 0, repair.source_first, 0
    for place in range(first, repair.source_end + 1):
        partner = partners[place - first] if place < repair.source_end else repair.end
        if partner >= 0:
            edit = repair.workspace.edits[count]
            edit.begin, edit.end, edit.first, edit.stop = begin, place, new, partner
            count, begin, new = count + (begin < place or new < partner), place + 1, partner + 1
    return count


@inlined
def _counts(flag: int, wanted: int, unwanted: int) -> bool:
    return (not wanted or flag & wanted > 0) and not flag & unwanted


@inner
def _changed_old(repair: Repair, edit: Record, wanted: int, unwanted: int) -> int:
    """The stored tokens that the new sentence lacks, and that have one of the `wanted` flags, if any are given."""
    count, flags = 0, repair.segments.annotated.source.flags
    for place in range(edit.begin, edit.end):
        count += repair.workspace.common[place - repair.source_first] < 0 and _counts(flags[place], wanted, unwanted)
    return count


@inner
def _changed_new(repair: Repair, edit: Record, wanted: int, unwanted: int) -> int:
    count = 0
    for k in range(edit.first, edit.stop):
        count += _counts(repair.flags[k], wanted, unwanted)
    for k in repair.workspace.common[edit.begin - repair.source_first : edit.end - repair.source_first]:
        count -= k >= 0 and _counts(repair.flags[k], wanted, unwanted)
    return count


@inner
def _changed(repair: Repair, edit: Record, wanted: int, unwanted: int) -> int:
    return _changed_old(repair, edit, wanted, unwanted) + _changed_new(repair, edit, wanted, unwanted)


@inner
def _is_copy(repair: Repair, edit: Record) -> bool:
    """Whether all that it takes out stands in the target as it is."""
    return edit.begin < edit.end and not _changed_old(repair, edit, 0, SAME | UNIT | PUNCT)


@inner
def _place(repair: Repair, edit: Record, way: int, row: np.ndarray) -> None:
    """Removes the translation of what an edit takes out, and finds the place for what it brings."""
    old, new = _changed_old(repair, edit, 0, WEAK), _changed_new(repair, edit, 0, WEAK)
    weak = not old + new and not _changed(repair, edit, NEGATION | UNIT, 0) + _changed(repair, edit, PUNCT, STYLISTIC)
    edit.place = NONE
    if not (way & CONTENT_ONLY and weak) and not (way & COPIES_ONLY and not _is_copy(repair, edit)):
        edit.place = _remove_linked(repair, edit, row)
        if edit.place == NONE and old:
            edit.place = _remove_unlinked(repair, edit, row)
        elif edit.place == NONE:
            edit.place = _neighbour(repair, edit, way & ARTICLE > 0)
            row[f.INSERTIONS] += edit.first < edit.stop
            return
    if edit.place == NONE:
        row[f.LEFT_OUT] += new
        row[f.LEFT_IN] += old
        row[f.IGNORED] += _changed(repair, edit, FUNCTION, 0)
        row[f.IGNORED_MARKS] += _changed(repair, edit, PUNCT, 0)
    elif way & ARTICLE and edit.place > repair.target_first and _is_free(repair, edit.place - 1, FUNCTION):
        repair.workspace.removed[edit.place - 1 - repair.target_first] = True
        row[f.ARTICLES] += 1


@inner
def _is_free(repair: Repair, j: int, flags: int) -> bool:
    """Whether a target token has one of these flags and no link, and still stands."""
    return (
        repair.target_first <= j < repair.target_end
        and repair.segments.target.last_link[j] < 0
        and repair.segments.annotated.target.flags[j] & flags > 0
        and not repair.workspace.removed[j - repair.target_first]
    )


@inner
def _remove_linked(repair: Repair, edit: Record, row: np.ndarray) -> int:
    """Unlinked words between linked ones go too. Returns the start of the run with the most content words, or NONE."""
    linked, flags, removed = repair.segments.target, repair.segments.annotated.target.flags, repair.workspace.removed
    best, most, run, size, last = NONE, 0, NONE, 0, NONE
    for j in range(repair.target_first, repair.target_end):
        if linked.last_link[j] >= 0 and edit.begin <= linked.first_link[j] and linked.last_link[j] < edit.end:
            if last == NONE or j - last > REACH + 1:
                row[f.SCATTERED] += run != NONE
                run, size, last = j, 0, j
            removed[last - repair.target_first : j + 1 - repair.target_first] = True
            _remove_rest_of_unit(repair, j)
            size, last = size + (1 if flags[j] & WEAK else 3), j
            best, most = (run, size) if size > most else (best, most)
            row[f.REMOVED_SURPRISAL] += linked.surprisal_sums[j + 1] - linked.surprisal_sums[j]
        elif linked.last_link[j] >= 0:
            last = NONE
    for place in range(edit.begin, edit.end if best != NONE else 0):
        unlinked = repair.segments.source.last_link[place] < 0
        row[f.UNLINKED] += unlinked and not repair.segments.annotated.source.flags[place] & WEAK
    return best


@inner
def _remove_rest_of_unit(repair: Repair, j: int) -> None:
    """Of 1 250, only one token may have the link."""
    flags, before, after = repair.segments.annotated.target.flags, j, j + 1
    while flags[before] & INSIDE and _is_free(repair, before - 1, UNIT):
        before -= 1
    while _is_free(repair, after, INSIDE):
        after += 1
    repair.workspace.removed[before - repair.target_first : after - repair.target_first] = True


@inner
def _remove_unlinked(repair: Repair, edit: Record, row: np.ndarray) -> int:
    """A word without a link is mostly translated by one such near the translation of its neighbours."""
    after, before = _neighbour(repair, edit, True), _neighbour(repair, edit, False)
    kind = COPIED if _changed_old(repair, edit, COPIED, 0) else CONTENT
    for distance in range(REACH):
        for j in (before - 1 - distance, after + distance):
            if _is_free(repair, j, kind):
                repair.workspace.removed[j - repair.target_first] = True
                row[f.GUESSED] += 1
                return j
    return NONE


@inner
def _neighbour(repair: Repair, edit: Record, earlier: bool) -> int:
    """The place after the translation of the word before an edit, or before that of the word after it."""
    linked = repair.segments.source
    if earlier:
        for place in range(edit.begin - 1, repair.source_first - 1, -1):
            if linked.last_link[place] >= 0:
                return min(linked.last_link[place] + 1, repair.target_end)
        return repair.target_first
    for place in range(edit.end, repair.source_end):
        if linked.last_link[place] >= 0:
            return min(linked.first_link[place], repair.target_end)
    return repair.target_end


@inner
def _lay(repair: Repair, edits: np.ndarray, skeletons: Skeletons, count: int) -> None:
    row, source_sums = skeletons.features[count], repair.segments.source.surprisal_sums
    sums = repair.segments.target.surprisal_sums
    row[f.KEPT_SOURCE_SURPRISAL] = source_sums[repair.source_end] - source_sums[repair.source_first]
    for edit in edits:
        row[f.KEPT_SOURCE_SURPRISAL] -= source_sums[edit.end] - source_sums[edit.begin]
    for j in range(repair.target_first, repair.target_end + 1):
        for edit in edits:
            if edit.place == j and edit.first < edit.stop:
                append(skeletons, count, WORDS, edit.first, edit.stop)
        if j < repair.target_end and not repair.workspace.removed[j - repair.target_first]:
            append(skeletons, count, TEXT, j, j + 1)
            row[f.KEPT_TARGET_SURPRISAL] += sums[j + 1] - sums[j]
            row[f.KEPT_WORDS] += 1
