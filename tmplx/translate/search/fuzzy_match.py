"""The segments of the corpus that are most like a new sentence."""

from math import log
from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner
from tmplx.corpus.bitext import LONGEST
from tmplx.templates.annotate.flags import PUNCT, WEAK, Side, sentence
from tmplx.templates.generalise.common_words import match_words
from tmplx.translate.model.memory import LONGEST_PHRASE
from tmplx.translate.model.queries import Query
from tmplx.translate.search.records import record

MATCHES = 10  # as many as mining compares a sentence with
LEAST_SIMILARITY = 0.3  # of a fuzzy match that is repaired; below it hardly anything would stay
SHORTLIST = 40  # segments that are compared word by word, which is the costly step
MOST_FREQUENT = 300  # a phrase with more occurrences says too little of a segment
MOST_VOTED = 20_000  # segments that get votes; it bounds the time for a long sentence
PUNCTUATION_WEIGHT, FUNCTION_WEIGHT = 0.4, 0.7  # beside 1 for a content word, since sharing these says less

MATCH = record(segment=int, similarity=float)


class FuzzyMatcher(NamedTuple):
    """`matches` gets the result, best first. All else is workspace."""

    matches: np.ndarray
    shortlist: np.ndarray
    votes: np.ndarray  # by segment; all 0 between calls
    voted: np.ndarray
    subsequences: np.ndarray  # for `match_words`
    partners: np.ndarray


def new_fuzzy_matcher(segments: int, longest: int) -> FuzzyMatcher:
    return FuzzyMatcher(
        matches=np.zeros(MATCHES, MATCH),
        shortlist=np.zeros(SHORTLIST, MATCH),
        votes=np.zeros(segments, np.float32),
        voted=np.zeros(MOST_VOTED, np.int64),
        subsequences=np.zeros((LONGEST + 1) * (longest + 1), np.int16),
        partners=np.zeros(LONGEST, np.int16),
    )


@inner
def find_fuzzy_matches(
    source: Side, owners: np.ndarray, suffixes: np.ndarray, query: Query, ranges: np.ndarray, matcher: FuzzyMatcher
) -> int:
    """Each phrase votes for the segments that hold it; the leaders are then compared word by word."""
    votes, voted, count, length = matcher.votes, matcher.voted, 0, len(query.tokens)
    for i in range(length):
        for n in range(LONGEST_PHRASE):
            begin, end = ranges[i, n].begin, ranges[i, n].end
            if 0 < end - begin <= MOST_FREQUENT and count + end - begin < len(voted):
                vote = log(len(suffixes) / (end - begin) + 1) / (1 + n)
                for place in suffixes[begin:end]:
                    segment = voted[count] = owners[place]
                    count += votes[segment] == 0
                    votes[segment] = float(votes[segment]) + vote
    listed = kept = 0
    for segment in voted[:count]:
        share = float(votes[segment]) / (max(source.starts[segment + 1] - source.starts[segment], length) + length)
        listed, votes[segment] = _insert(matcher.shortlist, listed, segment, share), 0
    for leader in matcher.shortlist[:listed]:
        tokens, flags = sentence(source, leader.segment)
        match_words(tokens, flags, query.tokens, matcher.subsequences, matcher.partners)
        shared = total = 0.0
        for k, flag in enumerate(flags):
            shared += 2 * _weight(flag) * (matcher.partners[k] >= 0)
            total += _weight(flag)
        for flag in query.flags:
            total += _weight(flag)
        kept = _insert(matcher.matches, kept, leader.segment, shared / total)
    return kept


@inner
def _weight(flag: int) -> float:
    return PUNCTUATION_WEIGHT if flag & PUNCT else FUNCTION_WEIGHT if flag & WEAK else 1.0


@inner
def _insert(matches: np.ndarray, count: int, segment: int, similarity: float) -> int:
    """Keeps the best matches in order. Returns how many there are."""
    if count == len(matches) and similarity <= matches[count - 1].similarity:
        return count
    rank = min(count, len(matches) - 1)
    while rank and similarity > matches[rank - 1].similarity:
        matches[rank] = matches[rank - 1]
        rank -= 1
    matches[rank].segment, matches[rank].similarity = segment, similarity
    return min(count + 1, len(matches))
