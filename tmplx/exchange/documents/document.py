"""What the formats that can be filled have in common."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from tmplx.corpus.pair import Languages
from tmplx.errors import TmplxError
from tmplx.exchange.documents.splicing import Edit, Original
from tmplx.exchange.translations import Segment, is_sure, marked
from tmplx.translate.translation import Translation

# Why a target is left as it is. Each follows a number in the summary.
TRANSLATED = "already translated"
LOCKED = "locked or not to be translated"
NO_TRANSLATION = "without a translation"
GUESS = "with only a guess (see --guesses)"


class Unfit(Exception):
    """The file cannot hold a translation. The message says why, to follow a number."""


@dataclass(eq=False)
class Gap:
    """An empty target. All its segments are filled, or none."""

    segments: list[Segment]


class Draft(NamedTuple):
    texts: list[str]  # for each segment, in the file's own syntax
    recalled: bool  # whether stored pairs gave them all


class Filled(NamedTuple):
    data: bytes
    sure: int
    guesses: int
    empty: Counter[str]


G = TypeVar("G", bound=Gap)


class Document(ABC, Generic[G]):
    original: Original

    def __init__(self) -> None:
        self.gaps: list[G] = []
        self.passed_over: Counter[str] = Counter()
        self.warning = ""

    @abstractmethod
    def written(self, gap: G, place: int, target: str) -> str:
        """The translation of a gap's segment in the file's syntax. Raises `Unfit`."""

    @abstractmethod
    def edits(self, drafts: Mapping[G, Draft]) -> Iterable[Edit]:
        """Those that put the drafts in, and mark them for review."""

    @property
    def segments(self) -> list[Segment]:
        return [segment for gap in self.gaps for segment in gap.segments]

    def fill(self, translations: Sequence[Translation], cut_off: float, guesses: bool) -> Filled:
        """`translations` are those of `segments`, in their order."""
        by_message = dict(zip((segment.message for segment in self.segments), translations, strict=True))
        drafts, guessed, empty = {}, 0, Counter[str]()
        for gap in self.gaps:
            found = [by_message[segment.message] for segment in gap.segments]
            sure = all(is_sure(each, cut_off) for each in found)
            if any(each.target is None for each in found):
                empty[NO_TRANSLATION] += 1
            elif not sure and not guesses:
                empty[GUESS] += 1
            else:
                try:
                    texts = [self.written(gap, place, marked(each, cut_off)) for place, each in enumerate(found)]
                except Unfit as reason:
                    empty[str(reason)] += 1
                else:
                    drafts[gap] = Draft(texts, all(each.origin == "memory" for each in found))
                    guessed += not sure
        data = self.original.spliced(self.edits(drafts)).encode(self.original.codec, "xmlcharrefreplace")
        return Filled(data, len(drafts) - guessed, guessed, empty)


def wrong_languages(path: Path, found: Iterable[Languages], wanted: Languages) -> TmplxError:
    ways = (
        " ".join(filter(None, [source and f"from {source}", target and f"into {target}"])) for source, target in found
    )
    return TmplxError(
        f"{path} is to be translated {' and '.join(ways)}, "
        f"but the project translates from {wanted.source} into {wanted.target}."
    )
