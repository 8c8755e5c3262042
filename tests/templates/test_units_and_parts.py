"""What mining promises of units, typed variables and parts, on whole runs."""

import random
import re

import pytest
from babel.dates import get_month_names

import tmplx
from support.glossed import extract, filled, inside, pipeline, plain
from support.paths import MANUAL
from tmplx.studies.tune import tune
from tmplx.templates.pattern import PART, Slot, parse

MONTHS = list(zip(*(get_month_names(locale=language).values() for language in ("en", "de")), strict=True))
CONTEXTS = [
    "Farmers receive aid * and keep records. | Bauern erhalten Hilfe * und führen Bücher.",
    "Ships may enter ports * or wait outside. | Schiffe dürfen anlaufen Häfen * oder warten draußen.",
    "Prices rise slowly * while wages fall. | Preise steigen langsam * während Löhne fallen.",
    "Goods cross borders * if duties apply. | Waren queren Grenzen * falls Zölle gelten.",
    "Banks publish reports * when markets close. | Banken drucken Berichte * wenn Märkte schließen.",
    "Doctors give advice * but patients decide. | Ärzte geben Rat * aber Patienten entscheiden.",
]
NUMBERS = "3", "14", "15", "92", "65", "35"
GROUPS = "PSE", "PPE", "ALDE", "UEN", "GUE", "EDD"
SECTION = "see section {1} | siehe Abschnitt {1}"
PREJUDICE = "without prejudice to~ Article {1} | unbeschadet~without~prejudice des~ Artikels {1}"
REGULATION = "Council Regulation (EC) No {1} | Verordnung (EG) Nr. {1} des~Council Rates~Council"
BEHALF = "on behalf of the {1} Group | im Namen der~of~the {1}-Fraktion"
FORMULAS = {
    SECTION: ["4.2", "4.4", "4.8", "5.1", "5.3", "6.6"],
    PREJUDICE: NUMBERS,
    REGULATION: [f"{number}/2001" for number in NUMBERS],
    BEHALF: GROUPS,
}
TRAY = "Tray {1} needs new paper. | Fach {1} braucht neues Papier."


def exported(project):
    return project.templates(min_confidence=project.settings.min_confidence)


def wordings(templates):
    return [(each.source, each.target) for each in templates]


def fixed_text(pattern):
    return " ".join(piece for piece in parse(pattern) if not isinstance(piece, Slot))


def recurring(formula):
    settings = {SECTION: ["(*) | (*)"] * 6, REGULATION: ["under * | gemäß *", "by * | durch *", "in * | in *"] * 2}
    pairs = filled(formula, *FORMULAS[formula])
    return inside(CONTEXTS, inside(settings[formula], pairs) if formula in settings else pairs)


def test_thirteen_sentences_that_differ_in_a_month_give_one_template():
    frame = "This Regulation applies from {1}. | Diese Verordnung gilt ab {1}."
    dates = [f"1 {en} {2002 + k // 12} | 1. {de} {2002 + k // 12}" for k, (en, de) in enumerate([*MONTHS, MONTHS[0]])]
    project = extract(filled(frame, *dates))
    (template,) = project.templates()
    assert (template.wording, template.support) == ((*plain(frame), "sentence", ("date",)), 13)
    assert [each.kind for each in project.variables(template)] == ["date"] and exported(project) == [template]


def test_a_number_is_a_variable_though_it_is_the_same_in_every_example():
    frame = "Tray {1} needs {2} urgently. | Fach {1} braucht {2} dringend."
    fillers = "5; paper | 5; Papier", "5; labels | 5; Etiketten", "5; envelopes | 5; Umschläge"
    assert extract(filled(frame, *fillers)).templates()[0].wording == (*plain(frame), "sentence", ("number", ""))


LEGAL = [
    "Decision <ref> is hereby repealed. | Die Entscheidung <ref> wird aufgehoben.",
    "It shall apply from <date>. | Sie gilt ab dem <date>.",
    "The aid shall not exceed EUR <sum> per tonne. | Die Beihilfe darf <sum> EUR je Tonne nicht übersteigen.",
    "Directive <ref> of <date> is amended as follows: | Die Richtlinie <ref> vom <date> wird wie folgt geändert:",
    "In Article <n>, the amount of <sum> is deleted. | In Artikel <n> wird der Betrag von <sum> gestrichen.",
    "Imports of <good> are subject to Decision <ref>. | Einfuhren von <good> unterliegen der Entscheidung <ref>.",
    "Stocks of <good> shall be reported by <date>. | Bestände an <good> werden bis zum <date> gemeldet.",
]
GOODS = [("sugar", "Zucker"), ("rice", "Reis"), ("milk", "Milch"), ("wine", "Wein"), ("olive oil", "Olivenöl")]


def legal_corpus():
    """Years, days and thousands often repeat, which tempts a miner to fix them."""
    chance, pairs = random.Random(1), []
    for frame in LEGAL * 25:
        reference, day = f"{chance.choice([94, 2001])}/{chance.randrange(999)}", chance.choice([1, 28])
        (month, monat), amount = chance.choice(MONTHS), chance.randrange(1, 99)
        values = {
            "<ref>": (f"{reference}/EC", f"{reference}/EG"),
            "<date>": (f"{day} {month} 2002", f"{day}. {monat} 2002"),
            "<sum>": (f"{amount},000.50", f"{amount} 000,50"),
            "<n>": (chance.choice("12"),) * 2,
            "<good>": chance.choice(GOODS),
        }
        pairs.append([re.sub("<.*?>", lambda name: values[name[0]][k], side) for k, side in enumerate(plain(frame))])  # noqa: B023
    return pairs


def test_no_exported_template_of_legal_text_cuts_or_freezes_a_number():
    found = wordings(exported(tmplx.extract(legal_corpus())))
    pieces = "|".join([r"\d", "/", r"\bE[CG]\b", *(name for both in MONTHS for name in both)])
    assert [both for both in found if re.search(pieces, " ".join(map(fixed_text, both)))] == []
    assert {re.sub("<.*?>", "{1}", plain(frame)[0]) for frame in LEGAL[:3]} <= {source for source, _ in found}


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_formula_inside_different_sentences_is_a_part(formula):
    (found,) = exported(extract(recurring(formula)))
    assert (found.source, found.target, found.scope, found.support) == (*plain(formula), "part", len(CONTEXTS))
    assert found.types == (("",) if formula == BEHALF else ("number",))


def test_raising_cw_removes_a_short_formula():
    pairs = recurring(SECTION) + recurring(PREJUDICE)
    short, long = plain(SECTION), plain(PREJUDICE)
    assert {short, long} <= set(wordings(extract(pairs, cw=3).templates(scope="part")))
    raised = wordings(extract(pairs, cw=4).templates(scope="part", folded=True))
    assert long in raised and short not in raised


def test_tune_shows_the_parts(cli):
    with extract(recurring(SECTION), folder="tmplx-project") as project:
        assert [cell.parts for cell in tune(project.pipeline(), [3, 4], [0.5]).cells] == [1, 0]
    assert "parts" in cli("tune", "--cw", "3,4", "--oc", 0.5).stdout


def formulas(pairs):
    """The sources of the parts among the candidates, before any is judged."""
    mined = pipeline(pairs)
    cuts = mined.candidates.cuts
    return {each.source for each, scope in zip(mined.written(cuts), cuts.scope, strict=True) if scope == PART}


@pytest.mark.parametrize(
    ("frame", "count", "found"),
    [
        (SECTION, 3, True),
        (SECTION, 2, False),
        ("section {1} | Abschnitt {1}", 6, False),
        ("see section {1} of | siehe Abschnitt {1} von", 6, False),
        ("see, section {1} | siehe, Abschnitt {1}", 6, False),
        ("see section {1} | siehe Abschnitt 7", 6, False),
    ],
    ids=["three times", "twice", "one word", "ends on a preposition", "crosses a comma", "another number"],
)
def test_what_is_a_formula(frame, count, found):
    sides = (frame.replace("{1}", number) for number in NUMBERS[:count])
    contexts = inside(CONTEXTS, ["and * | und *"] * count)
    assert (plain(frame)[0] in formulas(inside(contexts, sides))) == found


def test_each_sentence_of_a_paragraph_is_an_example():
    openings = [" | ".join(f"{side.replace(' *', '')} *" for side in plain(context)) for context in CONTEXTS]
    (found,) = exported(extract(inside(openings, filled(TRAY, *NUMBERS))))
    assert (found.wording, found.support) == ((*plain(TRAY), "sentence", ("number",)), len(NUMBERS))


def test_near_copies_that_differ_in_a_final_mark_are_one_entry():
    pairs = [pair.replace(".", mark) for mark in (".", "!", ":", "") for pair in filled(TRAY, *NUMBERS)]
    (entry,) = extract(pairs).templates()
    assert entry.source.rstrip(".!:") == "Tray {1} needs new paper"


def test_a_negation_is_fixed_on_both_sides_or_on_neither_in_the_demo():
    found = wordings(exported(tmplx.extract(tmplx.read(*MANUAL))))
    assert len(found) > 10
    assert [(en, de) for en, de in found if ("never" in en.lower()) != bool(re.search(r"(?i)\bnie(mals)?\b", de))] == []


@pytest.mark.parametrize(
    "target", ["Tray {1} needs new paper.", "Tray {1} needs new paper!", "Fach {1} needs new paper."]
)
def test_untranslated_pairs_give_no_template(target):
    translated = [f"{en} needs new paper | {de} braucht neues Papier" for en, de in GOODS[:4]]
    translated += [f"{en} needs new paper soon | {de} braucht neues Papier bald" for en, de in GOODS[:4]]
    pairs = filled(f"Tray {{1}} needs new paper. | {target}", *NUMBERS[:3]) + translated
    assert not extract(pairs).templates(search="Tray", folded=True)


def test_a_language_without_word_lists_still_gives_templates():
    frame = "Lokero {1} tarvitsee uutta paperia. | Tálca {1} igényel friss papírt."
    for languages in ("fi", "hu"), ("qaa", "qab"):
        assert wordings(exported(extract(filled(frame, *NUMBERS), *languages))) == [plain(frame)]


@pytest.mark.parametrize(
    ("language", "frame"),
    [("zh", "纸盒{1}需要新的纸张。"), ("ja", "トレイ{1}に新しい用紙が必要です。"), ("th", "ถาด{1}ต้องการกระดาษใหม่")],
)
@pytest.mark.parametrize("step", [1, -1])
def test_a_script_without_spaces(language, frame, step):
    sides, languages = (plain(TRAY)[0], frame)[::step], ("en", language)[::step]
    project = tmplx.extract([[side.replace("{1}", number) for side in sides] for number in NUMBERS], *languages)
    assert [(each.types, each.support) for each in project.templates()] == [(("number",), len(NUMBERS))]


@pytest.mark.parametrize(
    "pairs",
    [
        [],
        [("", "")],
        [
            (
                "Tray 5 needs paper (see section 4). It is empty.",
                "Fach 5 braucht Papier (siehe Abschnitt 4). Es ist leer.",
            )
        ],
        [("5", "6")],
        [("...", "!")],
        [("(", ")"), ("%s", "%d"), ("1 May 2004", "1. Mai 2004")],
    ],
)
def test_too_little_text_gives_nothing(pairs):
    project = tmplx.extract(pairs)
    assert project.templates(folded=True) == [] and project.summary.advice
