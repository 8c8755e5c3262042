"""From a draft's pieces to its text."""

from collections.abc import Sequence

import numpy as np

from tmplx.templates.annotate.flags import CLOSES, COPIED, OPENS, PUNCT
from tmplx.translate.model.spelling import EDGE, WIDE
from tmplx.translate.model.token_table import Script
from tmplx.translate.search.skeletons import MODIFIER, OWN_TEXT, TEXT, UNTRANSLATED

SIGN = PUNCT | OPENS | CLOSES


class Writer:
    def __init__(self, script: Script, forms: Sequence[str], first_copy: int, spaced: bool) -> None:
        """From `first_copy` on, the script holds the new sentences themselves."""
        self.forms, self.first_copy, self.space = forms, first_copy, " " * spaced
        # Views, which give Python numbers faster than the arrays do.
        self.written, self.plain, self.gaps, self.flags = (
            script.written.data,
            script.forms.data,
            script.gaps.data,
            script.flags.data,
        )

    def write(self, pieces: np.ndarray, capital: bool) -> str:
        """`capital` says whether the first word is to have one. A reviewer's text stays as it was written."""
        parts: list[str] = []
        last_kind = last_stop = -1
        for kind, first, stop in pieces.tolist():
            word = self.forms[(self.written if kind == OWN_TEXT else self.plain)[first]]
            if last_kind == MODIFIER:
                word = word.lower()
            elif parts:
                parts.append(self._joint(last_kind, last_stop, kind, first))
            elif capital and kind != OWN_TEXT and first < self.first_copy:
                word = word[:1].upper() + word[1:]
            parts.append(word)
            for place in range(first + 1, stop):
                parts += self._white_space(self.gaps[place]), self.forms[self.written[place]]
            last_kind, last_stop = kind, stop
        return "".join(parts)

    def untranslated(self, pieces: np.ndarray) -> list[str]:
        """The copied words that the corpus cannot translate, but for those that look like names in a program."""
        words = (self.forms[self.written[first]] for kind, first, _ in pieces.tolist() if kind == UNTRANSLATED)
        return [
            word for word in words if word[1:] == word[1:].lower() and not any(c == "_" or c.isdigit() for c in word)
        ]

    def _joint(self, left_kind: int, stop: int, right_kind: int, first: int) -> str:
        """A template knows the space around its variables, and a sign the space around itself."""
        after, before = self.gaps[stop] if stop < len(self.gaps) else EDGE, self.gaps[first]
        left_sign, right_sign = self.flags[stop - 1] & SIGN, self.flags[first] & SIGN
        claims = [
            (stop == first, before),
            (left_kind == OWN_TEXT or (stop > self.first_copy and after >= WIDE), after),  # a column's padding
            (left_kind == TEXT and not right_sign, after),
            (right_kind in (TEXT, OWN_TEXT), before),
            (right_sign and not (left_sign and before), before),
            (left_sign or left_kind == TEXT, after),
            (right_sign or (first >= self.first_copy and self.flags[stop - 1] & COPIED), before),
        ]
        return next((self._white_space(gap) for holds, gap in claims if holds and gap != EDGE), self.space)

    def _white_space(self, gap: int) -> str:
        return self.forms[gap - WIDE] if gap >= WIDE else chr(gap) if gap > 0 else ""
