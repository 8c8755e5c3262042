"""What each pair of thresholds would give, and which to choose."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from math import sqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import Workers
from tmplx.errors import TmplxError
from tmplx.pipeline.cache import key_of
from tmplx.pipeline.settings import Settings
from tmplx.pipeline.stages import Pipeline
from tmplx.similarity.matrix import similar_rows
from tmplx.studies import charts
from tmplx.studies.heldout import HeldOut
from tmplx.studies.tables import Column, Table
from tmplx.templates.pattern import PART

CWS, OCS = (2, 3, 4, 5, 6), (0.4, 0.5, 0.6, 0.7, 0.8)
MOST_COMPARED = 40_000  # sentences; the similar pairs of more are estimated from a sample, as the work is quadratic
NEARLY = 0.97  # of the most confirmed sentences is as good as the most
FEW = 30  # fitted sentences, below which fidelity is a rough guess

CW, OC = Column("cw", "CW", "d"), Column("oc", "OC", "g")
FIGURES = {
    column.key: column
    for column in (
        Column("similar_pairs", "similar pairs", ","),
        Column("templates", "templates", ","),
        Column("confident", "confident", ","),
        Column("parts", "parts", ","),
        Column("fidelity", "fidelity", ".1%"),
        Column("coverage", "coverage", ".1%"),
        Column("reach", "reach", ".1%"),
    )
}


class Cell(NamedTuple):
    cw: int
    oc: float
    similar_pairs: int  # in the whole matrix
    templates: int  # that a run would list
    confident: int
    parts: int  # among the confident
    fitted: int = 0  # from here on: among the held-out sentences, as in `TemplateFigures`
    confirmed: int = 0
    fidelity: float | None = None
    coverage: float | None = None
    reach: float | None = None


class Grid(NamedTuple):
    cells: list[Cell]
    held_out: int  # pairs; 0 if the corpus is too small
    estimated: bool  # whether the similar pairs are
    best: Cell | None
    reason: str

    def table(self) -> Table:
        columns = [CW, OC, *FIGURES.values(), Column("recommended", "recommended")]
        return Table(columns, [cell._asdict() | {"recommended": "yes" * (cell == self.best)} for cell in self.cells])

    def write(self, path: Path) -> None:
        table = self.table()
        if not charts.is_chart(path):
            table.write_csv(path)
            return
        best = next((row for row in table.rows if row["recommended"]), None)
        title = f"Recommended: CW {self.best.cw}, OC {self.best.oc:g}" if self.best else "No setting gives a template"
        shown = "similar_pairs", "templates", "fidelity", "coverage"
        with charts.panels(path, title, len(shown)) as panels:
            for axes, key in zip(panels, shown, strict=True):
                charts.heat_map(axes, table, CW, OC, FIGURES[key], best)


class _Measured(NamedTuple):
    cells: list
    held_out: int


def tune(pipeline: Pipeline, cws: Sequence[int] = (), ocs: Sequence[float] = ()) -> Grid:
    """By default, the grid takes in the project's own thresholds. It uses the word links that are there."""
    now = pipeline.settings
    cws, ocs = sorted(set(cws or [*CWS, now.cw])), sorted(set(ocs or [*OCS, now.oc]))
    grid = [replace(now, cw=cw, oc=oc) for cw, oc in product(cws, ocs)]
    key = key_of(pipeline.mining_key, grid)
    measured = pipeline.stage("grid", key, _Measured, lambda: _measure(pipeline, grid, cws, ocs))
    cells = [Cell(*fields) for fields in measured.cells]
    return Grid(cells, measured.held_out, len(pipeline.bitext.numbers) > MOST_COMPARED, *recommend(cells, now))


def _measure(pipeline: Pipeline, grid: Sequence[Settings], cws: Sequence[int], ocs: Sequence[float]) -> _Measured:
    similar = count_similar(pipeline.words, cws, ocs, pipeline.workers)
    try:
        held = HeldOut(pipeline, realign=False)
    except TmplxError:  # too few pairs; the counts are still of use
        held = None
    cells = []
    for settings, pairs in zip(grid, similar.ravel().tolist(), strict=True):
        kept = pipeline.select(settings).kept
        scopes = pipeline.patterns.scopes[pipeline.confident(kept, settings)]
        cell = Cell(settings.cw, settings.oc, pairs, len(kept), len(scopes), scopes.tolist().count(PART))
        if held:
            figures = held.templates(settings)
            cell = cell._replace(**{name: getattr(figures, name) for name in Cell._field_defaults})
        cells.append(cell)
        pipeline.workers.progress("Trying thresholds", len(cells) / len(grid))
    return _Measured(cells, len(held.rows) if held else 0)


def count_similar(words: Ragged, cws: Sequence[int], ocs: Sequence[float], workers: Workers) -> np.ndarray:
    """The similar pairs of each cell, from one scan at the lowest thresholds."""
    scale = 1.0
    if words.size > MOST_COMPARED:
        scale = words.size * (words.size - 1) / (MOST_COMPARED * (MOST_COMPARED - 1))
        words = words.take(np.sort(np.random.default_rng(0).choice(words.size, MOST_COMPARED, replace=False)))
    counts = np.zeros((len(cws), len(ocs)), np.int64)
    for rows in similar_rows(words, max(cws[0], 1), ocs[0], workers):
        rows.cw[np.cumsum(rows.lengths) - rows.lengths] = 0  # a sentence and itself are no pair
        enough, close = [rows.cw >= max(cw, 1) for cw in cws], [rows.oc >= np.float32(oc) for oc in ocs]
        counts += [[np.count_nonzero(common & overlapping) for overlapping in close] for common in enough]
    if cws[0] == ocs[0] == 0:  # no filter at all, as with a measure
        counts[0, 0] = words.size * (words.size - 1) // 2
    return (counts * scale).round().astype(np.int64)


def recommend(cells: Sequence[Cell], now: Settings) -> tuple[Cell | None, str]:
    """Of the cells that are not clearly less faithful, the least work for nearly the most right matches."""

    def is_other(cell: Cell) -> bool:
        return (cell.cw, cell.oc) != (now.cw, now.oc)

    if not any(cell.templates for cell in cells):
        return None, "No cell gives a template. Try lower thresholds, or add more text of the same kind."
    if not any(cell.confirmed for cell in cells):
        best = min(cells, key=lambda cell: (-cell.confident, not cell.templates, is_other(cell), -cell.templates))
        return best, (
            "No template carries over to held-out sentences, as is usual for prose or a small corpus. "
            f"No cell gives more confident templates than its {best.confident:,}, of {best.templates:,}."
        )
    bar = max(_lowest_likely(cell.confirmed, cell.fitted) for cell in cells if cell.fitted)
    faithful = [cell for cell in cells if cell.fitted and cell.confirmed >= bar * cell.fitted]
    most = max(cell.confirmed for cell in faithful)
    close = [cell for cell in faithful if cell.confirmed >= NEARLY * most]
    best = min(close, key=lambda cell: (cell.templates, is_other(cell), -cell.cw, -cell.oc))
    return best, (
        f"Its templates fit {best.coverage:.1%} of the held-out sentences and are right for {best.fidelity:.1%} of "
        "those. No cell is clearly more faithful, and no equally faithful one gets about as many right with fewer "
        f"than its {best.templates:,} templates to review."
        + (f" This is a rough guide: it rests on {best.fitted} uses." if best.fitted < FEW else "")
    )


def _lowest_likely(hits: int, trials: int, z: float = 1.96) -> float:
    """The lower end of Wilson's 95% interval."""
    return (hits + z * z / 2 - z * sqrt(hits * (trials - hits) / trials + z * z / 4)) / (trials + z * z)
