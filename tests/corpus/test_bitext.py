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
        (Pair("Status: OK", "status : ok"), UNTRANSLATED),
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
