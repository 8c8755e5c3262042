"""Numbers with separators: 1,500.5 becomes 1.500,5, while section 4.4 stays as it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import exp, log
from typing import NamedTuple

import numpy as np
from babel.numbers import get_decimal_symbol, get_group_symbol

from tmplx.corpus.pair import Languages
from tmplx.corpus.text import Text
from tmplx.corpus.tokens import NUMBER
from tmplx.templates.annotate.flags import CAPITAL, CONJUNCTION, COPIED, DATE, INSIDE, JOINT, NUMERIC, PUNCT
from tmplx.translate.conventions.given import Given
from tmplx.translate.conventions.languages import listed, locale_of

# By its setting, the probability that a number is converted, until the corpus says otherwise.
PRIORS = {"label": 0.02, "name": 0.15, "bare": 0.85, "measure": 0.97}
PRIOR_COUNT = 3  # numbers of the corpus that weigh as much as what was expected
CLEAR = 0.8  # a choice that is less likely is a guess
LOOK_BACK = 8  # tokens, to find the "sections" of "sections 4.2, 4.4 and 4.8"
SIGNS = "-‐‑–−+±"
_GROUP, _DECIMAL = r"([.,'’\s]?)", "([.,·٫])"


class Quantity(NamedTuple):
    """A token that can be read as one."""

    place: int
    row: int
    written: str
    groups: list[str]
    decimals: str
    setting: str
    neighbours: tuple[str, str]


class NumberStyle(NamedTuple):
    """The target's."""

    group: str
    decimal: str
    votes: dict[str, list[int]]  # by setting or neighbour: how often a number was kept, and converted


def learn_numbers(text: Text, flags: np.ndarray, targets: Sequence[str], languages: Languages) -> NumberStyle:
    usual = _symbols(languages.target) or _symbols(languages.source) or ("", ".")
    groups, decimals = (Counter({symbol: PRIOR_COUNT / 2}) for symbol in usual)
    votes: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for number in _quantities(text, flags, languages.source):
        fraction = _DECIMAL + number.decimals if number.decimals else ""
        if found := re.search(rf"(?<![\d.,]){_GROUP.join(number.groups)}{fraction}(?![.,]?\d)", targets[number.row]):
            converted = found[0] != number.written
            for key in (number.setting, *number.neighbours):
                votes[key][converted] += 1
            groups.update(found.groups()[: converted and len(number.groups) > 1])
            decimals.update(found.groups()[-1:] if converted and fraction else ())
    return NumberStyle(groups.most_common(1)[0][0], decimals.most_common(1)[0][0], dict(votes))


def convert_numbers(text: Text, flags: np.ndarray, language: str, style: NumberStyle) -> Iterator[Given]:
    for number in _quantities(text, flags, language):
        converted = style.group.join(number.groups) + (number.decimals and style.decimal + number.decimals)
        probability = _converting(number, style.votes)
        clear = max(probability, 1 - probability) >= CLEAR or converted == number.written
        doubt = "" if clear else f"It is not clear whether {number.written} stays as it is or becomes {converted}."
        yield Given(number.place, number.place + 1, converted if probability > 0.5 else number.written, doubt)


def with_signs(numbers: Iterable[Given], flags: np.ndarray, forms: Sequence[str]) -> list[Given]:
    """A sign and its number become one, be that among `numbers` or not."""
    found = {number.first: number for number in numbers}
    for sign in np.flatnonzero(flags & (NUMERIC | PUNCT | INSIDE) == NUMERIC | PUNCT).tolist():
        number = found.pop(sign + 1, Given(sign + 1, sign + 2, forms[sign + 1]))
        found[sign] = number._replace(first=sign, text=forms[sign] + number.text)
    return list(found.values())


def _converting(number: Quantity, votes: dict[str, list[int]]) -> float:
    """Each neighbour moves the odds of the number's setting by its own evidence."""

    def share(key: str, expected: float) -> float:
        kept, converted = votes.get(key, (0, 0))
        return (converted + PRIOR_COUNT * expected) / (kept + converted + PRIOR_COUNT)

    def log_odds(probability: float) -> float:
        return log(probability / (1 - probability))

    usual = share(number.setting, PRIORS[number.setting])
    total = log_odds(usual) + sum(log_odds(share(key, usual)) - log_odds(usual) for key in number.neighbours)
    return 1 / (1 + exp(-total))


def _symbols(language: str) -> tuple[str, str] | None:
    locale = locale_of(language)
    return (get_group_symbol(locale), get_decimal_symbol(locale)) if locale else None


def _quantities(text: Text, flags: np.ndarray, language: str) -> Iterator[Quantity]:
    if not (symbols := _symbols(language)):
        return
    group, decimal = map(re.escape, symbols)
    shape, labels = (
        re.compile(rf"([1-9]\d{{0,2}}(?:{group}\d{{3}})+|\d+)(?:{decimal}(\d+))?"),
        listed(language, "labels"),
    )
    shapes = {word: shape.fullmatch(text.vocabulary[word]) for word in np.flatnonzero(text.kinds == NUMBER).tolist()}
    found = {word: parts for word, parts in shapes.items() if parts and not parts[0].isdecimal()}
    tokens, starts = text.tokens
    places = np.flatnonzero(np.isin(tokens, list(found)) & (flags & DATE == 0))
    for place, row in zip(places.tolist(), text.tokens.row_at(places).tolist(), strict=True):
        parts, first, ends = found[tokens[place]], starts[row], place + 1 == starts[row + 1]
        earlier = range(place - 1, max(first, place - LOOK_BACK) - 1, -1)
        head = next((k for k in earlier if not flags[k] & (PUNCT | COPIED | CONJUNCTION)), None)
        before = "" if head is None else text.vocabulary[tokens[head]]
        after, following = ("", PUNCT) if ends else (text.vocabulary[tokens[place + 1]], flags[place + 1])
        groups = re.findall(r"\d+", parts[1])
        if before in labels.split():
            setting = "label"
        elif (
            groups[1:]
            or groups == ["0"]
            or after == "%"
            or (place > first and len(after) <= 3 and not following & PUNCT)
        ):
            setting = "measure"
        elif (place == first and following & (CAPITAL | PUNCT) and not ends) or (
            place > first and flags[place - 1] & (CAPITAL | JOINT)
        ):
            setting = "name"
        else:
            setting = "bare"
        yield Quantity(
            place, row, parts[0], groups, parts[2] or "", setting, (f"{before} {setting}:", f":{setting} {after}")
        )
