import re
from pathlib import Path

import pytest

import tmplx
from support.paths import ROOT
from tmplx.pipeline.settings import Settings

MANUAL = ROOT / "corpora/manual.en", ROOT / "corpora/manual.de"
PAIRS = [("Open the red door", "Öffne die rote Tür"), ("Open the blue door", "Öffne die blaue Tür")]
LINKS = ["0-0 1-1 2-2 3-3"] * 2


def test_compare_and_search_in_the_library():
    assert tmplx.compare("the cat and the dog", "the dog saw the cat") == 0.8
    assert tmplx.compare(iter([("kitten", "sitting"), ["", ""]]), measure="levenshtein") == pytest.approx([4 / 7, 1])
    assert tmplx.compare("Cat", "cat", "dice", keep_case=True) == 0
    assert tmplx.search(["Close the door", "Open the file"], ["open a file"], k=1) == [[(2, 2 / 3)]]
    for wrong in (["ab"], [("a", None)], [("a", "b", "c")], "ab"):
        with pytest.raises(tmplx.TmplxError):
            tmplx.compare(wrong)
    with pytest.raises(tmplx.TmplxError, match="queries must be a list"):
        tmplx.search(["a"], "a")


def test_a_measure_takes_the_place_of_cw_and_oc_unless_they_are_named():
    by_jaro = Settings(cw=4).changed(measure="jaro", keep_case=True)
    assert by_jaro.bar == "jaro 0.7"
    assert by_jaro.changed(cw=2).changed(measure="jaro", threshold=0.9).bar == "jaro 0.9, CW 2"
    assert by_jaro.changed(measure="dice", oc=0.4).bar == "dice 0.75, OC 0.4"
    assert by_jaro.changed(measure=None) == Settings()


def test_the_threshold_decides_what_is_mined():
    def mined(**settings):
        with tmplx.extract(PAIRS, alignments=LINKS, measure="jaccard", **settings) as project:
            return bool(project.templates()), project.summary.advice

    assert mined() == mined(threshold=0.6) == (True, "")
    assert "reaches jaccard 0.7. Try --measure jaccard --threshold 0.6," in mined(threshold=0.7)[1]
    assert "--threshold 0.45 --cw 0 --oc 0," in mined(cw=4)[1]


def test_explain_scores_each_way_round():
    pairs = [("a a a b", "x x x y"), ("a c d e", "x u v w"), ("f g", "s t")]
    with tmplx.extract(pairs, measure="matching-coefficient", neighbours=1) as project:
        assert [(way.score, way.similar) for way in tmplx.explain(project, 1, 2).attempts] == [
            (0.75, True),
            (0.25, False),
        ]
        assert not tmplx.explain(project, 2, 3).similar


def test_a_project_keeps_its_measure(cli):
    def similar(*arguments):
        output = cli("run", *arguments).stdout
        count, bar = re.search(r"([\d,]+)  similar pairs at (.*), among", output).groups()
        return int(count.replace(",", "")), bar, output

    plain = similar(*MANUAL)
    strict = similar(*MANUAL, "--measure", "levenshtein")
    assert strict[1] == "levenshtein 0.75" and "measure none to levenshtein" in strict[2]
    loose = similar("--threshold", 0.5)
    assert loose[0] > strict[0] > 0 and re.search("Reused: .*neighbours", loose[2])
    assert re.search(r"Score by levenshtein: 0\.\d+\.\n.*the bar is levenshtein 0.5", cli("explain", 1, 2).stdout)
    assert similar("--measure", "none")[:2] == plain[:2]


def test_bad_settings_leave_no_project(cli):
    assert "needs --measure" in cli("run", *MANUAL, "--threshold", 0.5, code=2).stderr
    assert "no measure named" in cli("run", *MANUAL, "--measure", "all", code=2).stderr
    assert not Path("tmplx-project").exists()
