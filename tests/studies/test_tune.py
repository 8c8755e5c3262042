import csv
from collections import Counter
from dataclasses import replace
from itertools import combinations
from math import comb

import pytest
from lxml import etree

import tmplx
from support.paths import ROOT
from support.reviewing import corpus, mined, rerun
from tmplx.pipeline import aligned
from tmplx.pipeline.settings import Settings
from tmplx.studies import charts, tune
from tmplx.studies.tune import Cell, recommend
from tmplx.studies.whatif import outlook


@pytest.fixture
def project(tmp_path):
    pairs = tmplx.read(ROOT / "corpora/manual.en", ROOT / "corpora/manual.de")
    with mined(tmp_path / "tmplx-project", pairs) as project:
        yield project


def test_each_cell_is_what_a_run_gives_and_nothing_is_aligned_again(project, monkeypatch):
    monkeypatch.setattr(aligned, "align", None)
    words = project.pipeline().bitext.source.words()
    bags = [Counter(words.row(row).tolist()) for row in range(words.size)]
    overlaps = [((a & b).total(), max(min(a.total(), b.total()), 1)) for a, b in combinations(bags, 2)]
    grid = tune.tune(project.pipeline(), [4, 2], [0.7, 0.4])
    assert [cell[:2] for cell in grid.cells] == [(2, 0.4), (2, 0.7), (4, 0.4), (4, 0.7)]
    assert tune.tune(project.pipeline(), [4, 2], [0.7, 0.4]) == grid  # now from the cache
    for cell in grid.cells:
        rerun(project, cw=cell.cw, oc=cell.oc)
        assert (cell.templates, cell.confident) == (project.summary.templates, project.summary.confident)
        assert cell.similar_pairs == sum(cw >= cell.cw and cw / shorter >= cell.oc for cw, shorter in overlaps)


def test_similar_pairs_of_a_large_corpus_are_estimated(project, monkeypatch):
    (exact,) = tune.tune(project.pipeline(), [2], [0.3]).cells
    monkeypatch.setattr(tune, "MOST_COMPARED", project.summary.pairs * 2 // 3)
    grid = tune.tune(project.pipeline(), [2, 3], [0.3])
    assert grid.estimated and grid.cells[0].similar_pairs == pytest.approx(exact.similar_pairs, rel=0.25)


def test_the_outlook_is_what_a_run_gives(project):
    def listed(cut_off=0):
        return {(each.source, each.target) for each in project.templates(min_confidence=cut_off)}

    settings = Settings(cw=4, oc=0.7, min_confidence=0.85)
    seen, before = outlook(project, project.pipeline(), settings), (listed(), listed(project.settings.min_confidence))
    rerun(project, cw=4, oc=0.7, min_confidence=0.85)
    assert replace(seen.summary, reused=[]) == replace(project.summary, reused=[], notes=[], files=[])
    for (come, go), old, new in zip(seen[1:], before, (listed(), listed(0.85)), strict=True):
        assert (come.total, go.total) == (len(new - old), len(old - new)) and go.examples
        assert {each[:2] for each in come.examples} <= new - old and {each[:2] for each in go.examples} <= old - new


def cell(cw, templates, fitted, confirmed):
    return Cell(
        cw, 0.5, 0, templates, 0, 0, fitted, confirmed, confirmed / fitted if fitted else None, fitted / 1000, 0
    )


@pytest.mark.parametrize(
    ("cells", "cw", "said"),
    [
        ([cell(2, 900, 800, 480), cell(3, 500, 400, 360)], 3, "90.0%"),  # more matches, but clearly less faithful
        ([cell(2, 900, 404, 364), cell(4, 500, 400, 360)], 4, "500 templates"),  # about as good, with less to review
        ([cell(2, 900, 400, 340), cell(6, 5, 2, 2)], 2, "85.0%"),  # two lucky matches prove nothing
        ([cell(2, 9, 4, 4), cell(3, 9, 4, 4), cell(4, 9, 4, 4)], 3, "rough guide"),  # no reason to change
        ([cell(2, 9, 0, 0), cell(3, 0, 0, 0)], 2, "No template carries over"),
        ([cell(2, 0, 0, 0)], None, "No cell gives"),
    ],
)
def test_the_recommendation(cells, cw, said):
    best, reason = recommend(cells, Settings())
    assert (best and best.cw) == cw and said in reason


def test_the_command_writes_tables_and_charts(project, cli, tmp_path):
    assert "Recommended: CW" in cli("tune", "-o", "grid.csv").stdout
    rows = list(csv.DictReader((tmp_path / "grid.csv").read_text().splitlines()))
    assert len(rows) == 25 and [row["recommended"] for row in rows].count("yes") == 1
    cli("tune", "-o", "grid.png")
    cli("tune", "-o", "grid.svg")
    assert (tmp_path / "grid.png").read_bytes().startswith(b"\x89PNG")
    assert {"fidelity", rows[0]["templates"]} <= set(etree.parse(tmp_path / "grid.svg").getroot().itertext())


def test_bad_options_are_refused_before_the_work(project, cli, monkeypatch):
    for options in (["--cw", "2,x"], ["--cw", "0"], ["--oc", "1.5"], ["--oc", "nan"], ["-o", "grid.pdf"]):
        assert not cli("tune", *options, code=2).stdout
    monkeypatch.setattr(charts, "find_spec", lambda name: None)
    assert "pip install 'tmplx[plot]'" in cli("tune", "-o", "grid.png", code=2).stderr


def test_a_tiny_corpus_still_gets_its_counts():
    grid = tune.tune(mined(pairs=corpus()[:6]).pipeline(), [3], [0.5])
    assert (grid.held_out, grid.cells[0].similar_pairs, grid.cells[0].fidelity) == (0, 15, None)


def test_a_project_that_is_mined_by_a_measure_has_its_own_cell():
    project = mined()
    rerun(project, measure="jaccard", cw=0, oc=0)
    own = tune.tune(project.pipeline()).cells[0]
    assert own[:4] == (0, 0, comb(project.summary.pairs, 2), project.summary.templates)
