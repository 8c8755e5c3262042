"""The pairs that are fit for mining, as tokens."""

import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tmplx.corpus.pair import Pair, is_blank
from tmplx.corpus.text import Text, tokenise
from tmplx.corpus.tokens import NUMBER, PLACEHOLDER

LONGEST = 500  # tokens on one side
LOPSIDED = 4  # times as many bytes on one side as on the other, once each has been given SLACK more
SLACK = 10
DRAW_FACTOR = 2654435761  # Knuth's. Any other hash would hold out other pairs, and so move every published figure.

REASONS = {
    1: "with an empty side",
    2: f"longer than {LONGEST} tokens",
    3: "repeated",
    4: "untranslated",
    5: "with sides of very different length",
}
MINED, BLANK, LONG, REPEATED, UNTRANSLATED, UNEVEN = range(6)

LONGEST_SYMBOL = 3  # letters of a unit or acronym, as in MB, kWh and US
_FOLDED_AWAY = re.compile("[ß²³¹⁰-₎]")  # Maße is not Masse, nor m² m2


class Bitext(NamedTuple):
    source: Text
    target: Text
    numbers: np.ndarray  # of the pairs that are mined, 1-based
    verdicts: np.ndarray  # for every pair that was read: MINED, or a key of REASONS

    def held_out(self, share: float, most: int) -> np.ndarray:
        """Marks some rows, by a hash of their source's words, so that pairs with the same source stay together."""
        words = self.source.words()
        hashes = np.array([zlib.crc32(word.encode(errors="replace")) for word in self.source.vocabulary], np.int64)
        draws = words.sums(hashes[words.values]) * DRAW_FACTOR % 2**32
        count = min(round(share * len(draws)), most)
        return draws <= np.sort(draws)[count - 1] if count else np.zeros(len(draws), bool)


def prepare(pairs: Sequence[Pair], pretokenized: bool = False) -> Bitext:
    sources, targets = [pair.source for pair in pairs], [pair.target for pair in pairs]
    source, target = tokenise(sources, pretokenized), tokenise(targets, pretokenized)
    as_source = target.ids_in(source)
    left, right = source.tokens.blobs(), target.tokens._replace(values=as_source[target.tokens.values]).blobs()
    # Bytes weigh scripts more evenly than characters do: one Chinese character stands for about three letters.
    sizes = np.array([[len(text.encode(errors="replace")) + SLACK for text in side] for side in (sources, targets)])
    faults = {
        BLANK: list(map(is_blank, pairs)),
        LONG: np.maximum(source.tokens.lengths, target.tokens.lengths) > LONGEST,
        REPEATED: _repeated(pairs, source, target, zip(left, target.tokens.blobs(), strict=True)),
        UNTRANSLATED: [
            left[row] == right[row] and _spelling(source, row, pair.source) == _spelling(target, row, pair.target)
            for row, pair in enumerate(pairs)
        ],
        UNEVEN: sizes.max(axis=0) > LOPSIDED * sizes.min(axis=0),
    }
    verdicts = np.select([np.array(found, bool) for found in faults.values()], list(faults), MINED).astype(np.uint8)
    rows = np.flatnonzero(verdicts == MINED)
    return Bitext(source.take(rows), target.take(rows), (rows + 1).astype(np.int32), verdicts)


def _repeated(pairs: Sequence[Pair], source: Text, target: Text, keys: Iterable[tuple[bytes, bytes]]) -> list[bool]:
    """`keys` are the folded tokens. Few pairs share theirs without being the same text, and only those are spelt."""

    def spellings(row: int) -> tuple[tuple[str, ...], ...]:
        left, right = ({text.vocabulary[token] for token in text.tokens.row(row).tolist()} for text in (source, target))
        return _spelling(source, row, pairs[row].source, right), _spelling(target, row, pairs[row].target, left)

    firsts: dict[tuple[bytes, bytes], int] = {}
    seen: dict[int, set[tuple[tuple[str, ...], ...]]] = defaultdict(set)
    repeated = []
    for row, key in enumerate(keys):
        first = firsts.setdefault(key, row)
        if first == row or pairs[first][:2] == pairs[row][:2]:
            repeated.append(first != row)
            continue
        known, own = seen[first], spellings(row)
        if not known:
            known.add(spellings(first))
        repeated.append(own in known)
        known.add(own)
    return repeated


def _spelling(text: Text, row: int, sentence: str, copied: Container[str] = ()) -> tuple[str, ...]:
    """A sentence's tokens, folded unless that could change their meaning. Names and code are `copied`."""
    forms, before = [], None
    for token, form in zip(text.tokens.row(row).tolist(), text.written(row, sentence), strict=True):
        folded, kind, inner_capital = text.vocabulary[token], text.kinds[token], form[1:] != form[1:].lower()
        symbol = len(form) <= LONGEST_SYMBOL and form.isalpha() and (inner_capital or before == NUMBER)
        name = folded in copied and form[0].isalpha() and (inner_capital or before is not None)
        if not (kind == PLACEHOLDER or symbol or name):
            form = form.lower() if _FOLDED_AWAY.search(form) else folded
        forms.append(unicodedata.normalize("NFC", form))
        before = kind
    return tuple(forms)
