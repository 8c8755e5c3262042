"""Whole runs on generated corpora in which the right answer is known."""

import json
import random
import re
from itertools import product

import numpy as np
import pytest

import tmplx
from support.paths import MANUAL
from tmplx.compute import logistic
from tmplx.corpus.pair import Pair
from tmplx.pipeline.settings import Settings
from tmplx.pipeline.stages import Pipeline
from tmplx.studies.heldout import HeldOut
from tmplx.templates import pattern
from tmplx.templates.annotate import flags as flags
from tmplx.templates.pattern import Slot
from tmplx.templates.score import confidence, reading
from tmplx.templates.score.judging import all_features
from tmplx.templates.score.sample import Sample


def coined(chance, count):
    return ["".join(chance.choice(letters) for letters in ("bdfgklmnprst", "aeiou") * 4) for _ in range(count)]


def articled_corpus():
    """Nouns of three genders in a few frames. Verbs that take a particle have it at the end."""
    chance = random.Random(1)
    nouns = list(zip(coined(chance, 60), map(str.title, coined(chance, 60)), ["den", "die", "das"] * 20, strict=True))
    frames = [
        ("Returns the * as plain text.", "Liefert * als einfachen Text."),
        ("Please enter the * again.", "Bitte geben Sie * erneut ein."),
        ("Never delete the * by hand.", "Niemals * von Hand löschen."),
        ("Shows the * on every page.", "Zeigt * auf jeder Seite."),
    ]
    pairs = [
        (a.replace("*", en), b.replace("*", f"{article} {de}")) for (a, b), (en, de, article) in product(frames, nouns)
    ]
    return pairs + [(en, de) for en, de, _ in nouns]


def test_an_article_varies_with_its_noun():
    templates = tmplx.extract(articled_corpus()).templates(min_confidence=0.7)
    assert ("Returns {1} as plain text.", "Liefert {1} als einfachen Text.") in {
        (t.source, t.target) for t in templates
    }
    assert not [t.target for t in templates if re.search(r"\b(den|die|das) \{", t.target)]


def test_a_family_gives_one_template_and_not_dozens():
    chance = random.Random(2)
    pairs = [
        (f"Question number {chance.randrange(30)} from {name} lapses today.", "")
        for name in map(str.title, coined(chance, 40) * 4)
    ]
    pairs = [(source, "Anfrage Nummer {2} von {4} entfällt heute.".format(*source.split())) for source, _ in pairs]
    templates = tmplx.extract(pairs).templates()
    assert [(t.source, t.target) for t in templates] == [
        ("Question number {1} from {2} lapses today.", "Anfrage Nummer {1} von {2} entfällt heute.")
    ]


def test_rival_translations_are_kept_together_with_their_counts():
    words = coined(random.Random(3), 10)
    pairs = [
        (f"Press button {word} twice.", f"Taste {word} {'zweimal' if k < 7 else 'doppelt'} drücken.")
        for k, word in enumerate(words)
    ]
    project = tmplx.extract(pairs)
    usual = project.templates(search="Press button {1} twice", scope="sentence", folded=True)[0]
    assert (usual.target, usual.support, usual.fits) == ("Taste {1} zweimal drücken.", 7, 10)
    assert ("Taste {1} doppelt drücken.", 3) in [(rival.target, rival.support) for rival in project.rivals(usual)]


def test_a_template_takes_its_most_frequent_capitals():
    words = coined(random.Random(4), 6)
    pairs = [
        (f"could not reach {word}", f"{'Konnte' if k else 'konnte'} {word} nicht erreichen")
        for k, word in enumerate(words)
    ]
    assert tmplx.extract(pairs).templates()[0].target == "Konnte {1} nicht erreichen"


def families(loyalty):
    """Frames with five fillers each. A translator keeps to a frame's usual last word with the chance `loyalty`."""
    chance, pairs = random.Random(5), []
    for _ in range(400):
        source, target = coined(chance, 4), coined(chance, 4)
        for number in chance.sample(range(1000), 5):
            last = target[3] if chance.random() < loyalty else coined(chance, 1)[0]
            pairs.append(
                Pair(
                    "{} {number} {} {} {}".format(*source, number=number),
                    "{} {number} {} {} {}".format(*target[:3], last, number=number),
                )
            )
    return pairs


@pytest.mark.parametrize("loyalty", [0.7, 0.97])
def test_confidence_follows_the_corpus(loyalty):
    held = HeldOut(Pipeline(families(loyalty), Settings()), share=0.2, realign=False)
    kept = held.kept(Settings())
    tried = kept[held.evidence.fits[kept] > 0]
    holds = held.evidence.examples.lengths[tried] / held.evidence.fits[tried]
    assert len(tried) > 150
    assert held.training.scores.confidence[tried].mean() == pytest.approx(holds.mean(), abs=0.07)


def test_a_word_with_minimal_pairs_elsewhere_is_opened_before_its_own_is_seen():
    chance, pairs = random.Random(6), []
    for family in range(120):
        (a, b, c), (x, y, z) = coined(chance, 3), coined(chance, 3)
        for side, german in [("left", "links"), ("right", "rechts")][: 1 + (family > 0)]:
            pairs.append((f"Move {a} {b} {side} then {c}", f"Bewege {x} {y} {german} dann {z}"))
    lone = pairs[0]
    opened = [t for t in tmplx.extract(pairs, oc=0.3).templates(folded=True) if t.examples == [1]]
    assert (lone[0].replace("left", "{1}"), lone[1].replace("links", "{1}")) in [(t.source, t.target) for t in opened]


@pytest.fixture(scope="module")
def manual():
    return tmplx.extract(tmplx.read(*MANUAL))


def test_every_template_is_well_formed(manual):
    templates = manual.templates(folded=True)
    assert len(templates) > 50
    for template in templates:
        source, target = (list(pattern.slots_of(side)) for side in (template.source, template.target))
        order = list(dict.fromkeys(slot.variable for slot in source))
        assert order == list(range(1, len(order) + 1)) != []
        assert {slot.variable for slot in target} == set(order)
        for side in (template.source, template.target):
            fixed = " ".join(piece for piece in pattern.parse(side) if not isinstance(piece, Slot))
            assert re.search(r"[^\W\d]{3}", fixed)
            assert (fixed.count("("), fixed.count("„"), fixed.count("<b>")) == (
                fixed.count(")"),
                fixed.count("“"),
                fixed.count("</b>"),
            )


def test_function_words_and_articles_are_learned(manual):
    pipeline = manual.pipeline()
    side, vocabulary = pipeline.annotated.target, np.array(pipeline.bitext.target.vocabulary)
    function = set(vocabulary[side.tokens[side.flags & flags.FUNCTION > 0]])
    articles = set(
        vocabulary[side.tokens[side.flags & (flags.FUNCTION | flags.INFLECTED) == flags.FUNCTION | flags.INFLECTED]]
    )
    assert {"der", "die", "das"} <= articles < function
    assert "und" in function - articles
    assert not {"datei", "basisstation"} & function


def test_confidence_has_a_weight_for_each_feature_and_no_other(manual):
    assert sorted(manual.pipeline().record().names) == sorted(json.loads(confidence.WEIGHTS.path.read_bytes()))


@pytest.mark.parametrize("objection", reading.OBJECTIONS)
def test_an_objection_has_a_weight_for_each_feature_and_no_other(manual, objection):
    pipeline = manual.pipeline()
    some = pipeline.exported(pipeline.settings)
    sample = Sample(pipeline.material(), pipeline.patterns.take(some), pipeline.evidence.examples.take(some))
    assert sorted(all_features(sample)[1]) == sorted(json.loads(reading.weight_file(objection).path.read_bytes()))


def test_logistic_regression_moves_from_the_prior_to_the_data():
    table, prior = np.array([[1.0, 0], [1, 1]]), np.array([2.0, -1])
    assert logistic.fit(table, np.zeros(2), np.zeros(2), prior, 1) == pytest.approx(prior)
    weights = logistic.fit(table, np.array([2e4, 9e4]), np.array([8e4, 1e4]), prior, 1)
    assert logistic.probabilities(table, weights) == pytest.approx([0.2, 0.9], abs=1e-3)


@pytest.mark.parametrize("text", ["{1}", "a {0} {{b}} }{", "%1$s {name}", ""])
def test_literal_braces_survive(text):
    cut = pattern.cut(f"{text}XY{text}", [(len(text), len(text) + 1, 1), (len(text) + 1, len(text) + 2, 1)])
    assert list(pattern.slots_of(cut)) == [Slot(1, "a"), Slot(1, "b")]
    assert pattern.fill(cut, {Slot(1, "a"): "x", Slot(1, "b"): "y"}) == f"{text}xy{text}"


def test_a_filler_does_not_begin_inside_a_hyphenated_word():
    chance, pairs = random.Random(7), []
    for name, group in zip(map(str.title, coined(chance, 200)), coined(chance, 4) * 50, strict=True):
        number = chance.randrange(1000)
        pairs.append(
            (
                f"Motion AB-{number} by {name} speaking for {group} members lapses today.",
                f"Antrag AB-{number} von {name} namens der {group} Mitglieder entfällt heute.",
            )
        )
    sources = [template.source for template in tmplx.extract(pairs).templates(folded=True, min_confidence=0.7)]
    assert any("by {1} speaking" in source for source in sources)
    assert not [source for source in sources if "AB-{" in source]


def test_a_code_with_a_number_varies_as_a_whole():
    pairs = [(f"Motion AB-{n} lapses today.", f"Antrag AB-{n} entfällt heute.") for n in (3, 14, 27, 58, 61, 90)]
    assert [template.source for template in tmplx.extract(pairs).templates()] == ["Motion {1} lapses today."]
