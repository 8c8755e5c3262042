"""The evidence in the corpus for patterns that were not mined from it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tmplx.compute.workers import Workers
from tmplx.pipeline.stages import Pipeline
from tmplx.project.store.places import places_in
from tmplx.templates.pattern import MOST_SLOTS, Wording
from tmplx.templates.score.evidence import count_evidence
from tmplx.templates.score.locating import locate
from tmplx.templates.symbols import encode


class Match(NamedTuple):
    """With arrays as the store's `templates` has them."""

    fits: int
    examples: np.ndarray
    counterexamples: np.ndarray
    spans: np.ndarray
    fillers: np.ndarray


class Matcher:
    def __init__(self, pipeline: Pipeline) -> None:
        self._texts = pipeline.in_stored_pairs(pipeline.bitext[:2])
        self._numbers, self._corpus = pipeline.bitext.numbers, pipeline.annotated
        self._pretokenized = pipeline.settings.pretokenized
        self._ids = [{token: id for id, token in enumerate(text.vocabulary)} for text in self._texts]

    def match(self, wordings: Sequence[Wording]) -> list[Match]:
        patterns = encode(wordings, self._ids, self._pretokenized)
        evidence = count_evidence(patterns, self._corpus, Workers())
        examples, others = evidence.examples, evidence.counterexamples
        located = locate(patterns, self._corpus, examples.owners, examples.values, MOST_SLOTS)
        spans, fillers = places_in(self._texts, examples, located.spans, located.slots)
        return [
            Match(fits, self._numbers[examples.row(k)], self._numbers[others.row(k)], spans.row(k), fillers.row(k))
            for k, fits in enumerate(evidence.fits.tolist())
        ]
