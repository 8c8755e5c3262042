"""spaCy's English tagger, parser and name recogniser."""

from functools import cache
from pathlib import Path
from typing import Any

from tmplx.extras import optional
from tmplx.semantics.resources import PARSER


def load_parser(path: Path) -> Any:
    spacy = optional("spacy")
    try:
        return spacy.load(path)
    except Exception as error:  # each of its components fails in a way of its own
        raise PARSER.unreadable(path) from error


_load = cache(load_parser)


def parser() -> Any:
    """The parser on this machine, loaded once."""
    optional("spacy")
    return _load(PARSER.path())
