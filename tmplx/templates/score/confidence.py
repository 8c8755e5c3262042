"""The probability that a template holds for a new sentence, learned by leaving each pair out in turn."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tmplx.compute import logistic
from tmplx.compute.weights import WeightFile
from tmplx.similarity.neighbours import Neighbours
from tmplx.templates.generalise.candidates import Candidates
from tmplx.templates.score.evidence import Evidence
from tmplx.templates.score.judging import Judgement

WEIGHTS = WeightFile(Path(__file__).with_name("weights") / "confidence.json")
"""Those that a small corpus keeps."""

PENALTY = 40.0  # about as many trials as the starting weights count for
TRAINING = 60_000  # the most trials that the weights are fitted on; more change nothing
SUSPECT = 0.5  # the share of its confidence that a doubtful template keeps
SPLIT_COST, VARIABLE_COST = 0.5, 0.85  # the worth that is left after each, as both make work for a translator


class Scores(NamedTuple):
    confidence: np.ndarray  # 0 for a template that is thrown out
    doubts: np.ndarray  # a bit for each of the REASONS of `judging`
    demand: np.ndarray  # the probability that as much text again holds a minimal pair which fits
    keep: np.ndarray  # the probability that a reader has no objection
    appeal: np.ndarray  # from 0 to 1: decides between templates that supply as many words


class Trials(NamedTuple):
    """Templates as they would look without one pair that fits them, and how often that pair bears them out."""

    features: np.ndarray
    yes: np.ndarray
    no: np.ndarray
    odds: np.ndarray

    def fit(self, prior: np.ndarray, penalty: float) -> np.ndarray:
        return logistic.fit(self.features, self.yes, self.no, prior, penalty, self.odds)


class Record(NamedTuple):
    """Of the judged templates. A translation with other capitals fails, because a translator would have to mend it."""

    judgement: Judgement
    features: dict[str, np.ndarray]
    held: np.ndarray
    failed: np.ndarray
    trials: tuple[np.ndarray, np.ndarray]  # of those two, the pairs without which it would still have been found

    @property
    def names(self) -> list[str]:
        return [name for name, _ in _features({name: np.ones(1) for name in self.features}, np.ones(1), np.ones(1))]


def record_of(judgement: Judgement, candidates: Candidates, evidence: Evidence, comparisons: Neighbours) -> Record:
    judged, miscased = judgement.templates, judgement.miscased
    support = evidence.supplies.lengths[judged]
    yes, no = (counts[judged] for counts in _independent_pairs(candidates, evidence, comparisons))
    more = {"other sources": np.log1p(evidence.target_fits[judged] - support), "objection": 1 - judgement.keep}
    trials = np.maximum(yes - miscased, 0), no + np.minimum(miscased, yes)
    return Record(
        judgement, judgement.features | more, support - miscased, evidence.fits[judged] - support + miscased, trials
    )


def estimate(record: Record, demand: np.ndarray) -> Scores:
    """`demand` is that of all candidates."""
    weights = leave_one_out(record).fit(WEIGHTS.load(record.names), PENALTY)
    named, (judged, doubts, keep, _, shape) = _features(record.features, record.held, record.failed), record.judgement
    shift = sum(weight * feature for weight, (_, feature) in zip(weights, named, strict=True))
    confidence = logistic.probability(_odds(record.held, record.failed) + shift)
    confidence = np.minimum(
        confidence, (record.held + 1) / (record.held + record.failed + 1)
    )  # as if the next one held
    confidence = np.where(doubts, SUSPECT * confidence, confidence).round(3).clip(0.001, 0.999)
    variables = np.maximum(shape["free variables"], 1)
    appeal = confidence**2 * keep * VARIABLE_COST ** (variables - 1) * SPLIT_COST ** shape["split"]
    scores = Scores(np.zeros(len(demand)), np.zeros(len(demand), np.int64), demand, *np.zeros((2, len(demand))))
    scores.confidence[judged], scores.doubts[judged], scores.appeal[judged] = confidence, doubts, appeal
    scores.keep[judged] = keep
    return scores


def leave_one_out(record: Record) -> Trials:
    (yes, no), held, failed = record.trials, record.held, record.failed
    tried = (record.judgement.doubts == 0) & (yes + no > 0)
    usable = tried & (np.arange(len(held)) % (1 + np.count_nonzero(tried) // TRAINING) == 0)
    up, down = np.flatnonzero(usable & (yes > 0) & (held > 1)), np.flatnonzero(usable & (no > 0))
    rows, is_up = np.concatenate([up, down]), np.arange(len(up) + len(down)) < len(up)
    own = {name: values[rows] for name, values in record.features.items()}
    without = held[rows] - is_up, failed[rows] - ~is_up
    named = _features(own, *without)
    share = 1 / (held + failed - 1)[rows]  # every template counts once, however many pairs fit it
    table = np.array([feature for _, feature in named], float).T
    return Trials(table, yes[rows] * share * is_up, no[rows] * share * ~is_up, _odds(*without))


def _independent_pairs(candidates: Candidates, evidence: Evidence, comparisons: Neighbours) -> list[np.ndarray]:
    """Each template's examples and counterexamples, less the pairs without which it would not have been found."""
    size, template = len(evidence.fits), candidates.origin_template
    own, other = (pairs[candidates.origin_comparison] for pairs in (comparisons.sentence, comparisons.neighbour))
    first = np.full(size, len(template))
    np.minimum.at(first, template, np.arange(len(template)))
    counts = [evidence.supplies.lengths, evidence.fits - evidence.supplies.lengths]
    for parent in (own[first], other[first]):
        needed = np.bincount(template, (own != parent[template]) & (other != parent[template]), size) == 0
        for tally, rows in zip(counts, (evidence.examples, evidence.counterexamples), strict=True):
            tally -= needed * rows.sums(rows.values == parent[rows.owners])
    return counts


def _features(
    shape: Mapping[str, np.ndarray], held: np.ndarray, failed: np.ndarray
) -> Iterator[tuple[str, np.ndarray]]:
    """What shifts the odds of a template's own record. All of it counts for less as that record grows."""
    doubt = 3 / (held + failed + 2)
    own = {"always": 1, "odds": _odds(held, failed), "unfailing": failed == 0, "single": held == 1, "double": held == 2}
    yield from ((name, values * doubt) for name, values in (own | dict(shape)).items())


def _odds(held: np.ndarray, failed: np.ndarray) -> np.ndarray:
    return np.log(held / (failed + 0.5))
