"""The greedy cover, with sets of words, and with every gain worked out anew whenever it is needed."""

from typing import NamedTuple

from tmplx.templates.selection import BAR, OBJECTION, ROUND


class Candidate(NamedTuple):
    supplies: dict[int, set[int]]  # by pair, the places of the target words
    confidence: float = 0.9
    demand: float = 0.3
    keep: float = 1.0
    appeal: float = 1.0
    family: int | None = None  # shared by near-copies


def new_words(candidate, chosen):
    """For each of its examples, how many words none of the chosen supplies."""
    return [
        len(words.difference(*(other.supplies.get(pair, ()) for other in chosen)))
        for pair, words in candidate.supplies.items()
    ]


def gain(candidate, chosen):
    words = new_words(candidate, chosen)
    return (sum(words) - max(words) + max(words) * candidate.demand) * candidate.appeal


def is_wanted(candidate, chosen, cut_off):
    if candidate.family is not None and candidate.family in [other.family for other in chosen]:
        return False
    if candidate.confidence < cut_off:
        return any(all(pair not in other.supplies for other in chosen) for pair in candidate.supplies)
    return gain(candidate, chosen) > BAR + OBJECTION * (1 - candidate.keep)


def greedy_orders(candidates, kept, cut_off, chosen=()):
    """Each order in which a cover can take just the `kept`, if every step takes one of nearly the best gain."""
    so_far = [candidates[number] for number in chosen]
    wanted = [n for n, each in enumerate(candidates) if n not in chosen and is_wanted(each, so_far, cut_off)]
    wanted = [n for n in wanted if candidates[n].confidence >= cut_off] or wanted
    if not wanted and set(chosen) == set(kept):
        yield chosen
    gains = {number: gain(candidates[number], so_far) for number in wanted}
    for number in wanted:
        if number in kept and gains[number] >= ROUND * max(gains.values()):
            yield from greedy_orders(candidates, kept, cut_off, (*chosen, number))


def usefulness(candidates, order):
    taken = [candidates[number] for number in order]
    return {
        number: sum(new_words(each, taken[:place])) * each.confidence * each.keep
        for place, (number, each) in enumerate(zip(order, taken, strict=True))
    }
