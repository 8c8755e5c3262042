"""What an export says of a template, in whichever format."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from tmplx.corpus.pair import TAG_TOKEN, Languages, Tag, Tags, tag_records
from tmplx.errors import TmplxError
from tmplx.exchange.templates.types import read_types, write_types
from tmplx.project.decisions.changes import UNKNOWN_CONFIDENCE
from tmplx.project.project import Project
from tmplx.project.records import Template
from tmplx.project.store.tags import BothTags
from tmplx.project.wording import check_text
from tmplx.templates.pattern import SCOPES, WHOLE, Wording

TAG_FIELDS = "source_tags", "target_tags"
STATUS_WORDS = {
    **dict.fromkeys(["accepted", "accept", "a", "yes", "y", "ok"], "accepted"),
    **dict.fromkeys(["rejected", "reject", "r", "no"], "rejected"),
    **dict.fromkeys(["new", "reset"], "new"),
    "": None,
}

Record = tuple[str, Mapping[str, Any]]
"""A place in a file, such as `row 7`, and the fields there, named as in JSON Lines."""


class Entry(NamedTuple):
    place: str
    id: str
    wording: Wording  # its scope or its types are empty where the file does not say
    status: str | None  # None where the file does not say
    note: str | None
    version: str  # of the template when it was exported
    confidence: float
    tags: BothTags
    replaces: list[Wording]
    languages: Languages
    alone: bool


def details(project: Project, template: Template) -> dict[str, Any]:
    """The fields that only some templates have, and that another project needs."""
    found: dict[str, Any] = {name: tag_records(tags) for name, tags in zip(TAG_FIELDS, template.tags, strict=True)}
    originals = project.queries.replaced_by(template) if template.changed else []
    found["replaces"] = [_briefly(each) for each in originals]
    found["alone"] = template.alone
    return {name: value for name, value in found.items() if value}


def _briefly(template: Template) -> dict[str, str]:
    further = {"scope": template.scope * template.is_part, "types": write_types(template.types)}
    return {"source": template.source, "target": template.target} | {name: it for name, it in further.items() if it}


def unpacked(text: str) -> dict[str, Any]:
    """Details from a cell or a property."""
    try:
        return dict(json.loads(text or "{}"))
    except (ValueError, TypeError, RecursionError):
        return {"replaces": None}  # which `entry` refuses, naming the place


def entry(place: str, fields: Mapping[str, Any]) -> Entry:
    def text(name: str) -> str:
        return _text(fields.get(name), name).strip()

    if (word := text("status").lower()) not in STATUS_WORDS:
        raise TmplxError(f"The status must be accepted, rejected, new or empty, not {word!r:.40}.")
    try:
        tags = _tags(fields.get(TAG_FIELDS[0], {})), _tags(fields.get(TAG_FIELDS[1], {}))
        replaces = [_wording({"scope": SCOPES[WHOLE]} | each) for each in fields.get("replaces", [])]
        languages = Languages(*(_text(code, "language") for code in fields.get("languages") or ("", "")))
    except (TypeError, KeyError, AttributeError) as error:
        raise TmplxError("Its languages, tags or replaced templates are not as tmplx wrote them.") from error
    id, version = text("id").lower(), text("version")
    if id and version.startswith("v"):
        id = version[1:].partition("-")[0]  # a spreadsheet turns an id such as 123456789e12 into a number
    wording, note = _wording(fields), text("note") if "note" in fields else None
    alone = fields.get("alone") is True
    return Entry(
        place, id, wording, STATUS_WORDS[word], note, version, _share(fields), tags, replaces, languages, alone
    )


def _wording(fields: Mapping[str, Any]) -> Wording:
    source, target, scope, types = (_text(fields.get(name), name).strip() for name in Wording._fields)
    return Wording(source, target, scope.lower(), read_types(types) if "types" in fields else ())


def _text(value: object, name: str) -> str:
    if not isinstance(value, str | None):
        raise TmplxError(f"The {name} must be text.")
    check_text(value or "", f"The {name}")
    return value or ""


def _tags(tags: Any) -> Tags:
    return {
        token: Tag(*(_text(tag.get(name), "tag") for name in Tag._fields))
        for token, tag in tags.items()
        if TAG_TOKEN.fullmatch(token)
    }


def _share(fields: Mapping[str, Any]) -> float:
    """The confidence is only a first guess, so one that cannot be read does no harm."""
    text = str(fields.get("confidence")).strip().replace(",", ".")
    try:
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return UNKNOWN_CONFIDENCE
    return share if 0 <= share <= 1 else UNKNOWN_CONFIDENCE
