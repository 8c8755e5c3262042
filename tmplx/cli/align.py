import os
from pathlib import Path

import click

from tmplx.cli import options
from tmplx.cli.terminal import counted, say, showing_progress
from tmplx.corpus.pair import Languages
from tmplx.errors import TmplxError
from tmplx.files import refuse_overwriting, write_lines


@click.command()
@click.argument("files", nargs=2, type=options.PATH, metavar="SOURCE TARGET")
@options.source
@options.target
@options.prior
@options.glossary
@options.save_model
@options.pretokenized
@options.encoding
@options.jobs
@options.output("Pharaoh links, a line for each pair")
@click.option("--tokens", type=options.PATH, help="Also write the tokens that the links count, as `source ||| target`.")
def align(
    files: tuple[Path, Path],
    source: str | None,
    target: str | None,
    prior: Path | None,
    glossary: Path | None,
    save_model: Path | None,
    pretokenized: bool,
    encoding: str | None,
    jobs: int | None,
    output: Path,
    tokens: Path | None,
) -> None:
    """Link the words of two line-parallel files."""
    from tmplx.alignment.aligner import align_lines
    from tmplx.alignment.hints import read_hints
    from tmplx.alignment.links import to_pharaoh
    from tmplx.alignment.saved_model import write_model
    from tmplx.compute.workers import Workers
    from tmplx.corpus.bitext import LONGEST
    from tmplx.corpus.lines import read_parallel
    from tmplx.corpus.pair import Pair
    from tmplx.corpus.stored_spans import tokenise_stored

    languages = _languages(files, (source, target)) if prior or glossary or save_model else Languages("", "")
    hints = read_hints(prior, glossary, languages)
    outputs = [path for path in (output, tokens, save_model) if path]
    for path in outputs:
        refuse_overwriting(path, [*files, *hints.files])
    if len(set(map(os.path.realpath, outputs))) < len(outputs):
        raise TmplxError("Any two of -o, --tokens and --save-model must name two different files.")
    lines = read_parallel(*files, encoding)
    left, right = tokenise_stored(list(map(Pair, *lines)), pretokenized)
    with showing_progress() as progress:
        links, learned, too_long = align_lines(left, right, Workers(jobs, progress), hints)
    write_lines(output, to_pharaoh(links))
    if tokens:
        write_lines(tokens, map("{} ||| {}".format, left.spaced(lines[0]), right.spaced(lines[1])))
    if save_model:
        write_model(save_model, learned, languages)
    say(f"Wrote {counted(len(links.values), 'link')} for {counted(links.size, 'pair')} to {output}.")
    if too_long:
        say(f"Left {counted(too_long, 'pair')} of over {LONGEST} tokens without links.")


def _languages(files: tuple[Path, Path], named: tuple[str | None, str | None]) -> Languages:
    from tmplx.corpus.discover import language_in_name
    from tmplx.corpus.read import language_tag

    return Languages(*(language_tag(code or language_in_name(file)) for code, file in zip(named, files, strict=True)))
