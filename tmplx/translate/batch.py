"""Some texts with all their hypotheses, and what each of these says."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import offsets
from tmplx.templates import pattern
from tmplx.templates.annotate.flags import ORDERED, PUNCT, UNIT
from tmplx.translate.checks.drafts import Draft
from tmplx.translate.conventions.letter_case import in_capitals
from tmplx.translate.model.queries import NewText
from tmplx.translate.search.hypotheses import Hypotheses
from tmplx.translate.search.repair import STYLISTIC
from tmplx.translate.search.skeletons import OWN_TEXT, UNTRANSLATED
from tmplx.translate.writing import Piece, Style, Writer


class Sentences(NamedTuple):
    """Those of some texts, then the paragraphs among these as wholes."""

    bounds: np.ndarray  # its tokens
    whole: np.ndarray
    owners: np.ndarray  # the text that each is from
    words: np.ndarray  # how many it has


def sentences_of(new: NewText) -> Sentences:
    starts, owners, words = new.text.tokens.starts, new.text.tokens.owners, offsets(new.query.flags & PUNCT == 0)
    cuts, paragraphs = np.union1d(starts, new.later_starts), np.unique(owners[new.later_starts])
    firsts, stops = np.append(cuts[:-1], starts[paragraphs]), np.append(cuts[1:], starts[paragraphs + 1])
    whole = np.arange(len(firsts)) >= len(cuts) - 1
    return Sentences(np.stack([firsts, stops], axis=1), whole, owners[firsts], words[stops] - words[firsts])


class Written(NamedTuple):
    """A hypothesis beside its sentence."""

    source: str
    forms: list[str]  # of the source's tokens
    flags: list[int]
    spans: list[tuple[int, int]]
    pieces: list[Piece]
    texts: list[tuple[str, str]]  # for each piece, the space before it and its text
    intact: bool  # whether it is a stored translation, but for its final marks

    @property
    def target(self) -> str:
        return "".join(space + text for space, text in self.texts)

    @property
    def draft(self) -> Draft:
        fresh = {begin for piece in self.pieces for begin, _ in self.spans[piece.begin : piece.end]}
        return Draft(
            self.source, self.target, fresh, self.intact or any(piece.kind == OWN_TEXT for piece in self.pieces)
        )

    @property
    def unknown(self) -> list[str]:
        """The copied words that the corpus cannot translate, but for those that look like names in a program."""
        words = (self.forms[piece.begin] for piece in self.pieces if piece.kind == UNTRANSLATED)
        return [
            word for word in words if word[1:] == word[1:].lower() and not any(c == "_" or c.isdigit() for c in word)
        ]

    def words(self, first: int, stop: int) -> list[str]:
        tokens = zip(self.forms[first:stop], self.flags[first:stop], strict=True)
        return [form for form, flags in tokens if flags & UNIT or not (flags & PUNCT and flags & STYLISTIC)]

    @property
    def patterns(self) -> tuple[str, str]:
        """With a variable for each run of source tokens that was translated anew."""
        fresh = sorted({k for piece in self.pieces for k in range(piece.begin, piece.end)})
        runs = [[k for _, k in run] for _, run in groupby(enumerate(fresh), lambda each: each[1] - each[0])]
        variables = {k: number for number, run in enumerate(runs, 1) for k in run}
        slots, end, last = list[tuple[int, int, int]](), 0, 0
        for piece, (space, text) in zip(self.pieces, self.texts, strict=True):
            begin, end = end + len(space), end + len(space) + len(text)
            if text:
                variable = variables[piece.begin] if piece.end else 0
                if variable:
                    slots.append((slots.pop()[0] if variable == last else begin, end, variable))
                last = variable
        sources = [(self.spans[run[0]][0], self.spans[run[-1]][1], number) for number, run in enumerate(runs, 1)]
        return pattern.cut(self.source, sources), pattern.cut(self.target, slots)


class Batch:
    def __init__(
        self,
        texts: Sequence[str],
        new: NewText,
        sentences: Sentences,
        hypotheses: Hypotheses,
        writer: Writer,
        capitals: np.ndarray,
    ) -> None:
        """`capitals` says, by the case of a sentence's first word, whether its translation begins with one."""
        self.texts, self.new, self.sentences, self.hypotheses, self.writer = texts, new, sentences, hypotheses, writer
        self.capitals = capitals[new.query.cases[sentences.bounds[:, 0]]].tolist()
        self.in_capitals = in_capitals(new.text, new.symbols, new.forms)[sentences.owners].tolist()
        self.written = cache(self._written)

    def characters(self, sentence: int) -> tuple[int, int]:
        """Where it lies in its text."""
        first, stop = self.sentences.bounds[sentence]
        return int(self.new.text.spans[first, 0]), int(self.new.text.spans[stop - 1, 1])

    def _written(self, row: int) -> Written:
        hypotheses, new, sentence = self.hypotheses, self.new, self.hypotheses.sentence[row]
        own, (begin, end) = slice(*self.sentences.bounds[sentence]), self.characters(sentence)
        forms, flags, header = new.forms[own], new.query.flags[own].tolist(), hypotheses.skeletons[row]
        pieces = list(map(Piece._make, hypotheses.pieces.row(row).tolist()))
        arguments = [form for form, flag in zip(forms, flags, strict=True) if flag & ORDERED]
        start = new.query.first_place + int(own.start)
        style = Style(start, self.capitals[sentence], self.in_capitals[sentence], self._symbols(own), arguments)
        texts = self.writer.write(pieces, style, int(hypotheses.roles[row]), header["same_case"])
        source = self.texts[self.sentences.owners[sentence]][begin:end]
        return Written(
            source, forms, flags, (new.text.spans[own] - begin).tolist(), pieces, texts, bool(header["intact"])
        )

    def _symbols(self, own: slice) -> dict[int, str]:
        """Without those that the sentence writes in two ways, and without placeholders, which the search keeps."""
        folded, forms = self.new.table.folded[own], self.new.forms[own]
        return {
            int(folded[k]): forms[k]
            for k in np.flatnonzero(self.new.symbols[own]).tolist()
            if forms[k].isalnum() and all(forms[other] == forms[k] for other in np.flatnonzero(folded == folded[k]))
        }
