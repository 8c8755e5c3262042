"""Telling when a template is a rejected one in another guise."""

from functools import lru_cache

from tmplx.corpus.tokens import NUMBER, PLACEHOLDER, kind_of
from tmplx.project.wording import canonical_form
from tmplx.templates.pattern import Slot, Wording

FINAL_MARKS = {*".!?:;,。、؟।", "..."}  # as they are folded
JOINTS = set("/-–")  # within a reference, such as 1234/2007


def is_near_copy(mined: Wording, rejected: Wording) -> bool:
    """Whether it differs only in capitals, a final mark, its scope, its types, or numbers and placeholders opened."""
    variables: dict[int, int] = {}
    for ours, theirs in zip(map(_pieces, mined[:2]), map(_pieces, rejected[:2]), strict=True):
        if len(ours) != len(theirs):
            return False
        for new, old in zip(ours, theirs, strict=True):
            if isinstance(new, str):
                same = new == old
            elif isinstance(old, Slot):
                same = new.part == old.part and variables.setdefault(new.variable, old.variable) == old.variable
            else:
                same = bool(mined.types[new.variable - 1]) and _is_unit(old)
            if not same:
                return False
    return True


def _is_unit(piece: str | Slot) -> bool:
    return isinstance(piece, str) and kind_of(piece.partition(" ")[0]) in (NUMBER, PLACEHOLDER)


@lru_cache(maxsize=1 << 12)
def _pieces(pattern: str) -> list[str | Slot]:
    """Its canonical form without final marks, and with each reference as one piece."""
    pieces: list[str | Slot] = []
    for piece in canonical_form(pattern):
        if pieces[1:] and pieces[-1] in JOINTS and _is_unit(pieces[-2]) and _is_unit(piece):
            pieces[-2:] = [f"{pieces[-2]} {pieces[-1]} {piece}"]
        else:
            pieces.append(piece)
    while pieces and pieces[-1] in FINAL_MARKS:
        pieces.pop()
    return pieces
