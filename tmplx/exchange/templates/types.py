"""The types of a template's variables in a cell or a property, as in `{1} number, {3} date`."""

import re
from collections.abc import Mapping, Sequence

from tmplx.errors import TmplxError
from tmplx.templates.pattern import MOST_SLOTS, TYPES, Slot

_TYPED = re.compile(r"\{(\d\d?)\}\s*(\w+)")


def write_types(types: Sequence[str]) -> str:
    return ", ".join(f"{Slot(number)} {type}" for number, type in enumerate(types, 1) if type)


def read_types(text: str) -> tuple[str, ...]:
    found = [_TYPED.fullmatch(item.strip()) for item in text.lower().split(",") if item.strip()]
    if not all(each and each[2] in TYPES for each in found):
        raise TmplxError(
            f"The types must read like '{{1}} number, {{2}} date, {{3}} placeholder', or be empty, not {text!r:.40}."
        )
    return in_order({int(each[1]): each[2] for each in found if each})


def in_order(kinds: Mapping[int, str]) -> tuple[str, ...]:
    """From the kinds of some variables. One that is no type leaves its variable free."""
    return tuple(kinds[number] if kinds.get(number) in TYPES else "" for number in range(1, MOST_SLOTS + 1))
