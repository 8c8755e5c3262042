from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tmplx.cli import options
from tmplx.cli.browse import arrow, link_words
from tmplx.cli.terminal import printable
from tmplx.pipeline.settings import Settings

if TYPE_CHECKING:
    from tmplx.project.explanation import Attempt, Explanation


@click.command()
@click.argument("first", metavar="I", type=int)
@click.argument("second", metavar="J", type=int)
@options.project
def explain(first: int, second: int, folder: Path) -> None:
    """Explain what two corpus pairs give, and why.

    I and J count pairs from 1. For line-parallel files they are line numbers.
    """
    from tmplx.project import explanation
    from tmplx.project.project import Project

    with Project(folder) as project:
        click.echo("\n".join(_lines(explanation.explain(project, first, second), project.settings)))


def _lines(found: "Explanation", settings: Settings) -> Iterator[str]:
    yield f"CW {found.cw}, OC {found.oc:.3f}. Common words: {printable(' '.join(found.common_words)) or 'none'}"
    verdict = "They are similar" if found.similar else "They are not similar, so they are not mined"
    if settings.measure:
        scores = dict.fromkeys(f"{round(attempt.score or 0, 4):g}" for attempt in found.attempts)
        yield f"Score by {settings.measure}: {', and the other way round '.join(scores)}."
        yield f"{verdict}: the bar is {settings.bar}."
    else:
        yield f"{verdict}: the thresholds are CW {settings.cw} and OC {settings.oc:g}."
    for attempt in found.attempts:
        yield from (
            "",
            f"Pair {attempt.number}",
            *(f"  {line}" for line in _attempt(attempt, attempt.similar, settings)),
        )


def _attempt(attempt: "Attempt", similar: bool, settings: Settings) -> Iterator[str]:
    yield from (printable(attempt.pair.source), printable(attempt.pair.target))
    yield f"Links: {link_words(*attempt.tokens, attempt.links)}"
    if similar and not attempt.is_neighbour:
        yield f"The other pair is not among its {settings.neighbours} nearest, so a run does not compare it with that."
    if attempt.failure:
        yield f"No template: {attempt.failure}."
    for source, target, stored, group in attempt.templates:
        yield f"{'Gives' if similar and attempt.is_neighbour else 'Would give'}: {arrow(source, target)}"
        if stored:
            folded = f", folded under {stored.parent}" if stored.parent else ""
            yield f"  stored as {stored.id}, support {stored.support:,}, confidence {stored.confidence:.2f}{folded}"
            for other in (each for each in group if each.id != stored.id):
                yield f"  merged with {other.id}: {arrow(other.source, other.target)}"
                yield f"    {printable(other.reason or stored.reason)}"
