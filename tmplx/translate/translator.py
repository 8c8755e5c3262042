"""Translating whole texts with a mined corpus: exact matches first, then sentence by sentence."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from tmplx.pipeline.stages import Pipeline
from tmplx.translate.checks.drafts import Draft
from tmplx.translate.conventions.given import Given
from tmplx.translate.conventions.glossary import Glossary
from tmplx.translate.conventions.languages import expanded
from tmplx.translate.engine import Engine, Passage
from tmplx.translate.messages import translate_messages
from tmplx.translate.model.queries import StoredTemplate
from tmplx.translate.passages import describe
from tmplx.translate.stored import StoredMessages
from tmplx.translate.training import model_of
from tmplx.translate.translation import Message, Translation, joined, padded, plain

BLOCK = 5000  # texts at a time, to bound memory


class CorpusTranslator:
    """Translates with what a pipeline has mined."""

    def __init__(self, pipeline: Pipeline, templates: Sequence[StoredTemplate], numbers: Iterable[int]) -> None:
        """`numbers` are the pairs that may match exactly."""
        self.pipeline, self.model = pipeline, model_of(pipeline)
        self.exact = StoredMessages(pipeline, list(numbers))
        self.glossary = Glossary(pipeline.hints.glossary, pipeline.settings.pretokenized)
        self.use(templates)

    def use(self, templates: Sequence[StoredTemplate]) -> None:
        pipeline = self.pipeline
        self.engine = Engine(self.model, templates, self.glossary, pipeline.settings.pretokenized, pipeline.workers)

    def translate(self, texts: Iterable[str | Message]) -> list[Translation]:
        if isinstance(texts, str):
            raise TypeError("Give a list of texts, not one text.")
        messages = [Message(text) if isinstance(text, str) else text for text in texts]
        return self.exact.with_forms(messages, lambda rest: translate_messages(rest, self._each, self.exact))

    def _each(self, messages: Sequence[Message]) -> dict[Message, Translation]:
        found: dict[Message, Translation] = {}
        distinct = list(dict.fromkeys(messages))
        for first in range(0, len(distinct), BLOCK):
            self.pipeline.workers.progress("Translating", first / len(distinct))
            block = distinct[first : first + BLOCK]
            found |= self._recall(block)
            rest = {message: self._expanded(message) for message in block if message not in found}
            composed = self._compose(list(dict.fromkeys(rest.values())))
            found |= {message: replace(composed[full], source=message.text) for message, full in rest.items()}
        return found

    def _expanded(self, message: Message) -> Message:
        language, known = self.pipeline.languages.source, self.engine.checker.words.ids
        return message._replace(text=expanded(message.text, language, known))

    def _recall(self, messages: Sequence[Message]) -> dict[Message, Translation]:
        found = {message: exact for message in messages if (exact := self.exact.find(message))}
        verdicts = self.engine.checker.check(
            [Draft(each.source, each.target or "", (), True) for each in found.values()]
        )
        return {
            message: replace(each, warnings=each.warnings + verdict.warnings)
            for (message, each), verdict in zip(found.items(), verdicts, strict=True)
        }

    def _compose(self, messages: Sequence[Message]) -> dict[Message, Translation]:
        """Terms are imposed only where the corpus's own words go against them, since those are inflected."""
        found = dict(zip(messages, self.engine.translate(messages), strict=True))
        if broken := {message: terms for message in messages if (terms := self._broken_terms(found[message]))}:
            again = self.engine.translate(list(broken), list(broken.values()))
            found |= {message: passages for message, passages in zip(broken, again, strict=True) if passages}
        sentences = [Message(each.batch.written(each.row).source) for own in found.values() if own[1:] for each in own]
        recalled = self._recall(sentences)
        return {message: self._assemble(message.text, passages, recalled) for message, passages in found.items()}

    def _broken_terms(self, passages: list[Passage]) -> list[Given]:
        """With their tokens counted within the whole text. What a reviewer wrote stands."""
        terms, start = [], 0
        for passage in passages:
            written = passage.batch.written(passage.row)
            for first, stop, targets in passage.verdict.broken_terms:
                if not self.engine.accepted(passage) or written.spans[first][0] in written.draft.fresh:
                    terms.append(Given(start + first, start + stop, targets[0]))
            start += len(written.forms)
        return terms

    def _assemble(self, text: str, passages: list[Passage], recalled: dict[Message, Translation]) -> Translation:
        if not passages:
            return Translation(text)
        pieces = [describe(passage, self.engine, self.pipeline) for passage in passages]
        pieces = [recalled.get(Message(piece.source), piece) if pieces[1:] else piece for piece in pieces]
        target = pieces[0].target or ""
        for (before, passage), piece in zip(pairwise(passages), pieces[1:], strict=True):
            space = text[before.characters[1] : passage.characters[0]] or " " * self.model.lexicon.spaced
            target += space + (piece.target or "")
        whole = joined(text, target, pieces) if pieces[1:] else pieces[0]
        if whole.untranslated and plain(target) == plain(text):
            return Translation(text, untranslated=whole.untranslated)
        return replace(whole, source=text, target=padded(text, target))
