"""Writing a corpus's pairs as JSON Lines, TSV or TMX."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from tmplx.corpus.formats.tmx import CONTEXT_PROP, PLURAL_PROP
from tmplx.corpus.languages import is_code
from tmplx.corpus.pair import Languages, Pair, tag_records
from tmplx.exchange.tmx import Unit, Written, segment, write_tmx
from tmplx.files import replacing

# Some tools also end a line at these, and JSON does not escape them by itself.
UNICODE_BREAKS = re.compile("[\x85\u2028\u2029]")
CELL_BREAKS = re.compile(r"\r\n|[\t\n\r]")

_to_json = json.JSONEncoder(ensure_ascii=False).encode


def json_line(record: object) -> str:
    return UNICODE_BREAKS.sub(lambda found: f"\\u{ord(found[0]):04x}", _to_json(record))


def write_jsonl(path: Path, languages: Languages, pairs: Iterable[Pair]) -> Written:
    def line(pair: Pair) -> str:
        record: dict[str, object] = {"source": pair.source, "target": pair.target, "file": pair.file, "line": pair.line}
        if all(languages):
            record["languages"] = languages
        for key, tags in ("source_tags", pair.source_tags), ("target_tags", pair.target_tags):
            if tags:
                record[key] = tag_records(tags)
        for key, fact in ("context", pair.context), ("date", pair.date), ("plural", pair.plural):
            if fact:
                record[key] = fact if isinstance(fact, str) else fact._asdict()
        return json_line(record)

    return Written(_write(path, "", map(line, pairs)), Counter())


def write_tsv(path: Path, languages: Languages, pairs: Iterable[Pair]) -> Written:
    """A header, then one line a pair. So a tab or a line break inside a segment becomes a space."""
    replaced: Counter[str] = Counter()

    def replace(found: re.Match[str]) -> str:
        replaced.update(found[0])
        return " "

    def cell(text: str) -> str:
        text = CELL_BREAKS.sub(replace, text)
        return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text

    header = "\t".join(languages if all(map(is_code, languages)) else Languages._fields) + "\n"
    return Written(_write(path, header, (f"{cell(pair.source)}\t{cell(pair.target)}" for pair in pairs)), replaced)


def write_memory(path: Path, languages: Languages, pairs: Iterable[Pair]) -> Written:
    def unit(pair: Pair) -> Unit:
        props = {CONTEXT_PROP: pair.context} if pair.context else {}
        if pair.plural:
            props[PLURAL_PROP] = json_line(pair.plural._asdict())
        source, target = segment(pair.source, pair.source_tags), segment(pair.target, pair.target_tags)
        return Unit(source, target, props, changedate=pair.date)

    return write_tmx(path, languages, map(unit, pairs))


def _write(path: Path, header: str, lines: Iterable[str]) -> int:
    written = 0
    with replacing(path) as file:
        file.write(header.encode())
        for line in lines:
            file.write(f"{line}\n".encode())
            written += 1
    return written


WRITERS: dict[str, Callable[[Path, Languages, Iterable[Pair]], Written]] = {
    ".jsonl": write_jsonl,
    ".tsv": write_tsv,
    ".tmx": write_memory,
}
