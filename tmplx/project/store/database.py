"""A project's SQLite file."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from tmplx.errors import TmplxError
from tmplx.files import replacing
from tmplx.project.store import migrations

FILE = "project.sqlite"
APPLICATION = int.from_bytes(b"tmpx")


class Store:
    """Without a folder, the store lives in memory."""

    def __init__(self, folder: Path | None, create: bool = False) -> None:
        self.path = folder / FILE if folder else None
        self.after_refill: Callable[[], None] = lambda: None  # the last step of a transaction that refills a table
        self._refilled = False
        if not self.path:
            self.connection = _blank()
            return
        if not self.path.is_file():
            _create(self.path, create)
        with self._explaining():
            self.connection = sqlite3.connect(self.path, timeout=60, isolation_level=None, check_same_thread=False)
        try:
            self._open(self.path)
        except BaseException:
            self.connection.close()
            raise

    def _open(self, path: Path) -> None:
        application, version = (self.value(f"PRAGMA {name}") for name in ("application_id", "user_version"))
        if application != APPLICATION or version < 1:
            raise TmplxError(f"{path.parent} is not a tmplx project: its {FILE} belongs to something else.")
        if version > migrations.newest():
            raise TmplxError(
                f"{path.parent} was written by a newer tmplx (format {version}). Upgrade tmplx to open it."
            )
        self.rows("PRAGMA journal_mode = WAL")  # readers need not wait for a run
        self.rows("PRAGMA synchronous = FULL")  # a decision is on disk when its transaction ends
        if version < migrations.newest():
            with self._explaining(), closing(sqlite3.connect(path.with_suffix(f".format-{version}.sqlite"))) as copy:
                self.connection.backup(copy)
            self._migrate()

    def _migrate(self) -> None:
        """Each step is stored together with its number, or not at all."""
        for version, step in enumerate(migrations.STEPS, 1):
            with self.transaction():
                if self.value("PRAGMA user_version") == version:  # asked under the lock: another process may be ahead
                    step(self.connection)
                    self.rows(f"PRAGMA user_version = {version + 1}")

    def rows(self, query: str, /, *values: Any, **named: Any) -> list[Any]:
        with self._explaining():
            return self.connection.execute(query, named or values).fetchall()

    def each(self, statement: str, rows: Iterable[tuple[Any, ...]]) -> None:
        with self._explaining():
            self.connection.executemany(statement, rows)

    def value(self, query: str, *values: Any) -> Any:
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def get(self, key: str) -> Any:
        return json.loads(self.value("SELECT value FROM meta WHERE key = ?", key) or "null")

    def result(self, key: str) -> Any:
        """A value that every finished run leaves."""
        if (value := self.get(key)) is None:
            project = self.path.parent if self.path else "this project"
            raise TmplxError(f"No run on {project} has finished yet. Start one with `tmplx run`.")
        return value

    def put(self, **values: Any) -> None:
        for key, value in values.items():
            self.rows("REPLACE INTO meta VALUES (?, ?)", key, json.dumps(value))

    def refill(self, table: str, rows: Iterable[tuple[Any, ...]]) -> None:
        """Replaces all rows of a table. Its indexes are built afterwards, which is faster."""
        blanks = ", ".join("?" * len(self.rows(f"PRAGMA table_info({table})")))
        indexes = self.rows(
            "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND tbl_name = ? AND sql > ''", table
        )
        for name, _ in indexes:
            self.rows(f"DROP INDEX {name}")
        self.rows(f"DELETE FROM {table}")
        self.connection.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({blanks})", rows)
        for _, definition in indexes:
            self.rows(definition)
        self._refilled = True

    @contextmanager
    def transaction(self, writing: bool = True) -> Iterator[None]:
        """All of it is stored or none, and all that it reads is from one moment. An inner one joins the outer."""
        if self.connection.in_transaction:
            yield
            return
        self._refilled = False
        with self._explaining(), self.connection:
            self.connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield
            if self._refilled:
                self.after_refill()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise TmplxError(f"Cannot use {self.path or 'the project'}: {error}.") from error


def _blank() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    connection.executescript(f"PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {migrations.newest()};")
    connection.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
    return connection


def _create(path: Path, allowed: bool) -> None:
    folder = path.parent
    if folder.is_file() or (folder.is_dir() and any(not entry.name.startswith(".") for entry in folder.iterdir())):
        raise TmplxError(f"{folder} is not a tmplx project, and is not empty. Name another folder with -p.")
    if not allowed:
        raise TmplxError(f"There is no project in {folder}. Name one with -p, or make one with `tmplx run`.")
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(_blank().serialize())
