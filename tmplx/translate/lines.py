"""Keeping the line breaks of a text. A sentence that is merely wrapped is translated as one, and wrapped again."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tmplx.corpus.text import SPACE
from tmplx.corpus.tokens import ENCLOSED
from tmplx.translate.translation import LEAST_CONFIDENCE, Message, Translate, Translation, joined, kept, padded

LEAST_WIDTH = 30  # of a line that was too full for the next word
FULL = 0.7  # of the widest line, with that word
STRETCH = 1.15  # how much wider a translation may get, if that saves a line

_STOP = re.compile(r"[.!?:;…。！？：][\"')\]»«“”]*\s*$")
_ITEM = re.compile(r"\s*(?:[-*+•–]\s|--?\w|\(?\w{1,2}[.)]\s|[\w-]+:\s)")
_COLUMNS = re.compile(r"[^\s.!?](?:  |\t)\s*\S")
_SENTENCE_GAP = re.compile(r"(?<=[.!?:])\s+|(?<=[。！？])(?=.)")
_WIDE = "\u3041-\u30ff\u4e00-\u9fff"
_WORD = re.compile(rf"([ \t]*)((?:[^ \t{_WIDE}]|(?<![{_WIDE}])[{_WIDE}])+|[{_WIDE}][^ \t{_WIDE}]*)")
_BREAK = re.compile(r"(?<!\s)\s*\n\s*")


def by_lines(messages: Sequence[Message], translate: Translate) -> dict[Message, Translation]:
    blocks = {message: _blocks(message.text) for message in messages if _breaks(message.text)}
    asked = {
        message: [message._replace(text=" ".join(map(str.strip, block))) for block in its_blocks]
        for message, its_blocks in blocks.items()
    }
    found = translate([*messages, *(each for its in asked.values() for each in its if each.text)])
    results = {}
    for message in messages:
        whole = found[message]
        if message in blocks:
            whole = _chosen(whole, blocks[message], [found[each] for each in asked[message] if each.text])
        elif whole.target and whole.origin != "memory" and _breaks(whole.target):
            whole = replace(whole, target=padded(whole.source, _BREAK.sub(" ", whole.target.strip())))
        results[message] = whole
    return results


def _breaks(text: str) -> int:
    return text.strip().count("\n")


def _blocks(text: str) -> list[list[str]]:
    """Each is one line, or the lines of a wrapped passage."""
    lines = text.split("\n")
    widest, blocks = max(map(len, lines)), [lines[:1]]
    ends = bool(_STOP.search(text))
    for line in lines[1:]:
        if _goes_on(blocks[-1][-1].rstrip(), line, widest, ends):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


def _goes_on(before: str, line: str, widest: int, ends: bool) -> bool:
    """`ends` says whether the text ends as a sentence does, which a list seldom does."""
    if not before or not line.strip() or _STOP.search(before) or _ITEM.match(line) or _COLUMNS.search(line):
        return False
    word, indent = line.split()[0], len(line) - len(line.lstrip())
    if _COLUMNS.search(before):
        return indent > len(before) - len(before.lstrip())
    full = len(before) >= LEAST_WIDTH and len(before) + len(word) >= FULL * widest
    if word[0].islower():
        return full or (ends and " " in before.strip())
    return full and ends


def _chosen(whole: Translation, blocks: list[list[str]], pieces: list[Translation]) -> Translation:
    """Between the translation of the whole text and those of its blocks that are not blank."""
    source, target = whole.source, whole.target or ""
    trusted, alike = whole.origin in ("memory", "accepted"), _breaks(target) == _breaks(source)
    if trusted and (alike or (whole.origin == "memory" and _breaks(target))):
        return whole
    if all(piece.target is None for piece in pieces):
        by_block = Translation(source, untranslated=whole.untranslated)
    else:
        pieces = list(map(kept, pieces))
        text = _laid_out(blocks, [piece.target or "" for piece in pieces])
        by_block = joined(source, text, pieces) if pieces[1:] else replace(pieces[0], source=source, target=text)
    if not target or (not trusted and by_block.confidence >= max(whole.confidence, LEAST_CONFIDENCE)):
        return by_block
    if alike and len(blocks) == source.count("\n") + 1 and "\n\n" not in source.strip():
        return whole
    parts = [target] if len(pieces) == 1 else _SENTENCE_GAP.split(target.strip())
    if len(parts) == len(pieces) and all(_STOP.search(piece.source) for piece in pieces[:-1]):
        return replace(whole, target=_laid_out(blocks, parts))
    if by_block.target is None:
        return whole if alike else replace(whole, warnings=[*whole.warnings, "The line breaks of the source are lost."])
    return by_block


def _laid_out(blocks: list[list[str]], targets: list[str]) -> str:
    rest = (_BREAK.sub(" ", target.strip()) for target in targets)
    return "\n".join(_wrapped(next(rest), block) if block[0].strip() else block[0] for block in blocks)


def _wrapped(target: str, block: list[str]) -> str:
    if not block[1:]:
        return padded(block[0], target)
    first, later = (line[: len(line) - len(line.lstrip())] for line in block[:2])
    words = _WORD.findall(ENCLOSED.sub(lambda token: SPACE.sub("\0", token[0]), target))
    width = max(map(len, block))
    for tried in (width, round(width * STRETCH), width):
        lines = [first + words[0][1]] if words else [first]
        for gap, word in words[1:]:
            if len(lines[-1] + gap + word) <= tried:
                lines[-1] += gap + word
            else:
                lines.append(later + word)
        if len(lines) <= len(block):
            break
    newline = "\r\n" if block[0].endswith("\r") else "\n"
    return newline.join(lines).replace("\0", " ") + block[-1][len(block[-1].rstrip()) :]
