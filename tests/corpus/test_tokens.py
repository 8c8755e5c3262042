import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tmplx.corpus import text as text_module
from tmplx.corpus.text import tokenise, tokens_of
from tmplx.corpus.tokens import NUMBER, PLACEHOLDER, PUNCTUATION, WORD, cut, fold

PIECES = [*"aAé1 .,'%$<>{}/-@\"\t\n\0\xa0\xad\x1c\u2009\u0301\u200b\u200d\ud800ß中ก😀", "%s", '<a b="c d">', "www."]
PIECES += ["`", "`a b`", "{{ a }}", "{ $a }", "](", ")", "% d"]
sentences = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=12)


def folded(sentence):
    text = tokenise([sentence])
    return [text.vocabulary[token] for token in text.tokens.values]


def kinds(sentence):
    text = tokenise([sentence])
    return text.kinds[text.tokens.values].tolist()


@pytest.mark.parametrize(
    "expected",
    [
        "Open| |»|file|«|,| |then| |wait|...",
        "don't| |l'|option| |d’où",
        "E|-|Mail|-|Adresse",
        "1,000.50| |12:30| |3|.| |4|-|5| |2nd",
        "%1|%2| |%d|x|%d| |%ld|%%| |%s|error",
        "%PRODUCTNAME|%PRODUCTVERSION|-|Hilfe",
        "eine| |50|%|ige| |10|%|-|Grenze",
        "$|15,000| |$|2.50| |$A|$1",
        "(|https://example.com/a?b=1&c=2|)|.",
        "<b>|bold|</b>|<1>|x|</1>|<2/>",
        "%d|ms| |%lu|ms| |%.1f|seconds| |%|user",
        "`|a|'| |or| |`|b|'|/|`|c|'| |(|`|-x|'|)",
        "`|%s|`|,| |`|{}|`|/|`|{}|`| |[|a|]|(|%s|)",
        "don|`|t|,| |won|`|t",
        "{|see| |below|}| |{| |ON| |OFF| |}| |{|a|,| |b|}",
        "5| |%| |d'|entre| |eux|,| |5|%|,|d",
        "Ordner| |und| |-|dateien|,| |-|Werte| |-|Why",
        "[|Home|](../index.md)|.",
        "http://a.example/|{{ b }}",
        "用|`a b`|打|开",
        "a| |<| |b| |>| |c",
        "无|法|打|开|%s|。",
        "见|https://example.com/a|获|取|，|或|me@example.com|联|系",
        "共|3.5|个|--help|项",
        "ファイル|を|開|く",
        "เปิ|ด|ไฟ|ล์",
        "फ़ाइल| |नहीं| |खोली|।",
        "لَا| |يُمْكِنُ|،",
        "می\u200cخواهم",
        "Silben\xadtrennung",
        "👩\u200d💻|🇩🇪|🇫🇷",
    ],
)
def test_where_text_is_cut(expected):
    assert tokens_of(expected.replace("|", "")) == [token for token in expected.split("|") if token != " "]


@pytest.mark.parametrize(
    "placeholder",
    [
        *["%s", "%1$s", "%(name)s", "%-5.2f", "%.*s", "%lld", "%zu", "%@", "%1", "%1%", "%%", "%Y", "%qs", "%2$qD"],
        *["%FILENAME", "%LEVEL_2", "%APPDATA%", "%user%", "$1", "$PATH", "$name$", "$(ARG1)", "${home}", "%{count}"],
        *["{0}", "{}", "{name}", "{0:.2f}", "{{user.name}}", "&amp;", "&#176;", "--no-color", "www.example.com/ü"],
        *["a.b@example.org", "</b>", "<br/>", "<br />", "<a href=\"a b\" id='c'>", '<a title="a\xa0b">', "<12/>"],
        *["%<PRIu64>", "%08<PRIx32>", "%2$<PRIdMAX>", "%1$@", "%<name>s", "%<sum>.2f", "%2$*1$d", "%I64d", "% 5d"],
        *["%(a.b)r", "{:,}", "{0!r:>{w}}", "{a[0].b}", "{: >8}", "{:%d %b}", "{0, number}", "{0,date,d MMM}", "%1$tY"],
        *["%,d", "%L1", "%n", "%#@files@", "{{count, number}}", "$t(a.b)", '$t(a, {"n": 1})', "{{ a|b('c d') }}"],
        *["{% if a > 1 %}", "{{{raw}}}", "{ $x }", "{$x}", "{ -brand-name }", '{ NUMBER($x, style: "percent") }'],
        *["`a.b`", "`make all`", "``a b``", "`f('x')`", "](a/b.md#c)", '](a "b c")', "-fPIC", "-Wall", "-O2", "-rf"],
        *["-Wno-unused", "-DNDEBUG"],
    ],
)
def test_a_placeholder_is_one_token(placeholder):
    sentence = f"See ({placeholder}), {placeholder}."
    assert tokens_of(sentence) == ["See", "(", placeholder, ")", ",", placeholder, "."]
    assert kinds(sentence)[2] == PLACEHOLDER


def test_kinds():
    assert kinds("it's 2 or 1.5 A4 !") == [WORD, NUMBER, WORD, NUMBER, WORD, PUNCTUATION]
    assert kinds("2 m²")[0] == NUMBER


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("STRASSE Öl", "straße öl"),
        ("a\xa0b\u2009c\u202f:\u3000d", "a b c : d"),
        ("ﬁle… it’s", "file... it's"),
        ("Silben\xadtrennung", "Silbentrennung"),
        ('<a title="a\xa0b">', '<A title="a b">'),
    ],
)
def test_forms_that_match(one, other):
    assert folded(one) == folded(other)


@pytest.mark.parametrize("sentence", ["Größe ändern", "l'été d'où qu'à", "ガイドが", "파일 열기", "tiếng Việt", "ёж й"])
def test_normal_form_does_not_matter(sentence):
    decomposed = unicodedata.normalize("NFD", sentence)
    assert (folded(decomposed), kinds(decomposed)) == (folded(sentence), kinds(sentence))


@given(st.lists(sentences, max_size=5), st.booleans())
def test_offsets_cover_the_text_in_order(lines, pretokenized):
    text = tokenise(lines, pretokenized)
    assert text.tokens.size == len(lines)
    for row, line in enumerate(lines):
        spans = text.spans_of(row)
        bounds = [0, *(bound for span in spans for bound in span), len(line)]
        assert bounds == sorted(bounds) and all(begin < end for begin, end in spans)
        assert not "".join(line[a:b] for a, b in zip(bounds[::2], bounds[1::2], strict=True)).strip()
        written = [line[begin:end] for begin, end in spans]
        assert written == (line.split() if pretokenized else tokens_of(line))
        assert [text.vocabulary[token] for token in text.tokens.row(row)] == list(map(fold, written))


@given(st.lists(sentences, max_size=5))
def test_spaced_text_has_the_same_number_of_tokens(lines):
    text = tokenise(lines)
    assert [len(line.split()) for line in text.spaced(lines)] == text.tokens.lengths.tolist()


def test_blocks_share_one_vocabulary(monkeypatch):
    lines = ["a b", "", "B, c", "c", "A"]
    whole = tokenise(lines)
    monkeypatch.setattr(text_module, "BLOCK", 2)
    parts = tokenise(lines)
    assert parts.tokens.blobs() == whole.tokens.blobs() and parts.spans.tolist() == whole.spans.tolist()


@pytest.mark.parametrize(
    ("start", "repeated"),
    [("%", "0"), ("%", "a"), ("", "🇩"), ("", "a."), ("", "1."), ("", "{a:"), ("", "<a"), ("a", "\u0301"), ("a@", "b-")],
)
def test_very_long_chunks_are_cut(start, repeated):
    """A rule that takes quadratic time would need many minutes here."""
    chunk = start + repeated * 200_000 + "é"
    assert "".join(cut(chunk)) == chunk


@pytest.mark.parametrize(
    "repeated", ["{{ ", "{{a ", "{% if ", " `a", "`'", "](a", "$t(a,", "{ A_(", "{a:{}", " -fa-", " "]
)
@pytest.mark.parametrize("start", ["", "{", "{{"])
def test_placeholders_that_never_close_are_cut(start, repeated):
    sentence = start + repeated * 30_000
    assert "".join(tokens_of(sentence)) == sentence.replace(" ", "")
