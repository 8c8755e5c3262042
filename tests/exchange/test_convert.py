import csv
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tmplx.corpus.pair import Languages, Pair, Tag, is_blank
from tmplx.corpus.read import Corpus
from tmplx.exchange.pairs import WRITERS

LANGUAGES = Languages("en", "de")
AWKWARD = [*"ab \"',;\\<>&é\xa0\u2009\u0301\u200f\u2028\x85", "|||", "{1}", "%1$s", "<1>", "en", "de"]


def records(name):
    return [json.loads(line) for line in Path(name).read_text("utf-8").splitlines()]


def test_repeats_are_kept_and_blank_pairs_counted(cli):
    Path("a.en").write_text("size\n\nsize\n")
    Path("a.de").write_text("Größe\nleer\nGröße\n", "cp1252")
    result = cli("convert", "a.en", "a.de", "-o", "out.jsonl")
    pair = {"source": "size", "target": "Größe", "file": "a.en", "languages": ["en", "de"]}
    assert records("out.jsonl") == [{**pair, "line": 1}, {**pair, "line": 3}]
    assert "a.en + a.de (line-parallel, UTF-8 + Windows-1252): 2 pairs; 1 with an empty side dropped" in result.stderr
    assert result.stdout == ""


def test_only_tmx_needs_the_languages(cli):
    Path("a.csv").write_text("one,eins\n")
    cli("convert", "a.csv", "-o", "out.tsv")
    assert Path("out.tsv").read_text() == "source\ttarget\none\teins\n"
    assert "-s and -t" in cli("convert", "a.csv", "-o", "out.tmx", code=2).stderr


def test_a_segment_with_breaks_stays_one_line(cli):
    Path("a.jsonl").write_text(json.dumps({"source": "a\nb\tc", "target": "d\u2028e\x01"}))
    cli("convert", "a.jsonl", "-o", "out.jsonl")
    assert [record["target"] for record in records("out.jsonl")] == ["d\u2028e\x01"]
    assert "U+000A by a space (1 time)" in cli("convert", "a.jsonl", "-o", "out.tsv").stderr
    assert Path("out.tsv").read_text("utf-8") == "source\ttarget\na b c\td\u2028e\x01\n"
    assert "U+0001 by U+FFFD" in cli("convert", "a.jsonl", "-s", "en", "-t", "de", "-o", "out.tmx").stderr


@pytest.mark.parametrize("given_path", ["a.tsv", "."])
def test_an_input_is_never_overwritten(cli, given_path):
    Path("a.tsv").write_text("one\teins\n")
    assert "is an input" in cli("convert", given_path, "-o", "a.tsv", code=2).stderr
    assert Path("a.tsv").read_text() == "one\teins\n"


def test_a_failure_leaves_the_earlier_output_whole(cli):
    Path("a.csv").write_text('one,eins\n"two,zwei\n')
    Path("out.tsv").write_text("earlier")
    cli("convert", "a.csv", "-o", "out.tsv", code=2)
    assert Path("out.tsv").read_text() == "earlier"
    assert sorted(path.name for path in Path().iterdir()) == ["a.csv", "out.tsv"]


@pytest.mark.parametrize("extension", WRITERS)
@given(data=st.data())
def test_output_reads_back_as_the_same_pairs(tmp_path_factory, extension, data):
    pieces = AWKWARD if extension == ".tsv" else [*AWKWARD, *"\t\n\r"]
    text = st.lists(st.sampled_from(pieces), min_size=1).map("".join).map(str.strip).filter(bool)
    texts = data.draw(st.lists(st.tuples(text, text), min_size=1, max_size=5))
    path = tmp_path_factory.getbasetemp() / f"round-trip{extension}"
    WRITERS[extension](path, LANGUAGES, [Pair(*sides) for sides in texts])
    corpus = Corpus([path])
    assert corpus.languages == LANGUAGES
    assert [pair[:2] for pair in corpus] == texts


@pytest.mark.parametrize("extension", [".jsonl", ".tmx"])
def test_tags_read_back(tmp_path, extension):
    tags = {"<2>": Tag("<b>", "bold"), "</2>": Tag("</b>"), "<3/>": Tag("<br>", "lb"), "</4>": Tag("</i>")}
    path = tmp_path / f"a{extension}"
    pair = Pair("<1> <2>a</2><3/></4>", "</4><3/><2>b</2> <1>", str(path), 1, tags, tags)
    WRITERS[extension](path, LANGUAGES, [pair])
    assert list(Corpus([path])) == [pair]


def test_files_from_other_tools(samples):
    with (samples.formats / "MANIFEST.tsv").open(encoding="utf-8") as manifest:
        rows = list(csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE))
    counts = {}
    for row in rows:
        corpus = Corpus([samples.formats / "files" / row["file"]], row["source_lang"], row["target_lang"])
        counts[row["file"]] = sum(not is_blank(pair) for pair in corpus)
    expected = {row["file"]: int(row["pairs"]) for row in rows if row["pairs"]}  # the others need only be readable
    assert {name: counts[name] for name in expected} == expected
