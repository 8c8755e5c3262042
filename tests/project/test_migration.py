"""Opening a project that the first release made."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from support.reviewing import RESTART, UNPLUG, about
from support.samples import OWN
from tmplx import Project, TmplxError, export
from tmplx.exchange.templates.importing import import_file
from tmplx.project.run import run_again
from tmplx.project.store import migrations
from tmplx.project.store.database import Store
from tmplx.templates.pattern import fill

OLD = OWN / "format1"
DECIDED = "SELECT languages, id, source, target, status, note, replacement, own, confidence, tags, changed, alone"


@pytest.fixture
def folder(tmp_path):
    with closing(sqlite3.connect(tmp_path / "project.sqlite")) as connection:
        connection.executescript((OLD / "project.sql").read_text(encoding="utf-8"))
    return tmp_path


@pytest.fixture
def project(folder):
    with Project(folder) as project:
        yield project


def schema(project):
    def words(sql):
        return re.findall(r"\w+|\S", re.sub("--.*", "", sql or ""))

    return {name: words(sql) for name, sql in project.store.rows("SELECT name, sql FROM sqlite_master")}


def mine_again(project):
    return run_again(project, project.settings.changed(semantics="none"))


def test_the_schema_is_that_of_a_new_project(project):
    assert schema(project) == schema(Project())
    assert project.store.value("PRAGMA user_version") == Project().store.value("PRAGMA user_version")


def test_format_2_keeps_its_pairs_and_decisions(folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "STEPS", migrations.STEPS[:1])
        with closing(Store(folder).connection) as old:
            pairs, decisions = (old.execute(f"SELECT * FROM {name}").fetchall() for name in ("pairs", "decisions"))
    with Project(folder) as project:
        assert schema(project) == schema(Project()) and (folder / "project.format-2.sqlite").exists()
        assert project.store.rows("SELECT * FROM pairs") == [(*row, "", "", None) for row in pairs]
        assert project.store.rows("SELECT * FROM decisions") == decisions


def test_after_format_2_unchanged_files_are_read_again(cli):
    Path("de.po").write_text('msgctxt "noun"\nmsgid "Print"\nmsgstr "Abzug"\n')
    cli("run", "de.po", "-p", "old", "--semantics", "none")
    with closing(sqlite3.connect("old/project.sqlite")) as old:
        old.executescript("""
            ALTER TABLE pairs RENAME TO newer;
            CREATE TABLE pairs AS SELECT number, source, target, file, line, tags, links FROM newer;
            DROP TABLE newer;
            PRAGMA user_version = 2;
        """)
    cli("run", "de.po", "-p", "old", "--semantics", "none")
    with Project("old") as project:
        assert project.pair(1).context == "noun"


def test_every_decision_is_kept(project, folder):
    query = f"{DECIDED} FROM decisions ORDER BY languages, id"
    with closing(sqlite3.connect(folder / "project.format-1.sqlite")) as copy:
        assert project.store.rows(query) == copy.execute(query).fetchall() != []
    assert about(project, "restart").note == "checked by Jörg" and about(project, "cleaning").note == "ask the client"
    assert about(project, "conflict").alone and about(project, "dispute").wordings == 1
    assert [each.source for each in project.queries.replaced_by(about(project, "unplug"))] == [UNPLUG]


def test_templates_are_sentences_and_keep_their_kinds(project):
    templates = project.templates(folded=True)
    types = {each.source: each.types for each in templates}
    assert {each.scope for each in templates} == {"sentence"}
    assert types["Tray {1} needs new paper."] == ("number",)
    assert types["Could not open archive {1} yesterday."] == ("placeholder",)
    assert (types[RESTART], types["Tray {1} needs {2} paper."]) == (("",), ("", ""))
    for each in templates:
        for example in project.examples(each):
            assert (fill(each.source, example.fillers(0)), fill(each.target, example.fillers(1))) == example.pair[:2]
            assert example.spans == tuple((0, len(text)) for text in example.pair[:2])


@pytest.mark.parametrize("run", [False, True])
def test_the_whole_history_can_be_undone(project, run):
    if run:
        mine_again(project)
    assert [project.decisions.undo().label.split()[0] for _ in range(12)][:4] == ["accept", "reset", "split", "add"]
    with pytest.raises(TmplxError, match="nothing to undo"):
        project.decisions.undo()
    assert project.store.rows("SELECT languages FROM decisions") == [("en nl",)]


def test_the_next_run_mines_again_and_the_decisions_hold(project):
    def said(status):
        return {each.wording if status == "accepted" else each.id for each in project.templates(status)}

    before = said("accepted"), said("rejected")
    assert project.store.get("keys").keys() == {"corpus"}
    assert not mine_again(project).reused
    assert (said("accepted"), said("rejected")) == before
    assert project.store.value("SELECT count(*) FROM templates WHERE length(spans) != 16 * support") == 0
    export(project, path := project.folder / "out.jsonl", min_confidence=0, folded=True)
    assert "Shelf {1} holds spare {2} cables." not in path.read_text(encoding="utf-8")  # rejected with its number fixed


@pytest.mark.parametrize("extension", ["tmx", "csv", "jsonl"])
def test_old_exports_import_as_sentences(project, extension):
    accepted = {each.wording for each in project.templates("accepted")}
    assert set(import_file(project, OLD / f"accepted.{extension}").outcomes) == {"unchanged"}
    for _ in range(12):
        project.decisions.undo()
    import_file(project, OLD / f"accepted.{extension}")
    assert {each.wording for each in project.templates("accepted")} == accepted
