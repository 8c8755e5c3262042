"""Linking the units of a pair by their values, which is surer than any aligner."""

import re
from collections import defaultdict
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tmplx.alignment.links import Links, links_at, places_of
from tmplx.compute.ragged import offsets, ranges
from tmplx.corpus.pair import Languages
from tmplx.corpus.text import Text
from tmplx.templates.annotate.flags import CODE, DATE
from tmplx.templates.annotate.units import Units, months_of

_POSITION = re.compile(r"%(\d+)\$")
_NONE = -1


def link_units(texts: tuple[Text, Text], units: tuple[Units, Units], links: Links, languages: Languages) -> Links:
    """Units of the same value are linked to each other, and to nothing else. Units that differ are not linked."""
    source, target = (text.tokens for text in texts)
    i, j = places_of(links, source.starts, target.starts)
    equal = _equal_units(*map(_values, texts, units, languages))
    source_unit, target_unit = units[0].numbers(len(source.values))[i], units[1].numbers(len(target.values))[j]
    partners = np.full(len(units[0].begin) + 1, _NONE)
    partners[equal[:, 0]] = equal[:, 1]
    inner = (partners[source_unit] == target_unit) & (target_unit != _NONE)
    free = (partners[source_unit] == _NONE) & ~np.isin(target_unit, equal[:, 1])
    kept, unlinked = (
        inner | free & ((source_unit == _NONE) | (target_unit == _NONE)),
        equal[~np.isin(equal[:, 0], source_unit[inner])],
    )
    i, j = np.append(i[kept], units[0].begin[unlinked[:, 0]]), np.append(j[kept], units[1].begin[unlinked[:, 1]])
    return links_at(i, j, source, target)


class _Value(NamedTuple):
    """What stays the same however a unit is written: a number's digits, a date's numbers, a placeholder's letters."""

    type: int
    key: object
    position: int = 0  # as in %2$s


def _values(text: Text, units: Units, language: str) -> list[tuple[int, _Value]]:
    """With the row of each."""
    months = months_of(language)

    @cache
    def value(type: int, *tokens: int) -> _Value:
        words = [text.vocabulary[token] for token in tokens]
        if type == CODE:
            position = _POSITION.match(words[0])
            return _Value(type, _POSITION.sub("%", "".join(words)), int(position[1]) if position else 0)
        numbers = re.findall(r"\d+", " ".join(str(months[word][0]) if word in months else word for word in words))
        return _Value(
            type, tuple(sorted(number.lstrip("0") for number in numbers)) if type == DATE else "".join(numbers)
        )

    tokens = text.tokens.values[ranges(units.begin, units.end - units.begin)].tolist()
    edges = zip(units.types.tolist(), pairwise(offsets(units.end - units.begin).tolist()), strict=True)
    values = (value(type, *tokens[begin:end]) for type, (begin, end) in edges)
    return list(zip(text.tokens.row_at(units.begin).tolist(), values, strict=True))


def _equal_units(source: list[tuple[int, _Value]], target: list[tuple[int, _Value]]) -> np.ndarray:
    """The numbers of source and target units that match. Repeats of a value match in the order of their positions."""
    waiting: dict[object, list[int]] = defaultdict(list)
    for number in reversed(_by_position(target)):
        waiting[target[number][0], target[number][1][:2]].append(number)
    matches = ((number, waiting.get((source[number][0], source[number][1][:2]))) for number in _by_position(source))
    return np.array([(number, equal.pop()) for number, equal in matches if equal], np.int64).reshape(-1, 2)


def _by_position(values: list[tuple[int, _Value]]) -> list[int]:
    return np.argsort([value.position for _, value in values], kind="stable").tolist()
