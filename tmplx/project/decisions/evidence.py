"""The evidence in the corpus for patterns that were not mined from it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged, offsets
from tmplx.compute.workers import Workers
from tmplx.pipeline.stages import Pipeline
from tmplx.project.wording import Wording
from tmplx.templates.matching import MOST_SLOTS
from tmplx.templates.score.evidence import Patterns, count_evidence, locate_slots
from tmplx.templates.symbols import encode


class Match(NamedTuple):
    """With arrays as the store's `templates` has them."""

    fits: int
    examples: np.ndarray
    counterexamples: np.ndarray
    fillers: np.ndarray


class Matcher:
    def __init__(self, pipeline: Pipeline) -> None:
        self._bitext, self._marked = pipeline.bitext, pipeline.annotated
        self._pretokenized = pipeline.settings.pretokenized
        self._ids = [{token: id for id, token in enumerate(text.vocabulary)} for text in self._bitext[:2]]

    def match(self, wordings: Sequence[Wording]) -> list[Match]:
        sides = zip(zip(*wordings, strict=True), self._ids, strict=True)
        patterns = Patterns(*(encode(side, ids, self._pretokenized) for side, ids in sides))
        evidence, numbers = count_evidence(patterns, self._marked, Workers()), self._bitext.numbers
        fillers = self._fillers(patterns, evidence.examples)
        return [
            Match(fits, numbers[evidence.examples.row(k)], numbers[evidence.counterexamples.row(k)], fillers.row(k))
            for k, fits in enumerate(evidence.fits.tolist())
        ]

    def _fillers(self, patterns: Patterns, examples: Ragged) -> Ragged:
        owners, pairs = examples.owners.astype(np.int64), examples.values
        slots = locate_slots(patterns, self._marked, owners, pairs, MOST_SLOTS, 0, len(pairs))
        used = slots[..., 1] > 0
        characters = np.stack([text.characters(pairs, slots[:, side]) for side, text in enumerate(self._bitext[:2])], 1)
        return Ragged(characters[used].ravel(), 2 * offsets(used.sum(axis=(1, 2)))[examples.starts])
