"""The language model, the phrase search and the decoder, against plain versions."""

import math
from collections import Counter
from itertools import permutations, product

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tmplx
from support.arrays import as_ragged
from support.paths import MANUAL
from tmplx.corpus.pair import Pair
from tmplx.pipeline.settings import Settings
from tmplx.pipeline.stages import Pipeline
from tmplx.translate import confidence as certainty
from tmplx.translate.model import language_model, phrases
from tmplx.translate.model.language_model import BOUNDARY, DISCOUNT, ORDER
from tmplx.translate.model.memory import LONGEST_PHRASE, lay_out, sort_suffixes
from tmplx.translate.model.token_table import HEAD
from tmplx.translate.search import decoder, features, options
from tmplx.translate.search import skeletons as plans

WORDS = 5
sentences = st.lists(st.lists(st.integers(1, WORDS - 1), min_size=1, max_size=7), min_size=1, max_size=12)


@numba.njit
def log_chance(model, words):
    state, total = BOUNDARY + 1, 0.0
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
        chances = (kneser_ney(corpus, padded[max(k - ORDER + 1, 0) : k], padded[k]) for k in range(1, len(padded)))
        assert log_chance(model, np.array(sentence)) == pytest.approx(sum(map(math.log, chances)), abs=1e-3)


@numba.njit
def located(source, owners, suffixes, tokens, runs):
    phrases.locate_phrases(source, owners, suffixes, tokens, runs)


@given(st.lists(st.lists(st.sampled_from("ab"), min_size=1, max_size=12), min_size=1, max_size=8), st.data())
def test_every_occurrence_of_a_phrase_is_found(corpus, data):
    pipeline = Pipeline([Pair(" ".join(words), " ".join("x" * len(words))) for words in corpus], Settings())
    segments, _ = lay_out(pipeline.bitext, pipeline.pairs, pipeline.annotated)
    source, suffixes = segments.annotated.source, sort_suffixes(segments)
    query = data.draw(st.lists(st.integers(0, 1), min_size=1, max_size=10))
    runs = np.zeros((len(query), LONGEST_PHRASE, 2), np.int32)
    located(source, segments.owners, suffixes, np.array(query, np.int32), runs)
    tokens, ends = source.tokens.tolist(), source.starts[segments.owners + 1]
    for i, n in product(range(len(query)), range(1, LONGEST_PHRASE + 1)):
        fitting = [p for p in range(len(tokens)) if p + n <= ends[p] and tokens[p : p + n] == query[i : i + n]]
        assert sorted(suffixes[slice(*runs[i, n - 1])]) == fitting


@numba.njit
def decoded(model, words, flags, choices, items, weights, beams, pieces):
    decoder.guess_worths(choices, beams.worths, len(flags))
    step, _ = decoder.search(model, words, flags, choices, items, weights, beams)
    best = step * decoder.BEAM + np.argmax(beams.scores[step, : beams.sizes[step]])
    row = np.zeros(len(weights))
    return decoder.trace(model, words, choices, items, beams, best, pieces, row), row


@given(sentences, st.lists(st.tuples(st.integers(1, WORDS - 1), st.floats(-1, 0)), min_size=4, max_size=4))
def test_the_search_finds_the_best_words_and_order(corpus, translations):
    """Two source words have two translations each, and fixed text follows them."""
    model, weights = language_model.train(as_ragged(corpus), WORDS), np.zeros(features.FEATURES)
    weights[[features.FLUENCY, features.CHANCE, features.DISTANCE]] = 0.3, 1, -0.05
    words, choices = np.array([word for word, _ in translations] + [1], np.int32), options.new_options(2)
    for place, (_, chance) in enumerate(translations):
        row = place // 2 * LONGEST_PHRASE * options.OPTIONS + place % 2
        choices.places[row, :2], choices.counts[place // 2, 0] = (place, place + 1), 2
        choices.features[row, features.CHANCE] = choices.scores[row, options.SCORE] = chance
    items, pieces = np.array([[plans.WORDS, 0, 2], [plans.TEXT, 4, 5]], np.int32), np.zeros((9, 3), np.int32)
    count, row = decoded(model, words, np.zeros(2, np.uint16), choices, items, weights, decoder.new_beams(2), pieces)

    def score(places):
        distance = 4 * (places[0] > places[1])
        return 0.3 * log_chance(model, words[[*places, 4]]) + sum(translations[p][1] for p in places) - 0.05 * distance

    best = max(score(order) for pick in product((0, 1), (2, 3)) for order in permutations(pick))
    assert count == 3
    assert score(pieces[:2, 1].tolist()) == pytest.approx(best) == row @ weights


def test_the_prior_has_a_weight_for_each_sign_in_order():
    batch = tmplx.Translator(tmplx.extract(tmplx.read(*MANUAL))).engine.draft(["Open the file."])
    assert list(certainty.best_drafts(batch.drafts, batch.words)[1]) == list(certainty.PRIOR)


def test_a_hyphen_inside_a_word_is_no_head_of_a_compound():
    pairs = [Pair(f"Send mail {number} now", f"E-Mail {number} jetzt senden") for number in range(3)]
    pipeline = Pipeline(pairs, Settings())
    _, lexicon = lay_out(pipeline.bitext, pipeline.pairs, pipeline.annotated)
    hyphens = lexicon.script.flags[lexicon.script.written == lexicon.forms.index("-")]
    assert (hyphens & HEAD).tolist() == [0, 0, 0]
