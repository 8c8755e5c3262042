"""Tests of optional things skip where those are absent, except in CI, which installs them all."""

import os

import pytest

from tmplx.errors import TmplxError
from tmplx.extras import optional
from tmplx.semantics.resources import RESOURCES

LIBRARIES = {"parser": ["spacy"], "embedding": ["onnxruntime", "tokenizers", "huggingface_hub"]}


def needs(*names):
    """Each name is a resource or a library."""
    try:
        for name in names:
            for library in LIBRARIES.get(name, []) if name in RESOURCES else [name]:
                optional(library)
            if name in RESOURCES:
                RESOURCES[name].path()
    except TmplxError as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(error))
