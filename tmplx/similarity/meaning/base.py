"""What the measures of meaning have in common."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np

from tmplx.compute.ragged import Ragged
from tmplx.corpus.lines import read_lines
from tmplx.corpus.text import Text, tokenise
from tmplx.corpus.tokens import PUNCTUATION
from tmplx.errors import TmplxError
from tmplx.similarity.measures.shape import Measure

SHARES = (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
RATIOS = (0, 0.25, 0.5, 1, 1.5, 2, 3, 4)


class Meaning(Measure):
    """Weights are read when pairs are scored, so they can be fitted without preparing again."""

    LONGEST: ClassVar[int | None] = 5_000
    TRIED: ClassVar[Mapping[str, Sequence[float]]] = {}  # the values of each weight that fitting tries

    def check_weights(self) -> None:
        """Those tried as `SHARES` lie between 0 and 1. Those tried as `RATIOS` make a weighted mean."""
        for name, weight in self.weights.items():
            share = self.TRIED[name] is SHARES
            if not 0 <= weight <= (1 if share else 1e9):
                allowed = "between 0 and 1" if share else "0 or more, and of a sensible size"
                raise TmplxError(f"The weight {name} must be {allowed}, not {weight:g}.")
        mixed = [name for name, values in self.TRIED.items() if values is RATIOS]
        if mixed and not any(self.weights[name] for name in mixed):
            raise TmplxError(f"One of the weights {', '.join(mixed)} must be above 0.")

    @property
    def is_english(self) -> bool:
        return self.options.language.partition("-")[0] == "en"

    def read_text(self) -> tuple[Text, np.ndarray]:
        """The sentences and then any corpus, and the rows to learn from. A repeated sentence counts once."""
        corpus = read_lines(self.options.corpus) if self.options.corpus else []
        if self.options.corpus and not any(map(str.strip, corpus)):
            raise TmplxError(f"{self.options.corpus} has no text to learn from.")
        text = tokenise([*self.sentences, *corpus], self.options.pretokenized)
        rows = range(len(self.sentences), text.tokens.size) if corpus else range(self.size)
        distinct = dict(zip(text.tokens.take(np.array(rows, np.int64)).blobs(), rows, strict=True))
        return text, np.array(list(distinct.values()), np.int64)


def informative_tokens(text: Text, is_stop_word: np.ndarray | None = None) -> Ragged:
    """Tokens without punctuation, and then without the stop words, as long as a sentence keeps something."""
    tokens = text.tokens
    for unwanted in [text.kinds == PUNCTUATION] + ([] if is_stop_word is None else [is_stop_word]):
        wanted = ~unwanted[tokens.values]
        tokens = tokens.where(wanted | (tokens.sums(wanted) == 0)[tokens.owners])
    return tokens
