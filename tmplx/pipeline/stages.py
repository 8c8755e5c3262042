"""The last stages, from candidates to the templates that are listed."""

from functools import cached_property

import numpy as np

from tmplx.corpus.bitext import Bitext
from tmplx.pipeline.mining import Mining
from tmplx.pipeline.settings import Settings
from tmplx.templates.generalise.candidates import patterns_of
from tmplx.templates.generalise.pruning import demand
from tmplx.templates.score.confidence import Record, Scores, estimate, record_of
from tmplx.templates.score.evidence import Evidence, count_evidence
from tmplx.templates.score.judging import find_flaws, judge, reasons
from tmplx.templates.score.sample import Material, Sample, material_of
from tmplx.templates.selection import Choices, Selection, choices_of, select
from tmplx.templates.symbols import TARGET, Patterns
from tmplx.templates.synonyms.merge import NO_GROUPS, Groups, Judge, merge


class Pipeline(Mining):
    """All stages. None before `select` depends on a threshold, so trying other thresholds costs one cheap stage."""

    def part(self, rows: np.ndarray, realign: bool = True) -> "Pipeline":
        """A pipeline for some of the mined pairs, with the same token ids. It caches nothing."""
        part = Pipeline(self.stored, self.settings, self.given, workers=self.workers, hints=self.hints)
        source, target, numbers, verdicts = self.bitext
        part.pairs = self.pairs
        part.bitext = Bitext(source.take(rows), target.take(rows), numbers[rows], verdicts)
        if not realign:
            part.links = self.links.take(rows)
        return part

    def varied(self, settings: Settings) -> "Pipeline":
        """The same pairs and links, mined with other settings. It caches nothing."""
        other = Pipeline(self.stored, settings, self.given, workers=self.workers, hints=self.hints)
        other.pairs, other.bitext, other.links = self.pairs, self.bitext, self.links
        if settings.method == self.settings.method:
            other.prepared = self.prepared
        return other

    @cached_property
    def patterns(self) -> Patterns:
        return patterns_of(self.candidates.cuts, self.prepared.corpus)

    @cached_property
    def evidence(self) -> Evidence:
        def compute() -> Evidence:
            return count_evidence(self.patterns, self.prepared.corpus, self.workers)

        return self.stage("evidence", self.mining_key, Evidence, compute)

    def material(self) -> Material:
        return material_of(self.prepared, self.minimal_pairs)

    def record(self) -> Record:
        """All that confidence is estimated from. A template that fails in its own pair is thrown out."""
        examples = self.evidence.examples
        sound = np.flatnonzero(examples.sums(examples.values == self.candidates.cuts.pair[examples.owners]))
        judgement = judge(self.material(), self.patterns, examples, sound, self.workers)
        return record_of(judgement, self.candidates, self.evidence, self.comparisons)

    def flaws(self, chosen: np.ndarray) -> list[list[str]]:
        """Of some candidates, be they thrown out or not. One without an example shows none."""
        examples, found = self.evidence.examples, np.zeros(len(chosen), np.int64)
        if (shown := examples.lengths[chosen] > 0).any():
            found[shown] = find_flaws(
                Sample(self.material(), self.patterns.take(chosen[shown]), examples.take(chosen[shown]))
            )
        return list(map(reasons, found.tolist()))

    @cached_property
    def own_scores(self) -> Scores:
        """Of each template alone."""

        def compute() -> Scores:
            return estimate(
                self.record(), demand(self.candidates.cuts, self.prepared.corpus.source, self.minimal_pairs)
            )

        return self.stage("scores", self.mining_key, Scores, compute)

    @cached_property
    def groups(self) -> Groups:
        def spell(row: int, word: int) -> str:
            target = self.prepared.texts[TARGET]
            begin, end = target.spans_of(row)[target.tokens.row(row).tolist().index(word)]
            return self.pairs[self.bitext.numbers[row] - 1].target[begin:end]

        def compute() -> Groups:
            self.workers.progress("Merging", 0)
            judge = Judge(self.prepared.corpus, self.synonyms, spell)
            return merge(self.patterns, self.candidates.cuts.pair, self.evidence, self.own_scores.confidence > 0, judge)

        return self.stage("groups", self.mining_key, Groups, compute) if self.settings.semantics else NO_GROUPS

    @cached_property
    def scores(self) -> Scores:
        own = self.own_scores
        return own._replace(confidence=self.groups.confidence(own.confidence, self.evidence.fits))

    @cached_property
    def _choices(self) -> Choices:
        return choices_of(self.patterns, self.groups.pooled(self.evidence.supplies), self.scores, self.prepared.corpus)

    def mined(self, cw: int, oc: float, threshold: float | None = None) -> np.ndarray:
        """For each candidate, whether it is sound and a comparison that passes these thresholds gave it.

        `threshold` is the measure's, and by default that of the settings.
        """
        comparisons = self.comparisons if threshold is None else self.comparisons._replace(threshold=threshold)
        return self.candidates.given_by(comparisons.passing(cw, oc)) & (self.scores.confidence > 0)

    def select(self, settings: Settings, allowed: np.ndarray | bool = True) -> Selection:
        """`allowed` marks the candidates that may be chosen. A group counts as one template: its leader."""
        mined = self.groups.led_by_any(self.mined(settings.cw, settings.oc, settings.threshold) & allowed)
        return select(self._choices, mined, settings.min_confidence)

    def exported(self, settings: Settings, allowed: np.ndarray | bool = True) -> np.ndarray:
        """The candidates that are neither folded nor below the cut-off, in all their wordings."""
        return self.groups.with_members(self.confident(self.select(settings, allowed).kept, settings))

    def confident(self, templates: np.ndarray, settings: Settings) -> np.ndarray:
        return templates[self.scores.confidence[templates] >= settings.min_confidence]
