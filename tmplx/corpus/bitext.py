"""The pairs that are fit for mining, as tokens."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tmplx.corpus.pair import Pair, is_blank
from tmplx.corpus.text import Text, tokenise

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
    firsts: dict[tuple[bytes, bytes], int] = {}
    keys = zip(left, target.tokens.blobs(), strict=True)
    # Bytes weigh scripts more evenly than characters do: one Chinese character stands for about three letters.
    sizes = np.array([[len(text.encode(errors="replace")) + SLACK for text in side] for side in (sources, targets)])
    faults = {
        BLANK: list(map(is_blank, pairs)),
        LONG: np.maximum(source.tokens.lengths, target.tokens.lengths) > LONGEST,
        REPEATED: [firsts.setdefault(key, row) != row for row, key in enumerate(keys)],
        UNTRANSLATED: list(map(bytes.__eq__, left, right)),
        UNEVEN: sizes.max(axis=0) > LOPSIDED * sizes.min(axis=0),
    }
    verdicts = np.select([np.array(found, bool) for found in faults.values()], list(faults), MINED).astype(np.uint8)
    rows = np.flatnonzero(verdicts == MINED)
    return Bitext(source.take(rows), target.take(rows), (rows + 1).astype(np.int32), verdicts)
