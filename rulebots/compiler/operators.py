"""Truth, operators, subscripts and loops, as Python resolves them."""

import functools
from collections.abc import Callable
from enum import Enum
from types import GeneratorType

from rulebots.compiler import numbers
from rulebots.compiler.builder import Label
from rulebots.compiler.ir import Operand, kind_of
from rulebots.compiler.objects import Objects
from rulebots.compiler.refusal import Consequence, Refusal
from rulebots.compiler.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    NUMBERS,
    UNIQUE,
    UNKNOWN,
    Box,
    Record,
    Static,
    Value,
    constant,
    join,
    record,
)

Body = Callable[[Value], None]
_REFLECTED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le", "eq": "eq", "ne": "ne"}
_MOST_UNROLLED = 3


class Operators(Objects):
    def resume(self, generator: Value, body: Body) -> None:
        """Translate a generator here, with `body` in place of each `yield`."""
        raise NotImplementedError

    def truth(self, value: Value) -> Operand:
        return value.operand if value.type is BOOL else self.split(value, self._truth).operand

    def _truth(self, value: Value) -> Value:
        if value.type in NUMBERS:
            return numbers.of(numbers.truth(self, value))
        if value.type is NONE:
            return constant(False)
        answer = self.special(value, "__bool__") or self.special(value, "__len__")
        return numbers.of(self.truth(answer)) if answer else constant(True)

    def any_case(self, value: Value, test: Callable[[Value], bool]) -> Operand:
        """Whether the value has a type that passes a test."""
        if value.type is UNKNOWN:
            raise Consequence
        flags = [flag for flag, case in value.cases if test(case)]
        if len(flags) in (0, len(value.cases)):
            return bool(flags)
        return functools.reduce(lambda a, b: self.emit(bool, "or", a, b), flags)

    def unary(self, name: str, value: Value) -> Value:
        def apply(value: Value) -> Value:
            result = numbers.unary(self, name, value) if value.type in NUMBERS else self.special(value, f"__{name}__")
            if result is None and (plain := self.underlying(value)):
                return self.unary(name, plain)
            if result is None:
                raise self.unfit("cannot be done to a {}", value)
            return result

        return self.split(value, apply)

    def binary(self, name: str, a: Value, b: Value, in_place: bool = False) -> Value:
        """`name` is as in the module `operator`, comparisons included."""
        is_real = FLOAT in (a.type, b.type) and numbers.is_number(a) and numbers.is_number(b)
        if is_real and (result := numbers.binary(self, name, a, b)):  # an int-or-float then needs no branch
            return result
        return self.split(a, lambda a: self.split(b, lambda b: self._binary(name, a, b, in_place)))

    def _binary(self, name: str, a: Value, b: Value, in_place: bool) -> Value:
        if a.type in NUMBERS and b.type in NUMBERS and (result := numbers.binary(self, name, a, b)):
            return result
        if name == "or" and all(_is_class(each) or each.type.python is tuple for each in (a, b)) and _is_class(b):
            return record(tuple, [a, b])  # for isinstance
        tries = [(a, f"__{name}__", b), (b, f"__{_REFLECTED.get(name, f'r{name}')}__", a)]
        if a.type.python is not b.type.python and issubclass(b.type.python, a.type.python):
            tries.reverse()
        for owner, method, other in [(a, f"__i{name}__", b)] * in_place + tries:
            if (result := self.special(owner, method, other)) and not self._declines(result):
                return result
        if name == "ne":
            return numbers.of(self.negation(self.truth(self._binary("eq", a, b, False))))
        if self.underlying(a) or self.underlying(b):
            return self.binary(name, self.underlying(a) or a, self.underlying(b) or b)
        if name == "eq":
            return self._identical(a, b)
        raise self.unfit("cannot be done to a {} and a {}", a, b)

    def _declines(self, result: Value) -> bool:
        declines = [isinstance(of, Static) and of.known.value is NotImplemented for of in result.type.cases]
        if any(declines) and not all(declines):
            raise Refusal("only sometimes gives NotImplemented", "decide that by isinstance")
        return all(declines)

    def underlying(self, value: Value) -> Value | None:
        """The int of an IntEnum, and so on."""
        cls = value.type.python
        return self.attribute(value, "value") if issubclass(cls, Enum) and issubclass(cls, int | float | str) else None

    def identical(self, a: Value, b: Value) -> Value:
        if b.type is NONE and not any(isinstance(of, Static) for of in a.type.cases):
            return numbers.of(self.any_case(a, lambda case: case.type is NONE))
        return self.split(a, lambda a: self.split(b, lambda b: self._identical(a, b)))

    def _identical(self, a: Value, b: Value) -> Value:
        if isinstance(a.type, Static) and isinstance(b.type, Static):
            first, second = a.type.known, b.type.known
            if first.path and second.path:
                self.guard.require(f"({first.path} is {second.path}) is {first.value is second.value}")
            else:
                self.watch(first if first.path else second)
            return constant(first.value is second.value)
        for each in (a.type, b.type):
            if isinstance(each, Static):
                self.type_of(each.known)
        if a.type.python is not b.type.python or (a.type != b.type and Box in (type(a.type), type(b.type))):
            return constant(False)
        unique = isinstance(a.type, Box) or UNIQUE in (
            getattr(a.type, "detail", None),
            getattr(a.type.python, "detail", None),
        )
        if a.type != b.type or not (unique or a.type in (NONE, BOOL)):
            raise Refusal(f"asks whether a {a.type} is the very same object", "use ==")
        return numbers.of(self.emit(bool, "eq", a.operand, b.operand)) if a.operands else constant(True)

    def required(self, owner: Value, name: str, *arguments: Value, problem: str) -> Value:
        """The result of a special method that the value has to have."""

        def apply(owner: Value) -> Value:
            if result := self.special(owner, name, *arguments):
                return result
            raise self.unfit(problem, owner)

        if any(argument.type is UNKNOWN for argument in arguments):
            raise Consequence
        return self.split(owner, apply)

    def item(self, owner: Value, index: Value) -> Value:
        return self.required(owner, "__getitem__", index, problem="looks inside a {}")

    def fixed_items(self, value: Value) -> list[Value] | None:
        """The items of something whose length is known now."""
        if isinstance(value.type, Record) and issubclass(value.type.python, tuple):
            return value.parts
        return self.items_of(value.type.known) if isinstance(value.type, Static) and value.type.python is list else None

    def pick(self, index: Operand, choices: list[Value]) -> Value:
        """One of several values, by an index that is known to be in range."""
        joined = functools.reduce(join, (choice.type for choice in choices))
        columns = zip(*(choice.widened(joined).operands for choice in choices), strict=True)
        return Value(joined, tuple(self.emit(kind_of(column[0]), "pick", index, *column) for column in columns))

    def each(self, iterable: Value, body: Body) -> None:
        """Translate `body` for the items of anything that can be looped over."""
        self.split(iterable, lambda case: self._each(case, body))

    def _each(self, iterable: Value, body: Body) -> None:
        if iterable.type.python is range and isinstance(iterable.type, Record):
            start, stop, step = iterable.operands
            self._count(start, stop, step, body)
        elif iterable.type.python is GeneratorType and isinstance(iterable.type, Record):
            self.resume(iterable, body)
        elif (items := self.fixed_items(iterable)) is None:
            self.each(self.required(iterable, "__iter__", problem="loops over a {}"), body)
        elif len(items) <= _MOST_UNROLLED or any(isinstance(of, Static) for of in _types_in(items)):
            for item in items:  # each turn may then call other code, such as an inner rule's
                body(item)
        else:
            self._count(0, len(items), 1, lambda index: body(self.pick(index.operand, items)))

    def _count(self, start: Operand, stop: Operand, step: Operand, body: Body) -> None:
        name, done, checked = self.new_name(), Label(), self.checked

        def turn() -> None:
            number, go = self.variables[name], Label()
            rising = numbers.binary(self, "gt", numbers.of(step), constant(0))
            tests = [self.emit(bool, comparison, number.operand, stop) for comparison in ("lt", "gt")]
            assert rising is not None
            self.fork(self.select(rising.operand, *tests), go, done)
            self.land(go)
            add = "add exactly" if checked and step not in (1, -1) else "add safely"
            self.variables[name] = Value(INT, (self.emit(int, add, number.operand, step),))
            body(number)

        self.variables[name] = Value(INT, (start,))
        self.loop([name], turn)
        self.land(done)
        del self.variables[name]


def _is_class(value: Value) -> bool:
    return isinstance(value.type, Static) and isinstance(value.type.known.value, type)


def _types_in(values: list[Value]) -> list[object]:
    return [part for value in values for part in value.type.walk()]
