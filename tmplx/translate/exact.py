"""The memory's own answer."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from tmplx.corpus.formats.plurals import main_forms, numbers_by_form
from tmplx.corpus.pair import Pair, is_blank
from tmplx.translate.translation import Form, Message, Translation, padded, plain

BORROWED_FORM = "The corpus lacks this plural form, so the words may need other endings."

T = TypeVar("T")


class ExactMatches:
    def __init__(self, pairs: Sequence[Pair], numbers: Iterable[int]) -> None:
        """`numbers` are the pairs that may match."""
        self.pairs = pairs
        self.by_source: dict[str, list[int]] = defaultdict(list)
        for number in numbers:
            self.by_source[plain(pairs[number - 1].source)].append(number)

    def find(self, message: Message) -> Translation | None:
        """The translation of a stored source."""
        text, pairs = message.text, self.pairs
        if not (numbers := self._in_context(self.by_source.get(plain(text), []), message)):
            return None
        numbers = [number for number in numbers if pairs[number - 1].source == text.strip()] or numbers
        return _recalled(text, *self._chosen({number: pairs[number - 1].target for number in numbers}))

    def with_forms(
        self, messages: Sequence[Message], translate: Callable[[list[Message]], list[Translation]]
    ) -> list[Translation]:
        """Stored plural forms come back as they are, and `translate` gets all other messages.

        It cannot judge a form by its source: the Arabic for "%d files" is "no files" at 0, and has no number at 2.
        """
        stored = [message.form and self._stored_form(message, message.form) for message in messages]
        rest = [message for message, found in zip(messages, stored, strict=True) if not found]
        drafts = map(_doubting_form, rest, translate(rest))
        return [found or next(drafts) for found in stored]

    def _stored_form(self, message: Message, form: Form) -> Translation | None:
        sources, entries = (plain(form.msgid), plain(form.msgid_plural)), {}
        for number in self.by_source.get(sources[1], []):
            stored = self.pairs[number - 1].plural
            if stored and all(stored.forms) and (plain(stored.msgid), plain(stored.msgid_plural)) == sources:
                places = _counterparts(form.rule, form.total, stored.rule, len(stored.forms))
                if places:
                    entries[number] = tuple(stored.forms[place] for place in places)
        # Whole entries compete, or the forms of one could come from several.
        own = self._in_context(self.by_source.get(sources[1], []), message)
        if not (numbers := [number for number in own if number in entries] or list(entries)):
            return None
        forms, share, examples = self._chosen({number: entries[number] for number in numbers})
        return _recalled(message.text, forms[form.number], share, examples)

    def _in_context(self, numbers: list[int], message: Message) -> list[int]:
        return [number for number in numbers if self.pairs[number - 1].context == message.context] or numbers

    def _chosen(self, answers: Mapping[int, T]) -> tuple[T, float, list[int]]:
        """Of the answers that no newer one replaces, the most frequent, with its share and its pairs.

        An undated pair may be of any age, so it always has a vote. Of equals, the dated wins, and then the last.
        """
        dates = {number: self.pairs[number - 1].date for number in answers}
        newest = max(dates.values())
        latest = {answer for number, answer in answers.items() if dates[number] == newest}
        # Older pairs may back the newest against undated ones, but do not settle a dispute among the newest.
        voters = [number for number in answers if dates[number] in ("", newest) or latest == {answers[number]}]
        voters.sort(key=lambda number: (dates[number], number), reverse=True)
        answer, count = Counter(answers[number] for number in voters).most_common(1)[0]
        return answer, round(count / len(voters), 3), sorted(number for number in answers if answers[number] == answer)


def _recalled(text: str, target: str, share: float, examples: list[int]) -> Translation:
    return Translation(text, padded(text, target), share, origin="memory", examples=examples, quality=share)


@lru_cache(maxsize=256)
def _counterparts(rule: str, count: int, stored_rule: str, stored_count: int) -> Sequence[int]:
    """For each form, the stored one that holds for all its numbers. Catalogues of one language may order them apart."""
    wanted, stored = numbers_by_form(rule, count), numbers_by_form(stored_rule, stored_count)
    if not wanted or not stored or wanted == stored:
        return range(count) if count == stored_count else []
    holding = [[place for place, held in enumerate(stored) if set(numbers) <= set(held)] for numbers in wanted]
    return [places[-1] for places in holding] if all(holding) else []


def _doubting_form(message: Message, draft: Translation) -> Translation:
    """English has two forms, so their translations vouch for a singular, and for a plural only if there is one."""
    if not (form := message.form) or draft.target is None:
        return draft
    is_singular = form.number == main_forms(form.rule, form.total)[0]
    vouched = message.text == form.msgid if is_singular else form.total <= 2
    return draft if vouched else replace(draft, warnings=[*draft.warnings, BORROWED_FORM])


def translated(pairs: Sequence[Pair]) -> list[int]:
    return [number for number, pair in enumerate(pairs, 1) if not is_blank(pair)]
