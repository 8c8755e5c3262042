"""Units: the numbers, references, dates and placeholders, which no variable may cut."""

import re
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import ranges
from tmplx.corpus.text import Text
from tmplx.corpus.tokens import PLACEHOLDER, WORD
from tmplx.templates.annotate.flags import CODE, DATE, FLAGS, INSIDE, NUMERIC
from tmplx.templates.annotate.word_classes import calendar_names

# Units are found in the *shape* of the text. Each token has two characters there: first a line break if it begins a
# row, a space if white space precedes it and _ otherwise; then the first of these letters that describes it.
_SHAPES = {
    "D": r"\d\d?\.\d\d?\.(?:1[89]|20)\d\d",  # a whole date
    "d": r"(?:0?[1-9]|[12]\d|3[01])(?:st|nd|rd|th|er|o)?",  # perhaps a day or a month
    "y": r"(?:1[89]|20)\d\d",  # perhaps a year
    "h": r"\d\d",  # perhaps the first of a number's groups
    "t": r"\d\d\d(?:[.,]\d+)?",  # perhaps the last of a number's groups of three
    "n": r"\d+(?:[.,:]\d+)*|\d+(?:st|nd|rd|th|[a-k])",
    "o": r"de|del|of",  # as in 5 de mayo de 2004
    "-": r"[-‐‑–−]",
    "+": r"[+±]",
    ".": r"\.",
    ",": r",",
    "/": r"/",
    "(": r"[(\[=<>≤≥]",
}
_SHAPE = re.compile("|".join(f"({pattern})" for pattern in _SHAPES.values()))
_MONTH, _SHORT_MONTH, _LETTER, _ACRONYM, _PLACEHOLDER, _OTHER = "MmLCPw"
_LONGEST_ACRONYM = 5  # letters, as in 98/725/CFSP

_DATE = r"""
    .D
  | .d (?:.\.)? (?:\ o)? [ _](?:M | m(?:_\.)?(?=[ _]y)) (?:(?:\ o|_,)?[ _]y)?   # 31. Dezember 2002
  | .(?:M | m(?:_\.)?(?=\ d(?:_,)?\ y|\ y)) (?:\ d(?:(?:_,)?\ y)? | (?:\ o)?\ y)  # December 31, 2002
  | (?:.y_-_d_-_d | .d_/_d_/_y) (?!_[-/])
"""
_NUMBER = r"""
    (?: (?:[ \n]|(?<=\()_) [-+] (?=_)                                     # its sign
      | .[CL]_/(?:_[CL]_/)* (?=[ _][dyhtn]_/) | .[CL]_- (?=_[dyhtn]_/) | .L_\. (?=_)   # EU/1/02/123, A5-0123/2001, A.1
    )?
    .[dyhtn]
    (?: _/[ _][dyhtn] | (?<=/[ _][dyhtn])_/[ _]C | _[-.]_[dyhtn] | (?<=[dht])\ t )*   # 94/434/EC, 3-1, 10 000
"""
_CODE = r".P(?:_L|(?:_[-./])?_P)*"  # %pB and %s.%s are one each
_NAME = r".[CLwo](?:_[-.]_[dyhtn])+"  # UTF-8 and TK-40 hold no number of their own
_UNIT = re.compile(
    rf"(?=[ _\n])(?:(?P<date>{_DATE})|(?P<number>{_NUMBER})|(?P<code>{_CODE})|{_NAME})", re.VERBOSE | re.DOTALL
)

_TYPES = {"number": NUMERIC, "date": DATE, "code": CODE}


class Units(NamedTuple):
    """Those of one language. Tokens are counted from the start of the corpus."""

    begin: np.ndarray
    end: np.ndarray
    types: np.ndarray  # NUMERIC, DATE or CODE

    def flags(self, tokens: int) -> np.ndarray:
        flags, sizes = np.zeros(tokens, FLAGS), self.end - self.begin
        flags[ranges(self.begin, sizes)] = np.repeat(self.types | INSIDE, sizes)
        flags[self.begin] = self.types
        return flags

    def numbers(self, tokens: int) -> np.ndarray:
        """For each token its unit, or -1."""
        numbers, sizes = np.full(tokens, -1, np.int32), self.end - self.begin
        numbers[ranges(self.begin, sizes)] = np.repeat(np.arange(len(sizes)), sizes)
        return numbers


def find_units(text: Text, language: str) -> Units:
    found = [
        (*unit.span(), _TYPES[unit.lastgroup]) for unit in _UNIT.finditer(_shape(text, language)) if unit.lastgroup
    ]
    begin, end, types = np.array(found, np.int64).reshape(-1, 3).T
    return Units(begin // 2, end // 2, types.astype(FLAGS))


def months_of(language: str) -> dict[str, tuple[int, bool]]:
    return calendar_names(language, "months", "abbreviated") | calendar_names(language, "months")


def _shape(text: Text, language: str) -> str:
    months = months_of(language)
    letters = [None, *_SHAPES]

    def shapes(token: str, kind: int) -> str:
        """Without a capital, and with one."""
        if shape := _SHAPE.fullmatch(token):
            return 2 * str(letters[shape.lastindex or 0])
        if kind == PLACEHOLDER and not token.startswith(("<", "]", "{%", "&", "%%")):  # markup is fixed text
            return 2 * _PLACEHOLDER
        if token in months:
            month = _MONTH if token in calendar_names(language, "months") else _SHORT_MONTH
            return (_OTHER if months[token][1] else month) + month  # "5 may be" is no date
        if kind != WORD or len(token) > _LONGEST_ACRONYM:
            return 2 * _OTHER
        return _OTHER + (_LETTER if len(token) == 1 else _ACRONYM)

    table = np.frombuffer("".join(map(shapes, text.vocabulary, text.kinds.tolist())).encode(), np.uint8).reshape(-1, 2)
    gaps = np.where(text.touching, ord("_"), ord(" ")).astype(np.uint8)
    gaps[text.tokens.starts[:-1][text.tokens.lengths > 0]] = ord("\n")
    return np.stack([gaps, table[text.tokens.values, text.capitals.view(np.uint8)]], axis=1).tobytes().decode()
