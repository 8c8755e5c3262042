from pathlib import Path
from typing import TYPE_CHECKING

import click

from tmplx.cli import options
from tmplx.cli.convert import replacement_summary
from tmplx.cli.terminal import counted, say
from tmplx.project.records import STATUSES

if TYPE_CHECKING:
    from tmplx.project.project import Project


@click.command()
@options.project
@options.output(".tmx, .jsonl, .csv or .xlsx")
@click.option("--status", type=click.Choice(STATUSES), help="Only templates with this status.")
@click.option(
    "--min-confidence", type=click.FloatRange(0, 1), help="The cut-off for new ones.  [default: the project's]"
)
@options.folded
@click.option("--placeholders", is_flag=True, help="In TMX, write variables as <ph> elements and not as text.")
def export(
    folder: Path, output: Path, status: str | None, min_confidence: float | None, folded: bool, placeholders: bool
) -> None:
    """Write the accepted templates, and the confident new ones.

    Rejected ones are written only with --status rejected, and never to TMX. `tmplx import` reads all four formats.
    """
    from tmplx.exchange.templates.export import export
    from tmplx.project.project import Project

    with Project(folder) as project:
        cut_off = project.settings.min_confidence if min_confidence is None else min_confidence
        accepted, new, replaced, rejected = export(project, output, status, cut_off, folded, placeholders)
        kinds = f"{accepted:,} accepted, and {new:,} new with a confidence of {cut_off:g} or more"
        total = accepted + new + rejected
        say(f"Wrote {counted(total, 'template')} to {output}: {'all rejected' if rejected else kinds}.")
        for line in replacement_summary(replaced) if total else [_why_none(project, status)]:
            say(line)


def _why_none(project: "Project", status: str | None) -> str:
    if project.summary.advice:
        return f"The project has no templates. {project.summary.advice}"
    if status in ("accepted", "rejected"):
        return f"No template has been {status} yet."
    if not (new := project.templates("new")):
        return "No template is new."
    best = max(template.confidence for template in new)
    return f"The best of {counted(len(new), 'new template')} has a confidence of {best:g}. Lower --min-confidence."
