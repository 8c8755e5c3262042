"""Finding a phrase in the corpus, and tallying the target text that the links give it there."""

import numpy as np

from tmplx.compute.hashing import mix
from tmplx.compute.jit import inner
from tmplx.templates.annotate.flags import COPIED, Side
from tmplx.translate.model.memory import LONGEST_PHRASE
from tmplx.translate.model.queries import Query
from tmplx.translate.model.segments import LinkedTokens, Segments
from tmplx.translate.model.spelling import UPPER
from tmplx.translate.model.token_table import TokenTable
from tmplx.translate.search.records import Record, record

SUFFIX_RANGE = record(begin=int, end=int)
OCCURRENCE = record(place=int, similarity=float)  # that of a fuzzy match, or 0 if it was sampled from the corpus
TALLY = record(
    key=int,
    begin=int,  # the places of its best occurrence
    end=int,
    gap_begin=int,  # other words go into the gap; both are 0 if there is none
    gap_end=int,
    seen=int,  # the sampled occurrences
    weight=float,  # the same, but more for those in the same context
    follows=int,  # those that come straight after the translation of the words before
    precedes=int,
    similarity=float,  # these are the best of any occurrence
    context=int,
    same_case=bool,
    shared=bool,
    source_surprisal=float,
    target_surprisal=float,
)
"""One translation of a phrase."""

ENTANGLED = -1


@inner
def locate_phrases(
    source: Side, owners: np.ndarray, suffixes: np.ndarray, tokens: np.ndarray, ranges: np.ndarray
) -> None:
    """`ranges` gets the suffixes that begin with each phrase, by its first token and its length - 1."""
    for i in range(len(tokens)):
        begin, end = 0, len(suffixes)
        for n in range(LONGEST_PHRASE):
            if i + n >= len(tokens):
                end = begin
            for upper in range(2 if begin < end else 0):  # a binary search for each bound
                low, high = begin, end
                while low < high:
                    place = suffixes[(low + high) // 2]
                    inside = not n or place + n < source.starts[owners[place] + 1]
                    if not inside or source.tokens[place + n] < tokens[i + n] + upper:
                        low = (low + high) // 2 + 1
                    else:
                        high = (low + high) // 2
                begin, end = (begin, low) if upper else (low, end)
            ranges[i, n].begin, ranges[i, n].end = begin, end


@inner
def tally_phrase(
    segments: Segments, table: TokenTable, query: Query, i: int, n: int, occurrences: np.ndarray, tallies: np.ndarray
) -> int:
    """Returns the number of distinct translations of the `n` tokens from `i` on."""
    source, target, linked = segments.annotated.source, segments.annotated.target, segments.target
    source_sums, target_sums = segments.source.surprisal_sums, segments.target.surprisal_sums
    before, after = query.tokens[i - 1] if i else -1, query.tokens[i + n] if i + n < len(query.tokens) else -1
    needed = found = 0
    for copy_key in table.copy_keys[query.first_place + i : query.first_place + i + n]:
        needed += copy_key
    for occurrence in occurrences:
        place, similarity, segment = occurrence.place, occurrence.similarity, segments.owners[occurrence.place]
        source_first, source_stop = source.starts[segment], source.starts[segment + 1]
        target_first, target_stop = target.starts[segment], target.starts[segment + 1]
        low, high, same_case = target_stop, target_first, True
        for k in range(n):
            low = min(low, segments.source.first_link[place + k])
            high = max(high, segments.source.last_link[place + k] + 1)
            there, here = segments.cases[place + k], query.cases[i + k]
            same_case &= there == here or (not (i + k and place + k > source_first) and there != UPPER != here)
        low = min(low, high)
        gap_begin, gap_end = _gap(linked, low, high, place, place + n)
        shared = gap_end == ENTANGLED
        if (low == high and (n > 1 or query.flags[i] & COPIED)) or (shared and (n > 1 or high - low > 1)):
            continue
        gap_end = max(gap_end, 0)
        context = int(before == (source.tokens[place - 1] if place > source_first else -1))
        context += after == (source.tokens[place + n] if place + n < source_stop else -1)
        follows = low == high or place - 2 <= _link_before(linked, low, target_first, source_first) < place
        precedes = low == high or place + n <= _link_after(linked, high, target_stop, source_stop) <= place + n + 1

        # An unlinked word at either edge may belong to the phrase or not.
        begins = 1 + (not shared and target_first < low < high and linked.last_link[low - 1] < 0)
        variants = begins * (1 + (not shared and low < high < target_stop and linked.last_link[high] < 0))
        for variant in range(variants):
            begin, end = low - variant % begins, high + variant // begins
            key, copies = _key(table.forms, table.copy_keys, begin, end, gap_begin, gap_end)
            k = 0
            while k < found and tallies[k].key != key:
                k += 1
            if copies != needed or k == len(tallies):
                continue
            tally = tallies[k]
            if k == found:
                _clear(tally, key)
            if k == found or similarity > tally.similarity or (not tally.similarity and context > tally.context):
                tally.begin, tally.end, tally.gap_begin, tally.gap_end = begin, end, gap_begin, gap_end
            found = max(found, k + 1)
            tally.similarity, tally.context = max(tally.similarity, similarity), max(tally.context, context)
            tally.same_case |= same_case
            tally.shared &= shared
            surprisal = target_sums[end] - target_sums[begin] - target_sums[gap_end] + target_sums[gap_begin]
            tally.target_surprisal = min(tally.target_surprisal, surprisal)
            tally.source_surprisal = min(tally.source_surprisal, source_sums[place + n] - source_sums[place])
            if not similarity and not shared:
                tally.seen += 1
                tally.weight += (1 + context) / variants
                tally.follows += follows
                tally.precedes += precedes
    return found


@inner
def _clear(tally: Record, key: int) -> None:
    tally.key, tally.shared, tally.same_case = key, True, False
    tally.seen = tally.follows = tally.precedes = tally.context = 0
    tally.weight = tally.similarity = 0.0
    tally.source_surprisal = tally.target_surprisal = np.inf


@inner
def _key(
    forms: np.ndarray, copy_keys: np.ndarray, begin: int, end: int, gap_begin: int, gap_end: int
) -> tuple[int, int]:
    """A hash of some target text, and the sum of its copy keys."""
    key = copies = 0
    for j in range(begin, end):
        if not gap_begin <= j < gap_end:
            key, copies = mix(key, forms[j]), copies + copy_keys[j]
        elif j == gap_begin:
            key = mix(key, -1)
    return key, copies


@inner
def _link_before(target: LinkedTokens, j: int, target_first: int, source_first: int) -> int:
    """The source place of the last linked target token before `j`, or the one before the segment."""
    while j > target_first and target.last_link[j - 1] < 0:
        j -= 1
    return target.last_link[j - 1] if j > target_first else source_first - 1


@inner
def _link_after(target: LinkedTokens, j: int, target_stop: int, source_stop: int) -> int:
    """The source place of the first linked target token from `j` on, or the one after the segment."""
    while j < target_stop and target.last_link[j] < 0:
        j += 1
    return target.first_link[j] if j < target_stop else source_stop


@inner
def _gap(target: LinkedTokens, low: int, high: int, begin: int, end: int) -> tuple[int, int]:
    """The one stretch between a phrase's target words that holds other words' links.

    Its end is 0 if there is none, and ENTANGLED if there are several, or other words share a target word.
    """
    gap_begin = gap_end = 0
    last, foreign = low - 1, False
    for j in range(low, high):
        first_link, last_link = target.first_link[j], target.last_link[j]
        if last_link < begin or first_link >= end:
            foreign |= last_link >= 0
        elif first_link < begin or last_link >= end or (foreign and gap_end):
            return 0, ENTANGLED
        else:
            gap_begin, gap_end = (last + 1, j) if foreign else (gap_begin, gap_end)
            last, foreign = j, False
    return gap_begin, gap_end
