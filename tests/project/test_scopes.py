"""Parts and typed variables under decisions."""

import pytest

from support.parts import PAIRS, SECTION, TRAY, matching, mine, mine_again, the
from tmplx import TmplxError
from tmplx.project.near_copies import is_near_copy
from tmplx.project.records import STATUSES
from tmplx.project.store.queries import Filter
from tmplx.project.wording import checked, coarse_hash, edited
from tmplx.templates.pattern import Wording, fill

AS_SENTENCE = "See section {1}.", "Siehe Abschnitt {1}."


@pytest.fixture
def project():
    with mine() as project:
        yield project


def test_a_part_knows_where_it_stands(project):
    (id,) = project.decisions.add("(see {1})", "(siehe {1})", scope="part").ids
    for part in the(project, SECTION), project.template(id):
        assert (part.scope, part.examples) == ("part", [1, 2, 3, 4, 5])
        for example in project.examples(part):
            covered = [text[begin:end] for text, (begin, end) in zip(example.pair, example.spans, strict=False)]
            assert covered == [fill(part.source, example.fillers(0)), fill(part.target, example.fillers(1))]


def test_scope_filters_and_counts(project):
    parts, sentences = project.templates(scope="part"), project.templates(scope="sentence")
    assert {each.scope for each in parts} == {"part"} and len(parts + sentences) == len(project.templates())
    assert len(parts) == project.summary.parts == project.queries.counts(Filter(scope="part"))["new"]
    with pytest.raises(TmplxError, match="sentence or part, not 'clause'"):
        project.templates(scope="clause")


def test_a_written_variable_is_free_whatever_fills_it(project):
    assert [each.kind for each in project.variables(the(project, SECTION))] == ["number"]
    project.decisions.add(*SECTION, scope="part")
    written = the(project, SECTION)
    assert written.types == ("",) and [each.kind for each in project.variables(written)] == ["copy"]


@pytest.mark.parametrize(
    ("source", "target", "types"),
    [
        (None, "Am {2}: {1}", ("number", "date")),
        ("On {2}, pay {1}", None, ("date", "number")),
        ("Pay on {2}", "Zahle am {2}", ("date",)),
        ("{3} pays {1} on {2}", "{3} zahlt {1} am {2}", ("", "number", "date")),
        ("Pay {7} on {2}", "Zahle {7} am {2}", ("", "date")),
        (None, "Zahle {1a} am {2} {1b}", ("", "date")),
    ],
)
def test_an_edit_keeps_the_scope_and_the_types_of_the_variables_that_it_keeps(source, target, types):
    original = Wording("Pay {1} on {2}", "Zahle {1} am {2}", "part", ("number", "date"))
    assert edited(original, source, target, None)[2:] == ("part", types)


def test_an_edited_part_is_matched_as_one(project):
    (id,) = project.decisions.edit(the(project, SECTION).id, target="vgl. Abschnitt {1}").ids
    made = project.template(id)
    assert (made.scope, made.types, made.support, made.fits) == ("part", ("number",), 0, 5)


def test_another_scope_keeps_the_id_and_can_be_undone(project):
    mined = the(project, SECTION)
    assert project.decisions.edit(mined.id, scope="sentence").ids == [mined.id]
    for _ in range(2):
        now = the(project, SECTION)
        assert (now.scope, now.types, now.status, now.fits) == ("sentence", ("number",), "accepted", 0)
        assert project.template(mined.id) == now and now.version != mined.version
        assert project.queries.counts(Filter()) == {status: len(project.templates(status)) for status in STATUSES}
        mine_again(project)
    project.decisions.edit(mined.id, scope="part")
    assert the(project, SECTION).mined and the(project, SECTION).examples == mined.examples
    project.decisions.undo()
    assert the(project, SECTION).scope == "sentence"
    project.decisions.undo()
    assert the(project, SECTION) == mined


def spelt_out(words):
    return [tuple(side.replace("{1}", word) for side, word in zip(TRAY, both, strict=True)) for both in words]


COLOURED = spelt_out([("red", "rot"), ("blue", "blau"), ("green", "grün"), ("black", "schwarz")])


def test_an_accepted_template_keeps_the_types_that_the_reviewer_saw():
    project = mine(PAIRS[5:9])
    project.decisions.accept(the(project, TRAY).id)
    mine_again(project, COLOURED)
    kept = the(project, TRAY)
    assert (kept.status, kept.types, kept.fits) == ("accepted", ("number",), 0)
    project.decisions.note(kept.id, "look again")
    project.decisions.reset(kept.id)
    mined = the(project, TRAY)
    assert (mined.status, mined.types, mined.fits, mined.note) == ("new", ("",), 4, "look again")
    project.decisions.accept(kept.id)
    assert the(project, TRAY).types == ("",)
    project.decisions.undo()
    project.decisions.undo()
    assert (the(project, TRAY).status, the(project, TRAY).types) == ("accepted", ("number",))


def test_a_rejection_holds_for_other_types():
    project = mine(PAIRS[5:9])
    project.decisions.reject(the(project, TRAY).id)
    mine_again(project, COLOURED)
    assert the(project, TRAY).status == "rejected"


@pytest.mark.parametrize("lift", ["reset", "accept", "undo"])
def test_a_rejected_sentence_does_not_come_back_as_a_part(project, lift):
    part = the(project, SECTION)
    (id,) = project.decisions.add(*AS_SENTENCE).ids
    project.decisions.reject(id)
    for _ in range(2):
        assert not matching(project, SECTION)
        assert [each.id for each in project.queries.overruling(project.template(part.id))] == [id]
        assert project.queries.counts(Filter())["new"] == len(project.templates("new"))
        mine_again(project)
    project.decisions.undo() if lift == "undo" else getattr(project.decisions, lift)(id)
    assert the(project, SECTION) == part


def test_a_near_copy_may_still_be_accepted(project):
    part = the(project, SECTION)
    project.decisions.reject(*project.decisions.add(*AS_SENTENCE).ids)
    project.decisions.accept(part.id)
    assert the(project, SECTION).status == "accepted"


@pytest.mark.parametrize(
    ("rejected", "mined", "types", "expected"),
    [
        ("See {1}. | Siehe {1}.", "see {1} | siehe {1}", ["number"], True),
        ("see {1} | siehe {1}", "See {1}… | Siehe {1}!", [""], True),
        ("Wait 1.5 h for {1} | 1,5 h auf {1}", "Wait {1} h for {2} | {1} h auf {2}", ["number", ""], True),
        ("Law 12/2007 on {1} | Gesetz 12/2007 zu {1}", "Law {1} on {2} | Gesetz {1} zu {2}", ["number", ""], True),
        ("Open %s in {1} | Öffne %s in {1}", "Open {1} in {2} | Öffne {1} in {2}", ["placeholder", ""], True),
        ("Wait 5 h for {1} | 5 h auf {1}", "Wait {1} h for {2} | {1} h auf {2}", ["", ""], False),
        ("Wait 5 h for {1} | 5 h auf {1}", "Wait 6 h for {1} | 6 h auf {1}", [""], False),
        ("{1} of {2} | {2} von {1}", "{1} of {2} | {1} von {2}", ["number", "number"], False),
        ("See {1}. | Siehe {1}.", "see {1} | vgl. {1}", [""], False),
        ("Now see {1} | Nun siehe {1}", "Now, see {1} | Nun siehe {1}", [""], False),
    ],
)
def test_near_copies(rejected, mined, types, expected):
    old, new = checked(*rejected.split("|")), checked(*mined.split("|"), "part", types)
    assert is_near_copy(new, old) == expected
    assert coarse_hash(old.source) == coarse_hash(new.source)
