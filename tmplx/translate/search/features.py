"""What a draft is judged by: its phrases, its template, and itself as a whole and among the other drafts.

scripts/fit-priors makes the weights.
"""

import numpy as np

PRIOR = {
    "fluency": 0.35,
    "unseen bigrams": -0.18,
    "words": 1.04,
    "target surprise": -0.13,
    "source surprise": -1.07,
    "phrases": -0.64,
    "phrase chance": 1.07,
    "phrase count": -0.02,
    "seen once": -1.11,
    "from a neighbour": 0.74,
    "same context": 0.07,
    "same case": 0.43,
    "dropped": -1.51,
    "copied": 0.11,
    "unknown": -0.2,
    "shared": -0.19,
    "name": 0.27,
    "gaps": 0.0,
    "compounds": -0.81,
    "compound chance": 2.17,
    "distance": -0.14,
    "order chance": 0.59,
    "fixed words": 0.02,
    "fixed by nearness": 1.16,
    "nearness": -0.14,
    "slots": -0.34,
    "no template": 1.3,
    "stored": 0.03,
    "stored words": 0.39,
    "stored odds": 0.15,
    "split": -0.54,
    "endings": 0.55,
    "missing": -0.77,
    "uncaused": -0.1,
    "repeated": -0.07,
    "votes": 2.12,
    "consensus": 3.13,
}
(
    FLUENCY, UNSEEN, WORDS, TARGET_SURPRISE, SOURCE_SURPRISE,
    PHRASES, CHANCE, COUNT, ONCE, NEIGHBOUR, CONTEXT, SAME_CASE, DROPPED, COPY, UNKNOWN,
    SHARED, NAME, GAPS, COMPOUNDS, COMPOUND_CHANCE, DISTANCE, ORDER,
    FIXED_WORDS, FIXED_NEARNESS, NEARNESS, SLOTS, BARE, STORED, STORED_WORDS, STORED_ODDS, SPLIT,
    ENDINGS, MISSING, UNCAUSED, REPEATED, VOTES, CONSENSUS,
) = range(FEATURES := len(PRIOR))  # fmt: skip

WEIGHTS = np.array(list(PRIOR.values()))
