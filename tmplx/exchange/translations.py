"""Writing translations. Outside JSON, a guess is marked or left out."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from tmplx.corpus.formats.plurals import main_forms
from tmplx.corpus.formats.tmx import CONTEXT_PROP, FILLED, RECALLED
from tmplx.corpus.pair import NO_TAGS, TAG_TOKEN, Languages, Tags, tag_records
from tmplx.exchange.pairs import json_line
from tmplx.exchange.tmx import Unit, Written, segment, write_tmx
from tmplx.files import write_lines
from tmplx.translate.translation import Form, Message, Translation, padded


class Segment(NamedTuple):
    """A text to translate, and where it stands."""

    message: Message
    line: int
    id: str | None = None  # of its XLIFF unit, or its msgctxt
    tags: Tags = NO_TAGS

    @property
    def text(self) -> str:
        return self.message.text


Results = Sequence[tuple[Segment, Translation]]


def is_sure(translation: Translation, cut_off: float) -> bool:
    doubts = translation.untranslated or translation.warnings
    return translation.target is not None and translation.confidence >= cut_off and not doubts


def keeps_tags(source: Segment, target: str) -> bool:
    """A stored pair need not: its translator may have added or dropped one."""
    return Counter(TAG_TOKEN.findall(source.text)) == Counter(TAG_TOKEN.findall(target))


def marked(translation: Translation, cut_off: float) -> str:
    """One that is not finished begins with a mark, and has its untranslated words in brackets."""
    source, target = translation.source, translation.target
    if target is None:
        return f"[untranslated] {source}" if source.strip() else ""
    if is_sure(translation, cut_off):
        return target
    # A fuzzy match is offered as it is: its untranslated words are the source's, and none was copied.
    words = translation.untranslated
    text = _bracketed(target.strip(), [] if translation.origin == "fuzzy" else words)
    if absent := [f"⟦{word}⟧" for word in words if f"⟦{word}⟧" not in text]:
        text += f" [source differs: {' '.join(absent)}]"
    return padded(target, f"[unsure {translation.confidence:.2f}] {text}")


def text_lines(translations: Iterable[Translation], cut_off: float) -> Iterator[str]:
    return (re.sub(r"\r\n|[\r\n]", " ", marked(each, cut_off)) for each in translations)


def _bracketed(text: str, words: list[str]) -> str:
    """Letters of Latin script and the like go on a word; those of Chinese, which has no spaces, do not."""
    letter = r"[^\W\u0e00-\u0eff\u2e80-\u9fff]"
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.sub(rf"(?<![%$])(?<!{letter})({choices})(?!{letter})", r"⟦\1⟧", text) if words else text


def _is_main(form: Form | None) -> bool:
    """TMX has one target for a source, so of several plural forms only those of msgid and msgid_plural go there."""
    return not form or form.number in main_forms(form.rule, form.total)


def _write_text(path: Path, languages: Languages, results: Results, cut_off: float) -> Written:
    write_lines(path, text_lines((each for _, each in results), cut_off))
    return Written(len(results), Counter())


def _write_jsonl(path: Path, languages: Languages, results: Results, cut_off: float) -> Written:
    def line(source: Segment, each: Translation) -> str:
        record = vars(each) | {"templates": list(map(asdict, each.templates))}
        record |= {"sure": is_sure(each, cut_off), "line": source.line}
        if source.id is not None:
            record["id"] = source.id
        if source.message.form:
            record["form"] = source.message.form.number
        if source.tags:
            record["source_tags"] = tag_records(source.tags)
        return json_line(record)

    write_lines(path, (line(*result) for result in results))
    return Written(len(results), Counter())


def _write_tmx(path: Path, languages: Languages, results: Results, cut_off: float) -> Written:
    now = datetime.now(UTC)

    def unit(source: Segment, each: Translation) -> Unit:
        note = "\n".join(f"{used.source} ⇒ {used.target}" for used in each.templates)
        props = {"x-tmplx-origin": each.origin, "x-tmplx-confidence": str(each.confidence)}
        props["x-tmplx-quality"] = str(each.quality)
        if each.new_words:
            props["x-tmplx-new-words"] = " ".join(each.new_words)
        if source.message.context:
            props[CONTEXT_PROP] = source.message.context
        maker = RECALLED if each.origin == "memory" else FILLED
        sides = [segment(text.strip(), source.tags) for text in (each.source, each.target or "")]
        return Unit(sides[0], sides[1], props, note, "", maker, now)

    sure = {
        (source.text.strip(), source.message.context, *source.tags.items()): (source, each)
        for source, each in results
        if is_sure(each, cut_off) and keeps_tags(source, each.target or "") and _is_main(source.message.form)
    }
    return write_tmx(path, languages, (unit(*result) for result in sure.values()))


Writer = Callable[[Path, Languages, Results, float], Written]
WRITERS: dict[str, Writer] = {".jsonl": _write_jsonl, ".txt": _write_text, ".tmx": _write_tmx}
