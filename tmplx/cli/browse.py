"""`tmplx list` and `tmplx show`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tmplx.cli import options
from tmplx.cli.terminal import printable, say
from tmplx.project.records import STATUSES, Template
from tmplx.templates.pattern import PART, SCOPES, Wording

if TYPE_CHECKING:
    from tmplx.project.project import Project

SCREENFUL = 50


@click.command("list")
@options.project
@click.option("--status", type=click.Choice(STATUSES), help="Only templates with this status.")
@click.option("--scope", type=click.Choice(SCOPES), help="Only whole sentences, or only parts of sentences.")
@click.option("--search", metavar="TEXT", default="", help="Only those with this text in either language.")
@click.option("--min-confidence", type=click.FloatRange(0, 1), default=0.0, help="Only those at least this sure.")
@click.option("--min-support", type=click.IntRange(0, 2**31), default=0, help="Only those with this many examples.")
@options.folded
@click.option("-n", "--limit", type=click.IntRange(1, 2**31), help=f"[default: {SCREENFUL} on a terminal, else all]")
def list_templates(folder: Path, limit: int | None, **filters: Any) -> None:
    """List templates, the most useful first.

    The columns are id, status, support, confidence and the template. A part of a sentence is marked [part].
    """
    from tmplx.project.project import Project

    most = limit or (SCREENFUL if sys.stdout.isatty() else None)
    with Project(folder) as project:
        advice = project.summary.advice
        templates = project.templates(**filters, limit=most and most + 1)
    if not templates:
        say(f"No templates. {advice}" if advice else "No template matches.")
        return
    click.echo("\n".join(template_lines(templates[:most])))
    if most and len(templates) > most:
        say(f"These are the first {most:,}. Use -n for more, or --search to narrow the list.")


@click.command()
@click.argument("id")
@options.project
@click.option("-n", "--limit", type=click.IntRange(1), default=5, help="The most entries under each heading.")
def show(id: str, folder: Path, limit: int) -> None:
    """Show a template with its fillers, examples and rivals. The start of an ID is enough."""
    from tmplx.project.project import Project

    with Project(folder) as project:
        click.echo("\n".join(_details(project, project.template(id), limit)))


def template_lines(templates: Iterable[Template]) -> Iterator[str]:
    for each in templates:
        figures = f"{each.pooled_support:>6}  {each.confidence:.2f}"
        merged = f"  [{each.wordings} wordings]" * (each.wordings > 1)
        yield f"{each.id}  {each.status:<8}{figures}  {scoped(each.wording)}{merged}"


def arrow(source: str, target: str) -> str:
    return printable(f"{source}  ⇒  {target}")


def scoped(wording: Wording) -> str:
    return arrow(wording.source, wording.target) + "  [part]" * (wording.scope == SCOPES[PART])


def link_words(source: list[str], target: list[str], links: Iterable[tuple[int, int]]) -> str:
    """Links beyond the tokens are from a run by a version that cut other tokens."""
    words = (f"{source[i]}→{target[j]}" for i, j in links if i < len(source) and j < len(target))
    return printable("  ".join(words)) or "none"


def _details(project: "Project", template: Template, limit: int) -> Iterator[str]:
    from tmplx.corpus.marks import without_marks
    from tmplx.corpus.text import tokens_of

    yield from (printable(template.source), printable(template.target), "")
    yield f"id {template.id}, {template.status}" + (f", folded under {template.parent}" if template.parent else "")
    yield f"scope {template.scope}: it fits {'inside a' if template.is_part else 'a whole'} sentence"
    yield f"confidence {template.confidence:.2f}, support {template.support:,} of {template.fits:,} that fit the source"
    yield from (f"doubt: {printable(doubt)}" for doubt in template.doubts)
    for rejected in project.queries.overruling(template):
        yield f"not listed or exported while its near-copy {rejected.id} is rejected"
    if template.mined:
        yield f"from sentences with CW {template.cw}, OC {template.oc:.2f}"
    else:
        yield "written or imported by a reviewer" if template.own else "no longer mined, and kept by its decision"
    if template.replacement:
        yield f"an edit has replaced it with {template.replacement}"
    for original in project.queries.replaced_by(template):
        yield f"replaces {arrow(original.source, original.target)}"
    if template.note:
        yield f"note: {printable(template.note)}"
    if template.alone:
        yield "split from its group by a reviewer"
    if template.wordings > 1:
        yield from ("", f"Merged: {template.wordings} wordings, with a support of {template.pooled_support:,} together")
        for each in project.group(template):
            yield f"{each.id}{each.support:>6}  {arrow(each.source, each.target)}"
            yield from [f"{'':20}{printable(each.reason)}"] * bool(each.reason)
    for variable in project.variables(template):
        kind = variable.kind + ("" if template.types[variable.number - 1] else ", free")
        yield from ("", f"{{{variable.number}}}: {kind}{_of(limit, len(variable.fillers))}")
        yield from (f"{filler.count:>6}  {arrow(filler.source, filler.target)}" for filler in variable.fillers[:limit])

    pretokenized = project.settings.pretokenized
    spans = {example.number: example.spans for example in project.examples(template, limit)}
    for heading, numbers, total in (
        ("Examples", template.examples, template.support),
        ("Translated otherwise", template.counterexamples, template.fits - template.support),
    ):
        if numbers:
            yield from ("", f"{heading}{_of(len(numbers[:limit]), total)}")
        for number in numbers[:limit]:
            pair = project.pair(number)
            (mined,) = without_marks([pair], pretokenized)
            tokens = tokens_of(mined.source, pretokenized), tokens_of(mined.target, pretokenized)
            source, target = map(_bracketed, pair[:2], spans[number]) if number in spans else pair[:2]
            yield from (f"{number:>6}  {printable(source)}", f"        {printable(target)}")
            yield f"        {link_words(*tokens, project.links(number))}"

    for heading, others in (
        ("Rival translations", project.rivals(template)),
        ("Folded here", project.folded_under(template)),
    ):
        if others:
            yield from ("", f"{heading}{_of(limit, len(others))}", *template_lines(others[:limit]))


def _bracketed(text: str, span: tuple[int, int]) -> str:
    """Shows where a template stands that does not cover all of the text."""
    begin, end = span
    return f"{text[:begin]}⟦{text[begin:end]}⟧{text[end:]}" if (text[:begin] + text[end:]).strip() else text


def _of(shown: int, total: int) -> str:
    return f" ({shown:,} of {total:,})" if shown < total else ""
