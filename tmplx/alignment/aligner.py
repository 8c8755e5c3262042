"""Word links for a whole corpus, learned from that corpus and any hints."""

import numpy as np

from tmplx.alignment import estimates
from tmplx.alignment.compounds import Units
from tmplx.alignment.em import Model, sweep
from tmplx.alignment.hints import NO_HINTS, Hints
from tmplx.alignment.links import Links, collect_links
from tmplx.alignment.priming import as_prior, prime
from tmplx.alignment.saved_model import NO_PRIOR, Prior
from tmplx.compute.workers import Workers, even_shards
from tmplx.corpus.bitext import LONGEST
from tmplx.corpus.text import Text

MODEL_1_ROUNDS, HMM_ROUNDS = 3, 2
STEP = "Aligning words"


def align(source: Text, target: Text, workers: Workers, hints: Hints = NO_HINTS) -> Links:
    return train(source, target, workers, hints)[0]


def train(source: Text, target: Text, workers: Workers, hints: Hints = NO_HINTS) -> tuple[Links, Prior]:
    """The links, and all that was learned on the way."""
    workers.progress(STEP, 0)
    if not len(source.tokens.values) or not len(target.tokens.values):
        none = np.zeros(0, np.int32)
        return collect_links(none, none, none, source.tokens.size), NO_PRIOR
    start = prime(source, target, hints, workers)
    left, right, grid = start.source, start.target, start.grid
    table = estimates.build_table(grid, left, right, workers)
    longest = int(max(left.sentences.lengths.max(), right.sentences.lengths.max()))
    by_pair = even_shards(grid.cells.lengths[: source.tokens.size], workers.count)
    by_word = even_shards(table.words.lengths, workers.count)

    chances = estimates.first_chances(table)
    linked = [np.zeros(len(left.counts)), np.zeros(len(right.counts))]
    jumps = start.jumps

    def model(with_jumps: bool) -> Model:
        directions = map(estimates.direction, (left, right), linked, jumps)
        return Model(chances, next(directions), next(directions), with_jumps)

    rounds = MODEL_1_ROUNDS + HMM_ROUNDS
    for done in range(rounds):
        workers.progress(STEP, (done + 1) / (rounds + 2))
        results = workers.map(sweep, by_pair, grid, model(done >= MODEL_1_ROUNDS), longest, False)
        counts, jumps, _ = next(results)
        for more_counts, more_jumps, _ in results:
            counts += more_counts
            jumps += more_jumps
        np.add.at(counts, start.places, start.counts)
        jumps += start.jumps
        totals = estimates.add_up(table, counts)
        list(workers.map(estimates.fill_chances, by_word, table, counts, totals, chances))
        linked = list(totals[:2])

    pairs, i, j = workers.gather(sweep, by_pair, grid, model(True), longest, True)[2].T
    links = collect_links(pairs, _token(left, pairs, i), _token(right, pairs, j), source.tokens.size)
    return links, as_prior(start, counts, jumps)


def align_lines(source: Text, target: Text, workers: Workers, hints: Hints = NO_HINTS) -> tuple[Links, Prior, int]:
    """As `train`, for text that was not sifted. Also returns how many pairs were too long to get links."""
    rows = np.flatnonzero(np.maximum(source.tokens.lengths, target.tokens.lengths) <= LONGEST)
    links, learned = train(source.take(rows), target.take(rows), workers, hints)
    return links.spread(rows, source.tokens.size), learned, source.tokens.size - len(rows)


def _token(side: Units, pairs: np.ndarray, units: np.ndarray) -> np.ndarray:
    return side.positions[side.sentences.starts[pairs] + units]
