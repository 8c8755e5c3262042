"""Options that several commands share."""

from collections.abc import Callable
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tmplx.errors import TmplxError
from tmplx.pipeline.settings import RELATIONS, Settings
from tmplx.progress import Progress, silent

if TYPE_CHECKING:
    from tmplx.similarity.measures.shape import Options

PATH = click.Path(path_type=Path)
OUTPUT = click.Path(path_type=Path, dir_okay=False)

files = click.argument("files", nargs=-1, required=True, type=PATH)
project = click.option("-p", "--project", "folder", type=PATH, default="tmplx-project", help="The project's folder.")
source = click.option("-s", "--source", metavar="LANG", help="Source language, if the files do not say it.")
target = click.option("-t", "--target", metavar="LANG", help="Target language, if the files do not say it.")
encoding = click.option("--encoding", help="The files' encoding, if it is not UTF-8, UTF-16 or Windows-1252.")
pretokenized = click.option("--pretokenized", is_flag=True, help="Tokens are what white space separates.")
prior = click.option("--prior", type=PATH, help="A model from --save-model, to give the aligner a head start.")
glossary = click.option("--glossary", type=PATH, help="Known pairs of words or terms, in any two-column file.")
save_model = click.option("--save-model", type=OUTPUT, help="Also write what the aligner has learned, for --prior.")
folded = click.option("--folded", is_flag=True, help="Also the templates that add nothing to others.")
jobs = click.option("-j", "--jobs", type=click.IntRange(1), help="The most threads to use.  [default: one a core]")
cw = click.option("--cw", type=int, default=Settings.cw, help="The fewest common words of similar sentences.")
oc = click.option("--oc", type=float, default=Settings.oc, help="Their least overlap: CW / words of the shorter.")
threshold = click.option("--threshold", type=float, help="The least score that passes.  [default: the measure's own]")
semantics = click.option(
    "--semantics",
    metavar="RELATION,...",
    help=f"Count synonyms as common words, and merge templates by them. Some of: {', '.join(RELATIONS)}; or none.",
)


def _named_numbers(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, float]:
    weights = {}
    for setting in (part for text in given for part in text.split(",")):
        name, _, value = setting.partition("=")
        try:
            weights[name.strip()] = float(value)
        except ValueError:
            raise click.BadParameter(f"{setting!r} is not of the form NAME=NUMBER.") from None
    if not all(map(isfinite, weights.values())):
        raise click.BadParameter("A weight must be a finite number.")
    return weights


vectors = click.option("--vectors", multiple=True, metavar="NAME", help="Word vectors or an embedding model.")
corpus = click.option("--corpus", type=PATH, help="Text for a measure to learn from.  [default: the text compared]")
weights = click.option(
    "--weights", multiple=True, metavar="NAME=X,...", callback=_named_numbers, help="Settings of the measure."
)
language = click.option("--language", metavar="LANG", default="en", help="The language, for measures of meaning.")
keep_case = click.option("--keep-case", is_flag=True, help="Capitals differ from small letters.")


def measure(default: str | None, text: str) -> Callable[[Any], Any]:
    return click.option("--measure", metavar="NAME", default=default, help=f"{text} See `tmplx compare --list`.")


def mining_measure(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the options for the fields of `Settings` that concern a measure."""
    named = click.option(
        "--measure",
        metavar="NAME",
        callback=lambda context, option, name: None if name == "none" else name,
        help="Rank and filter neighbours by this measure (see `tmplx compare --list`), or `none` for CW and OC.",
    )
    for option in (keep_case, weights, corpus, vectors, threshold, named):
        command = option(command)
    return command


def measuring(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the options that `measure_options` takes."""
    for option in (jobs, pretokenized, keep_case, language, weights, corpus, vectors):
        command = option(command)
    return command


def measure_options(progress: Progress = silent, *, jobs: int | None, language: str, **chosen: Any) -> "Options":
    from tmplx.compute.workers import Workers
    from tmplx.corpus.read import language_tag
    from tmplx.similarity.measures.shape import Options

    return Options(language=language_tag(language), workers=Workers(jobs, progress), **chosen)


def measure_inputs(chosen: dict[str, Any]) -> list[Path]:
    """The files that a measure may read."""
    return [Path(name) for name in (chosen["corpus"], *chosen["vectors"]) if name]


def output(formats: str, required: bool = True) -> Callable[[Any], Any]:
    return click.option("-o", "--output", type=OUTPUT, required=required, help=f"The file to write: {formats}.")


def was_given(name: str) -> bool:
    """Whether the user typed this option of the current command."""
    return click.get_current_context().get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE


def refuse_without_measure() -> None:
    for name in filter(was_given, ("threshold", "vectors", "corpus", "weights", "language", "keep_case")):
        raise TmplxError(f"--{name.replace('_', '-')} needs --measure.")
