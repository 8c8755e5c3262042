"""The segments of the corpus that are most like a new sentence."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner
from tmplx.templates.annotate.flags import PUNCT, WEAK, Side
from tmplx.templates.generalise.candidates import sentence
from tmplx.templates.generalise.common_words import match_words
from tmplx.translate.model.memory import LONGEST_PHRASE
from tmplx.translate.model.phrases import SAMPLE
from tmplx.translate.model.queries import Query

NEIGHBOURS = 10
SHORTLIST = 40
VOTERS = 300  # a phrase that is more frequent than this says too little of a segment
MET = 20_000


class Poll(NamedTuple):
    """Row 0 of `found` and `nearness` gets the result, which a nearness of 0 ends. All else is scratch space."""

    found: np.ndarray
    nearness: np.ndarray
    votes: np.ndarray
    met: np.ndarray


def new_poll(segments: int) -> Poll:
    rows = 2, SHORTLIST + SAMPLE
    return Poll(np.zeros(rows, np.int32), np.zeros(rows), np.zeros(segments, np.float32), np.zeros(MET, np.int32))


@inner
def find_nearest(
    source: Side,
    owners: np.ndarray,
    suffixes: np.ndarray,
    query: Query,
    runs: np.ndarray,
    poll: Poll,
    table: np.ndarray,
    partners: np.ndarray,
) -> int:
    """Each phrase votes for the segments that hold it; the leaders are then compared word by word."""
    found, nearness, votes, met = poll
    count, length = 0, len(query.tokens)
    for i in range(length):
        for n in range(LONGEST_PHRASE):
            begin, end = runs[i, n, 0], runs[i, n, 1]
            if 0 < end - begin <= VOTERS and count + end - begin < MET:
                worth = np.log(len(suffixes) / (end - begin) + 1) / (1 + n)
                for place in suffixes[begin:end]:
                    met[count] = owners[place]
                    count += votes[owners[place]] == 0
                    votes[owners[place]] += worth
    listed = kept = 0
    for segment in met[:count]:
        share = votes[segment] / (max(source.starts[segment + 1] - source.starts[segment], length) + length)
        listed, votes[segment] = _insert(segment, share, found[1, :SHORTLIST], nearness[1], listed), 0
    for segment in found[1, :listed]:
        tokens, flags = sentence(source, segment)
        match_words(tokens, flags, query.tokens, table, partners)
        shared = total = 0.0
        for k, flag in enumerate(flags):
            shared += 2 * _weight(flag) * (partners[k] >= 0)
            total += _weight(flag)
        for flag in query.flags:
            total += _weight(flag)
        kept = _insert(segment, shared / total, found[0, :NEIGHBOURS], nearness[0], kept)
    nearness[0, kept] = 0
    return kept


@inner
def _weight(flag: int) -> float:
    return 0.4 if flag & PUNCT else 0.7 if flag & WEAK else 1.0


@inner
def _insert(item: int, score: float, items: np.ndarray, scores: np.ndarray, count: int) -> int:
    """Keeps the best items in order. Returns how many there are."""
    if count == len(items) and score <= scores[count - 1]:
        return count
    place = min(count, len(items) - 1)
    while place and score > scores[place - 1]:
        items[place], scores[place] = items[place - 1], scores[place - 1]
        place -= 1
    items[place], scores[place] = item, score
    return min(count + 1, len(items))
