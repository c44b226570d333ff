"""Making rules, and what they keep, from what a `RuleWriter` wrote."""

import base64
import enum
import functools
import inspect
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FunctionType, MethodType
from typing import Any

import numpy as np

from rulebots.core.errors import InputError
from rulebots.core.rule import IRule, checked
from rulebots.core.vec import Vec
from rulebots.engine.authorship import is_users
from rulebots.engine.contents import MISSING, access_to, assign, is_special
from rulebots.engine.python_state import PythonState
from rulebots.files.modules import RuleModules
from rulebots.files.save_file import Damaged
from rulebots.files.saved_fighters import Fighters
from rulebots.files.saved_names import Finder, Json, runs_users_code
from rulebots.files.saved_objects import BUILT_IN, HOLDERS, check_items, inner_code, make, shape_of


class RuleReader:
    """Runs the rule files that are named, and puts the saved state into what they make."""

    def __init__(
        self,
        entries: list[Json],
        save: Path,
        python: PythonState | None = None,
        kept: list[Any] | None = None,
        victory: object = None,
        modules: RuleModules | None = None,
    ) -> None:
        self._entries, self._python, kept = entries, python or PythonState(), kept or []
        self._fighters = Fighters(self._python.tables)
        self._paths: list[Json] = []
        self._bodies: dict[int, Any] = {}
        self._shared: dict[int, object] = {}
        self._rules: dict[int, Any] = {}
        with _well_formed("a name"):
            for entry in entries:
                self._paths += [entry[key] for key in ("class", "object", "at") if key in entry]
                self._survey(entry.get("settings"))
            self._survey([None, victory, *kept])
            self._finder = Finder(self._paths, save, modules or RuleModules())
        self.modules = self._finder.modules
        with self._python.writing(self._finder.things):
            self.rules: list[IRule[Any]] = []
            for number in range(len(entries)):
                with _well_formed(f"rule {number}"):
                    self.rules.append(checked([self._rule(number)])[0])
            with _well_formed("what the rules keep"):
                for change in kept:
                    self._keep(change)
            with _well_formed("victory"):
                self.victory: Any = self._value(victory)
                if victory is not None and not runs_users_code(self.victory):
                    raise TypeError(f"{self.victory!r} is not a function in a rule file")

    def seat_fighters(self) -> None:
        """Once the tables have been restored."""
        with _well_formed("a fighter that a rule holds"):
            self._fighters.seat()

    def _survey(self, value: Any) -> None:
        """Find every path and label, so that all names are judged before any file is run."""
        match value:
            case ["named" | "at" | "function" | "globals", path, *rest]:
                self._paths.append(path)
                self._survey([None, *rest])
            case ["shared", label, body]:
                self._bodies[label] = body
                self._survey(body)
            case list() | dict():
                for part in value.values() if isinstance(value, dict) else value:
                    self._survey(part)

    def _rule(self, number: int) -> Any:
        if number not in self._rules:
            entry = self._entries[number]
            if "object" in entry:
                return self._finder.need(entry["object"])
            kind = self._finder.need(entry["class"])
            if not (isinstance(kind, type) and hasattr(kind, "can_execute")):
                raise InputError(f"{entry['class']['name']} is no longer a rule class")
            found = self._finder.get(entry["at"]) if "at" in entry else None
            rule: Any = found if type(found) is kind else object.__new__(kind)
            self._rules[number] = rule
            settings = {name: self._value(value) for name, value in entry["settings"].items()}
            if rule is not found:
                with suppress(Exception):  # only so that a class edited since gets defaults for its new settings
                    rule.__init__(
                        **{name: settings[name] for name in inspect.signature(kind).parameters if name in settings}
                    )
            _assign_all(rule, settings)
        return self._rules[number]

    def _keep(self, change: Any) -> None:
        match change:
            case ["globals", path, dict(named)]:
                if not is_users(module := self._finder.module(path)):
                    raise ValueError(f"{path['module']} keeps no state")
                self._python.admit_globals(vars(module), named)
                self._set(module, named)
            case ["attributes", ["named", path] as owner, dict(named)]:
                if (thing := self._finder.get(path)) is not MISSING:
                    if not (is_users(thing) or is_users(type(thing))):
                        raise ValueError(f"{path['name']} keeps no state")
                    self._set(self._value(owner), named)
            case _:
                self._value(change)

    def _set(self, thing: object, named: Json) -> None:
        _assign_all(thing, {name: self._value(value) for name, value in named.items()})

    def _value(self, value: Any, label: int | None = None, found: object = None) -> Any:
        """`found` is what the file has made in its place."""
        match value:
            case ["shared", int(label), *_]:
                if label not in self._shared:
                    self._shared[label] = self._value(self._bodies[label], label)
                return self._shared[label]
            case ["at", path, body]:
                return self._value(body, label, self._finder.get(path))
            case ["list" | "set" as tag, *items]:
                return self._object(BUILT_IN[tag], None, {}, items, label, found)
            case ["dict", *pairs]:
                return self._object(dict, None, {}, [pair[side] for side in (1, 2) for pair in pairs], label, found)
            case ["object", kind, shape, dict(named), *items]:
                return self._object(
                    HOLDERS[kind] if isinstance(kind, str) else self._value(kind), shape, named, items, label, found
                )
            case ["function", path, name, place, *parts]:
                return self._function(path, name, place, parts)
            case ["rule", int(number)]:
                return self._rule(number)
            case ["named", path]:
                return self._finder.need(path)
            case ["fighter", *whereabouts]:
                return self._fighters.make(*whereabouts)
            case [str(tag), *parts]:
                return _MAKERS[tag](*map(self._value, parts))
            case list() | dict():
                raise ValueError("a value has no tag")
        return value

    def _object(self, kind: type, shape: Any, named: Json, items: list[Any], label: int | None, found: Any) -> object:
        thing = found if type(found) is kind and shape_of(found) == shape else make(kind, shape)
        if label is not None:
            self._shared[label] = thing
        self._set(thing, named)
        if access := access_to(thing):
            check_items(thing, items := [self._value(item) for item in items])
            access.refill(thing, items)
        return thing

    def _function(self, path: Json, name: str, place: int, parts: list[Any]) -> FunctionType:
        outer = self._finder.need(path)
        namesakes = inner_code(outer.__code__, name)
        closure, defaults, keywords, attributes = map(self._value, parts)
        if place >= len(namesakes) or len(namesakes[place].co_freevars) != len(closure or ()):
            raise InputError(f"needs {name}, which is no longer as it was in {outer.__code__.co_filename}")
        function = FunctionType(namesakes[place], outer.__globals__, None, defaults, closure)
        function.__kwdefaults__ = keywords
        vars(function).update(attributes)
        return function


def _assign_all(thing: object, named: Json) -> None:
    for name, value in named.items():
        if not is_special(name):
            assign(thing, name, value)


def _flags(kind: type, value: int) -> enum.Flag:
    if not issubclass(kind, enum.Flag):
        raise TypeError(f"{kind.__name__} is no longer a Flag")
    return kind(value)


_MAKERS: dict[str, Any] = {
    "missing": lambda: MISSING,
    "built in": BUILT_IN.__getitem__,
    "bytes": base64.b64decode,
    "complex": complex,
    "numpy": lambda kind, number: np.dtype(kind).type(number + 0) if np.dtype(kind).kind in "biuf" else None,
    "Vec": Vec,
    "tuple": lambda *items: items,
    "tuple of": lambda kind, *items: tuple.__new__(kind, items),
    "frozenset": lambda *items: frozenset(items),
    "flags": _flags,
    "method": MethodType,
    "partial": lambda function, arguments, keywords: functools.partial(function, *arguments, **keywords),
}


@contextmanager
def _well_formed(what: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError, OSError) as error:
        raise Damaged(f"{what} cannot be made ({error})") from None
