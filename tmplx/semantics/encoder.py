"""Sentence vectors from a transformer in ONNX format."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from tmplx.compute.workers import Workers, shards
from tmplx.errors import TmplxError
from tmplx.extras import optional
from tmplx.semantics.resources import EMBEDDING, HUB_NAME, resource_named

MOST_TOKENS = 256  # of a text, unless the model names its own limit
BATCH_TOKENS = 512


class Encoder:
    """A folder as sentence-transformers lays it out: tokenizer.json, and model.onnx beside it or in onnx/."""

    def __init__(self, folder: Path) -> None:
        runtime, tokenizers = optional("onnxruntime"), optional("tokenizers")
        weights = [path for path in (folder / "onnx/model.onnx", folder / "model.onnx") if path.is_file()]
        if not weights or not (folder / "tokenizer.json").is_file():
            raise TmplxError(f"{folder} is not a model in ONNX format: it needs model.onnx and tokenizer.json.")
        options = runtime.SessionOptions()
        options.intra_op_num_threads = 1  # the threads are ours, a batch each
        options.log_severity_level = 4
        try:
            limit = _setting(folder / "sentence_bert_config.json", "max_seq_length") or MOST_TOKENS
            self._first_token = _setting(folder / "1_Pooling/config.json", "pooling_mode_cls_token")
            tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
            tokenizer.padding, tokenizer.truncation = None, tokenizers.Truncation(limit)
            self._tokenizer = tokenizer.compile()
            self._session = runtime.InferenceSession(weights[0], options, providers=["CPUExecutionProvider"])
            self.dimensions = self._run(np.array([self._tokenizer.encode("a").ids], np.int64)).shape[-1]
        except Exception as error:  # onnxruntime's errors share no other base
            raise TmplxError(f"{folder} is damaged, or is not a model that gives sentence vectors.") from error

    def encode(self, texts: Sequence[str], workers: Workers, step: str = "Embedding sentences") -> np.ndarray:
        """A vector of length 1 for each text."""
        numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
        vectors = np.zeros((len(numbers), self.dimensions), np.float32)
        for number, states in self.read(list(numbers), workers, step):
            vectors[number] = self.pool(states)
        return vectors[[numbers[text] for text in texts]]

    def pool(self, states: np.ndarray) -> np.ndarray:
        return unit(states[0] if self._first_token else states.mean(axis=0))

    def read(self, texts: Sequence[str], workers: Workers, step: str = "") -> Iterator[tuple[int, np.ndarray]]:
        """Each text's number and a vector for each of its tokens, in any order.

        A batch holds texts of one length, so none is padded.
        """
        tokens = [self._tokenizer.encode(text.encode(errors="replace").decode()).ids or [0] for text in texts]
        by_length = defaultdict(list)
        for number, ids in enumerate(tokens):
            by_length[len(ids)].append(number)
        batches = [
            group[first:stop]
            for length, group in by_length.items()
            for first, stop in shards(len(group), max(BATCH_TOKENS // length, 1))
        ]

        def run(first: int, _: int) -> np.ndarray:
            return self._run(np.array([tokens[number] for number in batches[first]], np.int64))

        for batch, states in zip(batches, workers.map(run, shards(len(batches), 1), step=step), strict=False):
            yield from zip(batch, states, strict=True)

    def sample(self, count: int) -> list[str]:
        """Entries from all over the model's vocabulary."""
        ids = sorted(self._tokenizer.get_vocab().values())
        entries = (self._tokenizer.decode([number]) for number in ids[:: max(len(ids) // count, 1)])
        return [entry for entry in entries if entry.isalpha()] or [""]

    def _run(self, ids: np.ndarray) -> np.ndarray:
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {wanted.name: given[wanted.name] for wanted in self._session.get_inputs()})[0]
        return states.reshape(len(ids), -1, states.shape[-1])  # a model that pools by itself gives one token


def unit(vectors: np.ndarray) -> np.ndarray:
    """Scaled to length 1. Zero vectors stay."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def _setting(path: Path, name: str) -> Any:
    return json.loads(path.read_bytes()).get(name) if path.is_file() else None


_load = cache(Encoder)


def encoder(name: str = EMBEDDING.name) -> Encoder:
    """A model that `tmplx data get` has fetched, or one in a folder, loaded once."""
    if name != EMBEDDING.name and Path(name).exists():
        return _load(Path(name).resolve())
    if name != EMBEDDING.name and (not HUB_NAME.fullmatch(name) or Path(name).parent.is_dir()):
        raise TmplxError(f"There is no file or folder {name}. A model on huggingface.co is named as OWNER/MODEL.")
    optional("onnxruntime")  # comes first, since fetching a model takes it
    return _load(resource_named(name).path())
