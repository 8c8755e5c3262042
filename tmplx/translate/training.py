"""Building a corpus's translation model, and learning how far to trust it."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import compress

import numpy as np

from tmplx.compute import logistic
from tmplx.pipeline.cache import key_of
from tmplx.pipeline.stages import Pipeline
from tmplx.translate import confidence
from tmplx.translate.conventions.glossary import NO_GLOSSARY
from tmplx.translate.engine import Engine, Model
from tmplx.translate.model.memory import Lexicon, Memory, build_memory, index_corpus, sort_suffixes
from tmplx.translate.model.queries import StoredTemplate
from tmplx.translate.search import features
from tmplx.translate.tuning import Trial, fit_ranking

HELD_SHARE, MOST_HELD = 0.1, 1600  # pairs to calibrate on; few, so that the rest translates like the whole
TRIAL_TOKENS = 20_000  # of those pairs; it bounds the time for a corpus of long sentences
LEAST_SUPPORT = 2  # outside the held-out pairs; with less a template would hardly have been mined without them
FIRMNESS = 2.0  # of the shipped ranking: it takes some hundred held-out sentences to move it
STEP = "Learning to translate"


def model_of(pipeline: Pipeline) -> Model:
    """A stage like the others, which runs when the first text is translated."""
    return pipeline.stage(
        "translation", key_of(pipeline.mining_key, pipeline.settings), Model, partial(_train, pipeline)
    )


def untuned(memory: Memory, lexicon: Lexicon) -> Model:
    weights = features.WEIGHTS.load(features.NAMES)
    priors = (prior.load(confidence.FEATURES) for prior in (confidence.PRIOR, confidence.QUALITY_PRIOR))
    return Model(memory, lexicon, weights, weights, *priors)


def mined_templates(pipeline: Pipeline) -> list[StoredTemplate]:
    """The templates that a pipeline would export."""
    return _as_stored(pipeline, pipeline.exported(pipeline.settings))


def _as_stored(pipeline: Pipeline, chosen: np.ndarray) -> list[StoredTemplate]:
    return list(
        map(StoredTemplate, map(str, chosen), pipeline.wordings(chosen), pipeline.scores.confidence[chosen].tolist())
    )


def _train(pipeline: Pipeline) -> Model:
    bitext, pairs, workers = pipeline.bitext, pipeline.pairs, pipeline.workers
    chosen = pipeline.exported(pipeline.settings)
    workers.progress(STEP, 0)
    segments, lexicon = index_corpus(bitext, pairs, pipeline.annotated, pipeline.languages)
    suffixes, held = sort_suffixes(segments), bitext.held_out(HELD_SHARE, MOST_HELD)
    subsets = [np.ones(len(segments.pairs), bool), ~held[segments.pairs]][: 1 + (held.any() and not held.all())]
    with ThreadPoolExecutor(workers.count) as pool:
        whole, *rest = pool.map(partial(build_memory, segments, lexicon, suffixes), subsets)
    model = untuned(whole, lexicon)
    if not rest:
        return model

    examples = pipeline.evidence.examples.take(chosen)
    independent = examples.sums(~held[examples.values]) >= np.minimum(examples.lengths, LEAST_SUPPORT)
    templates = list(compress(_as_stored(pipeline, chosen), independent))
    engine = Engine(model._replace(memory=rest[0]), templates, NO_GLOSSARY, pipeline.settings.pretokenized, workers)
    tried = bitext.numbers[held & (np.cumsum(held * bitext.source.tokens.lengths) <= TRIAL_TOKENS)].tolist()
    trial = Trial(engine, [pairs[number - 1] for number in tried], STEP)
    ranking = fit_ranking([trial.pool()], model.weights, FIRMNESS / max(len(tried), 1))
    engine.model = engine.model._replace(ranking=ranking)
    table, exact, similarity = trial.outcomes()
    return model._replace(
        ranking=ranking,
        calibration=logistic.fit(table, exact, 1 - exact, model.calibration, confidence.FIRMNESS),
        quality=logistic.fit(table, similarity, 1 - similarity, model.quality, confidence.QUALITY_FIRMNESS),
    )
