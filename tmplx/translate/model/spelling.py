"""Tokens as they were written: their capitals, the white space before them, and what they stand between."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import offsets
from tmplx.corpus.text import Text, code_points
from tmplx.templates.annotate.flags import JOINT, NUMERIC, PUNCT, SENTENCE
from tmplx.templates.annotate.punctuation import QUOTES, among, quoted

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


def sentence_starts(text: Text, flags: np.ndarray) -> np.ndarray:
    """Whether each token begins a further sentence of a paragraph. The number of an item stays with its sentence."""
    return (flags & SENTENCE > 0) & ~((text.tokens.positions == 2) & np.roll(flags & NUMERIC > 0, 2))


def surroundings(text: Text, flags: np.ndarray) -> np.ndarray:
    """FREE, QUOTED or DOTTED, for each token."""
    words = flags & PUNCT == 0
    joint = among(text, ".\\") & (flags & JOINT > 0) & np.roll(words, -1) & np.roll(words, 1)
    inside = quoted(text, flags * among(text, QUOTES))
    return np.select([np.roll(joint, 1) | np.roll(joint, -1), inside], [DOTTED, QUOTED], FREE).astype(np.uint8)
