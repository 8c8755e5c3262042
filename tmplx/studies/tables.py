"""A study's figures as a table, for the terminal or as CSV."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tmplx.exchange.templates.sheets import FORMULA
from tmplx.files import replacing


class Column(NamedTuple):
    key: str  # in a row, and in CSV
    heading: str
    format: str = ""  # as for `format`, such as `,` or `.1%`; with one, the column is set flush right

    def text(self, value: Any) -> str:
        return "–" if value is None else format(value, self.format)


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Mapping[str, Any]]

    def lines(self) -> Iterator[str]:
        padded = []
        for column in self.columns:
            cells = [column.heading, *(column.text(row[column.key]) for row in self.rows)]
            width = max(map(len, cells))
            padded.append([cell.rjust(width) if column.format else cell.ljust(width) for cell in cells])
        return ("  ".join(cells).rstrip() for cells in zip(*padded, strict=True))

    def write_csv(self, path: Path) -> None:
        text, keys = io.StringIO(), [column.key for column in self.columns]
        rows = ([row[key] for key in keys] for row in self.rows)
        csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in [keys, *rows])
        with replacing(path) as file:
            file.write(text.getvalue().encode())


def _cell(value: Any) -> Any:
    """A text's name must not be run as a formula."""
    if isinstance(value, str) and FORMULA.match(value):
        return f"'{value}"
    return round(value, 6) if isinstance(value, float) else value
