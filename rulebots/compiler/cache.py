"""Small generated modules, compiled once and kept in the user's cache folder.

A module is named by a hash of its text and of everything that it is compiled against, so an edit can never run
stale code, and another process can compile it from the file alone.
"""

import atexit
import functools
import gc
import hashlib
import importlib.util
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba
import platformdirs
from numba.core.errors import NumbaError

from rulebots.compiler.native import Code
from rulebots.core.atomic import replacing

_COMPILED_AGAINST = ("core", "compiler", "engine", "combat")


class Unit:
    """A module whose function `run` takes the argument types in its `SIGNATURE`."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.name = "unit_" + hashlib.sha256((_fingerprint() + source).encode()).hexdigest()[:24]
        self.entry: Code | None = None
        self.pointer = 0
        """Where other compiled code can call it."""
        self.failure: str | None = None
        """Numba's complaint, if it could not compile the module."""

    @property
    def settled(self) -> bool:
        return self.entry is not None or self.failure is not None

    @functools.cached_property
    def path(self) -> Path:
        chosen = os.environ.get("RULEBOTS_CACHE") or platformdirs.user_cache_dir("rulebots", appauthor=False)
        try:
            return self._write(Path(chosen).absolute())
        except OSError:
            return self._write(_temporary_folder())

    def _write(self, cache: Path) -> Path:
        path = cache / self.name / f"{self.name}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()  # raises if Numba could not write here either
        if not path.exists() or path.read_bytes() != self.source.encode():
            with replacing(path) as file:
                file.write(self.source.encode())
        return path

    def is_on_disk(self) -> bool:
        """Whether loading will be quick."""
        return _is_sealed(self.path)

    def load(self) -> None:
        """Settle the unit, compiling it here and now if the cache does not have it."""
        if not self.settled:
            result = build(self.path)
            if isinstance(result, str):
                self.failure = result
            else:
                self.pointer = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
                self.entry = result.entry_point  # skips the dispatcher's look at the argument types


@functools.cache
def unit_for(source: str) -> Unit:
    return Unit(source)


def build(path: Path) -> Any:
    """Load or compile the module at `path`. Returns Numba's result, or else its complaint as a string."""
    complaint = path.with_suffix(".refused")
    if not _is_sealed(path):
        for product in _products(path):
            with suppress(OSError):
                product.unlink()
    elif complaint.exists():
        return complaint.read_text(encoding="utf-8")
    spec = importlib.util.spec_from_file_location(path.stem, path)
    assert spec is not None
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    try:
        try:
            result = _compile(module, cache=True)
        except OSError:  # the disk is full, say
            result = _compile(module, cache=False)
    except NumbaError as error:
        result = str(error)
    except Exception as error:  # this may pass, so it is not kept
        return f"{type(error).__name__}: {error}"
    with suppress(OSError):
        if isinstance(result, str):
            complaint.write_text(result, encoding="utf-8")
        if not _is_sealed(path):
            path.with_suffix(".seal").write_bytes(_checksum(path))
    return result


def _compile(module: Any, cache: bool) -> Any:
    collecting = gc.isenabled()
    gc.disable()  # Numba keeps most of what it makes, and searching that for garbage takes a tenth of the time
    try:
        module.dispatcher = numba.njit(module.SIGNATURE, _nrt=False, no_cfunc_wrapper=True, cache=cache)(module.run)
    finally:
        if collecting:
            gc.enable()
    (result,) = module.dispatcher.overloads.values()
    return result


def _products(path: Path) -> list[Path]:
    return sorted([*path.parent.glob("__pycache__/*.nb[ic]"), *path.parent.glob("*.refused")])


def _checksum(path: Path) -> bytes:
    return hashlib.sha256(b"".join(product.read_bytes() for product in _products(path))).digest()


def _is_sealed(path: Path) -> bool:
    """Damaged machine code would crash the process, so nothing is loaded unless its checksum is right."""
    try:
        return path.with_suffix(".seal").read_bytes() == _checksum(path)
    except OSError:
        return False


@functools.cache
def _temporary_folder() -> Path:
    folder = tempfile.mkdtemp(prefix="rulebots-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


@functools.cache
def _fingerprint() -> str:
    package = Path(__file__).parent.parent
    digest = hashlib.sha256(f"{sys.version} {numba.__version__} {llvmlite.binding.get_host_cpu_name()}".encode())
    for name in _COMPILED_AGAINST:
        for path in sorted((package / name).glob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()
