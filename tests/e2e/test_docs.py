import doctest
import re
import shlex
import shutil

import click
import pytest
from click.testing import CliRunner

from support.paths import ROOT
from tmplx.cli.main import main
from tmplx.templates.score.judging import REASONS

CONTEXT = click.Context(main)
NAMES = main.list_commands(CONTEXT)
PAGES = {page.name: page.read_text("utf-8") for page in (ROOT / "docs").rglob("*.md")}
DOCUMENTS = sorted(path for pattern in ("*.md", "*/README.md", "docs/**/*.md") for path in ROOT.glob(pattern))
CODE = re.compile(r"^```.*?^```", re.S | re.M)


def prose(path):
    return CODE.sub("", path.read_text("utf-8"))


def links(path):
    """The file and the anchor of each link that stays in the checkout."""
    found = re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose(path))
    return [((path.parent / name).resolve() if name else path, anchor) for name, anchor in found]


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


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


@pytest.mark.parametrize("path", DOCUMENTS, ids=lambda path: str(path.relative_to(ROOT)))
def test_links_lead_to_a_file_and_to_one_heading(path):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(path)
        if not file.exists() or (anchor and anchors(file).count(anchor) != 1)
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set((ROOT / "docs").rglob("*.md")) - {file for file, _ in links(ROOT / "README.md")} == set()


def test_the_method_lists_every_flaw_and_objection():
    assert [reason for reason in REASONS if reason.lower() not in PAGES["method.md"].lower()] == []


def test_the_tutorial_runs_as_shown(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "corpora", tmp_path / "corpora")
    monkeypatch.chdir(tmp_path)
    session = "".join(re.findall(r"```console\n(.*?)```", PAGES["tutorial.md"], re.S))
    steps = re.findall(r'^\$ (?:echo "(.*)" \| )?tmplx (.*)\n((?:[^$].*\n)*)', session, re.M)
    assert len(steps) == session.count("$ ") > 0
    for piped, command, shown in steps:
        result = CliRunner().invoke(main, shlex.split(command), input=piped, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        expected = ".*".join(re.escape(" ".join(piece.split())) for piece in shown.split("..."))
        assert re.search(expected, " ".join(result.output.split())), f"tmplx {command}\n{result.output}"
