"""Accelerator marks, as in `&Open`, `Pre_view` and `開く(~O)`: telling them from other uses of these signs."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tmplx.corpus.pair import Pair
from tmplx.corpus.tokens import ENCLOSED, PLACEHOLDER, cut, kind_of

LONGEST = 200  # characters of a text that can have one
LABEL = 4  # words

_SIGN = re.compile(r"[&_~][^\W_]")
_APPENDED = re.compile(r" ?[(（][&_~][A-Z0-9][)）]")
_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])*"
_MARKED = re.compile(  # not within a path, an address, a longer name, a call or a quoted word
    rf"(?<![\w&~/\\=?@$%#\"„“«»])(?<!\w\.)({_LETTERS})([&_~])((?=[^\W\d_]){_LETTERS})"
    r"(?![\w&~\\=@;]|\((?![a-z]{1,3}\))|\.\w)"
)
_EMPHASIS_END = re.compile(r"\w([_~])(?!\w)")


class Mark(NamedTuple):
    begin: int  # the characters that go with it: itself, or all of ` (&O)`
    end: int
    sign: str
    before: str  # the letters of its word
    after: str
    evident: bool  # else it may as well belong to a name: file_name, _exit, ~anna, R&D

    @property
    def appended(self) -> bool:
        return self.end - self.begin > 1

    @property
    def written(self) -> str:
        return self.before + self.sign + self.after

    def taken_from(self, text: str) -> str:
        return text[: self.begin] + text[self.end :]


def find_mark(text: str) -> Mark | None:
    """The one sign in a text that may be its accelerator."""
    if not _SIGN.search(text) or len(text) > LONGEST:
        return None
    found = list(_candidates(text))
    found = [mark for mark in found if mark.evident] or found
    return found[0] if len(found) == 1 else None


def _candidates(text: str) -> Iterator[Mark]:
    for match in _APPENDED.finditer(text):
        yield Mark(*match.span(), match[0][-3], "", match[0][-2], True)
    for pattern in (_APPENDED, ENCLOSED):
        text = pattern.sub(lambda match: " " * len(match[0]), text)
    closed = _EMPHASIS_END.findall(text)
    for match in _MARKED.finditer(text):
        before, sign, after = match.groups()
        if sign in closed or (before[-1:].islower() and after[0].isupper()) or _in_placeholder(text, match.start(2)):
            continue
        if not before:
            evident = after.istitle() or not after.isascii() or sign == "&" or _is_label(text)
        elif sign == "_":
            evident = len(before) == 1 and before.isupper() and after.islower()
        else:
            evident = after[0].islower() and (len(before) > 1 or len(after) > 1 or before.isupper())
        yield Mark(match.start(2), match.end(2), sign, before, after, evident)


def _is_label(text: str) -> bool:
    return len(text.split()) <= LABEL and text.lstrip("_~")[:1].isupper() and not text.rstrip().endswith(".")


def _in_placeholder(text: str, place: int) -> bool:
    end = text.rfind(" ", 0, place) + 1
    for token in cut(text[end:].partition(" ")[0]):
        if (end := end + len(token)) > place:
            return kind_of(token) == PLACEHOLDER
    return False


def marks_of(source: str, target: str) -> tuple[Mark | None, Mark | None]:
    """Each side bears the other out: a label has a mark on both, and a name is copied."""
    left, right = find_mark(source), find_mark(target)
    if left and right and left.sign == right.sign:
        if left.written == right.written:
            marked = left.evident and (
                left.sign == "&" or left.appended or (_is_label(source) and left.written[:2].isupper())
            )
        else:
            marked = left.evident or right.evident or (source[0].isupper() and not left.written.isupper())
        return (left, right) if marked else (None, None)
    return (
        left if left and left.evident and left.written not in target else None,
        right if right and right.evident and right.written not in source else None,
    )


def unmarked(pair: Pair) -> Pair:
    """The pair itself, if it has no marks."""
    left, right = marks_of(pair.source, pair.target)
    if not left and not right:
        return pair
    return pair._replace(
        source=left.taken_from(pair.source) if left else pair.source,
        target=right.taken_from(pair.target) if right else pair.target,
    )


def without_marks(pairs: Sequence[Pair], pretokenized: bool) -> Sequence[Pair]:
    """The pairs as they are mined. Tokens that were given stay as they are."""
    return pairs if pretokenized else list(map(unmarked, pairs))
