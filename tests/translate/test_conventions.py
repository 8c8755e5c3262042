"""Numbers, dates, letter case, placeholders and terms in a translation, and what is said of it."""

import re

import pytest

import tmplx
from support.reviewing import FRAMES, RESTART, UNPLUG, corpus
from tmplx.exchange.translations import is_sure
from tmplx.translate.translation import MOST_CONFIDENCE, Message

ONCE = "Somebody stole our printer last night.", "Jemand stahl unseren Drucker letzte Nacht."
PAIRS = [*corpus(), *corpus({"{1}": "{1}"}), ("router", "Verteiler"), ONCE]
POUR = "Pour {1} ml slowly.", "Langsam {1} ml eingießen."
CUT = pytest.mark.xfail(reason="1'250.5 is several tokens, of which a repair keeps the first")
ENDINGS = "The words around {} may need other endings."
DUE = "Rent is due {1} at noon.", "Miete ist {1} mittags fällig."


def filled(frame, *fillers):
    """A filler is the same on both sides, or a pair."""
    pairs = [(each, each) if isinstance(each, str) else each for each in fillers]
    return [(frame[0].format("", source), frame[1].format("", target)) for source, target in pairs]


def translated(text, pairs=(), accepted=(), language="de", **settings):
    with tmplx.extract([*PAIRS, *pairs], "en", language, **settings) as project:
        for template in accepted:
            project.decisions.add(*template)
        return tmplx.Translator(project).translate([text])[0]


@pytest.mark.parametrize(
    "language, number, written",
    [
        ("de", "1,500.5", "1.500,5"),
        ("de", "1,500", "1.500"),
        ("de", "0.25", "0,25"),
        ("de", "-2.5", "-2,5"),
        ("de", "12,345,678", "12.345.678"),
        ("de", "1500", "1500"),
        ("de", "1.2.3", "1.2.3"),
        ("fr", "1,500.5", "1\u202f500,5"),
        ("ja", "1,500.5", "1,500.5"),
    ],
)
def test_a_number_is_written_as_the_language_does(language, number, written):
    ((source, target),) = filled(POUR, (number, written))
    found = translated(source, filled(POUR, "20", "30", "40"), language=language)
    assert (found.target, found.warnings) == (target, [])


@pytest.mark.parametrize("label, german", [("section", "Abschnitt"), ("version", "Version"), ("table", "Tabelle")])
def test_a_number_that_is_a_name_stays(label, german):
    frame = f"Consult {label} {{1}} first.", f"Zuerst {german} {{1}} lesen."
    found = translated(frame[0].format("", "4.4"), filled(frame, "2", "3", "7"))
    assert (found.target, found.warnings) == (frame[1].format("", "4.4"), [])


@pytest.mark.parametrize("group, decimal", [(" ", ","), ("\xa0", ","), pytest.param("'", ".", marks=CUT), ("", ",")])
def test_the_corpus_knows_better_than_babel_how_to_write_a_number(group, decimal):
    *pairs, (source, target) = filled(POUR, *((f"{n},250.5", f"{n}{group}250{decimal}5") for n in range(1, 7)))
    found = translated(source, pairs)
    assert (found.target, found.warnings) == (target, [])


def test_a_number_that_may_be_a_name_is_not_sure():
    pairs = filled(("Choose {1} instead.", "Stattdessen {1} wählen."), "1.5", "2.5", ("3.5", "3,5"))
    found = translated("Choose 7.5 instead.", pairs, [("Choose {1} instead.", "Lieber {1} wählen.")])
    assert found.warnings == ["It is not clear whether 7.5 stays as it is or becomes 7,5."] and not is_sure(found, 0)


@pytest.mark.parametrize(
    "date, written",
    [
        ("3 October 2021", "3. Oktober 2021"),
        ("October 3, 2021", "3. Oktober 2021"),
        ("March 1st, 2020", "1. März 2020"),
        ("December 2021", "Dezember 2021"),
        ("10/23/2021", "23.10.2021"),
        ("23/10/2021", "23.10.2021"),
        ("2021-10-03", "2021-10-03"),
    ],
)
def test_a_date_is_converted_whole(date, written):
    found = translated(DUE[0].format("", date), accepted=[DUE])
    assert (found.target, found.confidence) == (DUE[1].format("", written), MOST_CONFIDENCE)


def test_a_date_is_written_as_the_corpus_does():
    *pairs, (source, target) = filled(DUE, *((f"{n}/10/2021", f"{n}/10/2021") for n in range(20, 25)))
    assert translated(source, pairs).target == target


def test_a_date_that_reads_in_two_ways_stays_and_is_not_sure():
    found = translated(DUE[0].format("", "03/10/2021"), accepted=[DUE])
    assert found.target == DUE[1].format("", "03/10/2021") and not is_sure(found, 0)
    assert found.warnings == ["It is not clear which is the day in 03/10/2021."]


@pytest.mark.parametrize("filler, written", [("router", "VERTEILER"), ("%s", "%s"), ("{name}", "{name}")])
def test_capitals_come_back_as_capitals(filler, written):
    found = translated(UNPLUG.upper().format("", filler.upper() if filler.isalpha() else filler))
    assert found.target == FRAMES[UNPLUG].upper().format("", written)


@pytest.mark.parametrize(
    "stored, new", [("5 mW", "5 MW"), ("5 MW", "7 mW"), ("8 Mb", "8 MB"), ("-fpic", "-fPIC"), ("-v", "-V")]
)
def test_units_and_options_keep_their_case(stored, new):
    pair, (source, target) = filled(("Try using {1} outdoors.", "Draußen {1} verwenden."), stored, new)
    found = translated(source, [pair])
    assert (found.target, found.warnings) == (target, [])


SWAP = "Swap {1} against {2} soon.", "Bald {2} gegen {1} tauschen."


@pytest.mark.parametrize(
    "first, second, swapped",
    [
        ("%s", "%d", "%2$d gegen %1$s"),
        ("%s", "%s", "%2$s gegen %1$s"),
        ("%-8s", "%5.2f", "%2$5.2f gegen %1$-8s"),
        ("%<PRIu64>", "%lu", "%2$lu gegen %1$<PRIu64>"),
        ("%@", "%ld", "%2$ld gegen %1$@"),
        ("{}", "{:d}", "{1:d} gegen {0}"),
        ("%1$s", "%2$d", "%2$d gegen %1$s"),
        ("%1", "%2", "%2 gegen %1"),
        ("%(old)s", "%(new)s", "%(new)s gegen %(old)s"),
        ("{{old}}", "{{new}}", "{{new}} gegen {{old}}"),
        ("%s", "{name}", "{name} gegen %s"),
    ],
)
def test_placeholders_that_change_places_keep_their_arguments(first, second, swapped):
    found = translated(SWAP[0].format("", first, second), accepted=[SWAP])
    assert (found.target, found.confidence) == (f"Bald {swapped} tauschen.", MOST_CONFIDENCE)


@pytest.mark.parametrize(
    "message, template, placeholders",
    [
        (Message("Swap %s against %d soon.", keeps_order=True), SWAP, ["%s", "%d"]),
        (Message("Swap %*s against %d soon."), SWAP, ["%*s", "%d"]),
        (Message("Restart %s before {name}."), ("Restart %s before {1}.", "Vor {1} neustarten."), ["%s"]),
    ],
)
def test_an_accepted_template_that_cannot_be_used_says_why(message, template, placeholders):
    with tmplx.extract([*PAIRS, ("soon", "bald"), ("restart", "neustarten")]) as project:
        (id,) = project.decisions.add(*template).ids
        (found,) = tmplx.Translator(project).translate([message])
    assert re.findall(r"%\S*[sd]", found.target) == placeholders and not is_sure(found, 0)
    assert any(f"The accepted template {id} fits, but would lose or swap" in warning for warning in found.warnings)


@pytest.mark.parametrize(
    "term, translation", [("toaster", "Röster"), ("router", "Netzweiche"), ("fuse box", "Sicherungskasten")]
)
def test_a_term_fills_a_variable_and_beats_the_corpus(term, translation):
    found = translated(RESTART.format("", term), glossary={term: translation})
    assert (found.target, found.untranslated) == (FRAMES[RESTART].format("", translation), [])
    assert found.warnings == [ENDINGS.format(translation)]


def test_a_term_beats_the_wording_of_a_fuzzy_match():
    found = translated(ONCE[0].replace(".", "!"), glossary={"printer": "Plotter"})
    assert (found.target, found.warnings) == ("Jemand stahl unseren Plotter letzte Nacht!", [ENDINGS.format("Plotter")])


def test_a_term_may_be_inflected():
    pair = "Dust harms the bearing badly.", "Staub schadet den Lagern sehr."
    found = translated(pair[0].replace(".", "!"), [pair], glossary={"bearing": "Lager"})
    assert (found.target, found.warnings) == (pair[1].replace(".", "!"), [])


@pytest.mark.parametrize(
    "text, target", [ONCE, ("Our printer needs 5 sheets.", "Unser Drucker braucht 5 Blatt.")], ids=["exact", "accepted"]
)
def test_what_a_person_wrote_against_the_glossary_stands_and_says_so(text, target):
    template = "Our printer needs {1} sheets.", "Unser Drucker braucht {1} Blatt."
    found = translated(text, accepted=[template], glossary={"printer": "Plotter"})
    assert (found.target, found.warnings) == (target, ["The glossary has Plotter for printer."])
    assert not is_sure(found, 0)


@pytest.mark.parametrize(
    "filler, written",
    [("17", "17"), ("1,500.5", "1.500,5"), ("%s", "%s"), ("toaster", "Röster"), ("printer", "Drucker")],
)
def test_an_accepted_template_with_numbers_or_terms_is_sure(filler, written):
    template = "Kindly ship {1} abroad.", "Bitte {1} ins Ausland liefern."
    found = translated(template[0].format("", filler), accepted=[template], glossary={"toaster": "Röster"})
    assert (found.target, found.origin) == (template[1].format("", written), "accepted")
    assert found.confidence == found.quality == MOST_CONFIDENCE and is_sure(found, MOST_CONFIDENCE)


def test_an_accepted_template_with_an_unknown_word_is_not_sure():
    found = translated(DUE[0].format("", "fortnightly"), accepted=[DUE])
    assert (found.origin, found.untranslated) == ("accepted", ["fortnightly"]) and not is_sure(found, 0)


@pytest.mark.parametrize("accepted", [[], [("suppress the {1}", "die {1} unterdrücken")]], ids=["mined", "accepted"])
@pytest.mark.parametrize("mark", [".", "!", "?", ":", "...", "…"])
def test_a_final_mark_stays_at_the_end(mark, accepted):
    pairs = corpus({"suppress the {1}": "die {1} unterdrücken"})
    assert translated(f"suppress the router{mark}", pairs, accepted).target == f"die Verteiler unterdrücken{mark}"


def test_a_repair_names_its_pair_and_its_new_words():
    found = translated(ONCE[0].replace("printer", "router"))
    assert (found.examples, found.new_words) == ([len(PAIRS)], ["Verteiler"])


def test_quality_falls_with_the_distance_from_the_corpus():
    texts = ONCE[0], ONCE[0].replace("printer", "router"), "Zorbel quindles our flarp printer gladly.", "xyzzy plugh"
    exact, close, far, none = map(translated, texts)
    assert 1 == exact.quality > close.quality > far.quality > none.quality == 0
    assert exact.new_words == none.new_words == none.examples == []
