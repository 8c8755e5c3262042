"""Kernels compute exactly what plain Python does. If the compiler had a choice, the run that compiles could differ."""

import numpy as np
import pytest

from tmplx.compute.hashing import mix
from tmplx.compute.jit import count_bits, inner, kernel
from tmplx.compute.lanes import DOT_LANES, LANES, _plain_sum, padded_dot, padded_sum

A, B = np.random.default_rng(0).normal(size=(2, 512)).astype(np.float32)


def dot(a, b):
    total = np.float32(0)
    for place in range(len(a)):
        total += a[place] * b[place]
    return total


inner_dot = inner(dot)


@kernel
def dot_by_inner(a, b):
    return inner_dot(a, b)


@kernel
def lane_sums(a, b, width):
    return padded_sum(a, width), padded_dot(a, b, width)


@kernel
def hash_and_bits(key, value):
    return mix(key, value), count_bits(np.uint64(key))


@pytest.mark.parametrize("length", [3, 7, 15, 31, 512])
def test_sums_are_neither_reordered_nor_fused(length):
    a, b = A[:length], B[:length]
    assert kernel(dot)(a, b) == dot_by_inner(a, b) == dot(a, b)


@pytest.mark.parametrize("width", [0, 32, 480])
def test_vector_sums_keep_their_order(width):
    a, b = A[1 : width + 1], B[1 : width + 1]
    assert lane_sums(A[1:], B[1:], width) == (_plain_sum(a, LANES), _plain_sum(a * b, DOT_LANES))
    assert lane_sums(A[1:], B[1:], width) == pytest.approx((a.sum(), a @ b), abs=1e-4)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("key", [0, 5, 2**63 - 1])
def test_a_hash_wraps_around_in_silence(key):
    assert hash_and_bits(key, 7) == (mix(key, np.int32(7)), key.bit_count())
    assert mix(np.array([key]), 7) == mix(key, 7)
