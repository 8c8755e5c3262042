"""From format 1 to 2, which adds scopes, types, flaws and spans. All templates of format 1 are sentences."""

import json
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from sqlite3 import Connection

from tmplx.corpus.tokens import NUMBER, PLACEHOLDER, fold, kind_of

_AGREEMENT = 0.9  # the share of its fillers by which format 1 named a variable's kind
_SLOT = re.compile(r"\{\{|\}\}|\{(\d+)[a-z]?\}")

_TABLES = """
    ALTER TABLE templates RENAME TO old_templates;
    CREATE TABLE templates (
        rank INTEGER PRIMARY KEY, id TEXT UNIQUE, source TEXT NOT NULL, target TEXT NOT NULL, scope TEXT NOT NULL,
        types TEXT NOT NULL, variables INTEGER NOT NULL, support INTEGER NOT NULL, fits INTEGER NOT NULL,
        confidence REAL NOT NULL, flaws TEXT NOT NULL, usefulness REAL NOT NULL, parent TEXT, rivalry INTEGER NOT NULL,
        origin INTEGER NOT NULL, cw INTEGER NOT NULL, oc REAL NOT NULL, examples BLOB NOT NULL,
        counterexamples BLOB NOT NULL, spans BLOB NOT NULL, fillers BLOB NOT NULL
    );
    INSERT INTO templates
    SELECT rank, CASE WHEN cw THEN id END, source, target, 'sentence', types_of(rank, source), variables, support, fits,
           confidence, '', usefulness, parent, rivalry, origin, cw, oc, examples, counterexamples, x'', fillers
    FROM old_templates;
    DROP TABLE old_templates;
    CREATE INDEX templates_by_rivalry ON templates (rivalry);
    CREATE INDEX templates_by_parent ON templates (parent);

    ALTER TABLE decisions RENAME TO old_decisions;
    CREATE TABLE decisions (
        languages TEXT NOT NULL, id TEXT NOT NULL, source TEXT NOT NULL, target TEXT NOT NULL,
        status TEXT NOT NULL CHECK (status IN ('new', 'accepted', 'rejected')), note TEXT NOT NULL, replacement TEXT,
        own INTEGER NOT NULL, confidence REAL NOT NULL, tags TEXT NOT NULL, changed TEXT NOT NULL,
        alone INTEGER NOT NULL, scope TEXT NOT NULL, types TEXT NOT NULL, rank INTEGER UNIQUE,
        PRIMARY KEY (languages, id)
    );
    INSERT INTO decisions
    SELECT languages, id, source, target, status, note, replacement, own, confidence, tags, changed, alone,
           'sentence', types_of(rank, source), rank
    FROM old_decisions;
    DROP TABLE old_decisions;
    CREATE INDEX decisions_by_replacement ON decisions (replacement) WHERE replacement IS NOT NULL;

    CREATE TABLE overruled (
        rank INTEGER NOT NULL, decided INTEGER NOT NULL, displaced INTEGER NOT NULL, PRIMARY KEY (rank, decided)
    );
    CREATE INDEX overruled_by_decided ON overruled (decided);
    CREATE VIEW unlisted AS
    SELECT rank FROM overruled LEFT JOIN decisions USING (rank) WHERE coalesce(status, 'new') = 'new' AND own IS NOT 1;

    DELETE FROM wordings;
    CREATE INDEX wordings_by_outline ON wordings (outline);
    DELETE FROM meta WHERE key = 'indexed';
    UPDATE meta SET value = json_remove(value, '$.everything', '$.reading', '$.links') WHERE key = 'keys'
"""


def migrate(connection: Connection) -> None:
    types = _mined_types(connection)
    connection.create_function("types_of", 2, lambda rank, source: types.get(rank) or _free(source))
    for statement in _TABLES.split(";"):  # `executescript` would end the transaction
        connection.execute(statement)
    _extend_history(connection)


def _variables(pattern: str) -> list[int]:
    return [int(number) for number in _SLOT.findall(pattern) if number]


def _free(source: str) -> str:
    return "," * (max(_variables(source)) - 1)


def _mined_types(connection: Connection) -> dict[int, str]:
    """By rank. A template that only a person wrote has none."""
    pairs = {number: texts for number, *texts in connection.execute("SELECT number, source, target FROM pairs")}
    rows = connection.execute("""
        SELECT rank, t.source, t.target, examples, fillers FROM templates t LEFT JOIN decisions USING (rank)
        WHERE support AND (cw OR NOT own)
    """)
    return {
        rank: _types((source, target), map(pairs.__getitem__, array("i", examples)), array("i", fillers))
        for rank, source, target, examples, fillers in rows
    }


def _types(patterns: Sequence[str], examples: Iterable[Sequence[str]], fillers: Sequence[int]) -> str:
    slots = [(side, number) for side, pattern in enumerate(patterns) for number in _variables(pattern)]
    spans = map(slice, fillers[::2], fillers[1::2])
    kinds: dict[int, Counter[str]] = defaultdict(Counter)
    for pair in examples:
        texts = defaultdict(list)
        for side, number in slots:
            texts[number].append(pair[side][next(spans)])
        for number, parts in texts.items():
            kinds[number][_kind(*parts) if len(parts) == 2 else ""] += 1
    return ",".join(
        next((kind for kind, count in tally.items() if count >= _AGREEMENT * tally.total()), "")
        for _, tally in sorted(kinds.items())
    )


def _kind(source: str, target: str) -> str:
    kind = kind_of(source) if " " not in source else None
    if kind == NUMBER and kind_of(target) == NUMBER:
        return "number"
    return "placeholder" if kind == PLACEHOLDER and fold(source) == fold(target) else ""


def _extend_history(connection: Connection) -> None:
    """An undo compares a step with the stored decision, so both need the same types."""
    types = dict(connection.execute("SELECT id, types FROM templates UNION ALL SELECT id, types FROM decisions"))
    for number, text in connection.execute("SELECT number, steps FROM history").fetchall():
        steps = {
            id: [each and [*each, "sentence", types.get(id, _free(each[1]))] for each in step]
            for id, step in json.loads(text).items()
        }
        connection.execute("UPDATE history SET steps = ? WHERE number = ?", (json.dumps(steps), number))
