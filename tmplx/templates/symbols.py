"""Patterns as the kernels see them: a token's id, or a negative symbol for a variable and its type."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from tmplx.compute.jit import everywhere, inner
from tmplx.compute.ragged import Ragged, offsets
from tmplx.corpus.marks import without_marks
from tmplx.corpus.pair import Pair
from tmplx.corpus.text import Text, tokenise
from tmplx.errors import TmplxError
from tmplx.templates.pattern import MOST_SLOTS, SCOPES, TYPES, Slot, Wording, parse, slots_of

SLOT = np.dtype([("begin", np.int16), ("end", np.int16), ("symbol", np.int16)])
"""The tokens of a sentence that one slot holds. The symbol of an unused slot is 0."""

SOURCE, TARGET = range(2)

_VARIABLES = MOST_SLOTS + 1


class Patterns(NamedTuple):
    """Both sides of some templates."""

    source: Ragged
    target: Ragged
    scopes: np.ndarray

    def take(self, rows: np.ndarray) -> "Patterns":
        return Patterns(self.source.take(rows), self.target.take(rows), self.scopes[rows])


@everywhere
def symbol_for(variable: Any, type: Any) -> Any:
    return -(type * _VARIABLES + variable)


@everywhere
def variable_of(symbol: Any) -> Any:
    return -symbol % _VARIABLES


@everywhere
def type_of(symbol: Any) -> Any:
    return -symbol // _VARIABLES


@inner
def write_places(first: int, stop: int, slots: np.ndarray, places: np.ndarray) -> int:
    """The pattern that slots cut from a run of tokens, with each fixed token's place for its id. Returns its size."""
    size = slot = 0
    place = first
    while place < stop:
        if slot < len(slots) and slots[slot]["symbol"] and slots[slot]["begin"] == place:
            places[size], place, slot = slots[slot]["symbol"], int(slots[slot]["end"]), slot + 1
        else:
            places[size], place = place, place + 1
        size += 1
    return size


def as_matched(wordings: Sequence[Wording], pretokenized: bool) -> list[Wording]:
    """Without any accelerator marks that a person wrote, as the texts are that they must fit."""
    pairs = without_marks([Pair(each.source, each.target) for each in wordings], pretokenized)
    plain = [Wording(pair.source, pair.target, *each[2:]) for each, pair in zip(wordings, pairs, strict=True)]
    return [_with_code_spans(each) if "`{" in each.source and not pretokenized else each for each in plain]


def _with_code_spans(wording: Wording) -> Wording:
    """A code span is one token, so a free variable that both sides put in backticks must take these too."""
    source, target, scope, _ = wording
    types = list(wording.types)
    for slot in slots_of(wording.source):
        span = f"`{slot}`"
        if span in source and span in target and not any(types[slot.variable - 1 : slot.variable]):
            source, target = source.replace(span, str(slot)), target.replace(span, str(slot))
            types += [""] * (slot.variable - len(types))
            types[slot.variable - 1] = "placeholder"
    return Wording(source, target, scope, tuple(types))


def tokenise_patterns(patterns: Sequence[str], pretokenized: bool) -> tuple[Text, list[str], np.ndarray]:
    """A row for each pattern, in which a slot is one token. Also the rows' text, and each token's variable or 0."""
    parsed = [parse(pattern) for pattern in patterns]
    pieces = ["0" if isinstance(piece, Slot) else piece for row in parsed for piece in row]
    variables = np.array(
        [piece.variable if isinstance(piece, Slot) else 0 for row in parsed for piece in row], np.int32
    )
    text, rows = tokenise(pieces, pretokenized), offsets(np.fromiter(map(len, parsed), np.int64))
    beginnings, owners = offsets(np.fromiter(map(len, pieces), np.int64)), text.tokens.owners
    shifts = beginnings[:-1] - np.repeat(beginnings[rows[:-1]], np.diff(rows))
    tokens = Ragged(text.tokens.values, text.tokens.starts[rows])
    sentences = ["".join(pieces[first:stop]) for first, stop in pairwise(rows.tolist())]
    return text._replace(tokens=tokens, spans=text.spans + shifts[owners, None]), sentences, variables[owners]


def typed_symbols(variables: Ragged, wordings: Sequence[Wording]) -> np.ndarray:
    """From each token's variable or 0, in a row for each wording, to its symbol or 0."""
    types = np.zeros((len(wordings), _VARIABLES), np.int32)
    for row, wording in enumerate(wordings):
        types[row, 1 : len(wording.types) + 1] = list(map(TYPES.index, wording.types))
    return symbol_for(variables.values, types[variables.owners, variables.values])


def encode(wordings: Sequence[Wording], ids: Sequence[Mapping[str, int]], pretokenized: bool = False) -> Patterns:
    """`ids` numbers each side's folded tokens. One that it lacks gets the next number, which no sentence has."""
    sides, wordings = [], as_matched(wordings, pretokenized)
    for side in (SOURCE, TARGET):
        patterns = [wording.target if side == TARGET else wording.source for wording in wordings]
        for pattern in patterns:
            slots = list(slots_of(pattern))
            if not 1 <= len(slots) <= MOST_SLOTS or not all(1 <= slot.variable <= MOST_SLOTS for slot in slots):
                raise TmplxError(f"A pattern needs from 1 to {MOST_SLOTS} variables, numbered from {{1}}: {pattern}")
        text, _, variables = tokenise_patterns(patterns, pretokenized)
        known = np.array([ids[side].get(token, len(ids[side])) for token in text.vocabulary], np.int32)
        symbols = typed_symbols(Ragged(variables, text.tokens.starts), wordings)
        sides.append(Ragged(np.where(variables, symbols, known[text.tokens.values]), text.tokens.starts))
    return Patterns(sides[SOURCE], sides[TARGET], np.array([SCOPES.index(each.scope) for each in wordings], np.uint8))
