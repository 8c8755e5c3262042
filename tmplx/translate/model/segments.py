"""The aligned corpus, with each paragraph cut into sentences where both sides allow it."""

from typing import NamedTuple

import numpy as np

from tmplx.alignment.links import collect_links
from tmplx.corpus.text import Text
from tmplx.templates.annotate.flags import Annotated, link_places
from tmplx.templates.annotate.lexical_statistics import means, tally

STRAY = 0.25  # of a paragraph's links may lead into another sentence by the aligner's fault
LINK_DISCOUNT = 0.3  # taken from the count of each link, since one that was seen once is often wrong
UNLINKED_PRIOR = 0.1  # added to a word's count without a link, so that no probability is 0
UNLINKED_FACTOR = 0.3  # a word without a link is less well explained than its count says


class LinkedTokens(NamedTuple):
    """One side's tokens."""

    first_link: np.ndarray  # the first place on the other side that each is linked to
    last_link: np.ndarray  # and the last, or -1
    surprisal_sums: np.ndarray  # running sums of minus the log probability of each token, given the one it is linked to


class Segments(NamedTuple):
    annotated: Annotated
    pairs: np.ndarray  # the row of each segment's pair
    source: LinkedTokens
    target: LinkedTokens
    cases: np.ndarray  # of the source tokens
    owners: np.ndarray  # the segment of each source token


def cut_paragraphs(
    source: Text,
    target: Text,
    annotated: Annotated,
    source_cases: np.ndarray,
    source_starts: np.ndarray,
    target_starts: np.ndarray,
) -> Segments:
    """Cuts where a sentence starts on both sides and no link crosses. The starts are a mask over the tokens."""
    i, j = _within_sentences(annotated, source_starts, target_starts)
    linked_source, linked_target = _linked_tokens(source, i, target, j), _linked_tokens(target, j, source, i)
    before = np.maximum.accumulate(linked_source.last_link)
    after = np.minimum.accumulate(linked_source.first_link[::-1])[::-1]
    source_cuts, choices = np.flatnonzero(source_starts), np.append(np.flatnonzero(target_starts), len(target_starts))
    target_cuts = choices[np.searchsorted(choices, before[source_cuts - 1], "right")]
    pair = np.searchsorted(annotated.source.starts, source_cuts) - 1
    clean = (target_cuts <= after[source_cuts]) & (np.diff(target_cuts, prepend=-1) > 0)
    clean &= (annotated.target.starts[pair] < target_cuts) & (target_cuts < annotated.target.starts[pair + 1])

    cut_source = annotated.source._replace(starts=np.sort(np.append(annotated.source.starts, source_cuts[clean])))
    cut_target = annotated.target._replace(starts=np.sort(np.append(annotated.target.starts, target_cuts[clean])))
    count = len(cut_source.starts) - 1
    owners = np.repeat(np.arange(count, dtype=np.int32), np.diff(cut_source.starts))
    links = collect_links(owners[i], i - cut_source.starts[owners[i]], j - cut_target.starts[owners[i]], count)
    pairs = source.tokens.owners[cut_source.starts[:-1]]
    return Segments(Annotated(cut_source, cut_target, links), pairs, linked_source, linked_target, source_cases, owners)


def _within_sentences(
    annotated: Annotated, source_starts: np.ndarray, target_starts: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The places of the links, without the stray ones of paragraphs that are translated sentence by sentence."""
    (i, j), source, target = link_places(annotated), annotated.source.rows, annotated.target.rows
    source_counts, target_counts = np.cumsum(source_starts), np.cumsum(target_starts)
    pair = source.owners[i]
    stray = (
        source_counts[i] - source_counts[source.starts[pair]] != target_counts[j] - target_counts[target.starts[pair]]
    )
    parallel = (source.sums(source_starts) == target.sums(target_starts)) & (means(pair, stray, source.size) < STRAY)
    kept = ~(stray & parallel[pair])
    return i[kept], j[kept]


def _linked_tokens(text: Text, places: np.ndarray, other: Text, other_places: np.ndarray) -> LinkedTokens:
    tokens, size, partners = text.tokens.values, len(text.vocabulary), other.tokens.values[other_places]
    low, high = np.full(len(tokens), np.iinfo(np.int32).max), np.full(len(tokens), -1)
    np.minimum.at(low, places, other_places)
    np.maximum.at(high, places, other_places)
    _, counts, which = tally(partners, tokens[places], size)
    linked = (counts[which] - LINK_DISCOUNT) / (np.bincount(other.tokens.values)[partners] + 1)
    alone = (np.bincount(tokens[high < 0], minlength=size) + UNLINKED_PRIOR) / (np.bincount(tokens, minlength=size) + 1)
    probabilities = np.where(high < 0, alone[tokens] * UNLINKED_FACTOR, 0)
    np.maximum.at(probabilities, places, np.minimum(linked, 1))
    return LinkedTokens(low.astype(np.int32), high.astype(np.int32), np.append(0, np.cumsum(-np.log(probabilities))))
