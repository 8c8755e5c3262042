"""From the pieces of a hypothesis to its text."""

from collections.abc import Sequence

import numpy as np

from tmplx.templates.annotate.flags import CLOSES, COPIED, OPENS, PUNCT
from tmplx.translate.model.spelling import EDGE, WIDE
from tmplx.translate.model.token_table import TokenTable
from tmplx.translate.search.skeletons import MODIFIER, OWN_TEXT, TEXT, UNTRANSLATED

PUNCTUATION = PUNCT | OPENS | CLOSES


class Writer:
    def __init__(self, table: TokenTable, forms: Sequence[str], first_copy: int, spaced: bool) -> None:
        """From `first_copy` on, the table holds the new sentences themselves."""
        self.forms, self.first_copy, self.space = forms, first_copy, " " * spaced
        # Views, which give Python numbers faster than the arrays do.
        self.written, self.plain = table.written.data, table.forms.data
        self.spaces, self.flags = table.spaces.data, table.flags.data

    def write(self, pieces: np.ndarray, capital: bool) -> str:
        """`capital` says whether the first word is to have one. A reviewer's text stays as it was written."""
        texts: list[str] = []
        last_kind = last_stop = -1
        for kind, first, stop in pieces.tolist():
            word = self.forms[(self.written if kind == OWN_TEXT else self.plain)[first]]
            if last_kind == MODIFIER:
                word = word.lower()
            elif texts:
                texts.append(self._joint(last_kind, last_stop, kind, first))
            elif capital and kind != OWN_TEXT and first < self.first_copy:
                word = word[:1].upper() + word[1:]
            texts.append(word)
            for place in range(first + 1, stop):
                texts += self._white_space(self.spaces[place]), self.forms[self.written[place]]
            last_kind, last_stop = kind, stop
        return "".join(texts)

    def untranslated(self, pieces: np.ndarray) -> list[str]:
        """The copied words that the corpus cannot translate, but for those that look like names in a program."""
        words = (self.forms[self.written[first]] for kind, first, _ in pieces.tolist() if kind == UNTRANSLATED)
        return [
            word for word in words if word[1:] == word[1:].lower() and not any(c == "_" or c.isdigit() for c in word)
        ]

    def _joint(self, last_kind: int, stop: int, kind: int, first: int) -> str:
        """A template knows the space around its variables, and punctuation the space around itself."""
        after, before = self.spaces[stop] if stop < len(self.spaces) else EDGE, self.spaces[first]
        last_punctuation, punctuation = self.flags[stop - 1] & PUNCTUATION, self.flags[first] & PUNCTUATION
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
