"""Turn a sentence-aligned bilingual corpus into translation templates."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tmplx.errors import TmplxError as TmplxError
from tmplx.version import VERSION

if TYPE_CHECKING:
    from tmplx.api import extract as extract
    from tmplx.api import read as read
    from tmplx.corpus.pair import Pair as Pair
    from tmplx.exchange.templates.export import export as export
    from tmplx.project.explanation import explain as explain
    from tmplx.project.project import Project as Project
    from tmplx.project.records import Template as Template
    from tmplx.project.translator import Translator as Translator
    from tmplx.similarity.library import compare as compare
    from tmplx.similarity.library import search as search
    from tmplx.translate.translation import Translation as Translation

__version__ = VERSION

# Imported on first use, so that the command line starts quickly.
_HOMES = {
    "extract": "api",
    "read": "api",
    "compare": "similarity.library",
    "search": "similarity.library",
    "Pair": "corpus.pair",
    "export": "exchange.templates.export",
    "explain": "project.explanation",
    "Project": "project.project",
    "Template": "project.records",
    "Translation": "translate.translation",
    "Translator": "project.translator",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tmplx' has no attribute {name!r}")
    return getattr(import_module(f"tmplx.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*_HOMES, "TmplxError"]
