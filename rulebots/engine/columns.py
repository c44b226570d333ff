"""The arrays behind a table, and the directories through which compiled code finds them."""

import functools
from collections.abc import Callable, Set
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from rulebots.compiler.ir import Symbol
from rulebots.engine.fields import Field, Shape, scratch, value

Array = NDArray[Any]
_FIRST_CAPACITY = 64


class Family(dict[str, Any]):
    """Columns by name. What to do about a new name is up to the table's owner."""

    missing: Callable[[str], Any]

    def __missing__(self, name: str) -> Any:
        return self.missing(name)


class _Spellings:
    """The characters of a table's strings, kept only once some compiled code looks inside one."""

    def __init__(self) -> None:
        self._words: list[Array] = []
        self._directory = np.zeros(1, np.int64)

    @property
    def is_used(self) -> bool:
        return bool(self._words)

    def address(self, texts: list[str]) -> int:
        if len(self._words) < len(texts):
            new = [np.array([len(text), *map(ord, text)], np.int64) for text in texts[len(self._words) :]]
            self._words += new
            self._directory = np.concatenate([[len(texts)], self._directory[1:], [each.ctypes.data for each in new]])
        return int(self._directory.ctypes.data)


class Columns:
    """Subclasses declare fields as class attributes. Each becomes an attribute that Python and compiled code share.

    With `asleep="name"`, they do not exist until `wake("name")`. The value of that name says whether they do.
    """

    fields: ClassVar[dict[str, Field]] = {}
    group: ClassVar[str | None] = None

    def __init_subclass__(cls, asleep: str | None = None) -> None:
        cls.group = asleep
        declared = {name: field for name, field in vars(cls).items() if isinstance(field, Field)}
        own = {name: field if name == asleep else replace(field, group=asleep) for name, field in declared.items()}
        for name, field in own.items():
            if field.shape is Shape.VALUE:
                setattr(cls, name, _value_property(f"_{name}"))
            else:
                delattr(cls, name)  # a class attribute of the same name would slow every read
        cls.fields = {name: f for base in reversed(cls.__mro__[1:]) for name, f in vars(base).get("fields", {}).items()}
        cls.fields |= own
        cls.fields |= {name: replace(f, bits=cls.fields[f.lands_in].bits) for name, f in own.items() if f.lands_in}


def _value_property(cell: str) -> property:
    def write(table: Columns, number: float) -> None:
        table.__dict__[cell][0] = number

    return property(lambda table: table.__dict__[cell][0], write)


class Storage(Columns):
    count = value(int)
    """Rows in use, with those that are gone but not yet squeezed out."""
    chores = scratch(int, lambda rows: 0)
    """For the end of a tick, in fours: a column, the one that it lands in or 0, a blank or KEEP, a cell's bytes."""
    chore_count = value(int)

    KEEP: ClassVar[int] = 2**62

    def __init__(self) -> None:
        self.capacity = _FIRST_CAPACITY
        self.declared: dict[str, Field] = {}
        """Every array, with a family's columns as "family.name"."""
        self.drafts: dict[str, str] = {}
        """The name of each drafted column's draft."""
        self.awake: set[str] = set()
        self.texts, self._codes = [""], {"": 0}
        self._arrays: dict[str, Array] = {}
        self._addresses: dict[str, int] = {}
        self._aliases: dict[str, str] = {}
        self._directories: dict[tuple[Symbol, ...], Array] = {}
        self.bound: dict[int, tuple[Symbol, ...]] = {}
        """The symbols at each address that `bind` has given."""
        self.relinked = 0
        """Goes up whenever the value of a symbol may have changed."""
        self._published: dict[Symbol, int] = {}
        self._spellings = _Spellings()
        self._families = [name for name, field in self.fields.items() if field.shape is Shape.FAMILY]
        for name, field in self.fields.items():
            if field.shape is Shape.FAMILY:
                setattr(self, name, Family())
            elif field.group is None:
                self._declare(name, field)
        self._link()

    def wake(self, group: str) -> None:
        if group not in self.awake:
            self.awake.add(group)
            for name, field in self.fields.items():
                if field.group == group and field.shape is not Shape.FAMILY:
                    self._declare(name, field)
            setattr(self, group, 1)
            self._link()

    def put_to_sleep(self, group: str) -> None:
        self.awake.remove(group)
        setattr(self, group, 0)
        self._forget([name for name, field in self.declared.items() if field.group == group])

    def _forget(self, names: list[str]) -> None:
        for name in names:
            del self.declared[name], self._arrays[name], self._addresses[name]
            self.drafts.pop(name, None)
        self._link()

    def array(self, name: str) -> Array:
        """A column over the rows in use, or all of any other array. It is good until the table next changes."""
        name = self._aliases.get(name, name)
        return self._arrays[name][: self.count] if self.declared[name].shape is Shape.ROWS else self._arrays[name]

    def bind(self, symbols: tuple[Symbol, ...]) -> int:
        """The address of these symbols' values, for compiled code. It stays the same as the table grows."""
        if symbols not in self._directories:
            for role, name in symbols:
                if role == "text":
                    self.code(name)
            self._directories[symbols] = np.array([*map(self.look_up, symbols), 0], np.int64)
            self.bound[self._directories[symbols].ctypes.data] = symbols
        return int(self._directories[symbols].ctypes.data)

    def publish(self, symbols: dict[Symbol, int]) -> None:
        """Give values to symbols that the table cannot look up itself. Until then they are 0."""
        self._published |= symbols
        self._update_directories(only_with=symbols.keys())

    def look_up(self, symbol: Symbol) -> int:
        role, name = symbol
        if role == "array":
            return self._addresses.get(name, 0)
        if role == "length":
            return len(self._arrays.get(name, ()))
        if role == "text":
            return self._codes[name]
        if role == "spellings":
            return self._spellings.address(self.texts)
        return self._published.get(symbol, 0)

    def _update_directories(self, only_with: Set[Symbol] | None = None) -> None:
        self.relinked += 1
        for symbols, directory in self._directories.items():
            if only_with is None or not only_with.isdisjoint(symbols):
                directory[:-1] = [*map(self.look_up, symbols)]

    def code(self, text: str) -> int:
        """The number that stands for a string in compiled code."""
        if text not in self._codes:
            self._codes[text] = len(self.texts)
            self.texts.append(text)
            if self._spellings.is_used:
                self._update_directories()
        return self._codes[text]

    def text(self, code: int) -> str:
        return self.texts[code]

    def add_column(self, family: str, name: str) -> None:
        field = self.fields[family]
        self._declare(f"{family}.{name}", replace(field, shape=Shape.ARRAY if field.length else Shape.ROWS))
        for drafts, field in self.fields.items():
            if field.lands_in == family:
                self._declare(f"{drafts}.{name}", replace(field, shape=Shape.ROWS, lands_in=f"{family}.{name}"))
        self._link()

    def drop_column(self, family: str, name: str) -> None:
        self._forget([f"{family}.{name}", *filter(None, [self.drafts.get(f"{family}.{name}")])])

    def alias(self, family: str, *names: str) -> None:
        """Let declared columns be found by name in a family too."""
        self._aliases |= {f"{family}.{name}": name for name in names}
        for name in names:
            self.code(name)
        self._link()

    def reserve(self, rows: int) -> None:
        if rows > self.capacity:
            self.capacity = max(rows, self.capacity * 3 // 2)
            self.resize({name: self._length(field) for name, field in self.declared.items()})

    def resize(self, lengths: dict[str, int]) -> None:
        """Make arrays at least this long, keeping what they hold."""
        if short := [name for name, length in lengths.items() if length > len(self._arrays[name])]:
            try:
                for name in short:  # one at a time, so that each old array is freed before the next is made
                    old = self._arrays[name]
                    self._allocate(name, lengths[name])[: len(old)] = old
            finally:
                self._link()

    def _length(self, field: Field) -> int:
        return field.length(self.capacity) if field.length else self.capacity

    def _declare(self, name: str, field: Field) -> None:
        if field.lands_in and not field.wiped:
            drafted = self.declared[field.lands_in]
            self.drafts[field.lands_in] = name
            field = replace(field, blank=drafted.blank, refers=drafted.refers)
        self.declared[name] = field
        self._allocate(name, self._length(field))

    def _allocate(self, name: str, length: int) -> Array:
        field = self.declared[name]
        array = self._store(name, np.zeros(length, field.dtype))
        if field.blank:
            array.fill(field.blank)
        if "." not in name:
            setattr(self, f"_{name}" if field.shape is Shape.VALUE else name, array.data)
        return array

    def _store(self, name: str, array: Array) -> Array:
        self._arrays[name], self._addresses[name] = array, array.ctypes.data
        return array

    def _link(self) -> None:
        """Bring everything that holds an address up to date."""
        members: dict[str, dict[str, str]] = {name: {} for name in self._families}
        for name in (name for name in (*self._aliases, *self.declared) if "." in name):
            if (column := self._aliases.get(name, name)) in self.declared:
                family, _, member = name.partition(".")
                members[family][member] = column
        for family, columns in members.items():
            if columns or getattr(self, family) or family not in self._arrays:
                self._link_family(family, columns)
        chores = [
            (
                self._addresses[name],
                self._addresses.get(f.lands_in or "", 0),
                int(f.blank) if f.wiped else self.KEEP,
                f.bits // 8,
            )
            for name, f in self.declared.items()
            if f.lands_in or f.wiped
        ]
        self.chores = self._store("chores", np.array(chores, np.int64).ravel()).data
        self.chore_count = len(chores)
        self._update_directories()

    def _link_family(self, family: str, members: dict[str, str]) -> None:
        columns: Family = getattr(self, family)
        columns.clear()
        columns.update({member: self._arrays[name].data for member, name in members.items()})
        codes = [self.code(member) for member in members]
        by_code = self._store(family, np.zeros(1 + len(self.texts), np.int64))
        by_code[0] = len(self.texts)
        by_code[1:][codes] = [self._addresses[name] for name in members.values()]


def compose(*classes: type) -> Any:
    """The smallest class that is all of these."""
    distinct = dict.fromkeys(classes)
    bases = [cls for cls in distinct if not any(other is not cls and issubclass(other, cls) for other in distinct)]
    return bases[0] if len(bases) == 1 else _subclass(tuple(bases))


@functools.cache
def _subclass(bases: tuple[type, ...]) -> type:
    return type("_".join(base.__name__ for base in bases), bases[::-1], {"__slots__": (), "_parts": bases})
