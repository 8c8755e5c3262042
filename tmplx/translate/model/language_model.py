"""How likely a word is after the three before it: interpolated Kneser-Ney, stored as an automaton."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner, kernel
from tmplx.compute.ragged import Ragged

ORDER = 4
DISCOUNT = 0.8
BOUNDARY = 0  # the word that begins and ends each sentence
ROOT = 0  # the state that has no context


class LanguageModel(NamedTuple):
    """A state is an n-gram. State 1 + w is the single word w."""

    slots: np.ndarray  # a hash table of state << 32 | word, beside the state that follows
    logs: np.ndarray  # for each state: the log chance of its last word, and the log cost of backing off from it
    shorter: np.ndarray  # each state without its first word
    full: int  # the first of the longest n-grams, which serve as no context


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
    spared = np.where((kinds := np.bincount(contexts, counts > 0, size)) > 0, DISCOUNT * kinds / totals, 1)
    chances, first = np.full(size, 1 / vocabulary), 1
    for level, _, _ in levels:
        part = slice(first, first := first + len(level))
        own = np.maximum(counts[part] - DISCOUNT, 0) / totals[contexts[part]]
        chances[part] = own + spared[contexts[part]] * chances[shorter[part]]
    slots = np.full((1 << (3 * size // 2).bit_length(), 2), -1, np.int64)
    _fill(keys, 1 + vocabulary, slots)
    logs = np.log(np.stack([chances, spared], axis=1)).astype(np.float32)
    return LanguageModel(slots, logs, shorter.astype(np.int32), size - len(levels[-1][0]))


@inner
def _slot(slots: np.ndarray, key: int) -> int:
    """Where a key is, or belongs."""
    slot = (key * 0x1E3779B97F4A7C15 >> 33) & len(slots) - 1
    while slots[slot, 0] != key and slots[slot, 0] >= 0:
        slot = slot + 1 & len(slots) - 1
    return slot


@kernel
def _fill(keys: np.ndarray, first: int, slots: np.ndarray) -> None:
    for state in range(first, len(keys)):
        slot = _slot(slots, keys[state])
        slots[slot, 0], slots[slot, 1] = keys[state], state


@inner
def step(model: LanguageModel, state: int, word: int) -> tuple[int, float, bool]:
    """The next state, the word's log chance, and whether the corpus has it after the word before."""
    cost = 0.0
    while state != ROOT:
        found = model.slots[_slot(model.slots, state << 32 | word), 1]
        if found >= 0:
            return found if found < model.full else model.shorter[found], cost + model.logs[found, 0], True
        cost += model.logs[state, 1]
        state = model.shorter[state]
    return word + 1, cost + model.logs[word + 1, 0], False
