"""Elita's experiments that count candidates: pairs of similar sentences in one language."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import Workers
from tmplx.corpus.text import tokenise
from tmplx.pipeline.settings import Settings
from tmplx.similarity.matrix import similar_rows
from tmplx.similarity.neighbours import find_neighbours
from tmplx.studies import charts
from tmplx.studies.elita.report import Report, bars, curves, series
from tmplx.studies.elita.samples import Sample
from tmplx.studies.tables import Column, Table
from tmplx.studies.tune import CW, CWS, MOST_COMPARED, OC, OCS, count_similar

TEXT, SENTENCES = Column("text", "text"), Column("sentences", "sentences", ",")
CANDIDATES, PARTNERED = Column("candidates", "candidates", ","), Column("partnered", "with a partner", ".1%")
STEPS = 8  # of the size


def thresholds(samples: Sequence[Sample], settings: Settings, workers: Workers) -> Report:
    cws, ocs = sorted({*CWS, settings.cw}), sorted({*OCS, settings.oc})
    columns = [Column(sample.name, sample.name, ",") for sample in samples]
    counts = {sample.name: count_similar(_words(sample), cws, ocs, workers).tolist() for sample in samples}
    rows = [
        {"cw": cw, "oc": oc} | {name: grid[down][across] for name, grid in counts.items()}
        for down, cw in enumerate(cws)
        for across, oc in enumerate(ocs)
    ]
    table = Table([CW, OC, *columns], rows)
    panels = [partial(charts.heat_map, table=table, down=CW, across=OC, value=column) for column in columns]
    estimated = any(len(sample.sentences) > MOST_COMPARED for sample in samples)
    remark = f"Beyond {MOST_COMPARED:,} sentences, the counts are estimated from a sample." * estimated
    return Report("Candidates by threshold", table, panels, remark)


def size(samples: Sequence[Sample], settings: Settings, workers: Workers) -> Report:
    rows = []
    for sample in samples:
        words = _words(sample)
        for count in sorted({max(2, words.size * step // STEPS) for step in range(1, STEPS + 1)}):
            rows.append({"text": sample.name} | _candidates(words.take(np.arange(count)), settings, workers))
    table = Table([TEXT, SENTENCES, CANDIDATES, PARTNERED], rows)
    panels = [
        curves(series(table, TEXT, SENTENCES, value), SENTENCES, value, legend=value is CANDIDATES)
        for value in (CANDIDATES, PARTNERED)
    ]
    return Report(f"Candidates by corpus size, at {settings.bar}", table, panels)


def genres(samples: Sequence[Sample], settings: Settings, workers: Workers) -> Report:
    rows = []
    for sample in samples:
        words = _words(sample)
        facts = {"text": sample.name, "length": words.lengths.mean(), "vocabulary": len(np.unique(words.values))}
        rows.append(facts | _candidates(words, settings, workers))
    described = [Column("length", "mean words", ".1f"), Column("vocabulary", "different words", ",")]
    table = Table([TEXT, SENTENCES, *described, CANDIDATES, PARTNERED], rows)
    panels = [
        bars({"": {row["text"]: row[value.key] for row in rows}}, value, legend=False)
        for value in (CANDIDATES, PARTNERED)
    ]
    return Report(f"Candidates by text, at {settings.bar}", table, panels)


def index(samples: Sequence[Sample], settings: Settings, workers: Workers) -> Report:
    rows: list[dict] = []
    for sample in samples:
        words = _words(sample)
        possible = words.size * (words.size - 1) // 2
        sharing = _candidates(words, Settings(cw=1, oc=0), workers)["candidates"]
        compared = find_neighbours(words, settings.neighbours, workers).compared
        counts = {"all": possible, "sharing": sharing, "saved": 1 - sharing / possible, "compared": compared}
        rows.append({"text": sample.name} | counts | _candidates(words, settings, workers))
    counted = [Column("all", "without index", ","), Column("sharing", "with index", ",")]
    counted += [Column("compared", "in a run", ","), CANDIDATES]
    table = Table([TEXT, SENTENCES, *counted[:2], Column("saved", "saved", ".1%"), *counted[2:]], rows)
    found = {column.heading: {row["text"]: row[column.key] for row in rows} for column in counted}
    remark = "With the index, only sentences that share a word are compared. A run reads the rarest words' lists only."
    panels = [bars(found, Column("", "pairs of sentences", ","))]
    return Report("Comparisons with and without the index", table, panels, remark, max(3.2, 0.6 * len(rows)))


def _words(sample: Sample) -> Ragged:
    return tokenise(sample.sentences).words()


def _candidates(words: Ragged, settings: Settings, workers: Workers) -> dict:
    count, partnered = 0, np.zeros(words.size, bool)
    for rows in similar_rows(words, settings.cw, settings.oc, workers):
        count += len(rows.columns) - len(rows.lengths)  # a sentence and itself are no pair
        partnered[rows.first + np.flatnonzero(rows.lengths > 1)] = True
        partnered[np.delete(rows.columns, np.cumsum(rows.lengths) - rows.lengths)] = True
    return {"sentences": words.size, "candidates": count, "partnered": float(partnered.mean())}
