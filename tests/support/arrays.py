"""Rows of token ids, as lists and as arrays."""

import random

import numpy as np

from tmplx.alignment.links import collect_links
from tmplx.compute.ragged import Ragged, offsets
from tmplx.templates.annotate.flags import FLAGS, Annotated, Side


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


def annotated(pairs):
    """A pair is two sentences and its links. A sentence is its tokens and their flags."""
    sides = [
        Side(*as_ragged([tokens for tokens, _ in side]), np.array([flag for _, row in side for flag in row], FLAGS))
        for side in ([pair[0] for pair in pairs], [pair[1] for pair in pairs])
    ]
    links = np.array([(row, *link) for row, pair in enumerate(pairs) for link in pair[2]], int).reshape(-1, 3)
    return Annotated(*sides, collect_links(*links.T, len(pairs)))
