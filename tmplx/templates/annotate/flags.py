"""The flags that say what a token is, and the corpus with a set of them for each token."""

from typing import NamedTuple

import numpy as np

from tmplx.alignment.links import Links, places_of
from tmplx.compute.jit import inlined
from tmplx.compute.ragged import Ragged

FLAGS = np.int64
_bits = (1 << bit for bit in range(63))

# Words
CONTENT = next(_bits)  # a word of some length that is no function word; a template must fix one
FUNCTION = next(_bits)  # short, frequent, and leaning on whatever follows: the, of, und
INFLECTED = next(_bits)  # shares its source word with other forms of itself: der, die, das
NOUN = next(_bits)  # or adjective: it, or its translation, often follows an article
CAPITAL = next(_bits)
NAME = next(_bits)  # copied into the translation, and no common word
DETERMINER = next(_bits)
PREPOSITION = next(_bits)
CONJUNCTION = next(_bits)  # or another word that opens a clause: which, wenn
AUXILIARY = next(_bits)  # or a personal pronoun; either shows that there is a clause
NEGATION = next(_bits)
SERIAL = next(_bits)  # one of a series: a month, a day of the week, a Roman numeral, the C of Annex C
ABBREVIATION = next(_bits)  # a full stop after it ends no sentence
HEAD = next(_bits)  # this form ends some compound; only the translator finds these

# Numbers and placeholders
COPIED = next(_bits)  # either of them
ORDERED = next(_bits)  # a placeholder that a program fills by its position among the others: %s
NUMERIC = next(_bits)  # in a number or a reference
DATE = next(_bits)
CODE = next(_bits)  # in a placeholder, an option or an address
INSIDE = next(_bits)  # continues one of those three

# Punctuation
PUNCT = next(_bits)
OPENS = next(_bits)  # a bracket, quotation mark or tag
CLOSES = next(_bits)
HYPHEN = next(_bits)
JOINT = next(_bits)  # inside a written word: breast-feeding, pg_hba.conf
STOP = next(_bits)  # may end a sentence or a clause
BREAK = next(_bits)  # parts two clauses where it stands
SENTENCE = next(_bits)  # the first token of a further sentence

# Links
LINKED = next(_bits)
MISSED = next(_bits)  # without a link here, though it mostly has one
TRANSLATED = next(_bits)  # linked to a content word
SAME = next(_bits)  # linked to the same word or number

WEAK = PUNCT | FUNCTION
UNIT = NUMERIC | DATE | CODE
TYPE_FLAGS = 0, NUMERIC, DATE, CODE  # for each of `pattern.TYPES`
CLOSED_CLASS = DETERMINER | PREPOSITION | CONJUNCTION | AUXILIARY


class Sentence(NamedTuple):
    tokens: np.ndarray
    flags: np.ndarray


class Side(NamedTuple):
    """One language of the corpus."""

    tokens: np.ndarray
    starts: np.ndarray
    flags: np.ndarray  # of each token

    @property
    def rows(self) -> Ragged:
        return Ragged(self.tokens, self.starts)

    def has(self, flags: int) -> np.ndarray:
        """For each token, whether it has any of these."""
        return self.flags & flags > 0

    def take(self, rows: np.ndarray) -> "Side":
        return Side(*self.rows.take(rows), Ragged(self.flags, self.starts).take(rows).values)


class Annotated(NamedTuple):
    """The corpus as the kernels see it."""

    source: Side
    target: Side
    links: Links

    def take(self, rows: np.ndarray) -> "Annotated":
        return Annotated(self.source.take(rows), self.target.take(rows), self.links.take(rows))


@inlined
def sentence(side: Side, row: int) -> Sentence:
    begin, end = side.starts[row], side.starts[row + 1]
    return Sentence(side.tokens[begin:end], side.flags[begin:end])


def link_places(annotated: Annotated) -> tuple[np.ndarray, np.ndarray]:
    return places_of(annotated.links, annotated.source.starts, annotated.target.starts)
