"""The one way in which numbers are hashed."""

from typing import Any

import numpy as np

_GOLDEN = np.int64(0x1E3779B97F4A7C15)  # odd, with well-spread bits: the low 63 of 2^64 over the golden ratio


def mix(key: Any, value: Any) -> Any:
    """A 63-bit hash of a key followed by a value. For whole numbers, in kernels too, and for arrays of 64-bit ones."""
    # NumPy's functions wrap around in silence, where its operators warn about single numbers.
    mixed = np.multiply(np.add(np.multiply(np.add(key, _GOLDEN), _GOLDEN), value), _GOLDEN)
    return mixed ^ mixed >> 32
