"""Translating new text with a project: its pairs, its templates and the decisions on them."""

from tmplx.progress import Progress, silent
from tmplx.project.project import Project
from tmplx.translate.exact import translated
from tmplx.translate.model.queries import ACCEPTED, BARRED, USABLE, StoredTemplate
from tmplx.translate.translator import CorpusTranslator


class Translator(CorpusTranslator):
    """Translates with a project as it is now. Building one takes a moment, so keep it for all the text at hand."""

    def __init__(self, project: Project, jobs: int | None = None, progress: Progress = silent) -> None:
        self.project = project
        pipeline = project.pipeline(jobs, progress)
        super().__init__(pipeline, _stored_templates(project), translated(pipeline.pairs))

    def refresh(self, project: Project | None = None) -> None:
        """Takes up the decisions that were made since."""
        self.use(_stored_templates(project or self.project))


def _stored_templates(project: Project) -> list[StoredTemplate]:
    usable = project.templates("new", min_confidence=project.settings.min_confidence, wordings=True)
    accepted = project.templates("accepted", folded=True, wordings=True)
    return [
        *(StoredTemplate(each.id, each.wording, each.confidence, USABLE) for each in usable),
        *(StoredTemplate(each.id, each.wording, 1, ACCEPTED) for each in accepted),
        *(StoredTemplate("", wording, 0, BARRED) for wording in project.barred()),
    ]
