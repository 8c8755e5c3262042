"""Arrays of records, whose fields kernels and plain Python both read as attributes."""

from typing import Any

import numpy as np

Record = Any
"""An element of such an array. It is a view: to set a field changes the array."""


def record(**fields: Any) -> np.dtype:
    if hidden := [name for name in fields if hasattr(np.record, name)]:
        raise ValueError(f"In plain Python, NumPy's own attributes would hide these fields: {hidden}")
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))
