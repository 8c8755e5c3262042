"""What is known of a word wherever it stands: from its spelling, from the corpus, and from the language's lists."""

import numpy as np

from tmplx.corpus.text import Text
from tmplx.corpus.tokens import PUNCTUATION, WORD
from tmplx.templates.annotate.flags import (
    ABBREVIATION,
    CLOSED_CLASS,
    CONTENT,
    COPIED,
    DETERMINER,
    FLAGS,
    FUNCTION,
    PREPOSITION,
    PUNCT,
)
from tmplx.templates.annotate.lexical_statistics import tally
from tmplx.templates.annotate.punctuation import STOPS, among, sign_flags
from tmplx.templates.annotate.word_classes import listed_words

LONGEST_FUNCTION_WORD = 4  # letters; longer frequent words are mostly a corpus's own terms
FREQUENT = 0.0005  # of all tokens: about the 200 commonest words of a text
FINAL_SHARE = 0.06  # of a function word's uses may end a phrase, as in "to log in."
FEWEST_FOLLOWERS = 5  # different words; in a large corpus, the root of a word's uses times
FOLLOWER_GROWTH = 1.2
LONGEST_ABBREVIATION = 4  # letters: bzw., Abs., vgl.
DOTTED = 0.9  # of an abbreviation's uses are before a full stop; the rest are slips


def word_flags(text: Text, language: str) -> np.ndarray:
    """For each entry of the vocabulary."""
    flags = np.where(text.kinds == PUNCTUATION, PUNCT, np.where(text.kinds == WORD, 0, COPIED)).astype(FLAGS)
    # Bytes, because one character is a whole word in Chinese.
    sizes = np.array([len(word.encode(errors="replace")) for word in text.vocabulary], np.int64)
    flags[(text.kinds == WORD) & (sizes > 2)] = CONTENT
    listed, classes = listed_words(language), np.zeros_like(flags)
    ids = {word: number for number, word in enumerate(text.vocabulary)}
    for flag, words in listed.items():
        classes[[ids[word] for word in words if word in ids]] |= flag
    leaning = leaning_words(text, 0, LONGEST_FUNCTION_WORD)
    if PREPOSITION not in listed:
        classes[leaning] |= PREPOSITION  # most are; articles are told apart by their links
    flags[(classes & (DETERMINER | PREPOSITION) > 0) | leaning & ((classes & CLOSED_CLASS > 0) | (flags == 0))] = (
        FUNCTION
    )
    return flags | classes | sign_flags(text) | _abbreviations(text) * ABBREVIATION


def _abbreviations(text: Text) -> np.ndarray:
    """Single letters, and short words that nearly always have a full stop in the middle of a row."""
    tokens, rows, size = text.tokens.values, text.tokens, len(text.vocabulary)
    inner = np.roll(among(text, ".") & (rows.positions < rows.lengths[rows.owners] - 1), -1)
    uses, dotted = np.bincount(tokens, minlength=size), np.bincount(tokens[inner], minlength=size)
    lengths = np.fromiter(map(len, text.vocabulary), np.int64)
    usual = (lengths <= LONGEST_ABBREVIATION) & (dotted > 2) & (dotted >= DOTTED * uses)
    return (text.kinds == WORD) & ((lengths == 1) | usual)


def leaning_words(text: Text, tiny: int, short: int) -> np.ndarray:
    """Frequent words of at most `short` letters that many others follow and that, unless `tiny`, end no phrase."""
    tokens, size = text.tokens.values, len(text.vocabulary)
    uses = np.bincount(tokens, minlength=size)
    lengths = np.fromiter(map(len, text.vocabulary), np.int64)
    frequent = (text.kinds == WORD) & (lengths <= short) & (uses >= FREQUENT * len(tokens))
    stops = np.array([word in STOPS or word in ",)" for word in text.vocabulary], bool)
    last = np.append(stops[tokens[1:]], True)[: len(tokens)]
    last[text.tokens.starts[1:][text.tokens.lengths > 0] - 1] = True
    leaning = np.bincount(tokens[last], minlength=size) < FINAL_SHARE * uses
    places = np.flatnonzero(frequent[tokens] & ~last)
    places = places[text.kinds[tokens[places + 1]] == WORD]
    followers = np.bincount(tally(tokens[places], tokens[places + 1], size)[0] // size, minlength=size)
    varied = followers >= np.maximum(FEWEST_FOLLOWERS, FOLLOWER_GROWTH * np.sqrt(uses))
    return frequent & (leaning | (lengths <= tiny)) & varied
