"""TMX and XLIFF."""

import gzip

import pytest

from tmplx.corpus.pair import Tag, is_blank
from tmplx.corpus.read import Corpus
from tmplx.errors import TmplxError


@pytest.fixture
def corpus(tmp_path):
    def corpus(content, source="en", target="de", name="a.xml", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return Corpus([tmp_path / name], source, target, **options)

    return corpus


def texts(corpus):
    return [(pair.source, pair.target) for pair in corpus if not is_blank(pair)]


def tmx(*units, srclang="en"):
    variants = ("".join(f'<tuv xml:lang="{code}"><seg>{seg}</seg></tuv>' for code, seg in u.items()) for u in units)
    return f'<tmx version="1.4"><header srclang="{srclang}"/><body><tu>{"</tu><tu>".join(variants)}</tu></body></tmx>'


def xliff1(body, header=""):
    file = f'<file source-language="en-US" target-language="de-DE"><header>{header}</header><body>{body}</body></file>'
    return f'<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">{file}</xliff>'


def xliff2(body):
    return f'<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="en" trgLang="de"><file>{body}</file></xliff>'


SIZE = tmx({"en": "size", "de": "Größe"})


@pytest.mark.parametrize("code", ["EN", "en_US", "en-GB", "eng-GB", "EN-01"])
def test_spellings_of_a_language_match(corpus, code):
    assert texts(corpus(tmx({"de": "eins", code: "one"}))) == [("one", "eins")]


@pytest.mark.parametrize(
    ("source", "target", "pair"),
    [("en", "de", ("plain", "de")), ("en_gb", "en", ("gb", "plain")), ("en-AU", "de-AT", ("plain", "de"))],
)
def test_the_closest_code_wins(corpus, source, target, pair):
    assert texts(corpus(tmx({"en-US": "us", "en-GB": "gb", "en": "plain", "de": "de"}), source, target)) == [pair]


def test_another_region_is_no_match(corpus):
    with pytest.raises(TmplxError, match="Languages found: en, pt-PT"):
        list(corpus(tmx({"en": "bus", "pt_PT": "autocarro"}), "en", "pt-BR"))


@pytest.mark.parametrize(
    ("content", "languages"),
    [
        (tmx({"en-US": "a", "de": "b"}, srclang="de"), ("de", "en-US")),
        (tmx({"en-US": "a", "de": "b"}, {"en-GB": "a", "de": "b"}, srclang="*all*"), ("en", "de")),
        (tmx({"en-US": "a", "en-GB": "b"}, srclang="en-US"), ("en-US", "en-GB")),
        (xliff1("<trans-unit><source>a</source><target>b</target></trans-unit>"), ("en-US", "de-DE")),
    ],
)
def test_the_file_tells_its_languages(corpus, content, languages):
    assert corpus(content, None, None).languages == languages


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (SIZE.encode("utf-8-sig"), "UTF-8"),
        (SIZE.encode("utf-16"), "UTF-16"),
        (f'<?xml version="1.0" encoding="UTF-8"?>{SIZE}'.encode("utf-16"), "UTF-16"),
        (f'<?xml version="1.0" encoding="windows-1252"?>{SIZE}'.encode("cp1252"), "Windows-1252"),
        (gzip.compress(SIZE.encode("utf-16")), "UTF-16"),
        (f'\n<?xml version="1.0" encoding="utf-16"?>{SIZE}', "UTF-8"),
        (SIZE.encode("utf-16-be"), "UTF-16BE"),
        (SIZE.replace("xml:lang", "lang"), "UTF-8"),
        (SIZE.replace("<tmx", '<tmx xmlns="urn:tmx"'), "UTF-8"),
        (SIZE.replace("size", "s<!-- comment -->i<?tool x?><![CDATA[ze]]>"), "UTF-8"),
        ('<!DOCTYPE tmx [<!ENTITY own "size">]>' + SIZE.replace("size", "&own;"), "UTF-8"),
    ],
    ids=range(11),
)
def test_ways_to_write_the_same_tmx(corpus, content, encoding):
    read = corpus(content)
    assert texts(read) == [("size", "Größe")]
    assert read.reports[0].encoding == encoding


@pytest.mark.parametrize("encoding", ["latin-1", "cp1252", "utf-16-le"])
def test_a_named_encoding_is_used(corpus, encoding):
    assert texts(corpus(SIZE.encode(encoding), name="a.tmx", encoding=encoding)) == [("size", "Größe")]


@pytest.mark.parametrize(
    ("source", "target", "pair"),
    [
        (
            '<bpt i="5" x="7">[</bpt>a<ept i="5">]</ept> <ph x="3">img</ph>',
            '<ph x="3">Bild</ph> <bpt i="1" x="7">[</bpt>b<ept i="1">]</ept>',
            ("<1>a</1> <2/>", "<2/> <1>b</1>"),
        ),
        ("<ph>A</ph>a<ph>B</ph>", "<ph>B</ph>b<ph>C</ph><ph>A</ph>", ("<1/>a<2/>", "<2/>b<3/><1/>")),
        ('<it pos="end">]</it>a<it pos="begin">[</it>', '<it pos="end">]</it>b', ("</1>a<2>", "</1>b")),
        ("<hi>a</hi><ph>alt=<sub>text</sub></ph>", "<hi>b</hi>", ("<1>a</1><2/>", "<1>b</1>")),
        ("&lt;1&gt; a <ut>x</ut>", "&lt;2/&gt; b <ut>x</ut>", ("<1> a <3/>", "<2/> b <3/>")),
        ("two\nlines", "&amp;lt;b&amp;gt;", ("two\nlines", "&lt;b&gt;")),
    ],
)
def test_tags_become_numbered_tokens(corpus, source, target, pair):
    assert texts(corpus(tmx({"en": source, "de": target}))) == [pair]


def test_control_characters_survive_although_xml_forbids_them(corpus):
    # Long enough for references to straddle the blocks in which the file is read.
    unit = {"en": "a&#x1F;&#11;&#xA;b" * 20_000, "de": "c\x02&#32;&amp;#1;"}
    assert texts(corpus(tmx(unit))) == [("a\x1f\v\nb" * 20_000, "c\x02 &#1;")]


def test_units_without_text_on_both_sides_are_counted(corpus):
    read = corpus(tmx({"en": "a"}, {"en": "<ph>x</ph>", "de": "b"}, {"en": "c", "de": "d"}))
    assert [pair.line for pair in read if not is_blank(pair)] == [3]
    assert read.reports[0].blank == 2


def test_xliff_1(corpus):
    body = """
    <trans-unit><source>one</source><target>eins</target><alt-trans><target>1</target></alt-trans></trans-unit>
    <trans-unit><source>open</source><alt-trans><target>offen</target></alt-trans></trans-unit>
    <group translate="no">
      <trans-unit><source>no</source><target>nein</target></trans-unit>
      <trans-unit translate="yes"><source>yes</source><target>ja</target></trans-unit>
    </group>
    <trans-unit><source>A. B.</source>
      <seg-source><g id="9"><mrk mtype="seg" mid="1">A.</mrk></g> <mrk mtype="seg" mid="2">B.</mrk></seg-source>
      <target><mrk mtype="seg" mid="2">b<mrk mtype="x-sdl-deleted">x</mrk><mrk mtype="term">.</mrk></mrk>
        <mrk mtype="seg" mid="1">a.</mrk></target>
    </trans-unit>
    <trans-unit><source><bx id="1" rid="r"/>c<ex id="2" rid="r"/></source><target>d<x id="3"/></target></trans-unit>
    """
    pairs = [("one", "eins"), ("yes", "ja"), ("A.", "a."), ("B.", "b."), ("<1>c</1>", "d<2/>")]
    assert texts(corpus(xliff1(body))) == pairs
    assert texts(corpus(xliff1(body), "de", "en")) == [pair[::-1] for pair in pairs]
    with pytest.raises(TmplxError, match="Languages found: de-DE, en-US"):
        list(corpus(xliff1(body), "en", "fr"))


def test_trados_keeps_native_codes_in_the_header(corpus):
    header = '<tag-defs xmlns="urn:sdl"><tag id="4"><bpt>&lt;b></bpt><ept>&lt;/b></ept></tag></tag-defs>'
    body = '<trans-unit><source><g id="4" ctype="bold">a</g></source><target>b</target></trans-unit>'
    [pair] = corpus(xliff1(body, header), name="a.sdlxliff")
    assert pair.source_tags == {"<1>": Tag("<b>", "bold"), "</1>": Tag("</b>")}


def test_xliff_2(corpus):
    body = """
    <unit>
      <m:matches xmlns:m="urn:matches"><m:match><source>x</source><target>y</target></m:match></m:matches>
      <originalData><data id="s">[</data><data id="e">]</data></originalData>
      <segment><source><pc id="1" dataRefStart="s" dataRefEnd="e">a</pc><cp hex="0007"/></source>
        <target><sc id="1" dataRef="s"/><sm id="m"/>b<em startRef="m"/><ec startRef="1" dataRef="e"/></target></segment>
      <ignorable><source>-</source><target>-</target></ignorable>
      <segment><source>open</source></segment>
    </unit>
    <unit translate="no"><segment><source>no</source><target>nein</target></segment></unit>
    """
    pairs = list(corpus(xliff2(body)))
    assert texts(pairs) == [("<1>a</1>\a", "<1>b</1>")]
    assert pairs[0].source_tags == pairs[0].target_tags == {"<1>": Tag("["), "</1>": Tag("]")}


def test_nothing_outside_the_file_is_opened(corpus, tmp_path):
    (tmp_path / "outside.dtd").write_text('<!ENTITY word "leaked">')
    (tmp_path / "outside.txt").write_text("leaked")
    (tmp_path / "broken.dtd").write_text("<!not a DTD")
    folder = tmp_path.as_uri()
    assert texts(corpus(f'<!DOCTYPE tmx SYSTEM "{folder}/broken.dtd">{SIZE}')) == [("size", "Größe")]
    for doctype in (
        f'SYSTEM "{folder}/outside.dtd"',
        f'[<!ENTITY word SYSTEM "{folder}/outside.txt">]',
        f'[<!ENTITY % more SYSTEM "{folder}/outside.dtd"> %more;]',
    ):
        with pytest.raises(TmplxError, match="entity that it does not define"):
            list(corpus(f"<!DOCTYPE tmx {doctype}>" + SIZE.replace("size", "a &word;")))


GROWING_ENTITIES = '<!ENTITY e0 "text">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(8))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SIZE[:-20], "is cut off"),
        (bytes(range(256)), "binary file"),
        (SIZE.encode("cp1252"), "with --encoding"),
        ("<html/>", "is not TMX"),
        (SIZE.replace("size", "<hi>" * 101 + "a" + "</hi>" * 101), r"a\.tmx, line 1: tags nest past the limit"),
        (f"<!DOCTYPE tmx [{GROWING_ENTITIES}]>" + SIZE.replace("size", "&e8;"), "entity"),
    ],
    ids=range(6),
)
def test_bad_files_get_a_clear_message(corpus, content, message):
    with pytest.raises(TmplxError, match=message):
        list(corpus(content, name="a.tmx"))


def test_a_large_file_is_streamed_with_progress(corpus):
    shares = []
    content = tmx(*[{"en": "one", "de": "eins"}] * 5000)
    pairs = iter(corpus(content, progress=lambda step, share: shares.append(share)))
    next(pairs)
    assert shares[0] < 0.5
    assert sum(1 for _ in pairs) == 4999
    assert shares[0] < shares[1] < shares[2] <= 1
