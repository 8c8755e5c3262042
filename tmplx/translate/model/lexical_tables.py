"""What the corpus leads one to expect of each word, beyond its phrases."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import Ragged, grouped
from tmplx.templates.annotate.flags import CONTENT, SAME, Annotated, link_places
from tmplx.translate.model.spelling import EDGE, Forms
from tmplx.translate.model.token_table import FIRST_WORD, HEAD, Script

USUAL, POSSIBLE = 0.4, 0.02  # the shares of a word's uses from which a partner is expected, and no surprise
SHORTEST_PART = 3


class Partners(NamedTuple):
    """For each word, some others with a chance each."""

    rows: Ragged
    chances: np.ndarray


class Expectations(NamedTuple):
    translations: Partners  # by source word: the folded target words that it mostly has
    sources: Partners  # by word of the language model: the source words that it stands for
    modifiers: Partners  # by source word: the places of its forms as the first part of a compound, with log chances
    copying: np.ndarray  # the chance that a word stays as it is, by its surroundings


def expect(annotated: Annotated, script: Script, forms: Forms, surroundings: np.ndarray) -> tuple[Expectations, Script]:
    """Also gives the script with the first parts of compounds added, and their last parts marked."""
    i, j = link_places(annotated)
    tokens, flags = annotated.source.tokens, annotated.source.flags
    uses, word_uses = np.bincount(tokens), np.bincount(script.words)
    known = script.words[j] >= FIRST_WORD
    full = flags & CONTENT > 0
    copying = (np.bincount(surroundings[full], flags[full] & SAME > 0, 3) + np.array([0, 2, 2])) / (
        np.bincount(surroundings[full], None, 3) + 3
    )

    found, heads = _compound_parts(annotated, i, j, script.forms, forms.texts)
    parts = np.array([forms[form] for _, form in found], np.int32)
    words = np.array([word for word, _ in found], np.int64)
    by_word = grouped(np.arange(len(parts)), words, len(uses))
    modifiers = Partners(
        by_word._replace(values=by_word.values + len(script.forms)), np.log([*found.values()])[by_word.values]
    )
    is_head = np.array([form.lower() in heads for form in forms.texts], bool)[script.forms]
    blank = Script(*(np.zeros(len(parts), array.dtype) for array in script))
    expectations = Expectations(
        _partners(tokens[i], script.folded[j], uses, USUAL),
        _partners(script.words[j][known], tokens[i][known], word_uses, POSSIBLE),
        modifiers,
        copying,
    )
    script = script._replace(flags=script.flags & ~np.uint16(HEAD) | is_head * np.uint16(HEAD))
    return expectations, script.followed_by(blank._replace(written=parts, forms=parts, gaps=blank.gaps + EDGE))


def _partners(words: np.ndarray, others: np.ndarray, uses: np.ndarray, least: float) -> Partners:
    keys, counts = np.unique(words.astype(np.int64) << 32 | others, return_counts=True)
    chances = counts / (uses[keys >> 32] + 1)
    kept = chances >= least
    return Partners(grouped((keys[kept] & 0xFFFFFFFF).astype(np.int32), keys[kept] >> 32, len(uses)), chances[kept])


def _compound_parts(
    annotated: Annotated, i: np.ndarray, j: np.ndarray, forms: np.ndarray, texts: list[str]
) -> tuple[dict[tuple[int, str], float], set[str]]:
    """From table name → Tabellenname: the chance of Tabellen for table, the most frequent first; and the head name."""
    tokens, solid = annotated.source.tokens.astype(np.int64), annotated.source.flags & CONTENT > 0
    full = solid[i] & (annotated.target.flags[j] & CONTENT > 0)
    translations: dict[int, set[str]] = defaultdict(set)
    for key in _distinct(tokens[i[full]] << 32 | forms[j[full]]).tolist():
        translations[key >> 32].add(texts[key & 0xFFFFFFFF].lower())
    partner = np.full(len(tokens), -1)
    partner[i[full]] = j[full]
    firsts = np.flatnonzero(solid[:-1] & solid[1:])
    low, high = np.sort([partner[firsts], partner[firsts + 1]], axis=0)
    joint = ((low == high) | (low < 0)) & (high >= 0)

    found: Counter[tuple[int, str]] = Counter()
    heads = set()
    columns = tokens[firsts], tokens[firsts + 1], forms[high]
    for first, second, form in dict.fromkeys(zip(*(column[joint].tolist() for column in columns), strict=True)):
        word, known = texts[form], translations.get(second, ())
        cuts = range(SHORTEST_PART, len(word) - SHORTEST_PART + 1)
        if cut := max((cut for cut in cuts if word[cut:] in known), default=0):
            found[first, word[:cut]] += 1
            heads.add(word[cut:])
    company = np.bincount(_distinct(tokens[firsts] << 32 | tokens[firsts + 1]) >> 32)
    return {key: count / (company[key[0]] + 1) for key, count in found.most_common()}, heads


def _distinct(keys: np.ndarray) -> np.ndarray:
    return np.unique(keys, return_counts=True)[0]  # with counts it sorts, which is faster here than hashing
