"""Everything that rules can reach: their attributes, classes, closures and globals, and whatever those hold."""

import dis
import functools
import io
import operator
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from rulebots.core.written import as_written
from rulebots.engine.authorship import is_users, package_of
from rulebots.engine.contents import (
    MISSING,
    PLAIN,
    Access,
    Contents,
    Globals,
    access_to,
    all_same,
    assign,
    fixed_parts,
    is_plain,
    is_special,
    same,
)
from rulebots.engine.handle import Handle
from rulebots.engine.shared_random import SharedRandom

ITEMS = "[]"
"""Stands among the names of an object's attributes for what it holds as a container."""
_EMPTY = Contents({}, [])


class Record:
    """One object, with its contents as they were when it was last looked at."""

    __slots__ = ("access", "contents", "first", "fixed", "held", "module", "names", "thing", "written")

    def __init__(self, thing: Any, access: Access | None, module: str | None) -> None:
        self.thing, self.access = thing, access
        self.module = module
        """The one through whose globals it was found, if any."""
        self.names: set[str] | None = set() if type(thing) is Globals else None
        """Of a module's globals, only those that a rule's code mentions count."""
        self.written: set[str] = set()
        """The names of what rules have changed."""
        self.fixed: list[object] = []
        self.held: list[object] = []
        """Those of its items that are not plain."""
        self.contents = _EMPTY
        if access:
            self._take_items(*access.read(thing))
        self.first = self.contents

    @property
    def weight(self) -> int:
        """The cost of looking at it, in items."""
        named, items = self.contents
        return 20 + len(named) + (len(items[0]) // 64 if items and type(items[0]) is bytes else len(items))

    def links(self) -> list[object]:
        named = self.contents.named
        if self.names is not None:
            return [named[name] for name in sorted(self.names & named.keys())]
        return [*self.fixed, *(v for name, v in named.items() if not is_special(name) or callable(v)), *self.held]

    def look(self) -> list[str]:
        """Bring `contents` up to date, and return the names of what has changed. This runs around every tick."""
        if not (access := self.access):
            return []
        (named, items), now, changed = self.contents, access.named(self.thing), []
        if now.keys() != named.keys() or not all(map(operator.is_, now.values(), named.values())):
            changed = self._changed_names(named, now)
            self.contents = Contents(named := dict(now), items)
        if ((held := access.items(self.thing)) or items) and not all_same(held, items):
            changed.append(ITEMS)
            self._take_items(named, list(held))
        return changed

    def _changed_names(self, some: Mapping[str, Any], others: Mapping[str, Any]) -> list[str]:
        names = {**some, **others} if self.names is None else self.names
        return [n for n in names if not (same(some.get(n, MISSING), others.get(n, MISSING)) or is_special(n))]

    def differences(self, other: Contents) -> list[str]:
        named, items = self.contents
        return self._changed_names(named, other.named) + [ITEMS] * (not all_same(items, other.items))

    def put_back(self, earlier: Contents, only: set[str] | None = None) -> None:
        """Undo the changes that have been seen since, or those of them that have these names."""
        if earlier is self.contents or not self.access:
            return
        for name in self.differences(earlier):
            if only is not None and name not in only:
                continue
            if name == ITEMS:
                self.access.refill(self.thing, earlier.items)
            else:
                assign(self.thing, name, earlier.named.get(name, MISSING))
        self._take_items(*self.access.read(self.thing))

    def settle(self) -> None:
        """Give a set the order that it would have once put back, which owes nothing to its history."""
        if self.access and isinstance(self.thing, set):
            self.access.refill(self.thing, list(self.thing))
            self.contents = Contents(self.contents.named, list(self.thing))

    def _take_items(self, named: dict[str, Any], new: list[Any]) -> None:
        old, self.contents = self.contents.items, Contents(named, new)
        if len(old) <= len(new) and all(map(operator.is_, old, new)):  # so that a long log is gone through once
            new = new[len(old) :]
        else:
            self.held = []
        if not PLAIN.issuperset(map(type, new)):
            self.held += [item for item in new if not is_plain(item)]


class Reach:
    def __init__(self) -> None:
        self.records: dict[int, Record] = {}
        self.random = SharedRandom()
        self.spaces: dict[int, Record] = {}
        """The globals of the user's modules, by the id of their dict."""
        self._attributes: set[str] = set()  # any of which may be looked up in a module that a rule imports
        self._modules: list[Record] = []

    def walk(self, things: Iterable[object], seen: set[int] | None = None, module: str | None = None) -> list[Record]:
        """Record all that is new and can be reached, and return those records.

        Given `seen`, it also goes through what is known already, and adds all of it to that.
        """
        found: list[Record] = []
        waiting = deque((thing, module) for thing in things)
        while waiting:
            thing, module = waiting.popleft()
            if type(thing) in PLAIN or id(thing) in (self.records if seen is None else seen):
                continue
            if not (record := self.records.get(id(thing))):
                record = self.records[id(thing)] = self._record(thing, module)
                found.append(record)
                for space, names in self._mentions(thing):
                    found += self._mention(space, names, waiting)
            if seen is not None:
                seen.add(id(thing))
            waiting.extend((link, record.module) for link in record.links())
        return found

    def space(self, names: dict[str, Any]) -> Record:
        if id(names) not in self.spaces:
            thing = Globals(names)
            self.spaces[id(names)] = Record(thing, access_to(thing), names.get("__name__"))
        return self.spaces[id(names)]

    def mention(self, space: dict[str, Any], names: Iterable[str]) -> list[Record]:
        """Make these globals count, as a function would that used them."""
        waiting: deque[tuple[object, str | None]] = deque()
        found = self._mention(record := self.space(space), names, waiting)
        return found + self.walk((thing for thing, _ in waiting), module=record.module)

    def under(self, rules: Iterable[object], seen: set[int] | None = None) -> Iterator[Any]:
        """What just these rules can reach, as far as it has been recorded, and leaving out what has been `seen`."""
        seen, waiting = set() if seen is None else seen, list(rules)
        while waiting:
            if id(thing := waiting.pop()) not in seen and (record := self.records.get(id(thing))):
                seen.add(id(thing))
                yield thing
                waiting += record.links() if record.names is None else ()
                for space, names in self._mentions(thing, again=True):
                    waiting += [space.thing, *(space.contents.named.get(name) for name in names)]

    def obstacle(self, *rules: object) -> str | None:
        """The type of something that using would use up, such as a generator or an open file."""
        return next((type(thing).__name__ for thing in self.under(rules) if is_used_up(thing)), None)

    def _record(self, thing: Any, module: str | None) -> Record:
        is_code = isinstance(thing, type | FunctionType | ModuleType)
        if isinstance(thing, Handle):
            return Record(thing, None, None)
        access = access_to(thing)
        if not is_users(thing if is_code else type(thing)) and self.random.notice(thing):
            return Record(thing, None, None)
        record = Record(thing, access, getattr(thing, "__module__", module) if is_code else module)
        record.fixed = [part for part in fixed_parts(thing) if not is_plain(part)]
        return record

    def _mentions(self, thing: object, again: bool = False) -> Iterator[tuple[Record, Iterable[str]]]:
        """The globals that it makes count."""
        if isinstance(thing, ModuleType) and is_users(thing):
            if (space := self.space(vars(thing))) not in self._modules:
                self._modules.append(space)
            yield space, self._attributes
        elif isinstance(thing, FunctionType) and is_users(thing):
            used = _names_in(as_written(thing.__code__))
            yield self.space(thing.__globals__), used.globals
            if not again:
                self._attributes |= used.attributes
                yield from ((space, used.attributes) for space in self._modules)
            for name in used.imports:
                if sibling := _sibling(thing, name):
                    yield from self._mentions(sibling)
                else:
                    self.random.notice_import(name)

    def _mention(self, space: Record, names: Iterable[str], waiting: deque[tuple[object, str | None]]) -> list[Record]:
        assert space.names is not None
        is_new = id(space.thing) not in self.records
        self.records[id(space.thing)] = space
        if fresh := set(names) - space.names:
            space.names |= fresh
            now = vars(space.thing)
            kept = {name: value for name, value in space.contents.named.items() if name not in fresh}
            space.contents = Contents(kept | {name: now[name] for name in fresh & now.keys()}, [])
            waiting.extend((now[name], space.module) for name in sorted(fresh & now.keys()))
        return [space] * is_new


def is_used_up(thing: object) -> bool:
    return isinstance(thing, Iterator) and not is_users(type(thing))


def is_file(thing: object) -> bool:
    return isinstance(thing, io.IOBase)


class _Names(NamedTuple):
    globals: set[str]
    attributes: set[str]
    imports: set[str]


@functools.lru_cache(maxsize=4096)
def _names_in(code: CodeType) -> _Names:
    names = _Names(set(), set(), set())
    for step in dis.get_instructions(code):
        if step.opcode in dis.hasname:
            is_global = step.opname.endswith("_GLOBAL")
            (names.globals if is_global else names.imports if step.opname == "IMPORT_NAME" else names.attributes).add(
                step.argval
            )
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            for ours, theirs in zip(names, _names_in(inner), strict=True):
                ours |= theirs
    return names


def _sibling(function: FunctionType, name: str) -> ModuleType | None:
    """The file beside its own that a function imports as it runs. It is imported now, before anything can change it."""
    if Path(function.__code__.co_filename).with_name(f"{package_of(name) or '_'}.py").is_file():
        with suppress(Exception):  # the rule will meet the error itself
            importer = getattr(function, "__builtins__")["__import__"]  # noqa: B009 - not all stubs have it
            module: ModuleType = importer(name, function.__globals__, None, ["_"])
            return module
    return None
