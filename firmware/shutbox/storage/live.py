"""`state.db`: the table as it stands, and the outbox."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from shutbox.play.table import Record, Table
from shutbox.storage import codec, files

FILE = "state.db"
# SQLite's own check does not look inside a value, so each has a checksum.
SCHEMA = """
CREATE TABLE live (one INTEGER PRIMARY KEY CHECK (one = 1), json TEXT NOT NULL, crc INT NOT NULL);
CREATE TABLE outbox (id TEXT NOT NULL UNIQUE, json TEXT NOT NULL, crc INT NOT NULL);
"""


class Contents(NamedTuple):
    table: Table | None = None
    outbox: tuple[Record, ...] = ()


def read(path: Path) -> Contents:
    """Check a file all through and read it. Raises if anything is wrong; changes nothing."""
    if not path.exists():
        return Contents()
    with closing(files.for_reading(path)) as database:
        if not files.version(database):
            return Contents()
        files.check(database)
        tables = [codec.table_from(text) for text in _checked(database, "live")]
        outbox = tuple(codec.record_from(text) for text in _checked(database, "outbox"))
        return Contents(tables[0] if tables else None, outbox)


def write(database: sqlite3.Connection, table: Table, records: Iterable[Record]) -> None:
    with database:
        database.execute("REPLACE INTO live VALUES (1, ?, ?)", _signed(codec.table_text(table)))
        database.executemany(
            "INSERT INTO outbox VALUES (?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET json = excluded.json, crc = excluded.crc",
            ((record.game_id, *_signed(codec.record_text(record))) for record in records),
        )


def empty_outbox(database: sqlite3.Connection) -> None:
    with database:
        database.execute("DELETE FROM outbox")


def _signed(text: str) -> tuple[str, int]:
    return text, crc32(text.encode())


def _checked(database: sqlite3.Connection, table: str) -> Iterable[str]:
    for text, crc in database.execute(f"SELECT json, crc FROM {table} ORDER BY rowid").fetchall():
        if not isinstance(text, str) or _signed(text) != (text, crc):
            raise files.Damage(f"a row of {table} does not match its checksum")
        yield text
