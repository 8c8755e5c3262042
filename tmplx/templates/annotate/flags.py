"""What the corpus itself tells of each word, so that no language needs a word list."""

import re
from typing import NamedTuple

import numpy as np

from tmplx.alignment.links import Links, mirrored
from tmplx.compute.ragged import Ragged
from tmplx.corpus.text import Text
from tmplx.corpus.tokens import PUNCTUATION, WORD
from tmplx.templates.annotate.lexical_statistics import LexicalStatistics, lexical_statistics, tally
from tmplx.templates.annotate.particles import link_particles

PUNCT = 1
FUNCTION = 2  # short, frequent, and leaning on whatever follows: the, of, und
COPIED = 4  # a number or a placeholder
CONTENT = 8  # any other word of some length; a template must fix one
INFLECTED = 16  # shares its source word with other forms of itself: der, die, das
OPENS = 32  # a bracket, quotation mark or tag
CLOSES = 64
LINKED = 128
MISSED = 256  # without a link here, though it mostly has one
HYPHEN = 512
STOP = 1024  # ends a sentence or a clause
ORDERED = 2048  # a placeholder that a program fills by its position among the others: %s
CAPITAL = 4096
NOUN = 8192  # or adjective: it, or its translation, often follows an article
SAME = 16384  # linked to the same word, as a name is
JOINT = 32768  # a hyphen inside a word, with no space on either side
SINGLE_QUOTE = OPENS | CLOSES | HYPHEN  # until `settle_quotes`
WEAK = PUNCT | FUNCTION

INFLECTING = 0.45  # the chance of another form from which a word bends

_OPENING = re.compile(r"[(\[{]|<\d+>")
_CLOSING = re.compile(r"[)\]}]|</\d+>")
_POSITIONAL = re.compile(r"%[^$({]*[a-ln-z@]|\{\}")
_TAG = re.compile(r"<(/?)([a-z][\w:-]*)(?: .*[^/])?>")
QUOTES = frozenset("\"'`«»‹›„“”‚‘「」『』")
_STOPS = frozenset(".!?;:。।؟") | {"..."}


class Side(NamedTuple):
    tokens: np.ndarray
    starts: np.ndarray
    flags: np.ndarray  # of each token

    def take(self, rows: np.ndarray) -> "Side":
        return Side(*Ragged(self.tokens, self.starts).take(rows), Ragged(self.flags, self.starts).take(rows).values)


class Annotated(NamedTuple):
    """The corpus as the mining kernels see it."""

    source: Side
    target: Side
    links: Links

    def take(self, rows: np.ndarray) -> "Annotated":
        return Annotated(self.source.take(rows), self.target.take(rows), self.links.take(rows))


def link_places(annotated: Annotated) -> tuple[np.ndarray, np.ndarray]:
    pairs, (i, j) = annotated.links.owners, annotated.links.values.T
    return annotated.source.starts[pairs] + i, annotated.target.starts[pairs] + j


def annotate(source: Text, target: Text, links: Links) -> tuple[Annotated, LexicalStatistics]:
    above, below = word_flags(source)[source.tokens.values], word_flags(target)[target.tokens.values]
    for near, far, usual in ((source, target, below), (target, source, above)):
        links = mirrored(
            link_particles(near.tokens, far.tokens, links, usual & (PUNCT | COPIED) == 0, usual & STOP > 0)
        )
    left = source.tokens.starts[links.owners] + links.values[:, 0]
    right = target.tokens.starts[links.owners] + links.values[:, 1]
    words, tokens = source.tokens.values, target.tokens.values
    statistics = lexical_statistics(words[left], right, target)
    source_flags, target_flags = (
        _token_flags(source, above, left),
        _token_flags(target, below, right),
    )

    same = target.ids_in(source)[tokens[right]] == words[left]
    source_flags[left[same]] |= SAME
    target_flags[right[same]] |= SAME

    inflected = statistics.inflection >= INFLECTING
    articles = _leaning_words(target, 3, 6)[tokens] & (_means(tokens, statistics.inflection)[tokens] >= 0.5)
    target_flags[inflected] |= INFLECTED
    target_flags[articles] = target_flags[articles] & (LINKED | CAPITAL | MISSED) | FUNCTION | INFLECTED
    governed = np.roll(articles, 1) | (np.roll(articles, 2) & np.roll(inflected & ~target.capitals, 1))
    target_flags[(_means(tokens, governed)[tokens] > 0.12) & (target_flags & CONTENT > 0)] |= NOUN
    target_flags[np.roll(articles, 1) & ~target.capitals & (statistics.inflection >= INFLECTING / 2)] |= (
        INFLECTED  # an adjective
    )
    size = len(source.vocabulary)
    nouns = np.bincount(words[left], governed[right], size) > 0.12 * np.bincount(words[left], minlength=size)
    source_flags[nouns[words] & (source_flags & CONTENT > 0)] |= NOUN
    return Annotated(Side(*source.tokens, source_flags), Side(*target.tokens, target_flags), links), statistics


def _means(tokens: np.ndarray, amounts: np.ndarray) -> np.ndarray:
    return np.bincount(tokens, amounts) / np.maximum(np.bincount(tokens), 1)


def word_flags(text: Text) -> np.ndarray:
    """The marks that hold for a word wherever it stands."""
    flags = np.where(text.kinds == PUNCTUATION, PUNCT, np.where(text.kinds == WORD, 0, COPIED)).astype(np.uint16)
    # Bytes, because one character is a whole word in Chinese.
    sizes = np.array([len(word.encode(errors="replace")) for word in text.vocabulary], np.int64)
    flags[(text.kinds == WORD) & (sizes > 2)] = CONTENT
    flags[_leaning_words(text, 0, 4)] = FUNCTION
    signs = np.flatnonzero(text.kinds != WORD).tolist()
    closed = {tag[2] for sign in signs if (tag := _TAG.fullmatch(text.vocabulary[sign])) and tag[1]}
    for sign in signs:
        token = text.vocabulary[sign]
        if (tag := _TAG.fullmatch(token)) and tag[2] in closed:
            flags[sign] |= CLOSES if tag[1] else OPENS
        flags[sign] |= OPENS * bool(_OPENING.fullmatch(token)) | CLOSES * bool(_CLOSING.fullmatch(token))
        flags[sign] |= ORDERED * (len(token) < 9 and bool(_POSITIONAL.fullmatch(token)))
        flags[sign] |= (OPENS | CLOSES) * (token in QUOTES) | HYPHEN * (token in "-‐'‘‚") | STOP * (token in _STOPS)
    return flags


def settle_quotes(flags: np.ndarray, starts: np.ndarray) -> None:
    """Languages disagree on which mark opens a quotation, so in each sentence they open and close in turn.

    Single quotes that do not come in pairs are apostrophes.
    """
    singles = np.flatnonzero(flags & SINGLE_QUOTE == SINGLE_QUOTE)
    rows = np.searchsorted(starts, singles, "right")
    flags[singles] ^= np.where(np.bincount(rows)[rows] % 2, SINGLE_QUOTE, HYPHEN).astype(np.uint16)
    quotes = np.flatnonzero(flags & (OPENS | CLOSES) == OPENS | CLOSES)
    earlier = np.arange(len(quotes)) - np.searchsorted(quotes, starts[np.searchsorted(starts, quotes, "right") - 1])
    flags[quotes] ^= np.where(earlier % 2, OPENS, CLOSES).astype(np.uint16)


def _token_flags(text: Text, flags: np.ndarray, linked: np.ndarray) -> np.ndarray:
    tokens, size = text.tokens.values, len(text.vocabulary)
    settle_quotes(flags, text.tokens.starts)
    flags[linked] |= LINKED
    flags[text.capitals] |= CAPITAL
    touches = text.spans[1:, 0] == text.spans[:-1, 1]
    flags[1:-1][touches[1:] & touches[:-1] & (flags[1:-1] & HYPHEN > 0)] |= JOINT
    has_link = flags & LINKED > 0
    uses, links = np.bincount(tokens, minlength=size), np.bincount(tokens[has_link], minlength=size)
    mostly_linked = links + 1 > 0.72 * uses
    flags[~has_link & mostly_linked[tokens] & (flags & PUNCT == 0)] |= MISSED
    return flags


def _leaning_words(text: Text, tiny: int, short: int) -> np.ndarray:
    """Frequent words of at most `short` letters that many others follow and that, unless `tiny`, end no phrase."""
    tokens, size = text.tokens.values, len(text.vocabulary)
    uses = np.bincount(tokens, minlength=size)
    lengths = np.fromiter(map(len, text.vocabulary), np.int64)
    frequent = (text.kinds == WORD) & (lengths <= short) & (uses >= 0.0005 * len(tokens))
    stops = np.array([word in _STOPS or word in ",)" for word in text.vocabulary], bool)
    last = np.append(stops[tokens[1:]], True)[: len(tokens)]
    last[text.tokens.starts[1:][text.tokens.lengths > 0] - 1] = True
    leaning = np.bincount(tokens[last], minlength=size) < 0.06 * uses
    places = np.flatnonzero(frequent[tokens] & ~last)
    places = places[text.kinds[tokens[places + 1]] == WORD]
    followers = np.bincount(tally(tokens[places], tokens[places + 1], size)[0] // size, minlength=size)
    return frequent & (leaning | (lengths <= tiny)) & (followers >= np.maximum(5, 1.2 * np.sqrt(uses)))
