"""The IR of our own kernels, kept between runs, since translating them is most of a warm start.

An entry holds only while no file of the package has changed, and while the globals that it took in are the same.
"""

import functools
import hashlib
import os
import pickle
import sys
from pathlib import Path
from types import FunctionType

from rulebots.compiler.ir import Module
from rulebots.compiler.machine import cache
from rulebots.compiler.outside import GLOBALS_READ, MISSING, description, is_ours
from rulebots.core import IMPORTED_AT

_PACKAGE = Path(__file__).parents[1]
_unsaved: dict[Path, Module] = {}


def recall(kernel: object) -> Module | None:
    if not ((path := _path_of(kernel)) and (entry := cache.read(path)) and entry.startswith(_stamp())):
        return None
    globals_, module = pickle.loads(entry.removeprefix(_stamp()))
    for (home, name), value in globals_.items():
        if home in sys.modules and description(getattr(sys.modules[home], name, MISSING)) != value:
            return None
    recalled: Module = module
    return recalled


def remember(kernel: object, module: Module) -> None:
    if path := _path_of(kernel):
        _unsaved[path] = module


def save() -> None:
    """For the end of the program, when no frame waits for the disk."""
    for path, module in _unsaved.items() if _unsaved and _stamp() == _stamp.__wrapped__() else ():
        cache.write(path, _stamp() + pickle.dumps((GLOBALS_READ, module)))
    _unsaved.clear()


def _path_of(kernel: object) -> Path | None:
    """A kernel's annotations fix its parameters, so its name says which translation is meant."""
    if not (isinstance(kernel, FunctionType) and is_ours(kernel) and "<" not in kernel.__qualname__ and _stamp()):
        return None
    name = f"{sys.version} {_PACKAGE} {kernel.__module__} {kernel.__qualname__}"
    return cache.folder() / f"{hashlib.sha256(name.encode()).hexdigest()[:32]}.code-ir"


@functools.cache
def _stamp() -> bytes:
    """Empty if a file has changed since the import, as what is running is then unknown."""
    try:
        files = [(folder, name) for folder, _, names in os.walk(_PACKAGE) for name in names if name.endswith(".py")]
        found = sorted((file, (s := Path(*file).stat()).st_size, s.st_mtime, s.st_ctime) for file in files)
    except OSError:
        return b""
    is_as_imported = found and all(max(times) < IMPORTED_AT for _, _, *times in found)
    return hashlib.sha256(repr(found).encode()).digest() if is_as_imported else b""
