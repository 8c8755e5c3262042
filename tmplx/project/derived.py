"""What became of the templates that a comparison gave."""

from typing import NamedTuple

import numpy as np

from tmplx.pipeline.stages import Pipeline
from tmplx.project.doubts import sentences
from tmplx.project.project import Project
from tmplx.project.records import Template
from tmplx.templates.generalise.candidates import Cuts
from tmplx.templates.pattern import Wording, template_id


class Derived(NamedTuple):
    source: str
    target: str
    scope: str
    types: tuple[str, ...]
    stored: Template | None  # under its id, perhaps with another scope or other types
    group: list[Template]  # its wordings, if it is merged
    thrown_out: list[str]  # why, if it was
    overruling: list[Template]  # rejected near-copies, which keep it out of the list

    @property
    def wording(self) -> Wording:
        return Wording(self.source, self.target, self.scope, self.types)


def follow(project: Project, pipeline: Pipeline, cuts: Cuts) -> list[Derived]:
    keys = pipeline.candidates.cuts.keys
    known = np.flatnonzero(np.isin(keys, cuts.keys))
    # The stored wording may come from another pair, with other capitals or spaces.
    wordings = dict(zip(keys[known].tolist(), pipeline.wordings(known), strict=True))
    unsound = known[pipeline.own_scores.confidence[known] == 0]
    flaws = dict(zip(keys[unsound].tolist(), pipeline.flaws(unsound), strict=True))
    found = []
    for key, wording in zip(cuts.keys.tolist(), pipeline.written(cuts), strict=True):
        thrown_out = (
            sentences(flaws[key] or ["it does not reproduce the pair that it was cut from"]) if key in flaws else []
        )
        stored = project.find(template_id(project.languages, *wordings.get(key, wording)[:2]))
        group = project.group(stored) if stored and stored.wordings > 1 else []
        found.append(Derived(*wording, stored, group, thrown_out, project.queries.overruling(stored) if stored else []))
    return found
