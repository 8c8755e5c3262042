"""The evidence for templates whose source variables may take one token only."""

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import Workers
from tmplx.templates.annotate.flags import Annotated
from tmplx.templates.generalise.cuts import SLOTS
from tmplx.templates.pattern import FREE
from tmplx.templates.score.evidence import Evidence, count_evidence
from tmplx.templates.score.locating import locate
from tmplx.templates.symbols import SOURCE, Patterns, type_of


def one_token_evidence(patterns: Patterns, corpus: Annotated, workers: Workers) -> Evidence:
    """The evidence less the pairs in which a free variable takes more."""
    evidence = count_evidence(patterns, corpus, workers, corpus.links.size)

    def narrow(pairs: Ragged) -> np.ndarray:
        slots = locate(patterns, corpus, pairs.owners, pairs.values, SLOTS).slots[:, SOURCE]
        return hold_one_token(slots)

    supplies, failures = evidence.supplies.where(narrow(evidence.examples)), evidence.counterexamples
    failures = failures.where(narrow(failures))
    return evidence._replace(supplies=supplies, counterexamples=failures, fits=supplies.lengths + failures.lengths)


def hold_one_token(slots: np.ndarray) -> np.ndarray:
    """For each row of slots. A number or a date counts as one."""
    return ((slots["end"] - slots["begin"] <= 1) | (type_of(slots["symbol"]) != FREE)).all(axis=1)
