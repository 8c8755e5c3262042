"""Looking up English words in WordNet. A word may be inflected and in any case; a synset is a number."""

from functools import cache
from pathlib import Path

from tmplx.compute.ragged import Ragged
from tmplx.semantics.bundle import Files
from tmplx.semantics.indexes import Arrays, indexed, unpack_lines
from tmplx.semantics.resources import WORDNET
from tmplx.semantics.wordnet_tables import (
    ADJECTIVE,
    ADVERB,
    ANTONYM,
    DERIVED,
    HYPERNYM,
    HYPONYM,
    INSTANCE_OF,
    LETTERS,
    NOUN,
    SIMILAR,
    VERB,
    VERB_GROUP,
    Tables,
)

# The rules of detachment in morphy(7WN): an ending, and what takes its place.
ENDINGS = {
    NOUN: {"s": [""], "ses": ["s"], "xes": ["x"], "zes": ["z"], "ches": ["ch"], "shes": ["sh"]}
    | {"men": ["man"], "ies": ["y"]},
    VERB: {"s": [""], "ies": ["y"], "es": [""], "ed": ["e", ""], "ing": ["e", ""]},
    ADJECTIVE: {"er": ["", "e"], "est": ["", "e"]},
    ADVERB: {},
}


class WordNet:
    def __init__(self, path: Path) -> None:
        self.tables = tables = Tables(**indexed(WORDNET, path, _build))
        self._words = tables.words.tobytes().decode().replace("_", " ").split("\n")
        self._numbers = dict(zip(self._words, range(len(self._words)), strict=True))
        self._senses = Ragged(tables.senses, tables.sense_starts)
        self._members = Ragged(tables.members, tables.member_starts)
        self._pointers = Ragged(tables.pointers, tables.pointer_starts)
        self._parts = tables.parts.tobytes()
        self._irregular: dict[tuple[int, str], list[str]] = {}
        for part, form, *bases in map(str.split, unpack_lines(tables.exceptions)):
            self._irregular.setdefault((int(part), _key(form)), []).extend(map(_key, bases))
        self._known: dict[str, dict[tuple[str, int], list[list[int]]]] = {}

    def lemmas(self, word: str, part: int | None = None) -> list[tuple[str, int]]:
        """Every base form and part of speech that the word can have, the commonest first."""
        return [reading for reading in self._readings(word) if part in (None, reading[1])]

    def lemma(self, word: str, part: int | None = None) -> str:
        """The likeliest base form. A word that WordNet lacks is its own."""
        return next((lemma for lemma, _ in self.lemmas(word, part)), word.lower())

    def senses(self, word: str, part: int | None = None, most: int | None = None) -> dict[int, int]:
        """Its synsets, each with the times it was met in sense-tagged text. Of each lemma, the `most` commonest."""
        found: dict[int, int] = {}
        for reading in self.lemmas(word, part):
            for synset, count in self._readings(word)[reading][:most]:
                found.setdefault(synset, count)
        return found

    def synsets(self, word: str, part: int | None = None, most: int | None = None) -> list[int]:
        return list(self.senses(word, part, most))

    def words(self, synset: int) -> list[str]:
        return [self._words[number] for number in self._members.row(synset).tolist()]

    def part(self, synset: int) -> int:
        return self._parts[synset]

    def name(self, synset: int) -> str:
        """As in `dog.n.01`: its first word, and which sense of that word it is."""
        word, part = self.words(synset)[0], self.part(synset)
        rank = [other for other, _ in self._listed(word, part)].index(synset) + 1
        return f"{word.replace(' ', '_')}.{LETTERS[part]}.{rank:02}"

    def hypernyms(self, synset: int) -> list[int]:
        """Those directly above. A name lies below its class."""
        return self._related(synset, HYPERNYM, INSTANCE_OF)

    def hyponyms(self, synset: int) -> list[int]:
        """The direct kinds of a noun."""
        return self._related(synset, HYPONYM) if self.part(synset) == NOUN else []

    def troponyms(self, synset: int) -> list[int]:
        """The direct manners of a verb."""
        return self._related(synset, HYPONYM) if self.part(synset) == VERB else []

    def verb_group(self, synset: int) -> list[int]:
        return self._related(synset, VERB_GROUP)

    def similar(self, synset: int) -> list[int]:
        """An adjective's satellites, or a satellite's head."""
        return self._related(synset, SIMILAR)

    def opposites(self, synset: int) -> list[int]:
        """The synsets that hold an antonym of one of its words."""
        return self._related(synset, ANTONYM)

    def antonyms(self, word: str) -> list[str]:
        """The direct opposites of the word, in any of its senses."""
        return self._linked(word, ANTONYM)

    def derivations(self, word: str) -> list[str]:
        """Words of the same root: `decision` for `decide`."""
        return self._linked(word, DERIVED)

    def _related(self, synset: int, *relations: int) -> list[int]:
        rows = self._pointers.row(synset).tolist()
        return list(dict.fromkeys(other for relation, other, _, _ in rows if relation in relations))

    def _linked(self, word: str, wanted: int) -> list[str]:
        found = (
            self._words[there]
            for (lemma, _), senses in self._readings(word).items()
            for synset, _ in senses
            for relation, _, here, there in self._pointers.row(synset).tolist()
            if relation == wanted and here == self._numbers[lemma]
        )
        return list(dict.fromkeys(found))

    def _listed(self, lemma: str, part: int) -> list[list[int]]:
        return [sense for sense in self._senses.row(self._numbers[lemma]).tolist() if self._parts[sense[0]] == part]

    def _readings(self, word: str) -> dict[tuple[str, int], list[list[int]]]:
        if word not in self._known:
            form = _key(word)
            found = [
                ((base, part), senses)
                for part in ENDINGS
                for base in (form, *self._bases(form, part))
                if base in self._numbers and (senses := self._listed(base, part))
            ]
            self._known[word] = dict(sorted(found, key=lambda reading: -sum(count for _, count in reading[1])))
        return self._known[word]

    def _bases(self, form: str, part: int) -> list[str]:
        if (part, form) in self._irregular:
            return self._irregular[part, form]
        if len(form) <= 2 or form.endswith("ss"):
            return []
        endings = ENDINGS[part].items()
        return [form.removesuffix(old) + new for old, news in endings if form.endswith(old) for new in news]


def _build(files: Files) -> Arrays:
    from tmplx.semantics.nltk_wordnet import build_tables

    return build_tables(files)._asdict()


def _key(word: str) -> str:
    return word.lower().replace("_", " ")


_load = cache(WordNet)


def wordnet() -> WordNet:
    """The WordNet on this machine, loaded once."""
    return _load(WORDNET.path())
