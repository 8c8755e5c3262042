"""Translating sentences with a model and stored templates."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from tmplx.compute import logistic
from tmplx.compute.workers import Workers
from tmplx.templates import pattern
from tmplx.translate.batch import Batch, sentences_of
from tmplx.translate.checks.checker import Checker, Verdict
from tmplx.translate.confidence import Best, best_hypotheses, feature_table
from tmplx.translate.conventions.given import Given
from tmplx.translate.conventions.glossary import Glossary
from tmplx.translate.model.memory import Lexicon, Memory
from tmplx.translate.model.queries import ACCEPTED, USABLE, Indexer, StoredTemplate
from tmplx.translate.search.hypotheses import Resources, find_hypotheses
from tmplx.translate.search.skeletons import NONE
from tmplx.translate.translation import LEAST_CONFIDENCE, MOST_CONFIDENCE, Message
from tmplx.translate.writing import Writer


class Model(NamedTuple):
    memory: Memory
    lexicon: Lexicon
    weights: np.ndarray  # of the search's features
    ranking: np.ndarray  # the same, as tuned to this corpus; they choose among the hypotheses that were found
    calibration: np.ndarray  # the weights of `confidence.FEATURES`, for the confidence
    quality: np.ndarray  # and for the quality


class Passage(NamedTuple):
    """The best hypothesis for one sentence, or for a paragraph that one template covers."""

    batch: Batch
    row: int
    confidence: float
    quality: float
    verdict: Verdict

    @property
    def header(self) -> np.void:
        """Of its skeleton."""
        return self.batch.hypotheses.skeletons[self.row]

    @property
    def characters(self) -> tuple[int, int]:
        return self.batch.characters(self.batch.hypotheses.sentence[self.row])


class Engine:
    def __init__(
        self,
        model: Model,
        templates: Sequence[StoredTemplate],
        glossary: Glossary,
        pretokenized: bool,
        workers: Workers,
    ) -> None:
        self.model, self.workers, self.checker = model, workers, Checker(model.lexicon, glossary, pretokenized)
        self.templates = sorted(templates, key=lambda each: (each.status == USABLE, -len(each.wording.source), each.id))
        self.indexer = Indexer(model.lexicon, pretokenized)
        self.template_table, table = self.indexer.templates(self.templates, len(model.lexicon.table.forms))
        self.table = model.lexicon.table.followed_by(table)

    def search(self, messages: Sequence[Message], terms: Sequence[Sequence[Given]] = (), step: str = "") -> Batch:
        memory, lexicon, weights, *_ = self.model
        new = self.indexer.query(messages, len(self.table.forms), terms)
        sentences, table, query = sentences_of(new), self.table.followed_by(new.table), new.query
        resources = Resources(memory, lexicon.lexical, table, self.template_table, weights)
        hypotheses = find_hypotheses(resources, query, sentences.bounds, sentences.whole, self.workers, step)
        writer = Writer(table, self.indexer.forms.texts, query.first_place, query.given, lexicon.spaced)
        return Batch([message.text for message in messages], new, sentences, hypotheses, writer, lexicon.capitals)

    def choose(self, batch: Batch) -> tuple[Best, list[Verdict]]:
        """For each sentence the best hypothesis that does not mislead, if it has one."""
        hypotheses, words = batch.hypotheses, batch.sentences.words
        scores, vetoed = hypotheses.features @ self.model.ranking, np.zeros(len(hypotheses.sentence), bool)
        best = best_hypotheses(hypotheses, scores, vetoed, words)
        verdicts = self._check(batch, best.rows)
        if misleading := [row for row, verdict in verdicts.items() if verdict.misleads]:
            rivals = np.flatnonzero(np.isin(hypotheses.sentence, hypotheses.sentence[misleading]))
            verdicts |= self._check(batch, rivals)
            vetoed[rivals] = [verdicts[row].misleads for row in rivals.tolist()]
            best = best_hypotheses(hypotheses, scores, vetoed, words)
        return best, [verdicts[row] for row in best.rows.tolist()]

    def _check(self, batch: Batch, rows: np.ndarray) -> dict[int, Verdict]:
        drafts = [batch.written(row).draft for row in rows.tolist()]
        return dict(zip(rows.tolist(), self.checker.check(drafts), strict=True))

    def translate(self, messages: Sequence[Message], terms: Sequence[Sequence[Given]] = ()) -> list[list[Passage]]:
        """For each text its passages, in order. There are none if a sentence of it has no translation."""
        batch = self.search(messages, terms)
        best, verdicts = self.choose(batch)
        table, (_, whole, owners, _) = feature_table(best), batch.sentences
        confidences = logistic.probabilities(table, self.model.calibration).clip(LEAST_CONFIDENCE, MOST_CONFIDENCE)
        qualities = logistic.probabilities(table, self.model.quality)
        sentences: list[list[Passage]] = [[] for _ in messages]
        paragraphs = {}
        for each in zip(best.rows.tolist(), confidences.tolist(), qualities.tolist(), verdicts, strict=True):
            passage = Passage(batch, *each)
            sentence = batch.hypotheses.sentence[passage.row]
            if whole[sentence]:
                paragraphs[owners[sentence]] = passage
            else:
                sentences[owners[sentence]].append(passage)
        needed = np.bincount(owners[~whole], minlength=len(messages))
        results = [found if len(found) == count else [] for found, count in zip(sentences, needed, strict=True)]
        for owner, passage in paragraphs.items():
            if self._beats(passage, results[owner]):
                results[owner] = [passage]
        return results

    def accepted(self, passage: Passage) -> StoredTemplate | None:
        """The template that a passage rests on, if a reviewer accepted it."""
        outer = passage.header["template"]
        return self.templates[outer] if outer != NONE and self.templates[outer].status == ACCEPTED else None

    def _beats(self, paragraph: Passage, sentences: list[Passage]) -> bool:
        """Whether one template for a whole paragraph is better than a translation sentence by sentence."""
        if template := self.accepted(paragraph):
            fixed = "".join(piece for piece in pattern.parse(template.wording.source) if isinstance(piece, str))
            if any(stop in fixed.rstrip()[:-1] for stop in ".!?。"):
                return True  # it was meant for several sentences
        if any(map(self.accepted, sentences)):
            return False
        return not sentences or paragraph.confidence > prod(sentence.confidence for sentence in sentences)
