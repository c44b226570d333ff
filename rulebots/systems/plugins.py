"""Finding systems: those that are installed, by name, and those in a user's file."""

import functools
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from rulebots.core.errors import InputError, suggest, users_code
from rulebots.systems.system import System

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "rulebots.systems"


@functools.cache
def bundled() -> dict[str, str]:
    """The module of each system that comes with rulebots. An editable install's metadata may be older than these."""
    folders = sorted(file.parent for file in Path(__file__).parents[1].glob("*/section.py"))
    return {folder.name: f"rulebots.{folder.name}.system" for folder in folders}


@functools.cache
def _entry_points() -> "list[EntryPoint]":
    from importlib.metadata import EntryPoint, entry_points  # slow, and most worlds have no system

    others = [point for point in entry_points(group=GROUP) if not point.value.startswith("rulebots.")]
    return [*(EntryPoint(name, module, GROUP) for name, module in bundled().items()), *others]


def installed_names() -> list[str]:
    return sorted({point.name for point in _entry_points()})


def installed(name: str) -> type[System]:
    points = {point.value: point for point in _entry_points() if point.name == name}
    if not points:
        raise InputError(f'no system named "{name}". {suggest(name, installed_names())}')
    classes = [_load(point) for point in points.values()]
    check_names(classes)
    return classes[0]


def is_installed(cls: type[System]) -> bool:
    """Whether its name is enough to find it again."""
    return cls.name in installed_names() and installed(cls.name) is cls


def all_installed() -> Iterator[type[System]]:
    """For hints. One that is broken is reported only to those who ask for it."""
    for name in installed_names():
        with suppress(InputError):
            yield installed(name)


def systems_in(module: ModuleType) -> list[type[System]]:
    """Those that it defines, apart from the ones that are only bases of others."""
    classes = [each for each in vars(module).values() if is_system(each) and each.__module__ == module.__name__]
    return [cls for cls in dict.fromkeys(classes) if not any(cls in other.__mro__[1:] for other in classes)]


def is_system(thing: object) -> bool:
    return isinstance(thing, type) and issubclass(thing, System) and thing is not System


def rules_in(module: ModuleType) -> list[type]:
    """The classes in its `__all__`, for a system's `rules`."""
    return [found for name in module.__all__ if isinstance(found := getattr(module, name), type)]


def check_names(classes: Iterable[type[System]]) -> None:
    """Systems of one world need names of their own, and so do their events and rules."""
    owners: dict[tuple[str, str], type[System]] = {}
    for cls in dict.fromkeys(classes):
        events, rules = cls.declared.events, [rule.__name__ for rule in cls.rules]
        for key in [("the name", cls.name), *(("an event", e) for e in events), *(("a rule", r) for r in rules)]:
            if (other := owners.setdefault(key, cls)) is not cls:
                both = f"{other.__name__} ({other.origin}) and {cls.__name__} ({cls.origin})"
                raise InputError(f'{both} both have {key[0]} "{key[1]}". Rename one')


def _load(point: "EntryPoint") -> type[System]:
    with users_code(f'the system "{point.name}" could not be imported from {point.value}'):
        found = point.load()
    classes = systems_in(found) if isinstance(found, ModuleType) else [found] * is_system(found)
    if not classes:
        raise InputError(f'{point.value} is installed as the system "{point.name}", but is no subclass of System')
    if not (named := [cls for cls in classes if cls.name == point.name]):
        cls = classes[0]
        raise InputError(f'{cls.__name__} ({cls.origin}) is installed as "{point.name}", but is named "{cls.name}"')
    return named[0]
