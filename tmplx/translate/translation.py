"""What is to be translated, and what comes of it."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import prod
from typing import NamedTuple

LEAST_CONFIDENCE, MOST_CONFIDENCE = 0.001, 0.99  # 0 means no translation, and 1 an exact match
FLAWED = 0.2  # the most confidence that a translation with a warning keeps


class Form(NamedTuple):
    """One plural form of a gettext entry."""

    msgid: str
    msgid_plural: str
    number: int  # as in `msgstr[0]`
    total: int  # of the entry's forms
    rule: str = ""  # the expression in its catalogue's `Plural-Forms`


class Message(NamedTuple):
    """A text, with what its file says of it."""

    text: str
    context: str | None = None  # its msgctxt: empty if its entry has none, and None outside PO
    keeps_order: bool = False  # whether its syntax cannot number placeholders
    form: Form | None = None  # the plural form that is wanted


@dataclass(frozen=True)
class UsedTemplate:
    id: str | None  # None if it was made on the spot
    source: str
    target: str


@dataclass(frozen=True)
class Translation:
    """`origin` is `memory`, `accepted`, `template`, `derived`, `fuzzy`, `phrases`, `sentences` or `none`."""

    source: str
    target: str | None = None
    confidence: float = 0.0  # the probability that the target needs no edit
    template: str | None = None  # the id of the stored template that the whole text fits
    origin: str = "none"
    templates: list[UsedTemplate] = field(default_factory=list)
    examples: list[int] = field(default_factory=list)  # the pairs that matched, or were generalised or repaired
    untranslated: list[str] = field(default_factory=list)
    quality: float = 0.0  # the expected similarity of the target to the final translation
    new_words: list[str] = field(default_factory=list)  # those of the target that its examples lack
    warnings: list[str] = field(default_factory=list)  # each keeps it from being sure

    def __post_init__(self) -> None:
        if self.warnings:  # a program that goes by the confidence alone must not take it for sure either
            object.__setattr__(self, "confidence", min(self.confidence, FLAWED))


Translate = Callable[[Sequence[Message]], dict[Message, Translation]]


def kept(piece: Translation) -> Translation:
    """A line or branch without a translation stays as it is, among others that have one."""
    if piece.target is not None:
        return piece
    if not any(map(str.isalpha, piece.source)):
        return replace(piece, target=piece.source, confidence=1.0, quality=1.0)
    return replace(piece, target=piece.source, untranslated=piece.untranslated or piece.source.split())


def joined(source: str, target: str, pieces: Sequence[Translation]) -> Translation:
    """Of a text whose sentences, lines or branches were translated one by one."""
    sizes = [len(piece.source.split()) or 1 for piece in pieces]
    return Translation(
        source,
        target,
        max(round(prod(piece.confidence for piece in pieces), 3), LEAST_CONFIDENCE),
        origin="sentences",
        templates=[used for piece in pieces for used in piece.templates],
        examples=[number for piece in pieces for number in piece.examples],
        untranslated=list(dict.fromkeys(word for piece in pieces for word in piece.untranslated)),
        quality=round(sum(piece.quality * size for piece, size in zip(pieces, sizes, strict=True)) / sum(sizes), 3),
        new_words=[word for piece in pieces for word in piece.new_words],
        warnings=list(dict.fromkeys(warning for piece in pieces for warning in piece.warnings)),
    )


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def padded(source: str, target: str) -> str:
    """With the white space that the source has around it."""
    return source[: len(source) - len(source.lstrip())] + target + source[len(source.rstrip()) :]
