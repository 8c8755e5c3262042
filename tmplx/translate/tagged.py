"""Keeping the text in tags whose content the corpus does not translate, as in `<code>name</code>`."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from tmplx.corpus.pair import Pair
from tmplx.translate.translation import Message, Translate, Translation

LEAST_USES, LEAST_SHARE = 3, 0.9  # of a tag, and of these the copied ones

_TAGGED = re.compile(r"(<([a-zA-Z][\w:-]{0,40})(?: [^<>]{0,200})?>)([^<>]{1,200})(</\2>)")
_ARGUMENT = re.compile(r"[%{]")


def copied_tags(pairs: Iterable[Pair]) -> frozenset[str]:
    uses, copies = Counter[str](), Counter[str]()
    for pair in pairs:
        if "</" in pair.source:
            kept = {(name, content) for _, name, content, _ in _TAGGED.findall(pair.target)}
            for _, name, content, _ in _TAGGED.findall(pair.source):
                if _has_words(content):
                    uses[name] += 1
                    copies[name] += (name, content) in kept
    return frozenset(
        name for name, count in uses.items() if count >= LEAST_USES and copies[name] >= LEAST_SHARE * count
    )


def _has_words(content: str) -> bool:
    return any(map(str.isalpha, content)) and not _ARGUMENT.search(content)


def around_tagged(
    messages: Sequence[Message], translate: Translate, copied: Container[str]
) -> dict[Message, Translation]:
    """The text as written comes first, since it matches the corpus best. Else placeholders stand for the contents."""
    masks = {message: _masked(message, copied) for message in messages if "</" in message.text}
    found = translate([*messages, *(masked for masked, _ in masks.values())])
    for message, (masked, contents) in masks.items():
        own, other = found[message], found[masked]
        if not contents or own.origin == "memory":
            continue
        kept = Counter(content for _, _, content, _ in _TAGGED.findall(own.target or ""))
        if (target := other.target) and all(target.count(name) == 1 for name in contents):
            if kept >= Counter(contents.values()) and own.confidence >= other.confidence:
                continue
            for name, content in contents.items():
                target = target.replace(name, content)
            new_words = [contents.get(word, word) for word in other.new_words]
            found[message] = replace(other, source=message.text, target=target, new_words=new_words)
        elif own.target and (lost := Counter(contents.values()) - kept):
            warning = f"The tagged text {next(iter(lost))!r} should stay as it is."
            found[message] = replace(own, warnings=[*own.warnings, warning])
    return found


def _masked(message: Message, copied: Container[str]) -> tuple[Message, dict[str, str]]:
    contents: dict[str, str] = {}

    def mask(match: re.Match[str]) -> str:
        name = f"{{tagged{len(contents) + 1}}}"
        if match[2] not in copied or not _has_words(match[3]) or name in message.text:
            return match[0]
        contents[name] = match[3]
        return match[1] + name + match[4]

    return message._replace(text=_TAGGED.sub(mask, message.text)), contents
