from fractions import Fraction

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from oracles.overlap import overlap
from support.arrays import as_ragged, random_sentences
from tmplx.compute.workers import Workers
from tmplx.similarity.neighbours import BUDGET, find_neighbours


def check_against_brute_force(rows, count):
    """Of equally near sentences any may be chosen, so this compares how near they are."""
    found = find_neighbours(as_ragged(rows), count, Workers(1))
    for i, row in enumerate(rows):
        near = {j: Fraction(cw**2, len(other)) for j, other in enumerate(rows) if (cw := overlap(row, other)[0])}
        near.pop(i, None)
        own = found.sentence == i
        chosen = found.neighbour[own].tolist()
        assert len(set(chosen)) == len(chosen)
        assert [near[j] for j in chosen] == sorted(near.values(), reverse=True)[:count]
        assert list(zip(found.cw[own], found.oc[own], strict=True)) == [overlap(row, rows[j]) for j in chosen]


@given(st.lists(st.lists(st.integers(0, 6), max_size=9), max_size=25), st.integers(1, 5))
def test_small_corpora(rows, count):
    check_against_brute_force(rows, count)


def test_a_corpus_with_rare_and_frequent_words():
    check_against_brute_force(random_sentences(200), 10)


def test_near_identical_sentences_give_bounded_work():
    size = 10_000
    words = as_ragged([[0, 1, 2, 3, 4, 5 + number] for number in range(size)])
    found, again = (find_neighbours(words, 10, Workers(jobs)) for jobs in (1, 3))
    assert np.bincount(found.sentence).tolist() == [10] * size
    assert set(found.cw.tolist()) == {5}
    assert found.compared <= size * BUDGET / 2
    assert np.array_equal(found.neighbour, again.neighbour)
