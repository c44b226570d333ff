"""Whose code something is. Only the user's is looked into for state, and only the user's may be named in a save."""

import functools
import os
import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

_OURS = f"{Path(__file__).parent.parent}{os.sep}"
_SCENES = f"{_OURS}scenes{os.sep}"
_INSTALLED = tuple(f"{sysconfig.get_path(name)}{os.sep}" for name in ("stdlib", "platstdlib", "purelib", "platlib"))
_rule_packages: set[str] = set()


def adopt(module: str) -> None:
    """An installed package that has rules is the user's code too."""
    if (package := package_of(module)) != "rulebots" and package not in sys.stdlib_module_names:
        _rule_packages.add(package)


def package_of(module: object) -> str:
    return str(module).partition(".")[0]


def is_users(thing: object) -> bool:
    """Of a module, a function or a class."""
    if isinstance(thing, FunctionType):
        return is_users_namespace(thing.__globals__)
    if isinstance(thing, type):
        module = sys.modules.get(thing.__module__)
        if module is None or not isinstance(thing.__module__, str):
            return package_of(thing.__module__) not in sys.stdlib_module_names
        thing = module
    return isinstance(thing, ModuleType) and is_users_namespace(vars(thing))


def is_users_namespace(space: Mapping[str, Any]) -> bool:
    name, file = space.get("__name__"), space.get("__file__")
    if name == "__main__" or package_of(name) in _rule_packages:
        return True
    if file is None:  # built in, or typed in
        return package_of(name) not in sys.stdlib_module_names and "__path__" not in space
    return not is_library_file(file)


@functools.lru_cache(maxsize=4096)
def is_library_file(file: str) -> bool:
    """Whether it belongs to Python, to an installed package or to rulebots, apart from the shipped scenes."""
    if file.startswith(_SCENES):
        return False
    return file.startswith((_OURS, *_INSTALLED)) or not {"site-packages", "dist-packages"}.isdisjoint(Path(file).parts)
