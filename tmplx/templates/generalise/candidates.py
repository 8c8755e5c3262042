"""Turning a pair into templates: what it shares with a similar pair stays, and the rest becomes variables."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inlined, inner, kernel, row_of
from tmplx.compute.ragged import offsets, ranges
from tmplx.compute.workers import Workers, shards
from tmplx.corpus.bitext import LONGEST
from tmplx.templates.annotate.flags import CAPITAL, CONTENT, FUNCTION, HYPHEN, PUNCT, Annotated, Side
from tmplx.templates.generalise import outcomes
from tmplx.templates.generalise.common_words import ABSENT, MOVED, match_words
from tmplx.templates.generalise.minimal_pairs import Openings
from tmplx.templates.generalise.projection import FIXED, SLOTS, Example, fixes_a_word, grow, project, run_end

NARROW, RIGHTWARDS, LEFTWARDS, COARSE, OUTER = range(WAYS := 5)
"""The narrow way keeps every common word, in any order. The others aim at a template that fits both sentences: a gap
that is empty in one grows rightwards or leftwards, short runs between gaps give way, or all of them do."""


class Candidates(NamedTuple):
    """The distinct templates, each as cuts in a pair that gave it, and the comparisons that led to them."""

    keys: np.ndarray  # a hash of the tokens and variables
    pair: np.ndarray
    cuts: np.ndarray  # by template, side and slot: first token, end, and variable (0 for an unused slot)
    outcomes: np.ndarray  # of each comparison
    origin_comparison: np.ndarray
    origin_template: np.ndarray

    def given_by(self, comparisons: np.ndarray) -> np.ndarray:
        """For each template, whether one of the marked comparisons led to it."""
        return np.bincount(self.origin_template[comparisons[self.origin_comparison]], minlength=len(self.pair)) > 0


def generalise(
    annotated: Annotated, pairs: np.ndarray, others: np.ndarray, workers: Workers, openings: Openings | None = None
) -> Candidates:
    """Generalises each of `pairs`, which ascend, against the pair in the same place of `others`.

    An opening gives a template that any of its pair's comparisons vouches for.
    """
    jobs, spans = pairs, np.zeros((0, 2), np.int16)
    if openings:
        wanted = np.isin(openings.pairs, pairs)
        jobs, spans = np.concatenate([pairs, openings.pairs[wanted]]), openings.spans[wanted]
    parts = shards(len(jobs), 10_000)
    *columns, cuts = workers.columns(_generalise, parts, annotated, jobs, others, spans, step="Generalising")
    ends, found, keys = (np.concatenate(columns.pop(0)) for _ in range(3))
    chosen, templates = _distinct(keys)
    # The cuts are the bulk of it, so they are thinned out before they are joined.
    firsts = offsets(np.array(list(map(len, cuts))))
    own = np.split(chosen, np.searchsorted(chosen, firsts[1:-1]))
    chosen_cuts = np.concatenate([part[rows - first] for part, rows, first in zip(cuts, own, firsts, strict=False)])
    del cuts
    opened = found >= len(pairs)
    low = np.where(opened, np.searchsorted(pairs, jobs[found]), found)
    counts = np.where(opened, np.searchsorted(pairs, jobs[found], "right") - low, 1)
    origins = ranges(low, counts).astype(np.int32), np.repeat(templates, counts)
    return Candidates(keys[chosen, 0], jobs[found[chosen]], chosen_cuts, ends[: len(pairs)], *origins)


def _distinct(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One of each template, the first with its most frequent capitals; and which of these each given one is."""
    _, firsts, wordings, uses = np.unique(keys[:, 1], return_index=True, return_inverse=True, return_counts=True)
    by_use = np.lexsort((firsts, -uses))
    _, best, templates = np.unique(keys[firsts[by_use], 0], return_index=True, return_inverse=True)
    chosen = firsts[by_use[best]]
    return np.sort(chosen), np.argsort(np.argsort(chosen)).astype(np.int32)[templates[np.argsort(by_use)[wordings]]]


@inlined
def sentence(side: Side, row: int) -> tuple[np.ndarray, np.ndarray]:
    """Its tokens and their marks."""
    begin, end = side.starts[row], side.starts[row + 1]
    return side.tokens[begin:end], side.flags[begin:end]


@kernel
def _generalise(
    annotated: Annotated, pairs: np.ndarray, others: np.ndarray, spans: np.ndarray, first: int, stop: int
) -> tuple[np.ndarray, ...]:
    """The jobs beyond `others` are openings."""
    room, found = WAYS * (stop - first) + 1, 0
    ends, jobs = np.zeros(stop - first, np.uint8), np.zeros(room, np.int32)
    keys, cuts = np.zeros((room, 2), np.uint64), np.zeros((room, 2, SLOTS, 3), np.int16)
    table, lines = np.zeros((LONGEST + 1) ** 2, np.int16), np.zeros((4, LONGEST), np.int16)
    for job in range(first, stop):
        if job < len(others):
            outcome, count = _compare(annotated, pairs[job], others[job], table, lines, keys[found:], cuts[found:])
        else:
            lines[2], lines[1] = FIXED, MOVED
            lines[2, spans[job - len(others), 0] : spans[job - len(others), 1]] = 1
            outcome = _attempt(annotated, pairs[job], True, lines, keys[found], cuts[found])
            count = int(outcome == outcomes.TEMPLATE)
        ends[job - first] = outcome
        jobs[found : found + count] = job
        found += count
    return ends, jobs[:found], keys[:found], cuts[:found]


@inner
def _compare(
    annotated: Annotated,
    pair: int,
    other: int,
    table: np.ndarray,
    lines: np.ndarray,
    keys: np.ndarray,
    cuts: np.ndarray,
) -> tuple[int, int]:
    """The outcome, and the number of distinct templates that were written to `keys` and `cuts`."""
    (source, source_flags), (target, target_flags) = sentence(annotated.source, pair), sentence(annotated.target, pair)
    partners, labels, other_source = lines[0], lines[2, : len(source)], sentence(annotated.source, other)[0]
    match_words(source, source_flags, other_source, table, partners)
    open_gaps(source_flags, partners, len(other_source), NARROW, labels)
    if not fixes_a_word(source_flags, labels):
        return outcomes.BARE, 0
    match_words(target, target_flags, sentence(annotated.target, other)[0], table, lines[1])
    failure = count = tried = 0
    for way in range(WAYS):
        open_gaps(source_flags, partners, len(other_source), way, labels)
        before, tried = tried, int(way != NARROW)
        for label in labels:
            tried = tried * 3 + label
        if way and tried == before:
            continue
        outcome = _attempt(annotated, pair, way != NARROW, lines, keys[count], cuts[count])
        if outcome == outcomes.TEMPLATE:
            new = True
            for earlier in range(count):
                new &= keys[earlier, 0] != keys[count, 0]
            count += new
        elif failure in (outcomes.TEMPLATE, outcomes.SAME):
            failure = outcome
    return outcomes.TEMPLATE if count else failure, count


@inner
def _attempt(annotated: Annotated, pair: int, wide: bool, lines: np.ndarray, keys: np.ndarray, cuts: np.ndarray) -> int:
    """Line 1 has the target's partners and line 2 the source's labels. The second key also takes in the capitals."""
    (source, source_flags), (target, target_flags) = sentence(annotated.source, pair), sentence(annotated.target, pair)
    example = Example(source_flags, target_flags, row_of(annotated.links, pair), lines[1])
    outcome = project(example, wide, lines[2, : len(source)], lines[3, : len(target)], cuts)
    if outcome == outcomes.TEMPLATE:
        keys[0] = _key(target, -1, cuts[1], _key(source, -1, cuts[0], np.uint64(0)))
        keys[1] = _key(target_flags, CAPITAL, cuts[1], _key(source_flags, CAPITAL, cuts[0], keys[0]))
    return outcome


@inner
def open_gaps(flags: np.ndarray, partners: np.ndarray, other_length: int, way: int, labels: np.ndarray) -> None:
    """Labels the words that vary with 1."""
    for i in range(len(labels)):
        labels[i] = partners[i] == ABSENT if way == NARROW else partners[i] < 0
    if way == NARROW:
        return
    begin = other_begin = 0
    for end in range(len(labels) + 1):
        other_end = partners[end] if end < len(labels) else other_length
        if other_end >= 0:
            if (begin == end) != (other_begin == other_end):
                grow(flags, begin, end, way != LEFTWARDS, labels)
            begin, other_begin = end + 1, other_end + 1
    end = 0
    while end < len(labels):  # function words alone do not keep two gaps apart
        begin, end = end, run_end(labels, end)
        if begin and end < len(labels) and labels[begin] == FIXED:
            slight, words = True, 0
            for flag in flags[begin:end]:
                slight &= flag & (FUNCTION | HYPHEN) > 0
                words += 0 if flag & PUNCT else 3 if flag & CONTENT else 2
            if slight or (way == COARSE and words < 6) or way == OUTER:
                labels[begin:end] = 1


@inner
def _key(tokens: np.ndarray, mask: int, slots: np.ndarray, key: np.uint64) -> np.uint64:
    """A hash of one side of a template."""
    slot = i = 0
    while i <= len(tokens):
        if slot < SLOTS and slots[slot, 2] and slots[slot, 0] == i:
            symbol, i, slot = -slots[slot, 2], slots[slot, 1], slot + 1
        else:
            symbol, i = (tokens[i] & mask) + 1 if i < len(tokens) else -SLOTS - 1, i + 1
        key = (key ^ np.uint64(symbol)) * np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29)
    return key
