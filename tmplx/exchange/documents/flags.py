"""The format flags of a PO entry, such as `c-format`, and whether a translation suits them.

What passes here passes `msgfmt -c`. For the rarer languages this is stricter than that.
"""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from string import Formatter
from typing import NamedTuple

Arguments = set[tuple[int | str, str]]
"""The number or name of each argument that a text uses, with how it does."""

WHOLE = ""  # in place of a name: a fact about the whole text, which no plural form may leave out
UNNUMBERED_FIELD = re.compile(r"\{[}:!.\[]")


class Syntax(NamedTuple):
    arguments: Callable[[str], Arguments]  # raises ValueError for a text that is not valid
    reorders: bool = True  # whether `%2$s` or `{1}` may stand for an unnumbered placeholder
    may_omit: bool = True  # whether a plural form for a few numbers may leave arguments out


def format_flags(flags: Iterable[str]) -> list[str]:
    """msgfmt checks a `possible-c-format` too."""
    formats = (flag for flag in flags if flag.endswith("-format") and not flag.startswith(("no-", "impossible-")))
    return [flag.removeprefix("possible-") for flag in formats]


def keeps_order(flags: Iterable[str]) -> bool:
    return not all(SYNTAXES.get(flag, UNKNOWN).reorders for flag in flags)


def suits(flag: str, source: str, target: str, strict: bool = True) -> bool:
    """Unless `strict`, the target may leave arguments out, as "one file" does."""
    syntax = SYNTAXES.get(flag, UNKNOWN)
    try:
        wanted = syntax.arguments(source)
    except ValueError:
        syntax, wanted = UNKNOWN, _verbatim(source)
    try:
        found = syntax.arguments(target)
    except ValueError:
        return False
    if flag == "python-brace-format" and UNNUMBERED_FIELD.search(target) and not UNNUMBERED_FIELD.search(source):
        return False  # Python would take `{}` for `{0}`, but msgfmt does not
    if syntax.may_omit and not strict:
        used = {WHOLE, *(key for key, _ in found)}
        wanted = {(key, how) for key, how in wanted if key in used}
    return found == wanted


def uses_all(flags: Iterable[str], source: str, other: str) -> bool:
    """Whether `other` has all placeholders of `source`."""
    return all(suits(flag, source, other) for flag in list(flags) or [""])


def _verbatim(text: str) -> Arguments:
    return set(enumerate(re.findall(r"%\|[^|]*\||%\d+%|%(?:\(\w+\)|[^a-zA-Z%\s]*)[a-zA-Z%]?|\{[^{}]*\}|[{}]", text)))


def _lisp(text: str) -> Arguments:
    return set(enumerate(re.findall(r"(?s)~(?:[-+\d,#v:@]|'.)*.?", text.lower())))


_NUMBER = r"(?:(?P<key>[1-9]\d{0,8})\$)?"
_SIZES = r"(?P<width>\*(?:[1-9]\d{0,8}\$)?|\d+)?(?P<precision>\.(?:\*(?:[1-9]\d{0,8}\$)?|\d*))?"
_C_TYPES = r"(?:hh|ll|[hlLqjzZt])?[diouxXeEfFgGaAcspnCS{}]|<PRI[diouxX](?:MAX|PTR|(?:LEAST|FAST)?(?:8|16|32|64))>"
_SAME_TYPE = str.maketrans("ioxXeEFgGaA", "duuufffffff")


def _printf(body: str, bare: str = "%", key: str = _NUMBER, gaps: bool = False) -> Callable[[str], Arguments]:
    """`body` follows the number of a directive, and `bare` takes no argument. A `type` is all that must agree."""
    directive = re.compile(rf"%(?:(?P<bare>{bare})|{key}(?P<body>{body}))?")

    def arguments(text: str) -> Arguments:
        uses: list[tuple[str | None, str]] = []
        for found in directive.finditer(text):
            parts = found.groupdict()
            if parts["body"]:
                sizes = (parts.get(name) or "" for name in ("width", "precision"))
                uses += [(size.strip(".*$") or None, "d") for size in sizes if "*" in size]
                how = parts["type"].translate(_SAME_TYPE) if "type" in parts else re.sub(r"\d+\$?", "", parts["body"])
                uses.append((parts.get("key"), how))
            elif not parts["bare"]:
                raise ValueError(text)
        return _keyed(uses, 1, gaps)

    return arguments


def _keyed(uses: list[tuple[str | None, str]], first: int, gaps: bool) -> Arguments:
    """Arguments are all numbered or none."""
    if not any(key for key, _ in uses):
        return {(number, how) for number, (_, how) in enumerate(uses, first)}
    if not all(key for key, _ in uses):
        raise ValueError(uses)
    found: Arguments = {(int(key) if key.isdecimal() else key, how) for key, how in uses if key}
    numbers = {key for key, _ in found if isinstance(key, int)}
    if not gaps and numbers != set(range(first, first + len(numbers))):
        raise ValueError(uses)
    return found


_python_directives = _printf(
    rf"[-+ #0]*{_SIZES}[hlL]?(?P<type>[diouxXeEfgGcsr])", key=r"(?P<key>\([^()]*\))?", gaps=True
)


def _python(text: str) -> Arguments:
    """`%` raises an error if a tuple has more values than the text uses, so they count as one argument."""
    found = _python_directives(text)
    if found and all(isinstance(key, str) for key, _ in found):
        return found
    return {(WHOLE, "".join(how for _, how in sorted(found)))} if found else found


def _python_braces(text: str) -> Arguments:
    """msgfmt takes a field's format to be part of its name."""
    numbers, found, automatic = count(), Arguments(), set()
    for _, name, form, conversion in Formatter().parse(text):
        if name is not None:
            if not name[:1].isidentifier():
                automatic.add(not name[:1].isdigit())
            key = f"{next(numbers)}{name}" if name[:1] in ".[" else name
            found.add((key, f"{conversion}{form}"))
    if len(automatic) > 1:
        raise ValueError(text)
    return found


def _tokens(pattern: str, text: str) -> Arguments:
    """The pattern's first group is an argument, and its second is what may not stand."""
    found = list(re.finditer(pattern, text))
    if any(each.lastindex == 2 for each in found):
        raise ValueError(text)
    return {(each[1].strip("${}"), "") for each in found if each[1]}


def _java(text: str) -> Arguments:
    """An apostrophe quotes what follows it, placeholders too."""
    text = re.sub(r"'[^']*(?:'|\Z)", "", text)
    found = Arguments()
    while inner := re.search(r"\{(\d{1,9})(,choice(?=,)|,[^{}]*|(?=\}))[^{}]*\}", text):
        found.add((int(inner[1]), inner[2]))
        text = text[: inner.start()] + text[inner.end() :]
    if "{" in text or "}" in text:
        raise ValueError(text)
    return found


def _kde(text: str) -> Arguments:
    found = _tokens(r"%([1-9]\d{0,8})", text)
    if max((int(key) for key, _ in found), default=0) > len(found) + 1:
        raise ValueError(text)
    return found


def _kuit(text: str) -> Arguments:
    """Its tags must stay well nested, which they do in the source's order."""
    return _kde(text) | {(WHOLE, "".join(re.findall(r"<[^<>]*>|[<>]", text)))}


def _ruby(text: str) -> Arguments:
    named = r"%%|(%\{\w+\}|%<\w+>[-+ #0-9.]*[a-zA-Z])"
    return _tokens(named, text) | _PRINTF(re.sub(named, "", text))


def _boost(text: str) -> Arguments:
    return _PRINTF(re.sub(r"%%|%([1-9]\d*)%", lambda found: f"%{found[1]}$s" if found[1] else "", text))


def _gcc(text: str) -> Arguments:
    return _GCC(text) | {(WHOLE, str("%m" in text.replace("%%", "")))}


def _c(more: str) -> Syntax:
    return Syntax(_printf(rf"[-+ #0'I]*{_SIZES}(?P<type>{_C_TYPES.format(more)})", "[%m]"))


_PRINTF = _printf(rf"[-+ #0,(']*{_SIZES}(?:ll|[hlLq]|[tT](?=[a-zA-Z]))?[a-zA-Z]", gaps=True)
_UNNUMBERED = _printf(rf"[-+ #0]*{_SIZES}l?[a-zA-Z]", key="")
_GCC = _printf(r"[q+#lw]*(?P<precision>\.\*(?:\d\$)?|\.\d+)?[a-zA-Z@]", "[%<>'m]")
_DIGITS = Syntax(partial(_tokens, r"%%|%([1-9])|(%)"))

UNKNOWN = Syntax(_verbatim, reorders=False, may_omit=False)
SYNTAXES = {
    "c-format": _c(""),
    "objc-format": _c("@"),
    "python-format": Syntax(_python, reorders=False),
    "python-brace-format": Syntax(_python_braces),
    "java-format": Syntax(_java),
    "java-printf-format": Syntax(_printf(rf"[-+ #0,(]*{_SIZES}[tT]?[a-zA-Z]", "[%n]", gaps=True)),
    "csharp-format": Syntax(partial(_tokens, r"\{\{|\}\}|\{(\d+)(?:,-?\d+)?(?::[^{}]*)?\}|([{}])")),
    **dict.fromkeys(["awk-format", "librep-format", "perl-format", "php-format", "tcl-format"], Syntax(_PRINTF)),
    "ruby-format": Syntax(_ruby, may_omit=False),
    "boost-format": Syntax(_boost, may_omit=False),
    "gcc-internal-format": Syntax(_gcc),
    **dict.fromkeys(["elisp-format", "gfc-internal-format", "javascript-format"], Syntax(_UNNUMBERED, reorders=False)),
    "lua-format": Syntax(_UNNUMBERED, reorders=False, may_omit=False),
    **dict.fromkeys(["lisp-format", "scheme-format"], Syntax(_lisp, reorders=False, may_omit=False)),
    "sh-format": Syntax(partial(_tokens, r"(?a)(\$[a-zA-Z_]\w*|\$\{[a-zA-Z_]\w*\})|(\$)")),
    "perl-brace-format": Syntax(partial(_tokens, r"(?a)\{([a-zA-Z_]\w*)\}")),
    "qt-format": Syntax(partial(_tokens, r"%(L?\d\d?)"), may_omit=False),
    "qt-plural-format": Syntax(partial(_tokens, r"%L?(n)")),
    "kde-format": Syntax(_kde),
    "kde-kuit-format": Syntax(_kuit),
    "smalltalk-format": _DIGITS,
    "ycp-format": _DIGITS,
}
