"""A translation beside its source, as the checks read them."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tmplx.corpus.text import Text, tokenise
from tmplx.corpus.tokens import PLACEHOLDER
from tmplx.templates.annotate.flags import HYPHEN, NEGATION, SENTENCE
from tmplx.templates.annotate.words import word_flags
from tmplx.translate.conventions.dates import Date, find_dates
from tmplx.translate.model.queries import flags_of


class Draft(NamedTuple):
    source: str
    target: str
    fresh: Container[int] = ()  # where the source tokens begin whose translation no person wrote for this place
    reviewed: bool = False  # whether a person wrote or accepted the rest


class Reading(NamedTuple):
    """One side of a draft. Each list has an entry for each token, but for the dates."""

    text: str
    written: list[str]
    folded: list[str]
    flags: list[int]
    placeholders: list[bool]
    begins: list[int]  # in characters
    ends: list[int]
    dates: list[Date]  # with their tokens counted in this text


class Readings(NamedTuple):
    text: Text
    flags: np.ndarray
    rows: list[Reading]


def read(sentences: Sequence[str], language: str, pretokenized: bool) -> Readings:
    text = tokenise(sentences, pretokenized)
    flags = flags_of(text, language, word_flags(text, language))
    hyphenated = np.roll(flags & HYPHEN > 0, 1) & text.touching | np.roll((flags & HYPHEN > 0) & text.touching, -1)
    flags[hyphenated] &= ~NEGATION  # as in not-null
    flags[text.tokens.positions == 0] |= SENTENCE
    dates: list[list[Date]] = [[] for _ in sentences]
    for found in find_dates(text, flags, sentences, language):
        start = int(text.tokens.starts[found.row])
        dates[found.row].append(found._replace(first=found.first - start, stop=found.stop - start))
    return Readings(text, flags, list(_rows(text, flags, sentences, dates)))


def _rows(text: Text, flags: np.ndarray, sentences: Sequence[str], dates: list[list[Date]]) -> Iterator[Reading]:
    folded, all_flags, (begins, ends) = (
        [text.vocabulary[word] for word in text.tokens.values.data],
        flags.tolist(),
        text.spans.T.tolist(),
    )
    placeholders = (text.kinds[text.tokens.values] == PLACEHOLDER).tolist()
    for sentence, own_dates, edges in zip(sentences, dates, pairwise(text.tokens.starts.tolist()), strict=True):
        row = slice(*edges)
        written = list(map(sentence.__getitem__, map(slice, begins[row], ends[row])))
        yield Reading(
            sentence, written, folded[row], all_flags[row], placeholders[row], begins[row], ends[row], own_dates
        )
