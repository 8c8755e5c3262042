"""`tmplx study`."""

import textwrap
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import click

from tmplx.cli import options
from tmplx.cli.terminal import printable, say, showing_progress
from tmplx.errors import TmplxError
from tmplx.files import refuse_overwriting
from tmplx.pipeline.settings import Settings


class Study(NamedTuple):
    module: str  # in tmplx.studies, where a function has the study's name
    sentences: int | None = None  # by default; Elita's number where she has one


STUDIES = {
    "measures": Study("measures", 100),
    "thresholds": Study("counts", 100),
    "size": Study("counts", 2000),
    "genres": Study("counts", 100),
    "index": Study("counts", 100),
    "extraction": Study("trials", 100),
    **dict.fromkeys(("quality", "support", "order", "variables", "semantics"), Study("trials")),
}


@click.command()
@click.argument("name", type=click.Choice(list(STUDIES)), metavar="NAME")
@options.files
@click.option(
    "-n",
    "--sentences",
    type=click.IntRange(2, 2**31),
    help="Take the first so many of each text.  [default: 100; 2,000 for size; all for held-out studies]",
)
@click.option("--shuffle", is_flag=True, help="Mix the lines first, always in the same way. For files that are sorted.")
@options.cw
@options.oc
@options.semantics
@options.source
@options.target
@options.encoding
@click.option("-o", "--output", "outputs", type=options.OUTPUT, multiple=True, help=".csv, .png or .svg. Repeatable.")
@options.jobs
def study(
    name: str,
    files: tuple[Path, ...],
    sentences: int | None,
    shuffle: bool,
    cw: int,
    oc: float,
    semantics: str | None,
    source: str | None,
    target: str | None,
    encoding: str | None,
    outputs: tuple[Path, ...],
    jobs: int | None,
) -> None:
    """Repeat one of Elita's experiments on your own text.

    \b
    These count similar sentences. FILES are texts with a sentence a line,
    or corpora, which count as two texts:
      measures    the candidates of each measure, and their overlap
      thresholds  by CW and OC
      size        by the number of sentences
      genres      several texts side by side
      index       comparisons with and without the index

    \b
    These take one or more corpora. All but the first try templates on a
    held-out tenth:
      extraction  fragments and full templates, beside the baseline's
      quality     which measure gives the best templates
      support     must a template rest on two pairs?
      order       which sentence to generalise when word order differs
      variables   should a variable hold one token only?
      semantics   what the relations of --semantics gain, by default wordnet
    """
    from tmplx.compute.workers import Workers
    from tmplx.studies import charts
    from tmplx.studies.elita import samples

    if semantics is not None and name != "semantics":
        raise TmplxError("--semantics is for `tmplx study semantics`.")
    settings, chosen = Settings(cw=cw, oc=oc), STUDIES[name]
    if name == "semantics":
        settings = settings.changed(semantics=semantics or "wordnet")
    inputs = [file for path in files for file in (path, *path.rglob("*"))]
    for output in outputs:
        charts.is_chart(output)
        refuse_overwriting(output, inputs)
    read = samples.read_corpora if chosen.module == "trials" else samples.read_texts
    given = read(files, samples.Reading(source, target, encoding, sentences or chosen.sentences, shuffle))
    conduct = getattr(import_module(f"tmplx.studies.elita.{chosen.module}"), name)
    with showing_progress() as progress:
        report = conduct(given, settings, Workers(jobs, progress))
    click.echo("\n".join(map(printable, [report.title, "", *report.table.lines()])))
    if report.remark:
        click.echo("\n" + textwrap.fill(report.remark, 100))
    for output in outputs:
        report.write(output)
        say(f"Wrote {output}.")
