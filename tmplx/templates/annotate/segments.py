"""Segments: the sentences and clauses of the pairs, each with the run of target tokens that translates it."""

from typing import NamedTuple

import numpy as np

from tmplx.alignment.links import collect_links
from tmplx.compute.hashing import mix
from tmplx.compute.ragged import Ragged, offsets, ranges
from tmplx.templates.annotate.flags import BREAK, PUNCT, SENTENCE, WEAK, Annotated, Side, link_places
from tmplx.templates.pattern import PART, WHOLE

FEWEST_WORDS = 3  # of a sentence or clause that is worth comparing by itself; "Figure 17." is not
LONGEST_CLAUSE = 16  # tokens; longer ones hardly recur outside their sentence


class Spans(NamedTuple):
    """Runs of tokens, counted from the start of the corpus."""

    begin: np.ndarray
    end: np.ndarray

    def take(self, chosen: np.ndarray) -> "Spans":
        return Spans(self.begin[chosen], self.end[chosen])

    def places(self) -> Ragged:
        return Ragged(ranges(self.begin, self.end - self.begin), offsets(self.end - self.begin))

    def sums(self, amounts: np.ndarray) -> np.ndarray:
        totals = offsets(amounts)
        return totals[self.end] - totals[self.begin]


class Segments(NamedTuple):
    pair: np.ndarray
    scope: np.ndarray
    source: Spans
    target: Spans

    def take(self, chosen: np.ndarray) -> "Segments":
        return Segments(self.pair[chosen], self.scope[chosen], self.source.take(chosen), self.target.take(chosen))

    def cut_from(self, corpus: Annotated) -> Annotated:
        """A corpus with a row for each segment."""
        i, j = link_places(corpus)
        own = Spans(np.searchsorted(i, self.source.begin), np.searchsorted(i, self.source.end)).places()
        rows, i, j = own.owners, i[own.values], j[own.values]
        kept = (self.target.begin[rows] <= j) & (j < self.target.end[rows])
        rows, i, j = rows[kept], i[kept], j[kept]
        links = collect_links(rows, i - self.source.begin[rows], j - self.target.begin[rows], len(self.pair))
        return Annotated(_cut(corpus.source, self.source), _cut(corpus.target, self.target), links)


def _cut(side: Side, spans: Spans) -> Side:
    places = spans.places()
    return Side(side.tokens[places.values], places.starts, side.flags[places.values])


def joined(*groups: Segments) -> Segments:
    pairs, scopes, *sides = zip(*groups, strict=True)
    source, target = (Spans(*map(np.concatenate, zip(*side, strict=True))) for side in sides)
    return Segments(np.concatenate(pairs), np.concatenate(scopes), source, target)


def whole_pairs(corpus: Annotated) -> Segments:
    source, target = (Spans(side.starts[:-1], side.starts[1:]) for side in corpus[:2])
    return Segments(
        np.arange(corpus.links.size, dtype=np.int32), np.full(corpus.links.size, WHOLE, np.uint8), source, target
    )


def find_segments(corpus: Annotated, written: np.ndarray) -> Segments:
    """In the order of their pairs. A pair stays whole too, unless all its sentences have a counterpart.

    `written` tells source tokens apart that the corpus does not: a sentence or clause that is repeated counts once.
    """
    projection, side = Projection(corpus, WEAK), corpus.source
    pieces = _pieces(side, side.has(SENTENCE))
    short = pieces.sums(~side.has(PUNCT)) < FEWEST_WORDS
    starts = side.has(SENTENCE)
    starts[pieces.begin[short]] = starts[pieces.end[short & (pieces.end < len(starts))]] = False
    pieces = _pieces(side, starts)
    sentences, sound = projection.segments(pieces, WHOLE, _pieces(corpus.target, corpus.target.has(SENTENCE)))
    divided = (np.bincount(sentences.pair) > 1)[sentences.pair]
    undivided = np.unique(sentences.pair[~(divided & sound)])

    pieces = _clauses(side)
    words = pieces.sums(~side.has(PUNCT))

    of_sentence = sentences.source.sums(~side.has(PUNCT))[
        np.searchsorted(sentences.source.begin, pieces.begin, "right") - 1
    ]
    worthy = (words >= FEWEST_WORDS) & (words < of_sentence) & (pieces.end - pieces.begin <= LONGEST_CLAUSE)
    clauses, bounded = projection.segments(pieces.take(worthy), PART, _clauses(corpus.target))

    found = joined(whole_pairs(corpus).take(undivided), sentences.take(divided & sound), clauses.take(bounded))
    keys = mix(_hashes(written, found.source), _hashes(corpus.target.tokens, found.target)) + found.scope
    distinct = np.union1d(np.arange(len(undivided)), np.unique(keys, return_index=True)[1])
    return found.take(distinct[np.argsort(found.pair[distinct], kind="stable")])


def _hashes(tokens: np.ndarray, spans: Spans) -> np.ndarray:
    places = spans.places()
    return Ragged(tokens[places.values], places.starts).hashes()


def _pieces(side: Side, starts: np.ndarray) -> Spans:
    """The rows, cut before the marked tokens."""
    edges = np.union1d(side.starts, np.flatnonzero(starts))
    return Spans(edges[:-1], edges[1:])


def _clauses(side: Side) -> Spans:
    breaks = side.has(BREAK)
    pieces = _pieces(side, breaks | np.roll(breaks, 1))
    return pieces.take(~breaks[pieces.begin])


class Projection:
    """Finds the target tokens that translate runs of source tokens, by the links between tokens without `ignored`."""

    def __init__(self, corpus: Annotated, ignored: int) -> None:
        self.corpus, (i, j) = corpus, link_places(corpus)
        counted = (corpus.source.flags[i] | corpus.target.flags[j]) & ignored == 0
        self.forward = _partners(len(corpus.source.tokens), i[counted], j[counted])
        self.backward = _partners(len(corpus.target.tokens), j[counted], i[counted])

    def segments(self, source: Spans, scope: int, pieces: Spans | None = None) -> tuple[Segments, np.ndarray]:
        """Also marks the sound ones: those with links, whose target has none to anywhere else.

        `source` ascends. With `pieces`, a target is widened to whole ones of them.
        """
        target = _hull(self.forward, source)
        linked = target.begin < target.end
        target = Spans(target.begin * linked, np.maximum(target.end, 1))
        if pieces and len(pieces.begin):
            first = (np.searchsorted(pieces.begin, target.begin, "right") - 1).clip(0)
            last = np.searchsorted(pieces.end, target.end).clip(max=len(pieces.end) - 1)
            target = Spans(np.minimum(pieces.begin[first], target.begin), np.maximum(pieces.end[last], target.end))
        back = _hull(self.backward, target.take(linked))
        linked[linked] = (source.begin[linked] <= back.begin) & (back.end <= source.end[linked])
        pairs = self.corpus.source.rows.row_at(source.begin).astype(np.int32)
        return Segments(pairs, np.full(len(pairs), scope, np.uint8), source, target), linked


def _partners(size: int, own: np.ndarray, other: np.ndarray) -> Spans:
    """For each token, and one more, the run from the first to the last token that it is linked to."""
    begin, end = np.full(size + 1, np.iinfo(np.int64).max), np.zeros(size + 1, np.int64)
    np.minimum.at(begin, own, other)
    np.maximum.at(end, own, other + 1)
    return Spans(begin, end)


def _hull(partners: Spans, spans: Spans) -> Spans:
    edges = np.stack(spans, axis=1).ravel()
    if not len(edges):
        return spans
    return Spans(np.minimum.reduceat(partners.begin, edges)[::2], np.maximum.reduceat(partners.end, edges)[::2])
