"""What a reviewer can do. Each call is one transaction, on disk when it returns, and can be undone."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from tmplx.errors import TmplxError
from tmplx.project.decisions.changes import Decision, Draft, both_notes
from tmplx.project.records import STATUSES, Template
from tmplx.project.store.queries import Filter
from tmplx.project.store.tags import UNTAGGED
from tmplx.project.wording import check_text, checked

if TYPE_CHECKING:
    from tmplx.project.project import Project

VERBS = dict(zip(STATUSES, ("reset", "accept", "reject"), strict=True))


class Conflict(TmplxError):
    """Someone else has decided since the caller last looked."""


class Change(NamedTuple):
    number: int | None  # by which to undo it; None if all was so already, or if this is an undoing
    label: str
    ids: list[str]  # of the templates that it concerns; after an edit, the new one


class Decisions:
    """Where a call takes a `version`, it refuses to act unless that is still the template's.

    A status goes to all wordings of a group, and an edit or a note to the one that is named.
    """

    def __init__(self, project: "Project") -> None:
        self.project = project

    def accept(self, *ids: str) -> Change:
        return self.mark("accepted", dict.fromkeys(ids))

    def reject(self, *ids: str) -> Change:
        return self.mark("rejected", dict.fromkeys(ids))

    def reset(self, *ids: str) -> Change:
        return self.mark("new", dict.fromkeys(ids))

    def mark(self, status: str, versions: Mapping[str, str | None]) -> Change:
        with self.drafting() as draft:
            return _mark(draft, status, [self._current(*each) for each in versions.items()])

    def mark_all(self, status: str, wanted: Filter, expected: int | None = None) -> Change:
        """Marks all that a filter lists. `expected` is how many of them the user was told would change."""
        with self.drafting() as draft:
            templates = [each for each in self.project.catalogue.listed(wanted) if each.status != status]
            if expected not in (None, len(templates)):
                raise Conflict(
                    f"This would now change {len(templates):,} templates, not {expected:,}. Nothing was done."
                )
            return _mark(draft, status, templates)

    def split(self, *ids: str, version: str | None = None) -> Change:
        """Takes wordings out of their groups for good. The first wording stands for its whole group."""
        with self.drafting() as draft:
            leaving = []
            for template in [self._current(id, version) for id in ids]:
                if template.wordings == 1 and not template.alone:
                    raise TmplxError(f"Template {template.id} is not merged with another.")
                leaving += self.project.group(template) if template.group == template.id else [template]
            return _set_all(draft, "split", leaving, alone=True)

    def join(self, *ids: str) -> Change:
        """Takes back the splits among these templates and those that they were merged with."""
        with self.drafting() as draft:
            named = [self._current(id, None) for id in ids]
            families = [each for template in named for each in (template, *self.project.catalogue.family(template))]
            return _set_all(draft, "join", families, alone=False)

    def note(self, id: str, text: str, version: str | None = None) -> Change:
        check_text(text, "The note")
        with self.drafting() as draft:
            template = self._current(id, version)
            draft.set(draft.of(template), note=text.strip())
            return _saved(draft, f"note on {template.id}", [template.id])

    def edit(self, id: str, source: str | None = None, target: str | None = None, version: str | None = None) -> Change:
        """Makes an accepted template, which replaces the original for good. A side that is left out stays."""
        self.project.matcher(self.project)  # slow the first time, so not while others must wait
        with self.drafting() as draft:
            original = self._current(id, version)
            wording = checked(
                original.source if source is None else source, original.target if target is None else target
            )
            (twin,) = self.project.catalogue.twins([wording])
            made = draft.edit(original, wording, twin, status="accepted", note=both_notes(twin, original.note))
            return _saved(draft, f"edit {original.id}", [made.id])

    def add(self, source: str, target: str, note: str = "") -> Change:
        """Makes an accepted template."""
        wording = checked(source, target)
        check_text(note, "The note")
        examples = self.project.matcher(self.project).match([wording])[0].examples
        with self.drafting() as draft:
            tags = self.project.pair(int(examples[0]))[4:] if len(examples) else UNTAGGED
            (twin,) = self.project.catalogue.twins([wording])
            made = draft.write(wording, twin, tags, status="accepted", note=both_notes(twin, note.strip()))
            return _saved(draft, f"add {made.id}", [made.id])

    def undo(self, number: int | None = None) -> Change:
        """Takes back the change with this number, or the last."""
        with self.drafting() as draft:
            query = """
                SELECT number, label, steps FROM history WHERE languages = ? AND number = coalesce(?, number)
                ORDER BY number DESC LIMIT 1
            """
            found = draft.store.rows(query, self.project.catalogue.languages, number)
            if not found:
                raise TmplxError("There is nothing to undo." if number is None else "That can no longer be undone.")
            number, label, text = found[0]
            steps = {id: [each and Decision(*each) for each in step] for id, step in json.loads(text).items()}
            for id, (_, after) in steps.items():
                if draft.stored(id) != after:
                    raise Conflict(f"Template {id} has been decided otherwise since. Nothing was undone.")
            draft.put({id: before for id, (before, _) in steps.items()})
            draft.store.rows("DELETE FROM history WHERE number = ?", number)
            return Change(None, label, list(steps))

    @contextmanager
    def drafting(self) -> Iterator[Draft]:
        with self.project.store.transaction():
            yield Draft(self.project)

    def _current(self, id: str, version: str | None) -> Template:
        template = self.project.template(id)
        if template.replacement:
            raise Conflict(f"An edit has replaced {template.id} with {template.replacement}. Decide on that one.")
        if version not in (None, template.version):
            raise Conflict(f"This template was changed elsewhere, and is now {template.status}. Nothing was done.")
        return template


def _mark(draft: Draft, status: str, templates: Iterable[Template]) -> Change:
    if status not in VERBS:
        raise TmplxError(f"A status is one of {', '.join(STATUSES)}, not {status!r}.")
    wordings = [each for template in templates for each in (template, *draft.project.group(template))]
    return _set_all(draft, VERBS[status], wordings, status=status)


def _set_all(draft: Draft, verb: str, templates: Iterable[Template], **fields: object) -> Change:
    distinct = {template.id: template for template in templates}
    ids = [draft.set(draft.of(template), **fields).id for template in distinct.values()]
    return _saved(draft, f"{verb} {ids[0] if len(ids) == 1 else f'{len(ids):,} templates'}", ids)


def _saved(draft: Draft, label: str, ids: list[str]) -> Change:
    return Change(draft.save(label), label, ids)
