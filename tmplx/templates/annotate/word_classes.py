"""The few words of a language that are listed rather than learned: its closed classes, months and days."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError

from tmplx.corpus.languages import subtags
from tmplx.corpus.tokens import fold
from tmplx.templates.annotate.flags import AUXILIARY, CONJUNCTION, DETERMINER, NEGATION, PREPOSITION

CLASSES = {
    "determiner": DETERMINER,
    "preposition": PREPOSITION,
    "conjunction": CONJUNCTION,
    "auxiliary": AUXILIARY,
    "negation": NEGATION,
}


@cache
def _table(language: str) -> dict[str, Any]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return tables.get(subtags(language)[0], {})


def listed_words(language: str) -> dict[int, list[str]]:
    """By flag, for the classes that the language has a list of."""
    return {flag: fold(_table(language)[name]).split() for name, flag in CLASSES.items() if name in _table(language)}


def determiners_agree(language: str) -> bool:
    return _table(language).get("agreeing", True)


@cache
def calendar_names(language: str, field: str, width: str = "wide") -> dict[str, tuple[int, bool]]:
    """For each folded name of the "months" or "days": its number, and whether it is always written with a capital."""
    try:
        contexts = getattr(Locale.parse(subtags(language)[0]), field)
    except (UnknownLocaleError, ValueError):
        return {}
    names = [(name.rstrip("."), number) for context in contexts.values() for number, name in context[width].items()]
    return {
        fold(name): (number, name[0].isupper())
        for name, number in sorted(names)  # the lower-case form comes last, and wins
        if name.isalpha()
    }
