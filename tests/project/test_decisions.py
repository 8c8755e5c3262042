import sqlite3
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from support.reviewing import FRAMES, RESTART, THINGS, UNPLUG, about, corpus, mined, rerun, state
from tmplx import Pair, Project, TmplxError
from tmplx.cli.main import main
from tmplx.corpus.pair import Languages, Tag
from tmplx.project import wording
from tmplx.project.decisions.actions import Conflict
from tmplx.project.records import STATUSES
from tmplx.project.store import migrations
from tmplx.project.store.queries import Filter
from tmplx.templates.pattern import SCOPES, fill


def ids(project, status=None, **filters):
    return [template.id for template in project.templates(status, **filters)]


def test_decisions_outlast_thresholds_that_mine_nothing(project):
    good, bad = about(project, "restart"), about(project, "warning")
    project.decisions.accept(good.id)
    project.decisions.reject(bad.id)
    rerun(project, cw=40)
    assert (ids(project, "accepted"), ids(project, "rejected"), ids(project, "new")) == ([good.id], [bad.id], [])
    kept = project.template(good.id)
    assert not kept.mined and (kept.examples, kept.fits) == (good.examples, good.fits)
    for example in project.examples(kept):
        assert (fill(kept.source, example.fillers(0)), fill(kept.target, example.fillers(1))) == example.pair[:2]
    rerun(project)
    assert project.template(good.id).mined and ids(project, "rejected") == [bad.id]
    assert project.barred() == [bad.wording]


def test_evidence_is_recounted_on_another_corpus(project):
    (id,) = project.decisions.add(RESTART, FRAMES[RESTART]).ids
    other = [("Please restart device lamp before lunch today.", "Starten Sie die Lampe neu, bitte.")]
    rerun(project, other + corpus(things={"fan": "Lüfter"}), cw=40)
    template = project.template(id)
    assert (template.examples, template.counterexamples, template.fits) == ([2], [1], 2)
    rerun(project, corpus({UNPLUG: FRAMES[UNPLUG]}))
    assert (project.template(id).status, project.template(id).support) == ("accepted", 0)
    rerun(project, [("untranslated", "untranslated")])
    assert (project.template(id).status, project.template(id).fits) == ("accepted", 0)


@pytest.mark.parametrize(
    "alter",
    [str.lower, str.upper, lambda text: unicodedata.normalize("NFD", text), lambda text: text.replace(" ", "\xa0 ")],
)
def test_a_decision_holds_for_another_spelling(project, alter):
    template = about(project, "warning")
    project.decisions.reject(template.id)
    rerun(project, [tuple(map(alter, pair)) for pair in corpus()])
    (found,) = project.templates("rejected")
    assert found.mined and (found.id, found.target) == (template.id, template.target)
    assert not project.templates("new", search=template.source)


def test_decisions_belong_to_their_languages(project):
    project.decisions.accept(about(project, "restart").id)
    before = state(project)
    rerun(project, languages=Languages("en", "nl"))
    assert state(project) == ([], [])
    with pytest.raises(TmplxError, match="nothing to undo"):
        project.decisions.undo()
    rerun(project, languages=Languages("en", "de"))
    assert state(project) == before


def test_a_decided_template_is_listed_though_folded(project):
    template = about(project, "restart")
    project.store.rows("UPDATE templates SET parent = 'other' WHERE id = ?", template.id)
    assert template.id not in ids(project)
    project.decisions.accept(template.id)
    assert template.id in ids(project)


def test_an_edit_replaces_the_original_for_good(project):
    original = about(project, "restart")
    project.decisions.note(original.id, "too curt")
    (id,) = project.decisions.edit(original.id, target="Also: " + original.target).ids
    for _ in range(2):
        edited = project.template(id)
        assert (edited.status, edited.note, edited.support, edited.fits) == ("accepted", "too curt", 0, original.fits)
        assert original.id not in ids(project, folded=True) and not ids(project, "rejected")
        assert project.barred() == [original.wording]
        rerun(project)
    with pytest.raises(Conflict, match=id):
        project.decisions.accept(original.id)
    project.decisions.reset(id)
    assert id in ids(project, "new")
    assert project.decisions.edit(id, target=original.target).ids == [original.id]
    assert project.barred() == [edited.wording]


def test_an_edit_of_capitals_keeps_the_evidence_and_bars_nothing(project):
    original = about(project, "restart")
    (id,) = project.decisions.edit(original.id, target=original.target.lower()).ids
    rerun(project)
    (edited,) = project.templates("accepted")
    assert (edited.id, edited.target, edited.examples) == (id, original.target.lower(), original.examples)
    assert project.find(original.id) == edited and not project.barred()


def test_tags_stay_with_a_template_whose_corpus_is_gone():
    tags = {"<1>": Tag("<b>", "bold"), "</1>": Tag("</b>")}
    pairs = [
        Pair(f"<1>Note</1> {source}", f"<1>Hinweis</1> {target}", "", 0, tags, tags) for source, target in corpus()
    ]
    project = mined(pairs=pairs)
    (id,) = project.decisions.add(f"<1>Note</1> {RESTART}", f"<1>Hinweis</1> {FRAMES[RESTART]}").ids
    (id,) = project.decisions.edit(id, target="<1>Achtung</1>, {1}").ids
    rerun(project, corpus())
    assert project.template(id).tags == (tags, tags)


def test_rivals_include_written_templates(project):
    template = about(project, "restart")
    (id,) = project.decisions.add(template.source.upper(), "Anders: " + template.target).ids
    assert id in [rival.id for rival in project.rivals(template)]


def test_a_stale_version_is_refused(project):
    template = about(project, "restart")
    change = project.decisions.mark("accepted", {template.id: template.version})
    with pytest.raises(Conflict, match="now accepted"):
        project.decisions.mark("rejected", {template.id: template.version})
    project.decisions.reject(template.id)
    with pytest.raises(Conflict, match="Nothing was undone"):
        project.decisions.undo(change.number)
    with pytest.raises(Conflict, match="not 1,000,000"):
        project.decisions.mark_all("accepted", Filter(), expected=10**6)
    assert ids(project, "rejected") == [template.id] and not ids(project, "accepted")


def test_writers_at_the_same_time_lose_nothing(project):
    def accept(id):
        with Project(project.folder) as own:
            own.decisions.accept(id)

    everything = ids(project)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(accept, everything))
    assert ids(project, "accepted") == everything


STEP = st.tuples(
    st.sampled_from(["accept", "reject", "reset", "note", "edit", "lower", "scope", "run"]), st.integers(0, 5)
)


@settings(max_examples=25)
@given(st.lists(STEP, max_size=8))
def test_undoing_leads_back_through_every_state(steps):
    project, states = mined(), []
    for action, number in steps:
        listed, before = project.templates(), state(project)
        template = listed[number % len(listed)]
        if action == "run":
            rerun(project, corpus(things=dict(list(THINGS.items())[number // 2 :])))
            assert state(project) == before
            continue
        change = {
            "note": lambda id: project.decisions.note(id, "x" * number),  # noqa: B023
            "edit": lambda id: project.decisions.edit(id, RESTART, f"Wort{number % 2} {{1}}"),  # noqa: B023
            "lower": lambda id: project.decisions.edit(id, project.template(id).source.lower()),
            "scope": lambda id: project.decisions.edit(id, scope=SCOPES[number % 2]),  # noqa: B023
        }.get(action, getattr(project.decisions, action, None))(template.id)
        states += [before] * bool(change.number)
        assert project.queries.counts(Filter()) == {status: len(ids(project, status)) for status in STATUSES}
    for before in reversed(states):
        project.decisions.undo()
        assert state(project) == before
    assert all(template.mined for template in project.templates(folded=True))


@pytest.mark.parametrize(
    ("source", "target", "complaint"),
    [
        ("a {1} {2}", "b {1}", r"target lacks \{2\}"),
        ("a {1}", "b {1} {3}", r"source lacks \{3\}"),
        ("a", "b", "needs a variable"),
        ("{1} {2}", "b {1} {2}", "source needs some fixed text"),
        ("a {1}", " ", "target needs some fixed text"),
        ("a {1}", "{1} b {1}", "must stand once"),
        ("a {1}", "{1b} b {1a}", "must stand once"),
        ("a {0}", "b {0}", r"write \{\{0\}\}"),
        ("a {" + "9" * 5000 + "}", "b", "numbered from"),
        ("a {1} \ud800", "b {1}", "not valid Unicode"),
        ("a" + "".join(f"{{{n}}}" for n in range(1, 14)), "b", "more than 12"),
    ],
    ids=range(11),
)
def test_a_faulty_pattern_is_explained(source, target, complaint):
    with pytest.raises(TmplxError, match=complaint):
        wording.checked(source, target)


def test_a_pattern_is_brought_into_form():
    assert wording.checked(" {3} of {name} {1} ", "{1a} {{0}} {3} {1b}") == (
        "{1} of {{name}} {2}",
        "{2a} {{0}} {1} {2b}",
        "sentence",
        ("", ""),
    )


def test_decide_from_a_script(project, cli):
    first, second = ids(project)[:2]
    assert "accepted" in cli("decide", "accept", first[:8]).stdout
    assert "no template 'zz'" in cli("decide", "reject", second, "zz", code=2).stderr
    assert not ids(project, "rejected")
    CliRunner().invoke(main, ["decide", "reject", "-"], input=cli("list", "--status", "new").stdout)
    assert not ids(project, "new") and ids(project, "accepted") == [first]
    assert "Undone: reject" in cli("decide", "undo").stderr
    cli("decide", "note", first, "check the comma")
    edited = cli("decide", "edit", first, RESTART, "Neu: {1}").stdout.split()[0]
    shown = cli("show", edited).stdout
    assert "check the comma" in shown and "replaces" in shown
    assert "6 of the 6 pairs" in cli("decide", "add", "Never {1}", "Niemals {1}").stderr
    assert "decide note ID TEXT" in cli("decide", "note", first, code=2).stderr


def add_column(connection):
    connection.execute("ALTER TABLE decisions ADD COLUMN reviewer TEXT DEFAULT 'unknown'")


def fail_half_way(connection):
    connection.execute("DELETE FROM decisions")
    connection.execute("no SQL")


def test_migrations_run_once_and_whole(project, monkeypatch):
    project.decisions.accept(ids(project)[0])
    version = migrations.newest()
    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, add_column, fail_half_way])
    with pytest.raises(TmplxError, match="syntax error"):
        Project(project.folder)
    migrations.STEPS.pop()
    with Project(project.folder) as migrated:
        assert migrated.store.value("PRAGMA user_version") == version + 1
        assert migrated.store.rows("SELECT status, reviewer FROM decisions") == [("accepted", "unknown")]
    copy = sqlite3.connect(project.folder / f"project.format-{version}.sqlite")
    assert copy.execute("SELECT status, user_version FROM decisions, pragma_user_version").fetchall() == [
        ("accepted", version)
    ]
    copy.close()


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [("PRAGMA user_version = 99", "newer tmplx"), ("PRAGMA application_id = 7", "belongs to something else")],
)
def test_a_strange_store_is_refused_untouched(project, cli, spoil, complaint):
    def contents():
        return {path: path.read_bytes() for path in project.folder.iterdir() if path.is_file()}

    project.store.rows(spoil)
    project.close()
    before = contents()
    assert complaint in cli("decide", "undo", code=2).stderr
    assert contents() == before
