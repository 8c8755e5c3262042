import doctest
import re

import click
import pytest

from support.paths import ROOT
from tmplx.cli.main import main

CONTEXT = click.Context(main)
NAMES = main.list_commands(CONTEXT)
PAGES = {page.name: page.read_text("utf-8") for page in (ROOT / "docs").rglob("*.md")}


@pytest.mark.parametrize("name", NAMES)
def test_every_command_has_help(cli, name):
    command = main.get_command(CONTEXT, name)
    assert command.help and "Usage:" in cli(name, "--help").stdout
    assert [option.name for option in command.params if isinstance(option, click.Option) and not option.help] == []


@pytest.mark.parametrize("name", NAMES)
def test_every_command_is_in_the_docs(name):
    assert any(re.search(rf"tmplx {name}\b", page) for page in PAGES.values())


def test_the_examples_of_the_library_run(cli):
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", PAGES["library.md"], re.S))
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(examples, {}, "library", "", 0))
    assert tried and not failed
