"""Checks of what a translation says: its negations, its content words and its form of address."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from tmplx.corpus.tokens import fold
from tmplx.templates.annotate.flags import CLOSED_CLASS, CONTENT, NEGATION, SENTENCE, SERIAL, UNIT
from tmplx.templates.annotate.units import months_of
from tmplx.templates.annotate.word_classes import listed_words
from tmplx.templates.symbols import SOURCE, TARGET
from tmplx.translate.checks.drafts import Reading
from tmplx.translate.conventions.glossary import stem
from tmplx.translate.conventions.languages import listed
from tmplx.translate.model.memory import Lexicon

SHORTEST_PART = 3  # letters; a shorter translation is looked for as a whole word, not within a compound


class WordChecks:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.ids = lexicon, {word: number for number, word in enumerate(lexicon.vocabulary)}
        self.negating = list(map(frozenset, lexicon.negating))
        self.affixes = [re.compile(listed(language, "negating")) for language in lexicon.languages]
        self.address = [frozenset(listed(lexicon.languages.target, name).split()) for name in ("formal", "informal")]
        self.are_listed = all(NEGATION in listed_words(language) for language in lexicon.languages)
        self.stems = cache(self._stems)

    def changed_negations(self, source: Reading, target: Reading, reviewed: bool) -> tuple[list[str], list[str]]:
        """Those that are lost, and those that are added. A word such as "failed" may stand for one."""
        old, new = _negations(source, target), _negations(target, source)
        if len(old) == len(new) or (reviewed and not self.are_listed):
            return [], []
        more, fewer = (SOURCE, TARGET) if len(old) > len(new) else (TARGET, SOURCE)
        if old and new and listed(self.lexicon.languages[more], "concord"):
            return [], []
        many, few = (self._negating((source, target)[side], side) for side in (more, fewer))
        if many > few and not (reviewed and few):  # a person may well say "neither" for two of them
            return ([], new) if more == TARGET else (old, [])
        return [], []

    def _negating(self, own: Reading, side: int) -> int:
        known, affix = self.negating[side], self.affixes[side]
        words = zip(own.folded, own.flags, strict=True)
        return sum(bool(flags & NEGATION or word in known or affix.fullmatch(word)) for word, flags in words)

    def mixed_address(self, target: Reading) -> Iterator[str]:
        """At the start of a sentence, a capital does not tell "you" from "she"."""
        formal, informal = self.address
        if not informal.isdisjoint([*target.written, *target.folded[:1]]):
            words = zip(target.written, target.folded, target.flags, strict=True)
            if any((folded if flags & SENTENCE else written) in formal for written, folded, flags in words):
                yield "The translation mixes formal and informal address."

    def vanished(self, source: Reading, target: Reading, fresh: Iterable[int]) -> Iterator[str]:
        """The content words and months of which no known translation stands in the target."""
        text, months = f" {' '.join(target.folded)} ", months_of(self.lexicon.languages.source)
        for k in fresh:
            word, flags = source.folded[k], source.flags[k]
            if word in months and flags & (SERIAL | UNIT | SENTENCE) == SERIAL:
                names = months_of(self.lexicon.languages.target).items()
                stems = [name[:SHORTEST_PART] for name, (number, _) in names if number == months[word][0]]
            elif flags & (CONTENT | CLOSED_CLASS | NEGATION | UNIT) == CONTENT:
                stems = self.stems(word)
            else:
                continue
            if stems and not any(each in text for each in stems):
                yield source.written[k]

    def _stems(self, word: str) -> list[str]:
        """None for a word that translators often leave out, or that the search would copy."""
        number, (rows, _) = self.ids.get(word), self.lexicon.lexical.renderings
        if number is not None and number < rows.size and self.lexicon.lexical.optional[number]:
            return []
        forms = [] if number is None or number >= rows.size else rows.row(number).tolist()
        words = [word, *(fold(self.lexicon.forms[form]) for form in forms)]
        return [stem(each) if each[SHORTEST_PART:] or not each.isascii() else f" {each} " for each in words]


def _negations(side: Reading, other: Reading) -> list[str]:
    """Without the NOT of NOT NULL, which is code if both sides have it."""
    words = [word for word, flags in zip(side.written, side.flags, strict=True) if flags & NEGATION]
    return [word for word in words if not (word.isupper() and word in other.written)]
