"""What can be said of a template from its shape and its examples. No feature names a language."""

from collections.abc import Iterator

import numpy as np

from tmplx.templates.annotate.flags import (
    AUXILIARY,
    BREAK,
    CAPITAL,
    CLOSED_CLASS,
    CLOSES,
    CONJUNCTION,
    CONTENT,
    COPIED,
    DETERMINER,
    FUNCTION,
    HYPHEN,
    INFLECTED,
    JOINT,
    LINKED,
    MISSED,
    NAME,
    NOUN,
    OPENS,
    PREPOSITION,
    PUNCT,
    SAME,
    SENTENCE,
    UNIT,
    WEAK,
)
from tmplx.templates.pattern import FREE
from tmplx.templates.score.sample import Cut, Runs, Sample, has
from tmplx.templates.symbols import type_of, variable_of

Features = Iterator[tuple[str, np.ndarray]]

NEIGHBOURS = {
    "mark": PUNCT | OPENS | CLOSES,
    "determiner": DETERMINER,
    "preposition": PREPOSITION,
    "conjunction": CONJUNCTION,
    "auxiliary": AUXILIARY,
    "number": COPIED,
    "noun": NOUN | NAME,
}
"""What may stand at an edge. A token counts as the first that it is, or else as a "word"."""


def frame_features(sample: Sample) -> Features:
    """Of the template as a whole."""
    source, target, material = sample.source, sample.target, sample.material
    variables = variable_of(source.symbols).max(axis=1)
    typed = np.count_nonzero(type_of(source.symbols) != FREE, axis=1)
    order, fillers = variable_of(target.symbols), target.fillers
    yield "part", sample.is_part
    yield "free variables", variables - typed
    yield "typed variables", np.log1p(typed)
    yield "only typed", variables == typed
    yield "split", np.count_nonzero(source.symbols, axis=1) + np.count_nonzero(order, axis=1) - 2 * variables
    yield "reordered", ((np.diff(order, axis=1) < 0) & (order[:, 1:] > 0)).any(axis=1)
    yield "filler words", np.log1p(source.total(source.fillers.count(0, PUNCT)))
    yield "translated fillers", source.total(source.fillers.count(0, PUNCT | SAME) > 0)
    yield (
        "minimal pair",
        np.sqrt(
            source.mean(source.whole.sum(material.minimal_pairs)) - source.fixed(material.minimal_pairs) + 1e-9
        ).clip(max=1),
    )
    yield "surprise", np.log1p(target.fixed(material.surprise).clip(0))
    yield "surprise a word", target.fixed(material.surprise) / (1 + target.count(0, PUNCT))
    yield "surprise before", target.worst(material.surprise.values[fillers.begin - 1] * ~has(fillers.before, PUNCT))
    yield "inflection", np.log1p(target.fixed(material.inflection).clip(0))
    yield "inflection before", target.worst(material.inflection.values[fillers.begin - 1] * ~has(fillers.before, PUNCT))
    yield (
        "inflection after",
        target.worst(material.inflection.values.take(fillers.end, mode="clip") * ~has(fillers.after, PUNCT)),
    )
    yield "hyphens", target.total(has(fillers.before | fillers.after, HYPHEN))
    yield "punctuation", np.minimum(abs(source.count(PUNCT) - target.count(PUNCT)), 2)
    yield "placeholders", np.minimum(abs(source.count(COPIED) - target.count(COPIED)), 1)
    yield "foreign", np.minimum(target.fixed(material.foreign), 2)
    for name, side in (("source", source), ("target", target)):
        yield from ((f"{name} {feature}", values) for feature, values in _side_features(side))
    ratio = np.log((1 + target.count(CONTENT) / material.expansion) / (1 + source.count(CONTENT)))
    yield from (("longer target", ratio.clip(0)), ("shorter target", -ratio.clip(max=0)))


def _side_features(side: Cut) -> Features:
    fillers, words = side.fillers, side.count(0, PUNCT)
    yield "words", np.log1p(words)
    yield "names", np.log1p(side.count(NAME))
    yield "opens", side.worst(fillers.begin == side.whole.begin[side.filler_examples])
    yield "closes", side.worst(has(fillers.after, BREAK))
    yield "unlinked", np.log1p(side.count(0, LINKED | PUNCT))
    yield "unlinked content", side.count(CONTENT, LINKED) / (1 + words)
    yield "missed", np.minimum(side.count(MISSED, WEAK), 3)
    yield "missed in fillers", np.log1p(side.total(fillers.count(MISSED)))
    yield "word before", side.total(~has(fillers.before, WEAK))
    yield "word after", side.total(~has(fillers.after, WEAK))
    yield "function words beside", side.total(has(fillers.before, FUNCTION)) + side.total(has(fillers.after, FUNCTION))


def edge_features(sample: Sample) -> Features:
    """Of the places at which the template cuts its examples: around its free variables, and around a part."""
    source, target = sample.source, sample.target
    fillers, others = source.fillers, target.fillers
    fixed, varying = source.count(0, PUNCT | COPIED), source.total(fillers.count(0, PUNCT | COPIED))
    yield "examples", np.log(np.minimum(sample.support, 10))
    yield "one example", sample.support == 1
    yield "varying share", varying / (fixed + varying + 1e-9)
    yield "few fixed words", (varying > 0) / np.maximum(fixed, 1)
    yield "one filler only", source.worst(~fillers.varied)
    yield "fixed titles", np.log1p(source.count(CAPITAL, CLOSED_CLASS | NAME))
    yield "fixed name among free variables", np.minimum(source.count(NAME), 1) * (varying > 0)
    yield "sentences", np.minimum(source.mean(source.whole.count(SENTENCE) - has(source.whole.first, SENTENCE)), 1)
    yield "copied words", 1 - target.count(CONTENT, SAME) / np.maximum(target.count(CONTENT), 1)
    yield "quotation on one side", np.minimum(abs(source.count(OPENS) - target.count(OPENS)), 1)
    yield "verb on one side", (source.count(AUXILIARY) > 0) != (target.count(AUXILIARY) > 0)
    yield "adjacent variables", source.worst(has(fillers.before | fillers.after, UNIT))
    yield (
        "filler lengths",
        abs(np.log((1 + varying) / (1 + target.total(others.count(0, PUNCT | COPIED)) / sample.material.expansion))),
    )

    several = fillers.count(CLOSED_CLASS | BREAK) > has(fillers.first, DETERMINER)
    translated = fillers.count(0, PUNCT | SAME) > 0
    for shape, chosen in (
        ("a phrase", ~several & translated),
        ("phrases", several),
        ("a copy", ~several & ~translated),
    ):
        for edge, flags in (("after", fillers.before), ("before", fillers.after)):
            yield from ((f"{shape} {edge} {kind}", source.worst(chosen & found)) for kind, found in _kinds(flags))
    for name, side in (("source", source), ("target", target)):
        yield from (
            (f"{name} filler {feature}", side.worst(values)) for feature, values in _filler_features(side.fillers)
        )
        edges = _part_features(side.whole)
        yield from ((f"{name} part {feature}", side.mean(values) * sample.is_part) for feature, values in edges)
    for edge, flags in (("after", others.before), ("before", others.after)):
        yield from ((f"target filler {edge} {kind}", target.worst(found)) for kind, found in _kinds(flags))
    yield (
        "article on one side",
        abs(source.total(has(fillers.first, DETERMINER)) - target.total(has(others.first, DETERMINER))),
    )
    yield (
        "preposition on one side",
        abs(source.total(has(fillers.first, PREPOSITION)) - target.total(has(others.first, PREPOSITION))),
    )


def _kinds(flags: np.ndarray) -> Features:
    left = np.ones(len(flags), bool)
    for kind, wanted in NEIGHBOURS.items():
        found = left & has(flags, wanted)
        left &= ~found
        yield kind, found
    yield "word", left


def _filler_features(fillers: Runs) -> Features:
    language, open_class = fillers.language, ~has(fillers.first, CLOSED_CLASS | PUNCT)
    delimited = has(fillers.before, BREAK | OPENS) & has(fillers.after, BREAK | CLOSES)
    yield from ((f"begins with {kind}", found) for kind, found in _kinds(fillers.first))
    yield "ends with a noun", has(fillers.last, NOUN | NAME | COPIED | CLOSES)
    yield "ends with a verb", language.verbal[fillers.end - 1] * ~delimited
    yield (
        "ends with a modifier",
        language.continuing[fillers.end - 1] * has(fillers.after, NOUN) * ~has(fillers.last, NAME | CLOSES),
    )
    yield (
        "follows a modifier",
        language.continuing[fillers.begin - 1] * ~has(fillers.before, WEAK | CLOSED_CLASS) * open_class,
    )
    yield "cohesion before", language.cohesion[fillers.begin] * ~has(fillers.before, PUNCT)
    yield "cohesion after", language.cohesion.take(fillers.end, mode="clip") * ~has(fillers.after, PUNCT)
    yield "cuts a title", has(fillers.first & fillers.before, CAPITAL) | has(fillers.last & fillers.after, CAPITAL)
    yield "in a compound", has(fillers.before | fillers.after, JOINT)
    yield "of uneven sizes", ~fillers.like_most(np.log2(fillers.size + 1).astype(int))
    yield "begins in several ways", ~fillers.like_most(fillers.first & CLOSED_CLASS)
    yield "inflected", has(fillers.first, INFLECTED) & open_class
    yield "size", np.log(fillers.size) * ~delimited
    yield "unlinked", np.minimum(fillers.count(0, LINKED | PUNCT | DETERMINER), 3) * ~delimited
    for name, flags in {"auxiliary": AUXILIARY, "conjunction": CONJUNCTION, "break": BREAK, "number": UNIT}.items():
        yield f"holds {name}", (fillers.count(flags) > 0) & ~delimited


def _part_features(whole: Runs) -> Features:
    for edge, flags in (("after", whole.before), ("before", whole.after), ("begins with", whole.first)):
        yield from ((f"{edge} {kind}", found) for kind, found in _kinds(flags))
    yield "opens a clause", has(whole.before, BREAK)
    yield "closes a clause", has(whole.after, BREAK)
    yield "follows a bracket", has(whole.before, CLOSES)
    yield "precedes a bracket", has(whole.after, OPENS)
    yield "begins inside a clause", has(whole.first, CONJUNCTION | AUXILIARY) & ~has(whole.after, BREAK)
    yield "holds half a clause", (whole.count(AUXILIARY) > 0) & ~has(whole.before & whole.after, BREAK)
    yield "ends with a verb", whole.language.verbal[whole.end - 1] * ~has(whole.after, BREAK)
    yield "always goes on", whole.like_most(whole.token(whole.end)) & ~has(whole.after, BREAK)
    yield "is always led in", whole.like_most(whole.token(whole.begin - 1)) & ~has(whole.before, BREAK)
    yield "cohesion", whole.language.cohesion[whole.begin] + whole.language.cohesion.take(whole.end, mode="clip")
