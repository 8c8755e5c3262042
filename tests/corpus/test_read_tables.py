"""CSV, TSV, workbooks and JSON Lines."""

import csv
import io

import pytest
import xlsxwriter

from tmplx.corpus.read import Corpus
from tmplx.errors import TmplxError

PAIRS = [("Open, then close", "Öffnen, dann schließen"), ('Say "yes"', "Sag ja; sofort"), ("a ||| {1}", "%1$s ||| {1}")]


@pytest.fixture
def corpus(tmp_path):
    def corpus(name, content, source="en", target="de"):
        (tmp_path / name).write_bytes(content.encode())
        return Corpus([tmp_path / name], source, target)

    return corpus


def texts(corpus):
    return [(pair.source, pair.target) for pair in corpus]


def table(rows, **dialect):
    csv.writer(file := io.StringIO(), **dialect).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize("header", [[], [("source", "target")]])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(("name", "delimiter"), [("a.csv", ","), ("a.csv", ";"), ("a.csv", "\t"), ("a.tsv", "\t")])
def test_delimiters_and_quoting(corpus, name, delimiter, quoting, header):
    assert texts(corpus(name, table(header + PAIRS, delimiter=delimiter, quoting=quoting))) == PAIRS


@pytest.mark.parametrize(
    ("english", "german"),
    [
        ("English", "Deutsch"),
        ("Englisch", "German"),
        ("EN-us", "de_DE"),
        ("eng", "ger"),
        ("Source text", "Translation"),
        ("Target (en)", "Source (de)"),
        ("English (United States)", "German (DE)"),
        ("text_en", "text_de"),
        ("Source", "German"),
    ],
)
def test_a_header_under_a_title_picks_the_columns(corpus, english, german):
    rows = [["Our glossary"], [], ["ID", german, "Remarks", english], ["", "", "", ""]]
    rows += [[number, target, "", source] for number, (source, target) in enumerate(PAIRS)]
    pairs = list(corpus("a.csv", "sep=;\n" + table(rows, delimiter=";")))
    assert texts(pairs) == PAIRS
    assert [pair.line for pair in pairs] == [6, 7, 8]


def test_the_header_tells_the_languages(corpus):
    assert corpus("a.csv", "id,Deutsch,en_gb\n1,eins,one\n", None, None).languages == ("de", "en-GB")
    three = "en,fr,de\none,un,eins\n"
    with pytest.raises(TmplxError, match=r"Choose two languages.*en, fr, de"):
        corpus("a.csv", three, None, None)
    with pytest.raises(TmplxError, match="Languages found: de, en, fr"):
        list(corpus("a.csv", three, "en", "it"))


def test_a_row_about_a_language_is_not_a_header(corpus):
    assert texts(corpus("a.tsv", "German\tDeutsch\nit\tes\n")) == [("German", "Deutsch"), ("it", "es")]


@pytest.mark.parametrize(
    "rows",
    [
        [('"Stop', "Halt"), ("go", "geh"), ('now"', "jetzt")],
        [("Stop", '"Halt'), ("go", 'geh"')],
        [("Stop", '"Halt'), ('go"', "geh")],
        [('"Stop', 'Halt"'), ("go", "geh")],
        [('"Stop"', "„Halt“"), ('"Go," he said', "Geh, sagte er")],
        [("a\rb\u2028c", "d\fe\x85f")],
    ],
)
def test_quotes_and_odd_breaks_in_a_tsv_are_text(corpus, rows):
    assert texts(corpus("a.tsv", "".join(f"{source}\t{target}\n" for source, target in rows))) == rows


@pytest.mark.parametrize(("name", "delimiter"), [("a.csv", ","), ("a.tsv", "\t")])
def test_a_quoted_cell_may_hold_breaks(corpus, name, delimiter):
    rows = [("one", "eins"), ("two\nlines", "zwei\n\nZeilen"), ("a\tb", "c"), ("last", "letzte")]
    assert texts(corpus(name, table(rows, delimiter=delimiter))) == rows


def test_a_stray_cr_in_a_csv_is_text(corpus):
    assert texts(corpus("a.csv", "a\rb,c\nd,e\n")) == [("a\rb", "c"), ("d", "e")]


@pytest.mark.parametrize("rest", ["three,drei\n", 'three,"drei"\n'])
def test_an_unclosed_quote_in_a_csv_is_reported(corpus, rest):
    with pytest.raises(TmplxError, match="line 2: a cell opens a quote"):
        list(corpus("a.csv", f'one,eins\n"two,zwei\n{rest}'))


def test_a_tsv_with_one_column_is_not_cut_at_commas(corpus):
    with pytest.raises(TmplxError, match="no pair"):
        list(corpus("a.tsv", "one\nwell, two\nthree\n"))


def test_cells_past_the_header_are_reported(corpus):
    read = corpus("a.csv", "en,de\none,eins\nwell, two,nun, zwei\n")
    list(read)
    assert "row 3" in read.reports[0].warning


def test_a_workbook_gives_its_sheets_with_a_header(tmp_path):
    sheets = [
        [["About", "this file"]],
        [["Title"], [], ["de", "en"], ["eins", "one"], [2, 2.5]],
        [["en", "de"], *PAIRS],
    ]
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 1, row)
    corpus = Corpus([tmp_path / "a.xlsx"], "en")
    assert texts(corpus) == [("one", "eins"), ("2.5", "2"), *PAIRS]
    assert corpus.reports[0].warning == "a sheet without a header was left out"


@pytest.mark.parametrize(
    "line",
    [
        '{"source": "one", "target": "eins"}',
        '{"source": "eins", "target": "one", "languages": ["de", "en"]}',
        '{"id": "7", "de": "eins", "en": "one"}',
        '{"translation": {"en-US": "one", "de": "eins"}}',
    ],
)
def test_json_lines(corpus, line):
    assert texts(corpus("a.jsonl", f"{line}\n\n")) == [("one", "eins")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", "PK, but not a workbook", "not a workbook"),
        ("a.xls", "plain text", "not a workbook"),
        ("a.jsonl", '{"source": "a", "target": "b"}\n{"source"', "line 2: each line must be one JSON object"),
        ("a.jsonl", '{"source": "a"}', '"target" are needed'),
        ("a.jsonl", '{"source": "a", "target": [1]}', "must be text"),
        ("a.jsonl", '{"source": "a", "target": "b", "source_tags": {"b": {}}}', "tags must look like"),
    ],
)
def test_bad_files_get_a_clear_message(corpus, name, content, message):
    with pytest.raises(TmplxError, match=message):
        list(corpus(name, content))
