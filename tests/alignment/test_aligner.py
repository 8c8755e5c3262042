from itertools import permutations, product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Indel

from support.arrays import as_lists, as_ragged
from support.paths import MANUAL
from tmplx.alignment import cognates, estimates
from tmplx.alignment.aligner import align
from tmplx.alignment.compounds import split_compounds
from tmplx.alignment.cooccurrence import find_cooccurrences
from tmplx.alignment.decoding import FERTILITY_PENALTY, LEAST_LEFT, NEIGHBOUR_BONUS, THRESHOLD, decode
from tmplx.alignment.em import ONE_COUNT, e_step
from tmplx.alignment.hmm import FAR_JUMP, MAX_JUMP, NEAR_JUMPS, TENSION, Direction
from tmplx.alignment.posteriors import Model
from tmplx.compute.workers import Workers
from tmplx.corpus.bitext import LONGEST
from tmplx.corpus.lines import read_parallel
from tmplx.corpus.text import tokenise

WORKERS = Workers(2)


def links_of(sources, targets, jobs=2):
    links = align(tokenise(sources), tokenise(targets), Workers(jobs))
    return [list(map(tuple, row)) for row in as_lists(links)]


def model_1(probabilities, side):
    """`probabilities` has a row for each observed word, and a column for each hidden one."""
    observed, hidden = ((np.arange(size) + 0.5) / size for size in probabilities.shape)
    prior = (1 + TENSION * abs(observed[:, None] - hidden)) ** -2.0
    weights = probabilities * prior / prior.sum(axis=1, keepdims=True)
    return weights / (weights.sum(axis=1) + side.nulls)[:, None]


def forward_backward(probabilities, side):
    """State 0 stands before the first hidden word."""
    size = probabilities.shape[1]

    def jump(weights, distance):
        return weights[FAR_JUMP] / size + (weights[MAX_JUMP + distance] if abs(distance) <= MAX_JUMP else 0)

    moves, steps = [], []
    for row, null, weights in zip(probabilities, side.nulls, side.jumps[side.classes].astype(float), strict=True):
        moves.append(
            np.array([[0, *(jump(weights, to + 1 - at) * row[to] for to in range(size))] for at in range(size + 1)])
        )
        steps.append(moves[-1] + null * np.eye(size + 1))
    before = [np.eye(size + 1)[0]]
    after = [np.array([jump(side.jumps[0], size + 1 - at if at else np.inf) for at in range(size + 1)], float)]
    for step, back in zip(steps, steps[::-1], strict=True):
        before.append(before[-1] @ step)
        after.insert(0, back @ after[0])
    return np.array([(before[j] @ move * after[j + 1])[1:] for j, move in enumerate(moves)]) / (before[0] @ after[0])


SHAPES = pytest.mark.parametrize(("height", "width"), [(1, 1), (1, 9), (3, 2), (8, 8), (9, 17), (30, 21)])


def random_pair(height, width, with_jumps):
    random = np.random.default_rng(height * width)

    def direction(size):
        jumps = random.dirichlet(np.ones(FAR_JUMP + 1), 3).astype(np.float32)
        nulls, classes = random.uniform(0.001, 0.05, size).astype(np.float32), random.integers(0, 3, size, np.int32)
        steps = random.uniform(0, 0.9, size).astype(np.float32)
        return Direction(nulls, classes, np.hstack([jumps, jumps[:, NEAR_JUMPS - 1 :: -1]]), steps)

    # Twice the same pair, to show that nothing is left over in the scratch space.
    corpus = find_cooccurrences(as_ragged([range(height)] * 2), as_ragged([range(width)] * 2), height, width, WORKERS)
    probabilities = random.uniform(0.2, 1, (height, width, 2)).astype(np.float32) ** 6
    return corpus, probabilities, Model(probabilities.reshape(-1, 2), direction(height), direction(width), with_jumps)


@pytest.mark.parametrize("oracle", [model_1, forward_backward])
@SHAPES
def test_the_e_step_counts_the_product_of_both_posteriors(oracle, height, width):
    corpus, probabilities, model = random_pair(height, width, oracle is forward_backward)
    counts, _ = e_step(corpus, model, max(height, width), 0, 2)
    expected = oracle(probabilities[:, :, 0].T, model.target).T * oracle(probabilities[:, :, 1], model.source)
    assert counts.reshape(height, width) / 2 == pytest.approx(expected * ONE_COUNT, abs=1.1)


@SHAPES
def test_links_come_from_a_second_look_without_own_counts_and_crowded_words(height, width):
    corpus, probabilities, model = random_pair(height, width, True)

    def second_look(probabilities, observed, hidden, agreed):
        first = forward_backward(probabilities, observed)
        left_out = np.maximum(probabilities - agreed * hidden.count_weights, probabilities * LEAST_LEFT)
        return forward_backward(left_out / (1 + FERTILITY_PENALTY * (first.sum(axis=0) - first)) ** 2, observed)

    forward, reverse = (probabilities[:, :, 0].T, model.target), (probabilities[:, :, 1], model.source)
    agreed = forward_backward(*forward).T * forward_backward(*reverse)
    means = (second_look(*forward, model.source, agreed.T).T + second_look(*reverse, model.target, agreed)) / 2
    around = np.pad(means, 1)
    neighbours = np.max([around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]], axis=0)
    expected = np.argwhere(means * (1 + NEIGHBOUR_BONUS * neighbours) > THRESHOLD).tolist()
    (links,) = decode(corpus, model, max(height, width), 0, 2)
    assert links.tolist() == [[pair, *link] for pair in range(2) for link in expected]


@given(st.lists(st.tuples(*[st.lists(st.integers(0, 5), max_size=5)] * 2), min_size=1, max_size=8))
def test_each_cell_names_its_word_pair(pairs):
    corpus = find_cooccurrences(*map(as_ragged, zip(*pairs, strict=True)), 6, 6, WORKERS)
    partners = as_lists(corpus.partners)
    for (source, target), cells in zip(pairs, as_lists(corpus.cells), strict=True):
        for (word, partner), cell in zip(product(source, target), cells, strict=True):
            assert partners[word][cell] == partner
    met = [sorted({partner for source, target in pairs if word in source for partner in target}) for word in range(6)]
    assert list(map(sorted, partners)) == met


@given(*[st.lists(st.text("abcä!ä中", max_size=9), min_size=1, max_size=8)] * 2)
def test_no_cognate_is_filtered_out(source, target):
    def score(one, other):
        alike = Indel.normalized_similarity(one, other, score_cutoff=cognates.ALIKE)
        return float(one == other) if len(one) < cognates.SHORT else alike**3

    source, target = ([word for word in side if word] or ["a"] for side in (source, target))
    target += [word + "n" for word in source]
    found = cognates.cognate_scores(as_ragged([range(len(target))] * len(source)), source, target, WORKERS)
    assert found.tolist() == pytest.approx([score(*words) for words in product(source, target)], abs=1e-6)


def test_probabilities_are_counts_smoothed_by_those_of_the_stems():
    source, target = (split_compounds(tokenise(side[:60])) for side in read_parallel(*MANUAL))
    shape = len(source.vocabulary), len(target.vocabulary)
    corpus = find_cooccurrences(source.sentences, target.sentences, *shape, WORKERS)
    table = estimates.build_table(corpus, source, target, WORKERS)
    counts = np.random.default_rng(0).integers(0, 3 * ONE_COUNT, len(table.cognates))
    probabilities = estimates.initial_probabilities(table)
    estimates.fill_probabilities(table, counts, estimates.add_up(table, counts), probabilities, 0, shape[0])

    i, j = table.words.owners, table.words.values
    stem_pairs = source.stems[i], target.stems[j]
    words, stems, priors = np.zeros((3, *shape))
    words[i, j] = counts / ONE_COUNT + table.cognates
    np.add.at(stems, stem_pairs, counts / ONE_COUNT)
    np.maximum.at(priors, stem_pairs, table.cognates + estimates.FLOOR)
    stems += priors
    for column, (axis, side, emitted) in enumerate([(1, target, j), (0, source, i)]):
        shares = side.counts / np.maximum(np.bincount(side.stems, side.counts)[side.stems], 1)
        by_stem = (stems / np.maximum(stems.sum(axis, keepdims=True), 1e-30))[stem_pairs] * shares[emitted]
        totals = np.broadcast_to(words.sum(axis, keepdims=True), shape)[i, j]
        expected = (words[i, j] + estimates.STEM_PRIOR * by_stem) / (totals + estimates.STEM_PRIOR)
        assert probabilities[:, column] == pytest.approx(expected, rel=1e-3)


def test_a_compound_is_split_into_words_of_the_corpus():
    split = split_compounds(tokenise(["Arbeitsblatt Fenster", "Arbeit Blatt Arbeit Blatt"]))
    assert [split.vocabulary[word] for word in split.sentences.row(0)] == ["arbeit", "blatt", "fenster"]
    assert split.positions[:3].tolist() == [0, 0, 1]


def test_words_are_linked_across_a_change_of_order():
    nouns = {"dog": "Hund", "bird": "Vogel", "horse": "Pferd", "goat": "Ziege", "duck": "Ente"}
    verbs = {"sees": "sieht", "hears": "hört", "likes": "mag", "bites": "beißt"}
    clauses = [(one, verb, other) for one, other in permutations(nouns, 2) for verb in verbs]
    sources = [f"if {one} {verb} {other}" for one, verb, other in clauses]
    targets = [f"wenn {nouns[one]} {nouns[other]} {verbs[verb]}" for one, verb, other in clauses]
    assert links_of(sources, targets) == [[(0, 0), (1, 1), (2, 3), (3, 2)]] * len(clauses)


def test_links_do_not_depend_on_the_number_of_threads():
    sides = read_parallel(*MANUAL)
    assert links_of(*sides, jobs=1) == links_of(*sides, jobs=2) == links_of(*sides, jobs=7)


def test_the_longest_pair_gets_its_links():
    line = " ".join(str(number) for number in range(LONGEST))
    assert links_of([line], [line]) == [[(i, i) for i in range(LONGEST)]]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "pairs",
    [
        [("", "")],
        [("a", "")],
        [("a", ""), ("", "b")],
        [("a " * LONGEST, "b"), ("a", "b " * LONGEST), ("a " * LONGEST, "b " * LONGEST)],
        [("\u200b", "\u200e"), (".", "!")],
        [("work sheet", "arbeit blatt"), ("worksheet " * LONGEST, "arbeitblatt " * LONGEST)],
        [("work sheet " * 250, "arbeit blatt " * 250)] * 3 + [("worksheet " * LONGEST, "arbeitblatt " * LONGEST)],
    ],
)
def test_degenerate_pairs_harm_no_others(pairs):
    sources, targets = zip(*pairs, strict=True)
    for links, source, target in zip(links_of(sources, targets), sources, targets, strict=True):
        assert all(i < len(source.split()) and j < len(target.split()) for i, j in links)
    assert links_of([*sources, "Anna 42"], [*targets, "Anna 42"])[-1] == [(0, 0), (1, 1)]


def test_the_command_writes_a_line_for_each_pair(cli):
    Path("a.en").write_text(f"Anna, 42\n\n{'a ' * (LONGEST + 1)}\n<a b='c'>Berlin\n")
    Path("a.de").write_text("Anna, 42\nleer\nlang\n<a b='c'>Berlin\n")
    result = cli("align", "a.en", "a.de", "-o", "links", "--tokens", "tokens")
    assert Path("links").read_text() == "0-0 1-1 2-2\n\n\n0-0 1-1\n"
    assert Path("tokens").read_text().splitlines()[::3] == [
        "Anna , 42 ||| Anna , 42",
        "<a_b='c'> Berlin ||| <a_b='c'> Berlin",
    ]
    assert f"1 pair of over {LONGEST} tokens" in result.stderr
    cli("align", "a.en", "a.de", "--pretokenized", "-o", "links")
    assert Path("links").read_text().startswith("0-0 1-1\n")
    assert "two different files" in cli("align", "a.en", "a.de", "-o", "x", "--tokens", "./x", code=2).stderr


def test_the_command_takes_empty_files(cli):
    Path("a").touch()
    cli("align", "a", "a", "-o", "links")
    assert Path("links").read_text() == ""
