"""Why a template is doubtful, in plain sentences."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

FEW = 3  # examples; fewer prove little
MANY = 10  # from which more would hardly help
OFTEN = 0.2  # the share of the pairs that fit its source side


class Rival(NamedTuple):
    id: str
    target: str
    support: int


def sentences(flaws: Iterable[str]) -> list[str]:
    return [f"{flaw[0].upper()}{flaw[1:]}." for flaw in flaws]


def doubts_of(flaws: list[str], support: int, fits: int, rival: Rival | None) -> list[str]:
    """Of a template below the cut-off. There is always one."""
    return [*sentences(flaws), *_of_evidence(support, fits, rival)] or [_slighter(support, fits)]


def _of_evidence(support: int, fits: int, rival: Rival | None) -> Iterator[str]:
    if support < FEW:
        yield _few(support)
    if rival:
        yield f"It has a rival with {_examples(rival.support)}: “{rival.target}” ({rival.id})."
    if fits - support > OFTEN * fits:
        yield _otherwise(support, fits)


def _slighter(support: int, fits: int) -> str:
    if support < MANY:
        return _few(support)
    if support < fits:
        return _otherwise(support, fits)
    return "Its examples differ in capitals, or templates of its shape often fail in this corpus."


def _few(support: int) -> str:
    return f"It has only {_examples(support)}." if support else "It has no example in the corpus."


def _otherwise(support: int, fits: int) -> str:
    if fits == 1:
        return "The one pair that fits its source is translated otherwise."
    verb = "is" if fits - support == 1 else "are"
    return f"Of the {fits:,} pairs that fit its source, {fits - support:,} {verb} translated otherwise."


def _examples(count: int) -> str:
    return "one example" if count == 1 else f"{count:,} examples"
