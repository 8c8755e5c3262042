"""A prior and a glossary as counts that every round of training starts with.

Their word pairs join the grid as further rows, which no sweep visits. So they also help other forms of their words.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from tmplx.alignment.compounds import Units, split_units
from tmplx.alignment.cooccurrence import Grid, build_grid
from tmplx.alignment.em import UNIT
from tmplx.alignment.estimates import classes_of
from tmplx.alignment.hints import Hints
from tmplx.alignment.saved_model import JUMPS, NO_PRIOR, Prior, parse_prior
from tmplx.compute.ragged import Ragged, grouped, offsets
from tmplx.compute.workers import Workers
from tmplx.corpus.text import Text, tokenise
from tmplx.errors import TmplxError

LONGEST_TERM = 30  # tokens; the words of a longer entry say little about each other
LEAST_SAVED = UNIT // 50


class Start(NamedTuple):
    source: Units
    target: Units
    grid: Grid  # the corpus's pairs come first
    places: np.ndarray  # of the known word pairs among the grid's, with repeats
    counts: np.ndarray  # for each of these
    jumps: np.ndarray


def prime(source: Text, target: Text, hints: Hints, workers: Workers) -> Start:
    prior = parse_prior(hints.model, "The prior")[0] if hints.model else NO_PRIOR
    terms = _terms(hints.glossary, source, target)
    _check_direction("prior", prior.source, prior.target, source, target)
    _check_direction("glossary", chain(*terms[0]), chain(*terms[1]), source, target)
    left, right = split_units(source, prior.source, terms[0]), split_units(target, prior.target, terms[1])

    # A row for each source word of the prior, beside all its partners.
    heads = Ragged(left.known, np.arange(len(left.known) + 1))
    rows = grouped(prior.pairs, prior.pairs[:, 0], len(left.known))
    tails = Ragged(right.known[rows.values[:, 1]], rows.starts)
    sides = _joined(left.sentences, heads, left.terms), _joined(right.sentences, tails, right.terms)
    grid = build_grid(*sides, len(left.vocabulary), len(right.vocabulary), workers)

    added = np.arange(left.sentences.size, grid.source.size)
    words = grid.source.take(added)
    cell_words = np.repeat(words.values, grid.target.lengths[added][words.owners])
    places = grid.partners.starts[cell_words] + grid.cells.take(added).values
    heights, widths = left.terms.lengths, right.terms.lengths
    # One link for each word of the shorter term. More would crowd out the other translations of its words.
    term_counts = np.repeat(UNIT // np.maximum(heights, widths), heights * widths)

    jumps = np.zeros(JUMPS, np.int64)
    for side, uses, saved, ours in zip((left, right), prior[:2], prior.jumps, jumps, strict=True):
        classes = classes_of(np.fromiter(uses.values(), np.int64))
        ours[0] = saved[0]
        np.add.at(ours, classes_of(side.counts)[side.known[classes > 0]], saved[classes[classes > 0]])
    return Start(left, right, grid, places, np.concatenate([rows.values[:, 2], term_counts]), jumps)


def as_prior(start: Start, counts: np.ndarray, jumps: np.ndarray) -> Prior:
    """The counts of the last round, but for the many that are nearly nothing."""
    places, partners = np.flatnonzero(counts >= LEAST_SAVED), start.grid.partners
    pairs = np.stack([np.searchsorted(partners.starts, places, "right") - 1, partners.values[places], counts[places]])
    source, target = (dict(zip(side.vocabulary, side.counts.tolist(), strict=True)) for side in start[:2])
    return Prior(source, target, pairs.T, jumps)


def _terms(glossary: Sequence[Sequence[str]], *corpus: Text) -> list[list[list[str]]]:
    """For each side, the words of each entry."""
    sides = []
    for column, text in enumerate(corpus):
        written, whole = [entry[column] for entry in glossary], set(text.vocabulary if glossary else ())
        # A corpus that came tokenised may leave whole what we would cut.
        cut, spaced = (_words(tokenise(written, pretokenized)) for pretokenized in (False, True))
        sides.append([given if whole.issuperset(given) else ours for ours, given in zip(cut, spaced, strict=True)])
    usable = [entry for entry in zip(*sides, strict=True) if all(0 < len(term) <= LONGEST_TERM for term in entry)]
    return [[entry[column] for entry in usable] for column in range(2)]


def _words(text: Text) -> list[list[str]]:
    return [[text.vocabulary[token] for token in text.tokens.row(row).tolist()] for row in range(text.tokens.size)]


def _check_direction(name: str, sources: Iterable[str], targets: Iterable[str], source: Text, target: Text) -> None:
    """For when no file names its languages. Only words that stand on just one side tell anything."""
    left, right = set(sources), set(targets)
    if not left:
        return
    left, right = left - right, right - left
    ours, theirs = set(source.vocabulary), set(target.vocabulary)
    ours, theirs = ours - theirs, theirs - ours
    if len(left & theirs) + len(right & ours) > 3 * (1 + len(left & ours) + len(right & theirs)):
        raise TmplxError(
            f"The {name} runs the other way: its source words are on the corpus's target side. "
            "Swap the sides of one of the two."
        )


def _joined(*parts: Ragged) -> Ragged:
    return Ragged(
        np.concatenate([part.values for part in parts]), offsets(np.concatenate([part.lengths for part in parts]))
    )
