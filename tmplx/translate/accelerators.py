"""Translating a text without its accelerator mark, and giving the translation one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tmplx.corpus.marks import Mark, find_mark
from tmplx.corpus.text import tokenise
from tmplx.corpus.tokens import WORD
from tmplx.translate.stored import StoredMessages
from tmplx.translate.translation import Message, Translate, Translation, padded

SHORTEST_HALF = 3  # letters of each word in a name such as user_name

_KEYLESS = re.compile(r"[\u0e00-\u0eff\u2e80-\ud7af]")  # scripts in which no key stands for a character


def around_accelerators(
    messages: Sequence[Message], translate: Translate, stored: StoredMessages
) -> dict[Message, Translation]:
    if stored.corpus.settings.pretokenized:
        return translate(messages)
    marks = {message: _mark_in(message, stored) for message in messages}
    asked = {
        message: message._replace(text=mark.taken_from(message.text))
        if mark and not stored.as_written(message)
        else message
        for message, mark in marks.items()
    }
    found = translate(list(asked.values()))
    return {message: _restored(message.text, mark, found[asked[message]], stored) for message, mark in marks.items()}


def _mark_in(message: Message, stored: StoredMessages) -> Mark | None:
    """Where its shape leaves a doubt, the words of the corpus decide."""
    if not (mark := find_mark(message.text)):
        return None
    if (exact := stored.as_written(message)) and exact.examples:
        return mark if stored.marks(exact.examples[0])[0] else None
    if mark.appended:
        return mark
    if stored.knows(mark.written):
        return None
    if mark.evident:
        return mark
    halves = mark.before, mark.after
    two_words = mark.written.islower() and all(len(half) >= SHORTEST_HALF and stored.knows(half) for half in halves)
    name = two_words or (mark.written.isupper() and bool(mark.before) and (mark.sign == "_" or len(mark.written) == 3))
    return mark if stored.knows(mark.before + mark.after) and not name else None


def _restored(source: str, mark: Mark | None, found: Translation, stored: StoredMessages) -> Translation:
    if (target := found.target) is None:
        return replace(found, source=source)
    if not mark and not any(sign in target for sign in "&_~"):
        return found
    if mark and (own := find_mark(target)) and own.sign == mark.sign and own.written not in source:
        return replace(found, source=source)
    models = []
    for number in found.examples:
        if model := stored.marks(number)[1]:
            models.append(model)
            if (whole := stored.corpus.stored[number - 1].target).strip() in target:
                if mark and mark.sign == model.sign and whole.strip() == target.strip():
                    return replace(found, source=source)
                target = target.replace(whole.strip(), model.taken_from(whole).strip())
    return replace(
        found, source=source, target=padded(source, _marked(target.strip(), mark, models)) if mark else target
    )


def _marked(target: str, mark: Mark, models: Sequence[Mark]) -> str:
    """On the letter that a stored pair chose, else on the source's letter, else on the first."""
    text = tokenise([target])
    spans = zip(text.spans_of(0), text.kinds[text.tokens.values].tolist(), strict=True)
    words = [
        (begin, target[begin:end]) for (begin, end), kind in spans if kind == WORD and "_" not in target[begin:end]
    ]
    letters = [(begin + i, letter) for begin, word in words for i, letter in enumerate(word) if letter.isalpha()]
    firsts = [(begin, word[0]) for begin, word in words if word[0].isalpha()]
    appended = next((model for model in models if model.appended), None)
    places = [
        begin + len(model.before)
        for model in models
        for begin, word in words
        if word.lower() == (model.before + model.after).lower()
    ]
    if not places and not appended and not _KEYLESS.search(target):
        places = [place for place, letter in firsts + letters if letter.lower() == mark.after[0].lower()]
        places += [place for place, _ in firsts]
    if places:
        return target[: places[0]] + mark.sign + target[places[0] :]
    end = len(target.rstrip(" .…:："))
    return f"{target[:end]}({mark.sign}{(appended or mark).after[0].upper()}){target[end:]}"
