"""A saved model and a glossary as counts that are added to those of every E-step.

Their word pairs join the co-occurrences as rows that no E-step visits. So they also help other forms of their words.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from tmplx.alignment.compounds import SplitText, split_compounds
from tmplx.alignment.cooccurrence import Cooccurrences, find_cooccurrences
from tmplx.alignment.em import ONE_COUNT
from tmplx.alignment.estimates import classes_of
from tmplx.alignment.hints import Hints
from tmplx.alignment.saved_model import NO_MODEL, SavedModel, parse_model
from tmplx.compute.ragged import Ragged, grouped, offsets
from tmplx.compute.workers import Workers
from tmplx.corpus.text import Text, tokenise
from tmplx.errors import TmplxError

LONGEST_TERM = 30  # tokens; the words of a longer entry say little about each other
LEAST_SAVED = ONE_COUNT // 50  # most word pairs lie below it, and would only swell the file
SWAPPED_RATIO = 3  # so that a few loan words on the wrong side raise no alarm


class PseudoCounts(NamedTuple):
    source: SplitText
    target: SplitText
    corpus: Cooccurrences  # the sentence pairs come first
    places: np.ndarray  # of the known word pairs among all, with repeats
    counts: np.ndarray  # for each of these
    jumps: np.ndarray


def pseudo_counts(source: Text, target: Text, hints: Hints, workers: Workers) -> PseudoCounts:
    saved = parse_model(hints.model, "The prior")[0] if hints.model else NO_MODEL
    source_terms, target_terms = _terms(hints.glossary, source, target)
    _check_direction("prior", saved.source, saved.target, source, target)
    _check_direction("glossary", chain(*source_terms), chain(*target_terms), source, target)
    source_side = split_compounds(source, saved.source, source_terms)
    target_side = split_compounds(target, saved.target, target_terms)

    # A row for each source word of the saved model, beside all its partners.
    saved_sources, saved_targets, saved_counts = saved.pairs.T
    order = grouped(np.arange(len(saved.pairs)), saved_sources, len(source_side.known))
    source_rows = Ragged(source_side.known, np.arange(len(source_side.known) + 1))
    target_rows = Ragged(target_side.known[saved_targets[order.values]], order.starts)
    corpus = find_cooccurrences(
        _joined(source_side.sentences, source_rows, source_side.terms),
        _joined(target_side.sentences, target_rows, target_side.terms),
        len(source_side.vocabulary),
        len(target_side.vocabulary),
        workers,
    )

    added = np.arange(source_side.sentences.size, corpus.source.size)
    words = corpus.source.take(added)
    cell_words = np.repeat(words.values, corpus.target.lengths[added][words.owners])
    places = corpus.partners.starts[cell_words] + corpus.cells.take(added).values
    heights, widths = source_side.terms.lengths, target_side.terms.lengths
    # One link for each word of the shorter term. More would crowd out the other translations of its words.
    term_counts = np.repeat(ONE_COUNT // np.maximum(heights, widths), heights * widths)
    counts = np.concatenate([saved_counts[order.values], term_counts])
    jumps = np.stack(list(map(_jump_counts, (source_side, target_side), (saved.source, saved.target), saved.jumps)))
    return PseudoCounts(source_side, target_side, corpus, places, counts, jumps)


def _jump_counts(side: SplitText, saved_uses: dict[str, int], saved_jumps: np.ndarray) -> np.ndarray:
    """A saved model's, moved to the classes that its words have in this corpus."""
    jumps, classes = np.zeros_like(saved_jumps), classes_of(np.fromiter(saved_uses.values(), np.int64))
    jumps[0] = saved_jumps[0]
    np.add.at(jumps, classes_of(side.counts)[side.known[classes > 0]], saved_jumps[classes[classes > 0]])
    return jumps


def as_saved_model(start: PseudoCounts, counts: np.ndarray, jumps: np.ndarray) -> SavedModel:
    """The counts of the last iteration, but for the many that are nearly nothing."""
    places, partners = np.flatnonzero(counts >= LEAST_SAVED), start.corpus.partners
    pairs = np.stack([np.searchsorted(partners.starts, places, "right") - 1, partners.values[places], counts[places]])
    sides = start.source, start.target
    source, target = (dict(zip(side.vocabulary, side.counts.tolist(), strict=True)) for side in sides)
    return SavedModel(source, target, pairs.T, jumps)


def _terms(glossary: Sequence[Sequence[str]], *corpus: Text) -> list[list[list[str]]]:
    """For each side, the words of each entry."""
    sides = []
    for column, text in enumerate(corpus):
        written, whole = [entry[column] for entry in glossary], set(text.vocabulary if glossary else ())
        # A corpus that came tokenised may leave whole what we would cut.
        cut, spaced = (_words(tokenise(written, pretokenized)) for pretokenized in (False, True))
        sides.append([given if whole.issuperset(given) else ours for ours, given in zip(cut, spaced, strict=True)])
    usable = [entry for entry in zip(*sides, strict=True) if all(0 < len(term) <= LONGEST_TERM for term in entry)]
    return [[entry[column] for entry in usable] for column in range(2)]


def _words(text: Text) -> list[list[str]]:
    return [[text.vocabulary[token] for token in text.tokens.row(row).tolist()] for row in range(text.tokens.size)]


def _check_direction(name: str, sources: Iterable[str], targets: Iterable[str], source: Text, target: Text) -> None:
    """For when no file names its languages. Only words that stand on just one side tell anything."""
    if not (sources := set(sources)):
        return
    hinted_source, hinted_target = _exclusive(sources, set(targets))
    only_source, only_target = _exclusive(set(source.vocabulary), set(target.vocabulary))
    straight = len(hinted_source & only_source) + len(hinted_target & only_target)
    swapped = len(hinted_source & only_target) + len(hinted_target & only_source)
    if swapped > SWAPPED_RATIO * (1 + straight):
        raise TmplxError(
            f"The {name} runs the other way: its source words are on the corpus's target side. "
            "Swap the sides of one of the two."
        )


def _exclusive(one: set[str], other: set[str]) -> tuple[set[str], set[str]]:
    return one - other, other - one


def _joined(*parts: Ragged) -> Ragged:
    return Ragged(
        np.concatenate([part.values for part in parts]), offsets(np.concatenate([part.lengths for part in parts]))
    )
