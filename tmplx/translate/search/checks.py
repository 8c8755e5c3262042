"""What can be told of a hypothesis only as a whole."""

import numpy as np

from tmplx.compute.jit import inner
from tmplx.templates.annotate.flags import CONTENT, ORDERED
from tmplx.translate.model.language_model import BOUNDARY, START, LanguageModel, step
from tmplx.translate.model.lexical_tables import LexicalTables, ProbabilityTable
from tmplx.translate.model.queries import LIKELY_NAME, Query
from tmplx.translate.model.token_table import ARGUMENT, TokenTable
from tmplx.translate.search import features as f


@inner
def keeps_copies(table: TokenTable, query: Query, places: np.ndarray, reviewed: bool) -> bool:
    """Whether each placeholder and number stands once, and each %s still takes its own argument.

    The fixed text of a `reviewed` template may have other numbers than its source.
    """
    source_keys = table.copy_keys[query.first_place : query.first_place + len(query.tokens)]
    balance = unnumbered = numbered = taken = 0
    for i, key in enumerate(source_keys):
        balance, unnumbered = balance - key, unnumbered + (query.flags[i] & ORDERED > 0)
    for place in places:
        key = table.copy_keys[place]
        if table.flags[place] & ORDERED or (unnumbered and key >= ARGUMENT):
            argument = key // ARGUMENT or taken + 1
            i = _nth_ordered(query.flags, argument)
            if i < 0 or source_keys[i] != key % ARGUMENT or query.first_place <= place != query.first_place + i:
                return False
            if key >= ARGUMENT and numbered >> argument & 1:
                return False
            numbered, taken, key = numbered | (key >= ARGUMENT) << argument, taken + 1, key % ARGUMENT
        balance += key
    all_numbered = not numbered or numbered == (2 << taken) - 2
    return taken == unnumbered and all_numbered and (reviewed or not balance)


@inner
def _nth_ordered(flags: np.ndarray, n: int) -> int:
    for i, flag in enumerate(flags):
        n -= flag & ORDERED > 0
        if not n:
            return i
    return -1


@inner
def check_words(lexical: LexicalTables, table: TokenTable, query: Query, places: np.ndarray, row: np.ndarray) -> None:
    """Counts the words that a hypothesis lacks or has without cause, such as a negation, and those that it repeats."""
    translations, sources = lexical.translations, lexical.sources
    for i, token in enumerate(query.tokens):
        for other in query.tokens[: i if query.flags[i] & CONTENT else 0]:
            row[f.REPEATED] -= other == token
        first, stop = _bounds(translations, token)
        for k in range(first, stop):
            present = query.copying[i] > LIKELY_NAME
            for place in places:
                present |= table.folded[place] == translations.rows.values[k]
            row[f.MISSING] += translations.probabilities[k] ** 2 * (not present)
    for j, place in enumerate(places):
        for other in places[: j if table.flags[place] & CONTENT else 0]:
            row[f.REPEATED] += table.folded[other] == table.folded[place]
        (first, stop), share, present = _bounds(sources, table.words[place]), 0.0, place >= query.first_place
        for k in range(first, stop):
            share += sources.probabilities[k]
            for token in query.tokens:
                present |= token == sources.rows.values[k]
        row[f.SPURIOUS] += min(share, 1) ** 2 * (not present and table.flags[place] & CONTENT > 0)
    row[f.REPEATED] = max(row[f.REPEATED], 0)


@inner
def _bounds(table: ProbabilityTable, word: int) -> tuple[int, int]:
    """Of a word's row, which is empty if the corpus lacks the word."""
    starts = table.rows.starts
    return starts[min(word, len(starts) - 1)], starts[min(word + 1, len(starts) - 1)]


@inner
def score_endings(model: LanguageModel, endings: np.ndarray, places: np.ndarray) -> float:
    state, total = START, 0.0
    for place in places:
        if endings[place] != BOUNDARY:  # as it is for a modifier
            state, log_probability, _ = step(model, state, endings[place])
            total += log_probability
    return total + step(model, state, BOUNDARY)[1]
