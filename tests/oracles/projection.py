"""What a valid template is, and the one that plain inputs must give.

A pair is the flags of its two sides and its links. A side of a template is its slots: begin, end and symbol.
"""

from collections import Counter
from itertools import groupby, pairwise

from tmplx.templates.annotate.flags import CLOSES, CONTENT, OPENS, SAME, TYPE_FLAGS, UNIT, WEAK
from tmplx.templates.generalise.projection import VARIABLES
from tmplx.templates.pattern import FREE
from tmplx.templates.symbols import symbol_for, type_of, variable_of


def holders(flags, slots):
    """For each token, the symbol of its variable, or 0."""
    return [next((symbol for begin, end, symbol in slots if begin <= k < end), 0) for k in range(len(flags))]


def is_balanced(flags):
    depths = [sum(bool(flag & OPENS) - bool(flag & CLOSES) for flag in flags[:end]) for end in range(len(flags) + 1)]
    return min(depths) == depths[-1] == 0


def broken_rules(pair, template):
    *flags, links = pair
    sides = list(zip(flags, template, strict=True))
    source, target = (holders(*side) for side in sides)
    variables = list(dict.fromkeys(filter(None, source)))
    fixed = [
        [flag for flag, symbol in zip(own, holders(own, slots), strict=True) if not symbol] for own, slots in sides
    ]
    fillers = [(own[begin:end], type_of(symbol)) for own, slots in sides for begin, end, symbol in slots]
    extra_slots = sum(count - 1 for slots in template for count in Counter(slot[2] for slot in slots).values())
    rules = {
        "slots ascend": all(a[0] < a[1] <= b[0] < b[1] for slots in template for a, b in pairwise(slots)),
        "variables count from 1": list(map(variable_of, variables)) == list(range(1, len(variables) + 1)) != [],
        "both sides have the same variables": set(source) == set(target),
        "few variables are free": sum(type_of(symbol) == FREE for symbol in variables) <= VARIABLES,
        "at most one is split": extra_slots <= 1,
        "a content word is fixed": all(any(flag & CONTENT for flag in own) for own in fixed),
        "no unit is fixed": not any(flag & UNIT for own in fixed for flag in own),
        "a typed variable holds one unit": all(
            len(own) == 1 and own[0] & TYPE_FLAGS[type] for own, type in fillers if type != FREE
        ),
        "brackets stay in pairs": all(is_balanced(own) for own, _ in fillers),
        "links stay within a variable or the fixed text": all(
            source[i] == target[j] for i, j in links if not (flags[0][i] | flags[1][j]) & WEAK
        ),
    }
    return [rule for rule, holds in rules.items() if not holds]


def runs(labels):
    """Of equal labels other than 0."""
    groups = [(label, [k for k, _ in run]) for label, run in groupby(enumerate(labels), lambda each: each[1])]
    return [(places[0], places[-1] + 1, label) for label, places in groups if label]


def project(pair, varying):
    """For content words and units that are linked one to one. The result may break the rules.

    Each run of varying tokens is a variable, and so is each other unit. One that holds only a unit has its type.
    """
    flags, _, links = pair
    units = [(i, i + 1) for i, flag in enumerate(flags) if flag & UNIT and flag & SAME and not varying[i]]
    source = []
    for number, (begin, end) in enumerate(sorted(units + [run[:2] for run in runs(varying)]), 1):
        type = TYPE_FLAGS.index(flags[begin] & UNIT) if end - begin == 1 else FREE
        source.append((begin, end, symbol_for(number, type)))
    symbols = holders(flags, source)
    return source, runs([symbols[i] for i, _ in sorted(links, key=lambda link: link[1])])
