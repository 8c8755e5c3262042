"""The kernels that translate one sentence: retrieve its templates, look up its phrases, lay skeletons and decode them.

Python calls them in turn, since Numba would optimise each of them again inside any kernel around them.
"""

from math import exp
from typing import NamedTuple

import numpy as np

from tmplx.compute.hashing import mix
from tmplx.compute.jit import inner, kernel
from tmplx.templates.annotate.flags import Side
from tmplx.templates.matching import Reading
from tmplx.translate.model.language_model import LanguageModel
from tmplx.translate.model.lexical_tables import LexicalTables, ProbabilityTable
from tmplx.translate.model.memory import Memory
from tmplx.translate.model.queries import ACCEPTED, USABLE, Query, TemplateTable
from tmplx.translate.model.segments import Segments
from tmplx.translate.model.token_table import TokenTable
from tmplx.translate.search import checks, decisions, stored
from tmplx.translate.search import features as f
from tmplx.translate.search.decoder import BEAM, Decoder, estimate_future_scores, search, trace
from tmplx.translate.search.fuzzy_match import LEAST_SIMILARITY, FuzzyMatcher, find_fuzzy_matches
from tmplx.translate.search.nbest import NBest, add_hypothesis, list_places, measure_consensus
from tmplx.translate.search.options import Options, PhraseWorkspace, Scorer, add_compounds, collect_options
from tmplx.translate.search.phrases import locate_phrases
from tmplx.translate.search.repair import WAYS, RepairWorkspace, add_repairs
from tmplx.translate.search.skeletons import NONE, WORDS, Skeletons, add_without_template, set_marks_last
from tmplx.translate.search.stored import Retrieved

THOROUGH, FEW_WAYS = 3, 2  # so many fuzzy matches are repaired in every way, and the others in the first few
NESTING = 2  # the first skeletons, and the first repairs, that are tried with an unreviewed template inside
REPAIRED_WORDS = 70  # source words, summed over the repairs, that are decoded for one sentence; it bounds the time
BASE_VOTE, STORED_VOTE = 0.3, 0.4  # a skeleton's vote grows with its similarity, of which a stored template has none
WORSE_MATCH = 0.25  # a fuzzy match that is so much less similar than the best is not repaired
HOPELESS = 8.0  # a hypothesis that trails the best so far by more is not scored as a whole
UNSUITED = -1


class Lookup(NamedTuple):
    """What the options of a sentence are found in."""

    memory: Memory
    table: TokenTable
    modifiers: ProbabilityTable
    weights: np.ndarray


class Layout(NamedTuple):
    """What skeletons are laid with, and where they go."""

    segments: Segments
    options: Options
    workspace: RepairWorkspace
    table: TokenTable
    skeletons: Skeletons


class Rescorer(NamedTuple):
    """What whole hypotheses are scored with."""

    ending_model: LanguageModel
    target: Side
    lexical: LexicalTables
    table: TokenTable
    weights: np.ndarray
    checker: decisions.Checker
    obeys_parts: bool  # whether a hypothesis must have the accepted parts


@kernel
def retrieve(templates: TemplateTable, query: Query, paragraph: bool, rows: np.ndarray, reading: Reading) -> int:
    """The number of templates in `rows`, or UNSUITED for a paragraph that none of them suits."""
    count = stored.retrieve(templates, query.tokens, rows)
    return (
        UNSUITED
        if paragraph and not stored.suits_paragraph(Retrieved(templates, rows[:count], reading), query)
        else count
    )


@kernel
def look_up(lookup: Lookup, query: Query, matcher: FuzzyMatcher, workspace: PhraseWorkspace, options: Options) -> int:
    """Finds the options and the fuzzy matches. Returns the number of the latter."""
    memory, table, modifiers, weights = lookup
    source, owners = memory.segments.annotated.source, memory.segments.owners
    scorer = Scorer(memory.language_model, table.words, weights)
    locate_phrases(source, owners, memory.suffixes, query.tokens, workspace.ranges)
    count = find_fuzzy_matches(source, owners, memory.suffixes, query, workspace.ranges, matcher)
    collect_options(memory, table, scorer, query, matcher.matches[:count], workspace, options)
    add_compounds(scorer, table.flags, modifiers, query, options)
    return count


@kernel
def lay_skeletons(
    layout: Layout, query: Query, retrieved: Retrieved, matches: np.ndarray, status: int, only_stored: bool
) -> int:
    """In the order in which they are worth trying, starting with the stored templates of this `status`."""
    segments, options, workspace, table, skeletons = layout
    count = from_stored = stored.add_stored(retrieved, status, query, options, skeletons)
    if not only_stored:
        count = add_without_template(len(query.tokens), skeletons, count)
        for rank, match in enumerate(matches):
            if match.similarity >= max(LEAST_SIMILARITY, matches[0].similarity - WORSE_MATCH):
                ways = len(WAYS) if rank < THOROUGH else FEW_WAYS
                count = add_repairs(segments, table, query, match, ways, workspace, skeletons, count)
    for outer in range(count):
        promising = outer < NESTING or from_stored < outer <= from_stored + NESTING
        for inner_status in (ACCEPTED, USABLE):
            if inner_status == ACCEPTED or (promising and skeletons.headers[outer].inner_template == NONE):
                count = stored.add_nested(retrieved, inner_status, query, skeletons, outer, count)
    return count


@kernel
def decode(
    decoder: Decoder,
    rescorer: Rescorer,
    query: Query,
    retrieved: Retrieved,
    skeletons: Skeletons,
    laid: int,
    matches: np.ndarray,
    nbest: NBest,
) -> int:
    """Fills the n-best list from the first `laid` skeletons. Returns its length."""
    ending_model, target, lexical, table, weights, checker, obeys_parts = rescorer
    estimate_future_scores(decoder.options, len(query.tokens), decoder.future_scores)
    new, row, count, repaired_words = nbest.hypotheses[-1], nbest.features[-1], 0, 0
    leading = -np.inf
    for turn in range(2 * laid):  # an intact match goes first, and has no rivals but others like it
        skeleton = turn % laid
        if skeletons.headers[skeleton].intact != (turn < laid):
            continue
        if turn >= laid and count and skeletons.headers[nbest.hypotheses[0].skeleton].intact:
            break
        set_marks_last(query.flags, skeletons, skeleton)
        header = skeletons.headers[skeleton]
        items, is_stored = skeletons.items[skeleton, : header.length], header.template != NONE
        words = _open_words(items) if header.segment != NONE else 0
        if repaired_words + words > REPAIRED_WORDS:
            continue
        repaired_words += words
        accepted = is_stored and retrieved.templates.statuses[header.template] == ACCEPTED
        step, best = search(decoder, query.flags, items)
        base = f.weigh(skeletons.features[skeleton], weights) + _expected_gain(decoder, items)
        for node in range(step * BEAM, step * BEAM + decoder.steps[step].nodes):
            estimate = base + decoder.nodes[node].score
            if estimate < leading - HOPELESS:
                continue
            f.copy(skeletons.features[skeleton], row)
            new.key, new.skeleton, new.length = 0, skeleton, trace(decoder, items, node, nbest.pieces[-1], row)
            length = list_places(nbest, len(nbest.hypotheses) - 1)
            places, folded = nbest.places[:length], nbest.folded[:length]
            for k in range(length):
                folded[k], new.key = table.folded[places[k]], mix(new.key, table.forms[places[k]])
            new.roles = checks.find_roles(table, query, nbest.pieces[-1, : new.length], nbest.distances)
            row[f.RENUMBERED], row[f.LOST_COPIES] = new.roles > 0, not checks.keeps_copies(table, query, places)
            # A reviewer's or a translator's text may have other numbers than its source.
            if not length or new.roles == NONE or (row[f.LOST_COPIES] and not accepted and not row[f.REPAIRED]):
                continue
            if obeys_parts and not accepted and not decisions.has_accepted_parts(retrieved, checker, query, folded):
                continue
            if accepted or not decisions.is_barred(retrieved, checker, query, folded, is_stored, row[f.FIXED_WORDS]):
                row[f.ENDING_MODEL] = checks.score_endings(ending_model, table.endings, places)
                new.score, share = f.weigh(row, weights), exp(decoder.nodes[node].score - best)
                vote = share * (BASE_VOTE + row[f.SIMILARITY] + STORED_VOTE * row[f.STORED])
                count, leading = add_hypothesis(nbest, count, vote, skeletons.headers), max(leading, estimate)
    for k in range(count):
        places = nbest.places[: list_places(nbest, k)]
        for j, place in enumerate(places):
            nbest.folded[j] = table.folded[place]
        folded, own = nbest.folded[: len(places)], nbest.features[k]
        checks.check_words(lexical, table, query, places, own)
        checks.measure_departure(target, table.folded, matches, len(query.tokens), folded, nbest, own)
    measure_consensus(table.forms, nbest, count)
    return count


@inner
def _expected_gain(decoder: Decoder, items: np.ndarray) -> float:
    """What the decoder's scores leave out: the future scores of the open words, and the length of the fixed text."""
    gain = 0.0
    for item in items:
        if item.kind == WORDS:
            gain += decoder.future_scores[item.stop] - decoder.future_scores[item.first]
        else:
            gain += decoder.scorer.weights[f.WORDS] * (item.stop - item.first)
    return gain


@inner
def _open_words(items: np.ndarray) -> int:
    words = 0
    for item in items:
        words += (item.stop - item.first) * (item.kind == WORDS)
    return words
