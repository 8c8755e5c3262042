"""Why two pairs of the corpus give the templates that they do."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tmplx.corpus.bitext import MINED, REASONS
from tmplx.corpus.pair import Pair
from tmplx.corpus.tokens import PUNCTUATION
from tmplx.errors import TmplxError
from tmplx.pipeline.stages import Pipeline
from tmplx.project.derived import Derived, follow
from tmplx.project.project import Project
from tmplx.similarity.measures.registry import facts_of
from tmplx.similarity.measures.shape import Measure, passes
from tmplx.similarity.ranking import prepare_corpus
from tmplx.templates.generalise import outcomes
from tmplx.templates.pattern import PART, SCOPES

REPEATED = "there is nothing to compare, as a sentence that an earlier pair has too is compared only there"


class Overlap(NamedTuple):
    common_words: list[str]
    cw: int
    oc: float


class Comparison(NamedTuple):
    """A sentence or clause of one pair, generalised against one of the other."""

    source: str
    other: str
    scope: str
    overlap: Overlap
    score: float | None  # by the project's measure, if it has one, with `source` on the left
    similar: bool
    is_neighbour: bool  # whether the other is among its nearest
    templates: list[Derived]
    failure: str  # why there is none


class Attempt(NamedTuple):
    """One of the two pairs, generalised against the other. Its properties sum up its comparisons."""

    number: int
    pair: Pair
    links: list[tuple[int, int]]
    tokens: tuple[list[str], list[str]]
    comparisons: list[Comparison]

    @property
    def templates(self) -> list[Derived]:
        return list({each.wording: each for one in self.comparisons for each in one.templates}.values())

    @property
    def failure(self) -> str:
        return "" if self.templates else self.comparisons[0].failure if self.comparisons else REPEATED

    @property
    def score(self) -> float | None:
        return max((each.score for each in self.comparisons if each.score is not None), default=None)

    @property
    def similar(self) -> bool:
        return any(each.similar for each in self.comparisons)

    @property
    def is_neighbour(self) -> bool:
        return any(each.is_neighbour for each in self.comparisons)


class Explanation(NamedTuple):
    common_words: list[str]  # of the whole pairs, as are the next two
    cw: int
    oc: float
    similar: bool  # they, or some of their sentences or clauses
    attempts: list[Attempt]
    formulas: list[Derived]  # that both are examples of; the listed ones first


def explain(project: Project, first: int, second: int) -> Explanation:
    """The pairs are given by their 1-based numbers."""
    for number in (first, second):
        project.pair(number)
    if first == second:
        raise TmplxError("Name two different pairs.")
    pipeline = project.pipeline()
    rows = [_row(pipeline, number) for number in (first, second)]
    explainer = _Explainer(project, pipeline)
    attempts = [explainer.attempt(*rows), explainer.attempt(*rows[::-1])]
    whole = _overlap(pipeline, *map(pipeline.bitext.source.tokens.row, rows))
    return Explanation(*whole, any(each.similar for each in attempts), attempts, _formulas(project, pipeline, rows))


def _row(pipeline: Pipeline, number: int) -> int:
    if (verdict := int(pipeline.bitext.verdicts[number - 1])) != MINED:
        raise TmplxError(f"Pair {number} was not mined. It is among the pairs dropped as: {REASONS[verdict]}.")
    return int(np.searchsorted(pipeline.bitext.numbers, number))


def _overlap(pipeline: Pipeline, *sentences: np.ndarray) -> Overlap:
    """Of two rows of source tokens. Two different words that count as one are written as conflict≈dispute."""
    source = pipeline.bitext.source
    words = [tokens[source.kinds[tokens] != PUNCTUATION] for tokens in sentences]
    classes = [pipeline.synonyms.classes[each] for each in words] if pipeline.settings.semantics else words
    left, right = (Counter(zip(a.tolist(), b.tolist(), strict=True)) for a, b in zip(classes, words, strict=True))
    common = [source.vocabulary[word] for _, word in (left & right).elements()]
    unmatched = list((right - left).elements())
    for kind, word in (left - right).elements():
        if partner := next((each for each in unmatched if each[0] == kind), None):
            unmatched.remove(partner)
            common.append(f"{source.vocabulary[word]}≈{source.vocabulary[partner[1]]}")
    return Overlap(common, len(common), len(common) / max(min(map(len, words)), 1))


def _formulas(project: Project, pipeline: Pipeline, rows: list[int]) -> list[Derived]:
    candidates = pipeline.candidates
    formulas = np.unique(candidates.origin_template[candidates.origin_comparison >= len(pipeline.neighbours.cw)])
    examples = pipeline.evidence.examples.take(formulas)
    shared = formulas[examples.sums(np.isin(examples.values, rows)) == len(rows)]
    found = follow(project, pipeline, candidates.cuts.take(shared))
    return sorted(found, key=lambda each: each.stored.rank if each.stored else np.inf)


class _Explainer:
    def __init__(self, project: Project, pipeline: Pipeline) -> None:
        self.project, self.pipeline, self.near = project, pipeline, pipeline.segment_neighbours
        self.passing = self.near.passing(pipeline.settings.cw, pipeline.settings.oc)
        self.texts, self.tokens = pipeline.segment_sources, pipeline.prepared.original_rows(pipeline.segments.source)

    def attempt(self, row: int, other: int) -> Attempt:
        source, target, numbers, _ = self.pipeline.bitext
        number = int(numbers[row])
        pair, mined = self.project.pair(number), self.pipeline.pairs[number - 1]
        tokens = source.written(row, mined.source), target.written(row, mined.target)
        comparisons = [self._compare(*segments) for segments in self._closest(row, other)]
        return Attempt(number, pair, self.project.links(number), tokens, comparisons)

    def _closest(self, row: int, other: int) -> Iterator[tuple[int, int]]:
        """Each segment with those that a run compares it with, or else with the one that shares most words."""
        pairs, scopes, *_ = self.pipeline.segments
        own, others = (np.flatnonzero(pairs == each).tolist() for each in (row, other))
        for segment in own if others else ():
            compared = self.near.neighbour[self.passing & (self.near.sentence == segment)].tolist()
            overlaps = {each: self._overlap(segment, each) for each in others}
            nearest = max(
                others, key=lambda each: (overlaps[each].cw, scopes[each] == scopes[segment], overlaps[each].oc)
            )
            if mined := [each for each in others if each in compared]:
                yield from ((segment, each) for each in mined)
            elif overlaps[nearest].cw or scopes[segment] != PART:
                yield segment, nearest

    def _compare(self, segment: int, other: int) -> Comparison:
        pipeline, settings, candidates = self.pipeline, self.pipeline.settings, self.pipeline.candidates
        overlap, score, stored = self._overlap(segment, other), self._score(segment, other), self._find(segment, other)
        similar = overlap.cw >= settings.cw and overlap.oc >= settings.oc
        similar &= score is None or bool(passes(np.array(score), settings.threshold or 0))
        if stored is None:
            cuts, ends, *_ = pipeline.compare(np.array([segment], np.int32), np.array([other], np.int32))
            outcome = ends[0]
        else:
            given = np.unique(candidates.origin_template[candidates.origin_comparison == stored])
            cuts, outcome = candidates.cuts.take(given), candidates.outcomes[stored]
        templates = follow(self.project, pipeline, cuts)
        failure = "" if templates else outcomes.EXPLANATIONS.get(int(outcome), "")
        sources, scope = (self.texts[segment], self.texts[other]), SCOPES[pipeline.segments.scope[segment]]
        return Comparison(*sources, scope, overlap, score, similar, stored is not None, templates, failure)

    def _overlap(self, segment: int, other: int) -> Overlap:
        return _overlap(self.pipeline, self.tokens.row(segment), self.tokens.row(other))

    def _find(self, segment: int, other: int) -> int | None:
        """The run's comparison of the two."""
        found = np.flatnonzero((self.near.sentence == segment) & (self.near.neighbour == other))
        return int(found[0]) if len(found) else None

    def _score(self, segment: int, other: int) -> float | None:
        """A stored score spares us preparing the measure on the whole corpus."""
        if not (name := self.pipeline.settings.measure):
            return None
        stored = self._find(segment, other)
        if stored is None and facts_of(name).symmetric:
            stored = self._find(other, segment)
        if stored is not None:
            return float(self.near.score[stored])
        return float(self._measure.scores(np.array([segment]), np.array([other]))[0])

    @cached_property
    def _measure(self) -> Measure:
        return prepare_corpus(self.pipeline.settings.measure or "", self.texts, self.pipeline.measure_options)
