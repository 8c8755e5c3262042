"""Word vectors, from a text file as word2vec and GloVe write it, or from a sentence model."""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from tmplx.compute.workers import Workers
from tmplx.corpus.stream import BLOCK, opened
from tmplx.corpus.tokens import fold
from tmplx.errors import TmplxError
from tmplx.semantics.encoder import encoder, unit

SAMPLE = 300  # words of a model's vocabulary that show what all its vectors have in common


def is_file(name: str) -> bool:
    return Path(name).exists() and not Path(name).is_dir()


def word_vectors(name: str, words: Sequence[str], workers: Workers) -> np.ndarray:
    """A vector of length 1 for each folded word."""
    if is_file(name):
        found, dimensions = _read(Path(name), set(words), workers)
        rows = [found[word] if word in found else _random(word, dimensions) for word in words]
        return unit(np.array(rows, np.float32).reshape(len(words), dimensions))
    model = encoder(name)
    vectors = model.encode([*words, *model.sample(SAMPLE)], workers, "Embedding words")
    return unit(vectors[: len(words)] - vectors[len(words) :].mean(axis=0))


def _random(word: str, dimensions: int) -> np.ndarray:
    """The same for a word on any machine, so that a name which the file lacks still matches itself."""
    digest = hashlib.shake_128(word.encode(errors="surrogatepass")).digest(dimensions)
    return np.frombuffer(digest, np.uint8) - 127.5


def _lines(path: Path, workers: Workers) -> Iterator[bytes]:
    """Such files have gigabytes, so they are read piece by piece."""
    with opened(path) as stream:
        rest = b""
        while block := stream.read(BLOCK):
            workers.progress(f"Reading {path.name}", stream.share_read)
            *whole, rest = (rest + block).split(b"\n")
            yield from whole
            if len(rest) > BLOCK:
                raise _not_vectors(path)
        yield rest


def _read(path: Path, wanted: set[str], workers: Workers) -> tuple[dict[str, np.ndarray], int]:
    """An entry in small letters wins; otherwise the first, which is the commonest."""
    lines = ((number, line) for number, line in enumerate(_lines(path, workers), 1) if line.strip())
    number, line = next(lines, (1, b""))
    line = line.removeprefix(b"\xef\xbb\xbf")
    promised = 0
    if len(fields := line.split()) == 2 and all(map(bytes.isdigit, fields)):
        promised, dimensions = map(int, fields)
        number, line = next(lines, (number, b""))
    else:
        dimensions = len(fields) - 1
    if dimensions < 2 or _numbers(line.split()[1:], dimensions) is None:
        raise _not_vectors(path)

    found: dict[str, np.ndarray] = {}
    for place, entry in chain([(number, line)], lines):
        promised -= 1
        written = entry.split(None, 1)[0].decode(errors="replace")
        if (word := fold(written)) in wanted and (word == written or word not in found):
            fields = entry.split()[1:]
            if (vector := _numbers(fields[-dimensions:], dimensions)) is None:
                raise TmplxError(f"{path}, line {place}: there must be a word and {dimensions} numbers.")
            if len(fields) == dimensions:  # or else it is a phrase, as some of GloVe's entries are
                found[word] = vector
    if promised > 0:
        raise TmplxError(f"{path} is cut off: it lacks {promised:,} of the words that its first line counts.")
    if wanted and not found:
        logging.getLogger("tmplx").info(f"{path} has a vector for none of the words, so only equal words are alike.")
    return found, dimensions


def _numbers(fields: list[bytes], count: int) -> np.ndarray | None:
    try:
        vector = np.array(list(map(float, fields)))
    except ValueError:
        return None
    return vector if len(vector) == count and (abs(vector) < 1e15).all() else None


def _not_vectors(path: Path) -> TmplxError:
    return TmplxError(
        f"{path} is not a text file of word vectors: each line needs a word and its numbers, in UTF-8. "
        "word2vec's binary format is not read."
    )
