"""Some examples of each template, laid out so that a flaw or a feature is a line of array arithmetic."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from tmplx.compute.hashing import mix
from tmplx.compute.ragged import Ragged, offsets
from tmplx.templates.annotate.flags import (
    BREAK,
    CAPITAL,
    CLOSED_CLASS,
    CONTENT,
    COPIED,
    FUNCTION,
    NAME,
    NOUN,
    PUNCT,
    SAME,
    STOP,
    Side,
)
from tmplx.templates.annotate.lexical_statistics import means, tally
from tmplx.templates.annotate.prepared import Prepared
from tmplx.templates.generalise.cuts import SLOTS
from tmplx.templates.pattern import FREE, PART
from tmplx.templates.score.locating import locate
from tmplx.templates.symbols import SOURCE, TARGET, Patterns, type_of

EXAMPLES = 12  # that are looked at for one template
OFTEN = 0.45  # of the examples: about half
MOSTLY = 0.7  # of the examples: all but a few
SELDOM_COPIED = 1 / 3  # of a word's uses
EDGE = PUNCT | STOP | BREAK  # the flags of what lies beyond a row


def has(flags: np.ndarray, wanted: int) -> np.ndarray:
    return flags & wanted > 0


def is_open_class(flags: np.ndarray) -> np.ndarray:
    return has(flags, CONTENT) & ~has(flags, CLOSED_CLASS)


class Amounts:
    """An amount for each token of one language, which is quick to sum over any run."""

    def __init__(self, values: np.ndarray) -> None:
        self.values, self.totals = values, np.zeros(len(values) + 1, np.int32 if values.dtype == bool else float)
        np.cumsum(values, out=self.totals[1:])


class Language:
    """What is counted of one side of the corpus. All samples share it."""

    def __init__(self, side: Side) -> None:
        self.side = side
        self.having: Callable[..., Amounts] = cache(self._having)

    def _having(self, flags: int, without: int = 0) -> Amounts:
        """The tokens with any of `flags`, or all if it is 0, less those with any of `without`."""
        return Amounts((self.side.has(flags) | (flags == 0)) & ~self.side.has(without))

    @cached_property
    def cohesion(self) -> np.ndarray:
        """For each token, how surely it and the one before it come together elsewhere: from 0 to 1."""
        tokens = self.side.tokens
        before, uses = np.roll(tokens, 1), np.bincount(tokens)
        _, counts, which = tally(before, tokens, len(uses))
        words = ~self.side.has(PUNCT | FUNCTION)
        return (counts[which] - 1) / (np.minimum(uses[before], uses[tokens]) + 1) * (words & np.roll(words, 1))

    @cached_property
    def continuing(self) -> np.ndarray:
        """For each token, the share of its word's uses after which a noun goes on with the phrase."""
        tokens = self.side.tokens
        return means(tokens, np.roll(self.side.has(NOUN), -1), 0)[tokens]

    @cached_property
    def verbal(self) -> np.ndarray:
        """For each token, the share of its word's uses that a function word follows and none precedes."""
        tokens, closed = self.side.tokens, self.side.has(CLOSED_CLASS)
        return means(tokens, np.roll(closed, -1) & ~self.side.has(NOUN | CLOSED_CLASS | PUNCT), 0)[tokens]

    @cached_property
    def hashes(self) -> Amounts:
        return Amounts(mix(np.zeros(1, np.int64), self.side.tokens) % (1 << 20))


class Material(NamedTuple):
    """All that templates are judged by, apart from their examples."""

    prepared: Prepared
    source: Language
    target: Language
    surprise: Amounts  # of target words
    inflection: Amounts
    foreign: Amounts  # target words that are copied although the corpus mostly translates them
    foreign_runs: Amounts  # those of them in lower case that follow another copied word
    minimal_pairs: Amounts  # of source words
    expansion: float  # target words for a source word


def material_of(prepared: Prepared, minimal_pairs: np.ndarray) -> Material:
    (source, target, _), statistics = prepared.corpus, prepared.statistics
    copying = np.append(means(source.tokens, source.has(SAME), len(prepared.texts[SOURCE].vocabulary)), 1)
    translated = copying[prepared.texts[TARGET].ids_in(prepared.texts[SOURCE])[target.tokens]] < SELDOM_COPIED
    foreign = target.has(SAME) & translated & ~target.has(PUNCT)
    words = [np.count_nonzero(side.has(CONTENT)) + 1 for side in (source, target)]
    return Material(
        prepared,
        Language(source),
        Language(target),
        Amounts(statistics.surprise * ~target.has(PUNCT)),
        Amounts(statistics.inflection),
        Amounts(foreign),
        Amounts(foreign & ~target.has(CAPITAL) & np.roll(target.has(SAME) & ~target.has(PUNCT | COPIED | NAME), 1)),
        Amounts(minimal_pairs),
        float(words[TARGET] / words[SOURCE]),
    )


class Runs:
    """Runs of one language's tokens, in groups: all that one slot holds, or one template covers, in its examples."""

    def __init__(self, language: Language, rows: np.ndarray, spans: np.ndarray, groups: np.ndarray) -> None:
        self.language, self.groups, side = language, groups, language.side
        self.begin, self.end = side.starts[rows] + spans["begin"], side.starts[rows] + spans["end"]
        self.position, self.remaining = spans["begin"], side.starts[rows + 1] - self.end
        self.size = self.end - self.begin
        self.first, self.last = side.flags[self.begin], side.flags[self.end - 1]
        self.before = np.where(spans["begin"] > 0, side.flags[self.begin - 1], EDGE)
        self.after = np.where(self.end < side.starts[rows + 1], side.flags.take(self.end, mode="clip"), EDGE)

    def sum(self, amounts: Amounts) -> np.ndarray:
        return amounts.totals[self.end] - amounts.totals[self.begin]

    def count(self, flags: int, without: int = 0) -> np.ndarray:
        return self.sum(self.language.having(flags, without))

    def at(self, places: np.ndarray) -> np.ndarray:
        """The flags there."""
        return self.language.side.flags.take(places, mode="clip")

    def token(self, places: np.ndarray) -> np.ndarray:
        return self.language.side.tokens.take(places, mode="clip")

    def alike(self, values: np.ndarray) -> np.ndarray:
        """For each run, whether all of its group have the same value."""
        some = np.zeros(self.groups.max(initial=0) + 1, values.dtype)
        some[self.groups] = values
        return np.bincount(self.groups, values != some[self.groups])[self.groups] == 0

    def like_most(self, tokens: np.ndarray) -> np.ndarray:
        """For each run, whether more than half of its group have the same token."""
        _, counts, which = tally(self.groups, tokens, int(tokens.max(initial=0)) + 1)
        return 2 * counts[which] > np.bincount(self.groups)[self.groups]

    @cached_property
    def varied(self) -> np.ndarray:
        """For each run, whether its group has other text too."""
        return ~self.alike(self.sum(self.language.hashes))


class Cut:
    """One side of the examples: all that each template covers, and the fillers of its free variables."""

    def __init__(self, language: Language, examples: Ragged, spans: np.ndarray, slots: np.ndarray) -> None:
        self.language, self.examples, owners = language, examples, examples.owners
        self.whole = Runs(language, examples.values, spans, owners)
        self._example, number = np.nonzero(slots["symbol"])
        used, rows = slots[self._example, number], examples.values[self._example]
        groups, free = owners[self._example] * SLOTS + number, type_of(used["symbol"]) == FREE
        self.slots = Runs(language, rows, used, groups)
        self.fillers = Runs(language, rows[free], used[free], groups[free])
        self.symbols = slots["symbol"][examples.starts[:-1]]  # by template and slot
        self.filler_examples = self._example[free]
        self.opens_with_slot = slots["begin"][:, 0] == spans["begin"]
        self._fixed: dict[Amounts, np.ndarray] = {}

    def fixed_in_each(self, amounts: Amounts) -> np.ndarray:
        return self.whole.sum(amounts) - np.bincount(self._example, self.slots.sum(amounts), len(self.whole.size))

    def fixed(self, amounts: Amounts) -> np.ndarray:
        """For each template, the mean amount in its fixed text."""
        if amounts not in self._fixed:
            self._fixed[amounts] = self.mean(self.fixed_in_each(amounts))
        return self._fixed[amounts]

    def count(self, flags: int, without: int = 0) -> np.ndarray:
        return self.fixed(self.language.having(flags, without))

    def mean(self, values: np.ndarray) -> np.ndarray:
        """From a value for each example to one for each template."""
        return np.bincount(self.whole.groups, values, self.examples.size) / self.examples.lengths

    def total(self, values: np.ndarray) -> np.ndarray:
        """From a value for each filler to each template's sum over its variables."""
        return np.bincount(self.fillers.groups // SLOTS, values, self.examples.size) / self.examples.lengths

    def worst(self, values: np.ndarray) -> np.ndarray:
        """From a value for each filler to the highest mean among each template's variables."""
        sums, found = np.bincount(self.fillers.groups, values, self.examples.size * SLOTS), np.zeros(self.examples.size)
        np.maximum.at(found, self._groups // SLOTS, sums[self._groups])
        return found / self.examples.lengths

    @cached_property
    def _groups(self) -> np.ndarray:
        return np.flatnonzero(np.bincount(self.fillers.groups))


class Sample:
    """Of some templates, each of which has an example."""

    def __init__(self, material: Material, patterns: Patterns, examples: Ragged) -> None:
        self.material, self.support, self.is_part = material, examples.lengths, patterns.scopes == PART
        some = Ragged(np.zeros(0), offsets(np.minimum(self.support, EXAMPLES)))
        owners = some.owners
        places = examples.starts[owners] + some.positions * self.support[owners] // some.lengths[owners]
        self.examples = Ragged(examples.values[places], some.starts)
        spans, slots, self.leaks = locate(patterns, material.prepared.corpus, owners, self.examples.values, SLOTS)
        self.source = Cut(material.source, self.examples, spans[:, SOURCE], slots[:, SOURCE])
        self.target = Cut(material.target, self.examples, spans[:, TARGET], slots[:, TARGET])
        self.sides = self.source, self.target
        self.is_split = np.count_nonzero(self.source.symbols, axis=1) != np.count_nonzero(self.target.symbols, axis=1)
