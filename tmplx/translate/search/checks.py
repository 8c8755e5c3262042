"""What can be told of a hypothesis only as a whole."""

import numpy as np

from tmplx.compute.jit import inner
from tmplx.templates.annotate.flags import CONTENT, ORDERED, Side
from tmplx.translate.model.language_model import BOUNDARY, START, LanguageModel, step
from tmplx.translate.model.lexical_tables import LexicalTables, ProbabilityTable
from tmplx.translate.model.queries import LIKELY_NAME, Query
from tmplx.translate.model.token_table import ARGUMENT, TokenTable
from tmplx.translate.search import features as f
from tmplx.translate.search.fuzzy_match import LEAST_SIMILARITY
from tmplx.translate.search.nbest import NBest
from tmplx.translate.search.skeletons import NONE

ROLE_BITS, MOST_ROLES = 4, 15  # so that those of a hypothesis fit in one number
CLOSE, CLOSEST = 0.1, 3  # fuzzy matches that are so little worse than the best are as good a start, up to this many
EDITS_PER_EDIT = 1.5  # in a target, for one in its source: an ending or an article mostly changes too


@inner
def keeps_copies(table: TokenTable, query: Query, places: np.ndarray) -> bool:
    """Whether each number and each placeholder that is not ORDERED stands as often as in the source."""
    balance, ordered = 0, False
    for i, flag in enumerate(query.flags):
        balance -= 0 if flag & ORDERED else table.copy_keys[query.first_place + i]
        ordered |= flag & ORDERED > 0
    for place in places:
        balance += 0 if _takes_argument(table, place, ordered) else table.copy_keys[place]
    return not balance


@inner
def _takes_argument(table: TokenTable, place: int, ordered: bool) -> bool:
    return table.flags[place] & ORDERED > 0 or (ordered and table.copy_keys[place] >= ARGUMENT)


@inner
def find_roles(table: TokenTable, query: Query, pieces: np.ndarray, taken: np.ndarray) -> int:
    """The argument of each ORDERED placeholder in turn, in ROLE_BITS each; 0 if none needs a number; or NONE.

    It is NONE unless each placeholder stands once, and can take its own argument there. `taken` is workspace.
    """
    total, movable = 0, True
    for i, flag in enumerate(query.flags):
        taken[i], total = 0 if flag & ORDERED else NONE, total + (flag & ORDERED > 0)
        movable &= query.movable[i] or not flag & ORDERED
    count = roles = 0
    moved = False
    for known in (True, False):  # fixed text gets the arguments that the rest leaves
        count = 0
        for piece in pieces:
            for place in range(piece.first, piece.stop):
                if _takes_argument(table, place, total > 0):
                    count += 1
                    number, key = divmod(table.copy_keys[place], ARGUMENT)
                    if known == (number > 0 or piece.end > 0):
                        i, role = _free_argument(query.flags, taken, piece.begin, number)
                        if i == NONE or table.copy_keys[query.first_place + i] != key:
                            return NONE
                        taken[i], moved = 1, moved or number > 0 or role != count
                        roles |= role << ROLE_BITS * (min(count, MOST_ROLES) - 1)
    if count != total or (moved and not (movable and total <= MOST_ROLES)):
        return NONE
    return roles * moved


@inner
def _free_argument(flags: np.ndarray, taken: np.ndarray, begin: int, number: int) -> tuple[int, int]:
    """The token and number of the argument that has this `number`, or else of the first from token `begin` on."""
    role = 0
    for i, flag in enumerate(flags):
        role += flag & ORDERED > 0
        if not taken[i] and (role == number if number else i >= begin):
            return i, role
    return NONE, 0


@inner
def measure_departure(
    target: Side, folded: np.ndarray, matches: np.ndarray, length: int, words: np.ndarray, nbest: NBest, row: np.ndarray
) -> None:
    """How far the folded `words` of a hypothesis are from the closest matches, for a sentence of this `length`."""
    weights = 0.0
    for match in matches[:CLOSEST]:
        weight = 1 - (matches[0].similarity - match.similarity) / CLOSE
        if weight > 0 and match.similarity >= LEAST_SIMILARITY:
            stored = folded[target.starts[match.segment] : target.starts[match.segment + 1]]
            edits, expected = edit_distance(stored, words, nbest.distances), (1 - match.similarity) * length
            row[f.DISTANCE] += weight * edits * match.similarity**3
            row[f.DEPARTURE] += weight * max(edits - EDITS_PER_EDIT * expected, 0) * match.similarity**3
            weights += weight
    row[f.DISTANCE] /= max(weights, 1)
    row[f.DEPARTURE] /= max(weights, 1)


@inner
def edit_distance(one: np.ndarray, other: np.ndarray, row: np.ndarray) -> int:
    """Levenshtein's. `row` is workspace, longer than `other`."""
    for k in range(len(other) + 1):
        row[k] = k
    for token in one:
        diagonal, row[0] = row[0], row[0] + 1
        for k in range(len(other)):
            diagonal, row[k + 1] = row[k + 1], min(row[k + 1] + 1, row[k] + 1, diagonal + (token != other[k]))
    return row[len(other)]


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
