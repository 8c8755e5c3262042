"""The best few translations of each phrase of a sentence."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner
from tmplx.templates.annotate.flags import CONTENT, COPIED, PUNCT, Side
from tmplx.translate.model import language_model, phrases
from tmplx.translate.model.language_model import LanguageModel
from tmplx.translate.model.lexical_tables import Partners
from tmplx.translate.model.memory import LONGEST_PHRASE, Memory
from tmplx.translate.model.phrases import BEGIN, END, GAP_BEGIN, GAP_END, MODIFIER, PLACES, SAMPLE, SEEN, Tallies
from tmplx.translate.model.queries import Query
from tmplx.translate.model.spelling import UPPER
from tmplx.translate.model.token_table import HEAD, Script
from tmplx.translate.search import features as f

OPTIONS = 8  # kept for one phrase
SCORE, GUESS, FOLLOWS, FOLLOWS_NOT, PRECEDES, PRECEDES_NOT = range(SCORES := 6)
"""Without the language model; with it, out of context; and the log chances of keeping the source's order or not."""


class Options(NamedTuple):
    """A phrase's translations follow its `first_option`, best first. The last row is for one that is being made."""

    counts: np.ndarray  # by first token and length - 1
    places: np.ndarray
    features: np.ndarray
    scores: np.ndarray


def new_options(longest: int) -> Options:
    rows, counts = longest * LONGEST_PHRASE * OPTIONS + 1, np.zeros((longest, LONGEST_PHRASE), np.int32)
    return Options(counts, np.zeros((rows, PLACES), np.int32), np.zeros((rows, f.FEATURES)), np.zeros((rows, SCORES)))


@inner
def first_option(i: int, n: int) -> int:
    return (i * LONGEST_PHRASE + n - 1) * OPTIONS


@inner
def collect_options(
    memory: Memory,
    script: Script,
    query: Query,
    runs: np.ndarray,
    neighbours: np.ndarray,
    nearness: np.ndarray,
    weights: np.ndarray,
    tallies: Tallies,
    options: Options,
) -> None:
    """Row 0 of `neighbours` and `nearness` has the nearest segments, ending in a nearness of 0; row 1 is scratch."""
    for i in range(len(query.tokens)):
        for n in range(1, LONGEST_PHRASE + 1):
            begin, end = runs[i, n - 1, 0], runs[i, n - 1, 1]
            options.counts[i, n - 1] = 0
            if begin == end and n > 1:
                continue
            sampled = min(end - begin, SAMPLE)
            for k in range(sampled):
                neighbours[1, k], nearness[1, k] = memory.suffixes[begin + k * (end - begin) // sampled], 0
            count = _add_neighbours(
                memory.segments.annotated.source, query.tokens[i : i + n], neighbours, nearness, sampled
            )
            found = phrases.tally_phrase(
                memory.segments, script, query, i, n, neighbours[1, :count], nearness[1], tallies
            )
            _keep_best(memory.language_model, script, query, i, n, sampled, weights, tallies, found, options)


@inner
def _add_neighbours(source: Side, phrase: np.ndarray, neighbours: np.ndarray, nearness: np.ndarray, count: int) -> int:
    """A sample of a frequent phrase would miss the occurrences that matter most."""
    k = 0
    while nearness[0, k]:
        for place in range(source.starts[neighbours[0, k]], source.starts[neighbours[0, k] + 1] - len(phrase) + 1):
            same = 0
            while same < len(phrase) and source.tokens[place + same] == phrase[same]:
                same += 1
            if same == len(phrase) and count < neighbours.shape[1]:
                neighbours[1, count], nearness[1, count], count = place, nearness[0, k], count + 1
        k += 1
    return count


@inner
def _keep_best(
    model: LanguageModel,
    script: Script,
    query: Query,
    i: int,
    n: int,
    sampled: int,
    weights: np.ndarray,
    tallies: Tallies,
    found: int,
    options: Options,
) -> None:
    row, own, total, copying, whole = options.features[-1], query.first_place + i, 0.0, 1.0, False
    for k in range(found):
        total += tallies.sums[k, phrases.TALLY]
    for chance in query.copying[i : i + n]:
        copying = min(copying, chance)
    for k in range(found):
        sums, spot = tallies.sums[k], tallies.places[k]
        size = spot[END] - spot[BEGIN] - spot[GAP_END] + spot[GAP_BEGIN]
        same = size == n
        for j in range(n if same else 0):
            same &= script.written[spot[BEGIN] + j] == script.written[own + j]
        if not size and query.flags[i] & CONTENT and 2 * sums[SEEN] < sampled + 2:
            continue  # a full word is dropped only if translators mostly do so
        if (same and n == 1 and query.flags[i] & COPIED) or (sums[phrases.SHARED] and total > 1):
            continue  # a copy brings its own spacing; and a shared word is a last resort
        whole |= size > 0 and not spot[GAP_END] and not sums[phrases.SHARED]
        row[:] = 0
        row[f.PHRASES], row[f.WORDS], row[f.DROPPED], row[f.GAPS] = 1, size, not size, spot[GAP_END] > 0
        row[f.CHANCE] = np.log((sums[phrases.TALLY] + 0.3 * (not sums[SEEN])) / (max(total, sampled) + 0.3))
        row[f.COUNT], row[f.ONCE], row[f.SHARED] = np.log1p(sums[SEEN]), sums[SEEN] <= 1, sums[phrases.SHARED]
        row[f.TARGET_SURPRISE], row[f.SOURCE_SURPRISE] = sums[phrases.SURPRISE], sums[phrases.SOURCE_SURPRISE]
        row[f.NEIGHBOUR], row[f.CONTEXT] = sums[phrases.NEAR] * n, sums[phrases.CONTEXT]
        row[f.SAME_CASE], row[f.NAME] = (sums[phrases.CASE] - 1) * n, 0 if same else n * np.log1p(-copying)
        copy(spot, options.places[-1])
        orders = (sums[phrases.FOLLOWS] + 1.4) / (sums[SEEN] + 2), (sums[phrases.PRECEDES] + 1.4) / (sums[SEEN] + 2)
        _offer(model, script.words, orders, weights, i, n, options)

    literal = query.flags[i] & (COPIED | PUNCT) > 0
    if n == 1 and (not whole or literal or copying or query.cases[i] == UPPER):
        options.counts[i, 0] = min(options.counts[i, 0], OPTIONS - (not whole))  # so that each word can be done alone
        row[:] = 0
        row[f.PHRASES] = row[f.WORDS] = 1
        row[f.NAME] = np.log(copying) if copying and not literal else 0
        row[f.COPY], row[f.UNKNOWN] = whole and not copying and not literal, not whole and not literal and copying < 0.5
        options.places[-1] = 0
        options.places[-1, BEGIN], options.places[-1, END] = own, own + 1
        _offer(model, script.words, (0.8, 0.8), weights, i, n, options)


@inner
def add_compounds(
    model: LanguageModel, script: Script, modifiers: Partners, query: Query, weights: np.ndarray, options: Options
) -> None:
    """Offers each word, in the forms that it has as a first part, joined to the noun that follows it."""
    starts, spot, row = modifiers.rows.starts, options.places[-1], options.features[-1]
    for i in range(len(query.tokens) - 2, -1, -1):
        word = query.tokens[i]
        if word + 1 >= len(starts) or not query.flags[i + 1] & CONTENT or query.copying[i] > 0.5:
            continue
        for modifier in range(starts[word], min(starts[word] + 2, starts[word + 1])):
            for n in range(1, min(3, len(query.tokens) - i)):
                for rank in range(min(options.counts[i + 1, n - 1], 4)):
                    copy(options.places[first_option(i + 1, n) + rank], spot)
                    if spot[END] - spot[BEGIN] == 1 and not spot[MODIFIER] and script.flags[spot[BEGIN]] & HEAD:
                        copy(options.features[first_option(i + 1, n) + rank], row)
                        spot[MODIFIER] = modifiers.rows.values[modifier]
                        row[f.COMPOUNDS], row[f.COMPOUND_CHANCE] = 1, modifiers.chances[modifier]
                        _offer(model, script.words, (0.8, 0.8), weights, i, n + 1, options)


@inner
def _offer(
    model: LanguageModel,
    words: np.ndarray,
    orders: tuple[float, float],
    weights: np.ndarray,
    i: int,
    n: int,
    options: Options,
) -> None:
    """Puts the translation in the last row in its place among a phrase's best."""
    spot, scores, first, count = options.places[-1], options.scores, first_option(i, n), options.counts[i, n - 1]
    score = guess = weigh(options.features[-1], weights)
    if count == OPTIONS and score <= scores[first + count - 1, GUESS]:
        return
    state = language_model.ROOT
    for j in range(spot[BEGIN], spot[END]):
        if not spot[GAP_BEGIN] <= j < spot[GAP_END]:
            state, log_chance, _ = language_model.step(model, state, words[j])
            guess += weights[f.FLUENCY] * log_chance
    if count == OPTIONS and guess <= scores[first + count - 1, GUESS]:
        return
    scores[-1, SCORE], scores[-1, GUESS] = score, guess
    scores[-1, FOLLOWS], scores[-1, FOLLOWS_NOT] = np.log(orders[0]), np.log(1 - orders[0])
    scores[-1, PRECEDES], scores[-1, PRECEDES_NOT] = np.log(orders[1]), np.log(1 - orders[1])
    row, options.counts[i, n - 1] = first + min(count, OPTIONS - 1), min(count + 1, OPTIONS)
    while True:
        other = row - 1 if row > first and guess > scores[row - 1, GUESS] else len(scores) - 1
        copy(options.places[other], options.places[row])
        copy(options.features[other], options.features[row])
        copy(scores[other], scores[row])
        if other != row - 1:
            return
        row = other


@inner
def copy(source: np.ndarray, target: np.ndarray) -> None:
    for k in range(len(source)):
        target[k] = source[k]


@inner
def weigh(features: np.ndarray, weights: np.ndarray) -> float:
    total = 0.0
    for k in range(len(weights)):
        total += features[k] * weights[k]
    return total
