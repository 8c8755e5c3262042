"""The request of the translate box."""

from flask import Blueprint

from tmplx.exchange.translations import is_sure
from tmplx.project.wording import check_text
from tmplx.review import views
from tmplx.review.arguments import needed
from tmplx.review.views import Json
from tmplx.review.workspace import current_project, workspace

routes = Blueprint("translating", __name__)


@routes.post("/translate")
def translate() -> Json:
    project, sentence = current_project(), needed("sentence", str)
    check_text(sentence, "The sentence")
    with workspace().translator(project) as translator:
        (found,) = translator.translate([sentence])
    templates = []
    for used in found.templates:
        stored = project.find(used.id) if used.id else None
        templates.append(views.brief(stored) if stored else {"sides": views.patterns(used.source, used.target)})
    examples = views.plain_pairs(project, found.examples[: views.SHOWN])
    sure = is_sure(found, project.settings.min_confidence)
    return vars(found) | {"templates": templates, "examples": examples, "sure": sure}
