"""Formulas: runs of words around a number or a name that recur inside different sentences."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.hashing import mix
from tmplx.compute.ragged import Ragged, offsets
from tmplx.compute.workers import Workers
from tmplx.similarity.neighbours import Neighbours
from tmplx.templates.annotate import segments
from tmplx.templates.annotate.flags import (
    BREAK,
    CLOSED_CLASS,
    CLOSES,
    CONJUNCTION,
    FUNCTION,
    JOINT,
    OPENS,
    PREPOSITION,
    PUNCT,
    UNIT,
    Annotated,
    Side,
)
from tmplx.templates.annotate.segments import Projection, Spans
from tmplx.templates.generalise import openings, outcomes
from tmplx.templates.generalise.candidates import Candidates, Cuts, patterns_of
from tmplx.templates.generalise.comparison import Jobs, cut_rows
from tmplx.templates.generalise.openings import Openings
from tmplx.templates.pattern import FREE, PART
from tmplx.templates.symbols import type_of

FEWEST = 3  # occurrences: two may be one sentence and its revision
FEWEST_FIXED = 2  # words and marks
LONGEST = 20  # words, marks and variables
_OPENED = -1


class Formulas(NamedTuple):
    candidates: Candidates
    comparisons: Neighbours  # each occurrence with the next, which shares the formula's fixed words and its units


def find_formulas(corpus: Annotated, layers: list[np.ndarray], workers: Workers) -> Formulas:
    projection, found, opened = Projection(corpus, PUNCT), [], []
    for layer, earlier in zip(layers, [None, *layers], strict=False):
        spans = _recurring(corpus.source, layer, corpus.source.has(UNIT) if earlier is None else layer & ~earlier)
        parts, sound = projection.segments(spans.take(np.argsort(spans.begin, kind="stable")), PART)
        found.append(_with_brackets(parts.take(sound), corpus.target))
        places = found[-1].source.places()
        opened.append(Ragged(places.positions, places.starts).where(layer[places.values]))
    parts = segments.joined(*found)
    every = openings.joined([Openings(np.zeros(places.size), places) for places in opened])
    none = np.zeros(0, np.int32)
    jobs = Jobs(none, none, every._replace(rows=np.arange(len(parts.pair), dtype=np.int32)))
    cuts, _, occurrences, templates = cut_rows(parts.cut_from(corpus), parts.scope, jobs, workers)
    return _compared(cuts.in_pairs(parts, corpus), templates, parts.pair[occurrences], corpus)


def _recurring(side: Side, layer: np.ndarray, wanted: np.ndarray) -> Spans:
    """Runs that hold a `wanted` token, could be phrases, and recur when each run of `layer` counts as one symbol."""
    places = np.flatnonzero(~(layer & np.roll(layer, 1) & (side.rows.positions > 0)))
    items = Spans(places, np.append(places[1:], len(layer)))
    symbols, flags = np.where(layer, _OPENED, side.tokens)[places], np.where(layer, 0, side.flags)[places]
    first, slot = side.rows.positions[places] == 0, layer[places] | (flags & UNIT > 0)
    may_begin, may_end = _edges(flags, first, slot)
    barred = np.append(first | (flags & BREAK > 0) & (flags & (OPENS | CLOSES) == 0), True)
    words, finds = offsets(~slot), offsets(items.sums(wanted))
    depths = offsets((flags & OPENS > 0).astype(int) - (flags & CLOSES > 0))

    begin = np.flatnonzero(may_begin & (finds[np.minimum(np.arange(len(places)) + LONGEST, len(places))] > finds[:-1]))
    keys, found = np.zeros(len(begin), np.int64), []
    for size in range(1, LONGEST + 1):
        keys, end = mix(keys, symbols[begin + size - 1]), begin + size
        _, which, counts = np.unique(keys, return_inverse=True, return_counts=True)
        alive = (counts[which] >= FEWEST) & (depths[end] >= depths[begin])
        whole = may_end[end - 1] & (depths[end] == depths[begin]) & (finds[end] > finds[begin])
        whole &= alive & (words[end] - words[begin] >= FEWEST_FIXED)
        found.append((items.begin[begin[whole]], items.end[end[whole] - 1]))
        alive &= ~barred[end]
        begin, keys = begin[alive], keys[alive]
    return Spans(*map(np.concatenate, zip(*found, strict=True)))


def _edges(flags: np.ndarray, first: np.ndarray, slot: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where a phrase may begin and end: beside punctuation, a function word or a unit, and never within a word."""
    closed, punctuation, joint = flags & (CLOSED_CLASS | FUNCTION) > 0, flags & PUNCT > 0, flags & JOINT > 0
    gap, unit = closed | punctuation & ~joint, flags & UNIT > 0
    leads = flags & (PREPOSITION | CONJUNCTION) > 0
    may_begin = ~punctuation & (first | np.roll(gap, 1) | (leads | unit) & ~np.roll(joint, 1))
    may_end = (~gap & ~joint | (flags & CLOSES > 0)) & (np.roll(first | gap, -1) | unit & ~np.roll(joint, -1))
    return may_begin, may_end


def _with_brackets(parts: segments.Segments, target: Side) -> segments.Segments:
    """Links pass over punctuation, so a target may lack the bracket or quotation mark at its edge."""
    opens, closes = target.has(OPENS), target.has(CLOSES)
    (begin, end), balance = parts.target, parts.target.sums(opens.astype(int) - closes)
    begin = begin - ((balance < 0) & (begin > target.starts[parts.pair]) & opens[begin - 1])
    end = end + ((balance > 0) & (end < target.starts[parts.pair + 1]) & closes.take(end, mode="clip"))
    return parts._replace(target=Spans(begin, end))


def _compared(cuts: Cuts, templates: np.ndarray, pairs: np.ndarray, corpus: Annotated) -> Formulas:
    """Keeps the templates that two pairs gave. Their first occurrences are compared with each other in a ring."""
    both = np.unique(templates.astype(np.int64) << 32 | pairs)
    counts = np.bincount(both >> 32, minlength=len(cuts.pair))
    kept = np.flatnonzero(counts > 1)
    cuts, sizes = cuts.take(kept), np.minimum(counts[kept], FEWEST)
    firsts = offsets(counts)[kept]
    ring = Spans(firsts, firsts + sizes).places()
    owners, pairs = ring.owners, (both & 0xFFFFFFFF).astype(np.int32)
    following = firsts[owners] + (ring.positions + 1) % sizes[owners]

    source = patterns_of(cuts, corpus).source
    punctuation = np.bincount(corpus.source.tokens, corpus.source.has(PUNCT)) > 0
    free = (source.values < 0) & (type_of(source.values) == FREE)
    cw = source.sums(~free & ((source.values < 0) | ~punctuation[source.values.clip(0)]))[owners].astype(np.int32)
    oc = cw / (cw + source.sums(free)[owners])
    comparisons = Neighbours(pairs[ring.values], pairs[following], cw, oc, 0, np.full(len(cw), np.inf))
    ends = np.full(len(cw), outcomes.TEMPLATE, np.uint8)
    return Formulas(Candidates(cuts, ends, np.arange(len(cw), dtype=np.int32), owners), comparisons)
