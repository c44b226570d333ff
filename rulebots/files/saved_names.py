"""How a save points at something in a Python file, and how that is found again.

A path has a `module`, the `folder` to find it in, a dotted `name`, and perhaps `steps` that lead on from there through
attributes, items and closures. Paths reach the stock rules and the user's own code, and nothing else.
"""

import enum
import functools
import importlib
import os
import sys
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from types import FunctionType, MethodType, ModuleType
from typing import Any

from rulebots.core.errors import InputError, users_code
from rulebots.engine.authorship import adopt, is_library_file, is_users, package_of
from rulebots.engine.contents import MISSING, Contents, access_to, fixed_parts, is_plain, is_special
from rulebots.engine.python_state import played_in
from rulebots.engine.reach import Reach, Record
from rulebots.files.modules import RuleModules, folder_of
from rulebots.files.rule_files import file_in, has_stock_rules, installed_file, is_rule_file
from rulebots.files.shipped import shipped_files, shipped_folder

Json = dict[str, Any]
_ONLY = "A save may name only the stock rules and your own rule files"


class Unsavable(Exception):
    """Something that JSON cannot hold and no path leads to."""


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


def may_name(thing: Any) -> bool:
    """Data may be anyone's. What can be called must be the user's, or the class of a stock rule."""
    if isinstance(thing, type):
        return is_users(thing) or (has_stock_rules(thing.__module__) and hasattr(thing, "can_execute"))
    if isinstance(thing, FunctionType):
        return is_users(thing)
    if isinstance(thing, functools._lru_cache_wrapper):
        return may_name(thing.__wrapped__)
    if isinstance(thing, enum.Enum) or callable(thing):
        return is_users(type(thing))
    return not isinstance(thing, ModuleType)


def runs_users_code(function: Any) -> bool:
    if isinstance(function, functools.partial | MethodType):
        return runs_users_code(function.func if isinstance(function, functools.partial) else function.__func__)
    return callable(function) and not isinstance(function, type) and may_name(function)


class Namer:
    def __init__(self, save: Path, reach: Reach) -> None:
        self._save, self._reach = save, reach
        self._found: dict[int, tuple[object, str, tuple[Any, ...]]] = {}

    def path(self, module: str, name: str) -> Json:
        if (folder := folder_of(module)) is not None:
            module = module.partition(".")[2]
        elif module == "__main__" or module not in sys.modules:
            raise Unsavable(f"{name} is in the running script, which loading must not run. Move it to another file")
        elif package_of(module) != "rulebots":
            module, folder = _import_root(sys.modules[module])
        if folder is not None and folder.parent == shipped_folder():  # wherever rulebots is installed next
            return {"module": module, "name": name, "folder": "shipped"}
        return {"module": module, "name": name, "folder": None if folder is None else locate(folder, self._save)}

    def by_name(self, code: Any) -> Json | None:
        """The path of a class or a function whose own name leads to it."""
        if (file := installed_file(code.__module__) if not may_name(code) else None) and is_rule_file(
            file, installed=True
        ):
            adopt(code.__module__)
        if not may_name(code):
            raise Unsavable(f"{code.__module__}.{code.__qualname__} is not in a rule file. Wrap it in one that is")
        if "<" in code.__qualname__:
            return None
        if isinstance(code, type):
            return self.path(code.__module__, code.__qualname__)
        is_there = follow(code.__globals__, code.__qualname__) is code
        return self.path(code.__globals__["__name__"], code.__qualname__) if is_there else None

    def by_place(self, thing: object) -> Json | None:
        """The path of something that running its file makes again."""
        if id(thing) not in self._found:
            return None
        _, module, (name, *steps) = self._found[id(thing)]
        return self.path(module, name) | {"steps": steps}

    def search(self, space: Record) -> None:
        """Through a module's globals as they were first found, since that is how its file will make them."""
        module = space.module or "__main__"
        if module == "__main__" or not (module in sys.modules or folder_of(module)):
            return
        waiting: deque[tuple[object, str, tuple[str, ...]]] = deque(
            (thing, module, (name,)) for name, thing in space.first.named.items() if not is_special(name)
        )
        while waiting:
            thing, module, steps = found = waiting.popleft()
            if not is_plain(thing) and id(thing) not in self._found:
                self._found[id(thing)] = found
                record = self._reach.records.get(id(thing))
                onward = _onward(thing, record.first if record else None)
                waiting += [(part, module, (*steps, step)) for step, part in onward.items()]


class Finder:
    """Runs the Python files that these paths name, once none has been refused."""

    def __init__(self, paths: list[Json], save: Path, modules: RuleModules) -> None:
        self._save, self.modules = save, modules
        self._loaded: dict[str, ModuleType] = {}
        places = {_key(path): (path["module"], *self._place(path)) for path in paths}
        doubtful = {key for key, (_, _, file) in places.items() if file and not is_rule_file(file, installed=False)}
        for key in sorted(places, key=doubtful.__contains__):
            name, folder, file = places[key]
            if key in doubtful and file and not (file in self.modules.files or _is_imported(name, folder)):
                raise InputError(f"names {file}, which is not a rule file, and which none of them imports. {_ONLY}")
            with users_code(f"{name} could not be imported"):
                self._loaded[key] = self._import(name, folder)
        self._things = {id(path): self._look_up(path) for path in paths}  # before any saved state changes the way

    @property
    def things(self) -> list[object]:
        return [thing for thing in self._things.values() if thing is not MISSING]

    def module(self, path: Json) -> ModuleType:
        return self._loaded[_key(path)]

    def get(self, path: Json) -> Any:
        """MISSING if the file no longer has it."""
        return self._things[id(path)]

    def need(self, path: Json) -> Any:
        if (thing := self.get(path)) is MISSING:
            raise InputError(f"needs {path['name']}, which is no longer in {self.module(path).__file__}")
        return thing

    def _look_up(self, path: Json) -> object:
        thing = follow(vars(self.module(path)), path["name"], path.get("steps", ()))
        is_stock = has_stock_rules(path["module"])
        if thing is not MISSING and (not may_name(thing) or (is_stock and not isinstance(thing, type))):
            raise InputError(f"names {path['module']}.{path['name']}, which is not a rule or your own code. {_ONLY}")
        return thing

    def _place(self, path: Json) -> tuple[Path | None, Path | None]:
        """The folder, unless it is installed, and the file, if that is still to be judged."""
        name, ways = path["module"], path["folder"]
        refusal = InputError(f"names {name}.{path['name']}, which is not in a rule file. {_ONLY}")
        if package_of(name) == "rulebots" and not ways:
            if has_stock_rules(name) or name.startswith("rulebots.scenes."):
                return None, None
            raise refusal
        top = package_of(name)
        folder = _holder(name) if ways == "shipped" else ways and find(ways, self._save, f"{name}.py", top, f"{top}.py")
        file = file_in(folder, name) if folder else None if ways else installed_file(name)
        if ways and not file:
            raise InputError(f"needs {name}.py, which was in {ways[-1]}. Put it back, or move it along with the save")
        if file and folder and not is_library_file(str(file.resolve())):
            return folder, file
        file = installed_file(name) if ways else file  # wherever it was installed then
        if not file or not is_rule_file(file, installed=True):
            raise refusal
        adopt(name)
        return None, None

    def _import(self, name: str, folder: Path | None) -> ModuleType:
        if folder is None:
            return importlib.import_module(name)
        # The program's own classes, not twins of them, unless another battle keeps its state there.
        if _is_imported(name, folder) and not any(_is_imported(other, folder) for other in played_in):
            return sys.modules[name]
        file = folder / f"{name}.py"
        return self.modules.from_file(file) if file.is_file() else self.modules.inside(folder, name)


def _key(path: Json) -> str:
    return repr((path["module"], path["folder"]))


def follow(space: Mapping[str, Any], name: str, steps: Any = ()) -> object:
    first, *rest = name.split(".")
    thing = MISSING if is_special(first) else space.get(first, MISSING)
    for step in [*(f".{attribute}" for attribute in rest), *steps]:
        thing = _onward(thing, None).get(step, MISSING)
    return thing


def _onward(thing: Any, contents: Contents | None) -> dict[str, object]:
    """What something holds, by the step that leads there. A library's objects lead nowhere."""
    access = access_to(thing)
    if not (
        access or isinstance(thing, tuple | MethodType | functools.partial | staticmethod | classmethod | property)
    ):
        return {"(0)": thing.__wrapped__} if isinstance(thing, functools._lru_cache_wrapper) else {}
    named, items = contents or (access.read(thing) if access else Contents({}, []))
    steps = {f".{name}": part for name, part in named.items() if not is_special(name) or type(part) is FunctionType}
    return steps | dict(_by_item(thing, items)) | {f"({place})": part for place, part in enumerate(fixed_parts(thing))}


def _by_item(thing: object, items: list[Any]) -> Iterator[tuple[str, object]]:
    if isinstance(thing, dict):
        pairs = zip(items[: len(items) // 2], items[len(items) // 2 :], strict=True)
        yield from ((f"[{key!r}]", part) for key, part in pairs if is_plain(key) or isinstance(key, enum.Enum))
    elif not isinstance(thing, set):
        yield from ((f"[{place}]", part) for place, part in enumerate(items) if not is_plain(part))


def _is_imported(name: str, folder: Path | None) -> bool:
    return name in sys.modules and _import_root(sys.modules[name]) == (name, folder)


def _import_root(module: ModuleType) -> tuple[str, Path | None]:
    """A name for a module, and the folder in which that name finds it. An installed one needs no folder."""
    if (file := vars(module).get("__file__")) is None or is_library_file(file):
        return module.__name__, None
    path, names = Path(file).resolve().with_suffix(""), tuple(module.__name__.split("."))
    path = path.parent if path.name == "__init__" else path
    if path.parts[-len(names) :] == names:
        return module.__name__, path.parents[len(names) - 1]
    return path.name, path.parent


def _holder(shipped_module: str) -> Path | None:
    file = shipped_files("*.py").get(shipped_module)
    return file.parent if file else None
