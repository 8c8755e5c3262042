"""Where the elements of a parsed XML document stand in its text."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from tmplx.corpus.formats.markup import Element
from tmplx.errors import TmplxError
from tmplx.exchange.documents.splicing import Edit, Original

# The parser has found the text well-formed, so it is enough to tell tags from what may look like them.
MARKUP = re.compile(
    r"""<!--.*?--> | <!\[CDATA\[.*?\]\]> | <\?.*?\?>
      | <!(?:[^>\["']++|"[^"]*+"|'[^']*+')*+[>\[]
      | (?P<tag><(?:[^>"']++|"[^"]*+"|'[^']*+')*+>)""",
    re.VERBOSE | re.DOTALL,
)
NAME = re.compile(r"<([^\s/>]+)")
ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(["'])(.*?)\2""", re.DOTALL)


class Span(NamedTuple):
    """In an element that closes itself, the last three are the same."""

    begin: int
    inner_begin: int
    inner_end: int
    end: int


class Spans:
    def __init__(self, path: Path, original: Original, root: Element) -> None:
        self.original = original
        spans: list[Span] = []
        unclosed: list[int] = []
        for found in MARKUP.finditer(original.text):
            if (tag := found["tag"]) and tag.startswith("</"):
                number = unclosed.pop()
                spans[number] = spans[number]._replace(inner_end=found.start(), end=found.end())
            elif tag:
                unclosed += [] if tag.endswith("/>") else [len(spans)]
                spans.append(Span(found.start(), found.end(), found.end(), found.end()))
        elements = list(root.iter("*"))
        if len(elements) != len(spans):
            raise TmplxError(f"{path} has entities that hold elements, so it cannot be filled in place.")
        self._spans = dict(zip(elements, spans, strict=True))

    def __getitem__(self, element: Element) -> Span:
        return self._spans[element]

    def whole(self, element: Element) -> str:
        return self.original.text[self[element].begin : self[element].end]

    def start_tag(self, element: Element) -> str:
        return self.original.text[self[element].begin : self[element].inner_begin]

    def end_tag(self, element: Element) -> str:
        return self.original.text[self[element].inner_end : self[element].end]

    def inner(self, element: Element) -> str:
        return self.original.text[self[element].inner_begin : self[element].inner_end]

    def attributes(self, element: Element) -> dict[str, str]:
        """As written, with the declarations of namespaces."""
        return {found[1]: found[3] for found in ATTRIBUTE.finditer(self.start_tag(element))}

    def set(self, element: Element, attributes: Mapping[str, str]) -> Edit:
        return Edit(*self[element][:2], _with_attributes(self.start_tag(element), attributes))

    def put(self, element: Element, inner: str, attributes: Mapping[str, str] = {}) -> Edit:
        """Gives an element new content."""
        start, end = _with_attributes(self.start_tag(element), attributes), self.end_tag(element)
        if not end:
            start, end = f"{start[:-2].rstrip()}>", f"</{NAME.findall(start)[0]}>"
        return Edit(self[element].begin, self[element].end, start + inner + end)

    def fill(self, element: Element, inner: str, attributes: Mapping[str, str] = {}) -> Edit:
        """Puts content into an empty element. Comments in it stay."""
        asides = [found[0] for found in MARKUP.finditer(self.inner(element)) if found[0].startswith(("<!--", "<?"))]
        return self.put(element, "".join([*asides, inner]), attributes)

    def add(self, before: Element, name: str, inner: str, attributes: Mapping[str, str]) -> Edit:
        """A new element after another, with that one's indentation and prefix."""
        text, span = self.original.text, self[before]
        gap = text[text.rindex(">", 0, span.begin) + 1 : span.begin]
        indentation = re.search(r"(?:\r\n|[\r\n])[ \t]*\Z", gap)
        name = f"{before.prefix}:{name}" if before.prefix else name
        element = f"{_with_attributes(f'<{name}>', attributes)}{inner}</{name}>"
        return Edit(span.end, span.end, (indentation[0] if indentation else "") + element)


def _with_attributes(tag: str, values: Mapping[str, str]) -> str:
    """Those that the tag has keep their place and their quotes."""
    missing = dict(values)

    def changed(found: re.Match[str]) -> str:
        return tag[found.start() : found.start(3)] + missing.pop(found[1], found[3]) + found[2]

    new = ATTRIBUTE.sub(changed, tag)
    end = len(new[:-1].removesuffix("/").rstrip())
    return new[:end] + "".join(f' {name}="{value}"' for name, value in missing.items()) + new[end:]
