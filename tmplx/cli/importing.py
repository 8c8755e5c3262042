"""`tmplx import`."""

from pathlib import Path

import click

from tmplx.cli import options
from tmplx.cli.browse import arrow
from tmplx.cli.terminal import counted, say

CONFLICTS_SHOWN = 20


@click.command("import")
@click.argument("file", type=options.PATH)
@options.project
@click.option("--overwrite", is_flag=True, help="Where the project has decided otherwise, take the file's word.")
@options.encoding
def import_file(file: Path, folder: Path, overwrite: bool, encoding: str | None) -> None:
    """Take in the templates and decisions of an export.

    FILE is a .tmx, .jsonl, .csv or .xlsx file from `tmplx export`, of this project or another. In a spreadsheet, a
    reviewer may have changed the status, the note and the patterns, and added rows. `tmplx decide undo` takes an
    import back.
    """
    from tmplx.exchange.templates import importing
    from tmplx.project.project import Project

    with Project(folder) as project:
        report = importing.import_file(project, file, overwrite, encoding)
    outcomes = ", ".join(f"{count:,} {outcome}" for outcome, count in sorted(report.outcomes.items()))
    click.echo(f"Imported {counted(report.outcomes.total(), 'template')} from {file}: {outcomes or 'none'}.")
    if report.warning:
        say(report.warning)
    if report.conflicts:
        say(f"The project has decided otherwise on {len(report.conflicts):,}, and keeps that. --overwrite changes it.")
    for place, kept in report.conflicts[:CONFLICTS_SHOWN]:
        status = "replaced" if kept.replacement else kept.status
        say(f"  {place}: {kept.id} is {status}: {arrow(kept.source, kept.target)}")
