"""Word links for a whole corpus, learned from that corpus and any hints."""

import numpy as np

from tmplx.alignment import estimates
from tmplx.alignment.compounds import SplitText
from tmplx.alignment.decoding import decode
from tmplx.alignment.em import e_step
from tmplx.alignment.hints import NO_HINTS, Hints
from tmplx.alignment.links import Links, collect_links
from tmplx.alignment.posteriors import Model
from tmplx.alignment.pseudo_counts import as_saved_model, pseudo_counts
from tmplx.alignment.saved_model import NO_MODEL, SavedModel
from tmplx.compute.workers import Workers, even_shards
from tmplx.corpus.bitext import LONGEST
from tmplx.corpus.text import Text

MODEL_1_ITERATIONS, HMM_ITERATIONS = 3, 2  # Model 1 only has to give the HMM a fair start
STEP = "Aligning words"


def align(source: Text, target: Text, workers: Workers, hints: Hints = NO_HINTS) -> Links:
    return train(source, target, workers, hints)[0]


def train(source: Text, target: Text, workers: Workers, hints: Hints = NO_HINTS) -> tuple[Links, SavedModel]:
    """The links, and all that was learned on the way."""
    workers.progress(STEP, 0)
    if not len(source.tokens.values) or not len(target.tokens.values):
        none = np.zeros(0, np.int32)
        return collect_links(none, none, none, source.tokens.size), NO_MODEL
    start = pseudo_counts(source, target, hints, workers)
    corpus, sides = start.corpus, (start.source, start.target)
    table = estimates.build_table(corpus, *sides, workers)
    longest = int(max(side.sentences.lengths.max() for side in sides))
    by_pair = even_shards(corpus.cells.lengths[: source.tokens.size], workers.count)
    by_word = even_shards(table.words.lengths, workers.count)

    probabilities = estimates.initial_probabilities(table)
    linked = [np.zeros(len(side.counts)) for side in sides]
    jumps = start.jumps

    def model(with_jumps: bool) -> Model:
        directions = map(estimates.direction, sides, linked, jumps)
        return Model(probabilities, next(directions), next(directions), with_jumps)

    iterations = MODEL_1_ITERATIONS + HMM_ITERATIONS
    for done in range(iterations):
        workers.progress(STEP, (done + 1) / (iterations + 2))
        results = workers.map(e_step, by_pair, corpus, model(done >= MODEL_1_ITERATIONS), longest)
        counts, jumps = next(results)
        for more_counts, more_jumps in results:
            counts += more_counts
            jumps += more_jumps
        np.add.at(counts, start.places, start.counts)
        jumps += start.jumps
        totals = estimates.add_up(table, counts)
        list(workers.map(estimates.fill_probabilities, by_word, table, counts, totals, probabilities))
        linked = [totals.source, totals.target]

    pairs, i, j = workers.gather(decode, by_pair, corpus, model(True), longest)[0].T
    links = collect_links(pairs, _token(start.source, pairs, i), _token(start.target, pairs, j), source.tokens.size)
    return links, as_saved_model(start, counts, jumps)


def align_lines(source: Text, target: Text, workers: Workers, hints: Hints = NO_HINTS) -> tuple[Links, SavedModel, int]:
    """As `train`, for text that was not filtered. Also returns how many pairs were too long to get links."""
    rows = np.flatnonzero(np.maximum(source.tokens.lengths, target.tokens.lengths) <= LONGEST)
    links, learned = train(source.take(rows), target.take(rows), workers, hints)
    return links.spread(rows, source.tokens.size), learned, source.tokens.size - len(rows)


def _token(side: SplitText, pairs: np.ndarray, parts: np.ndarray) -> np.ndarray:
    return side.positions[side.sentences.starts[pairs] + parts]
