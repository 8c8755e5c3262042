from collections.abc import Iterable, Iterator
from itertools import permutations
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tmplx.cli import options
from tmplx.cli.browse import arrow, link_words, scoped
from tmplx.cli.terminal import printable
from tmplx.pipeline.settings import Settings
from tmplx.project.records import Template
from tmplx.templates.pattern import PART, SCOPES, Slot

if TYPE_CHECKING:
    from tmplx.project.derived import Derived
    from tmplx.project.explanation import Attempt, Comparison, Explanation, Overlap

FORMULAS_SHOWN = 10


@click.command()
@click.argument("first", metavar="I", type=int)
@click.argument("second", metavar="J", type=int)
@options.project
def explain(first: int, second: int, folder: Path) -> None:
    """Explain what two corpus pairs give, and why.

    Their sentences and clauses are compared one by one, and the formulas that both hold are listed.

    I and J count pairs from 1. For line-parallel files they are line numbers.
    """
    from tmplx.project import explanation
    from tmplx.project.project import Project

    with Project(folder) as project:
        click.echo("\n".join(_lines(explanation.explain(project, first, second), project.settings)))


def _lines(found: "Explanation", settings: Settings) -> Iterator[str]:
    yield _overlap(found)
    divided = any(_is_divided(attempt, other) for attempt, other in permutations(found.attempts))
    subject = "Some of their sentences or clauses" if divided else "They"
    verdict = f"{subject} are similar" if found.similar else "They are not similar, so they are not mined"
    if found.formulas and not found.similar:
        verdict = "They are not similar, so only their formulas are mined"
    if settings.measure:
        scores = ", and the other way round ".join(dict.fromkeys(map(_score, found.attempts)))
        yield f"{'Best score' if divided else 'Score'} by {settings.measure}: {scores}."
        yield f"{verdict}: the bar is {settings.bar}."
    else:
        yield f"{verdict}: the thresholds are CW {settings.cw} and OC {settings.oc:g}."
    for attempt in found.attempts:
        yield from ("", f"Pair {attempt.number}", *_indented(_attempt(attempt, divided, settings)))
    if found.formulas:
        yield from ("", "Formulas that both are examples of")
    for formula in found.formulas[:FORMULAS_SHOWN]:
        yield from _indented(_derived("", formula))
    if more := found.formulas[FORMULAS_SHOWN:]:
        yield f"  and {len(more):,} more"


def _is_divided(attempt: "Attempt", other: "Attempt") -> bool:
    whole = attempt.pair.source.strip(), other.pair.source.strip()
    return any((each.source, each.other) != whole for each in attempt.comparisons)


def _attempt(attempt: "Attempt", divided: bool, settings: Settings) -> Iterator[str]:
    yield from (printable(attempt.pair.source), printable(attempt.pair.target))
    yield f"Links: {link_words(*attempt.tokens, attempt.links)}"
    if not attempt.comparisons:
        yield f"No template: {attempt.failure}."
    for each in attempt.comparisons:
        if not divided:
            yield from _comparison(each, settings)
            continue
        yield f"{'Clause' if each.scope == SCOPES[PART] else 'Sentence'}: {printable(each.source)}"
        yield f"  against: {printable(each.other)}"
        score = f", score {_score(each)}" if settings.measure else ""
        yield f"  {'Similar' if each.similar else 'Not similar'}{score}: {_overlap(each.overlap)}"
        yield from _indented(_comparison(each, settings))


def _comparison(comparison: "Comparison", settings: Settings) -> Iterator[str]:
    if comparison.similar and not comparison.is_neighbour:
        yield f"The other is not among its {settings.neighbours} nearest, so a run does not compare it with that."
    if comparison.failure:
        yield f"No template: {comparison.failure}."
    for each in comparison.templates:
        yield from _derived("Gives: " if comparison.similar and comparison.is_neighbour else "Would give: ", each)


def _derived(lead: str, derived: "Derived") -> Iterator[str]:
    yield lead + scoped(derived.wording)
    yield from _indented(map(printable, _fate(derived)))
    if typed := [f"{Slot(number)} takes a {type}" for number, type in enumerate(derived.types, 1) if type]:
        yield f"  {', '.join(typed)}"


def _fate(derived: "Derived") -> Iterator[str]:
    stored = derived.stored
    if derived.thrown_out:
        yield f"thrown out: {' '.join(derived.thrown_out)}"
    if not stored:
        return
    figures = f"{stored.id}, support {stored.support:,}, confidence {stored.confidence:.2f}"
    folded = f", folded under {stored.parent}" if stored.parent else ", folded as too minor to list"
    yield f"stored as {figures}{folded * (stored.parent is not None)}{_otherwise(derived, stored)}"
    yield from (f"doubt: {doubt}" for doubt in stored.doubts)
    yield from (f"not listed while its near-copy {each.id} is rejected" for each in derived.overruling)
    for other in (each for each in derived.group if each.id != stored.id):
        yield from (
            f"merged with {other.id}: {arrow(other.source, other.target)}",
            f"  {other.reason or stored.reason}",
        )


def _otherwise(derived: "Derived", stored: Template) -> str:
    if stored.scope != derived.scope:
        return f", but as a {stored.scope}"
    return ", but with other types" if stored.types != derived.types else ""


def _overlap(found: "Explanation | Overlap") -> str:
    return f"CW {found.cw}, OC {found.oc:.3f}. Common words: {printable(' '.join(found.common_words)) or 'none'}"


def _score(found: "Attempt | Comparison") -> str:
    return f"{round(found.score or 0, 4):g}"


def _indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)
