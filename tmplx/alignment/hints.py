"""What the user knows before aligning: a saved model and a glossary."""

import base64
import hashlib
import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tmplx.corpus.languages import direction
from tmplx.corpus.pair import Languages, Pair, is_blank
from tmplx.corpus.read import Corpus
from tmplx.errors import TmplxError


class Hints(NamedTuple):
    """Holds the files' content, so that a project can do without them."""

    model: bytes = b""
    glossary: Sequence[Sequence[str]] = ()  # a source and a target term each
    files: Sequence[Path] = ()

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.glossary).encode() + self.model).hexdigest()

    def over(self, earlier: "Hints") -> "Hints":
        return Hints(self.model or earlier.model, self.glossary or earlier.glossary, self.files)

    def stored(self) -> list[Any]:
        return [base64.b64encode(self.model).decode(), self.glossary]

    @staticmethod
    def restored(stored: list[Any] | None) -> "Hints":
        return Hints(base64.b64decode(stored[0]), stored[1]) if stored else NO_HINTS


NO_HINTS = Hints()


def read_hints(
    prior: str | os.PathLike[str] | None,
    glossary: str | os.PathLike[str] | Iterable[Pair] | None,
    languages: Languages,
    links_given: bool = False,
) -> Hints:
    if links_given and (prior is not None or glossary is not None):
        raise TmplxError("A prior or a glossary guides our own aligner, so it has no use beside given alignments.")
    files = [] if prior is None else [Path(prior)]
    model = b"" if prior is None else _read_model(Path(prior), languages)
    if isinstance(glossary, str | os.PathLike):
        glossary = Corpus([Path(glossary)], *languages, need_languages=False)
        files += glossary.files
    return Hints(model, sorted({pair[:2] for pair in glossary or () if not is_blank(pair)}), files)


def _read_model(path: Path, languages: Languages) -> bytes:
    from tmplx.alignment.saved_model import parse_model

    try:
        content = path.read_bytes()
    except OSError as error:
        raise TmplxError(f"Cannot read {path}: {error.strerror or error}.") from error
    _, known = parse_model(content, str(path))
    if (way := direction(known, languages)) != 1:
        has, needs = (" to ".join(code or "an unnamed language" for code in both) for both in (known, languages))
        remedy = "Swap the sides of one of the two." if way else "Use a model of its languages."
        raise TmplxError(f"{path} is a model for {has}, but the corpus is {needs}. {remedy}")
    return content
