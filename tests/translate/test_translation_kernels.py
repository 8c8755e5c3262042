"""The language model, the phrase search and the decoder, against plain versions."""

import json
import math
from collections import Counter
from itertools import permutations, product

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.arrays import as_ragged
from tmplx.corpus.pair import Pair
from tmplx.pipeline.settings import Settings
from tmplx.pipeline.stages import Pipeline
from tmplx.templates.annotate.flags import HEAD
from tmplx.translate import confidence
from tmplx.translate.model import language_model
from tmplx.translate.model.language_model import BOUNDARY, DISCOUNT, ORDER, START
from tmplx.translate.model.memory import LONGEST_PHRASE, index_corpus, sort_suffixes
from tmplx.translate.search import decoder, features, options, phrases, skeletons

WORDS = 5
sentences = st.lists(st.lists(st.integers(1, WORDS - 1), min_size=1, max_size=7), min_size=1, max_size=12)


@numba.njit
def log_probability(model, words):
    state, total = START, 0.0
    for word in words:
        state, log, _ = language_model.step(model, state, word)
        total += log
    return total + language_model.step(model, state, BOUNDARY)[1]


def kneser_ney(corpus, context, word):
    padded = [(BOUNDARY, *sentence, BOUNDARY) for sentence in corpus]
    raw = Counter(s[k : k + n] for s in padded for n in range(2, ORDER + 1) for k in range(len(s) - n + 1))

    def count(gram):
        if len(gram) == ORDER or (len(gram) > 1 and gram[0] == BOUNDARY):
            return raw[gram]
        return sum((before, *gram) in raw for before in range(WORDS))

    lower = kneser_ney(corpus, context[1:], word) if context else 1 / WORDS
    counts = [count((*context, other)) for other in range(WORDS)]
    if not sum(counts):
        return lower
    return (max(counts[word] - DISCOUNT, 0) + DISCOUNT * sum(map(bool, counts)) * lower) / sum(counts)


@given(sentences, sentences)
def test_the_language_model_is_interpolated_kneser_ney(corpus, others):
    model = language_model.train(as_ragged(corpus), WORDS)
    for sentence in corpus[:1] + others[:1]:
        padded = (BOUNDARY, *sentence, BOUNDARY)
        probabilities = (
            kneser_ney(corpus, padded[max(k - ORDER + 1, 0) : k], padded[k]) for k in range(1, len(padded))
        )
        assert log_probability(model, np.array(sentence)) == pytest.approx(sum(map(math.log, probabilities)), abs=1e-3)


@numba.njit
def located(source, owners, suffixes, tokens, ranges):
    phrases.locate_phrases(source, owners, suffixes, tokens, ranges)


@given(st.lists(st.lists(st.sampled_from("ab"), min_size=1, max_size=12), min_size=1, max_size=8), st.data())
def test_every_occurrence_of_a_phrase_is_found(corpus, data):
    pipeline = Pipeline([Pair(" ".join(words), " ".join("x" * len(words))) for words in corpus], Settings())
    segments, _ = index_corpus(pipeline.bitext, pipeline.pairs, pipeline.annotated, pipeline.languages)
    source, suffixes = segments.annotated.source, sort_suffixes(segments)
    query = data.draw(st.lists(st.integers(0, 1), min_size=1, max_size=10))
    ranges = np.zeros((len(query), LONGEST_PHRASE), phrases.SUFFIX_RANGE)
    located(source, segments.owners, suffixes, np.array(query, np.int32), ranges)
    tokens, ends = source.tokens.tolist(), source.starts[segments.owners + 1]
    for i, n in product(range(len(query)), range(1, LONGEST_PHRASE + 1)):
        fitting = [p for p in range(len(tokens)) if p + n <= ends[p] and tokens[p : p + n] == query[i : i + n]]
        assert sorted(suffixes[slice(*ranges[i, n - 1].tolist())]) == fitting


@numba.njit
def decoded(workspace, flags, items, pieces, row):
    decoder.estimate_future_scores(workspace.options, len(flags), workspace.future_scores)
    step, best = decoder.search(workspace, flags, items)
    node = step * decoder.BEAM
    while workspace.nodes[node].score != best:
        node += 1
    return decoder.trace(workspace, items, node, pieces, row)


@given(sentences, st.lists(st.tuples(st.integers(1, WORDS - 1), st.floats(-1, 0)), min_size=4, max_size=4))
def test_the_search_finds_the_best_words_and_order(corpus, translations):
    """Two source words have two translations each, and fixed text follows them."""
    model, weights = language_model.train(as_ragged(corpus), WORDS), np.zeros(len(features.NAMES))
    weights[[features.LANGUAGE_MODEL, features.PHRASE_PROBABILITY, features.DISTORTION]] = 0.3, 1, -0.05
    words, choices = np.array([word for word, _ in translations] + [1], np.int32), options.new_options(2)
    for place, (_, probability) in enumerate(translations):
        row = place // 2 * LONGEST_PHRASE * options.OPTIONS + place % 2
        choices.rows[row].begin, choices.rows[row].end, choices.counts[place // 2, 0] = place, place + 1, 2
        choices.features[row, features.PHRASE_PROBABILITY] = choices.rows[row].score = probability
    items = np.array([(skeletons.WORDS, 0, 2), (skeletons.TEXT, 4, 5)], skeletons.ITEM)
    pieces, row = np.zeros(9, skeletons.PIECE), np.zeros(len(weights))
    workspace = decoder.new_decoder(options.Scorer(model, words, weights), choices, 2)
    count = decoded(workspace, np.zeros(2, int), items, pieces, row)

    def score(places):
        distortion = 4 * (places[0] > places[1])
        return (
            0.3 * log_probability(model, words[[*places, 4]])
            + sum(translations[p][1] for p in places)
            - 0.05 * distortion
        )

    best = max(score(order) for pick in product((0, 1), (2, 3)) for order in permutations(pick))
    assert count == 3
    assert score(pieces["first"][:2].tolist()) == pytest.approx(best) == row @ weights


@pytest.mark.parametrize(
    "file, names",
    [
        (features.WEIGHTS, features.NAMES),
        (confidence.PRIOR, confidence.FEATURES),
        (confidence.QUALITY_PRIOR, confidence.FEATURES),
    ],
)
def test_each_feature_has_a_fitted_weight(file, names):
    assert list(json.loads(file.path.read_bytes())) == list(names)


def test_a_hyphen_inside_a_word_is_no_head_of_a_compound():
    pairs = [Pair(f"Send mail {number} now", f"E-Mail {number} jetzt senden") for number in range(3)]
    pipeline = Pipeline(pairs, Settings())
    _, lexicon = index_corpus(pipeline.bitext, pipeline.pairs, pipeline.annotated, pipeline.languages)
    hyphens = lexicon.table.flags[lexicon.table.written == lexicon.forms.index("-")]
    assert (hyphens & HEAD).tolist() == [0, 0, 0]
