"""How well a corpus's templates and translations hold for a part of it that they never saw."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from sacrebleu import CHRF

from tmplx.pipeline.settings import METHODS
from tmplx.pipeline.stages import Pipeline
from tmplx.studies.heldout import HeldOut, TemplateFigures
from tmplx.translate.training import mined_templates
from tmplx.translate.translator import CorpusTranslator

BANDS = (0, 0.2, 0.4, 0.6, 0.8, 0.9, 1.0001)
CELLS = 20_000_000  # of the fuzzy match's scores at a time


class TranslationFigures(NamedTuple):
    exact: float  # the share that equals the corpus's translation
    chrf: float


class Band(NamedTuple):
    """The cases whose confidence lies in one range."""

    low: float
    high: float
    cases: int
    stated: float  # their mean confidence
    right: float


class Evaluation(NamedTuple):
    trained: int
    held_out: int
    templates: TemplateFigures
    template_bands: list[Band]  # a case is a template that some held-out sentence fits
    translations: TranslationFigures
    fuzzy_match: TranslationFigures
    translation_bands: list[Band]
    methods: dict[str, TemplateFigures]  # the project's and the other, on the same pairs and links


def evaluate(whole: Pipeline, share: float = 0.1) -> Evaluation:
    """Mines the rest of the corpus from the start, aligner and all. Reviewers' decisions play no part."""
    held = HeldOut(whole, share)
    training, settings = held.training, whole.settings
    kept = held.kept(settings)
    tried = kept[held.evidence.fits[kept] > 0]
    holds = held.evidence.examples.lengths[tried] / held.evidence.fits[tried]

    pairs = [whole.pairs[number - 1] for number in whole.bitext.numbers[held.rows].tolist()]
    references = [pair.target for pair in pairs]
    entries = mined_templates(training)
    results = CorpusTranslator(training, entries, training.bitext.numbers.tolist()).translate([p.source for p in pairs])
    targets = [result.target or "" for result in results]
    return Evaluation(
        len(training.bitext.numbers),
        len(pairs),
        held.templates(settings),
        _bands(training.scores.confidence[tried], holds),
        _figures(targets, references),
        _figures(fuzzy_matches(held), references),
        _bands(np.array([result.confidence for result in results]), _equal(targets, references)),
        {
            method: (held if method == settings.method else held.varied(method=method, semantics=())).templates()
            for method in METHODS
        },
    )


def fuzzy_matches(held: HeldOut) -> list[str]:
    """What a translation memory offers: the target of the source with the least word edit distance, unchanged."""
    training, workers = held.training, held.whole.workers
    stored, queries = (
        [memoryview(row).cast("i").tolist() for row in tokens.blobs()]
        for tokens in (training.bitext.source.tokens, held.whole.bitext.source.tokens.take(held.rows))
    )
    best, size = [], max(1, CELLS // len(stored))
    for first in range(0, len(queries), size):
        workers.progress("Finding fuzzy matches", first / len(queries))
        scorer = Levenshtein.normalized_similarity
        best += (
            process.cdist(queries[first : first + size], stored, scorer=scorer, workers=workers.count)
            .argmax(1)
            .tolist()
        )
    return [training.pairs[number - 1].target for number in training.bitext.numbers[best].tolist()]


def _equal(targets: Sequence[str], references: Sequence[str]) -> np.ndarray:
    return np.array(list(map(str.__eq__, targets, references)))


def _figures(targets: Sequence[str], references: Sequence[str]) -> TranslationFigures:
    return TranslationFigures(
        float(_equal(targets, references).mean()), CHRF().corpus_score(targets, [references]).score
    )


def _bands(stated: np.ndarray, right: np.ndarray) -> list[Band]:
    return [
        Band(low, min(high, 1), int(inside.sum()), float(stated[inside].mean()), float(right[inside].mean()))
        for low, high in pairwise(BANDS)
        if (inside := (low <= stated) & (stated < high)).any()
    ]
