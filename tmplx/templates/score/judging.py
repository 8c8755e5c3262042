"""Looking at each template's examples: for flaws, for what a reader would object to, and for its features."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import Workers, shards
from tmplx.templates.annotate.flags import CAPITAL
from tmplx.templates.score import reading
from tmplx.templates.score.features import edge_features, frame_features
from tmplx.templates.score.flaws.table import FLAWS
from tmplx.templates.score.sample import Material, Sample
from tmplx.templates.symbols import Patterns

SHARD = 10_000  # templates
TELLING = 3  # examples, from which a flaw counts as proven

REASONS = (*(flaw.reason for flaw in FLAWS), *reading.OBJECTIONS.values())
_CERTAIN = sum(flaw.certain << bit for bit, flaw in enumerate(FLAWS))
_FLAWS = (1 << len(FLAWS)) - 1


class Judgement(NamedTuple):
    """Of the templates that are not thrown out."""

    templates: np.ndarray
    doubts: np.ndarray  # a bit for each of REASONS
    keep: np.ndarray  # the probability that a reader has no objection
    miscased: np.ndarray  # about how many examples have other capitals in the fixed target text only
    features: dict[str, np.ndarray]


def reasons(doubts: int) -> list[str]:
    return [reason for bit, reason in enumerate(REASONS) if doubts >> bit & 1]


def find_flaws(sample: Sample) -> np.ndarray:
    return sum(flaw.found(sample).astype(np.int64) << bit for bit, flaw in enumerate(FLAWS))  # type: ignore[return-value]


def all_features(sample: Sample) -> tuple[dict[str, np.ndarray], dict[str, np.ndarray]]:
    """Those of the frame, and all that `reading` needs."""
    frame, edges = (
        {name: values.astype(np.float32) for name, values in named(sample)} for named in (frame_features, edge_features)
    )
    return frame, {"always": np.ones(len(sample.support), np.float32)} | frame | edges


def judge(
    material: Material, patterns: Patterns, examples: Ragged, templates: np.ndarray, workers: Workers
) -> Judgement:
    """Each of `templates` has an example."""

    def judged(first: int, stop: int) -> Judgement:
        chosen = templates[first:stop]
        sample = Sample(material, patterns.take(chosen), examples.take(chosen))
        doubts, (features, every) = find_flaws(sample), all_features(sample)
        objections = reading.objections(every)
        keep = np.prod(1 - objections, axis=0)
        doubts |= (keep < reading.KEEP) << len(FLAWS) + objections.argmax(axis=0)
        left = doubts & np.where(sample.support >= TELLING, _FLAWS, _CERTAIN) == 0
        kept = {name: values[left] for name, values in features.items()}
        return Judgement(chosen[left], doubts[left], keep[left], _miscased(sample)[left], kept)

    *columns, features = zip(*workers.map(judged, shards(len(templates), SHARD), step="Scoring"), strict=True)
    joined = {name: np.concatenate([part.pop(name) for part in features]) for name in list(features[0])}
    return Judgement._make([*map(np.concatenate, columns), joined])


def _miscased(sample: Sample) -> np.ndarray:
    """A part's first letter is free. Of the others, the capitals are counted, and held against the usual count."""
    counts = []
    for side in sample.sides:
        fixed = side.fixed_in_each(side.language.having(CAPITAL))
        free = sample.is_part[side.whole.groups] & (side.whole.first & CAPITAL > 0) & ~side.opens_with_slot
        counts.append(fixed - free - np.round(side.mean(fixed - free))[side.whole.groups])
    share = sample.source.mean((counts[0] == 0) & (counts[1] != 0))
    return np.minimum(np.round(share * sample.support), sample.support - 1).astype(np.int64)
