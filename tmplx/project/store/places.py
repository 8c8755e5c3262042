"""Where templates stand in their examples, in characters, as the store keeps it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged, offsets
from tmplx.corpus.text import Text


class Places(NamedTuple):
    """A row for each template, as in the columns of these names."""

    spans: Ragged
    fillers: Ragged


def places_in(texts: Sequence[Text], examples: Ragged, spans: np.ndarray, slots: np.ndarray) -> Places:
    """`spans` and `slots` are those of `locate`, for each example."""

    def characters(tokens: np.ndarray) -> Ragged:
        used = tokens["end"] > 0
        both = np.stack([text.characters(examples.values, tokens[:, side]) for side, text in enumerate(texts)], axis=1)
        return Ragged(both[used].astype(np.int32).ravel(), 2 * offsets(used.sum(axis=(1, 2)))[examples.starts])

    return Places(characters(spans[:, :, None]), characters(slots))
