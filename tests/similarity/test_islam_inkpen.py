import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tmplx
from oracles import meaning as oracles
from support.needs import needs
from support.paths import ROOT
from tmplx.similarity.meaning.top_k import _word_bounds, score_candidates
from tmplx.similarity.measures.registry import prepare
from tmplx.similarity.measures.shape import Options

NAME = "islam-inkpen"
TEXT = [line for name in ("manual", "news") for line in (ROOT / f"corpora/{name}.en").read_text("utf-8").splitlines()]
WEIGHTS = [{}, {"order": 0.5, "string": 3, "cap": 20}, {"string": 0, "corpus": 0}, {"string": 0, "wordnet": 0}]
words = st.text("abcä!", min_size=1, max_size=63)


def spelling(u, v):
    return tmplx.compare(u, v, NAME, language="ro", weights={"corpus": 0}, pretokenized=True)


def test_the_string_similarity_of_the_paper():
    """The example of Islam and Inkpen (2008)."""
    assert spelling("albastru", "alabaster") == pytest.approx(0.3194, abs=5e-5)


@given(words, words)
def test_string_similarity_and_its_bound(u, v):
    measure = prepare(NAME, [u, v], Options(language="ro", weights={"corpus": 0}, pretokenized=True))
    bounds = _word_bounds(measure.lexicon, measure.indexes, measure.score_weights, measure.words.row(0))
    assert spelling(u, v) == pytest.approx(oracles.string(u, v))
    assert bounds[-1, 0] >= oracles.string(u, v) - 1e-6


@pytest.mark.parametrize("weights", WEIGHTS[:2])
def test_scores_follow_the_formulas(weights):
    needs("wordnet")
    measure = prepare(NAME, TEXT, Options(weights=weights))
    lemmas = [[measure.lemmas[word] for word in measure.words.row(row)] for row in range(len(TEXT))]
    distinct = dict(zip(map(str.lower, TEXT), lemmas, strict=True)).values()
    corpus, score_weights = oracles.soc_pmi(distinct, measure.lemmas), measure.score_weights

    def word_score(u, v):
        features = oracles.string(u, v), min(corpus(u, v) / score_weights.cap, 1), oracles.leacock_chodorow(u, v)
        return np.dot(score_weights[:3], features)

    left = np.arange(0, len(TEXT) - 1, 9)
    expected = [oracles.islam_inkpen(lemmas[row], lemmas[row + 1], word_score, score_weights.order) for row in left]
    assert measure.pairs(left, left + 1) == pytest.approx(expected)
    assert measure.pairs(left + 1, left) == pytest.approx(expected)


@pytest.mark.parametrize("weights", WEIGHTS)
@pytest.mark.parametrize("k", [1, 5, 1000])
def test_search_equals_the_full_scan(weights, k):
    needs("wordnet")
    odd = ["", "?", "it is", "zzyzx qwrk", "file file file", " ".join(TEXT[:9])]
    measure = prepare(NAME, [*TEXT[::2], *odd, *TEXT[:20]], Options(weights=weights), [*TEXT[::5], *odd])
    queries = np.arange(measure.size, len(measure.sentences))
    found, scanned = measure.top(queries, k), measure.top(queries, k, exhaustive=True)
    assert found.sentences.tolist() == scanned.sentences.tolist()
    assert found.scores == pytest.approx(scanned.scores, abs=1e-12)


def test_search_scores_few_sentences():
    needs("wordnet")
    measure = prepare(NAME, TEXT)
    known = measure.lexicon, measure.indexes, measure.score_weights
    scores = [
        score_candidates(*known, measure.words.row(row), measure.words, len(TEXT), measure.longest, 5)
        for row in range(99)
    ]
    assert np.isfinite(scores).mean() < 0.1


def test_order_counts_only_if_asked():
    needs("wordnet")
    pair = "Dogs chase men", "The men chased a dog"
    assert tmplx.compare(*pair, NAME) == 1
    assert tmplx.compare(*pair, NAME, weights={"order": 0.5}) == 0.5


def test_a_named_corpus_teaches_which_words_are_alike(tmp_path):
    lines = [f"{drink} kettle mug {n}" for drink in ("tea", "cocoa") for n in range(4)] + [
        f"x{n} y{n}" for n in range(99)
    ]
    (tmp_path / "text").write_text("\n".join(lines))
    choices = {"language": "ro", "weights": {"string": 0}}
    assert tmplx.compare("tea", "cocoa", NAME, **choices) == 0
    assert tmplx.compare("tea", "cocoa", NAME, corpus=tmp_path / "text", **choices) > 0.3


def test_the_commands(cli, tmp_path):
    needs("wordnet")
    explained = cli("compare", "Wage conflict grows", "Wage dispute", "--measure", NAME, "--explain").stdout
    assert "conflict ~ dispute" in explained and "wordnet 1.00" in explained and "unmatched: grow" in explained
    (tmp_path / "text").write_text("A red rose\nAn old car\nAn old sorrow\n")
    (tmp_path / "queries").write_text("The old automobiles\n")
    found = json.loads(cli("search", "text", "--queries", "queries", "--measure", NAME).stdout)
    assert [match["line"] for match in found["matches"]] == [2, 3, 1]


@pytest.mark.parametrize("weights", ["string=-1", "order=2", "cap=0", "string=0,corpus=0,wordnet=0"])
def test_bad_weights(cli, weights):
    assert "weight" in cli("compare", "a", "b", "--measure", NAME, "--weights", weights, code=2).stderr
