"""A group of merged templates in the project: listing, deciding, splitting, exporting and translating."""

import json
from pathlib import Path

import pytest
from lxml import etree

import tmplx
from support.wordings import CONFLICT, DIFFERENCE, DISPUTE, frame, mine, sentences, wording
from tmplx.exchange.templates.importing import import_file
from tmplx.project.run import run_again
from tmplx.project.store.queries import Filter
from tmplx.project.translator import Translator

WORDS = CONFLICT, DISPUTE, DIFFERENCE
PAIRS = sentences(CONFLICT, each=5) + sentences(DISPUTE, each=3) + sentences(DIFFERENCE, each=2)


@pytest.fixture
def project(tmp_path):
    with mine(PAIRS, folder=tmp_path / "tmplx-project", min_confidence=0) as project:
        yield project


def ids(project):
    return [wording(project, word).id for word in WORDS]


def sizes(project):
    return [wording(project, word).wordings for word in WORDS]


def statuses(project):
    return [wording(project, word).status for word in WORDS]


def listed(project, **filters):
    return [each.id for each in project.templates(**filters) if each.id in ids(project)]


def test_a_group_is_listed_once_with_its_pooled_support(project):
    first = wording(project, CONFLICT)
    assert [each.support for each in project.group(first)] == [5, 3, 2]
    assert {(each.group, each.pooled_support, each.confidence) for each in project.group(first)} == {
        (first.id, 10, first.confidence)
    }
    assert listed(project) == listed(project, search="difference") == listed(project, min_support=10) == [first.id]
    assert project.queries.counts(Filter())["new"] == len(project.templates()) == project.summary.templates
    pipeline = project.pipeline()
    confidences = pipeline.scores.confidence[pipeline.exported(project.settings)]
    assert sorted(confidences) == sorted(each.confidence for each in project.templates(wordings=True))


def test_a_group_is_decided_and_undone_as_one(project):
    project.decisions.reject(ids(project)[2])
    assert statuses(project) == ["rejected"] * 3 and project.queries.counts(Filter())["rejected"] == 1
    project.decisions.undo()
    assert statuses(project) == ["new"] * 3
    project.decisions.mark_all("accepted", Filter(), expected=len(project.templates()))
    assert statuses(project) == ["accepted"] * 3 and sizes(project) == [3] * 3


def test_a_split_lasts_across_runs_until_it_is_taken_back(project, cli):
    first, second, third = ids(project)
    cli("decide", "split", third)
    assert sizes(project) == [2, 2, 1] and listed(project) == [first, third]
    assert wording(project, CONFLICT).pooled_support == 8
    for semantics in ("none", "hyponym"):
        cli("run", "--semantics", semantics)
    assert sizes(project) == [2, 2, 1]
    cli("decide", "accept", first)
    assert statuses(project) == ["accepted", "accepted", "new"]
    cli("decide", "split", first)
    assert listed(project) == [first, second, third]
    pipeline = project.pipeline()
    own = pipeline.own_scores.confidence[pipeline.groups.members].tolist()
    assert wording(project, DISPUTE).confidence in own
    cli("decide", "undo")
    cli("decide", "reset", first)
    cli("decide", "join", first)
    assert sizes(project) == [3] * 3 and not project.store.rows("SELECT * FROM decisions")


def test_splitting_what_is_not_merged_is_refused(project, cli):
    single = next(each for each in project.templates(folded=True) if each.wordings == 1)
    assert "not merged" in cli("decide", "split", ids(project)[0], single.id, code=2).stderr
    assert sizes(project) == [3] * 3


def test_merging_never_spreads_an_earlier_decision(project):
    first, second, _ = ids(project)
    run_again(project, project.settings.changed(semantics=()))
    project.decisions.accept(first)
    project.decisions.reject(second)
    run_again(project, project.settings.changed(semantics="wordnet"))
    assert statuses(project) == ["accepted", "rejected", "new"] and sizes(project) == [1] * 3


def test_an_edit_concerns_one_wording(project):
    first, second, _ = ids(project)
    project.decisions.edit(first, target="Ernster Streit bei {1}")
    assert project.find(second).group == second and project.find(second).pooled_support == 5


def test_exports_have_every_wording_and_carry_a_split(project, cli):
    first, _, third = all_ids = ids(project)
    cli("decide", "accept", first)
    for name in ("a.tmx", "a.jsonl"):
        cli("export", "--status", "accepted", "-o", name)
    units = etree.parse("a.tmx").findall(".//tu")
    assert [unit.findtext("tuv/seg") for unit in units] == [frame(*word)[0] for word in WORDS]
    assert {unit.findtext("prop[@type='x-tmplx-group']") for unit in units} == {first}
    records = list(map(json.loads, Path("a.jsonl").read_text("utf-8").splitlines()))
    assert [(each["id"], each["group"], each["pooled_support"]) for each in records] == [
        (id, first, 10) for id in all_ids
    ]
    cli("decide", "split", third)
    for name in ("b.tmx", "b.jsonl", "b.csv", "b.xlsx"):
        tmplx.export(project, name)
        with mine(PAIRS) as other:
            import_file(other, name)
            assert sizes(other) == [2, 2, 1] and statuses(other) == ["accepted"] * 3


def test_translate_takes_any_wording(project):
    project.decisions.accept(ids(project)[0])
    found = Translator(project).translate([frame(*word)[0].replace("{1}", "Oslo") for word in WORDS])
    assert [each.template for each in found] == ids(project)
    assert {each.target for each in found} == {frame(*CONFLICT)[1].replace("{1}", "Oslo")}


def test_show_and_explain_give_the_reason(project, cli):
    reason = wording(project, DISPUTE).reason
    assert "[3 wordings]" in cli("list").stdout
    assert reason and reason in cli("show", ids(project)[0]).stdout
    explained = cli("explain", 1, 7).stdout
    assert "conflict≈dispute" in explained and reason in explained
