"""The kernels that translate one sentence: retrieve its templates, look up its phrases, lay skeletons and decode them.

Python calls them in turn, since Numba would optimise each of them again inside any kernel around them.
"""

from math import exp
from typing import NamedTuple

import numpy as np

from tmplx.compute.hashing import mix
from tmplx.compute.jit import inner, kernel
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
from tmplx.translate.search.derived import DerivingWorkspace, add_derived
from tmplx.translate.search.fuzzy_match import FuzzyMatcher, find_fuzzy_matches
from tmplx.translate.search.nbest import NBest, add_hypothesis, list_places, measure_consensus
from tmplx.translate.search.options import Options, PhraseWorkspace, Scorer, add_compounds, collect_options
from tmplx.translate.search.phrases import locate_phrases
from tmplx.translate.search.skeletons import NONE, WORDS, Skeletons, add_without_template
from tmplx.translate.search.stored import Retrieved

LEAST_SIMILARITY = 0.3  # of a fuzzy match that is generalised; below it hardly anything would stay fixed
NESTING = 2  # the first skeletons, and the first derived ones, that are tried with an unreviewed template inside
DERIVED_WORDS = 70  # source words, summed over derived skeletons, that are decoded for one sentence; it bounds the time
BASE_VOTE, STORED_VOTE = 0.3, 0.4  # a skeleton's vote grows with its similarity, of which a stored template has none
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
    workspace: DerivingWorkspace
    skeletons: Skeletons


class Rescorer(NamedTuple):
    """What whole hypotheses are scored with."""

    ending_model: LanguageModel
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
    segments, options, workspace, skeletons = layout
    count = from_stored = stored.add_stored(retrieved, status, query, options, skeletons)
    if not only_stored:
        count = add_without_template(len(query.tokens), skeletons, count)
        for match in matches:
            if match.similarity >= LEAST_SIMILARITY:
                count = add_derived(segments, query, match, options, workspace, skeletons, count)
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
    nbest: NBest,
) -> int:
    """Fills the n-best list from the first `laid` skeletons. Returns its length."""
    ending_model, lexical, table, weights, checker, obeys_parts = rescorer
    estimate_future_scores(decoder.options, len(query.tokens), decoder.future_scores)
    new, row, count, derived_words = nbest.hypotheses[-1], nbest.features[-1], 0, 0
    for skeleton in range(laid):
        header = skeletons.headers[skeleton]
        items, is_stored = skeletons.items[skeleton, : header.length], header.template != NONE
        words = _open_words(items) if header.segment != NONE else 0
        if derived_words + words > DERIVED_WORDS:
            continue
        derived_words += words
        accepted = is_stored and retrieved.templates.statuses[header.template] == ACCEPTED
        step, best = search(decoder, query.flags, items)
        for node in range(step * BEAM, step * BEAM + decoder.steps[step].nodes):
            f.copy(skeletons.features[skeleton], row)
            new.key, new.skeleton, new.length = 0, skeleton, trace(decoder, items, node, nbest.pieces[-1], row)
            length = list_places(nbest, len(nbest.hypotheses) - 1)
            places, folded = nbest.places[:length], nbest.folded[:length]
            for k in range(length):
                folded[k], new.key = table.folded[places[k]], mix(new.key, table.forms[places[k]])
            if not length or not checks.keeps_copies(table, query, places, accepted):
                continue
            if obeys_parts and not accepted and not decisions.has_accepted_parts(retrieved, checker, query, folded):
                continue
            if accepted or not decisions.is_barred(retrieved, checker, query, folded, is_stored, row[f.FIXED_WORDS]):
                row[f.ENDING_MODEL] = checks.score_endings(ending_model, table.endings, places)
                new.score, share = f.weigh(row, weights), exp(decoder.nodes[node].score - best)
                vote = share * (BASE_VOTE + row[f.SIMILARITY] + STORED_VOTE * row[f.STORED])
                count = add_hypothesis(nbest, count, vote, skeletons.headers)
    for k in range(count):
        checks.check_words(lexical, table, query, nbest.places[: list_places(nbest, k)], nbest.features[k])
    measure_consensus(table.forms, nbest, count)
    return count


@inner
def _open_words(items: np.ndarray) -> int:
    words = 0
    for item in items:
        words += (item.stop - item.first) * (item.kind == WORDS)
    return words
