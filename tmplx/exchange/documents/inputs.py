"""Telling what kind of file `translate` was given."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tmplx.corpus.discover import READERS
from tmplx.corpus.lines import decode, read_lines
from tmplx.corpus.pair import Languages
from tmplx.corpus.stream import unpacked_name
from tmplx.errors import TmplxError
from tmplx.exchange.translations import Segment
from tmplx.translate.translation import Message

if TYPE_CHECKING:
    from tmplx.exchange.documents.document import Document

PO = [extension for extension, reader in READERS.items() if reader == READERS[".po"]]
XLIFF = [*(extension for extension, reader in READERS.items() if reader == READERS[".xlf"]), ".xml"]
OTHERS = ".docx .odt .pdf .rtf .pptx .htm .html .json .yaml .yml .properties .strings .srt .tbx .zip .sdlppx .mqxlz"
STRUCTURED = re.compile(r'\A\s*<(?:\?xml|xliff|tmx|!DOCTYPE)\b|^msgid +".*\n(?:(?:"|msgid_plural).*\n)*msgstr', re.M)
TAKES = f"`translate` takes plain text with a segment a line, PO ({' '.join(PO)}) and XLIFF ({' '.join(XLIFF)})."


def own_extensions(path: Path) -> list[str]:
    """Those of a file's format, if it is one that can be filled."""
    return next((kind for kind in (PO, XLIFF) if unpacked_name(path).suffix.lower() in kind), [])


def read_document(path: Path, languages: Languages, encoding: str | None) -> "Document[Any]":
    from tmplx.exchange.documents.po import PoDocument
    from tmplx.exchange.documents.xliff import XliffDocument

    if path.exists() and not path.is_file():
        raise TmplxError(f"{path} is not a regular file.")
    return (PoDocument if own_extensions(path) == PO else XliffDocument)(path, languages, encoding)


def read_segments(path: Path, encoding: str | None) -> list[Segment]:
    """The lines of a text file, or of standard input."""
    if (extension := unpacked_name(path).suffix.lower()) in (*READERS, *OTHERS.split()):
        raise TmplxError(f"Cannot translate {path}, which is a {extension} file. {TAKES}")
    lines = decode(sys.stdin.buffer.read(), path, encoding).lines if str(path) == "-" else read_lines(path, encoding)
    if STRUCTURED.search("\n".join(lines[:200])):
        name = "Standard input" if str(path) == "-" else path
        raise TmplxError(f"{name} holds XML or PO, not plain text. {TAKES} It tells them by the file's name.")
    return [Segment(Message(line), number) for number, line in enumerate(lines, 1)]
