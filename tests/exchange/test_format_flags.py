"""A filled PO file suits the format flags of its entries."""

import os
import random
import re
import shutil
import subprocess
from pathlib import Path

import polib
import pytest

import tmplx
from support.corpora import COLOURS
from tmplx.corpus.pair import Languages
from tmplx.exchange.documents.flags import SYNTAXES, format_flags, keeps_order, suits
from tmplx.exchange.documents.po import PoDocument

needs_msgfmt = pytest.mark.skipif(not shutil.which("msgfmt") and not os.environ.get("CI"), reason="needs gettext")

HEADER = {
    "Language": "de",
    "Content-Type": "text/plain; charset=UTF-8",
    "Plural-Forms": "nplurals=2; plural=n != 1;",
}
PERCENT = "%s %d %i %u %x %ld %5d %.2f %*d %.*s %% % %1$s %2$d %1$d %2$s %3$s %m %c %r %S %(a)s %(b)d %(a)d %,d %n %Id"
BRACES = "{} {0} {1} {2} {a} {b} {a:>4} {0:d} {a.b} {0,number} {0,choice,0#x|1#{1}} {{ }} { } ' ''"
DIGITS = "%1 %2 %3 %L1 %10 %n %Ln %% % <b> </b>"
PIECES = dict.fromkeys(SYNTAXES, f"{PERCENT} %<PRIu64> %@ %qs %< %> %<a>d %{{a}} %1% %2%") | {
    **dict.fromkeys(["python-brace-format", "java-format", "csharp-format", "perl-brace-format"], BRACES),
    **dict.fromkeys(["qt-format", "qt-plural-format", "kde-format", "kde-kuit-format"], DIGITS),
    **dict.fromkeys(["smalltalk-format", "ycp-format"], DIGITS),
    **dict.fromkeys(["lisp-format", "scheme-format"], "~a ~A ~d ~% ~ ~~ ~:p"),
    "sh-format": "$a ${a} $b $ $1 ${a:-b} $ä",
    "object-pascal-format": "%s %d %0:s %1:d %% %",
}


def catalogue(path, entries):
    file = polib.POFile(wrapwidth=0)
    file.metadata = HEADER
    file.extend(entries)
    file.save(str(path))
    return path


def faults(path):
    said = subprocess.run(["msgfmt", "-c", "--use-fuzzy", "-o", os.devnull, path], capture_output=True, text=True)
    return [line for line in said.stderr.splitlines() if "warning" not in line] if said.returncode else []


@needs_msgfmt
@pytest.mark.parametrize("flag", PIECES)
def test_what_suits_a_flag_passes_msgfmt(tmp_path, flag):
    draw, pieces, entries = random.Random(flag), PIECES[flag].split(), []
    for number in range(6000):
        source = draw.choices(pieces, k=draw.randint(0, 3))
        target = draw.sample(source, draw.randint(max(len(source) - 1, 0), len(source)))
        target += draw.choices(pieces, k=draw.randint(0, 2))
        source, target = (" ".join(["„", *side, "“"]) for side in (source, target))
        entry = {"msgctxt": str(number), "flags": [flag]}
        if suits(flag, source, target):
            entries.append(polib.POEntry(msgid=source, msgstr=target, **entry))
        elif suits(flag, source, target, strict=False):
            entries.append(polib.POEntry(msgid="a", msgid_plural=source, msgstr_plural={0: target, 1: source}, **entry))
    path = catalogue(tmp_path / "de.po", entries)
    lines = path.read_text("utf-8").splitlines()
    places = [int(found[1]) for fault in faults(path) if (found := re.search(r"\.po:(\d+):", fault))]
    assert [lines[place - 2 : place] for place in places[:8]] == []
    assert len(entries) > 300 and not faults(path)


@pytest.mark.parametrize(
    "flag, source, good, bad",
    [
        ("c-format", "%s has %5lu", "%2$lu in %1$s", "%lu in %s"),
        ("c-format", "%.*s: %<PRIu64>", "%3$<PRIu64>: %2$.*1$s", "%s: %<PRIu64>"),
        ("c-format", "%d%% of %s", "%Id %% von %s", "%d % von %s"),
        ("python-format", "%s has %d", "%s hat %i", "%2$d in %1$s"),
        ("python-format", "%(a)s has %(b)d", "%(b)d in %(a)s", "%(b)d in %(c)s"),
        ("python-brace-format", "{} has {:,}", "{1:,} in {0}", "{:,} in {}"),
        ("python-brace-format", "{} has {}", "{} hat {}", "{1} in {}"),
        ("java-format", "the {0}", "l''{0}", "l'{0}"),
        ("java-printf-format", "%,d on %s%n", "%2$s: %1$,d%n", "%s: %,d%n"),
        ("qt-format", "%L1 on %2", "%2: %L1", "%2: %1"),
        ("sh-format", "$a on $b", "${b}: $a", "$b: $c"),
        ("boost-format", "%1% on %2%", "%2%: %1%", "%1%"),
        ("future-format", "%v on {}", "%v auf {}", "{}: %v"),
    ],
)
def test_placeholders_are_compared_by_the_flag(flag, source, good, bad):
    assert suits(flag, source, good) and not suits(flag, source, bad)


def test_only_a_syntax_with_numbers_may_reorder(tmp_path):
    flags = ["c-format", "python-brace-format", "no-python-format", "python-format", "lua-format", "future-format"]
    path = catalogue(tmp_path / "de.po", [polib.POEntry(msgid=flag, flags=["no-wrap", flag]) for flag in flags])
    segments = PoDocument(path, Languages("en", "de"), None).segments
    assert [each.message.keeps_order for each in segments] == [False] * 3 + [True] * 3
    assert keeps_order(format_flags(["possible-python-format"]))


@needs_msgfmt
@pytest.mark.parametrize("options", [[], ["--guesses"]])
def test_a_filled_file_passes_msgfmt(cli, options):
    sent = [(f"Sent {n} letters to room {n + 300}.", f"An Raum {n + 300} gingen {n} Briefe.") for n in range(20, 40)]
    stored = [("Lost %s", "Verloren"), ("%s took %d", "%2$d nahm %1$s")]
    tmplx.extract([*COLOURS, *sent, *stored], folder=Path("project")).close()
    sources = {
        "c-format": ["Lost %s", "%s took %d", "Sent %d letters to room %s."],
        "python-format": ["%s took %d", "Sent %d letters to room %s.", "Sent %(n)d letters to room %(room)s."],
        "python-brace-format": ["Sent {} letters to room {}.", "Sent {n} letters to room {room}."],
        "java-printf-format": ["Sent %,d letters to room %s."],
        "qt-format": ["Sent %L1 letters to room %2."],
    }
    entries = [polib.POEntry(msgctxt=flag, msgid=text, flags=[flag]) for flag in sources for text in sources[flag]]
    catalogue("de.po", entries)
    said = cli("translate", "de.po", "-p", "project", "-o", "out.po", "--min-confidence", 0, *options).stderr
    assert faults("out.po") == []
    filled = {(entry.msgctxt, entry.msgid): entry.msgstr for entry in polib.pofile("out.po")}
    assert filled["c-format", "%s took %d"] == "%2$d nahm %1$s"
    assert filled["python-format", "%s took %d"] == filled["c-format", "Lost %s"] == ""
    assert re.search(r"\d whose placeholders would not suit the flag python-format", said)
