"""Experiments on held-out text: each mines nine tenths of a corpus in several ways, and tries the rest."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import LCSseq

from tmplx.compute.workers import Workers
from tmplx.errors import TmplxError
from tmplx.pipeline.settings import METHODS, Settings
from tmplx.pipeline.stages import Pipeline
from tmplx.project.summary import summarise
from tmplx.similarity.measures.registry import ELITA
from tmplx.studies.elita.one_token import hold_one_token, one_token_evidence
from tmplx.studies.elita.report import Report, bars, series
from tmplx.studies.elita.samples import ParallelSample
from tmplx.studies.heldout import HeldOut, TemplateFigures
from tmplx.studies.tables import Column, Table
from tmplx.studies.tune import FIGURES
from tmplx.templates.symbols import SOURCE

Trials = Iterator[tuple[str, TemplateFigures]]
Study = Callable[[Sequence[ParallelSample], Settings, Workers], Report]

CORPUS, VARIANT = Column("corpus", "corpus"), Column("variant", "variant")
SHOWN = [FIGURES[key] for key in ("templates", "coverage", "fidelity", "reach")]
REMARK = (
    "Coverage: the share of held-out sentences that fit a template. Fidelity: the share of its uses that were "
    "translated as it says. Reach: the share of held-out target words that these supply."
)


def held_out(title: str) -> Callable[[Callable[[HeldOut], Trials]], Study]:
    """Makes a study of the trials on one corpus."""

    def decorate(trials: Callable[[HeldOut], Trials]) -> Study:
        def study(samples: Sequence[ParallelSample], settings: Settings, workers: Workers) -> Report:
            rows = []
            for sample in samples:
                try:
                    held = HeldOut(_pipeline(sample, settings, workers))
                except TmplxError as error:
                    raise TmplxError(f"{sample.name}: {error}") from error
                rows += [{"corpus": sample.name, "variant": name} | each._asdict() for name, each in trials(held)]
            counts = [Column(key, key, ",") for key in ("fitted", "confirmed")]
            table = Table([CORPUS, VARIANT, SHOWN[0], *counts, *SHOWN[1:]], rows)
            return Report(title, table, _panels(table, SHOWN), REMARK, max(2, 0.14 * len(rows)))

        return study

    return decorate


def _pipeline(sample: ParallelSample, settings: Settings, workers: Workers) -> Pipeline:
    return Pipeline(sample.pairs, settings.speaking(sample.languages), workers=workers)


def _panels(table: Table, values: Sequence[Column]) -> list:
    return [bars(series(table, CORPUS, VARIANT, value), value, legend=value is values[0]) for value in values]


def _only(held: HeldOut, allowed: np.ndarray) -> TemplateFigures:
    """As if the run had mined no other candidates."""
    return held.figures(held.training.exported(held.training.settings, allowed))


@held_out("Templates by the measure that finds similar sentences")
def quality(held: HeldOut) -> Trials:
    yield held.training.settings.bar, held.templates()
    for name in ELITA:
        yield name, held.varied(measure=name).templates()


@held_out("Must a template rest on two pairs?")
def support(held: HeldOut) -> Trials:
    pairs = held.training.evidence.examples.lengths
    for name, allowed in {"support 1": pairs == 1, "support 2": pairs == 2, "support 3 or more": pairs > 2}.items():
        yield f"{name}, no cut-off", held.figures(held.training.exported(_uncut(held), allowed))
    yield "support 2 or more", _only(held, pairs > 1)
    yield "any support (tmplx)", held.templates()


def _uncut(held: HeldOut) -> Settings:
    return replace(held.training.settings, min_confidence=0)


@held_out("Which sentence is generalised when the common words differ in order?")
def order(held: HeldOut) -> Trials:
    training = held.training
    neighbours, candidates, words = training.segment_neighbours, training.candidates, training.segment_words
    sentences = [memoryview(row).cast("i").tolist() for row in words.blobs()]
    sides = ([sentences[row] for row in rows.tolist()] for rows in (neighbours.sentence, neighbours.neighbour))
    reordered = process.cpdist(*sides, scorer=LCSseq.similarity) < neighbours.cw
    place = np.argsort(np.argsort(words.lengths, kind="stable"))  # of two equally long ones, the earlier is shorter
    shorter = place[neighbours.sentence] < place[neighbours.neighbour]
    passing = neighbours.passing(training.settings.cw, training.settings.oc)

    def given_by(comparisons: np.ndarray, formulas: bool) -> np.ndarray:
        return candidates.given_by(
            np.append(passing & comparisons, np.full(len(candidates.outcomes) - len(passing), formulas))
        )

    for name, chosen in {"neither": False, "the shorter": shorter, "the longer": ~shorter}.items():
        yield name, _only(held, given_by(~reordered | chosen, True))
    yield "both (tmplx)", held.templates()
    for name, chosen in {"the shorter": shorter, "the longer": ~shorter}.items():
        yield f"{name}, from such pairs alone", _only(held, given_by(reordered & chosen, False))


@held_out("Should a variable hold one token only?")
def variables(held: HeldOut) -> Trials:
    training = held.training
    single = hold_one_token(training.candidates.cuts.slots[:, SOURCE])
    strict = held.varied()
    strict.training.evidence = one_token_evidence(training.patterns, training.prepared.corpus, training.workers)
    strict.evidence = one_token_evidence(training.patterns, held.corpus, training.workers)
    yield "one token, mined and filled", _only(strict, single)
    yield "one token mined, any filled", _only(held, single)
    yield "any length (tmplx)", held.templates()


@held_out("What semantics gains")
def semantics(held: HeldOut) -> Trials:
    """Each relation that was asked for is added to those before it."""
    chosen = held.training.settings.semantics
    for count, name in enumerate(["none", *chosen[:1], *(f"and {name}" for name in chosen[1:])]):
        yield name, held.varied(semantics=chosen[:count]).templates()


def extraction(samples: Sequence[ParallelSample], settings: Settings, workers: Workers) -> Report:
    rows = []
    for sample in samples:
        whole = _pipeline(sample, settings, workers)
        for method in METHODS:
            pipeline = whole.varied(whole.settings.changed(method=method))
            found = vars(summarise(pipeline, pipeline.select(pipeline.settings)))
            rows.append(found | {"corpus": sample.name, "variant": method})
    counts = [Column("similar_pairs", "similar pairs", ","), Column("fragments", "source fragments", ",")]
    counts += [Column("full", "full templates", ","), Column("templates", "to review", ",")]
    table = Table([CORPUS, VARIANT, Column("pairs", "pairs", ","), *counts], rows)
    return Report("From similar pairs to templates", table, _panels(table, counts), height=max(2, 0.2 * len(rows)))
