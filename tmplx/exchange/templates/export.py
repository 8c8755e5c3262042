"""Writing a project's templates for other tools."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tmplx.errors import TmplxError
from tmplx.exchange.templates import jsonl, sheets, tmx
from tmplx.exchange.tmx import Written
from tmplx.files import by_extension
from tmplx.project.project import Project
from tmplx.project.records import Template


class Exported(NamedTuple):
    accepted: int
    new: int
    replaced: Counter[str]  # the characters that the format cannot hold
    rejected: int = 0


def export(
    project: Project,
    path: str | os.PathLike[str],
    status: str | None = None,
    min_confidence: float | None = None,
    folded: bool = False,
    placeholders: bool = False,
) -> Exported:
    """Writes all accepted templates, and the new ones at or above the cut-off. Never a rejected one among them.

    With the status `rejected`, it writes just those, for `import` to take to another project.
    """
    with project.store.transaction(writing=False):
        if status == "rejected":
            written = write_templates(project, project.templates(status, wordings=True), Path(path))
            return Exported(0, 0, written.replaced, written.units)
        cut_off = project.settings.min_confidence if min_confidence is None else min_confidence
        every = partial(project.templates, wordings=True)
        accepted = every("accepted", folded=True) if status != "new" else []
        new = every(status or "new", min_confidence=cut_off, folded=folded) if status != "accepted" else []
        written = write_templates(project, accepted + new, Path(path), placeholders)
    return Exported(len(accepted), len(new), written.replaced)


def write_templates(project: Project, templates: Sequence[Template], path: Path, placeholders: bool = False) -> Written:
    write = by_extension(path, WRITERS)
    if write is tmx.write and any(template.status == "rejected" for template in templates):
        raise TmplxError("Rejected templates never go into a TMX, where a CAT tool would offer them.")
    project.refuse_overwriting(path)
    return write(project, templates, path, placeholders)


WRITERS: dict[str, Callable[[Project, Sequence[Template], Path, bool], Written]] = {
    ".tmx": tmx.write,
    ".jsonl": jsonl.write,
    ".csv": sheets.write_csv,
    ".xlsx": sheets.write_xlsx,
}
