"""Templates as CSV or XLSX, for a reviewer who fills in the status column."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from tmplx.corpus.formats.delimited import DelimitedReader
from tmplx.corpus.formats.spreadsheet import SpreadsheetReader
from tmplx.corpus.formats.table import ROWS_BEFORE_HEADER, TableReader
from tmplx.errors import TmplxError
from tmplx.exchange.templates.entries import Record, details, unpacked
from tmplx.exchange.templates.types import write_types
from tmplx.exchange.tmx import Written
from tmplx.files import replacing
from tmplx.project.project import Project
from tmplx.project.records import STATUSES, Template
from tmplx.templates.pattern import SCOPES, WHOLE

WIDTHS = {
    "id": 14,
    "status": 11,
    "source": 50,
    "target": 50,
    "note": 24,
    "scope": 11,
    "types": 16,
    "support": 10,
    "confidence": 13,
    "example source": 50,
    "example target": 50,
    "languages": 0,  # those without a width are for `import` only, and hidden
    "version": 0,
    "details": 0,
}
NEEDED = {"source", "target", "status"}
MOST_ROWS, MOST_CHARACTERS = 1_048_575, 32_767  # what Excel holds below a header, and in a cell

# In CSV, only an apostrophe keeps such text from being run as a formula. Text that looks guarded gets one too.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
GUARDED = re.compile(r"'+[=+\-@\t\r]")


def _rows(project: Project, templates: Iterable[Template], risky: re.Pattern[str]) -> Iterator[list[Any]]:
    languages = " ".join(project.languages)
    for each in templates:
        example = project.pair(each.origin)[:2] if each.origin else ("", "")
        shape = {"scope": each.scope, "types": write_types(each.types)}
        rest = details(project, each) | (shape if each.is_part or shape["types"] else {})  # in case a column is deleted
        cells: tuple[Any, ...] = each.id, each.status, each.source, each.target, each.note, *shape.values()
        cells += each.support, each.confidence, *example
        yield [
            f"'{cell}" if isinstance(cell, str) and risky.match(cell) else cell
            for cell in (*cells, languages, each.version, json.dumps(rest) if rest else "")
        ]


def write_csv(project: Project, templates: Sequence[Template], path: Path, placeholders: bool) -> Written:
    text = io.StringIO()
    csv.writer(text).writerows([list(WIDTHS), *_rows(project, templates, FORMULA)])
    with replacing(path) as file:
        file.write(text.getvalue().encode("utf-8-sig"))  # without the mark, Excel does not take it for UTF-8
    return Written(len(templates), Counter())


def write_xlsx(project: Project, templates: Sequence[Template], path: Path, placeholders: bool) -> Written:
    import xlsxwriter

    if len(templates) > MOST_ROWS:
        raise TmplxError(f"A sheet holds at most {MOST_ROWS:,} templates. Export fewer, or to .csv.")
    data = io.BytesIO()
    book = xlsxwriter.Workbook(data, {"in_memory": True})
    sheet = book.add_worksheet("Templates")
    number = book.add_format({"valign": "top"})
    text = book.add_format({"valign": "top", "text_wrap": True, "num_format": "@"})  # stays text when it is edited
    for column, width in enumerate(WIDTHS.values()):
        sheet.set_column(column, column, width or 12, text, {"hidden": not width})
    sheet.write_row(0, 0, list(WIDTHS), book.add_format({"bold": True, "bottom": 1, "bg_color": "#EEF0F4"}))
    for row, cells in enumerate(_rows(project, templates, GUARDED), 1):
        for column, cell in enumerate(cells):
            if not isinstance(cell, str):
                sheet.write_number(row, column, cell, number)
            elif len(cell) > MOST_CHARACTERS:
                raise TmplxError(f"Template {cells[0]} is too long for a cell. Export to .csv or .jsonl.")
            elif cell:
                sheet.write_string(row, column, cell, text if WIDTHS[list(WIDTHS)[column]] else number)
    _ease_reviewing(book, sheet, max(len(templates), 1))
    book.close()
    with replacing(path) as file:
        file.write(data.getvalue())
    return Written(len(templates), Counter())


def _ease_reviewing(book: Any, sheet: Any, rows: int) -> None:
    column = list(WIDTHS).index("status")
    statuses = 1, column, rows, column
    sheet.freeze_panes(1, column + 1)
    sheet.autofilter(0, 0, rows, len(WIDTHS) - 1)
    sheet.data_validation(*statuses, {"validate": "list", "source": list(STATUSES), "show_error": False})
    column = list(WIDTHS).index("scope")
    sheet.data_validation(1, column, rows, column, {"validate": "list", "source": list(SCOPES)})
    for start, colour in (("a", "#D5F2DF"), ("rej", "#FBDDDB")):
        rule = {"type": "text", "criteria": "begins with", "value": start}
        sheet.conditional_format(*statuses, rule | {"format": book.add_format({"bg_color": colour})})


class _Sheets(TableReader):
    def templates(self) -> Iterator[Record]:
        found = False
        for table in self.tables():
            tops = ([cell.strip().lower() for cell in cells] for _, cells in islice(table, ROWS_BEFORE_HEADER))
            if names := next(filter(NEEDED.issubset, tops), None):
                found = True
                if twice := next((name for name in WIDTHS if names.count(name) > 1), None):
                    raise TmplxError(
                        f"{self.path} has two columns named {twice}. Rename the one that is not to be read."
                    )
                rows = ((number, _fields(names, cells)) for number, cells in table)
                yield from ((f"row {number}", row) for number, row in rows if row["source"] or row["target"])
        if not found:
            raise TmplxError(
                f"{self.path} needs a header row with the columns source, target and status, as `tmplx export` "
                "writes it. A corpus is read by `tmplx run`."
            )


def _fields(names: list[str], cells: list[str]) -> dict[str, Any]:
    texts = [cell[1:] if GUARDED.match(cell) else cell for cell in map(str.strip, cells)] + [""] * len(names)
    row = dict(zip(names, texts, strict=False))
    exported = {"scope": SCOPES[WHOLE]} if row.get("version") else {}  # perhaps before there were parts
    fields = exported | unpacked(row.get("details", ""))
    scope = row.get("scope") or fields.get("scope")
    return fields | row | {"scope": scope, "languages": row.get("languages", "").split()}


class CsvReader(_Sheets, DelimitedReader):
    pass


class WorkbookReader(_Sheets, SpreadsheetReader):
    pass
