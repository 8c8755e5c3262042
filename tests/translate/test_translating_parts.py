"""Parts and typed variables in translation."""

import pytest

import tmplx
from support.parts import PAIRS, SECTION, TRAY, mine, mine_again, the

NEW = "Alcohol strengthens this effect (see section 9.1)."
TRANSLATED = "Alkohol verstärkt diese Wirkung ({})."
DUE = "Payment falls due {1} sharp.", "Zahlung wird fällig {1} pünktlich."
OPEN = "Could hardly open {1} today.", "Konnte kaum öffnen {1} heute."
WORDS = [("Cold", "Kalt"), ("smaller doses", "kleinere Dosen"), ("nine", "neun"), ("new paper", "neues Papier")]


def filled(frame, *fillers):
    return [tuple(side.replace("{1}", filler) for side in frame) for filler in fillers]


@pytest.fixture
def project():
    dated = filled(DUE, "1.4.2003", "12.11.2004", "30.6.1999")
    with mine([*PAIRS[:9], *WORDS, *dated, *filled(OPEN, "%s", "%d", "--all")]) as project:
        yield project


def one(project, text):
    return tmplx.Translator(project).translate([text])[0]


def used(translation):
    return [each.id for each in translation.templates]


def test_a_mined_part_is_used_inside_a_longer_sentence(project):
    found = one(project, "Smaller doses see section 9.1 rarely")
    assert "siehe Abschnitt 9.1" in found.target and the(project, SECTION).id in used(found)
    assert found.template is None and not found.untranslated


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (NEW, TRANSLATED.format("vgl. Kapitel 9.1")),
        ("see section 9.1", "vgl. Kapitel 9.1"),
        ("Cold storage helps (see section 94/434/EC).", "Kalte Lagerung hilft (vgl. Kapitel 94/434/EC)."),
    ],
)
def test_an_accepted_part_binds_wherever_it_fits(project, text, expected):
    (id,) = project.decisions.edit(the(project, SECTION).id, target="vgl. Kapitel {1}").ids
    found = one(project, text)
    assert found.target == expected and id in used(found)


def test_an_exact_match_goes_before_an_accepted_part(project):
    project.decisions.edit(the(project, SECTION).id, target="vgl. Kapitel {1}")
    assert one(project, PAIRS[0][0]).target == PAIRS[0][1]


def test_an_accepted_sentence_goes_before_an_accepted_part(project):
    project.decisions.edit(the(project, SECTION).id, target="vgl. Kapitel {1}")
    project.decisions.add(NEW.replace("9.1", "{1}"), "Kein Alkohol, laut {1}.")
    assert one(project, NEW).target == "Kein Alkohol, laut 9.1."


@pytest.mark.parametrize(
    ("text", "fits"), [("Cold storage helps, new paper is missing.", True), ("New paper is missing rarely.", False)]
)
def test_a_part_with_a_free_edge_must_fill_a_clause(project, text, fits):
    (id,) = project.decisions.add("{1} is missing", "es mangelt an {1}", scope="part").ids
    found = one(project, text)
    assert (id in used(found)) == ("mangelt an" in found.target) == fits


def test_a_sentence_template_does_not_bind_a_longer_sentence(project):
    project.decisions.add("see section {1} now", "vgl. Kapitel {1}")
    assert "Kapitel" not in one(project, "Cold storage helps see section 9.1 now rarely").target


@pytest.mark.parametrize("settings", [{}, {"cw": 50}])
@pytest.mark.parametrize("text", [NEW, "Smaller doses see section 9.1 rarely", "see section 9.1"])
def test_a_rejected_part_is_not_used(project, text, settings):
    part = the(project, SECTION)
    project.decisions.reject(part.id)
    mine_again(project, [pair[:2] for pair in project.all_pairs()], **settings)
    assert SECTION not in [(each.source.lower(), each.target) for each in one(project, text).templates]


def test_a_rejected_part_is_not_made_again_from_its_words(project):
    assert one(project, "see section 9.1").target == "siehe Abschnitt 9.1"
    project.decisions.reject(the(project, SECTION).id)
    assert one(project, "see section 9.1").target != "siehe Abschnitt 9.1"


FILLERS = {
    "number": ["5", "1,000.50", "94/434/EC", "3-4"],
    "date": ["2.3.2011", "2011-03-02", "2 March 2011"],
    "placeholder": ["%u", "{name}", "--force"],
    "": ["nine", "new paper", "5 doses", "UTF-8"],
}


@pytest.mark.parametrize(("frame", "type"), [(TRAY, "number"), (DUE, "date"), (OPEN, "placeholder")])
def test_a_typed_variable_takes_only_its_type(project, frame, type):
    (id,) = project.decisions.edit(the(project, frame).id, target="Anders: {1}").ids
    assert project.template(id).types == (type,)
    fillers = [filler for some in FILLERS.values() for filler in some]
    found = tmplx.Translator(project).translate([source for source, _ in filled(frame, *fillers)])
    assert [filler for filler, each in zip(fillers, found, strict=True) if id in used(each)] == FILLERS[type]


def test_a_free_variable_takes_any_type(project):
    (id,) = project.decisions.add("Behold {1} here", "Siehe da: {1}").ids
    fillers = [filler for type in ("number", "placeholder") for filler in FILLERS[type]]
    found = tmplx.Translator(project).translate([f"Behold {filler} here" for filler in fillers])
    written = [filler.replace("1,000.50", "1.000,50") for filler in fillers]
    assert [(each.template, each.target) for each in found] == [(id, f"Siehe da: {filler}") for filler in written]
