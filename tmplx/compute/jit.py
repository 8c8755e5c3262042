"""Compiling kernels. With NUMBA_DISABLE_JIT=1 they stay plain Python functions.

No fast-math flag is set. Numba optimises a function once on its own and again within each caller. The run that
compiles calls the first copy and later runs call the second, so the two must not be free to round differently.
"""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import config, event
from numba.extending import intrinsic, register_jitable

from tmplx.compute.hashing import mix
from tmplx.compute.kernel_cache import KernelCache
from tmplx.compute.ragged import Ragged

F = TypeVar("F", bound=Callable[..., Any])

COMPILED = not config.DISABLE_JIT  # type: ignore[attr-defined]


class _CompileNotice(event.Listener):
    given = False

    def on_start(self, started: event.Event) -> None:
        if not self.given and started.data["dispatcher"].py_func.__module__.startswith("tmplx"):
            self.given = True
            logging.getLogger("tmplx").info("Compiling kernels. This happens once, and takes about half a minute.")

    def on_end(self, ended: event.Event) -> None:
        """Nothing to say."""


event.register("numba:compile", _CompileNotice())
register_jitable(mix)  # here, so that hashing an array does not import Numba


def kernel(function: F) -> F:
    """Compiles a function that Python calls, and keeps the machine code on disk."""
    if not COMPILED:
        return function
    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # there is no folder to write to
        compiled._cache = KernelCache(function)
    return cast(F, compiled)


def inner(function: F) -> F:
    """Compiles a function that only kernels call. It counts no references, so it cannot create or return arrays."""
    options: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, numba.njit(error_model="numpy", **options)(function))


def inlined(function: F) -> F:
    """Pastes a function into the kernels that call it. This is how to return a view of an array."""
    return cast(F, numba.njit(inline="always")(function))


def everywhere(function: F) -> F:
    """For a small function that kernels compile into themselves, and that Python runs as it is."""
    return cast(F, register_jitable(function))


def switch(functions: Sequence[Callable[[Any], Any]]) -> Callable[[int, Any], Any]:
    """Lets a kernel call one of a table of inner functions by its number. They take one argument."""
    first = functions[0]
    if len(functions) == 1:
        return inner(lambda number, argument: first(argument))
    others = switch(functions[1:])
    return inner(lambda number, argument: others(number - 1, argument) if number else first(argument))


def compiled_as(instructions: Callable[..., Any]) -> Callable[[F], F]:
    """Gives a plain function a Numba intrinsic that takes its place in machine code."""
    replacement: Any = intrinsic(instructions)
    return lambda function: replacement if COMPILED else function


@inlined
def row_of(rows: Ragged, number: int) -> np.ndarray:
    return rows.values[rows.starts[number] : rows.starts[number + 1]]


def _population_count(typing_context: Any, mask: Any) -> Any:
    return numba.int64(numba.uint64), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@compiled_as(_population_count)
def count_bits(mask: Any) -> int:
    """How many of the 64 bits are set."""
    return (int(mask) % 2**64).bit_count()
