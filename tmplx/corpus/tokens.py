"""What a token is."""

import re
import unicodedata
from functools import cache

import regex

PUNCTUATION, WORD, NUMBER, PLACEHOLDER = range(4)
"""The kinds of token. URLs, tags, code and command-line options are placeholders too: a translation copies them."""

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"[[\w\xad]--[{_UNSPACED}\p{{Katakana}}]]"
_WIDTH = r"(?:\d++|\*(?:\d+\$)?)"
_MEASURE = r"(?:[mnuµ]s|secs?|min|p[xt]|[mck]m|[kmg]b|dpi|fps|bits?|bytes?|th|st|nd|rd)(?!\w)"
_PRINTF = rf"""
    %(?:\d+\$)? (?:\#@\w+@ | [-+\#0']*+ {_WIDTH}? (?:\.{_WIDTH})? <PRI\w+>)       # Apple's plurals, and <inttypes.h>
  | %(?:\d+\$|<)? [-\#]?\d*+ [tT][a-zA-Z](?!\w) | %L(?:\d\d?|n)(?!\w)             # Java's dates, and Qt
  | %(?:\d+\$|\([\w.-]+\)|<\w+>)? [-+\#0']*+ {_WIDTH}? (?:\.{_WIDTH}?+(?<!%\.))? (?:hh|ll|I32|I64|[hlLjztw])?
    (?:q[+\#]?w?[a-zA-Z] | [diouxXeEfFgGcspm@]) (?:(?!\p{{Ll}}{{2}})|(?={_MEASURE}))  # %dms, but not "50%ige"
  | %(?:\([\w.-]+\)|<\w+>) [-+\#0]*+ \d*+ (?:\.\d+)? [a-zA-Z]
  | (?<!\d)%(?:\d+\$)? (?:[-+\#0]*+\d*+\.\d+[fs] | [,(<][-+,(0]*+\d*+(?:\.\d+)?[dfs](?!\w) | -\d+[abrABCS](?!\w))
"""
# A dash also stands before ordinary words, as in "Eingabedateien und -ordner", so an option must look like none.
_OPTION = r"""
    [a-zA-Z] | [a-z]++[A-Z0-9][a-zA-Z0-9_]*+ | [A-Z][0-9]++ | O(?:[sgz]|fast) | D[A-Z0-9_]{3,}+
  | [b-df-hj-np-tv-xz]{2,6} | [fmW][a-z]++(?:-[a-z0-9]++)++
  | W(?:all|extra|error|un(?:used|def|init)[a-z]*+|[b-df-gj-np-qs-tv][a-z]*+)
"""
# In these two, \w leaves out the scripts that are written without spaces, or a token would run on into the sentence.
_PLACEHOLDER = rf"""
    %(?!I(?:32|64)[diuxX]) (?:[A-Z][A-Z0-9_]{{2,}}+ | [a-zA-Z]\w{{3,}}+(?=%(?![\w%]))) (?:%(?![\w%]))?  # %NAME, %name%
  | (?=%)(?:{_PRINTF})
  | (?<!\d)%(?:\d+\$)?s | %(?:\d+\$)?[a-zA-Z](?!\w) | %\d+(?:%(?![\w%]))? | %%
  | \{{\{{[\w.]+\}}\}} | [%$]?\{{[\w.]*+(?:\[\w+\][\w.]*+)*+(?:[:!,](?:[^{{}}\s]|\{{\w*\}}){{0,80}}+)?\}}
  | \$\(\w+\) | \$[a-zA-Z_]\w*(?:\$(?!\w))? | \$\d(?![.,]?\d)
  | </?\d+/?> | </?[a-zA-Z][\w:-]*/?> | &(?:\#\d+|\#x\p{{AHex}}+|[a-zA-Z]{{2,8}});
  | (?:(?:https?|ftp|file)://|www\.)[\w!\#-;=?-~]*[\w/]
  | \w[\w.+-]{{0,63}}@[\w-]+(?:\.[\w-]+)+
  | (?<![\w-])--[a-zA-Z]\w*(?:-\w+)* | (?<![\w)"»«“”-])-(?:{_OPTION})(?!\w)
""".replace(r"\w", _LETTER)
_NUMBER = r"\d+(?:[.,:]\d+)*(?!\w)".replace(r"\w", _LETTER)
_TOKEN = rf"""
    {_PLACEHOLDER} | {_NUMBER}
  | [เ-ไເ-ໄ]?[{_UNSPACED}][\p{{M}}ะาำ]*            # without spaces to go by, a character with its marks
  | [\p{{Katakana}}ー\p{{M}}]+
  | (?:\p{{L}}\p{{M}}*+){{1,2}}['’](?=(?:\p{{L}}\p{{M}}*+){{3}})  # an elided word: l'option
  | {_LETTER}+(?:['’]\p{{L}}{_LETTER}*)*
  | \.\.\. | \p{{Regional_Indicator}}{{2}} | \X     # \X alone takes quadratic time on a row of flags
"""

# Each rule begins with a plain character, which lets the search skip ahead, and reads only so far. "␣" is a space.
_CODE = r"(?:(?!%[^␣`]|\{\w*[}:!])[^`'\n]|'[^`'%\n]{0,80}')"  # no argument, which must stay in sight; no `GNU quote'
_ENCLOSED = rf"""
    <[a-zA-Z][\w:-]*(?:(?:[␣]+[\w:-]+=(?:"[^"<>\n]*"|'[^'<>\n]*'))+[␣]*/?|[␣]/)>
  | \{{\{{\{{[␣]?[\w.]+[␣]?\}}\}}\}}
  | \{{\{{(?![␣]*\w+(?:[␣]\w+){{1,40}}[␣]*\}})[^{{}}\n]{{1,200}}\}}\}}            # Jinja and i18next, not mere words
  | \{{%[-+]?[␣]?[a-z]{{2}}[^{{}}\n]{{0,200}}%\}}
  | \{{[␣]*(?:\$[a-zA-Z][\w-]*|-[a-zA-Z][\w.-]*|(?:-[\w-]+|[A-Z][A-Z_]+)\([^{{}}\n]{{0,200}}\))[␣]*\}}  # Fluent
  | \{{[␣](?:[a-z][\w.-]*|"[^"\n]{{0,20}}")[␣]\}}
  | \{{[␣]*\w+[␣]*,[␣]*(?:number|date|time|spellout|ordinal|duration)[␣]*(?:,[^{{}}\n]{{1,80}})?\}}  # ICU and Java
  | \{{[\w.]*:(?:[␣][<>=^]?[\d.,]*[dfs]?|%[^{{}}\n]{{1,40}})\}}                   # Python's spaces and dates
  | %(?<![\w%]%)(?<!\d[␣]%)[␣]\d*(?:\.\d+)?[df](?![\w'’])                         # printf's space, not "5 % d'eux"
  | \$t\([\w.:-]+(?:,[^()\n]{{1,200}})?\)
  | `(?<![0-9A-Za-zÀ-ɏ`}}>@]`)(?![␣]){_CODE}{{1,200}}(?<![␣])`(?![0-9A-Za-zÀ-ɏ`])
  | `(?<![\w`]`)`{_CODE}{{1,200}}``(?![\w`])
  | \]\([\w\#./~][^\s\0()\[\]%{{}}<>]{{0,500}}(?:[␣]"[^"%{{}}\n]{{0,200}}")?\)    # a Markdown link's target
"""
ENCLOSED = re.compile(_ENCLOSED.replace("␣", r" \0"), re.VERBOSE)
"""The placeholders that may hold spaces. Each of these is turned into a NUL before the text is split."""

_MAY_ENCLOSE = re.compile(r"[\0{`(]")
_PLAIN = str.maketrans({"’": "'", "\0": " "} | dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff"))


@cache
def _compiled(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern, regex.VERBOSE | regex.V1)


def cut(chunk: str) -> list[str]:
    """The tokens of a run of text without white space. Joined, they give it back."""
    if chunk.isascii() and chunk.isalnum():
        return [chunk]
    plain = _compiled(_TOKEN).findall
    if not _MAY_ENCLOSE.search(chunk):
        return plain(chunk)
    tokens, done = list[str](), 0
    for found in ENCLOSED.finditer(chunk):
        tokens += [*plain(chunk[done : found.start()]), found[0]]
        done = found.end()
    return tokens + plain(chunk[done:])


def fold(text: str) -> str:
    """The form in which text is compared: without regard to case, Unicode normal form or invisible marks."""
    if text.isascii() and "\0" not in text:
        return text.lower()
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold()).translate(_PLAIN)


def kind_of(token: str) -> int:
    if token.isalnum():
        return NUMBER if token.isdecimal() else WORD
    if _compiled(_PLACEHOLDER).fullmatch(token) or ENCLOSED.fullmatch(token):
        return PLACEHOLDER
    if _compiled(_NUMBER).fullmatch(token):
        return NUMBER
    return WORD if any(map(str.isalnum, token)) else PUNCTUATION
