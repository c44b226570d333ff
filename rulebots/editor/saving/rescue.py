"""A copy of unsaved edits, which outlasts a crash. It is a whole scene file, so it can also be read by hand."""

import glob
import hashlib
import uuid
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from rulebots.core.atomic import replacing
from rulebots.files.autosave import place_for

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Rescue:
    """Its lock tells other windows that it is in use. The system lets go of that when the process ends."""

    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # slow to import, and most windows edit nothing

        self.path = path
        self._lock: BaseFileLock = FileLock(path.with_suffix(".lock"), blocking=False)

    @classmethod
    def of(cls, scene: Path, saved: bytes) -> "Rescue":
        folder, name = _home(scene)
        return cls(folder / f"{name}.{_mark(saved)}.{uuid.uuid4().hex[:8]}.toml")

    @classmethod
    def left_behind(cls, scene: Path) -> "Rescue | None":
        """The latest that no open window holds. It is then held by this one."""
        folder, name = _home(scene)
        with suppress(OSError):
            for path in sorted(folder.glob(f"{glob.escape(name)}.*.toml"), key=lambda path: -path.stat().st_mtime):
                with suppress(TimeoutError):
                    (found := cls(path))._lock.acquire()
                    return found
        return None

    def began_with(self, saved: bytes) -> bool:
        return self.path.name.split(".")[-3] == _mark(saved)

    def write(self, content: bytes) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.is_locked:
            self._lock.acquire()
        with replacing(self.path) as file:
            file.write(content)

    def leave(self) -> None:
        """For the next window on this scene."""
        self._lock.release()

    def drop(self) -> None:
        with suppress(OSError):
            self.path.unlink(missing_ok=True)
            self.leave()
            self.path.with_suffix(".lock").unlink(missing_ok=True)


def _home(scene: Path) -> tuple[Path, str]:
    place = place_for(scene, None)
    return place.parent / "unsaved", place.stem


def _mark(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
