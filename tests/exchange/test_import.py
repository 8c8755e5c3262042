import csv
import io
import json
import re
import unicodedata
import zipfile

import pytest
import xlsxwriter
from hypothesis import example, given, settings
from hypothesis import strategies as st

from support.reviewing import FRAMES, RESTART, UNPLUG, about, corpus, mined, state
from tmplx import Pair, TmplxError, export
from tmplx.corpus.pair import Tag
from tmplx.exchange.templates.importing import import_file
from tmplx.templates.pattern import escape

FORMATS = ["tmx", "jsonl", "csv", "xlsx"]
TAGS = {"<1>": Tag('<a href="x&y">', "link"), "</1>": Tag("</a>"), "<2/>": Tag("<br/>\x0b", "lb")}
BITS = [*TAGS, "<7>", "{", "}", "{1}", "{0}", "{name}", "=", "+", "-", "@", "'", '"', ",", ";", "\t", "\n", " ", "\xa0"]
BITS += ["&amp;", "<r>", "</r>", "]]>", "\x0c", "\u2028", "\u200f", "e\u0301", "ß", "語", "😀", "\\", "%s", "Wort"]
TEXT = st.lists(st.sampled_from(BITS), max_size=5).map("".join)
PATTERN = st.tuples(TEXT, TEXT).map(lambda texts: f"{escape(texts[0])}x{{1}}{escape(texts[1])}")


@pytest.mark.parametrize("extension", FORMATS)
@settings(max_examples=20)
@given(st.lists(st.tuples(PATTERN, PATTERN, TEXT), min_size=1, max_size=3), st.booleans())
@example([("=SUM({1})", "'-{1} <1>{{1}}</1>", "@home"), ("+<2/>{1}", "<r>{1}</r>", "-\x01")], True)
def test_export_then_import_changes_nothing(tmp_path_factory, extension, edits, placeholders):
    path = tmp_path_factory.mktemp("export") / f"templates.{extension}"
    pairs = [Pair(f"<1>See</1><2/> {en}", f"<1>Sieh</1><2/> {de}", "", 0, TAGS, TAGS) for en, de in corpus()]
    home = mined(pairs=pairs)
    for source, target, note in edits:
        (id,) = home.decisions.add(f"<1>See</1><2/> {RESTART}", f"<1>Sieh</1><2/> {FRAMES[RESTART]}").ids
        (id,) = home.decisions.edit(id, source, target).ids
        home.decisions.note(id, note)
    before = state(home)
    export(home, path, min_confidence=0, placeholders=placeholders)
    written = path.read_bytes()

    report = import_file(home, path)
    assert (set(report.outcomes), report.conflicts, report.warning) == ({"unchanged"}, [], "")
    assert state(home) == before

    twin, stranger = mined(pairs=pairs), mined(pairs=corpus({UNPLUG: FRAMES[UNPLUG]}), cw=40)
    for other in (twin, stranger):
        import_file(other, path)
        assert listing(other) == listing(home) and sorted(other.barred()) == before[1]
    if extension == "csv":
        assert not [cell for row in rows_of(written) for cell in row if re.match("[=+@-]", cell)]
    if extension == "xlsx":
        assert b"<f>" not in zipfile.ZipFile(path).read("xl/worksheets/sheet1.xml")


def listing(project):
    return {each.id: (each.source, each.target, each.status, each.note, each.tags) for each in project.templates()}


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.fixture
def sheet(project, tmp_path):
    """The rows of an export, and a way to save them as a reviewer would."""
    export(project, tmp_path / "out.csv", min_confidence=0)
    header, *rows = rows_of((tmp_path / "out.csv").read_bytes())

    class Sheet(list):
        def save(self, name="back.csv", encoding="utf-8", title=(), **dialect):
            table = [*title, list(self[0]), *(list(row.values()) for row in self)]
            if name.endswith("xlsx"):
                with xlsxwriter.Workbook(tmp_path / name) as book:
                    page = book.add_worksheet()
                    for number, row in enumerate(table):
                        page.write_row(number, 0, row)
            else:
                with (tmp_path / name).open("w", encoding=encoding, newline="") as file:
                    csv.writer(file, **dialect).writerows(table)
            return tmp_path / name

    return Sheet(dict(zip(header, row, strict=True)) for row in rows)


@pytest.mark.parametrize(
    "saving",
    [
        {},
        {"delimiter": ";", "encoding": "cp1252"},
        {"name": "back.txt", "delimiter": "\t", "encoding": "utf-16"},
        {"name": "back.xlsx", "title": [["Review, round 1"], []]},
    ],
)
def test_a_reviewed_sheet_comes_back(project, sheet, saving, cli):
    ids = [row["id"] for row in sheet]
    sheet[0].update(status=" Accepted ", note="schön")
    sheet[1].update(status="r")
    sheet[2].update(id="1.23E+11", target="Besser: " + sheet[2]["target"])
    sheet[3].update(status="")
    sheet.append(dict.fromkeys(sheet[0], "") | {"source": "Never {1}", "target": "Niemals {1}", "status": "ok"})
    path, before = sheet.save(**saving), state(project)
    assert "2 accepted, 1 edited, 1 rejected" in cli("import", path).stdout
    first, second, third, fourth = map(project.find, ids[:4])
    assert (first.status, first.note, second.status, fourth.status) == ("accepted", "schön", "rejected", "new")
    edited = project.find(third.replacement)
    assert (edited.target, edited.status) == (sheet[2]["target"], "new")
    assert project.templates("accepted", "Never {1}")[0].support == 6
    again = import_file(project, path)
    assert set(again.outcomes) == {"unchanged"} and not again.conflicts
    cli("decide", "undo")
    assert state(project) == before


def test_decomposed_accents_are_no_edit(project, sheet):
    path = sheet.save()
    path.write_bytes(unicodedata.normalize("NFD", path.read_bytes().decode()).encode())
    assert import_file(project, path).outcomes == {"unchanged": len(sheet)}


def test_a_decision_made_meanwhile_stands(project, sheet, cli):
    contested, untouched = sheet[0]["id"], sheet[1]["id"]
    project.decisions.reject(contested, untouched)
    project.decisions.note(untouched, "mine")
    sheet[0]["status"], sheet[1]["note"] = "accepted", "yours"
    assert f"row 2: {contested} is rejected" in cli("import", sheet.save()).stderr
    assert len(project.templates("rejected")) == 2 and project.find(untouched).note == "mine\nyours"
    cli("import", sheet.save(), "--overwrite")
    assert [project.find(id).status for id in (contested, untouched)] == ["accepted", "rejected"]


def test_a_reviewer_may_change_a_decision_that_they_saw(project, tmp_path):
    id = about(project, "restart").id
    project.decisions.accept(id)
    export(project, path := tmp_path / "out.jsonl", "accepted")
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"status": "new"}))
    assert import_file(project, path).outcomes == {"reset": 1}
    assert project.find(id).status == "new"


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"status": "maybe"}, "row 3: The status must be"),
        ({"target": "ohne"}, "row 3: Both sides need the same variables"),
        ({"languages": "en fr"}, "row 3: It is en to fr, but the project is en to de"),
        ({"details": "{oops"}, "row 3: .* not as tmplx wrote them"),
        (None, "row 3: It is rejected, but the same template is accepted in row 2"),
    ],
)
def test_a_faulty_row_is_named_and_nothing_is_stored(project, sheet, change, complaint):
    sheet[0]["status"] = "accepted"
    sheet[1].update(change or sheet[0] | {"status": "rejected"})
    with pytest.raises(TmplxError, match=complaint):
        import_file(project, sheet.save())
    assert state(project) == ([], [])


@pytest.mark.parametrize("extension", ["tmx", "jsonl", "tsv"])
def test_a_corpus_is_no_export(project, cli, tmp_path, extension):
    (tmp_path / "in.txt").write_text("Open {1} ||| Öffne {1}\n", encoding="utf-8")
    cli("convert", "in.txt", "-s", "en", "-t", "de", "-o", f"corpus.{extension}")
    assert "`tmplx run`" in cli("import", f"corpus.{extension}", code=2).stderr


def test_a_segment_changed_in_another_tool_is_reported(project, tmp_path):
    export(project, path := tmp_path / "out.tmx", min_confidence=0)
    path.write_bytes(path.read_bytes().replace(b"</seg>", b" mehr</seg>", 1))
    assert "unit 1" in import_file(project, path).warning


def test_rejected_templates_leave_only_when_asked_for_and_never_as_tmx(project, cli, tmp_path):
    template = about(project, "restart")
    project.decisions.reject(template.id)
    cli("export", "-o", "all.jsonl", "--min-confidence", 0, "--folded")
    assert template.id not in (tmp_path / "all.jsonl").read_text(encoding="utf-8")
    assert "never go into a TMX" in cli("export", "-o", "bad.tmx", "--status", "rejected", code=2).stderr
    cli("export", "-o", "bad.jsonl", "--status", "rejected")
    import_file(other := mined(), tmp_path / "bad.jsonl")
    assert state(other) == state(project)
