"""Rule objects as JSON: each is its class's import path and its attributes, which may hold other rules."""

import enum
import functools
import inspect
import os
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from rulebots.core.errors import InputError
from rulebots.core.rule import IRule, checked, name_of
from rulebots.core.vec import Vec
from rulebots.files.modules import RuleModules, folder_of
from rulebots.files.rulebook import users_code
from rulebots.files.save_file import Damaged

_COLLECTIONS: dict[str, Any] = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
_INSTALLED = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]


def locate(path: Path, save: Path) -> list[str]:
    """Two ways to find a path again: from the save, in case they move together, and in full."""
    ways = [str(path.resolve())]
    with suppress(ValueError):  # on another drive
        ways.insert(0, Path(os.path.relpath(path.resolve(), save.parent.resolve())).as_posix())
    return ways


def find(ways: list[str], save: Path, *inside: str) -> Path | None:
    """The first of those ways that leads to something, or to a folder with one of `inside`."""
    paths = [(save.parent.resolve() / way).resolve() for way in ways]
    return next((path for path in paths if any((path / name).exists() for name in inside or [""])), None)


class _Unnamed(Exception):
    """Something that JSON cannot hold and no import leads to."""


class RuleWriter:
    def __init__(self, save: Path) -> None:
        self._save = save
        self.entries: list[dict[str, Any]] = []
        """Each object once, after those that it holds."""
        self.objects: list[IRule[Any]] = []
        self._numbers: dict[int, int] = {}

    def number_of(self, rule: IRule[Any]) -> int:
        try:
            return self._number(rule)
        except (_Unnamed, RecursionError) as error:
            cause = error if isinstance(error, _Unnamed) else "it holds itself"
            raise InputError(f"cannot save the rule {name_of(rule)}: {cause}") from None

    def victory(self, function: object) -> object:
        try:
            return self._value(function)
        except _Unnamed as error:
            raise InputError(f"cannot save world.victory: {error}") from None

    def _number(self, rule: Any) -> int:
        if id(rule) not in self._numbers:
            state: Any = object.__getstate__(rule)
            held = {**(state[0] or {}), **state[1]} if isinstance(state, tuple) else state or {}
            try:
                settings = {name: self._setting(name, value) for name, value in held.items()}
                entry = {"class": self._path(type(rule)), "settings": settings}
            except _Unnamed:
                if (entry := self._as_global(rule, held)) is None:  # type: ignore[assignment]
                    raise
            self._numbers[id(rule)] = len(self.entries)
            self.entries.append(entry)
            self.objects.append(rule)
        return self._numbers[id(rule)]

    def _as_global(self, rule: object, held: dict[str, Any]) -> dict[str, Any] | None:
        """One made of lambdas can still be named, if their module names it."""
        for space in [value.__globals__ for value in held.values() if isinstance(value, FunctionType)]:
            for name in [name for name, value in space.items() if value is rule]:
                return {"object": self._path_in(space["__name__"], name)}
        return None

    def _setting(self, name: str, value: object) -> object:
        try:
            return self._value(value)
        except _Unnamed as error:
            raise _Unnamed(f"in its setting {name}, {error}") from None

    def _value(self, value: Any) -> object:
        kind = type(value)
        if value is None or kind in (bool, int, float, str):
            return value
        if isinstance(value, np.bool_ | np.integer | np.floating):
            return value.item()
        if kind is Vec or kind in _COLLECTIONS.values():
            return [kind.__name__, *map(self._value, value)]
        if kind is dict:
            return ["dict", *map(self._value, value.items())]
        if isinstance(value, enum.Enum):
            return ["named", self._path_in(kind.__module__, f"{kind.__qualname__}.{value.name}")]
        if isinstance(value, FunctionType | type):
            return ["named", self._path(value)]
        if isinstance(value, IRule):
            return ["rule", self._number(value)]
        raise _Unnamed(f"a {kind.__name__} is not plain data. Keep to numbers, text, lists, dicts and rules")

    def _path(self, thing: Any) -> dict[str, Any]:
        if "<" in thing.__qualname__:
            raise _Unnamed(f"{thing.__name__} has no name to import. Define it at the top level of a file")
        return self._path_in(thing.__module__, thing.__qualname__)

    def _path_in(self, module: str, name: str) -> dict[str, Any]:
        if (folder := folder_of(module)) is not None:
            module = module.partition(".")[2]
        elif module == "__main__" or module not in sys.modules:
            raise _Unnamed(f"{name} is in the running script, which loading must not run. Move it to another file")
        elif module.partition(".")[0] != "rulebots":
            module, folder = _import_root(sys.modules[module])
        if folder is not None and folder == _shipped():  # wherever rulebots is installed next
            return {"module": module, "name": name, "folder": "shipped"}
        return {"module": module, "name": name, "folder": None if folder is None else locate(folder, self._save)}


class RuleReader:
    """Runs the Python files that the entries name."""

    def __init__(self, entries: list[dict[str, Any]], save: Path) -> None:
        self._save = save
        self.modules = RuleModules()
        self.rules: list[IRule[Any]] = []
        for entry in entries:
            with _well_formed(f"rule {len(self.rules)}"):
                self.rules.append(self._rule(entry))

    def value(self, written: object) -> Any:
        with _well_formed("a setting"):
            return self._value(written)

    def _rule(self, entry: dict[str, Any]) -> IRule[Any]:
        if "object" in entry:
            return checked([self._named(entry["object"])])[0]
        kind = self._named(entry["class"])
        if not (isinstance(kind, type) and hasattr(kind, "can_execute")):
            raise InputError(f"{entry['class']['name']} is no longer a rule class")
        settings = {name: self._value(value) for name, value in entry["settings"].items()}
        rule: Any = object.__new__(kind)
        with suppress(Exception):  # only so that a class edited since gets defaults for its new settings
            rule.__init__(**{name: settings[name] for name in inspect.signature(kind).parameters if name in settings})
        for name, value in settings.items():
            object.__setattr__(rule, name, value)
        return checked([rule])[0]

    def _value(self, value: Any) -> object:
        if not isinstance(value, list):
            return value
        tag, *parts = value
        if tag in ("rule", "named"):
            return self.rules[parts[0]] if tag == "rule" else self._named(parts[0])
        items: list[Any] = [self._value(part) for part in parts]
        return Vec(*items) if tag == "Vec" else dict(items) if tag == "dict" else _COLLECTIONS[tag](items)

    def _named(self, path: dict[str, Any]) -> Any:
        module = self._module(path["module"], path["folder"])
        try:
            return functools.reduce(getattr, path["name"].split("."), module)
        except AttributeError:
            raise InputError(f"needs {path['name']}, which is no longer in {module.__file__}") from None

    def _module(self, name: str, ways: Any) -> ModuleType:
        file, top = f"{name}.py", name.partition(".")[0]
        folder = _shipped() if ways == "shipped" else ways and find(ways, self._save, file, top, f"{top}.py")
        if ways and not folder:
            raise InputError(f"needs {file}, which was in {ways[-1]}. Put it back, or move it along with the save")
        if name in sys.modules and _import_root(sys.modules[name]) == (name, folder):
            return sys.modules[name]  # the program's own classes, not twins of them
        with users_code(f"{name} could not be imported"):
            if folder is None:
                return __import__(name, fromlist=["_"])
            is_file = (folder / file).is_file()
            return self.modules.from_file(folder / file) if is_file else self.modules.from_name(name, folder)


@contextmanager
def _well_formed(what: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise Damaged(f"{what} cannot be made ({error})") from None


def _import_root(module: ModuleType) -> tuple[str, Path | None]:
    """A name for a module, and the folder in which that name finds it. An installed one needs no folder."""
    if (file := vars(module).get("__file__")) is None or file.startswith(tuple(_INSTALLED)):
        return module.__name__, None
    path, names = Path(file).resolve().with_suffix(""), tuple(module.__name__.split("."))
    path = path.parent if path.name == "__init__" else path
    if path.parts[-len(names) :] == names:
        return module.__name__, path.parents[len(names) - 1]
    return path.name, path.parent


def _shipped() -> Path:
    return Path(__import__("rulebots.scenes", fromlist=["_"]).__path__[0]).resolve()
