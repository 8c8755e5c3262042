"""Taking the templates and decisions of an export into a project."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unicodedata import normalize

from tmplx.corpus.languages import direction
from tmplx.corpus.stream import unpacked_name
from tmplx.errors import TmplxError
from tmplx.exchange.templates import jsonl, sheets, tmx
from tmplx.exchange.templates.entries import Entry, entry
from tmplx.project.decisions.changes import ChangeSet, both_notes
from tmplx.project.project import Project
from tmplx.project.records import Template
from tmplx.project.wording import canonical_form, checked, edited
from tmplx.templates.pattern import Wording, template_id

READERS: dict[str, Any] = {
    ".tmx": tmx.Reader,
    ".jsonl": jsonl.Reader,
    **dict.fromkeys([".csv", ".tsv", ".txt"], sheets.CsvReader),
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], sheets.WorkbookReader),
}


@dataclass
class Imported:
    outcomes: Counter[str] = field(default_factory=Counter)  # such as accepted, edited, split or unchanged
    conflicts: list[tuple[str, Template]] = field(default_factory=list)  # the place, and what the project keeps
    warning: str = ""


def import_file(
    project: Project, path: str | os.PathLike[str], overwrite: bool = False, encoding: str | None = None
) -> Imported:
    """Stores all of the file or none, as one change that can be undone.

    A decision that the file's author has not seen stands, unless `overwrite` is set.
    """
    path = Path(path)
    if not (kind := READERS.get(unpacked_name(path).suffix.lower())):
        raise TmplxError(f"Cannot tell what {path} is: its name must end in {', '.join(READERS)}.")
    reader, entries = kind(path, encoding), []
    for place, fields in reader.templates():
        with _at(f"{path}, {place}"):
            entries.append(_fit_for(project, entry(place, fields)))
    if not entries:
        raise TmplxError(f"There is no template in {path}.")
    with project.decisions.changing() as changes:
        merger = _Merger(changes, overwrite)
        equivalents = project.queries.equivalents([each.wording for each in entries])
        for each, equivalent in zip(entries, equivalents, strict=True):
            with _at(f"{path}, {each.place}"):
                merger.take(each, equivalent)
        merger.bar_originals()
        changes.save(f"import {path.name!r}")
    merger.report.warning = reader.warning
    return merger.report


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except TmplxError as error:
        raise TmplxError(f"{place}: {error} Nothing was imported.") from error


def _fit_for(project: Project, entry: Entry) -> Entry:
    if direction(entry.languages, project.languages) != 1:
        raise TmplxError(f"It is {' to '.join(entry.languages)}, but the project is {' to '.join(project.languages)}.")
    named, (source, target, scope, types) = project.find(entry.id), entry.wording
    # What the file does not say stays as the project has it.
    known = named or project.find(template_id(project.languages, source, target))
    before = known.wording if known else Wording(source, target)
    wording = edited(before._replace(types=types or before.types), source, target, scope or None)
    if named and _same_text(named.source, wording.source):
        wording = wording._replace(source=named.source)
    if named and _same_text(named.target, wording.target):
        wording = wording._replace(target=named.target)
    note = named.note if named and entry.note and _same_text(named.note, entry.note) else entry.note
    return entry._replace(wording=wording, note=note, replaces=[checked(*each) for each in entry.replaces])


def _same_text(one: str, other: str) -> bool:
    """Saving a file may change the kind of its line breaks, or how its accents are encoded."""
    return normalize("NFC", one.replace("\r", "")) == normalize("NFC", other.replace("\r", ""))


def _words(wording: Wording) -> object:
    return canonical_form(wording.source), canonical_form(wording.target)


class _Merger:
    def __init__(self, changes: ChangeSet, overwrite: bool) -> None:
        self.changes, self.queries, self.overwrite = changes, changes.queries, overwrite
        self.report = Imported()
        self._written: dict[object, Entry] = {}
        self._originals: list[tuple[str, Wording, str]] = []

    def take(self, entry: Entry, equivalent: Template | None) -> None:
        original = self._edited(entry, equivalent)
        current = original or equivalent
        if current and current.changed and current.version != entry.version:
            # The file's author has not seen the project's decision, so `new` does not take it back.
            entry = entry._replace(
                status=None if entry.status == "new" else entry.status, note=both_notes(current, entry.note or "")
            )
            contested = original or entry.status not in (None, current.status) or self._rewords(entry, current)
            if contested and current.status != "new" and not self.overwrite:
                self.report.conflicts.append((entry.place, current))
                return
        status = entry.status or (current.status if current else "new")
        note = (current.note if current else "") if entry.note is None else entry.note
        if original:
            status = "accepted" if status == "new" and equivalent and equivalent.status == "accepted" else status
            id = self._write(entry._replace(status=status), note, equivalent, original)
            outcome = "edited"
        elif equivalent and status == equivalent.status and not self._rewords(entry, equivalent):
            id = self.changes.set(self.changes.of(equivalent), note=note, alone=equivalent.alone or entry.alone).id
            outcome = "noted" if note != equivalent.note else "split" if entry.alone > equivalent.alone else "unchanged"
        else:
            id = self._write(entry._replace(status=status), note, equivalent)
            before = equivalent.status if equivalent else None
            outcome = "edited" if status == before else "reset" if before and status == "new" else status
        self.report.outcomes[outcome] += 1
        self._originals += [
            (entry.place, wording, id) for wording in entry.replaces if not (equivalent and equivalent.replacement)
        ]

    def _edited(self, entry: Entry, equivalent: Template | None) -> Template | None:
        """The template whose patterns the reviewer has changed in the file."""
        id = template_id(self.changes.languages, *entry.wording[:2])
        named = self.queries.find(entry.id) if entry.id != id else None
        return None if not named or (equivalent and id in (named.id, named.replacement)) else named

    def _rewords(self, entry: Entry, equivalent: Template) -> bool:
        """Capitals, spaces, scope and types matter only if it was accepted with them, or its scope was edited."""
        rescoped = entry.version == equivalent.version and entry.wording.scope != equivalent.scope
        return rescoped or (entry.status == "accepted" and entry.wording != equivalent.wording)

    def _write(self, entry: Entry, note: str, equivalent: Template | None, original: Template | None = None) -> str:
        first = self._written.setdefault(_words(entry.wording), entry)
        if first.status != entry.status:
            raise TmplxError(f"It is {entry.status}, but the same template is {first.status} in {first.place}.")
        fields: dict[str, Any] = {"status": entry.status, "note": note} | ({"alone": True} if entry.alone else {})
        if original:
            return self.changes.edit(
                original, first.wording, equivalent, **fields | {"note": both_notes(equivalent, note)}
            ).id
        if not equivalent:
            return self.changes.write(first.wording, None, entry.tags, confidence=entry.confidence, **fields).id
        wording = first.wording if self._rewords(first, equivalent) else equivalent.wording
        return self.changes.write(wording, equivalent, entry.tags, **fields).id

    def bar_originals(self) -> None:
        """What an edit replaced in the other project is replaced here too."""
        equivalents = self.queries.equivalents([wording for _, wording, _ in self._originals])
        for (place, wording, id), equivalent in zip(self._originals, equivalents, strict=True):
            if equivalent and (equivalent.replacement or equivalent.id == id):
                continue
            if equivalent and self.changes.of(equivalent).status == "accepted" and not self.overwrite:
                self.report.conflicts.append((place, equivalent))
            elif _words(wording) not in self._written:
                wording = wording._replace(scope=equivalent.scope, types=equivalent.types) if equivalent else wording
                self.changes.write(wording, equivalent, ({}, {}), status="rejected", replacement=id)
