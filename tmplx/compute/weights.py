"""Learned weights, kept by name in a JSON file beside the code that uses them."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tmplx.files import replacing


class WeightFile(NamedTuple):
    path: Path

    def load(self, names: Iterable[str]) -> np.ndarray:
        """In the order of `names`. A feature that has not been fitted yet weighs nothing."""
        weights = json.loads(self.path.read_bytes())
        return np.array([weights.get(name, 0.0) for name in names], float)

    def save(self, names: Iterable[str], weights: np.ndarray) -> None:
        named = dict(zip(names, (weights.round(2) + 0).tolist(), strict=True))  # adding 0 turns -0.0 into 0.0
        with replacing(self.path) as file:
            file.write(json.dumps(named, indent=2).encode() + b"\n")
