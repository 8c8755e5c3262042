"""Counting what a run found, and saying what to change if that is nothing."""

from dataclasses import replace

import numpy as np

from tmplx.corpus.bitext import REASONS
from tmplx.pipeline.settings import Settings
from tmplx.pipeline.stages import Pipeline
from tmplx.project.records import Summary
from tmplx.templates.generalise import outcomes
from tmplx.templates.pattern import PART
from tmplx.templates.selection import Selection


def summarise(pipeline: Pipeline, selection: Selection) -> Summary:
    settings, neighbours, size = pipeline.settings, pipeline.segment_neighbours, len(pipeline.segments.pair)
    passing = neighbours.passing(settings.cw, settings.oc)
    compared = pipeline.comparisons.passing(settings.cw, settings.oc)  # those of formulas too
    ends = pipeline.candidates.outcomes[compared]
    left, right = neighbours.sentence[passing].astype(np.int64), neighbours.neighbour[passing]
    either_way = np.sort(np.minimum(left, right) * size + np.maximum(left, right))
    kept = selection.kept
    failures = _tally(ends, outcomes.EXPLANATIONS)
    gave_some = bool(pipeline.candidates.given_by(compared).any())
    return Summary(
        pairs=len(pipeline.pairs),
        dropped=_tally(pipeline.bitext.verdicts, REASONS),
        possible_comparisons=size * (size - 1) // 2,
        index_comparisons=neighbours.compared,
        similar_pairs=int(np.count_nonzero(np.diff(either_way, prepend=-1))),
        fragments=int(np.count_nonzero(~np.isin(ends, outcomes.NO_FRAGMENT))),
        full=int(np.count_nonzero(ends == outcomes.TEMPLATE)),
        failures=failures,
        templates=len(kept),
        folded=len(selection.templates) - len(kept),
        confident=len(pipeline.confident(kept, settings)),
        advice="" if len(kept) else _advice(pipeline, failures, gave_some),
        parts=int(np.count_nonzero(pipeline.candidates.cuts.scope[kept] == PART)),
        merged=len(pipeline.groups.with_members(kept)) - len(kept),
        reused=list(pipeline.reused),
    )


def _tally(codes: np.ndarray, names: dict[int, str]) -> dict[str, int]:
    counts = np.bincount(codes, minlength=max(names) + 1).tolist()
    return {names[code]: counts[code] for code in sorted(names, key=lambda code: -counts[code]) if counts[code]}


def _advice(pipeline: Pipeline, failures: dict[str, int], gave_some: bool) -> str:
    settings = pipeline.settings
    if len(pipeline.bitext.numbers) < 2:
        return "A template needs two different, translated pairs, and fewer are left to mine. Add more text."
    if gave_some:
        cause = "Some sentences are similar, but their templates have flaws or supply too little; see `tmplx explain`."
    elif failures:
        cause = f"Some sentences are similar, but mostly {next(iter(failures))}."
    elif settings.measure:
        cause = f"No source sentence has a neighbour that reaches {settings.bar}."
    else:
        cause = f"No two source sentences have {settings.cw} words in common and an overlap of {settings.oc:g}."
    if settings.measure:
        return f"{cause} {_measure_advice(pipeline)}"
    overlaps = [settings.oc, *(tenths / 10 for tenths in range(9, -1, -1) if tenths / 10 < settings.oc)]
    most = min(settings.cw, int(pipeline.comparisons.cw.max(initial=0)))
    for cw in range(most, 0, -1):
        for oc in overlaps if pipeline.mined(cw, 0).any() else ():
            if _gives_some(pipeline, replace(settings, cw=cw, oc=oc)):
                return f"{cause} Try --cw {cw} --oc {oc:g}, which gives some."
    remedy = "check the links" if pipeline.given else "give word links with --alignments"
    also = f", or {remedy}" if failures or gave_some else ""
    return f"{cause} Lower --cw and --oc would not help. Add more text of the same kind{also}."


def _gives_some(pipeline: Pipeline, settings: Settings) -> bool:
    mined = pipeline.mined(settings.cw, settings.oc, settings.threshold)
    return bool(mined.any() and len(pipeline.select(settings).kept))


def _measure_advice(pipeline: Pipeline) -> str:
    settings, comparisons, candidates = pipeline.settings, pipeline.comparisons, pipeline.candidates
    fruitful = candidates.origin_comparison[pipeline.scores.confidence[candidates.origin_template] > 0]
    scores = np.unique(np.floor(comparisons.score[fruitful] * 100 + 1e-10) / 100)
    for threshold in dict.fromkeys(min(score, settings.threshold or 0) for score in scores[::-1].tolist()):
        lowered = replace(settings, threshold=threshold)
        for tried, options in ((lowered, ""), (replace(lowered, cw=0, oc=0), " --cw 0 --oc 0")):
            if _gives_some(pipeline, tried):
                return f"Try --measure {settings.measure} --threshold {threshold:g}{options}, which gives some."
    return f"A lower --threshold would not help. Try another measure than {settings.measure}, or add more text."
