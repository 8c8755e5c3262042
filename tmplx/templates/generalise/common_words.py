"""The words that one sentence shares with another."""

import numpy as np

from tmplx.compute.jit import inner
from tmplx.templates.annotate.flags import PUNCT, WEAK

ABSENT, MOVED = -1, -2


@inner
def _worth(own: np.ndarray, flags: np.ndarray, other: np.ndarray, i: int, k: int) -> int:
    continues = own[i - 1] == other[k - 1] if i and k else i == k
    ends = i == len(own) - 1 and k == len(other) - 1
    return (2 if flags[i] & PUNCT else 3 if flags[i] & WEAK else 6) + continues + ends


@inner
def match_words(own: np.ndarray, flags: np.ndarray, other: np.ndarray, table: np.ndarray, partners: np.ndarray) -> None:
    """Gives each token its position in `other`, by a longest common subsequence that favours runs and content words.

    A content word that `other` has in another place is MOVED, and any other token ABSENT.
    """
    width = len(other) + 1
    table[:width] = 0
    for i in range(len(own)):
        above, row = table[i * width :], table[(i + 1) * width :]
        row[0] = best = 0
        for k in range(len(other)):
            best = max(best, above[k + 1])
            if own[i] == other[k]:
                best = max(best, above[k] + _worth(own, flags, other, i, k))
            row[k + 1] = best

    partners[: len(own)] = ABSENT
    i, k = len(own), len(other)
    while i and k:
        # Of equal choices the later word is taken, since an article belongs to what follows it.
        gain = table[i * width + k] - table[(i - 1) * width + k - 1]
        if own[i - 1] == other[k - 1] and gain == _worth(own, flags, other, i - 1, k - 1):
            i, k = i - 1, k - 1
            partners[i] = k
        elif table[i * width + k] == table[i * width + k - 1]:
            k -= 1
        else:
            i -= 1

    taken = table[:width]  # all 0
    for i in range(len(own)):
        if partners[i] >= 0:
            taken[partners[i]] = 1
    for i in range(len(own)):
        if partners[i] == ABSENT and not flags[i] & WEAK:
            for k in range(len(other)):
                if own[i] == other[k] and not taken[k]:
                    partners[i], taken[k] = MOVED, 1
                    break


@inner
def has_word(sentence: np.ndarray, word: int) -> bool:
    found = False
    for token in sentence:
        found |= token == word
    return found
