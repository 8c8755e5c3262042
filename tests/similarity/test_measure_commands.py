import json
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse

from support.paths import ROOT
from tmplx.corpus.lines import read_lines
from tmplx.corpus.text import tokenise
from tmplx.similarity.measures.edits import Levenshtein
from tmplx.similarity.measures.registry import ELITA, facts_of, prepare
from tmplx.similarity.measures.shape import Options
from tmplx.similarity.ranking import rank_neighbours

MANUAL = ROOT / "corpora/manual.en"
WAGES = "Wage conflict in retail business grows", "Wage dispute in retail sector"


def test_compare_two_texts(cli):
    assert cli("compare", *WAGES).stdout == "0.6000\n"
    assert cli("compare", *WAGES, "--measure", "common-words").stdout == "3\n"
    table = [line.split() for line in cli("compare", *WAGES, "--measure", "all").stdout.splitlines()]
    assert [row[0] for row in table[1:]] == ELITA
    assert ["jaro", "character", "0.7364", "0.7", "yes"] in table
    assert ["dice", "character", "0.5455", "0.75", "no"] in table


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_line_of_pairs_gives_a_score(cli, encoding):
    Path("pairs.tsv").write_bytes('"süß cat\tSüß dog\r\n\r\nalone\t\r\nend"\tend.\t\r\n'.encode(encoding))
    assert cli("compare", "--pairs", "pairs.tsv").stdout.split() == ["0.5000", "1.0000", "0.0000", "1.0000"]
    rows = [line.split("\t") for line in cli("compare", "--pairs", "pairs.tsv", "--measure", "all").stdout.splitlines()]
    assert rows[0] == ELITA and [len(row) for row in rows] == [20] * 5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("compare a", "either two texts"),
        ("compare --pairs text.txt", "line 2: there must be two columns"),
        ("compare a b --measure dyce", "Did you mean dice"),
        ("compare a b --weights order", "NAME=NUMBER"),
        ("compare a b --model m --measure dice", "neither"),
        ("search text.txt --queries text.txt -o text.txt", "is an input"),
        ("search text.txt --queries text.txt -o found.csv", "must end in .jsonl"),
        ("matrix text.txt --threshold 0.5 -o m.tsv", "--threshold needs --measure"),
        ("matrix text.txt --measure dice --cw 2 -o m.tsv", "takes the place"),
        ("matrix text.txt --measure dice --threshold 75 -o m.tsv", "between 0 and 1"),
        ("matrix text.txt --measure dice --threshold nan -o m.tsv", "between 0 and 1"),
    ],
)
def test_bad_input(cli, arguments, message):
    Path("text.txt").write_text("a\tb\nc\n")
    result = cli(*arguments.split(), code=2)
    assert message in result.stderr and not result.stdout


def test_search(cli):
    Path("text.txt").write_text("Close the door\n\nOpen the file.\nopen the file\n")
    Path("queries.txt").write_text("open a file\nnothing\n")
    cli("search", "text.txt", "--queries", "queries.txt", "-k", 2, "--measure", "jaccard", "-o", "found.jsonl")
    assert list(map(json.loads, read_lines(Path("found.jsonl")))) == [
        {"query": "open a file", "matches": [{"line": 3, "score": 0.5}, {"line": 4, "score": 0.5}]},
        {"query": "nothing", "matches": [{"line": 1, "score": 0}, {"line": 2, "score": 0}]},
    ]


def test_two_measures_are_the_cw_and_oc_of_the_matrix(cli):
    def table(*options):
        cli("matrix", MANUAL, *options, "-o", "m.tsv")
        return np.loadtxt("m.tsv", skiprows=1).tolist()

    by_oc, by_cw = table("--cw", 1, "--oc", 0.66), table("--cw", 5, "--oc", 0)
    assert by_oc and table("--measure", "overlap-coefficient") == [[i, j, oc] for i, j, _, oc in by_oc]
    assert by_cw and table("--measure", "common-words") == [row[:3] for row in by_cw]


@pytest.mark.parametrize("name", ["levenshtein", "dice"])
def test_matrix_as_an_array(cli, name):
    lines = read_lines(MANUAL)
    cli("matrix", MANUAL, "--measure", name, "--threshold", 0.5, "-o", "m.npz")
    scores = prepare(name, lines).score_matrix(np.arange(len(lines)), 0, len(lines))
    expected = np.triu(scores * (scores >= 0.5), 1) + np.eye(len(lines))
    assert np.allclose(scipy.sparse.load_npz("m.npz").toarray(), expected)


def neighbours_of(sentences, count):
    return rank_neighbours("levenshtein", sentences, tokenise(sentences).words(), count, Options())


def test_neighbours_need_no_common_word():
    found = neighbours_of(["colour chart", "red chart", "color charts", "red chart", "?", "x" * 9000], 1)
    assert found.neighbour[:4].tolist() == [2, 3, 0, 1]
    assert found.cw.tolist() == [0, 2, 0, 2, 0, 0] and found.oc.tolist() == [0, 1, 0, 1, 0, 0]
    assert found._replace(threshold=0.75).passing(0, 0).tolist() == [True] * 4 + [False] * 2


def test_a_shortlist_finds_the_close_neighbours_that_share_words(monkeypatch):
    def close(found):
        kept = (found.score >= 0.6) & (found.cw > 0)
        return set(zip(found.sentence[kept], found.neighbour[kept], found.score[kept], found.cw[kept], strict=True))

    lines = read_lines(MANUAL)
    exact = close(neighbours_of(lines, 5))
    monkeypatch.setattr(Levenshtein, "SCANNED", 10)
    assert exact and close(neighbours_of(lines, 5)) >= exact


def test_the_manual_has_each_measure_with_its_threshold():
    text = (ROOT / "docs/reference/measures.md").read_text(encoding="utf-8")
    for facts in map(facts_of, ELITA):
        assert f"| `{facts.name}` | {facts.family} | {facts.threshold:g} |" in text
