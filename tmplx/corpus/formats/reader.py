"""What the readers of all formats have in common."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from tmplx.corpus.languages import direction, is_code
from tmplx.corpus.pair import Languages, Pair

T = TypeVar("T")

UNKNOWN = Languages("", "")
PAIR_IN_NAME = re.compile(r"(?<![^._ -])(?=([a-z]{2})-([a-z]{2})(?![^._ -]))")


class Stated(NamedTuple):
    """What a file says about its languages."""

    codes: Sequence[str] = ()
    source: str = ""


class Reader(ABC):
    format: str

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        self.files = [path]
        self.name = name_of(path)
        self.given_encoding = encoding
        # These are filled in while the pairs are read.
        self.encoding = ""
        self.warning = ""
        self.share_read = 0.0
        self.languages_seen: set[str] = set()

    @abstractmethod
    def stated(self) -> Stated:
        """The file's languages, as far as its beginning tells them."""

    @abstractmethod
    def pairs(self, languages: Languages) -> Iterator[Pair]:
        """The pairs in these languages. A side that is missing is empty."""

    def tracked(self, items: Sequence[T]) -> Iterator[T]:
        for done, item in enumerate(items):
            self.share_read = done / len(items)
            yield item

    def facing(self, stated: Languages, wanted: Languages) -> int:
        """Notes the languages of a bilingual text, and gives their `direction`."""
        self.languages_seen.update(stated)
        step = direction(stated, wanted)
        if not step:
            self.warning = f"text in {' and '.join(filter(None, stated))} was left out"
        return step


def name_of(path: Path) -> str:
    """A file's name need not be valid Unicode, but what is stored must be."""
    return str(path).encode(errors="replace").decode()


def bilingual(languages: Languages) -> Stated:
    return Stated([code for code in languages if code], languages.source)


def turned(pairs: Iterable[Pair], step: int) -> Iterator[Pair]:
    """The pairs as they are for a `direction` of 1, with their sides swapped for -1, and none for 0."""
    if step == 1:
        yield from pairs
    elif step == -1:
        for pair in pairs:
            tags = pair.target_tags, pair.source_tags
            # Plural forms are those of the target language, so they stay behind.
            yield Pair(pair.target, pair.source, pair.file, pair.line, *tags, pair.context, pair.date)


def languages_in_name(path: Path) -> Languages:
    """`en` and `de` for `manual.en-de.tsv`."""
    for source, target in PAIR_IN_NAME.findall(path.name):
        if source != target and is_code(source) and is_code(target):
            return Languages(source, target)
    return UNKNOWN


def reversed_by_name(path: Path, wanted: Languages) -> bool:
    """Whether a file that does not label its two columns has them the other way round, going by its name."""
    return direction(languages_in_name(path), wanted) == -1
