"""Elita's baseline: words that occur together in the same pairs on both sides are taken as translations.

A sentence's *combinations* are the sets of words that it shares with one or more others. Their number grows
exponentially, so only its neighbours are tried, nearest first, until it has MOST_COMBINATIONS. The pairs that hold a
combination are then sought in the whole corpus. No word links are used.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from tmplx.compute.hashing import mix
from tmplx.compute.jit import inner, kernel, row_of
from tmplx.compute.ragged import Ragged, offsets
from tmplx.compute.workers import Workers, shards
from tmplx.corpus.bitext import LONGEST
from tmplx.similarity.index import invert
from tmplx.templates.annotate.flags import PUNCT, Annotated, Side
from tmplx.templates.generalise import outcomes
from tmplx.templates.generalise.candidates import Candidates, Cuts, patterns_of, whole_rows
from tmplx.templates.generalise.common_words import has_word
from tmplx.templates.generalise.cuts import SLOTS, clear
from tmplx.templates.generalise.projection import FREE_SLOTS, VARIABLES
from tmplx.templates.pattern import WHOLE
from tmplx.templates.symbols import SLOT, SOURCE, TARGET

FEWEST_WORDS = 3  # of a combination, on each side
MOST_COMBINATIONS = 32  # for one sentence


class Words(NamedTuple):
    """One language."""

    rows: Ragged  # the tokens of each sentence, with 0 for punctuation
    postings: Ragged
    letters: np.ndarray  # of all the tokens before each token


def cooccurring(
    annotated: Annotated, letters: list[np.ndarray], pairs: np.ndarray, others: np.ndarray, workers: Workers
) -> Candidates:
    """As `generalise`. `pairs` ascend, and `letters` has the length of each source token and of each target token."""
    sides = _words(annotated.source, letters[0]), _words(annotated.target, letters[1])
    starts = np.append(np.flatnonzero(np.diff(pairs, prepend=-1)), len(pairs))
    parts = shards(len(starts) - 1, 200)
    ends, comparisons, cuts = workers.gather(_combine, parts, sides, pairs, others, starts, step="Combining words")
    _match_by_length(sides, pairs[comparisons], cuts)
    rows, unknown = pairs[comparisons], np.zeros(len(comparisons), np.int64)
    every = Cuts(unknown, unknown, rows, np.full(len(rows), WHOLE, np.uint8), whole_rows(annotated, rows), cuts)
    patterns = patterns_of(every, annotated)
    keys = mix(patterns.source.hashes(), patterns.target.hashes())
    chosen, templates = (every := every._replace(keys=keys, capitals=keys)).distinct()
    return Candidates(every.take(chosen), ends, comparisons, templates)


def _words(side: Side, letters: np.ndarray) -> Words:
    rows = Ragged(np.where(side.flags & PUNCT, 0, side.tokens + 1).astype(np.int32), side.starts)
    return Words(rows, invert(rows, int(rows.values.max(initial=0)) + 1), offsets(letters))


@kernel
def _combine(
    sides: tuple[Words, Words], pairs: np.ndarray, others: np.ndarray, firsts: np.ndarray, first: int, stop: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For the sentences whose comparisons begin at `firsts`: each one's outcome, and the runs that it leaves open."""
    begin, size, found = firsts[first], firsts[stop] - firsts[first], 0
    ends, room = np.zeros(size, np.uint8), size + (stop - first) * MOST_COMBINATIONS + 1
    comparisons, cuts = np.zeros(room, np.int32), np.zeros((room, 2, SLOTS), SLOT)
    known, common = np.zeros((MOST_COMBINATIONS + 1, LONGEST), np.int32), np.zeros(LONGEST, np.int32)
    source_words, target_words = np.zeros(LONGEST, np.int32), np.zeros(LONGEST, np.int32)
    for sentence in range(first, stop):
        pair, count = pairs[firsts[sentence]], 0
        own = row_of(sides[SOURCE].rows, pair)
        shared, words = (
            common[: len(own)],
            (source_words[: len(own)], target_words[: len(row_of(sides[TARGET].rows, pair))]),
        )
        for comparison in range(firsts[sentence], firsts[sentence + 1]):
            _keep_shared(own, row_of(sides[SOURCE].rows, others[comparison]), shared)
            # First what the two sentences share, then what that has in common with each earlier combination.
            for earlier in range(-1, count):
                _keep_shared(shared, shared if earlier < 0 else known[earlier, : len(own)], words[SOURCE])
                outcome = outcomes.FEW_WORDS
                if _distinct(words[SOURCE]) >= FEWEST_WORDS:
                    is_new = _add(known, count, words[SOURCE])
                    count += is_new
                    if is_new or earlier < 0:
                        outcome = _try(sides, pair, words, cuts[found])
                if earlier < 0 or outcome == outcomes.TEMPLATE:
                    ends[comparison - begin] = outcome
                comparisons[found] = comparison
                found += outcome == outcomes.TEMPLATE
    return ends, comparisons[:found], cuts[:found]


@inner
def _keep_shared(words: np.ndarray, sentence: np.ndarray, kept: np.ndarray) -> None:
    for i, word in enumerate(words):
        kept[i] = word if word and has_word(sentence, word) else 0


@inner
def _distinct(words: np.ndarray) -> int:
    count = 0
    for i, word in enumerate(words):
        count += word > 0 and not has_word(words[:i], word)
    return count


@inner
def _holds(sentence: np.ndarray, words: np.ndarray) -> bool:
    for word in words:  # noqa: SIM110 (Numba has no generator expressions)
        if word and not has_word(sentence, word):
            return False
    return True


@inner
def _add(known: np.ndarray, count: int, words: np.ndarray) -> bool:
    """Adds a combination, unless it is known or the cap is reached."""
    for row in range(count):
        same = True
        for i, word in enumerate(words):
            same &= known[row, i] == word
        if same:
            return False
    for i, word in enumerate(words):
        known[count, i] = word
    return count < MOST_COMBINATIONS


@inner
def _rarest(words: np.ndarray, postings: Ragged) -> int:
    best, starts = 0, postings.starts
    for word in words:
        if word and (not best or starts[word + 1] - starts[word] < starts[best + 1] - starts[best]):
            best = word
    return best


@inner
def _try(sides: tuple[Words, Words], pair: int, words: tuple[np.ndarray, np.ndarray], cuts: np.ndarray) -> int:
    """Fills the target of `words` with the combination that occurs in just the same pairs as its source, if any."""
    source, target = sides
    clear(cuts)
    source_runs = _open_runs(row_of(source.rows, pair), words[SOURCE], cuts[SOURCE])
    if not 0 < source_runs <= FREE_SLOTS:
        return outcomes.SCATTERED if source_runs else outcomes.SAME
    own = row_of(target.rows, pair)
    _keep_shared(own, own, words[TARGET])
    for row in row_of(source.postings, _rarest(words[SOURCE], source.postings)):
        if _holds(row_of(source.rows, row), words[SOURCE]):
            _keep_shared(words[TARGET], row_of(target.rows, row), words[TARGET])
            if _distinct(words[TARGET]) < FEWEST_WORDS:
                return outcomes.NO_COUNTERPART
    for row in row_of(target.postings, _rarest(words[TARGET], target.postings)):
        if _holds(row_of(target.rows, row), words[TARGET]) and not _holds(row_of(source.rows, row), words[SOURCE]):
            return outcomes.NO_COUNTERPART
    target_runs = _open_runs(own, words[TARGET], cuts[TARGET])
    matching = (
        0 < min(source_runs, target_runs) <= VARIABLES and abs(source_runs - target_runs) <= 1
    )  # one variable may be split
    return outcomes.TEMPLATE if matching else outcomes.UNEVEN


@inner
def _open_runs(sentence: np.ndarray, fixed: np.ndarray, slots: np.ndarray) -> int:
    """Counts the runs of other words, and writes down as many as there is room for."""
    count, inside = 0, False
    for i, word in enumerate(sentence):
        if word:
            begins, inside = not fixed[i] and not inside, not fixed[i]
            count += begins
            if inside and count <= FREE_SLOTS:
                slot = slots[count - 1]
                slot["begin"], slot["end"] = i if begins else slot["begin"], i + 1
    return count


def _match_by_length(sides: tuple[Words, Words], pairs: np.ndarray, cuts: np.ndarray) -> None:
    """Numbers the variables so that each takes about the same share of the varying letters on both sides."""
    shares = []
    for side, slots in zip(sides, cuts.swapaxes(0, 1), strict=True):
        firsts = side.rows.starts[pairs][:, None]
        letters = side.letters[firsts + slots["end"]] - side.letters[firsts + slots["begin"]]
        shares.append(letters / letters.sum(axis=1, keepdims=True))
    runs = np.count_nonzero(cuts["end"], axis=2)
    for source_runs, target_runs in np.unique(runs, axis=0).tolist():
        rows, choices = (
            np.flatnonzero((runs == (source_runs, target_runs)).all(axis=1)),
            _numberings(source_runs, target_runs),
        )
        holds = (choices[..., None] == np.arange(1, VARIABLES + 1)).astype(float)
        source, target = (np.einsum("rs,csv->rcv", shares[side][rows], holds[:, side]) for side in range(2))
        cuts["symbol"][rows] = -choices[((source - target) ** 2).sum(axis=2).round(9).argmin(axis=1)]


@cache
def _numberings(source_runs: int, target_runs: int) -> np.ndarray:
    """All ways to give so many source and target runs the same variables; those that keep the order come first."""
    numbers = range(1, min(source_runs, target_runs) + 1)
    sources = [way for way in product(numbers, repeat=source_runs) if list(dict.fromkeys(way)) == list(numbers)]
    targets = [way for way in product(numbers, repeat=target_runs) if set(way) == set(numbers)]
    return np.array([[way + (0,) * (SLOTS - len(way)) for way in both] for both in product(sources, targets)])
