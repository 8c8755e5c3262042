"""What keeps a translation from being sure."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tmplx
from support.paths import MANUAL
from tmplx.exchange.translations import is_sure
from tmplx.translate.checks.drafts import Draft
from tmplx.translate.translation import FLAWED

PAIRS = list(zip(*(file.read_text("utf-8").splitlines() for file in MANUAL), strict=True))
LOST, ADDED = (f"The translation may have {verb} a negation: {{}}." for verb in ("lost", "added"))
LACKS, HAS = "The translation lacks {}.", "The translation has {}, which the source lacks."
SWAPPED = "The placeholders would take each other's arguments."
BRACKETS = "A pair of brackets, quotation marks or tags is empty or not closed."
MIXED = "The translation mixes formal and informal address."

# Of these the checks say the same, whoever wrote them.
FLAWS = [
    ("The lid is not open.", "Der Deckel ist offen.", [LOST.format("not")]),
    ("The lid isn't open.", "Der Deckel ist offen.", [LOST.format("isn't")]),
    ("Never open the lid.", "Öffnen Sie den Deckel.", [LOST.format("Never")]),
    ("The lid could be opened.", "Der Deckel konnte nicht geöffnet werden.", [ADDED.format("nicht")]),
    ("There is a signal.", "Es gibt kein Signal.", [ADDED.format("kein")]),
    ("Wait 30 seconds.", "Warten Sie 40 Sekunden.", [LACKS.format(30), HAS.format(40)]),
    ("Wait 3 seconds.", "Warten Sie 4 Sekunden.", [LACKS.format(3), HAS.format(4)]),
    ("Wait 30 seconds.", "Warten Sie.", [LACKS.format(30)]),
    ("Cool it to -10 °C.", "Auf 10 °C kühlen.", [LACKS.format(-10), HAS.format(10)]),
    ("Due on 3 May 2021.", "Fällig am 3. Juni 2021.", [LACKS.format("2021-05-03"), HAS.format("2021-06-03")]),
    ("Open %s now.", "Jetzt öffnen.", [LACKS.format("%s")]),
    ("Open {file} now.", "{datei} jetzt öffnen.", [LACKS.format("{file}"), HAS.format("{datei}")]),
    ("%s has %d lids.", "%d Deckel hat %s.", [SWAPPED]),
    ("%s has %d lids.", "%1$d Deckel hat %2$s.", [SWAPPED]),
    ("It draws 5 MW.", "Es zieht 5 mW.", ["The source has MW, and the translation mW."]),
    ("Check your cable.", "Prüfen Sie dein Kabel.", [MIXED]),
]
UNCONVERTED = [  # as the only pair of a corpus, each would show its habit
    ("Add 1,500 ml.", "1,500 ml zugeben.", ["1,500 should be written 1.500."]),
    ("Add 0.5 ml.", "0.5 ml zugeben.", ["0.5 should be written 0,5."]),
]
SOUND = [
    ("The lid is not open.", "Der Deckel ist nicht offen."),
    ("The lid can't be opened.", "Der Deckel kann nicht geöffnet werden."),
    ("The date is not valid.", "Das Datum ist ungültig."),
    ("The search failed.", "Die Suche gelang nicht."),
    ("Set it to NOT NULL.", "Auf NOT NULL setzen."),
    ("Cool it to -10 °C.", "Auf −10 °C kühlen."),
    ("Wait 20-30 seconds.", "Warten Sie 20 bis 30 Sekunden."),
    ("Add 1,500.5 ml.", "1.500,5 ml zugeben."),
    ("See section 4.4.", "Siehe Abschnitt 4.4."),
    ("Due on May 3, 2021.", "Fällig am 03.05.2021."),
    ("%s has %d lids.", "%2$d Deckel hat %1$s."),
    ("{0} of {1}", "Von {1}: {0}"),
    ("It draws 5 MW.", "Es zieht 5 MW."),
    ("It shows your cable.", "Sie zeigt dein Kabel."),
]


@pytest.fixture(scope="module")
def translator():
    with tmplx.extract(PAIRS) as project:
        yield tmplx.Translator(project)


def verdict(translator, source, target, reviewed=False):
    return translator.engine.checker.check([Draft(source, target, () if reviewed else range(len(source)), reviewed)])[0]


@pytest.mark.parametrize("reviewed", [False, True])
@pytest.mark.parametrize("source, target, warnings", [*FLAWS, *UNCONVERTED, *((*pair, []) for pair in SOUND)])
def test_the_warnings_for_a_draft(translator, source, target, warnings, reviewed):
    found = verdict(translator, source, target, reviewed)
    assert found.warnings == warnings
    assert found.misleads == any(re.search(r"negation|address|placeholders|[%{]", warning) for warning in warnings)


@pytest.mark.parametrize("source, target, warnings", [*FLAWS, *((*pair, []) for pair in SOUND)])
def test_an_exact_match_is_checked_too(source, target, warnings):
    with tmplx.extract([(source, target)]) as project:
        (found,) = tmplx.Translator(project).translate([source])
    assert (found.target, found.origin, found.warnings) == (target, "memory", warnings)
    assert (found.confidence, is_sure(found, 0)) == ((FLAWED, False) if warnings else (1, True))


@pytest.mark.parametrize(
    "source, target, warnings",
    [
        ("Insert 2 batteries.", "Zwei Batterien einlegen.", [LACKS.format(2)]),
        ("Try --force now.", "Jetzt --erzwingen versuchen.", [LACKS.format("--force"), HAS.format("--erzwingen")]),
        ("Build with -fPIC.", "Mit -fpic bauen.", [LACKS.format("-fPIC")]),
        ("Build with -v.", "Mit -V bauen.", [LACKS.format("-v"), HAS.format("-V")]),
        ("Open it (now).", "Öffnen (jetzt.", [BRACKETS]),
        ("Open it (now).", "Jetzt öffnen ().", [BRACKETS]),
        ("Due on 03/05/2021.", "Fällig am 03/05/2021.", ["It is not clear which is the day in 03/05/2021."]),
    ],
)
def test_some_choices_are_left_to_a_person(translator, source, target, warnings):
    assert verdict(translator, source, target).warnings == warnings
    assert verdict(translator, source, target, reviewed=True).warnings == []


@pytest.mark.parametrize(
    "source, target, vanished",
    [
        ("the temperature and the humidity", "die Temperatur und die Luftfeuchtigkeit", []),
        ("the temperature and the humidity", "die Temperatur", ["humidity"]),
        ("the temperature", "der Temperaturbereich", []),
        ("the zorbel", "der zorbel", []),
        ("the zorbel", "der", ["zorbel"]),
        ("the temperature in October", "die Temperatur im Oktober", []),
        ("the temperature in October", "die Temperatur", ["October"]),
    ],
)
def test_a_word_that_vanishes_is_named(translator, source, target, vanished):
    assert verdict(translator, source, target).vanished == vanished
    assert verdict(translator, source, target, reviewed=True).vanished == []


def test_drafts_are_checked_each_on_its_own(translator):
    drafts = [Draft(source, target) for source, target, *_ in [*FLAWS, *UNCONVERTED, *SOUND]]
    check = translator.engine.checker.check
    assert check(drafts) == [check([draft])[0] for draft in drafts] and check([]) == []


NEGATION = r"(?i)\b(?:nicht|kein\w*|nie|niemals|weder|ohne)\b"
NUMBER = r"(?<= )\d+(?= |\.$)"
NOUN = r"(?<=\bthe )[a-z]{4,}\b"
PLAIN = [pair for pair in PAIRS if not re.search(NEGATION, pair[1])]


@st.composite
def changed(draw, pattern, replacements, pairs=PAIRS):
    """A stored sentence with one match of the pattern replaced; then that match, and what replaced it."""
    source, _ = draw(st.sampled_from([pair for pair in pairs if re.search(pattern, pair[0])]))
    old = draw(st.sampled_from(list(re.finditer(pattern, source))))
    new = old.expand(draw(replacements))
    return source[: old.start()] + new + source[old.end() :], old[0].strip(), new.strip()


def names(found, *words):
    """Whether it is not sure at any cut-off, and says that one of these words is why."""
    said = " ".join([*found.untranslated, *found.warnings])
    return not is_sure(found, 0) and any(word in said for word in words)


@given(changed(r"\b(?:is|are|must)\b", st.sampled_from([r"\g<0> not", r"\g<0>n't", r"\g<0> never"]), PLAIN))
def test_an_added_negation_is_shown_or_named(translator, change):
    (found,) = translator.translate([change[0]])
    assert re.search(NEGATION, found.target) or names(found, change[2].split()[-1]), found


@given(changed(r" not\b|^Never |^Do not ", st.just("")))
def test_a_dropped_negation_is_shown_or_named(translator, change):
    (found,) = translator.translate([change[0]])
    negations = re.findall(NEGATION, found.target)
    assert not negations or names(found, change[1], *negations), found


@given(changed(NUMBER, st.integers(1001, 9999).map(str) | st.sampled_from([r"-\g<0>", r"−\g<0>"])))
def test_another_number_or_sign_is_shown_or_named(translator, change):
    text, old, new = change
    (found,) = translator.translate([text])
    numbers = re.findall(r"[-−]?\d+", found.target)
    assert (new in numbers and old not in numbers) or names(found, new, new.replace("−", "-")), found


@given(changed(r"(?<=\w)\.$", st.sampled_from(["", ":", "!", "?", "…"])))
def test_another_final_mark_is_shown(translator, change):
    (found,) = translator.translate([change[0]])
    assert re.search(r"[.:!?…]*$", found.target)[0] == change[2], found


@given(changed(NOUN, st.sampled_from(["zorbel", "quindle", "flarp"])))
def test_an_unknown_word_is_named(translator, change):
    (found,) = translator.translate([change[0]])
    assert change[2] in found.untranslated and not is_sure(found, 0), found
