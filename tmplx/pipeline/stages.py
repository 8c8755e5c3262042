"""The stage runner. A stage is computed when it is first asked for, unless the cache has it."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from tmplx.alignment.aligner import align
from tmplx.alignment.hints import NO_HINTS, Hints
from tmplx.alignment.links import Links, from_pharaoh
from tmplx.compute.ragged import Ragged, offsets
from tmplx.compute.workers import Workers
from tmplx.corpus.bitext import Bitext, prepare
from tmplx.corpus.pair import Pair
from tmplx.errors import TmplxError
from tmplx.pipeline.cache import StageCache, key_of
from tmplx.pipeline.settings import Settings
from tmplx.semantics.relations import dictionaries
from tmplx.similarity.measures.shape import Options
from tmplx.similarity.neighbours import Neighbours, find_neighbours
from tmplx.similarity.ranking import rank_neighbours
from tmplx.templates import pattern
from tmplx.templates.annotate.flags import Annotated, annotate
from tmplx.templates.annotate.lexical_statistics import LexicalStatistics
from tmplx.templates.generalise.baseline import cooccurring
from tmplx.templates.generalise.candidates import Candidates, generalise
from tmplx.templates.generalise.minimal_pairs import Openings, find_openings, minimal_pair_probabilities
from tmplx.templates.score.confidence import Scores, estimate
from tmplx.templates.score.evidence import Evidence, Patterns, count_evidence, patterns_of
from tmplx.templates.score.features import traits
from tmplx.templates.score.soundness import Soundness, check
from tmplx.templates.selection import Selection, select
from tmplx.templates.synonyms.lexicon import Synonyms, find_synonyms
from tmplx.templates.synonyms.merge import NO_GROUPS, Groups, Judge, merge
from tmplx.templates.synonyms.rewording import generalise_by_meaning

T = TypeVar("T")


class GivenLinks(NamedTuple):
    """Pharaoh lines, one for each pair, and what to call them in a message."""

    lines: Sequence[str]
    name: str = "The links"


class Pipeline:
    """No stage before `select` depends on a threshold, so trying other thresholds costs one cheap stage."""

    def __init__(
        self,
        pairs: Sequence[Pair],
        settings: Settings,
        given: GivenLinks | None = None,
        cache: StageCache | None = None,
        workers: Workers | None = None,
        hints: Hints = NO_HINTS,
    ) -> None:
        if given and len(given.lines) != len(pairs):
            raise TmplxError(
                f"{given.name}, line {min(len(given.lines), len(pairs)) + 1}: there must be a line of links for "
                f"each pair, but there are {len(given.lines):,} lines and {len(pairs):,} pairs."
            )
        self.pairs, self.settings, self.given, self.hints = pairs, settings, given, hints
        self.cache, self.workers = cache or StageCache(), workers or Workers()
        self.reused: list[str] = []
        self.corpus_digest = _digest([pair.source for pair in pairs]) + _digest([pair.target for pair in pairs])
        tagged = [(row, *pair.source_tags, *pair.target_tags) for row, pair in enumerate(pairs) if any(pair[4:])]
        self.text_key = key_of(self.corpus_digest, tagged, settings.pretokenized)
        self.links_key = key_of(self.text_key, given and _digest(given.lines), hints.digest)

    @cached_property
    def neighbours_key(self) -> str:
        """Asked late, since only this needs the dictionaries to be there."""
        return key_of(self.links_key if self.settings.semantics else self.text_key, self.settings.ranking)

    @cached_property
    def mining_key(self) -> str:
        return key_of(self.links_key, self.neighbours_key, self.settings.method)

    def part(self, rows: np.ndarray, realign: bool = True) -> "Pipeline":
        """A pipeline for some of the mined pairs, with the same token ids. It caches nothing."""
        part = Pipeline(self.pairs, self.settings, self.given, workers=self.workers, hints=self.hints)
        source, target, numbers, verdicts = self.bitext
        part.bitext = Bitext(source.take(rows), target.take(rows), numbers[rows], verdicts)
        if not realign:
            part.links = self.links.take(rows)
        return part

    def varied(self, settings: Settings) -> "Pipeline":
        """The same pairs and links, mined with other settings. It caches nothing."""
        other = Pipeline(self.pairs, settings, self.given, workers=self.workers, hints=self.hints)
        other.bitext, other.links, other._annotation = self.bitext, self.links, self._annotation
        return other

    def stage(self, name: str, key: str, kind: type[T], compute: Callable[[], T]) -> T:
        result = self.cache.load(name, key, kind)
        if result is None:
            result = compute()
            self.cache.save(name, key, result)
        else:
            self.reused.append(name)
        return result

    @cached_property
    def bitext(self) -> Bitext:
        def compute() -> Bitext:
            self.workers.progress("Tokenising", 0)
            return prepare(self.pairs, self.settings.pretokenized)

        return self.stage("tokens", self.text_key, Bitext, compute)

    @cached_property
    def links(self) -> Links:
        def compute() -> Links:
            source, target, numbers, _ = self.bitext
            if self.given:
                return from_pharaoh(
                    self.given.lines, numbers, source.tokens.lengths, target.tokens.lengths, self.given.name
                )
            return align(source, target, self.workers, self.hints)

        return self.stage("links", self.links_key, Links, compute)

    @cached_property
    def words(self) -> Ragged:
        """What CW and OC count in each source sentence."""
        words = self.bitext.source.words()
        return words._replace(values=self.synonyms.classes[words.values]) if self.settings.semantics else words

    @cached_property
    def synonyms(self) -> Synonyms:
        def compute() -> Synonyms:
            self.workers.progress("Looking up synonyms", 0)
            both = dictionaries(self.settings.language, self.settings.target_language, self.settings.semantics)
            return find_synonyms(self.bitext.source, self.bitext.target, self.annotated, *both)

        return self.stage("synonyms", self.neighbours_key, Synonyms, compute)

    @cached_property
    def neighbours(self) -> Neighbours:
        def compute() -> Neighbours:
            words, measure, count = self.words, self.settings.measure, self.settings.neighbours
            if not measure:
                return find_neighbours(words, count, self.workers)
            return rank_neighbours(measure, self.sources, words, count, self.measure_options)

        found = self.stage("neighbours", self.neighbours_key, Neighbours, compute)
        return found._replace(threshold=self.settings.threshold)

    @property
    def sources(self) -> list[str]:
        """The source sentences that are mined."""
        return [self.pairs[number - 1].source for number in self.bitext.numbers.tolist()]

    @property
    def measure_options(self) -> Options:
        chosen = self.settings
        corpus, weights = Path(chosen.corpus) if chosen.corpus else None, dict(chosen.weights)
        return Options(
            chosen.vectors, corpus, weights, chosen.language, chosen.keep_case, chosen.pretokenized, self.workers
        )

    @cached_property
    def _annotation(self) -> tuple[Annotated, LexicalStatistics]:
        return annotate(self.bitext.source, self.bitext.target, self.links)

    @property
    def annotated(self) -> Annotated:
        return self._annotation[0]

    def compare(self, rows: np.ndarray, others: np.ndarray, openings: Openings | None = None) -> Candidates:
        """The templates that each of `rows` gives against the pair in the same place of `others`."""
        if self.settings.method == "baseline":
            letters = [np.diff(text.spans)[:, 0] for text in self.bitext[:2]]
            return cooccurring(self.annotated, letters, rows, others, self.workers)
        if self.settings.semantics:
            return generalise_by_meaning(self.annotated, self.synonyms, rows, others, self.workers, openings)
        return generalise(self.annotated, rows, others, self.workers, openings)

    @cached_property
    def minimal_pair_probabilities(self) -> np.ndarray:
        return minimal_pair_probabilities(self.annotated.source, self.neighbours)

    @cached_property
    def candidates(self) -> Candidates:
        def compute() -> Candidates:
            openings = find_openings(self.annotated.source, self.minimal_pair_probabilities)
            return self.compare(self.neighbours.sentence, self.neighbours.neighbour, openings)

        return self.stage("candidates", self.mining_key, Candidates, compute)

    def written(self, candidates: Candidates, chosen: np.ndarray) -> list[list[str]]:
        """The source patterns and the target patterns of some candidates, cut from their pairs as written."""
        rows, cuts, sides = candidates.pair[chosen], candidates.cuts[chosen], []
        pairs = [self.pairs[number - 1] for number in self.bitext.numbers[rows].tolist()]
        for side, text in enumerate(self.bitext[:2]):
            used = cuts[:, side, :, 2] > 0
            slots = np.concatenate([text.characters(rows, cuts[:, side]), cuts[:, side, :, 2:]], axis=2)[used].tolist()
            starts = offsets(used.sum(axis=1)).tolist()
            sides.append(
                [pattern.cut(pair[side], slots[a:b]) for pair, a, b in zip(pairs, starts, starts[1:], strict=False)]
            )
        return sides

    @cached_property
    def patterns(self) -> Patterns:
        return patterns_of(self.candidates, self.annotated)

    @cached_property
    def evidence(self) -> Evidence:
        def compute() -> Evidence:
            return count_evidence(self.patterns, self.annotated, self.workers)

        return self.stage("evidence", self.mining_key, Evidence, compute)

    def grounds(self) -> tuple[dict[str, np.ndarray], Candidates, Evidence, Soundness, Neighbours]:
        """All that confidence is estimated from."""
        candidates, evidence = self.candidates, self.evidence
        soundness = check(self.patterns, evidence.examples, candidates.pair, self.annotated, self.workers)
        return (
            traits(candidates, evidence, *self._annotation, self.minimal_pair_probabilities),
            candidates,
            evidence,
            soundness,
            self.neighbours,
        )

    @cached_property
    def own_scores(self) -> Scores:
        """Of each template alone."""
        return self.stage("scores", self.mining_key, Scores, lambda: estimate(*self.grounds()))

    @cached_property
    def groups(self) -> Groups:
        def spell(row: int, word: int) -> str:
            target = self.bitext.target
            begin, end = target.spans_of(row)[target.tokens.row(row).tolist().index(word)]
            return self.pairs[self.bitext.numbers[row] - 1].target[begin:end]

        def compute() -> Groups:
            self.workers.progress("Merging", 0)
            judge = Judge(self.annotated, self.synonyms, spell)
            return merge(self.patterns, self.candidates.pair, self.evidence, self.own_scores.confidence > 0, judge)

        return self.stage("groups", self.mining_key, Groups, compute) if self.settings.semantics else NO_GROUPS

    @cached_property
    def scores(self) -> Scores:
        own = self.own_scores
        return own._replace(confidence=self.groups.confidence(own.confidence, self.evidence.fits))

    @cached_property
    def _pooled_examples(self) -> Ragged:
        return self.groups.examples(self.evidence.examples)

    def mined(self, cw: int, oc: float, threshold: float | None = None) -> np.ndarray:
        """For each candidate, whether it is sound and two sentences that pass these thresholds gave it.

        `threshold` is the measure's, and by default that of the settings.
        """
        neighbours = self.neighbours if threshold is None else self.neighbours._replace(threshold=threshold)
        return self.candidates.given_by(neighbours.passing(cw, oc)) & (self.scores.confidence > 0)

    def select(self, settings: Settings, allowed: np.ndarray | bool = True) -> Selection:
        """`allowed` marks the candidates that may be chosen. A group counts as one template: its leader."""
        mined, pairs = self.mined(settings.cw, settings.oc, settings.threshold), len(self.bitext.numbers)
        mined = self.groups.led_by_any(mined & allowed)
        return select(self._pooled_examples, self.scores, mined, settings.min_confidence, pairs)

    def exported(self, settings: Settings, allowed: np.ndarray | bool = True) -> np.ndarray:
        """The candidates that are neither folded nor below the cut-off, in all their wordings."""
        return self.groups.with_members(self.confident(self.select(settings, allowed).kept, settings))

    def confident(self, templates: np.ndarray, settings: Settings) -> np.ndarray:
        return templates[self.scores.confidence[templates] >= settings.min_confidence]


def _digest(lines: Sequence[str]) -> str:
    digest = hashlib.sha256(np.fromiter(map(len, lines), np.int64).data)
    digest.update("".join(lines).encode(errors="surrogatepass"))
    return digest.hexdigest()
