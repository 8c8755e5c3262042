"""The generaliser alone, on pairs with correct links. The two news examples are from Elita (2007)."""

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tmplx
from tmplx.corpus.pair import Pair
from tmplx.corpus.text import tokens_of
from tmplx.pipeline.aligned import GivenLinks
from tmplx.pipeline.settings import Settings
from tmplx.pipeline.stages import Pipeline
from tmplx.templates.annotate.flags import CONTENT, FLAGS
from tmplx.templates.generalise import outcomes
from tmplx.templates.generalise.common_words import ABSENT, MOVED, match_words
from tmplx.templates.pattern import WHOLE

GERMAN = {"language": "de", "target_language": "en"}


def linked(source, target, links):
    """Links are written as words. A repeated word takes a ' for each earlier use."""

    def place(word, text):
        return [k for k, token in enumerate(tokens_of(text)) if token == word.rstrip("'")][word.count("'")]

    ends = (link.split("=") for link in links.split())
    return source, target, " ".join(f"{place(left, source)}-{place(right, target)}" for left, right in ends)


def mined(rows, **settings):
    """The sentence templates of each pair, before any scoring, and the outcomes of the comparisons."""
    chosen = Settings(**settings)
    pipeline = Pipeline([Pair(*row[:2]) for row in rows], chosen, GivenLinks([row[2] for row in rows]))
    near = pipeline.segment_neighbours
    found, neighbours = pipeline.compare(near.sentence, near.neighbour), pipeline.neighbours
    patterns = [wording[:2] for wording in pipeline.written(found.cuts)]
    passing, by_pair = neighbours.passing(chosen.cw, chosen.oc), [set() for _ in rows]
    for comparison, template in zip(found.origin_comparison, found.origin_template, strict=True):
        if passing[comparison] and found.cuts.scope[template] == WHOLE:
            by_pair[neighbours.sentence[comparison]].add(patterns[template])
    return by_pair, found.outcomes[passing].tolist()


def wage_conflict(more=""):
    return [
        linked(
            "Wage conflict in retail business grows",
            "Tarifkonflikt im Einzelhandel weitet sich aus",
            f"Wage=Tarifkonflikt conflict=Tarifkonflikt in=im retail=Einzelhandel grows=weitet grows=aus {more}",
        ),
        linked(
            "The conflict in the wage negotiations in the retail industry has extended to North Rhine Westphalia.",
            "Der Tarifkonflikt im Einzelhandel hat sich auf Nordrhein - Westfalen ausgeweitet .",
            "The=Der conflict=Tarifkonflikt wage=Tarifkonflikt negotiations=Tarifkonflikt in'=im the'=im "
            "retail=Einzelhandel industry=Einzelhandel has=hat extended=ausgeweitet to=auf North=Nordrhein "
            "Rhine=Nordrhein Westphalia=Westfalen .=.",
        ),
    ]


TAX_REFORM = [
    linked(
        "The discussion around the envisaged major tax reform continues.",
        "Die Diskussion um die vorgesehene grosse Steuerreform dauert an.",
        "The=Die discussion=Diskussion around=um the=die envisaged=vorgesehene major=grosse tax=Steuerreform "
        "reform=Steuerreform continues=dauert continues=an .=.",
    ),
    linked(
        "The head of the FDP parliamentary group, Mr. Solms, however, has deviated from the FDP 's demand to enact "
        "the tax reform as early as 1998.",
        "Der FDP - Fraktionsvorsitzende im Bundestag, Solms, ist von der Forderung der Liberalen abgerueckt, die "
        "Steuerreform schon 1998 in Kraft zu setzen.",
        "The=Der head=Fraktionsvorsitzende FDP=FDP parliamentary=Bundestag group=Fraktionsvorsitzende Solms=Solms "
        "has=ist deviated=abgerueckt from=von the'=der FDP'=Liberalen demand=Forderung to=zu enact=in enact=Kraft "
        "enact=setzen the''=die tax=Steuerreform reform=Steuerreform early=schon 1998=1998",
    ),
]


def test_wage_conflict_gives_a_template_for_each_sentence():
    (short, long), _ = mined(wage_conflict())
    assert ("Wage conflict in retail {1}", "Tarifkonflikt im Einzelhandel {1a} sich {1b}") in short
    assert (
        "The conflict in the wage negotiations in the retail industry {1}.",
        "Der Tarifkonflikt im Einzelhandel {1a} sich {1b} .",
    ) in long


def test_a_word_that_shares_its_translation_with_a_common_word_stays():
    (short, _), _ = mined(wage_conflict("business=Einzelhandel"))
    assert ("Wage conflict in retail business {1}", "Tarifkonflikt im Einzelhandel {1a} sich {1b}") in short


def test_tax_reform_needs_a_lower_overlap():
    assert mined(TAX_REFORM) == ([set(), set()], [])
    (short, _), ends = mined(TAX_REFORM, oc=0.4)
    assert ("{1} tax reform {2}.", "{1} Steuerreform {2}.") in short
    assert ends == [outcomes.TEMPLATE, outcomes.AGREEMENT]


@pytest.mark.parametrize(("rows", "oc"), [(wage_conflict(), 0.5), (TAX_REFORM, 0.4)])
def test_both_sentences_keep_a_template_through_scoring(rows, oc):
    project = tmplx.extract([row[:2] for row in rows], alignments=[row[2] for row in rows], oc=oc)
    assert {number for template in project.templates() for number in template.examples} == {1, 2}


def test_variables_may_change_order():
    def row(verb, noun, german_verb, german_noun):
        links = f"could=konnte not=nicht {verb}={german_verb} file=Datei {noun}={german_noun}"
        return linked(f"could not {verb} file {noun}", f"konnte Datei {german_noun} nicht {german_verb}", links)

    found, _ = mined([row("open", "one", "öffnen", "eins"), row("read", "two", "lesen", "zwei")])
    assert ("could not {1} file {2}", "konnte Datei {2} nicht {1}") in found[0] & found[1]


def test_common_words_may_stand_in_another_order():
    (first, second), _ = mined(
        [
            linked(
                "Today prices rose sharply",
                "Heute stiegen Preise stark",
                "Today=Heute prices=Preise rose=stiegen sharply=stark",
            ),
            linked(
                "Prices rose slightly today",
                "Preise stiegen heute leicht",
                "Prices=Preise rose=stiegen slightly=leicht today=heute",
            ),
        ]
    )
    assert ("Today prices rose {1}", "Heute stiegen Preise {1}") in first
    assert ("Prices rose {1} today", "Preise stiegen heute {1}") in second


def test_a_variable_may_be_split_in_the_source():
    def row(stem, particle, verb):
        links = f"Der=The Zug=train {stem}={verb} {particle}={verb} heute=today"
        return linked(f"Der Zug {stem} heute {particle}", f"The train {verb} today", links)

    found, _ = mined([row("fährt", "los", "departs"), row("kommt", "zurück", "returns")], **GERMAN)
    assert ("Der Zug {1a} heute {1b}", "The train {1} today") in found[0] & found[1]


def test_a_gap_that_is_empty_in_one_sentence_grows():
    (short, long), _ = mined(
        [
            linked(
                "Please remove old files",
                "Bitte alte Dateien entfernen",
                "Please=Bitte remove=entfernen old=alte files=Dateien",
            ),
            linked(
                "Please remove old log files",
                "Bitte alte Log Dateien entfernen",
                "Please=Bitte remove=entfernen old=alte log=Log files=Dateien",
            ),
        ]
    )
    assert ("Please remove old {1}", "Bitte alte {1} entfernen") in short & long


def test_a_fixed_word_does_not_hide_in_a_compound():
    def row(word, compound):
        links = f"{word}={compound} settings={compound} for=für all=alle users=Benutzer"
        return linked(f"{word} settings for all users", f"{compound} für alle Benutzer", links)

    found, _ = mined([row("Print", "Druckeinstellungen"), row("Font", "Schrifteinstellungen")])
    assert found == [{("{1} for all users", "{1} für alle Benutzer")}] * 2


def test_brackets_and_full_stops_stay_out_of_variables_or_go_in_whole():
    links = "Close=Schließe this=dieses window=Fenster"
    (first, second), _ = mined(
        [
            linked(
                "Close this window (if open).",
                "Schließe dieses Fenster (falls offen).",
                f"{links} (=( if=falls open=offen )=) .=.",
            ),
            linked("Close this window now", "Schließe dieses Fenster jetzt", f"{links} now=jetzt"),
        ]
    )
    assert first == {("Close this window {1}.", "Schließe dieses Fenster {1}.")}
    assert ("Close this window {1}", "Schließe dieses Fenster {1}") in second


def test_sentences_that_differ_only_in_punctuation_give_nothing():
    rows = [
        linked(f"Save this file{end}", f"Sichere diese Datei{end}", "Save=Sichere this=diese file=Datei")
        for end in ".!"
    ]
    assert mined(rows) == ([set(), set()], [outcomes.SAME] * 2)


def test_words_without_links_give_no_variable():
    rows = [
        linked(f"Save this file {word}", "Sichere diese Datei", "Save=Sichere this=diese file=Datei")
        for word in ("now", "too")
    ]
    assert all("file" not in source for each in mined(rows)[0] for source, _ in each)


@numba.njit
def matched(own, flags, other, table, partners):
    match_words(own, flags, other, table, partners)


def longest_common(one, other):
    if not one or not other:
        return 0
    if one[0] == other[0]:
        return 1 + longest_common(one[1:], other[1:])
    return max(longest_common(one[1:], other), longest_common(one, other[1:]))


@given(*[st.lists(st.integers(0, 4), max_size=5)] * 2)
def test_matching_finds_a_longest_subsequence_and_then_the_moved_words(own, other):
    partners = np.zeros(len(own), np.int16)
    matched(
        np.array(own, np.int32),
        np.full(len(own), CONTENT, FLAGS),
        np.array(other, np.int32),
        np.zeros(99, np.int16),
        partners,
    )
    in_order = [(word, place) for word, place in zip(own, partners.tolist(), strict=True) if place >= 0]
    assert all(other[place] == word for word, place in in_order)
    assert [place for _, place in in_order] == sorted({place for _, place in in_order})
    assert len(in_order) == longest_common(own, other)
    assert sum(partners != ABSENT) == sum(min(own.count(word), other.count(word)) for word in set(own))
    assert set(partners[partners < 0]) <= {ABSENT, MOVED}
