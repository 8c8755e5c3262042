"""Tokens of pairs without their accelerator marks, placed in the pairs as they are stored."""

from collections.abc import Sequence

import numpy as np

from tmplx.corpus.marks import marks_of, without_marks
from tmplx.corpus.pair import Pair
from tmplx.corpus.text import Text, tokenise


def with_marks(texts: Sequence[Text], stored: Sequence[Pair], mined: Sequence[Pair]) -> list[Text]:
    """Moves the spans of both sides from the pairs as they are mined to the same pairs as they are stored."""
    marks = {row: marks_of(*pair[:2]) for row, pair in enumerate(stored) if pair is not mined[row]}
    if not marks:
        return list(texts)
    moved = []
    for side, text in enumerate(texts):
        cuts = np.zeros((text.tokens.size, 2), np.int32)
        for row, both in marks.items():
            if mark := both[side]:
                cuts[row] = mark.begin, mark.end - mark.begin
        place, width = cuts[text.tokens.owners].T
        after = np.stack([text.spans[:, 0] >= place, text.spans[:, 1] > place], axis=1)
        moved.append(text._replace(spans=text.spans + after * width[:, None]))
    return moved


def tokenise_stored(pairs: Sequence[Pair], pretokenized: bool) -> list[Text]:
    """The tokens that word links count, with their spans in these pairs."""
    mined = without_marks(pairs, pretokenized)
    sides = [pair.source for pair in mined], [pair.target for pair in mined]
    return with_marks([tokenise(side, pretokenized) for side in sides], pairs, mined)
