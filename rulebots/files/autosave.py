"""Saving a world as it goes, without holding it up."""

import glob
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from rulebots.files.problems import in_file
from rulebots.files.save import contents
from rulebots.files.save_file import write_save
from rulebots.world.world import World

_STALE = 3600  # seconds after which a half-written save is surely nobody's


class Autosave:
    """Call `poll` between ticks. The state is copied there and then, and a thread writes it."""

    def __init__(self, world: World, path: Path, seconds: float) -> None:
        self.path, self._world, self._seconds = path, world, seconds
        self._due = time.monotonic() + seconds
        self._thread = ThreadPoolExecutor(1, "rulebots-autosave")
        self._writing: Future[None] | None = None
        for draft in path.parent.glob(f".{glob.escape(path.name)}.*.part"):  # left by a kill
            with suppress(OSError):
                if draft.stat().st_mtime < time.time() - _STALE:
                    draft.unlink()

    def poll(self) -> None:
        """Raises `InputError` once for each save that fails. The last good one stays."""
        if self._writing and self._writing.done():
            self._finish()
        if not self._writing and time.monotonic() >= self._due:
            self._begin()

    def flush(self) -> None:
        """Save now, and wait until it is on the disk."""
        with suppress(Exception):  # this one is the newer
            self._finish()
        self._begin()
        self._finish()

    def close(self) -> None:
        self._thread.shutdown()

    def _begin(self) -> None:
        self._due = time.monotonic() + self._seconds
        with in_file(self.path):
            self._writing = self._thread.submit(write_save, self.path, *contents(self._world, self.path))

    def _finish(self) -> None:
        writing, self._writing = self._writing, None
        if writing:
            with in_file(self.path):
                writing.result()
