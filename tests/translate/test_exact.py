"""The memory's own answer: plural forms, contexts and dates, from the files to the filled catalogue."""

import json
from pathlib import Path

import polib
import pytest

import tmplx
from support.corpora import COLOURS
from tmplx.corpus.pair import Pair
from tmplx.translate.exact import BORROWED_FORM, ExactMatches, translated
from tmplx.translate.translation import Message

SLAVIC = "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2"
ARABIC = "n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5"
FORMS = {
    "ar": (ARABIC, ["لا كتب", "كتاب واحد", "كتابان", "%d كتب", "%d كتابًا", "%d كتاب"]),
    "ru": (SLAVIC, ["%d книга", "%d книги", "%d книг"]),
    "ja": ("0", ["%d 冊の本"]),
    "fr": ("n > 1", ["Un livre", "%d livres"]),
}


def books(forms, msgid="One book", **more):
    forms = dict(enumerate(forms))
    return polib.POEntry(msgid=msgid, msgid_plural="%d books", msgstr_plural=forms, flags=["c-format"], **more)


def write(name, language, rule, count, *entries):
    file = polib.POFile()
    file.metadata = {"Language": language, "Content-Type": "text/plain; charset=UTF-8"}
    file.metadata["Plural-Forms"] = f"nplurals={count}; plural={rule};"
    file.extend(entries)
    (file.save_as_mofile if name.endswith(".mo") else file.save)(name)


def mine(name, language):
    tmplx.extract([*tmplx.read(name), *COLOURS], "en", language, folder=Path("project")).close()


def filled(cli, *options):
    cli("translate", "new.po", "-p", "project", "-o", "out.po", *options)
    return [list(entry.msgstr_plural.values()) or entry.msgstr for entry in polib.pofile("out.po")]


def records(cli):
    cli("translate", "new.po", "-p", "project", "-o", "out.jsonl")
    return list(map(json.loads, Path("out.jsonl").read_text("utf-8").splitlines()))


@pytest.mark.parametrize("kind", ["po", "mo", "jsonl", "tmx"])
@pytest.mark.parametrize("language", FORMS)
def test_stored_forms_come_back(cli, language, kind):
    rule, forms = FORMS[language]
    rival = books([f"{form}!" for form in forms], msgctxt="loud")
    write(first := "old.mo" if kind == "mo" else "old.po", language, rule, len(forms), books(forms), rival)
    if kind not in first:
        cli("convert", first, "-o", f"old.{kind}")
    mine(f"old.{kind}", language)
    empty = [""] * len(forms)
    write("new.po", language, rule, len(forms), books(empty), books(empty, msgctxt="loud"))
    assert filled(cli) == [forms, list(rival.msgstr_plural.values())]


def test_the_pairs_of_an_entry_are_its_singular_and_its_commonest_plural(cli):
    for language, expected in ("ar", ["كتاب واحد", "%d كتابًا"]), ("ja", ["%d 冊の本"]):
        rule, forms = FORMS[language]
        write("old.po", language, rule, len(forms), books(forms))
        pairs = list(tmplx.read("old.po"))
        assert [pair.target for pair in pairs] == expected and pairs[-1].source == "%d books"
        assert not any(pair.plural for pair in tmplx.read("old.po", source=language, target="en"))


def test_forms_are_matched_by_their_numbers(cli):
    write("old.po", "lv", "n==1 ? 0 : n ? 1 : 2", 3, books(["viena", "%d daudz", "neviena"]))
    mine("old.po", "lv")
    write("new.po", "lv", "n==0 ? 0 : n==1 ? 1 : 2", 3, books([""] * 3))
    assert filled(cli) == [["neviena", "viena", "%d daudz"]]


@pytest.mark.parametrize(
    "language, msgid, sources, sure",
    [
        ("ru", "One book", ["%d books"] * 3, [False] * 3),
        ("ru", "%d book", ["%d book", "%d books", "%d books"], [True, False, False]),
        ("fr", "One book", ["%d books"] * 2, [False, True]),
        ("fr", "%d book", ["%d book", "%d books"], [True, True]),
        ("ar", "One book", ["%d books", "One book", *["%d books"] * 4], [False, True, *[False] * 4]),
        ("ja", "One book", ["%d books"], [True]),
    ],
)
def test_a_form_that_is_not_stored(cli, language, msgid, sources, sure):
    pairs = [("One book", "Ein Buch"), ("%d book", "%d Buch"), ("%d books", "%d Bücher")]
    tmplx.extract([*pairs, *COLOURS], "en", language, folder=Path("project")).close()
    write("new.po", language, FORMS[language][0], len(sources), books([""] * len(sources), msgid))
    found = records(cli)
    assert [(each["form"], each["source"]) for each in found] == list(enumerate(sources))
    assert [each["sure"] for each in found] == sure == [BORROWED_FORM not in each["warnings"] for each in found]
    assert all(filled(cli)[0]) == all(sure) and all(filled(cli, "--guesses")[0])


def test_the_same_context_wins(cli):
    stored = [("verb", "Drucken"), ("button", "Drucken"), ("menu", "Drucken"), ("noun", "Abzug"), (None, "Druck")]
    write("old.po", "de", "n != 1", 2, *(polib.POEntry(msgid="Print", msgctxt=c, msgstr=text) for c, text in stored))
    mine("old.po", "de")
    write("new.po", "de", "n != 1", 2, *(polib.POEntry(msgid="Print", msgctxt=c) for c in ("noun", None, "verb", "x")))
    found = [(each["target"], each["confidence"]) for each in records(cli)]
    assert found == [("Abzug", 1), ("Druck", 1), ("Drucken", 1), ("Drucken", 0.6)]
    cli("translate", "new.po", "-p", "project", "-o", "out.tmx", "--min-confidence", 0.9)
    assert [(pair.context, pair.target, pair.date) for pair in tmplx.read("out.tmx")] == [
        ("noun", "Abzug", ""),
        ("", "Druck", ""),
        ("verb", "Drucken", ""),
    ]


@pytest.mark.parametrize(
    "units, target, confidence",
    [
        ("b9 a1 a2 a3", "b", 1),
        ("a a a b", "a", 0.75),
        ("a5 a5 a5 b5", "a", 0.75),  # one import
        ("a1 a2 a3 b5 a5 b5", "b", 0.667),
        ("a1 a2 b9 a", "b", 0.5),
        ("a1 a2 a3 b", "a", 0.75),
        ("a1 b9 b", "b", 1),
    ],
)
def test_a_newer_unit_replaces_older_ones(units, target, confidence):
    pairs = [Pair("x", unit[0], date=unit[1:] and f"202{unit[1]}0101T000000Z") for unit in units.split()]
    found = ExactMatches(pairs, translated(pairs)).find(Message("x"))
    assert (found.target, found.confidence) == (target, confidence)


@pytest.mark.parametrize(
    "unit, variant, date",
    [
        ('creationdate="20200101T000000Z" changedate="20210101T000000Z"', "", "20210101T000000Z"),
        ('changedate="20230101T000000Z"', 'changedate="20220101T000000Z"', "20220101T000000Z"),
        ('changedate="20230101T000000Z"', 'creationdate="20220101T000000Z"', "20230101T000000Z"),
        ('changedate="soon"', 'creationdate="2022-03-01T00:30:00+01:00"', "20220228T233000Z"),
        ('changedate="00000000T000000Z"', "", ""),
        ('changedate="20230101T000000Z" creationid="tmplx-filled"', "", ""),
        ('changedate="20230101T000000Z" creationid="tmplx-filled"', 'changeid="eva"', "20230101T000000Z"),
    ],
)
def test_dates_are_read_stored_and_converted(cli, unit, variant, date):
    sides = f'<tuv xml:lang="en"><seg>Quit</seg></tuv><tuv xml:lang="de" {variant}><seg>Beenden</seg></tuv>'
    Path("a.tmx").write_text(f'<tmx><header srclang="en"/><body><tu {unit}>{sides}</tu></body></tmx>')
    cli("convert", "a.tmx", "-o", "b.jsonl")
    cli("convert", "b.jsonl", "-o", "c.tmx")
    mine("c.tmx", "de")
    with tmplx.Project("project") as project:
        assert project.pair(1).date == date


def test_foreign_values_in_json_lines_are_passed_over(cli):
    record = {"source": "a", "target": "b", "context": ["x"], "date": 7, "plural": {"forms": [1]}}
    Path("a.jsonl").write_text(json.dumps(record))
    assert list(tmplx.read("a.jsonl", source="en", target="de")) == [Pair("a", "b", "a.jsonl", 1)]
