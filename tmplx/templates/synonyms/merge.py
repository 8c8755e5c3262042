"""Merging the templates that differ only in words which mean the same there."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from tmplx.compute.hashing import mix
from tmplx.compute.ragged import Ragged, grouped
from tmplx.templates.annotate.flags import Annotated
from tmplx.templates.score.evidence import Evidence
from tmplx.templates.selection import Selection
from tmplx.templates.symbols import Patterns
from tmplx.templates.synonyms.lexicon import Synonyms, full_words, usages, words_of

CLEARLY = 2  # standard errors, by which the records of two wordings may differ

Spell = Callable[[int, int], str]
"""From a pair and a target word in it to that word as written."""


class Groups(NamedTuple):
    """A row for each further wording of a group. The best supported wording leads it."""

    members: np.ndarray
    leaders: np.ndarray
    reasons: list[str]

    def confidence(self, own: np.ndarray, fits: np.ndarray) -> np.ndarray:
        """For each template, that of its group: the chance for a sentence that fits any of the wordings."""
        expected, weights, pooled = own * fits, fits.copy(), own.copy()
        np.add.at(expected, self.leaders, expected[self.members])
        np.add.at(weights, self.leaders, weights[self.members])
        shares = expected[self.leaders] / weights[self.leaders]
        pooled[self.members] = pooled[self.leaders] = [round(share, 3) for share in shares.tolist()]
        return pooled

    def pooled(self, own: Ragged) -> Ragged:
        """A row for each template. Leaders get the values of their group, and the other wordings none."""
        if not len(self.members):
            return own
        owners = np.arange(own.size)
        owners[self.members] = self.leaders
        return grouped(own.values, owners[own.owners], own.size)

    def led_by_any(self, marks: np.ndarray) -> np.ndarray:
        """Marks a leader where one of its wordings is marked, and in their stead."""
        marks = marks.copy()
        marks[self.leaders[marks[self.members]]] = True
        marks[self.members] = False
        return marks

    def with_members(self, templates: np.ndarray) -> np.ndarray:
        return np.concatenate([templates, self.members[np.isin(self.leaders, templates)]])

    def unfolded(self, selection: Selection) -> tuple[Selection, np.ndarray]:
        """With each leader's other wordings right after it; and for every place, that of its leader."""
        leads = np.flatnonzero(np.isin(selection.templates, self.leaders))
        places = dict(zip(selection.templates[leads].tolist(), leads.tolist(), strict=True))
        joining = np.array([places.get(leader, -1) for leader in self.leaders.tolist()], np.int64)
        old = np.concatenate([np.arange(len(selection.templates)), joining[joining >= 0]])
        order = np.argsort(old, kind="stable")
        templates, old = np.concatenate([selection.templates, self.members[joining >= 0]])[order], old[order]
        parents = selection.parents[old]
        parents = np.where(parents < 0, parents, np.searchsorted(old, parents))
        return Selection(templates, selection.usefulness[old], parents), np.searchsorted(old, old)


NO_GROUPS = Groups(np.zeros(0, np.int64), np.zeros(0, np.int64), [])


class _Wording(NamedTuple):
    template: int
    source: list[int]
    target: list[int]
    pair: int
    held: int
    fits: int


def merge(patterns: Patterns, pairs: np.ndarray, evidence: Evidence, sound: np.ndarray, judge: "Judge") -> Groups:
    """`pairs` are those that the templates were cut from. In a group, every two wordings could be merged."""
    held = evidence.examples.lengths * sound
    members, leaders, reasons = [], [], []
    for block in _blocks(patterns, held, judge.word_pairs):
        wordings = [
            _Wording(
                k,
                *(side.row(k).tolist() for side in (patterns.source, patterns.target)),
                pairs[k],
                int(held[k]),
                int(evidence.fits[k]),
            )  # type: ignore[call-arg]
            for k in block
        ]
        # A group is sought only among those that could match in the place where the block varies most.
        place = int(np.argmax([len(set(words)) for words in zip(*(each.source for each in wordings), strict=True)]))
        groups: dict[int, list[list[_Wording]]] = defaultdict(list)
        for wording in wordings:
            word = wording.source[place]
            for group in (group for other in [word, *judge.related[word]] for group in groups.get(other, ())):
                if all(judge.reason(each, wording) for each in group):
                    members.append(wording.template)
                    leaders.append(group[0].template)
                    reasons.append(judge.reason(group[0], wording))
                    group.append(wording)
                    break
            else:
                groups[word].append([wording])
    return Groups(np.array(members, np.int64), np.array(leaders, np.int64), reasons)


def _blocks(patterns: Patterns, held: np.ndarray, related: np.ndarray) -> Iterator[list[int]]:
    """Templates that are the same but for words with a chain of relations between them, the best supported first."""
    source = patterns.source
    symbols = source.values - (lowest := source.values.min(initial=0))
    chains = np.arange(max(symbols.max(initial=0), related.max(initial=0) - lowest) + 1)
    ends = related - lowest
    while (chains[ends[:, 0]] != chains[ends[:, 1]]).any():
        np.minimum.at(chains, ends[:, 0], chains[ends[:, 1]])
    variables = patterns.target._replace(values=patterns.target.values.clip(max=0)).hashes()
    outlines = mix(mix(source._replace(values=chains[symbols]).hashes(), variables), patterns.scopes)
    exact = source.hashes()
    order = np.lexsort((-held, outlines))
    order = order[held[order] > 0]
    starts = np.flatnonzero(np.diff(outlines[order], prepend=0, append=0))
    mixed = Ragged(order, starts).sums(exact[order] != np.repeat(exact[order[starts[:-1]]], np.diff(starts)))
    return (order[starts[block] : starts[block + 1]].tolist() for block in np.flatnonzero(mixed))


class Judge:
    """Tells whether two templates are one."""

    def __init__(self, annotated: Annotated, synonyms: Synonyms, spell: Spell) -> None:
        self.spell, self.word_pairs = spell, synonyms.swaps[synonyms.alike] >> 32
        linked = Ragged(usages(annotated), annotated.links.starts)
        self.usages = cache(lambda pair: set(linked.row(pair).tolist()))
        self.full = set(full_words(annotated.source))
        self.reasons: dict[tuple[int, int], str] = {}
        self.related: dict[int, dict[int, None]] = defaultdict(dict)
        for (one, other), alike, reason in zip(synonyms.swaps.tolist(), synonyms.alike, synonyms.reasons, strict=True):
            if alike:
                self.reasons[one, other] = reason
                self.related[words_of(one)[0]][words_of(other)[0]] = None

    def reason(self, one: _Wording, other: _Wording) -> str:
        """Why the two are one template, or nothing if they are not."""
        differing = [(a, b) for a, b in zip(one.source, other.source, strict=True) if a != b]
        if not all(b in self.related[a] for a, b in differing) or _fare_differently(one, other):
            return ""
        facing = list(zip(one.target, other.target, strict=True))
        unexplained, reasons = {(x, y) for x, y in facing if x != y}, []
        if unexplained and not any(a == b and a in self.full for a, b in zip(one.source, other.source, strict=True)):
            return ""  # nothing pins the sense down: Copy {1} ⇒ {1} kopieren is not Replicate {1} ⇒ {1} duplizieren
        for a, b in differing:
            swaps = {(a << 32 | x, b << 32 | y): (x, y) for x, y in facing if x >= 0}
            confirmed = [
                swap
                for swap in swaps
                if swap in self.reasons and swap[0] in self.usages(one.pair) and swap[1] in self.usages(other.pair)
            ]
            if not confirmed:
                return ""
            unexplained -= {swaps[swap] for swap in confirmed}
            translations = [swaps[swap] for swap in confirmed]
            left = " ".join(self.spell(one.pair, x) for x, _ in translations)
            right = " ".join(self.spell(other.pair, y) for _, y in translations)
            proof = f"both are linked to “{left}”"
            if any(x != y for x, y in translations):
                proof = f"they are linked to the synonyms “{left}” and “{right}”"
            reasons.append(f"{self.reasons[confirmed[0]]}, and {proof}")
        return "" if unexplained else "; ".join(dict.fromkeys(reasons))


def _fare_differently(one: _Wording, other: _Wording) -> bool:
    """Whether one is clearly borne out less often. Then it is mostly translated otherwise than the other."""
    share = (one.held + other.held) / (one.fits + other.fits)
    error = sqrt(share * (1 - share) * (1 / one.fits + 1 / other.fits))
    return abs(one.held / one.fits - other.held / other.fits) > CLEARLY * error + 0.1
