"""The requests that store a decision. Each is answered only once that is on disk."""

from flask import Blueprint

from tmplx.project.decisions.actions import Change
from tmplx.review import views
from tmplx.review.arguments import needed, optional, wanted
from tmplx.review.views import Json
from tmplx.review.workspace import current_project
from tmplx.templates.pattern import SCOPES, WHOLE

routes = Blueprint("deciding", __name__)


@routes.post("/mark")
def mark() -> Json:
    versions = {needed("id", str): needed("version", str)}
    return _done(current_project().decisions.mark(needed("as", str), versions))


@routes.post("/mark-all")
def mark_all() -> Json:
    return {"change": current_project().decisions.mark_all(needed("as", str), wanted(), needed("expected", int)).number}


@routes.post("/split")
def split() -> Json:
    return _done(current_project().decisions.split(needed("id", str), version=needed("version", str)))


@routes.post("/note")
def note() -> Json:
    return _done(current_project().decisions.note(needed("id", str), needed("text", str), needed("version", str)))


@routes.post("/edit")
def edit() -> Json:
    sides = optional("source", str), optional("target", str)
    return _done(
        current_project().decisions.edit(needed("id", str), *sides, needed("version", str), optional("scope", str))
    )


@routes.post("/add")
def add() -> Json:
    scope = optional("scope", str) or SCOPES[WHOLE]
    return _done(current_project().decisions.add(needed("source", str), needed("target", str), scope=scope))


@routes.post("/undo")
def undo() -> Json:
    return {"label": current_project().decisions.undo(needed("change", int)).label}


def _done(change: Change) -> Json:
    template = current_project().find(change.ids[0])  # one that is no longer mined goes with its decision
    return {"change": change.number, "template": template and views.brief(template)}
