"""Rows of token ids, as lists and as arrays."""

import random

import numpy as np

from tmplx.compute.ragged import Ragged, offsets


def as_ragged(rows):
    return Ragged(
        np.array([value for row in rows for value in row], np.int32), offsets(np.array([*map(len, rows)], int))
    )


def as_lists(ragged):
    return [ragged.row(number).tolist() for number in range(ragged.size)]


def random_sentences(count):
    """Lists of word ids. As in real text, a few words are frequent and most are rare."""
    chance = random.Random(count)
    return [chance.choices(range(400), [1 / (1 + n) for n in range(400)], k=chance.randrange(14)) for _ in range(count)]
