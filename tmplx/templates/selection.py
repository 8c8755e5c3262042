"""Choosing the templates that supply words which no better one does, and folding the others under them."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.hashing import mix
from tmplx.compute.jit import count_bits, inner, kernel, row_of
from tmplx.compute.ragged import Ragged
from tmplx.templates.annotate.flags import BREAK, CLOSES, OPENS, Annotated, Side
from tmplx.templates.generalise.pruning import BAR
from tmplx.templates.score.confidence import Scores
from tmplx.templates.score.evidence import SUPPLY_BITS
from tmplx.templates.symbols import Patterns, variable_of

KEPT, SPARE = -1, -2
OBJECTION = 15  # words of work that it costs a reviewer to meet a template and throw it out
ROUND = 0.9  # each round of the cover asks this share of the best gain that is left


class Choices(NamedTuple):
    """The candidates as selection sees them."""

    supplies: Ragged
    scores: Scores
    spellings: np.ndarray  # equal for those that differ only in scope or types, and so would have one id
    families: np.ndarray  # equal for near-copies, which may differ in a final mark too
    target_starts: np.ndarray  # of each pair among the target tokens


class Selection(NamedTuple):
    """The templates that the thresholds let through: the kept ones, most useful first, then the folded ones."""

    templates: np.ndarray
    usefulness: np.ndarray  # the words that it is the first to supply in its examples, times confidence and `keep`
    parents: np.ndarray  # KEPT, the place of the template that it is folded under, or SPARE if there is none

    @property
    def kept(self) -> np.ndarray:
        return self.templates[self.parents == KEPT]


class _Cover(NamedTuple):
    supplied: np.ndarray  # a bit for each target token
    owners: np.ndarray  # for each pair, the first template that was chosen for it, or -1
    chosen: np.ndarray  # likewise for each family


def choices_of(patterns: Patterns, supplies: Ragged, scores: Scores, corpus: Annotated) -> Choices:
    keys = []
    for rows, side in ((patterns.source, corpus.source), (patterns.target, corpus.target)):
        untyped = rows._replace(values=np.where(rows.values < 0, -variable_of(rows.values), rows.values))
        final = np.zeros(len(rows.values), bool)
        final[rows.starts[1:] - 1] = _final_marks(side)[rows.values[rows.starts[1:] - 1].clip(-1)]
        keys.append((untyped.hashes(), untyped.where(~final).hashes()))
    spellings, families = (np.unique(mix(*both), return_inverse=True)[1] for both in zip(*keys, strict=True))
    return Choices(supplies, scores, spellings, families, corpus.target.starts)


def _final_marks(side: Side) -> np.ndarray:
    """For each word, and last for a variable."""
    return np.append(np.bincount(side.tokens, side.has(BREAK) & ~side.has(OPENS | CLOSES)) > 0, False)


def select(choices: Choices, mined: np.ndarray, cut_off: float) -> Selection:
    """A greedy cover of the corpus's target words: by the confident templates, then of the pairs left by the rest."""
    supplies, scores, starts = choices.supplies, choices.scores, choices.target_starts
    members = _one_of_each_spelling(choices, np.flatnonzero(mined), cut_off)
    sure = scores.confidence[members] >= cut_off
    cover = _Cover(np.zeros(starts[-1] // SUPPLY_BITS + 2, np.int64), np.full(len(starts), -1), np.full(len(mined), -1))
    rounds = [_cover(choices, members[sure], False, cover), _cover(choices, members[~sure], True, cover)]
    kept, words = map(np.concatenate, zip(*rounds, strict=True))
    confidence = scores.confidence[kept]
    usefulness = words * confidence * scores.keep[kept]
    order = np.lexsort((-confidence, -usefulness, supplies.lengths[kept] == 1, confidence < cut_off))
    folded = np.setdiff1d(members, kept, assume_unique=True)
    folded = folded[(supplies.lengths[folded] > 1) | (scores.doubts[folded] == 0)]  # a doubtful guess is not kept
    places = np.full(len(mined) + 1, SPARE)
    places[kept[order]] = np.arange(len(kept))
    near_copy, covering = (
        cover.chosen[choices.families[folded]],
        cover.owners[supplies.values["pair"][supplies.starts[folded]]],
    )
    return Selection(
        np.concatenate([kept[order], folded]),
        np.concatenate([usefulness[order], np.zeros(len(folded))]),
        np.concatenate([np.full(len(kept), KEPT), places[np.where(near_copy < 0, covering, near_copy)]]),
    )


def _one_of_each_spelling(choices: Choices, members: np.ndarray, cut_off: float) -> np.ndarray:
    confidence, spellings = choices.scores.confidence[members], choices.spellings[members]
    merit = choices.supplies.lengths[members] * choices.scores.appeal[members]
    order = np.lexsort((-merit, confidence < cut_off, spellings))
    return np.sort(members[order[np.diff(spellings[order], prepend=-1) > 0]])


@inner
def _new_words(supply: np.void, starts: np.ndarray, supplied: np.ndarray, take: bool) -> int:
    """Counts the words that are not supplied yet. With `take`, they are afterwards."""
    block, shift = divmod(starts[supply["pair"]] + supply["first"], SUPPLY_BITS)
    words = supply["words"]
    low, high = (words & ((1 << 62 >> shift) - 1) * 2 + 1) << shift, words >> SUPPLY_BITS - shift
    count = count_bits(low & ~supplied[block]) + count_bits(high & ~supplied[block + 1])
    if take:
        supplied[block] |= low
        supplied[block + 1] |= high
    return count


@inner
def _gain(choices: Choices, template: int, cover: _Cover) -> tuple[float, bool]:
    """The words that a template is expected to add in as much text again, and whether an example has none yet.

    Any template has one example, which says little of new text. So the best one counts only by its demand.
    """
    total = most = 0
    first = False
    for supply in row_of(choices.supplies, template):
        words = _new_words(supply, choices.target_starts, cover.supplied, False)
        total, most, first = total + words, max(most, words), first or cover.owners[supply["pair"]] < 0
    expected = total - most + most * choices.scores.demand[template]
    return expected * choices.scores.appeal[template], first


@kernel
def _cover(choices: Choices, queue: np.ndarray, doubtful: bool, cover: _Cover) -> tuple[np.ndarray, np.ndarray]:
    """Takes templates in rounds, each of which asks a little less gain. Returns them with the words that they add.

    A confident one must clear the bar, and a doubtful one must be the first for a pair.
    """
    chosen, added, count = np.zeros(len(queue), np.int64), np.zeros(len(queue), np.int64), 0
    promises, waiting, asked = np.zeros(len(queue)), len(queue), np.inf
    promises[:] = asked
    while waiting:
        left, highest = 0, 0.0
        for place in range(waiting):
            template, gain = queue[place], promises[place]
            if gain >= asked:  # gains only fall, so an old one that is too low needs no second look
                gain, first = _gain(choices, template, cover)
                bar = BAR + OBJECTION * (1 - choices.scores.keep[template])
                if cover.chosen[choices.families[template]] >= 0 or not (first if doubtful else gain > bar):
                    continue
                if gain >= asked:
                    chosen[count] = cover.chosen[choices.families[template]] = template
                    for supply in row_of(choices.supplies, template):
                        added[count] += _new_words(supply, choices.target_starts, cover.supplied, True)
                        if cover.owners[supply["pair"]] < 0:
                            cover.owners[supply["pair"]] = template
                    count += 1
                    continue
            queue[left], promises[left] = template, gain
            left, highest = left + 1, max(highest, gain)
        waiting, asked = left, ROUND * highest
    return chosen[:count], added[:count]
