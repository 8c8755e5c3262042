"""From the pieces of a hypothesis to its text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tmplx.corpus.placeholders import numbered
from tmplx.templates.annotate.flags import CLOSES, COPIED, DATE, JOINT, NUMERIC, OPENS, ORDERED, PUNCT, STOP
from tmplx.translate.model.spelling import EDGE, WIDE
from tmplx.translate.model.token_table import ARGUMENT, TokenTable
from tmplx.translate.search.checks import ROLE_BITS
from tmplx.translate.search.skeletons import MODIFIER, OWN_TEXT, TEXT

PUNCTUATION = PUNCT | OPENS | CLOSES
SPACE = ord(" ")
_CODE = re.compile(r"^\w*[_\d]")  # as in pg_dump


class Piece(NamedTuple):
    """As the search's PIECE."""

    kind: int
    first: int
    stop: int
    begin: int
    end: int


class Style(NamedTuple):
    """What a sentence asks of its translation."""

    start: int  # its first place
    capital: bool  # whether the first word is to have one
    capitals: bool  # whether all letters are
    symbols: Mapping[int, str]  # by their folded hash: those that stay as the sentence writes them
    arguments: Sequence[str]  # its ORDERED placeholders


class Writer:
    def __init__(
        self, table: TokenTable, forms: Sequence[str], first_copy: int, given: np.ndarray, spaced: bool
    ) -> None:
        """From `first_copy` on, the table holds the new sentences themselves, or what is `given` for them."""
        self.given = given.data
        self.forms, self.first_copy, self.space = forms, first_copy, " " * spaced
        # Views, which give Python numbers faster than the arrays do.
        self.written, self.plain, self.folded = table.written.data, table.forms.data, table.folded.data
        self.spaces, self.flags, self.copy_keys = table.spaces.data, table.flags.data, table.copy_keys.data

    def write(self, pieces: Sequence[Piece], style: Style, roles: int, as_stored: bool) -> list[tuple[str, str]]:
        """For each piece, the space before it and its text. A reviewer's text stays as it was written.

        So does the first word of a fuzzy match that begins `as_stored`.
        """
        texts: list[tuple[str, str]] = []
        arguments, last = _numbered(style.arguments, roles), None
        for piece in pieces:
            kind, first, stop = piece[:3]
            if first == stop:
                texts.append(("", ""))
                continue
            verbatim = kind == OWN_TEXT or (as_stored and not last and kind == TEXT and self.spaces[first] == EDGE)
            word, joint = self.forms[(self.written if verbatim else self.plain)[first]], ""
            if last and last.kind == MODIFIER:
                word = word.lower()
            elif last:
                place = style.start + piece.begin
                if last.end == piece.begin > 0 and self._are_copies(last.stop - 1, first, place):
                    joint = self._white_space(self.spaces[place])
                else:
                    joint = self._joint(last.kind, last.stop, kind, first)
                if joint == " " and piece.end and self.flags[place] & CLOSES and self.flags[first] & PUNCT:
                    joint = self._white_space(self.spaces[place])  # the corpus's mark may have been an opening one
            elif (
                style.capital
                and not verbatim
                and self.folded[first] not in style.symbols
                and self._is_translated(first)
            ):
                word = word if _CODE.search(word) else word[:1].upper() + word[1:]
            words = [word, *(self.forms[form] for form in self.written[first + 1 : stop])]
            for k, place in enumerate(range(first, stop) if roles or style.symbols or style.capitals else ()):
                if roles and (self.flags[place] & ORDERED or self.copy_keys[place] >= ARGUMENT):
                    words[k] = next(arguments)
                elif self.folded[place] in style.symbols:
                    words[k] = style.symbols[self.folded[place]]
                elif style.capitals and self.flags[place] & (COPIED | DATE) != COPIED:
                    words[k] = words[k].upper()
            spaces = [" " if code == SPACE else self._white_space(code) for code in self.spaces[first + 1 : stop]]
            texts.append((joint, words[0] + "".join(map(str.__add__, spaces, words[1:]))))
            last = piece
        return texts

    def _are_copies(self, left: int, right: int, place: int) -> bool:
        """Of the source token at `place` and the one before it. Each language spaces its stops and units itself."""
        same = self.written[left] == self.written[place - 1] and self.written[right] == self.written[place]
        return same and not self.flags[place] & STOP and not self.flags[place - 1] & (NUMERIC | STOP)

    def _is_translated(self, place: int) -> bool:
        return place < self.first_copy or self.given[place - self.first_copy] > 0

    def _joint(self, last_kind: int, stop: int, kind: int, first: int) -> str:
        """A template knows the space around its variables, and punctuation the space around itself."""
        after, before = self.spaces[stop] if stop < len(self.spaces) else EDGE, self.spaces[first]
        last_punctuation, punctuation = self.flags[stop - 1] & PUNCTUATION, self.flags[first] & PUNCTUATION
        if not punctuation and not self.flags[stop - 1] & (OPENS | JOINT):  # a mark that is gone joins nothing
            after = EDGE if after == 0 and stop != first and self.flags[stop] & PUNCTUATION else after
            before = EDGE if before == 0 and stop != first and self.flags[first - 1] & PUNCTUATION else before
        claims = [
            (stop == first, before),
            (last_kind == OWN_TEXT or (stop > self.first_copy and after >= WIDE), after),  # a column's padding
            (last_kind == TEXT and not punctuation, after),
            (kind in (TEXT, OWN_TEXT), before),
            (punctuation and not (last_punctuation and before), before),
            (last_punctuation or last_kind == TEXT, after),
            (punctuation or (first >= self.first_copy and self.flags[stop - 1] & COPIED), before),
        ]
        return next((self._white_space(code) for holds, code in claims if holds and code != EDGE), self.space)

    def _white_space(self, code: int) -> str:
        return self.forms[code - WIDE] if code >= WIDE else chr(code) if code > 0 else ""


def _numbered(arguments: Sequence[str], roles: int) -> Iterator[str]:
    while roles:
        roles, role = divmod(roles, 1 << ROLE_BITS)
        yield numbered(arguments[role - 1], role) or arguments[role - 1]
