from pathlib import Path
from typing import Any

import click

from tmplx.cli import options
from tmplx.cli.terminal import counted, say, showing_progress
from tmplx.errors import TmplxError
from tmplx.files import by_extension, refuse_overwriting
from tmplx.pipeline.settings import Settings


@click.command()
@click.argument("file", type=options.PATH)
@options.cw
@options.oc
@options.measure(None, "Score by this measure, in place of CW and OC.")
@options.threshold
@options.measuring
@options.encoding
@options.output(".npz or .tsv")
def matrix(
    file: Path,
    cw: int,
    oc: float,
    measure: str | None,
    threshold: float | None,
    encoding: str | None,
    output: Path,
    **chosen: Any,
) -> None:
    """Write the similarity matrix of one language. FILE has a sentence a line."""
    refuse_overwriting(output, [file, *options.measure_inputs(chosen)])
    if measure is not None:
        if options.was_given("cw") or options.was_given("oc"):
            raise TmplxError("With --measure, --threshold takes the place of --cw and --oc.")
        pairs, size = _by_measure(file, encoding, output, measure, threshold, chosen)
    else:
        options.refuse_without_measure()
        pairs, size = _by_words(file, encoding, output, Settings(cw=cw, oc=oc), chosen)
    say(f"Wrote {counted(pairs, 'similar pair')} among {counted(size, 'sentence')} to {output}.")


def _by_words(
    file: Path, encoding: str | None, output: Path, settings: Settings, chosen: dict[str, Any]
) -> tuple[int, int]:
    from tmplx.compute.workers import Workers
    from tmplx.corpus.lines import read_lines
    from tmplx.corpus.text import tokenise
    from tmplx.exchange.matrix import WRITERS
    from tmplx.similarity.matrix import similar_rows

    write = by_extension(output, WRITERS)
    words = tokenise(read_lines(file, encoding), chosen["pretokenized"]).words()
    with showing_progress() as progress:
        rows = similar_rows(words, settings.cw, settings.oc, Workers(chosen["jobs"], progress))
        return write(output, rows), words.size


def _by_measure(
    file: Path, encoding: str | None, output: Path, name: str, threshold: float | None, chosen: dict[str, Any]
) -> tuple[int, int]:
    from tmplx.corpus.lines import read_lines
    from tmplx.exchange.matrix import WRITERS
    from tmplx.similarity.measures.registry import facts_of, prepare

    write, least = by_extension(output, WRITERS), facts_of(name).checked(threshold)
    with showing_progress() as progress:
        measure = prepare(name, read_lines(file, encoding), options.measure_options(progress, **chosen))
        return write(output, measure.above(least)), measure.size
