import json
import random
from collections import defaultdict
from itertools import combinations, groupby

import pytest

import tmplx
from support.corpora import COLOUR_TEMPLATE, COLOURS
from support.paths import MANUAL
from tmplx.corpus.pair import Pair
from tmplx.pipeline.settings import Settings
from tmplx.pipeline.stages import Pipeline
from tmplx.templates.generalise import baseline
from tmplx.templates.pattern import parse


def mined(pairs, neighbours=200):
    settings = Settings(neighbours=neighbours).changed(method="baseline")
    pipeline = Pipeline([Pair(*pair) for pair in pairs], settings)
    return {wording[:2] for wording in pipeline.written(pipeline.candidates.cuts)}


def largest_combinations(sentences):
    """By the ids of the sentences that hold it: every combination of words, tried one by one."""
    found = defaultdict(set)
    for sentence in sentences:
        for size in range(3, len(set(sentence)) + 1):
            for words in map(set, combinations(set(sentence), size)):
                ids = frozenset(id for id, other in enumerate(sentences) if words <= set(other))
                found[ids] |= words
    return {ids: words for ids, words in found.items() if len(ids) > 1}


def outline(sentence, fixed):
    runs = groupby(sentence, fixed.__contains__)
    return " ".join(" ".join(run) if is_fixed else "*" for is_fixed, run in runs)


@pytest.mark.parametrize("seed", range(6))
def test_below_the_cap_it_finds_what_trying_all_combinations_finds(seed):
    chance = random.Random(seed)
    sources = [chance.choices("abcdefgh", k=chance.randrange(5, 9)) for _ in range(12)]
    targets = [[2 * word for word in words if chance.random() < 0.95] + chance.choices("xyz") for words in sources]
    left, right = largest_combinations(sources), largest_combinations(targets)
    outlines = {
        (outline(sources[id], left[ids]), outline(targets[id], right[ids])) for ids in left.keys() & right for id in ids
    }
    expected = {(a, b) for a, b in outlines if "*" in a and "*" in b and abs(a.count("*") - b.count("*")) <= 1}
    found = mined([(" ".join(a), " ".join(b)) for a, b in zip(sources, targets, strict=True)])
    starred = {
        tuple("".join(piece if isinstance(piece, str) else "*" for piece in parse(side)) for side in both)
        for both in found
    }
    assert expected and starred == expected


def test_variables_are_paired_by_their_length():
    pairs = [
        ("copy it into the neighbourhood now", "jetzt die Nachbarschaft mit es füllen"),
        ("copy everything into the zoo now", "jetzt die Zoo mit allemzusammen füllen"),
    ]
    assert mined(pairs) == {("copy {1} into the {2} now", "jetzt die {2} mit {1} füllen")}


def test_a_run_without_a_partner_becomes_part_of_a_split_variable():
    pairs = [
        ("the wage conflict grows", "der Streit weitet sich aus"),
        ("the wage conflict ends", "der Streit legt sich"),
    ]
    assert ("the wage conflict {1}", "der Streit {1a} sich {1b}") in mined(pairs)


def test_the_cap_holds_where_combinations_explode():
    words = [f"w{number}" for number in range(40)]  # any subset of them is a combination
    sources = [" ".join(word for word in words if word != missing) for missing in words]
    found = mined([(source, source.replace("w", "v")) for source in sources])
    assert 0 < len(found) <= len(sources) * (baseline.MOST_COMBINATIONS + 40)


@pytest.mark.parametrize("pairs", [[], [("a b c d", "w x y z")], [("...", "!"), ("a", "b")]])
def test_too_little_text_gives_nothing(pairs):
    assert mined(pairs) == set()


def test_the_library_takes_the_method():
    with tmplx.extract(COLOURS, method="baseline") as project:
        assert project.settings.oc == 0
        assert COLOUR_TEMPLATE in [(each.source, each.target) for each in project.templates()]
        assert tmplx.explain(project, 1, 2).attempts[0].templates[0].stored.support == 6
    with pytest.raises(tmplx.TmplxError, match="generalise or baseline"):
        tmplx.extract(COLOURS, method="best")


def test_a_project_changes_method_and_is_evaluated_beside_the_other(cli):
    cli("run", *MANUAL)
    usual, figures = cli("list").stdout, json.loads(cli("evaluate", "--json").stdout)
    assert figures["methods"]["generalise"] == figures["templates"]
    assert "links" in cli("run", "--method", "baseline").stdout.split("Reused:")[1].splitlines()[0]
    assert cli("list").stdout not in ("", usual)
    cli("export", "--min-confidence", 0, "-o", "baseline.tmx")
    again = json.loads(cli("evaluate", "--json").stdout)
    assert again["methods"] == figures["methods"] and again["templates"] == figures["methods"]["baseline"]
    cli("run", "--method", "generalise")
    assert cli("list").stdout == usual
