"""Filling a gettext catalogue."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tmplx.corpus.formats.gettext import PoReader, declared_charset
from tmplx.corpus.formats.plurals import numbers_of, rule_in
from tmplx.corpus.languages import direction
from tmplx.corpus.lines import encoding_name
from tmplx.corpus.pair import Languages
from tmplx.corpus.stream import read_bytes
from tmplx.errors import TmplxError
from tmplx.exchange.documents.document import TRANSLATED, Document, Draft, Gap, Unfit, wrong_languages
from tmplx.exchange.documents.flags import format_flags, keeps_order, suits, uses_all
from tmplx.exchange.documents.splicing import Edit, Original
from tmplx.exchange.translations import Segment
from tmplx.translate.translation import Form, Message

FEW = 5  # msgfmt lets a plural form leave the number out if it is for no more numbers than this

STRING = r'"(?:[^"\\\n]|\\.)*+"'
PART = re.compile(
    rf"""(?P<comment>\#.*)
      | (?P<keyword>msgctxt|msgid_plural|msgid|msgstr) \s* (?:\[\s*(?P<form>\d{{1,9}})\s*\]\s*)?
        (?P<strings>{STRING}(?:\s*{STRING})*+)
      | (?P<junk>[^\s\ufeff])""",
    re.VERBOSE,
)
LETTERS = dict(zip('\a\b\t\n\v\f\r"\\', 'abtnvfr"\\', strict=True))
CHARACTERS = {letter: character for character, letter in LETTERS.items()}
ESCAPES = {code: f"\\{code:03o}" for code in range(32)} | {ord(each): f"\\{LETTERS[each]}" for each in LETTERS}
ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[0-9a-fA-F]{1,2})+)|\\(.)")


@dataclass
class Entry:
    comments: list[re.Match[str]] = field(default_factory=list)
    sources: dict[str, re.Match[str]] = field(default_factory=dict)  # by keyword
    targets: list[re.Match[str]] = field(default_factory=list)


@dataclass(eq=False)
class EmptyEntry(Gap):
    entry: Entry
    flags: list[str]  # those that name a format


class PoDocument(Document[EmptyEntry]):
    def __init__(self, path: Path, languages: Languages, encoding: str | None) -> None:
        super().__init__()
        reader = PoReader(path, encoding)
        catalogue = reader.catalogue()
        if direction(stated := reader.languages(catalogue), languages) != 1:
            raise wrong_languages(path, [stated], languages)
        data = read_bytes(path)
        charset = declared_charset(data)
        # Plain ASCII reads the same in most encodings. Only the header tells which one the translations must have.
        is_open = not encoding and charset and data.isascii() and "msgid".encode(charset) == b"msgid"
        self.original = Original(path, data, charset if charset and is_open else reader.encoding)
        if not charset and self.original.codec == "utf-8":
            self.warning = "Its header names no charset. The translations are in UTF-8: make the header say so."
        self._rule = rule_in(catalogue.metadata.get("Plural-Forms", ""))
        for entry in self._entries(path):
            self._take(entry)

    def _entries(self, path: Path) -> Iterator[Entry]:
        def invalid(part: re.Match[str]) -> TmplxError:
            return TmplxError(f"{path}, line {self.original.line(part.start())}: this is not valid PO.")

        text = self.original.text
        entry = Entry()
        for part in PART.finditer(text if "\n" in text else text.replace("\r", "\n")):
            if entry.targets and part["keyword"] != "msgstr":
                yield entry
                entry = Entry()
            if part["keyword"] == "msgstr" and "msgid" in entry.sources:
                entry.targets.append(part)
            elif part["junk"] or part["keyword"] in ("msgstr", *entry.sources):
                raise invalid(part)
            elif part["keyword"]:
                entry.sources[part["keyword"]] = part
            elif part["comment"].startswith("#~"):  # the comments so far were those of an obsolete entry
                entry = Entry()
            else:
                entry.comments.append(part)
        if entry.targets:
            yield entry
        elif entry.sources:
            raise invalid(next(iter(entry.sources.values())))

    def _take(self, entry: Entry) -> None:
        texts = {keyword: self._value(part) for keyword, part in entry.sources.items()}
        if not texts["msgid"].strip():
            return
        if any(map(self._value, entry.targets)):
            self.passed_over[TRANSLATED] += 1
            return
        lines = (comment[0][2:] for comment in entry.comments if comment[0].startswith("#,"))
        flags = format_flags(" ".join(lines).replace(",", " ").split())
        segments = []
        for number in range(len(entry.targets)):
            keyword, form = "msgid", None
            if "msgid_plural" in texts:
                form = Form(texts["msgid"], texts["msgid_plural"], number, len(entry.targets), self._rule)
                keyword = _source_of(form, flags)
            message = Message(texts[keyword], texts.get("msgctxt", ""), keeps_order(flags), form)
            segments.append(Segment(message, self.original.line(entry.sources[keyword].start()), texts.get("msgctxt")))
        self.gaps.append(EmptyEntry(segments, entry, flags))

    def _value(self, part: re.Match[str]) -> str:
        codec = self.original.codec

        def unescaped(found: re.Match[str]) -> str:
            if found[2]:
                return CHARACTERS.get(found[2], found[0])
            codes = (int(code[1:], 16) if code[0] == "x" else int(code, 8) % 256 for code in found[1].split("\\")[1:])
            return bytes(codes).decode("utf-8" if codec.startswith("utf") else codec, "replace")

        return ESCAPE.sub(unescaped, "".join(string[1:-1] for string in re.findall(STRING, part["strings"])))

    def written(self, gap: EmptyEntry, place: int, target: str) -> str:
        source, strict = gap.segments[place].text, True
        if form := gap.segments[place].message.form:
            source, strict = form.msgid_plural, len(numbers_of(form.rule, form.total, form.number)) > FEW
        for flag in gap.flags:
            if not suits(flag, source, target, strict):
                raise Unfit(f"whose placeholders would not suit the flag {flag}")
        try:
            target.encode(self.original.codec)
        except UnicodeError:
            charset = encoding_name(self.original.codec)
            raise Unfit(f"with characters that {charset} lacks (`msgconv -t UTF-8` converts the file)") from None
        lines = [f'"{line.translate(ESCAPES)}"' for line in re.findall(r".*\n|.+", target)]
        return self.original.newline(gap.entry.targets[0].start()).join(['""', *lines] if lines[1:] else lines)

    def edits(self, drafts: Mapping[EmptyEntry, Draft]) -> Iterator[Edit]:
        for gap, draft in drafts.items():
            yield from self._fuzzy(gap.entry)
            for target, text in zip(gap.entry.targets, draft.texts, strict=True):
                yield Edit(*target.span("strings"), text)

    def _fuzzy(self, entry: Entry) -> Iterator[Edit]:
        """Flags stand after the other comments, but before an earlier source (`#|`). Only their last line counts."""
        flags = [comment for comment in entry.comments if comment[0].startswith("#,")]
        if not flags:
            earlier = [comment for comment in entry.comments if comment[0].startswith("#|")]
            place = [*earlier, *entry.sources.values()][0].start()
            yield Edit(place, place, f"#, fuzzy{self.original.newline(place)}")
        elif "fuzzy" not in (names := flags[-1][0][2:].replace(",", " ").split()):
            place = flags[-1].start() + 2
            yield Edit(place, place, " fuzzy," if names else " fuzzy")


def _source_of(form: Form, flags: list[str]) -> str:
    """The form for 1 translates msgid. But if it is also for 0 or 21, it needs the number, which msgid may lack."""
    numbers = numbers_of(form.rule, form.total, form.number)
    if form.total == 1 or 1 not in numbers:
        return "msgid_plural"
    return "msgid" if numbers == (1,) or uses_all(flags, form.msgid_plural, form.msgid) else "msgid_plural"
