import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tmplx.cli import options
from tmplx.cli.terminal import counted, showing_progress

if TYPE_CHECKING:
    from tmplx.studies.evaluate import Band, Evaluation


@click.command()
@options.project
@click.option("--share", type=click.FloatRange(0.01, 0.5), default=0.1, help="The part to hold out, up to 5,000 pairs.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@options.jobs
def evaluate(folder: Path, share: float, as_json: bool, jobs: int | None) -> None:
    """Measure templates and translations on a held-out part of the project's corpus."""
    from tmplx.project.project import Project
    from tmplx.studies.evaluate import evaluate

    with Project(folder) as project, showing_progress() as progress:
        found = evaluate(project.pipeline(jobs, progress), share)
    click.echo(json.dumps(_plain(found), indent=2) if as_json else "\n".join(_report(found)))


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: _plain(part) for name, part in value.items()}
    return list(map(_plain, value)) if isinstance(value, list) else value


def _report(found: "Evaluation") -> Iterator[str]:
    templates = found.templates
    yield f"Mined {found.trained:,} pairs, and tried the result on {found.held_out:,} others."
    yield from ("", f"Templates ({templates.templates:,} at or above the cut-off)")
    yield f"  coverage {templates.coverage:>7.1%}  of the sentences fit one that fixes a third of their words"
    yield f"  fidelity {_share(templates.fidelity):>7}  of {templates.fitted:,} uses were translated as it says"
    yield f"  reach    {templates.reach:>7.1%}  of the target words are supplied by those"
    yield from ("", "Method         templates  coverage  fidelity   reach")
    for method, each in found.methods.items():
        yield f"  {method:<13}{each.templates:>9,}{each.coverage:>10.1%}{_share(each.fidelity):>10}{each.reach:>8.1%}"
    yield from _translations(found)
    yield from _calibration("templates", "held", found.template_bands)
    yield from _calibration("sentences", "right", found.translation_bands)


def _translations(found: "Evaluation") -> Iterator[str]:
    edits = found.edits
    yield from ("", "Translations   exactly right    chrF   edits")
    for name, figures, rate in (
        ("tmplx", found.translations, edits.translations),
        ("fuzzy match", found.fuzzy_match, edits.fuzzy_match),
    ):
        yield f"  {name:<13}{figures.exact:>13.1%}{figures.chrf:>8.1f}{'-' if rate is None else f'{rate:.1f}':>8}"
    yield (
        f"  Edits are per 100 target tokens, over {counted(edits.sentences, 'sentence')} "
        f"with a match of {edits.least_match:.0%} or more."
    )
    if found.quality_error is not None:
        yield f"  The stated quality is off by {found.quality_error:.3f} on average."


def _share(value: float | None) -> str:
    return "-" if value is None else f"{value:.1%}"


def _calibration(cases: str, right: str, bands: list["Band"]) -> Iterator[str]:
    if bands:
        yield from ("", f"Confidence {cases:>11}  stated{right:>8}")
    for band in bands:
        yield f"  {band.low:.1f} to {band.high:.1f}{band.cases:>10,}{band.stated:>8.0%}{band.right:>8.0%}"
