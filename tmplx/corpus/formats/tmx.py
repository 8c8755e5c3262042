"""Translation memories in TMX 1.1 to 1.4."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from tmplx.corpus.formats.dates import tmx_date
from tmplx.corpus.formats.inline import content, tagged_pair
from tmplx.corpus.formats.markup import UNITS_TO_TELL_LANGUAGES, XML_LANG, Element, XmlReader, all_text, child
from tmplx.corpus.formats.plurals import plural_from
from tmplx.corpus.formats.reader import Stated
from tmplx.corpus.languages import matches, pick
from tmplx.corpus.pair import Languages, Pair, Plural

CONTEXT_PROP, PLURAL_PROP = "x-tmplx-context", "x-tmplx-plural"
RECALLED, FILLED = "tmplx-memory", "tmplx-filled"  # the `creationid` of what `translate` writes


class TmxReader(XmlReader):
    format = "TMX"

    def stated(self) -> Stated:
        source, codes = "", dict[str, None]()
        for element in islice(self.elements("header", "tu"), UNITS_TO_TELL_LANGUAGES):
            source = source or element.get("srclang", "").replace("*all*", "")
            codes.update(dict.fromkeys(filter(None, map(_language, element.iterchildren("{*}tuv")))))
        if not source or not any(matches(code, source) for code in codes):
            source = next(iter(codes), "")
        return Stated(list(codes), source)

    def pairs(self, languages: Languages) -> Iterator[Pair]:
        for number, unit in enumerate(self.elements("tu"), 1):
            variants = list(unit.iterchildren("{*}tuv"))
            codes = tuple(map(_language, variants))
            self.languages_seen.update(codes)
            places = pick(codes, languages)
            source, target = ([] if n is None else content(child(variants[n], "seg"), {}) for n in places)
            pair = tagged_pair(source, target, self.name, number)
            date = _date(unit, [None if n is None else variants[n] for n in places])
            context, plural = _props(unit, pair.source) if len(unit) > len(variants) else ("", None)
            yield Pair(*pair[:6], context, date, plural) if date or context or plural else pair


def _date(unit: Element, sides: list[Element | None]) -> str:
    """The target's own date says most: the unit's also moves with its other languages."""
    if unit.get("creationid") in (RECALLED, FILLED) and not any(each.get("changeid") for each in unit.iter()):
        return ""  # a draft that nobody has touched must not replace a translator's work
    for name in "changedate", "creationdate":
        for element in sides[1], unit, sides[0]:
            if element is not None and (text := element.get(name)) and (date := tmx_date(text)):
                return date
    return ""


def _props(unit: Element, source: str) -> tuple[str, Plural | None]:
    context, plural = "", None
    for prop in unit.iterchildren("{*}prop"):
        if (kind := prop.get("type")) == CONTEXT_PROP:
            context = all_text(prop)
        elif kind == PLURAL_PROP:
            with suppress(ValueError, RecursionError):
                plural = plural_from(json.loads(all_text(prop)))
    return context, plural if plural and source in plural[:2] else None  # not if it is read the other way round


def _language(variant: Element) -> str:
    return variant.get(XML_LANG) or variant.get("lang", "")
