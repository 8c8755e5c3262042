"""The array cache of a dictionary. NLTK is slow to import and to read, so each dictionary goes through it only once."""

import logging
import zipfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from tmplx.errors import TmplxError
from tmplx.files import replacing
from tmplx.semantics.bundle import Files
from tmplx.semantics.resources import Resource, data_folder

LAYOUT = 2  # changes with the arrays of any dictionary, so that older ones are built again

Arrays = dict[str, Any]


def indexed(resource: Resource, path: Path, build: Callable[[Files], Arrays]) -> Arrays:
    """`build` raises a ValueError if the files are not what they should be."""
    stored = data_folder() / "indexes" / f"{resource.name}-{_stamp(path):08x}.npz"
    with suppress(OSError, ValueError, TypeError, EOFError, zipfile.BadZipFile), stored.open("rb") as file:
        return dict(np.load(file))
    logging.getLogger("tmplx").info(f"Indexing {resource.title}. This happens once, and takes some seconds.")
    try:
        with resource.files(path) as files:
            arrays = build(files)
    except ValueError as error:
        raise resource.unreadable(path) from error
    with suppress(OSError, TmplxError):  # there is no folder to write to
        stored.parent.mkdir(parents=True, exist_ok=True)
        with replacing(stored, durable=False) as output:
            np.savez(output, **arrays)
    return arrays


def _stamp(path: Path) -> int:
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    facts = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.is_file()]
    return zlib.crc32(ascii((LAYOUT, facts)).encode())


def pack_lines(lines: Iterable[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def unpack_lines(packed: np.ndarray) -> list[str]:
    return packed.tobytes().decode().splitlines()
