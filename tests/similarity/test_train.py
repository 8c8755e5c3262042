import json
import random
import sys

import numpy as np
import pytest

from support.needs import needs
from tmplx.compute.workers import Workers
from tmplx.similarity.meaning.labelled import read_labelled
from tmplx.similarity.meaning.svm import MARK_COST, fit_svm

SYNONYMS = [
    ("car", "auto"),
    ("big", "large"),
    ("buy", "purchase"),
    ("child", "kid"),
    ("quick", "fast"),
    ("ill", "sick"),
]


@pytest.fixture
def labelled(tmp_path):
    """Paraphrases that share no word, vectors that know it, and two new pairs."""
    draw, lines = random.Random(0), ["label\tfirst\tsecond"]
    for label in [0, 1] * 20:
        order = draw.sample(SYNONYMS, 6)
        sides = [pair[0] for pair in order[:3]], [pair[1] for pair in (order[:3] if label else order[3:])]
        lines.append("\t".join([str(label), *map(" ".join, sides)]))
    (tmp_path / "train.tsv").write_text("\n".join(lines))
    vectors = (f"{word} {' '.join(map(str, np.eye(6)[n]))}\n" for n, pair in enumerate(SYNONYMS) for word in pair)
    (tmp_path / "vectors.txt").write_text("".join(vectors))
    (tmp_path / "new.tsv").write_text("big car ill\tlarge auto sick\nbig car ill\tkid fast purchase\n")


@pytest.mark.parametrize(
    "choices",
    [[], ["--vectors", "vectors.txt"] * 2, ["--vectors", "vectors.txt", "--features", "islam-inkpen,taglink"]],
)
def test_training_and_predicting(cli, labelled, monkeypatch, choices):
    needs("sklearn", "wordnet", *([] if choices else ["embedding"]))
    cli("train", "train.tsv", "-o", "model", *choices)
    monkeypatch.setitem(sys.modules, "sklearn", None)
    yes, no = cli("compare", "--pairs", "new.tsv", "--model", "model").stdout.split()
    assert float(yes) > 0.7 and float(no) < 0.3
    assert cli("compare", "large auto sick", "big car ill", "--model", "model").stdout.strip() == yes
    assert 0 <= float(cli("compare", "", "?", "--model", "model").stdout) <= 1


def test_too_many_pairs_are_sampled(cli, labelled, monkeypatch, tmp_path):
    needs("sklearn")
    monkeypatch.setattr("tmplx.similarity.meaning.classifier.MOST_FITTED", 12)
    assert "12 of the 40" in cli("train", "train.tsv", "-o", "model", "--vectors", "vectors.txt").stderr
    assert len(json.loads((tmp_path / "model").read_text())["svm"]["pulls"]) <= 12


def test_the_stored_machine_is_scikit_learns():
    needs("sklearn")
    from sklearn.metrics.pairwise import rbf_kernel
    from sklearn.svm import SVC

    rows = np.random.default_rng(0).normal(3, 2, (90, 4))
    labels = rows[:, 0] + rows[:, 1] ** 2 > 12
    marked = labels ^ (np.arange(90) % 9 == 0)
    marks = [["yes"] if mark else [] for mark in marked]
    svm, tuning = fit_svm(rows, marks, labels, Workers())
    scaled, chances = (rows - rows.mean(axis=0)) / rows.std(axis=0), svm.probabilities(rows, marks)
    matrix = rbf_kernel(scaled, gamma=tuning.gamma) + MARK_COST / tuning.cost * np.outer(marked, marked)
    margins = SVC(C=tuning.cost, kernel="precomputed").fit(matrix, labels).decision_function(matrix)
    unclipped = abs(margins) < 3
    assert np.corrcoef(margins[unclipped], np.log(chances / (1 - chances))[unclipped])[0, 1] == pytest.approx(1)
    assert ((chances >= 0.5) == labels).mean() > 0.9


def test_a_model_notices_other_vectors_and_damage(cli, labelled, tmp_path):
    needs("sklearn")
    cli("train", "train.tsv", "-o", "model", "--vectors", "vectors.txt", "--features", "none")
    command, moved = ["compare", "car", "auto", "--model", "model"], tmp_path / "moved.txt"
    before = cli(*command).stdout
    (tmp_path / "vectors.txt").rename(moved)
    assert cli(*command, "--vectors", moved).stdout == before
    moved.write_text(moved.read_text().replace("0.0", "0.5"))
    assert "other vectors" in cli(*command, "--vectors", moved, code=2).stderr
    model = json.loads((tmp_path / "model").read_text())
    for damaged in ("", "[]", json.dumps(model)[:99], json.dumps(model | {"svm": model["svm"] | {"pulls": [1]}})):
        (tmp_path / "model").write_text(damaged)
        assert "not a model" in cli(*command, code=2).stderr


def test_fitting_weights(cli, tmp_path):
    needs("wordnet")
    rated = "5\tcar\tautomobile\n5\tgem\tjewel\n0\tcart\tcare\n1\tnoon\tnoose\n4\tshore\tcoast\n"
    (tmp_path / "rated.tsv").write_text(rated)
    fitted = cli("train", "rated.tsv", "--measure", "islam-inkpen", "--weights", "order=0.2").stdout.strip()
    weights = {name: float(value) for name, value in (setting.split("=") for setting in fitted.split(","))}
    assert weights["order"] == 0.2 and weights["wordnet"] > weights["string"]
    cli("compare", "a", "b", "--measure", "islam-inkpen", "--weights", fitted)


@pytest.mark.parametrize(
    "saved",
    [
        "1.0E+00\ta\tb\n0\tc\td",
        "My pairs\t\t\r\nA\tB\tSame\r\na\tb\tTRUE\r\n\t\t\r\nc\td\tFALSE\r\n",
        '1,0\t"a"\t"b"\n0\t"c"\t"d"',
    ],
)
def test_labelled_files(tmp_path, saved):
    (tmp_path / "file").write_bytes(saved.encode("utf-16"))
    pairs, labels = read_labelled(tmp_path / "file")
    assert (pairs, labels.tolist()) == ([["a", "b"], ["c", "d"]], [1, 0])


@pytest.mark.parametrize(
    ("saved", "choices", "message"),
    [
        ("a\tb\n", ["-o", "model"], "three columns"),
        ("1\ta\tb\nmaybe\ta\tb\n", ["-o", "model"], "line 2"),
        ("4.5\ta\tb\n", ["-o", "model"], "use --measure"),
        ("1\ta\tb\n" * 20, ["-o", "model"], "at least 5"),
        ("1\ta\tb\n", ["-o", "file"], "is an input"),
        ("1\ta\tb\n", ["-o", "model", "--features", "jarro"], "Did you mean jaro"),
        ("1\ta\tb\n", ["--measure", "jaro"], "no weights"),
        ("1\ta\tb\n", [], "Give either"),
    ],
)
def test_bad_training(cli, tmp_path, saved, choices, message):
    (tmp_path / "file").write_text(saved)
    assert message in cli("train", "file", *choices, code=2).stderr
