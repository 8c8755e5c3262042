"""Sums of float32 in vector instructions. Without fast-math, the compiler would add one value at a time.

Each lane of a register keeps its own sum, and the lanes are then added by halves. That order is the same on every
processor and in plain Python.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils

from tmplx.compute.jit import compiled_as, inner

LANES = 8  # one register, which suits rows as short as a sentence
DOT_LANES = 32  # four registers, so that additions along a word vector need not wait for each other


@inner
def padded(length: int) -> int:
    return (length + LANES - 1) // LANES * LANES


def _plain_sum(values: np.ndarray, lanes: int) -> np.float32:
    sums = sum(values.reshape(-1, lanes), np.zeros(lanes, np.float32))
    while lanes := lanes // 2:
        sums = sums[:lanes] + sums[lanes:]
    return sums[0]


def _vector_sum(lanes: int, *types: Any) -> tuple[Any, Callable[..., Any]] | None:
    """The signature and code of `_plain_sum` over the product of some rows. The last argument is their width."""
    *rows, _ = types

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        *arrays, width = arguments
        vector, places = ir.VectorType(ir.FloatType(), lanes), ir.VectorType(ir.IntType(32), lanes)
        data = (context.make_array(row)(context, builder, array).data for row, array in zip(rows, arrays, strict=True))
        blocks = [builder.bitcast(pointer, vector.as_pointer()) for pointer in data]
        running = cgutils.alloca_once_value(builder, vector(None))
        with cgutils.for_range(builder, builder.udiv(width, width.type(lanes))) as loop:
            factors = [builder.load(builder.gep(block, [loop.index]), align=4) for block in blocks]
            builder.store(builder.fadd(builder.load(running), reduce(builder.fmul, factors)), running)
        sums, half = builder.load(running), lanes
        while half := half // 2:
            sums = builder.fadd(sums, builder.shuffle_vector(sums, sums, places([i ^ half for i in range(lanes)])))
        return builder.extract_element(sums, ir.IntType(32)(0))

    suitable = all((row.dtype, row.layout) == (numba.float32, "C") for row in rows)
    return (numba.float32(*rows, numba.int64), generate) if suitable else None


@compiled_as(lambda typing_context, row, width: _vector_sum(LANES, row, width))
def padded_sum(row: np.ndarray, width: int) -> np.float32:
    """Of the first `width` values, which is a multiple of LANES."""
    return _plain_sum(row[:width], LANES)


@compiled_as(lambda typing_context, a, b, width: _vector_sum(DOT_LANES, a, b, width))
def padded_dot(a: np.ndarray, b: np.ndarray, width: int) -> np.float32:
    """Of the first `width` values, which is a multiple of DOT_LANES."""
    return _plain_sum(a[:width] * b[:width], DOT_LANES)
