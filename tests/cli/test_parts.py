"""Parts, types and segments on the command line."""

import re

import pytest

import tmplx
from support.parts import PAIRS, SECTION, TRAY, mine, the

PART = f"{'  ⇒  '.join(SECTION)}  [part]"


@pytest.fixture
def project(tmp_path):
    with mine(folder=tmp_path / "tmplx-project") as project:
        yield project


def test_list_marks_and_filters_parts(project, cli):
    parts, sentences = (cli("list", "--scope", scope).stdout for scope in ("part", "sentence"))
    assert PART in parts and TRAY[0] not in parts
    assert TRAY[0] in sentences and "[part]" not in sentences
    assert re.search(rf" {len(parts.splitlines())}  of them are parts", cli("run").stdout)


def test_show_gives_scope_types_and_places(project, cli):
    shown = cli("show", the(project, SECTION).id).stdout
    for expected in "scope part", "{1}: number\n", "doses (⟦see section 4.2⟧).", "Dosen (⟦siehe Abschnitt 4.2⟧).":
        assert expected in shown
    shown = cli("show", the(project, TRAY).id, "-n", 9).stdout
    assert "  Tray 3 needs new paper.\n" in shown and "again. ⟦Tray 8 needs new paper.⟧" in shown


def test_decide_sets_the_scope(project, cli):
    added = cli("decide", "add", "(see {1})", "(siehe {1})", "--scope", "part")
    assert "[part]" in added.stdout and "5 of the 5 pairs" in added.stderr
    id = added.stdout.split()[0]
    assert "{1}: phrase, free" in cli("show", id).stdout
    assert "[part]" in cli("decide", "edit", id, "--target", "(Siehe {1})").stdout
    assert "[part]" not in cli("decide", "edit", the(project, SECTION).id, "--scope", "sentence").stdout
    assert "--scope is for" in cli("decide", "undo", "--scope", "part", code=2).stderr


def test_show_and_explain_name_the_rejection_that_hides_a_template(project, cli):
    part = the(project, SECTION)
    (id,) = project.decisions.add("See section {1}.", "Siehe Abschnitt {1}.").ids
    project.decisions.reject(id)
    for shown in cli("show", part.id).stdout, cli("explain", 1, 2).stdout:
        assert f"its near-copy {id} is rejected" in shown


def test_explain_lists_shared_formulas(project, cli):
    formulas = cli("explain", 1, 2).stdout.partition("Formulas that both are examples of\n")[2]
    assert f"{PART}\n    stored as {the(project, SECTION).id}, support 5" in formulas
    assert "{1} takes a number" in formulas
    assert not tmplx.explain(project, 1, 6).formulas


def test_explain_compares_sentence_by_sentence(project, cli):
    found = tmplx.explain(project, len(PAIRS), 6)
    assert [(each.source, each.similar) for each in found.attempts[0].comparisons] == [
        ("Printing has stopped again.", False),
        ("Tray 8 needs new paper.", True),
    ]
    assert the(project, TRAY) in [each.stored for each in found.attempts[0].templates]
    shown = cli("explain", len(PAIRS), 6).stdout
    assert "Sentence: Tray 8 needs new paper.\n    against: Tray 3 needs new paper.\n    Similar: CW 4" in shown


def test_explain_says_what_was_thrown_out(cli, tmp_path):
    pairs = [(f"Tray {number} needs new paper.", f"Tray {number} needs new paper!") for number in range(1, 5)]
    mine(pairs, folder=tmp_path / "tmplx-project").close()
    assert "have flaws or supply too little" in cli("list").stderr
    assert "thrown out: The target is not translated." in cli("explain", 1, 2).stdout


def test_explain_a_pair_whose_sentences_all_came_before():
    again = (
        "Tray 8 needs new paper. Printing has stopped again.",
        "Fach 8 braucht neues Papier. Drucken hat wieder gestoppt.",
    )
    attempt = tmplx.explain(mine([*PAIRS, again]), len(PAIRS) + 1, 6).attempts[0]
    assert not attempt.comparisons and "an earlier pair" in attempt.failure
