"""Mining most of a corpus, and trying the templates on the rest."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tmplx.corpus.tokens import PUNCTUATION
from tmplx.errors import TmplxError
from tmplx.pipeline.settings import Settings
from tmplx.pipeline.stages import Pipeline
from tmplx.templates.score.evidence import Evidence, count_evidence

MOST_HELD_OUT = 5000
FEWEST_PAIRS = 10


class TemplateFigures(NamedTuple):
    """Each held-out sentence takes the exported template with the most fixed words, if they are a third of it."""

    templates: int  # exported by default
    fitted: int  # held-out sentences that take a template
    confirmed: int  # those whose translation bears it out
    fidelity: float | None  # confirmed / fitted
    coverage: float  # fitted / held out
    reach: float  # the share of the held-out target words that confirmed templates supply


class HeldOut:
    """Pairs with the same source are held out together.

    With `realign`, the rest is aligned anew, and the whole corpus's links serve only to judge the held-out pairs.
    """

    def __init__(self, whole: Pipeline, share: float = 0.1, realign: bool = True) -> None:
        held = whole.bitext.held_out(share, MOST_HELD_OUT)
        if len(held) < FEWEST_PAIRS or held.all() or not held.any():
            raise TmplxError(f"Holding out a part takes at least {FEWEST_PAIRS} pairs, with different sources.")
        self.rows = np.flatnonzero(held)
        self.whole, self.training = whole, whole.part(np.flatnonzero(~held), realign)

    def mined_by(self, training: Pipeline) -> "HeldOut":
        """The same held-out pairs, for another pipeline on the same training part."""
        other = object.__new__(HeldOut)
        other.rows, other.whole, other.training = self.rows, self.whole, training
        return other

    def varied(self, **named: Any) -> "HeldOut":
        return self.mined_by(self.training.varied(self.training.settings.changed(**named)))

    @cached_property
    def evidence(self) -> Evidence:
        """Of all candidates from the training part, among the held-out pairs."""
        annotated = self.whole.annotated.take(self.rows)
        return count_evidence(self.training.patterns, annotated, self.whole.workers, len(self.rows))

    @cached_property
    def _fixed_words(self) -> list[np.ndarray]:
        sides = zip(self.training.patterns, self.whole.bitext[:2], strict=True)
        return [
            side.sums((side.values >= 0) & (text.kinds[side.values.clip(0)] != PUNCTUATION)) for side, text in sides
        ]

    @cached_property
    def _words(self) -> list[np.ndarray]:
        return [text.take(self.rows).words().lengths for text in self.whole.bitext[:2]]

    def kept(self, settings: Settings) -> np.ndarray:
        """The candidates that a run on the training part would list."""
        return self.training.select(settings).kept

    def templates(self, settings: Settings | None = None) -> TemplateFigures:
        return self.figures(self.training.exported(settings or self.training.settings))

    def figures(self, exported: np.ndarray) -> TemplateFigures:
        """Of some candidates of the training part."""
        confidence = self.training.scores.confidence
        holding, failing = self.evidence.examples.take(exported), self.evidence.counterexamples.take(exported)
        template = exported[np.concatenate([holding.owners, failing.owners])]
        pair = np.concatenate([holding.values, failing.values])
        fixed_source, fixed_target = self._fixed_words
        order = np.lexsort((template, -confidence[template], -fixed_source[template], pair))
        taken = order[np.diff(pair[order], prepend=-1) > 0]
        taken = taken[3 * fixed_source[template[taken]] >= self._words[0][pair[taken]]]
        confirmed = taken[taken < len(holding.values)]
        return TemplateFigures(
            len(exported),
            len(taken),
            len(confirmed),
            len(confirmed) / len(taken) if len(taken) else None,
            len(taken) / len(self.rows),
            float(fixed_target[template[confirmed]].sum() / max(self._words[1].sum(), 1)),
        )
