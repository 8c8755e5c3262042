"""The similarity matrix as a file. Rows are written as they come."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import numpy as np

from tmplx.compute.ragged import offsets
from tmplx.files import replacing
from tmplx.similarity.matrix import Rows
from tmplx.similarity.measures.shape import Similar

Block = Rows | Similar
"""Some rows, by CW and OC or by another measure. A matrix has at least one block, which may be empty."""


def write_npz(path: Path, blocks: Iterable[Block]) -> int:
    """A CSR array as `scipy.sparse.save_npz` writes it. Returns the number of pairs."""
    # An array's header holds its length, so the two long ones wait in scratch files until that is known.
    with replacing(path) as file, _scratch(path) as columns, _scratch(path) as scores:
        lengths = []
        for more_lengths, more_columns, more_scores in map(_sparse_rows, blocks):
            lengths.append(more_lengths)
            columns.write(more_columns.data)
            scores.write(more_scores.data)
        starts = offsets(np.concatenate(lengths))
        size, entries = len(starts) - 1, int(starts[-1])
        index_type = np.int32 if entries < 2**31 else np.int64
        small = {"indptr": starts.astype(index_type), "format": b"csr", "shape": (size, size), "_is_array": True}
        with zipfile.ZipFile(file, "w") as archive:
            for name, value in small.items():
                with archive.open(f"{name}.npy", "w") as member:
                    np.lib.format.write_array(member, np.asarray(value))
            for name, dtype, scratch in (("indices", np.int32, columns), ("data", np.float32, scores)):
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    header = {"descr": np.dtype(dtype).str, "fortran_order": False, "shape": (entries,)}
                    np.lib.format.write_array_header_1_0(member, header)
                    scratch.seek(0)
                    shutil.copyfileobj(scratch, member, 1 << 20)
    return entries - size


def write_tsv(path: Path, blocks: Iterable[Block]) -> int:
    """A line for each pair, with 1-based line numbers. Returns the number of pairs."""
    pairs = 0
    with replacing(path) as file:
        for number, table in enumerate(map(_table, blocks)):
            if not number:
                file.write("\t".join(table).encode() + b"\n")
            line = b"%d\t" * (len(table) - 1) + b"%.4f\n"
            file.writelines(map(line.__mod__, zip(*(column.tolist() for column in table.values()), strict=True)))
            pairs += len(table["line1"])
    return pairs


def _sparse_rows(block: Block) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows' lengths, and their entries' columns and scores. Each row has its diagonal entry first."""
    if isinstance(block, Rows):
        return block.lengths, block.columns, block.oc
    lengths = np.bincount(block.left - block.first, minlength=block.stop - block.first)
    firsts = offsets(lengths)[:-1]
    columns = np.insert(block.right.astype(np.int32), firsts, np.arange(block.first, block.stop))
    return lengths + 1, columns, np.insert(block.scores.astype(np.float32), firsts, 1)


def _table(block: Block) -> dict[str, np.ndarray]:
    """Columns by their headings, without the diagonal. The last one holds the score."""
    if isinstance(block, Similar):
        return {"line1": block.left + 1, "line2": block.right + 1, "score": block.scores}
    owners = np.repeat(np.arange(len(block.lengths)) + block.first, block.lengths)
    table = {"line1": owners + 1, "line2": block.columns + 1, "cw": block.cw, "oc": block.oc}
    above = owners != block.columns
    return {heading: column[above] for heading, column in table.items()}


def _scratch(beside: Path) -> BinaryIO:
    return tempfile.TemporaryFile(dir=beside.parent)


WRITERS = {".npz": write_npz, ".tsv": write_tsv}
