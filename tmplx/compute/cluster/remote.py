"""What runs on a worker. All that it needs comes as arguments, so it reads none of the client's files."""

import hashlib
import io
import pickle
import pkgutil
import time
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.errors import TmplxError
from tmplx.version import VERSION


@cache
def code_version() -> str:
    """The version and a digest of the code, since two checkouts of one version may differ."""
    files = sorted(Path(__file__).parents[2].rglob("*.py"), key=Path.as_posix)
    code = "".join(file.read_text(encoding="utf-8") for file in files)
    return f"{VERSION} ({hashlib.sha256(code.encode()).hexdigest()[:8]})"


class ShardRows(NamedTuple):
    """The rows of one shard."""

    rows: Ragged
    first: int
    size: int  # of the whole

    @classmethod
    def of(cls, whole: Ragged, first: int, stop: int) -> "ShardRows":
        return cls(whole.between(first, stop), first, whole.size)

    def in_place(self) -> Ragged:
        """With the rows under their own numbers. No other row may be read; their untouched zeros take no memory."""
        starts = np.zeros(self.size + 1, self.rows.starts.dtype)
        starts[self.first : self.first + len(self.rows.starts)] = self.rows.starts
        return Ragged(_writable(self.rows.values), starts)


class Payload:
    """Data that Dask must deliver as it is, without looking into its tuples."""

    def __init__(self, content: np.ndarray | ShardRows) -> None:
        self.content = content

    def __sizeof__(self) -> int:
        return bytes_in(self.content)

    def unpacked(self) -> np.ndarray | Ragged:
        return self.content.in_place() if isinstance(self.content, ShardRows) else _writable(self.content)


def bytes_in(data: Any) -> int:
    return sum(map(bytes_in, data)) if isinstance(data, tuple) else getattr(data, "nbytes", 0)


def run_shard(
    wanted: str, kernel: str, arguments: bytes, first: int, stop: int, *payloads: Payload
) -> tuple[Any, float]:
    """The kernel's result and its CPU seconds. `arguments` is a pickle that names the payloads by their places."""
    if code_version() != wanted:  # it joined after the check at the start
        raise TmplxError(
            f"A worker has tmplx {code_version()}, but this is {wanted}. Install the same on every machine."
        )

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, place: int) -> Any:
            return payloads[place].unpacked()

    # By name: a pickled kernel would be compiled anew, and not taken from this machine's cache.
    function, shared = pkgutil.resolve_name(kernel), Unpacker(io.BytesIO(arguments)).load()
    began = time.thread_time()
    return function(*shared, first, stop), time.thread_time() - began


def _writable(array: np.ndarray) -> np.ndarray:
    """An array that arrives read-only or unaligned is another type to a kernel."""
    return np.require(array, requirements=["ALIGNED", "WRITEABLE"])
