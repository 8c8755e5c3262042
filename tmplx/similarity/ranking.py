"""Each sentence's nearest neighbours by any measure."""

from collections.abc import Sequence

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import shards
from tmplx.similarity.measures.bags import common_words
from tmplx.similarity.measures.registry import class_of, prepare
from tmplx.similarity.measures.shape import Matches, Measure, Options, highest
from tmplx.similarity.neighbours import FINDING, Neighbours, all_nearest, pairs_met, prepare_search

SHORTEST_LIST = 100
LISTED = 3  # sentences on the shortlist, for each neighbour asked for


def prepare_corpus(name: str, sentences: Sequence[str], options: Options) -> Measure:
    """A sentence that is too long for the measure counts by its beginning, so that one line cannot stop a run."""
    options.workers.progress(f"Preparing {name}", 0)
    longest = class_of(name).LONGEST
    return prepare(name, [sentence[:longest] for sentence in sentences], options)


def rank_neighbours(name: str, sentences: Sequence[str], words: Ragged, count: int, options: Options) -> Neighbours:
    """The sentence is the measure's left side, and the neighbour its right."""
    measure, size = prepare_corpus(name, sentences, options), len(sentences)
    if measure.SCANNED is not None and size > measure.SCANNED:
        found, compared = _from_shortlists(measure, words, count)
    else:
        found, compared = measure.top(np.arange(size), count + 1), size * (size - 1) // 2
    others = (found.sentences != np.arange(size)[:, None]) & np.isfinite(found.scores)
    sentence, column = np.nonzero(others & (others.cumsum(axis=1) <= count))
    neighbour, scores = found.sentences[sentence, column].astype(np.int32), found.scores[sentence, column]
    cw = common_words(words, sentence, neighbour).astype(np.int32)
    oc = cw / np.maximum(np.minimum(words.lengths[sentence], words.lengths[neighbour]), 1)
    return Neighbours(sentence.astype(np.int32), neighbour, cw, oc, compared, scores)


def _from_shortlists(measure: Measure, words: Ragged, count: int) -> tuple[Matches, int]:
    """The best among the sentences that share most words, and the number of pairs that the index looked at."""
    search = prepare_search(words)

    def block(first: int, stop: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        listed, common, compared = all_nearest(search, max(SHORTEST_LIST, LISTED * count), first, stop)
        listed = np.sort(np.where(common > 0, listed, -1), axis=1)  # by line, which settles ties
        scores, (rows, columns) = np.full(listed.shape, -np.inf), np.nonzero(listed >= 0)
        scores[rows, columns] = measure.scores(search.sentences[first + rows], listed[rows, columns])
        places, best = highest(scores, count)
        return np.take_along_axis(listed, places, axis=1), best, compared

    found, scores, compared = measure.options.workers.gather(block, shards(words.size, 500), step=FINDING)
    ranks = np.argsort(search.sentences)
    return Matches(found[ranks], scores[ranks]), pairs_met(compared, words)
