"""The little that the translator is told of a language."""

import re
import tomllib
from collections.abc import Container
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError

from tmplx.corpus.languages import subtags
from tmplx.corpus.tokens import fold

_CONTRACTED = re.compile(r"\b[^\W\d]{1,8}['’][^\W\d]{1,2}\b")


@cache
def _table(language: str) -> dict[str, Any]:
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return tables.get(subtags(language)[0], {})


def listed(language: str, name: str) -> str:
    """An entry of languages.toml, or an empty one."""
    return _table(language).get(name, "")


def expanded(text: str, language: str, known: Container[str]) -> str:
    """With "is not" for "isn't", unless that is among the `known` words."""

    def full(found: re.Match[str]) -> str:
        word = found[0]
        if fold(word) in known or not (words := _table(language).get("expanded", {}).get(fold(word))):
            return word
        return words.upper() if word.isupper() else word[0] + words[1:]

    return _CONTRACTED.sub(full, text) if "'" in text or "’" in text else text


@cache
def locale_of(language: str) -> Locale | None:
    """With its region if Babel knows that, since Switzerland writes numbers unlike Germany."""
    for name in ("_".join(subtags(language)), subtags(language)[0]):
        try:
            return Locale.parse(name)
        except (UnknownLocaleError, ValueError):
            continue
    return None
