"""Writing files so that a crash never leaves half of one."""

import glob
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from tmplx.errors import TmplxError

T = TypeVar("T")

STORE_FILES = [f"project.sqlite{ending}" for ending in ("", "-wal", "-shm", "-journal")]


@contextmanager
def replacing(path: Path, durable: bool = True) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole and, if `durable`, on disk."""
    refuse_overwriting(path, [])
    try:
        is_stream = path.exists() and not path.is_file()  # a pipe or a device, which must stay one
        with path.open("wb") if is_stream else _partial_file(_real(path), durable) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise TmplxError(f"Cannot write {path}: {error.strerror or error}.") from error


@contextmanager
def _partial_file(path: Path, durable: bool) -> Iterator[BinaryIO]:
    _remove_abandoned(path)
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with partial.open("wb") as file:
            with suppress(OSError):
                shutil.copymode(path, partial)
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _remove_abandoned(path: Path) -> None:
    """A killed process leaves its partial file behind."""
    for partial in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
        with suppress(OSError, ValueError, OverflowError):
            writer = int(partial.name[len(path.name) + 2 : -len(".part")])
            if os.name == "nt" or _has_ended(writer):  # Windows does not delete a file that is open
                partial.unlink()


def _has_ended(process: int) -> bool:
    try:
        os.kill(process, 0)  # sends no signal
    except ProcessLookupError:
        return True
    return False


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike `resolve`, this does not fail on a loop of links


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with replacing(path) as file:
        file.writelines(f"{line}\n".encode() for line in lines)


def refuse_overwriting(output: Path, precious: Iterable[Path]) -> None:
    """No output may replace these files, or the store of any project."""
    real = _real(output)
    in_store = real.name.lower() in STORE_FILES and real.with_name(STORE_FILES[0]).exists()
    if in_store or (output.exists() and any(path.exists() and output.samefile(path) for path in precious)):
        raise TmplxError(f"{output} is an input, or a project's own file. Name another file with -o.")


def by_extension(path: Path, choices: Mapping[str, T]) -> T:
    """The choice that belongs to an output file's extension."""
    if path.suffix.lower() not in choices:
        raise TmplxError(f"Cannot tell what to write to {path}: its name must end in {', '.join(choices)}.")
    return choices[path.suffix.lower()]
