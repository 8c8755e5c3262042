"""From format 2 to 3, which adds a pair's context, date and plural forms."""

import json
from sqlite3 import Connection


def migrate(connection: Connection) -> None:
    for column in "context TEXT NOT NULL DEFAULT ''", "date TEXT NOT NULL DEFAULT ''", "plural TEXT":
        connection.execute(f"ALTER TABLE pairs ADD COLUMN {column}")
    # Only the files have these facts, so the next run must read them again even if they are unchanged.
    for (value,) in connection.execute("SELECT value FROM meta WHERE key = 'keys'").fetchall():
        keys = {name: key for name, key in json.loads(value).items() if name not in ("reading", "everything")}
        connection.execute("UPDATE meta SET value = ? WHERE key = 'keys'", [json.dumps(keys)])
