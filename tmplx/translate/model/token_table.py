"""All the tokens that a translation can be put together from: the corpus's, the templates' and the new text's own."""

import re
import zlib
from typing import NamedTuple

import numpy as np

from tmplx.corpus.placeholders import unnumbered
from tmplx.corpus.text import Text
from tmplx.corpus.tokens import NUMBER, PLACEHOLDER
from tmplx.translate.model.spelling import Forms, Spelling

UNKNOWN_WORD, ANY_NUMBER, ANY_PLACEHOLDER, FIRST_WORD = 1, 2, 3, 4  # of the language model
ARGUMENT = 1 << 40  # a copy key counts in these which argument a numbered placeholder takes


class TokenTable(NamedTuple):
    """An index into these arrays is a *place*."""

    written: np.ndarray
    forms: np.ndarray  # as `written`, but without a capital that only the start of a sentence gave
    words: np.ndarray  # for the language model
    endings: np.ndarray  # for the model of endings
    folded: np.ndarray  # a hash of the folded form
    spaces: np.ndarray  # the white space before each, as in a `Spelling`
    flags: np.ndarray
    copy_keys: np.ndarray  # a hash if a translation must keep the token, else 0

    def followed_by(self, other: "TokenTable") -> "TokenTable":
        return TokenTable(*map(np.concatenate, zip(self, other, strict=True)))


def token_table(
    text: Text, spelling: Spelling, forms: Forms, words: np.ndarray, endings: np.ndarray, flags: np.ndarray
) -> TokenTable:
    folded = np.fromiter(map(hash_of, text.vocabulary), np.int32)[text.tokens.values]
    kinds, copy_keys = np.zeros(len(forms), np.uint8), np.zeros(len(forms), np.int64)
    kinds[spelling.forms] = text.kinds[text.tokens.values]
    for form in np.flatnonzero(kinds >= NUMBER).tolist():
        copy_keys[form] = _copy_key(forms.texts[form], kinds[form])
    return TokenTable(
        spelling.forms, spelling.forms, words, endings, folded, spelling.spaces, flags, copy_keys[spelling.forms]
    )


def hash_of(folded: str) -> int:
    return _hash(folded) >> 1


def ending_of(form: str) -> str:
    """What a word shows of its grammar if it is not frequent enough to stand for itself."""
    return f"{'A' if form[:1].isupper() else 'a'} {form[-2:]}" if form.isalpha() else " "


def _copy_key(form: str, kind: int) -> int:
    """A number may change its separators, and %2$s is a %s that says which."""
    plain, argument = unnumbered(form) if kind == PLACEHOLDER else (re.sub(r"\D", ".", form), 0)
    return argument * ARGUMENT + _hash(plain)


def _hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace")) | 1
