"""Taking a message apart into plain texts, and putting their translations together."""

from collections.abc import Sequence
from functools import partial

from tmplx.translate.accelerators import around_accelerators
from tmplx.translate.choices import by_branches
from tmplx.translate.lines import by_lines
from tmplx.translate.stored import StoredMessages
from tmplx.translate.tagged import around_tagged
from tmplx.translate.translation import Message, Translate, Translation


def translate_messages(messages: Sequence[Message], translate: Translate, stored: StoredMessages) -> list[Translation]:
    """Each step takes off one layer of syntax, and asks the next once. So `translate` gets all plain texts together."""
    tagged = partial(around_tagged, translate=translate, copied=stored.copied_tags)
    lines = partial(by_lines, translate=tagged)
    labels = partial(around_accelerators, translate=lines, stored=stored)
    found = by_branches(messages, labels, stored)
    return [found[message] for message in messages]
