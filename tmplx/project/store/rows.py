"""The pipeline's arrays as rows of the store's tables."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from tmplx.compute.ragged import Ragged, offsets
from tmplx.compute.workers import shards
from tmplx.corpus.pair import Languages, Pair
from tmplx.pipeline.stages import Pipeline
from tmplx.templates import pattern
from tmplx.templates.generalise.projection import SLOTS
from tmplx.templates.score.evidence import locate_slots
from tmplx.templates.selection import KEPT, Selection

BLOCK = 20_000  # templates at a time, to bound memory


def pair_rows(pipeline: Pipeline) -> Iterator[tuple[Any, ...]]:
    links = dict(zip(pipeline.bitext.numbers.tolist(), pipeline.links.blobs(), strict=True))
    for number, pair in enumerate(pipeline.pairs, 1):
        yield number, *pair[:4], _tags(pair), links.get(number)


def _tags(pair: Pair) -> str | None:
    return json.dumps([dict(pair.source_tags), dict(pair.target_tags)]) if any(pair[4:]) else None


def template_rows(pipeline: Pipeline, selection: Selection, languages: Languages) -> Iterator[tuple[Any, ...]]:
    candidates, evidence, numbers = pipeline.candidates, pipeline.evidence, pipeline.bitext.numbers
    selection, closest = pipeline.groups.unfolded(selection)[0], _closest_origins(pipeline)
    ids: list[str] = []
    rivalries = np.unique(pipeline.patterns.source.hashes(), return_inverse=True)[1]
    for first, stop in shards(len(selection.templates), BLOCK):
        pipeline.workers.progress("Storing", first / max(len(selection.templates), 1))
        chosen = selection.templates[first:stop]
        sources, targets = pipeline.written(candidates, chosen)
        ids += (pattern.template_id(languages, *sides) for sides in zip(sources, targets, strict=True))
        examples, counterexamples = evidence.examples.take(chosen), evidence.counterexamples.take(chosen)
        yield from zip(
            range(first + 1, stop + 1),
            ids[first:],
            sources,
            targets,
            candidates.cuts[chosen, 0, :, 2].max(axis=1, initial=0).tolist(),
            examples.lengths.tolist(),
            evidence.fits[chosen].tolist(),
            pipeline.scores.confidence[chosen].tolist(),
            selection.usefulness[first:stop].round(3).tolist(),
            [
                ids[parent] if parent >= 0 else None if parent == KEPT else ""
                for parent in selection.parents[first:stop].tolist()
            ],
            rivalries[chosen].tolist(),
            numbers[candidates.pair[chosen]].tolist(),
            pipeline.neighbours.cw[closest[chosen]].tolist(),
            pipeline.neighbours.oc[closest[chosen]].tolist(),
            Ragged(numbers[examples.values], examples.starts).blobs(),
            Ragged(numbers[counterexamples.values], counterexamples.starts).blobs(),
            _fillers(pipeline, chosen, examples).blobs(),
            strict=True,
        )


def merge_rows(pipeline: Pipeline, selection: Selection) -> Iterator[tuple[Any, ...]]:
    """The families, which `regroup` completes."""
    groups = pipeline.groups
    unfolded, leaders = groups.unfolded(selection)
    reasons = dict(zip(groups.members.tolist(), groups.reasons, strict=True))
    for place in np.flatnonzero(np.bincount(leaders)[leaders] > 1).tolist():
        template = int(unfolded.templates[place])
        own = float(pipeline.own_scores.confidence[template])
        yield place + 1, int(leaders[place]) + 1, reasons.get(template, ""), own, *[None] * 5


def _closest_origins(pipeline: Pipeline) -> np.ndarray:
    """For each candidate, the comparison with the highest OC among those that pass the thresholds."""
    candidates, neighbours, settings = pipeline.candidates, pipeline.neighbours, pipeline.settings
    merit = (neighbours.oc * neighbours.passing(settings.cw, settings.oc) * 1e6).astype(np.int64)
    best = np.zeros(len(candidates.pair), np.int64)
    np.maximum.at(
        best, candidates.origin_template, merit[candidates.origin_comparison] << 32 | candidates.origin_comparison
    )
    return best & 0xFFFFFFFF


def _fillers(pipeline: Pipeline, chosen: np.ndarray, examples: Ragged) -> Ragged:
    shared = pipeline.patterns, pipeline.annotated, chosen[examples.owners], examples.values, SLOTS
    slots = np.concatenate(list(pipeline.workers.map(locate_slots, shards(len(examples.values), BLOCK), *shared)))
    own = np.flatnonzero(examples.values == pipeline.candidates.pair[chosen[examples.owners]])
    slots[own] = pipeline.candidates.cuts[chosen][..., :2]  # its own pair may fit in other ways too
    spans = [text.characters(examples.values, slots[:, side]) for side, text in enumerate(pipeline.bitext[:2])]
    used = slots[:, :, :, 1] > 0
    return Ragged(np.stack(spans, axis=1)[used], offsets(used.sum(axis=(1, 2)))[examples.starts])
