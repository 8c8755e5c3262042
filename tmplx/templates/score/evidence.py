"""Counting, over the whole corpus, the pairs that bear a template out and those that do not."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.hashing import mix
from tmplx.compute.jit import inlined, inner, kernel, row_of
from tmplx.compute.ragged import Ragged, offsets
from tmplx.compute.workers import Workers, shards
from tmplx.similarity.index import invert
from tmplx.templates.annotate.flags import COPIED, NAME, PUNCT, Annotated, Side, sentence
from tmplx.templates.matching import (
    ANYWHERE,
    IN_SENTENCE,
    LinkedPair,
    Pattern,
    Reading,
    Readings,
    Template,
    first_reading,
    new_reading,
    reproduces,
    source_bounds,
    symbol_at,
)
from tmplx.templates.pattern import PART
from tmplx.templates.symbols import Patterns

COUNTEREXAMPLES = 20  # that are kept for a template; all are counted
TARGETS = 100  # sentences that are looked at for a target pattern
SHARD = 4000  # templates, and fewer if that many would keep more than
MOST_KEPT = 4_000_000  # counterexamples

SUPPLY = np.dtype([("pair", np.int32), ("first", np.int16), ("words", np.int64)])
"""What a template supplies in an example: from a target token on, a bit for each fixed word that is not copied."""
SUPPLY_BITS = 63

_TALLY = np.dtype([("support", np.int32), ("fits", np.int32), ("target_fits", np.int32)])
_ANY = -1  # in place of the token before


class RunIndex(NamedTuple):
    """One language, with its rows by the hash of each token and of each two tokens in a row."""

    side: Side
    postings: Ragged
    signatures: np.ndarray


class Indexed(NamedTuple):
    source: RunIndex
    target: RunIndex
    links: Ragged


class Evidence(NamedTuple):
    supplies: Ragged  # a SUPPLY for each pair that a template reproduces
    counterexamples: Ragged  # some of those that fit its source side but were translated otherwise
    fits: np.ndarray  # how many fit its source side
    target_fits: np.ndarray  # and about how many its target side

    @property
    def examples(self) -> Ragged:
        return Ragged(self.supplies.values["pair"], self.supplies.starts)


def index_runs(side: Side) -> RunIndex:
    buckets, rows = 1 << len(side.tokens).bit_length(), side.rows
    before = np.where(rows.positions > 0, np.roll(side.tokens, 1), _ANY).astype(np.int64)
    keys = np.stack([mix(np.full(1, _ANY), side.tokens), mix(before, side.tokens)], axis=1) & buckets - 1
    return RunIndex(side, invert(Ragged(keys.astype(np.int32).ravel(), 2 * side.starts), buckets), signatures(rows))


def count_evidence(patterns: Patterns, corpus: Annotated, workers: Workers, most: int = COUNTEREXAMPLES) -> Evidence:
    """Lists all examples, and up to `most` counterexamples, of each template."""
    indexed = Indexed(index_runs(corpus.source), index_runs(corpus.target), corpus.links)
    parts = shards(patterns.source.size, max(1, min(SHARD, MOST_KEPT // most)))
    order = np.argsort(mix(patterns.source.hashes(), patterns.scopes))  # so that rivals share one search
    supplies, failures, tally = workers.gather(_count, parts, patterns, order, indexed, most, step="Counting evidence")
    back = np.argsort(order)
    return Evidence(
        Ragged(supplies, offsets(tally["support"])).take(back),
        Ragged(failures, offsets(np.minimum(tally["fits"] - tally["support"], most))).take(back),
        tally["fits"][back],
        np.maximum(tally["target_fits"], tally["support"])[back],
    )


@inner
def signature(symbols: np.ndarray) -> int:
    """A bit for each token. A sentence fits a pattern only if it has all of the pattern's bits."""
    bits = 0
    for symbol in symbols:
        if symbol >= 0:
            bits |= 1 << int(mix(_ANY, symbol) % SUPPLY_BITS)
    return bits


@kernel
def signatures(rows: Ragged) -> np.ndarray:
    found = np.zeros(len(rows.starts) - 1, np.int64)
    for row in range(len(found)):
        found[row] = signature(row_of(rows, row))
    return found


@inner
def _find_fits(pattern: Pattern, index: RunIndex, reading: Reading, found: np.ndarray) -> int:
    """Lists the rows that fit, looking only at those that hold the pattern's rarest run.

    If `found` has no room for all of those, it looks at a sample and returns an estimate.
    """
    starts, before = index.postings.starts, _ANY
    needed, begin, end = signature(pattern.symbols), 0, len(index.postings.values)
    for symbol in pattern.symbols:
        if symbol >= 0:
            key = mix(before, symbol) & len(starts) - 2
            if starts[key + 1] - starts[key] < end - begin:
                begin, end = starts[key], starts[key + 1]
        before = max(int(symbol), _ANY)
    count, last = 0, -1
    stride = 1 if len(found) > len(index.signatures) else 1 + (end - begin) // len(found)
    for place in range(begin, end, stride):
        row = index.postings.values[place]
        if index.signatures[row] & needed == needed and row != last:
            found[count] = last = row
            count += first_reading(pattern, sentence(index.side, row), reading) > 0
    return count * stride


@inlined
def template_at(patterns: Patterns, number: int) -> Template:
    return Template(row_of(patterns.source, number), row_of(patterns.target, number), patterns.scopes[number])


@inlined
def pair_at(corpus: Annotated, row: int) -> LinkedPair:
    return LinkedPair(sentence(corpus.source, row), sentence(corpus.target, row), row_of(corpus.links, row))


@inner
def count_slots(symbols: np.ndarray) -> int:
    count = 0
    for symbol in symbols:
        count += int(symbol < 0)
    return count


@inner
def _same_source(one: Template, other: Template) -> bool:
    same = one.scope == other.scope and len(one.source) == len(other.source)
    for k in range(len(one.source) if same else 0):
        same &= one.source[k] == other.source[k]
    return same


@inner
def _note_supply(template: Template, flags: np.ndarray, reading: Reading, supply: np.void) -> None:
    first, slots, words = int(reading.span[0]["begin"]), count_slots(template.target), 0
    for place in range(first, min(int(reading.span[0]["end"]), first + SUPPLY_BITS)):
        if not flags[place] & (PUNCT | COPIED | NAME) and symbol_at(reading, slots, place) == 0:
            words |= 1 << place - first
    supply["first"], supply["words"] = first, words


@kernel
def _count(
    patterns: Patterns, order: np.ndarray, indexed: Indexed, most: int, first: int, stop: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    corpus, size = Annotated(indexed.source.side, indexed.target.side, indexed.links), len(indexed.links.starts)
    tallies, readings = np.zeros(stop - first, _TALLY), Readings(new_reading(), new_reading())
    supplies, failures = np.empty(2 * size, SUPPLY), np.zeros((stop - first) * most, np.int32)
    fitting, sampled, fits, held, failed = np.empty(size, np.int32), np.empty(TARGETS, np.int32), 0, 0, 0
    for k in range(first, stop):
        if held + size > len(supplies):
            fuller, supplies = supplies, np.empty(2 * len(supplies), SUPPLY)
            for place in range(held):
                supplies[place] = fuller[place]
        template, tally = template_at(patterns, order[k]), tallies[k - first]
        target = Pattern(template.target, ANYWHERE if template.scope == PART else IN_SENTENCE)
        tally["target_fits"], needed = (
            _find_fits(target, indexed.target, readings.target, sampled),
            signature(template.target),
        )
        if k == first or not _same_source(template, template_at(patterns, order[k - 1])):
            source = Pattern(template.source, source_bounds(template.source, template.scope))
            fits = _find_fits(source, indexed.source, readings.source, fitting)
        for row in fitting[:fits]:
            pair = pair_at(corpus, row)
            if indexed.target.signatures[row] & needed == needed and reproduces(template, pair, readings):
                supplies[held]["pair"] = row
                _note_supply(template, pair.target.flags, readings.target, supplies[held])
                held += 1
                tally["support"] += 1
            elif tally["fits"] - tally["support"] < most:
                failures[failed] = row
                failed += 1
            tally["fits"] += 1
    return supplies[:held], failures[:failed], tallies
