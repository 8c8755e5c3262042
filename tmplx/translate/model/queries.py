"""New sentences and stored templates, in the numbers of a memory."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.corpus.text import Text, tokenise
from tmplx.corpus.tokens import NUMBER, PLACEHOLDER
from tmplx.templates.annotate.flags import SENTENCE
from tmplx.templates.annotate.tokens import token_flags
from tmplx.templates.annotate.units import find_units
from tmplx.templates.annotate.words import word_flags
from tmplx.templates.pattern import SCOPES, Wording
from tmplx.templates.score.evidence import signatures
from tmplx.templates.symbols import tokenise_patterns, typed_symbols
from tmplx.translate.model.memory import Lexicon
from tmplx.translate.model.spelling import FREE, Forms, cases, sentence_starts, spell, surroundings
from tmplx.translate.model.token_table import (
    ANY_NUMBER,
    ANY_PLACEHOLDER,
    UNKNOWN_WORD,
    TokenTable,
    ending_of,
    token_table,
)

USABLE, ACCEPTED, BARRED = range(3)
LIKELY_NAME = 0.5  # a word that is copied more often than not
CONFIDENCE_RANGE = 0.02, 0.98  # keeps the log odds of a reviewed template finite


class StoredTemplate(NamedTuple):
    """A template that translations may use, must use, or must not."""

    id: str
    wording: Wording
    confidence: float = 1.0
    status: int = USABLE


class TemplateTable(NamedTuple):
    """Stored templates as the kernels read them."""

    source: Ragged  # symbols
    target: Ragged  # a place in the token table, or a variable's symbol
    scopes: np.ndarray
    signatures: np.ndarray
    log_odds: np.ndarray
    statuses: np.ndarray


class Query(NamedTuple):
    """Tokens to translate."""

    tokens: np.ndarray
    flags: np.ndarray
    cases: np.ndarray
    copying: np.ndarray  # the probability that a token stays as it is because of where it stands, or 0
    first_place: int  # of these tokens in the token table

    def between(self, first: int, stop: int) -> "Query":
        cut = slice(first, stop)
        return Query(self.tokens[cut], self.flags[cut], self.cases[cut], self.copying[cut], self.first_place + first)


class Indexer:
    """Numbers new text. Forms and words that the corpus lacks get further numbers."""

    def __init__(self, lexicon: Lexicon, pretokenized: bool) -> None:
        self.lexicon, self.pretokenized = lexicon, pretokenized
        self.forms, self.vocabulary = Forms(lexicon.forms), Forms(lexicon.vocabulary)
        self.endings = Forms(lexicon.endings)

    def query(self, texts: Sequence[str], first_place: int) -> tuple[Query, TokenTable, Text, np.ndarray]:
        """All the texts end to end. Also the places at which further sentences begin within them."""
        text = tokenise(texts, self.pretokenized)
        language, ids = self.lexicon.languages.source, self._source_ids(text)
        flags = _flags(text, language, _known_or(self.lexicon.flags, ids, word_flags(text, language)))
        later_starts = np.flatnonzero(sentence_starts(text, flags))
        flags &= ~SENTENCE  # a sentence template must fit all that the search is given
        table = self._token_table(text, texts, flags)
        token_cases, around = (
            cases([self.forms.texts[form] for form in table.forms.tolist()]),
            surroundings(text, flags),
        )
        copying = self.lexicon.lexical.copying[around] * (around != FREE)
        return Query(ids[text.tokens.values], flags, token_cases, copying, first_place), table, text, later_starts

    def templates(self, templates: Sequence[StoredTemplate], first_place: int) -> tuple[TemplateTable, TokenTable]:
        wordings, language = [template.wording for template in templates], self.lexicon.languages.target
        source, _, source_variables = tokenise_patterns([each.source for each in wordings], self.pretokenized)
        target, sentences, target_variables = tokenise_patterns([each.target for each in wordings], self.pretokenized)
        source_slots = typed_symbols(Ragged(source_variables, source.tokens.starts), wordings)
        target_slots = typed_symbols(Ragged(target_variables, target.tokens.starts), wordings)
        table = self._token_table(target, sentences, _flags(target, language, word_flags(target, language)))
        firsts, forms = target.tokens.starts[:-1], table.forms.copy()
        forms[firsts] = _known_or(self.lexicon.inside, forms[firsts], forms[firsts])
        table.words[firsts] = _known_or(self.lexicon.words, forms[firsts], table.words[firsts])
        table.endings[firsts] = _known_or(self.lexicon.form_endings, forms[firsts], table.endings[firsts])
        symbols = Ragged(
            np.where(source_slots, source_slots, self._source_ids(source)[source.tokens.values]), source.tokens.starts
        )
        places = np.where(target_slots, target_slots, first_place + np.arange(len(forms))).astype(np.int32)
        confidence = np.array([template.confidence for template in templates]).clip(*CONFIDENCE_RANGE)
        statuses = np.array([template.status for template in templates], np.uint8)
        log_odds = np.log(confidence / (1 - confidence))
        scopes = np.array([SCOPES.index(each.scope) for each in wordings], np.uint8)
        indexed = TemplateTable(
            symbols, Ragged(places, target.tokens.starts), scopes, signatures(symbols), log_odds, statuses
        )
        return indexed, table._replace(forms=forms)

    def _source_ids(self, text: Text) -> np.ndarray:
        return np.fromiter(map(self.vocabulary.__getitem__, text.vocabulary), np.int32)

    def _token_table(self, text: Text, sentences: Sequence[str], flags: np.ndarray) -> TokenTable:
        spelling, kinds = spell(text, sentences, self.forms), text.kinds[text.tokens.values]
        words = _known_or(self.lexicon.words, spelling.forms, UNKNOWN_WORD)
        words[(words == UNKNOWN_WORD) & (kinds == PLACEHOLDER)] = ANY_PLACEHOLDER
        words[kinds == NUMBER] = ANY_NUMBER
        endings = _known_or(self.lexicon.form_endings, spelling.forms, -1)
        new = (ending_of(self.forms.texts[form]) for form in spelling.forms[endings < 0].tolist())
        endings[endings < 0] = [self.endings.get(ending, self.endings[" "]) for ending in new]
        return token_table(text, spelling, self.forms, words, endings, flags)


def _flags(text: Text, language: str, words: np.ndarray) -> np.ndarray:
    return token_flags(text, language, words, find_units(text, language).flags(len(text.spans)))


def _known_or(table: np.ndarray, ids: np.ndarray, other: np.ndarray | int) -> np.ndarray:
    found = np.full(len(ids), other, table.dtype)
    found[ids < len(table)] = table[ids[ids < len(table)]]
    return found
