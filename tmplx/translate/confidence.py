"""The chance that a sentence's best draft needs no edit."""

import numpy as np

from tmplx.translate.search import features as f
from tmplx.translate.search.hypotheses import Drafts

FIRMNESS = 30.0

PRIOR = {
    "always": -0.7,
    "doubt": -0.25,
    "small doubt": -0.15,
    "rival": -0.39,
    "score": 0.32,
    "all bigrams seen": -0.11,
    "length": -0.45,
    "label": 0.25,
    "short": 0.51,
    "nearest": 2.56,
    "identical": -0.1,
    "words off": 0.34,
    "open words": -0.27,
    "phrases": 0.09,
    "extra phrases": -0.36,
    "phrase chance": -0.57,
    "seen once": -0.37,
    "unseen bigrams": -0.4,
    "unknown": -1.82,
    "copied": -0.5,
    "dropped": -1.62,
    "missing": -0.41,
    "uncaused": -0.5,
    "repeated": 0.05,
    "compounds": 0.2,
    "distance": 0.25,
    "no template": 0.43,
    "votes": 0.34,
    "consensus": 0.26,
    "source surprise": 0.16,
    "target surprise": -0.02,
    "same case": 0.47,
}
"""The weights that a small corpus keeps. scripts/fit-priors makes them."""


def best_drafts(drafts: Drafts, words: np.ndarray) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """For each sentence that has drafts, the best one, and the signs of its being right. `words` counts theirs."""
    scores = drafts.features @ f.WEIGHTS
    order = np.lexsort((-scores, drafts.sentence))
    is_first = np.diff(drafts.sentence[order], prepend=-1) > 0
    best, group = order[is_first], np.cumsum(is_first) - 1
    doubt = np.bincount(group, np.exp(0.35 * (scores[order] - scores[best][group]))) - 1
    backed = (drafts.features[order, f.VOTES] > 0.6) & ~is_first
    rival = np.zeros(len(best))  # the nearest segment that firmly gives another translation
    np.maximum.at(rival, group[backed], drafts.features[order[backed], f.NEARNESS])
    row, words = drafts.features[best].T, words[drafts.sentence[best]]
    near = np.maximum(drafts.nearest[best], row[f.NEARNESS])
    return best, {
        "always": np.ones(len(best)),
        "doubt": np.log1p(doubt),
        "small doubt": np.log(doubt + 0.02),
        "rival": rival,
        "score": scores[best] / (words + 1),
        "all bigrams seen": row[f.UNSEEN] == 0,
        "length": np.log1p(words),
        "label": words <= 2,
        "short": words <= 3,
        "nearest": near,
        "identical": near > 0.999,
        "words off": np.log1p(words * (1 - near)),
        "open words": np.log1p(np.maximum(words - row[f.FIXED_WORDS], 0)),
        "phrases": np.log1p(row[f.PHRASES]),
        "extra phrases": np.log1p(np.maximum(row[f.PHRASES] - row[f.SLOTS], 0)),
        "phrase chance": np.log1p(-np.minimum(row[f.CHANCE], 0)),
        "seen once": np.log1p(row[f.ONCE]),
        "unseen bigrams": np.log1p(row[f.UNSEEN]),
        "unknown": np.minimum(row[f.UNKNOWN], 2),
        "copied": np.minimum(row[f.COPY] + row[f.SHARED], 2),
        "dropped": np.minimum(row[f.DROPPED], 2),
        "missing": np.log1p(row[f.MISSING]),
        "uncaused": np.log1p(row[f.UNCAUSED]),
        "repeated": np.minimum(row[f.REPEATED], 1),
        "compounds": np.minimum(row[f.COMPOUNDS], 2),
        "distance": np.log1p(row[f.DISTANCE]),
        "no template": row[f.BARE],
        "votes": row[f.VOTES],
        "consensus": row[f.CONSENSUS],
        "source surprise": row[f.SOURCE_SURPRISE] / np.maximum(words, 1),
        "target surprise": row[f.TARGET_SURPRISE] / np.maximum(words, 1),
        "same case": np.maximum(row[f.SAME_CASE], -1),
    }


def table(found: dict[str, np.ndarray]) -> np.ndarray:
    return np.array(list(found.values()), float).T
