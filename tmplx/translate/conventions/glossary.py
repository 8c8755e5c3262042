"""The user's terms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tmplx.corpus.text import tokenise
from tmplx.corpus.tokens import fold

SHORTEST_STEM, LONGEST_ENDING = 4, 2  # letters


class Term(NamedTuple):
    """As it occurs among some tokens."""

    first: int
    stop: int
    targets: list[str]  # any of which will do

    def is_in(self, folded: str) -> bool:
        """Its words may be inflected, or part of a compound."""
        return any(all(stem(word) in folded for word in fold(target).split()) for target in self.targets)


class Glossary:
    def __init__(self, entries: Sequence[Sequence[str]], pretokenized: bool) -> None:
        text = tokenise([source for source, _ in entries], pretokenized)
        self.targets: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for row, (_, target) in enumerate(entries):
            self.targets[tuple(text.vocabulary[word] for word in text.tokens.row(row))].append(target.strip())
        self.lengths = sorted(set(map(len, self.targets)), reverse=True)

    def find(self, words: Sequence[str]) -> Iterator[Term]:
        """From left to right among folded tokens, the longest first."""
        stop = 0
        for first in range(len(words) if self.targets else 0):
            for length in self.lengths if first >= stop else ():
                if first + length <= len(words) and (targets := self.targets.get(tuple(words[first : first + length]))):
                    stop = first + length
                    yield Term(first, stop, targets)
                    break


def stem(word: str) -> str:
    return word[: max(SHORTEST_STEM, len(word) - LONGEST_ENDING)]


NO_GLOSSARY = Glossary((), False)
