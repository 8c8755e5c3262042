"""What the user is told of a passage: where it comes from, what is new in it, and why it may be wrong."""

import re
from dataclasses import replace
from math import log

from tmplx.pipeline.stages import Pipeline
from tmplx.templates.annotate.flags import COPIED, PUNCT, UNIT
from tmplx.translate.engine import Engine, Passage
from tmplx.translate.model.spelling import EDGE
from tmplx.translate.search import features as f
from tmplx.translate.search.skeletons import NONE
from tmplx.translate.translation import FLAWED, MOST_CONFIDENCE, Translation, UsedTemplate

AGREED = log(0.75)  # the log probability from which a phrase has one translation in the corpus
_WORD = re.compile(r"\w+(?:[-.,'’]\w+)*")


def describe(passage: Passage, engine: Engine, pipeline: Pipeline) -> Translation:
    written, header, verdict = passage.batch.written(passage.row), passage.header, passage.verdict
    stored = [engine.templates[each] for each in (header["template"], header["inner_template"]) if each != NONE]
    found = Translation(
        written.source,
        written.target,
        round(min(passage.confidence, FLAWED) if verdict.vanished else passage.confidence, 3),
        origin="phrases",
        templates=[UsedTemplate(each.id, each.wording.source, each.wording.target) for each in stored],
        untranslated=[*written.unknown, *verdict.vanished],
        quality=round(max(passage.quality, passage.confidence), 3),
        warnings=verdict.warnings,
    )
    if header["template"] != NONE:
        found = replace(found, origin="accepted" if engine.accepted(passage) else "template", template=stored[0].id)
    elif header["segment"] != NONE:
        found = _repaired(found, passage, engine, pipeline)
    if found.origin == "accepted" and not found.untranslated and _is_settled(passage):
        found = replace(found, confidence=MOST_CONFIDENCE, quality=MOST_CONFIDENCE)
    elif imposed := _imposed_terms(passage):
        warning = f"The words around {', '.join(imposed)} may need other endings."
        found = replace(found, warnings=[*found.warnings, warning])
    if (unused := passage.batch.hypotheses.passed_over[passage.row]) != NONE:
        reason = "would lose or swap a placeholder, or cut a date or a term"
        warning = f"The accepted template {engine.templates[unused].id} fits, but {reason}."
        found = replace(found, warnings=[*found.warnings, warning])
    return replace(found, untranslated=list(dict.fromkeys(found.untranslated)))


def _repaired(found: Translation, passage: Passage, engine: Engine, pipeline: Pipeline) -> Translation:
    written, header = passage.batch.written(passage.row), passage.header
    number = int(pipeline.bitext.numbers[engine.model.memory.segments.pairs[header["segment"]]])
    pair, edits = pipeline.pairs[number - 1], header["edits"][: header["undone"]].tolist()
    stored = set(_WORD.findall(pair.target))
    found = replace(found, examples=[number], new_words=[w for w in _WORD.findall(written.target) if w not in stored])
    if not edits:
        derived = [UsedTemplate(None, *written.patterns)]
        return replace(found, origin="derived", templates=derived + found.templates)
    spans = pipeline.bitext.source.spans
    old = [f"“{pair.source[spans[begin, 0] : spans[end - 1, 1]]}”" for begin, end, _, _ in edits if begin < end]
    new = [word for _, _, first, stop in edits for word in written.words(first, stop)]
    warnings = [f"It may still say {', '.join(old)}, as pair {number} does."] if old else []
    return replace(found, origin="fuzzy", untranslated=found.untranslated + new, warnings=warnings + found.warnings)


def _imposed_terms(passage: Passage) -> list[str]:
    """The corpus cannot tell what agrees with these. One that is a whole sentence has nothing to agree with."""
    written, batch = passage.batch.written(passage.row), passage.batch
    given = batch.new.query.given[batch.sentences.bounds[batch.hypotheses.sentence[passage.row], 0] :]
    terms = (term for term in passage.verdict.kept_terms if given[term.first] > 0)
    return [term.targets[0] for term in terms if written.words(0, term.first) + written.words(term.stop, len(given))]


def _is_settled(passage: Passage) -> bool:
    """Whether its variables hold only units, the glossary's terms, stored segments, or phrases with one translation."""
    written, spaces = passage.batch.written(passage.row), passage.batch.writer.spaces
    terms = {k for term in passage.verdict.kept_terms for k in range(term.first, term.stop)}
    unsettled = [
        piece
        for piece in written.pieces
        if any(not written.flags[k] & (COPIED | UNIT | PUNCT) and k not in terms for k in range(piece.begin, piece.end))
        and not (piece.stop < passage.batch.writer.first_copy and spaces[piece.first] == spaces[piece.stop] == EDGE)
    ]
    row = passage.batch.hypotheses.features[passage.row]
    agreed = row[f.PHRASE_PROBABILITY] >= AGREED and not row[[f.SEEN_ONCE, f.COMPOUNDS, f.COPIED, f.SPLIT]].any()
    neighbours = any(one.end == other.begin for one in unsettled for other in unsettled)
    return not unsettled or (agreed and not neighbours)
