"""Each sentence's nearest neighbours, found without a scan of all sentences."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import count_bits, inner, kernel
from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import Workers, shards
from tmplx.similarity.index import WordIndex, index_words
from tmplx.similarity.measures.shape import passes

BUDGET = 4000  # postings read for one sentence, the rarest words' first
GRADES = 512  # steps of the rough ranking
SHORTLIST = 4  # candidates compared in full, for each neighbour asked for
FINDING = "Finding similar sentences"


class Neighbours(NamedTuple):
    """A row for each sentence and neighbour, nearest first."""

    sentence: np.ndarray
    neighbour: np.ndarray
    cw: np.ndarray
    oc: np.ndarray
    compared: int  # pairs of sentences that were looked at
    score: np.ndarray  # by which they are ranked
    threshold: float | None = None  # for that score, if a measure gave it

    def passing(self, cw: int, oc: float) -> np.ndarray:
        enough = (self.cw >= cw) & (self.oc >= oc)
        return enough if self.threshold is None else enough & passes(self.score, self.threshold)


class Search(NamedTuple):
    """An index in order of length, so that a stretch of a long posting list holds sentences of one size."""

    words: WordIndex
    sentences: np.ndarray  # at each rank of that order
    bits: np.ndarray  # one for each of the 64 most frequent features, 0 for the others
    masks: np.ndarray  # each sentence's bits
    shortness: np.ndarray  # 1 / length


def prepare_search(words: Ragged) -> Search:
    order = np.argsort(words.lengths, kind="stable").astype(np.int32)
    index = index_words(words.take(order))
    frequent = np.argsort(-index.postings.lengths, kind="stable")[:64]
    bits, masks = np.zeros(index.postings.size, np.uint64), np.zeros(words.size, np.uint64)
    for bit, feature in enumerate(frequent):
        bits[feature] = 1 << bit
        masks[index.postings.row(feature)] |= bits[feature]
    return Search(index, order, bits, masks, (1 / np.maximum(index.features.lengths, 1)).astype(np.float32))


def find_neighbours(words: Ragged, count: int, workers: Workers) -> Neighbours:
    """Nearness is CW / √(m·n). It does not depend on the thresholds, so these are a filter on the result."""
    search = prepare_search(words)
    parts = shards(words.size, 2000)
    found, common, compared = workers.gather(all_nearest, parts, search, count, step=FINDING)
    ranks = np.argsort(search.sentences)
    found, common = found[ranks], common[ranks]
    sentence, column = np.nonzero(common)
    neighbour, cw = found[sentence, column], common[sentence, column]
    m, n = words.lengths[sentence], words.lengths[neighbour]
    oc, nearness = cw / np.minimum(m, n), cw / np.sqrt(m * n)
    return Neighbours(sentence.astype(np.int32), neighbour, cw, oc, pairs_met(compared, words), nearness)


def pairs_met(compared: np.ndarray, words: Ragged) -> int:
    return max(int(compared.sum()) - int(np.count_nonzero(words.lengths)), 0) // 2  # each sentence also meets itself


@kernel
def all_nearest(search: Search, count: int, first: int, stop: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    found, common = np.zeros((stop - first, count), np.int32), np.zeros((stop - first, count), np.int32)
    compared = np.zeros(stop - first, np.int64)
    hits, held = np.zeros(len(search.sentences), np.int32), np.zeros(len(search.bits), np.int32)
    scratch, scores = np.zeros((4, BUDGET + 1), np.int32), np.zeros(count, np.float64)
    features, masks = search.words.features, search.masks
    for rank in range(first, stop):
        own, row = features.values[features.starts[rank] : features.starts[rank + 1]], rank - first
        compared[row] = nearest(
            search, own, masks[rank], rank, rank, hits, held, scratch, found[row], common[row], scores
        )
    return found, common, compared


@inner
def nearest(
    search: Search,
    own: np.ndarray,
    mask: np.uint64,
    rank: int,
    skipped: int,
    hits: np.ndarray,
    held: np.ndarray,
    scratch: np.ndarray,
    found: np.ndarray,
    common: np.ndarray,
    scores: np.ndarray,
) -> int:
    """Fills `found` and `common` for the features `own`. Returns the number of sentences that were looked at."""
    features, postings = search.words
    met, rough, by_rarity, tally = scratch[0], scratch[1], scratch[2], scratch[3]
    _sort_by_rarity(own[:BUDGET], postings.starts, by_rarity)
    candidates = _collect(by_rarity[: len(own)], rank, postings, search.bits, hits, met)

    # The hits and the masks give CW, but for any rare words that were left unread: good enough for a shortlist.
    tally[: GRADES + 1] = 0
    for k in range(candidates):
        shared = (hits[met[k]] >> 1) + count_bits(mask & search.masks[met[k]])
        rough[k] = int(GRADES * shared * shared * search.shortness[met[k]] / len(own))
        tally[rough[k]] += 1
        hits[met[k]] = 0
    bar, room = GRADES, SHORTLIST * len(found) + 1
    while bar and tally[bar] < room:
        room -= tally[bar]
        bar -= 1

    for feature in own:
        held[feature] = 1
    scores[:] = 0
    for k in range(candidates):
        if rough[k] < bar or (rough[k] == bar and room <= 0) or met[k] == skipped:
            continue
        room -= rough[k] == bar
        begin, end, shared = features.starts[met[k]], features.starts[met[k] + 1], 0
        for place in range(begin, end):
            shared += held[features.values[place]]
        _offer(search.sentences[met[k]], shared, shared * shared / (end - begin), found, common, scores)
    for feature in own:
        held[feature] = 0
    return candidates


@inner
def _sort_by_rarity(features: np.ndarray, starts: np.ndarray, ordered: np.ndarray) -> None:
    for place, feature in enumerate(features):
        size = starts[feature + 1] - starts[feature]
        while place and starts[ordered[place - 1] + 1] - starts[ordered[place - 1]] > size:
            ordered[place] = ordered[place - 1]
            place -= 1
        ordered[place] = feature


@inner
def _collect(
    features: np.ndarray, rank: int, postings: Ragged, bits: np.ndarray, hits: np.ndarray, met: np.ndarray
) -> int:
    """Lists the sentences that the budget reaches. `hits` gets 1 for each, plus 2 for each word not in the masks."""
    budget, candidates = BUDGET, 0
    for feature in features:
        if not budget:
            break
        begin, end = postings.starts[feature], postings.starts[feature + 1]
        if end - begin > budget:
            low, high = begin, end
            while low < high:
                middle = (low + high) // 2
                low, high = (middle + 1, high) if postings.values[middle] < rank else (low, middle)
            begin = min(max(begin, low - budget // 2), end - budget)
            end = begin + budget
        budget -= end - begin
        step = 0 if bits[feature] else 2
        for other in postings.values[begin:end]:
            met[candidates] = other
            candidates += hits[other] == 0
            hits[other] = (hits[other] | 1) + step
    return candidates


@inner
def _offer(other: int, shared: int, score: float, found: np.ndarray, common: np.ndarray, scores: np.ndarray) -> None:
    """Inserts a sentence among the best so far. Of equals, the earlier sentence wins."""
    place = len(found)
    while place and (score > scores[place - 1] or (score == scores[place - 1] and other < found[place - 1])):
        place -= 1
        if place + 1 < len(found):
            found[place + 1], common[place + 1], scores[place + 1] = found[place], common[place], scores[place]
    if place < len(found):
        found[place], common[place], scores[place] = other, shared, score
