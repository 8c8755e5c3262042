"""Cutting the written patterns of templates from their pairs."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tmplx.compute.ragged import offsets
from tmplx.corpus.pair import Pair
from tmplx.corpus.text import Text
from tmplx.templates import pattern
from tmplx.templates.generalise.candidates import Cuts
from tmplx.templates.generalise.cuts import SLOTS
from tmplx.templates.pattern import SCOPES, TYPES, Wording
from tmplx.templates.symbols import SOURCE, type_of, variable_of


def written(cuts: Cuts, texts: tuple[Text, Text], pairs: Sequence[Pair]) -> list[Wording]:
    """`pairs` has the one that each template was cut from."""
    sides = []
    for side, text in enumerate(texts):
        symbols, spans = cuts.slots["symbol"][:, side], text.characters(cuts.pair, cuts.spans[:, side, None])
        edges, used = text.characters(cuts.pair, cuts.slots[:, side]) - spans[:, :, :1], symbols != 0
        slots = np.column_stack([edges[used], variable_of(symbols[used])]).tolist()
        own = (slots[first:stop] for first, stop in pairwise(offsets(used.sum(axis=1)).tolist()))
        sentences = (pair[:2][side][begin:end] for pair, (begin, end) in zip(pairs, spans[:, 0].tolist(), strict=True))
        sides.append(list(map(pattern.cut, sentences, own)))
    return list(
        map(Wording, *sides, map(SCOPES.__getitem__, cuts.scope.tolist()), _types(cuts.slots["symbol"][:, SOURCE]))
    )


def _types(symbols: np.ndarray) -> list[tuple[str, ...]]:
    """Few rows of symbols differ, so each is spelt out once."""
    keys = np.ascontiguousarray(symbols).view(f"V{SLOTS * symbols.itemsize}").ravel().tolist()
    rows = {key: sorted(set(np.frombuffer(key, symbols.dtype).tolist()) - {0}, key=variable_of) for key in set(keys)}
    types = {key: tuple(TYPES[type_of(symbol)] for symbol in row) for key, row in rows.items()}
    return list(map(types.__getitem__, keys))
