"""Line-parallel files, `|||` files, encodings and folders."""

import gzip
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tmplx.corpus import limits
from tmplx.corpus.lines import decode, read_lines, read_parallel
from tmplx.corpus.pair import Pair, Tag, is_blank
from tmplx.corpus.read import Corpus, FileReport
from tmplx.errors import TmplxError


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def texts(corpus):
    return [(pair.source, pair.target) for pair in corpus]


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        ("a\nb\n", ["a", "b"]),
        ("a\nb", ["a", "b"]),
        ("a\r\nb\r\n", ["a", "b"]),
        ("a\rb\r", ["a", "b"]),
        ("a\n\n", ["a", ""]),
        ("\ufeffa\n", ["a"]),
        ("a\u2028b\x85c\fd\re\x1cf\ng\n", ["a\u2028b\x85c\fd\re\x1cf", "g"]),
        ("", []),
    ],
)
def test_only_a_line_feed_ends_a_line(write, content, lines):
    assert read_lines(write("a.txt", content)) == lines


@pytest.mark.parametrize(
    ("encoding", "name"), [("utf-8", "UTF-8"), ("utf-8-sig", "UTF-8"), ("utf-16", "UTF-16"), ("cp1252", "Windows-1252")]
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_encodings_give_the_same_text(write, encoding, name, pack):
    files = [
        write("a.en", pack("“Size” 5 €\n".encode(encoding))),
        write("a.de", pack("„Größe“ 5 €\n".encode(encoding))),
    ]
    corpus = Corpus(files)
    assert texts(corpus) == [("“Size” 5 €", "„Größe“ 5 €")]
    assert corpus.reports == [FileReport(f"{files[0]} + {files[1]}", "line-parallel", name, 1)]


@given(st.text(st.characters(codec="utf-8", min_codepoint=0x1B, exclude_characters="\ufeff"), min_size=1))
def test_valid_utf8_is_never_misread(text):
    assert decode(f"{text}\x01\x00".encode(), "a.txt") == ([f"{text}\x01\x00"], "UTF-8")


def test_a_named_encoding_is_final(write):
    path = write("a.ru", "Привет\n".encode("koi8-r"))
    assert read_lines(path, "koi8-r") == ["Привет"]
    with pytest.raises(TmplxError, match="is not in the encoding utf-8"):
        read_lines(path, "utf-8")
    with pytest.raises(TmplxError, match="no text encoding named klingon"):
        read_lines(path, "klingon")


def test_a_blank_line_keeps_the_sides_in_step(write):
    corpus = Corpus([write("a.en", "one\n\n three \n"), write("a.de", "eins\nzwei\ndrei")])
    assert [(*pair[:2], pair.line) for pair in corpus] == [("one", "eins", 1), ("", "zwei", 2), ("three", "drei", 3)]
    assert (corpus.reports[0].pairs, corpus.reports[0].blank) == (2, 1)


def test_unequal_line_counts_are_refused(write):
    files = write("a.en", "one\ntwo\n"), write("a.de", "eins\n")
    for read in lambda: read_parallel(*files), lambda: list(Corpus(files)):
        with pytest.raises(TmplxError, match=r"a\.en has 2 and .*a\.de has 1"):
            read()


@pytest.mark.parametrize(
    ("english", "german"),
    [
        ("help.en", "help.de"),
        ("help.de-en.en", "help.de-en.de"),
        ("help.en_US.txt", "help.DE.txt"),
        ("help_en.txt", "help_de.txt"),
        ("en.txt", "de.txt"),
        ("help.eng.gz", "help.deu.gz"),
        ("original.en", "translated.de"),
    ],
)
def test_names_tell_which_file_is_the_source(write, english, german):
    assert texts(Corpus([write(german, "eins\n"), write(english, "one\n")], "en", "de")) == [("one", "eins")]


def test_files_without_a_language_go_by_their_order(write):
    files = [write("train.src", "one ||| two\tthree\n"), write("train.tgt", "eins\n")]
    assert texts(Corpus(files, "en", "de")) == [("one ||| two\tthree", "eins")]
    with pytest.raises(TmplxError, match="Name them with -s and -t"):
        Corpus(files)


@pytest.mark.parametrize(
    ("asked", "languages"),
    [((None, None), ("en", "de")), (("de", None), ("de", "en")), ((None, "EN"), ("de", "en"))],
)
def test_missing_languages_come_from_the_names(write, asked, languages):
    corpus = Corpus([write("a.en", "en\n"), write("a.de", "de\n")], *asked)
    assert corpus.languages == languages
    assert texts(corpus) == [languages]


@pytest.mark.parametrize(("other", "found"), [("a.fr", "en, fr"), ("b.en", "en")])
def test_other_languages_are_listed(write, other, found):
    with pytest.raises(TmplxError, match=f"Languages found: {found}"):
        list(Corpus([write("a.en", "one\n"), write(other, "un\n")], "en", "de"))


def test_a_folder_gives_its_corpus_files(write, tmp_path):
    for name, content in {
        "a.en": "one",
        "a.de": "eins",
        "a.fr": "un",
        "more/b.tsv": "two\tzwei",
        "more/c.txt": "three ||| drei",
        "README.txt": "About this folder",
        ".hidden/d.tsv": "four\tvier",
    }.items():
        write(name, content)
    corpus = Corpus([tmp_path], "en", "de")
    assert texts(corpus) == [("one", "eins"), ("two", "zwei"), ("three", "drei")]
    assert [file.name for file in corpus.files] == ["a.en", "a.de", "b.tsv", "c.txt"]
    assert [file.name for file in corpus.skipped] == ["README.txt", "a.fr"]
    with pytest.raises(TmplxError, match=r"de, en, fr\. Choose the languages"):
        Corpus([tmp_path])


def test_bars_in_the_text_are_not_the_separator(write):
    path = write("a.en-de", "one ||| eins\n\na|||b ||| c\nx ||| y ||| u ||| v\ntwo|||zwei\n")
    assert Corpus([path]).languages == ("en", "de")
    assert texts(Corpus([path])) == [("one", "eins"), ("", ""), ("a|||b", "c"), ("x ||| y", "u ||| v"), ("two", "zwei")]
    assert texts(Corpus([path], "de", "en"))[0] == ("eins", "one")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"", "is empty"),
        ("a.txt", bytes(range(256)), "binary file"),
        ("a.tsv", bytes(range(128)), "binary file"),
        ("a.txt", "one\ntwo\n", "Cannot find two languages"),
        ("a.txt", "a ||| b\na ||| b ||| c\n", "line 2: cannot tell which"),
        ("a.tsv", "\n \n", "no pair"),
        ("a.tsv.gz", gzip.compress(b"one\teins\n")[:-9], "cut-off gzip"),
        ("a.tsv", "a\t" + "b" * 1_000_001, "longer than the limit"),
    ],
    ids=range(8),
)
def test_bad_files_get_a_clear_message(write, name, content, message):
    with pytest.raises(TmplxError, match=message):
        list(Corpus([write(name, content)], "en", "de"))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(TmplxError, match=r"gone\.tmx does not exist"):
        Corpus([tmp_path / "gone.tmx"])
    with pytest.raises(TmplxError, match=r"Cannot read .*gone\.en"):
        read_lines(tmp_path / "gone.en")


def test_sizes_past_the_limits_are_refused(write, monkeypatch):
    path = write("a.gz", gzip.compress(b"a" * 1_000_000))
    monkeypatch.setattr(limits, "MAX_BYTES_IN_MEMORY", 100_000)
    with pytest.raises(TmplxError, match="limit of 100,000 bytes"):
        read_lines(path)
    monkeypatch.setattr(limits, "BYTES_AT_ANY_RATIO", 100_000)
    with pytest.raises(TmplxError, match="500 times its size"):
        read_lines(path)


def test_a_side_with_only_tags_is_blank():
    assert is_blank(Pair("<1> </1>", "x", source_tags={"<1>": Tag(), "</1>": Tag()}))
    assert not is_blank(Pair("<1><2/>", "x", source_tags={"<2/>": Tag()}))


def test_plain_text_needs_no_heavy_library():
    script = (
        "import sys, tmplx.corpus.read; print({'lxml', 'polib', 'python_calamine', 'numpy', 'babel'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
