import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from support.arrays import as_ragged
from tmplx.templates.score.confidence import Scores
from tmplx.templates.selection import BAR, KEPT, SPARE, select


def chosen(templates, pairs=10):
    """A template is its examples, fixed words and confidence. Gives the kept ones, and what the rest are under."""
    examples, words, confidence = zip(*templates, strict=True)
    scores = Scores(np.array(confidence), np.array(words, float), np.full(len(words), 0.3), np.ones(len(words)))
    found = select(as_ragged(examples), scores, np.ones(len(words), bool), 0.7, pairs)
    under = {t: found.templates[p] if p >= 0 else p for t, p in zip(found.templates, found.parents, strict=True)}
    return [t for t, parent in under.items() if parent == KEPT], {t: p for t, p in under.items() if p != KEPT}


def test_a_near_copy_is_folded_under_the_general_template():
    assert chosen([([0, 1], 4, 0.9), ([0, 1, 2, 3], 4, 0.9), ([2], 4, 0.9)]) == ([1], {0: 1, 2: 1})


def test_a_template_that_fixes_more_words_stays():
    assert chosen([([0, 1], 7, 0.9), ([0, 1, 2, 3], 4, 0.9)]) == ([1, 0], {})


def test_a_doubtful_template_stays_only_for_a_pair_that_has_no_other():
    assert chosen([([0, 1, 2], 9, 0.3), ([0, 1], 3, 0.9), ([0], 9, 0.5)]) == ([1, 0], {2: 0})


def test_single_examples_do_not_swamp_the_list():
    kept, rest = chosen([([pair], 3 + pair % 2, 0.9) for pair in range(100)], 100)
    assert len(kept) == 38
    assert all(pair % 2 for pair in kept)
    assert set(rest.values()) == {SPARE}


examples = st.sets(st.integers(0, 9), min_size=2).map(sorted)


@given(st.lists(st.tuples(examples, st.integers(1, 9), st.just(0.9)), min_size=1, max_size=12))
def test_no_folded_template_would_add_enough(templates):
    kept, rest = chosen(templates)
    best = [max((templates[t][1] for t in kept if pair in templates[t][0]), default=0) for pair in range(10)]
    for template, parent in rest.items():
        pairs, words, _ = templates[template]
        gains = [max(words - best[pair], 0) for pair in pairs]
        assert all(best[pair] for pair in pairs)
        assert sum(gains) - 0.9 * max(gains) <= BAR + 1e-9
        assert parent in kept
        assert set(pairs) & set(templates[parent][0])
