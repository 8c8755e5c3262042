"""The strategies, and projection with its cuts against the rules of a valid template."""

import random

import numba
import numpy as np
import pytest

from oracles import projection as oracle
from tmplx.templates.annotate import flags as f
from tmplx.templates.generalise import outcomes
from tmplx.templates.generalise.common_words import ABSENT, MOVED, match_words
from tmplx.templates.generalise.cuts import SLOTS, open_units, write_cuts
from tmplx.templates.generalise.projection import Example, project
from tmplx.templates.generalise.strategies import STRATEGIES, Comparison, apply_strategy
from tmplx.templates.symbols import SLOT

FLAGS = {"of": f.FUNCTION, "the": f.FUNCTION, ",": f.PUNCT}
CHOICES = {
    "keep_common_words": [
        ("open [red] files [now]", "open old files today"),
        ("today prices rose [sharply]", "prices rose slightly today"),
        ("open files", "open old files"),
    ],
    "grow_rightwards": [
        ("open [red] files", "open old files"),
        ("please open [files]", "please open old files"),
        ("please open [old] [files] now", "please open files now"),
        ("please [open] , then wait", "please open files , then wait"),
        ("[today] [prices] rose [sharply]", "prices rose slightly today"),
        ("show [size] [of] [the] [file] now", "show name of the table now"),
        ("show [red] files [now]", "show old files today"),
    ],
    "grow_leftwards": [
        ("please [open] files", "please open old files"),
        ("please [open] [old] files now", "please open files now"),
        ("wait , [files] open", "wait , old files open"),
    ],
    "bridge_short_runs": [
        ("show [red] [files] [now]", "show old files today"),
        ("show [red] log files [now]", "show old log files today"),
    ],
    "keep_the_ends": [
        ("show [red] [log] [files] [now] please", "show old log files today please"),
        ("show [red] log files", "show old log files"),
    ],
}
"""For each strategy: a sentence with the words that vary in brackets, and the one that it is compared with."""


@numba.njit
def choose(strategy, own, other, comparison):
    match_words(own, comparison.flags, other, np.zeros(400, np.int16), comparison.partners)
    apply_strategy(strategy, comparison)


@pytest.mark.parametrize(("name", "marked", "other"), [(name, *case) for name in CHOICES for case in CHOICES[name]])
def test_the_words_that_a_strategy_varies(name, marked, other):
    words, others = [word.strip("[]") for word in marked.split()], other.split()
    ids = [np.array([(words + others).index(word) for word in side], np.int32) for side in (words, others)]
    flags = np.array([FLAGS.get(word, f.CONTENT) for word in words], f.FLAGS)
    comparison = Comparison(flags, np.zeros(len(words), np.int16), len(others), np.zeros(len(words), np.int16))
    choose([strategy.__name__ for strategy in STRATEGIES].index(name), *ids, comparison)
    varied = (f"[{word}]" if label else word for word, label in zip(words, comparison.labels, strict=True))
    assert " ".join(varied) == marked


def test_each_strategy_has_a_table():
    assert [strategy.__name__ for strategy in STRATEGIES] == list(CHOICES)


@numba.njit
def cut(example, wide, source, target, cuts):
    outcome = project(example, wide, source, target)
    if outcome in (outcomes.TEMPLATE, outcomes.SAME):
        outcome = open_units(example, source, target)
    return write_cuts(example, source, target, cuts) if outcome == outcomes.TEMPLATE else outcome


def template_of(pair, varying, wide, partners):
    """The slots of both sides, or None."""
    source, target, links = pair
    flags = np.array(source, f.FLAGS), np.array(target, f.FLAGS)
    example = Example(*flags, np.array(links, np.int16).reshape(-1, 2), np.array(partners, np.int16))
    cuts = np.zeros((2, SLOTS), SLOT)
    if cut(example, wide, np.array(varying, np.int16), np.zeros(len(target), np.int16), cuts) != outcomes.TEMPLATE:
        return None
    return tuple([slot for slot in side if slot[2]] for side in cuts.tolist())


UNITS = [f.COPIED | f.SAME | type for type in f.TYPE_FLAGS[1:]]
WORDS = [f.CONTENT] * 6 + [f.CONTENT | f.NOUN, f.FUNCTION, f.FUNCTION | f.DETERMINER | f.INFLECTED]
MARKS = [f.PUNCT | flag for flag in (0, f.STOP, f.HYPHEN, f.OPENS, f.CLOSES)]


def one_to_one(chance, kinds):
    source = [kind | f.LINKED for kind in chance.choices(kinds, k=chance.randint(2, 9))]
    order = list(range(len(source)))
    for _ in range(chance.randrange(3)):
        order.insert(chance.randrange(len(order)), order.pop(chance.randrange(len(order))))
    return source, [source[i] for i in order], sorted((i, j) for j, i in enumerate(order))


def untidy(chance):
    """Words lose links and get further ones. A unit keeps the link to its equal, and has no other."""
    source, target, links = one_to_one(chance, WORDS * 2 + MARKS + UNITS)
    target += chance.choices(WORDS + MARKS, k=chance.randrange(3))
    more = [(chance.randrange(len(source)), chance.randrange(len(target))) for _ in range(chance.randrange(3))]
    links = {(i, j) for i, j in links if source[i] & f.UNIT or chance.random() < 0.85}
    links |= {(i, j) for i, j in more if not (source[i] | target[j]) & f.UNIT}

    def flagged(flags, linked):
        loose = [0, f.MISSED]
        return [flag & ~f.LINKED | (f.LINKED if k in linked else chance.choice(loose)) for k, flag in enumerate(flags)]

    return flagged(source, {i for i, _ in links}), flagged(target, {j for _, j in links}), sorted(links)


@pytest.mark.parametrize("wide", [False, True])
def test_every_template_is_valid(wide):
    chance, found = random.Random(1), 0
    for _ in range(4000):
        pair = untidy(chance)
        case = pair, [chance.random() < 0.3 for _ in pair[0]], wide, chance.choices([ABSENT, MOVED], k=len(pair[1]))
        if template := template_of(*case):
            assert oracle.broken_rules(pair, template) == [], (case, template)
            found += 1
    assert found > 1000


@pytest.mark.parametrize("wide", [False, True])
def test_one_to_one_links_give_the_plain_projection_if_that_is_valid(wide):
    chance, found = random.Random(2), 0
    for _ in range(2000):
        pair = one_to_one(chance, [f.CONTENT] * 12 + UNITS)
        varying = [chance.random() < 0.4 for _ in pair[0]]
        plain = oracle.project(pair, varying)
        expected = None if oracle.broken_rules(pair, plain) else plain
        assert template_of(pair, varying, wide, [ABSENT] * len(varying)) == expected, (pair, varying)
        found += bool(expected)
    assert 1000 < found < 2000
