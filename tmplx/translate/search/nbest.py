"""The distinct drafts of one sentence."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner
from tmplx.translate.search import features as f
from tmplx.translate.search.options import copy
from tmplx.translate.search.skeletons import ENTRY, FIRST, ITEMS, STOP

DRAFTS = 24
BIGRAMS = 1 << 12


class Desk(NamedTuple):
    """The last row is for the draft that is being made."""

    keys: np.ndarray
    scores: np.ndarray
    plans: np.ndarray
    features: np.ndarray
    sizes: np.ndarray
    pieces: np.ndarray
    bigrams: np.ndarray  # scratch space


def most_pieces(length: int) -> int:
    return 3 * length + ITEMS + 1


def new_desk(longest: int) -> Desk:
    rows = DRAFTS + 1
    keys, plans, sizes = np.zeros((3, rows), np.int64)
    pieces = np.zeros((rows, most_pieces(longest), 3), np.int32)
    return Desk(keys, np.zeros(rows), plans, np.zeros((rows, f.FEATURES)), sizes, pieces, np.zeros(BIGRAMS))


@inner
def file_draft(desk: Desk, count: int, score: float, vote: float, plan: int, facts: np.ndarray) -> int:
    """Keeps the newest draft if it is among the best. One that several plans lead to gets a vote from each."""
    place, worst = count, 0
    for d in range(count):
        place = d if desk.keys[d] == desk.keys[-1] else place
        worst = d if desk.scores[d] < desk.scores[worst] else worst
    repeated = place < count
    place = worst if place == DRAFTS else place
    if repeated:
        vote = desk.features[place, f.VOTES] = desk.features[place, f.VOTES] + vote
    if place == count or score > desk.scores[place]:
        desk.keys[place], desk.scores[place], desk.sizes[place] = desk.keys[-1], score, desk.sizes[-1]
        if not repeated or facts[desk.plans[place], ENTRY] < 0:
            desk.plans[place] = plan  # a stored template keeps the credit
        copy(desk.features[-1], desk.features[place])
        desk.features[place, f.VOTES] = vote
        for piece in range(desk.sizes[-1]):
            copy(desk.pieces[-1, piece], desk.pieces[place, piece])
    return max(count, place + 1)


@inner
def measure_consensus(forms: np.ndarray, desk: Desk, count: int) -> None:
    """How many of each draft's bigrams the others can be expected to lack."""
    best, total = -1e30, 0.0
    for d in range(count):
        best = max(best, desk.scores[d])
    for d in range(count):
        total += np.exp(desk.scores[d] - best)
    for phase in range(3):  # add up, read off, clear
        for d in range(count):
            share, before, shared, size = np.exp(desk.scores[d] - best) / total, 0, 0.0, 0
            for piece in desk.pieces[d, : desk.sizes[d]]:
                for place in range(piece[FIRST], piece[STOP]):
                    slot = (before * 1000003 + forms[place]) * 0x1E3779B97F4A7C15 >> 40 & BIGRAMS - 1
                    shared, size, before = shared + min(desk.bigrams[slot], 1), size + 1, forms[place] + 1
                    desk.bigrams[slot] = (desk.bigrams[slot] + share, desk.bigrams[slot], 0.0)[phase]
            if phase == 1:
                desk.features[d, f.CONSENSUS] = (shared - size) / np.sqrt(size)
                desk.features[d, f.VOTES] = np.log1p(desk.features[d, f.VOTES])
