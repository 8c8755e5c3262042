"""What an aligner has learned from one corpus, kept to give it a head start on another."""

import io
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tmplx.alignment.estimates import CLASSES
from tmplx.alignment.hmm import TAPS
from tmplx.corpus.pair import Languages
from tmplx.errors import TmplxError
from tmplx.files import replacing

FORMAT, VERSION = "tmplx aligner", 1
JUMPS = (2, CLASSES + 1, TAPS + 1)


class Prior(NamedTuple):
    source: dict[str, int]  # how often each word was used
    target: dict[str, int]
    pairs: np.ndarray  # rows of a source word's number, a target word's number and their count, in the sweep's units
    jumps: np.ndarray


NO_PRIOR = Prior({}, {}, np.zeros((0, 3), np.int64), np.zeros(JUMPS, np.int64))


def save_prior(path: Path, prior: Prior, languages: Languages) -> None:
    header = {"format": FORMAT, "version": VERSION, "languages": languages, "words": [prior.source, prior.target]}
    with replacing(path) as file:
        text = np.frombuffer(json.dumps(header).encode(), np.uint8)
        np.savez_compressed(file, header=text, pairs=prior.pairs, jumps=prior.jumps)


def parse_prior(content: bytes, name: str) -> tuple[Prior, Languages]:
    """A language that the model does not know is empty."""
    damaged = TmplxError(f"{name} is damaged, or is not a model that --save-model wrote.")
    try:
        with np.load(io.BytesIO(content)) as arrays:
            header = json.loads(arrays["header"].tobytes())
            if header["format"] == FORMAT and header["version"] != VERSION:
                raise TmplxError(f"{name} was saved by another version of tmplx. Save it again with --save-model.")
            source, target = header["words"]
            prior, languages = Prior(source, target, arrays["pairs"], arrays["jumps"]), Languages(*header["languages"])
        sound = header["format"] == FORMAT and _is_sound(prior) and all(isinstance(code, str) for code in languages)
    except TmplxError:
        raise
    except Exception as error:  # NumPy, zipfile and zlib tell many kinds of damage apart
        raise damaged from error
    if not sound:
        raise damaged
    return prior, languages


def _is_sound(prior: Prior) -> bool:
    """Kernels do not check their indexes."""
    sides, arrays = (prior.source, prior.target), (prior.pairs, prior.jumps)
    return (
        all(isinstance(uses, int) and 0 <= uses < 1 << 48 for side in sides for uses in side.values())
        and all(array.dtype == np.int64 and ((array >= 0) & (array < 1 << 56)).all() for array in arrays)
        and (prior.pairs.shape[1:], prior.jumps.shape) == ((3,), JUMPS)
        and bool((prior.pairs[:, :2] < list(map(len, sides))).all())
    )
