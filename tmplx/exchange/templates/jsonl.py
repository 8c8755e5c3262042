"""Templates as JSON Lines."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tmplx.corpus.formats.jsonl import JsonlReader
from tmplx.errors import TmplxError
from tmplx.exchange.pairs import json_line
from tmplx.exchange.templates.entries import Record, details
from tmplx.exchange.templates.types import in_order, write_types
from tmplx.exchange.tmx import Written
from tmplx.files import write_lines
from tmplx.project.project import Project
from tmplx.project.records import Template
from tmplx.templates.pattern import SCOPES, WHOLE

FIELDS = (
    "id",
    "source",
    "target",
    "scope",
    "support",
    "fits",
    "confidence",
    "status",
    "note",
    "cw",
    "oc",
    "examples",
    "group",
)


def write(project: Project, templates: Sequence[Template], path: Path, placeholders: bool) -> Written:
    languages = project.languages

    def record(template: Template) -> dict[str, object]:
        return {
            **{name: getattr(template, name) for name in FIELDS},
            "pooled_support": template.pooled_support,
            "reason": template.reason,
            "doubts": template.doubts,
            "variables": [asdict(variable) for variable in project.variables(template)],
            "languages": languages,
            "version": template.version,
            **details(project, template),
        }

    write_lines(path, map(json_line, map(record, templates)))
    return Written(len(templates), Counter())


class Reader(JsonlReader):
    def templates(self) -> Iterator[Record]:
        for line, fields in self._records():
            if not fields.keys() >= {"source", "target", "status"}:
                raise TmplxError(
                    f'{self.path}, line {line}: a template needs "source", "target" and "status". '
                    "A corpus is read by `tmplx run`."
                )
            # Before there were parts, a kind told only what the fillers happened to be.
            shape = _types(fields.get("variables")) if "scope" in fields else {"scope": SCOPES[WHOLE]}
            yield f"line {line}", {**fields, **shape}


def _types(variables: Any) -> dict[str, str]:
    """A variable's kind is its type, if it has one."""
    try:
        return {"types": write_types(in_order({each["number"]: each["kind"] for each in variables}))}
    except (TypeError, KeyError):
        return {}
