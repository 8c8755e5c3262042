"""Openings: source tokens that are made variables for what they are, without a look at another sentence."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged, offsets
from tmplx.corpus.text import Text
from tmplx.templates.annotate.flags import (
    CAPITAL,
    CLOSED_CLASS,
    CONTENT,
    COPIED,
    JOINT,
    NAME,
    NOUN,
    SENTENCE,
    SERIAL,
    UNIT,
    Side,
)
from tmplx.templates.annotate.punctuation import quoted
from tmplx.templates.annotate.segments import Spans

LIKELY = 0.04  # the probability of a minimal pair from which a word is opened; most words stay far below


class Openings(NamedTuple):
    rows: np.ndarray
    places: Ragged  # of the tokens to open in each; units are opened in any case

    def take(self, chosen: np.ndarray) -> "Openings":
        return Openings(self.rows[chosen], self.places.take(chosen))


NO_OPENINGS = Openings(np.zeros(0, np.int32), Ragged(np.zeros(0, np.int16), np.zeros(1, np.int64)))


def layers(text: Text, side: Side) -> list[np.ndarray]:
    """Ever more tokens that may vary beside the units: none; names and quotations; and titles too."""
    copies = side.has(NAME | SERIAL) | quoted(text, side.flags) & ~side.has(UNIT)
    copies |= side.has(COPIED) & np.roll(side.has(JOINT), 1) & np.roll(side.has(NAME), 2)  # the 14 of AB-14
    inner = (side.rows.positions > 0) & ~side.has(SENTENCE)
    titles = inner & side.has(CAPITAL) & ~side.has(CLOSED_CLASS | UNIT)
    return [np.zeros(len(copies), bool), _whole_words(side, copies), _whole_words(side, copies | titles)]


def _whole_words(side: Side, marked: np.ndarray) -> np.ndarray:
    return marked | side.has(JOINT) & np.roll(marked, 1) & np.roll(marked, -1)


def runs(side: Side, marked: np.ndarray) -> Spans:
    """The longest runs of marked tokens within a row."""
    continues = marked & np.roll(marked, 1) & (side.rows.positions > 0)
    return Spans(np.flatnonzero(marked & ~continues), np.flatnonzero(marked & ~np.roll(continues, -1)) + 1)


def open_layer(side: Side, rows: np.ndarray, layer: np.ndarray) -> Openings:
    places = Ragged(side.rows.positions.astype(np.int16), side.starts).where(layer)
    return Openings(rows.astype(np.int32), places.take(rows))


def find_openings(side: Side, layers: list[np.ndarray], minimal_pairs: np.ndarray) -> Openings:
    """Each layer as a whole, each run of one by itself, and the words and runs of nouns that are likely to vary."""
    sizes = [side.rows.sums(layer) for layer in layers]
    gains = [side.rows.sums(side.has(UNIT)), *np.diff(sizes, axis=0)]
    found = [open_layer(side, np.flatnonzero(gain), layer) for gain, layer in zip(gains, layers, strict=True)]
    nouns, sums = runs(side, side.has(NOUN)), np.append(0, np.cumsum(minimal_pairs, dtype=float))
    words = np.flatnonzero((minimal_pairs >= LIKELY) & side.has(CONTENT) & ~layers[1])
    likely = (nouns.end - nouns.begin > 1) & (sums[nouns.end] - sums[nouns.begin] >= LIKELY)
    for spans in (Spans(words, words + 1), nouns.take(likely), *(runs(side, layer) for layer in layers[1:])):
        rows, places = side.rows.row_at(spans.begin), spans.places()
        found.append(Openings(rows, Ragged(places.values - side.starts[rows][places.owners], places.starts)))
    return joined(found)


def joined(groups: list[Openings]) -> Openings:
    rows = np.concatenate([each.rows for each in groups]).astype(np.int32)
    places = np.concatenate([each.places.values for each in groups]).astype(np.int16)
    return Openings(rows, Ragged(places, offsets(np.concatenate([each.places.lengths for each in groups]))))
