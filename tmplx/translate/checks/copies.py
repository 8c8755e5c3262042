"""Checks of what a translation takes over: numbers, dates, placeholders and symbols."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from tmplx.corpus.placeholders import is_ordered, unnumbered
from tmplx.templates.annotate.flags import CLOSES, OPENS
from tmplx.translate.checks.drafts import Reading
from tmplx.translate.conventions.letter_case import LONGEST_SYMBOL

SPELLED_OUT = 12  # up to which a person may write a number as a word
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"(?:(?<![^\s(\[=<>≤≥])([-−–]))?(\d{1,3}(?:[.,'’\s]\d{3})+(?!\d)|\d+)")


def changed_numbers(source: Reading, target: Reading, reviewed: bool) -> Iterator[str]:
    old, new = _numbers(source), _numbers(target)
    if not old and not new:
        return
    lost, added = old - new, new - old
    if reviewed and not (lost and added):
        lost, added = (
            Counter(n for n in side if not (n[2:] == "" and 0 <= int(n) <= SPELLED_OUT)) for side in (lost, added)
        )
    yield from _differences(lost, added)


def _numbers(side: Reading) -> Counter[str]:
    """With their signs, and without their separators. A date is one."""
    if not _DIGIT.search(side.text):
        return Counter()
    dated = {k for date in side.dates for k in range(date.first, date.stop)}
    rest = list(side.text)
    for k, (begin, end) in enumerate(zip(side.begins, side.ends, strict=True)):
        if side.placeholders[k] or k in dated:
            rest[begin:end] = "_" * (end - begin)
    found = Counter("-" * bool(sign) + re.sub(r"\D", "", digits) for sign, digits in _NUMBER.findall("".join(rest)))
    for date in side.dates:
        month, day = (
            sorted([date.month, date.day]) if "/" in date.written and date.ambiguous else (date.month, date.day)
        )
        found["-".join(f"{field:02}" for field in (date.year, month, day) if field)] += 1
    return found


def changed_placeholders(source: Reading, target: Reading, reviewed: bool) -> Iterator[str]:
    """A person may change an address or an option, but not what a program fills in."""
    if not any(source.placeholders) and not any(target.placeholders):
        return
    old, new = (
        [
            token
            for token, kept in zip(side.written, side.placeholders, strict=True)
            if kept and (token[0] in "%{$" or not reviewed)
        ]
        for side in (source, target)
    )
    if old != new:
        wanted, given = _arguments(old), _arguments(new)
        if sorted(token for token, _ in wanted) == sorted(token for token, _ in given) and wanted != given:
            yield "The placeholders would take each other's arguments."
        else:
            before, after = (Counter(token for token, _ in side if token != "%%") for side in (wanted, given))
            written = [{unnumbered(token)[0]: token for token in side} for side in (old, new)]
            yield from _differences(
                *([own[t] for t in side] for own, side in zip(written, (before - after, after - before), strict=True))
            )


def _arguments(tokens: list[str]) -> list[tuple[str, int]]:
    """Each placeholder without its number, and the argument that it takes; 0 if it has a name."""
    found, ordered = set(), 0
    for token in tokens:
        ordered += is_ordered(token)
        found.add((token, ordered) if is_ordered(token) else unnumbered(token))
    return sorted(found)


def broken_brackets(source: Reading, target: Reading) -> Iterator[str]:
    """Quotation marks and tags too. One that only closes may be right, as in "a)"."""

    def faults(side: Reading) -> int:
        opening = [k for k, flags in enumerate(side.flags) if flags & OPENS]
        closing = {k for k, flags in enumerate(side.flags) if flags & CLOSES}
        return sum(k + 1 in closing for k in opening) + max(len(opening) - len(closing), 0)

    if (found := faults(target)) and found > faults(source):
        yield "A pair of brackets, quotation marks or tags is empty or not closed."


def changed_symbols(source: Reading, target: Reading, symbols: Iterable[int]) -> Iterator[str]:
    for k in symbols:
        if (
            source.written[k] not in target.written
            and source.folded[k] in target.folded
            and len(source.written[k]) <= LONGEST_SYMBOL
            and not source.placeholders[k]
        ):
            other = target.written[target.folded.index(source.folded[k])]
            if other not in source.written:
                yield f"The source has {source.written[k]}, and the translation {other}."


def _differences(lost: Iterable[str], added: Iterable[str]) -> Iterator[str]:
    if lost:
        yield f"The translation lacks {', '.join(lost)}."
    if added:
        yield f"The translation has {', '.join(added)}, which the source lacks."
