"""How likely a word is after the three before it: interpolated Kneser-Ney, stored as an automaton."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.hashing import mix
from tmplx.compute.jit import inner, kernel
from tmplx.compute.ragged import Ragged

ORDER = 4
DISCOUNT = 0.8  # taken from each count; near the usual 0.75
BOUNDARY = 0  # the word that begins and ends each sentence
ROOT = 0  # the state that has no context
START = 1 + BOUNDARY  # the state in which a sentence begins
EMPTY = -1

# Read by subscript, since the stage cache gives back plain structured arrays.
TRANSITION = np.dtype([("key", np.int64), ("state", np.int64)])
STATE = np.dtype([("log_probability", np.float32), ("log_backoff", np.float32), ("shorter", np.int32)])


class LanguageModel(NamedTuple):
    """A state is an n-gram. State 1 + w is the single word w."""

    transitions: np.ndarray  # a hash table from state << 32 | word to the state that follows
    states: np.ndarray  # the log probability of its last word, that of backing off, and itself without its first word
    full: int  # the first of the longest n-grams, which serve as no context


START = 1 + BOUNDARY  # the state in which a sentence begins
EMPTY = -1

# Read by subscript, since the stage cache gives back plain structured arrays.
TRANSITION = np.dtype([("key", np.int64), ("state", np.int64)])
STATE = np.dtype([("log_probability", np.float32), ("log_backoff", np.float32), ("shorter", np.int32)])


def train(sentences: Ragged, vocabulary: int) -> LanguageModel:
    words = np.insert(sentences.values, sentences.starts, BOUNDARY).astype(np.int64)
    places, states = np.arange(1, len(words)), words + 1
    levels: list[tuple[np.ndarray, ...]]
    levels, size = [(np.arange(vocabulary), np.zeros(vocabulary, np.int64), np.zeros(vocabulary))], 1 + vocabulary
    for order in range(2, ORDER + 1):
        places = places if order == 2 else places[words[places - 1] != BOUNDARY]
        places = places if order <= 3 else places[words[places - order + 2] != BOUNDARY]
        keys, which, counts = np.unique(
            states[places - 1] << 32 | words[places], return_inverse=True, return_counts=True
        )
        shorter = np.zeros(len(keys), np.int64)
        shorter[which] = states[places]
        states = np.zeros_like(states)
        states[places], size = size + which, size + len(keys)
        levels.append((keys, shorter, counts))

    keys, shorter, counts = (np.concatenate([[0], *column]) for column in zip(*levels, strict=True))
    contexts = keys >> 32
    followed = np.bincount(shorter[1 + vocabulary :], minlength=size)  # in how many ways it is reached
    counts = np.where(followed > 0, followed, counts)
    totals = np.maximum(np.bincount(contexts, counts, size), 1)
    backoffs = np.where((kinds := np.bincount(contexts, counts > 0, size)) > 0, DISCOUNT * kinds / totals, 1)
    probabilities, first = np.full(size, 1 / vocabulary), 1
    for level, _, _ in levels:
        own_states = slice(first, first := first + len(level))
        own = np.maximum(counts[own_states] - DISCOUNT, 0) / totals[contexts[own_states]]
        probabilities[own_states] = own + backoffs[contexts[own_states]] * probabilities[shorter[own_states]]
    transitions, table = np.full(1 << (3 * size // 2).bit_length(), EMPTY, TRANSITION), np.zeros(size, STATE)
    _fill(keys, 1 + vocabulary, transitions)
    table["log_probability"], table["log_backoff"], table["shorter"] = np.log(probabilities), np.log(backoffs), shorter
    return LanguageModel(transitions, table, size - len(levels[-1][0]))


@inner
def _bucket(transitions: np.ndarray, key: int) -> int:
    """Where a key is, or belongs."""
    bucket = mix(0, key) & len(transitions) - 1
    while transitions[bucket]["key"] != key and transitions[bucket]["key"] != EMPTY:
        bucket = bucket + 1 & len(transitions) - 1
    return bucket


@kernel
def _fill(keys: np.ndarray, first: int, transitions: np.ndarray) -> None:
    for state in range(first, len(keys)):
        transition = transitions[_bucket(transitions, keys[state])]
        transition["key"], transition["state"] = keys[state], state


@inner
def step(model: LanguageModel, state: int, word: int) -> tuple[int, float, bool]:
    """The next state, the word's log probability, and whether the corpus has it after the word before."""
    states, backoff = model.states, 0.0
    while state != ROOT:
        found = model.transitions[_bucket(model.transitions, int(state) << 32 | int(word))]["state"]
        if found != EMPTY:
            following = found if found < model.full else states[found]["shorter"]
            return following, backoff + float(states[found]["log_probability"]), True
        backoff += float(states[state]["log_backoff"])
        state = states[state]["shorter"]
    return word + 1, backoff + float(states[word + 1]["log_probability"]), False
