"""How well a corpus's templates and translations hold for a part of it that they never saw."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from sacrebleu import CHRF

from tmplx.pipeline.settings import METHODS
from tmplx.pipeline.stages import Pipeline
from tmplx.studies.fuzzy_baseline import FuzzyMatch, fuzzy_matches
from tmplx.studies.heldout import HeldOut, TemplateFigures
from tmplx.translate.training import mined_templates
from tmplx.translate.translation import Translation
from tmplx.translate.translator import CorpusTranslator
from tmplx.translate.tuning import similarities, written_tokens

BANDS = (0, 0.2, 0.4, 0.6, 0.8, 0.9, 1.0001)
LEAST_MATCH = 0.6  # the similarity from which a translator would start from the fuzzy match


class TranslationFigures(NamedTuple):
    exact: float  # the share that equals the corpus's translation
    chrf: float


class Edits(NamedTuple):
    """Per 100 target tokens, over the sentences that have a fuzzy match worth editing. None if there are none."""

    least_match: float
    sentences: int
    translations: float | None
    fuzzy_match: float | None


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
    edits: Edits
    quality_error: float | None  # the mean distance of a translation's `quality` from its true similarity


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
    matches = fuzzy_matches(held)
    return Evaluation(
        len(training.bitext.numbers),
        len(pairs),
        held.templates(settings),
        _bands(training.scores.confidence[tried], holds),
        _figures(targets, references),
        _figures([match.target for match in matches], references),
        _bands(np.array([result.confidence for result in results]), _equal(targets, references)),
        {
            method: (held if method == settings.method else held.varied(method=method, semantics=())).templates()
            for method in METHODS
        },
        count_edits(targets, matches, references),
        quality_error(results, references),
    )


def count_edits(targets: Sequence[str], matches: Sequence[FuzzyMatch], references: Sequence[str]) -> Edits:
    rows = [row for row, match in enumerate(matches) if match.similarity >= LEAST_MATCH]
    wanted = written_tokens([references[row] for row in rows])
    total = sum(map(len, wanted))

    def rate(drafts: Sequence[str]) -> float | None:
        own = written_tokens([drafts[row] for row in rows])
        return 100 * sum(map(Levenshtein.distance, own, wanted)) / total if total else None

    return Edits(LEAST_MATCH, len(rows), rate(targets), rate([match.target for match in matches]))


def quality_error(results: Sequence[Translation], references: Sequence[str]) -> float | None:
    """A missing translation does not count, since its quality of 0 is no estimate."""
    rows = [row for row, result in enumerate(results) if result.target is not None]
    if not rows:
        return None
    actual = similarities([results[row].target or "" for row in rows], [references[row] for row in rows])
    return float(np.abs(actual - [results[row].quality for row in rows]).mean())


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
