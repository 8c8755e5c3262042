"""Written patterns, such as a reviewer's, as the symbols that the kernels match."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from tmplx.compute.ragged import Ragged, offsets
from tmplx.corpus.text import Text, tokenise
from tmplx.errors import TmplxError
from tmplx.templates.matching import MOST_SLOTS
from tmplx.templates.pattern import Slot, parse, slots_of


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


def encode(patterns: Sequence[str], ids: Mapping[str, int], pretokenized: bool = False) -> Ragged:
    """`ids` numbers the folded tokens. One that it lacks gets the number after the last, which no sentence has."""
    for pattern in patterns:
        slots = list(slots_of(pattern))
        if not 1 <= len(slots) <= MOST_SLOTS or not all(1 <= slot.variable <= MOST_SLOTS for slot in slots):
            raise TmplxError(f"A pattern needs from 1 to {MOST_SLOTS} variables, numbered from {{1}}: {pattern}")
    text, _, variables = tokenise_patterns(patterns, pretokenized)
    known = np.array([ids.get(token, len(ids)) for token in text.vocabulary], np.int32)
    return Ragged(np.where(variables, -variables, known[text.tokens.values]), text.tokens.starts)
