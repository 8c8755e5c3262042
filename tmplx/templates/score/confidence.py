"""The chance that a template holds for a new sentence, learned from the corpus by leaving each pair out in turn."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from tmplx.compute import logistic
from tmplx.similarity.neighbours import Neighbours
from tmplx.templates.generalise.candidates import Candidates
from tmplx.templates.score.evidence import Evidence
from tmplx.templates.score.soundness import Soundness

FIRMNESS = 40.0
TRAINING = 100_000  # the most trials that the weights are fitted on
TELLING = 3  # examples from which a flaw counts as proven
SUSPECT = 0.5  # the share of its confidence that a template keeps if it has a flaw that is not proven

PRIOR = {
    "always": -0.4,
    "odds": 0.99,
    "doubt": -0.83,
    "doubted odds": -0.56,
    "support": 0.14,
    "unfailing": 0.68,
    "single": -0.36,
    "double": 0.07,
    "variables": 0.3,
    "split": -0.62,
    "reordered": -0.23,
    "filler words": 0.34,
    "copied fillers": 0.49,
    "twin": 1.73,
    "surprise": -0.48,
    "surprise before": -0.07,
    "bends": -0.07,
    "bend before": -0.13,
    "bend after": -0.35,
    "hyphens": -0.05,
    "punctuation": -0.26,
    "other sources": -0.18,
    "source words": 0.94,
    "source names": 0.2,
    "source opens": -0.42,
    "source closes": -0.4,
    "source unlinked": -0.1,
    "source missed": -0.02,
    "source missed in fillers": -0.4,
    "source word before": -0.3,
    "source word after": -0.48,
    "source function words beside": -0.35,
    "target words": 0.16,
    "target names": -0.3,
    "target opens": 0.13,
    "target closes": 0.15,
    "target unlinked": -1.19,
    "target missed": -0.33,
    "target missed in fillers": -0.4,
    "target word before": 0.01,
    "target word after": 0.03,
    "target function words beside": 0.04,
}
"""The weights that a small corpus keeps. scripts/fit-priors makes them."""


class Scores(NamedTuple):
    confidence: np.ndarray  # 0 for a template that is thrown out
    words: np.ndarray  # fixed, as the mean of both sides; one that is merely copied hardly counts
    demand: np.ndarray  # the chance that as much text again holds a twin which fits
    appeal: np.ndarray  # from 0 to 1: decides between templates that add as many words


class Trials(NamedTuple):
    """Templates as they would look without one pair that fits them, and how often that pair bears them out."""

    features: np.ndarray
    yes: np.ndarray
    no: np.ndarray


def estimate(
    traits: Mapping[str, np.ndarray],
    candidates: Candidates,
    evidence: Evidence,
    soundness: Soundness,
    neighbours: Neighbours,
) -> Scores:
    trials = leave_one_out(traits, candidates, evidence, soundness, neighbours)
    weights = logistic.fit(*trials, np.array(list(PRIOR.values())), FIRMNESS)
    held = np.maximum(evidence.examples.lengths - soundness.miscased, 1)
    named = features(traits, held, np.maximum(evidence.fits - held, 0))
    confidence = logistic.probability(
        sum(weight * feature for weight, (_, feature) in zip(weights, named, strict=True))
    )
    confidence = np.where(soundness.flawed, SUSPECT * confidence, confidence).round(3).clip(0.001, 0.999)

    examples = evidence.examples
    has_origin = examples.sums(examples.values == candidates.pair[examples.owners]) > 0
    confidence *= has_origin & ~(soundness.flawed & (examples.lengths >= TELLING))
    sizes = (
        np.expm1(traits[f"{side} words"]) - 0.8 * np.expm1(traits[f"{side} names"]) for side in ("source", "target")
    )
    words = np.round(next(sizes) + next(sizes), 1).astype(float) / 2
    appeal = confidence**2 * 0.85 ** (traits["variables"] - 1) / 2 ** traits["split"]
    return Scores(confidence, words, traits["twin"] ** 2 / traits["variables"] ** 2, appeal)


def leave_one_out(
    traits: Mapping[str, np.ndarray],
    candidates: Candidates,
    evidence: Evidence,
    soundness: Soundness,
    neighbours: Neighbours,
) -> Trials:
    """A translation with other capitals counts against a template here, because a translator would have to mend it."""
    yes, no = _independent_pairs(candidates, evidence, neighbours)
    held = evidence.examples.lengths - soundness.miscased
    yes, no = np.maximum(yes - soundness.miscased, 0), no + np.minimum(soundness.miscased, yes)
    step = 1 + np.count_nonzero(~soundness.flawed & (yes + no > 0)) // TRAINING
    usable = ~soundness.flawed & (np.arange(len(held)) % step == 0)
    up, down = np.flatnonzero(usable & (yes > 0) & (held > 1)), np.flatnonzero(usable & (no > 0) & (held > 0))
    rows, is_up = np.concatenate([up, down]), np.arange(len(up) + len(down)) < len(up)
    own_traits = {name: trait[rows] for name, trait in traits.items()}
    named = features(own_traits, held[rows] - is_up, (evidence.fits - held)[rows] - ~is_up)
    share = 1 / (evidence.fits[rows] - 1)  # every template counts once, however many pairs fit it
    return Trials(
        np.array([feature for _, feature in named], float).T, yes[rows] * share * is_up, no[rows] * share * ~is_up
    )


def _independent_pairs(candidates: Candidates, evidence: Evidence, neighbours: Neighbours) -> list[np.ndarray]:
    """Each template's examples and counterexamples, less the pairs without which it would not have been found."""
    size, template = len(candidates.pair), candidates.origin_template
    left, right = neighbours.sentence[candidates.origin_comparison], neighbours.neighbour[candidates.origin_comparison]
    first = np.full(size, len(template))
    np.minimum.at(first, template, np.arange(len(template)))
    counts = [evidence.examples.lengths, evidence.fits - evidence.examples.lengths]
    for parent in (left[first], right[first]):
        needed = np.bincount(template, (left != parent[template]) & (right != parent[template]), size) == 0
        for tally, rows in zip(counts, (evidence.examples, evidence.counterexamples), strict=True):
            tally -= needed * rows.sums(rows.values == parent[rows.owners])
    return counts


def features(
    traits: Mapping[str, np.ndarray], held: np.ndarray, failed: np.ndarray
) -> Iterator[tuple[str, np.ndarray]]:
    """A template's traits count for less as its own record grows."""
    doubt, odds = 3 / (held + failed + 2), np.log(held / (failed + 0.5))
    yield from {"always": np.ones(len(held)), "odds": odds, "doubt": doubt, "doubted odds": doubt * odds}.items()
    yield from {"support": np.log(held), "unfailing": failed == 0, "single": held == 1, "double": held == 2}.items()
    yield from ((name, trait * doubt) for name, trait in traits.items())
