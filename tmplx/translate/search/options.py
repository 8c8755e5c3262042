"""Translation options: the best few translations of each phrase of a sentence."""

from math import log, log1p
from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner
from tmplx.templates.annotate.flags import CONTENT, COPIED, HEAD, PUNCT, Side
from tmplx.translate.model import language_model
from tmplx.translate.model.language_model import LanguageModel
from tmplx.translate.model.lexical_tables import ProbabilityTable
from tmplx.translate.model.memory import LONGEST_PHRASE, Memory
from tmplx.translate.model.queries import LIKELY_NAME, Query
from tmplx.translate.model.spelling import UPPER
from tmplx.translate.model.token_table import TokenTable
from tmplx.translate.search import features as f
from tmplx.translate.search.phrases import OCCURRENCE, SUFFIX_RANGE, TALLY, tally_phrase
from tmplx.translate.search.records import Record, record

OPTIONS = 8  # kept for one phrase; as many as a beam holds
SAMPLE = 40  # occurrences that are read for one phrase, so that a frequent one costs no more than a rare one
MOST_TALLIES = 400  # above the four variants that each occurrence can give
UNSAMPLED = 0.3  # the count of a translation that only a fuzzy match has
ORDER_PRIOR, ORDER_PRIOR_COUNT = 0.7, 2  # most phrases keep the source's order, so a rare one is taken to
NEW_IN_ORDER = 0.8  # the probability of that for a copy or a new compound, which have no counts
MODIFIER_FORMS, LONGEST_HEAD, HEADS = 2, 2, 4  # tried for a new compound; few, since they multiply

OPTION = record(
    begin=int,  # its places, as in a tally
    end=int,
    gap_begin=int,
    gap_end=int,
    form=int,  # of its first token
    modifier=int,  # the place of a first part that makes it a compound, or 0
    score=float,  # without the language model
    estimate=float,  # with it, out of context
    follows=float,  # the log probabilities of keeping the source's order on either side, or not
    follows_not=float,
    precedes=float,
    precedes_not=float,
)


class Options(NamedTuple):
    """A phrase's options follow its `first_option`, best first. The last row is for one that is being made."""

    counts: np.ndarray  # by first token and length - 1
    rows: np.ndarray
    features: np.ndarray


class Scorer(NamedTuple):
    model: LanguageModel
    words: np.ndarray  # the model's word at each place
    weights: np.ndarray


class PhraseWorkspace(NamedTuple):
    ranges: np.ndarray  # from `locate_phrases`
    occurrences: np.ndarray
    tallies: np.ndarray


def new_options(longest: int) -> Options:
    rows, counts = longest * LONGEST_PHRASE * OPTIONS + 1, np.zeros((longest, LONGEST_PHRASE), np.int64)
    return Options(counts, np.zeros(rows, OPTION), np.zeros((rows, len(f.NAMES))))


def new_phrase_workspace(longest: int) -> PhraseWorkspace:
    ranges = np.zeros((longest, LONGEST_PHRASE), SUFFIX_RANGE)
    return PhraseWorkspace(ranges, np.zeros(2 * SAMPLE, OCCURRENCE), np.zeros(MOST_TALLIES, TALLY))


@inner
def first_option(i: int, n: int) -> int:
    return (i * LONGEST_PHRASE + n - 1) * OPTIONS


@inner
def phrase_of(option: int) -> tuple[int, int]:
    """Its first token, and the one after its last."""
    i, n = divmod(option // OPTIONS, LONGEST_PHRASE)
    return i, i + n + 1


@inner
def collect_options(
    memory: Memory,
    table: TokenTable,
    scorer: Scorer,
    query: Query,
    matches: np.ndarray,
    workspace: PhraseWorkspace,
    options: Options,
) -> None:
    ranges, occurrences, tallies = workspace
    for i in range(len(query.tokens)):
        options.counts[i] = 0
        if query.given[i] > 0:
            _offer_copy(scorer, table.forms, query, i, False, options)
        for n in range(1, min(LONGEST_PHRASE, len(query.tokens) - i) + 1):
            begin, end = ranges[i, n - 1].begin, ranges[i, n - 1].end
            if query.given[i + n - 1] or (begin == end and n > 1):
                break
            sampled = min(end - begin, SAMPLE)
            for k in range(sampled):
                occurrences[k].place = memory.suffixes[begin + k * (end - begin) // sampled]
                occurrences[k].similarity = 0.0
            count = _add_matches(
                memory.segments.annotated.source, query.tokens[i : i + n], matches, occurrences, sampled
            )
            found = tally_phrase(memory.segments, table, query, i, n, occurrences[:count], tallies)
            translatable = _offer_tallies(scorer, table, query, (i, n), sampled, tallies[:found], options)
            if n == 1:
                _offer_copy(scorer, table.forms, query, i, translatable, options)


@inner
def _add_matches(source: Side, phrase: np.ndarray, matches: np.ndarray, occurrences: np.ndarray, count: int) -> int:
    """A sample of a frequent phrase would miss the occurrences that matter most: those in the fuzzy matches."""
    for match in matches:
        for place in range(source.starts[match.segment], source.starts[match.segment + 1] - len(phrase) + 1):
            same = 0
            while same < len(phrase) and source.tokens[place + same] == phrase[same]:
                same += 1
            if same == len(phrase) and count < len(occurrences):
                occurrences[count].place, occurrences[count].similarity = place, match.similarity
                count += 1
    return count


@inner
def _offer_tallies(
    scorer: Scorer,
    table: TokenTable,
    query: Query,
    phrase: tuple[int, int],
    sampled: int,
    tallies: np.ndarray,
    options: Options,
) -> bool:
    """Returns whether the phrase has a translation of its own, in one piece."""
    (i, n), option, row = phrase, options.rows[-1], options.features[-1]
    total, copying, translatable = 0.0, 1.0, False
    for tally in tallies:
        total += tally.weight
    for probability in query.copying[i : i + n]:
        copying = min(copying, probability)
    for tally in tallies:
        size = tally.end - tally.begin - tally.gap_end + tally.gap_begin
        same = size == n
        for j in range(n if same else 0):
            same &= table.written[tally.begin + j] == table.written[query.first_place + i + j]
        if not size and query.flags[i] & CONTENT and 2 * tally.seen < sampled + 2:
            continue  # a content word is dropped only if translators mostly do so
        if (same and n == 1 and query.flags[i] & COPIED) or (tally.shared and total > 1):
            continue  # a copy brings its own spacing; and a shared word is a last resort
        translatable |= size > 0 and not tally.gap_end and not tally.shared
        row[:] = 0
        row[f.PHRASES], row[f.WORDS], row[f.DROPPED], row[f.GAPS] = 1, size, not size, tally.gap_end > 0
        row[f.PHRASE_PROBABILITY] = log((tally.weight if tally.seen else UNSAMPLED) / (max(total, sampled) + UNSAMPLED))
        row[f.PHRASE_COUNT], row[f.SEEN_ONCE], row[f.SHARED] = log1p(tally.seen), tally.seen <= 1, tally.shared
        row[f.TARGET_SURPRISAL], row[f.SOURCE_SURPRISAL] = tally.target_surprisal, tally.source_surprisal
        row[f.FROM_FUZZY_MATCH], row[f.SAME_CONTEXT] = tally.similarity * n, tally.context
        row[f.SAME_CASE], row[f.NAME] = 0 if tally.same_case else -n, 0 if same else n * log1p(-copying)
        option.begin, option.end = tally.begin, tally.end
        option.gap_begin, option.gap_end = tally.gap_begin, tally.gap_end
        option.form, option.modifier = table.forms[tally.begin], 0
        _offer(scorer, i, n, _in_order(tally.follows, tally), _in_order(tally.precedes, tally), options)
    return translatable


@inner
def _in_order(count: int, tally: Record) -> float:
    return (count + ORDER_PRIOR * ORDER_PRIOR_COUNT) / (tally.seen + ORDER_PRIOR_COUNT)


@inner
def _offer_copy(scorer: Scorer, forms: np.ndarray, query: Query, i: int, translatable: bool, options: Options) -> None:
    """Lets a word stand for itself, if it must or it may be a name."""
    option, row, place, copying = options.rows[-1], options.features[-1], query.first_place + i, query.copying[i]
    literal = query.flags[i] & (COPIED | PUNCT) > 0 or query.given[i] > 0
    if translatable and not (literal or copying or query.cases[i] == UPPER):
        return
    if not translatable:
        options.counts[i, 0] = min(options.counts[i, 0], OPTIONS - 1)  # so that each word can be done alone
    row[:] = 0
    row[f.PHRASES] = row[f.WORDS] = 1
    if not literal:
        row[f.NAME] = log(copying) if copying else 0
        row[f.COPIED], row[f.UNKNOWN] = translatable and not copying, not translatable and copying < LIKELY_NAME
    option.begin, option.end, option.form = place, place + 1, forms[place]
    option.gap_begin = option.gap_end = option.modifier = 0
    _offer(scorer, i, max(query.given[i], 1), NEW_IN_ORDER, NEW_IN_ORDER, options)


@inner
def add_compounds(
    scorer: Scorer, target_flags: np.ndarray, modifiers: ProbabilityTable, query: Query, options: Options
) -> None:
    """Offers each word, in the forms that it has as a first part, joined to the noun that follows it."""
    starts, row = modifiers.rows.starts, options.features[-1]
    for i in range(len(query.tokens) - 2, -1, -1):
        word = query.tokens[i]
        if word + 1 >= len(starts) or not query.flags[i + 1] & CONTENT or query.copying[i] > LIKELY_NAME:
            continue
        if query.given[i] or query.given[i + 1]:
            continue
        for modifier in range(starts[word], min(starts[word] + MODIFIER_FORMS, starts[word + 1])):
            for n in range(1, min(LONGEST_HEAD + 1, len(query.tokens) - i)):
                first = first_option(i + 1, n)
                for k in range(first, first + min(options.counts[i + 1, n - 1], HEADS)):
                    head = options.rows[k]
                    if head.end - head.begin == 1 and not head.modifier and target_flags[head.begin] & HEAD:
                        _move(options, k, len(options.rows) - 1)
                        options.rows[-1].modifier = modifiers.rows.values[modifier]
                        row[f.COMPOUNDS], row[f.COMPOUND_PROBABILITY] = 1, log(modifiers.probabilities[modifier])
                        _offer(scorer, i, n + 1, NEW_IN_ORDER, NEW_IN_ORDER, options)


@inner
def _offer(scorer: Scorer, i: int, n: int, follows: float, precedes: float, options: Options) -> None:
    """Ranks the option in the last row among a phrase's best. It keeps the order with these probabilities."""
    rows, first, count = options.rows, first_option(i, n), options.counts[i, n - 1]
    option, least = rows[-1], rows[first + count - 1].estimate if count == OPTIONS else -np.inf
    option.score = estimate = f.weigh(options.features[-1], scorer.weights)
    if estimate <= least:
        return
    state = language_model.ROOT
    for place in range(option.begin, option.end):
        if not option.gap_begin <= place < option.gap_end:
            state, log_probability, _ = language_model.step(scorer.model, state, scorer.words[place])
            estimate += scorer.weights[f.LANGUAGE_MODEL] * log_probability
    if estimate <= least:
        return
    option.estimate = estimate
    option.follows, option.follows_not = log(follows), log(1 - follows)
    option.precedes, option.precedes_not = log(precedes), log(1 - precedes)
    k, options.counts[i, n - 1] = first + min(count, OPTIONS - 1), min(count + 1, OPTIONS)
    while k > first and estimate > rows[k - 1].estimate:
        _move(options, k - 1, k)
        k -= 1
    _move(options, len(rows) - 1, k)


@inner
def _move(options: Options, row: int, into: int) -> None:
    options.rows[into] = options.rows[row]
    f.copy(options.features[row], options.features[into])
