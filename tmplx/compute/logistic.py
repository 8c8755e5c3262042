"""Logistic regression that starts from known weights. scikit-learn can only shrink weights towards zero."""

import numpy as np


def probability(log_odds: np.ndarray | float) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))


def probabilities(features: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return probability(features @ weights)


def fit(
    features: np.ndarray,
    yes: np.ndarray,
    no: np.ndarray,
    prior: np.ndarray,
    penalty: float,
    offset: np.ndarray | float = 0,
) -> np.ndarray:
    """Each row counts `yes` times for and `no` times against. With little data the weights stay near `prior`.

    `offset` is added to the log odds of the rows.
    """

    def loss(weights: np.ndarray) -> float:
        odds = features @ weights + offset
        return yes @ np.logaddexp(0, -odds) + no @ np.logaddexp(0, odds) + penalty / 2 * np.sum((weights - prior) ** 2)

    weights, best = prior, loss(prior)
    for _ in range(30):  # Newton's method
        predicted = probability(features @ weights + offset)
        gradient = features.T @ (predicted * (yes + no) - yes) + penalty * (weights - prior)
        hessian = (features.T * (predicted * (1 - predicted) * (yes + no))) @ features + penalty * np.eye(len(prior))
        step = np.linalg.solve(hessian, gradient)
        while (tried := loss(weights - step)) > best + 1e-9:
            step /= 2
        weights, best = weights - step, tried
        if abs(step).max() < 1e-3:
            break
    return weights.round(4)  # so that the linear algebra library's last digits, which vary with threads, do not show
