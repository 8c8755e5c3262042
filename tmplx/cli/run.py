import shlex
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tmplx.cli import options
from tmplx.cli.browse import template_lines
from tmplx.cli.convert import file_summary
from tmplx.cli.terminal import counted, say, showing_progress
from tmplx.errors import TmplxError
from tmplx.files import refuse_overwriting
from tmplx.pipeline.settings import METHODS, Settings

if TYPE_CHECKING:
    from tmplx.project.project import Project
    from tmplx.project.records import Summary

BEST_SHOWN = 5


@click.command()
@click.argument("files", nargs=-1, type=options.PATH)
@options.project
@options.source
@options.target
@click.option("--method", type=click.Choice(METHODS), default=Settings.method, help="baseline: by co-occurrence alone.")
@options.cw
@options.oc
@options.mining_measure
@options.semantics
@click.option("--neighbours", default=Settings.neighbours, help="How many nearest sentences each is compared with.")
@click.option("--min-confidence", default=Settings.min_confidence, help="The cut-off for exporting new templates.")
@click.option("--alignments", type=options.PATH, help="Pharaoh word links, a line for each pair, in place of our own.")
@options.prior
@options.glossary
@options.save_model
@options.pretokenized
@options.encoding
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Run the heavy steps on this Dask scheduler's workers.")
def run(
    files: tuple[Path, ...],
    folder: Path,
    source: str | None,
    target: str | None,
    alignments: Path | None,
    prior: Path | None,
    glossary: Path | None,
    save_model: Path | None,
    encoding: str | None,
    jobs: int | None,
    scheduler: str | None,
    **chosen: Any,
) -> None:
    """Mine templates from a corpus into a project.

    FILES are two line-parallel files, or any that `convert` reads. Without FILES, the project's own corpus is mined
    again, with its own settings but for those that you name.
    """
    from tmplx.alignment.hints import read_hints
    from tmplx.compute.cluster.connection import connected
    from tmplx.corpus.read import Corpus, FileReport
    from tmplx.project.project import Project
    from tmplx.project.run import run_again, run_files

    named = {name: value for name, value in chosen.items() if options.was_given(name)}
    skipped: list[Path] = []
    with _interruptible(), connected(scheduler) as client, showing_progress() as progress:
        if files:
            corpus = Corpus(files, source, target, encoding, progress)
            hints = read_hints(prior, glossary, corpus.languages, bool(alignments))
            summary = run_files(folder, corpus, Settings().changed(**named), alignments, jobs, progress, client, hints)
            skipped = corpus.skipped
        elif not Project.exists(folder) or source or target or alignments or encoding:
            raise TmplxError("Name the corpus, as in `tmplx run help.en help.de`.")
        else:
            with Project(folder) as project:
                hints = read_hints(
                    prior, glossary, project.languages, bool((prior or glossary) and project.given_links())
                )
                summary = run_again(project, project.settings.changed(**named), jobs, progress, client, hints)
        if save_model:
            refuse_overwriting(save_model, hints.files)
            with Project(folder) as project:
                project.save_model(save_model, jobs, progress)
    with Project(folder) as project:
        reports = [FileReport(*fields) for fields in summary.files]
        click.echo(
            "\n".join([*file_summary(reports, skipped), *_counts(project, summary), *_outlook(project, summary)])
        )


@contextmanager
def _interruptible() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        say("\nInterrupted. Nothing is lost: the same command resumes from the finished stages.")
        raise click.exceptions.Exit(128 + signal.SIGINT) from None


def _counts(project: "Project", summary: "Summary") -> Iterator[str]:
    settings = project.settings
    yield from summary.notes
    if summary.reused:
        yield (
            "Nothing has changed since the last run."
            if "all" in summary.reused
            else f"Reused: {', '.join(summary.reused)}."
        )
    saved = summary.possible_comparisons - summary.index_comparisons
    share = saved / max(summary.possible_comparisons, 1)
    rows = [
        (summary.pairs, f"pairs read, {' to '.join(project.languages)}"),
        *((count, f"  dropped: {reason}") for reason, count in summary.dropped.items()),
        (saved, f"comparisons saved by the index, {share:.0%} of {summary.possible_comparisons:,}"),
        (
            summary.similar_pairs,
            f"similar pairs at {settings.bar}, among the {settings.neighbours} nearest",
        ),
        (summary.fragments, "source fragments"),
        (summary.full, "of them became full templates"),
        *((count, f"  failed: {reason}") for reason, count in summary.failures.items()),
        (summary.templates, f"distinct templates to review, and {summary.folded:,} folded under them"),
        (summary.parts, "of them are parts of sentences"),
        (summary.confident, f"of them have a confidence of {settings.min_confidence:g} or more"),
        *[(summary.merged, "further wordings are merged into them")] * bool(settings.semantics),
    ]
    width = max(len(f"{count:,}") for count, _ in rows)
    yield ""
    yield from (f"{count:>{width},}  {label}" for count, label in rows)
    yield ""


def _outlook(project: "Project", summary: "Summary") -> Iterator[str]:
    if not summary.templates:
        yield f"No templates. {summary.advice}"
        return
    best = project.templates(limit=BEST_SHOWN)
    yield f"The best {counted(len(best), 'template')}:"
    yield from template_lines(best)
    place = f"-p {shlex.quote(str(project.folder))}"
    lower = "" if summary.confident else " --min-confidence 0"
    yield from ("", "Next:", f"  tmplx review {place}", f"  tmplx list {place}", f"  tmplx show {place} {best[0].id}")
    yield f"  tmplx export {place}{lower} -o templates.tmx"
