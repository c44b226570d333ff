"""Loading a scene again whenever it or a file that it names is saved. A thread does it, so no frame waits."""

import atexit
import os
import queue
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import watchfiles

from rulebots.core.errors import InputError
from rulebots.files.fingerprints import Setup, setup_of
from rulebots.files.scene import build_world
from rulebots.files.scene_file import read_scene, skim_scene
from rulebots.files.schema import Scene
from rulebots.world.world import World

_Texts = dict[Path, bytes | None]
_LOADABLE = ("*.py", "*.t[ms][xj]", "*.t[xj]", "*.toml", "*.csv", "*.xlsx")  # rules, Tiled's files, and tables
_QUIET_MS = 50  # an editor's save may be several steps
_LOOK_ANYWAY_MS = 500  # some file systems tell of nothing


@dataclass(frozen=True)
class Reload:
    """With neither a world nor an error, the files are back to what last loaded."""

    world: World | None = None
    """The scene without its fighters."""
    setup: Setup = field(default_factory=dict)
    error: str | None = None


class Watcher:
    def __init__(self, scene: Path, rule_files: Iterable[Path], unsaved: Scene | None = None) -> None:
        self._scene, self.unsaved = scene, unsaved
        """What an editor has made of the scene is loaded in place of its file."""
        self._good = self._seen = _read([scene, *rule_files, *_tables_of(scene)])
        self._broken = False
        self._results: queue.SimpleQueue[Reload] = queue.SimpleQueue()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="rulebots watcher", daemon=True)
        self._thread.start()
        atexit.register(self.close)  # the interpreter must not end under a thread that is in native code

    def poll(self) -> Reload | None:
        return None if self._results.empty() else self._results.get()

    def close(self) -> None:
        atexit.unregister(self.close)
        self._stop.set()
        self._thread.join(1)  # a rule file may never finish importing

    def _watch(self) -> None:
        while not self._stop.is_set():
            folders = self._folders()  # not the files, since a save by rename makes a new one
            try:
                for _ in watchfiles.watch(
                    *folders,
                    recursive=False,
                    step=_QUIET_MS,
                    debounce=_LOOK_ANYWAY_MS,
                    rust_timeout=_LOOK_ANYWAY_MS,
                    yield_on_timeout=True,
                    stop_event=self._stop,
                ):
                    self._look()
                    if self._folders() != folders:
                        break
            except (OSError, RuntimeError):  # a folder has gone, or the system allows no more watches
                self._stop.wait(_LOOK_ANYWAY_MS / 1000)
                self._look()

    def _folders(self) -> set[Path]:
        return {path.resolve().parent for path in self._good}

    def _texts(self) -> _Texts:
        """The cure for a broken load may be in a file that no load has reached yet."""
        folders = self._folders() if self._broken else ()
        nearby = [path for folder in folders for pattern in _LOADABLE for path in folder.glob(pattern)]
        return _read([*self._good, *nearby])

    def _look(self) -> None:
        if (texts := self._texts()) == self._seen:
            return
        if self._good.items() <= texts.items():
            result = Reload()
        else:
            result = self._load()
            if result.world:  # with the texts from before the load, so that a save during it is not missed
                loaded = _read([self._scene, *result.world.rule_files, *_tables_of(self._scene)])
                self._good = {path: texts.get(path, text) for path, text in loaded.items()}
        self._broken = result.error is not None
        self._seen = {path: texts.get(path, text) for path, text in self._texts().items()}
        self._results.put(result)

    def _load(self) -> Reload:
        try:
            unsaved = self.unsaved
            world = build_world(unsaved or read_scene(self._scene), self._scene, compile=False, with_teams=False)
            world.unsaved = unsaved
            return Reload(world, setup_of(world))
        except InputError as error:
            return Reload(error=str(error))


def _tables_of(scene: Path) -> list[Path]:
    """The files that systems' sections name. Going by what exists, it needs no list of their keys."""
    try:
        values = [value for section in skim_scene(scene).sections.values() for value in section.values()]
    except InputError:
        return []
    paths = [scene.parent / value for value in values if isinstance(value, str)]
    return list(filter(os.path.isfile, paths))  # Path.is_file raises for some names


def _read(paths: Iterable[Path]) -> _Texts:
    texts: _Texts = {}
    for path in paths:
        try:
            texts[path] = path.read_bytes()
        except OSError:
            texts[path] = None
    return texts
