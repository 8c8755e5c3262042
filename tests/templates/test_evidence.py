"""Fitting and counting, against an enumeration of all readings."""

from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from support.arrays import as_lists, as_ragged
from tmplx.alignment.links import collect_links
from tmplx.compute.workers import Workers
from tmplx.templates.annotate.flags import CONTENT, FUNCTION, Annotated, Side
from tmplx.templates.score.evidence import Patterns, count_evidence, locate_slots

WEAK_WORD = 0


def readings(pattern, tokens):
    """Each way to fit, as the variable of every token, or 0."""
    if not pattern or not tokens:
        return [] if pattern or tokens else [[]]
    if pattern[0] >= 0:
        return [[0, *rest] for rest in readings(pattern[1:], tokens[1:])] if pattern[0] == tokens[0] else []
    sizes = range(1, len(tokens) + 1)
    return [[pattern[0]] * size + rest for size in sizes for rest in readings(pattern[1:], tokens[size:])]


def agree(left, right, pair):
    source, target, links = pair
    return all(left[i] == right[j] for i, j in links if WEAK_WORD not in (source[i], target[j]))


def holds(template, pair):
    return any(agree(*both, pair) for both in product(*map(readings, template, pair[:2])))


def annotated(pairs):
    sides = [as_ragged([pair[side] for pair in pairs]) for side in (0, 1)]
    links = np.array([(row, *link) for row, pair in enumerate(pairs) for link in pair[2]], int).reshape(-1, 3)
    flags = [np.where(side.values == WEAK_WORD, FUNCTION, CONTENT).astype(np.uint16) for side in sides]
    return Annotated(Side(*sides[0], flags[0]), Side(*sides[1], flags[1]), collect_links(*links.T, len(pairs)))


words = st.integers(0, 2)


@st.composite
def pairs(draw):
    source, target = (draw(st.lists(words, min_size=1, max_size=6)) for _ in range(2))
    places = st.tuples(st.integers(0, len(source) - 1), st.integers(0, len(target) - 1))
    return source, target, draw(st.lists(places, max_size=3))


@st.composite
def templates(draw):
    variables = draw(st.sampled_from([[-1], [-1, -2], [-1, -1]]))
    return [draw(st.permutations(variables + draw(st.lists(words, min_size=1, max_size=2)))) for _ in range(2)]


@given(st.lists(templates(), min_size=1, max_size=8), st.lists(pairs(), min_size=10, max_size=40))
def test_counts_and_fillers_match_the_definition(some, corpus):
    patterns, text = Patterns(*(as_ragged([each[side] for each in some]) for side in (0, 1))), annotated(corpus)
    evidence = count_evidence(patterns, text, Workers(), most=2)
    fitting = [[row for row, pair in enumerate(corpus) if readings(each[0], pair[0])] for each in some]
    examples = [[row for row in rows if holds(each, corpus[row])] for each, rows in zip(some, fitting, strict=True)]
    assert as_lists(evidence.examples) == examples
    assert as_lists(evidence.counterexamples) == [
        sorted({*a} - {*b})[:2] for a, b in zip(fitting, examples, strict=True)
    ]
    assert evidence.fits.tolist() == list(map(len, fitting))
    assert evidence.target_fits.tolist() == [sum(bool(readings(each[1], pair[1])) for pair in corpus) for each in some]

    owners, rows = evidence.examples.owners.astype(np.int64), evidence.examples.values
    for owner, row, slots in zip(
        owners, rows, locate_slots(patterns, text, owners, rows, 2, 0, len(rows)), strict=True
    ):
        labels = [[0] * len(side) for side in corpus[row][:2]]
        for side in (0, 1):
            for variable, (begin, end) in zip([s for s in some[owner][side] if s < 0], slots[side], strict=False):
                labels[side][begin:end] = [variable] * (end - begin)
            assert labels[side] in readings(some[owner][side], corpus[row][side])
        assert agree(*labels, corpus[row])
