"""Dates, which are converted whole: into the form that the corpus has, or else the one that the language has."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from babel import Locale
from babel.dates import format_date, format_skeleton

from tmplx.corpus.pair import Languages
from tmplx.corpus.text import Text
from tmplx.templates.annotate.flags import DATE, INSIDE
from tmplx.templates.annotate.units import months_of
from tmplx.templates.annotate.word_classes import calendar_names
from tmplx.translate.conventions.given import Given
from tmplx.translate.conventions.languages import locale_of

LEAST_USES = 2  # of a form, before it counts as the corpus's own
LEAP_YEAR = 2000  # for a date without one, which may be 29 February
_FIELD = re.compile(r"\d+(?:st|nd|rd|th|er|o)?|[^\W\d]+|\W+")


class Date(NamedTuple):
    """A field that it lacks is 0."""

    first: int
    stop: int
    row: int
    written: str
    year: int
    month: int
    day: int
    pattern: str  # as CLDR writes them
    ambiguous: bool  # whether day and month may be the other way round

    @property
    def skeleton(self) -> str:
        """Its fields, and whether the month is a number, abbreviated or in full."""
        month = re.findall("M+", self.pattern)[0]
        return "y" * bool(self.year) + (month if month[2:] else "MM") + "d" * bool(self.day)

    @property
    def is_iso(self) -> bool:
        return self.pattern.startswith("y'-'")


def find_dates(text: Text, flags: np.ndarray, sentences: Sequence[str], language: str) -> Iterator[Date]:
    firsts = np.flatnonzero(flags & (DATE | INSIDE) == DATE)
    stops = np.flatnonzero((flags & DATE > 0) & (np.append(flags[1:], 0) & INSIDE == 0)) + 1
    for first, stop, row in zip(firsts.tolist(), stops.tolist(), text.tokens.row_at(firsts).tolist(), strict=True):
        written = sentences[row][text.spans[first, 0] : text.spans[stop - 1, 1]]
        if fields := _read(written, language):
            yield Date(first, stop, row, written, *fields)


def _read(written: str, language: str) -> tuple[int, int, int, str, bool] | None:
    pieces, months = _FIELD.findall(written), months_of(language)
    values, letters, small = {"y": 0, "M": 0, "d": 0}, [f"'{piece}'" for piece in pieces], []
    for k, piece in enumerate(pieces):
        if (name := piece.casefold()) in months:
            values["M"], letters[k] = months[name][0], "MMMM" if name in calendar_names(language, "months") else "MMM"
        elif len(digits := re.sub(r"\D", "", piece)) > 2:
            values["y"], letters[k] = int(digits), "y"
        elif digits:
            small.append((k, int(digits)))
    ambiguous = False
    if small[1:]:  # dotted dates have the day first everywhere, and ISO's have it last
        (_, one), (_, other) = small
        ambiguous = "/" in written and one != other and max(one, other) <= 12
        small = small[::-1] if letters[0] == "y" or other > 12 else small
    for letter, (k, value) in zip("dM", small, strict=False):
        values[letter], letters[k] = value, letter * len(small)
    try:
        date(values["y"] or LEAP_YEAR, values["M"], values["d"] or 1)
    except ValueError:
        return None
    return values["y"], values["M"], values["d"], "".join(letters).replace("''", ""), ambiguous


def learn_dates(text: Text, flags: np.ndarray, sentences: Sequence[str], language: str) -> dict[str, str]:
    """The usual pattern for each skeleton."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for found in find_dates(text, flags, sentences, language):
        uses[found.skeleton][found.pattern] += not found.ambiguous and not found.is_iso
    usual = {skeleton: patterns.most_common(1)[0] for skeleton, patterns in uses.items()}
    return {skeleton: pattern for skeleton, (pattern, count) in usual.items() if count >= LEAST_USES}


def convert_dates(
    text: Text, flags: np.ndarray, sentences: Sequence[str], languages: Languages, patterns: dict[str, str]
) -> Iterator[Given]:
    locale = locale_of(languages.target)
    for found in find_dates(text, flags, sentences, languages.source):
        if found.ambiguous or found.is_iso:
            yield Given(found.first, found.stop, found.written)
        elif locale:
            yield Given(found.first, found.stop, _write(found, patterns.get(found.skeleton), locale))


def _write(found: Date, pattern: str | None, locale: Locale) -> str:
    day = date(found.year or LEAP_YEAR, found.month, found.day or 1)
    if pattern and not found.day:
        return format_date(day, pattern.replace("M", "L"), locale)  # without a day, a month has its plain form
    if pattern or found.skeleton == "yMMMMd":
        return format_date(day, pattern or "long", locale)
    return format_skeleton(found.skeleton.replace("yMMd", "yMMdd"), day, locale=locale)
