"""The syntax of messages: choices, accelerator marks, line breaks and tags."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tmplx
from tmplx.cli.browse import link_words
from tmplx.corpus.marks import unmarked
from tmplx.corpus.pair import Pair
from tmplx.pipeline.aligned import AlignedCorpus, GivenLinks
from tmplx.pipeline.settings import Settings
from tmplx.templates.pattern import Wording
from tmplx.translate import icu
from tmplx.translate.model.queries import ACCEPTED, StoredTemplate

THINGS = {"layer": "Ebene", "brush": "Pinsel", "path": "Pfad", "mask": "Maske", "grid": "Raster"}
FRAMES = {
    "&Delete {}": "{} l&öschen",
    "Re&name the {} before you go on.": "{} vor dem Fortfahren um&benennen.",
    "The {} is locked.": "{} ist gesperrt.",
    "The {} cannot be changed while another user is working on it.": (
        "{} kann nicht geändert werden, solange jemand anderes daran arbeitet."
    ),
    "Moved %d items to the {}": "%d Objekte nach {} verschoben",
}
PAIRS = [
    *((source.format(a), target.format(b)) for source, target in FRAMES.items() for a, b in THINGS.items()),
    *THINGS.items(),
    *((f"Type <kbd>{key}</kbd> to go on.", f"Tippen Sie <kbd>{key}</kbd> ein.") for key in ("yes", "run", "next")),
    ("channel", "Kanal"),
    ("Zoom", "Maßstab"),
    ("&Zoom", "Ver&größern"),
    ("Full_screen", "Voll_bild"),
    ("Start pg_ctl first", "Zuerst pg_ctl starten"),
    ("Saved. You may quit.", "Gesichert. Sie können gehen."),
    ("{n, plural, one {# tab} other {# tabs}} closed", "{n, plural, one {# Reiter} other {# Reiter}} geschlossen"),
    ("Ready", "Los geht's mit 'Start'"),
]


@pytest.fixture(scope="module")
def project():
    with tmplx.extract(PAIRS, source="en", target="de") as project:
        yield project


@pytest.fixture(scope="module")
def translate(project):
    translator = tmplx.Translator(project)
    return lambda text: translator.translate([text])[0]


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("Delete layer", "Ebene löschen"),
        ("&Delete layer", "Ebene l&öschen"),
        ("Delete _layer", "Ebene l_öschen"),
        ("Delete channel", "Kanal löschen"),
        ("Zoom", "Maßstab"),
        ("&Zoom", "Ver&größern"),
        ("Fullscreen", "Vollbild"),
        ("~Fullscreen", "Voll~bild"),
        ("cha&nnel", "Ka&nal"),
        ("&channel", "&Kanal"),
        ("Moved %d items to the pg_ctl", "%d Objekte nach pg_ctl verschoben"),
        ("The path is locked.\n\n  The grid is locked.\n", "Pfad ist gesperrt.\n\n  Raster ist gesperrt.\n"),
        ("layer\nbrush\nxyzzy", "Ebene\nPinsel\nxyzzy"),
        ("Saved.\nYou may quit.", "Gesichert.\nSie können gehen."),
        pytest.param(
            "The channel cannot be changed while\nanother user is working on it.",
            "Kanal kann nicht geändert werden,\nsolange jemand anderes daran arbeitet.",
            marks=pytest.mark.xfail(reason='"The" is translated as "verschoben"'),
        ),
        ("Type <kbd>layer</kbd> to go on.", "Tippen Sie <kbd>layer</kbd> ein."),
        ("{k, plural, one {# tab} other {# tabs}} closed", "{k, plural, one {# Reiter} other {# Reiter}} geschlossen"),
        (
            "{path, select, grid {grid} other {{n,plural,offset:1 other{Moved # items to the mask}}}}",
            "{path, select, grid {Raster} other {{n,plural,offset:1 other{# Objekte nach Maske verschoben}}}}",
        ),
        ("{a, select, b {Ready} other {'{'}}", "{a, select, b {Los geht's mit 'Start''} other {'{'}}"),
        ("{ $n ->\n  [one] layer\n *[other] brush\n}", "{ $n ->\n  [one] Ebene\n *[other] Pinsel\n}"),
    ],
)
def test_syntax_is_kept(translate, source, target):
    found = translate(source)
    assert (found.source, found.target) == (source, target)


@pytest.mark.parametrize(
    ("wording", "source", "target"),
    [
        (("Try `{1}` again", "Nochmals `{1}` versuchen"), "Try `make layer` again", "Nochmals `make layer` versuchen"),
        (("&Hide {1}", "{1} aus&blenden"), "Hide layer", "Ebene ausblenden"),
    ],
)
def test_a_written_template_may_have_backticks_or_marks(project, wording, source, target):
    translator = tmplx.Translator(project)
    translator.use([StoredTemplate("own", Wording(*wording), 1, ACCEPTED)])
    (found,) = translator.translate([source])
    assert (found.target, found.origin) == (target, "accepted")


def test_marks_stay_in_the_pairs_and_out_of_the_templates(project):
    templates = project.templates()
    assert not any("&" in each.source + each.target for each in templates)
    assert project.pair(1)[:2] == PAIRS[0]
    template = next(each for each in templates if each.source.startswith("Rename the {1}"))
    assert {(each.source, each.target) for each in project.variables(template)[0].fillers} == set(THINGS.items())


@pytest.mark.parametrize(
    "text",
    [
        *["Run pg_dump", "R&D costs", "AT&T", "Tom &amp; Ann", "a && b", "Black & white", "See ~/bin", "Call _exit"],
        *["It is _very_ hot", "A _very hot_ day", "Use %(a_b)s", "See http://a.example/?b&c", "Run `a &b`", "~5 km"],
        *["=A1 &SUM(B1)", 'Type "&H" first', "Drag&Drop"],
    ],
)
def test_other_signs_are_no_marks(text):
    pair = Pair(text, f"Hier: {text}")
    assert unmarked(pair) == pair


def test_an_appended_mark_goes_whole():
    assert unmarked(Pair("_Print...", "印刷(_P)..."))[:2] == ("Print...", "印刷...")


def test_a_plural_that_lacks_a_form_is_named(translate):
    assert "no branch for one" in translate("{n, plural, other {# tabs}}").warnings[0]
    assert not translate("{n, plural, =1 {layer} other {# tabs}}").warnings
    (choice,) = icu.parse("{n, plural, one {a} other {b}}").choices.values()
    assert [icu.missing_categories(choice, code) for code in ("pl", "fr_CA", "ja", "")] == [["few", "many"], [], [], []]


PIECES = ["{n, plural, ", "{ $n ->", "\n*[other] ", "one {", "}", "{", "'", "#", " ", "\n", "&", "_", "layer", "."]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_broken_syntax_is_only_text(translate, text):
    assert translate(text).source == text


def test_choices_may_not_nest_without_end():
    assert icu.parse("{n, select, other {" * 2000 + "}}" * 2000) is None


def test_stored_links_that_count_other_tokens_are_left_out():
    given = GivenLinks(["0-0 3-3", "0-0"], stored=True)
    corpus = AlignedCorpus([Pair("Run `a`", "Starte `a`"), Pair("Stop", "Halt")], Settings(), given)
    assert corpus.links.lengths.tolist() == [0, 1]
    assert link_words(["a"], ["b"], [(0, 0), (3, 3)]) == "a→b"
