import json
from pathlib import Path

from lxml import etree

from support.corpora import COLOUR_TEMPLATE, COLOURS, frames, write_corpus
from support.paths import MANUAL


def records(cli, *options):
    cli("export", "-o", "out.jsonl", *options)
    return [json.loads(line) for line in Path("out.jsonl").read_text("utf-8").splitlines()]


def best_unit(cli, *options):
    """The exported unit with the most support, and its two segments as XML."""
    cli("export", "-o", "out.tmx", "--min-confidence", 0, *options)
    unit = max(etree.parse("out.tmx").iter("tu"), key=lambda tu: int(tu.findtext("prop[@type='x-tmplx-support']")))
    return unit, [etree.tostring(seg, encoding="unicode")[5:-6] for seg in unit.iter("seg")]


def test_jsonl_fields(cli):
    cli("run", *write_corpus([("", ""), *COLOURS]))
    record = next(each for each in records(cli) if (each["source"], each["target"]) == COLOUR_TEMPLATE)
    assert (record["support"], record["status"], record["examples"]) == (6, "new", [2, 3, 4, 5, 6, 7])
    assert record["group"] and record["languages"] == ["en", "de"]
    (variable,) = record["variables"]
    shortest_first = sorted(COLOURS[6:12], key=lambda pair: len(pair[0]))
    assert [(filler["source"], filler["target"]) for filler in variable["fillers"]] == shortest_first


def test_both_formats_hold_the_templates_above_the_cut_off(cli):
    cli("run", *MANUAL, "--min-confidence", 0.8)
    expected = [each["id"] for each in records(cli, "--min-confidence", 0) if each["confidence"] >= 0.8]
    assert [each["id"] for each in records(cli)] == expected != []
    assert f"Wrote {len(expected)} templates" in cli("export", "-o", "out.tmx").stderr
    assert [unit.get("tuid") for unit in etree.parse("out.tmx").iter("tu")] == expected
    assert "accepted yet" in cli("export", "-o", "out.tmx", "--status", "accepted").stderr


def test_a_unit(cli):
    cli("run", *write_corpus(COLOURS))
    unit, segments = best_unit(cli)
    assert tuple(segments) == COLOUR_TEMPLATE
    assert unit.get("creationid") == "tmplx-unreviewed" and COLOURS[0][1] in unit.findtext("note")
    assert best_unit(cli, "--placeholders")[1][0] == 'Paper colour changed to <ph x="1" type="x-var">{1}</ph> today.'


def test_placeholders_in_the_text_are_not_variables(cli):
    text = "{0} {1} {name} %1$s |||"
    cli("run", *write_corpus(frames(f"{text} paper colour changed to *", f"{text} Papier Farbe wurde *")))
    written = "{{0}} {{1}} {{name}} %1$s |||"  # the miner would open them
    cli("decide", "add", f"{written} paper colour changed to {{1}}", f"{written} Papier Farbe wurde {{1}}")
    unit, segments = best_unit(cli)
    assert unit.findtext("prop[@type='x-tmplx-source']") == "{{0}} {{1}} {{name}} %1$s ||| paper colour changed to {1}"
    assert segments[0] == "{0} {{1}} {name} %1$s ||| paper colour changed to {1}"
    assert best_unit(cli, "--placeholders")[1][0].startswith(text)


def test_text_is_exported_as_written_unless_xml_forbids_it(cli):
    source = "Paper\xa0colour\u200f \x01 cha\u0308nged & <to> * today\u2009!"
    cli("run", *write_corpus(frames(source, "Papier Farbe \x01 heute auf * geändert!")))
    assert source.replace("*", "{1}") in [each["source"] for each in records(cli, "--min-confidence", 0)]
    assert best_unit(cli)[0].findtext("tuv/seg") == source.replace("*", "{1}").replace("\x01", "\ufffd")
    assert "U+0001 by U+FFFD" in cli("export", "-o", "out.tmx", "--min-confidence", 0).stderr


def test_inline_tags_stay_elements(cli):
    bold, image = (
        '<bpt i="1" x="1" type="bold">&lt;b&gt;</bpt>*<ept i="1">&lt;/b&gt;</ept>',
        '<ph x="2">&lt;img/&gt;</ph>',
    )
    sides = f"Paper colour changed to {bold} today {image}", f"Papier Farbe heute auf {bold} geändert {image}"
    unit = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="de"><seg>{}</seg></tuv></tu>'
    body = "".join(unit.format(*pair) for pair in frames(*sides))
    Path("a.tmx").write_text(f'<tmx version="1.4"><header srclang="en"/><body>{body}</body></tmx>', "utf-8")
    cli("run", "a.tmx")
    assert best_unit(cli)[1] == [side.replace("*", "{1}") for side in sides]


def test_help_text_gives_valid_tmx(cli, samples):
    cli("run", samples.help, "-s", "en")
    for options in [], ["--placeholders"]:
        cli("export", "-o", "out.tmx", "--min-confidence", 0, *options)
        exported = etree.parse("out.tmx")
        etree.DTD(samples.formats / "tmx14.dtd").assertValid(exported)
        assert exported.find(".//seg") is not None
