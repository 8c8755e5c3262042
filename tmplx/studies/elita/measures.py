"""Elita's comparison of her 20 measures: the candidates of each, and how far they agree."""

from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

import numpy as np

from tmplx.compute.workers import Workers
from tmplx.errors import TmplxError
from tmplx.pipeline.settings import Settings
from tmplx.similarity.measures.registry import ELITA, MEASURES
from tmplx.similarity.measures.shape import Options
from tmplx.similarity.ranking import prepare_corpus
from tmplx.studies.elita.report import Panel, Report, bars
from tmplx.studies.elita.samples import Sample
from tmplx.studies.tables import Column, Table

MOST_SENTENCES = 3000  # every pair is scored, and some measures pass nearly all
FAMILIES = list(dict.fromkeys(MEASURES[name].family for name in ELITA))
REMARK = (
    "`in all` counts the pairs of lines that pass in every text, for texts that translate each other. "
    "`overlap` is the share of two measures' candidates that both find, over all texts."
)


def measures(samples: Sequence[Sample], settings: Settings, workers: Workers) -> Report:
    if (size := max(len(sample.sentences) for sample in samples)) > MOST_SENTENCES:
        raise TmplxError(f"This study scores every pair by 20 measures. Give --sentences {MOST_SENTENCES} or fewer.")
    passing = {}
    for done, name in enumerate(ELITA):
        workers.progress("Trying measures", done / len(ELITA))
        passing[name] = np.array([_passing(name, sample, size, Workers(workers.count)) for sample in samples])
    agreement = np.array([[_overlap(passing[one], passing[other]) for other in ELITA] for one in ELITA])

    def counts(bits: np.ndarray) -> dict[str, int]:
        each = {sample.name: _count(row) for sample, row in zip(samples, bits, strict=True)}
        return each | {"in_all": _count(np.bitwise_and.reduce(bits))}

    rows: list[dict[str, Any]] = []
    for family in FAMILIES:
        names = [name for name in ELITA if MEASURES[name].family == family]
        for name in names:
            others = np.where(np.array(ELITA) == name, -1, agreement[ELITA.index(name)])
            closest = {"closest": ELITA[others.argmax()], "overlap": others.max()} if others.max() else {}
            rows.append({"measure": name, "threshold": MEASURES[name].threshold} | counts(passing[name]) | closest)
        found_by_any = reduce(np.bitwise_or, (passing[name] for name in names))
        rows.append({"measure": f"any {family} measure"} | counts(found_by_any))

    columns = [Column("measure", "measure"), Column("threshold", "threshold", "g")]
    columns += [Column(sample.name, sample.name, ",") for sample in samples]
    columns += [Column("in_all", "in all", ",")] if samples[1:] else []
    columns += [Column("closest", "closest measure"), Column("overlap", "overlap", ".0%")]
    table = Table(columns, [dict.fromkeys(("threshold", "closest", "overlap")) | row for row in rows])
    found: Any = {sample.name: {name: counts(passing[name])[sample.name] for name in ELITA} for sample in samples}
    panels: list[Panel] = [
        bars(found, Column("", "candidates (logarithmic)", ","), logarithmic=True),
        partial(_draw, agreement),
    ]
    return Report("Candidates by measure", table, panels, REMARK, max(5, 2.5 * len(samples)))


def _passing(name: str, sample: Sample, size: int, workers: Workers) -> np.ndarray:
    """A bit for each pair of sentences."""
    passed = np.zeros((size, size), bool)
    for similar in prepare_corpus(name, sample.sentences, Options(workers=workers)).above(MEASURES[name].threshold):
        passed[similar.left, similar.right] = True
    return np.packbits(passed)


def _count(bits: np.ndarray) -> int:
    return int(np.bitwise_count(bits).sum())


def _overlap(one: np.ndarray, other: np.ndarray) -> float:
    return _count(one & other) / max(_count(one | other), 1)


def _draw(agreement: np.ndarray, axes: Any) -> None:
    axes.imshow(agreement, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for (y, x), share in np.ndenumerate(agreement):
        if x != y and share >= 0.1:
            axes.text(x, y, f"{100 * share:.0f}", ha="center", va="center", size=5.5, c="w" if share > 0.6 else "k")
    axes.set_xticks(range(len(ELITA)), ELITA, rotation=90, size=7)
    axes.set_yticks(range(len(ELITA)), ELITA, size=7)
    axes.set(title="overlap of their candidates (%)")
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
