"""What the corpus tells of single words, beyond its phrases."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged, grouped
from tmplx.templates.annotate.flags import CONTENT, HEAD, SAME, WEAK, Annotated, link_places
from tmplx.translate.model.spelling import EDGE, Forms
from tmplx.translate.model.token_table import FIRST_WORD, TokenTable

USUAL = 0.4  # the share of a source word's uses from which a translation is missed if it is absent
POSSIBLE = 0.02  # the share of a target word's uses from which a source word explains it; rarer links are noise
OFTEN_USED = 5  # uses, from which a lack of links is the word's own and not the aligner's
SHORTEST_CONSTITUENT = 3  # letters, of a compound; shorter ones would match endings
PRIOR_COPIES, PRIOR_USES = np.array([0, 2, 2]), 3  # by surroundings: a quoted or dotted word starts as a likely name


class ProbabilityTable(NamedTuple):
    """For each word, some others with a probability each."""

    rows: Ragged
    probabilities: np.ndarray


class LexicalTables(NamedTuple):
    translations: ProbabilityTable  # by source word: the folded target words that it mostly has
    sources: ProbabilityTable  # by word of the language model: the source words that it stands for
    modifiers: ProbabilityTable  # by source word: the places of its forms as the modifier of a compound
    renderings: ProbabilityTable  # by source word: the forms of the content words that it is linked to
    optional: np.ndarray  # for each source word, whether it mostly has none
    copying: np.ndarray  # the probability that a word stays as it is, by its surroundings


def lexical_tables(
    annotated: Annotated, table: TokenTable, forms: Forms, surroundings: np.ndarray
) -> tuple[LexicalTables, TokenTable]:
    """Also gives the token table with the modifiers of compounds added, and their heads flagged."""
    i, j = link_places(annotated)
    tokens, flags = annotated.source.tokens, annotated.source.flags
    uses, word_uses = np.bincount(tokens), np.bincount(table.words)
    known = table.words[j] >= FIRST_WORD
    content = flags & CONTENT > 0
    copies = np.bincount(surroundings[content], flags[content] & SAME > 0, len(PRIOR_COPIES))
    copying = (copies + PRIOR_COPIES) / (np.bincount(surroundings[content], None, len(PRIOR_COPIES)) + PRIOR_USES)

    found, heads = _split_compounds(annotated, i, j, table.forms, forms.texts)
    modifier_forms = np.array([forms[form] for _, form in found], np.int32)
    words = np.array([word for word, _ in found], np.int64)
    by_word = grouped(np.arange(len(modifier_forms)), words, len(uses))
    modifiers = ProbabilityTable(
        by_word._replace(values=by_word.values + len(table.forms)), np.array([*found.values()])[by_word.values]
    )
    is_head = np.array([form.lower() in heads for form in forms.texts], bool)[table.forms]
    blank = TokenTable(*(np.zeros(len(modifier_forms), array.dtype) for array in table))
    telling = annotated.target.flags[j] & WEAK == 0
    renderings = _frequent(tokens[i][telling], table.forms[j][telling], uses, POSSIBLE / 2)
    lexical = LexicalTables(
        _frequent(tokens[i], table.folded[j], uses, USUAL),
        _frequent(table.words[j][known], tokens[i][known], word_uses, POSSIBLE),
        modifiers,
        renderings,
        (uses >= OFTEN_USED) & (np.bincount(renderings.rows.owners, renderings.probabilities, len(uses)) < 0.5),
        copying,
    )
    table = table._replace(flags=table.flags | is_head * HEAD)
    return lexical, table.followed_by(
        blank._replace(written=modifier_forms, forms=modifier_forms, spaces=blank.spaces + EDGE)
    )


def _frequent(words: np.ndarray, others: np.ndarray, uses: np.ndarray, least: float) -> ProbabilityTable:
    keys, counts = np.unique(words.astype(np.int64) << 32 | others, return_counts=True)
    probabilities = counts / (uses[keys >> 32] + 1)
    kept = probabilities >= least
    return ProbabilityTable(
        grouped((keys[kept] & 0xFFFFFFFF).astype(np.int32), keys[kept] >> 32, len(uses)), probabilities[kept]
    )


def _split_compounds(
    annotated: Annotated, i: np.ndarray, j: np.ndarray, forms: np.ndarray, texts: list[str]
) -> tuple[dict[tuple[int, str], float], set[str]]:
    """From table name → Tabellenname: P(Tabellen | table), the most frequent first; and the head, name."""
    tokens, is_content = annotated.source.tokens.astype(np.int64), annotated.source.flags & CONTENT > 0
    content = is_content[i] & (annotated.target.flags[j] & CONTENT > 0)
    translations: dict[int, set[str]] = defaultdict(set)
    for key in _distinct(tokens[i[content]] << 32 | forms[j[content]]).tolist():
        translations[key >> 32].add(texts[key & 0xFFFFFFFF].lower())
    partner = np.full(len(tokens), -1)
    partner[i[content]] = j[content]
    firsts = np.flatnonzero(is_content[:-1] & is_content[1:])
    low, high = np.sort([partner[firsts], partner[firsts + 1]], axis=0)
    joint = ((low == high) | (low < 0)) & (high >= 0)

    found: Counter[tuple[int, str]] = Counter()
    heads = set()
    columns = tokens[firsts], tokens[firsts + 1], forms[high]
    for first, second, form in dict.fromkeys(zip(*(column[joint].tolist() for column in columns), strict=True)):
        word, known = texts[form], translations.get(second, ())
        cuts = range(SHORTEST_CONSTITUENT, len(word) - SHORTEST_CONSTITUENT + 1)
        if cut := max((cut for cut in cuts if word[cut:] in known), default=0):
            found[first, word[:cut]] += 1
            heads.add(word[cut:])
    followers = np.bincount(_distinct(tokens[firsts] << 32 | tokens[firsts + 1]) >> 32)
    return {key: count / (followers[key[0]] + 1) for key, count in found.most_common()}, heads


def _distinct(keys: np.ndarray) -> np.ndarray:
    return np.unique(keys, return_counts=True)[0]  # with counts it sorts, which is faster here than hashing
