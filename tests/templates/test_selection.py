import random

import numpy as np
import pytest

from oracles import selection as oracle
from oracles.selection import Candidate
from tmplx.compute.ragged import Ragged, offsets
from tmplx.templates.score.confidence import Scores
from tmplx.templates.score.evidence import SUPPLY, SUPPLY_BITS
from tmplx.templates.selection import KEPT, SPARE, Choices, select

CUT_OFF, TOKENS = 0.7, 100


def selection(candidates, spellings=None):
    supplies = [
        (pair, min(words), sum(1 << word - min(words) for word in words))
        for each in candidates
        for pair, words in each.supplies.items()
    ]
    rows = Ragged(np.array(supplies, SUPPLY), offsets(np.array([len(each.supplies) for each in candidates])))
    _, confidence, demand, keep, appeal, families = zip(*candidates, strict=True)
    scores = Scores(*map(np.array, (confidence, [0] * len(candidates), demand, keep, appeal)))
    families = np.array([number if family is None else family for number, family in enumerate(families)])
    starts = TOKENS * np.arange(rows.values["pair"].max() + 2)
    choices = Choices(rows, scores, np.array(spellings or range(len(candidates))), families, starts)
    return select(choices, np.ones(len(candidates), bool), CUT_OFF)


def chosen(*candidates, spellings=None):
    """The kept ones, and what the rest are under."""
    found = selection(candidates, spellings)
    under = {t: found.templates[p] if p >= 0 else p for t, p in zip(found.templates, found.parents, strict=True)}
    return [t for t, parent in under.items() if parent == KEPT], {t: p for t, p in under.items() if p != KEPT}


def fixing(words, pairs, confidence=0.9, **more):
    return Candidate({pair: set(range(words)) for pair in pairs}, confidence, **more)


def test_a_special_case_is_folded_under_the_general_template():
    assert chosen(fixing(4, [0, 1]), fixing(4, [0, 1, 2, 3]), fixing(4, [2])) == ([1], {0: 1, 2: 1})


def test_a_template_that_fixes_more_words_stays():
    assert chosen(fixing(7, [0, 1]), fixing(4, [0, 1, 2, 3])) == ([1, 0], {})


def test_a_doubtful_template_stays_only_for_a_pair_that_has_no_other():
    assert chosen(fixing(9, [0, 1, 2], 0.3), fixing(3, [0, 1]), fixing(9, [0], 0.5)) == ([1, 0], {2: 1})


def test_single_examples_are_chosen_by_merit_however_many_they_are():
    kept, rest = chosen(*(fixing(4, [pair], demand=0.3 if pair % 5 else 0.01) for pair in range(100)))
    assert kept == [pair for pair in range(100) if pair % 5]
    assert set(rest.values()) == {SPARE}


def test_the_list_opens_with_words_supplied_and_not_with_pairs_touched():
    assert chosen(fixing(1, range(10)), fixing(8, [10, 11])) == ([1, 0], {})


def test_near_copies_are_one_entry():
    assert chosen(fixing(4, [0, 1], family=0), fixing(4, [2, 3, 4], family=0)) == ([1], {0: 1})


def test_of_two_with_one_spelling_the_confident_one_is_listed():
    assert chosen(fixing(4, [0, 1, 2], 0.5), fixing(4, [3, 4]), spellings=[0, 0]) == ([1], {})


def candidate(chance):
    def words():
        first = chance.choice([0, 3, TOKENS - SUPPLY_BITS])
        return {first + bit for bit in chance.sample(range(SUPPLY_BITS), chance.choice([1, 5, 50, SUPPLY_BITS]))}

    supplies = {pair: words() for pair in sorted(chance.sample(range(6), chance.randint(1, 3)))}
    confidence, keep = chance.choice([0.4, CUT_OFF, 0.9]), chance.choice([0.6, 1.0])
    return Candidate(supplies, confidence, chance.random(), keep, chance.random(), chance.randrange(8))


@pytest.mark.parametrize("seed", range(3))
def test_the_cover_is_greedy(seed):
    chance = random.Random(seed)
    for _ in range(40):
        candidates = [candidate(chance) for _ in range(8)]
        found = selection(candidates)
        kept = found.kept.tolist()
        possible = [oracle.usefulness(candidates, order) for order in oracle.greedy_orders(candidates, kept, CUT_OFF)]
        assert pytest.approx(dict(zip(kept, found.usefulness, strict=False))) in possible
        ranks = [
            (candidates[number].confidence < CUT_OFF, len(candidates[number].supplies) == 1, -usefulness)
            for number, usefulness in zip(kept, found.usefulness, strict=False)
        ]
        assert ranks == sorted(ranks) and sorted(found.templates) == list(range(len(candidates)))
        for number, parent in zip(found.templates, found.parents, strict=True):
            own, above = candidates[number], candidates[kept[parent]] if parent >= 0 else None
            assert not above or own.family == above.family or own.supplies.keys() & above.supplies
