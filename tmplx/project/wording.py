"""Patterns that a person wrote: checking them, and telling when two say the same."""

import re
import zlib
from collections import defaultdict
from collections.abc import Sequence

from tmplx.corpus.limits import MAX_SEGMENT_CHARACTERS
from tmplx.corpus.tokens import cut, fold
from tmplx.errors import TmplxError
from tmplx.templates.pattern import MOST_SLOTS, SCOPES, WHOLE, Slot, Wording, escape, parse, slots_of

ODD_NUMBER = re.compile(r"\{\{|\}\}|(\{(?:0\d*|\d{3,})[a-z]?\})")
NO_WORD = re.compile(r"%[\d$.*#+'-]*[a-z]*|\{\{\w*\}\}|--[\w-]+|[\W\d_]")  # the usual placeholders, and all but letters
SURROGATE = re.compile(r"[\ud800-\udfff]")


def checked(source: str, target: str, scope: str = SCOPES[WHOLE], types: Sequence[str] = ()) -> Wording:
    """In its proper form: variables numbered in source order, each with its type, and all literal braces doubled."""
    check_scope(scope)
    sides = _pieces(source, "source"), _pieces(target, "target")
    left, right = ({piece.variable: None for piece in side if isinstance(piece, Slot)} for side in sides)
    for name, lacking in (("target", left.keys() - right.keys()), ("source", right.keys() - left.keys())):
        if lacking:
            names = " and ".join(str(Slot(number)) for number in sorted(lacking))
            raise TmplxError(f"Both sides need the same variables, but the {name} lacks {names}.")
    if not left:
        raise TmplxError("A template needs a variable, such as {1}, on both sides.")
    numbers = {old: new for new, old in enumerate(left, 1)}

    def written(piece: str | Slot) -> str:
        return escape(piece) if isinstance(piece, str) else str(Slot(numbers[piece.variable], piece.part))

    source, target = ("".join(map(written, side)) for side in sides)
    return Wording(source, target, scope, tuple(types[old - 1] if old <= len(types) else "" for old in left))


def edited(original: Wording, source: str | None, target: str | None, scope: str | None) -> Wording:
    """What is left out stays. A variable keeps its type if it keeps its number, and is split no further."""
    sides = original.source if source is None else source, original.target if target is None else target
    checked(*sides)
    split = {
        slot.variable
        for before, after in zip(original[:2], sides, strict=True)
        for slot in set(slots_of(after)) - set(slots_of(before))
        if slot.part
    }
    types = ["" if number in split else type for number, type in enumerate(original.types, 1)]
    return checked(*sides, original.scope if scope is None else scope, types)


def check_scope(scope: str) -> None:
    if scope not in SCOPES:
        raise TmplxError(f"A scope is {' or '.join(SCOPES)}, not {scope!r:.40}.")


def _pieces(pattern: str, name: str) -> list[str | Slot]:
    check_text(pattern, f"The {name}")
    if odd := next(filter(None, ODD_NUMBER.findall(pattern)), None):
        raise TmplxError(f"Variables are numbered from {{1}}. If {odd:.20} is text, write {{{odd:.20}}}.")
    pieces = parse(pattern.strip())
    if not any(isinstance(piece, str) and piece.strip() for piece in pieces):
        raise TmplxError(f"The {name} needs some fixed text.")
    parts = defaultdict(list)
    for piece in pieces:
        if isinstance(piece, Slot):
            parts[piece.variable].append(piece.part)
    for number, found in parts.items():
        if found not in ([""], ["a", "b"]):
            raise TmplxError(
                f"In the {name}, {Slot(number)} must stand once, or as {Slot(number, 'a')} before {Slot(number, 'b')}."
            )
    if sum(map(len, parts.values())) > MOST_SLOTS:
        raise TmplxError(f"The {name} has more than {MOST_SLOTS} variables.")
    return pieces


def check_text(text: str, name: str) -> None:
    if len(text) > MAX_SEGMENT_CHARACTERS:
        raise TmplxError(f"{name} is longer than the limit of {MAX_SEGMENT_CHARACTERS:,} characters.")
    if SURROGATE.search(text):
        raise TmplxError(f"{name} is not valid Unicode text.")


def canonical_form(pattern: str) -> tuple[str | Slot, ...]:
    """Its folded tokens and its slots: the same for other capitals, spacing or normal form."""
    found: list[str | Slot] = []
    for piece in parse(pattern):
        if isinstance(piece, Slot):
            found.append(piece)
        else:
            found += filter(None, (fold(token) for chunk in piece.split() for token in cut(chunk)))
    return tuple(found)


def coarse_hash(pattern: str) -> int:
    """Of its words alone, so that other spellings and near-copies share it. Far quicker than the canonical form."""
    return zlib.crc32(NO_WORD.sub("", fold(pattern)).encode())


def searchable(*texts: str) -> str:
    return "\n".join([" ".join(fold(text).split()) for text in texts])
