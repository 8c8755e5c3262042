"""Throwing away, before any evidence is counted, the candidates that one pair gave and nothing speaks for."""

import numpy as np

from tmplx.compute.ragged import offsets
from tmplx.templates.annotate.flags import PUNCT, Side
from tmplx.templates.generalise.candidates import Candidates, Cuts
from tmplx.templates.pattern import FREE, WHOLE
from tmplx.templates.symbols import SOURCE, type_of

BAR = 0.2  # words that a template must be expected to supply, in as much text again, to be worth a reviewer's time
GUESSES = 300  # so that a small corpus shows what its pairs would give; in a large one nobody would read more
LEAST_DEMAND = 0.05  # where only units vary, for they always do; so five fixed words clear the bar


def demand(cuts: Cuts, side: Side, minimal_pairs: np.ndarray) -> np.ndarray:
    """For each template, the probability that as much text again holds a minimal pair of its own that it fits."""
    slots = cuts.slots[:, SOURCE]
    free = np.count_nonzero((slots["symbol"] != 0) & (type_of(slots["symbol"]) == FREE), axis=1)
    expected = _sums(np.append(0, np.cumsum(minimal_pairs, dtype=float)), side.starts[cuts.pair], slots).clip(0, 1)
    return np.where(free, expected / np.maximum(free, 1) ** 2, np.maximum(expected, LEAST_DEMAND))


def prune(candidates: Candidates, origins: np.ndarray, side: Side, minimal_pairs: np.ndarray) -> Candidates:
    """`origins` has the pair that each comparison generalised. Some pairs keep their best guess in any case."""
    cuts, templates = candidates.cuts, candidates.origin_template
    shared = np.bincount(templates, origins[candidates.origin_comparison] != cuts.pair[templates], len(cuts.pair)) > 0
    totals, firsts = offsets(~side.has(PUNCT)), side.starts[cuts.pair]
    words = _sums(totals, firsts, cuts.spans[:, SOURCE, None]) - _sums(totals, firsts, cuts.slots[:, SOURCE])
    promise = words * demand(cuts, side, minimal_pairs)
    order = np.lexsort((-words, -promise, cuts.pair))
    order = order[cuts.scope[order] == WHOLE]
    kept = shared | (promise > BAR) & (cuts.scope == WHOLE)
    best = order[np.diff(cuts.pair[order], prepend=-1) > 0]
    kept[best[np.lexsort((-words[best], -promise[best]))[:GUESSES]]] = True
    return candidates.where(kept)


def _sums(totals: np.ndarray, firsts: np.ndarray, slots: np.ndarray) -> np.ndarray:
    return (totals[firsts[:, None] + slots["end"]] - totals[firsts[:, None] + slots["begin"]]).sum(axis=1)
