"""WordNet's database files, whose format wndb(5WN) gives, as arrays that are built once and then load at once."""

import logging
import zipfile
import zlib
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tmplx.compute.ragged import offsets
from tmplx.errors import TmplxError
from tmplx.files import replacing
from tmplx.semantics.bundle import Files
from tmplx.semantics.resources import PARTS, WORDNET, data_folder

LAYOUT = 1  # changes with the tables, so that older ones are built again
NOUN, VERB, ADJECTIVE, ADVERB = range(4)
HYPERNYM, HYPONYM, VERB_GROUP, ANTONYM, SIMILAR, DERIVED, INSTANCE_OF = range(7)

_POINTERS = {"@": HYPERNYM, "~": HYPONYM, "$": VERB_GROUP, "!": ANTONYM, "&": SIMILAR, "@i": INSTANCE_OF}
_POINTERS |= dict.fromkeys("+\\", DERIVED)
_PART_OF = dict(zip("nvars12345", [NOUN, VERB, ADJECTIVE, ADVERB, ADJECTIVE] * 2, strict=True))


class Tables(NamedTuple):
    """Words and synsets go by number. Each `starts` cuts the array before it into a row for each."""

    words: np.ndarray  # UTF-8, a line each
    senses: np.ndarray  # of a word: synset, and how often it was tagged. By part of speech, then commonest first
    sense_starts: np.ndarray
    parts: np.ndarray  # of speech, of each synset
    members: np.ndarray  # of a synset: words
    member_starts: np.ndarray
    pointers: np.ndarray  # of a synset: relation, other synset, and the words at both ends, or -1 for all
    pointer_starts: np.ndarray
    exceptions: np.ndarray  # UTF-8 lines: part of speech, inflected form, base forms


def load_tables(path: Path) -> Tables:
    stored = data_folder() / "indexes" / f"wordnet-{_stamp(path):08x}.npz"
    with suppress(OSError, ValueError, TypeError, EOFError, zipfile.BadZipFile), stored.open("rb") as file:
        return Tables(**np.load(file))
    logging.getLogger("tmplx").info("Indexing WordNet. This happens once, and takes a few seconds.")
    try:
        with WORDNET.files(path) as files:
            tables = _parse(files)
    except (ValueError, LookupError) as error:
        raise WORDNET.unreadable(path) from error
    with suppress(OSError, TmplxError):  # there is no folder to write to
        stored.parent.mkdir(parents=True, exist_ok=True)
        with replacing(stored, durable=False) as output:
            np.savez(output, **tables._asdict())
    return tables


def _stamp(path: Path) -> int:
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    facts = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.is_file()]
    return zlib.crc32(ascii((LAYOUT, facts)).encode())


def _records(files: Files, name: str) -> list[list[str]]:
    """Each line's fields, without the licence at the top and the gloss at the end."""
    lines = files[name]().decode().lower().splitlines() if name in files else []
    return [line.partition(" | ")[0].split() for line in lines if line[:1].strip()]


def _parse(files: Files) -> Tables:
    records = [(part, fields) for part, name in enumerate(PARTS) for fields in _records(files, f"data.{name}")]
    synsets = {(part, fields[0]): number for number, (part, fields) in enumerate(records)}
    senses = _senses(files, synsets)
    numbers = {word: number for number, word in enumerate(senses)}
    members = [
        [numbers[word.partition("(")[0]] for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]]
        for _, fields in records
    ]
    pointers = [_pointers(fields, own, members, synsets) for (_, fields), own in zip(records, members, strict=True)]
    exceptions = [
        " ".join([str(part), *fields]) for part, name in enumerate(PARTS) for fields in _records(files, f"{name}.exc")
    ]
    if not any(pointers):
        raise ValueError("no synsets")
    return Tables(
        _packed(list(senses)),
        *_flat(list(senses.values())),
        np.array([part for part, _ in records], np.uint8),
        *_flat(members),
        *_flat(pointers),
        _packed(exceptions),
    )


def _senses(files: Files, synsets: dict[tuple[int, str], int]) -> dict[str, list[tuple[int, int]]]:
    tagged = {}
    for key, rank, count in _records(files, "cntlist.rev"):
        word, _, code = key.partition("%")
        tagged[word, _PART_OF[code[0]], int(rank)] = int(count)
    senses: dict[str, list[tuple[int, int]]] = {}
    for part, name in enumerate(PARTS):
        for word, _, size, *rest in _records(files, f"index.{name}"):
            senses.setdefault(word, []).extend(
                (synsets[part, offset], tagged.get((word, part, rank), 0))
                for rank, offset in enumerate(rest[-int(size) :], 1)
            )
    return senses


def _pointers(
    fields: list[str], own: list[int], members: list[list[int]], synsets: dict[tuple[int, str], int]
) -> list[tuple[int, int, int, int]]:
    found, first = [], 5 + 2 * len(own)
    for place in range(first, first + 4 * int(fields[first - 1]), 4):
        symbol, offset, part, ends = fields[place : place + 4]
        if symbol in _POINTERS:
            other, (here, there) = synsets[_PART_OF[part], offset], bytes.fromhex(ends)
            words = (own[here - 1], members[other][there - 1]) if here else (-1, -1)
            found.append((_POINTERS[symbol], other, *words))
    return found


def _flat(rows: list[list]) -> tuple[np.ndarray, np.ndarray]:
    return np.array(list(chain.from_iterable(rows)), np.int32), offsets(np.array(list(map(len, rows))))


def _packed(lines: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)
