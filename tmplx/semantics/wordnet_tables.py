"""WordNet as arrays, which are built once and then load at once."""

from typing import NamedTuple

import numpy as np

NOUN, VERB, ADJECTIVE, ADVERB = range(4)
LETTERS = "nvar"  # for these parts of speech
HYPERNYM, HYPONYM, VERB_GROUP, ANTONYM, SIMILAR, DERIVED, INSTANCE_OF = range(7)


class Tables(NamedTuple):
    """Words and synsets go by number. Each `starts` cuts the array before it into a row for each."""

    words: np.ndarray  # UTF-8, a line each
    senses: np.ndarray  # of a word: synset, and how often it was tagged. By part of speech, then commonest first
    sense_starts: np.ndarray
    parts: np.ndarray  # of speech, of each synset
    members: np.ndarray  # of a synset: words
    member_starts: np.ndarray
    pointers: np.ndarray  # of a synset: relation, other synset, and the words at both ends, or -1 for all
    pointer_starts: np.ndarray
    exceptions: np.ndarray  # UTF-8 lines: part of speech, inflected form, base forms
