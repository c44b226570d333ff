"""Saving a world as it goes, without holding it up, and carrying on from there."""

import glob
import hashlib
import math
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import platformdirs

from rulebots.core.atomic import free_name
from rulebots.core.errors import InputError
from rulebots.engine.columns import Array
from rulebots.files.fingerprints import RULES, setup_of
from rulebots.files.problems import in_file
from rulebots.files.save import check_can_save, contents, resume
from rulebots.files.save_file import is_save, write_save
from rulebots.files.scene import load_scene
from rulebots.files.shipped import find_scene, shipped_scenes
from rulebots.world.kinds import BASES
from rulebots.world.world import World

_STALE = 3600  # seconds after which a half-written save is surely nobody's
_PATIENCE = 60  # seconds to wait while another window saves


def carry_on(scene: str, *, seed: int | None = None, compile: bool = True, fresh: bool = False) -> World:
    """Like `load_scene`, but a world that saves itself is as its last window left it, and has its `autosave_to`."""
    world, given = load_scene(scene, seed=seed, compile=compile), find_scene(scene)
    if not world.autosave:
        return world
    if not is_save(given):
        world.setup = setup_of(world)
    path = place_for(world.scene or given, seed)
    if not fresh and (not is_save(given) or (path.exists() and path.samefile(given))):
        world = as_left(world, path, is_from_scene=not is_save(given))
    world.autosave_to = path
    return world


def as_left(fresh: World, path: Path, *, is_from_scene: bool = True) -> World:
    """The world that saved itself at `path`, or `fresh` if none has."""
    if not (stamp := _stamp(path)):  # before reading, so that a save made meanwhile is not taken for this one
        return fresh
    try:
        resumed = _resume_for(fresh, path) if is_from_scene else resume(path, compile=fresh.compiles)
    except InputError as refusal:
        raise InputError(f"{refusal}\nThat is where this scene saved itself. --fresh starts it anew") from None
    if resumed.has_parts != fresh.has_parts:
        return fresh
    if is_from_scene:
        resumed.scene, resumed.as_written = fresh.scene, fresh
    resumed.autosave, resumed.resumed_from = fresh.autosave, stamp
    return resumed


def _resume_for(fresh: World, path: Path) -> World:
    """A rule that has been renamed or removed since does not lock the game away."""
    try:
        return resume(path, compile=fresh.compiles)
    except InputError:
        resumed = resume(path, compile=fresh.compiles, redefined=[*BASES, *fresh.factory.kinds])
    resumed.setup.pop(RULES, None)  # so that they are taken from the scene
    return resumed


def place_for(scene: Path, seed: int | None) -> Path:
    """Each scene file has its own, and so has each seed that is given in place of the scene's."""
    folder = os.environ.get("RULEBOTS_SAVES") or platformdirs.user_data_dir("rulebots", appauthor=False)
    name, scene = scene.stem[:40], scene.resolve()
    if scene not in map(Path.resolve, shipped_scenes().values()):
        name += f"-{hashlib.sha256(os.fsencode(scene)).hexdigest()[:8]}"
    return Path(folder, f"{name}{'' if seed is None else f'-seed-{seed}'}.save").absolute()


def keep(world: World) -> "GameAutosave | None":
    """What saves a world from `carry_on`. The save of another game is first set aside, as NAME.previous.save."""
    if not (path := world.autosave_to):
        return None
    with in_file(path), _alone_in(path.parent):
        if path.is_file() and not world.resumed_from:
            if (previous := path.with_suffix(".previous.save")).exists():
                previous.rename(free_name(previous))
            path.rename(previous)
    return GameAutosave(world, path)


@contextmanager
def saving(world: World, path: Path) -> Iterator[Callable[[], None]]:
    """Saves at the end. Gives a function to call after each tick, for a world that also saves itself as it goes."""
    check_can_save(world, path)
    with closing(Autosave(world, path, world.autosave or math.inf)) as autosave:
        yield autosave.poll
        autosave.flush()


def _stamp(path: Path) -> tuple[int, ...] | None:
    """Differs each time that a file is replaced."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Two windows may save at the same moment, as they do at a shutdown."""
    from filelock import FileLock  # slow to import, and only an open world needs it

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock", timeout=_PATIENCE):
            yield
    except OSError as error:
        cause = error.strerror or "another window is still saving"
        raise InputError(f"cannot be written: {cause}. Set RULEBOTS_SAVES to another folder") from None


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
            self._writing = self._thread.submit(self._write, *contents(self._world, self.path))

    def _write(self, document: dict[str, Any], arrays: dict[str, Array]) -> None:
        write_save(self.path, document, arrays)

    def _finish(self) -> None:
        writing, self._writing = self._writing, None
        if writing:
            with in_file(self.path):
                writing.result()


class GameAutosave(Autosave):
    """Replaces only the save that it came from or last wrote. If another window saved there, it takes a new name."""

    def __init__(self, world: World, path: Path) -> None:
        super().__init__(world, path, world.autosave)
        self._usual, self._own = path, world.resumed_from

    @property
    def whereabouts(self) -> str:
        if self.path == self._usual:
            return f"Saved as {self.path}. The scene will resume from there."
        return f"Another window has saved this scene, so this game is saved as {self.path}. Open that file to go on."

    def _write(self, document: dict[str, Any], arrays: dict[str, Array]) -> None:
        with _alone_in(self.path.parent):
            if _stamp(self.path) not in (self._own, None):
                self.path = free_name(self._usual)
            super()._write(document, arrays)
            self._own = _stamp(self.path)
