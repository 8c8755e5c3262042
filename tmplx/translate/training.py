"""Building a corpus's translation model, and learning how far to trust it."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import compress

import numpy as np

from tmplx.compute import logistic
from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import Workers
from tmplx.corpus.bitext import Bitext
from tmplx.corpus.pair import Pair
from tmplx.templates.annotate.flags import Annotated
from tmplx.translate import confidence as certainty
from tmplx.translate.engine import Engine, Model
from tmplx.translate.model.memory import lay_out, remember, sort_suffixes
from tmplx.translate.model.queries import Entry

TRIALS = 1600  # pairs that are held out to calibrate on, or a tenth of a small corpus
LONGEST_TRIAL = 25  # tokens; longer sentences are so rarely exact that they teach little
STEP = "Learning to translate"


def train(
    bitext: Bitext,
    pairs: Sequence[Pair],
    annotated: Annotated,
    entries: Sequence[Entry],
    examples: Ragged,
    pretokenized: bool,
    workers: Workers,
) -> Model:
    """`examples` has the rows of the pairs that support each of `entries`."""
    workers.progress(STEP, 0)
    segments, lexicon = lay_out(bitext, pairs, annotated)
    suffixes, held, prior = sort_suffixes(segments), bitext.held_out(0.1, TRIALS), np.array([*certainty.PRIOR.values()])
    subsets = [np.ones(len(segments.pairs), bool), ~held[segments.pairs]][: 1 + (held.any() and not held.all())]
    with ThreadPoolExecutor(workers.count) as pool:
        whole, *rest = pool.map(partial(remember, segments, lexicon, suffixes), subsets)
    if not rest:
        return Model(whole, lexicon, prior)

    independent = examples.sums(~held[examples.values]) >= np.minimum(examples.lengths, 2)
    engine = Engine(Model(rest[0], lexicon, prior), list(compress(entries, independent)), pretokenized, workers)
    tried = bitext.numbers[held & (bitext.source.tokens.lengths <= LONGEST_TRIAL)].tolist()
    signs, exact = try_out(engine, [pairs[number - 1][:2] for number in tried])
    return Model(whole, lexicon, logistic.fit(certainty.table(signs), exact, 1 - exact, prior, certainty.FIRMNESS))


def try_out(engine: Engine, pairs: Sequence[Sequence[str]]) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """The signs of each single sentence's best draft, and whether that is its translation."""
    batch = engine.draft([pair[0] for pair in pairs], STEP)
    best, signs = certainty.best_drafts(batch.drafts, batch.words)
    owners = batch.owners[batch.drafts.sentence[best]]
    exact = np.array([batch.text(draft) == pairs[owner][1] for draft, owner in zip(best, owners, strict=True)], float)
    single = np.bincount(batch.owners, minlength=len(pairs))[owners] == 1
    return {name: values[single] for name, values in signs.items()}, exact[single]
