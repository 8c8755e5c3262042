"""The requests of the tuning view."""

from flask import Blueprint

from tmplx.project.run import run_again
from tmplx.review import views
from tmplx.review.arguments import thresholds
from tmplx.review.views import Json
from tmplx.review.workspace import current_project, workspace

routes = Blueprint("tuning", __name__)


@routes.get("/grid")
def grid() -> Json:
    from tmplx.studies.tune import tune

    found = tune(workspace().pipeline(current_project()))
    return found._asdict() | {
        "cells": [cell._asdict() for cell in found.cells],
        "best": found.best and found.best._asdict(),
    }


@routes.get("/outlook")
def outlook() -> Json:
    from tmplx.studies.whatif import Difference, outlook

    def shown(difference: Difference) -> Json:
        examples = [
            each._asdict() | {"sides": views.patterns(each.source, each.target)} for each in difference.examples
        ]
        return {"total": difference.total, "templates": examples}

    project = current_project()
    pipeline = workspace().pipeline(project)
    summary, listed, confident = outlook(project, pipeline, thresholds(pipeline.settings))
    return {
        "now": project.summary,
        "then": summary,
        "listed": list(map(shown, listed)),
        "confident": list(map(shown, confident)),
    }


@routes.post("/apply")
def apply() -> Json:
    project = current_project()
    return {"summary": run_again(project, thresholds(project.settings))}
