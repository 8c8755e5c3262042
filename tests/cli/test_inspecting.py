"""`list`, `show` and `explain`."""

from itertools import combinations

import pytest

import tmplx
from support.corpora import COLOUR_TEMPLATE, COLOURS, frames, write_corpus
from support.paths import MANUAL

ARROW = "  ⇒  ".join(COLOUR_TEMPLATE)


@pytest.fixture
def colours(cli):
    """The id of the one clear template."""
    cli("run", *write_corpus([*COLOURS, COLOURS[0]]))
    return next(line.split()[0] for line in cli("list").stdout.splitlines() if ARROW in line)


def test_list_filters(cli):
    cli("run", *MANUAL)

    def rows(*options):
        return [line.split(maxsplit=4) for line in cli("list", *options).stdout.splitlines()]

    everything = rows()
    assert rows("-n", 3) == everything[:3] and rows("--status", "new") == everything
    assert rows("--min-support", 4) == [row for row in everything if int(row[2]) >= 4] != []
    assert rows("--search", "WA\u0308HLEN") == [row for row in everything if "wählen" in row[4].lower()] != []
    assert all(float(row[3]) >= 0.8 for row in rows("--min-confidence", 0.8))
    assert len(rows("--folded")) > len(everything)
    assert rows("--search", "'; --") == rows("--status", "rejected") == []


def test_show_has_fillers_examples_and_links(cli, colours):
    shown = cli("show", colours[:8].upper(), "-n", 9).stdout
    for part in *COLOUR_TEMPLATE, "support 6 of 6", "green  ⇒  Grün", *COLOURS[5], "red→Rot":
        assert part in shown
    assert "no template" in cli("show", "xyz", code=2).stderr


def test_corpus_text_cannot_steer_the_terminal(cli):
    result = cli(
        "run", *write_corpus(frames("Paper colour \x07 changed to * today.", "Papier Farbe \x9b heute auf *."))
    )
    shown = result.stdout + cli("list").stdout + cli("explain", 1, 2).stdout
    assert "\u2407" in shown and not {"\x07", "\x9b"} & set(shown)


def test_explain_similar_pairs(cli, colours):
    shown = cli("explain", 1, 2).stdout
    assert "CW 5, OC 0.833. Common words: paper colour changed to today\nThey are similar" in shown
    assert shown.count(f"Gives: {ARROW}\n    stored as {colours}, support 6") == 2


def test_explain_other_pairs(cli, colours):
    shown = cli("explain", 1, 8).stdout
    assert "CW 0, OC 0.000. Common words: none\nThey are not similar" in shown and "No template: " in shown


@pytest.mark.parametrize(
    ("first", "message"), [(0, "no pair 0"), (10**30, "from 1 to 19"), (2, "two different"), (19, "repeated")]
)
def test_explain_refuses(cli, colours, first, message):
    assert message in cli("explain", first, 2, code=2).stderr


def test_explain_agrees_with_the_run():
    with tmplx.extract(tmplx.read(*MANUAL)[20:45]) as project:
        explained = [tmplx.explain(project, *numbers) for numbers in combinations(range(1, 26), 2)]
        attempts = [each for found in explained if found.similar for each in found.attempts if each.is_neighbour]
        given = {derived.stored.id for each in attempts for derived in each.templates if derived.stored}
        assert given == {template.id for template in project.templates(folded=True)} != set()


@pytest.mark.parametrize("command", [["list"], ["show", "a"], ["explain", 1, 2], ["export", "-o", "a.tmx"]])
def test_without_a_project(cli, command):
    assert "There is no project in tmplx-project" in cli(*command, code=2).stderr
