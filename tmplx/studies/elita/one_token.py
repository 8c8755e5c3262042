"""The evidence for templates whose source variables may take one token only."""

import numpy as np

from tmplx.compute.ragged import grouped
from tmplx.pipeline.stages import Pipeline
from tmplx.templates.annotate.flags import Annotated
from tmplx.templates.score.evidence import Evidence, Patterns, count_evidence


def one_token_evidence(pipeline: Pipeline, annotated: Annotated) -> Evidence:
    """Such a pattern fits only the sentences of its own length, so each length is counted apart."""
    patterns, lengths = pipeline.patterns, np.diff(annotated.source.starts)
    size = patterns.source.size
    found: list[list[np.ndarray]] = [[np.zeros((2, 0), np.int32)] for _ in range(2)]
    for length in np.intersect1d(lengths, patterns.source.lengths):
        chosen, rows = np.flatnonzero(patterns.source.lengths == length), np.flatnonzero(lengths == length)
        alike = Patterns(patterns.source.take(chosen), patterns.target.take(chosen))
        evidence = count_evidence(alike, annotated.take(rows), pipeline.workers, len(rows))
        for cases, listed in zip(found, evidence[:2], strict=True):
            cases.append(np.array([rows[listed.values], chosen[listed.owners]], np.int32))
    examples, counterexamples = (grouped(both[0], both[1], size) for both in map(np.hstack, found))
    fits = examples.lengths + counterexamples.lengths
    return pipeline.evidence._replace(examples=examples, counterexamples=counterexamples, fits=fits)
