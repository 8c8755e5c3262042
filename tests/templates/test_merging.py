"""Which words count as common, and which templates are merged, with the real dictionaries."""

import json
from pathlib import Path

import numpy as np
import pytest

import tmplx
from oracles.overlap import overlap
from support.corpora import write_corpus
from support.needs import needs
from support.paths import MANUAL
from support.wordings import CONFLICT, DISPUTE, frame, mine, sentences, wording
from tmplx.pipeline.settings import Settings
from tmplx.pipeline.stages import Pipeline
from tmplx.semantics import resources
from tmplx.semantics.relations import English, German

FRAMES = {
    "Commerce_buy": ["buy.v", "purchaser.n"],
    "Communication_manner": ["shout.v", "whisper.v"],
    "Hostile_encounter": ["battle.n", "war.n"],
}


@pytest.fixture
def small_framenet(tmp_path, monkeypatch):
    """Model-written, since no package registry has the real one."""
    units = enumerate(((frame, name) for frame, names in FRAMES.items() for name in names), 1)
    lines = (f'<lu ID="{id}" status="Created" frameName="{frame}" name="{name}"/>\n' for id, (frame, name) in units)
    (folder := tmp_path / "corpora/framenet_v17").mkdir(parents=True)
    (folder / "luIndex.xml").write_text(f'<luIndex xmlns="x">\n{"".join(lines)}</luIndex>\n')
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))


def merged(one, other, semantics="wordnet", each=3):
    """The reason, if they are."""
    with mine(sentences(one, other, each=each), semantics) as project:
        first, second = wording(project, one), wording(project, other)
        assert (first.group == second.group) == bool(first.reason or second.reason)
        return first.reason or second.reason


def test_synonyms_are_common_words_even_in_two_sentences():
    needs("wordnet")
    pairs = [
        ("Wage conflict in retail business grows", "Tarifkonflikt im Einzelhandel weitet sich aus"),
        ("Wage disputes in retail sector", "Tarifkonflikt des Einzelhandels"),
    ]  # after Elita 2007
    with tmplx.extract(pairs) as plain, tmplx.extract(pairs, semantics="wordnet") as project:
        assert (tmplx.explain(plain, 1, 2).cw, project.pipeline().neighbours.cw.tolist()) == (3, [4, 4])
        assert tmplx.explain(project, 1, 2).common_words == ["wage", "in", "retail", "conflict≈disputes"]


def test_two_sentences_that_only_synonyms_make_similar_give_a_group():
    pairs = [
        ("Big conflict near Munich", "Großer Streit nahe München"),
        ("Large dispute near Vienna", "Großer Streit nahe Wien"),
    ]
    with mine(pairs, "none") as plain, mine(pairs) as project:
        assert not plain.templates()
        (template,) = (each for each in project.templates(folded=True) if each.wordings > 1)
        assert {each.source for each in project.group(template)} == {"Big conflict near {1}", "Large dispute near {1}"}
        assert (template.support, template.pooled_support) == (1, 2)


def test_the_reason_names_the_relation_and_the_translation():
    assert merged(CONFLICT, DISPUTE).endswith("are synonyms (WordNet: dispute.n.01), and both are linked to “Streit”")
    assert merged(CONFLICT, ("dispute", "Konflikt")).endswith("the synonyms “Streit” and “Konflikt”")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("bank", "Ufer"), ("camber", "Wölbung")),  # one synset, but each is used in another sense
        (("bank", "Ufer"), ("bank", "Bank")),
        (("conflict", "Streit"), ("conflict", "Konflikt")),  # rivals, between which a reviewer should choose
        (("open", "schalten"), ("close", "schalten")),  # opposites, even if a translation is wrong
        (("enable", "schalten"), ("disable", "schalten")),
        (("rise", "ändern"), ("fall", "ändern")),
        (("turn", "einschalten"), ("switch", "ausschalten")),
        (("conflict", "Streit"), ("disputes", "Streit")),
        (("conflict", "Streit"), ("conflicts", "Streit")),
        (("conflict", "Streit"), ("banana", "Streit")),
    ],
)
def test_what_no_relation_merges(one, other):
    assert not merged(one, other, "hyponym,troponym,verb-group")


@pytest.mark.parametrize(
    ("one", "other", "relations", "reason"),
    [
        ("business", "industry", "hyponym", "industry is a hyponym of business"),
        ("delete", "remove", "troponym", "delete is a troponym of remove"),
        ("expand", "broaden", "verb-group", "in one verb group"),
        ("grow", "extend", "troponym,verb-group", "grow has the troponym expand"),
        ("buy", "purchaser", "framenet", ""),
        ("error", "blunder", "hyponym", "hyponym"),
        ("lawyer", "teacher", "hyponym", ""),
        ("shout", "whisper", "framenet", ""),
        ("battle", "war", "framenet", "share a frame (FrameNet: Hostile_encounter)"),
    ],
)
@pytest.mark.usefixtures("small_framenet")
def test_a_relation_counts_only_when_it_is_chosen(one, other, relations, reason):
    words = (one, "Sache"), (other, "Sache")
    found = merged(*words, relations)
    assert not merged(*words) and reason in found and bool(found) == bool(reason)


def test_frequent_terms_that_the_translators_keep_apart_stay_apart():
    words = ("role", "Rolle"), ("function", "Funktion")
    assert merged(*words, each=3) and not merged(*words, each=10)


def test_a_wording_that_is_mostly_translated_otherwise_is_not_merged():
    otherwise = [(source, target.replace("gemeldet", "berichtet")) for source, target in sentences(DISPUTE, each=10)]
    with mine([*sentences(CONFLICT, each=10), *sentences(DISPUTE, each=2), *otherwise]) as project:
        assert wording(project, DISPUTE).wordings == 1


@pytest.mark.parametrize(("translation", "wordings"), [("Streit", 2), ("Konflikt", 1)])
def test_a_word_without_context_needs_the_very_same_translation(translation, wordings):
    words = [CONFLICT, ("dispute", translation)]
    pairs = [(f"{word} {number}", f"{target} {number}") for word, target in words for number in range(3)]
    with mine(pairs, cw=1) as project:
        assert {each.wordings for each in project.templates(folded=True) if "conflict" in each.source} == {wordings}


def test_german_as_the_source():
    pairs = [pair[::-1] for pair in sentences(CONFLICT, ("dispute", "Konflikt"), ("conflict", "Banane"))]
    with mine(pairs, "openthesaurus", ("de-AT", "en")) as project:
        groups = {each.source: each for each in project.templates(folded=True, wordings=True)}
        streit, konflikt, banane = (groups[frame("", word)[1]] for word in ("Streit", "Konflikt", "Banane"))
        assert streit.group == konflikt.group != banane.group and "OpenThesaurus" in streit.reason + konflikt.reason


def test_opposites_by_prefix():
    needs("wordnet", "openthesaurus")
    assert English().opposed("decodes", "encode") and not English().opposed("uncompress", "decompress")
    assert German().opposed("einblenden", "ausblenden") and not German().opposed("ändern", "verändern")


def test_the_index_counts_classes_and_every_group_differs_in_words_only():
    needs("wordnet")
    pipeline = Pipeline(tmplx.read(*MANUAL), Settings(semantics="hyponym,troponym"))
    found, words = pipeline.segment_neighbours, pipeline.segment_words
    plain = pipeline.varied(Settings()).segment_words
    both = list(zip(found.sentence, found.neighbour, strict=True))
    assert found.cw.tolist() == [overlap(words.row(a), words.row(b))[0] for a, b in both]
    gains = found.cw - [overlap(plain.row(a), plain.row(b))[0] for a, b in both]
    assert gains.min() == 0 < gains.max()
    for side in pipeline.patterns[:2]:
        leaders, members = side.take(pipeline.groups.leaders), side.take(pipeline.groups.members)
        assert np.array_equal(leaders.values.clip(max=0), members.values.clip(max=0))


@pytest.mark.parametrize("pairs", [[], [("...", "!")], [("one two", "eins zwei"), ("3 4", "5 6")]])
def test_too_little_text_gives_nothing(pairs):
    needs("wordnet")
    with tmplx.extract(pairs, semantics=["wordnet", "hyponym"]) as project:
        assert not project.templates()


def test_semantics_is_a_setting_of_the_project(cli):
    needs("wordnet")
    cli("run", *MANUAL)
    plain = cli("list", "--folded").stdout
    assert "semantics none to wordnet hyponym" in cli("run", "--semantics", "Hyponym").stdout
    assert "groups" in cli("run", "--oc", 0.6).stdout.split("Reused:")[1]
    assert json.loads(cli("evaluate", "--json").stdout)["methods"].keys() == {"generalise", "baseline"}
    cli("tune", "--cw", 3, "--oc", 0.5)
    cli("run", "--semantics", "none", "--oc", 0.5)
    assert cli("list", "--folded").stdout == plain
    rows = cli("study", "semantics", *MANUAL, "--semantics", "hyponym", "-o", "gain.svg").stdout
    assert all(f"en-de  {name}" in rows for name in ("none", "wordnet", "and hyponym"))


def test_what_is_missing_or_wrong_is_named_and_leaves_no_project(cli, monkeypatch):
    files = write_corpus(sentences(CONFLICT, DISPUTE))
    Path("a.fr").write_text(files[1].read_text("utf-8"), "utf-8")
    monkeypatch.setattr(resources.Resource, "find", lambda self: None)
    for arguments, message in [
        ([*files, "--semantics", "wordnet"], "tmplx data get wordnet"),
        ([*files[::-1], "--semantics", "wordnet"], "tmplx data get openthesaurus"),
        ([*files[::-1], "--semantics", "hyponym"], "English source"),
        (["a.fr", "a.en", "--semantics", "wordnet"], "English and German"),
        ([*files, "--semantics", "meronym"], "'meronym'"),
        ([*files, "--semantics", "wordnet", "--method", "baseline"], "baseline"),
    ]:
        (line,) = cli("run", *arguments, code=2).stderr.splitlines()
        assert message in line and not Path("tmplx-project").exists()


def test_a_german_target_does_without_its_thesaurus(cli, monkeypatch):
    needs("wordnet")
    find = resources.Resource.find
    monkeypatch.setattr(resources.Resource, "find", lambda self: None if self.name == "openthesaurus" else find(self))
    assert "tmplx data get openthesaurus" in cli("run", *MANUAL, "--semantics", "wordnet").stderr
