"""Translating whole texts with a mined corpus: exact matches first, then sentence by sentence."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from math import prod

from tmplx.corpus.pair import Pair, is_blank
from tmplx.pipeline.stages import Pipeline
from tmplx.templates import pattern
from tmplx.templates.symbols import SOURCE, TARGET
from tmplx.translate.engine import LEAST_CONFIDENCE, Engine, Passage
from tmplx.translate.model.queries import StoredTemplate
from tmplx.translate.search.skeletons import NONE
from tmplx.translate.training import model_of

BLOCK = 5000  # texts at a time, to bound memory


@dataclass(frozen=True)
class UsedTemplate:
    id: str | None  # None if it was made on the spot
    source: str
    target: str


@dataclass(frozen=True)
class Translation:
    """`origin` is `memory`, `accepted`, `template`, `derived`, `phrases`, `sentences` or `none`."""

    source: str
    target: str | None = None
    confidence: float = 0.0  # the probability that the target needs no edit
    template: str | None = None  # the id of the stored template that the whole text fits
    origin: str = "none"
    templates: list[UsedTemplate] = field(default_factory=list)
    examples: list[int] = field(default_factory=list)  # the pairs that matched or were generalised
    untranslated: list[str] = field(default_factory=list)


class CorpusTranslator:
    """Translates with what a pipeline has mined."""

    def __init__(self, pipeline: Pipeline, templates: Sequence[StoredTemplate], numbers: Iterable[int]) -> None:
        """`numbers` are the pairs that may match exactly."""
        self.pipeline, self.model = pipeline, model_of(pipeline)
        self.exact: dict[str, list[int]] = defaultdict(list)
        for number in numbers:
            self.exact[_plain(pipeline.pairs[number - 1].source)].append(number)
        self.use(templates)

    def use(self, templates: Sequence[StoredTemplate]) -> None:
        pipeline = self.pipeline
        self.engine = Engine(self.model, templates, pipeline.settings.pretokenized, pipeline.workers)

    def translate(self, texts: Iterable[str]) -> list[Translation]:
        if isinstance(texts, str):
            raise TypeError("Give a list of texts, not one text.")
        texts = list(texts)
        lines = {text: text.split("\n") for text in texts if "\n" in text.strip()}
        found = self._each([*texts, *chain.from_iterable(lines.values())])
        for text, its_lines in lines.items():
            whole, by_line = found[text], _joined(text, [found[line] for line in its_lines])
            if whole.origin not in ("memory", "accepted") and by_line.confidence >= max(
                whole.confidence, LEAST_CONFIDENCE
            ):
                found[text] = by_line
        return [found[text] for text in texts]

    def _each(self, texts: list[str]) -> dict[str, Translation]:
        found = {text: self._exact_match(text) for text in texts if _plain(text) in self.exact}
        rest = list(dict.fromkeys(text for text in texts if text not in found))
        for first in range(0, len(rest), BLOCK):
            self.pipeline.workers.progress("Translating", first / len(rest))
            block = rest[first : first + BLOCK]
            found.update(zip(block, map(self._assemble, block, self.engine.translate(block)), strict=True))
        return found

    def _exact_match(self, text: str) -> Translation:
        """The most frequent translation of a stored source, and of equals the last."""
        numbers, pairs = self.exact[_plain(text)][::-1], self.pipeline.pairs
        numbers = [number for number in numbers if pairs[number - 1].source == text.strip()] or numbers
        target, count = Counter(pairs[number - 1].target for number in numbers).most_common(1)[0]
        examples = sorted(number for number in numbers if pairs[number - 1].target == target)
        return Translation(
            text, padded(text, target), round(count / len(numbers), 3), origin="memory", examples=examples
        )

    def _assemble(self, text: str, passages: list[Passage]) -> Translation:
        templates, examples = [], []
        for k, passage in enumerate(passages):
            if passages[1:] and _plain(sentence := text[passage.begin : passage.end]) in self.exact:
                exact = self._exact_match(sentence)
                examples += exact.examples
                passages[k] = passage._replace(target=exact.target or "", confidence=exact.confidence, untranslated=[])
                continue
            if passage.segment != NONE:
                number, derived = self._derived(passage)
                templates.append(derived)
                examples.append(number)
            templates += (UsedTemplate(used.id, used.wording.source, used.wording.target) for used in passage.templates)
        target = passages[0].target if passages else ""
        for before, passage in pairwise(passages):
            target += (text[before.end : passage.begin] or " " * self.model.lexicon.spaced) + passage.target
        untranslated = list(dict.fromkeys(word for passage in passages for word in passage.untranslated))
        if not passages or (untranslated and _plain(target) == _plain(text)):
            return Translation(text, untranslated=untranslated)
        origin = "sentences" if passages[1:] else passages[0].origin
        template = templates[0].id if origin in ("accepted", "template") else None
        confidence = _joint_confidence(passage.confidence for passage in passages)
        return Translation(text, padded(text, target), confidence, template, origin, templates, examples, untranslated)

    def _derived(self, passage: Passage) -> tuple[int, UsedTemplate]:
        """The number of the pair that was generalised for a passage, and the template that it gave."""
        segments, bitext, segment = self.model.memory.segments, self.pipeline.bitext, passage.segment
        number, patterns = int(bitext.numbers[segments.pairs[segment]]), []
        pair = self.pipeline.pairs[number - 1]
        for side in (SOURCE, TARGET):
            slots = zip(*(passage.header[name][side].tolist() for name in ("begins", "ends", "symbols")), strict=True)
            starts, text = segments.annotated[side].starts, bitext.target if side else bitext.source
            spans = text.spans[starts[segment] : starts[segment + 1]]
            first, own = spans[0, 0], (spans - spans[0, 0]).tolist()
            sentence = (pair.target if side else pair.source)[first : spans[-1, 1]]
            characters = [(own[begin][0], own[end - 1][1], -symbol) for begin, end, symbol in slots if symbol]
            patterns.append(pattern.cut(sentence, characters))
        return number, UsedTemplate(None, *patterns)


def translated(pairs: Sequence[Pair]) -> list[int]:
    return [number for number, pair in enumerate(pairs, 1) if not is_blank(pair)]


def _joined(text: str, lines: list[Translation]) -> Translation:
    """A message of several lines, from the translation of each."""
    full = [line for line in lines if line.source.strip()]
    if any(line.target is None for line in full):
        return Translation(text)
    return Translation(
        text,
        "\n".join(line.target or line.source for line in lines),
        _joint_confidence(line.confidence for line in full),
        origin="sentences",
        templates=[used for line in full for used in line.templates],
        examples=[number for line in full for number in line.examples],
        untranslated=list(dict.fromkeys(word for line in full for word in line.untranslated)),
    )


def _joint_confidence(confidences: Iterable[float]) -> float:
    return max(round(prod(confidences), 3), LEAST_CONFIDENCE)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def padded(source: str, target: str) -> str:
    """With the white space that the source has around it."""
    return source[: len(source) - len(source.lstrip())] + target + source[len(source.rstrip()) :]
