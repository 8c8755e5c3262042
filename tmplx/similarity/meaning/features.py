"""What the paraphrase classifier sees of a pair. No feature depends on which sentence comes first."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.compute.workers import Workers, shards
from tmplx.corpus.text import Text
from tmplx.corpus.tokens import NUMBER
from tmplx.semantics.encoder import Encoder, unit
from tmplx.similarity.meaning.saliency import DocumentFrequencies
from tmplx.similarity.measures.registry import facts_of
from tmplx.similarity.measures.shape import Options
from tmplx.similarity.search import prepare_pairs

K1, B = 1.2, 0.75
SALIENCY_BINS, COSINE_BINS, DIMENSION_BINS = (0.15, 0.4), (0.45, 0.8), (0.001, 0.01, 0.02)
NEGATIONS = ("not", "no", "never", "cannot", "nicht", "kein", "keine", "nie")
PHRASE = 4  # tokens
MANY = 4  # of names or numbers; more say nothing more


def binned_features(words: Ragged, vectors: np.ndarray, idf: np.ndarray, usage: DocumentFrequencies) -> np.ndarray:
    """Those of Kenter and de Rijke (2015), for one set of vectors. Rows 2i and 2i + 1 of `words` are a pair."""
    idf, rows = idf / usage.idf([""])[0], []  # up to 1, so that the bins suit a training set of any size
    for pair in range(words.size // 2):
        a, b = sorted((words.row(2 * pair), words.row(2 * pair + 1)), key=len, reverse=True)
        cosines = vectors[a] @ vectors[b].T
        best = cosines.max(axis=1, initial=0), cosines.max(axis=0, initial=0)
        damping = K1 * (1 - B + B * len(b) / usage.mean_length)
        sides = list(zip((idf[a], idf[b]), best, strict=True))
        salient = [_bins(weights * sem * (K1 + 1) / (sem + damping), SALIENCY_BINS) for weights, sem in sides]
        means = [vectors[side].sum(axis=0) / max(len(side), 1) for side in (a, b)]
        rows.append(
            [
                *(salient[0] if len(a) > len(b) else np.mean(salient, axis=0)),
                *_bins(cosines, COSINE_BINS),
                *_bins(np.concatenate(best), COSINE_BINS),
                unit(means[0]) @ unit(means[1]),
                np.linalg.norm(means[0] - means[1]),
                *_bins(abs(means[0] - means[1]), DIMENSION_BINS),
                *sorted(weights @ sem / max(weights.sum(), 1e-9) for weights, sem in sides),
                *sorted(weights @ (1 - sem) for weights, sem in sides),
            ]
        )
    return np.array(rows, float)


def _bins(values: np.ndarray, edges: Sequence[float]) -> np.ndarray:
    return np.bincount(np.digitize(values.ravel(), edges), minlength=len(edges) + 1)


def surface_features(text: Text, sentences: Sequence[str]) -> np.ndarray:
    """Shared runs of tokens, lengths, and the numbers, names and negation that only one side has."""
    is_number = (text.kinds == NUMBER).tolist()
    negations = {word for word, form in enumerate(text.vocabulary) if form in NEGATIONS or form.endswith("n't")}

    def side(row: int, other: int) -> list[float]:
        own, others = text.tokens.row(row).tolist(), text.tokens.row(other).tolist()
        spans = zip(own[1:], text.spans_of(row)[1:], strict=True)
        names = {word for word, (begin, _) in spans if sentences[row][begin].isupper()}
        numbers = {word for word in own if is_number[word]}
        lone = numbers.difference(others), names.difference(others), numbers.intersection(others)
        runs = [(_runs(own, size), _runs(others, size)) for size in (1, 2, 3, 4)]
        return [
            *((mine & theirs).total() / max(mine.total(), 1) for mine, theirs in runs),
            *(min(len(words), MANY) for words in lone),
            len(own),
            negations.isdisjoint(own) != negations.isdisjoint(others),
        ]

    return _both_ways(side, len(sentences))


def _both_ways(side: Callable[[int, int], list[float]], sentences: int) -> np.ndarray:
    """For each pair, the lesser and the greater of each figure."""
    sides = np.array([[side(row, row + 1), side(row + 1, row)] for row in range(0, sentences, 2)], float)
    return np.sort(sides, axis=1).reshape(len(sides), -1)


def _runs(tokens: list[int], size: int) -> Counter[tuple[int, ...]]:
    return Counter(zip(*(tokens[first:] for first in range(size)), strict=False))


def context_features(model: Encoder, sentences: Sequence[str], workers: Workers) -> np.ndarray:
    """The cosine of the sentences, and how well the tokens of each, read in context, find a match in the other."""

    def block(texts: Sequence[str]) -> np.ndarray:
        states = dict(model.read(texts, workers))
        cosines = [model.pool(states[row]) @ model.pool(states[row + 1]) for row in range(0, len(texts), 2)]
        return np.column_stack([cosines, _both_ways(lambda a, b: _coverage(states[a], states[b]), len(texts))])

    blocks = []
    for first, stop in shards(len(sentences), 1000):  # token vectors take much memory
        workers.progress("Embedding sentences", first / len(sentences))
        blocks.append(block(sentences[first:stop]))
    return np.vstack(blocks)


def _coverage(own: np.ndarray, other: np.ndarray) -> list[float]:
    a, b = (states[1:-1] if len(states) > 2 else states for states in (own, other))  # without the model's end marks
    best = (unit(a) @ unit(b).T).max(axis=1)
    centred = (unit(a - a.mean(axis=0)) @ unit(b - b.mean(axis=0)).T).max(axis=1)
    worst_phrases = (np.convolve(cosines, np.ones(PHRASE) / PHRASE, "valid").min() for cosines in (best, centred))
    weighted, ends = np.average(best, weights=np.linalg.norm(a, axis=1)), (best[:PHRASE], best[-PHRASE - 1 :])
    return [
        best.mean(),
        centred.mean(),
        weighted,
        best.min(),
        (best < 0.5).sum(),
        *worst_phrases,
        *(end.mean() for end in ends),
    ]


def word_marks(text: Text) -> list[list[str]]:
    """Each pair's tokens, marked as on both sides or on one, to learn which ones a paraphrase may drop."""
    sides = [{text.vocabulary[word] for word in text.tokens.row(row).tolist()} for row in range(text.tokens.size)]
    return [
        [f"{'both' if word in a and word in b else 'one'} {word}" for word in sorted(a | b)]
        for a, b in zip(sides[::2], sides[1::2], strict=True)
    ]


def measure_feature(name: str, pairs: Sequence[Sequence[str]], options: Options) -> np.ndarray:
    # Nothing may be learned from the pairs, or a pair's probability would depend on the others in its file.
    weights = {"corpus": 0} if name == "islam-inkpen" else {}
    measure, left, right = prepare_pairs(name, pairs, replace(options, weights=weights))
    scores = measure.pairs(left, right, f"Scoring by {name}")
    return scores if facts_of(name).symmetric else (scores + measure.pairs(right, left)) / 2
