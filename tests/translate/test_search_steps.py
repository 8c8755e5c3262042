"""Each step of the search for one sentence, against its definition."""

from collections import Counter, defaultdict
from itertools import combinations, product
from math import expm1

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from oracles import translation as oracle
from tmplx.corpus.pair import Pair
from tmplx.pipeline.aligned import GivenLinks
from tmplx.pipeline.settings import Settings
from tmplx.pipeline.stages import Pipeline
from tmplx.templates.annotate.flags import PUNCT, WEAK
from tmplx.templates.pattern import Wording
from tmplx.translate.model.lexical_tables import POSSIBLE, USUAL
from tmplx.translate.model.memory import LONGEST_PHRASE, build_memory, index_corpus, sort_suffixes
from tmplx.translate.model.queries import ACCEPTED, BARRED, USABLE, Indexer, StoredTemplate
from tmplx.translate.search import checks, decisions, fuzzy_match, nbest, skeletons, steps, stored
from tmplx.translate.search import features as f
from tmplx.translate.search.hypotheses import Resources, Search
from tmplx.translate.search.options import OPTIONS
from tmplx.translate.translation import Message

SOURCE = ["apple", "bread", "cheese", "dough", "eggs", "flour", "grapes"]
TARGET = ["mela", "pane", "cacio", "pasta", "uova", "farina", "acini"]
LEXICON = dict(zip(SOURCE, TARGET, strict=True))


class Searching:
    """A search that has retrieved templates for a sentence and looked up its phrases."""

    def __init__(self, corpus, words, templates=()):
        pairs = [Pair(" ".join(source), " ".join(target)) for source, target, _ in corpus]
        links = [" ".join(f"{i}-{j}" for i, j in enumerate(links)) for _, _, links in corpus]
        pipeline = Pipeline(pairs, Settings(), GivenLinks(links))
        segments, self.lexicon = index_corpus(pipeline.bitext, pairs, pipeline.annotated, pipeline.languages)
        memory = build_memory(segments, self.lexicon, sort_suffixes(segments), np.ones(len(segments.pairs), bool))
        indexer, table = Indexer(self.lexicon, False), self.lexicon.table
        indexed, tokens = indexer.templates(templates, len(table.forms))
        table = table.followed_by(tokens)
        self.query, tokens, *_ = indexer.query([Message(" ".join(words))], len(table.forms))
        self.table = table = table.followed_by(tokens)
        self.texts, self.folded = [indexer.forms.texts[form] for form in table.forms], table.folded
        self.search = Search(
            Resources(memory, self.lexicon.lexical, table, indexed, f.WEIGHTS.load(f.NAMES)), len(words)
        )
        self.retrieved = self.search.retrieve(self.query, False)
        self.search.look_up(self.query)

    def skeletons(self, status=USABLE, only_stored=True):
        search = self.search
        laid = steps.lay_skeletons(search.layout, self.query, self.retrieved, search.matches, status, only_stored)
        for header, items in zip(search.skeletons.headers[:laid], search.skeletons.items, strict=False):
            parts = (
                [range(first, stop)] if kind == skeletons.WORDS else self.texts[first:stop]
                for kind, first, stop in items[: header.length].tolist()
            )
            yield header, [item for part in parts for item in part]


def template(source, target, status=USABLE, scope="sentence"):
    written = (" ".join(f"{{{each}}}" if isinstance(each, int) else each for each in side) for side in (source, target))
    return StoredTemplate("", Wording(*written, scope), 0.9, status)


def sentences(vocabulary, longest=6):
    return st.lists(st.sampled_from(SOURCE[:vocabulary]), min_size=1, max_size=longest)


@st.composite
def aligned(draw, sources):
    """A sentence, its words' translations in any order, and each word's link."""
    source = draw(sources)
    links = draw(st.permutations(range(len(source))))
    return source, [LEXICON[source[links.index(j)]] for j in range(len(source))], links


def corpora(sources):
    """Without repeated pairs, which count once."""
    return st.lists(aligned(sources), min_size=1, max_size=6, unique_by=lambda pair: str(pair[:2]))


@st.composite
def patterns(draw):
    fixed, variables = draw(sentences(2, 2)), range(1, draw(st.integers(2, 3)))
    return draw(st.permutations([*fixed, *variables])), draw(st.permutations([*map(LEXICON.get, fixed), *variables]))


WORD_LIST = [([source], [target], [0]) for source, target in LEXICON.items()]


@given(st.lists(patterns(), max_size=8), sentences(2))
def test_the_templates_whose_words_the_sentence_holds_in_order_are_retrieved(templates, words):
    rows = Searching(WORD_LIST, words, [template(*each) for each in templates]).retrieved.rows.tolist()
    assert rows == [row for row, (source, _) in enumerate(templates) if oracle.may_fit(source, words)]


@given(st.lists(patterns(), max_size=8), sentences(2))
def test_a_skeleton_is_laid_for_the_first_readings_of_the_first_templates(templates, words):
    laid = Searching(WORD_LIST, words, [template(*each) for each in templates]).skeletons()
    outer = [(header.template, items) for header, items in laid if header.inner_template == skeletons.NONE]
    assert outer == oracle.stored_skeletons(templates, words, stored.MOST_STORED, stored.READINGS)


@given(patterns(), sentences(2, 4), sentences(2, 4))
def test_an_accepted_template_fills_each_variable_that_fits_it(inner, first, second):
    words, outer = [*first, "eggs", *second], ([1, "eggs", 2], [2, "uova", 1])
    searching = Searching(WORD_LIST, words, [template(*outer), template(*inner, ACCEPTED)])
    expected = oracle.nested(oracle.skeleton(outer[1], next(oracle.readings(outer[0], words))), *inner, words)
    assert [items for _, items in searching.skeletons()] == [expected]


@given(st.permutations([1, 1, "uova", "pane"]), sentences(2, 4))
def test_a_split_variable_sets_its_first_or_its_last_word_apart(target, filler):
    words, source = ["eggs", *filler], ["eggs", 1]
    laid = Searching(WORD_LIST, words, [template(source, target)]).skeletons()
    assert [items for _, items in laid] == oracle.split_skeletons(target, next(oracle.readings(source, words)))


@given(st.lists(st.sampled_from(SOURCE[:2]), max_size=2), sentences(2, 3), sentences(2, 2))
def test_an_accepted_part_is_laid_among_the_open_words(before, filler, after):
    words, source, target = [*before, "eggs", *filler, "flour", *after], ["eggs", 1, "flour"], ["farina", "uova", 1]
    laid = Searching(WORD_LIST, words, [template(source, target, ACCEPTED, "part")]).skeletons(only_stored=False)
    span, reading = next(oracle.part_readings(source, words))
    expected = [range(span.start), *oracle.skeleton(target, reading), range(span.stop, len(words))]
    assert next(laid)[1] == [item for item in expected if item]


@numba.njit
def barred(retrieved, checker, query, hypothesis, stored, own_fixed):
    return decisions.is_barred(retrieved, checker, query, hypothesis, stored, own_fixed)


@given(patterns(), sentences(2, 5))
def test_a_rejected_template_bars_the_hypotheses_that_repeat_it(rejected, words):
    searching = Searching(WORD_LIST, words, [template(*rejected, BARRED)])
    checker = decisions.new_checker(searching.folded)
    for size, is_stored, own_fixed in product((2, 3, 4), (False, True), range(4)):
        for hypothesis in map(list, product(TARGET[:2], repeat=size)):
            folded = searching.folded[list(map(searching.texts.index, hypothesis))]
            found = barred(searching.retrieved, checker, searching.query, folded, is_stored, own_fixed)
            assert found == oracle.is_barred(*rejected, words, hypothesis, is_stored, own_fixed)


@given(aligned(st.permutations(SOURCE[:5])), st.integers(0, 4), st.integers(1, 2))
def test_a_fuzzy_match_is_repaired_where_it_differs(pair, i, length):
    source, target, links = pair
    words = [*source[:i], *SOURCE[-length:], *source[i + 1 :]]
    derived = [items for header, items in Searching([pair], words).skeletons(only_stored=False) if header.segment == 0]
    assert derived[0] == [*target[: links[i]], range(i, i + length), *target[links[i] + 1 :]]


@given(
    aligned(st.permutations(SOURCE)), st.sets(st.integers(0, 6), min_size=1), st.lists(st.integers(0, 7), max_size=4)
)
def test_the_plain_repair_changes_only_what_the_source_changed(pair, kept, places):
    new = [["salt"] * places.count(i) + [word] * (i in kept) for i, word in enumerate([*pair[0], None])]
    words = [word for some in new for word in some]
    searching = Searching([pair], words)
    searching.search.matches = np.array([(0, 1.0)], fuzzy_match.MATCH)
    plain = next(items for header, items in searching.skeletons(only_stored=False) if header.segment == 0)
    assert plain == oracle.repaired(*pair, words)


@numba.njit
def found_roles(table, query, pieces):
    return checks.find_roles(table, query, pieces, np.zeros(len(query.tokens), np.int64))


@given(st.lists(st.sampled_from(["%s", "%d"]), min_size=1, max_size=4), st.booleans(), st.data())
def test_each_placeholder_takes_its_own_argument(arguments, movable, data):
    """A slot is copied from the sentence, or is fixed text with a number or without. One may be lost or added."""
    words, numbers = [word for each in arguments for word in ("eggs", each)], range(1, len(arguments) + 1)
    fixed = ["%s", "%d", *(f"%{number}${letter}" for number in numbers for letter in "sd")]
    searching = Searching(WORD_LIST, words, [template(["flour", 1], [*fixed, 1])])
    query = searching.query if movable else searching.query._replace(movable=np.zeros(len(words), bool))
    order = [*data.draw(st.permutations(numbers)), 0][
        : len(arguments) + data.draw(st.sampled_from([0, 0, 0, 0, -1, 1]))
    ]
    slots, pieces = [], []
    for role in order:
        own, way = arguments[role - 1], data.draw(st.sampled_from(["copied", "numbered", "plain"])) if role else "plain"
        slots.append((own, role * (way != "plain"), way == "numbered"))
        if way == "copied":
            place = query.first_place + 2 * role - 1
            pieces.append((skeletons.PHRASE, place, place + 1, 2 * role - 1, 2 * role))
        else:
            place = searching.texts.index(own if way == "plain" else f"%{role}${own[1:]}")
            pieces.append((skeletons.TEXT, place, place + 1, 0, 0))
    roles = oracle.roles(arguments, slots, movable)
    expected = skeletons.NONE if roles is None else sum(role << checks.ROLE_BITS * k for k, role in enumerate(roles))
    assert found_roles(searching.table, query, np.array(pieces, skeletons.PIECE)) == expected


@numba.njit
def distance(one, other, row):
    return checks.edit_distance(one, other, row)


@given(st.lists(st.integers(0, 2), max_size=9), st.lists(st.integers(0, 2), max_size=9))
def test_the_edit_distance_is_levenshteins(one, other):
    assert distance(np.array(one, int), np.array(other, int), np.full(10, 99)) == Levenshtein.distance(one, other)


ORDERED = [*SOURCE[:3], ",", *SOURCE[3:]]
ordered_sentences = st.sets(st.sampled_from(ORDERED), min_size=2).map(lambda words: sorted(words, key=ORDERED.index))


@given(st.lists(ordered_sentences, min_size=1, max_size=fuzzy_match.SHORTLIST, unique_by=tuple), ordered_sentences)
def test_the_fuzzy_matches_are_the_most_similar_segments(sources, words):
    corpus = [(source, [LEXICON.get(word, word) for word in source], range(len(source))) for source in sources]
    searching, weights = Searching(corpus, words), defaultdict(lambda: 1)
    for word, flags in [*zip(searching.lexicon.vocabulary, searching.lexicon.flags, strict=True), (",", PUNCT)]:
        if flags & WEAK:
            weights[word] = fuzzy_match.PUNCTUATION_WEIGHT if flags & PUNCT else fuzzy_match.FUNCTION_WEIGHT
    expected, matches = [oracle.similarity(source, words, weights) for source in sources], searching.search.matches
    best = sorted(filter(None, expected), reverse=True)[: fuzzy_match.MATCHES]
    assert matches["similarity"].tolist() == pytest.approx(best)
    assert [expected[segment] for segment in dict.fromkeys(matches["segment"])] == pytest.approx(best)


@given(corpora(sentences(2)), sentences(2, 4))
def test_the_options_of_a_phrase_are_its_linked_translations(corpus, words):
    searching = Searching(corpus, words)
    options, texts = searching.search.options, searching.texts
    rows = np.arange(len(options.rows) - 1).reshape(len(words), LONGEST_PHRASE, OPTIONS)
    for i, stop in combinations(range(len(words) + 1), 2):
        found, n = {}, stop - i
        for row in rows[i, n - 1, : options.counts[i, n - 1]]:
            option = options.rows[row]
            halves = (option.begin, option.gap_begin or option.end), (option.gap_end or option.end, option.end)
            if option.begin < searching.query.first_place:
                key = tuple(" ".join(texts[begin:end]) for begin, end in halves if begin < end)
                found[key] = round(expm1(options.features[row, f.PHRASE_COUNT]))
        expected = oracle.phrase_translations(corpus, words[i:stop])
        assert found.items() <= expected.items() and len(found) == min(len(expected), OPTIONS)


@numba.njit
def offered(best, offers, headers):
    count = 0
    for key, score in offers:
        best.hypotheses[-1].key, best.hypotheses[-1].score = key, score
        count = nbest.add_hypothesis(best, count, 1.0, headers)
    return count


@given(st.randoms(use_true_random=True), st.integers(1, 4 * nbest.N_BEST))
def test_the_nbest_list_keeps_the_best_score_of_the_best_texts(random, count):
    offers = [(random.randrange(2 * nbest.N_BEST), random.random()) for _ in range(count)]
    best = nbest.new_nbest(1)
    kept = best.hypotheses[: offered(best, np.array(offers), skeletons.new_skeletons().headers)]
    assert {each.key: each.score for each in kept} == oracle.nbest(offers, nbest.N_BEST)


def linked_shares(links, least):
    uses, shares = Counter(word for word, _ in links), defaultdict(dict)
    for (word, other), count in Counter(links).items():
        if count / (uses[word] + 1) >= least:
            shares[word][other] = count / (uses[word] + 1)
    return shares


@given(corpora(sentences(3, 4).filter(lambda words: words[1:])), sentences(3, 3), st.sampled_from(TARGET[:4]))
def test_the_features_of_whole_hypotheses(corpus, words, fixed):
    """The template may lose a word's translation, and bring one that has no cause or is there already."""
    corpus, words = [*corpus, *WORD_LIST], ["eggs", *words]
    searching = Searching(corpus, words, [template(["eggs", 1], [1, fixed])])
    count, best = searching.search.run(searching.query, False), searching.search.nbest
    pieces = [best.pieces[row, : best.hypotheses[row].length] for row in range(count)]
    targets = [[word for piece in each for word in searching.texts[piece.first : piece.stop]] for each in pieces]
    links = [(word, LEXICON[word]) for source, _, _ in corpus for word in source]
    translations, sources = linked_shares(links, USUAL), linked_shares([link[::-1] for link in links], POSSIBLE)
    expected = {
        f.MISSING: [oracle.missing(words, target, translations) for target in targets],
        f.SPURIOUS: [oracle.spurious(words, target, sources) for target in targets],
        f.REPEATED: [oracle.repeated(words, target) for target in targets],
        f.CONSENSUS: oracle.consensus(targets, best.hypotheses["score"][:count]),
    }
    assert count == len(set(map(tuple, targets))) > 0
    for feature, values in expected.items():
        assert best.features[:count, feature].tolist() == pytest.approx(values, abs=1e-9), f.NAMES[feature]
