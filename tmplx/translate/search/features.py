"""What a hypothesis is scored by. Each constant is an index into its feature vector."""

from pathlib import Path

import numpy as np

from tmplx.compute.jit import inner
from tmplx.compute.weights import WeightFile

WEIGHTS = WeightFile(Path(__file__).with_suffix(".json"))  # scripts/fit-translation-weights makes them
NAMES: list[str] = []


def _feature(name: str) -> int:
    NAMES.append(name)
    return len(NAMES) - 1


# Of its words.
LANGUAGE_MODEL = _feature("language model")
UNSEEN_BIGRAMS = _feature("unseen bigrams")
WORDS = _feature("words")
TARGET_SURPRISAL = _feature("target surprisal")  # of each word, given the one that it is linked to
SOURCE_SURPRISAL = _feature("source surprisal")

# Summed over its phrases.
PHRASES = _feature("phrases")
PHRASE_PROBABILITY = _feature("phrase probability")
PHRASE_COUNT = _feature("phrase count")
SEEN_ONCE = _feature("seen once")
FROM_FUZZY_MATCH = _feature("from a fuzzy match")
SAME_CONTEXT = _feature("same context")
SAME_CASE = _feature("same case")
DROPPED = _feature("dropped")
COPIED = _feature("copied")  # though the corpus can translate it
UNKNOWN = _feature("unknown")  # copied because the corpus cannot
SHARED = _feature("shared")  # the target word translates other source words too
NAME = _feature("name")  # the log probability of copying, or not, a word that stands where names do
GAPS = _feature("gaps")
COMPOUNDS = _feature("compounds")
COMPOUND_PROBABILITY = _feature("compound probability")
DISTORTION = _feature("distortion")
ORDER_PROBABILITY = _feature("order probability")

# Of its skeleton.
FIXED_WORDS = _feature("fixed words")
FIXED_BY_SIMILARITY = _feature("fixed by similarity")
SIMILARITY = _feature("similarity")
SLOTS = _feature("slots")
NO_TEMPLATE = _feature("no template")
STORED = _feature("stored")
STORED_WORDS = _feature("stored words")
STORED_LOG_ODDS = _feature("stored log odds")
SPLIT = _feature("split")

# Of a repair.
REPAIRED = _feature("repaired")
KEPT_WORDS = _feature("kept words")  # of the stored target
KEPT_SOURCE_SURPRISAL = _feature("kept source surprisal")
KEPT_TARGET_SURPRISAL = _feature("kept target surprisal")
REMOVED_SURPRISAL = _feature("removed surprisal")
LEFT_OUT = _feature("left out")  # new content words of the edits that are undone
LEFT_IN = _feature("left in")  # and the stored ones
IGNORED = _feature("ignored")  # their function words
IGNORED_MARKS = _feature("ignored marks")
INSERTIONS = _feature("insertions")
ARTICLES = _feature("articles")
SCATTERED = _feature("scattered")  # further runs of target words that an edit removes
UNLINKED = _feature("unlinked")  # stored words that an edit takes out, but whose translation it cannot find
GUESSED = _feature("guessed")  # edits that are placed without a link

# Of the whole, and among the other hypotheses.
ENDING_MODEL = _feature("ending model")
MISSING = _feature("missing")
SPURIOUS = _feature("spurious")
REPEATED = _feature("repeated")
VOTES = _feature("votes")
CONSENSUS = _feature("consensus")
DISTANCE = _feature("distance")  # word edits from the closest fuzzy matches' targets, times their similarity
DEPARTURE = _feature("departure")  # those of them that the source's edits do not explain
RENUMBERED = _feature("renumbered")
LOST_COPIES = _feature("lost copies")


@inner
def copy(original: np.ndarray, into: np.ndarray) -> None:
    """Assigning to a slice may allocate, which `inner` functions cannot."""
    for k in range(len(original)):
        into[k] = original[k]


@inner
def weigh(features: np.ndarray, weights: np.ndarray) -> float:
    total = 0.0
    for k in range(len(weights)):
        total += features[k] * weights[k]
    return total
