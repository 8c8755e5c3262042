"""Changing parts of a file's text, and nothing else."""

import codecs
import re
from bisect import bisect
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tmplx.corpus.lines import encoding_name
from tmplx.errors import TmplxError


class Edit(NamedTuple):
    begin: int
    end: int
    text: str


class Original:
    """A file's text with its byte order mark and line ends, which encodes to the very same bytes."""

    def __init__(self, path: Path, data: bytes, encoding: str) -> None:
        self.codec = codecs.lookup(encoding).name.removesuffix("-sig")
        if self.codec in ("utf-16", "utf-32"):
            self.codec += "-be" if data.startswith("\ufeff".encode(f"{self.codec}-be")) else "-le"
        self.text = data.decode(self.codec, "replace")
        if self.text.encode(self.codec, "replace") != data:
            raise TmplxError(f"{path} cannot be written back unchanged in {encoding_name(encoding)}. Save it as UTF-8.")
        self._breaks = [found.end() for found in re.finditer("\n" if "\n" in self.text else "\r", self.text)]

    def line(self, place: int) -> int:
        return bisect(self._breaks, place) + 1

    def newline(self, place: int) -> str:
        """The line end that is used near a place."""
        if not self._breaks:
            return "\n"
        end = self._breaks[min(self.line(place), len(self._breaks)) - 1]
        return "\r\n" if self.text.endswith("\r\n", 0, end) else self.text[end - 1]

    def spliced(self, edits: Iterable[Edit], begin: int = 0, end: int | None = None) -> str:
        parts: list[str] = []
        for edit in sorted(edits):
            parts += self.text[begin : edit.begin], edit.text
            begin = edit.end
        return "".join([*parts, self.text[begin:end]])
