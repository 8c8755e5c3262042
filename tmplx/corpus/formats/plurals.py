"""The plural forms of gettext: which numbers each is for, and how they are written as JSON."""

import gettext
import re
from functools import lru_cache

from tmplx.corpus.pair import Plural

NUMBERS = range(1001)  # those that msgfmt tries


def rule_in(header: str) -> str:
    """The expression of a `Plural-Forms` header."""
    rule = re.search(r"\bplural\s*=([^;]+)", header)
    return rule[1].strip() if rule else ""


@lru_cache(maxsize=256)
def numbers_by_form(rule: str, count: int) -> tuple[tuple[int, ...], ...] | None:
    """None if the rule is missing, or does not suit so many forms."""
    try:
        forms = list(map(gettext.c2py(rule), NUMBERS))
    except (ValueError, ArithmeticError, SyntaxError):  # such as the EXPRESSION of a template
        return None
    if not set(forms) <= set(range(count)):
        return None
    return tuple(tuple(number for number in NUMBERS if forms[number] == form) for form in range(count))


def numbers_of(rule: str, count: int, form: int) -> tuple[int, ...]:
    """Without a usable rule, the first of several forms is for 1, as in English."""
    if known := numbers_by_form(rule, count):
        return known[form]
    return (1,) if form == 0 and count > 1 else tuple(NUMBERS[1 + (count > 1) :])


@lru_cache(maxsize=256)
def main_forms(rule: str, count: int) -> tuple[int | None, int]:
    """The forms that translate msgid and msgid_plural: the one for 1, and the commonest of the others.

    The only form of a language without plurals holds for any number, as msgid_plural does.
    """
    if count == 1:
        return None, 0
    numbers = [numbers_of(rule, count, form) for form in range(count)]
    one = next(form for form in range(count) if 1 in numbers[form])
    return one, max((form for form in range(count) if form != one), key=lambda form: len(numbers[form]))


def plural_from(record: object) -> Plural | None:
    """None for anything that `Plural._asdict` does not give."""
    match record:
        case {"msgid": str(msgid), "msgid_plural": str(plural), "forms": [*forms], "rule": str(rule)} if forms:
            try:
                "".join([msgid, plural, rule, *forms]).encode()
            except (TypeError, UnicodeError):
                return None
            return Plural(msgid, plural, tuple(forms), rule)
    return None
