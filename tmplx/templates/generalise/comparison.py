"""Turning a segment into templates: what it shares with a similar one stays, and the rest becomes variables."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.hashing import mix
from tmplx.compute.jit import everywhere, inner, kernel, row_of
from tmplx.compute.ragged import offsets, ranges
from tmplx.compute.workers import Workers, shards
from tmplx.corpus.bitext import LONGEST
from tmplx.templates.annotate.flags import CAPITAL, CONTENT, Annotated, Sentence, sentence
from tmplx.templates.generalise import outcomes
from tmplx.templates.generalise.candidates import Candidates, Cuts, distinct, whole_rows
from tmplx.templates.generalise.common_words import MOVED, match_words
from tmplx.templates.generalise.cuts import SLOTS, open_units, write_cuts
from tmplx.templates.generalise.openings import NO_OPENINGS, Openings
from tmplx.templates.generalise.projection import FIXED, Example, fixes, project
from tmplx.templates.generalise.strategies import STRATEGIES, Comparison, apply_strategy, keep_common_words
from tmplx.templates.symbols import SLOT, SOURCE, TARGET, write_places

SHARD = 10_000  # jobs
_STRATEGIES = len(STRATEGIES)


class Jobs(NamedTuple):
    """First the comparisons of two rows, then the openings."""

    rows: np.ndarray
    others: np.ndarray
    opened: Openings


class Workspace(NamedTuple):
    table: np.ndarray
    source_partners: np.ndarray
    target_partners: np.ndarray
    source_labels: np.ndarray
    target_labels: np.ndarray
    places: np.ndarray


class _Found(NamedTuple):
    """With room for all the templates of a shard."""

    jobs: np.ndarray
    keys: np.ndarray
    capitals: np.ndarray
    slots: np.ndarray


@everywhere
def new_workspace(longest_other: int) -> Workspace:
    lines = np.zeros((4, LONGEST), np.int16)
    table = np.zeros((LONGEST + 1) * (longest_other + 1), np.int16)
    return Workspace(table, lines[0], lines[1], lines[2], lines[3], np.zeros(LONGEST, np.int32))


def generalise(
    corpus: Annotated,
    scopes: np.ndarray,
    rows: np.ndarray,
    others: np.ndarray,
    workers: Workers,
    openings: Openings = NO_OPENINGS,
) -> Candidates:
    """Generalises each of `rows`, which ascend, against the row in the same place of `others`.

    An opening gives a template that any of its row's comparisons vouches for.
    """
    jobs = Jobs(rows, others, openings.take(np.flatnonzero(np.isin(openings.rows, rows))))
    cuts, ends, found, templates = cut_rows(corpus, scopes, jobs, workers)
    opened, own = found >= len(rows), np.append(rows, jobs.opened.rows)[found]
    low = np.where(opened, np.searchsorted(rows, own), found)
    counts = np.where(opened, np.searchsorted(rows, own, "right") - low, 1)
    return Candidates(cuts, ends[: len(rows)], ranges(low, counts).astype(np.int32), np.repeat(templates, counts))


def cut_rows(
    corpus: Annotated, scopes: np.ndarray, jobs: Jobs, workers: Workers
) -> tuple[Cuts, np.ndarray, np.ndarray, np.ndarray]:
    """The distinct templates; each job's outcome; and the job and the template of every find."""
    rows = np.append(jobs.rows, jobs.opened.rows)
    *columns, slots = workers.columns(_generalise, shards(len(rows), SHARD), corpus, scopes, jobs, step="Generalising")
    ends, found, keys, capitals = (np.concatenate(columns.pop(0)) for _ in range(4))
    chosen, templates = distinct(keys, capitals)
    # The slots are the bulk of it, so they are thinned out before they are joined.
    firsts = offsets(np.array(list(map(len, slots))))
    own = np.split(chosen, np.searchsorted(chosen, firsts[1:-1]))
    kept = np.concatenate([part[some - first] for part, some, first in zip(slots, own, firsts, strict=False)])
    origins = rows[found[chosen]]
    cuts = Cuts(keys[chosen], capitals[chosen], origins, scopes[origins], whole_rows(corpus, origins), kept)
    return cuts, ends, found, templates


@kernel
def _generalise(corpus: Annotated, scopes: np.ndarray, jobs: Jobs, first: int, stop: int) -> tuple[np.ndarray, ...]:
    room, count, work = _STRATEGIES * (stop - first) + 1, 0, new_workspace(LONGEST)
    found = _Found(
        np.zeros(room, np.int32), np.zeros(room, np.int64), np.zeros(room, np.int64), np.empty((room, 2, SLOTS), SLOT)
    )
    ends = np.zeros(stop - first, np.uint8)
    for job in range(first, stop):
        before, opening = count, job - len(jobs.rows)
        if opening < 0:
            row = jobs.rows[job]
            ends[job - first], count = _compare(corpus, row, scopes[row], jobs.others[job], work, found, count)
        else:
            row = jobs.opened.rows[opening]
            work.source_labels[:], work.target_partners[:] = FIXED, MOVED
            for place in row_of(jobs.opened.places, opening):
                work.source_labels[place] = 1
            ends[job - first] = _attempt(corpus, row, scopes[row], True, work, found, count)
            count += int(ends[job - first] == outcomes.TEMPLATE)
        found.jobs[before:count] = job
    return ends, found.jobs[:count], found.keys[:count], found.capitals[:count], found.slots[:count]


@inner
def _compare(
    corpus: Annotated, row: int, scope: int, other: int, work: Workspace, found: _Found, first: int
) -> tuple[int, int]:
    """Adds the distinct templates to `found`, from `first` on. Returns the outcome, and how many it now has."""
    source, target, other_source = (
        sentence(corpus.source, row),
        sentence(corpus.target, row),
        sentence(corpus.source, other),
    )
    labels = work.source_labels[: len(source.tokens)]
    comparison = Comparison(source.flags, work.source_partners, len(other_source.tokens), labels)
    match_words(source.tokens, source.flags, other_source.tokens, work.table, work.source_partners)
    keep_common_words(comparison)
    if not fixes(source.flags, labels, CONTENT):
        return outcomes.BARE, first
    match_words(target.tokens, target.flags, sentence(corpus.target, other).tokens, work.table, work.target_partners)
    failure, count, tried = outcomes.SAME, first, np.int64(-1)
    for strategy in range(_STRATEGIES):
        wide = apply_strategy(strategy, comparison)
        before, tried = tried, np.int64(wide)
        for label in labels:
            tried = mix(tried, label)
        if tried == before:
            continue
        outcome = _attempt(corpus, row, scope, wide, work, found, count)
        if outcome == outcomes.TEMPLATE:
            new = True
            for earlier in range(first, count):
                new &= found.keys[earlier] != found.keys[count]
            count += int(new)
        elif failure == outcomes.SAME:
            failure = outcome
    return outcomes.TEMPLATE if count > first else failure, count


@inner
def _attempt(corpus: Annotated, row: int, scope: int, wide: bool, work: Workspace, found: _Found, at: int) -> int:
    """From the source's labels in `work`. A template is written to `found`."""
    source, target, slots = sentence(corpus.source, row), sentence(corpus.target, row), found.slots[at]
    example = Example(source.flags, target.flags, row_of(corpus.links, row), work.target_partners)
    source_labels, target_labels = work.source_labels[: len(source.tokens)], work.target_labels[: len(target.tokens)]
    outcome = project(example, wide, source_labels, target_labels)
    if outcome in (outcomes.TEMPLATE, outcomes.SAME):
        outcome = open_units(example, source_labels, target_labels)
    if outcome == outcomes.TEMPLATE:
        outcome = write_cuts(example, source_labels, target_labels, slots)
    if outcome == outcomes.TEMPLATE:
        source_key, source_capitals = _hashes(source, slots[SOURCE], work.places)
        target_key, target_capitals = _hashes(target, slots[TARGET], work.places)
        found.keys[at] = mix(mix(source_key, target_key), scope)
        found.capitals[at] = mix(mix(found.keys[at], source_capitals), target_capitals)
    return outcome


@inner
def _hashes(sentence: Sentence, slots: np.ndarray, places: np.ndarray) -> tuple[np.int64, np.int64]:
    """Of one side of a template: its symbols, and its capitals."""
    key = capitals = np.int64(0)
    for place in places[: write_places(0, len(sentence.tokens), slots, places)]:
        key = mix(key, sentence.tokens[place] if place >= 0 else place)
        capitals = mix(capitals, sentence.flags[place] & CAPITAL if place >= 0 else 0)
    return key, capitals
