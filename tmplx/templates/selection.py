"""Choosing the templates that add something, and folding the others under them."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner, kernel, row_of
from tmplx.compute.ragged import Ragged
from tmplx.templates.score.confidence import Scores

KEPT, SPARE = -1, -2
BAR = 0.2  # words that a template must add, in text of the corpus's size, to be worth a reviewer's time
STEP = 0.5  # what adds less to an example, such as a name or a number, adds nothing
SINGLE_BAR = 0.15
GENERAL = 3  # examples
BUDGET = 0.38  # confident templates for each pair, up to which those with a single example are let in


class Selection(NamedTuple):
    """The templates that the thresholds let through: the kept ones, most useful first, then the folded ones."""

    templates: np.ndarray
    usefulness: np.ndarray  # the pairs that it is the first to cover, times its confidence
    parents: np.ndarray  # KEPT, the place of the template that it is folded under, or SPARE if there is none

    @property
    def kept(self) -> np.ndarray:
        return self.templates[self.parents == KEPT]


def select(examples: Ragged, scores: Scores, mined: np.ndarray, cut_off: float, pairs: int) -> Selection:
    """A greedy cover of the corpus's words: by confident templates, those with one example last, then by the rest."""
    members = np.flatnonzero(mined)
    sure, single = scores.confidence[members] >= cut_off, examples.lengths[members] == 1
    best, owners = np.zeros(pairs), np.full(pairs, -1)

    def cover(group: np.ndarray, bar: float) -> tuple[np.ndarray, np.ndarray]:
        promise = scores.words[group] * scores.appeal[group] * (examples.lengths[group] - 0.9)
        queue = group[np.argsort(-promise, kind="stable")]
        return _cover(examples, queue, scores.words, scores.appeal, bar, best, owners)

    shared = cover(members[sure & ~single], BAR)
    room = max(int(BUDGET * pairs), 20) - len(shared[0])
    general = shared[0][examples.lengths[shared[0]] >= GENERAL]
    rows, known = examples.take(general), np.zeros(pairs)
    np.maximum.at(known, rows.values, scores.words[general][rows.owners])
    singles = _singles(examples, scores, members[sure & single], max(room, 0), known, best, owners)
    kept, covered = map(np.concatenate, zip(shared, singles, cover(members[~sure], np.inf), strict=True))
    usefulness = covered * scores.confidence[kept]
    unsure = scores.confidence[kept] < cut_off
    order = np.lexsort((-scores.confidence[kept], -examples.lengths[kept], -usefulness, unsure))
    folded = np.setdiff1d(members, kept, assume_unique=True)
    places = np.full(examples.size + 1, SPARE)
    places[kept[order]] = np.arange(len(kept))
    return Selection(
        np.concatenate([kept[order], folded]),
        np.concatenate([usefulness[order], np.zeros(len(folded))]),
        np.concatenate([np.full(len(kept), KEPT), places[owners[examples.values[examples.starts[folded]]]]]),
    )


def _singles(
    examples: Ragged,
    scores: Scores,
    group: np.ndarray,
    room: int,
    known: np.ndarray,
    best: np.ndarray,
    owners: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Of templates with one example, those that new text is most likely to ask for.

    A pair's words count as `known` only from general templates, since a narrow one may have its variable elsewhere.
    """
    pairs, words = examples.values[examples.starts[group]], scores.words[group]
    gains = (
        np.maximum(scores.demand[group], 0.03)
        * scores.appeal[group]
        * np.maximum(words - best[pairs], (words - known[pairs]) / 2)
    )
    gains *= (words - known[pairs] >= STEP) | (best[pairs] == 0)
    order = np.lexsort((-gains, pairs))
    group, pairs, gains = group[order], pairs[order], gains[order]
    rank = np.arange(len(pairs)) - np.searchsorted(pairs, pairs)
    gains *= 0.5**rank  # a pair's further templates overlap with its first
    first_for_pair = (rank == 0) & (best[pairs] == 0)
    worthy = np.flatnonzero((gains > SINGLE_BAR) | first_for_pair)
    taken = worthy[np.argsort(-gains[worthy], kind="stable")[:room]]
    covering = taken[first_for_pair[taken]]
    best[pairs[covering]], owners[pairs[covering]] = scores.words[group[covering]], group[covering]
    return group[taken], first_for_pair[taken].astype(np.int64)


@inner
def _gain(pairs: np.ndarray, words: float, best: np.ndarray) -> tuple[float, int]:
    """The words that a template adds to its examples, and how many of them have no template yet.

    Any template has one example, which says nothing of new text, so the best one barely counts.
    """
    total = most = 0.0
    uncovered = 0
    for pair in pairs:
        added = words - best[pair] if words - best[pair] >= STEP or not best[pair] else 0.0
        total, most = total + added, max(most, added)
        uncovered += best[pair] == 0
    return total - 0.9 * most, uncovered


@kernel
def _cover(
    examples: Ragged,
    queue: np.ndarray,
    words: np.ndarray,
    appeal: np.ndarray,
    bar: float,
    best: np.ndarray,
    owners: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Takes templates in rounds, each of which asks a little less gain than the one before."""
    chosen, covered, count = np.zeros(len(queue), np.int64), np.zeros(len(queue), np.int64), 0
    promises, waiting, asked = np.zeros(len(queue)), len(queue), 1e9
    promises[:] = asked
    while waiting:
        left, highest = 0, 0.0
        for place in range(waiting):
            template, gain = queue[place], promises[place]
            if gain >= asked:  # gains only fall, so an old one that is too low needs no second look
                pairs = row_of(examples, template)
                gain, uncovered = _gain(pairs, words[template], best)
                gain *= appeal[template]
                if gain <= bar and not uncovered:
                    continue
                if gain >= asked:
                    chosen[count], covered[count] = template, uncovered
                    count += 1
                    for pair in pairs:
                        if words[template] > best[pair]:
                            best[pair], owners[pair] = words[template], template
                    continue
            queue[left], promises[left] = template, gain
            left, highest = left + 1, max(highest, gain)
        waiting, asked = left, 0.9 * highest
    return chosen[:count], covered[:count]
