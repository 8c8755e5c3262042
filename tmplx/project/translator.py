"""Translating new text with a project: its pairs, its templates and the decisions on them."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise
from math import prod

import numpy as np

from tmplx.corpus.pair import Pair, is_blank
from tmplx.pipeline.cache import key_of
from tmplx.pipeline.stages import Pipeline
from tmplx.progress import Progress, silent
from tmplx.project.project import Project
from tmplx.translate.engine import Engine, Model, Part, cut_segment
from tmplx.translate.model.queries import ACCEPTED, BARRED, USABLE, Entry
from tmplx.translate.training import train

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
    confidence: float = 0.0  # the chance that the target needs no edit
    template: str | None = None  # the id of the stored template that the whole text fits
    origin: str = "none"
    templates: list[UsedTemplate] = field(default_factory=list)
    examples: list[int] = field(default_factory=list)  # the pairs that matched or were generalised
    untranslated: list[str] = field(default_factory=list)


def model_of(pipeline: Pipeline) -> Model:
    """A stage like the others, which runs when the first text is translated."""

    def compute() -> Model:
        chosen = pipeline.exported(pipeline.settings)
        entries, examples = _as_entries(pipeline, chosen), pipeline.evidence.examples.take(chosen)
        corpus = pipeline.bitext, pipeline.pairs, pipeline.annotated
        return train(*corpus, entries, examples, pipeline.settings.pretokenized, pipeline.workers)

    return pipeline.stage("translation", key_of(pipeline.mining_key, pipeline.settings), Model, compute)


def mined_entries(pipeline: Pipeline) -> list[Entry]:
    """The templates that a pipeline would export."""
    return _as_entries(pipeline, pipeline.exported(pipeline.settings))


def _as_entries(pipeline: Pipeline, chosen: np.ndarray) -> list[Entry]:
    sources, targets = pipeline.written(pipeline.candidates, chosen)
    return list(map(Entry, map(str, chosen), sources, targets, pipeline.scores.confidence[chosen].tolist()))


class CorpusTranslator:
    """Translates with what a pipeline has mined."""

    def __init__(self, pipeline: Pipeline, entries: Sequence[Entry], numbers: Iterable[int]) -> None:
        """`numbers` are the pairs that may match exactly."""
        self.pipeline, self.model = pipeline, model_of(pipeline)
        self.stored: dict[str, list[int]] = defaultdict(list)
        for number in numbers:
            self.stored[_plain(pipeline.pairs[number - 1].source)].append(number)
        self.use(entries)

    def use(self, entries: Sequence[Entry]) -> None:
        pipeline = self.pipeline
        self.engine = Engine(self.model, entries, pipeline.settings.pretokenized, pipeline.workers)

    def translate(self, texts: Iterable[str]) -> list[Translation]:
        if isinstance(texts, str):
            raise TypeError("Give a list of texts, not one text.")
        texts = list(texts)
        lines = {text: text.split("\n") for text in texts if "\n" in text.strip()}
        found = self._each([*texts, *chain.from_iterable(lines.values())])
        for text, its_lines in lines.items():
            whole, by_line = found[text], _joined(text, [found[line] for line in its_lines])
            if whole.origin not in ("memory", "accepted") and by_line.confidence >= max(whole.confidence, 0.001):
                found[text] = by_line
        return [found[text] for text in texts]

    def _each(self, texts: list[str]) -> dict[str, Translation]:
        found = {text: self._recall(text) for text in texts if _plain(text) in self.stored}
        rest = list(dict.fromkeys(text for text in texts if text not in found))
        for first in range(0, len(rest), BLOCK):
            self.pipeline.workers.progress("Translating", first / len(rest))
            block = rest[first : first + BLOCK]
            found.update(zip(block, map(self._assemble, block, self.engine.translate(block)), strict=True))
        return found

    def _recall(self, text: str) -> Translation:
        """The most frequent translation of a stored source, and of equals the last."""
        numbers, pairs = self.stored[_plain(text)][::-1], self.pipeline.pairs
        numbers = [number for number in numbers if pairs[number - 1].source == text.strip()] or numbers
        target, count = Counter(pairs[number - 1].target for number in numbers).most_common(1)[0]
        examples = sorted(number for number in numbers if pairs[number - 1].target == target)
        return Translation(
            text, padded(text, target), round(count / len(numbers), 3), origin="memory", examples=examples
        )

    def _assemble(self, text: str, parts: list[Part]) -> Translation:
        templates, examples = [], []
        for place, part in enumerate(parts):
            if parts[1:] and _plain(sentence := text[part.begin : part.end]) in self.stored:
                stored = self._recall(sentence)
                examples += stored.examples
                parts[place] = part._replace(target=stored.target or "", confidence=stored.confidence, untranslated=[])
                continue
            if part.segment >= 0:
                segments, bitext = self.model.memory.segments, self.pipeline.bitext
                number = int(bitext.numbers[segments.pairs[part.segment]])
                source, target_pattern = cut_segment(
                    segments, bitext, self.pipeline.pairs[number - 1], part.segment, part.cuts
                )
                templates.append(UsedTemplate(None, source, target_pattern))
                examples.append(number)
            templates += (UsedTemplate(entry.id, entry.source, entry.target) for entry in part.entries)
        target = parts[0].target if parts else ""
        for before, part in pairwise(parts):
            target += (text[before.end : part.begin] or " " * self.model.lexicon.spaced) + part.target
        untranslated = list(dict.fromkeys(word for part in parts for word in part.untranslated))
        if not parts or (untranslated and _plain(target) == _plain(text)):
            return Translation(text, untranslated=untranslated)
        origin = "sentences" if parts[1:] else parts[0].origin
        template = templates[0].id if origin in ("accepted", "template") else None
        confidence = max(round(prod(part.confidence for part in parts), 3), 0.001)
        return Translation(text, padded(text, target), confidence, template, origin, templates, examples, untranslated)


class Translator(CorpusTranslator):
    """Translates with a project as it is now. Building one takes a moment, so keep it for all the text at hand."""

    def __init__(self, project: Project, jobs: int | None = None, progress: Progress = silent) -> None:
        self.project = project
        pipeline = project.pipeline(jobs, progress)
        super().__init__(pipeline, _entries(project), translated(pipeline.pairs))

    def refresh(self, project: Project | None = None) -> None:
        """Takes up the decisions that were made since."""
        self.use(_entries(project or self.project))


def translated(pairs: Sequence[Pair]) -> list[int]:
    return [number for number, pair in enumerate(pairs, 1) if not is_blank(pair)]


def _entries(project: Project) -> list[Entry]:
    usable = project.templates("new", min_confidence=project.settings.min_confidence, wordings=True)
    accepted = project.templates("accepted", folded=True, wordings=True)
    return [
        *(Entry(each.id, each.source, each.target, each.confidence, USABLE) for each in usable),
        *(Entry(each.id, each.source, each.target, 1, ACCEPTED) for each in accepted),
        *(Entry("", source, target, 0, BARRED) for source, target in project.barred()),
    ]


def _joined(text: str, lines: list[Translation]) -> Translation:
    """A message of several lines, from the translation of each."""
    full = [line for line in lines if line.source.strip()]
    if any(line.target is None for line in full):
        return Translation(text)
    return Translation(
        text,
        "\n".join(line.target or line.source for line in lines),
        max(round(prod(line.confidence for line in full), 3), 0.001),
        origin="sentences",
        templates=[used for line in full for used in line.templates],
        examples=[number for line in full for number in line.examples],
        untranslated=list(dict.fromkeys(word for line in full for word in line.untranslated)),
    )


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def padded(source: str, target: str) -> str:
    """With the white space that the source has around it."""
    return source[: len(source) - len(source.lstrip())] + target + source[len(source.rstrip()) :]
