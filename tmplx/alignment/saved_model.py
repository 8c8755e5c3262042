"""What an aligner has learned from one corpus, kept to give it a head start on another."""

import io
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tmplx.alignment.estimates import CLASSES
from tmplx.alignment.hmm import FAR_JUMP
from tmplx.corpus.pair import Languages
from tmplx.errors import TmplxError
from tmplx.files import replacing

FORMAT, VERSION = "tmplx aligner", 1
JUMPS = (2, CLASSES + 1, FAR_JUMP + 1)  # the shape of the jump counts: by side, class and jump


class SavedModel(NamedTuple):
    source: dict[str, int]  # how often each word was used
    target: dict[str, int]
    pairs: np.ndarray  # rows of a source word's number, a target word's number and their count, times ONE_COUNT
    jumps: np.ndarray


NO_MODEL = SavedModel({}, {}, np.zeros((0, 3), np.int64), np.zeros(JUMPS, np.int64))


def write_model(path: Path, model: SavedModel, languages: Languages) -> None:
    header = {"format": FORMAT, "version": VERSION, "languages": languages, "words": [model.source, model.target]}
    with replacing(path) as file:
        text = np.frombuffer(json.dumps(header).encode(), np.uint8)
        np.savez_compressed(file, header=text, pairs=model.pairs, jumps=model.jumps)


def parse_model(content: bytes, name: str) -> tuple[SavedModel, Languages]:
    """A language that the model does not know is empty."""
    damaged = TmplxError(f"{name} is damaged, or is not a model that --save-model wrote.")
    try:
        with np.load(io.BytesIO(content)) as arrays:
            header = json.loads(arrays["header"].tobytes())
            if header["format"] == FORMAT and header["version"] != VERSION:
                raise TmplxError(f"{name} was saved by another version of tmplx. Save it again with --save-model.")
            source, target = header["words"]
            model = SavedModel(source, target, arrays["pairs"], arrays["jumps"])
            languages = Languages(*header["languages"])
        sound = header["format"] == FORMAT and _is_sound(model) and all(isinstance(code, str) for code in languages)
    except TmplxError:
        raise
    except Exception as error:  # NumPy, zipfile and zlib tell many kinds of damage apart
        raise damaged from error
    if not sound:
        raise damaged
    return model, languages


def _is_sound(model: SavedModel) -> bool:
    """Kernels do not check their indexes."""
    sides, arrays = (model.source, model.target), (model.pairs, model.jumps)
    return (
        all(isinstance(uses, int) and 0 <= uses < 1 << 48 for side in sides for uses in side.values())
        and all(array.dtype == np.int64 and ((array >= 0) & (array < 1 << 56)).all() for array in arrays)
        and (model.pairs.shape[1:], model.jumps.shape) == ((3,), JUMPS)
        and bool((model.pairs[:, :2] < list(map(len, sides))).all())
    )
