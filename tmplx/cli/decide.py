"""`tmplx decide`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tmplx.cli import options
from tmplx.cli.browse import template_lines
from tmplx.cli.terminal import counted, say
from tmplx.errors import TmplxError
from tmplx.templates.pattern import SCOPES, WHOLE

if TYPE_CHECKING:
    from tmplx.project.decisions.actions import Change, Decisions

ACTIONS = {
    "accept": "ID...",
    "reject": "ID...",
    "reset": "ID...",
    "edit": "ID [SOURCE TARGET]",
    "add": "SOURCE TARGET",
    "note": "ID TEXT",
    "split": "ID...",
    "join": "ID...",
    "undo": "",
}


@click.command()
@click.argument("action", type=click.Choice(list(ACTIONS)), metavar="ACTION")
@click.argument("arguments", nargs=-1)
@options.project
@click.option("--source", metavar="PATTERN", help="For edit and add: the source pattern.")
@click.option("--target", metavar="PATTERN", help="For edit and add: the target pattern.")
@click.option("--scope", type=click.Choice(SCOPES), help="For edit and add: a whole sentence, or a part of one.")
def decide(action: str, arguments: tuple[str, ...], folder: Path, **named: str | None) -> None:
    """Accept, reject, edit or add templates.

    \b
    accept ID...            the start of an ID is enough; with - for an ID,
    reject ID...            the first word of each line of standard input
    reset ID...             is taken, so `tmplx list` can be piped in
    edit ID SOURCE TARGET   or just --source, --target or --scope
    add SOURCE TARGET       a sentence, unless --scope part
    note ID TEXT            an empty text removes the note
    split ID...             parts a merged group, or one wording from it
    join ID...              takes that back
    undo                    takes back the last change, wherever it was made

    Either all of a command is stored, or none. It prints the templates as they now are.
    """
    from tmplx.project.project import Project

    act = _call(action, list(arguments), **named)
    with Project(folder) as project:
        change = act(project.decisions)
        shown = [each for each in map(project.find, change.ids) if each and not each.replacement]
    for line in template_lines(shown):
        click.echo(line)
    if action == "undo":
        say(f"Undone: {change.label}.")
    elif change.number is None:
        say("Nothing has changed.")
    elif action in ("edit", "add"):
        say(f"It reproduces {shown[0].support:,} of the {counted(shown[0].fits, 'pair')} that its source fits.")
    elif gone := len(change.ids) - len(shown):
        say(f"{counted(gone, 'template')} left the list, being no longer mined. `tmplx decide undo` takes this back.")


def _call(
    action: str, words: list[str], source: str | None, target: str | None, scope: str | None
) -> "Callable[[Decisions], Change]":
    if scope and action not in ("edit", "add"):
        raise TmplxError("--scope is for `tmplx decide edit` and `tmplx decide add`.")
    match action, words, source, target:
        case "accept" | "reject" | "reset" | "split" | "join", [_, *_], None, None:
            piped = [line.split()[0] for line in sys.stdin if line.strip()] if "-" in words else []
            return lambda decisions: getattr(decisions, action)(*(word for word in words if word != "-"), *piped)
        case ("edit", [id, source, target], None, None) | ("edit", [id], source, target) if source or target or scope:
            return lambda decisions: decisions.edit(id, source, target, scope=scope)
        case ("add", [left, right], None, None) | ("add", [], str(left), str(right)):
            return lambda decisions: decisions.add(left, right, scope=scope or SCOPES[WHOLE])
        case "note", [id, text], None, None:
            return lambda decisions: decisions.note(id, text)
        case "undo", [], None, None:
            return lambda decisions: decisions.undo()
    also = ", with both patterns or with --source, --target or --scope" if action == "edit" else ""
    raise TmplxError(f"Write `{f'tmplx decide {action} {ACTIONS[action]}'.strip()}`{also}. Put text in quotes.")
