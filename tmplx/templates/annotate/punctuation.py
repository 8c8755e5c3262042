"""What punctuation does where it stands: it opens or closes, joins a word, or ends a clause or a sentence."""

import re
from collections.abc import Iterable

import numpy as np

from tmplx.compute.ragged import Ragged, offsets
from tmplx.corpus.placeholders import is_ordered
from tmplx.corpus.text import Text
from tmplx.corpus.tokens import PUNCTUATION, WORD
from tmplx.templates.annotate.flags import (
    ABBREVIATION,
    BREAK,
    CLOSES,
    FLAGS,
    HYPHEN,
    INSIDE,
    JOINT,
    OPENS,
    ORDERED,
    SENTENCE,
    STOP,
)

QUOTES = frozenset("\"'`«»‹›„“”‚‘「」『』")
STOPS = frozenset(".!?;:。।؟") | {"..."}
_SINGLE_QUOTES = frozenset("'‘‚")
_FULL_STOPS = frozenset(".!?।؟")
_BREAKS = STOPS | frozenset(",–—、")
_JOINTS = frozenset("-‐./\\:=@")
_OPENING = re.compile(r"[(\[{]|<\d+>")
_CLOSING = re.compile(r"[)\]}]|</\d+>|\]\(.+\)")
_TAG = re.compile(r"<(/?)([a-z][\w:-]*)(?: .*[^/])?>")


def among(text: Text, signs: Iterable[str]) -> np.ndarray:
    """For each token, whether it is one of these."""
    wanted = frozenset(signs)
    return np.array([token in wanted for token in text.vocabulary], bool)[text.tokens.values]


def sign_flags(text: Text) -> np.ndarray:
    """For each entry of the vocabulary, the flags that a sign or a placeholder has wherever it stands."""
    flags, signs = np.zeros(len(text.vocabulary), FLAGS), np.flatnonzero(text.kinds != WORD).tolist()
    closed = {tag[2] for sign in signs if (tag := _TAG.fullmatch(text.vocabulary[sign])) and tag[1]}
    for sign in signs:
        token = text.vocabulary[sign]
        if (tag := _TAG.fullmatch(token)) and tag[2] in closed:
            flags[sign] |= CLOSES if tag[1] else OPENS
        flags[sign] |= OPENS * bool(_OPENING.fullmatch(token)) | CLOSES * bool(_CLOSING.fullmatch(token))
        flags[sign] |= ORDERED * is_ordered(token)
        flags[sign] |= HYPHEN * (token in ("-", "‐")) | STOP * (token in STOPS)
    return flags


def punctuate(text: Text, flags: np.ndarray) -> None:
    """Adds the flags that depend on a token's place. `flags` has those of the units already."""
    quotes = _quotation_marks(text)
    flags |= quotes
    touching, spaced = text.touching, text.kinds[text.tokens.values] != PUNCTUATION
    between = touching & np.roll(touching, -1)
    joints = between & among(text, _JOINTS) & (np.roll(spaced, 1) | np.roll(spaced, -1) | (flags & HYPHEN > 0))
    joints &= np.roll(spaced, -1) | (flags & STOP == 0)
    flags[joints] |= JOINT
    free = ~joints & (flags & INSIDE == 0) & ~_inside(text.tokens, quotes)
    abbreviated = np.roll(flags & ABBREVIATION > 0, 1) & among(text, ".")
    calls = among(text, "(") & touching & np.roll(spaced, 1)  # as in file(s) or Article 5(2)
    brackets = among(text, "()") & ~calls & ~_inside(text.tokens, _call_brackets(text, calls), closing=True)
    flags[free & ~abbreviated & (among(text, _BREAKS) | brackets)] |= BREAK
    ends = free & ~abbreviated & (among(text, _FULL_STOPS) & ~np.roll(touching, -1) | among(text, "。"))
    opening = (text.kinds[text.tokens.values] == WORD) & ~_lower_case(text) & (text.tokens.positions > 0)
    flags[opening & np.roll(ends, 1) & (flags & INSIDE == 0)] |= SENTENCE


def quoted(text: Text, flags: np.ndarray) -> np.ndarray:
    """For each token, whether it stands between quotation marks or tags."""
    return _inside(text.tokens, flags * ~among(text, "()[]{}"))


def _quotation_marks(text: Text) -> np.ndarray:
    """Languages disagree on which mark opens a quotation, so in each row they open and close in turn.

    Single quotes that do not come in pairs are apostrophes.
    """
    rows, marks, singles = text.tokens, among(text, QUOTES), among(text, _SINGLE_QUOTES)
    marks &= ~singles | (rows.sums(singles) % 2 == 0)[rows.owners]
    places, flags = np.flatnonzero(marks), np.zeros(len(marks), FLAGS)
    earlier = np.arange(len(places)) - np.searchsorted(places, rows.starts[rows.row_at(places)])
    flags[places] = np.where(earlier % 2, CLOSES, OPENS)
    return flags


def _inside(rows: Ragged, flags: np.ndarray, closing: bool = False) -> np.ndarray:
    """Between tokens that open and close, in rows where these pair up. With `closing`, the closing one counts too."""
    steps = (flags & OPENS > 0).astype(np.int8) - (flags & CLOSES > 0)
    depths, owners = offsets(steps), rows.owners
    paired = depths[rows.starts[1:]] == depths[rows.starts[:-1]]
    return paired[owners] & (depths[:-1] > depths[rows.starts[:-1]][owners]) & ((steps == 0) | closing)


def _call_brackets(text: Text, calls: np.ndarray) -> np.ndarray:
    """OPENS for these opening brackets, and CLOSES for the closing one that comes next after each."""
    flags, closing = (calls * OPENS).astype(FLAGS), np.flatnonzero(among(text, ")"))
    following = np.searchsorted(closing, np.flatnonzero(calls))
    flags[closing[following[following < len(closing)]]] = CLOSES
    return flags


def _lower_case(text: Text) -> np.ndarray:
    """A script without capitals has no lower case either."""
    cased = np.array([token[:1] != token[:1].upper() for token in text.vocabulary], bool)
    return cased[text.tokens.values] & ~text.capitals
