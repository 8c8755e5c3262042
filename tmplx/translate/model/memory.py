"""The corpus, laid out so that any phrase's translations can be looked up in it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.corpus.bitext import Bitext
from tmplx.corpus.pair import Languages, Pair
from tmplx.corpus.text import Text
from tmplx.corpus.tokens import NUMBER, PLACEHOLDER, WORD
from tmplx.templates.annotate.flags import CLOSED_CLASS, NEGATION, Annotated, Side
from tmplx.templates.annotate.words import word_flags
from tmplx.translate.conventions.dates import learn_dates
from tmplx.translate.conventions.letter_case import LONGEST_SYMBOL
from tmplx.translate.conventions.numbers import NumberStyle, learn_numbers
from tmplx.translate.model import language_model
from tmplx.translate.model.language_model import LanguageModel
from tmplx.translate.model.lexical_tables import LexicalTables, lexical_tables
from tmplx.translate.model.segments import Segments, cut_paragraphs
from tmplx.translate.model.spelling import CASES, EDGE, LOWER, TITLE, Forms, cases, sentence_starts, spell, surroundings
from tmplx.translate.model.token_table import (
    ANY_NUMBER,
    ANY_PLACEHOLDER,
    FIRST_WORD,
    UNKNOWN_WORD,
    TokenTable,
    ending_of,
    token_table,
)

LONGEST_PHRASE = 8  # tokens; longer matches are the work of templates
SPACED_SHARE = 0.3  # of tokens with a space before them; scripts without spaces have far fewer
FREQUENT_FORM = 3000  # a form that is one token in so many stands for itself in the model of endings
SHORT_FORM = 4  # letters; from here on a form with a capital is taken for a noun, of which only the ending counts
RARE_PLACEHOLDER, RARE_NAME = 5, 3  # uses below which the language model learns more from the class than the word


class Memory(NamedTuple):
    segments: Segments
    suffixes: np.ndarray  # source places, sorted by the tokens that follow
    language_model: LanguageModel
    ending_model: LanguageModel  # knows of agreement between words that the corpus never has together


class Lexicon(NamedTuple):
    """What is needed to read new text into the memory's numbers, and to write its numbers as text."""

    table: TokenTable  # the corpus's target side
    lexical: LexicalTables
    forms: list[str]
    words: np.ndarray  # of each form
    endings: list[str]
    form_endings: np.ndarray
    inside: np.ndarray  # each form as it is written inside a sentence
    vocabulary: list[str]  # of the source
    flags: np.ndarray  # of each source word
    capitals: np.ndarray  # by the case of a source's first word: whether its translation begins with a capital
    spaced: bool  # whether the target language has spaces between words
    languages: Languages
    symbols: list[str]  # the source's short forms
    negating: list[list[str]]  # by side: the words that mostly stand for a negation
    numbers: NumberStyle
    dates: dict[str, str]  # the target's patterns


def index_corpus(
    bitext: Bitext, pairs: Sequence[Pair], annotated: Annotated, languages: Languages
) -> tuple[Segments, Lexicon]:
    source, target, numbers, _ = bitext
    mined, source_forms, forms = [pairs[number - 1] for number in numbers.tolist()], Forms(), Forms()
    source_spelling = spell(source, [pair.source for pair in mined], source_forms)
    target_spelling = spell(target, [pair.target for pair in mined], forms)
    source_cases, form_cases = cases(source_forms.texts)[source_spelling.forms], cases(forms.texts)
    source_starts = sentence_starts(source, annotated.source.flags)
    target_starts = sentence_starts(target, annotated.target.flags)
    segments = cut_paragraphs(source, target, annotated, source_cases, source_starts, target_starts)

    initial, firsts = target_starts | (target_spelling.spaces == EDGE), segments.annotated.target.starts[:-1]
    inside = _inside_forms(forms, target_spelling.forms[~initial], form_cases)
    plain = np.where(initial, inside[target_spelling.forms], target_spelling.forms)
    words = _model_words(plain, len(forms), source, target)
    endings, form_endings = _endings(plain, forms.texts)
    target_spelling.spaces[firsts] = EDGE
    table = token_table(target, target_spelling, forms, words[plain], form_endings[plain], annotated.target.flags)
    source_surroundings = surroundings(source, annotated.source.flags)
    lexical, table = lexical_tables(annotated, table._replace(forms=plain), forms, source_surroundings)

    telling = form_cases[plain[firsts]] == LOWER
    first_cases, raised = source_cases[segments.annotated.source.starts[:-1]], (plain != target_spelling.forms)[firsts]
    votes = np.bincount(first_cases[telling], 2 * raised[telling] - 1, CASES)
    capitals = (votes > 0) | (votes == 0) & (np.arange(CASES) == TITLE)
    spaced = bool(np.count_nonzero(target_spelling.spaces) >= SPACED_SHARE * len(target_spelling.spaces))
    known = source.vocabulary, word_flags(source, languages.source)
    targets = [pair.target for pair in mined]
    return segments, Lexicon(
        table,
        lexical,
        forms.texts,
        words,
        endings,
        form_endings,
        inside,
        *known,
        capitals,
        spaced,
        languages,
        [form for form in source_forms.texts if len(form) <= LONGEST_SYMBOL],
        [_negating(text, side) for text, side in zip(bitext[:2], annotated[:2], strict=True)],
        learn_numbers(source, annotated.source.flags, targets, languages),
        learn_dates(target, annotated.target.flags, targets, languages.target),
    )


def _negating(text: Text, side: Side) -> list[str]:
    """A single link to a negation is mostly the aligner's slip, and "kann" is linked to "cannot" without being one."""
    uses, negating = (
        np.bincount(side.tokens, counted) for counted in (None, side.has(NEGATION) & ~side.has(CLOSED_CLASS))
    )
    return [text.vocabulary[word] for word in np.flatnonzero((negating > 1) & (2 * negating >= uses)).tolist()]


def sort_suffixes(segments: Segments) -> np.ndarray:
    source = segments.annotated.source
    room = source.starts[segments.owners + 1] - np.arange(len(source.tokens))
    ranks = source.tokens.astype(np.int64) + 1
    for done in (1, 2, 4):  # each round doubles the tokens that the ranks take in, up to LONGEST_PHRASE
        ranks = np.unique(ranks << 32 | np.roll(ranks, -done) * (room > done), return_inverse=True)[1] + 1
    return (np.sort(ranks << 32 | np.arange(len(ranks))) & 0xFFFFFFFF).astype(np.int32)


def build_memory(segments: Segments, lexicon: Lexicon, suffixes: np.ndarray, kept: np.ndarray) -> Memory:
    """A memory of the segments for which `kept` is true."""
    rows, starts = np.flatnonzero(kept), segments.annotated.target.starts
    words = language_model.train(Ragged(lexicon.table.words, starts).take(rows), FIRST_WORD + len(lexicon.forms))
    endings = language_model.train(Ragged(lexicon.table.endings, starts).take(rows), len(lexicon.endings))
    return Memory(segments, suffixes[kept[segments.owners[suffixes]]], words, endings)


def _inside_forms(forms: Forms, inner: np.ndarray, form_cases: np.ndarray) -> np.ndarray:
    inside, uses = np.arange(len(forms), dtype=np.int32), np.bincount(inner, minlength=len(forms)).tolist()
    for form in np.flatnonzero(form_cases == TITLE).tolist():
        lower = forms.get(forms.texts[form].lower())
        if lower is not None and uses[lower] >= uses[form]:
            inside[form] = lower
    return inside


def _endings(forms: np.ndarray, texts: list[str]) -> tuple[list[str], np.ndarray]:
    frequent, endings = np.bincount(forms, minlength=len(texts)) > len(forms) / FREQUENT_FORM, Forms(["", " "])
    classes = (
        text if often and (text.islower() or len(text) < SHORT_FORM) else ending_of(text)
        for text, often in zip(texts, frequent.tolist(), strict=True)
    )
    return endings.texts, np.fromiter(map(endings.__getitem__, classes), np.int32)


def _model_words(forms: np.ndarray, size: int, source: Text, target: Text) -> np.ndarray:
    """Numbers are one word to the language model. So are rare names, which teach it where unknown ones stand."""
    folded = np.zeros(size, np.int32)
    folded[forms] = target.tokens.values
    uses, kinds = np.bincount(forms, minlength=size), target.kinds[folded]
    source_words = {source.vocabulary[word] for word in np.flatnonzero(np.bincount(source.tokens.values)).tolist()}
    copied = np.array([word in source_words for word in target.vocabulary], bool)[folded]
    rare_placeholder = (kinds == PLACEHOLDER) & (uses < RARE_PLACEHOLDER)
    classes = [uses == 0, kinds == NUMBER, rare_placeholder, copied & (kinds == WORD) & (uses < RARE_NAME)]
    choices = [UNKNOWN_WORD, ANY_NUMBER, ANY_PLACEHOLDER, UNKNOWN_WORD]
    return np.select(classes, choices, FIRST_WORD + np.arange(size)).astype(np.int32)
