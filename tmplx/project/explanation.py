"""Why two pairs of the corpus give the templates that they do."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from tmplx.corpus.bitext import MINED, REASONS
from tmplx.corpus.pair import Pair
from tmplx.errors import TmplxError
from tmplx.pipeline.stages import Pipeline
from tmplx.project.project import Project
from tmplx.project.records import Template
from tmplx.similarity.measures.registry import facts_of
from tmplx.similarity.measures.shape import passes
from tmplx.similarity.ranking import prepare_corpus
from tmplx.templates.generalise import outcomes
from tmplx.templates.pattern import template_id


class Derived(NamedTuple):
    source: str
    target: str
    stored: Template | None
    group: list[Template]  # its wordings, if it is merged


class Attempt(NamedTuple):
    """One of the two pairs, generalised against the other."""

    number: int
    pair: Pair
    links: list[tuple[int, int]]
    tokens: tuple[list[str], list[str]]
    is_neighbour: bool  # whether the other pair is among its nearest
    templates: list[Derived]
    failure: str
    score: float | None = None  # by the project's measure, if it has one, with this pair on the left
    similar: bool = False


class Explanation(NamedTuple):
    common_words: list[str]
    cw: int
    oc: float
    similar: bool
    attempts: list[Attempt]


def explain(project: Project, first: int, second: int) -> Explanation:
    """The pairs are given by their 1-based numbers."""
    for number in (first, second):
        project.pair(number)
    if first == second:
        raise TmplxError("Name two different pairs.")
    pipeline = project.pipeline()
    rows = [_row(pipeline, number) for number in (first, second)]
    settings = pipeline.settings
    common = _common_words(pipeline, rows)
    oc = len(common) / max(min(pipeline.words.lengths[rows].tolist()), 1)
    enough, attempts = len(common) >= settings.cw and oc >= settings.oc, []
    for order, score in zip((rows, rows[::-1]), _scores(pipeline, rows), strict=True):
        similar = enough and (score is None or bool(passes(np.array(score), settings.threshold or 0)))
        attempts.append(_attempt(project, pipeline, *order)._replace(score=score, similar=similar))
    return Explanation(common, len(common), oc, any(attempt.similar for attempt in attempts), attempts)


def _common_words(pipeline: Pipeline, rows: list[int]) -> list[str]:
    """Two different words that count as one are written as conflict≈dispute."""
    source, classes = pipeline.bitext.source, pipeline.words
    words = source.words()
    left, right = (Counter(zip(classes.row(row).tolist(), words.row(row).tolist(), strict=True)) for row in rows)
    common = [source.vocabulary[word] for _, word in (left & right).elements()]
    unmatched = list((right - left).elements())
    for kind, word in (left - right).elements():
        if partner := next((each for each in unmatched if each[0] == kind), None):
            unmatched.remove(partner)
            common.append(f"{source.vocabulary[word]}≈{source.vocabulary[partner[1]]}")
    return common


def _scores(pipeline: Pipeline, rows: list[int]) -> list[float | None]:
    """Each way round. Stored scores spare us preparing the measure on the whole corpus."""
    name, found = pipeline.settings.measure, pipeline.neighbours
    if not name:
        return [None, None]
    stored = [found.score[(found.sentence == a) & (found.neighbour == b)].tolist() for a, b in (rows, rows[::-1])]
    if all(stored) or (any(stored) and facts_of(name).symmetric):
        return [(stored[0] or stored[1])[0], (stored[1] or stored[0])[0]]
    measure = prepare_corpus(name, pipeline.sources, pipeline.measure_options)
    return measure.scores(np.array(rows), np.array(rows[::-1])).tolist()


def _row(pipeline: Pipeline, number: int) -> int:
    if (verdict := int(pipeline.bitext.verdicts[number - 1])) != MINED:
        raise TmplxError(f"Pair {number} was not mined. It is among the pairs dropped as: {REASONS[verdict]}.")
    return int(np.searchsorted(pipeline.bitext.numbers, number))


def _attempt(project: Project, pipeline: Pipeline, row: int, other: int) -> Attempt:
    number, neighbours = int(pipeline.bitext.numbers[row]), pipeline.neighbours
    pair = project.pair(number)
    found = pipeline.compare(np.array([row], np.int32), np.array([other], np.int32))
    patterns = zip(*pipeline.written(found, np.arange(len(found.pair))), strict=True)
    # The stored wording may come from another pair, with other capitals or spaces.
    known = np.flatnonzero(np.isin(pipeline.candidates.keys, found.keys))
    wordings = dict(
        zip(
            pipeline.candidates.keys[known],
            zip(*pipeline.written(pipeline.candidates, known), strict=True),
            strict=True,
        )
    )
    templates = []
    for key, sides in zip(found.keys, patterns, strict=True):
        stored = project.find(template_id(project.languages, *wordings.get(key, sides)))
        group = project.group(stored) if stored and stored.wordings > 1 else []
        templates.append(Derived(sides[0], sides[1], stored, group))
    return Attempt(
        number,
        pair,
        project.links(number),
        (pipeline.bitext.source.written(row, pair.source), pipeline.bitext.target.written(row, pair.target)),
        other in neighbours.neighbour[neighbours.sentence == row],
        templates,
        outcomes.EXPLANATIONS.get(int(found.outcomes[0]), ""),
    )
