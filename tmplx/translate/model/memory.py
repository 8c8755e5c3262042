"""The corpus, laid out so that any phrase's translations can be looked up in it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.corpus.bitext import Bitext
from tmplx.corpus.pair import Pair
from tmplx.corpus.text import Text
from tmplx.corpus.tokens import NUMBER, PLACEHOLDER, WORD
from tmplx.templates.annotate.flags import Annotated, word_flags
from tmplx.translate.model import language_model
from tmplx.translate.model.language_model import LanguageModel
from tmplx.translate.model.lexical_tables import Expectations, expect
from tmplx.translate.model.segments import Segments, cut_paragraphs
from tmplx.translate.model.spelling import EDGE, LOWER, TITLE, Forms, cases, sentence_starts, spell, surroundings
from tmplx.translate.model.token_table import (
    ANY_NUMBER,
    ANY_PLACEHOLDER,
    FIRST_WORD,
    UNKNOWN_WORD,
    Script,
    ending_of,
    script_of,
)

LONGEST_PHRASE = 8


class Memory(NamedTuple):
    segments: Segments
    suffixes: np.ndarray  # source places, sorted by the tokens that follow
    language_model: LanguageModel
    ending_model: LanguageModel  # knows of agreement between words that the corpus never has together


class Lexicon(NamedTuple):
    """What is needed to read new text into the memory's numbers, and to write its numbers as text."""

    script: Script
    expectations: Expectations
    forms: list[str]
    words: np.ndarray  # of each form
    endings: list[str]
    form_endings: np.ndarray
    inside: np.ndarray  # each form as it is written inside a sentence
    vocabulary: list[str]  # of the source
    flags: np.ndarray  # of each source word
    capitals: np.ndarray  # by the case of a source's first word: whether its translation begins with a capital
    spaced: bool  # whether the target language has spaces between words


def lay_out(bitext: Bitext, pairs: Sequence[Pair], annotated: Annotated) -> tuple[Segments, Lexicon]:
    source, target, numbers, _ = bitext
    mined, source_forms, forms = [pairs[number - 1] for number in numbers.tolist()], Forms(), Forms()
    left = spell(source, [pair.source for pair in mined], source_forms)
    right = spell(target, [pair.target for pair in mined], forms)
    left_cases, form_cases = cases(source_forms.texts)[left.forms], cases(forms.texts)
    later = sentence_starts(source, left.gaps, left_cases), sentence_starts(target, right.gaps, form_cases[right.forms])
    segments = cut_paragraphs(source, target, annotated, left_cases, *later)

    initial, firsts = later[1] | (right.gaps == EDGE), segments.annotated.target.starts[:-1]
    inside = _inside_forms(forms, right.forms[~initial], form_cases)
    plain = np.where(initial, inside[right.forms], right.forms)
    words = _model_words(plain, len(forms), source, target)
    endings, form_endings = _endings(plain, forms.texts)
    right.gaps[firsts] = EDGE
    script = script_of(target, right, forms, words[plain], form_endings[plain], annotated.target.flags)._replace(
        forms=plain
    )
    expectations, script = expect(annotated, script, forms, surroundings(source, annotated.source.flags, left.gaps))

    telling = form_cases[plain[firsts]] == LOWER
    first_cases, raised = left_cases[segments.annotated.source.starts[:-1]], (plain != right.forms)[firsts]
    capitals = np.bincount(first_cases[telling], 2 * raised[telling] - 1, 4) + 0.5 * (np.arange(4) == TITLE) > 0
    spaced = bool(np.count_nonzero(right.gaps) >= 0.3 * len(right.gaps))
    known = source.vocabulary, word_flags(source)
    return segments, Lexicon(
        script, expectations, forms.texts, words, endings, form_endings, inside, *known, capitals, spaced
    )


def sort_suffixes(segments: Segments) -> np.ndarray:
    source = segments.annotated.source
    room = source.starts[segments.owners + 1] - np.arange(len(source.tokens))
    ranks = source.tokens.astype(np.int64) + 1
    for done in (1, 2, 4):  # each round doubles the tokens that the ranks take in, up to LONGEST_PHRASE
        ranks = np.unique(ranks << 32 | np.roll(ranks, -done) * (room > done), return_inverse=True)[1] + 1
    return (np.sort(ranks << 32 | np.arange(len(ranks))) & 0xFFFFFFFF).astype(np.int32)


def remember(segments: Segments, lexicon: Lexicon, suffixes: np.ndarray, kept: np.ndarray) -> Memory:
    """A memory of the segments that `kept` marks."""
    rows, starts = np.flatnonzero(kept), segments.annotated.target.starts
    words = language_model.train(Ragged(lexicon.script.words, starts).take(rows), FIRST_WORD + len(lexicon.forms))
    endings = language_model.train(Ragged(lexicon.script.endings, starts).take(rows), len(lexicon.endings))
    return Memory(segments, suffixes[kept[segments.owners[suffixes]]], words, endings)


def _inside_forms(forms: Forms, inner: np.ndarray, form_cases: np.ndarray) -> np.ndarray:
    inside, uses = np.arange(len(forms), dtype=np.int32), np.bincount(inner, minlength=len(forms)).tolist()
    for form in np.flatnonzero(form_cases == TITLE).tolist():
        lower = forms.get(forms.texts[form].lower())
        if lower is not None and uses[lower] >= uses[form]:
            inside[form] = lower
    return inside


def _endings(forms: np.ndarray, texts: list[str]) -> tuple[list[str], np.ndarray]:
    frequent, endings = np.bincount(forms, minlength=len(texts)) > len(forms) / 3000, Forms(["", " "])
    classes = (
        text if often and (text.islower() or len(text) < 4) else ending_of(text)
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
    classes = [uses == 0, kinds == NUMBER, (kinds == PLACEHOLDER) & (uses < 5), copied & (kinds == WORD) & (uses < 3)]
    choices = [UNKNOWN_WORD, ANY_NUMBER, ANY_PLACEHOLDER, UNKNOWN_WORD]
    return np.select(classes, choices, FIRST_WORD + np.arange(size)).astype(np.int32)
