"""The pipeline's arrays as rows of the store's tables."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import shards
from tmplx.corpus.pair import Languages, Pair
from tmplx.pipeline.stages import Pipeline
from tmplx.project.store.places import Places, places_in
from tmplx.project.store.types import dump_types
from tmplx.templates.pattern import template_id
from tmplx.templates.score.judging import reasons
from tmplx.templates.score.locating import locate
from tmplx.templates.selection import KEPT, Selection

BLOCK = 20_000  # templates at a time, to bound memory


def pair_rows(pipeline: Pipeline) -> Iterator[tuple[Any, ...]]:
    links = dict(zip(pipeline.bitext.numbers.tolist(), pipeline.links.blobs(), strict=True))
    for number, pair in enumerate(pipeline.stored, 1):
        plural = pair.plural and json.dumps(pair.plural._asdict(), ensure_ascii=False)
        yield number, *pair[:4], _tags(pair), links.get(number), pair.context, pair.date, plural


def _tags(pair: Pair) -> str | None:
    return json.dumps([dict(pair.source_tags), dict(pair.target_tags)]) if any(pair[4:6]) else None


def template_rows(pipeline: Pipeline, selection: Selection, languages: Languages) -> Iterator[tuple[Any, ...]]:
    candidates, evidence, numbers = pipeline.candidates, pipeline.evidence, pipeline.bitext.numbers
    selection, closest = pipeline.groups.unfolded(selection)[0], _closest_origins(pipeline)
    ids: list[str] = []
    rivalries = np.unique(pipeline.patterns.source.hashes(), return_inverse=True)[1]
    for first, stop in shards(len(selection.templates), BLOCK):
        pipeline.workers.progress("Storing", first / max(len(selection.templates), 1))
        chosen = selection.templates[first:stop]
        wordings = pipeline.wordings(chosen)
        ids += (template_id(languages, each.source, each.target) for each in wordings)
        examples, counterexamples = evidence.examples.take(chosen), evidence.counterexamples.take(chosen)
        yield from zip(
            range(first + 1, stop + 1),
            ids[first:],
            [each.source for each in wordings],
            [each.target for each in wordings],
            [each.scope for each in wordings],
            [dump_types(each.types) for each in wordings],
            [len(each.types) for each in wordings],
            examples.lengths.tolist(),
            evidence.fits[chosen].tolist(),
            pipeline.scores.confidence[chosen].tolist(),
            _flaws(pipeline.scores.doubts[chosen]),
            selection.usefulness[first:stop].round(3).tolist(),
            [
                ids[parent] if parent >= 0 else None if parent == KEPT else ""
                for parent in selection.parents[first:stop].tolist()
            ],
            rivalries[chosen].tolist(),
            numbers[candidates.cuts.pair[chosen]].tolist(),
            pipeline.comparisons.cw[closest[chosen]].tolist(),
            pipeline.comparisons.oc[closest[chosen]].tolist(),
            Ragged(numbers[examples.values], examples.starts).blobs(),
            Ragged(numbers[counterexamples.values], counterexamples.starts).blobs(),
            *map(Ragged.blobs, _places(pipeline, chosen, examples)),
            strict=True,
        )


def merge_rows(pipeline: Pipeline, selection: Selection) -> Iterator[tuple[Any, ...]]:
    """The families, which `regroup` completes."""
    groups = pipeline.groups
    unfolded, leaders = groups.unfolded(selection)
    grounds = dict(zip(groups.members.tolist(), groups.reasons, strict=True))
    for place in np.flatnonzero(np.bincount(leaders)[leaders] > 1).tolist():
        template = int(unfolded.templates[place])
        own = float(pipeline.own_scores.confidence[template])
        yield place + 1, int(leaders[place]) + 1, grounds.get(template, ""), own, *[None] * 5


def _closest_origins(pipeline: Pipeline) -> np.ndarray:
    """For each candidate, the comparison with the highest OC among those that pass the thresholds."""
    candidates, comparisons, settings = pipeline.candidates, pipeline.comparisons, pipeline.settings
    merit = (comparisons.oc * comparisons.passing(settings.cw, settings.oc) * 1e6).astype(np.int64)
    best = np.zeros(len(candidates.cuts.pair), np.int64)
    np.maximum.at(
        best, candidates.origin_template, merit[candidates.origin_comparison] << 32 | candidates.origin_comparison
    )
    return best & 0xFFFFFFFF


def _flaws(doubts: np.ndarray) -> Iterator[str]:
    lines = {bits: "\n".join(reasons(bits)) for bits in np.unique(doubts).tolist()}
    return map(lines.__getitem__, doubts.tolist())


def _places(pipeline: Pipeline, chosen: np.ndarray, examples: Ragged) -> Places:
    patterns, prepared, cuts = pipeline.patterns, pipeline.prepared, pipeline.candidates.cuts
    templates, pairs = chosen[examples.owners], examples.values
    spans, slots = cuts.spans[templates], cuts.slots[templates]
    others = np.flatnonzero(pairs != cuts.pair[templates])  # its own pair may fit in other ways than it was cut
    spans[others], slots[others], _ = locate(
        patterns, prepared.corpus, templates[others], pairs[others], slots.shape[2]
    )
    return places_in(pipeline.in_stored_pairs(prepared.texts), examples, spans, slots)
