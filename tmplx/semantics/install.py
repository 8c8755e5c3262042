"""Putting a resource into the data folder, whole or not at all."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from tmplx.errors import TmplxError
from tmplx.extras import optional
from tmplx.files import replacing
from tmplx.progress import Progress, silent
from tmplx.semantics.download import download
from tmplx.semantics.encoder import Encoder
from tmplx.semantics.framenet import FrameNet
from tmplx.semantics.parser import load_parser
from tmplx.semantics.resources import Resource, data_folder
from tmplx.semantics.thesaurus import Thesaurus
from tmplx.semantics.wordnet import WordNet

LOADERS: dict[str, Callable[[Path], object]] = {
    "wordnet": WordNet,
    "framenet": FrameNet,
    "openthesaurus": Thesaurus,
    "parser": load_parser,
}
LIBRARIES: dict[object, str] = {load_parser: "spacy", Encoder: "onnxruntime"}


def usable(resource: Resource) -> Path | None:
    """Where the resource is, if it is on this machine and loads."""
    with suppress(TmplxError):
        _loader(resource)(place := resource.path())
        return place
    return None


def install(resource: Resource, copy: Path | None = None, progress: Progress = silent) -> Path:
    """Fetches a resource, or takes it from `copy`. It replaces an earlier one only after it has loaded."""
    if library := LIBRARIES.get(_loader(resource)):
        optional(library)  # before a download that could not be checked
    folder = data_folder()
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".lock"), TemporaryDirectory(prefix=".part-", dir=folder) as name:
        scratch = Path(name)
        source, unpacked = copy or download(resource, scratch, progress), scratch / "new"
        progress("Checking", 0)
        try:
            _unpack(resource, source, unpacked)
            _loader(resource)(unpacked)
        except TmplxError as error:
            origin = str(copy or resource.address)
            raise TmplxError(str(error).replace(str(source), origin).replace(str(unpacked), origin)) from error
        if resource.home.exists():
            resource.home.rename(scratch / "old")
        unpacked.rename(resource.home)
    return resource.home


def _loader(resource: Resource) -> Callable[[Path], object]:
    return LOADERS.get(resource.name, Encoder)


def _unpack(resource: Resource, source: Path, folder: Path) -> None:
    with resource.files(source) as files:
        for name, read in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with replacing(folder / name) as file:
                file.write(read())
