"""What other settings would change in a project, without storing anything."""

from copy import copy
from typing import NamedTuple

import numpy as np

from tmplx.pipeline.settings import Settings
from tmplx.pipeline.stages import Pipeline
from tmplx.project.project import Project
from tmplx.project.records import Summary
from tmplx.project.summary import summarise
from tmplx.templates.pattern import template_id
from tmplx.templates.selection import Selection

EXAMPLES = 30


class Sample(NamedTuple):
    source: str
    target: str
    scope: str
    types: tuple[str, ...]
    support: int
    confidence: float


class Difference(NamedTuple):
    total: int
    examples: list[Sample]  # the most useful, less those that a decision keeps where they are


class Outlook(NamedTuple):
    summary: Summary
    listed: tuple[Difference, Difference]  # what would come, and what would go
    confident: tuple[Difference, Difference]


def outlook(project: Project, pipeline: Pipeline, settings: Settings) -> Outlook:
    def difference(these: np.ndarray, those: np.ndarray) -> Difference:
        only = these[~np.isin(these, those)]
        return Difference(len(only), _samples(project, pipeline, only[:EXAMPLES]))

    now = _listed(pipeline, pipeline.select(pipeline.settings), pipeline.settings)
    other = copy(pipeline)  # with all its stages
    other.settings = settings
    selection = other.select(settings)
    then = _listed(pipeline, selection, settings)
    changes = ((difference(new, old), difference(old, new)) for old, new in zip(now, then, strict=True))
    return Outlook(summarise(other, selection), *changes)


def _listed(pipeline: Pipeline, selection: Selection, settings: Settings) -> tuple[np.ndarray, np.ndarray]:
    kept = selection.kept
    return kept, pipeline.confident(kept, settings)


def _samples(project: Project, pipeline: Pipeline, chosen: np.ndarray) -> list[Sample]:
    support, confidence = pipeline.evidence.examples.take(chosen).lengths, pipeline.scores.confidence[chosen]
    records = zip(pipeline.wordings(chosen), support.tolist(), confidence.tolist(), strict=True)
    samples = (Sample(*wording, support, confidence) for wording, support, confidence in records)
    found = ((sample, project.find(template_id(project.languages, *sample[:2]))) for sample in samples)
    return [sample for sample, stored in found if not (stored and stored.changed)]
