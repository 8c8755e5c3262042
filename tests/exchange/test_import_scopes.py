"""Scopes and types on their way out of a project and into one."""

import csv
import json

import pytest
from lxml import etree

from support.parts import SECTION, TRAY, mine, the
from support.reviewing import mined
from tmplx import TmplxError, export
from tmplx.exchange.templates.importing import import_file


@pytest.fixture
def project():
    with mine() as project:
        yield project


def wordings(project, status):
    return {each.wording for each in project.templates(status)}


@pytest.mark.parametrize("extension", ["tmx", "jsonl", "csv", "xlsx"])
def test_a_round_trip_keeps_them(project, tmp_path, extension):
    (id,) = project.decisions.edit(the(project, SECTION).id, "{2}, see section {1}", "{2}, siehe Abschnitt {1}").ids
    assert project.template(id).wording[2:] == ("part", ("", "number"))
    project.decisions.add(*TRAY, scope="part")
    export(project, path := tmp_path / f"out.{extension}", min_confidence=0)
    assert set(import_file(project, path).outcomes) == {"unchanged"}
    for other in mine(), mined():
        import_file(other, path)
        assert wordings(other, "accepted") == wordings(project, "accepted")
        assert wordings(other, "new") >= wordings(project, "new")
        (original,) = other.queries.replaced_by(other.template(id))
        assert original.wording == (*SECTION, "part", ("number",))


def test_they_are_written_plainly(project, tmp_path):
    id = the(project, SECTION).id
    export(project, tmp_path / "out.tmx", min_confidence=0)
    props = etree.parse(tmp_path / "out.tmx").xpath("//tu[@tuid = $id]/prop", id=id)
    assert {("x-tmplx-scope", "part"), ("x-tmplx-types", "{1} number")} <= {(p.get("type"), p.text) for p in props}
    export(project, tmp_path / "out.jsonl", min_confidence=0)
    record = {each["id"]: each for each in map(json.loads, (tmp_path / "out.jsonl").read_bytes().splitlines())}[id]
    assert (record["scope"], record["variables"][0]["kind"]) == ("part", "number")


def reviewed(project, path, without=(), **changes):
    """Imports the part's row, with some cells changed and some columns deleted."""
    export(project, path, min_confidence=0)
    with path.open(encoding="utf-8-sig", newline="") as file:
        (row,) = (each | changes for each in csv.DictReader(file) if each["source"] == SECTION[0])
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(zip(*(cell for cell in row.items() if cell[0] not in without), strict=True))
    return import_file(project, path).outcomes


@pytest.mark.parametrize(
    ("changes", "outcome", "expected"),
    [
        ({"status": "a"}, "accepted", ("part", ("number",))),
        ({"scope": " Sentence"}, "edited", ("sentence", ("number",))),
        ({"status": "a", "types": ""}, "accepted", ("part", ("",))),
        ({"status": "a", "scope": ""}, "accepted", ("part", ("number",))),
        ({"status": "a", "without": ["scope", "types"]}, "accepted", ("part", ("number",))),
        ({"status": "a", "without": ["id", "scope", "types", "version", "details"]}, "accepted", ("part", ("number",))),
        ({"status": "a", "without": ["scope", "types"], "details": ""}, "accepted", ("sentence", ("number",))),  # old
    ],
)
def test_a_reviewed_sheet(project, tmp_path, changes, outcome, expected):
    assert reviewed(project, tmp_path / "out.csv", **changes) == {outcome: 1}
    assert the(project, SECTION).wording[2:] == expected


def test_types_follow_variables_that_a_sheet_renumbers(project, tmp_path):
    reviewed(project, tmp_path / "out.csv", status="a", source="{2}: section {1}", target="{2}: Abschnitt {1}")
    assert wordings(project, "accepted") == {("{1}: section {2}", "{1}: Abschnitt {2}", "part", ("", "number"))}


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"scope": "clause"}, "row 2: A scope is sentence or part, not 'clause'"),
        ({"types": "{1} colour"}, "row 2: The types must read like"),
        ({"types": "number"}, "row 2: The types must read like"),
    ],
)
def test_a_faulty_cell_is_named(project, tmp_path, changes, complaint):
    with pytest.raises(TmplxError, match=complaint):
        reviewed(project, tmp_path / "out.csv", **changes)
