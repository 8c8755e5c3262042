"""Handing a resource to NLTK's readers through memory, since it may lie in an archive that they cannot open."""

import io
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from nltk.data import PathPointer, SeekableUnicodeStreamReader

from tmplx.semantics.bundle import Files


class MemoryPath(PathPointer):
    """A folder, or with a name, one of its files. One that is missing is empty."""

    def __init__(self, contents: Mapping[str, bytes], name: str = "") -> None:
        self._contents, self.data = contents, contents.get(name, b"")

    def join(self, fileid: str) -> "MemoryPath":
        return MemoryPath(self._contents, fileid)

    def file_size(self) -> int:
        return len(self.data)

    def open(self, encoding: str | None = None) -> Any:
        stream = io.BytesIO(self.data)
        return SeekableUnicodeStreamReader(stream, encoding) if encoding else stream


@contextmanager
def nltk_root(files: Files) -> Iterator[MemoryPath]:
    """On damaged files NLTK warns, and raises errors of any kind. Within this, they become one ValueError."""
    root = MemoryPath({name: read() for name, read in files.items()})
    try:
        with warnings.catch_warnings(action="ignore"):
            yield root
    except MemoryError:
        raise
    except Exception as error:
        raise ValueError("NLTK cannot read it") from error
