"""What a strict reader would object to, learned from labelled templates: one logistic model for each objection."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from tmplx.compute import logistic
from tmplx.compute.weights import WeightFile

OBJECTIONS = {
    "cut": "its edges look unlike those of whole phrases",
    "mismatch": "its fixed texts may not translate each other",
    "bare": "its variables may hold the gist of the sentence",
    "frozen": "a fixed name looks as if it varies",
}
KEEP = 0.5  # the probability of no objection, below which a template is doubtful; selection weighs what lies above


def weight_file(objection: str) -> WeightFile:
    return WeightFile(Path(__file__).with_name("weights") / f"{objection}.json")


def objections(features: Mapping[str, np.ndarray]) -> np.ndarray:
    """By objection and template, its probability. `features` has one that is always 1."""
    weights = np.array([weight_file(objection).load(features) for objection in OBJECTIONS], np.float32)
    return logistic.probability(weights @ np.array(list(features.values())))
