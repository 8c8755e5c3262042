"""Gettext catalogues: PO files, and the MO files compiled from them."""

import codecs
import re
import struct
from collections.abc import Iterator
from typing import Any

import polib

from tmplx.corpus.formats.plurals import main_forms, rule_in
from tmplx.corpus.formats.reader import Reader, Stated, bilingual, turned
from tmplx.corpus.languages import code_for, direction, is_code
from tmplx.corpus.lines import decode, encoding_name
from tmplx.corpus.pair import Languages, Pair, Plural
from tmplx.corpus.stream import read_bytes, unpacked_name
from tmplx.errors import TmplxError

CHARSET = re.compile(rb"Content-Type:[^\n]*?charset= ?([\w.:-]+)", re.IGNORECASE)


class PoReader(Reader):
    format = "PO"

    def stated(self) -> Stated:
        source, target = self.languages(self.catalogue())
        return bilingual(Languages(source or "en", target))

    def pairs(self, languages: Languages) -> Iterator[Pair]:
        catalogue = self.catalogue()
        source, target = self.languages(catalogue)
        # Message ids are English by custom only: enough to turn a catalogue round, not to refuse it.
        if direction(Languages("", target), languages) != 1:
            source = source or "en"
        return turned(self._pairs(catalogue), self.facing(Languages(source, target), languages))

    def catalogue(self) -> Any:
        data = read_bytes(self.path)
        lines, self.encoding = decode(data, self.path, self.given_encoding, declared_charset(data))
        try:
            return polib.pofile(_WholeLines("\n".join(lines) + "\n"), encoding="utf-8")
        except (OSError, ValueError, IndexError) as error:
            line = re.search(r"\(line (\d+)\)", str(error))
            raise TmplxError(f"{self.path}{f', line {line[1]}' if line else ''}: this is not valid PO.") from error

    def languages(self, catalogue: Any) -> Languages:
        """Going by the header, or else by a path such as `de.po` or `de/LC_MESSAGES/app.po`."""
        header = catalogue.metadata
        folder = self.path.parent
        named = folder.parent.name if folder.name == "LC_MESSAGES" else unpacked_name(self.path).stem
        target = _code(header.get("Language", "")) or (named if re.match(r"[a-z]{2}(_|$)", named) else "")
        return Languages(_code(header.get("X-Source-Language", "")), target if is_code(target) else "")

    def _pairs(self, catalogue: Any) -> Iterator[Pair]:
        rule = rule_in(catalogue.metadata.get("Plural-Forms", ""))
        for number, entry in enumerate(self.tracked(catalogue), 1):
            if entry.obsolete or not entry.msgid:
                continue
            line, context = getattr(entry, "linenum", None) or number, entry.msgctxt or ""
            texts = [text for _, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
            forms = tuple("" if "fuzzy" in entry.flags else text.strip() for text in texts)
            if not entry.msgid_plural:
                yield Pair(entry.msgid.strip(), forms[0], self.name, line, context=context)
                continue
            plural = Plural(entry.msgid.strip(), entry.msgid_plural.strip(), forms, rule)
            for source, form in zip(plural[:2], main_forms(rule, len(forms)), strict=True):
                if form is not None:
                    yield Pair(source, forms[form], self.name, line, context=context, plural=plural)


class MoReader(PoReader):
    format = "MO"

    def catalogue(self) -> Any:
        data = read_bytes(self.path)
        encoding = self.given_encoding or declared_charset(data) or "utf-8"
        self.encoding = encoding_name(encoding)
        if not data.endswith(b"\0"):  # polib would return the last text cut short
            raise TmplxError(f"{self.path} is cut off, or is not an MO file.")
        try:
            return polib.mofile(data, encoding=encoding)
        except (OSError, ValueError, LookupError, struct.error) as error:
            raise TmplxError(f"{self.path} is damaged, or is not an MO file in {self.encoding}.") from error


class _WholeLines(str):
    """Text that polib will not cut at a form feed or U+2028."""

    def splitlines(self, keepends: bool = False) -> list[str]:
        return self.split("\n")


def declared_charset(data: bytes) -> str | None:
    declared = CHARSET.search(data)
    try:
        name = codecs.lookup(declared[1].decode() if declared else "").name
        "".encode(name)  # unlike a look-up, this refuses codecs that are not for text
    except (LookupError, UnicodeError):  # such as the CHARSET of a template
        return None
    return name


def _code(value: str) -> str:
    code = re.split(r"[@.]", value.strip())[0]
    return code if is_code(code) else code and code_for(code)
