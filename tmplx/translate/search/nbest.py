"""The n-best list: the best distinct hypotheses of one sentence."""

from math import exp, log1p, sqrt
from typing import NamedTuple

import numpy as np

from tmplx.compute.hashing import mix
from tmplx.compute.jit import inner
from tmplx.corpus.bitext import LONGEST
from tmplx.translate.search import features as f
from tmplx.translate.search.records import record
from tmplx.translate.search.skeletons import ITEMS, NONE, PIECE

N_BEST = 24  # three full beams
LONGEST_HYPOTHESIS = 4 * LONGEST  # tokens; a translation may be much longer than its source
BIGRAM_BUCKETS = 1 << 12  # far more than the bigrams of a usual list, so that few share one

HYPOTHESIS = record(
    key=int,
    score=float,
    skeleton=int,
    length=int,  # in pieces
    roles=int,  # of its placeholders
)


class NBest(NamedTuple):
    """The last row is for the hypothesis that is being made."""

    hypotheses: np.ndarray
    features: np.ndarray
    pieces: np.ndarray
    places: np.ndarray  # workspace, for the tokens of one hypothesis
    folded: np.ndarray  # likewise
    distances: np.ndarray  # workspace: a row of a table of edit distances
    bigrams: np.ndarray  # all 0 between calls


def new_nbest(longest: int) -> NBest:
    rows, most_pieces = N_BEST + 1, 3 * longest + ITEMS + 1  # a word may give a modifier and two halves
    return NBest(
        hypotheses=np.zeros(rows, HYPOTHESIS),
        features=np.zeros((rows, len(f.NAMES))),
        pieces=np.zeros((rows, most_pieces), PIECE),
        places=np.zeros(LONGEST_HYPOTHESIS, np.int64),
        folded=np.zeros(LONGEST_HYPOTHESIS, np.int32),
        distances=np.zeros(LONGEST_HYPOTHESIS + 1, np.int32),
        bigrams=np.zeros(BIGRAM_BUCKETS),
    )


@inner
def list_places(nbest: NBest, row: int) -> int:
    """Puts the tokens of a hypothesis in `nbest.places`. Returns their number, or 0 if they are too many."""
    count = 0
    for piece in nbest.pieces[row, : nbest.hypotheses[row].length]:
        if count + piece.stop - piece.first > len(nbest.places):
            return 0
        for place in range(piece.first, piece.stop):
            nbest.places[count], count = place, count + 1
    return count


@inner
def add_hypothesis(nbest: NBest, count: int, vote: float, skeleton_headers: np.ndarray) -> int:
    """Keeps the last row if it is among the best. A text that several skeletons lead to gets a vote from each."""
    hypotheses, new = nbest.hypotheses, nbest.hypotheses[-1]
    row, worst = count, 0
    for k in range(count):
        row = k if hypotheses[k].key == new.key else row
        worst = k if hypotheses[k].score < hypotheses[worst].score else worst
    repeated = row < count
    row = worst if row == N_BEST else row
    if repeated:
        vote = nbest.features[row, f.VOTES] = nbest.features[row, f.VOTES] + vote
    if row == count or new.score > hypotheses[row].score:
        if repeated and skeleton_headers[hypotheses[row].skeleton].template != NONE:
            new.skeleton = hypotheses[row].skeleton  # a stored template keeps the credit
        hypotheses[row] = new
        f.copy(nbest.features[-1], nbest.features[row])
        f.copy(nbest.pieces[-1, : new.length], nbest.pieces[row])
        nbest.features[row, f.VOTES] = vote
    return max(count, row + 1)


@inner
def measure_consensus(forms: np.ndarray, nbest: NBest, count: int) -> None:
    """How many of the bigrams of each hypothesis the others can be expected to lack."""
    best, total, bigrams = -np.inf, 0.0, nbest.bigrams
    for hypothesis in nbest.hypotheses[:count]:
        best = max(best, hypothesis.score)
    for hypothesis in nbest.hypotheses[:count]:
        total += exp(hypothesis.score - best)
    for phase in range(3):  # add up, read off, clear
        for row in range(count):
            share, size = exp(nbest.hypotheses[row].score - best) / total, list_places(nbest, row)
            before, shared = NONE, 0.0
            for place in nbest.places[:size]:
                bucket = mix(before, forms[place]) & BIGRAM_BUCKETS - 1
                shared, before = shared + min(bigrams[bucket], 1), forms[place]
                bigrams[bucket] = (bigrams[bucket] + share, bigrams[bucket], 0.0)[phase]
            if phase == 1:
                nbest.features[row, f.CONSENSUS] = (shared - size) / sqrt(size)
                nbest.features[row, f.VOTES] = log1p(nbest.features[row, f.VOTES])
