"""The middle stages, from linked pairs to candidate templates."""

from functools import cached_property
from pathlib import Path

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.corpus.tokens import PUNCTUATION
from tmplx.pipeline.aligned import AlignedCorpus
from tmplx.semantics.relations import dictionaries
from tmplx.similarity.measures.shape import Options
from tmplx.similarity.neighbours import Neighbours, find_neighbours
from tmplx.similarity.ranking import rank_neighbours
from tmplx.templates.annotate.flags import UNIT, Annotated
from tmplx.templates.annotate.prepared import Prepared, as_tokenised, with_units
from tmplx.templates.annotate.segments import Segments, find_segments, whole_pairs
from tmplx.templates.generalise.baseline import cooccurring
from tmplx.templates.generalise.candidates import Candidates, Cuts
from tmplx.templates.generalise.comparison import generalise
from tmplx.templates.generalise.formulas import Formulas, find_formulas
from tmplx.templates.generalise.minimal_pairs import minimal_pair_probabilities
from tmplx.templates.generalise.openings import NO_OPENINGS, Openings, find_openings, layers
from tmplx.templates.generalise.pruning import prune
from tmplx.templates.generalise.writing import written
from tmplx.templates.pattern import Wording
from tmplx.templates.symbols import SOURCE
from tmplx.templates.synonyms.lexicon import Synonyms, find_synonyms
from tmplx.templates.synonyms.rewording import generalise_by_meaning


class Mining(AlignedCorpus):
    @property
    def _is_baseline(self) -> bool:
        """Elita's method knows neither units nor parts."""
        return self.settings.method == "baseline"

    @cached_property
    def prepared(self) -> Prepared:
        self.workers.progress("Annotating", 0)
        prepare = as_tokenised if self._is_baseline else with_units
        return prepare(self.bitext[:2], self.links, self.languages)

    @cached_property
    def segments(self) -> Segments:
        corpus = self.prepared.corpus
        return whole_pairs(corpus) if self._is_baseline else find_segments(corpus, self.prepared.written)

    @cached_property
    def _segmented(self) -> Annotated:
        return self.segments.cut_from(self.prepared.corpus)

    def counted(self, tokens: Ragged) -> Ragged:
        """What CW and OC count of some rows of source tokens."""
        words = tokens.where(self.bitext.source.kinds[tokens.values] != PUNCTUATION)
        return words._replace(values=self.synonyms.classes[words.values]) if self.settings.semantics else words

    @cached_property
    def words(self) -> Ragged:
        """Of each pair."""
        return self.counted(self.bitext.source.tokens)

    @property
    def segment_words(self) -> Ragged:
        return self.counted(self.prepared.original_rows(self.segments.source))

    @cached_property
    def synonyms(self) -> Synonyms:
        def compute() -> Synonyms:
            self.workers.progress("Looking up synonyms", 0)
            both = dictionaries(*self.languages, self.settings.semantics)
            return find_synonyms(*self.prepared.texts, self.prepared.corpus, *both)

        return self.stage("synonyms", self.mining_key, Synonyms, compute)

    @cached_property
    def segment_neighbours(self) -> Neighbours:
        def compute() -> Neighbours:
            measure, count = self.settings.measure, self.settings.neighbours
            words = self.segment_words
            if measure:
                found = rank_neighbours(measure, self.segment_sources, words, count, self.measure_options)
            else:
                found = find_neighbours(words, count, self.workers)
            return found.where(self.segments.pair[found.sentence] != self.segments.pair[found.neighbour])

        found = self.stage("neighbours", self.mining_key, Neighbours, compute)
        return found._replace(threshold=self.settings.threshold)

    @cached_property
    def neighbours(self) -> Neighbours:
        """With the pair of each segment in its place."""
        found, pairs = self.segment_neighbours, self.segments.pair
        return found._replace(sentence=pairs[found.sentence], neighbour=pairs[found.neighbour])

    @property
    def sources(self) -> list[str]:
        """The source sentences that are mined."""
        return [self.pairs[number - 1].source for number in self.bitext.numbers.tolist()]

    @property
    def segment_sources(self) -> list[str]:
        sources, spans, (begin, end) = self.sources, self.prepared.texts[SOURCE].spans, self.segments.source
        edges = zip(self.segments.pair.tolist(), spans[begin, 0].tolist(), spans[end - 1, 1].tolist(), strict=True)
        return [sources[pair][first:stop] for pair, first, stop in edges]

    @property
    def measure_options(self) -> Options:
        chosen = self.settings
        corpus, weights = Path(chosen.corpus) if chosen.corpus else None, dict(chosen.weights)
        return Options(
            chosen.vectors, corpus, weights, chosen.language, chosen.keep_case, chosen.pretokenized, self.workers
        )

    def compare(self, rows: np.ndarray, others: np.ndarray, openings: Openings = NO_OPENINGS) -> Candidates:
        """The templates that each segment of `rows` gives against the one in the same place of `others`."""
        corpus, scopes = self._segmented, self.segments.scope
        if self._is_baseline:
            letters = [np.diff(text.spans)[:, 0] for text in self.prepared.texts]
            return cooccurring(corpus, letters, rows, others, self.workers)
        if self.settings.semantics:
            found = generalise_by_meaning(corpus, scopes, self.synonyms, rows, others, self.workers, openings)
        else:
            found = generalise(corpus, scopes, rows, others, self.workers, openings)
        return found._replace(cuts=found.cuts.in_pairs(self.segments, self.prepared.corpus))

    @cached_property
    def minimal_pairs(self) -> np.ndarray:
        """For each source token, the highest probability of one among its segments."""
        places, highest = (
            self.segments.source.places().values,
            np.zeros(len(self.prepared.corpus.source.tokens), np.float32),
        )
        written = self.prepared.written[places]
        np.maximum.at(
            highest, places, minimal_pair_probabilities(self._segmented.source, written, self.segment_neighbours)
        )
        return highest

    @cached_property
    def _found(self) -> Formulas:
        """All candidates, and the comparisons that formulas add to those of the neighbours."""

        def compute() -> Formulas:
            near, corpus = self.segment_neighbours, self.prepared.corpus
            if self._is_baseline:
                return Formulas(self.compare(near.sentence, near.neighbour), near.where(np.zeros(len(near.cw), bool)))
            variable, places = layers(self.prepared.texts[SOURCE], corpus.source), self.segments.source.places().values
            own = [layer[places] for layer in variable]
            openings = find_openings(self._segmented.source, own, self.minimal_pairs[places])
            compared = self.compare(near.sentence, near.neighbour, openings)
            evident = variable[1] | corpus.source.has(UNIT)  # one pair cannot prove any other variable
            compared = prune(compared, self.neighbours.sentence, corpus.source, self.minimal_pairs * evident)
            formulas = find_formulas(corpus, variable, self.workers)
            return formulas._replace(candidates=compared.followed_by(formulas.candidates))

        return self.stage("candidates", self.mining_key, Formulas, compute)

    @property
    def candidates(self) -> Candidates:
        return self._found.candidates

    @cached_property
    def comparisons(self) -> Neighbours:
        """All that gave candidates."""
        return self.neighbours.followed_by(self._found.comparisons)

    def written(self, cuts: Cuts) -> list[Wording]:
        pairs = [self.pairs[number - 1] for number in self.bitext.numbers[cuts.pair].tolist()]
        return written(cuts, self.prepared.texts, pairs)

    def wordings(self, chosen: np.ndarray) -> list[Wording]:
        """Of some candidates."""
        return self.written(self.candidates.cuts.take(chosen))
