"""JSON Lines: an object a pair, with the keys `source` and `target`, or with a key for each language."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tmplx.corpus.formats.dates import tmx_date
from tmplx.corpus.formats.plurals import plural_from
from tmplx.corpus.formats.reader import UNKNOWN, Reader, Stated, bilingual, turned
from tmplx.corpus.languages import is_code, pick
from tmplx.corpus.lines import read_text
from tmplx.corpus.pair import NO_TAGS, TAG_TOKEN, Languages, Pair, Tag, Tags
from tmplx.errors import TmplxError

LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")

Record = dict[str, Any]


class JsonlReader(Reader):
    format = "JSONL"

    def stated(self) -> Stated:
        for line, record in self._records():
            if "source" in record and "target" in record:
                return bilingual(self._languages(record, line))
            codes = [code for code in _by_language(record) if code != "id"]
            return Stated(codes, codes[0] if codes else "")
        return Stated()

    def pairs(self, languages: Languages) -> Iterator[Pair]:
        for line, record in self._records():
            if "source" in record and "target" in record:
                yield from turned([self._pair(record, line)], self.facing(self._languages(record, line), languages))
            elif texts := _by_language(record):
                self.languages_seen.update(texts)
                values = list(texts.values())
                source, target = ("" if n is None else values[n] for n in pick(tuple(texts), languages))
                yield self._pair({"source": source, "target": target}, line)
            else:
                raise self._error(line, 'the keys "source" and "target" are needed')

    def _records(self) -> Iterator[tuple[int, Record]]:
        lines, self.encoding = read_text(self.path, self.given_encoding)
        for line, text in enumerate(self.tracked(lines), 1):
            if text.strip():
                try:
                    record = json.loads(text)
                except (ValueError, RecursionError):
                    record = None
                if not isinstance(record, dict):
                    raise self._error(line, "each line must be one JSON object")
                yield line, record

    def _pair(self, record: Record, line: int) -> Pair:
        source, target = (self._text(record[side], line).strip() for side in ("source", "target"))
        match record:
            case {"file": str(file), "line": int(number)} if 0 <= number < 2**63:
                place = self._text(file, line), number
            case _:
                place = self.name, line
        source_tags, target_tags = (self._tags(record.get(key), line) for key in ("source_tags", "target_tags"))
        # Other programs use these keys in their own ways, so a value of another shape is no error.
        context, date, plural = record.get("context"), record.get("date"), record.get("plural")
        context = self._text(context, line) if isinstance(context, str) else ""
        date = tmx_date(date) if isinstance(date, str) else ""
        return Pair(source, target, *place, source_tags, target_tags, context, date, plural_from(plural))

    def _text(self, value: object, line: int) -> str:
        if value is not None and not isinstance(value, str):
            raise self._error(line, f"{json.dumps(value):.40} must be text in quotes")
        return LONE_SURROGATE.sub("\ufffd", value or "")

    def _tags(self, tags: Any, line: int) -> Tags:
        if not tags:
            return NO_TAGS
        if not isinstance(tags, dict) or not all(TAG_TOKEN.fullmatch(k) and isinstance(tags[k], dict) for k in tags):
            raise self._error(line, 'tags must look like {"<1>": {"code": "<b>", "type": "bold"}}')
        return {token: Tag(*(self._text(tag.get(key), line) for key in Tag._fields)) for token, tag in tags.items()}

    def _languages(self, record: Record, line: int) -> Languages:
        match record.get("languages"):
            case None:
                return UNKNOWN
            case [str(source), str(target)]:
                return Languages(source, target)
        raise self._error(line, '"languages" must look like ["en", "de"]')

    def _error(self, line: int, rule: str) -> TmplxError:
        return TmplxError(f"{self.path}, line {line}: {rule}.")


def _by_language(record: Record) -> dict[str, str]:
    texts = record["translation"] if isinstance(record.get("translation"), dict) else record
    return {key: text for key, text in texts.items() if isinstance(text, str) and is_code(key)}
