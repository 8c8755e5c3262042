"""Placeholders that a program fills in turn, and their forms that say which argument they take."""

import re

_SIZE = r"[-+#0', (]*\d*(?:\.\d*)?"
_PRINTF = re.compile(
    rf"%(?:#@\w+@|{_SIZE}(?:<PRI\w+>|[tT][a-zA-Z]|q[+#]?w?[a-zA-Z]|(?:hh|ll|I32|I64|[hlLjzw])?[a-gA-CE-GiopsSuxX@]))"
)
_BRACES = re.compile(r"\{(?:[.\[!:](?:[^{}]|\{\w+\})*)?\}")
# These cannot be numbered: they take further arguments, or are not printf's. %m and %n take no argument.
_OTHERS = re.compile(r"%[-+#0']*[\d.*]*(?:<pri\w+>|(?:hh|ll|[hljzt])?[a-lo-z])|\{[.\[!:].*\}", re.IGNORECASE)
_NUMBERED_PRINTF = re.compile(r"%([1-9][0-9]{0,3})\$(.+)")
_NUMBERED_BRACES = re.compile(r"\{([0-9]{1,4})((?:[.\[!:].*)?\})")


def is_ordered(token: str) -> bool:
    """Whether its place among the others decides which argument it takes. The token may be folded."""
    return token.startswith(("%", "{")) and any(form.fullmatch(token) for form in (_PRINTF, _BRACES, _OTHERS))


def numbered(token: str, position: int) -> str | None:
    """The form that takes this argument, counted from 1. None if there is none, or the token has a number or name."""
    if _PRINTF.fullmatch(token):
        return f"%{position}${token[1:]}"
    if _BRACES.fullmatch(token):
        return f"{{{position - 1}{token[1:]}"
    return None


def unnumbered(token: str) -> tuple[str, int]:
    """The inverse of `numbered`. Any other token comes back with position 0."""
    if found := _NUMBERED_PRINTF.fullmatch(token):
        return f"%{found[2]}", int(found[1])
    if found := _NUMBERED_BRACES.fullmatch(token):
        return f"{{{found[2]}", int(found[1]) + 1
    return token, 0
