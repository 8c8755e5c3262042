from collections import Counter
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st

from oracles.overlap import overlap
from support.arrays import as_lists, as_ragged, random_sentences
from tmplx.compute.workers import Workers
from tmplx.similarity import matrix
from tmplx.similarity.index import index_words

corpora = st.lists(st.lists(st.integers(0, 6), max_size=9), max_size=20)


def similar(rows, cw, oc, jobs=1):
    found = []
    for block in matrix.similar_rows(as_ragged(rows), cw, oc, Workers(jobs)):
        owners = np.repeat(np.arange(len(block.lengths)) + block.first, block.lengths)
        found += zip(owners.tolist(), block.columns.tolist(), block.cw.tolist(), block.oc.tolist(), strict=True)
    assert [(i, score) for i, j, _, score in found if i == j] == [(i, 1) for i in range(len(rows))]
    return [entry for entry in found if entry[0] != entry[1]]


def brute_force(rows, cw, oc):
    entries = ((i, j, *overlap(rows[i], rows[j])) for i, j in combinations(range(len(rows)), 2))
    return [(i, j, common, float(np.float32(share))) for i, j, common, share in entries if common >= cw and share >= oc]


@given(corpora)
def test_shared_features_are_common_words(rows):
    features, postings = map(as_lists, index_words(as_ragged(rows)))
    for i, j in product(range(len(rows)), repeat=2):
        assert len({*features[i]} & {*features[j]}) == (Counter(rows[i]) & Counter(rows[j])).total()
    assert postings == [[i for i, row in enumerate(features) if key in row] for key in range(len(postings))]


@given(corpora, st.integers(1, 4), st.sampled_from([0, 1 / 3, 0.4, 0.5, 2 / 3, 1]))
def test_the_matrix_is_exact(rows, cw, oc):
    assert similar(rows, cw, oc) == brute_force(rows, cw, oc)


def test_rare_and_frequent_words_in_many_shards(monkeypatch):
    monkeypatch.setattr(matrix, "CELLS", 2000)
    rows = random_sentences(300)
    assert similar(rows, 2, 0.4, jobs=3) == brute_force(rows, 2, 0.4) != []


@pytest.mark.parametrize("length", [254, 255, 256, 700])
@pytest.mark.parametrize("cw", [3, 255, 256, 10**6])
def test_counts_do_not_wrap_round(length, cw):
    rows = [[0] * length, [0] * length, list(range(length)), list(range(length)), [0, 0, 0], []]
    assert similar(rows, cw, 0.5) == brute_force(rows, cw, 0.5)


def test_a_threshold_that_is_met_exactly():
    for length in range(1, 51):
        rows = [[*range(common), *[99 + common] * (length - common)] for common in range(length + 1)]
        for common in range(1, length + 1):
            for oc, least in (common / length, common), (np.nextafter(common / length, 2), common + 1):
                partners = [i for i, j, *_ in similar(rows, 1, oc) if j == length]
                assert partners == list(range(least, length))


@pytest.fixture
def lines(cli):
    Path("a.en").write_text("Open the red file.\n\nopen THE blue file, now!\n. , !\nShut the door\n")


def test_npz_loads_with_scipy(cli, lines):
    assert "1 similar pair among 5 sentences" in cli("matrix", "a.en", "-o", "m.npz").stderr
    expected = np.eye(5)
    expected[0, 2] = 0.75
    loaded = scipy.sparse.load_npz("m.npz")
    loaded.check_format()
    assert loaded.toarray().tolist() == expected.tolist()


def test_tsv_counts_lines_from_one(cli, lines):
    cli("matrix", "a.en", "-o", "m.tsv")
    assert Path("m.tsv").read_text() == "line1\tline2\tcw\toc\n1\t3\t3\t0.7500\n"
    cli("matrix", "a.en", "--pretokenized", "--cw", 2, "-o", "m.tsv")
    assert Path("m.tsv").read_text() == "line1\tline2\tcw\toc\n1\t3\t2\t0.5000\n"


@pytest.mark.parametrize("size", [0, 1, 3])
def test_a_file_without_words(cli, size):
    Path("a.en").write_text("\n" * size)
    cli("matrix", "a.en", "-o", "m.npz")
    assert scipy.sparse.load_npz("m.npz").toarray().tolist() == np.eye(size).tolist()


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--cw", 0], "CW must"), (["--oc", 1.5], "OC must"), (["--oc", "nan"], "OC must"), (["-o", "m.csv"], ".npz")],
)
def test_bad_options(cli, lines, options, message):
    assert message in cli("matrix", "a.en", "-o", "m.tsv", *options, code=2).stderr
