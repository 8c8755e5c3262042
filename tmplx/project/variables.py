"""A template's variables, with the fillers that its examples show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tmplx.corpus.marks import marks_of
from tmplx.corpus.pair import Pair
from tmplx.corpus.tokens import ENCLOSED, NUMBER, PLACEHOLDER, fold, kind_of
from tmplx.project.records import Filler, Variable
from tmplx.templates.pattern import Slot, Wording, slots_of

AGREEMENT = 0.9  # the share of its uses in which a variable must be of one kind

Span = tuple[int, int]
Spans = dict[Slot, Span]


class Example(NamedTuple):
    """A pair, with the characters that fill each slot of a template."""

    number: int
    pair: Pair
    source: Spans
    target: Spans
    spans: tuple[Span, Span]  # on each side, all that the template covers

    def fillers(self, side: int) -> dict[Slot, str]:
        text, spans = (self.pair.target, self.target) if side else (self.pair.source, self.source)
        mark = marks_of(*self.pair[:2])[side]
        return {
            slot: text[begin : mark.begin] + text[mark.end : end]
            if mark and begin < mark.begin < end
            else text[begin:end]
            for slot, (begin, end) in spans.items()
        }


def unpack(
    wording: Wording, pairs: Iterable[tuple[int, Pair]], spans: Sequence[int], fillers: Sequence[int]
) -> Iterator[Example]:
    """From the store's columns of these names."""
    left, right = list(slots_of(wording.source)), list(slots_of(wording.target))
    covered, filled = (zip(offsets[::2], offsets[1::2], strict=True) for offsets in (spans, fillers))
    for number, pair in pairs:
        whole = next(covered, (0, len(pair.source))), next(covered, (0, len(pair.target)))
        source, target = ({slot: next(filled) for slot in slots} for slots in (left, right))
        yield Example(number, pair, source, target, whole)


def variables_of(types: Sequence[str], examples: Iterable[Example]) -> list[Variable]:
    seen: dict[int, Counter[tuple[str, str]]] = defaultdict(Counter)
    for example in examples:
        source, target = _joined(example.fillers(0)), _joined(example.fillers(1))
        for number in source:
            seen[number][source[number], target[number]] += 1
    return [
        Variable(number, type or _kind(seen[number]), _ranked(seen[number])) for number, type in enumerate(types, 1)
    ]


def _ranked(fillers: Counter[tuple[str, str]]) -> list[Filler]:
    """The most frequent first, and of equals the shortest."""
    return sorted(
        (Filler(*texts, count) for texts, count in fillers.items()), key=lambda each: (-each.count, len(each.source))
    )


def _joined(fillers: dict[Slot, str]) -> dict[int, str]:
    whole: dict[int, str] = {}
    for (number, _), text in fillers.items():
        whole[number] = f"{whole[number]} … {text}" if number in whole else text
    return whole


def _kind(fillers: Counter[tuple[str, str]]) -> str:
    """Of a free variable."""
    kinds: Counter[str] = Counter()
    for texts, count in fillers.items():
        kinds[_filler_kind(*texts)] += count
    # A name may stay as it is in a phrase.
    shares = {"phrase": kinds["phrase"] + kinds["name"] * (kinds["phrase"] >= kinds["name"])}
    shares["copy"] = kinds["unit"] + kinds["name"]
    return next((kind for kind, count in shares.items() if count >= AGREEMENT * kinds.total()), "mixed")


@lru_cache(maxsize=1 << 16)
def _filler_kind(source: str, target: str) -> str:
    kind = kind_of(source) if " " not in source or ENCLOSED.fullmatch(source) else None
    if kind == NUMBER and kind_of(target) == NUMBER:
        return "unit"
    if fold(source) != fold(target):
        return "phrase"
    return "unit" if kind == PLACEHOLDER else "name"
