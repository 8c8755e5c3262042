"""The frames that an English word evokes, from FrameNet's index of lexical units."""

import re
from functools import cache
from pathlib import Path

from tmplx.semantics.bundle import Files
from tmplx.semantics.indexes import Arrays, indexed, pack_lines, unpack_lines
from tmplx.semantics.resources import FRAMENET
from tmplx.semantics.wordnet_tables import ADJECTIVE, ADVERB, NOUN, VERB

PARTS = {"n": NOUN, "v": VERB, "a": ADJECTIVE, "adv": ADVERB}
REMARK = re.compile(r"[ _]*(?:\(.*?\)+|\[.*?\])")


class FrameNet:
    def __init__(self, path: Path) -> None:
        self._units: dict[str, list[tuple[int | None, str]]] = {}
        arrays = indexed(FRAMENET, path, _build)
        for name, frame in zip(unpack_lines(arrays["names"]), unpack_lines(arrays["frames"]), strict=True):
            lemma, _, part = name.lower().rpartition(".")
            self._units.setdefault(REMARK.sub("", lemma).strip(), []).append((PARTS.get(part), frame))

    def frames(self, lemma: str, part: int | None = None) -> list[str]:
        """The names of a base form's frames. `WordNet.lemmas` gives both arguments for an inflected word."""
        return sorted({frame for own, frame in self._units.get(lemma.lower(), []) if part in (None, own)})


def _build(files: Files) -> Arrays:
    from tmplx.semantics.nltk_framenet import lexical_units

    names, frames = zip(*lexical_units(files), strict=True)
    return {"names": pack_lines(names), "frames": pack_lines(frames)}


_load = cache(FrameNet)


def framenet() -> FrameNet:
    """The FrameNet on this machine, loaded once."""
    return _load(FRAMENET.path())
