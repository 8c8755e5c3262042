"""Translating pairs that the model has not seen, to learn from their targets."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from tmplx.compute.ragged import Ragged, offsets, ranges
from tmplx.corpus.pair import Pair
from tmplx.corpus.text import tokenise
from tmplx.corpus.tokens import fold
from tmplx.translate import confidence
from tmplx.translate.engine import Engine
from tmplx.translate.model.token_table import hash_of
from tmplx.translate.search.skeletons import MODIFIER
from tmplx.translate.translation import Message
from tmplx.translate.writing import Writer

EXACT_BONUS = 0.2  # a translation that needs no edit is worth more than its similarity says
LETTERS = 0xD000  # tokens become characters, all of them below the surrogates, since strings compare fastest


class Pool(NamedTuple):
    """Hypotheses, grouped by sentence."""

    pairs: np.ndarray
    features: np.ndarray
    gain: np.ndarray


class Trial:
    """Only the pairs that are one sentence count."""

    def __init__(self, engine: Engine, pairs: Sequence[Pair], step: str = "") -> None:
        self.engine, self.pairs = engine, pairs
        self.batch = engine.search([Message(pair.source) for pair in pairs], step=step)
        self.owners = self.batch.sentences.owners[self.batch.hypotheses.sentence]
        self.single = np.bincount(self.batch.sentences.owners)[self.owners] == 1

    def pool(self) -> Pool:
        """Compared in folded tokens, which needs no text to be written."""
        rows, text = np.flatnonzero(self.single), tokenise([pair.target for pair in self.pairs])
        pieces, hashes = self.batch.hypotheses.pieces.take(rows), np.fromiter(map(hash_of, text.vocabulary), np.int32)
        own = _strings(_tokens(pieces, self.batch.writer))
        wanted = _strings(text.tokens._replace(values=hashes[text.tokens.values]))
        gain = _similarities(own, [wanted[owner] for owner in self.owners[rows].tolist()])
        return Pool(self.owners[rows], self.batch.hypotheses.features[rows], gain + EXACT_BONUS * (gain == 1))

    def outcomes(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each best hypothesis: its confidence features, whether it is the target, and its similarity to that."""
        best, _ = self.engine.choose(self.batch)
        rows = best.rows[self.single[best.rows]].tolist()
        own = [self.batch.written(row).target for row in rows]
        wanted = [self.pairs[owner].target for owner in self.owners[rows].tolist()]
        exact = np.array(list(map(str.__eq__, own, wanted)), float)
        return confidence.feature_table(best)[self.single[best.rows]], exact, similarities(own, wanted)


def _tokens(pieces: Ragged, writer: Writer) -> Ragged:
    """The folded hashes of some hypotheses. A modifier and its head are one token."""
    sizes = pieces.values["stop"] - pieces.values["first"]
    places, starts = ranges(pieces.values["first"], sizes), offsets(sizes)
    folded, forms = np.asarray(writer.folded)[places], np.asarray(writer.plain)[places]
    modifiers, kept = starts[:-1][pieces.values["kind"] == MODIFIER], np.ones(len(places), bool)
    compound = cache(lambda modifier, head: hash_of(fold(writer.forms[modifier] + writer.forms[head])))
    folded[modifiers + 1] = list(map(compound, forms[modifiers].tolist(), forms[modifiers + 1].tolist()))
    kept[modifiers] = False
    return Ragged(folded, starts[pieces.starts]).where(kept)


def written_tokens(texts: Sequence[str]) -> list[list[str]]:
    text = tokenise(texts)
    return [text.written(row, each) for row, each in enumerate(texts)]


def similarities(drafts: Sequence[str], targets: Sequence[str]) -> np.ndarray:
    """What `quality` estimates."""
    return _similarities(written_tokens(drafts), written_tokens(targets))


def _similarities(one: Sequence[Sequence[str]], other: Sequence[Sequence[str]]) -> np.ndarray:
    return process.cpdist(one, other, scorer=Levenshtein.normalized_similarity).astype(float)


def _strings(rows: Ragged) -> list[str]:
    text = (rows.values % LETTERS).astype("<i4").tobytes().decode("utf-32-le")
    return [text[begin:end] for begin, end in pairwise(rows.starts.tolist())]


def fit_ranking(pools: Sequence[Pool], start: np.ndarray, penalty: float) -> np.ndarray:
    """Weights near `start` that raise the expected gain: minimum-risk training (Smith and Eisner 2006)."""
    from scipy.optimize import minimize

    groups = [np.unique(pool.pairs, return_index=True, return_inverse=True)[1:] for pool in pools]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = penalty * np.sum((weights - start) ** 2), 2 * penalty * (weights - start)
        for (_, table, gain), (firsts, sentences) in zip(pools, groups, strict=True):
            scores = table @ weights
            shares = np.exp(scores - np.maximum.reduceat(scores, firsts)[sentences])
            shares /= np.add.reduceat(shares, firsts)[sentences]
            expected = np.add.reduceat(shares * gain, firsts)
            total -= expected.mean() / len(pools)
            slope -= table.T @ (shares * (gain - expected[sentences])) / len(firsts) / len(pools)
        return total, slope

    if not all(len(pool.gain) for pool in pools):
        return start
    # Rounded, so that the linear algebra library's last digits, which vary with threads, do not show.
    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 40}).x.round(2)
