"""One change to the decisions, which is stored and undone as a whole."""

import json
import secrets
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from tmplx.corpus.pair import Languages
from tmplx.project.decisions.placement import Placement
from tmplx.project.records import Template
from tmplx.project.store.queries import TemplateQueries
from tmplx.project.store.tags import BothTags, dump_tags, tags_in
from tmplx.project.store.types import dump_types
from tmplx.templates.pattern import SCOPES, WHOLE, Wording, template_id

UNDOABLE = 2000  # changes
UNKNOWN_CONFIDENCE = 0.5


class Decision(NamedTuple):
    """A row of the store's `decisions`."""

    id: str
    source: str
    target: str
    status: str = "new"
    note: str = ""
    replacement: str | None = None
    own: bool = False
    confidence: float = UNKNOWN_CONFIDENCE
    tags: str = ""
    changed: str = ""
    alone: bool = False
    scope: str = SCOPES[WHOLE]
    types: str = ""

    @property
    def is_empty(self) -> bool:
        return self.status == "new" and not self.note and not self.own and not self.alone


def both_notes(template: Template | None, note: str) -> str:
    """A further note does not displace the one that is there."""
    earlier = template.note if template else ""
    return earlier if note in earlier else note if earlier in note else f"{earlier}\n{note}"


_COLUMNS = ", ".join(Decision._fields)


class ChangeSet:
    """Lives within a transaction. Nothing is stored before `save`."""

    def __init__(self, queries: TemplateQueries, placement: Placement) -> None:
        self.queries, self.store, self._placement = queries, queries.store, placement
        self.languages, self._key = Languages(*self.store.result("languages")), queries.language_key
        self._now = datetime.now(UTC).isoformat(timespec="seconds")
        self._after: dict[str, Decision | None] = {}

    def stored(self, id: str) -> Decision | None:
        rows = self.store.rows(f"SELECT {_COLUMNS} FROM decisions WHERE languages = ? AND id = ?", self._key, id)
        return Decision(*rows[0]) if rows else None

    def of(self, template: Template) -> Decision:
        """The template's decision so far, which may be an empty one, with the scope and types that it now shows."""
        if decision := self._after.get(template.id):
            return decision
        decision = (self.stored(template.id) if template.changed else None) or Decision(
            template.id, template.source, template.target, confidence=template.confidence, tags=dump_tags(template.tags)
        )
        return decision._replace(scope=template.scope, types=dump_types(template.types))

    def set(self, decision: Decision, **fields: Any) -> Decision:
        updated = decision._replace(**fields)
        if updated != decision:
            updated = updated._replace(changed=self._now)
            self._after[updated.id] = None if updated.is_empty else updated
        return updated

    def write(self, wording: Wording, equivalent: Template | None, tags: BothTags, **fields: Any) -> Decision:
        """Decides on a wording. It takes over from its equivalent, which has the same words and variables."""
        id = template_id(self.languages, wording.source, wording.target)
        before, fields = self.of(equivalent) if equivalent else Decision("", "", ""), {"replacement": None} | fields
        if (wording.scope, dump_types(wording.types)) != (before.scope, before.types):
            fields = {"own": True, "scope": wording.scope, "types": dump_types(wording.types)} | fields
        if before.id == id:
            return self.set(before, **fields)
        if equivalent:
            self._after[equivalent.id] = None
            self._redirect(equivalent, id)
        fields = {"own": True, "tags": dump_tags(tags_in(wording.source, wording.target, tags))} | fields
        return self.set(before, id=id, source=wording.source, target=wording.target, **fields)

    def edit(self, original: Template, wording: Wording, equivalent: Template | None, **fields: Any) -> Decision:
        made = self.write(wording, equivalent, original.tags, **fields)
        if not equivalent or equivalent.id != original.id:
            self.set(self.of(original), status="rejected", replacement=made.id)
            self._redirect(original, made.id)
        return made

    def _redirect(self, template: Template, id: str) -> None:
        """What a template had replaced is now replaced by another."""
        for earlier in map(self.of, self.queries.replaced_by(template)):
            if earlier.replacement == template.id and earlier.id != id and self._after.get(earlier.id, earlier):
                self.set(earlier, replacement=id)

    def save(self, label: str) -> int | None:
        """The number by which the change can be undone, unless nothing has changed."""
        steps = {id: (self.stored(id), after) for id, after in self._after.items()}
        steps = {id: step for id, step in steps.items() if step[0] != step[1]}
        if not steps:
            return None
        self.put({id: after for id, (_, after) in steps.items()})
        self.store.rows("INSERT INTO history VALUES (NULL, ?, ?, ?)", self._key, label, json.dumps(steps))
        number = self.store.value("SELECT last_insert_rowid()")
        self.store.rows("DELETE FROM history WHERE number <= ?", number - UNDOABLE)
        return number

    def put(self, decisions: Mapping[str, Decision | None]) -> None:
        for id in [id for id, decision in decisions.items() if not decision]:
            this = "FROM decisions WHERE languages = ? AND id = ?"
            self._placement.vacate(self.store.value(f"SELECT rank {this}", self._key, id))
            self.store.rows(f"DELETE {this}", self._key, id)
        blanks, news = ", ?" * len(Decision._fields), ", ".join(f"excluded.{name}" for name in Decision._fields)
        self.store.each(
            f"INSERT INTO decisions (languages, {_COLUMNS}) VALUES (?{blanks}) "
            f"ON CONFLICT (languages, id) DO UPDATE SET ({_COLUMNS}) = ({news})",
            ((self._key, *decision) for decision in decisions.values() if decision),
        )
        self._placement.place(list(decisions))
        self.store.put(decisions=secrets.token_hex(8))  # tells others that what they have read is out of date
