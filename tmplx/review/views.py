"""Templates and their evidence as the page wants them. Text goes in pieces, so the page never parses or cuts it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from tmplx.project.project import Project
from tmplx.project.records import Filler, Template
from tmplx.project.variables import Example, Span, Spans, unpack, variables_of
from tmplx.templates.pattern import Wording, parse

Json = dict[str, Any]

SAMPLED = 400  # examples, from which fillers are counted
SHOWN = 20  # entries under a heading
FIELDS = "id", "source", "target", "status", "support", "fits", "confidence", "note", "rank", "version", "own", "mined"
OF_SHAPE = "scope", "types", "doubts"
OF_GROUP = "group", "wordings", "pooled_support", "pooled_fits", "reason"


def patterns(source: str, target: str) -> list[list[Json]]:
    return [
        [{"text": piece} if isinstance(piece, str) else piece._asdict() for piece in parse(pattern)]
        for pattern in (source, target)
    ]


def brief(template: Template) -> Json:
    return {name: getattr(template, name) for name in FIELDS + OF_SHAPE + OF_GROUP} | {
        "sides": patterns(template.source, template.target),
        "replacement": template.replacement,
    }


def detail(project: Project, template: Template) -> Json:
    related = {
        "rivals": project.rivals(template),
        "folded": project.folded_under(template),
        "replaces": project.queries.replaced_by(template),
        "overruling": project.queries.overruling(template),
    }
    return {
        "template": brief(template),
        "group": list(map(brief, project.group(template))),
        "related": {
            name: {"total": len(each), "templates": list(map(brief, each[:SHOWN]))} for name, each in related.items()
        },
        **_evidence(project, template.types, project.examples(template, SAMPLED), template.counterexamples),
    }


def preview(project: Project, wording: Wording) -> Json:
    (match,) = project.matcher().match([wording])
    pairs = ((number, project.pair(number)) for number in match.examples[:SAMPLED].tolist())
    examples = list(unpack(wording, pairs, match.spans.tolist(), match.fillers.tolist()))
    template = {
        "sides": patterns(*wording[:2]),
        "types": wording.types,
        "support": len(match.examples),
        "fits": match.fits,
    }
    return {"template": template, **_evidence(project, wording.types, examples, match.counterexamples.tolist())}


def _evidence(
    project: Project, types: Sequence[str], examples: Sequence[Example], counterexamples: Sequence[int]
) -> Json:
    """Short sentences come first: they are the quickest to judge."""
    from tmplx.corpus.stored_spans import tokenise_stored

    shown = sorted(examples, key=lambda example: len(example.pair.source))[:SHOWN]
    texts = tokenise_stored([example.pair for example in shown], project.settings.pretokenized)
    spans = (text.spans_of(row) for row in range(len(shown)) for text in texts)
    return {
        "examples": [_pair(each) | _linked(project, each, next(spans), next(spans)) for each in shown],
        "counterexamples": plain_pairs(project, counterexamples),
        "variables": [
            {
                "variable": variable.number,
                "kind": variable.kind,
                "fillers": list(map(asdict, sorted(variable.fillers, key=_frequent_and_short)[:SHOWN])),
            }
            for variable in variables_of(types, examples)
        ],
    }


def _frequent_and_short(filler: Filler) -> tuple[int, int]:
    return -filler.count, len(filler.source)


def plain_pairs(project: Project, numbers: Sequence[int]) -> list[Json]:
    pairs = zip(numbers, map(project.pair, numbers), strict=True)
    whole = (Example(number, pair, {}, {}, ((0, len(pair.source)), (0, len(pair.target)))) for number, pair in pairs)
    return list(map(_pair, sorted(whole, key=lambda example: len(example.pair.source))))


def _pair(example: Example) -> Json:
    pair = example.pair
    sides = [_marked(*side) for side in zip(pair[:2], example.spans, (example.source, example.target), strict=True)]
    return {"number": example.number, "place": f"{pair.file}:{pair.line}" if pair.file else "", "sides": sides}


def _marked(text: str, span: Span, slots: Spans) -> list[Json]:
    """The text before and after the template is its context."""
    (done, stop), pieces = span, list[Json]()
    for slot, (begin, end) in slots.items():
        pieces += [{"text": text[done:begin]}, {"text": text[begin:end], **slot._asdict()}]
        done = end
    before, after = ([{"text": rest, "context": True}] if rest else [] for rest in (text[: span[0]], text[stop:]))
    return [*before, *pieces, {"text": text[done:stop]}, *after]


def _linked(project: Project, example: Example, *token_spans: list[list[int]]) -> Json:
    def token(text: str, span: Span, slots: Spans, begin: int, end: int) -> Json:
        inside = (slot.variable for slot, (first, last) in slots.items() if first <= begin < last)
        return {"text": text[begin:end], "variable": next(inside, None), "context": not span[0] <= begin < span[1]}

    sides = zip(example.pair[:2], example.spans, (example.source, example.target), token_spans, strict=True)
    tokens = [[token(text, span, slots, *each) for each in spans] for text, span, slots, spans in sides]
    # The run may have been made by a version that cut other tokens.
    links = [(i, j) for i, j in project.links(example.number) if i < len(tokens[0]) and j < len(tokens[1])]
    return {"tokens": tokens, "links": links}
