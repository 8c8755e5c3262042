"""The corpus as the miner sees it."""

from typing import NamedTuple

import numpy as np

from tmplx.alignment.links import Links, links_at, places_of
from tmplx.compute.ragged import Ragged, offsets
from tmplx.corpus.pair import Languages
from tmplx.corpus.text import Text
from tmplx.corpus.tokens import NUMBER, PLACEHOLDER
from tmplx.templates.annotate.flags import CODE, DATE, INSIDE, NUMERIC, Annotated
from tmplx.templates.annotate.lexical_statistics import LexicalStatistics
from tmplx.templates.annotate.segments import Spans
from tmplx.templates.annotate.tokens import annotate
from tmplx.templates.annotate.unit_links import link_units
from tmplx.templates.annotate.units import find_units
from tmplx.templates.symbols import SOURCE, TARGET

_UNIT_KINDS = {NUMERIC: NUMBER, DATE: NUMBER, CODE: PLACEHOLDER}


class Prepared(NamedTuple):
    texts: tuple[Text, Text]
    corpus: Annotated
    statistics: LexicalStatistics
    originals: Ragged  # for each source token, the tokens of the corpus that it stands for

    @property
    def written(self) -> np.ndarray:
        """For each source token, a hash that tells different units apart too."""
        return self.originals.hashes().astype(np.uint32)

    def original_rows(self, spans: Spans) -> Ragged:
        """Runs of source tokens, in the tokens of the corpus."""
        places = Spans(self.originals.starts[spans.begin], self.originals.starts[spans.end]).places()
        return places._replace(values=self.originals.values[places.values])


def as_tokenised(texts: tuple[Text, Text], links: Links, languages: Languages) -> Prepared:
    flags, links = _units(texts, links, languages)
    tokens = texts[SOURCE].tokens.values
    return Prepared(texts, *annotate(texts, flags, links, languages), Ragged(tokens, np.arange(len(tokens) + 1)))


def with_units(texts: tuple[Text, Text], links: Links, languages: Languages) -> Prepared:
    """Each unit is one token, the same for all of its type, so that no comparison and no variable can cut it."""
    flags, links = _units(texts, links, languages)
    firsts = [own & INSIDE == 0 for own in flags]
    source, target = map(_collapsed, texts, flags)
    old = places_of(links, texts[SOURCE].tokens.starts, texts[TARGET].tokens.starts)
    i, j = (np.cumsum(first)[places] - 1 for first, places in zip(firsts, old, strict=True))
    kept = flags[SOURCE][firsts[SOURCE]], flags[TARGET][firsts[TARGET]]
    annotation = annotate((source, target), kept, links_at(i, j, source.tokens, target.tokens), languages)
    originals = Ragged(texts[SOURCE].tokens.values, np.flatnonzero(np.append(firsts[SOURCE], True)))
    return Prepared((source, target), *annotation, originals)


def _units(texts: tuple[Text, Text], links: Links, languages: Languages) -> tuple[tuple[np.ndarray, np.ndarray], Links]:
    source, target = map(find_units, texts, languages)
    flags = source.flags(len(texts[SOURCE].spans)), target.flags(len(texts[TARGET].spans))
    return flags, link_units(texts, (source, target), links, languages)


def _collapsed(text: Text, flags: np.ndarray) -> Text:
    tokens, first = text.tokens.values.copy(), flags & INSIDE == 0
    for number, flag in enumerate(_UNIT_KINDS, len(text.vocabulary)):
        tokens[flags == flag] = number
    return Text(
        [*text.vocabulary, *(f"\0{flag}" for flag in _UNIT_KINDS)],  # no token of a text has a NUL
        np.append(text.kinds, np.array(list(_UNIT_KINDS.values()), text.kinds.dtype)),
        Ragged(tokens[first], offsets(first)[text.tokens.starts]),
        np.stack([text.spans[first, 0], text.spans[np.roll(first, -1), 1]], axis=1),
        (text.capitals & (flags == 0))[first],
    )
