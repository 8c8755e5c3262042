"""Word links, and the Pharaoh format: a line for each pair, `i-j` for each link, 0-based and source first."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from tmplx.compute.ragged import Ragged, offsets
from tmplx.errors import TmplxError

Links = Ragged
"""For each pair, its links in order: a source and a target position each."""

_LINK = re.compile(r"[0-9]{1,9}-[0-9]{1,9}")
_LINE = re.compile(rf"\s*(?:{_LINK.pattern}(?:\s+|$))*")


def collect_links(pairs: np.ndarray, source: np.ndarray, target: np.ndarray, size: int) -> Links:
    """Sorts links that come in any order, and drops repeats."""
    keys = np.sort(pairs.astype(np.int64) << 32 | source.astype(np.int64) << 16 | target)
    keys = keys[np.diff(keys, prepend=-1) > 0]
    positions = np.stack([keys >> 16 & 0xFFFF, keys & 0xFFFF], axis=1).astype(np.int16)
    return Ragged(positions, offsets(np.bincount(keys >> 32, minlength=size)))


def places_of(links: Links, source_starts: np.ndarray, target_starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each link's source and target token, counted from the start of the corpus."""
    pairs, (i, j) = links.owners, links.values.T
    return source_starts[pairs] + i, target_starts[pairs] + j


def links_at(i: np.ndarray, j: np.ndarray, source: Ragged, target: Ragged) -> Links:
    """The reverse of `places_of`."""
    pairs = source.row_at(i)
    return collect_links(pairs, i - source.starts[pairs], j - target.starts[pairs], source.size)


def mirrored(links: Links) -> Links:
    """With source and target swapped."""
    return collect_links(links.owners, links.values[:, 1], links.values[:, 0], links.size)


def to_pharaoh(links: Links) -> Iterator[str]:
    width = int(links.values.max(initial=0)) + 1
    codes = links.values[:, 0].astype(np.int32) * width + links.values[:, 1]
    names = np.empty(width * width, object)
    for code in np.flatnonzero(np.bincount(codes)).tolist():
        names[code] = f"{code // width}-{code % width}"
    written = names[codes].tolist()
    return (" ".join(written[begin:end]) for begin, end in pairwise(links.starts.tolist()))


def from_pharaoh(
    lines: Sequence[str], numbers: np.ndarray, source_lengths: np.ndarray, target_lengths: np.ndarray, name: str
) -> Links:
    """Reads the lines with these 1-based numbers, for sentences with these numbers of tokens."""
    chosen = [lines[number - 1] for number in numbers.tolist()]
    for number, line in zip(numbers, chosen, strict=True):
        if not _LINE.fullmatch(line):
            wrong = next(item for item in line.split() if not _LINK.fullmatch(item))
            raise TmplxError(f"{name}, line {number}: {wrong[:40]!r} is not a link. A link looks like 0-1.")
    pairs = np.repeat(np.arange(len(chosen)), [line.count("-") for line in chosen])
    source, target = np.array(" ".join(chosen).replace("-", " ").split(), np.int64).reshape(-1, 2).T
    for link in np.flatnonzero((source >= source_lengths[pairs]) | (target >= target_lengths[pairs]))[:1]:
        pair = pairs[link]
        raise TmplxError(
            f"{name}, line {numbers[pair]}: the link {source[link]}-{target[link]} does not fit a pair of "
            f"{source_lengths[pair]} and {target_lengths[pair]} tokens. Links count from 0, source first. "
            "If they count what white space separates, add --pretokenized."
        )
    return collect_links(pairs, source, target, len(chosen))
