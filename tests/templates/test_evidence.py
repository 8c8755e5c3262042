"""Matching, counting and locating, against an enumeration of all readings."""

import random

import numba
import numpy as np
import pytest

from oracles import matching as oracle
from support.arrays import annotated, as_lists, as_ragged
from tmplx.compute.workers import Workers
from tmplx.templates import matching
from tmplx.templates.annotate import flags as f
from tmplx.templates.matching import ANYWHERE, IN_CLAUSE, IN_SENTENCE, LONGEST_FILLER
from tmplx.templates.pattern import FREE, PART, TYPES, WHOLE
from tmplx.templates.score.evidence import SUPPLY_BITS, count_evidence
from tmplx.templates.score.locating import locate
from tmplx.templates.symbols import Patterns, symbol_for

PIECES = [
    *[[(0, f.CONTENT)], [(1, f.CONTENT)]] * 4,
    [(1, f.CONTENT | f.NAME)],
    [(2, f.FUNCTION | f.PREPOSITION)],
    [(2, f.FUNCTION | f.DETERMINER)],
    [(3, f.PUNCT | f.BREAK)],
    [(3, f.PUNCT | f.BREAK | f.OPENS)],
    [(3, f.PUNCT | f.BREAK), (0, f.CONTENT | f.SENTENCE)],
    *([(4, f.COPIED | type)] for type in f.TYPE_FLAGS[1:]),
    *([(4, f.COPIED | type), (1, f.CONTENT | type | f.INSIDE)] for type in f.TYPE_FLAGS[1:]),
]


def sentence(chance, longest=5):
    pieces = chance.choices(PIECES, k=chance.randint(1, longest))
    return tuple(map(list, zip(*(token for piece in pieces for token in piece), strict=True)))


def pair(chance):
    source = sentence(chance)
    target = source if chance.random() < 0.5 else sentence(chance)
    links = {(chance.randrange(len(source[0])), chance.randrange(len(target[0]))) for _ in range(chance.randrange(3))}
    return source, target, sorted(links)


def template(chance):
    first, second = (symbol_for(n, chance.choice([FREE] * 4 + [*range(len(TYPES))])) for n in (1, 2))
    variables = chance.choice([[first], [first], [first, second], [first, first]])
    sides = [variables + chance.choices([0, 0, 1, 1, 2, 3], k=chance.choice([1, 1, 2])) for _ in range(2)]
    source, target = (chance.sample(side, len(side)) for side in sides)
    return source, chance.choice([source, target]), chance.choice([WHOLE, PART])


@numba.njit
def listed(pattern, sentence, reading):
    found, slots = [], matching.first_reading(pattern, sentence, reading)
    while slots:
        found.append((reading.span.copy(), reading.slots[:slots].copy()))
        slots *= matching.next_reading(pattern, sentence, reading, slots)
    return found


def readings(pattern, sentence, bounds):
    given = matching.Pattern(np.array(pattern), bounds), f.Sentence(*map(np.array, sentence))
    return [(*span[0].tolist()[:2], slots.tolist()) for span, slots in listed(*given, matching.new_reading())]


@pytest.mark.parametrize("bounds", [IN_SENTENCE, IN_CLAUSE, ANYWHERE])
def test_all_readings_are_found_in_order(bounds):
    chance, fitting = random.Random(bounds), 0
    for _ in range(1500):
        case = template(chance)[0], sentence(chance, 7), bounds
        assert readings(*case) == oracle.readings(*case), case
        fitting += bool(readings(*case))
    assert fitting > 100


@pytest.mark.parametrize(
    ("size", "bounds", "count"),
    [(LONGEST_FILLER, ANYWHERE, 1), (LONGEST_FILLER + 1, ANYWHERE, 0), (LONGEST_FILLER + 1, IN_SENTENCE, 1)],
)
def test_only_a_part_limits_the_length_of_a_filler(size, bounds, count):
    case = [0, symbol_for(1, FREE), 2], ([0, *[1] * size, 2], [f.CONTENT] * (size + 2)), bounds
    assert len(readings(*case)) == len(oracle.readings(*case)) == count


@pytest.fixture(scope="module", params=range(4))
def mined(request):
    """Templates and pairs, as lists and as arrays. Some templates are rivals, and some differ only in scope."""
    chance = random.Random(request.param)
    templates, pairs = [template(chance) for _ in range(30)], [pair(chance) for _ in range(60)]
    templates += [(source, target[::-1], scope) for source, target, scope in templates[:5]]
    templates += [(source, target, WHOLE + PART - scope) for source, target, scope in templates[:5]]
    sources, targets, scopes = zip(*templates, strict=True)
    patterns = Patterns(as_ragged(sources), as_ragged(targets), np.array(scopes, np.uint8))
    return templates, pairs, patterns, annotated(pairs)


def rows_where(holds, templates, pairs):
    return [[row for row, pair in enumerate(pairs) if holds(each, pair)] for each in templates]


def test_the_evidence_matches_its_definition(mined):
    templates, pairs, patterns, corpus = mined
    evidence = count_evidence(patterns, corpus, Workers(), most=2)
    fitting, examples, targets = (
        rows_where(holds, templates, pairs)
        for holds in (oracle.source_readings, oracle.reproduction, oracle.target_readings)
    )
    assert as_lists(evidence.examples) == examples
    assert {scope for (*_, scope), rows in zip(templates, examples, strict=True) if rows} == {WHOLE, PART}
    failing = [sorted({*fits} - {*holds})[:2] for fits, holds in zip(fitting, examples, strict=True)]
    assert as_lists(evidence.counterexamples) == failing
    assert evidence.fits.tolist() == list(map(len, fitting))
    assert evidence.target_fits.tolist() == list(map(len, targets))
    for owner, (row, first, words) in zip(evidence.supplies.owners, evidence.supplies.values.tolist(), strict=True):
        places = [first + bit for bit in range(SUPPLY_BITS) if words >> bit & 1]
        assert places == oracle.supplied(templates[owner], pairs[row])


def test_a_template_is_located_at_its_first_reading_that_agrees_with_the_links(mined):
    templates, pairs, patterns, corpus = mined
    fitting = as_ragged(rows_where(oracle.source_readings, templates, pairs))
    located = locate(patterns, corpus, fitting.owners, fitting.values, 2)
    for owner, row, spans, slots, leaks in zip(fitting.owners, fitting.values, *located, strict=True):
        case = templates[owner], pairs[row]
        both = oracle.reproduction(*case)
        found = [(*spans[side].tolist()[:2], [slot for slot in slots[side].tolist() if slot[2]]) for side in (0, 1)]
        assert found == list(both or (oracle.source_readings(*case)[0], (0, 0, [])))
        assert leaks == (oracle.leaks(*case) if both else 0)
