"""New sentences and stored templates, in the numbers of a memory."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.corpus.placeholders import numbered
from tmplx.corpus.text import Text, tokenise
from tmplx.corpus.tokens import NUMBER, PLACEHOLDER, fold
from tmplx.templates.annotate.flags import COPIED, JOINT, ORDERED, SENTENCE
from tmplx.templates.annotate.tokens import token_flags
from tmplx.templates.annotate.units import find_units
from tmplx.templates.annotate.words import word_flags
from tmplx.templates.pattern import SCOPES, Wording
from tmplx.templates.score.evidence import signatures
from tmplx.templates.symbols import as_matched, tokenise_patterns, typed_symbols
from tmplx.translate.conventions.dates import convert_dates
from tmplx.translate.conventions.given import Given
from tmplx.translate.conventions.letter_case import LONGEST_SYMBOL, in_capitals, symbols
from tmplx.translate.conventions.numbers import SIGNS, convert_numbers, with_signs
from tmplx.translate.model.memory import LONGEST_PHRASE, Lexicon
from tmplx.translate.model.spelling import DOTTED, FREE, Forms, cases, sentence_starts, spell, surroundings
from tmplx.translate.model.token_table import (
    ANY_NUMBER,
    ANY_PLACEHOLDER,
    UNKNOWN_WORD,
    TokenTable,
    ending_of,
    hash_of,
    token_table,
)
from tmplx.translate.translation import Message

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
    given: np.ndarray  # where a run with a given translation begins, its length; -1 within it; else 0
    movable: np.ndarray  # whether a placeholder can be numbered
    first_place: int  # of these tokens in the token table

    def between(self, first: int, stop: int) -> "Query":
        return Query._make([*(column[first:stop] for column in self[:-1]), self.first_place + first])


class NewText(NamedTuple):
    """All the texts to translate, end to end."""

    query: Query
    table: TokenTable
    text: Text
    forms: list[str]  # of its tokens
    symbols: np.ndarray  # whether each keeps its letter case
    later_starts: np.ndarray  # the places at which further sentences begin within a text


class Indexer:
    """Numbers new text. Forms and words that the corpus lacks get further numbers."""

    def __init__(self, lexicon: Lexicon, pretokenized: bool) -> None:
        self.lexicon, self.pretokenized = lexicon, pretokenized
        self.forms, self.vocabulary = Forms(lexicon.forms), Forms(lexicon.vocabulary)
        self.endings, self.symbols = Forms(lexicon.endings), frozenset(lexicon.symbols)

    def query(self, messages: Sequence[Message], first_place: int, terms: Sequence[Sequence[Given]] = ()) -> NewText:
        """The `terms` of each message have their tokens counted within it."""
        texts, lexicon = [message.text for message in messages], self.lexicon
        text = tokenise(texts, self.pretokenized)
        language, ids = lexicon.languages.source, self._source_ids(text)
        flags = flags_of(text, language, _known_or(lexicon.flags, ids, word_flags(text, language)))
        later_starts = np.flatnonzero(sentence_starts(text, flags))
        table, around = self._token_table(text, texts, flags), surroundings(text, flags)
        forms, tokens = [self.forms.texts[form] for form in table.forms.tolist()], ids[text.tokens.values]
        marked = symbols(text, flags, forms)

        # No stored text may stand for a term, nor for a symbol that the corpus has only in another case.
        apart = [
            Given(place, place + 1, forms[place])
            for place in np.flatnonzero(marked & ~in_capitals(text, marked, forms)[text.tokens.owners]).tolist()
            if len(forms[place]) <= LONGEST_SYMBOL
            and forms[place] not in self.symbols
            and not flags[place] & COPIED
            and tokens[place] < len(lexicon.flags)
        ]
        for start, own in zip(text.tokens.starts.tolist(), terms, strict=False):
            apart += (Given(start + term.first, start + term.stop, term.text) for term in own)
        for each in apart:
            tokens[each.first : each.stop] = self.vocabulary["\0"]
        converted = [
            *convert_dates(text, flags, texts, lexicon.languages, lexicon.dates),
            *with_signs(convert_numbers(text, flags, language, lexicon.numbers), flags, forms),
        ]
        given = self._give(table, [*apart, *converted, *_inner_dots(flags, forms, around)])

        movable = np.zeros(len(flags), bool)
        for place in np.flatnonzero(flags & ORDERED).tolist():
            movable[place] = bool(numbered(forms[place], 1))
        movable &= ~np.array([message.keeps_order for message in messages], bool)[text.tokens.owners]
        copying = lexicon.lexical.copying[around] * (around != FREE)
        # A sentence template must fit all that the search is given.
        query = Query(tokens, flags & ~SENTENCE, cases(forms), copying, given, movable, first_place)
        return NewText(query, table, text, forms, marked, later_starts)

    def _give(self, table: TokenTable, translations: list[Given]) -> np.ndarray:
        """Each takes the place of its first token. Of two that overlap, the earlier in the list counts."""
        given = np.zeros(len(table.forms), np.int64)
        for first, stop, text, _ in translations:
            if stop - first <= LONGEST_PHRASE and not given[first:stop].any():
                given[first:stop], given[first] = -1, stop - first
                form = table.written[first] = table.forms[first] = self.forms[text]
                table.copy_keys[first], table.copy_keys[first + 1 : stop] = table.copy_keys[first:stop].sum(), 0
                table.folded[first] = hash_of(fold(text))
                known = self.lexicon.words[form] if form < len(self.lexicon.words) else UNKNOWN_WORD
                table.words[first] = ANY_NUMBER if text.lstrip(SIGNS)[:1].isdigit() else known
                table.flags[first] = table.flags[stop - 1] if text[0] in SIGNS else table.flags[first]
        return given

    def templates(self, templates: Sequence[StoredTemplate], first_place: int) -> tuple[TemplateTable, TokenTable]:
        wordings = as_matched([template.wording for template in templates], self.pretokenized)
        language = self.lexicon.languages.target
        source, _, source_variables = tokenise_patterns([each.source for each in wordings], self.pretokenized)
        target, sentences, target_variables = tokenise_patterns([each.target for each in wordings], self.pretokenized)
        source_slots = typed_symbols(Ragged(source_variables, source.tokens.starts), wordings)
        target_slots = typed_symbols(Ragged(target_variables, target.tokens.starts), wordings)
        table = self._token_table(target, sentences, flags_of(target, language, word_flags(target, language)))
        firsts, forms = target.tokens.starts[:-1], table.forms.copy()
        forms[firsts] = _known_or(self.lexicon.inside, forms[firsts], forms[firsts])
        table.words[firsts] = _known_or(self.lexicon.words, forms[firsts], table.words[firsts])
        table.endings[firsts] = _known_or(self.lexicon.form_endings, forms[firsts], table.endings[firsts])
        patterns = Ragged(
            np.where(source_slots, source_slots, self._source_ids(source)[source.tokens.values]), source.tokens.starts
        )
        places = np.where(target_slots, target_slots, first_place + np.arange(len(forms))).astype(np.int32)
        confidence = np.array([template.confidence for template in templates]).clip(*CONFIDENCE_RANGE)
        statuses = np.array([template.status for template in templates], np.uint8)
        log_odds = np.log(confidence / (1 - confidence))
        scopes = np.array([SCOPES.index(each.scope) for each in wordings], np.uint8)
        indexed = TemplateTable(
            patterns, Ragged(places, target.tokens.starts), scopes, signatures(patterns), log_odds, statuses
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


def _inner_dots(flags: np.ndarray, forms: list[str], around: np.ndarray) -> list[Given]:
    """That of report.txt stays as it is, but not those of e.g."""
    named = np.array([len(form) > 1 for form in forms], bool) & (around == DOTTED)
    joints = np.flatnonzero(np.roll(named, 1) & np.roll(named, -1) & (flags & JOINT > 0))
    return [Given(place, place + 1, forms[place]) for place in joints.tolist()]


def flags_of(text: Text, language: str, words: np.ndarray) -> np.ndarray:
    return token_flags(text, language, words, find_units(text, language).flags(len(text.spans)))


def _known_or(table: np.ndarray, ids: np.ndarray, other: np.ndarray | int) -> np.ndarray:
    found = np.full(len(ids), other, table.dtype)
    found[ids < len(table)] = table[ids[ids < len(table)]]
    return found
