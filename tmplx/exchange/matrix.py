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


def write_npz(path: Path, blocks: Iterable[Rows]) -> int:
    """A CSR array as `scipy.sparse.save_npz` writes it. Returns the number of pairs."""
    # An array's header holds its length, so the two long ones wait in scratch files until that is known.
    with replacing(path) as file, _scratch(path) as columns, _scratch(path) as scores:
        lengths = []
        for rows in blocks:
            lengths.append(rows.lengths)
            columns.write(rows.columns.data)
            scores.write(rows.oc.data)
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


def write_tsv(path: Path, blocks: Iterable[Rows]) -> int:
    """A line for each pair, with 1-based line numbers. Returns the number of pairs."""
    pairs = 0
    with replacing(path) as file:
        file.write(b"line1\tline2\tcw\toc\n")
        for rows in blocks:
            owners = np.repeat(np.arange(len(rows.lengths)) + rows.first, rows.lengths)
            above = owners != rows.columns
            cells = (column[above].tolist() for column in (owners + 1, rows.columns + 1, rows.cw, rows.oc))
            file.writelines(map(b"%d\t%d\t%d\t%.4f\n".__mod__, zip(*cells, strict=True)))
            pairs += int(above.sum())
    return pairs


def _scratch(beside: Path) -> BinaryIO:
    return tempfile.TemporaryFile(dir=beside.parent)


WRITERS = {".npz": write_npz, ".tsv": write_tsv}
