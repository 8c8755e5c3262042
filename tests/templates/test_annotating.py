"""Units and their links, punctuation and segments."""

import numpy as np
import pytest

from support.glossed import pipeline
from tmplx.alignment.links import collect_links
from tmplx.corpus.pair import Languages
from tmplx.corpus.text import tokenise
from tmplx.templates.annotate.flags import BREAK, CLOSES, CODE, DATE, JOINT, NUMERIC, OPENS, SENTENCE
from tmplx.templates.annotate.prepared import with_units
from tmplx.templates.annotate.tokens import token_flags
from tmplx.templates.annotate.units import find_units
from tmplx.templates.annotate.words import word_flags
from tmplx.templates.pattern import SCOPES


def units(sentence, language="en"):
    text = tokenise([sentence])
    found = zip(*find_units(text, language), strict=True)
    return [(sentence[text.spans[begin, 0] : text.spans[end - 1, 1]], type) for begin, end, type in found]


NUMBERS = "5|4.4|1,000.50|1.000,50|10 000|45 000,50|10\xa0000|1 234 567,89|-5|−0,5|+3|±2|3-4|3–4|12:30|2nd|12a|1/2"
REFERENCES = "94/434/EC|1234/2007|98/725/CFSP|EU/1/02/123|A5-0123/2001|C-12/03|A.1|17.159.2"
PLACEHOLDERS = "%s|%2$s|%-10.3f|%(name)s|{0}|{name}|$HOME|--force|-f|%s.%s|%pB|https://example.org/a/1"


@pytest.mark.parametrize("unit", [*NUMBERS.split("|"), *REFERENCES.split("|")])
@pytest.mark.parametrize("around", ["*", "We take * today.", "Look (*), please"])
def test_a_number_or_reference_is_one_unit(unit, around):
    assert units(around.replace("*", unit)) == [(unit, NUMERIC)]


@pytest.mark.parametrize("unit", PLACEHOLDERS.split("|"))
def test_a_placeholder_is_one_unit(unit):
    assert units(f"We take {unit} today.") == [(unit, CODE)]


DATES = {
    "en": "31 December 2002|December 31, 2002|1st May 2004|5 May|May 2004|3 Dec. 2002|2002-12-31|31/12/2002",
    "de": "31. Dezember 2002|1. März|März 2004|3. Dez. 2002|31.12.2002",
    "fr": "31 décembre 2002|1er août 2004|février 2004",
    "es": "5 de mayo de 2004|mayo de 2004",
    "it": "31 dicembre 2002",
    "pl": "31 grudnia 2002",
    "ru": "31 декабря 2002",
    "xx": "31.12.2002|2002-12-31",
}


@pytest.mark.parametrize(("language", "date"), [(key, each) for key in DATES for each in DATES[key].split("|")])
def test_a_date_is_one_unit(language, date):
    assert units(f"Stamp: {date}, stamp", language) == [(date, DATE)]


@pytest.mark.parametrize(
    ("sentence", "numbers"),
    [
        ("Use UTF-8 with the TK-40 or x86", []),
        ("In May we march", []),
        ("Press <b>here</b> &amp; wait", []),
        ("Only 5 may be used", ["5"]),
        ("Take 2/day", ["2"]),
        ("Take 10 mg/ml", ["10"]),
        ("Items 1, 2 and 3.", ["1", "2", "3"]),
        ("Tray - 5", ["5"]),
        ("In 2002 100 came", ["2002", "100"]),
        ("Article 5(2)", ["5", "2"]),
    ],
)
def test_what_is_no_part_of_a_unit(sentence, numbers):
    assert units(sentence) == [(number, NUMERIC) for number in numbers]


def test_a_unit_ends_with_its_sentence():
    found = find_units(tokenise(["Room 10", "200 guests on 5", "May 2004"]), "en")
    assert (found.end - found.begin).tolist() == [1, 1, 1, 2]


def unit_links(source, target, given=""):
    """The places of the linked tokens, when each unit counts as one."""
    texts, links = (tokenise([source]), tokenise([target])), [link.split("-") for link in given.split()]
    ends = np.array([(0, *link) for link in links], int).reshape(-1, 3)
    corpus = with_units(texts, collect_links(*ends.T, 1), Languages("en", "de")).corpus
    return " ".join(f"{i}-{j}" for i, j in corpus.links.values.tolist())


@pytest.mark.parametrize(
    ("source", "target", "given", "expected"),
    [
        ("1,000.50", "1.000,50", "", "0-0"),
        ("10,000", "10 000", "", "0-0"),
        ("94/434/EC", "94/434/EG", "", "0-0"),
        ("December 31, 2002", "31. Dezember 2002", "", "0-0"),
        ("1 March 2002", "01.03.2002", "", "0-0"),
        ("1 March 2002", "1. April 2002", "0-0", ""),
        ("5", "6", "0-0", ""),
        ("5 of 7", "7 mit 5", "0-0 1-1 2-2", "0-2 1-1 2-0"),
        ("5 and 5", "5 und 5", "", "0-0 2-2"),
        ("5 days", "5 Tage", "0-1 1-0 1-1", "0-0 1-1"),
        ("5 days", "fünf Tage", "0-0 1-1", "0-0 1-1"),
        ("%s in %d", "%d mit %s", "0-0 2-2", "0-2 2-0"),
        ("%s in %s", "%s mit %s", "0-2 2-0", "0-0 2-2"),
        ("%s in %s", "%2$s mit %1$s", "0-0 2-2", "0-2 2-0"),
        ("{a} in {b}", "{b} mit {a}", "", "0-2 2-0"),
    ],
)
def test_units_are_linked_by_their_values(source, target, given, expected):
    assert unit_links(source, target, given) == expected


@pytest.mark.parametrize(
    ("flag", "marked"),
    [
        (BREAK, "Wait⟨,⟩ then go⟨:⟩ now⟨;⟩ or never⟨!⟩"),
        (BREAK, "Rest ⟨(⟩if tired⟨)⟩ ⟨–⟩ later"),
        (BREAK, "Open file(s) under Article 5(2) at 12:30 in a.conf"),
        (BREAK, 'Choose "Save, then quit" e.g. today⟨.⟩'),
        (BREAK, "On December 31, 2002⟨,⟩ we left"),
        (SENTENCE, "It stopped. ⟨Try⟩ again! ⟨Why⟩ not? ⟨Go⟩"),
        (SENTENCE, "Ask J. Smith. then wait: Now edit a.Conf"),
        (SENTENCE, 'He said "Stop. Now" twice'),
        (SENTENCE, "打开。⟨关⟩闭。"),
        (JOINT, "Stop breast⟨-⟩feeding - and⟨/⟩or edit pg_hba⟨.⟩conf."),
        (OPENS, "⟨(⟩a) ⟨[⟩b] ⟨„⟩c“ ⟨“⟩d” ⟨'⟩e' ⟨<b>⟩f</b> <br>"),
        (CLOSES, "(a⟨)⟩ [b⟨]⟩ „c⟨“⟩ “d⟨”⟩ »e⟨«⟩ <1>f⟨</1>⟩"),
        (OPENS | CLOSES, "The users' files don't open"),
    ],
)
def test_what_punctuation_does_where_it_stands(flag, marked):
    sentence = marked.replace("⟨", "").replace("⟩", "")
    text = tokenise([sentence])
    flags = token_flags(text, "en", word_flags(text, "en"), find_units(text, "en").flags(len(text.spans)))
    for begin, end in text.spans[flags & flag > 0][::-1].tolist():
        sentence = f"{sentence[:begin]}⟨{sentence[begin:end]}⟩{sentence[end:]}"
    assert sentence == marked


def segments(*pairs):
    """Each as `scope: source | target`."""
    mined = pipeline(pairs)
    found, texts = mined.segments, mined.prepared.texts

    def written(side, k):
        begin, end = (edges[k] for edges in found[2 + side])
        return mined.pairs[found.pair[k]][side][texts[side].spans[begin, 0] : texts[side].spans[end - 1, 1]]

    return [f"{SCOPES[scope]}: {written(0, k)} | {written(1, k)}" for k, scope in enumerate(found.scope)]


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        (
            "Printers need paper. | Drucker brauchen Papier.",
            ["sentence: Printers need paper. | Drucker brauchen Papier."],
        ),
        (
            "Printers need paper. Lamps give light. | Drucker brauchen Papier. Lampen geben Licht.",
            [
                "sentence: Printers need paper. | Drucker brauchen Papier.",
                "sentence: Lamps give light. | Lampen geben Licht.",
            ],
        ),
        (
            "Figure 17. Lamps give light. | Abbildung 17. Lampen geben Licht.",
            [
                "sentence: Figure 17. Lamps give light. | Abbildung 17. Lampen geben Licht.",
                "part: Lamps give light | Lampen geben Licht",
            ],
        ),
        (
            "Printers need paper. Lamps give light. | Drucker brauchen Papier und~ Lampen geben Licht.",
            ["sentence: Printers need paper. Lamps give light. | Drucker brauchen Papier und Lampen geben Licht."],
        ),
    ],
    ids=["one", "two", "too short", "merged in the target"],
)
def test_a_pair_is_divided_into_its_sentences(pair, expected):
    assert segments(pair) == expected


@pytest.mark.parametrize(
    ("pair", "clauses"),
    [
        (
            "When paper jams, open tray two. | Wenn Papier klemmt, öffne Fach zwei.",
            ["When paper jams | Wenn Papier klemmt", "open tray two | öffne Fach zwei"],
        ),
        ("Rest (see section 4.2). | Ruhe (siehe Abschnitt 4.2).", ["see section 4.2 | siehe Abschnitt 4.2"]),
        (
            "Open tray two, when paper jams. | Wenn~when Papier~paper klemmt~jams, öffne Fach zwei.",
            ["Open tray two | öffne Fach zwei", "when paper jams | Wenn Papier klemmt"],
        ),
        ("When paper jams, open tray two. | Wenn Papier klemmt öffne Fach zwei.", []),
        ("When paper jams, open tray two. | Wenn Fach~tray klemmt, öffne Papier~paper zwei.", []),
    ],
    ids=["two", "too short", "reordered", "no comma in the target", "crossing links"],
)
def test_a_clause_is_a_segment_where_punctuation_and_links_agree(pair, clauses):
    whole, *parts = segments(pair)
    assert whole.startswith("sentence") and parts == [f"part: {clause}" for clause in clauses]


def test_a_repeated_clause_counts_once_unless_its_number_differs():
    starts = [("Rest", "Ruhe", 4), ("Wait", "Warte", 4), ("Stop", "Halt", 5)]
    found = segments(*(f"{en} (see section {n}). | {de} (siehe Abschnitt {n})." for en, de, n in starts))
    assert [each for each in found if each.startswith("part")] == [
        f"part: see section {n} | siehe Abschnitt {n}" for n in (4, 5)
    ]
