"""A support vector machine, as plain arrays. Only fitting needs scikit-learn.

Its kernel is an RBF kernel over a row's numbers, plus a linear one over the row's marks, which are strings.
"""

from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from tmplx.compute import logistic
from tmplx.compute.workers import Workers, shards
from tmplx.extras import optional

FOLDS = 5
COSTS = (1, 8, 64)
WIDTHS = (0.01, 0.03, 0.1, 0.3)  # γ, times the number of features
MARK_COST = 0.03  # the linear part's own C
MOST_TUNED, MOST_FITTED = 5_000, 15_000  # rows; the kernel's matrix grows with their square

Marks = Sequence[Sequence[str]]


class Svm(NamedTuple):
    centre: np.ndarray  # of each feature
    spread: np.ndarray
    support: np.ndarray  # vectors, standardised
    pulls: np.ndarray  # of each of them
    gamma: np.ndarray
    platt: np.ndarray  # slope and offset, from the sum of the pulls to log odds
    marks: dict[str, float]  # the pull of each

    def probabilities(self, features: np.ndarray, marks: Marks) -> np.ndarray:
        rows = (features - self.centre) / self.spread
        sums = np.array([sum(self.marks.get(mark, 0) for mark in own) for own in marks], float)
        for first, stop in shards(len(rows), 1000):
            sums[first:stop] += _rbf(rows[first:stop], self.support, float(self.gamma)) @ self.pulls
        return logistic.probabilities(_with_ones(sums), self.platt)


class Tuning(NamedTuple):
    cost: float
    gamma: float
    accuracy: float  # in cross-validation
    f1: float


def fit_svm(features: np.ndarray, marks: Marks, labels: np.ndarray, workers: Workers) -> tuple[Svm, Tuning]:
    """Of all C and γ, those whose probabilities for held-out rows have the least log loss."""
    svc, predict = optional("sklearn.svm").SVC, optional("sklearn.model_selection").cross_val_predict
    centre, spread = features.mean(axis=0), features.std(axis=0)
    spread[spread < 1e-4] = 1
    binarizer = optional("sklearn.preprocessing").MultiLabelBinarizer(sparse_output=True)
    rows, bags = (features - centre) / spread, binarizer.fit_transform(marks)
    tuned = balanced_sample(labels, MOST_TUNED)
    grid, truth = list(product(COSTS, np.divide(WIDTHS, rows.shape[1]).tolist())), labels[tuned]

    def trial(place: int, _: int) -> tuple[float, int, np.ndarray, np.ndarray]:
        machine, matrix = svc(C=grid[place][0], kernel="precomputed"), _gram(rows[tuned], bags[tuned], *grid[place])
        margins = _with_ones(predict(machine, matrix, truth, cv=FOLDS, method="decision_function"))
        platt = logistic.fit(margins, truth * 1.0, ~truth * 1.0, np.array([1.0, 0]), 1)
        predicted = logistic.probabilities(margins, platt)
        return -np.log(np.where(truth, predicted, 1 - predicted)).sum(), place, platt, predicted >= 0.5

    trials = Workers(min(workers.count, 4), workers.progress).map(trial, shards(len(grid), 1), step="Cross-validating")
    _, place, (slope, offset), labelled = min(trials)
    cost, gamma = grid[place]
    final = svc(C=cost, kernel="precomputed").fit(_gram(rows, bags, cost, gamma), labels)
    pulls, platt = final.dual_coef_[0], np.array([slope, offset + slope * final.intercept_[0]])
    mark_pulls = zip(binarizer.classes_, (MARK_COST / cost * pulls @ bags[final.support_]).tolist(), strict=True)
    svm = Svm(centre, spread, rows[final.support_], pulls, np.array(gamma), platt, dict(mark_pulls))
    return svm, Tuning(cost, gamma, *accuracy_and_f1(labelled, truth))


def balanced_sample(labels: np.ndarray, most: int) -> np.ndarray:
    """About `most` rows, or all, with each label's share kept."""
    shuffled = np.random.default_rng(0).permutation(len(labels))
    classes = [shuffled[labels[shuffled] == label] for label in (0, 1)]
    return np.concatenate([own[: max(FOLDS, most * len(own) // len(labels))] for own in classes])


def accuracy_and_f1(labelled: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    return float((labelled == truth).mean()), float(2 * (labelled & truth).sum() / max(labelled.sum() + truth.sum(), 1))


def _rbf(a: np.ndarray, b: np.ndarray, gamma: float) -> np.ndarray:
    return np.exp(-gamma * ((a**2).sum(axis=1)[:, None] + (b**2).sum(axis=1) - 2 * a @ b.T))


def _gram(rows: np.ndarray, bags: Any, cost: float, gamma: float) -> np.ndarray:
    matrix = np.empty((len(rows), len(rows)))
    for part in (slice(*shard) for shard in shards(len(rows), 500)):
        matrix[part] = _rbf(rows[part], rows, gamma) + MARK_COST / cost * (bags[part] @ bags.T).toarray()
    return matrix


def _with_ones(values: np.ndarray) -> np.ndarray:
    return np.column_stack([values, np.ones(len(values))])
