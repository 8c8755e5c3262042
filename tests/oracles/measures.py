"""Elita's 20 measures, written straight from their definitions. Texts are non-empty words with spaces between."""

from collections import Counter
from functools import cache
from math import sqrt


def edit_cost(a, b, gap):
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        old, row = row, [i]
        for j, y in enumerate(b, 1):
            row.append(min(old[j - 1] + (x != y), old[j] + gap, row[j - 1] + gap))
    return row[-1]


def best_local(a, b, worth, gap_cost):
    table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i, x in enumerate(a, 1):
        for j, y in enumerate(b, 1):
            down = (table[i - gap][j] - gap_cost(gap) for gap in range(1, i + 1))
            across = (table[i][j - gap] - gap_cost(gap) for gap in range(1, j + 1))
            table[i][j] = max(0, table[i - 1][j - 1] + worth(x, y), *down, *across)
    return max(map(max, table)) / min(len(a), len(b))


def smith_waterman(a, b):
    return best_local(a, b, lambda x, y: 1 if x == y else -2, lambda gap: gap / 2)


@cache
def gotoh(a, b):
    def worth(x, y):
        near = any({x.lower(), y.lower()} <= set(group) for group in ["dt", "gj", "lr", "mn", "bpv", "aeiou", ",."])
        return 5 if x == y else 3 if near else -3

    return best_local(a, b, worth, lambda gap: 4 + gap) / 5


def jaro(a, b):
    reach, ours, taken = max(max(len(a), len(b)) // 2 - 1, 0), [], []
    for i, x in enumerate(a):
        if free := [j for j, y in enumerate(b) if x == y and abs(i - j) <= reach and j not in taken]:
            ours.append(x)
            taken.append(free[0])
    c, t = len(ours), sum(x != b[j] for x, j in zip(ours, sorted(taken), strict=True)) // 2
    return (c / len(a) + c / len(b) + (c - t) / c) / 3 if c else float(a == b)


def with_prefix(score, a, b, most):
    return score + 0.1 * sum(a[:n] == b[:n] for n in range(1, min(len(a), len(b), most) + 1)) * (1 - score)


def jaro_winkler(a, b):
    return with_prefix(jaro(a, b), a, b, 6)


def linked(a, b, worths):
    """The worths that TagLink's greedy matching takes."""
    picks, rows, columns = [], set(), set()
    for i, j in sorted(worths, key=lambda cell: (-round(worths[cell], 11), cell)):
        dropped = j > i and any(a[i] == y and abs(i - k) < j - i for k, y in enumerate(b))
        if not dropped and i not in rows and j not in columns:
            picks.append(worths[i, j])
            rows.add(i)
            columns.add(j)
    return picks


@cache
def taglink_token(a, b):
    a, b = (b, a) if len(b) > len(a) else (a, b)
    cells = [(i, j) for i, x in enumerate(a) for j, y in enumerate(b) if x == y and abs(i - j) <= 3]
    picks = linked(a, b, {(i, j): 1 - 0.3 * abs(i - j) for i, j in cells})
    return with_prefix((sum(picks) / len(a) + sum(picks) / len(b)) / 2, a, b, 4), len(picks)


def taglink(a, b):
    letters, worths = min(len("".join(a)), len("".join(b))), {}
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            score, matched = taglink_token(x, y)
            worths[i, j] = score * (matched / letters + 1 / sqrt(len(a) * len(b))) / 2
    return 1 if a == b else sum(linked(a, b, worths))


def soundex(word):
    letters = [letter for letter in word.upper() if "A" <= letter <= "Z"]
    letters = letters[:24] if len(letters) > 25 else letters
    groups = ["AEIOUWH", "BPFV", "CSKGJQXZ", "DT", "L", "MN", "R"]
    tail = [next((str(n) for n, group in enumerate(groups) if letter in group), "Y") for letter in letters[1:]]
    kept = "".join(code for n, code in enumerate(tail) if code != "0" and tail[n - 1 : n] != [code])
    return f"{letters[0]}-{(kept + '0000')[:4]}" if letters else ""


def chapman(a, b):
    k = min(len(a), len(b))
    return sum(
        (1 / k + (k / 2 - i + 0.5) / k**2) * (jaro_winkler(soundex(x), soundex(y)) + smith_waterman(x, y)) / 2
        for i, (x, y) in enumerate(zip(a[::-1], b[::-1], strict=False), 1)
    )


def common(a, b):
    return (Counter(a) & Counter(b)).total()


def trigrams(text):
    return [f"##{text}##"[place : place + 3] for place in range(len(text) + 2)]


def euclidean(a, b):
    return 1 - sqrt(sum((a.count(word) - b.count(word)) ** 2 for word in {*a, *b})) / sqrt(len(a) ** 2 + len(b) ** 2)


OF_CHARACTERS = {
    "levenshtein": lambda a, b: 1 - edit_cost(a, b, 1) / max(len(a), len(b)),
    "needleman-wunsch": lambda a, b: 1 - edit_cost(a, b, 2) / (2 * max(len(a), len(b))),
    "smith-waterman": smith_waterman,
    "smith-waterman-gotoh": gotoh,
    "jaro": jaro,
    "jaro-winkler": jaro_winkler,
    "taglink-token": lambda a, b: taglink_token(a, b)[0],
    "q-grams": lambda a, b: 2 * common(trigrams(a), trigrams(b)) / (len(a) + len(b) + 4),
}
OF_WORDS = {
    "dice": lambda a, b: 2 * len({*a} & {*b}) / (len({*a}) + len({*b})),
    "cosine": lambda a, b: len({*a} & {*b}) / sqrt(len({*a}) * len({*b})),
    "euclidean": euclidean,
    "common-words": common,
    "adapted-levenshtein": lambda a, b: 1 - edit_cost(a, b, 1) / (2 * max(len(a), len(b))),
    "matching-coefficient": lambda a, b: sum(word in b for word in a) / max(len(a), len(b)),
    "block-distance": lambda a, b: 2 * common(a, b) / (len(a) + len(b)),
    "jaccard": lambda a, b: len({*a} & {*b}) / len({*a, *b}),
    "overlap-coefficient": lambda a, b: common(a, b) / min(len(a), len(b)),
    "monge-elkan": lambda a, b: sum(max(gotoh(x, y) for y in b) for x in a) / len(a),
    "chapman-ordered-name": chapman,
    "taglink": taglink,
}


def score(name, a, b):
    if not (a and b):
        return float(a == b and name != "common-words")
    return OF_CHARACTERS[name](a, b) if name in OF_CHARACTERS else OF_WORDS[name](a.split(), b.split())
