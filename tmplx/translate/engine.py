"""Translating with a memory and a book of templates."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from tmplx.compute import logistic
from tmplx.compute.ragged import offsets
from tmplx.compute.workers import Workers
from tmplx.corpus.bitext import Bitext
from tmplx.corpus.pair import Pair
from tmplx.templates import pattern
from tmplx.templates.annotate.flags import PUNCT
from tmplx.templates.generalise.projection import SLOTS
from tmplx.translate import confidence as certainty
from tmplx.translate.model.memory import Lexicon, Memory
from tmplx.translate.model.queries import ACCEPTED, USABLE, Entry, Reader
from tmplx.translate.model.segments import Segments
from tmplx.translate.search import features as f
from tmplx.translate.search import skeletons as plans
from tmplx.translate.search.hypotheses import Drafts, Sources, draft
from tmplx.translate.writing import Writer


class Model(NamedTuple):
    memory: Memory
    lexicon: Lexicon
    calibration: np.ndarray  # a weight for each of `certainty.signs`


class Part(NamedTuple):
    """The translation of one sentence, or of a paragraph that one template covers."""

    begin: int  # its characters in the text
    end: int
    target: str
    confidence: float
    entries: list[Entry]  # the stored templates that it uses, the outer one first
    origin: str
    segment: int  # that was generalised for it, or -1
    cuts: np.ndarray
    untranslated: list[str]


class Batch(NamedTuple):
    """The sentences of some texts, then the paragraphs among these as wholes, with all their drafts."""

    owners: np.ndarray  # the text that each is from
    whole: np.ndarray
    spans: np.ndarray  # its characters there
    words: np.ndarray  # how many it has
    capitals: np.ndarray  # whether its translation begins with one
    drafts: Drafts
    writer: Writer

    def text(self, draft: int) -> str:
        return self.writer.write(self.drafts.pieces.row(draft), self.capitals[self.drafts.sentence[draft]])


class Engine:
    def __init__(self, model: Model, entries: Sequence[Entry], pretokenized: bool, workers: Workers) -> None:
        self.model, self.workers = model, workers
        self.entries = sorted(entries, key=lambda entry: (entry.standing == USABLE, -len(entry.source), entry.id))
        self.reader = Reader(model.lexicon, pretokenized)
        self.book, script = self.reader.book(self.entries, len(model.lexicon.script.forms))
        self.script = model.lexicon.script.followed_by(script)

    def draft(self, texts: Sequence[str], step: str = "") -> Batch:
        lexicon = self.model.lexicon
        query, script, text, openings = self.reader.query(texts, len(self.script.forms))
        starts, owners, script = text.tokens.starts, text.tokens.owners, self.script.followed_by(script)
        cuts, paragraphs = np.union1d(starts, openings), np.unique(owners[openings])
        firsts, stops = np.append(cuts[:-1], starts[paragraphs]), np.append(cuts[1:], starts[paragraphs + 1])
        whole, words = np.arange(len(firsts)) >= len(cuts) - 1, offsets(query.flags & PUNCT == 0)
        sources = Sources(self.model.memory, lexicon.expectations, script, self.book, f.WEIGHTS)
        return Batch(
            owners[firsts],
            whole,
            np.stack([text.spans[firsts, 0], text.spans[stops - 1, 1]], axis=1),
            words[stops] - words[firsts],
            lexicon.capitals[query.cases[firsts]],
            draft(sources, query, np.stack([firsts, stops], axis=1), whole, self.workers, step),
            Writer(script, self.reader.forms.texts, query.first_place, lexicon.spaced),
        )

    def translate(self, texts: Sequence[str], step: str = "") -> list[list[Part]]:
        """For each text its parts, in order. There are none if a sentence of it has no translation."""
        batch = self.draft(texts, step)
        best, signs = certainty.best_drafts(batch.drafts, batch.words)
        confidences = logistic.probabilities(certainty.table(signs), self.model.calibration).clip(0.001, 0.99)
        sentences: list[list[Part]] = [[] for _ in texts]
        paragraphs = {}
        for chosen, confidence in zip(best.tolist(), confidences.tolist(), strict=True):
            sentence, part = batch.drafts.sentence[chosen], self._part(batch, chosen, confidence)
            if batch.whole[sentence]:
                paragraphs[batch.owners[sentence]] = part
            else:
                sentences[batch.owners[sentence]].append(part)
        needed = np.bincount(batch.owners[~batch.whole], minlength=len(texts))
        results = [parts if len(parts) == count else [] for parts, count in zip(sentences, needed, strict=True)]
        for owner, part in paragraphs.items():
            if _beats(part, results[owner]):
                results[owner] = [part]
        return results

    def _part(self, batch: Batch, chosen: int, confidence: float) -> Part:
        drafts = batch.drafts
        _, outer, inner, segment = drafts.facts[chosen, : plans.CUTS].tolist()
        entries = [self.entries[entry] for entry in (outer, inner) if entry >= 0]
        origin = "derived" if segment >= 0 else "phrases"
        if outer >= 0:
            origin = "accepted" if entries[0].standing == ACCEPTED else "template"
        untranslated = (
            batch.writer.untranslated(drafts.pieces.row(chosen)) if drafts.features[chosen, f.UNKNOWN] else []
        )
        (begin, end), cuts = batch.spans[drafts.sentence[chosen]].tolist(), drafts.facts[chosen, plans.CUTS :]
        return Part(begin, end, batch.text(chosen), confidence, entries, origin, segment, cuts, untranslated)


def cut_segment(segments: Segments, bitext: Bitext, pair: Pair, segment: int, cuts: np.ndarray) -> list[str]:
    """The two patterns that these cuts make of a segment of `pair`."""
    patterns = []
    for side, slots in enumerate(cuts.reshape(2, SLOTS, 3).tolist()):
        starts, text = segments.annotated[side].starts, bitext.target if side else bitext.source
        spans = text.spans[starts[segment] : starts[segment + 1]]
        first, own = spans[0, 0], (spans - spans[0, 0]).tolist()
        sentence = (pair.target if side else pair.source)[first : spans[-1, 1]]
        patterns.append(
            pattern.cut(sentence, [(own[a][0], own[b - 1][1], variable) for a, b, variable in slots if variable])
        )
    return patterns


def _beats(paragraph: Part, sentences: list[Part]) -> bool:
    """Whether one template for a whole paragraph is better than a translation sentence by sentence."""
    if paragraph.origin == "accepted":
        fixed = "".join(piece for piece in pattern.parse(paragraph.entries[0].source) if isinstance(piece, str))
        if any(stop in fixed.rstrip()[:-1] for stop in ".!?。"):
            return True  # it was meant for several sentences
    if any(part.origin == "accepted" for part in sentences):
        return False
    return not sentences or paragraph.confidence > prod(part.confidence for part in sentences)
