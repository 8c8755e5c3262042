"""`translate` on PO and XLIFF files. Each test gives all bytes that it expects."""

import gzip
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import polib
import pytest
from lxml import etree

import tmplx
from support.corpora import COLOURS

STORED = [
    ("Open", "Öffnen"),
    ("Close", "Schließen"),
    ("Price", "Preis in €"),
    ("%d file", "%d Datei"),
    ("%d files", "%d Dateien"),
    ('Say "hi"\tto C:\\temp\a', 'Sag "hallo"\tzu C:\\temp\a'),
    ("Cut & <paste>", "Schneiden & <einfügen>"),
    ("Press <1>Start</1> <2/> now", "Jetzt <2/> <1>Start</1> drücken"),
    ("Visit <1/> today", "Heute <1/> besuchen"),
    ("<1>Very <2>bold</2></1>", "<1>Sehr <2>fett</1></2>"),
    ("<1>Stop</1> here", "Hier </1>halten<1>"),
    ("<1>Lost</1> tag", "Verlorene Marke"),
    ("Left", "Links"),
    ("Left", "Übrig"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    tmplx.extract([*COLOURS, *STORED], folder=folder).close()
    return folder


@pytest.fixture
def fill(cli, folder):
    """The filled file, and what the command said."""

    def run(name, content, *options, output=None):
        output = Path(output or f"out{Path(name).suffix}")
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        said = cli("translate", name, "-p", folder, "-o", output, *options).stderr
        return output.read_bytes().decode() if isinstance(content, str) else output.read_bytes(), said

    return run


def header(charset="UTF-8", language="de", plurals="nplurals=2; plural=n != 1;"):
    fields = f"Language: {language}", f"Content-Type: text/plain; charset={charset}", f"Plural-Forms: {plurals}"
    return 'msgid ""\nmsgstr ""\n' + "".join(f'"{field}\\n"\n' for field in fields) + "\n"


def both(text):
    """A file before and after, from one text in which `«old|new»` stands for each change."""
    return [re.sub("«(.*?)\\|(.*?)»", side, text, flags=re.DOTALL) for side in (r"\1", r"\2")]


CATALOGUE = r"""# A remark with msgstr ""
#: a.c:1
«|#, fuzzy
»msgid "Open"
msgstr «""|"Öffnen"»

«|#, fuzzy
»msgctxt "door"
msgid   "Op"
  "en"
msgstr  «""
""|"Öffnen"»


#,«| fuzzy,» c-format
msgid "%d file"
msgid_plural "%d files"
msgstr[0] «""|"%d Datei"»
msgstr[1] «""|"%d Dateien"»

#, fuzzy
#~ msgid "Price"
#~ msgstr ""

#. Note
«|#, fuzzy
»#| msgid "Shut"
msgid "\nClose\n"
msgstr «""|""
"\n"
"Schließen\n"»

#, no-wrap, fuzzy
msgid "Open\n\n  Close"
msgstr «""|""
"Öffnen\n"
"\n"
"  Schließen"»

#, fuzzy
msgid "Close"
msgstr "Zu"

msgid "Open "
msgid_plural "Close "
msgstr[0] "Auf "
msgstr[1] ""

msgid "Left"
msgstr ""

msgid "xyzzy plugh"
msgstr ""

«|#, fuzzy
»msgid "Say \"hi\"\011to C:\\t\x65mp\a"
msgstr «""|"Sag \"hallo\"\tzu C:\\temp\a"»"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding, bom", [("UTF-8", ""), ("UTF-8", "\ufeff"), ("ISO-8859-1", ""), ("UTF-16BE", "\ufeff")]
)
def test_a_catalogue_changes_only_in_its_empty_entries(fill, newline, encoding, bom):
    before, after = (text.replace("\n", newline).encode(encoding) for text in both(bom + header(encoding) + CATALOGUE))
    result, said = fill("app.po", before)
    assert result == after
    assert "Filled 6 of 8 empty targets" in said and "1 with only a guess" in said
    assert "1 without a translation" in said and "2 already translated" in said
    assert fill("app.po", after)[0] == after


@pytest.mark.skipif(not shutil.which("msgfmt") and not os.environ.get("CI"), reason="needs gettext")
def test_msgfmt_takes_the_result_and_ships_none_of_it_unreviewed(fill):
    fill("app.po", both(header() + CATALOGUE.replace('"Price"', '"Old"'))[0])
    subprocess.run(["msgfmt", "--check", "--use-fuzzy", "out.po", "-o", "all.mo"], check=True)
    subprocess.run(["msgfmt", "--check", "out.po", "-o", "reviewed.mo"], check=True)
    assert polib.mofile("all.mo").find("\nClose\n").msgstr == "\nSchließen\n"
    assert [entry.msgid for entry in polib.mofile("reviewed.mo")] == ["Open "]


@pytest.mark.parametrize(
    "rule, forms",
    [
        ("nplurals=1; plural=0;", ["Dateien"]),
        ("nplurals=2; plural=n > 1;", ["Datei", "Dateien"]),
        ("nplurals=2; plural=n == 1;", ["Dateien", "Datei"]),
        ("nplurals=INTEGER; plural=EXPRESSION;", ["Datei", "Dateien"]),
    ],
)
def test_plural_forms_follow_the_header(fill, rule, forms):
    targets = "".join(f'msgstr[{number}] «""|"%d {form}"»\n' for number, form in enumerate(forms))
    before, after = both(f'{header(plurals=rule)}«|#, fuzzy\n»msgid "%d file"\nmsgid_plural "%d files"\n{targets}')
    assert fill("app.po", before)[0] == after


def test_a_charset_that_cannot_hold_a_translation(fill):
    before = header("ISO-8859-1") + 'msgid "Price"\nmsgstr ""\n'
    result, said = fill("app.po", before)
    assert result == before and "1 with characters that ISO-8859-1 lacks" in said


def test_a_gzipped_template(fill):
    before, after = both(header("CHARSET", "") + '«|#, fuzzy\n»msgid "Open"\nmsgstr «""|"Öffnen"»\n')
    result, said = fill("app.pot.gz", gzip.compress(before.encode()), output="de.po.gz")
    assert gzip.decompress(result).decode() == after and "names no charset" in said


def test_without_an_output_the_filled_file_is_printed(cli, folder):
    before, after = both('\ufeff«|#, fuzzy\r\n»msgid "Open"\r\nmsgstr «""|"Öffnen"»\r\n')
    Path("app.po").write_bytes(before.encode())
    assert cli("translate", "app.po", "-p", folder).stdout_bytes == after.encode()


def test_guesses_on_request_bear_a_mark(fill):
    before, after = both(header() + '«|#, fuzzy\n»msgid "\\nLeft"\nmsgstr «""|""\n"\\n"\n"[unsure 0.50] Übrig"»\n')
    assert fill("app.po", before, "--guesses")[0] == after


def xliff1(body, root="", languages='source-language="en-US" target-language="de"'):
    return (
        f'<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"{root}>\n'
        f'<file original="a" datatype="plaintext" {languages}><body>\n{body}\n</body></file></xliff>'
    )


def unit(inner, attributes=""):
    return f'<trans-unit id="1"{attributes}>{inner}</trans-unit>'


def xliff2(body, languages='srcLang="en" trgLang="de"'):
    root = f'<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" {languages}>'
    return f'{root}<file id="f"><unit id="u">{body}</unit></file></xliff>'


REVIEW = ' state="needs-review-translation" state-qualifier="leveraged-tm"'
INITIAL = ' state="initial" subState="tmplx:needs-review"'
OPEN = f"<source>Open</source>«|<target{REVIEW}>Öffnen</target>»"
TWO = '<source>Open Close</source><seg-source><g id="9"><mrk mtype="seg" mid="1">Open</mrk></g> <mrk mtype="seg" mid="2">Close</mrk></seg-source>'  # noqa: E501
FILLED = {
    "missing": xliff1(unit(f"\n\t<source>Open</source>«|\n\t<target{REVIEW}>Öffnen</target>»\n\t<note>n</note>\n")),
    "self-closed": xliff1(unit(f"<source>Open</source><target« /|{REVIEW}>Öffnen</target»>")),
    "with attributes": xliff1(
        unit(
            "<source>Open</source><target state = '«new|needs-review-translation»'\n xml:lang='de'"
            '«| state-qualifier="leveraged-tm"» ><!-- a > b -->« <![CDATA[]]>|Öffnen»</target >'
        )
    ),
    "markup as text": '<?xml version="1.0"?>\n<!DOCTYPE xliff [<!ENTITY o "O&#112;en"> <!-- it\'s <b> --> ]>\n'
    + xliff1(
        unit(f"<source>&o;</source>«|<target{REVIEW}>Öffnen</target>»", " resname='a>b'")
        + "<!-- <trans-unit> --><?tool <x> ?>"
        + unit(
            f"<source><![CDATA[Cut & <paste>]]></source>«|<target{REVIEW}>Schneiden &amp; &lt;einfügen&gt;</target>»"
        )
    ),
    "spaces": xliff1(
        unit(f'<source xml:space="preserve"> Open\n</source>«|<target xml:space="preserve"{REVIEW}> Öffnen\n</target>»')
    ),
    "prefixes": re.sub("<(/?)", r"<\1x:", xliff1(unit(OPEN))).replace("xmlns", "xmlns:x"),
    "alternatives": xliff1(unit(f"{OPEN}<alt-trans><source>Close</source><target/></alt-trans>")),
    "wrapping tags": xliff1(
        unit(
            "<source>Press <g id='7' ctype='bold'>Start</g> <x id='8' /> now</source>"
            f"«|<target{REVIEW}>Jetzt <x id='8' /> <g id='7' ctype='bold'>Start</g> drücken</target>»"
        )
    ),
    "native codes": xliff1(
        unit(
            '<source>Press <bpt id="1">&lt;b></bpt>Start<ept id="1">&#60;/b></ept> <ph id="2"><sub>a</sub></ph> now'
            f'</source>«|<target{REVIEW}>Jetzt <ph id="2"><sub>a</sub></ph> <bpt id="1">&lt;b></bpt>Start'
            '<ept id="1">&#60;/b></ept> drücken</target>»'
        )
    ),
    "protected text": xliff1(
        unit(
            '<source>Visit <mrk mtype="protected">red</mrk> today</source>'
            f'«|<target{REVIEW}>Heute <mrk mtype="protected">red</mrk> besuchen</target>»'
        )
    ),
    "segments": xliff1(
        unit(
            f'{TWO.replace("Close", "Left")}«|<target{REVIEW}><g id="9"><mrk mtype="seg" mid="1">Öffnen</mrk></g> '
            '<mrk mtype="seg" mid="2"></mrk></target>»'
        )
    ),
    "one segment of two": xliff1(
        unit(
            f'{TWO}<target«|{REVIEW}»><mrk mtype="seg" mid="1">Auf</mrk> <mrk mtype="seg" mid="2"«/|>Schließen</mrk»>'
            "</target>"
        )
    ),
    "Trados": xliff1(
        unit(
            f'{TWO}<target«|{REVIEW}»><mrk mtype="seg" mid="1"/><mrk mtype="seg" mid="2">«|Schließen»</mrk></target>'
            '<sdl:seg-defs><sdl:seg id="1" locked="true"/>'
            '<sdl:seg id="2"«| conf="Draft" origin="mt" origin-system="tmplx"»/></sdl:seg-defs>'
        ),
        ' xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0"',
    ),
    "memoQ": xliff1(
        unit(OPEN, ' mq:status="«NotStarted|PreTranslated»"') + unit("<source>Open</source>", ' mq:locked="locked"'),
        ' xmlns:mq="MQXliff"',
    ),
    "two languages": xliff1(
        f'{unit(OPEN)}</body></file><file source-language="en" target-language="fr"><body>'
        + unit("<source>Open</source>")
    ),
    "version 2": xliff2(
        f"<segment«|{INITIAL}»><source>Open</source>«|<target>Öffnen</target>»</segment>"
        "<ignorable><source> </source></ignorable>"
        '<segment state="final"><source>Close</source><target/></segment>'
        f'<segment id="s"«|{INITIAL}»><source>Press <pc id="1">Start</pc> <ph id="2"/> now</source>'
        '<target>«|Jetzt <ph id="2"/> <pc id="1">Start</pc> drücken»</target></segment>',
        'srcLang="en"«| trgLang="de"»',
    ),
    "control character": xliff2(
        f'<segment«|{INITIAL}»><source>Say "hi"\tto C:\\temp<cp hex="0007"/></source>'
        '«|<target>Sag "hallo"\tzu C:\\temp<cp hex="0007"/></target>»</segment>'
    ),
}


@pytest.mark.parametrize("case", FILLED)
def test_xliff_changes_only_in_its_empty_targets(fill, case):
    before, after = both(FILLED[case])
    assert fill("a.xlf", before)[0] == after
    assert fill("a.xlf", after)[0] == after
    etree.fromstring(after.encode())


@pytest.mark.parametrize(
    "encoding, bom", [("UTF-8", "\ufeff"), ("UTF-16LE", "\ufeff"), ("UTF-16BE", "\ufeff"), ("US-ASCII", "")]
)
def test_xliff_keeps_its_encoding_and_line_ends(fill, encoding, bom):
    declaration = f"{bom}<?xml version='1.0' encoding='{re.sub('[LB]E', '', encoding)}'?>\n"
    texts = both((declaration + FILLED["missing"]).replace("\n", "\r\n"))
    before, after = (text.encode(encoding, "xmlcharrefreplace") for text in texts)
    assert fill("a.xlf", before)[0] == after


@pytest.mark.parametrize(
    "content, reason",
    [
        (xliff1(unit("<source>Open</source>", ' translate="no"')), "locked"),
        (xliff1(f'<group translate="no">{unit("<source>Open</source>")}</group>'), "locked"),
        (xliff1(unit("<source>Open</source><target/>", ' approved="yes"')), "locked"),
        (xliff1(unit('<source>Open</source><target state="final"/>')), "locked"),
        (xliff1(unit('<source>Visit <x id="locked1" xid="lockTU_1"/> today</source>')), "locked"),
        (xliff2('<segment><source><sm id="m" translate="no"/>Open<em startRef="m"/></source></segment>'), "locked"),
        (xliff1(unit("<source>Open</source><target>Open</target>")), "already translated"),
        (xliff1(unit(f'{TWO}<target><mrk mtype="seg" mid="1">Auf</mrk></target>')), "missing from a target"),
        (xliff1(unit("<source>Left</source>")), "with only a guess"),
        (xliff1(unit('<source>Say "hi"\tto C:\\temp&#7;</source>')), "with characters that XML forbids"),
        (xliff1(unit('<source><g id="1">Very <g id="2">bold</g></g></source>')), "whose .* tag"),
        (xliff1(unit('<source><bx id="1"/>Stop<ex id="1"/> here</source>')), "whose .* tag"),
        (xliff1(unit('<source><g id="1">Lost</g> tag</source>')), "whose .* tag"),
        (
            xliff2(
                '<segment><source>Press <pc id="1" canReorder="firstNo">Start</pc> <ph id="2" canReorder="no"/> now'
                "</source></segment>"
            ),
            "whose .* tag",
        ),
    ],
)
def test_what_must_not_be_filled_is_counted(fill, content, reason):
    result, said = fill("a.xlf", content)
    assert result == content and re.search(f"1 {reason}", said)


def test_a_filled_template_gets_the_native_tags(fill):
    before, after = both(
        xliff1(
            unit(
                '<source>Paper colour changed to <x id="5"/> today.</source>«|<target'
                f'{REVIEW.replace("-tm", "-mt")}>Papier Farbe heute auf <x id="5"/> geändert.</target>»'
            )
        )
    )
    assert fill("a.xlf", before, "--min-confidence", 0)[0] == after


def test_other_outputs_hold_the_segments_that_were_empty(fill):
    content = both(FILLED["native codes"])[0].replace("</body>", unit("<source>Left</source>") + "</body>")
    records = [json.loads(line) for line in fill("a.xlf", content, output="a.jsonl")[0].splitlines()]
    assert [(each["target"], each["sure"], each["line"], each["id"]) for each in records] == [
        ("Jetzt <2/> <1>Start</1> drücken", True, 3, "1"),
        ("Übrig", False, 4, "1"),
    ]
    fill("a.xlf", content, output="a.tmx")
    (pair,) = tmplx.read("a.tmx")
    assert pair.target == records[0]["target"] and pair.target_tags["<1>"].code == "<b>"
    text = fill("a.po", 'msgid "Open\\nClose"\nmsgstr ""\n\nmsgid "Price"\nmsgstr "Preis"\n', output="a.txt")[0]
    assert text == "Öffnen Schließen\n"


@pytest.mark.parametrize(
    "name, content, options, message",
    [
        ("a.po", header(language="fr"), [], "into fr, but the project translates from en into de"),
        ("en.po", 'msgid "Öffnen"\nmsgstr ""\n', [], "into en, but"),
        ("a.xlf", xliff1(unit("<source>Auf</source>"), "", 'source-language="de" target-language="en"'), [], "from de"),
        ("a.po", 'msgid "Open"\nmsgstr "\n', [], "line 2: this is not valid PO"),
        ("a.po", 'msgid "Open"\nmsgstr ""\n\nmsgid "Close"\n', [], "line 4: this is not valid PO"),
        ("a.xlf", xliff1("")[:-9], [], "cut off"),
        ("a.xlf", "", [], "cut off"),
        ("a.xlf", '<!DOCTYPE xliff [<!ENTITY e "<x/>">]>' + xliff1(unit("<source>&e;</source>")), [], "entities"),
        ("a.xml", "<tmx/>", [], "is not XLIFF"),
        *((f"a.{kind}", "Open\n", [], "takes plain text") for kind in ("tmx", "tmx.gz", "XLSX", "csv", "mo", "html")),
        ("a.txt", header(), [], "holds XML or PO"),
        ("a", xliff1(""), [], "holds XML or PO"),
        ("a.txt", "Open\n", ["-o", "b.po"], "must end in .jsonl"),
        ("a.po", header(), ["-o", "b.xlf"], "must end in .po"),
        ("a.po", header(), ["-o", "a.po"], "is an input"),
        ("a.txt", "Open\n", ["--guesses"], "is for filling"),
    ],
)
def test_refusals(cli, folder, name, content, options, message):
    Path(name).write_text(content, "utf-8")
    assert message in cli("translate", name, "-p", folder, *options, code=2).stderr
    assert [path.name for path in Path().iterdir()] == [name] and Path(name).read_text("utf-8") == content
