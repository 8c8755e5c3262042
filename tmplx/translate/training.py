"""Building a corpus's translation model, and learning how far to trust it."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import compress

import numpy as np

from tmplx.compute import logistic
from tmplx.pipeline.cache import key_of
from tmplx.pipeline.stages import Pipeline
from tmplx.translate import confidence
from tmplx.translate.engine import Engine, Model
from tmplx.translate.model.memory import build_memory, index_corpus, sort_suffixes
from tmplx.translate.model.queries import StoredTemplate
from tmplx.translate.search import features

HELD_SHARE, MOST_HELD = 0.1, 1600  # pairs to calibrate on; few, so that the rest translates like the whole
LONGEST_TRIAL = 25  # tokens; longer sentences are so rarely exact that they teach little
LEAST_SUPPORT = 2  # outside the held-out pairs; with less a template would hardly have been mined without them
STEP = "Learning to translate"


def model_of(pipeline: Pipeline) -> Model:
    """A stage like the others, which runs when the first text is translated."""
    weights, prior = features.WEIGHTS.load(features.NAMES), confidence.PRIOR.load(confidence.FEATURES)
    key = key_of(pipeline.mining_key, pipeline.settings, weights.tolist(), prior.tolist())
    return pipeline.stage("translation", key, Model, partial(_train, pipeline, weights, prior))


def mined_templates(pipeline: Pipeline) -> list[StoredTemplate]:
    """The templates that a pipeline would export."""
    return _as_stored(pipeline, pipeline.exported(pipeline.settings))


def _as_stored(pipeline: Pipeline, chosen: np.ndarray) -> list[StoredTemplate]:
    return list(
        map(StoredTemplate, map(str, chosen), pipeline.wordings(chosen), pipeline.scores.confidence[chosen].tolist())
    )


def _train(pipeline: Pipeline, weights: np.ndarray, prior: np.ndarray) -> Model:
    bitext, pairs, workers = pipeline.bitext, pipeline.pairs, pipeline.workers
    chosen = pipeline.exported(pipeline.settings)
    workers.progress(STEP, 0)
    segments, lexicon = index_corpus(bitext, pairs, pipeline.annotated, pipeline.languages)
    suffixes, held = sort_suffixes(segments), bitext.held_out(HELD_SHARE, MOST_HELD)
    subsets = [np.ones(len(segments.pairs), bool), ~held[segments.pairs]][: 1 + (held.any() and not held.all())]
    with ThreadPoolExecutor(workers.count) as pool:
        whole, *rest = pool.map(partial(build_memory, segments, lexicon, suffixes), subsets)
    model = Model(whole, lexicon, weights, prior)
    if not rest:
        return model

    examples = pipeline.evidence.examples.take(chosen)
    independent = examples.sums(~held[examples.values]) >= np.minimum(examples.lengths, LEAST_SUPPORT)
    templates = list(compress(_as_stored(pipeline, chosen), independent))
    engine = Engine(model._replace(memory=rest[0]), templates, pipeline.settings.pretokenized, workers)
    tried = bitext.numbers[held & (bitext.source.tokens.lengths <= LONGEST_TRIAL)].tolist()
    table, exact = try_out(engine, [pairs[number - 1][:2] for number in tried])
    return model._replace(calibration=logistic.fit(table, exact, 1 - exact, prior, confidence.FIRMNESS))


def try_out(engine: Engine, pairs: Sequence[Sequence[str]]) -> tuple[np.ndarray, np.ndarray]:
    """The confidence features of each single sentence's best hypothesis, and whether that is its translation."""
    batch = engine.search([pair[0] for pair in pairs], STEP)
    rows = batch.best.rows
    owners = batch.owners[batch.hypotheses.sentence[rows]]
    exact = np.array([batch.text(row) == pairs[owner][1] for row, owner in zip(rows, owners, strict=True)], float)
    single = np.bincount(batch.owners, minlength=len(pairs))[owners] == 1
    return confidence.feature_table(batch.best)[single], exact[single]
