"""Every measure by name. A measure's module is imported when it is first used."""

from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from math import inf
from typing import TYPE_CHECKING

from tmplx.errors import TmplxError
from tmplx.similarity.measures.facts import Facts

if TYPE_CHECKING:
    from tmplx.similarity.measures.shape import Measure, Options

DEFAULT = "overlap-coefficient"


# Families and thresholds are those of Elita (2007), but for the family "meaning".
_ALL = [
    Facts("levenshtein", "character", 0.75, "measures.edits.Levenshtein"),
    Facts("needleman-wunsch", "character", 0.7, "measures.alignments.NeedlemanWunsch"),
    Facts("smith-waterman", "character", 0.6, "measures.edits.SmithWaterman"),
    Facts("smith-waterman-gotoh", "character", 0.6, "measures.alignments.SmithWatermanGotoh"),
    Facts("jaro", "character", 0.7, "measures.edits.Jaro"),
    Facts("jaro-winkler", "character", 0.7, "measures.edits.JaroWinkler"),
    Facts("dice", "character", 0.75, "measures.bags.Dice"),
    Facts("cosine", "character", 0.75, "measures.bags.Cosine"),
    Facts("euclidean", "character", 0.5, "measures.bags.Euclidean"),
    Facts("taglink-token", "character", 0.5, "measures.taglink.TagLinkToken", symmetric=False),
    Facts("common-words", "token", 5, "measures.bags.CommonWords", highest=inf),
    Facts("adapted-levenshtein", "token", 0.7, "measures.edits.AdaptedLevenshtein"),
    Facts("matching-coefficient", "token", 0.55, "measures.bags.MatchingCoefficient", symmetric=False),
    Facts("block-distance", "token", 0.6, "measures.bags.BlockDistance"),
    Facts("jaccard", "token", 0.45, "measures.bags.Jaccard"),
    Facts("overlap-coefficient", "token", 0.66, "measures.bags.OverlapCoefficient"),
    Facts("q-grams", "token", 0.65, "measures.bags.QGrams"),
    Facts("monge-elkan", "hybrid", 0.9, "measures.hybrids.MongeElkan", symmetric=False),
    Facts("chapman-ordered-name", "hybrid", 0.75, "measures.hybrids.ChapmanOrderedName"),
    Facts("taglink", "hybrid", 0.7, "measures.taglink.TagLink", symmetric=False),
    Facts("islam-inkpen", "meaning", 0.6, "meaning.islam_inkpen.IslamInkpen"),
    Facts("events", "meaning", 0.6, "meaning.events.Events"),
    Facts("saliency", "meaning", 0.6, "meaning.saliency.Saliency"),
    Facts("embedding", "meaning", 0.7, "meaning.embedding.Embedding", lowest=-1),
]
MEASURES = {facts.name: facts for facts in _ALL}
ELITA = [facts.name for facts in _ALL if facts.family != "meaning"]


def facts_of(name: str) -> Facts:
    if name not in MEASURES:
        close = get_close_matches(str(name).lower(), MEASURES, 1)
        hint = f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(MEASURES)}."
        raise TmplxError(f"There is no measure named {name!r}. {hint}")
    return MEASURES[name]


def class_of(name: str) -> "type[Measure]":
    module, _, attribute = facts_of(name).home.rpartition(".")
    return getattr(import_module(f"tmplx.similarity.{module}"), attribute)


def prepare(
    name: str, sentences: Sequence[str], options: "Options | None" = None, queries: Sequence[str] = ()
) -> "Measure":
    """A measure that is ready to score these sentences. The queries are numbered after them."""
    return class_of(name)(facts_of(name), sentences, options, queries)
