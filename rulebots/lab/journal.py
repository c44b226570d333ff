"""Finished battles, kept until their experiment ends, so that an interrupted one can go on."""

import json
import time
from contextlib import suppress
from typing import TextIO

from rulebots.files.outputs import cache_folder
from rulebots.lab.battles import Battle

_KEPT_FOR = 30 * 24 * 3600


class Journal:
    """A line for each finished task. One that a crash cut short is ignored, and its battles are played again."""

    def __init__(self, experiment: str) -> None:
        self._path = cache_folder() / "lab" / f"{experiment}.jsonl"
        self._earlier: dict[str, dict[int, Battle]] = {}
        self._file: TextIO | None = None
        with suppress(OSError):  # with nowhere to write, an experiment still runs
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._file = self._path.open("a+", encoding="ascii", errors="replace")
            self._file.seek(0)
            for line in self._file:
                self._recall(line)
            for old in self._path.parent.glob("*.jsonl"):
                if old != self._path and old.stat().st_mtime < time.time() - _KEPT_FOR:
                    old.unlink()

    def earlier(self, key: str) -> dict[int, Battle]:
        """What an interrupted run played of this variant, by seed."""
        return self._earlier.get(key, {})

    def add(self, key: str, battles: list[Battle]) -> None:
        if self._file:
            with suppress(OSError):
                self._file.write(f"\n{json.dumps([key, battles])}")
                self._file.flush()

    def close(self, *, finished: bool) -> None:
        with suppress(OSError):
            if self._file:
                self._file.close()
            if finished:
                self._path.unlink()

    def _recall(self, line: str) -> None:
        with suppress(ValueError, TypeError):
            key, rows = json.loads(line)
            for battle in (Battle._make(tuple(c) if isinstance(c, list) else c for c in row) for row in rows):
                self._earlier.setdefault(key, {})[battle.seed] = battle
