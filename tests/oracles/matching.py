"""Matching and evidence by their definitions: every way to divide a sentence is tried.

A sentence is a list of tokens and a list of their flags. A pattern is a list of symbols.
"""

from itertools import combinations, pairwise, product
from typing import NamedTuple

from tmplx.templates.annotate.flags import (
    BREAK,
    COPIED,
    DETERMINER,
    INSIDE,
    NAME,
    OPENS,
    PREPOSITION,
    PUNCT,
    SENTENCE,
    TYPE_FLAGS,
    WEAK,
)
from tmplx.templates.matching import ANYWHERE, IN_CLAUSE, IN_SENTENCE, LONGEST_FILLER
from tmplx.templates.pattern import FREE, PART
from tmplx.templates.symbols import type_of


class Reading(NamedTuple):
    begin: int
    end: int
    slots: list[tuple[int, int, int]]  # begin, end and symbol

    def holder(self, place):
        """Of a token: a variable's symbol, "fixed" or "outside"."""
        symbols = [symbol for begin, end, symbol in self.slots if begin <= place < end]
        return symbols[0] if symbols else "fixed" if self.begin <= place < self.end else "outside"


def is_free(symbol):
    return symbol < 0 and type_of(symbol) == FREE


def takes(symbol, sentence, begin, end, bounds):
    tokens, flags = sentence
    if symbol >= 0:
        return tokens[begin:end] == [symbol]
    if not is_free(symbol):
        unit_end = next(k for k in range(begin + 1, len(flags) + 1) if k == len(flags) or not flags[k] & INSIDE)
        return flags[begin] & TYPE_FLAGS[type_of(symbol)] and not flags[begin] & INSIDE and end == unit_end
    in_clause = end - begin <= LONGEST_FILLER and not any(flag & BREAK for flag in flags[begin:end])
    return not any(flag & SENTENCE for flag in flags[begin + 1 : end]) and (bounds == IN_SENTENCE or in_clause)


def may_begin(flags, place, bounds):
    if place == 0 or bounds == ANYWHERE:
        return not flags[place] & INSIDE
    if bounds == IN_SENTENCE:
        return flags[place] & SENTENCE
    return flags[place - 1] & BREAK or (flags[place] & BREAK and flags[place] & OPENS)


def may_end(flags, place, bounds):
    if place == len(flags):
        return True
    if bounds == ANYWHERE:
        return not flags[place] & INSIDE
    return flags[place] & SENTENCE if bounds == IN_SENTENCE else flags[place - 1] & BREAK or flags[place] & BREAK


def readings(pattern, sentence, bounds):
    """In the order of their beginnings, then of their slots' ends."""
    found, flags = [], sentence[1]
    for edges in combinations(range(len(flags) + 1), len(pattern) + 1):
        pieces = [(begin, end, symbol) for (begin, end), symbol in zip(pairwise(edges), pattern, strict=True)]
        fits = all(takes(symbol, sentence, begin, end, bounds) for begin, end, symbol in pieces)
        if fits and may_begin(flags, edges[0], bounds) and may_end(flags, edges[-1], bounds):
            found.append(Reading(edges[0], edges[-1], [piece for piece in pieces if piece[2] < 0]))
    return found


def source_readings(template, pair):
    source, _, scope = template
    open_edge = is_free(source[0]) or is_free(source[-1])
    return readings(source, pair[0], IN_SENTENCE if scope != PART else IN_CLAUSE if open_edge else ANYWHERE)


def target_readings(template, pair):
    return readings(template[1], pair[1], ANYWHERE if template[2] == PART else IN_SENTENCE)


def agree(template, pair, source, target):
    (_, pattern, scope), ((_, source_flags), (_, flags), links) = template, pair
    kept = [(i, j) for i, j in links if source.holder(i) == target.holder(j)]
    if any(not (source_flags[i] | flags[j]) & WEAK for i, j in links if (i, j) not in kept):
        return False
    if scope != PART:
        return source[:2] != (0, len(source_flags)) or target[:2] == (0, len(flags))
    linked = {j for _, j in kept}
    begins = not is_free(pattern[0]) or target.begin in linked or may_begin(flags, target.begin, IN_CLAUSE)
    return begins and (not is_free(pattern[-1]) or target.end - 1 in linked or may_end(flags, target.end, IN_CLAUSE))


def reproduction(template, pair):
    """The first readings of the two sides that agree with the links, or None."""
    both = product(source_readings(template, pair), target_readings(template, pair))
    return next((each for each in both if agree(template, pair, *each)), None)


def supplied(template, pair):
    """The places of the fixed target words that are not copied."""
    target, flags = reproduction(template, pair)[1], pair[1][1]
    return [j for j, flag in enumerate(flags) if target.holder(j) == "fixed" and not flag & (PUNCT | COPIED | NAME)]


def leaks(template, pair):
    """The links between words that leave their variable or the fixed text. A preposition may become a case."""
    (source, target), count = reproduction(template, pair), 0
    for i, j in pair[2]:
        left, right = pair[0][1][i], pair[1][1][j]
        case = left & PREPOSITION and right & DETERMINER and not right & PREPOSITION
        count += not (left | right) & PUNCT and not case and source.holder(i) != target.holder(j)
    return count
