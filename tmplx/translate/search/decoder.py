"""Carrying out a plan: a beam search over the phrases that can fill its variables, and their order."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner
from tmplx.corpus.bitext import LONGEST
from tmplx.templates.annotate.flags import CLOSES, OPENS, ORDERED
from tmplx.translate.model import language_model
from tmplx.translate.model.language_model import BOUNDARY, LanguageModel
from tmplx.translate.model.memory import LONGEST_PHRASE
from tmplx.translate.model.phrases import BEGIN, END, GAP_BEGIN, GAP_END, MODIFIER
from tmplx.translate.search import features as f
from tmplx.translate.search import skeletons as plans
from tmplx.translate.search.options import FOLLOWS_NOT, GUESS, OPTIONS, PRECEDES_NOT, SCORE, Options, first_option
from tmplx.translate.search.skeletons import FIRST, ITEMS, KIND, STOP, UNTRANSLATED, WORDS

BEAM = 8
MARGIN = 5.0  # a partial translation that trails the best by more is given up
WINDOW = 8  # a phrase may be taken this far ahead of the first word that is still to do
HOPE = 4.0  # the most that its context is expected to raise a phrase above its guess
DEPOSIT = 2.0  # held back while a split phrase waits for its second part
FENCE = ORDERED | OPENS | CLOSES  # these keep their order
# DONE has a bit for each finished word from LOW on. PENDING is the option whose second part is still to come.
STATE, LOW, DONE, LAST, PENDING, BACK, OPTION, ITEM = range(FIELDS := 8)
NONE = -1


class Beams(NamedTuple):
    """Partial translations, by step and rank. A step is one more source word done, or one run of fixed text."""

    nodes: np.ndarray
    scores: np.ndarray
    sizes: np.ndarray
    bars: np.ndarray  # the score that a newcomer must beat
    worths: np.ndarray  # a guess at what each source word will add, so that easy words are not favoured
    ending: np.ndarray  # holds BOUNDARY
    places: np.ndarray  # scratch space for one translation


def new_beams(longest: int) -> Beams:
    steps = longest + ITEMS + 2
    nodes, scores, sizes = (
        np.zeros((steps * BEAM, FIELDS), np.int64),
        np.zeros((steps, BEAM)),
        np.zeros(steps, np.int32),
    )
    ending, places = np.array([BOUNDARY], np.int32), np.zeros(4 * LONGEST, np.int32)
    return Beams(nodes, scores, sizes, np.zeros(steps), np.zeros(steps), ending, places)


@inner
def guess_worths(options: Options, worths: np.ndarray, length: int) -> None:
    """As running sums."""
    worths[: length + 1] = -1e9
    for i in range(length):
        for n in range(1, LONGEST_PHRASE + 1):
            for k in range(n if options.counts[i, n - 1] else 0):
                worths[i + k + 1] = max(worths[i + k + 1], options.scores[first_option(i, n), GUESS] / n)
    worths[0] = 0
    for i in range(length):
        worths[i + 1] += worths[i]


@inner
def _read(model: LanguageModel, words: np.ndarray, state: int) -> tuple[int, float, int]:
    fluency, unseen = 0.0, 0
    for word in words:
        state, log_chance, seen = language_model.step(model, state, word)
        fluency, unseen = fluency + log_chance, unseen + (not seen)
    return state, fluency, unseen


@inner
def _order_chance(options: Options, before: int, option: int, in_order: bool) -> float:
    scores = options.scores
    leaving = scores[before, PRECEDES_NOT - in_order] if before != NONE else 0.0
    return leaving + (scores[option, FOLLOWS_NOT - in_order] if option != NONE else 0.0)


@inner
def _close(
    model: LanguageModel, words: np.ndarray, options: Options, node: np.ndarray, weights: np.ndarray
) -> tuple[int, float]:
    """The state and the gain once the second part of a node's split phrase, if it has one, is written."""
    state = node[STATE] & 0xFFFFFFFF
    if node[PENDING] == NONE:
        return state, 0.0
    places = options.places[node[PENDING]]
    state, fluency, unseen = _read(model, words[places[GAP_END] : places[END]], state)
    return state, weights[f.FLUENCY] * fluency + weights[f.UNSEEN] * unseen + DEPOSIT


@inner
def search(
    model: LanguageModel,
    words: np.ndarray,
    flags: np.ndarray,
    options: Options,
    items: np.ndarray,
    weights: np.ndarray,
    beams: Beams,
) -> tuple[int, float]:
    """Returns the last step, whose nodes are whole translations, and the best of their scores."""
    nodes, scores, step = beams.nodes, beams.scores, 0
    beams.sizes[0], scores[0, 0], nodes[0] = 1, 0, NONE
    nodes[0, STATE] = BOUNDARY + 1
    for number in range(len(items) + 1):
        is_words = number < len(items) and items[number, KIND] == WORDS
        steps = items[number, STOP] - items[number, FIRST] if is_words else 1
        beams.sizes[step + 1 : step + steps + 1] = 0
        beams.bars[step + 1 : step + steps + 1] = -1e30
        for done in range(steps):
            for rank in range(beams.sizes[step]):
                node, score = nodes[step * BEAM + rank], scores[step, rank]
                state, gain = _close(model, words, options, node, weights)
                if is_words and (score >= beams.bars[step] or not done):
                    span = number, items[number, FIRST], items[number, STOP], not done
                    if done and node[PENDING] != NONE:
                        _extend(
                            model,
                            words,
                            flags,
                            options,
                            span,
                            weights,
                            beams,
                            step,
                            rank,
                            node[STATE],
                            score,
                            node[PENDING],
                        )
                    if not done or node[PENDING] == NONE or node[PENDING] != node[OPTION]:
                        _extend(
                            model, words, flags, options, span, weights, beams, step, rank, state, score + gain, NONE
                        )
                elif not is_words:
                    text = words[items[number, FIRST] : items[number, STOP]] if number < len(items) else beams.ending
                    state, fluency, unseen = _read(model, text, state)
                    score += gain + weights[f.FLUENCY] * fluency + weights[f.UNSEEN] * unseen
                    # The rank sets the states apart, so that the alternatives last to the end.
                    _push(
                        beams, step + 1, score, (state + (rank << 32), 0, 0, 0, NONE, step * BEAM + rank, NONE, number)
                    )
            step += 1
    best = -1e30
    for rank in range(beams.sizes[step]):
        best = max(best, scores[step, rank])
    return step, best


@inner
def _extend(
    model: LanguageModel,
    words: np.ndarray,
    flags: np.ndarray,
    options: Options,
    span: tuple[int, int, int, bool],
    weights: np.ndarray,
    beams: Beams,
    step: int,
    rank: int,
    start_state: int,
    base: float,
    pending: int,
) -> None:
    node, (item, first, stop, fresh) = beams.nodes[step * BEAM + rank], span
    low, done, last, before = (first, 0, first, NONE) if fresh else (node[LOW], node[DONE], node[LAST], node[OPTION])
    skipped_fence = False
    for i in range(low, min(low + WINDOW, stop)):
        if done >> i - low & 1:
            continue
        for n in range(1, min(LONGEST_PHRASE, stop - i) + 1):
            if done >> i + n - 1 - low & 1 or (skipped_fence and flags[i + n - 1] & FENCE):
                break
            now_low, now_done = low, done | (1 << n) - 1 << i - low
            while now_done & 1:
                now_low, now_done = now_low + 1, now_done >> 1
            distance = abs(i - last) + abs(i + n - now_low) - abs(last - low)  # a jump pays for the way back at once
            start = base + weights[f.DISTANCE] * distance - beams.worths[i + n] + beams.worths[i]
            for option in range(first_option(i, n), first_option(i, n) + options.counts[i, n - 1]):
                if start + options.scores[option, GUESS] + HOPE <= beams.bars[step + n]:
                    break
                begin, end, gap = (
                    options.places[option, BEGIN],
                    options.places[option, END],
                    options.places[option, GAP_BEGIN],
                )
                if (gap and (pending != NONE or now_low == stop)) or (fresh and begin == end and now_low == stop):
                    continue  # one gap at a time, and neither a gap nor a variable stays empty
                state, fluency, unseen = _read(model, words[begin : gap or end], start_state)
                score = (
                    start
                    + options.scores[option, SCORE]
                    + weights[f.ORDER] * _order_chance(options, before, option, i == last)
                )
                score += weights[f.FLUENCY] * fluency + weights[f.UNSEEN] * unseen - DEPOSIT * (gap > 0)
                fields = state, now_low, now_done, i + n, option if gap else pending, step * BEAM + rank, option, item
                _push(beams, step + n, score, fields)
        skipped_fence |= flags[i] & FENCE > 0
        if flags[i] & (OPENS | CLOSES):
            break


@inner
def _push(beams: Beams, step: int, score: float, fields: tuple[int, ...]) -> None:
    """Of two nodes with the same future, only the better stays."""
    if score <= beams.bars[step]:
        return
    nodes, scores, size = beams.nodes[step * BEAM :], beams.scores[step], beams.sizes[step]
    place, worst = size, 0
    for rank in range(size):
        same = True
        for field in range(BACK):
            same &= nodes[rank, field] == fields[field]
        place, worst = rank if same else place, rank if scores[rank] < scores[worst] else worst
    place = worst if place == BEAM else place
    if place < size and score <= scores[place]:
        return
    scores[place], beams.sizes[step] = score, max(size, place + 1)
    for field in range(FIELDS):
        nodes[place, field] = fields[field]
    lowest = score
    for rank in range(beams.sizes[step]):
        lowest = min(lowest, scores[rank])
    beams.bars[step] = max(beams.bars[step], score - MARGIN, lowest if beams.sizes[step] == BEAM else -1e30)


@inner
def trace(
    model: LanguageModel,
    words: np.ndarray,
    options: Options,
    items: np.ndarray,
    beams: Beams,
    node: int,
    pieces: np.ndarray,
    row: np.ndarray,
) -> int:
    """Writes a whole translation's pieces (kind, first place and end), and adds its features to `row`."""
    nodes, path, steps, count = beams.nodes, beams.places, 0, 0
    while nodes[node, BACK] != NONE:
        path[steps], node, steps = node, nodes[node, BACK], steps + 1
    for k in range(steps - 1, -1, -1):
        here, before = nodes[path[k]], nodes[nodes[path[k], BACK]]
        if NONE != before[PENDING] != here[PENDING]:
            places = options.places[before[PENDING]]
            count = _note(pieces, count, WORDS, places[GAP_END], places[END])
        if not k:
            break
        item, option = items[here[ITEM]], here[OPTION]
        if option == NONE:
            count = _note(pieces, count, item[KIND], item[FIRST], item[STOP])
            row[f.WORDS] += item[STOP] - item[FIRST]
            continue
        places, features = options.places[option], options.features[option]
        count = _note(pieces, count, plans.MODIFIER, places[MODIFIER], places[MODIFIER] and places[MODIFIER] + 1)
        count = _note(
            pieces,
            count,
            UNTRANSLATED if features[f.UNKNOWN] else WORDS,
            places[BEGIN],
            places[GAP_BEGIN] or places[END],
        )
        last, previous = (before[LAST], before[OPTION]) if before[ITEM] == here[ITEM] else (item[FIRST], NONE)
        i = option // OPTIONS // LONGEST_PHRASE
        row[f.DISTANCE] += abs(i - last) + (item[STOP] - here[LAST]) * (here[LOW] == item[STOP])
        row[f.ORDER] += _order_chance(options, previous, option, i == last)
        for feature in range(f.FEATURES):
            row[feature] += features[feature]
    state = BOUNDARY + 1
    for k in range(count + 1):
        kind = pieces[k, KIND] if k < count else WORDS
        text = words[pieces[k, FIRST] : pieces[k, STOP]] if k < count else beams.ending
        state, fluency, unseen = _read(model, text[: 0 if kind == plans.MODIFIER else len(text)], state)
        row[f.FLUENCY] += fluency
        row[f.UNSEEN] += unseen * (kind != plans.OWN_TEXT)
    return count


@inner
def _note(pieces: np.ndarray, count: int, kind: int, first: int, stop: int) -> int:
    pieces[count, KIND], pieces[count, FIRST], pieces[count, STOP] = kind, first, stop
    return count + (first < stop)
