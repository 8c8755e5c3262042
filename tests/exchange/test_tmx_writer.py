from datetime import UTC, datetime

import pytest
from lxml import etree

from tmplx.corpus.pair import Languages, Tag
from tmplx.exchange.tmx import InlineTag, Unit, Variable, segment, write_tmx

LANGUAGES = Languages("en", "de")
TAGS = {"<1>": Tag("[", "bold"), "</1>": Tag("]"), "<2/>": Tag("&")}
FULL = Unit(
    [Variable(1, "{1}"), *segment(" <1>a</1><2/>", TAGS), Variable(2, "{2}")],
    [Variable(2, "{2a}"), Variable(1, "{1}"), *segment("</1>b<1>", TAGS), Variable(2, "{2b}")],
    props={"x-tmplx-id": "<7>"},
    note="a & b",
    tuid='"7"',
    creationid="tmplx",
    changedate=datetime(2024, 1, 31, 12, tzinfo=UTC),
)


@pytest.fixture
def written(tmp_path):
    def written(*units):
        result = write_tmx(tmp_path / "a.tmx", LANGUAGES, units)
        return result, etree.parse(tmp_path / "a.tmx")

    return written


def test_only_listed_tokens_are_tags():
    assert segment("<3> a<2/>", TAGS) == ["<3> a", InlineTag("<2/>", Tag("&"))]


@pytest.mark.parametrize(
    ("text", "xml"),
    [
        ("<1>a</1><2/>", '<bpt i="1" x="1" type="bold">[</bpt>a<ept i="1">]</ept><ph x="2">&amp;</ph>'),
        ("a<1>", 'a<it pos="begin" x="1" type="bold">[</it>'),
        ("</1>a<1>", '<it pos="end" x="1">]</it>a<it pos="begin" x="1" type="bold">[</it>'),
        (
            "<1></1><1></1>",
            '<bpt i="1" x="1" type="bold">[</bpt><ept i="1">]</ept>'
            '<bpt i="2" x="1" type="bold">[</bpt><ept i="2">]</ept>',
        ),
        ("{1} <3> a\r\nb", "{1} &lt;3&gt; a&#13;\nb"),
    ],
)
def test_tags_become_tmx_elements(written, text, xml):
    _, tree = written(Unit(segment(text, TAGS), ["b"]))
    assert etree.tostring(tree.find(".//seg"), encoding="unicode") == f"<seg>{xml}</seg>"


def test_variables_are_numbered_past_the_tags(written):
    _, tree = written(FULL)
    variables = [(ph.text, ph.get("x")) for ph in tree.iterfind(".//ph[@type='x-var']")]
    assert variables == [("{1}", "3"), ("{2}", "4"), ("{2a}", "4"), ("{1}", "3"), ("{2b}", "5")]


def test_a_unit_keeps_its_details(written):
    _, tree = written(FULL)
    unit = tree.find(".//tu")
    assert dict(unit.attrib) == {"tuid": '"7"', "creationid": "tmplx", "changedate": "20240131T120000Z"}
    assert (unit.findtext("note"), unit.findtext("prop[@type='x-tmplx-id']")) == ("a & b", "<7>")
    assert len(tree.find("header").attrib) == 7


def test_forbidden_characters_are_replaced_and_counted(written):
    result, tree = written(Unit(["a\x01b\fc\uffff"], ["\u200f\u200d\xa0e\u0301"], note="\x01"))
    assert [seg.text for seg in tree.iter("seg")] == ["a\ufffdb c\ufffd", "\u200f\u200d\xa0e\u0301"]
    assert result == (1, {"\x01": 2, "\f": 1, "\uffff": 1})


def test_the_file_is_valid_tmx(written, samples):
    dtd = etree.DTD(samples.formats / "tmx14.dtd")
    for units in [], [FULL, Unit(["a"], ["b"])]:
        dtd.assertValid(written(*units)[1])
