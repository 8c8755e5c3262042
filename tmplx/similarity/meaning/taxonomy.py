"""How near two words lie in WordNet's hierarchies of nouns and verbs, in their nearest senses."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import log
from typing import NamedTuple

import numpy as np

from tmplx.compute.jit import inner
from tmplx.compute.ragged import Ragged, grouped
from tmplx.semantics.wordnet import NOUN, VERB, WordNet
from tmplx.similarity.meaning.sorted_rows import ragged

DEPTHS = {NOUN: 19, VERB: 14}
ALL_VERBS = -1  # WordNet's verbs have no common root, so this stands in
FARTHEST = 64  # steps between two senses


class Taxonomy(NamedTuple):
    """Only the synsets above some words, numbered anew."""

    ancestors: Ragged  # of each word, ascending, with its own senses
    steps: np.ndarray  # up to each of them, from the word's nearest sense
    depths: np.ndarray  # of each synset; 1 for a root
    parts: np.ndarray  # of speech, of each synset
    closeness: np.ndarray  # Leacock-Chodorow, by part of speech and steps


def build_taxonomy(wordnet: WordNet | None, senses: Sequence[Iterable[int]]) -> Taxonomy:
    """`senses` has the synsets of each word."""

    @cache
    def part(synset: int) -> int:
        return wordnet.part(synset) if wordnet and synset != ALL_VERBS else VERB

    @cache
    def parents(synset: int) -> list[int]:
        if not wordnet or synset == ALL_VERBS:
            return []
        return wordnet.hypernyms(synset) or [ALL_VERBS] * (part(synset) == VERB)

    def climb(synsets: Iterable[int]) -> dict[int, int]:
        steps = {synset: 0 for synset in synsets if part(synset) in DEPTHS}
        for synset in (queue := list(steps)):
            for parent in parents(synset):
                if parent not in steps:
                    steps[parent] = steps[synset] + 1
                    queue.append(parent)
        return dict(sorted(steps.items()))

    climbs = list(map(climb, senses))
    ancestors = ragged(climbs)
    synsets, numbers = np.unique(ancestors.values, return_inverse=True)
    depths = [1 + min(n for top, n in climb([synset]).items() if not parents(top)) for synset in synsets.tolist()]
    nodes = np.arange(1, FARTHEST + 2)
    return Taxonomy(
        Ragged(numbers.astype(np.int32), ancestors.starts),
        ragged([steps.values() for steps in climbs]).values.clip(max=FARTHEST // 2),
        np.array(depths, np.int32),
        np.array(list(map(part, synsets.tolist())), np.int32),
        np.array([(1 - np.log(nodes) / log(2 * depth)).clip(0) for depth in DEPTHS.values()]),
    )


@inner
def nearness(taxonomy: Taxonomy, u: int, v: int, wu_palmer: bool) -> float:
    """Wu-Palmer, or else Leacock-Chodorow scaled to end at 1."""
    synsets, starts = taxonomy.ancestors
    i, j, best = starts[u], starts[v], 0.0
    while i < starts[u + 1] and j < starts[v + 1]:
        mine, theirs = synsets[i], synsets[j]
        if mine == theirs:
            steps, depth = taxonomy.steps[i] + taxonomy.steps[j], taxonomy.depths[mine]
            score = 2 * depth / (steps + 2 * depth) if wu_palmer else taxonomy.closeness[taxonomy.parts[mine], steps]
            best = max(best, score)
        i += mine <= theirs
        j += theirs <= mine
    return best


class Descendants(NamedTuple):
    words: Ragged  # below each synset
    steps: np.ndarray  # down to each of them


def index_descendants(taxonomy: Taxonomy) -> Descendants:
    places = grouped(np.arange(len(taxonomy.steps)), taxonomy.ancestors.values, len(taxonomy.depths))
    words = taxonomy.ancestors.owners[places.values].astype(np.uint32)
    return Descendants(Ragged(words, places.starts), taxonomy.steps[places.values].astype(np.uint8))


@inner
def all_closeness(taxonomy: Taxonomy, below: Descendants, u: int, scores: np.ndarray) -> None:
    """Leacock-Chodorow of `u` and every word."""
    scores[:] = 0
    for place in range(taxonomy.ancestors.starts[u], taxonomy.ancestors.starts[u + 1]):
        synset = taxonomy.ancestors.values[place]
        closeness = taxonomy.closeness[taxonomy.parts[synset], taxonomy.steps[place] :]
        first, stop = below.words.starts[synset], below.words.starts[synset + 1]
        words, steps = below.words.values[first:stop], below.steps[first:stop]
        for k in range(len(words)):
            scores[words[k]] = max(scores[words[k]], closeness[steps[k]])
