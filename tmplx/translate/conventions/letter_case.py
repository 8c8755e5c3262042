"""Where letter case carries meaning: mW is not MW, and a warning in capitals stays in capitals."""

import numpy as np

from tmplx.corpus.text import Text
from tmplx.corpus.tokens import PLACEHOLDER, WORD
from tmplx.templates.annotate.flags import CLOSED_CLASS, NEGATION, NUMERIC

LONGEST_SYMBOL = 3  # letters, of a unit or a short acronym


def symbols(text: Text, flags: np.ndarray, forms: list[str]) -> np.ndarray:
    """Marks the placeholders, the short words after a number, and the words with a capital inside."""
    kinds = text.kinds[text.tokens.values]
    short = np.array([len(word) <= LONGEST_SYMBOL for word in text.vocabulary], bool)[text.tokens.values]
    inner = np.array([form[1:] != form[1:].lower() for form in forms], bool)
    measure = np.roll(flags & NUMERIC > 0, 1) & (text.tokens.positions > 0) & (flags & CLOSED_CLASS == 0)
    return (kinds == PLACEHOLDER) | (kinds == WORD) & (inner | short & measure) & (flags & NEGATION == 0)


def in_capitals(text: Text, symbol: np.ndarray, forms: list[str]) -> np.ndarray:
    """For each row. Its symbols may have any case."""
    lower = np.array([form != form.upper() for form in forms], bool) & ~symbol
    long = np.array([form.isalpha() and form.isupper() and len(form) > LONGEST_SYMBOL for form in forms], bool)
    return (text.tokens.sums(lower) == 0) & (text.tokens.sums(long) > 0)
