"""Translating sentences with a model and stored templates."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from tmplx.compute import logistic
from tmplx.compute.ragged import offsets
from tmplx.compute.workers import Workers
from tmplx.templates import pattern
from tmplx.templates.annotate.flags import PUNCT
from tmplx.translate.confidence import Best, best_hypotheses, feature_table
from tmplx.translate.model.memory import Lexicon, Memory
from tmplx.translate.model.queries import ACCEPTED, USABLE, Indexer, StoredTemplate
from tmplx.translate.search import features as f
from tmplx.translate.search.hypotheses import Hypotheses, Resources, find_hypotheses
from tmplx.translate.search.skeletons import NONE
from tmplx.translate.writing import Writer

LEAST_CONFIDENCE, MOST_CONFIDENCE = 0.001, 0.99  # 0 means no translation, and 1 an exact match


class Model(NamedTuple):
    memory: Memory
    lexicon: Lexicon
    weights: np.ndarray  # of the search's features
    calibration: np.ndarray  # the weights of `confidence.FEATURES`


class Passage(NamedTuple):
    """The translation of one sentence, or of a paragraph that one template covers."""

    begin: int  # its characters in the text
    end: int
    target: str
    confidence: float
    templates: list[StoredTemplate]  # that it uses, the outer one first
    origin: str
    segment: int  # that was generalised for it, or NONE
    header: np.void  # of its skeleton, with the slots in that segment
    untranslated: list[str]


class Batch(NamedTuple):
    """The sentences of some texts, then the paragraphs among these as wholes, with all their hypotheses."""

    owners: np.ndarray  # the text that each is from
    whole: np.ndarray
    spans: np.ndarray  # its characters there
    capitals: np.ndarray  # whether its translation begins with one
    hypotheses: Hypotheses
    best: Best
    writer: Writer

    def text(self, row: int) -> str:
        """Of a hypothesis."""
        return self.writer.write(self.hypotheses.pieces.row(row), self.capitals[self.hypotheses.sentence[row]])


class Engine:
    def __init__(self, model: Model, templates: Sequence[StoredTemplate], pretokenized: bool, workers: Workers) -> None:
        self.model, self.workers = model, workers
        self.templates = sorted(templates, key=lambda each: (each.status == USABLE, -len(each.wording.source), each.id))
        self.indexer = Indexer(model.lexicon, pretokenized)
        self.template_table, table = self.indexer.templates(self.templates, len(model.lexicon.table.forms))
        self.table = model.lexicon.table.followed_by(table)

    def search(self, texts: Sequence[str], step: str = "") -> Batch:
        memory, lexicon, weights, _ = self.model
        query, table, text, later_starts = self.indexer.query(texts, len(self.table.forms))
        starts, owners, table = text.tokens.starts, text.tokens.owners, self.table.followed_by(table)
        cuts, paragraphs = np.union1d(starts, later_starts), np.unique(owners[later_starts])
        firsts, stops = np.append(cuts[:-1], starts[paragraphs]), np.append(cuts[1:], starts[paragraphs + 1])
        whole, words = np.arange(len(firsts)) >= len(cuts) - 1, offsets(query.flags & PUNCT == 0)
        resources = Resources(memory, lexicon.lexical, table, self.template_table, weights)
        hypotheses = find_hypotheses(resources, query, np.stack([firsts, stops], axis=1), whole, self.workers, step)
        return Batch(
            owners[firsts],
            whole,
            np.stack([text.spans[firsts, 0], text.spans[stops - 1, 1]], axis=1),
            lexicon.capitals[query.cases[firsts]],
            hypotheses,
            best_hypotheses(hypotheses, weights, words[stops] - words[firsts]),
            Writer(table, self.indexer.forms.texts, query.first_place, lexicon.spaced),
        )

    def translate(self, texts: Sequence[str], step: str = "") -> list[list[Passage]]:
        """For each text its passages, in order. There are none if a sentence of it has no translation."""
        batch = self.search(texts, step)
        confidences = logistic.probabilities(feature_table(batch.best), self.model.calibration)
        confidences = confidences.clip(LEAST_CONFIDENCE, MOST_CONFIDENCE)
        sentences: list[list[Passage]] = [[] for _ in texts]
        paragraphs = {}
        for row, confidence in zip(batch.best.rows.tolist(), confidences.tolist(), strict=True):
            sentence, passage = batch.hypotheses.sentence[row], self._passage(batch, row, confidence)
            if batch.whole[sentence]:
                paragraphs[batch.owners[sentence]] = passage
            else:
                sentences[batch.owners[sentence]].append(passage)
        needed = np.bincount(batch.owners[~batch.whole], minlength=len(texts))
        results = [found if len(found) == count else [] for found, count in zip(sentences, needed, strict=True)]
        for owner, passage in paragraphs.items():
            if _beats(passage, results[owner]):
                results[owner] = [passage]
        return results

    def _passage(self, batch: Batch, row: int, confidence: float) -> Passage:
        hypotheses, header = batch.hypotheses, batch.hypotheses.skeletons[row]
        outer, inner, segment = int(header["template"]), int(header["inner_template"]), int(header["segment"])
        templates = [self.templates[template] for template in (outer, inner) if template != NONE]
        origin = "derived" if segment != NONE else "phrases"
        if outer != NONE:
            origin = "accepted" if templates[0].status == ACCEPTED else "template"
        unknown = batch.writer.untranslated(hypotheses.pieces.row(row)) if hypotheses.features[row, f.UNKNOWN] else []
        begin, end = batch.spans[hypotheses.sentence[row]].tolist()
        return Passage(begin, end, batch.text(row), confidence, templates, origin, segment, header, unknown)


def _beats(paragraph: Passage, sentences: list[Passage]) -> bool:
    """Whether one template for a whole paragraph is better than a translation sentence by sentence."""
    if paragraph.origin == "accepted":
        fixed = "".join(
            piece for piece in pattern.parse(paragraph.templates[0].wording.source) if isinstance(piece, str)
        )
        if any(stop in fixed.rstrip()[:-1] for stop in ".!?。"):
            return True  # it was meant for several sentences
    if any(sentence.origin == "accepted" for sentence in sentences):
        return False
    return not sentences or paragraph.confidence > prod(sentence.confidence for sentence in sentences)
