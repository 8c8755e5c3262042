"""The n-best lists of many sentences."""

from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged, offsets
from tmplx.compute.workers import Workers, shards
from tmplx.corpus.bitext import LONGEST
from tmplx.templates.matching import new_reading
from tmplx.translate.model.lexical_tables import LexicalTables
from tmplx.translate.model.memory import Memory
from tmplx.translate.model.queries import ACCEPTED, USABLE, Query, TemplateTable
from tmplx.translate.model.token_table import TokenTable
from tmplx.translate.search import features as f
from tmplx.translate.search import steps
from tmplx.translate.search.decisions import new_checker
from tmplx.translate.search.decoder import new_decoder
from tmplx.translate.search.fuzzy_match import new_fuzzy_matcher
from tmplx.translate.search.nbest import new_nbest
from tmplx.translate.search.options import Scorer, new_options, new_phrase_workspace
from tmplx.translate.search.repair import new_repair_workspace
from tmplx.translate.search.skeletons import NONE, new_skeletons
from tmplx.translate.search.stored import MOST_RETRIEVED, Retrieved

SHARD = 100  # sentences: enough to pay for a workspace, and few enough to keep all threads busy
ATTEMPTS = (ACCEPTED, False), (USABLE, True), (USABLE, False)  # the templates, and whether accepted parts bind
ENDING_SHARE = 0.5  # the search cannot afford the model of endings, so that of words gets this share of its weight


class Resources(NamedTuple):
    """All that hypotheses are made from."""

    memory: Memory
    lexical: LexicalTables
    table: TokenTable
    templates: TemplateTable
    weights: np.ndarray


class Hypotheses(NamedTuple):
    """Grouped by sentence."""

    sentence: np.ndarray
    features: np.ndarray
    skeletons: np.ndarray  # the header of each one's skeleton
    similarity: np.ndarray  # of its sentence's best fuzzy match
    roles: np.ndarray  # of its placeholders
    passed_over: np.ndarray  # the accepted template that fits its sentence but leads to no hypothesis, or NONE
    pieces: Ragged


class Search:
    """The workspace of one thread, for sentences of up to `longest` tokens. Each method uses what the last one left."""

    def __init__(self, resources: Resources, longest: int) -> None:
        memory, lexical, table, self.templates, weights = resources
        search_weights = weights.copy()
        search_weights[f.LANGUAGE_MODEL] += ENDING_SHARE * weights[f.ENDING_MODEL]
        self.options, self.skeletons, self.nbest = new_options(longest), new_skeletons(), new_nbest(longest)
        self.matcher = new_fuzzy_matcher(len(memory.segments.pairs), longest)
        self.matches, self.phrases = self.matcher.matches[:0], new_phrase_workspace(longest)
        self.lookup = steps.Lookup(memory, table, lexical.modifiers, search_weights)
        self.layout = steps.Layout(memory.segments, self.options, new_repair_workspace(longest), table, self.skeletons)
        self.decoder = new_decoder(Scorer(memory.language_model, table.words, search_weights), self.options, longest)
        self.rescorer = steps.Rescorer(
            memory.ending_model,
            memory.segments.annotated.target,
            lexical,
            table,
            weights,
            new_checker(table.folded),
            False,
        )
        self.passed_over = NONE
        self.rows, self.reading = np.zeros(MOST_RETRIEVED, np.int64), new_reading()

    def run(self, query: Query, paragraph: bool) -> int:
        """Returns the length of the n-best list. An accepted template that leads to a hypothesis has no rivals."""
        retrieved = self.retrieve(query, paragraph)
        if retrieved is None:
            return 0
        self.look_up(query)
        self.passed_over = NONE
        for status, obeys_parts in ATTEMPTS if ACCEPTED in self.templates.statuses[retrieved.rows] else ATTEMPTS[-1:]:
            rescorer = self.rescorer._replace(obeys_parts=True) if obeys_parts else self.rescorer
            only_stored = paragraph or status == ACCEPTED
            laid = steps.lay_skeletons(self.layout, query, retrieved, self.matches, status, only_stored)
            if count := steps.decode(
                self.decoder, rescorer, query, retrieved, self.skeletons, laid, self.matches, self.nbest
            ):
                return count
            if laid and status == ACCEPTED:
                self.passed_over = self.skeletons.headers[0].template
        return 0

    def retrieve(self, query: Query, paragraph: bool) -> Retrieved | None:
        count = steps.retrieve(self.templates, query, paragraph, self.rows, self.reading)
        if count == steps.UNSUITED:
            return None
        return Retrieved(self.templates, self.rows[:count], self.reading)

    def look_up(self, query: Query) -> None:
        count = steps.look_up(self.lookup, query, self.matcher, self.phrases, self.options)
        self.matches = self.matcher.matches[:count]

    def results(self, sentence: int, count: int) -> tuple[np.ndarray, ...]:
        """Copies of the columns of `Hypotheses`, with the pieces as lengths and values."""
        hypotheses, features, pieces = self.nbest.hypotheses[:count], self.nbest.features[:count], self.nbest.pieces
        lengths = hypotheses["length"].copy()
        return (
            np.full(count, sentence),
            features.copy(),
            self.skeletons.headers.take(hypotheses["skeleton"]),
            np.full(count, self.matches["similarity"].max(initial=0)),
            hypotheses["roles"].copy(),
            np.full(count, self.passed_over),
            lengths,
            pieces[:count][np.arange(pieces.shape[1]) < lengths[:, None]],
        )


def find_hypotheses(
    resources: Resources, text: Query, bounds: np.ndarray, paragraphs: np.ndarray, workers: Workers, step: str
) -> Hypotheses:
    """`bounds` cuts sentences from `text`. Those that are whole `paragraphs` get stored templates alone."""
    shared = resources, text, bounds, paragraphs
    *columns, lengths, pieces = workers.gather(_search_shard, shards(len(bounds), SHARD), *shared, step=step)
    return Hypotheses._make([*columns, Ragged(pieces, offsets(lengths))])


def _search_shard(
    resources: Resources, text: Query, bounds: np.ndarray, paragraphs: np.ndarray, first: int, stop: int
) -> list[np.ndarray]:
    search = Search(resources, int(np.diff(bounds[first:stop]).clip(0, LONGEST).max(initial=1)))
    found = [search.results(0, 0)]
    for sentence, (begin, end) in enumerate(bounds[first:stop].tolist(), first):
        if end - begin <= LONGEST and (count := search.run(text.between(begin, end), bool(paragraphs[sentence]))):
            found.append(search.results(sentence, count))
    return list(map(np.concatenate, zip(*found, strict=True)))
