"""The similarity matrix of any measure as a file."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from tmplx.compute.ragged import offsets
from tmplx.exchange import matrix
from tmplx.files import replacing
from tmplx.similarity.matrix import Rows
from tmplx.similarity.measures.shape import Similar


def write_npz(path: Path, blocks: Iterable[Similar]) -> int:
    """Returns the number of pairs."""
    return matrix.write_npz(path, map(_with_diagonal, blocks))


def _with_diagonal(block: Similar) -> Rows:
    lengths = np.bincount(block.left - block.first, minlength=block.stop - block.first)
    firsts = offsets(lengths)[:-1]
    columns = np.insert(block.right.astype(np.int32), firsts, np.arange(block.first, block.stop))
    scores = np.insert(block.scores.astype(np.float32), firsts, 1)
    return Rows(block.first, lengths + 1, columns, cw=np.zeros(0), oc=scores)


def write_tsv(path: Path, blocks: Iterable[Similar]) -> int:
    """A line for each pair, with 1-based line numbers. Returns the number of pairs."""
    pairs = 0
    with replacing(path) as file:
        file.write(b"line1\tline2\tscore\n")
        for block in blocks:
            cells = (column.tolist() for column in (block.left + 1, block.right + 1, block.scores))
            file.writelines(map(b"%d\t%d\t%.4f\n".__mod__, zip(*cells, strict=True)))
            pairs += len(block.left)
    return pairs


WRITERS = {".npz": write_npz, ".tsv": write_tsv}
