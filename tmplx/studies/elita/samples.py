"""What a study is given: texts in one language each, or corpora."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import filterfalse, islice
from operator import not_
from pathlib import Path
from typing import NamedTuple, TypeVar

from tmplx.corpus.discover import discover, holds_pairs
from tmplx.corpus.lines import read_lines
from tmplx.corpus.pair import Languages, Pair, is_blank
from tmplx.corpus.read import Corpus, language_tag
from tmplx.errors import TmplxError

T = TypeVar("T")

RESERVED = ("measure", "threshold", "in_all", "closest", "overlap", "cw", "oc")  # for columns beside a text's own


class Sample(NamedTuple):
    name: str
    sentences: list[str]


class ParallelSample(NamedTuple):
    name: str
    languages: Languages
    pairs: list[Pair]


class Reading(NamedTuple):
    source: str | None = None
    target: str | None = None
    encoding: str | None = None
    most: int | None = None  # sentences, from the beginning
    shuffle: bool = False

    def chosen(self, lines: Iterable[T], is_empty: Callable[[T], bool]) -> list[T]:
        if self.shuffle:  # before blank lines go, so that line-parallel files stay so
            lines = list(lines)
            random.Random(0).shuffle(lines)
        return list(islice(filterfalse(is_empty, lines), self.most))


def read_texts(paths: Sequence[Path], reading: Reading) -> list[Sample]:
    """A plain file is one text. A bilingual file, or each corpus in a folder, is two."""
    found: list[tuple[Path, str, list[str]]] = []
    for path in dict.fromkeys(paths):
        if path.is_file() and not holds_pairs(path, reading.encoding):
            lines = map(str.strip, read_lines(path, reading.encoding))
            found.append((path, path.name, reading.chosen(lines, not_)))
            continue
        for file, languages, pairs in _corpora([path], reading, need_languages=False):
            for side, language in enumerate(languages):
                name = f"{file.stem}.{language or ('source', 'target')[side]}"
                found.append((file, name, [pair[side] for pair in pairs]))  # type: ignore[misc]
    for path, _, sentences in found:
        if len(sentences) < 2:
            raise TmplxError(f"A study needs at least two sentences, and {path} has {len(sentences)}.")
    return list(map(Sample, _distinct([each[:2] for each in found]), [each[2] for each in found]))


def read_corpora(paths: Sequence[Path], reading: Reading) -> list[ParallelSample]:
    """Each bilingual file, and each two line-parallel ones, is a corpus of its own."""
    found = list(_corpora(paths, reading, need_languages=True))
    names = _distinct([(file, f"{file.stem} {'-'.join(languages)}") for file, languages, _ in found])
    return [ParallelSample(name, *each[1:]) for name, each in zip(names, found, strict=True)]


def _corpora(
    paths: Sequence[Path], reading: Reading, need_languages: bool
) -> Iterator[tuple[Path, Languages, list[Pair]]]:
    wanted = Languages(language_tag(reading.source), language_tag(reading.target))
    for reader in discover(paths, wanted, reading.encoding).readers:
        corpus = Corpus(reader.files, *wanted, reading.encoding, need_languages=need_languages)
        yield reader.path, corpus.languages, reading.chosen(corpus, is_blank)


def _distinct(named: Sequence[tuple[Path, str]]) -> list[str]:
    """Names that clash get their folder, and failing that a number."""
    uses = Counter([*RESERVED, *(name for _, name in named)])
    names = [name if uses[name] == 1 else f"{path.resolve().parent.name}/{name}" for path, name in named]
    return [name if names.count(name) == 1 else f"{name} ({place})" for place, name in enumerate(names, 1)]
