"""Finding a phrase in the corpus, and tallying the target text that the links give it there."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner
from tmplx.templates.annotate.flags import COPIED, Side
from tmplx.translate.model.memory import LONGEST_PHRASE
from tmplx.translate.model.queries import Query
from tmplx.translate.model.segments import Segments
from tmplx.translate.model.spelling import UPPER
from tmplx.translate.model.token_table import Script

SAMPLE = 40  # occurrences that are read for one phrase
FOUND = 400  # distinct translations that are weighed for one phrase

# Of a translation's places. Other words go into its gap, if it has one; a modifier makes it a compound.
BEGIN, END, GAP_BEGIN, GAP_END, MODIFIER = range(PLACES := 5)
TALLY, SEEN, NEAR, CONTEXT, CASE, FOLLOWS, PRECEDES, SURPRISE, SOURCE_SURPRISE, SHARED = range(SUMS := 10)


class Tallies(NamedTuple):
    """Scratch space for the translations of one phrase."""

    keys: np.ndarray
    places: np.ndarray
    sums: np.ndarray


def new_tallies() -> Tallies:
    return Tallies(np.zeros(FOUND, np.int64), np.zeros((FOUND, PLACES), np.int32), np.zeros((FOUND, SUMS)))


@inner
def locate_phrases(
    source: Side, owners: np.ndarray, suffixes: np.ndarray, tokens: np.ndarray, runs: np.ndarray
) -> None:
    """`runs` gets the suffixes that begin with each phrase, by its first token and its length - 1."""
    for i in range(len(tokens)):
        begin, end = 0, len(suffixes)
        for n in range(LONGEST_PHRASE):
            if i + n >= len(tokens):
                end = begin
            for above in range(2 if begin < end else 0):
                low, high = begin, end
                while low < high:
                    place = suffixes[(low + high) // 2]
                    inside = not n or place + n < source.starts[owners[place] + 1]
                    if not inside or source.tokens[place + n] < tokens[i + n] + above:
                        low = (low + high) // 2 + 1
                    else:
                        high = (low + high) // 2
                begin, end = (begin, low) if above else (low, end)
            runs[i, n, 0], runs[i, n, 1] = begin, end


@inner
def tally_phrase(
    segments: Segments,
    script: Script,
    query: Query,
    i: int,
    n: int,
    occurrences: np.ndarray,
    nearness: np.ndarray,
    tallies: Tallies,
) -> int:
    """Returns the number of distinct translations. A neighbour's occurrence has a `nearness`, and is not counted."""
    source, target, reach = segments.annotated.source, segments.annotated.target, segments.target.links
    before, after = query.tokens[i - 1] if i else -1, query.tokens[i + n] if i + n < len(query.tokens) else -1
    needed = found = 0
    for copied in script.copies[query.first_place + i : query.first_place + i + n]:
        needed += copied
    for occurrence, place in enumerate(occurrences):
        segment, near = segments.owners[place], nearness[occurrence]
        left, right, first, stop = (
            source.starts[segment],
            source.starts[segment + 1],
            target.starts[segment],
            target.starts[segment + 1],
        )
        low, high, same_case = stop, first, True
        for k in range(n):
            low, high = (
                min(low, segments.source.links[place + k, 0]),
                max(high, segments.source.links[place + k, 1] + 1),
            )
            there, here = segments.cases[place + k], query.cases[i + k]
            same_case &= there == here or (not (i + k and place + k > left) and there != UPPER != here)
        low = min(low, high)
        gap_begin, gap_end = _gap(reach, low, high, place, place + n)
        shared = gap_end < 0
        if (low == high and (n > 1 or query.flags[i] & COPIED)) or (shared and (n > 1 or high - low > 1)):
            continue
        gap_end = max(gap_end, 0)
        context = (before == (source.tokens[place - 1] if place > left else -1)) + 0
        context += after == (source.tokens[place + n] if place + n < right else -1)
        follows = low == high or place - 2 <= _next_link(reach, low, -1, first - 1, left - 1) < place
        precedes = low == high or place + n <= _next_link(reach, high - 1, 1, stop, right) <= place + n + 1

        # An unlinked word at either edge may belong to the phrase or not.
        lefts = 1 + (not shared and first < low < high and reach[low - 1, 1] < 0)
        variants = lefts * (1 + (not shared and low < high < stop and reach[high, 1] < 0))
        for variant in range(variants):
            begin, end = low - variant % lefts, high + variant // lefts
            key, copies = _key(script.forms, script.copies, begin, end, gap_begin, gap_end)
            k = 0
            while k < found and tallies.keys[k] != key:
                k += 1
            if copies != needed or k == FOUND:
                continue
            sums, spot, costs = tallies.sums[k], tallies.places[k], segments.target.surprise_sums
            if k == found:
                sums[:] = 0
                tallies.keys[k], sums[SURPRISE], sums[SOURCE_SURPRISE], sums[SHARED] = key, 1e9, 1e9, 1
            if k == found or near > sums[NEAR] or (not sums[NEAR] and context > sums[CONTEXT]):
                spot[BEGIN], spot[END], spot[GAP_BEGIN], spot[GAP_END], spot[MODIFIER] = (
                    begin,
                    end,
                    gap_begin,
                    gap_end,
                    0,
                )
            found = max(found, k + 1)
            sums[NEAR], sums[CONTEXT] = max(sums[NEAR], near), max(sums[CONTEXT], context)
            sums[CASE], sums[SHARED] = max(sums[CASE], same_case), min(sums[SHARED], shared)
            sums[SURPRISE] = min(sums[SURPRISE], costs[end] - costs[begin] - costs[gap_end] + costs[gap_begin])
            costs = segments.source.surprise_sums
            sums[SOURCE_SURPRISE] = min(sums[SOURCE_SURPRISE], costs[place + n] - costs[place])
            if not near and not shared:
                sums[SEEN] += 1
                sums[TALLY] += (1 + context) / variants
                sums[FOLLOWS] += follows
                sums[PRECEDES] += precedes
    return found


@inner
def _key(forms: np.ndarray, copies: np.ndarray, begin: int, end: int, gap_begin: int, gap_end: int) -> tuple[int, int]:
    """A hash of some target text, and the sum of its copy keys."""
    key = copied = 0
    for j in range(begin, end):
        if gap_begin <= j < gap_end:
            key ^= (j == gap_begin) << 40
        else:
            key, copied = key * 1000003 + forms[j] + 1, copied + copies[j]
    return key, copied


@inner
def _next_link(reach: np.ndarray, j: int, step: int, edge: int, at_edge: int) -> int:
    """The source place of the nearest linked target token in one direction."""
    j += step
    while j != edge and reach[j, 1] < 0:
        j += step
    return at_edge if j == edge else reach[j, 1 if step < 0 else 0]


@inner
def _gap(reach: np.ndarray, low: int, high: int, begin: int, end: int) -> tuple[int, int]:
    """The one stretch between a phrase's target words that holds other words' links.

    Its end is 0 if there is none, and -1 if there are several, or if a target word is shared with other words.
    """
    gap_begin = gap_end = 0
    last, foreign = low - 1, False
    for j in range(low, high):
        if reach[j, 1] < begin or reach[j, 0] >= end:
            foreign |= reach[j, 1] >= 0
        elif reach[j, 0] < begin or reach[j, 1] >= end or (foreign and gap_end):
            return 0, -1
        else:
            gap_begin, gap_end = (last + 1, j) if foreign else (gap_begin, gap_end)
            last, foreign = j, False
    return gap_begin, gap_end
