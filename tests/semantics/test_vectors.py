import gzip
import sys
from math import log

import numpy as np
import pytest

import tmplx
from support.needs import needs
from support.paths import ROOT
from tmplx.compute.workers import Workers
from tmplx.semantics.encoder import encoder
from tmplx.semantics.vectors import word_vectors

GLOVE = "Cat 0 0 9\ncat 1 0 0\nkitten 0.8 0.6 0\ncat food 1 1 1\nSleeps 0 0 2\nstone -1 0 0\n"
NEEDS = {
    "islam-inkpen": ["wordnet"],
    "events": ["wordnet", "parser"],
    "saliency": ["embedding"],
    "embedding": ["embedding"],
}


@pytest.fixture
def glove(tmp_path):
    (tmp_path / "glove.txt").write_text(GLOVE)
    return tmp_path / "glove.txt"


@pytest.mark.parametrize(
    "saved",
    [GLOVE.encode(), f"6 3\n{GLOVE}\n".replace("\n", " \r\n").encode("utf-8-sig"), gzip.compress(GLOVE.encode())],
    ids=["glove", "word2vec", "gzipped"],
)
def test_reading_vectors(glove, saved):
    glove.write_bytes(saved)
    vectors = word_vectors(str(glove), ["cat", "sleeps", "zork"], Workers())
    assert vectors[:2].tolist() == [[1, 0, 0], [0, 0, 1]]
    assert vectors[2].tolist() == word_vectors(str(glove), ["zork", "cat"], Workers())[0].tolist() != [0, 0, 0]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"", "not a text file of word vectors"),
        (b"1 2\ncat \x00\x00\x80\x3f\x00\x00\x80\x3f", "binary format"),
        (b"dog 1 2\ncat 1\n", "line 2"),
        (b"dog 1 2\ncat 1 nan\n", "line 2"),
        (b"9 2\ncat 1 2\n", "cut off"),
    ],
)
def test_bad_vectors(cli, glove, saved, message):
    glove.write_bytes(saved)
    assert message in cli("compare", "cat", "kitten", "--measure", "saliency", "--vectors", glove, code=2).stderr


def test_vectors_for_none_of_the_words(cli, glove):
    assert "none of the words" in cli("compare", "Katze", "Hund", "--measure", "saliency", "--vectors", glove).stderr


def test_saliency_follows_the_formula(glove):
    def gain(sem):
        return sem * 2.2 / (sem + 1.2 * (1 - 0.75 + 0.75 * 2 / 2.5))

    shared, rare = log(3 / 2.5), log(3 / 1.5)
    expected = (rare * gain(0.8) + shared * gain(1) + rare * gain(0)) / ((2 * rare + shared) * gain(1))
    pair, choices = ("The cat sleeps", "A kitten sleeps on a stone"), {"weights": {"k1": 1.2, "shorter": 0}}
    assert tmplx.compare(*pair, "saliency", vectors=glove, **choices) == pytest.approx(expected)
    assert tmplx.compare(*pair[::-1], "saliency", vectors=[glove, glove], **choices) == pytest.approx(expected)


def test_embedding_by_word_vectors(glove):
    assert tmplx.compare("the cat sleeps", "a kitten", "embedding", vectors=glove) == pytest.approx(0.8 / 2**0.5)


def test_a_sentence_vector_does_not_depend_on_the_others():
    needs("embedding")
    texts = ["Open the file", "Close the door", "word " * 2000, "Open the file", "\ud800"]
    together = encoder().encode(texts, Workers(2))
    assert together == pytest.approx(np.vstack([encoder().encode([text], Workers(1)) for text in texts]), abs=1e-5)


@pytest.mark.parametrize("name", NEEDS)
def test_every_measure_of_meaning(cli, name):
    needs(*NEEDS[name])
    told = "A man is buying a car."
    others = [told, "A man purchases an automobile.", "Rain fell on the hills.", ""]
    same, near, far, empty = tmplx.compare([(told, other) for other in others], measure=name)
    assert same == pytest.approx(1) and near > far + 0.2 and empty == 0
    assert tmplx.compare([("", ""), ("?", "?"), ("it is", "it is")], measure=name) == pytest.approx([1, 1, 1])
    assert tmplx.compare("", " ", name) == 1 and tmplx.compare([], measure=name) == []
    found = tmplx.search(others * 2, [others[1], "\ud800"], 3, name)
    assert [match.line for match in found[0]] == [2, 6, 1]
    scanned = tmplx.search(others * 2, [others[1], "\ud800"], 3, name, exhaustive=True)
    assert np.array(found) == pytest.approx(np.array(scanned), abs=1e-12)
    cli("run", ROOT / "corpora/manual.en", ROOT / "corpora/manual.de", "--measure", name)
    assert "{1}" in cli("list").stdout


def test_what_is_missing_is_named(cli, tmp_path, monkeypatch):
    needs("embedding")
    command = "compare", "a", "b", "--measure", "embedding"
    monkeypatch.setenv("TMPLX_DATA", str(tmp_path))
    assert "tmplx data get embedding" in cli(*command, code=2).stderr
    assert "tmplx data get some/model" in cli(*command, "--vectors", "some/model", code=2).stderr
    assert "no file or folder glove.txt" in cli(*command, "--vectors", "glove.txt", code=2).stderr
    assert "not a model in ONNX format" in cli(*command, "--vectors", tmp_path, code=2).stderr
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert 'pip install ".[embedding]"' in cli(*command, code=2).stderr
