"""Giving every token of the corpus its flags."""

import re
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from tmplx.alignment.links import Links, collect_links, mirrored
from tmplx.corpus.pair import Languages
from tmplx.corpus.text import Text
from tmplx.corpus.tokens import WORD
from tmplx.templates.annotate.flags import (
    ABBREVIATION,
    CAPITAL,
    CLOSED_CLASS,
    CONTENT,
    COPIED,
    DETERMINER,
    FUNCTION,
    INFLECTED,
    LINKED,
    MISSED,
    NAME,
    NEGATION,
    NOUN,
    NUMERIC,
    PREPOSITION,
    PUNCT,
    SAME,
    SENTENCE,
    SERIAL,
    STOP,
    TRANSLATED,
    Annotated,
    Side,
    link_places,
)
from tmplx.templates.annotate.lexical_statistics import LexicalStatistics, lexical_statistics, means
from tmplx.templates.annotate.particles import link_particles
from tmplx.templates.annotate.punctuation import among, punctuate
from tmplx.templates.annotate.word_classes import calendar_names, determiners_agree, listed_words
from tmplx.templates.annotate.words import leaning_words, word_flags

INFLECTING = 0.45  # the probability of another form, from which a word counts as inflected: two forms, about as common
ARTICLE_LETTERS = 3, 6  # the longest that may also end a phrase (der, das), and the longest of all
NOMINAL = 0.12  # of a noun's uses follow an article; for other words it is a slip of the aligner
MOSTLY_LINKED = 0.72  # of a word's uses; articles and auxiliaries stay below this
NEGATING = 0.3  # of a word's links lead to a negation: "failed", "unable"
PROPER = 0.8  # of a name's uses have a capital
ROMAN = [
    tens + ones
    for tens in ("", "x", "xx")
    for ones in ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
    if len(tens + ones) > 1
]
COGNATE = 5  # letters, up to which two languages often have the same word: hand, arm
RARE = 5  # uses, up to which any copied word is taken for a name


class Annotation(NamedTuple):
    corpus: Annotated
    statistics: LexicalStatistics


def token_flags(text: Text, language: str, words: np.ndarray, units: np.ndarray) -> np.ndarray:
    """All that one language tells by itself. `words` has the `word_flags`, and `units` the flags of its units."""
    flags = words[text.tokens.values] | units
    flags[text.capitals] |= CAPITAL
    label = (flags & CAPITAL > 0) & np.roll(flags & NUMERIC > 0, -1) & (flags & NEGATION > 0)  # as in No 5
    flags[label] = CONTENT | CAPITAL | ABBREVIATION
    flags[_serial(text, language, flags)] |= SERIAL
    punctuate(text, flags)
    return flags


def _serial(text: Text, language: str, flags: np.ndarray) -> np.ndarray:
    names = calendar_names(language, "months") | calendar_names(language, "days")
    in_any_case = [word for word, (_, capital) in names.items() if not capital]
    letters = among(text, ascii_lowercase) & np.roll(flags & (CAPITAL | CONTENT | CLOSED_CLASS) == CAPITAL | CONTENT, 1)
    numbered = letters & (text.tokens.positions > 0) & ~text.touching | among(text, [*names, *ROMAN])
    return among(text, in_any_case) | numbered & text.capitals


def annotate(
    texts: tuple[Text, Text], units: tuple[np.ndarray, np.ndarray], links: Links, languages: Languages
) -> Annotation:
    """`units` has the flags of each side's units."""
    source, target = texts
    sides = [
        Side(*text.tokens, token_flags(text, language, word_flags(text, language), own))
        for text, language, own in zip(texts, languages, units, strict=True)
    ]
    links = _link_negations(Annotated(sides[0], sides[1], links))
    for near, far in (sides, sides[::-1]):
        links = mirrored(link_particles(near.rows, far.rows, links, ~far.has(PUNCT | COPIED), far.has(STOP)))
    corpus = Annotated(sides[0], sides[1], links)
    i, j = link_places(corpus)
    same = target.ids_in(source)[corpus.target.tokens[j]] == corpus.source.tokens[i]
    negating = corpus.target.has(NEGATION)[j], corpus.source.has(NEGATION)[i]
    for side, linked, negates in zip(sides, (i, j), negating, strict=True):
        _flag_links(side, linked, same, negates)
    corpus.source.flags[i[corpus.target.has(CONTENT)[j]]] |= TRANSLATED
    _flag_names(source, corpus, i[same], j[same])
    statistics = lexical_statistics(corpus.source.tokens[i], j, target)
    _flag_articles(target, languages.target, corpus.target, statistics.inflection)
    _flag_nouns(corpus)
    return Annotation(corpus, statistics)


def _link_negations(corpus: Annotated) -> Links:
    """The only negation of a sentence translates the only one of its translation, however rare the two words are."""
    rows = corpus.source.rows.sums(corpus.source.has(NEGATION)) == 1
    rows &= corpus.target.rows.sums(corpus.target.has(NEGATION)) == 1
    i, j = (side.rows.positions[side.has(NEGATION) & rows[side.rows.owners]] for side in corpus[:2])
    links = corpus.links
    return collect_links(
        np.append(links.owners, np.flatnonzero(rows)),
        np.append(links.values[:, 0], i),
        np.append(links.values[:, 1], j),
        links.size,
    )


def _flag_links(side: Side, linked: np.ndarray, same: np.ndarray, negates: np.ndarray) -> None:
    """For each link: its token on this side, and whether it leads to the same word, or to a negation."""
    tokens, flags = side.tokens, side.flags
    flags[linked] |= LINKED
    flags[linked[same]] |= SAME
    uses = np.bincount(tokens)
    mostly_linked = np.bincount(tokens, side.has(LINKED)) + 1 > MOSTLY_LINKED * uses
    flags[mostly_linked[tokens] & ~side.has(LINKED | PUNCT)] |= MISSED
    negating = np.bincount(tokens[linked], negates, len(uses)) >= NEGATING * (uses + 1)
    flags[linked[negates & negating[tokens[linked]]]] |= NEGATION


def _flag_names(source: Text, corpus: Annotated, i: np.ndarray, j: np.ndarray) -> None:
    """Of the links between equal words. "System" and "Index" are copied too, but are common and mostly lower-case."""
    tokens, size = corpus.source.tokens, len(source.vocabulary)
    coded = np.array([bool(re.search(r"[\d_]", word)) for word in source.vocabulary], bool)
    lengths = np.fromiter(map(len, source.vocabulary), np.int64)
    rare = (np.bincount(tokens, minlength=size) <= RARE) & (lengths > COGNATE)
    names = (source.kinds == WORD) & (coded | rare | (means(tokens, source.capitals, size) >= PROPER))
    named = names[tokens[i]] & (corpus.source.flags[i] & (CLOSED_CLASS | SERIAL) == 0)
    corpus.source.flags[i[named]] |= NAME
    corpus.target.flags[j[named]] |= NAME


def _flag_articles(target: Text, language: str, side: Side, inflection: np.ndarray) -> None:
    """Also the other target words that take their form from their neighbours."""
    tokens, flags = side.tokens, side.flags
    if DETERMINER not in listed_words(language):
        learned = leaning_words(target, *ARTICLE_LETTERS) & (
            means(tokens, inflection, len(target.vocabulary)) >= INFLECTING
        )
        flags[learned[tokens]] = flags[learned[tokens]] & ~(CONTENT | PREPOSITION) | FUNCTION | DETERMINER
    articles = side.has(DETERMINER)
    adjectives = np.roll(articles, 1) & ~side.has(CAPITAL) & (inflection >= INFLECTING / 2)
    flags[
        (inflection >= INFLECTING) & ~side.has(CLOSED_CLASS) | articles & determiners_agree(language) | adjectives
    ] |= INFLECTED


def _flag_nouns(corpus: Annotated) -> None:
    """Articles and capitals show the target's nouns and adjectives, and the links show which source tokens are."""
    (source, target, _), (i, j) = corpus, link_places(corpus)
    articles, inner = target.has(DETERMINER), (target.rows.positions > 0) & ~target.has(SENTENCE)
    governed = np.roll(articles, 1) | np.roll(articles, 2) & np.roll(target.has(INFLECTED) & ~target.has(CAPITAL), 1)
    capital, spellings = inner & target.has(CAPITAL), 2 * target.tokens + target.has(CAPITAL)
    nouns = (means(spellings, governed | capital, 0) > NOMINAL)[spellings] & (
        inner | ~target.has(CAPITAL) | _mostly(target.tokens[inner], capital[inner], target.tokens)
    )
    target.flags[nouns & _open_class(target)] |= NOUN

    telling = _open_class(target)[j]
    i, linked_to_noun = i[telling], target.has(NOUN)[j[telling]]
    nouns = _mostly(source.tokens[i], linked_to_noun, source.tokens)
    nouns[i] = False
    nouns[i[linked_to_noun]] = True
    source.flags[(nouns | np.roll(source.has(DETERMINER), 1)) & _open_class(source)] |= NOUN


def _mostly(words: np.ndarray, found: np.ndarray, asked: np.ndarray) -> np.ndarray:
    """For each of `asked`, whether something was found for most of its uses among `words`."""
    return (means(words, found, int(asked.max(initial=0)) + 1) > 0.5)[asked]


def _open_class(side: Side) -> np.ndarray:
    return side.has(CONTENT) & ~side.has(CLOSED_CLASS)
