"""What the stored pairs say about the syntax of messages."""

from collections.abc import Sequence
from functools import cached_property

from tmplx.corpus.marks import Mark, marks_of
from tmplx.corpus.tokens import fold
from tmplx.pipeline.aligned import AlignedCorpus
from tmplx.translate.exact import ExactMatches
from tmplx.translate.icu import branch_pairs
from tmplx.translate.tagged import copied_tags
from tmplx.translate.translation import Message, Translation


class StoredMessages(ExactMatches):
    """A text that no pair has as written may still match one without its accelerator, or a branch of one."""

    def __init__(self, corpus: AlignedCorpus, numbers: Sequence[int]) -> None:
        super().__init__(corpus.stored, numbers)
        self.corpus, self.numbers = corpus, numbers
        variants = []
        for number in numbers:
            pair = corpus.pairs[number - 1]
            if pair.source != corpus.stored[number - 1].source:
                variants.append((number, pair))
            variants += ((number, branch) for branch in branch_pairs(pair))
        self.owners = [number for number, _ in variants]
        self.variants = ExactMatches([pair for _, pair in variants], range(1, len(variants) + 1))

    def find(self, message: Message) -> Translation | None:
        if found := self.as_written(message):
            return found
        if found := self.variants.find(message):
            found.examples[:] = dict.fromkeys(self.owners[number - 1] for number in found.examples)
        return found

    def as_written(self, message: Message) -> Translation | None:
        return super().find(message)

    def marks(self, number: int) -> tuple[Mark | None, Mark | None]:
        return marks_of(*self.corpus.stored[number - 1][:2])

    def knows(self, word: str) -> bool:
        return fold(word) in self._words

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(self.corpus.bitext.source.vocabulary)

    @cached_property
    def copied_tags(self) -> frozenset[str]:
        return copied_tags(self.corpus.pairs[number - 1] for number in self.numbers)
