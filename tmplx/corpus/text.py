"""One language's sentences as arrays of token ids."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged, offsets, ranges
from tmplx.corpus.tokens import ENCLOSED, PUNCTUATION, cut, fold, kind_of

BLOCK = 20_000  # sentences at a time, to bound the memory that their Python strings take

SPACE = re.compile(r"\s")
IS_SPACE = np.zeros(0x3002, bool)  # U+3000 is the last white space; the final entry stands for all beyond
IS_SPACE[[code for code in range(0x3001) if chr(code).isspace()]] = True


class Text(NamedTuple):
    vocabulary: list[str]  # folded
    kinds: np.ndarray  # of each entry of the vocabulary
    tokens: Ragged  # a row for each sentence
    spans: np.ndarray  # each token's first character in its sentence, and the one after its last
    capitals: np.ndarray  # whether each token begins with one

    def take(self, rows: np.ndarray) -> "Text":
        """Some sentences, in ascending order."""
        if len(rows) == self.tokens.size:
            return self
        places = ranges(self.tokens.starts[rows], self.tokens.lengths[rows])
        return self._replace(tokens=self.tokens.take(rows), spans=self.spans[places], capitals=self.capitals[places])

    @property
    def touching(self) -> np.ndarray:
        """For each token, whether it follows the one before it without white space."""
        return np.append(False, self.spans[1:, 0] == self.spans[:-1, 1])[: len(self.spans)]

    def words(self) -> Ragged:
        """The tokens that are not punctuation."""
        return self.tokens.where(self.kinds[self.tokens.values] != PUNCTUATION)

    def spans_of(self, row: int) -> list[list[int]]:
        return Ragged(self.spans, self.tokens.starts).row(row).tolist()

    def written(self, row: int, sentence: str) -> list[str]:
        return [sentence[begin:end] for begin, end in self.spans_of(row)]

    def characters(self, rows: np.ndarray, slots: np.ndarray) -> np.ndarray:
        """From the tokens of some slots in each row to their first character and end."""
        firsts = self.tokens.starts[rows][:, None]
        return np.stack([self.spans[firsts + slots["begin"], 0], self.spans[firsts + slots["end"] - 1, 1]], axis=2)

    def ids_in(self, other: "Text") -> np.ndarray:
        """For each entry of the vocabulary, its id in the other text, or -1."""
        ids = {token: number for number, token in enumerate(other.vocabulary)}
        return np.array([ids.get(token, -1) for token in self.vocabulary], np.int32)

    def spaced(self, sentences: Sequence[str]) -> Iterator[str]:
        """The sentences with one space between tokens, and none within."""
        for row, sentence in enumerate(sentences):
            yield " ".join("_".join(token.split()) for token in self.written(row, sentence))


def tokenise(sentences: Sequence[str], pretokenized: bool = False) -> Text:
    """With `pretokenized`, tokens are what white space separates."""
    ids: dict[str, int] = defaultdict(count().__next__)
    firsts = range(0, max(len(sentences), 1), BLOCK)
    blocks = (_tokenise_block(sentences[first : first + BLOCK], pretokenized, ids) for first in firsts)
    written, spans, lengths = map(np.concatenate, zip(*blocks, strict=True))
    folded: dict[str, int] = defaultdict(count().__next__)
    folded_ids = _numbers(map(folded.__getitem__, map(fold, ids)))
    kinds = np.zeros(len(folded), np.uint8)
    np.maximum.at(kinds, folded_ids, np.fromiter(map(kind_of, ids), np.uint8))  # "2" stays a number beside "²"
    capitals = np.fromiter((token[0].isupper() for token in ids), bool)[written]
    return Text(list(folded), kinds, Ragged(folded_ids[written], offsets(lengths)), spans, capitals)


def tokens_of(sentence: str, pretokenized: bool = False) -> list[str]:
    """One sentence's tokens, as written."""
    return tokenise([sentence], pretokenized).written(0, sentence)


def code_points(text: str) -> np.ndarray:
    """A read-only int32 for each character, lone surrogates included."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)


def _tokenise_block(
    sentences: Sequence[str], pretokenized: bool, ids: dict[str, int]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Chunks between white space repeat a lot, so each distinct one is cut once and the rest is array work."""
    text = "\n".join(sentences)
    if not pretokenized:
        text = ENCLOSED.sub(lambda token: SPACE.sub("\0", token[0]), text)
    space = IS_SPACE.take(code_points(f" {text} "), mode="clip")
    bounds = np.flatnonzero(space[1:] != space[:-1]).reshape(-1, 2)

    if pretokenized:
        tokens = _numbers(map(ids.__getitem__, text.split()))
    else:
        distinct: dict[str, int] = defaultdict(count().__next__)
        chunks = _numbers(map(distinct.__getitem__, text.split()))
        pieces = list(map(cut, distinct))
        counts = _numbers(map(len, pieces))
        firsts = offsets(counts)
        places = ranges(firsts[chunks], counts[chunks])
        tokens = _numbers(map(ids.__getitem__, chain.from_iterable(pieces)))[places]
        ends = offsets(_numbers(map(len, chain.from_iterable(pieces))))
        shifts = np.repeat(bounds[:, 0] - ends[firsts[chunks]], counts[chunks])
        bounds = np.stack([ends[places] + shifts, ends[places + 1] + shifts], axis=1)

    beginnings = offsets(_numbers(map(len, sentences)) + 1)
    lengths = np.diff(np.searchsorted(bounds[:, 0], beginnings))
    return tokens, (bounds - np.repeat(beginnings[:-1], lengths)[:, None]).astype(np.int32), lengths


def _numbers(values: Iterable[int]) -> np.ndarray:
    return np.fromiter(values, np.int32)
