"""Tokens as they were written: their capitals, the white space before them, and what they stand between."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import offsets
from tmplx.corpus.text import Text, code_points
from tmplx.corpus.tokens import NUMBER, WORD
from tmplx.templates.annotate.flags import CLOSES, OPENS, PUNCT, QUOTES

CASELESS, LOWER, TITLE, UPPER = range(CASES := 4)
FREE, QUOTED, DOTTED = range(3)  # where a word stands: "users" and report.txt are often names
EDGE, WIDE = -1, 1 << 16  # codes of white space; every such character lies below WIDE


class Forms(dict[str, int]):
    """Numbers each written form when it is first looked up."""

    def __init__(self, known: Sequence[str] = ()) -> None:
        super().__init__(zip(known, range(len(known)), strict=True))
        self.texts = list(known)

    def __missing__(self, form: str) -> int:
        self[form] = len(self.texts)
        self.texts.append(form)
        return self[form]


class Spelling(NamedTuple):
    forms: np.ndarray
    spaces: np.ndarray  # before each token: EDGE at a start, 0 for none, one character's code, or WIDE plus a form


def spell(text: Text, sentences: Sequence[str], forms: Forms) -> Spelling:
    joined, firsts = "".join(sentences), offsets(np.fromiter(map(len, sentences), np.int64))
    begin, end = (text.spans + firsts[text.tokens.owners, None]).T.copy()
    written = np.fromiter(map(forms.__getitem__, map(joined.__getitem__, map(slice, begin.data, end.data))), np.int32)
    codes = code_points(f"{joined} ")
    widths = begin - np.append(0, end)[:-1]
    spaces = np.where(widths > 0, codes[begin - 1], 0).astype(np.int32)
    spaces[text.tokens.starts[:-1][text.tokens.lengths > 0]] = EDGE
    for place in np.flatnonzero((widths > 1) & (spaces != EDGE)).tolist():
        spaces[place] = WIDE + forms[joined[end[place - 1] : begin[place]]]
    return Spelling(written, spaces)


def case_of(form: str) -> int:
    if not form[:1].isupper():
        return LOWER if form[:1].islower() else CASELESS
    return TITLE if form[1:] == form[1:].lower() else UPPER


def cases(forms: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(case_of, forms), np.uint8)


def sentence_starts(text: Text, spaces: np.ndarray, token_cases: np.ndarray) -> np.ndarray:
    """Whether each token is one with which a further sentence of a paragraph begins."""
    kinds = text.kinds[text.tokens.values]
    short = np.fromiter(map(len, text.vocabulary), np.int64)[text.tokens.values] <= (kinds == NUMBER) + 1
    abbreviated = short & ((kinds == WORD) | (kinds == NUMBER) & (spaces == EDGE))  # as in "z. B." or "1."
    after_stop = np.roll(_among(text, ".!?।؟"), 1) & ~np.roll(abbreviated, 2) & (spaces > 0)
    return (token_cases != LOWER) & (kinds == WORD) & (spaces != EDGE) & (after_stop | np.roll(_among(text, "。"), 1))


def surroundings(text: Text, flags: np.ndarray, spaces: np.ndarray) -> np.ndarray:
    """FREE, QUOTED or DOTTED, for each token."""
    steps = _among(text, QUOTES) * ((flags & OPENS > 0).astype(int) - (flags & CLOSES > 0))
    depths, rows = offsets(steps), text.tokens
    closed = (depths[rows.starts[1:]] == depths[rows.starts[:-1]])[rows.owners]
    quoted = closed & (depths[:-1] > depths[rows.starts[rows.owners]]) & (steps == 0)
    words = flags & PUNCT == 0
    joint = _among(text, ".\\") & (spaces == 0) & np.roll(words & (spaces == 0), -1) & np.roll(words, 1)
    return np.select([np.roll(joint, 1) | np.roll(joint, -1), quoted], [DOTTED, QUOTED], FREE).astype(np.uint8)


def _among(text: Text, punctuation: str | frozenset[str]) -> np.ndarray:
    wanted = frozenset(punctuation)
    return np.array([token in wanted for token in text.vocabulary], bool)[text.tokens.values]
