"""Getting a resource's files from the network."""

import hashlib
import logging
import urllib.request
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError

from tmplx.corpus.limits import check_size
from tmplx.errors import TmplxError
from tmplx.extras import optional
from tmplx.progress import Progress
from tmplx.semantics.resources import HUB_NAME, Resource
from tmplx.version import VERSION

PATIENCE = 30  # seconds without an answer
BLOCK = 1 << 18


def download(resource: Resource, scratch: Path, progress: Progress) -> Path:
    """A file or folder inside `scratch`."""
    fetch = _from_hub if HUB_NAME.fullmatch(resource.address) else _from_url
    progress(f"Fetching {resource.address}", 0)
    return fetch(resource, scratch / resource.address.rpartition("/")[2], progress)


def _from_url(resource: Resource, path: Path, progress: Progress) -> Path:
    request = urllib.request.Request(resource.address, headers={"User-Agent": f"tmplx/{VERSION}"})
    try:
        with urllib.request.urlopen(request, timeout=PATIENCE) as response, path.open("wb") as file:
            size = response.length or 0
            while block := response.read(BLOCK):
                file.write(block)
                check_size(Path(path.name), file.tell())
                progress(f"Fetching {resource.address}", file.tell() / size if size else 0)
            if file.tell() < size:
                raise _failure(resource, "the connection broke off")
    except HTTPError as error:
        raise _failure(resource, f"the server answered {error.code}") from error
    except (OSError, HTTPException) as error:
        cause = getattr(error, "reason", error)
        raise _failure(resource, getattr(cause, "strerror", None) or str(cause).strip()) from error
    _verify(resource, path)
    return path


def _from_hub(resource: Resource, folder: Path, progress: Progress) -> Path:
    hub = optional("huggingface_hub")
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    optional("huggingface_hub.utils").disable_progress_bars()
    patterns = [*resource.needed, *resource.others]
    try:
        hub.snapshot_download(
            resource.address, revision=resource.revision or None, allow_patterns=patterns, local_dir=folder
        )
    except Exception as error:  # those of its HTTP library, which differs between versions, pass through
        status = getattr(getattr(error.__cause__ or error, "response", None), "status_code", None)
        reason = f"the Hub answered {status}" if status else "the Hub cannot be reached, or has no such model"
        raise _failure(resource, reason) from error
    _verify(resource, folder / "onnx" / "model.onnx")
    return folder


def _verify(resource: Resource, path: Path) -> None:
    if resource.sha256:
        with path.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != resource.sha256:
                raise _failure(resource, "what came has the wrong checksum")


def _failure(resource: Resource, reason: str) -> TmplxError:
    return TmplxError(
        f"Cannot fetch {resource.address}: {reason}. "
        f"Try again, or install a copy with: tmplx data get {resource.name} --from FILE"
    )
