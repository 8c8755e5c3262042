"""Stage results on disk, under a key that names all that they depend on. The folder can be deleted at any time."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

from tmplx.errors import TmplxError
from tmplx.files import replacing

T = TypeVar("T")


def key_of(*parts: object) -> str:
    return hashlib.sha256(repr((_code_stamp(), parts)).encode(errors="backslashreplace")).hexdigest()[:24]


@cache
def _code_stamp() -> list[tuple[int, int]]:
    """Differs after an upgrade, when stored results may no longer be what the stages would give."""
    files = (file for file in Path(__file__).parents[1].rglob("*") if file.suffix in (".py", ".json", ".toml"))
    return sorted((info.st_size, info.st_mtime_ns) for info in map(Path.stat, files))


class StageCache:
    """Holds named tuples of arrays, plain values and further such tuples. Without a folder it holds nothing."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder

    def load(self, stage: str, key: str, kind: type[T]) -> T | None:
        import numpy as np

        if not self.folder:
            return None
        try:
            with (self.folder / f"{stage}.npz").open("rb") as file, np.load(file) as arrays:
                return _assemble(kind, "", arrays) if arrays["key"] == key else None
        except Exception:  # missing, or damaged in one of the many ways that NumPy and zipfile tell apart
            return None

    def save(self, stage: str, key: str, result: Any) -> None:
        """Keeps one result for each stage. A cache that cannot be written only costs time."""
        import numpy as np

        if not self.folder:
            return
        with suppress(OSError, TmplxError):
            self.folder.mkdir(exist_ok=True)
            with replacing(self.folder / f"{stage}.npz", durable=False) as file:
                np.savez(file, key=key, **dict(_flatten("", result)))


def _flatten(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if hasattr(value, "_asdict"):
        for field, part in value._asdict().items():
            yield from _flatten(f"{name}.{field}", part)
    else:
        yield name, value if hasattr(value, "shape") else memoryview(json.dumps(value).encode())


def _assemble(kind: Any, name: str, arrays: Mapping[str, Any]) -> Any:
    if hasattr(kind, "_fields"):
        return kind(*(_assemble(part, f"{name}.{field}", arrays) for field, part in get_type_hints(kind).items()))
    return arrays[name] if hasattr(kind, "shape") else json.loads(arrays[name].tobytes())
