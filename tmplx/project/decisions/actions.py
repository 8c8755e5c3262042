"""What a reviewer can do. Each call is one transaction, on disk when it returns, and can be undone."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from tmplx.errors import TmplxError
from tmplx.project.decisions.changes import ChangeSet, Decision, both_notes
from tmplx.project.decisions.placement import Placement
from tmplx.project.records import STATUSES, Template
from tmplx.project.store.queries import Filter, TemplateQueries
from tmplx.project.store.tags import UNTAGGED
from tmplx.project.wording import check_text, checked, edited
from tmplx.templates.pattern import SCOPES, WHOLE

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

    def __init__(self, queries: TemplateQueries, placement: Placement) -> None:
        self._queries, self._placement = queries, placement

    def accept(self, *ids: str) -> Change:
        return self.mark("accepted", dict.fromkeys(ids))

    def reject(self, *ids: str) -> Change:
        return self.mark("rejected", dict.fromkeys(ids))

    def reset(self, *ids: str) -> Change:
        return self.mark("new", dict.fromkeys(ids))

    def mark(self, status: str, versions: Mapping[str, str | None]) -> Change:
        with self.changing() as changes:
            return _mark(changes, status, [self._current(*each) for each in versions.items()])

    def mark_all(self, status: str, wanted: Filter, expected: int | None = None) -> Change:
        """Marks all that a filter lists. `expected` is how many of them the user was told would change."""
        with self.changing() as changes:
            templates = [each for each in self._queries.listed(wanted) if each.status != status]
            if expected not in (None, len(templates)):
                raise Conflict(
                    f"This would now change {len(templates):,} templates, not {expected:,}. Nothing was done."
                )
            return _mark(changes, status, templates)

    def split(self, *ids: str, version: str | None = None) -> Change:
        """Takes wordings out of their groups for good. The first wording stands for its whole group."""
        with self.changing() as changes:
            leaving = []
            for template in [self._current(id, version) for id in ids]:
                if template.wordings == 1 and not template.alone:
                    raise TmplxError(f"Template {template.id} is not merged with another.")
                leaving += self._queries.group(template) if template.group == template.id else [template]
            return _set_all(changes, "split", leaving, alone=True)

    def join(self, *ids: str) -> Change:
        """Takes back the splits among these templates and those that they were merged with."""
        with self.changing() as changes:
            named = [self._current(id, None) for id in ids]
            families = [each for template in named for each in (template, *self._queries.family(template))]
            return _set_all(changes, "join", families, alone=False)

    def note(self, id: str, text: str, version: str | None = None) -> Change:
        check_text(text, "The note")
        with self.changing() as changes:
            template = self._current(id, version)
            changes.set(changes.of(template), note=text.strip())
            return _saved(changes, f"note on {template.id}", [template.id])

    def edit(
        self,
        id: str,
        source: str | None = None,
        target: str | None = None,
        version: str | None = None,
        scope: str | None = None,
    ) -> Change:
        """Makes an accepted template, which replaces the original for good. What is left out stays."""
        self._placement.matcher()  # slow the first time, so not while others must wait
        with self.changing() as changes:
            original = self._current(id, version)
            wording = edited(original.wording, source, target, scope)
            (equivalent,) = self._queries.equivalents([wording])
            made = changes.edit(
                original, wording, equivalent, status="accepted", note=both_notes(equivalent, original.note)
            )
            return _saved(changes, f"edit {original.id}", [made.id])

    def add(self, source: str, target: str, note: str = "", scope: str = SCOPES[WHOLE]) -> Change:
        """Makes an accepted template, whose variables are free."""
        wording = checked(source, target, scope)
        check_text(note, "The note")
        examples = self._placement.matcher().match([wording])[0].examples
        with self.changing() as changes:
            tags = self._queries.pair_tags(int(examples[0])) if len(examples) else UNTAGGED
            (equivalent,) = self._queries.equivalents([wording])
            made = changes.write(
                wording, equivalent, tags, status="accepted", note=both_notes(equivalent, note.strip())
            )
            return _saved(changes, f"add {made.id}", [made.id])

    def undo(self, number: int | None = None) -> Change:
        """Takes back the change with this number, or the last."""
        with self.changing() as changes:
            query = """
                SELECT number, label, steps FROM history WHERE languages = ? AND number = coalesce(?, number)
                ORDER BY number DESC LIMIT 1
            """
            found = changes.store.rows(query, self._queries.language_key, number)
            if not found:
                raise TmplxError("There is nothing to undo." if number is None else "That can no longer be undone.")
            number, label, text = found[0]
            steps = {id: [each and Decision(*each) for each in step] for id, step in json.loads(text).items()}
            for id, (_, after) in steps.items():
                if changes.stored(id) != after:
                    raise Conflict(f"Template {id} has been decided otherwise since. Nothing was undone.")
            changes.put({id: before for id, (before, _) in steps.items()})
            changes.store.rows("DELETE FROM history WHERE number = ?", number)
            return Change(None, label, list(steps))

    @contextmanager
    def changing(self) -> Iterator[ChangeSet]:
        with self._queries.store.transaction():
            yield ChangeSet(self._queries, self._placement)

    def _current(self, id: str, version: str | None) -> Template:
        template = self._queries.named(id)
        if template.replacement:
            raise Conflict(f"An edit has replaced {template.id} with {template.replacement}. Decide on that one.")
        if version not in (None, template.version):
            raise Conflict(f"This template was changed elsewhere, and is now {template.status}. Nothing was done.")
        return template


def _mark(changes: ChangeSet, status: str, templates: Iterable[Template]) -> Change:
    if status not in VERBS:
        raise TmplxError(f"A status is one of {', '.join(STATUSES)}, not {status!r}.")
    wordings = [each for template in templates for each in (template, *changes.queries.group(template))]
    return _set_all(changes, VERBS[status], wordings, status=status)


def _set_all(changes: ChangeSet, verb: str, templates: Iterable[Template], **fields: object) -> Change:
    distinct = {template.id: template for template in templates}
    ids = [changes.set(changes.of(template), **fields).id for template in distinct.values()]
    return _saved(changes, f"{verb} {ids[0] if len(ids) == 1 else f'{len(ids):,} templates'}", ids)


def _saved(changes: ChangeSet, label: str, ids: list[str]) -> Change:
    return Change(changes.save(label), label, ids)
