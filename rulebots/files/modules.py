"""Importing rule files: from their text as it is now, and with each folder kept apart from every other.

A folder becomes a package with a private name. Inside it, `import helpers` is redirected to the `helpers.py` of that
folder, so `sys.path` is never touched and two scenes may each have their own.
"""

import builtins
import hashlib
import importlib
import importlib.util
import linecache
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from rulebots.core.errors import PRIVATE_PACKAGE

_LOADING = threading.RLock()


@contextmanager
def one_load_at_a_time() -> Iterator[None]:
    """A load begins by dropping the folder's modules, so another thread's must not be half way."""
    with _LOADING:
        yield


class RuleModules:
    """The modules of one load of a scene. Each file runs once, and again for the next load."""

    def __init__(self) -> None:
        self._packages: dict[Path, str] = {}

    @one_load_at_a_time()
    def from_file(self, path: Path) -> ModuleType:
        name = f"{self._package(path.parent.resolve())}.{path.stem}"
        if name not in sys.modules:
            file = str(path.parent.resolve() / path.name)
            loader = _Loader(name, file)
            spec = importlib.util.spec_from_file_location(name, file, loader=loader)
            assert spec is not None  # it has a loader
            sys.modules[name] = module = importlib.util.module_from_spec(spec)
            try:
                loader.exec_module(module)
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]

    @one_load_at_a_time()
    def from_name(self, name: str, folder: Path) -> ModuleType:
        """What `import name` would give a rule file in this folder."""
        package = self._package(folder.resolve())
        return importlib.import_module(f"{package}.{name}" if _is_sibling(package, name) else name)

    @one_load_at_a_time()
    def inside(self, folder: Path, name: str) -> ModuleType:
        """A module of a package in this folder, and never an installed one of the same name."""
        return importlib.import_module(f"{self._package(folder.resolve())}.{name}")

    @property
    def files(self) -> tuple[Path, ...]:
        """Those that have been run, with the ones beside them that they import."""
        inside = tuple(f"{package}." for package in self._packages.values())
        loaded = [module for name, module in list(sys.modules.items()) if name.startswith(inside)]
        return tuple(Path(file) for module in loaded if (file := vars(module).get("__file__")))

    def _package(self, folder: Path) -> str:
        if folder not in self._packages:
            self._packages[folder] = _fresh_package(folder)
        return self._packages[folder]


def folder_of(module: str) -> Path | None:
    """The folder whose private package holds the module of this name, if one does."""
    package = module.partition(".")[0]
    return Path(sys.modules[package].__path__[0]) if package.startswith(PRIVATE_PACKAGE) else None


def _fresh_package(folder: Path) -> str:
    package = PRIVATE_PACKAGE + hashlib.sha256(bytes(folder)).hexdigest()[:12]
    for name in [name for name in list(sys.modules) if name.startswith(package)]:
        del sys.modules[name]
    spec = ModuleSpec(package, None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    sys.modules[package] = importlib.util.module_from_spec(spec)
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)
    return package


def _is_sibling(package: str, name: str) -> bool:
    top = name.partition(".")[0]
    if top in sys.stdlib_module_names or top == "rulebots":
        return False
    spec = _FINDER.find_spec(f"{package}.{top}", sys.modules[package].__path__)
    # As in Python itself, a folder without __init__.py gives way to an installed package.
    return spec is not None and (spec.origin is not None or importlib.util.find_spec(top) is None)


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not name.startswith(PRIVATE_PACKAGE) or not path:
            return None
        return FileFinder(path[0], (_Loader, [".py"])).find_spec(name)  # a new one has no stale listing


_FINDER = _Finder()


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """Skips bytecode, which misses an edit of the same length within the same second."""
        linecache.cache.pop(self.path, None)
        linecache.getlines(self.path)  # the compiler may ask for this text after the file has changed again
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = {**vars(builtins), "__import__": self._import}
        super().exec_module(module)

    def _import(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        package = self.name.partition(".")[0]
        if level or not _is_sibling(package, name):
            return __import__(name, globals, locals, fromlist, level)
        with _LOADING:  # a rule may import as it runs
            module = __import__(f"{package}.{name}", globals, locals, fromlist)
            return module if fromlist else sys.modules[f"{package}.{name.partition('.')[0]}"]
