"""The aligned corpus, with each paragraph cut into sentences where both sides allow it."""

from typing import NamedTuple

import numpy as np

from tmplx.alignment.links import collect_links
from tmplx.corpus.text import Text
from tmplx.templates.annotate.flags import Annotated, link_places
from tmplx.templates.annotate.lexical_statistics import tally


class Reaches(NamedTuple):
    """One side's tokens."""

    links: np.ndarray  # the first and last place on the other side that each is linked to; the last is -1 if none
    surprise_sums: np.ndarray  # running sums of minus the log chance of each token, given the one it is linked to


class Segments(NamedTuple):
    annotated: Annotated
    pairs: np.ndarray  # the row of each segment's pair
    source: Reaches
    target: Reaches
    cases: np.ndarray  # of the source tokens
    owners: np.ndarray  # the segment of each source token


def cut_paragraphs(
    source: Text, target: Text, annotated: Annotated, source_cases: np.ndarray, left: np.ndarray, right: np.ndarray
) -> Segments:
    """Cuts where `left` and `right` mark the start of a sentence and no link crosses."""
    i, j = link_places(annotated)
    reaches = _reaches(source, i, target, j), _reaches(target, j, source, i)
    before, after = (
        np.maximum.accumulate(reaches[0].links[:, 1]),
        np.minimum.accumulate(reaches[0].links[::-1, 0])[::-1],
    )
    source_cuts, choices = np.flatnonzero(left), np.append(np.flatnonzero(right), len(right))
    target_cuts = choices[np.searchsorted(choices, before[source_cuts - 1], "right")]
    pair = np.searchsorted(annotated.source.starts, source_cuts) - 1
    clean = (target_cuts <= after[source_cuts]) & (np.diff(target_cuts, prepend=-1) > 0)
    clean &= (annotated.target.starts[pair] < target_cuts) & (target_cuts < annotated.target.starts[pair + 1])

    above = annotated.source._replace(starts=np.sort(np.append(annotated.source.starts, source_cuts[clean])))
    below = annotated.target._replace(starts=np.sort(np.append(annotated.target.starts, target_cuts[clean])))
    count = len(above.starts) - 1
    owners = np.repeat(np.arange(count, dtype=np.int32), np.diff(above.starts))
    links = collect_links(owners[i], i - above.starts[owners[i]], j - below.starts[owners[i]], count)
    return Segments(
        Annotated(above, below, links), source.tokens.owners[above.starts[:-1]], *reaches, source_cases, owners
    )


def _reaches(text: Text, places: np.ndarray, other: Text, other_places: np.ndarray) -> Reaches:
    tokens, size, partners = text.tokens.values, len(text.vocabulary), other.tokens.values[other_places]
    low, high = np.full(len(tokens), np.iinfo(np.int32).max), np.full(len(tokens), -1)
    np.minimum.at(low, places, other_places)
    np.maximum.at(high, places, other_places)
    _, counts, which = tally(partners, tokens[places], size)
    linked = (counts[which] - 0.3) / (np.bincount(other.tokens.values)[partners] + 1)
    alone = (np.bincount(tokens[high < 0], minlength=size) + 0.1) / (np.bincount(tokens, minlength=size) + 1)
    chances = np.where(high < 0, alone[tokens] * 0.3, 0)
    np.maximum.at(chances, places, np.minimum(linked, 1))
    return Reaches(np.stack([low, high], axis=1).astype(np.int32), np.append(0, np.cumsum(-np.log(chances))))
