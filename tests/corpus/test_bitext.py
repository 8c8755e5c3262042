import pytest

from tmplx.corpus.bitext import BLANK, LONG, LONGEST, MINED, REPEATED, UNEVEN, UNTRANSLATED, prepare
from tmplx.corpus.pair import Pair, Tag


@pytest.mark.parametrize(
    ("pair", "verdict"),
    [
        (Pair("Open it", "Aufmachen"), MINED),
        (Pair("Unlock it", "Öffnen"), MINED),
        (Pair("Open it", "Öffnen"), REPEATED),
        (Pair("OPEN\xa0 it", "O\u0308ffnen"), REPEATED),
        (Pair("", "leer"), BLANK),
        (Pair("empty", " "), BLANK),
        (Pair("empty", "<1/>", target_tags={"<1/>": Tag()}), BLANK),
        (Pair("a " * LONGEST, "b " * LONGEST), MINED),
        (Pair("a " * LONGEST, "b " * (LONGEST + 1)), LONG),
        (Pair("Status: Online", "status : online"), UNTRANSLATED),
        (Pair("10 KB", "10 kB"), MINED),
        (Pair("ls -R", "ls -r"), MINED),
        (Pair("OK", "Einverstanden, weiter"), MINED),
        (Pair("OK", "Dieser Satz gehört ganz offensichtlich zu einer anderen Zeile."), UNEVEN),
        (Pair("The configuration file could not be opened for reading.", "无法读取配置文件。"), MINED),
    ],
)
def test_why_a_pair_is_left_out(pair, verdict):
    bitext = prepare([Pair("Open it", "Öffnen"), pair, Pair("Shut", "Zu")])
    assert bitext.verdicts.tolist() == [MINED, verdict, MINED]
    assert bitext.numbers.tolist() == ([1, 2, 3] if verdict == MINED else [1, 3])
    assert bitext.source.spans_of(len(bitext.numbers) - 1) == [[0, 4]]
    assert bitext.target.vocabulary[bitext.target.tokens.values[-1]] == "zu"


@pytest.mark.parametrize(
    ("source", "target", "one", "other"),
    [
        ("Pass {} first", "Zuerst {} angeben", "-r", "-R"),
        ("Print {} here", "Hier {} ausgeben", "%x", "%X"),
        ("It draws 3 {}", "Es braucht 3 {}", "mW", "MW"),
        ("It takes 3 {}", "Es dauert 3 {}", "s", "S"),
        ("It holds 3 {}", "Es fasst 3 {}", "cm³", "cm3"),
        ("Ask {} now", "Jetzt {} fragen", "it", "IT"),
        ("Call {} now", "Jetzt {} aufrufen", "getName", "getname"),
        ("The fine", "Die {}", "Buße", "Busse"),
    ],
)
def test_spelling_that_carries_meaning_makes_another_pair(source, target, one, other):
    pairs = [Pair(source.format(word), target.format(word)) for word in (one, other, other, one)]
    assert prepare(pairs).verdicts.tolist() == [MINED, MINED, REPEATED, REPEATED]


def test_capitals_of_a_heading_do_not():
    pairs = [Pair("Server log size", "Server: Größe"), Pair("server Log Size", "server: größe")]
    assert prepare(pairs).verdicts.tolist() == [MINED, REPEATED]
