"""What can be told of a draft only as a whole."""

import numpy as np

from tmplx.compute.jit import inner
from tmplx.templates.annotate.flags import CONTENT, ORDERED
from tmplx.translate.model.language_model import BOUNDARY, LanguageModel, step
from tmplx.translate.model.lexical_tables import Expectations
from tmplx.translate.model.queries import Query
from tmplx.translate.model.token_table import ARGUMENT, Script
from tmplx.translate.search import features as f
from tmplx.translate.search.skeletons import FIRST, STOP


@inner
def spell_out(pieces: np.ndarray, places: np.ndarray) -> int:
    """Lists the places of a draft's tokens. Returns their number, or 0 if they are too many."""
    count = 0
    for piece in pieces:
        if count + piece[STOP] - piece[FIRST] > len(places):
            return 0
        for place in range(piece[FIRST], piece[STOP]):
            places[count], count = place, count + 1
    return count


@inner
def keeps_copies(script: Script, query: Query, places: np.ndarray, reviewed: bool) -> bool:
    """Whether each placeholder and number stands once, and each %s still takes its own argument.

    The fixed text of a `reviewed` template may have other numbers than its source.
    """
    own = script.copies[query.first_place : query.first_place + len(query.tokens)]
    balance = unnumbered = numbered = taken = 0
    for i, copied in enumerate(own):
        balance, unnumbered = balance - copied, unnumbered + (query.flags[i] & ORDERED > 0)
    for place in places:
        copied = script.copies[place]
        if script.flags[place] & ORDERED or (unnumbered and copied >= ARGUMENT):
            argument = copied // ARGUMENT or taken + 1
            i = _nth_ordered(query.flags, argument)
            if i < 0 or own[i] != copied % ARGUMENT or query.first_place <= place != query.first_place + i:
                return False
            if copied >= ARGUMENT and numbered >> argument & 1:
                return False
            numbered, taken, copied = numbered | (copied >= ARGUMENT) << argument, taken + 1, copied % ARGUMENT
        balance += copied
    all_numbered = numbered == (2 << taken) - 2
    return taken == unnumbered and (not numbered or all_numbered) and (reviewed or not balance)


@inner
def _nth_ordered(flags: np.ndarray, n: int) -> int:
    for i, flag in enumerate(flags):
        n -= flag & ORDERED > 0
        if not n:
            return i
    return -1


@inner
def check_words(expected: Expectations, script: Script, query: Query, places: np.ndarray, row: np.ndarray) -> None:
    """Counts the words that a draft lacks or has without cause, such as a negation, and those that it repeats."""
    translations, sources = expected.translations, expected.sources
    for i, token in enumerate(query.tokens):
        for other in query.tokens[: i if query.flags[i] & CONTENT else 0]:
            row[f.REPEATED] -= other == token
        last = len(translations.rows.starts) - 1
        for k in range(translations.rows.starts[min(token, last)], translations.rows.starts[min(token + 1, last)]):
            present = query.copying[i] > 0.5
            for place in places:
                present |= script.folded[place] == translations.rows.values[k]
            row[f.MISSING] += translations.chances[k] ** 2 * (not present)
    for j, place in enumerate(places):
        for other in places[: j if script.flags[place] & CONTENT else 0]:
            row[f.REPEATED] += script.folded[other] == script.folded[place]
        word, last, share, present = script.words[place], len(sources.rows.starts) - 1, 0.0, place >= query.first_place
        for k in range(sources.rows.starts[min(word, last)], sources.rows.starts[min(word + 1, last)]):
            share += sources.chances[k]
            for token in query.tokens:
                present |= token == sources.rows.values[k]
        row[f.UNCAUSED] += min(share, 1) ** 2 * (not present and script.flags[place] & CONTENT > 0)
    row[f.REPEATED] = max(row[f.REPEATED], 0)


@inner
def judge_endings(model: LanguageModel, endings: np.ndarray, places: np.ndarray) -> float:
    state, total = BOUNDARY + 1, 0.0
    for place in places:
        if endings[place] != BOUNDARY:  # as it is for the first part of a compound
            state, log_chance, _ = step(model, state, endings[place])
            total += log_chance
    return total + step(model, state, BOUNDARY)[1]
