"""Building WordNet's tables from what NLTK reads."""

import io
from collections.abc import Iterator
from itertools import chain
from typing import IO

import numpy as np
from nltk.corpus.reader.wordnet import Lemma, Synset, WordNetCorpusReader

from tmplx.compute.ragged import offsets
from tmplx.semantics.bundle import Files
from tmplx.semantics.indexes import pack_lines
from tmplx.semantics.nltk_files import nltk_root
from tmplx.semantics.wordnet_tables import (
    ANTONYM,
    DERIVED,
    HYPERNYM,
    HYPONYM,
    INSTANCE_OF,
    LETTERS,
    SIMILAR,
    VERB_GROUP,
    Tables,
)

SYNSET_RELATIONS = [
    (HYPERNYM, Synset.hypernyms),
    (INSTANCE_OF, Synset.instance_hypernyms),
    (HYPONYM, Synset.hyponyms),
    (VERB_GROUP, Synset.verb_groups),
    (SIMILAR, Synset.similar_tos),
]
WORD_RELATIONS = [
    (VERB_GROUP, Lemma.verb_groups),
    (DERIVED, Lemma.derivationally_related_forms),
    (DERIVED, Lemma.pertainyms),
    (ANTONYM, Lemma.antonyms),
]

# Debian's WordNet lacks the names of the lexicographer files. NLTK insists on them, but tmplx uses none.
LEXNAMES = "".join(f"{number} unnamed 0\n" for number in range(100))


class _Reader(WordNetCorpusReader):
    def open(self, file: str) -> IO[str]:
        if file == "lexnames":
            return io.StringIO(LEXNAMES)
        # Synsets are found by their byte offsets, which a copy with Windows line ends has shifted.
        return io.TextIOWrapper(io.BytesIO(self.root.join(file).data.replace(b"\r\n", b"\n")), encoding="utf-8")

    def map_wn(self, version: str = "wordnet") -> None:
        """NLTK would map the synsets to those of its own copy of WordNet, which need not be there."""

    def exceptions(self, letter: str) -> dict[str, list[str]]:
        """The base forms of each irregular form."""
        return self._exception_map[letter]

    def tag_counts(self) -> dict[tuple[str, str, int], int]:
        """By word, part of speech and sense number. `Lemma.count` finds none for adjectives such as `each`."""
        counts = {}
        for key, number, count in map(str.split, self.open("cntlist.rev")):
            word, _, code = key.partition("%")
            counts[word, "nvara"[int(code[0]) - 1], int(number)] = int(count)
        return counts


def build_tables(files: Files) -> Tables:
    with nltk_root(files) as root:
        reader = _Reader(root, omw_reader=None)
        parts = {synset: part for part, letter in enumerate(LETTERS) for synset in reader.all_synsets(letter)}
        synsets = {synset: number for number, synset in enumerate(parts)}
        senses = _senses(reader, synsets)
        words = {word: number for number, word in enumerate(senses)}
        members = [[words[name.lower()] for name in synset.lemma_names()] for synset in synsets]
        pointers = [list(_pointers(synset, synsets, words)) for synset in synsets]
    if not any(pointers):
        raise ValueError("no synsets")
    return Tables(
        pack_lines(words),
        *_flat(list(senses.values())),
        np.array(list(parts.values()), np.uint8),
        *_flat(members),
        *_flat(pointers),
        pack_lines(
            " ".join([str(part), form, *bases])
            for part, letter in enumerate(LETTERS)
            for form, bases in reader.exceptions(letter).items()
        ),
    )


def _senses(reader: _Reader, synsets: dict[Synset, int]) -> dict[str, list[tuple[int, int]]]:
    counts = reader.tag_counts()
    senses: dict[str, list[tuple[int, int]]] = {}
    for letter in LETTERS:
        for word in list(reader.all_lemma_names(letter)):
            own = dict.fromkeys(synsets[lemma.synset()] for lemma in reader.lemmas(word, letter))
            senses.setdefault(word, []).extend(
                (synset, counts.get((word, letter, number), 0)) for number, synset in enumerate(own, 1)
            )
    return senses


def _pointers(synset: Synset, synsets: dict[Synset, int], words: dict[str, int]) -> Iterator[tuple[int, int, int, int]]:
    for relation, related in SYNSET_RELATIONS:
        for other in sorted(synsets[each] for each in related(synset)):  # NLTK's order differs from run to run
            yield relation, other, -1, -1
    for relation, related in WORD_RELATIONS:
        for here in synset.lemmas():
            for there in related(here):
                yield relation, synsets[there.synset()], words[here.name().lower()], words[there.name().lower()]


def _flat(rows: list[list]) -> tuple[np.ndarray, np.ndarray]:
    return np.array(list(chain.from_iterable(rows)), np.int32), offsets(np.array(list(map(len, rows))))
