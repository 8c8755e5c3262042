"""Libraries that the core install leaves out."""

from importlib import import_module
from typing import Any

from tmplx.errors import TmplxError

EXTRAS = {
    "distributed": "cluster",
    "huggingface_hub": "embedding",
    "onnxruntime": "embedding",
    "tokenizers": "embedding",
    "spacy": "events",
    "sklearn": "train",
}


def optional(module: str) -> Any:
    library = module.partition(".")[0]
    try:
        return import_module(module)
    except ImportError as error:
        raise TmplxError(
            f'This needs {library}. Install it, in tmplx\'s source folder, with: pip install ".[{EXTRAS[library]}]"'
        ) from error
