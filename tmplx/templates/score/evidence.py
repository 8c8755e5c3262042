"""Counting, over the whole corpus, the pairs that bear a template out and those that do not."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner, kernel, row_of
from tmplx.compute.ragged import Ragged, offsets
from tmplx.compute.workers import Workers, shards
from tmplx.similarity.index import invert
from tmplx.templates.annotate.flags import Annotated, Side
from tmplx.templates.generalise.candidates import Candidates, sentence
from tmplx.templates.matching import BEGIN, END, MOST_SLOTS, first_reading, reproduces, stands_at

COUNTEREXAMPLES = 20  # that are kept for a template; all are counted
TARGETS = 400  # sentences that are looked at for a target pattern
EDGE = -100  # stands before the first token and after the last


class Patterns(NamedTuple):
    """Both sides of some templates, as symbols."""

    source: Ragged
    target: Ragged


class RunIndex(NamedTuple):
    """Sentences by the hash of each token and of each two tokens in a row."""

    postings: Ragged
    signatures: np.ndarray  # a bit for each of a sentence's tokens


class Evidence(NamedTuple):
    examples: Ragged  # the pairs that each template reproduces
    counterexamples: Ragged  # some of those that fit its source side but were translated otherwise
    fits: np.ndarray  # how many fit its source side
    target_fits: np.ndarray  # and about how many its target side


def patterns_of(candidates: Candidates, annotated: Annotated) -> Patterns:
    sides = []
    for side, cuts in zip(annotated[:2], candidates.cuts.swapaxes(0, 1), strict=True):
        hidden = (cuts[:, :, 1] - cuts[:, :, 0] - (cuts[:, :, 2] > 0)).sum(axis=1)
        starts = offsets(np.diff(side.starts)[candidates.pair] - hidden)
        sides.append(Ragged(np.zeros(starts[-1], np.int32), starts))
        _write_symbols(side, candidates.pair, np.ascontiguousarray(cuts), sides[-1].values)
    return Patterns(*sides)


@kernel
def _write_symbols(side: Side, pairs: np.ndarray, cuts: np.ndarray, symbols: np.ndarray) -> None:
    size = 0
    for template, pair in enumerate(pairs):
        slots, first = cuts[template], side.starts[pair]
        slot = i = 0
        while first + i < side.starts[pair + 1]:
            if slot < len(slots) and slots[slot, 2] and slots[slot, 0] == i:
                symbols[size], i, slot = -slots[slot, 2], slots[slot, 1], slot + 1
            else:
                symbols[size], i = side.tokens[first + i], i + 1
            size += 1


def index_runs(side: Side) -> RunIndex:
    buckets = 1 << len(side.tokens).bit_length()
    keys = Ragged(_hash_runs(side, buckets - 1), 2 * side.starts + np.arange(len(side.starts)))
    return RunIndex(invert(keys, buckets), signatures(Ragged(side.tokens, side.starts)))


def count_evidence(patterns: Patterns, annotated: Annotated, workers: Workers, most: int = COUNTEREXAMPLES) -> Evidence:
    """Lists all examples, and up to `most` counterexamples, of each template."""
    indexes = index_runs(annotated.source), index_runs(annotated.target)
    parts = shards(patterns.source.size, max(1, min(4000, 4_000_000 // most)))
    order = np.argsort(patterns.source.hashes())  # so that rivals share one search
    found = workers.gather(_count, parts, patterns, order, annotated, indexes, most, step="Counting evidence")
    (support, fits, target_fits), back = found[2].T, np.argsort(order)
    examples, counterexamples = (
        Ragged(found[0], offsets(support)),
        Ragged(found[1], offsets(np.minimum(fits - support, most))),
    )
    return Evidence(examples.take(back), counterexamples.take(back), fits[back], np.maximum(target_fits, support)[back])


@inner
def _hash(before: int, token: int) -> int:
    return ((before * 1000003 + token) * 0x1E3779B97F4A7C15) >> 30


@inner
def signature(symbols: np.ndarray) -> int:
    """A bit for each token. A sentence fits a pattern only if it has all of the pattern's bits."""
    bits = 0
    for symbol in symbols:
        bits |= (symbol >= 0) << (_hash(-1, symbol) & 63)
    return bits


@kernel
def signatures(rows: Ragged) -> np.ndarray:
    found = np.zeros(len(rows.starts) - 1, np.int64)
    for row in range(len(found)):
        found[row] = signature(row_of(rows, row))
    return found


@kernel
def _hash_runs(side: Side, mask: int) -> np.ndarray:
    rows = len(side.starts) - 1
    keys, place = np.zeros(2 * len(side.tokens) + rows, np.int32), 0
    for row in range(rows):
        before = EDGE
        for token in side.tokens[side.starts[row] : side.starts[row + 1]]:
            keys[place], keys[place + 1] = _hash(-1, token) & mask, _hash(before, token) & mask
            place, before = place + 2, token
        keys[place] = _hash(before, EDGE) & mask
        place += 1
    return keys


@inner
def _find_fits(
    pattern: np.ndarray, side: Side, index: RunIndex, most: int, reading: np.ndarray, found: np.ndarray
) -> int:
    """Lists the sentences that fit, looking only at those that hold the pattern's rarest run.

    If more than `most` do, it looks at a sample and returns an estimate.
    """
    starts, before = index.postings.starts, EDGE
    needed, begin, end = signature(pattern), 0, len(index.postings.values)
    for k in range(len(pattern) + 1):
        symbol = pattern[k] if k < len(pattern) else EDGE
        if symbol >= 0 or (symbol == EDGE and before >= 0):
            key = _hash(before if before >= 0 or before == EDGE else -1, symbol) & len(starts) - 2
            if starts[key + 1] - starts[key] < end - begin:
                begin, end = starts[key], starts[key + 1]
        before = symbol
    count, last, stride = 0, -1, 1 + (end - begin) // (most + 1)
    for place in range(begin, end, stride):
        row = index.postings.values[place]
        if index.signatures[row] & needed == needed and row != last:
            found[count] = last = row
            count += first_reading(pattern, side.tokens[side.starts[row] : side.starts[row + 1]], reading) > 0
    return count * stride


@inner
def _reproduces(sides: tuple[np.ndarray, np.ndarray], annotated: Annotated, pair: int, readings: np.ndarray) -> bool:
    source, target, links = (
        sentence(annotated.source, pair),
        sentence(annotated.target, pair),
        row_of(annotated.links, pair),
    )
    return reproduces(sides, source, target, links, readings)


@kernel
def _count(
    patterns: Patterns,
    order: np.ndarray,
    annotated: Annotated,
    indexes: tuple[RunIndex, RunIndex],
    most: int,
    first: int,
    stop: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    size = len(annotated.source.starts)
    counts, readings = np.zeros((stop - first, 3), np.int32), np.zeros((2, 3, MOST_SLOTS), np.int32)
    examples, counterexamples = np.empty(2 * size, np.int32), np.zeros((stop - first) * most, np.int32)
    fitting, sampled, fits, held, failed = np.empty(size, np.int32), np.empty(TARGETS + 1, np.int32), 0, 0, 0
    for k in range(first, stop):
        template = order[k]
        if held + size > len(examples):
            fuller, examples = examples, np.zeros(2 * len(examples), np.int32)
            for place in range(held):
                examples[place] = fuller[place]
        sides, tally = (row_of(patterns.source, template), row_of(patterns.target, template)), counts[k - first]
        tally[2], needed = (
            _find_fits(sides[1], annotated.target, indexes[1], TARGETS, readings[0], sampled),
            signature(sides[1]),
        )
        previous = row_of(patterns.source, order[max(k - 1, first)])
        if k == first or len(previous) != len(sides[0]) or not stands_at(previous, sides[0], 0):
            fits = _find_fits(sides[0], annotated.source, indexes[0], 1 << 40, readings[0], fitting)
        for pair in fitting[:fits]:
            if indexes[1].signatures[pair] & needed == needed and _reproduces(sides, annotated, pair, readings):
                examples[held] = pair
                held += 1
                tally[0] += 1
            elif tally[1] - tally[0] < most:
                counterexamples[failed] = pair
                failed += 1
            tally[1] += 1
    return examples[:held], counterexamples[:failed], counts


@kernel
def locate_slots(
    patterns: Patterns,
    annotated: Annotated,
    templates: np.ndarray,
    pairs: np.ndarray,
    width: int,
    first: int,
    stop: int,
) -> np.ndarray:
    """For templates and their examples: by side and slot, the first token and the end. Unused slots are empty."""
    slots, readings = np.zeros((stop - first, 2, width, 2), np.int16), np.zeros((2, 3, MOST_SLOTS), np.int32)
    for k in range(first, stop):
        sides, pair = (row_of(patterns.source, templates[k]), row_of(patterns.target, templates[k])), pairs[k]
        readings[:] = 0
        _reproduces(sides, annotated, pair, readings)
        for side in range(2):
            for slot in range(width):
                slots[k - first, side, slot, 0] = readings[side, BEGIN, slot]
                slots[k - first, side, slot, 1] = readings[side, END, slot]
    return slots
