"""What a CAT tool offers for held-out sentences, to compare translations with."""

from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from tmplx.corpus.pair import Pair
from tmplx.corpus.text import tokenise
from tmplx.studies.heldout import HeldOut

CELLS = 20_000_000  # of the scores at a time


class FuzzyMatch(NamedTuple):
    target: str
    similarity: float  # of the two sources, in folded tokens


def fuzzy_matches(held: HeldOut) -> list[FuzzyMatch]:
    """For each held-out pair, from the stored source with the least edit distance for its length."""
    whole, training, workers = held.whole, held.training, held.whole.workers
    stored, queries = (
        [memoryview(row).cast("i").tolist() for row in tokens.blobs()]
        for tokens in (training.bitext.source.tokens, whole.bitext.source.tokens.take(held.rows))
    )
    best, size, scorer = [], max(1, CELLS // len(stored)), Levenshtein.normalized_similarity
    for first in range(0, len(queries), size):
        workers.progress("Finding fuzzy matches", first / len(queries))
        scores = process.cdist(queries[first : first + size], stored, scorer=scorer, workers=workers.count)
        best += scores.argmax(1).tolist()
    sources = (whole.pairs[number - 1].source for number in whole.bitext.numbers[held.rows].tolist())
    pairs = (training.pairs[number - 1] for number in training.bitext.numbers[best].tolist())
    return [
        FuzzyMatch(swapped(pair, source, whole.settings.pretokenized), scorer(query, stored[row]))
        for pair, source, query, row in zip(pairs, sources, queries, best, strict=True)
    ]


def swapped(pair: Pair, source: str, pretokenized: bool = False) -> str:
    """The pair's target with the numbers and names of a new source: the replaced tokens that it has exactly once."""
    sentences = [pair.source, source, pair.target]
    text = tokenise(sentences, pretokenized)
    old, new, stored = (text.written(row, sentence) for row, sentence in enumerate(sentences))
    swaps = {
        stored.index(old[edit.src_pos]): new[edit.dest_pos]
        for edit in Levenshtein.editops(old, new)
        if edit.tag == "replace" and stored.count(old[edit.src_pos]) == 1
    }
    target, spans = pair.target, text.spans_of(2)
    for place in sorted(swaps, reverse=True):
        begin, end = spans[place]
        target = target[:begin] + swaps[place] + target[end:]
    return target
