"""Filling a skeleton: a beam search over the options for its variables, and their order."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner
from tmplx.templates.annotate.flags import CLOSES, OPENS, ORDERED
from tmplx.translate.model import language_model
from tmplx.translate.model.language_model import BOUNDARY, START, LanguageModel
from tmplx.translate.model.memory import LONGEST_PHRASE
from tmplx.translate.search import features as f
from tmplx.translate.search.options import Options, Scorer, first_option, phrase_of
from tmplx.translate.search.records import Record, record
from tmplx.translate.search.skeletons import ITEMS, MODIFIER, NONE, OWN_TEXT, UNTRANSLATED, WORDS

BEAM = 8  # narrow, since a sentence gets a search for each of its skeletons
MARGIN = 2.5  # a partial hypothesis that trails the best by more is given up
WINDOW = 8  # a phrase may be taken this far ahead of the first word that is still to do
CONTEXT_GAIN = 1.5  # the most that its context is expected to raise an option above its estimate
GAP_PENALTY = 1.0  # held back while a split phrase waits for its second half, whose cost is still to come
KEEPS_ORDER = ORDERED | OPENS | CLOSES
NO_OPTION = -1e9  # the future score of a word without options; finite, since these scores are subtracted

NODE = record(
    score=float,
    state=int,  # of the language model
    first_open=int,  # the first source word that is still to do
    covered=int,  # a bit for each word from there on that is done
    last_end=int,  # of the source phrase that was done last
    pending=int,  # the option whose second half is still to come
    variant=int,  # sets nodes apart after fixed text, so that the alternatives last to the end
    back=int,  # the node before
    option=int,
    skeleton_item=int,
)
"""A partial hypothesis."""

STEP = record(nodes=int, threshold=float)  # how many it has, and the score that another must beat


class Decoder(NamedTuple):
    """A *step* is one more source word done, or one run of fixed text. Each has a beam."""

    scorer: Scorer
    options: Options
    nodes: np.ndarray  # BEAM for each step; the last is for one that is being made
    steps: np.ndarray
    future_scores: np.ndarray  # running sums of what each source word may add, so that easy words are not favoured
    boundary: np.ndarray  # the text that ends each sentence
    path: np.ndarray  # workspace


def new_decoder(scorer: Scorer, options: Options, longest: int) -> Decoder:
    steps = longest + ITEMS + 2
    return Decoder(
        scorer,
        options,
        nodes=np.zeros(steps * BEAM + 1, NODE),
        steps=np.zeros(steps, STEP),
        future_scores=np.zeros(steps),
        boundary=np.array([BOUNDARY], np.int32),
        path=np.zeros(steps, np.int64),
    )


@inner
def estimate_future_scores(options: Options, length: int, sums: np.ndarray) -> None:
    sums[: length + 1] = NO_OPTION
    for i in range(length):
        for n in range(1, LONGEST_PHRASE + 1):
            for k in range(n if options.counts[i, n - 1] else 0):
                sums[i + k + 1] = max(sums[i + k + 1], options.rows[first_option(i, n)].estimate / n)
    sums[0] = 0
    for i in range(length):
        sums[i + 1] += sums[i]


@inner
def _read(model: LanguageModel, words: np.ndarray, state: int) -> tuple[int, float, int]:
    """The state after some words, their log probability, and their unseen bigrams."""
    total, unseen = 0.0, 0
    for word in words:
        state, log_probability, seen = language_model.step(model, state, word)
        total, unseen = total + log_probability, unseen + (not seen)
    return state, total, unseen


@inner
def _score_words(scorer: Scorer, words: np.ndarray, state: int) -> tuple[int, float]:
    state, total, unseen = _read(scorer.model, words, state)
    return state, scorer.weights[f.LANGUAGE_MODEL] * total + scorer.weights[f.UNSEEN_BIGRAMS] * unseen


@inner
def _order_log_probability(options: np.ndarray, before: int, option: int, in_order: bool) -> float:
    leaving = 0.0 if before == NONE else options[before].precedes if in_order else options[before].precedes_not
    return leaving + (options[option].follows if in_order else options[option].follows_not)


@inner
def search(decoder: Decoder, flags: np.ndarray, items: np.ndarray) -> tuple[int, float]:
    """Returns the last step, whose nodes are whole hypotheses, and the best of their scores."""
    scorer, nodes, steps, step = decoder.scorer, decoder.nodes, decoder.steps, 0
    steps[0].nodes = 1
    _set_between_items(nodes[0], 0.0, START, NONE, NONE)
    for number in range(len(items) + 1):
        is_words = number < len(items) and items[number].kind == WORDS
        length = items[number].stop - items[number].first if is_words else 1
        for later in steps[step + 1 : step + length + 1]:
            later.nodes, later.threshold = 0, -np.inf
        for done in range(length):
            for back in range(step * BEAM, step * BEAM + steps[step].nodes):
                node = nodes[back]
                if done and node.score < steps[step].threshold:
                    continue
                state, score = node.state, node.score
                if node.pending != NONE:  # its gap may take more words, and may end if it has some
                    if done:
                        _extend(decoder, flags, items[number], number, back, (state, score, node.pending))
                        if node.pending == node.option:
                            continue
                    pending = decoder.options.rows[node.pending]
                    state, gain = _score_words(scorer, scorer.words[pending.gap_end : pending.end], state)
                    score += gain + GAP_PENALTY
                if is_words:
                    _extend(decoder, flags, items[number], number, back, (state, score, NONE))
                else:
                    last = number == len(items)
                    text = decoder.boundary if last else scorer.words[items[number].first : items[number].stop]
                    state, gain = _score_words(scorer, text, state)
                    _set_between_items(nodes[-1], score + gain, state, back, number)
                    _push(nodes, steps, step + 1)
            step += 1
    best = -np.inf
    for node in nodes[step * BEAM : step * BEAM + steps[step].nodes]:
        best = max(best, node.score)
    return step, best


@inner
def _set_between_items(node: Record, score: float, state: int, back: int, skeleton_item: int) -> None:
    node.score, node.state, node.variant, node.back, node.skeleton_item = score, state, back, back, skeleton_item
    node.first_open = node.covered = node.last_end = 0
    node.pending = node.option = NONE


@inner
def _extend(
    decoder: Decoder, flags: np.ndarray, item: Record, number: int, back: int, origin: tuple[int, float, int]
) -> None:
    """Follows node `back` by each option within `item`, from the state, score and pending option in `origin`."""
    scorer, options, future, steps = decoder.scorer, decoder.options, decoder.future_scores, decoder.steps
    (start_state, base, pending), node, new, step = origin, decoder.nodes[back], decoder.nodes[-1], back // BEAM
    fresh, stop, weights = node.skeleton_item != number, item.stop, scorer.weights
    first_open, last_end = (item.first, item.first) if fresh else (node.first_open, node.last_end)
    covered, before, skipped_ordered = 0 if fresh else node.covered, NONE if fresh else node.option, False
    for i in range(first_open, min(first_open + WINDOW, stop)):
        if covered >> i - first_open & 1:
            continue
        for n in range(1, min(LONGEST_PHRASE, stop - i) + 1):
            if covered >> i + n - 1 - first_open & 1 or (skipped_ordered and flags[i + n - 1] & KEEPS_ORDER):
                break
            now_open, now_covered = first_open, covered | (1 << n) - 1 << i - first_open
            while now_covered & 1:
                now_open, now_covered = now_open + 1, now_covered >> 1
            # A jump pays for the way back at once.
            distortion = abs(i - last_end) + abs(i + n - now_open) - abs(last_end - first_open)
            start = base + weights[f.DISTORTION] * distortion - future[i + n] + future[i]
            for row in range(first_option(i, n), first_option(i, n) + options.counts[i, n - 1]):
                option = options.rows[row]
                if start + option.estimate + CONTEXT_GAIN <= steps[step + n].threshold:
                    break
                gap, empty = option.gap_begin, option.begin == option.end
                if (gap and (pending != NONE or now_open == stop)) or (fresh and empty and now_open == stop):
                    continue  # one gap at a time, and neither a gap nor a variable stays empty
                new.state, gain = _score_words(scorer, scorer.words[option.begin : gap or option.end], start_state)
                order = weights[f.ORDER_PROBABILITY] * _order_log_probability(options.rows, before, row, i == last_end)
                new.score = start + option.score + order + (gain - GAP_PENALTY * (gap > 0))
                new.first_open, new.covered, new.last_end, new.variant = now_open, now_covered, i + n, 0
                new.pending, new.back, new.option, new.skeleton_item = row if gap else pending, back, row, number
                _push(decoder.nodes, steps, step + n)
        skipped_ordered |= flags[i] & KEEPS_ORDER > 0
        if flags[i] & (OPENS | CLOSES):
            break


@inner
def _push(nodes: np.ndarray, steps: np.ndarray, number: int) -> None:
    """Adds the last node to a step's beam. Of two nodes with the same future, only the better stays."""
    new, step, beam = nodes[-1], steps[number], nodes[number * BEAM :]
    if new.score <= step.threshold:
        return
    into, worst = step.nodes, 0
    for rank in range(step.nodes):
        into = rank if _same_future(beam[rank], new) else into
        worst = rank if beam[rank].score < beam[worst].score else worst
    into = worst if into == BEAM else into
    if into < step.nodes and new.score <= beam[into].score:
        return
    beam[into], step.nodes, lowest = new, max(step.nodes, into + 1), new.score
    for node in beam[: step.nodes]:
        lowest = min(lowest, node.score)
    step.threshold = max(step.threshold, new.score - MARGIN, lowest if step.nodes == BEAM else -np.inf)


@inner
def _same_future(one: Record, other: Record) -> bool:
    same_words = one.first_open == other.first_open and one.covered == other.covered and one.last_end == other.last_end
    return one.state == other.state and same_words and one.pending == other.pending and one.variant == other.variant


@inner
def trace(decoder: Decoder, items: np.ndarray, node: int, pieces: np.ndarray, features: np.ndarray) -> int:
    """Writes the pieces of a whole hypothesis, and adds to its `features`. Returns the number of pieces."""
    nodes, options, path, length, count = decoder.nodes, decoder.options, decoder.path, 0, 0
    while nodes[node].back != NONE:
        path[length], node, length = node, nodes[node].back, length + 1
    for k in range(length - 1, -1, -1):
        here = nodes[path[k]]
        before = nodes[here.back]
        if NONE != before.pending != here.pending:
            option = options.rows[before.pending]
            count = _add_piece(pieces, count, WORDS, option.gap_end, option.end, phrase_of(before.pending))
        if not k:
            break
        item = items[here.skeleton_item]
        if here.option == NONE:
            count = _add_piece(pieces, count, item.kind, item.first, item.stop, (0, 0))
            features[f.WORDS] += item.stop - item.first
            continue
        option, own = options.rows[here.option], options.features[here.option]
        phrase = phrase_of(here.option)
        if option.modifier:
            count = _add_piece(pieces, count, MODIFIER, option.modifier, option.modifier + 1, phrase)
        kind = UNTRANSLATED if own[f.UNKNOWN] else WORDS
        count = _add_piece(pieces, count, kind, option.begin, option.gap_begin or option.end, phrase)
        fresh, i = before.skeleton_item != here.skeleton_item, phrase[0]
        last_end, previous = item.first if fresh else before.last_end, NONE if fresh else before.option
        features[f.DISTORTION] += abs(i - last_end) + (item.stop - here.last_end) * (here.first_open == item.stop)
        features[f.ORDER_PROBABILITY] += _order_log_probability(options.rows, previous, here.option, i == last_end)
        for feature in range(len(features)):
            features[feature] += own[feature]
    state, scorer = START, decoder.scorer
    for k in range(count + 1):
        kind = pieces[k].kind if k < count else WORDS
        if kind != MODIFIER:
            text = scorer.words[pieces[k].first : pieces[k].stop] if k < count else decoder.boundary
            state, total, unseen = _read(scorer.model, text, state)
            features[f.LANGUAGE_MODEL] += total
            features[f.UNSEEN_BIGRAMS] += unseen * (kind != OWN_TEXT)
    return count


@inner
def _add_piece(pieces: np.ndarray, count: int, kind: int, first: int, stop: int, phrase: tuple[int, int]) -> int:
    piece = pieces[count]
    piece.kind, piece.first, piece.stop = kind, first, stop
    piece.begin, piece.end = phrase
    return count + 1
