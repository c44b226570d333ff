"""What the translator knows of a value: its Python type, and the IR operands that hold it."""

import functools
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from types import NoneType
from typing import Any, NamedTuple

from rulebots.compiler.guard import Known
from rulebots.compiler.ir import Kind, Operand, Symbol, is_constant


class Type:
    python: type
    """What `type(value)` gives in Python. Its members, or its twin's, are the value's members."""
    parts: tuple["Type", ...] = ()

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """Of the operands that hold a value."""
        return ()

    def merged(self, other: "Type") -> "Type | None":
        """A type that holds both, with no need to note which it is. None if there is no such type."""
        return self if self == other else None

    def walk(self) -> Iterator["Type"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def cases(self) -> tuple["Type", ...]:
        return (self,)

    @property
    def is_portable(self) -> bool:
        """Whether it means the same in every translation."""
        return all(part.is_portable for part in self.parts)

    def __str__(self) -> str:
        return self.python.__name__


class Plain(Type):
    def __init__(self, python: type, *kinds: Kind) -> None:
        self.python, self._kinds = python, kinds

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return self._kinds


BOOL, INT, FLOAT = Plain(bool, bool), Plain(int, int), Plain(float, float)
STR = Plain(str, int)
"""Held as the code that its world gave it."""
TEXT = Plain(str, int)
"""A string made while running: the address of its length, which its characters follow."""
NONE = Plain(NoneType)
UNSET = Plain(type("unset", (), {}))
"""Of a variable that has no value yet."""
UNKNOWN = Plain(type("unknown", (), {}))
"""Of an expression that was refused. Translation goes on past it, to find every other reason."""
NUMBERS = (BOOL, INT, FLOAT)
OF_KIND: dict[Kind, Type] = {bool: BOOL, int: INT, float: FLOAT}


@dataclass(frozen=True)
class Static(Type):
    """One object that exists while translating, such as a function, a module or the rule itself."""

    known: Known

    @property
    def python(self) -> type:  # type: ignore[override]
        return type(self.known.value)

    @property
    def is_portable(self) -> bool:
        return self.known.path is None

    def __str__(self) -> str:
        return f"{self.python.__module__}.{self.python.__name__}".removeprefix("builtins.")


@dataclass(frozen=True)
class Record(Type):
    """Something that never changes, held as its parts: a tuple, a Vec, a handle, a bound method."""

    python: type
    parts: tuple[Type, ...] = ()
    names: tuple[str, ...] = ()
    detail: Hashable = None

    @functools.cached_property
    def kinds(self) -> tuple[Kind, ...]:
        return tuple(kind for part in self.parts for kind in part.kinds)

    @property
    def is_portable(self) -> bool:
        return getattr(self.detail, "is_portable", True) and super().is_portable

    def merged(self, other: Type) -> Type | None:
        if not isinstance(other, Record) or len(other.parts) != len(self.parts):
            return None
        if (other.python, other.names, other.detail) != (self.python, self.names, self.detail):
            return None
        return replace(self, parts=tuple(map(join, self.parts, other.parts)))


UNIQUE = "unique"
"""The `detail` of a record for which equal parts mean the very same object: a handle, or a member of an enum."""


@dataclass(frozen=True)
class Box(Type):
    """Something that can change, held as its address in the arena. `heap` knows what those of each `site` hold."""

    python: type
    site: Hashable

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return (int,)

    @property
    def is_portable(self) -> bool:
        return False


@dataclass(frozen=True)
class Union(Type):
    """One of several types, such as `int | float`. Each has a flag, and then its own operands."""

    parts: tuple[Type, ...] = ()
    python = object

    @functools.cached_property
    def kinds(self) -> tuple[Kind, ...]:
        return tuple(kind for part in self.parts for kind in (bool, *part.kinds))

    @property
    def cases(self) -> tuple[Type, ...]:
        return self.parts

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Union) and self.parts == other.parts

    def __hash__(self) -> int:
        return hash(self.parts)

    def __str__(self) -> str:
        return " | ".join(map(str, self.parts))


def join(a: Type, b: Type) -> Type:
    """The least type that holds both. It is `a` itself if that does."""
    if a == b:
        return a
    if UNKNOWN in (a, b):
        return UNKNOWN
    cases = list(a.cases)
    for new in b.cases:
        for index, old in enumerate(cases):
            if merged := old.merged(new):
                cases[index] = merged
                break
        else:
            cases.append(new)
    return cases[0] if len(cases) == 1 else Union(tuple(sorted(cases, key=str)))


class Value(NamedTuple):
    type: Type
    operands: tuple[Operand, ...] = ()

    @property
    def operand(self) -> Operand:
        (only,) = self.operands
        return only

    @property
    def parts(self) -> list["Value"]:
        """Of a record."""
        parts, start = [], 0
        for part in self.type.parts:
            parts.append(Value(part, self.operands[start : (start := start + len(part.kinds))]))
        return parts

    @property
    def cases(self) -> list[tuple[Operand, "Value"]]:
        """What it may be, each with the flag that says so."""
        if not isinstance(self.type, Union):
            return [(True, self)]
        cases, start = [], 0
        for part in self.type.parts:
            flag, *operands = self.operands[start : (start := start + 1 + len(part.kinds))]
            if flag is not False:
                cases.append((flag, Value(part, tuple(operands))))
        return cases

    @property
    def literal(self) -> Any:
        """The number or string that it is sure to be, or else None."""
        if self.type is STR:
            return self.operand.name if isinstance(self.operand, Symbol) else None
        return self.operand if self.type in NUMBERS and is_constant(self.operand) else None

    def without_none(self) -> "Value":
        """The same value, where it is known not to be None."""
        cases = [(flag, case) for flag, case in self.cases if case.type is not NONE]
        if len(cases) < 2:
            return cases[0][1] if cases else self
        operands = tuple(operand for flag, case in cases for operand in (flag, *case.operands))
        return Value(Union(tuple(case.type for _, case in cases)), operands)

    def widened(self, to: Type) -> "Value":
        """The same value as a type that was joined from its own. That only rearranges operands."""
        if self.type == to:
            return self
        if to is UNKNOWN:
            return Value(to)
        if isinstance(to, Record):
            parts = map(Value.widened, self.parts, to.parts)
            return Value(to, tuple(operand for part in parts for operand in part.operands))
        if not isinstance(to, Union):
            return Value(to, self.operands)
        operands: list[Operand] = []
        cases = self.cases
        for part in to.parts:
            found = [(flag, *case.widened(part).operands) for flag, case in cases if part.merged(case.type)]
            operands += found[0] if found else (False, *(kind() for kind in part.kinds))
        return Value(to, tuple(operands))


NOTHING = Value(NONE)


def constant(thing: bool | int | float | str | None) -> Value:
    if thing is None:
        return NOTHING
    if isinstance(thing, str):
        return Value(STR, (Symbol("text", thing),))
    return Value(OF_KIND[type(thing)], (thing,))


def static(thing: object) -> Value:
    """One of our own functions or classes."""
    return Value(Static(Known(None, thing)))


def record(python: type, parts: Iterable[Value], names: tuple[str, ...] = (), detail: Hashable = None) -> Value:
    parts = list(parts)
    operands = tuple(operand for part in parts for operand in part.operands)
    return Value(Record(python, tuple(part.type for part in parts), names, detail), operands)
