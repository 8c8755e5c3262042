"""How good a sentence's best hypothesis is: the probability that it needs no edit, and its expected similarity."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tmplx.compute.weights import WeightFile
from tmplx.translate.search import features as f
from tmplx.translate.search.hypotheses import Hypotheses

# A small corpus keeps these; see scripts/fit-translation-weights.
PRIOR, QUALITY_PRIOR = (WeightFile(Path(__file__).with_name(name)) for name in ("confidence.json", "quality.json"))
FIRMNESS = 30.0  # of the prior: it takes some hundred held-out sentences to move it
QUALITY_FIRMNESS = 10.0  # less, since a similarity tells more than a yes or no
SHARPNESS = 0.35  # turns a difference of scores into log odds; below 1, since scores overstate how sure they are
FIRM_VOTES = 0.6  # about what a close fuzzy match gives its best hypothesis
IDENTICAL = 0.999  # a similarity of 1, but for rounding
LEAST_ODDS = 0.02  # keeps the logarithm finite for a hypothesis without rivals


class Best(NamedTuple):
    """The best hypothesis of each sentence that has one."""

    rows: np.ndarray  # among the hypotheses
    features: np.ndarray  # a row for each of the search's features
    scores: np.ndarray
    words: np.ndarray  # in the sentence
    similarity: np.ndarray  # of its best fuzzy match, or of an accepted template
    odds_against: np.ndarray  # of all the other hypotheses together
    rival: np.ndarray  # the highest similarity of a fuzzy match that firmly gives another translation


def best_hypotheses(hypotheses: Hypotheses, scores: np.ndarray, vetoed: np.ndarray, word_counts: np.ndarray) -> Best:
    """One that is `vetoed` is the best only if all are."""
    features, order = hypotheses.features, np.lexsort((-scores, vetoed, hypotheses.sentence))
    is_first = np.diff(hypotheses.sentence[order], prepend=-1) > 0
    rows, group = order[is_first], np.cumsum(is_first) - 1
    odds_against = np.bincount(group, np.exp(SHARPNESS * (scores[order] - scores[rows][group]))) - 1
    backed, rival = (features[order, f.VOTES] > FIRM_VOTES) & ~is_first, np.zeros(len(rows))
    np.maximum.at(rival, group[backed], features[order[backed], f.SIMILARITY])
    similarity = np.maximum(hypotheses.similarity[rows], features[rows, f.SIMILARITY])
    words = word_counts[hypotheses.sentence[rows]]
    return Best(rows, features[rows].T, scores[rows], words, similarity, odds_against, rival)


FEATURES: dict[str, Callable[[Best], np.ndarray]] = {
    "intercept": lambda best: np.ones(len(best.rows)),
    "odds against": lambda best: np.log1p(best.odds_against),
    "log odds against": lambda best: np.log(best.odds_against + LEAST_ODDS),
    "rival": lambda best: best.rival,
    "score": lambda best: best.scores / (best.words + 1),
    "all bigrams seen": lambda best: best.features[f.UNSEEN_BIGRAMS] == 0,
    "length": lambda best: np.log1p(best.words),
    "label": lambda best: best.words <= 2,
    "short": lambda best: best.words <= 3,
    "similarity": lambda best: best.similarity,
    "identical": lambda best: best.similarity > IDENTICAL,
    "words off": lambda best: np.log1p(best.words * (1 - best.similarity)),
    "open words": lambda best: np.log1p(np.maximum(best.words - best.features[f.FIXED_WORDS], 0)),
    "phrases": lambda best: np.log1p(best.features[f.PHRASES]),
    "extra phrases": lambda best: np.log1p(np.maximum(best.features[f.PHRASES] - best.features[f.SLOTS], 0)),
    "phrase probability": lambda best: np.log1p(-np.minimum(best.features[f.PHRASE_PROBABILITY], 0)),
    "seen once": lambda best: np.log1p(best.features[f.SEEN_ONCE]),
    "unseen bigrams": lambda best: np.log1p(best.features[f.UNSEEN_BIGRAMS]),
    "unknown": lambda best: np.minimum(best.features[f.UNKNOWN], 2),
    "copied": lambda best: np.minimum(best.features[f.COPIED] + best.features[f.SHARED], 2),
    "dropped": lambda best: np.minimum(best.features[f.DROPPED], 2),
    "missing": lambda best: np.log1p(best.features[f.MISSING]),
    "spurious": lambda best: np.log1p(best.features[f.SPURIOUS]),
    "repeated": lambda best: np.minimum(best.features[f.REPEATED], 1),
    "compounds": lambda best: np.minimum(best.features[f.COMPOUNDS], 2),
    "distortion": lambda best: np.log1p(best.features[f.DISTORTION]),
    "no template": lambda best: best.features[f.NO_TEMPLATE],
    "votes": lambda best: best.features[f.VOTES],
    "consensus": lambda best: best.features[f.CONSENSUS],
    "source surprisal": lambda best: best.features[f.SOURCE_SURPRISAL] / np.maximum(best.words, 1),
    "target surprisal": lambda best: best.features[f.TARGET_SURPRISAL] / np.maximum(best.words, 1),
    "repaired": lambda best: best.features[f.REPAIRED],
    "repaired similarity": lambda best: best.features[f.REPAIRED] * best.features[f.SIMILARITY],
    "fixed share": lambda best: best.features[f.FIXED_WORDS] / np.maximum(best.words, 1),
    "undone": lambda best: np.log1p(best.features[f.LEFT_OUT] + best.features[f.LEFT_IN]),
    "ignored": lambda best: np.log1p(best.features[f.IGNORED] + best.features[f.IGNORED_MARKS]),
    "loosely placed": lambda best: np.log1p(best.features[[f.INSERTIONS, f.SCATTERED, f.UNLINKED, f.GUESSED]].sum(0)),
    "departure": lambda best: np.log1p(best.features[f.DEPARTURE]),
    "lost copies": lambda best: best.features[f.LOST_COPIES],
    "kept surprisal": lambda best: best.features[f.KEPT_TARGET_SURPRISAL] / np.maximum(best.words, 1),
    "language model": lambda best: best.features[f.LANGUAGE_MODEL] / (best.features[f.WORDS] + 1),
    "same case": lambda best: np.maximum(best.features[f.SAME_CASE], -1),
}


def feature_table(best: Best) -> np.ndarray:
    """A row for each sentence."""
    return np.array([feature(best) for feature in FEATURES.values()], float).T
