"""The figures by which `evaluate` compares translations with the fuzzy match."""

import json

import pytest

import tmplx
from tmplx.corpus.pair import Pair
from tmplx.studies.evaluate import count_edits, quality_error
from tmplx.studies.fuzzy_baseline import FuzzyMatch, swapped
from tmplx.translate.translation import Translation


@pytest.mark.parametrize(
    ("old", "stored", "new", "expected"),
    [
        ("Send 3 files to Anna.", "Anna  3 Dateien senden.", "Send 120 files to Bo.", "Bo  120 Dateien senden."),
        ("From 1 to 2", "Von 1 bis 2", "From 2 to 1", "Von 2 bis 1"),
        ("Page 1 of 12", "Seite 1 von 12", "Page 5 of 12", "Seite 5 von 12"),
        ("Page 1 of 1", "Seite 1 von 1", "Page 1 of 2", "Seite 1 von 1"),
        ("Open the file", "Datei öffnen", "Open the door", "Datei öffnen"),
        ("Open the tab", "Tab öffnen", "Open the door", "Tab öffnen"),
        ("Wait 3 days", "3 Tage warten", "Wait days", "3 Tage warten"),
    ],
)
def test_the_fuzzy_match_swaps_a_replaced_token_that_its_target_has_once(old, stored, new, expected):
    assert swapped(Pair(old, stored), new) == expected


def test_edits_count_tokens_over_the_sentences_with_a_close_match():
    references = ["Die Datei fehlt.", "Kein Papier da.", "Weit weg"]
    matches = [FuzzyMatch("die Datei fehlt.", 0.6), FuzzyMatch("Kein Toner mehr da.", 0.9), FuzzyMatch("Nah", 0.59)]
    assert count_edits(["Die Datei fehlt.", "", "Falsch"], matches, references) == (0.6, 2, 50, 37.5)
    assert count_edits(["Falsch"], matches[2:], references[2:]) == (0.6, 0, None, None)


def test_the_error_of_quality_leaves_out_missing_translations():
    results = [Translation("", "a b", quality=0.9), Translation("", "a c", quality=0.8), Translation("")]
    assert quality_error(results, ["a b"] * 3) == pytest.approx(0.2)
    assert quality_error(results[2:], ["a b"]) is None


def test_the_fuzzy_match_is_right_where_only_a_number_differs(cli):
    pairs = [(f"Printer {n} needs new paper.", f"Drucker {n} braucht neues Papier.") for n in range(20, 50)]
    tmplx.extract(pairs, folder="tmplx-project").close()
    figures = json.loads(cli("evaluate", "--json", "--share", 0.3).stdout)
    assert figures["fuzzy_match"]["exact"] == 1 and figures["edits"]["fuzzy_match"] == 0
    assert figures["edits"]["sentences"] == figures["held_out"]


def test_a_corpus_without_close_matches_has_no_edits(cli):
    tmplx.extract([(f"ba{c} do{c}", f"ki{c} lu{c}") for c in "bcdfghklmnprstvw"], folder="tmplx-project").close()
    assert "over 0 sentences" in cli("evaluate", "--share", 0.3).stdout
