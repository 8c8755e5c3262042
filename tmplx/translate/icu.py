"""The choices of ICU messages and of Fluent: finding their branches, so that all else can stay as it was written."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tmplx.corpus.pair import Pair

DEEPEST = 12  # choices within choices

_ICU = re.compile(r"\{\s*([\w.-]+)\s*,\s*(plural|selectordinal|select)\s*,(?:\s*offset:\s*\d+)?")
_ICU_KEY = re.compile(r"\s*(=-?[\d.]+|[\w-]+)\s*\{")
_FLUENT = re.compile(r"\{\s*(\$[\w-]+|(?:[A-Z_]+|-[\w.-]+)(?:\([^{}\n]{0,200}\))?)\s*(->)")
_FLUENT_KEY = re.compile(r"\s*\*?\[ *([\w.-]+) *\] *")
_ANY = re.compile(f"{_ICU.pattern}|{_FLUENT.pattern}")
_STAND_IN = re.compile(r"\{choice\d+\}")
_END = re.compile(r"\s*\}")
# An apostrophe quotes only if syntax follows it.
_ICU_SYNTAX = re.compile(r"''|'[{}#|](?:[^']|'')*+'|[{}]")
_FLUENT_SYNTAX = re.compile(r'\{ *"[^"\n]{0,20}" *\}|[{}]|\r?\n[ \t]*(?=\*?\[|\})')
_CATEGORIES = "zero", "one", "two", "few", "many", "other"
FLUENT = "->"


class Choice(NamedTuple):
    name: str
    kind: str  # plural, selectordinal, select or FLUENT
    keys: list[str]
    branches: list["Frame"]
    syntax: list[str]  # before each branch, and after the last


class Frame(NamedTuple):
    """A message or a branch, with a placeholder standing in for each of its choices."""

    text: str
    choices: dict[str, Choice]
    counted: bool = False  # whether # stands for a number in it

    def frames(self) -> Iterator["Frame"]:
        yield self
        for choice in self.choices.values():
            for branch in choice.branches:
                yield from branch.frames()


def parse(text: str) -> Frame | None:
    """None unless the text has a choice, and is well formed."""
    if "{" not in text or not (first := _ANY.search(text)) or _STAND_IN.search(text):
        return None
    try:
        frame, end = _frame(text, 0, _ICU_SYNTAX if first[2] else _FLUENT_SYNTAX, False, 0)
    except ValueError:
        return None
    return frame if end == len(text) and frame.choices else None


def _frame(text: str, begin: int, syntax: re.Pattern[str], counted: bool, depth: int) -> tuple[Frame, int]:
    """Reads up to the end of the text or of the branch, and says where that is."""
    pieces, choices, place, braces = [], dict[str, Choice](), begin, 0
    while found := syntax.search(text, place):
        place = found.end()
        if found[0] == "{" and (head := (_ICU if syntax is _ICU_SYNTAX else _FLUENT).match(text, found.start())):
            name = f"{{choice{len(choices) + 1}}}"
            choices[name], place = _choice(text, head, counted, depth + 1)
            pieces += [text[begin : found.start()], name]
            begin = place
        elif not braces and (found[0] == "}" or (depth and found[0].isspace())):
            break
        else:
            braces += (found[0] == "{") - (found[0] == "}")
    end = found.start() if found else len(text)
    return Frame("".join(pieces) + text[begin:end], choices, counted), end


def _choice(text: str, head: re.Match[str], counted: bool, depth: int) -> tuple[Choice, int]:
    choice, done, place = Choice(head[1], head[2], [], [], []), head.start(), head.end()
    fluent, counted = choice.kind == FLUENT, counted or choice.kind in ("plural", "selectordinal")
    while depth <= DEEPEST and (key := (_FLUENT_KEY if fluent else _ICU_KEY).match(text, place)):
        choice.keys.append(key[1])
        choice.syntax.append(text[done : key.end()])
        branch, done = _frame(text, key.end(), _FLUENT_SYNTAX if fluent else _ICU_SYNTAX, counted, depth)
        choice.branches.append(branch)
        place = done + (not fluent)
    if not choice.keys or not (end := _END.match(text, place)):
        raise ValueError("a choice has no branch, or no end")
    choice.syntax.append(text[done : end.end()])
    return choice, end.end()


def written(choice: Choice, branches: Sequence[str]) -> str:
    return "".join(syntax + branch for syntax, branch in zip(choice.syntax, [*branches, ""], strict=True))


def branch_pairs(pair: Pair) -> Iterator[Pair]:
    """The texts around and within the choices of a stored pair, wherever both sides have the same name and key."""
    if (source := parse(pair.source)) and (target := parse(pair.target)):
        for left, right in _paired(source, target):
            if left.strip() and right.strip():
                yield pair._replace(source=left.strip(), target=right.strip())


def _paired(source: Frame, target: Frame) -> Iterator[tuple[str, str]]:
    ours, theirs = ({each[:2]: name for name, each in frame.choices.items()} for frame in (source, target))
    if ours.keys() != theirs.keys() or not len(ours) == len(source.choices) == len(target.choices):
        return
    names = {theirs[key]: ours[key] for key in ours}
    yield source.text, _STAND_IN.sub(lambda name: names[name[0]], target.text)
    for key, name in ours.items():
        left, right = source.choices[name], target.choices[theirs[key]]
        branches = dict(zip(right.keys, right.branches, strict=True))
        for label, branch in zip(left.keys, left.branches, strict=True):
            if label in branches:
                yield from _paired(branch, branches[label])


def missing_categories(choice: Choice, language: str) -> list[str]:
    """Those that a language needs for everyday whole numbers, and a plural has no branch for."""
    from babel import Locale, UnknownLocaleError

    if choice.kind == "select" or (choice.kind == FLUENT and "other" not in choice.keys):
        return []
    if choice.kind == FLUENT and not all(key.isdigit() or key in _CATEGORIES for key in choice.keys):
        return []
    try:
        locale = Locale.parse(re.split("[-_@]", language)[0])
    except (ValueError, UnknownLocaleError):
        return []
    rule = locale.ordinal_form if choice.kind == "selectordinal" else locale.plural_form
    needed = {
        rule(number) for number in range(200) if f"={number}" not in choice.keys and str(number) not in choice.keys
    }
    return [category for category in _CATEGORIES if category in needed and category not in choice.keys]
