"""The plain statement of each flaw: templates that have it, and near ones that do not.

A case is a written template with its examples, in the notation of `support.glossed`.
"""

from typing import NamedTuple

import pytest

from support.glossed import filled, inside, pipeline, plain
from tmplx.templates.pattern import Wording
from tmplx.templates.score.evidence import count_evidence
from tmplx.templates.score.flaws.table import FLAWS
from tmplx.templates.score.sample import Sample, material_of
from tmplx.templates.symbols import encode


class Case(NamedTuple):
    wording: Wording
    examples: list[str]
    others: list[str]  # further pairs of the corpus


def sentence(frame, *fillers, types=(), others=()):
    return Case(Wording(*plain(frame), "sentence", types), filled(frame, *fillers), others)


def part(frame, *contexts, fillers=("3", "14", "15", "92"), types=("number",), others=()):
    return Case(Wording(*plain(frame), "part", types), inside(contexts, filled(frame, *fillers)), others)


NUMBER = ("number",)
THINGS = "printers | Drucker", "screens | Bildschirme", "cables | Kabel", "lamps | Lampen"
THE_THINGS = "the printer | den Drucker", "the lamp | die Lampe", "the cable | das Kabel"
COLOURS = "red | rote", "green | grüne", "blue | blaue"
NAMES = "Okonkwo", "Lindqvist", "Takahashi"
CLEAN = "Please clean {1} regularly. | Bitte säubere {1} regelmäßig."
SECTION = "see section {1} | siehe Abschnitt {1}"
ASIDES = "Rashes occur (*). | Ausschläge entstehen (*).", "Storage matters (*). | Lagerung zählt (*)."
RUNNING = (
    "Children rest * and sleep. | Kinder ruhen * und schlafen.",
    "Prices rise * or fall. | Preise steigen * oder fallen.",
)
UNDER = "under Article {1} | gemäß Artikel {1}"
CAREFULLY = [f"Lift {en} carefully | Hebe {de} vorsichtig" for en, de in map(plain, THINGS)]
REMOTE = [f"{verb} remote branch | {de} entfernten Zweig" for verb, de in zip("abcdefghij", "klmnopqrst", strict=True)]

TABLES = {
    "untranslated": (
        [
            sentence("Could not open {1} today | Could not open {1} today!", *THINGS),
            sentence(
                "Delete remote branch {1} quickly now | Lösche remote branch {1} schnell jetzt",
                *NAMES[:1],
                others=REMOTE,
            ),
        ],
        [
            sentence(CLEAN, *THINGS),
            sentence("git rebase: options for {1} | git rebase: Optionen für {1}", *THINGS),
            sentence("Please clean {1} regularly. | Bitte säubere {1} regelmäßig.", *NAMES),
        ],
    ),
    "lost_negation": (
        [
            sentence("Never~ use {1} outdoors. | Verwende {1} draußen.", *THINGS),
            sentence("Keep {1} indoors. | Lass {1} nicht~ draußen.", *THINGS),
        ],
        [
            sentence("Never use {1} outdoors. | Verwende {1} niemals~Never draußen.", *THINGS),
            sentence("Regulation No {1} applies. | Verordnung Nr. {1} gilt.", "5", "7", types=NUMBER),
            sentence("failed to~ open {1} | konnte~ {1} nicht~failed öffnen~open", *THINGS),
        ],
    ),
    "added_aside": (
        [sentence("Clean {1} daily. | Säubere {1} täglich (siehe~ oben~).", *THINGS)],
        [
            sentence("Clean {1} (daily). | Säubere {1} (täglich).", *THINGS),
            sentence("Click {1} twice. | Klicke „{1}“ zweimal.", *THINGS),
        ],
    ),
    "frozen_serial": (
        [
            sentence("{1} arrive on Monday. | {1} kommen am Montag.", *THINGS),
            sentence("{1} arrive in December. | {1} kommen im Dezember.", *THINGS),
            sentence("Annex IV lists {1}. | Anhang IV nennt {1}.", *THINGS),
            sentence("Annex C lists {1}. | Anhang C nennt {1}.", *THINGS),
        ],
        [
            sentence("Goods arrive on {1}. | Waren kommen am {1}.", "Monday | Montag", "Friday | Freitag"),
            sentence("{1} may arrive. | {1} dürfen kommen.", *THINGS),
        ],
    ),
    "bare": (
        [
            sentence("could {1} | konnte {1}", "open files | öffnen Dateien", "read data | lesen Daten"),
            sentence("Error {1} | Fehler {1}", "while reading old files | beim Lesen alter Dateien"),
            sentence(
                "Please note: {1} | Bitte beachten: {1}",
                "old printers need new paper daily | alte Drucker brauchen neues Papier täglich",
            ),
            part("page {1} | S.~page {1}", *ASIDES),
        ],
        [
            sentence("Delete {1} | Lösche {1}", *THINGS),
            sentence("It must be between {1} and {2} | Es muss liegen zwischen {1} und {2}", "1; 5", types=NUMBER * 2),
            part(SECTION, *ASIDES),
        ],
    ),
    "table_row": (
        [sentence("Total weight {1} {2} | Gesamtes Gewicht {1} {2}", "12; 7", "3; 45", types=NUMBER * 2)],
        [sentence("Total weight {1} to {2} | Gesamtes Gewicht {1} bis {2}", "12; 17", "3; 45", types=NUMBER * 2)],
    ),
    "frozen_name": (
        [sentence("Report by {1} and Takahashi | Bericht von {1} und Takahashi", "Okonkwo")],
        [
            sentence("Report by {1} and Takahashi | Bericht von {1} und Takahashi", "Okonkwo", "Lindqvist"),
            sentence("Report by {1} and {2} | Bericht von {1} und {2}", "Okonkwo; Takahashi"),
        ],
    ),
    "leaking_link": (
        [
            sentence("Please wait for {1} | Bitte warte {1}", "printers | auf Drucker", "lamps | auf Lampen"),
            sentence("Please wait {1} | Bitte warte auf {1}", "for printers | Drucker", "for lamps | Lampen"),
        ],
        [
            sentence("Please wait for {1} | Bitte warte auf {1}", *THINGS),
            sentence("Total weight of {1} | Gesamtes Gewicht {1}", "printers | der Drucker", "lamps | der Lampen"),
        ],
    ),
    "fixed_article": (
        [sentence("Please clean the {1} regularly. | Bitte säubere die {1} regelmäßig.", *THINGS)],
        [
            sentence(CLEAN, *THE_THINGS),
            sentence("Please open the {1} file. | Bitte öffne die {1}-Datei.", "XML", "PDF"),
            sentence("Please open the {1} file. | Bitte öffne die {1} Datei.", *COLOURS),
        ],
    ),
    "cut_word": (
        [
            sentence("Avoid {1}-feeding today | Vermeide {1} Füttern heute", "breast | Brust", "bottle | Flasche"),
            sentence("Please edit {1}.conf first | Bitte ändere {1}.conf zuerst", "pg_hba", "pg_ident"),
            sentence("Report by Amara {1} | Bericht von Amara {1}", *NAMES),
        ],
        [
            sentence("Please edit {1} first | Bitte ändere {1} zuerst", "pg_hba.conf", "pg_ident.conf"),
            sentence("Please open the {1} file. | Bitte öffne die {1}-Datei.", "XML", "PDF"),
        ],
    ),
    "cut_bracket": (
        [
            sentence("Close windows {1}) first | Schließe Fenster {1}) zuerst", "(if open | (falls offen"),
            sentence('Choose "Print {1} first | Wähle „Drucke {1} zuerst', 'pages" | Seiten“'),
        ],
        [
            sentence("Close windows {1} first | Schließe Fenster {1} zuerst", "(if open) | (falls offen)"),
            sentence('Choose "{1}" first | Wähle „{1}“ zuerst', *THINGS),
        ],
    ),
    "cut_phrase": (
        [
            sentence("Please open {1} file. | Bitte öffne {1} Datei.", "the red | die rote", "a green | eine grüne"),
            sentence("Please check {1} cable. | Bitte prüfe {1} Kabel.", "plugs of the red | Stecker vom~of~the roten"),
            sentence("Check the power {1}. | Prüfe die Strom {1}.", "cable of the lamp | Leitung von der Lampe"),
        ],
        [sentence("Please open the {1} file. | Bitte öffne die {1} Datei.", *COLOURS), sentence(CLEAN, *THE_THINGS)],
    ),
    "no_phrase": (
        [
            sentence(
                "Please clean {1} water. | Bitte säubere {1} Wasser.", "lamps with | Lampen mit", "cables in | Kabel in"
            ),
            sentence("Put lamps {1} boxes. | Lege Lampen {1} Kisten.", "into | in", "under | unter"),
            sentence(CLEAN, "lamps, then dry them | Lampen, dann trockne sie"),
            sentence("Today {1} very quickly. | Heute {1} sehr schnell.", "the printer works | der Drucker arbeitet"),
        ],
        [sentence(CLEAN, *THE_THINGS), sentence(CLEAN, "the lamps in the hall | die Lampen in der Halle")],
    ),
    "unlike_fillers": (
        [sentence(CLEAN, THINGS[0], "lamps in halls | Lampen in Hallen")],
        [
            sentence(CLEAN, THINGS[0], THE_THINGS[1]),
            sentence(CLEAN, *THINGS, "lamps in halls | Lampen in Hallen"),
            sentence("Please clean: {1}. | Bitte säubere: {1}.", THINGS[0], "lamps in halls | Lampen in Hallen"),
        ],
    ),
    "cut_reference": (
        [
            sentence(
                "Please read {1} {2} first | Bitte lies {1} {2} zuerst",
                "Article; 5 | Artikel; 5",
                "page; 7 | Seite; 7",
                types=("", "number"),
            ),
            sentence("Please take {1} {2} daily | Bitte nimm {1} {2} täglich", "5; drops | 5; Tropfen", types=NUMBER),
            sentence(
                "Please take {1} drops daily | Bitte nimm {1} Tropfen täglich", "about 5 | etwa 5", "only 7 | nur 7"
            ),
        ],
        [
            sentence(
                "Please read {1} first | Bitte lies {1} zuerst", "Article 5 of the Treaty | Artikel 5 von dem Vertrag"
            ),
            sentence("Please take {1} drops daily | Bitte nimm {1} Tropfen täglich", "5", "7", types=NUMBER),
        ],
    ),
    "cut_title": (
        [
            sentence(
                "Goods enter the European {1} freely. | Waren betreten die Europäische {1} frei.",
                "Community | Gemeinschaft",
            ),
            sentence("We thank the {1} Council today. | Wir danken dem {1} Rat heute.", "European | Europäischen"),
        ],
        [
            sentence(
                "Goods enter the {1} freely. | Waren betreten die {1} frei.",
                "European Community | Europäische Gemeinschaft",
            ),
            sentence("We all thank President {1} today. | Wir alle danken Präsident {1} heute.", *NAMES),
            sentence("Choose {1} first. | Wähle {1} zuerst.", "Print | Drucken", "Save | Speichern"),
        ],
    ),
    "constant_filler": (
        [
            sentence(
                "Clean {1} with {2}. | Säubere {1} mit {2}.",
                "lamps; water | Lampen; Wasser",
                "cables; water | Kabel; Wasser",
            )
        ],
        [
            sentence(
                "Clean {1} with {2}. | Säubere {1} mit {2}.",
                "lamps; water | Lampen; Wasser",
                "cables; soap | Kabel; Seife",
            ),
            sentence(CLEAN, THINGS[0]),
            sentence(
                "Clean {1} for {2} days. | Säubere {1} für {2} Tage.",
                "lamps; 5 | Lampen; 5",
                "cables; 5 | Kabel; 5",
                types=("", "number"),
            ),
        ],
    ),
    "unproven_variable": (
        [sentence(CLEAN, THINGS[0])],
        [
            sentence(CLEAN, *THINGS[:2]),
            sentence("Report by {1} | Bericht von {1}", NAMES[0]),
            sentence('Choose "{1}" first | Wähle „{1}“ zuerst', THINGS[0]),
            sentence("Tray {1} needs paper | Fach {1} braucht Papier", "5", types=NUMBER),
        ],
    ),
    "untyped_unit": (
        [
            sentence("Tray {1} needs paper | Fach {1} braucht Papier", "5", "7"),
            sentence("Please open {1} first | Bitte öffne {1} zuerst", "%s", "%d"),
            sentence("Read Article {1} first | Lies Artikel {1} zuerst", "5 of the Treaty | 5 von dem Vertrag"),
        ],
        [
            sentence("Tray {1} needs paper | Fach {1} braucht Papier", "5", "7", types=NUMBER),
            sentence("Tray {1} needs paper | Fach {1} braucht Papier", "5", "nine | neun", "red | rot"),
        ],
    ),
    "shared_word": (
        [
            sentence(CLEAN, "only lamps | nur Lampen", "only cables | bloß Kabel"),
            sentence(CLEAN, "lamps | Lampen niemals~", "cables | Kabel niemals~"),
        ],
        [
            sentence(CLEAN, "only lamps | nur Lampen", "all cables | alle Kabel"),
            sentence(CLEAN, "the lamps | die Lampen", "the cables | die Kabel"),
            sentence(
                CLEAN, "the power cable | das Stromkabel~power~cable", "the data cable | das Datenkabel~data~cable"
            ),
        ],
    ),
    "stray_word": (
        [
            sentence(CLEAN, "lamps | Lampen doch~", "cables | Kabel doch~"),
            sentence(CLEAN, "lamps | auch~ Lampen", "cables | auch~ Kabel"),
        ],
        [
            sentence(CLEAN, *THINGS),
            sentence(CLEAN, "lamps | die~ Lampen", "cables | das~ Kabel"),
            sentence(CLEAN, "lamps | Lampen doch~", *THINGS[:3]),
        ],
    ),
    "loose_split": (
        [
            sentence("Today {1} arrive late. | Heute {1a} kommen {1b} spät.", "red lamps | rote~red; Lampen~lamps"),
            sentence("Today {1} arrive. | Heute {1a} kommen {1b}.", "red lamps | rote~red; Lampen~lamps"),
        ],
        [
            sentence("Our train {1} today. | Unser Zug {1a} heute {1b}.", "returns | kommt~returns; zurück~returns"),
            sentence(CLEAN, *THINGS),
        ],
    ),
    "lone_part": (
        [part(SECTION, ASIDES[0])],
        [part(SECTION, *ASIDES), sentence("See section {1}. | Siehe Abschnitt {1}.", "5", types=NUMBER)],
    ),
    "lost_word": (
        [
            part("read section {1} carefully~ | lies Abschnitt {1}", *ASIDES[:1], others=CAREFULLY),
            part("under~ Article {1} | Artikel {1}", *RUNNING),
        ],
        [
            part("read section {1} carefully | lies Abschnitt {1} vorsichtig", *ASIDES, others=CAREFULLY),
            part(UNDER, *RUNNING),
            part("of Article {1} | des Artikels {1}", *RUNNING),
        ],
    ),
    "half_clause": (
        [part("press~ button {1} | Taste {1}", "First, *. | Zuerst * drücken~.", "Then, *. | Dann * betätigen~.")],
        [
            part(
                "press button {1} | drücke Taste {1}",
                "If needed, *. | Falls nötig, *.",
                "When ready, *. | Wenn bereit, *.",
            ),
            part(UNDER, "*, prices rise. | * steigen~rise Preise.", "*, rents fall. | * fallen~fall Mieten."),
        ],
    ),
    "whole_sentence": (
        [
            part(
                "See section {1} | Siehe Abschnitt {1}",
                "*. | *.",
                "Rashes occur often. *! | Ausschläge entstehen oft. *!",
            )
        ],
        [part(SECTION, "*. | *.", *ASIDES), part(SECTION, "* | *", "* | *")],
    ),
    "ragged_start": (
        [
            part(
                "feeding for {1} days | Füttern für {1} Tage",
                "Stop breast-*. | Beende Brust-*.",
                "Try bottle-*. | Teste Flaschen-*.",
            ),
            part(
                "take {1} drops | nehmen {1} Tropfen",
                "You must *. | Sie müssen *.",
                "Adults should *. | Erwachsene sollten *.",
            ),
            part("dose of {1} drops | Dosis von {1} Tropfen", "Take the *. | Nimm die *.", "Give a *. | Gib eine *."),
            part(
                "{1} of the Treaty | {1} von dem Vertrag",
                "Read Article *. | Lies Artikel *.",
                "Apply Title *. | Nutze Titel *.",
            ),
            part(
                "and Article {1} | und Artikel {1}", "Read this *. | Lies dies *.", "Apply rules *. | Nutze Regeln *."
            ),
            part("the first {1} pages | den ersten {1} Seiten", "Trust *. | Traue *.", "Follow *. | Folge *."),
            part(
                "Regulation No {1} | Verordnung Nr. {1}",
                "Read Council *. | Lies Rats *.",
                "Apply Council *. | Nutze Rats *.",
            ),
        ],
        [
            part(SECTION, *ASIDES),
            part(UNDER, *RUNNING),
            part(
                "Regulation No {1} | Verordnung Nr. {1}",
                "Goods follow *. | Waren folgen *.",
                "We apply *. | Wir nutzen *.",
            ),
        ],
    ),
    "ragged_end": (
        [
            part("Article {1} of | Artikel {1} von", "Read * Rome. | Lies * Rom.", "Apply * Nice. | Nutze * Nizza."),
            part("at most {1} | bis zu {1}", "Take * drops. | Nimm * Tropfen.", "Wait * days. | Warte * Tage."),
            part(
                "after {1} days of breast | nach {1} Tagen mit Brust",
                "Stop *-feeding. | Ende *-Füttern.",
                "Rest *-care. | Ruhe *-Pflege.",
            ),
            part(
                "Article {1} of the European | Artikel {1} von dem Europäischen",
                "Read * Treaty. | Lies * Vertrag.",
                "Apply * Treaty. | Nutze * Vertrag.",
            ),
        ],
        [
            part(SECTION, *ASIDES),
            part(UNDER, *RUNNING),
            part(
                "at most {1} drops | bis zu {1} Tropfen",
                "Take * or less. | Nimm * oder weniger.",
                "Give * in water. | Gib * in Wasser.",
            ),
        ],
    ),
}
"""For each flaw, the cases that have it, and those that do not."""


def sample_of(case):
    mined = pipeline([*case.examples, *case.others])
    prepared = mined.prepared
    ids = [{word: number for number, word in enumerate(text.vocabulary)} for text in prepared.texts]
    patterns = encode([case.wording], ids)
    examples = count_evidence(patterns, prepared.corpus, mined.workers).examples
    assert examples.values.tolist() == list(range(len(case.examples))), "the template must reproduce its examples"
    return Sample(material_of(prepared, 0.0 * prepared.corpus.source.tokens), patterns, examples)


@pytest.mark.parametrize(
    ("name", "case", "expected"),
    [
        pytest.param(name, case, expected, id=f"{name}-{'has' if expected else 'lacks'}-{case.wording.source}")
        for name, table in TABLES.items()
        for expected, cases in zip((True, False), table, strict=True)
        for case in cases
    ],
)
def test_a_flaw(name, case, expected):
    (flaw,) = (flaw for flaw in FLAWS if flaw.found.__name__ == name)
    assert flaw.found(sample_of(case)).tolist() == [expected]


def test_each_flaw_has_a_table_of_both_sorts():
    assert {flaw.found.__name__ for flaw in FLAWS} == {name for name, table in TABLES.items() if all(table)}


@pytest.mark.parametrize(
    "case", [sentence(CLEAN, *THINGS), sentence(CLEAN, *THE_THINGS), part(SECTION, *ASIDES), part(UNDER, *RUNNING)]
)
def test_a_good_template_has_no_flaw(case):
    sample = sample_of(case)
    assert [flaw.reason for flaw in FLAWS if flaw.found(sample).any()] == []
