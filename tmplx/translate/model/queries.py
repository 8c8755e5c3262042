"""New sentences and stored templates, in the numbers of a memory."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.corpus.text import Text, tokenise
from tmplx.corpus.tokens import NUMBER, PLACEHOLDER
from tmplx.templates.annotate.flags import settle_quotes, word_flags
from tmplx.templates.score.evidence import signatures
from tmplx.templates.symbols import tokenise_patterns
from tmplx.translate.model.memory import Lexicon
from tmplx.translate.model.spelling import Forms, cases, sentence_starts, spell, surroundings
from tmplx.translate.model.token_table import ANY_NUMBER, ANY_PLACEHOLDER, UNKNOWN_WORD, Script, ending_of, script_of

USABLE, ACCEPTED, BARRED = range(3)


class Entry(NamedTuple):
    """A template that translations may use, must use, or must not."""

    id: str
    source: str
    target: str
    confidence: float = 1.0
    standing: int = USABLE


class Book(NamedTuple):
    source: Ragged  # symbols
    target: Ragged  # a place in the script, or minus a variable's number
    signatures: np.ndarray
    odds: np.ndarray
    standings: np.ndarray


class Query(NamedTuple):
    """Tokens to translate."""

    tokens: np.ndarray
    flags: np.ndarray
    cases: np.ndarray
    copying: np.ndarray  # the chance that a token stays as it is because of where it stands, or 0
    first_place: int  # of these tokens in the script


class Reader:
    """Numbers new text. Forms and words that the corpus lacks get further numbers."""

    def __init__(self, lexicon: Lexicon, pretokenized: bool) -> None:
        self.lexicon, self.pretokenized = lexicon, pretokenized
        self.forms, self.vocabulary = Forms(lexicon.forms), Forms(lexicon.vocabulary)
        self.endings = Forms(lexicon.endings)

    def query(self, texts: Sequence[str], first_place: int) -> tuple[Query, Script, Text, np.ndarray]:
        """All the texts end to end. Also the places at which further sentences begin within them."""
        text = tokenise(texts, self.pretokenized)
        script, tokens = self._script(text, texts), self._source_ids(text)
        flags = _known_or(self.lexicon.flags, tokens, script.flags)
        settle_quotes(flags, text.tokens.starts)
        token_cases = cases([self.forms.texts[form] for form in script.forms.tolist()])
        settings = surroundings(text, flags, script.gaps)
        query = Query(
            tokens, flags, token_cases, self.lexicon.expectations.copying[settings] * (settings > 0), first_place
        )
        return (
            query,
            script._replace(flags=flags),
            text,
            np.flatnonzero(sentence_starts(text, script.gaps, token_cases)),
        )

    def book(self, entries: Sequence[Entry], first_place: int) -> tuple[Book, Script]:
        source, _, source_slots = tokenise_patterns([entry.source for entry in entries], self.pretokenized)
        target, sentences, target_slots = tokenise_patterns([entry.target for entry in entries], self.pretokenized)
        script = self._script(target, sentences)
        firsts, forms = target.tokens.starts[:-1], script.forms.copy()
        forms[firsts] = _known_or(self.lexicon.inside, forms[firsts], forms[firsts])
        script.words[firsts] = _known_or(self.lexicon.words, forms[firsts], script.words[firsts])
        script.endings[firsts] = _known_or(self.lexicon.form_endings, forms[firsts], script.endings[firsts])
        symbols = Ragged(np.where(source_slots, -source_slots, self._source_ids(source)), source.tokens.starts)
        places = np.where(target_slots, -target_slots, first_place + np.arange(len(forms))).astype(np.int32)
        confidence = np.array([entry.confidence for entry in entries]).clip(0.02, 0.98)
        standings = np.array([entry.standing for entry in entries], np.uint8)
        odds = np.log(confidence / (1 - confidence))
        book = Book(symbols, Ragged(places, target.tokens.starts), signatures(symbols), odds, standings)
        return book, script._replace(forms=forms)

    def _source_ids(self, text: Text) -> np.ndarray:
        return np.fromiter(map(self.vocabulary.__getitem__, text.vocabulary), np.int32)[text.tokens.values]

    def _script(self, text: Text, sentences: Sequence[str]) -> Script:
        spelling, kinds = spell(text, sentences, self.forms), text.kinds[text.tokens.values]
        words = _known_or(self.lexicon.words, spelling.forms, UNKNOWN_WORD)
        words[(words == UNKNOWN_WORD) & (kinds == PLACEHOLDER)] = ANY_PLACEHOLDER
        words[kinds == NUMBER] = ANY_NUMBER
        endings = _known_or(self.lexicon.form_endings, spelling.forms, -1)
        new = (ending_of(self.forms.texts[form]) for form in spelling.forms[endings < 0].tolist())
        endings[endings < 0] = [self.endings.get(ending, self.endings[" "]) for ending in new]
        return script_of(text, spelling, self.forms, words, endings, word_flags(text)[text.tokens.values])


def _known_or(table: np.ndarray, ids: np.ndarray, other: np.ndarray | int) -> np.ndarray:
    found = np.full(len(ids), other, table.dtype)
    found[ids < len(table)] = table[ids[ids < len(table)]]
    return found
