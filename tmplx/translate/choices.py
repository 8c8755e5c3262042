"""Translating the branches of an ICU or Fluent message, and the text around them, one by one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from tmplx.translate import icu
from tmplx.translate.stored import StoredMessages
from tmplx.translate.translation import Message, Translate, Translation, joined, kept

_ARGUMENT = re.compile(r"\{[^{}]*\}")
_QUOTING = re.compile(r"'[{}#|]")
_WOULD_QUOTE = re.compile(r"(?<!')'(?=[{}#|]|$)")


def by_branches(
    messages: Sequence[Message], translate: Translate, stored: StoredMessages
) -> dict[Message, Translation]:
    parsed = {
        message: frame for message in messages if (frame := icu.parse(message.text)) and not stored.as_written(message)
    }
    asked = [
        message._replace(text=text)
        for message, whole in parsed.items()
        for frame in whole.frames()
        for text, _ in _wordings(frame)
    ]
    found = translate([*(message for message in messages if message not in parsed), *asked])
    language = stored.corpus.languages.target
    return found | {message: _assembled(message, frame, found, language) for message, frame in parsed.items()}


def _wordings(frame: icu.Frame) -> Iterator[tuple[str, str]]:
    """The texts to try for a frame, each with what stands for # in it. A corpus may count with any of these."""
    text = frame.text
    if not any(map(str.isalpha, _ARGUMENT.sub("", text))):
        return
    yield text, "#"
    if _QUOTING.search(text):
        return
    if "''" in text:
        yield (text := text.replace("''", "'")), "#"
    if frame.counted and "#" in text:
        number = next(str(number) for number in count(37) if str(number) not in text)
        for stand_in in [number] if "%" in text else [number, "%d"]:
            yield text.replace("#", stand_in), stand_in


def _best(message: Message, frame: icu.Frame, found: dict[Message, Translation]) -> Translation | None:
    """None if the frame has no words. One that no translation leaves whole stays as it is."""
    tried = [(found[message._replace(text=text)], stand_in) for text, stand_in in _wordings(frame)]
    sound = []
    for each, stand_in in tried:
        target = (each.target or "").replace(stand_in, "#")
        if target and sorted(_ARGUMENT.findall(target)) == sorted(_ARGUMENT.findall(frame.text)):
            signs = "{}#" if frame.counted and each.origin != "memory" else "{}"
            if all(target.count(sign) == frame.text.count(sign) for sign in signs):
                sound.append(replace(each, target=target))
    if not sound:
        return replace(tried[0][0], target=None, confidence=0.0, quality=0.0) if tried else None
    return max(sound, key=lambda each: (not each.warnings, -len(each.untranslated), each.confidence, each.quality))


def _assembled(message: Message, whole: icu.Frame, found: dict[Message, Translation], language: str) -> Translation:
    pieces: list[Translation] = []
    missing: dict[str, list[str]] = {}
    quotes = all(choice.kind != icu.FLUENT for choice in whole.choices.values())

    def write(frame: icu.Frame) -> str:
        text = frame.text
        if piece := _best(message, frame, found):
            pieces.append(piece)
            text = piece.target or text
            if quotes and not _QUOTING.search(frame.text):
                text = re.sub("'+", "''", text) if "''" in message.text else _WOULD_QUOTE.sub("''", text)
        for choice in frame.choices.values():
            if categories := icu.missing_categories(choice, language):
                missing[choice.name] = categories
        choices = {name: icu.written(each, list(map(write, each.branches))) for name, each in frame.choices.items()}
        return _ARGUMENT.sub(lambda name: choices.get(name[0], name[0]), text)

    target = write(whole)
    if all(piece.target is None for piece in pieces):
        return Translation(message.text, untranslated=[word for piece in pieces for word in piece.untranslated])
    result = joined(message.text, target, list(map(kept, pieces)))
    lacks = [
        f"The plural of {name!r} has no branch for {', '.join(categories)}, which the target language needs."
        for name, categories in missing.items()
    ]
    return replace(result, examples=list(dict.fromkeys(result.examples)), warnings=[*result.warnings, *lacks])
