"""The steps of the translation search, by their definitions. Sentences are lists of words, and variables numbers."""

from collections import Counter
from itertools import combinations, groupby, pairwise, permutations
from math import exp, sqrt


def readings(pattern, words, begin=0):
    """Each way to fit, as the range of each variable. Earlier variables grow last."""
    if not pattern:
        if begin == len(words):
            yield {}
    elif isinstance(pattern[0], int):
        for end in range(begin + 1, len(words) + 1):
            for rest in readings(pattern[1:], words, end):
                yield {pattern[0]: range(begin, end), **rest}
    elif words[begin : begin + 1] == [pattern[0]]:
        yield from readings(pattern[1:], words, begin + 1)


def may_fit(pattern, words):
    """Whether the sentence fits once some of its words are left out."""
    return any(list(readings(pattern, list(kept))) for kept in combinations(words, len(pattern)))


def skeleton(target, reading):
    """Fixed target words, and the ranges of the source words between them."""
    return [reading.get(symbol, symbol) for symbol in target]


def stored_skeletons(templates, words, most, most_readings):
    """With the number of the template that each comes from."""
    found = []
    for number, (source, target) in enumerate(templates):
        if len(found) < most:
            found += [(number, skeleton(target, reading)) for reading in readings(source, words)][:most_readings]
    return found


def nested(outer, source, target, words):
    """A skeleton with a template in each of its variables that fits it."""
    found = []
    for item in outer:
        inside = isinstance(item, range) and len(item) < len(words)
        reading = inside and next(readings(source, words[: item.stop], item.start), None)
        found += skeleton(target, reading) if reading else [item]
    return found


def similarity(one, other, weights):
    """For sentences whose common words stand once, and in the same order."""
    return 2 * sum(weights[word] for word in one if word in other) / sum(weights[word] for word in one + other)


def phrase_translations(corpus, phrase):
    """Counted. `corpus` has a source, a target and each source word's one link. A translation may have one gap."""
    found = Counter()
    for source, target, links in corpus:
        for i in range(len(source)):
            if source[i : i + len(phrase)] == phrase:
                own = links[i : i + len(phrase)]
                stretches = groupby(range(min(own), max(own) + 1), own.__contains__)
                halves = tuple(" ".join(target[j] for j in stretch) for linked, stretch in stretches if linked)
                found[halves] += len(halves) <= 2
    return +found


def nbest(offers, size):
    """The best score of each of the best keys."""
    best = {key: max(score for other, score in offers if other == key) for key, _ in offers}
    return dict(sorted(best.items(), key=lambda pair: -pair[1])[:size])


def consensus(hypotheses, scores):
    """For each, minus the expected number of its bigrams that a hypothesis lacks, over the root of its length."""
    expected, total = Counter(), sum(map(exp, scores))
    for words, score in zip(hypotheses, scores, strict=True):
        for bigram in pairwise([None, *words]):
            expected[bigram] += exp(score) / total
    return [
        sum(min(expected[bigram], 1) - 1 for bigram in pairwise([None, *words])) / sqrt(len(words))
        for words in hypotheses
    ]


def missing(source, target, translations):
    """`translations` gives a source word the probabilities of its usual ones."""
    return sum(share**2 for word in source for other, share in translations[word].items() if other not in target)


def spurious(source, target, sources):
    """`sources` gives a target word the probabilities of the words that it stands for."""
    return sum(min(sum(sources[word].values()), 1) ** 2 for word in target if not sources[word].keys() & source)


def repeated(source, target):
    """The pairs of equal words in the target, beyond those in the source."""
    in_source, in_target = (sum(n * (n - 1) // 2 for n in Counter(words).values()) for words in (source, target))
    return max(in_target - in_source, 0)


def split_skeletons(target, reading):
    """Variable 1 has two slots in the target and no known phrase. Its first or its last word goes to the second."""
    filler, (first, second) = reading[1], (k for k, symbol in enumerate(target) if symbol == 1)
    ways = [(filler[1:], filler[:1]), (filler[:-1], filler[-1:])] if len(filler) > 1 else []
    whole = skeleton(target, reading)
    return [[*whole[:first], one, *whole[first + 1 : second], other, *whole[second + 1 :]] for one, other in ways]


def part_readings(pattern, words):
    """Of a part with fixed edges, with the range that each covers."""
    for begin, end in combinations(range(len(words) + 1), 2):
        yield from ((range(begin, end), reading) for reading in readings(pattern, words[:end], begin))


def is_barred(source, target, words, hypothesis, stored, own_fixed):
    """By a rejected sentence template. The hypothesis comes from a skeleton that fixes `own_fixed` words."""
    if not list(readings(source, words)) or not list(readings(target, hypothesis)):
        return False
    fixed = sum(isinstance(symbol, str) for symbol in source)
    return fixed == own_fixed or (2 * fixed >= len(words) and not (stored and own_fixed > fixed))


def roles(arguments, slots, movable):
    """The argument of each slot, counted from 1; [] if none needs a number; None if they cannot all be right.

    A slot is a placeholder, the argument that it is bound to or else 0, and whether it has a number already.
    """
    if len(slots) != len(arguments):
        return None
    in_turn = tuple(range(1, len(arguments) + 1))
    order = min(  # the free slots take what is left, in turn
        order
        for order in permutations(in_turn)
        if all(bound in (0, role) for (_, bound, _), role in zip(slots, order, strict=True))
    )
    if [arguments[role - 1] for role in order] != [placeholder for placeholder, _, _ in slots]:
        return None
    if order == in_turn and not any(numbered for _, _, numbered in slots):
        return []
    return list(order) if movable else None


def repaired(source, target, links, words):
    """For content words that stand once, in the same order where they are common, and have one link each.

    New words go where the longest run of what they replace began, or else before the translation of the next word.
    """
    common = [(source.index(word), k) for k, word in enumerate(words) if word in source]
    found = [[] for _ in range(len(target) + 1)]
    for (i, k), (end, stop) in pairwise([(-1, -1), *common, (len(source), len(words))]):
        runs = [list(run) for old, run in groupby(range(len(target)), links[i + 1 : end].__contains__) if old]
        place = max(runs, key=len)[0] if runs else [*links, len(target)][end]
        found[place] += [range(k + 1, stop)] if k + 1 < stop else []
    for i, _ in common:
        found[links[i]].append(target[links[i]])
    return [item for items in found for item in items]
