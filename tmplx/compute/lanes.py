"""Rows of float32 that are padded to fill vector registers."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils

from tmplx.compute.jit import compiled_as, inner

LANES = 8


@inner
def padded(length: int) -> int:
    return (length + LANES - 1) // LANES * LANES


def _vector_sum(typing_context: Any, row: Any, width: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, places = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(ir.IntType(32), LANES)
        blocks = builder.bitcast(context.make_array(row)(context, builder, arguments[0]).data, vector.as_pointer())
        running = cgutils.alloca_once_value(builder, vector(None))
        with cgutils.for_range(builder, builder.udiv(arguments[1], arguments[1].type(LANES))) as loop:
            block = builder.load(builder.gep(blocks, [loop.index]), align=4)
            builder.store(builder.fadd(builder.load(running), block), running)
        sums = builder.load(running)
        for half in (4, 2, 1):
            sums = builder.fadd(sums, builder.shuffle_vector(sums, sums, places([i ^ half for i in range(LANES)])))
        return builder.extract_element(sums, ir.IntType(32)(0))

    return (numba.float32(row, numba.int64), generate) if (row.dtype, row.layout) == (numba.float32, "C") else None


@compiled_as(_vector_sum)
def padded_sum(row: np.ndarray, width: int) -> np.float32:
    """Of the first `width` values, added lane by lane. Without fast-math, a loop would add them one at a time."""
    sums = sum(row[:width].reshape(-1, LANES), np.zeros(LANES, np.float32))
    for half in (4, 2, 1):
        sums = sums[:half] + sums[half:]
    return sums[0]
