"""A sentence with its translation."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple


class Tag(NamedTuple):
    """An inline tag's native code, such as `<b>`, and its TMX type, such as `bold`."""

    code: str = ""
    type: str = ""


Tags = Mapping[str, Tag]
"""A segment's inline tags, by the token that stands for each in its text: `<1>`, `</1>` or `<2/>`."""

NO_TAGS: Tags = MappingProxyType({})

TAG_TOKEN = re.compile(r"</[0-9]{1,9}>|<[0-9]{1,9}/?>")
"""The shape of a tag's token. Text of this shape is a tag only if the segment's tags list it."""


class Plural(NamedTuple):
    """A gettext entry with all its plural forms."""

    msgid: str
    msgid_plural: str
    forms: tuple[str, ...]
    rule: str = ""  # the expression in its catalogue's `Plural-Forms`


class Pair(NamedTuple):
    source: str
    target: str
    file: str = ""
    line: int = 0  # in a file without lines, the number of the row or unit
    source_tags: Tags = NO_TAGS
    target_tags: Tags = NO_TAGS
    context: str = ""  # its msgctxt
    date: str = ""  # of its last change, in UTC and in TMX's form: 20240131T120000Z
    plural: Plural | None = None  # the entry that it is a form of


class Languages(NamedTuple):
    source: str
    target: str


def tag_records(tags: Tags) -> dict[str, dict[str, str]]:
    """As JSON has them."""
    return {token: tag._asdict() for token, tag in tags.items()}


def is_blank(pair: Pair) -> bool:
    """Whether a side holds nothing but inline tags and white space."""
    return _is_empty(pair.source, pair.source_tags) or _is_empty(pair.target, pair.target_tags)


def _is_empty(text: str, tags: Tags) -> bool:
    if tags:
        text = TAG_TOKEN.sub(lambda token: "" if token[0] in tags else token[0], text)
    return not text or text.isspace()
