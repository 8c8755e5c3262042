"""Templates as TMX units, whose properties let tmplx read them back."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from tmplx.corpus.formats.inline import content
from tmplx.corpus.formats.markup import XML_LANG, all_text, child
from tmplx.corpus.formats.tmx import TmxReader
from tmplx.corpus.pair import Tags
from tmplx.errors import TmplxError
from tmplx.exchange.templates.entries import Record, details, unpacked
from tmplx.exchange.templates.types import write_types
from tmplx.exchange.tmx import Piece, Unit, Variable, Written, segment, write_tmx
from tmplx.project.project import Project
from tmplx.project.records import Template
from tmplx.templates.pattern import SCOPES, WHOLE, Slot, parse

PREFIX = "x-tmplx-"
FIELDS = "id", "source", "target", "scope", "support", "confidence", "status", "note"
NOT_A_LETTER = re.compile(r"\{\d+[a-z]?\}|<[\d/]+>|[\W\d]")


def write(project: Project, templates: Sequence[Template], path: Path, placeholders: bool) -> Written:
    mined = project.mined

    def unit(template: Template) -> Unit:
        example = project.pair(template.origin) if template.origin else None
        return Unit(
            list(_pieces(template.source, template.tags[0], placeholders)),
            list(_pieces(template.target, template.tags[1], placeholders)),
            props={PREFIX + name: value for name, value in _properties(project, template).items() if value},
            note=f"Example: {example.source} ⇒ {example.target}" if example else "The corpus has no example.",
            tuid=template.id,
            creationid="tmplx-reviewed" if template.status == "accepted" else "tmplx-unreviewed",
            changedate=datetime.fromisoformat(template.changed) if template.changed else mined,
        )

    return write_tmx(path, project.languages, map(unit, templates))


def _properties(project: Project, template: Template) -> dict[str, str]:
    plain = {name: str(getattr(template, name)) for name in FIELDS}
    # XML cannot hold most control characters, but JSON's escapes can.
    rest = details(project, template) | {name: text for name, text in plain.items() if not text.isprintable()}
    if template.wordings > 1:
        plain |= {"group": template.group, "pooled-support": str(template.pooled_support)}
    return plain | {"types": write_types(template.types), "details": json.dumps(rest) if rest else ""}


def _pieces(pattern: str, tags: Tags, placeholders: bool) -> Iterator[Piece]:
    """Literal braces stand as written, so that a CAT tool matches them, unless they would read as a variable."""
    pieces = parse(pattern)
    variables = [] if placeholders else [str(piece) for piece in pieces if isinstance(piece, Slot)]
    for piece in pieces:
        if isinstance(piece, Slot):
            yield Variable(piece.variable, str(piece)) if placeholders else str(piece)
        else:
            for variable in variables:
                piece = piece.replace(variable, f"{{{variable}}}")
            yield from segment(piece, tags)


class Reader(TmxReader):
    def templates(self) -> Iterator[Record]:
        for number, unit in enumerate(self.elements("tu"), 1):
            properties = {prop.get("type", ""): all_text(prop) for prop in unit.iterchildren("{*}prop")}
            fields: dict[str, Any] = {
                name.removeprefix(PREFIX): text for name, text in properties.items() if name.startswith(PREFIX)
            }
            if "source" not in fields:
                raise TmplxError(
                    f"{self.path}, unit {number}: this is no template from `tmplx export`, as it lacks the "
                    f"{PREFIX}source property. A translation memory is read by `tmplx run`."
                )
            # Exports from before there were parts have neither property. Later ones leave out an empty one.
            fields = ({"types": ""} if "scope" in fields else {"scope": SCOPES[WHOLE]}) | fields
            variants = list(unit.iterchildren("{*}tuv"))
            fields |= unpacked(fields.get("details", "")) | {"languages": [tuv.get(XML_LANG) for tuv in variants[:2]]}
            shown = [_letters(content(child(variant, "seg"), {})) for variant in variants[:2]]
            if not self.warning and shown != [_letters(parse(str(fields.get(side)))) for side in ("source", "target")]:
                self.warning = (
                    f"Another tool has changed the text of unit {number}, or more. Such changes are not read."
                )
            yield f"unit {number}", fields


def _letters(pieces: Iterable[object]) -> str:
    return NOT_A_LETTER.sub("", "".join(piece for piece in pieces if isinstance(piece, str)))
