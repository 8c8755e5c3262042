"""Mining most of a corpus, and trying the templates on the rest."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.errors import TmplxError
from tmplx.pipeline.settings import Settings
from tmplx.pipeline.stages import Pipeline
from tmplx.templates.annotate.flags import PUNCT, Annotated, Side
from tmplx.templates.annotate.segments import Spans
from tmplx.templates.generalise.cuts import SLOTS
from tmplx.templates.score.evidence import Evidence, count_evidence
from tmplx.templates.score.locating import locate
from tmplx.templates.symbols import SOURCE, TARGET

MOST_HELD_OUT = 5000
FEWEST_PAIRS = 10


class TemplateFigures(NamedTuple):
    """Templates with more fixed words go first, if these are a third of what they cover. No word is fixed twice."""

    templates: int  # exported by default
    fitted: int  # uses of a template in the held-out pairs
    confirmed: int  # those whose translation bears it out
    fidelity: float | None  # confirmed / fitted
    coverage: float  # the share of the held-out pairs with a use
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
    def corpus(self) -> Annotated:
        return self.whole.annotated.take(self.rows)

    @cached_property
    def evidence(self) -> Evidence:
        """Of all candidates from the training part, among the held-out pairs."""
        return count_evidence(self.training.patterns, self.corpus, self.whole.workers, len(self.rows))

    def kept(self, settings: Settings) -> np.ndarray:
        """The candidates that a run on the training part would list."""
        return self.training.select(settings).kept

    def templates(self, settings: Settings | None = None) -> TemplateFigures:
        return self.figures(self.training.exported(settings or self.training.settings))

    def figures(self, exported: np.ndarray) -> TemplateFigures:
        """Of some candidates of the training part."""
        holding, failing = self.evidence.examples.take(exported), self.evidence.counterexamples.take(exported)
        templates = exported[np.concatenate([holding.owners, failing.owners])]
        pairs = np.concatenate([holding.values, failing.values])
        spans, slots, _ = locate(self.training.patterns, self.corpus, templates, pairs, SLOTS)
        (fixed, covered), (supplied, _) = (
            _words(text, pairs, spans[:, side], slots[:, side])
            for side, text in ((SOURCE, self.corpus.source), (TARGET, self.corpus.target))
        )
        order = np.lexsort((templates, -self.training.scores.confidence[templates], -fixed.lengths))
        taken, claimed = [], set[int]()
        for fit in order[3 * fixed.lengths[order] >= covered[order]].tolist():
            if claimed.isdisjoint(words := fixed.row(fit).tolist()):
                claimed.update(words)
                taken.append(fit)
        used = np.array(taken, np.int64)
        confirmed = used[used < len(holding.values)]
        return TemplateFigures(
            len(exported),
            len(used),
            len(confirmed),
            len(confirmed) / len(used) if taken else None,
            len(np.unique(pairs[used])) / len(self.rows),
            len(np.unique(supplied.take(confirmed).values))
            / max(int(np.count_nonzero(~self.corpus.target.has(PUNCT))), 1),
        )


def _words(side: Side, pairs: np.ndarray, spans: np.ndarray, slots: np.ndarray) -> tuple[Ragged, np.ndarray]:
    """For each fit, the places of its fixed words, and the number of all words that it covers."""
    firsts = side.starts[pairs]
    places = Spans(firsts + spans["begin"], firsts + spans["end"]).places()
    words = places.where(~side.has(PUNCT)[places.values])
    own, positions = slots[words.owners], (words.values - firsts[words.owners])[:, None]
    return words.where(~((own["begin"] <= positions) & (positions < own["end"])).any(axis=1)), words.lengths
