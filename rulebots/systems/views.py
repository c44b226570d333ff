"""A system's data as rules and a compiled step see it. These are plain functions of the table, so they compile."""

from collections.abc import Callable, Iterator, Mapping
from types import FunctionType
from typing import Any

from rulebots.compiler.twins import compiled_as, fail, view
from rulebots.core.vec import Vec
from rulebots.engine.fields import Cells
from rulebots.engine.handle import Handle
from rulebots.engine.table import Table
from rulebots.systems.arrays import FIGHTER_COLUMNS
from rulebots.systems.data import SEPARATOR, Data, draft_of
from rulebots.systems.settings import Setting

_READ_ONLY = "this can only be read here. A rule asks for a change by a command(), which the system's step carries out"


@view
class Numbers:
    """Only points use the second array."""

    __slots__ = ("_table", "_first", "_second", "_count", "_is_writable")  # noqa: RUF023 - the constructor's order

    def __init__(self, table: Table, first: Cells[Any], second: Cells[Any], count: int, is_writable: bool) -> None:
        self._table, self._first, self._second, self._count = table, first, second, count
        self._is_writable = is_writable

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Any]:
        for index in range(self._count):
            yield self._read(index)

    def __getitem__(self, index: int) -> Any:
        return self._read(self._inside(index))

    def __setitem__(self, index: int, value: Any) -> None:
        if not self._is_writable:
            fail(_READ_ONLY)
        self._write(self._inside(index), value)

    def _inside(self, index: int) -> int:
        if not 0 <= index < self._count:
            fail("{!r} is out of range: there are {} values, counted from 0", index, self._count)
        return index

    def _read(self, index: int) -> Any:
        return self._first[index]

    def _write(self, index: int, value: Any) -> None:
        self._first[index] = value


@view
class Truths(Numbers):
    __slots__ = ()

    def _read(self, index: int) -> bool:
        return bool(self._first[index])

    def _write(self, index: int, value: Any) -> None:
        self._first[index] = 1 if value else 0


@view
class Places(Numbers):
    __slots__ = ()

    def _read(self, index: int) -> Vec:
        return Vec(self._first[index], self._second[index])

    def _write(self, index: int, value: Any) -> None:
        self._first[index], self._second[index] = value[0], value[1]


@view
class Living(Numbers):
    __slots__ = ()

    def _read(self, index: int) -> bool:
        return bool(self._first[index] != 0 and self._second[index] > 0)


class _OfTable:
    __slots__ = ("_table",)

    def __init__(self, table: Any) -> None:
        self._table = table


class _OfFighter:
    __slots__ = ("_table", "_me")  # noqa: RUF023 - the constructor's order

    def __init__(self, table: Any, me: Handle) -> None:
        self._table, self._me = table, me


def setting_cell(system: str, name: str) -> str:
    """The array that has a copy of a setting, for machine code."""
    return f"{system}{SEPARATOR}{name}"


def rule_view(system: str, data: Mapping[str, Data], settings: Mapping[str, Setting]) -> property:
    """The member of `me` that has a system's name."""
    members = _settings(system, settings) | {name: _member(system, each, False) for name, each in data.items()}
    members = {name: _named(member, system, name) for name, member in members.items()}
    cls = view(type(system, (_OfFighter,), {"__slots__": (), "__module__": __name__, **members}))

    def get(me: Handle) -> Any:
        return cls(me._table, me)

    return property(_named(get, Handle.__name__, system))


def _named(member: Any, owner: str, name: str) -> Any:
    """As if it were written in its class, which is how `why` knows a member. The compiler reads the original."""
    if isinstance(member, property):
        return member.getter(_named(member.fget, owner, name))
    code = member.__code__.replace(co_name=name, co_qualname=f"{owner}.{name}")
    compiled_as(copy := FunctionType(code, member.__globals__, closure=member.__closure__))(member)
    return copy


def step_view(system: str, data: Mapping[str, Data], settings: Mapping[str, Setting]) -> Callable[[Any], Any]:
    """The class of a compiled step's `self`."""
    members = _settings(system, settings) | {name: _member(system, each, True) for name, each in data.items()}
    return view(type(system, (_Step,), {"__slots__": (), "__module__": __name__, **members}))


def _settings(system: str, settings: Mapping[str, Setting]) -> dict[str, object]:
    numbers = {name: Truths if each.kind is bool else Numbers for name, each in settings.items() if each.is_number}
    return {name: _single(_getter(cls, [setting_cell(system, name)], 1, False)) for name, cls in numbers.items()}


def _getter(cls: type[Numbers], arrays: list[str], count: int, is_writable: bool) -> Callable[[Any], Numbers]:
    """A count of 0 stands for the table's rows."""
    first, second = arrays[0], arrays[-1]

    def get(owner: Any) -> Numbers:
        table = owner._table
        return cls(table, getattr(table, first), getattr(table, second), count or table.count, is_writable)

    return get


def _single(values: Callable[[Any], Numbers]) -> property:
    def get(owner: Any) -> Any:
        return values(owner)[0]

    def set(owner: Any, value: Any) -> None:
        values(owner)[0] = value

    return property(get, set)


def _member(system: str, data: Data, in_step: bool) -> object:
    cls, arrays = {bool: Truths, Vec: Places}.get(data.kind, Numbers), data.arrays(system)
    values, asked = _getter(cls, arrays, 0 if data.is_by_row else data.count, in_step), draft_of(arrays[0])

    def get_own(owner: Any) -> Any:
        return values(owner)[owner._me._slot]

    def refuse(owner: Any, value: Any) -> None:
        fail(_READ_ONLY)

    def give(owner: Any) -> None:
        owner._me._obey()
        owner._table.put(getattr(owner._table, asked), owner._me._slot, 1)

    if data.scope == "one":
        return _single(values)
    if in_step or not data.is_by_row:
        return property(values)
    return give if data.scope == "command" else property(get_own, refuse)


@view
class _Fighters(_OfTable):
    __slots__ = ()

    alive = property(_getter(Living, ["present", "health"], 0, False))

    def __len__(self) -> int:
        count: int = self._table.count
        return count


for _name in FIGHTER_COLUMNS:
    setattr(_Fighters, _name, property(_getter(Numbers, [_name], 0, False)))


class _Step(_OfTable):
    __slots__ = ()

    @property
    def fighters(self) -> _Fighters:
        return _Fighters(self._table)

    @property
    def tick(self) -> int:
        tick: int = self._table.tick
        return tick
