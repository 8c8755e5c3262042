"""Filling an XLIFF file."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

from tmplx.corpus.formats.inline import OPEN, WRAPPERS, Mark, content, tagged_pair
from tmplx.corpus.formats.markup import Element, all_text, child, local_name
from tmplx.corpus.formats.xliff import UNITS, XliffReader, coded_units, marked_segments, segments, unit_languages
from tmplx.corpus.languages import direction
from tmplx.corpus.pair import Languages, is_blank
from tmplx.corpus.stream import read_bytes
from tmplx.exchange.documents import states
from tmplx.exchange.documents.document import LOCKED, TRANSLATED, Document, Draft, Gap, Unfit, wrong_languages
from tmplx.exchange.documents.spans import Spans
from tmplx.exchange.documents.splicing import Edit, Original
from tmplx.exchange.tmx import FORBIDDEN, InlineTag, segment
from tmplx.exchange.translations import Segment, keeps_tags
from tmplx.translate.translation import Message, padded

OTHER_LANGUAGES = "in other languages"
NO_PLACE = "missing from a target that has other content"
BAD_TAGS = "whose translation would lose or misplace a tag"
BAD_CHARACTERS = "with characters that XML forbids"


@dataclass(eq=False)
class EmptyTarget(Gap):
    unit: Element
    source: Element
    target: Element | None
    marks: dict[str, Mark]  # the source's inline tags, by token


class XliffDocument(Document[EmptyTarget]):
    def __init__(self, path: Path, languages: Languages, encoding: str | None) -> None:
        super().__init__()
        reader = XliffReader(path, encoding)
        self.root, self.languages = reader.root(), languages
        self.original = Original(path, read_bytes(path), reader.encoding)
        self.spans = Spans(path, self.original, self.root)
        found = dict.fromkeys(map(unit_languages, self.root.iter(*(f"{{*}}{name}" for name in UNITS))))
        if found and all(direction(each, languages) != 1 for each in found):
            raise wrong_languages(path, found, languages)
        for mark in filter(states.is_protected, list(self.root.iter("{*}mrk"))):
            if mark.get("mtype") != "seg":
                mark.tag = "ph"  # so that it travels as one tag, text and all
        for unit, codes in coded_units(self.root.iter("*")):
            for source, target in segments(unit):
                if source is not None:
                    self._take(unit, source, target, content(source, codes))

    def _take(self, unit: Element, source: Element, target: Element | None, pieces: list[str | Mark]) -> None:
        pair = tagged_pair(pieces, [], "", 0)
        if is_blank(pair._replace(target="-")):
            return
        if direction(unit_languages(unit), self.languages) != 1:
            self.passed_over[OTHER_LANGUAGES] += 1
        elif not _is_empty(target):
            self.passed_over[TRANSLATED] += 1
        elif states.is_closed(unit, source) or states.is_protected(source):
            self.passed_over[LOCKED] += 1
        elif target is None and not _is_empty(child(unit, "target")):
            self.passed_over[NO_PLACE] += 1
        else:
            text = padded("".join(piece if isinstance(piece, str) else "-" for piece in pieces), pair.source)
            marks = dict(zip(pair.source_tags, (piece for piece in pieces if isinstance(piece, Mark)), strict=True))
            line = self.original.line(self.spans[source].begin)
            found = Segment(Message(text), line, unit.get("id"), pair.source_tags)
            self.gaps.append(EmptyTarget([found], unit, source, target, marks))

    def written(self, gap: EmptyTarget, place: int, target: str) -> str:
        pieces = segment(target, gap.segments[place].tags)
        tokens = [piece.token for piece in pieces if isinstance(piece, InlineTag)]
        if not keeps_tags(gap.segments[place], target) or not _may_stand(tokens, gap.marks):
            raise Unfit(BAD_TAGS)
        return "".join(
            self._native(gap.marks[piece.token]) if isinstance(piece, InlineTag) else self._escaped(gap, str(piece))
            for piece in pieces
        )

    def _native(self, mark: Mark) -> str:
        if not _wraps(mark):
            return self.spans.whole(mark.element)
        return self.spans.start_tag(mark.element) if mark.shape == OPEN else self.spans.end_tag(mark.element)

    def _escaped(self, gap: EmptyTarget, text: str) -> str:
        text = escape(text, {"\r": "&#13;", "\n": self.original.newline(self.spans[gap.source].begin)})
        if local_name(gap.unit) != "unit" and FORBIDDEN.search(text):
            raise Unfit(BAD_CHARACTERS)
        prefix = f"{gap.source.prefix}:" if gap.source.prefix else ""
        return FORBIDDEN.sub(lambda found: f'<{prefix}cp hex="{ord(found[0]):04X}"/>', text)

    def edits(self, drafts: Mapping[EmptyTarget, Draft]) -> Iterator[Edit]:
        units: dict[Element, dict[EmptyTarget, Draft]] = defaultdict(dict)
        marks: dict[Element, dict[str, str]] = {}
        for gap, draft in drafts.items():
            marks.update(states.other_marks(gap.unit, gap.source, draft.recalled))
            if local_name(gap.unit) == "unit":
                yield self._target(gap.source, gap.target, draft.texts[0], {})
                if not self.root.get("trgLang"):  # which a file with targets must have
                    marks[self.root] = {"trgLang": self.languages.target}
            else:
                units[gap.unit][gap] = draft
        for unit, its_drafts in units.items():
            yield from self._trans_unit(unit, its_drafts)
        yield from (self.spans.set(*each) for each in marks.items())

    def _trans_unit(self, unit: Element, drafts: dict[EmptyTarget, Draft]) -> Iterator[Edit]:
        target, segmented = child(unit, "target"), child(unit, "seg-source")
        state = states.target_marks(all(draft.recalled for draft in drafts.values()))
        texts = {gap.source: draft.texts[0] for gap, draft in drafts.items()}
        if target is not None and len(target):
            yield self.spans.set(target, state)
            yield from (self.spans.fill(gap.target, texts[gap.source]) for gap in drafts if gap.target is not None)
        elif segmented is not None and (sources := marked_segments(segmented)):
            # The target gets all that stands between the segments, and an empty mark for each without a draft.
            inside = [self.spans.put(source, texts.get(source, "")) for source in sources.values()]
            yield self._target(segmented, target, self.original.spliced(inside, *self.spans[segmented][1:3]), state)
        else:
            ((source, text),) = texts.items()
            yield self._target(source if segmented is None else segmented, target, text, state)

    def _target(self, source: Element, target: Element | None, inner: str, state: dict[str, str]) -> Edit:
        """Fills a target, or makes one after its source."""
        own = self.spans.attributes(source)
        namespaces = {name: value for name, value in own.items() if name.startswith("xmlns")}
        if target is not None:
            return self.spans.fill(target, inner, namespaces | state)
        spacing = {name: value for name, value in own.items() if name == "xml:space"}
        return self.spans.add(source, "target", inner, namespaces | spacing | state)


def _is_empty(target: Element | None) -> bool:
    return target is None or not (len(target) or all_text(target).strip())


def _wraps(mark: Mark) -> bool:
    return local_name(mark.element) in WRAPPERS


def _may_stand(tokens: list[str], marks: dict[str, Mark]) -> bool:
    """Whether the source's tags may have this order: each start before its end, and elements well nested."""
    if any(mark.element.get("canReorder") in ("no", "firstNo") for mark in marks.values()):
        return tokens == list(marks)
    seen, unclosed = set(), []
    for token in tokens:
        mark, start = marks[token], token.replace("</", "<")
        if mark.shape == OPEN:
            seen.add(token)
            unclosed += [token] * _wraps(mark)
        elif start != token and start in marks and (start not in seen or (_wraps(mark) and unclosed.pop() != start)):
            return False
    return True
