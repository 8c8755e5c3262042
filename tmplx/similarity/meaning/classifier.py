"""The paraphrase classifier: training it, its JSON file, and its probabilities."""

import json
import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tmplx.corpus.stream import read_bytes
from tmplx.corpus.text import tokenise
from tmplx.errors import TmplxError
from tmplx.extras import optional
from tmplx.files import write_lines
from tmplx.semantics.encoder import encoder
from tmplx.semantics.vectors import is_file, word_vectors
from tmplx.similarity.meaning.base import Meaning
from tmplx.similarity.meaning.features import (
    binned_features,
    context_features,
    measure_feature,
    surface_features,
    word_marks,
)
from tmplx.similarity.meaning.saliency import (
    DocumentFrequencies,
    content_words,
    document_frequencies,
    renumbered,
    vector_names,
)
from tmplx.similarity.meaning.svm import FOLDS, MOST_FITTED, Marks, Svm, Tuning, balanced_sample, fit_svm
from tmplx.similarity.measures.registry import facts_of
from tmplx.similarity.measures.shape import Options

FORMAT = "tmplx paraphrase model 1"
OWN_FEATURES = ("surface", "context", "words")
FEATURES = (
    *OWN_FEATURES,
    "levenshtein",
    "needleman-wunsch",
    "smith-waterman-gotoh",
    "adapted-levenshtein",
    "chapman-ordered-name",
)
PROBES = 8

Pairs = Sequence[Sequence[str]]


class Recipe(NamedTuple):
    """How pairs become features."""

    vectors: list[str]
    features: list[str]  # beside the binned ones
    language: str
    pretokenized: bool
    keep_case: bool
    usage: DocumentFrequencies


class Model(NamedTuple):
    recipe: Recipe
    fingerprint: np.ndarray  # of the word vectors
    svm: Svm


def train(
    pairs: Pairs, labels: np.ndarray, options: Options, features: Sequence[str] = FEATURES
) -> tuple[Model, Tuning]:
    for name in features:
        if name not in OWN_FEATURES and facts_of(name).name == "saliency":
            raise TmplxError("Saliency is always among the features. Leave it out of the list.")
    if not np.isin(labels, (0, 1)).all():
        raise TmplxError("A label must be 1 for a paraphrase or 0 for none. To fit graded scores, use --measure.")
    if min(np.bincount(labels.astype(int), minlength=2)) < FOLDS:
        raise TmplxError(f"Training takes at least {FOLDS} pairs with the label 1, and {FOLDS} with 0.")
    _refuse_settings(options)
    optional("sklearn")
    if len(pairs) > MOST_FITTED:
        logging.getLogger("tmplx").info(f"Training takes a random {MOST_FITTED:,} of the {len(pairs):,} pairs.")
        taken = balanced_sample(labels, MOST_FITTED)
        pairs, labels = [pairs[row] for row in taken], labels[taken]
    text = tokenise(list(dict.fromkeys(sentence for pair in pairs for sentence in pair)), options.pretokenized)
    usage = document_frequencies(content_words(text, options.language), text.vocabulary)
    vectors = [str(Path(name).resolve() if Path(name).exists() else name) for name in vector_names(options)]
    recipe = Recipe(vectors, list(features), options.language, options.pretokenized, options.keep_case, usage)
    rows, marks, fingerprint = _features(recipe, pairs, options)
    svm, tuning = fit_svm(rows, marks, labels == 1, options.workers)
    return Model(recipe, fingerprint, svm), tuning


def probabilities(model_path: Path, pairs: Pairs, options: Options) -> np.ndarray:
    """That each pair is a paraphrase. `options.vectors` may say where the model's vectors are now."""
    _refuse_settings(options)
    recipe, expected, svm = load(model_path)
    if not pairs:
        return np.zeros(0)
    rows, marks, fingerprint = _features(
        recipe._replace(vectors=list(options.vectors) or recipe.vectors), pairs, options
    )
    if fingerprint.shape != expected.shape or not np.allclose(fingerprint, expected, atol=1e-3):
        raise TmplxError(
            f"{model_path} was trained with other vectors: {', '.join(recipe.vectors)}, as they were then."
        )
    if rows.shape[1] != len(svm.centre):
        raise _not_a_model(model_path)
    return svm.probabilities(rows, marks)


def _refuse_settings(options: Options) -> None:
    if options.weights or options.corpus:
        raise TmplxError("--weights and --corpus are for a measure, not for the classifier.")


def _features(recipe: Recipe, pairs: Pairs, options: Options) -> tuple[np.ndarray, Marks, np.ndarray]:
    """A row and marks for each pair, and the fingerprint: a little of the vectors of the commonest training words."""
    pairs = [[sentence[: Meaning.LONGEST] for sentence in pair] for pair in pairs]
    sentences = [sentence for pair in pairs for sentence in pair]
    text = tokenise(sentences, recipe.pretokenized)
    words, vocabulary = renumbered(content_words(text, recipe.language), text.vocabulary)
    probes = sorted(recipe.usage.holding, key=recipe.usage.holding.__getitem__, reverse=True)[:PROBES]
    sets = [word_vectors(name, vocabulary + probes, options.workers) for name in recipe.vectors]
    columns = [binned_features(words, vectors, recipe.usage.idf(vocabulary), recipe.usage) for vectors in sets]
    options = replace(
        options,
        vectors=recipe.vectors,
        language=recipe.language,
        pretokenized=recipe.pretokenized,
        keep_case=recipe.keep_case,
    )
    columns += [measure_feature(name, pairs, options) for name in recipe.features if name not in OWN_FEATURES]
    if "surface" in recipe.features:
        columns.append(surface_features(text, sentences))
    if "context" in recipe.features:
        models = [encoder(name) for name in recipe.vectors if not is_file(name)]
        columns += [context_features(model, sentences, options.workers) for model in models]
    marks: Marks = word_marks(text) if "words" in recipe.features else [[""]] * len(pairs)
    fingerprint = np.concatenate([vectors[len(vocabulary) :, :PROBES].ravel() for vectors in sets])
    return np.column_stack(columns), marks, fingerprint


def save(model: Model, path: Path) -> None:
    recipe = model.recipe._asdict() | {"usage": model.recipe.usage._asdict()}
    fields = {"format": FORMAT, "recipe": recipe, "fingerprint": model.fingerprint, "svm": model.svm._asdict()}
    write_lines(path, [json.dumps(fields, default=np.ndarray.tolist)])


def load(path: Path) -> Model:
    try:
        match json.loads(read_bytes(path)):
            case {"format": str(name), "recipe": recipe, "fingerprint": fingerprint, "svm": arrays} if name == FORMAT:
                sentences, length, holding = DocumentFrequencies(**recipe.pop("usage"))
                usage = DocumentFrequencies(
                    int(sentences), float(length), {word: int(count) for word, count in holding.items()}
                )
                marks = {mark: float(pull) for mark, pull in arrays.pop("marks").items()}
                svm = Svm(**{field: np.array(values, float) for field, values in arrays.items()}, marks=marks)
                model = Model(Recipe(**recipe, usage=usage), np.array(fingerprint, float), svm)
                names = [*model.recipe.vectors, *model.recipe.features, model.recipe.language]
                works = np.isfinite(svm.probabilities(svm.centre[None], [[]])).all()
                if works and model.recipe.vectors and all(isinstance(name, str) for name in names):
                    return model
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
        raise _not_a_model(path) from error
    raise _not_a_model(path)


def _not_a_model(path: Path) -> TmplxError:
    return TmplxError(f"{path} is not a model of this version of tmplx, or is damaged. Make one with: tmplx train")
