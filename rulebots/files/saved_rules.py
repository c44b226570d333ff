"""Rules, and whatever they keep, as JSON. `RuleReader` makes them again.

A number, text or None is itself. Anything else is a list that begins with a tag.
"""

import base64
import enum
import functools
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import filterfalse
from pathlib import Path
from types import FunctionType, MethodType
from typing import Any

import numpy as np

from rulebots.core.errors import InputError
from rulebots.core.rule import IRule, name_of
from rulebots.core.vec import Vec
from rulebots.core.written import as_written
from rulebots.engine.authorship import is_users
from rulebots.engine.contents import MISSING, Globals, access_to, is_special
from rulebots.engine.handle import Handle
from rulebots.engine.python_state import PythonState
from rulebots.engine.reach import Record, is_file, is_used_up
from rulebots.files.saved_fighters import write_fighter
from rulebots.files.saved_names import Json, Namer, Unsavable, follow, may_name, runs_users_code
from rulebots.files.saved_objects import BUILT_IN, HOLDERS, base_of, check_items, inner_code, shape_of

_BUILT_IN_NAMES = {id(thing): name for name, thing in BUILT_IN.items()}


class RuleWriter:
    def __init__(self, save: Path, python: PythonState | None = None) -> None:
        self._python = python or PythonState()
        self._namer = Namer(save, self._python.reach)
        self.entries: list[Json] = []
        """Each rule once, after those that it holds."""
        self.objects: list[IRule[Any]] = []
        self._rules: dict[int, list[Any]] = {}
        self._written: dict[int, tuple[object, list[Any]]] = {}
        self._labels = 0
        self._seen: set[int] = set()
        self._users: dict[int, str] = {}
        """For all that the rules can reach, the name of one that does."""

    def number_of(self, rule: IRule[Any]) -> int:
        if id(rule) not in self._rules:
            with _refusing(f"the rule {name_of(rule)}"):
                self._explore(rule, name_of(rule))
                self._rule(rule)
        number: int = self._rules[id(rule)][1]
        return number

    def victory(self, function: object) -> object:
        with _refusing("world.victory"):
            self._explore(function, "that it uses")
            if isinstance(function, FunctionType):
                self._namer.by_name(function)
            if function is not None and not runs_users_code(function):
                raise Unsavable(f"{function!r} is not in a rule file. Wrap it in a function that is")
            return self._value(function)

    def kept(self) -> list[object]:
        """What rules have changed among the things that their files make: globals, classes, closures and the like."""
        kept = []
        for record in self._python.changed():
            if id(record.thing) in self._users:  # not so the globals of a file that has been reloaded since
                with _refusing(f"the rule {self._users[id(record.thing)]}"):
                    kept += self._changes(record)
        return kept

    def _explore(self, code: object, name: str) -> None:
        reach = self._python.reach
        self._python.meet([code])
        for thing in reach.under([code], self._seen):
            self._users[id(thing)] = name
            if type(thing) is Globals:
                self._namer.search(reach.records[id(thing)])
            elif is_used_up(thing) and not is_file(thing):
                raise Unsavable(f"it uses a {type(thing).__name__}, whose place cannot be read. Keep a count instead")

    def _changes(self, record: Record) -> list[object]:
        thing, named, names = record.thing, record.contents.named, sorted(record.written)
        if type(thing) is Globals:
            path = self._namer.path(record.module or "__main__", names[0]) | {"name": ""}
            return [["globals", path, self._named(named, names, "the global")]]
        if isinstance(thing, type | enum.Enum | FunctionType):
            if isinstance(thing, FunctionType) and not (self._namer.by_name(thing) or self._namer.by_place(thing)):
                return []
            return [["attributes", self._value(thing), self._named(named, names, "the attribute")]]
        if not (place := self._namer.by_place(thing)):  # it is written with whatever holds it
            return []
        with _within(f"the global {place['name']}"):
            return [self._value(thing)]

    def _rule(self, rule: Any) -> list[Any]:
        if id(rule) not in self._rules:
            reference = self._rules[id(rule)] = list[Any](["rule", None])  # numbered after those that it holds
            access = access_to(rule)
            named = access.read(rule).named if access else {}
            entry = {"class": self._class(type(rule))[1], "settings": self._named(named, list(named), "its setting")}
            reference[1] = len(self.entries)
            self.entries.append(entry | ({"at": path} if (path := self._namer.by_place(rule)) else {}))
            self.objects.append(rule)
        return self._rules[id(rule)]

    def _named(self, named: dict[str, Any], names: list[str], what: str) -> Json:
        written = {}
        for name in filterfalse(is_special, names):
            with _within(f"{what} {name}"):
                written[name] = self._value(named.get(name, MISSING))
        return written

    def _value(self, value: Any) -> object:
        kind = type(value)
        if value is None or kind in (bool, int, float, str):
            return value
        if kind in (Vec, tuple, frozenset):
            return [kind.__name__, *map(self._value, value)]
        return self._unchanging(value) or self._code(value) or self._once(value)

    def _unchanging(self, value: Any) -> list[Any] | None:
        if value is MISSING:
            return ["missing"]
        if isinstance(value, enum.Enum):
            tag, path = self._class(type(value))
            if type(value).__members__.get(value.name) is value:
                return [tag, path | {"name": f"{path['name']}.{value.name}"}]
            return ["flags", [tag, path], value.value]
        if isinstance(value, np.bool_ | np.integer | np.floating):
            return ["numpy", value.dtype.str, value.item()]
        if type(value) is bytes:
            return ["bytes", base64.b64encode(value).decode()]
        if type(value) is complex:
            return ["complex", value.real, value.imag]
        if isinstance(value, tuple):
            return ["tuple of", self._class(type(value)), *map(self._value, value)]
        if isinstance(value, Handle):
            return ["fighter", *write_fighter(value, self._python.tables)]
        return None

    def _code(self, value: Any) -> list[Any] | None:
        if id(value) in _BUILT_IN_NAMES or isinstance(value, type):
            return self._class(value)
        if isinstance(value, FunctionType) and (path := self._namer.by_name(value) or self._namer.by_place(value)):
            return ["named", path]
        if isinstance(value, MethodType):
            return ["method", self._value(value.__func__), self._value(value.__self__)]
        if isinstance(value, functools.partial):
            return ["partial", *map(self._value, (value.func, value.args, dict(value.keywords)))]
        return self._rule(value) if hasattr(type(value), "can_execute") or isinstance(value, IRule) else None

    def _class(self, kind: Any) -> list[Any]:
        if id(kind) in _BUILT_IN_NAMES:
            return ["built in", _BUILT_IN_NAMES[id(kind)]]
        if path := self._namer.by_name(kind) or self._namer.by_place(kind):
            return ["named", path]
        raise Unsavable(f"{kind.__name__} has no name to import. Define it at the top level of a file")

    def _once(self, thing: Any) -> list[Any]:
        """One that turns up again gets a label where it was first written, so that it comes back as one object."""
        if id(thing) in self._written:
            first = self._written[id(thing)][1]
            if first[:1] != ["shared"]:
                self._labels += 1
                first[:] = ["shared", self._labels, *([first[:]] if first else [])]
            return first[:2]
        written: list[Any] = []
        self._written[id(thing)] = thing, written
        body = self._function(thing) if isinstance(thing, FunctionType) else self._object(thing)
        written += [body] if written else body  # it has its label already if it holds itself
        return written

    def _object(self, thing: Any) -> list[Any]:
        kind, access, path = type(thing), access_to(thing), self._namer.by_place(thing)
        if not (access and base_of(kind)):
            if path and may_name(thing) and not is_users(kind):  # a library's, which its file will make again
                return ["named", path]
            raise Unsavable(f"a {kind.__name__} is not plain data. Keep to numbers, containers and classes of your own")
        named, items = access.read(thing)
        try:
            check_items(thing, items)
        except ValueError as error:
            raise Unsavable(str(error)) from None
        if kind in (list, set, dict):
            body = [kind.__name__, *map(self._value, thing.items() if kind is dict else items)]
        else:
            attributes = self._named(named, list(named), "the attribute")
            body = [
                "object",
                kind.__name__ if kind in HOLDERS.values() else self._class(kind),
                shape_of(thing),
                attributes,
                *map(self._value, items),
            ]
        return ["at", path, body] if path else body

    def _function(self, function: FunctionType) -> list[Any]:
        """One that another function has made: a lambda in `__init__`, say."""
        code, space = as_written(function.__code__), function.__globals__
        outer = follow(space, name := code.co_qualname.partition(".<")[0])
        namesakes = inner_code(outer.__code__, code.co_qualname) if isinstance(outer, FunctionType) else []
        if not any(each is code for each in namesakes):
            raise Unsavable(f"{function.__name__} has no name to import. Define it at the top level of a file")
        parts = function.__closure__, function.__defaults__, function.__kwdefaults__, dict(vars(function))
        path, place = self._namer.path(space["__name__"], name), list(map(id, namesakes)).index(id(code))
        written = ["function", path, code.co_qualname, place, *map(self._value, parts)]
        self._value(function.__closure__)  # which labels the cells, since one may lead back to the function
        return written


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except Unsavable as error:
        raise Unsavable(f"in {place}, {error}") from None


@contextmanager
def _refusing(what: str) -> Iterator[None]:
    try:
        yield
    except (Unsavable, RecursionError) as error:
        cause = error if isinstance(error, Unsavable) else "it is nested too deeply"
        raise InputError(f"cannot save {what}: {cause}") from None
