"""Each sentence's nearest neighbours, found without a scan of all sentences."""

from typing import Any, NamedTuple

import numpy as np

from tmplx.compute.jit import count_bits, inner, kernel, row_of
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

    def where(self, kept: np.ndarray) -> "Neighbours":
        return self._replace(**{name: getattr(self, name)[kept] for name in _COLUMNS})

    def followed_by(self, more: "Neighbours") -> "Neighbours":
        columns: dict[str, Any] = {name: np.append(getattr(self, name), getattr(more, name)) for name in _COLUMNS}
        return self._replace(**columns)


_COLUMNS = "sentence", "neighbour", "cw", "oc", "score"


class Search(NamedTuple):
    """An index in order of length, so that a stretch of a long posting list holds sentences of one size."""

    words: WordIndex
    sentences: np.ndarray  # at each rank of that order
    bits: np.ndarray  # one for each of the 64 most frequent features, 0 for the others
    masks: np.ndarray  # each sentence's bits
    shortness: np.ndarray  # 1 / length


class Scratch(NamedTuple):
    hits: np.ndarray  # by sentence; see `_collect`
    held: np.ndarray  # by feature: whether the sentence in hand has it
    by_rarity: np.ndarray  # its features
    met: np.ndarray  # its candidates
    grades: np.ndarray  # their rough scores
    histogram: np.ndarray  # of the grades


class NBest(NamedTuple):
    """One sentence's best neighbours so far."""

    sentences: np.ndarray
    cw: np.ndarray
    scores: np.ndarray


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
    """For each sentence at these ranks: its neighbours, their CW, and how many sentences were looked at."""
    found, common = np.zeros((stop - first, count), np.int32), np.zeros((stop - first, count), np.int32)
    compared, scores = np.zeros(stop - first, np.int64), np.zeros(count, np.float64)
    scratch = Scratch(
        hits=np.zeros(len(search.sentences), np.int32),
        held=np.zeros(len(search.bits), np.int32),
        by_rarity=np.zeros(BUDGET, np.int32),
        met=np.zeros(BUDGET + 1, np.int32),
        grades=np.zeros(BUDGET, np.int32),
        histogram=np.zeros(GRADES + 1, np.int32),
    )
    for row in range(stop - first):
        compared[row] = _nearest(search, first + row, scratch, NBest(found[row], common[row], scores))
    return found, common, compared


@inner
def _nearest(search: Search, rank: int, scratch: Scratch, best: NBest) -> int:
    """Fills `best` for the sentence at this rank. Returns the number of sentences that were looked at."""
    features, postings = search.words
    hits, held, by_rarity, met, grades, histogram = scratch
    own, mask = row_of(features, rank), search.masks[rank]
    _sort_by_rarity(own[:BUDGET], postings.starts, by_rarity)
    candidates = _collect(by_rarity[: len(own)], rank, postings, search.bits, hits, met)

    # The hits and the masks give CW, but for any rare words that were left unread: good enough for a shortlist.
    histogram[:] = 0
    for k in range(candidates):
        estimate = np.int64(hits[met[k]] >> 1) + count_bits(mask & search.masks[met[k]])
        grades[k] = int(GRADES * estimate * estimate * search.shortness[met[k]] / len(own))
        histogram[grades[k]] += 1
        hits[met[k]] = 0
    cutoff, room = GRADES, SHORTLIST * len(best.sentences) + 1
    while cutoff and histogram[cutoff] < room:
        room -= histogram[cutoff]
        cutoff -= 1

    for feature in own:
        held[feature] = 1
    best.scores[:] = 0
    for k in range(candidates):
        if grades[k] < cutoff or (grades[k] == cutoff and room <= 0) or met[k] == rank:
            continue
        room -= grades[k] == cutoff
        begin, end, shared = features.starts[met[k]], features.starts[met[k] + 1], 0
        for place in range(begin, end):
            shared += int(held[features.values[place]])
        _insert(search.sentences[met[k]], shared, shared * shared / (end - begin), best)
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
def _insert(other: int, shared: int, score: float, best: NBest) -> None:
    """Inserts a sentence among the best so far. Of equals, the earlier sentence wins."""
    found, common, scores = best
    place = len(found)
    while place and (score > scores[place - 1] or (score == scores[place - 1] and other < found[place - 1])):
        place -= 1
        if place + 1 < len(found):
            found[place + 1], common[place + 1], scores[place + 1] = found[place], common[place], scores[place]
    if place < len(found):
        found[place], common[place], scores[place] = other, shared, score
