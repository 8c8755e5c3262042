"""The first stages, from pairs to tokens and word links, and the running of any stage."""

import hashlib
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from tmplx.alignment.aligner import align
from tmplx.alignment.hints import NO_HINTS, Hints
from tmplx.alignment.links import Links, from_pharaoh
from tmplx.compute.workers import Workers
from tmplx.corpus.bitext import Bitext, prepare
from tmplx.corpus.marks import without_marks
from tmplx.corpus.pair import Languages, Pair
from tmplx.corpus.stored_spans import with_marks
from tmplx.corpus.text import Text
from tmplx.errors import TmplxError
from tmplx.pipeline.cache import StageCache, key_of
from tmplx.pipeline.settings import Settings
from tmplx.templates.annotate.flags import Annotated
from tmplx.templates.annotate.prepared import as_tokenised

T = TypeVar("T")


class GivenLinks(NamedTuple):
    """Pharaoh lines, one for each pair, and what to call them in a message."""

    lines: Sequence[str]
    name: str = "The links"
    stored: bool = False  # in a project, perhaps by a version that cut other tokens


class AlignedCorpus:
    """A stage is computed when it is first asked for, unless the cache has it."""

    def __init__(
        self,
        pairs: Sequence[Pair],
        settings: Settings,
        given: GivenLinks | None = None,
        cache: StageCache | None = None,
        workers: Workers | None = None,
        hints: Hints = NO_HINTS,
    ) -> None:
        if given and len(given.lines) != len(pairs):
            raise TmplxError(
                f"{given.name}, line {min(len(given.lines), len(pairs)) + 1}: there must be a line of links for "
                f"each pair, but there are {len(given.lines):,} lines and {len(pairs):,} pairs."
            )
        self.stored, self.settings, self.given, self.hints = pairs, settings, given, hints
        self.cache, self.workers = cache or StageCache(), workers or Workers()
        self.reused: list[str] = []
        self.corpus_digest = _digest([pair.source for pair in pairs]) + _digest([pair.target for pair in pairs])
        tagged = [(row, *pair.source_tags, *pair.target_tags) for row, pair in enumerate(pairs) if any(pair[4:6])]
        self.text_key = key_of(self.corpus_digest, tagged, settings.pretokenized)
        self.links_key = key_of(self.text_key, given and _digest(given.lines), hints.digest)

    @cached_property
    def pairs(self) -> Sequence[Pair]:
        """The stored pairs without their accelerator marks. The spans of all tokens lie in these."""
        return without_marks(self.stored, self.settings.pretokenized)

    def in_stored_pairs(self, texts: Sequence[Text]) -> list[Text]:
        """Both sides of the mined pairs, with their spans in the stored ones."""
        rows = (self.bitext.numbers - 1).tolist()
        return with_marks(texts, [self.stored[row] for row in rows], [self.pairs[row] for row in rows])

    @cached_property
    def mining_key(self) -> str:
        """Asked late, since only this needs the dictionaries to be there."""
        return key_of(self.links_key, self.settings.ranking, self.settings.method)

    def stage(self, name: str, key: str, kind: type[T], compute: Callable[[], T]) -> T:
        result = self.cache.load(name, key, kind)
        if result is None:
            result = compute()
            self.cache.save(name, key, result)
        else:
            self.reused.append(name)
        return result

    @cached_property
    def bitext(self) -> Bitext:
        def compute() -> Bitext:
            self.workers.progress("Tokenising", 0)
            return prepare(self.pairs, self.settings.pretokenized)

        return self.stage("tokens", self.text_key, Bitext, compute)

    @cached_property
    def links(self) -> Links:
        def compute() -> Links:
            source, target, numbers, _ = self.bitext
            if self.given:
                lines = _fitting(self.given.lines, self.bitext) if self.given.stored else self.given.lines
                return from_pharaoh(lines, numbers, source.tokens.lengths, target.tokens.lengths, self.given.name)
            return align(source, target, self.workers, self.hints)

        return self.stage("links", self.links_key, Links, compute)

    @property
    def languages(self) -> Languages:
        return Languages(self.settings.language, self.settings.target_language)

    @cached_property
    def annotated(self) -> Annotated:
        """Token by token, as written patterns and new text are."""
        return as_tokenised(self.bitext[:2], self.links, self.languages).corpus


def _fitting(lines: Sequence[str], bitext: Bitext) -> list[str]:
    """A pair whose links reach beyond its tokens has none."""
    fitting = list(lines)
    lengths = bitext.source.tokens.lengths.tolist(), bitext.target.tokens.lengths.tolist()
    for number, left, right in zip(bitext.numbers.tolist(), *lengths, strict=True):
        if any(int(i) >= left or int(j) >= right for i, j in re.findall(r"(\d{1,9})-(\d{1,9})", lines[number - 1])):
            fitting[number - 1] = ""
    return fitting


def _digest(lines: Sequence[str]) -> str:
    digest = hashlib.sha256(np.fromiter(map(len, lines), np.int64).data)
    digest.update("".join(lines).encode(errors="surrogatepass"))
    return digest.hexdigest()
