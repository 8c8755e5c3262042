"""The requests that change nothing."""

from dataclasses import replace
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, Response, abort, send_file

from tmplx.exchange.templates.export import WRITERS, write_templates
from tmplx.project.store.queries import Filter
from tmplx.project.wording import edited
from tmplx.review import views
from tmplx.review.arguments import needed, optional, wanted
from tmplx.review.views import Json
from tmplx.review.workspace import current_project, workspace
from tmplx.templates.pattern import Wording

PAGE = 100

routes = Blueprint("reading", __name__)


@routes.get("/project")
def overview() -> Json:
    project = current_project()
    with project.store.transaction(writing=False):
        run, summary = project.store.get("run"), project.summary
        workspace().prepare(run)
        return {
            "name": workspace().folder.resolve().name,
            "run": run,
            "languages": project.languages,
            "settings": project.settings,
            "advice": summary.advice,
            "pairs": summary.pairs - sum(summary.dropped.values()),
            "covered": project.queries.covered(),
            "counts": project.queries.counts(Filter()),
        }


@routes.get("/templates")
def listing() -> Json:
    found = current_project().queries.listed(wanted(), PAGE + 1, optional("after", int))
    return {"templates": list(map(views.brief, found[:PAGE])), "more": len(found) > PAGE}


@routes.get("/counts")
def counts() -> Json:
    return current_project().queries.counts(wanted())


@routes.get("/templates/<id>")
def detail(id: str) -> Json:
    project = current_project()
    with project.store.transaction(writing=False):
        return views.detail(project, project.find(id) or abort(404, "This template is no longer in the project."))


@routes.post("/preview")
def preview() -> Json:
    """Of a new template, or with an id, of that one's edit."""
    project, sides, id = current_project(), (needed("source", str), needed("target", str)), optional("id", str)
    with project.store.transaction(writing=False):
        original = project.template(id).wording if id else Wording(*sides)
        return views.preview(project, edited(original, *sides, optional("scope", str)))


@routes.get("/export.<extension>")
def export(extension: str) -> Response:
    """What the filter lists. Rejected templates are in it only if the filter asks for just those."""
    project, chosen = current_project(), replace(wanted(), wordings=True)
    if f".{extension}" not in WRITERS:
        abort(404)
    with TemporaryDirectory() as folder, project.store.transaction(writing=False):
        templates = [each for each in project.queries.listed(chosen) if chosen.status or each.status != "rejected"]
        path = Path(folder, f"templates.{extension}")
        write_templates(project, templates, path, bool(optional("placeholders", bool)))
        return send_file(BytesIO(path.read_bytes()), "application/octet-stream", True, path.name)
