"""Translations that are settled before the search."""

from typing import NamedTuple


class Given(NamedTuple):
    """Some source tokens, counted from the start of all the text, and what must stand for them."""

    first: int
    stop: int
    text: str
    doubt: str = ""  # if the source can be read in two ways
