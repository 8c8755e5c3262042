"""Candidates: the distinct templates that generalising gave, and the comparisons that led to them."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import kernel
from tmplx.compute.ragged import Ragged, offsets
from tmplx.templates.annotate.flags import Annotated, Side
from tmplx.templates.annotate.segments import Segments
from tmplx.templates.symbols import SLOT, SOURCE, TARGET, Patterns, write_places


class Cuts(NamedTuple):
    """Templates, each as the place in a pair that it was cut from."""

    keys: np.ndarray  # a hash of the scope, tokens and variables
    capitals: np.ndarray  # and of the capitals too
    pair: np.ndarray
    scope: np.ndarray
    spans: np.ndarray  # by template and side: a SLOT for all that it covers
    slots: np.ndarray  # by template, side and slot

    def take(self, rows: np.ndarray) -> "Cuts":
        return Cuts(*(column[rows] for column in self))

    def distinct(self) -> tuple[np.ndarray, np.ndarray]:
        return distinct(self.keys, self.capitals)

    def in_pairs(self, segments: Segments, corpus: Annotated) -> "Cuts":
        """The same templates, which were cut from rows that are these segments of `corpus`."""
        own, spans, slots = segments.take(self.pair), self.spans.copy(), self.slots.copy()
        for side, firsts in ((SOURCE, own.source.begin), (TARGET, own.target.begin)):
            shifts = (firsts - corpus[side].starts[own.pair]).astype(np.int16)
            for edge in ("begin", "end"):
                spans[edge][:, side] += shifts
                slots[edge][:, side] += shifts[:, None] * (slots["symbol"][:, side] != 0)
        return self._replace(pair=own.pair, spans=spans, slots=slots)


class Candidates(NamedTuple):
    cuts: Cuts
    outcomes: np.ndarray  # of each comparison
    origin_comparison: np.ndarray
    origin_template: np.ndarray

    def given_by(self, comparisons: np.ndarray) -> np.ndarray:
        """For each template, whether one of the marked comparisons led to it."""
        given = self.origin_template[comparisons[self.origin_comparison]]
        return np.bincount(given, minlength=len(self.cuts.pair)) > 0

    def where(self, kept: np.ndarray) -> "Candidates":
        origins, numbers = kept[self.origin_template], offsets(kept).astype(np.int32)
        cuts = self.cuts.take(np.flatnonzero(kept))
        return Candidates(cuts, self.outcomes, self.origin_comparison[origins], numbers[self.origin_template[origins]])

    def followed_by(self, more: "Candidates") -> "Candidates":
        """The comparisons of `more` are numbered after these. A template that both have counts once."""
        cuts = Cuts(*map(np.concatenate, zip(self.cuts, more.cuts, strict=True)))
        chosen, templates = cuts.distinct()
        return Candidates(
            cuts.take(chosen),
            np.append(self.outcomes, more.outcomes),
            np.append(self.origin_comparison, more.origin_comparison + len(self.outcomes)),
            templates[np.append(self.origin_template, more.origin_template + len(self.cuts.pair))],
        )


def distinct(keys: np.ndarray, capitals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """One of each template, the first with its most frequent capitals; and which of these each given one is."""
    _, firsts, spellings, uses = np.unique(capitals, return_index=True, return_inverse=True, return_counts=True)
    by_use = np.lexsort((firsts, -uses))
    _, best, templates = np.unique(keys[firsts[by_use]], return_index=True, return_inverse=True)
    chosen = firsts[by_use[best]]
    return np.sort(chosen), np.argsort(np.argsort(chosen)).astype(np.int32)[templates[np.argsort(by_use)[spellings]]]


def whole_rows(corpus: Annotated, rows: np.ndarray) -> np.ndarray:
    """The `spans` of templates that cover these rows."""
    spans = np.zeros((len(rows), 2), SLOT)
    for side in (SOURCE, TARGET):
        spans["end"][:, side] = np.diff(corpus[side].starts)[rows]
    return spans


def patterns_of(cuts: Cuts, corpus: Annotated) -> Patterns:
    sides = []
    for side, text in ((SOURCE, corpus.source), (TARGET, corpus.target)):
        spans, slots = (np.ascontiguousarray(column[:, side]) for column in (cuts.spans, cuts.slots))
        hidden = (slots["end"] - slots["begin"] - (slots["symbol"] != 0)).sum(axis=1)
        starts = offsets(spans["end"] - spans["begin"] - hidden)
        sides.append(Ragged(np.zeros(starts[-1], np.int32), starts))
        _write_symbols(text, cuts.pair, spans, slots, sides[side])
    return Patterns(sides[SOURCE], sides[TARGET], cuts.scope)


@kernel
def _write_symbols(side: Side, pairs: np.ndarray, spans: np.ndarray, slots: np.ndarray, patterns: Ragged) -> None:
    for template, pair in enumerate(pairs):
        symbols = patterns.values[patterns.starts[template] :]
        for k in range(
            write_places(int(spans[template]["begin"]), int(spans[template]["end"]), slots[template], symbols)
        ):
            if symbols[k] >= 0:
                symbols[k] = side.tokens[side.starts[pair] + symbols[k]]
