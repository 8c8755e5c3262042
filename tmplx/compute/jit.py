"""Compiling kernels."""

import logging
import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.extending import intrinsic, register_jitable

from tmplx.compute.hashing import mix
from tmplx.compute.ragged import Ragged

F = TypeVar("F", bound=Callable[..., Any])


class _CompileNotice(event.Listener):
    given = False

    def on_start(self, started: event.Event) -> None:
        if not self.given and started.data["dispatcher"].py_func.__module__.startswith("tmplx"):
            self.given = True
            logging.getLogger("tmplx").info("Compiling kernels. This happens once, and takes up to half a minute.")

    def on_end(self, ended: event.Event) -> None:
        """Nothing to say."""


event.register("numba:compile", _CompileNotice())
register_jitable(mix)  # here, so that hashing an array does not import Numba


@cache
def _imports(file: Path) -> frozenset[Path]:
    """The modules of this package that a module imports, at any remove."""
    named = [
        Path(__file__).parents[1].joinpath(*f"{module}{name}".split(".")).with_suffix(".py")
        for module, names in re.findall(r"^from tmplx([\w.]*) import (.*)", file.read_text(encoding="utf-8"), re.M)
        for name in ["", *(f".{name}" for name in re.findall(r"\b[a-z_]+", names))]
        if module + name
    ]
    modules = [path for path in named if path.is_file()]
    return frozenset(modules).union(*map(_imports, modules))


def kernel(function: F) -> F:
    """Compiles a function that Python calls, and keeps the machine code on disk."""
    # Numba notices edits to the function's own file only, so its cache gets a name that follows its imports too.
    edits = sorted(file.stat().st_mtime_ns for file in _imports(Path(function.__code__.co_filename)))
    function.__qualname__ += f"_{zlib.crc32(repr(edits).encode()):x}"
    compiled = numba.njit(nogil=True, error_model="numpy", fastmath={"contract"})(function)
    with suppress(RuntimeError):  # there is no folder to write to
        compiled.enable_caching()
    return cast(F, compiled)


def inner(function: F) -> F:
    """Compiles a function that only kernels call. It counts no references, so it cannot create or return arrays."""
    options: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, numba.njit(error_model="numpy", fastmath={"reassoc", "contract", "nsz"}, **options)(function))


def inlined(function: F) -> F:
    """Pastes a function into the kernels that call it. This is how to return a view of an array."""
    return cast(F, numba.njit(inline="always")(function))


@inlined
def row_of(rows: Ragged, number: int) -> np.ndarray:
    return rows.values[rows.starts[number] : rows.starts[number + 1]]


def _count_bits(typing_context: Any, mask: Any) -> Any:
    return numba.int64(numba.uint64), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


count_bits = cast(Callable[[Any], int], intrinsic(_count_bits))
"""The number of bits that are set, as one machine instruction."""
