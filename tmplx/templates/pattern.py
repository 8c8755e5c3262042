"""The written form of one side of a template: `{1}`, the parts `{1a}` and `{1b}`, and doubled literal braces."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tmplx.corpus.pair import Languages

MOST_SLOTS = 12  # on one side

SCOPES = "sentence", "part"
WHOLE, PART = range(2)
"""A template fits a whole sentence, or a part of one."""

TYPES = "", "number", "date", "placeholder"
FREE = 0
"""What a variable takes: any text, a number or reference, a date, or a placeholder or option."""

_PIECE = re.compile(r"(\{\{|\}\}|\{\d+[a-z]?\})")


class Slot(NamedTuple):
    """A variable, or one part of it."""

    variable: int
    part: str = ""

    def __str__(self) -> str:
        return f"{{{self.variable}{self.part}}}"


class Wording(NamedTuple):
    """All that decides what a template fits, and what it gives."""

    source: str
    target: str
    scope: str = SCOPES[WHOLE]
    types: tuple[str, ...] = ()  # of its variables, from the first on; any further ones are free


def parse(pattern: str) -> list[str | Slot]:
    """The fixed texts and slots, in order."""
    pieces: list[str | Slot] = []
    for piece in filter(None, _PIECE.split(pattern)):
        text = piece[0] if piece in ("{{", "}}") else piece
        if _PIECE.fullmatch(text):
            pieces.append(Slot(int(text.strip("{}abcdefghijklmnopqrstuvwxyz")), text[1:-1].lstrip("0123456789")))
        elif pieces and isinstance(pieces[-1], str):
            pieces[-1] += text
        else:
            pieces.append(text)
    return pieces


def slots_of(pattern: str) -> Iterator[Slot]:
    return (piece for piece in parse(pattern) if isinstance(piece, Slot))


def fill(pattern: str, fillers: Mapping[Slot, str]) -> str:
    return "".join(piece if isinstance(piece, str) else fillers[piece] for piece in parse(pattern))


def escape(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def cut(sentence: str, slots: Sequence[Sequence[int]]) -> str:
    """The pattern that is left when each slot's characters, from begin to end, give way to its variable."""
    variables = [slot[2] for slot in slots]
    pattern, place = "", 0
    for index, (begin, end, variable) in enumerate(slots):
        if variable:
            part = "" if variables.count(variable) == 1 else "a" if variables.index(variable) == index else "b"
            pattern += f"{escape(sentence[place:begin])}{{{variable}{part}}}"
            place = end
    return pattern + escape(sentence[place:])


def template_id(languages: Languages, source: str, target: str) -> str:
    text = f"{languages.source}\0{languages.target}\0{source}\0{target}"
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=6).hexdigest()
