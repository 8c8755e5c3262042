import gzip
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tmplx.cli import options
from tmplx.cli.convert import replacement_summary
from tmplx.cli.terminal import counted, say, showing_progress
from tmplx.errors import TmplxError
from tmplx.files import by_extension, refuse_overwriting, replacing

if TYPE_CHECKING:
    from tmplx.corpus.pair import Languages
    from tmplx.exchange.documents.document import Document, Filled
    from tmplx.exchange.translations import Results, Writer
    from tmplx.translate.translation import Translation

WARNINGS_SHOWN = 5


@click.command()
@click.argument("file", type=options.PATH)
@options.project
@options.output(".jsonl, .txt, .tmx, or FILE's own format. Without it, standard output", required=False)
@click.option("--min-confidence", type=click.FloatRange(0, 1), help="Less is a guess.  [default: the project's]")
@click.option("--guesses", is_flag=True, help="Put guesses into a PO or XLIFF file too, each with a mark in its text.")
@options.encoding
@options.jobs
def translate(
    file: Path,
    folder: Path,
    output: Path | None,
    min_confidence: float | None,
    guesses: bool,
    encoding: str | None,
    jobs: int | None,
) -> None:
    """Translate new text by filling templates.

    FILE has a sentence or paragraph a line; `-` is standard input. Or it is a PO or XLIFF file: then its empty
    targets are filled and marked for review, and all else in it stays as it is.
    """
    from tmplx.exchange.documents.inputs import own_extensions, read_document, read_segments
    from tmplx.exchange.translations import WRITERS, text_lines
    from tmplx.project.project import Project
    from tmplx.project.translator import Translator

    with Project(folder) as project:
        languages = project.languages
        cut_off = project.settings.min_confidence if min_confidence is None else min_confidence
        document = read_document(file, languages, encoding) if own_extensions(file) else None
        segments = document.segments if document else read_segments(file, encoding)
        write = output and _writer(output, languages, own_extensions(file))
        if guesses and (write or not document):
            raise TmplxError(
                "--guesses is for filling a PO or XLIFF file. Text and JSON Lines always have the guesses."
            )
        if output:
            refuse_overwriting(output, [file])
            project.refuse_overwriting(output)
        with showing_progress() as progress:
            translations = Translator(project, jobs, progress).translate([segment.message for segment in segments])

    results = list(zip(segments, translations, strict=True))
    remarks = [*_drafts(translations), *_warnings(results), *_passed_over(document)]
    if document and not write:
        filled = document.fill(translations, cut_off, guesses)
        _put(filled.data, output)
        say("\n".join([*_filling_summary(document, filled, cut_off), *remarks]))
        if output:
            say(f"Wrote {output}.")
        return
    say("\n".join([_tally(translations, cut_off), *remarks]))
    if output and write:
        written = write(output, languages, results, cut_off)
        what = counted(written.units, "unit") + ", the sure ones only," if write is WRITERS[".tmx"] else "them"
        say("\n".join([*replacement_summary(written.replaced), f"Wrote {what} to {output}."]))
    else:
        for line in text_lines(translations, cut_off):
            click.echo(line, color=True)  # or escape codes in the text would be taken out


def _writer(output: Path, languages: "Languages", own: list[str]) -> "Writer | None":
    """None for the input's own format."""
    from tmplx.exchange.documents.inputs import own_extensions
    from tmplx.exchange.translations import WRITERS

    if own and own_extensions(output) == own:
        return None
    return by_extension(output, dict.fromkeys(own) | WRITERS | {f".{languages.target.lower()}": WRITERS[".txt"]})


def _put(data: bytes, output: Path | None) -> None:
    if not output:
        click.echo(data, nl=False)
        return
    with replacing(output) as file:
        file.write(gzip.compress(data, mtime=0) if output.suffix.lower() == ".gz" else data)


def _tally(translations: Sequence["Translation"], cut_off: float) -> str:
    from tmplx.exchange.translations import is_sure

    texts = [each for each in translations if each.source.strip()]
    sure, none = sum(is_sure(each, cut_off) for each in texts), sum(each.target is None for each in texts)
    return (
        f"Of {counted(len(texts), 'segment')}: {sure:,} sure (confidence {cut_off:g} or more), "
        f"{len(texts) - sure - none:,} guessed, {none:,} without a translation."
    )


def _drafts(translations: Sequence["Translation"]) -> Iterator[str]:
    drafts = [each for each in translations if each.target is not None and each.origin != "memory"]
    if drafts:
        quality = sum(each.quality for each in drafts) / len(drafts)
        fuzzy = sum(each.origin == "fuzzy" for each in drafts)
        partial = f"; {fuzzy:,} of them a stored translation that could not be fully repaired" if fuzzy else ""
        yield f"Not in the corpus: {counted(len(drafts), 'draft')}, of mean quality {quality:.2f}{partial}."


def _warnings(results: "Results") -> Iterator[str]:
    """The commonest, each with the first line that has it."""
    lines: dict[str, list[int]] = defaultdict(list)
    for segment, each in results:
        for warning in each.warnings:
            lines[warning].append(segment.line)
    if lines:
        yield f"Not sure because of a warning: {counted(sum(bool(each.warnings) for _, each in results), 'segment')}."
    for warning, places in sorted(lines.items(), key=lambda item: -len(item[1]))[:WARNINGS_SHOWN]:
        more = f" and {len(places) - 1:,} more" if places[1:] else ""
        yield f"  Line {places[0]}{more}: {warning}"
    if len(lines) > WARNINGS_SHOWN:
        yield f"  And {counted(len(lines) - WARNINGS_SHOWN, 'other warning')}. An output in .jsonl has them all."


def _filling_summary(document: "Document[Any]", filled: "Filled", cut_off: float) -> Iterator[str]:
    guessed = f", {filled.guesses:,} guessed" if filled.guesses else ""
    yield (
        f"Filled {filled.sure + filled.guesses:,} of {counted(len(document.gaps), 'empty target')}, marked for review: "
        f"{filled.sure:,} sure (confidence {cut_off:g} or more){guessed}."
    )
    if filled.empty:
        yield f"Left empty: {_listed(filled.empty)}."
    if document.warning and filled.sure + filled.guesses:
        yield document.warning


def _passed_over(document: "Document[Any] | None") -> list[str]:
    return [f"Passed over: {_listed(document.passed_over)}."] if document and document.passed_over else []


def _listed(reasons: Counter[str]) -> str:
    return "; ".join(f"{count:,} {reason}" for reason, count in reasons.most_common())
