"""Generalising with synonyms as common words: the other sentence is reworded in the words of the first."""

import numpy as np

from tmplx.compute.jit import inner, kernel, row_of
from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import Workers, shards
from tmplx.templates.annotate.flags import Annotated
from tmplx.templates.generalise import outcomes
from tmplx.templates.generalise.candidates import Candidates
from tmplx.templates.generalise.common_words import has_word
from tmplx.templates.generalise.comparison import generalise
from tmplx.templates.generalise.openings import Openings
from tmplx.templates.synonyms.lexicon import Synonyms, usages

MOST_SWAPS = 4  # in one sentence


def generalise_by_meaning(
    annotated: Annotated,
    scopes: np.ndarray,
    synonyms: Synonyms,
    pairs: np.ndarray,
    others: np.ndarray,
    workers: Workers,
    openings: Openings,
) -> Candidates:
    """As `generalise`. Confirmed synonyms in the two sentences are tried both as fixed and as varying."""
    comparisons, places, words = _swaps(annotated, synonyms, pairs, others, workers)
    again, which = np.unique(comparisons, return_inverse=True)
    size = annotated.links.size
    wider = annotated.take(np.concatenate([np.arange(size), others[again]]))
    wider.source.tokens[wider.source.starts[size + which] + places] = words
    original = np.concatenate([np.arange(len(pairs), dtype=np.int32), again])
    order = np.argsort(original, kind="stable")
    original, partners = original[order], np.concatenate([others, size + np.arange(len(again), dtype=np.int32)])[order]
    found = generalise(wider, scopes, pairs[original], partners, workers, openings)
    ends = found.outcomes[order < len(pairs)]
    ends[original[found.outcomes == outcomes.TEMPLATE]] = outcomes.TEMPLATE
    return found._replace(outcomes=ends, origin_comparison=original[found.origin_comparison])


def _swaps(
    annotated: Annotated, synonyms: Synonyms, pairs: np.ndarray, others: np.ndarray, workers: Workers
) -> list[np.ndarray]:
    """Comparisons, each with a place in the other sentence and the word to put there."""
    known, numbered = np.unique(synonyms.swaps, return_inverse=True)
    allowed = np.sort(numbered.reshape(-1, 2) @ np.array([1 << 32, 1]))
    used = usages(annotated)
    columns = np.stack([annotated.links.values[:, 0], np.searchsorted(known, used)], axis=1)
    swappable = Ragged(columns, annotated.links.starts).where(np.isin(used, known))
    sentences = Ragged(annotated.source.tokens, annotated.source.starts)
    return workers.gather(_find_swaps, shards(len(pairs), 20_000), sentences, swappable, allowed, pairs, others)


@kernel
def _find_swaps(
    sentences: Ragged,
    swappable: Ragged,
    allowed: np.ndarray,
    pairs: np.ndarray,
    others: np.ndarray,
    first: int,
    stop: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    found, count = np.zeros((3, MOST_SWAPS * (stop - first)), np.int32), 0
    for comparison in range(first, stop):
        own, other = row_of(sentences, pairs[comparison]), row_of(sentences, others[comparison])
        left, right = row_of(swappable, pairs[comparison]), row_of(swappable, others[comparison])
        most = count + MOST_SWAPS
        for k in range(len(right)):
            for i in range(0 if has_word(own, other[right[k, 0]]) else len(left)):
                word, swap = own[left[i, 0]], left[i, 1] << 32 | right[k, 1]
                if count < most and _is_among(allowed, swap) and not has_word(other, word):
                    found[0, count], found[1, count], found[2, count] = comparison, right[k, 0], word
                    count += 1
                    break
    return found[0, :count], found[1, :count], found[2, :count]


@inner
def _is_among(ascending: np.ndarray, value: int) -> bool:
    low, high = 0, len(ascending)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if ascending[middle] <= value else (low, middle)
    return ascending[low] == value
