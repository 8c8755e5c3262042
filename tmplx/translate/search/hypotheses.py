"""Drafting several translations of each sentence: look up its phrases, lay plans, and carry them out.

Python calls the three steps in turn, since Numba would optimise each of them again inside any kernel around them.
"""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import kernel
from tmplx.compute.ragged import Ragged, offsets
from tmplx.compute.workers import Workers, shards
from tmplx.corpus.bitext import LONGEST
from tmplx.translate.model.language_model import LanguageModel
from tmplx.translate.model.lexical_tables import Expectations, Partners
from tmplx.translate.model.memory import LONGEST_PHRASE, Memory
from tmplx.translate.model.phrases import Tallies, locate_phrases, new_tallies
from tmplx.translate.model.queries import ACCEPTED, USABLE, Book, Query
from tmplx.translate.model.segments import Segments
from tmplx.translate.model.token_table import Script
from tmplx.translate.search import checks, decoder
from tmplx.translate.search import features as f
from tmplx.translate.search import skeletons as plans
from tmplx.translate.search import stored as shelf
from tmplx.translate.search.decoder import BEAM, Beams, new_beams
from tmplx.translate.search.derived import Bench, add_derived, new_bench
from tmplx.translate.search.fuzzy_match import Poll, find_nearest, new_poll
from tmplx.translate.search.nbest import Desk, file_draft, measure_consensus, new_desk
from tmplx.translate.search.options import Options, add_compounds, collect_options, copy, new_options, weigh
from tmplx.translate.search.skeletons import ENTRY, FIRST, KIND, SEGMENT, SIZE, STOP, Plans, new_plans

FARTHEST = 0.3  # the least nearness at which a segment is generalised
WORK = 70  # source words, summed over the plans that were made on the spot, that are decoded for one sentence


class Sources(NamedTuple):
    """All that drafts are made from."""

    memory: Memory
    expectations: Expectations
    script: Script
    book: Book
    weights: np.ndarray


class Drafts(NamedTuple):
    """Grouped by sentence."""

    sentence: np.ndarray
    features: np.ndarray
    facts: np.ndarray  # of the draft's plan
    nearest: np.ndarray  # the nearness of its sentence's nearest segment
    pieces: Ragged


def draft(sources: Sources, text: Query, bounds: np.ndarray, whole: np.ndarray, workers: Workers, step: str) -> Drafts:
    """`bounds` cuts sentences from `text`. Those that `whole` marks are paragraphs, for stored templates alone."""
    *columns, sizes, pieces = workers.gather(_draft, shards(len(bounds), 100), sources, text, bounds, whole, step=step)
    return Drafts._make([*columns, Ragged(pieces, offsets(sizes))])


def _draft(
    sources: Sources, text: Query, bounds: np.ndarray, whole: np.ndarray, first: int, stop: int
) -> list[np.ndarray]:
    memory, expectations, script, book, weights = sources
    guide = weights.copy()  # the search cannot afford the model of endings, so it leans more on that of words
    guide[f.FLUENCY] += weights[f.ENDINGS] / 2
    longest = int(np.diff(bounds[first:stop]).clip(0, LONGEST).max(initial=1))
    options, bench, laid, desk = new_options(longest), new_bench(longest), new_plans(), new_desk(longest)
    poll, tallies, beams = new_poll(len(memory.segments.pairs)), new_tallies(), new_beams(longest)
    runs, entries = np.zeros((longest, LONGEST_PHRASE, 2), np.int32), np.zeros(shelf.SHELF, np.int32)

    def results(sentence: int, count: int) -> tuple[np.ndarray, ...]:
        sizes, facts = desk.sizes[:count].copy(), laid.facts[desk.plans[:count]]
        pieces = desk.pieces[:count][np.arange(desk.pieces.shape[1]) < sizes[:, None]]
        return (
            np.full(count, sentence),
            desk.features[:count].copy(),
            facts,
            np.full(count, poll.nearness[0, 0]),
            sizes,
            pieces,
        )

    found = [results(0, 0)]
    for sentence, (a, b) in enumerate(bounds[first:stop].tolist(), first):
        query = Query(text.tokens[a:b], text.flags[a:b], text.cases[a:b], text.copying[a:b], text.first_place + a)
        held = _shelve(book, query, whole[sentence], entries, bench.reading) if b - a <= LONGEST else -1
        if held < 0:
            continue
        _look_up(memory, expectations.modifiers, script, query, guide, runs, poll, bench, tallies, options)
        reviewed = ACCEPTED in book.standings[entries[:held]]
        for standing in (ACCEPTED, USABLE)[not reviewed :]:
            free = standing == USABLE and not whole[sentence]
            size = _plan(
                memory.segments, script.forms, book, entries[:held], standing, free, query, poll, options, bench, laid
            )
            shared = (
                memory.language_model,
                memory.ending_model,
                expectations,
                script,
                book,
                entries[:held],
                guide,
                weights,
            )
            if count := _carry_out(*shared, query, options, laid, size, beams, bench, desk):
                found.append(results(sentence, count))
                break
    return list(map(np.concatenate, zip(*found, strict=True)))


@kernel
def _shelve(book: Book, query: Query, whole: bool, entries: np.ndarray, reading: np.ndarray) -> int:
    """The size of the shelf, or -1 for a paragraph that no template suits."""
    held = shelf.shelve(book, query.tokens, entries)
    return -1 if whole and not shelf.suits_paragraph(book, entries[:held], query, reading) else held


@kernel
def _look_up(
    memory: Memory,
    modifiers: Partners,
    script: Script,
    query: Query,
    weights: np.ndarray,
    runs: np.ndarray,
    poll: Poll,
    bench: Bench,
    tallies: Tallies,
    options: Options,
) -> None:
    source, owners = memory.segments.annotated.source, memory.segments.owners
    locate_phrases(source, owners, memory.suffixes, query.tokens, runs)
    find_nearest(source, owners, memory.suffixes, query, runs, poll, bench.table, bench.lines[0])
    collect_options(memory, script, query, runs, poll.found, poll.nearness, weights, tallies, options)
    add_compounds(memory.language_model, script, modifiers, query, weights, options)


@kernel
def _plan(
    segments: Segments,
    forms: np.ndarray,
    book: Book,
    entries: np.ndarray,
    standing: int,
    free: bool,
    query: Query,
    poll: Poll,
    options: Options,
    bench: Bench,
    laid: Plans,
) -> int:
    """Lays plans in the order in which they are worth trying. Only a `free` sentence gets any but stored ones."""
    count = stored = shelf.add_stored(book, entries, standing, forms, query, options, bench.reading, laid)
    if free:
        count = plans.add_bare(len(query.tokens), laid, count)
    k = 0
    while free and poll.nearness[0, k] >= FARTHEST:
        count = add_derived(segments, forms, query, poll.found[0, k], poll.nearness[0, k], options, bench, laid, count)
        k += 1
    for outer in range(count):
        for inner in (ACCEPTED, USABLE):
            if inner == ACCEPTED or (
                laid.facts[outer, plans.INNER_ENTRY] < 0 and (outer < 2 or stored < outer < stored + 3)
            ):
                count = shelf.add_nested(book, entries, inner, query, bench.reading, laid, outer, count)
    return count


@kernel
def _carry_out(
    model: LanguageModel,
    ending_model: LanguageModel,
    expectations: Expectations,
    script: Script,
    book: Book,
    entries: np.ndarray,
    guide: np.ndarray,
    weights: np.ndarray,
    query: Query,
    options: Options,
    laid: Plans,
    size: int,
    beams: Beams,
    bench: Bench,
    desk: Desk,
) -> int:
    """Returns the number of distinct drafts."""
    decoder.guess_worths(options, beams.worths, len(query.tokens))
    row, pieces, places, count, work = desk.features[-1], desk.pieces[-1], beams.places, 0, 0
    for plan in range(size):
        items, entry, words = laid.items[plan, : laid.facts[plan, SIZE]], laid.facts[plan, ENTRY], 0
        for item in items[: len(items) * (laid.facts[plan, SEGMENT] >= 0)]:
            words += (item[STOP] - item[FIRST]) * (item[KIND] == plans.WORDS)
        if work + words > WORK:
            continue
        work += words
        step, best = decoder.search(model, script.words, query.flags, options, items, guide, beams)
        for rank in range(beams.sizes[step]):
            copy(laid.features[plan], row)
            desk.sizes[-1] = decoder.trace(model, script.words, options, items, beams, step * BEAM + rank, pieces, row)
            length, desk.keys[-1] = checks.spell_out(pieces[: desk.sizes[-1]], places), 0
            for k in range(length):
                bench.patterns[0, k], desk.keys[-1] = (
                    script.folded[places[k]],
                    desk.keys[-1] * 1000003 + script.forms[places[k]] + 1,
                )
            if not length or not checks.keeps_copies(
                script, query, places[:length], entry >= 0 and book.standings[entry] == ACCEPTED
            ):
                continue
            folded, own = bench.patterns[0, :length], row[f.FIXED_WORDS]
            if not shelf.is_barred(
                book, entries, script.folded, query, folded, entry, own, bench.reading, bench.patterns[1]
            ):
                row[f.ENDINGS] = checks.judge_endings(ending_model, script.endings, places[:length])
                vote = np.exp(beams.scores[step, rank] - best) * (0.3 + row[f.NEARNESS] + 0.4 * row[f.STORED])
                count = file_draft(desk, count, weigh(row, weights), vote, plan, laid.facts)
    for d in range(count):
        length = checks.spell_out(desk.pieces[d, : desk.sizes[d]], places)
        checks.check_words(expectations, script, query, places[:length], desk.features[d])
    measure_consensus(script.forms, desk, count)
    return count
