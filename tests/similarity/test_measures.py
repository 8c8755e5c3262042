import random

import numpy as np
import pytest

from oracles import measures as measure_oracles
from tmplx.compute.workers import Workers
from tmplx.errors import TmplxError
from tmplx.similarity.measures import hybrids
from tmplx.similarity.measures.registry import ELITA, class_of, facts_of, prepare
from tmplx.similarity.measures.shape import Options
from tmplx.similarity.search import score_pairs

each_measure = pytest.mark.parametrize("name", ELITA)

# The first two pairs are examples from Elita (2007).
PAIRS = [
    ("Writing and sending a multimedia message", "Reading and replying to a multimedia message"),
    ("Wage conflict in retail business grows", "Wage dispute in retail sector"),
    ("the cat and the dog and the bird", "the dog saw the cat"),
]
KNOWN = {
    "levenshtein": (0.7500, 0.5000, 0.40625),
    "needleman-wunsch": (0.8295, 0.6316, 0.6875),
    "smith-waterman": (0.7000, 0.4310, 0.6316),
    "smith-waterman-gotoh": (0.7500, 0.4759, 0.6000),
    "jaro": (0.7487, 0.7364, 0.7106),
    "jaro-winkler": (0.7487, 0.8682, 0.8264),
    "dice": (0.6154, 0.5455, 0.6667),
    "cosine": (0.6172, 0.5477, 0.6708),
    "euclidean": (0.7575, 0.7137, 0.7196),
    "taglink-token": (0.3961, 0.6408, 0.6718),
    "common-words": (4, 3, 4),
    "adapted-levenshtein": (0.7857, 0.7500, 0.6875),
    "matching-coefficient": (0.5714, 0.5000, 0.6250),
    "block-distance": (0.6154, 0.5455, 0.6154),
    "jaccard": (0.4444, 0.3750, 0.5000),
    "overlap-coefficient": (0.6667, 0.6000, 0.8000),
    "q-grams": (0.6818, 0.3944, 0.5091),
    "monge-elkan": (0.9444, 0.8533, 0.7500),
    "chapman-ordered-name": (0.7508, 0.4397, 0.7289),
    "taglink": (0.7651, 0.5739, 0.7425),
}


def made_up(count, seed=0):
    """Sentences of few words and letters, so that repeats and ties are common."""
    chance = random.Random(seed)
    words = ["".join(chance.choices("aedtDyäж", k=chance.randint(1, 6))) for _ in range(12)] + ["7", "42", "𐐨a"]
    return [" ".join(chance.choices(words, k=chance.randint(0, 7))) for _ in range(count)] + ["", ""]


def all_scores(measure):
    size = len(measure.sentences)
    return measure.pairs(*np.divmod(np.arange(size * size), size)).reshape(size, size)


@each_measure
def test_known_values(name):
    assert score_pairs(name, PAIRS, Options()) == pytest.approx(KNOWN[name], abs=5.1e-5)


def test_case_can_be_kept():
    changed = {"jaro": 0.7857, "jaro-winkler": 0.7857, "taglink-token": 0.3794}
    found = {name: score_pairs(name, PAIRS[:1], Options(keep_case=True))[0] for name in ELITA}
    assert found == pytest.approx({name: KNOWN[name][0] for name in ELITA} | changed, abs=5.1e-5)
    assert score_pairs("common-words", [("Open it, Tom", "open it, Tom")], Options(keep_case=True)) == [2]


@each_measure
def test_scores_agree_with_the_definition(name):
    sentences = made_up(20)
    expected = np.array([[measure_oracles.score(name, a, b) for b in sentences] for a in sentences])
    measure, facts = prepare(name, sentences, Options(keep_case=True)), facts_of(name)
    size = len(sentences)
    assert all_scores(measure) == pytest.approx(expected)
    assert measure.scores(*np.divmod(np.arange(size * size), size)) == pytest.approx(expected.ravel())
    assert measure.score_matrix(np.arange(size), 3, size) == pytest.approx(expected[:, 3:])
    assert facts.lowest <= expected.min() and expected.max() <= facts.highest + 1e-9
    assert not facts.symmetric or expected == pytest.approx(expected.T)


@each_measure
def test_the_stream_has_just_the_pairs_that_pass(name):
    measure = prepare(name, [*made_up(60, 1), "?", "!", "?"], queries=["a d"])
    scores = all_scores(measure)[:-1, :-1]
    for threshold in (facts_of(name).threshold, 0, 0.3, 1):
        found = [pair for block in measure.above(threshold) for pair in zip(*block[2:], strict=True)]
        expected = np.argwhere(np.triu(scores.round(9) >= threshold, 1))
        assert [[left, right] for left, right, _ in found] == expected.tolist()
        assert [score for *_, score in found] == pytest.approx(scores[*expected.T])


@each_measure
def test_the_top_is_sorted_by_score_and_then_line(name):
    measure = prepare(name, made_up(40, 2), Options(workers=Workers(3)), queries=made_up(5, 2))
    scores = all_scores(measure)[42:, :42]
    for k, exhaustive in ((4, False), (4, True), (99, False)):
        found = measure.top(np.arange(42, 49), k, exhaustive)
        assert found.sentences.tolist() == np.argsort(-scores.round(9), axis=1, kind="stable")[:, :k].tolist()
        assert found.scores == pytest.approx(np.take_along_axis(scores, found.sentences, 1))


@each_measure
def test_empty_input(name):
    both = name != "common-words"
    assert score_pairs(name, [("", ""), (" ", ""), ("a", ""), ("", "a")], Options()).tolist() == [both, both, 0, 0]
    assert not len(score_pairs(name, [], Options()))
    assert not any(len(block.left) for block in prepare(name, []).above(0.5))


def test_texts_without_words_are_alike_only_if_equal():
    assert score_pairs("jaccard", [("?", "!"), ("...", "..."), ("?", "")], Options()).tolist() == [0, 1, 0]


@each_measure
def test_the_longest_text_is_scored_and_a_longer_one_refused(name):
    limit = class_of(name).LONGEST
    text = ("abcdefghi " * 20_000)[:limit].strip().ljust(limit or 0, "x")
    assert score_pairs(name, [(text, text)], Options())[0] == pytest.approx(20_000 if name == "common-words" else 1)
    if limit:
        with pytest.raises(TmplxError, match=f"up to {limit:,} characters"):
            prepare(name, ["a", text + "x"])


@pytest.mark.parametrize("name", ["monge-elkan", "taglink"])
def test_word_pairs_may_come_in_parts(name, monkeypatch):
    measure = prepare(name, made_up(20))
    whole = all_scores(measure)
    monkeypatch.setattr(hybrids, "WORD_PAIRS", 20)
    assert all_scores(measure).tolist() == whole.tolist()


def test_soundex():
    words = ["message", "replying", "42", "a" * 24 + "b", "a" * 24 + "bb"]
    assert list(map(hybrids.soundex, words)) == ["M-2200", "R-14Y5", "", "A-1000", "A-0000"]


def test_unknown_names_are_refused():
    with pytest.raises(TmplxError, match="Did you mean levenshtein"):
        prepare("Levenstein", [])
    with pytest.raises(TmplxError, match="no weight named 'order'"):
        prepare("dice", [], Options(weights={"order": 1}))
