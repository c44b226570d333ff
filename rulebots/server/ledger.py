"""What one server knows of every hero that it has ever had. Unlike the autosave, it is never behind on a crossing."""

import json
import sqlite3
from pathlib import Path
from typing import Any, NamedTuple

from rulebots.core.errors import InputError

_TABLE = """CREATE TABLE IF NOT EXISTS heroes
    (hero TEXT PRIMARY KEY, name TEXT, crossings INTEGER, party TEXT, gone_to INTEGER, ticket TEXT)"""


class Entry(NamedTuple):
    hero: str
    name: str
    crossings: int
    """That it had made when it last came here."""
    party: dict[str, Any] | None = None
    """None for one who has left, has died or is yet to be made."""
    gone_to: int | None = None
    ticket: str | None = None
    """With which it left. It is None while the hero is here."""


class Ledger:
    """It stays locked while it is open, so no two processes can be the same server."""

    def __init__(self, path: Path) -> None:
        try:
            self._file = sqlite3.connect(path, timeout=1, isolation_level=None)
            self._file.execute("PRAGMA locking_mode = EXCLUSIVE")
            self._file.execute("PRAGMA journal_mode = WAL")
            self._file.execute(_TABLE)
        except sqlite3.Error as error:
            is_taken = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            cause = "this world is being served already. Stop that first" if is_taken else f"cannot be used: {error}"
            raise InputError(f"{path}: {cause}") from None

    def __len__(self) -> int:
        """No row is ever deleted, so the last one's number counts them."""
        return int(self._file.execute("SELECT max(rowid) FROM heroes").fetchone()[0] or 0)

    def get(self, hero: str) -> Entry | None:
        row = self._file.execute("SELECT * FROM heroes WHERE hero = ?", [hero]).fetchone()
        return row and Entry(*row)._replace(party=json.loads(row[3]))

    def put(self, entry: Entry, *, surely: bool = True) -> None:
        """It outlasts a kill once this returns. With `surely`, it waits for the disk, and outlasts a power cut too."""
        self._file.execute(f"PRAGMA synchronous = {'FULL' if surely else 'NORMAL'}")
        self._file.execute(
            "INSERT INTO heroes VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (hero) DO UPDATE"
            " SET name = ?2, crossings = ?3, party = ?4, gone_to = ?5, ticket = ?6",
            [*entry[:3], json.dumps(entry.party), *entry[4:]],
        )

    def close(self) -> None:
        self._file.close()
