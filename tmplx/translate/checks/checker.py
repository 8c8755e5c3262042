"""All the checks, in one place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tmplx.translate.checks import copies
from tmplx.translate.checks.drafts import Draft, Reading, read
from tmplx.translate.checks.words import WordChecks
from tmplx.translate.conventions.given import Given
from tmplx.translate.conventions.glossary import Glossary, Term
from tmplx.translate.conventions.letter_case import symbols
from tmplx.translate.conventions.numbers import convert_numbers
from tmplx.translate.model.memory import Lexicon


class Verdict(NamedTuple):
    vanished: list[str]
    warnings: list[str]
    misleads: bool  # whether nearly any other wording would be better
    kept_terms: list[Term]
    broken_terms: list[Term]


class Checker:
    def __init__(self, lexicon: Lexicon, glossary: Glossary, pretokenized: bool) -> None:
        self.lexicon, self.glossary, self.pretokenized = lexicon, glossary, pretokenized
        self.words = WordChecks(lexicon)

    def check(self, drafts: Sequence[Draft]) -> list[Verdict]:
        languages = self.lexicon.languages
        text, flags, sources = read([draft.source for draft in drafts], languages.source, self.pretokenized)
        targets = read([draft.target for draft in drafts], languages.target, self.pretokenized).rows
        numbers: list[list[Given]] = [[] for _ in drafts]
        for number in convert_numbers(text, flags, languages.source, self.lexicon.numbers):
            row = int(text.tokens.row_at(np.array(number.first)))
            numbers[row].append(number._replace(first=number.first - int(text.tokens.starts[row])))
        marked = symbols(text, flags, [form for source in sources for form in source.written])
        own_symbols = text.tokens._replace(values=text.tokens.positions).where(marked)
        return [
            self._verdict(*each, own_symbols.row(row).tolist())
            for row, each in enumerate(zip(drafts, sources, targets, numbers, strict=True))
        ]

    def _verdict(
        self, draft: Draft, source: Reading, target: Reading, numbers: list[Given], own_symbols: list[int]
    ) -> Verdict:
        lost, added = self.words.changed_negations(source, target, draft.reviewed)
        changes = (("lost", lost), ("added", added))
        misleading = [f"The translation may have {how} a negation: {', '.join(own)}." for how, own in changes if own]
        misleading += self.words.mixed_address(target)
        misleading += () if draft.reviewed else copies.broken_brackets(source, target)
        misleading += copies.changed_placeholders(source, target, draft.reviewed)
        fresh = [k for k, begin in enumerate(source.begins) if begin in draft.fresh]
        terms, folded = list(self.glossary.find(source.folded)), " ".join(target.folded)
        kept = [term for term in terms if term.is_in(folded) or term.is_in(folded.replace(" ", ""))]
        broken = [term for term in terms if term not in kept]
        settled = {k for term in kept for k in range(term.first, term.stop)}
        warnings = [
            *misleading,
            *copies.changed_numbers(source, target, draft.reviewed),
            *_formats(source, target, numbers, fresh),
            *copies.changed_symbols(source, target, own_symbols),
            *(f"The glossary has {' or '.join(term.targets)} for {_words(source, term)}." for term in broken),
        ]
        vanished = self.words.vanished(source, target, (k for k in fresh if k not in settled))
        return Verdict([*lost, *vanished], warnings, bool(misleading), kept, broken)


def _formats(source: Reading, target: Reading, numbers: list[Given], fresh: Sequence[int]) -> Iterator[str]:
    """Where the form of a number is in doubt, a person's choice stands."""
    for first, _, converted, doubt in numbers:
        written = source.written[first]
        if doubt and first in fresh:
            yield doubt
        elif not doubt and converted != written and written in target.written and converted not in target.text:
            yield f"{written} should be written {converted}."
    yield from (
        f"It is not clear which is the day in {date.written}."
        for date in source.dates
        if date.ambiguous and date.first in fresh
    )


def _words(source: Reading, term: Term) -> str:
    return source.text[source.begins[term.first] : source.ends[term.stop - 1]]
