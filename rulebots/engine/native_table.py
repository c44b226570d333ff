"""A table as compiled code sees it. Each array is a symbol, which is looked up by name when the code is bound."""

import ctypes
from typing import Any, NamedTuple

from rulebots.compiler import numbers
from rulebots.compiler.ir import Operand, Symbol
from rulebots.compiler.library.primitives import index_of
from rulebots.compiler.library.strings import code_of, text_of_code
from rulebots.compiler.operators import Operators
from rulebots.compiler.refusal import Refusal
from rulebots.compiler.twins import HandBack, compiled_as, primitive
from rulebots.compiler.types import UNIQUE, Record, Type, Value, record
from rulebots.core.errors import suggest
from rulebots.engine.fields import Field, Shape
from rulebots.engine.table import UNDO_LIMIT, Table

_WHO = ("acting", "commanding")  # variables of the call, so that LLVM can drop the checks on `me`
_NOTED = ("cursor", "out", "undos", "kept_orders")  # variables too, which reach the table only on handing back


class _Shape(NamedTuple):
    layout: type[Table]
    handle_class: type | None


class _Array(NamedTuple):
    name: str
    field: Field

    @property
    def group(self) -> str:
        """Telling LLVM that arrays never overlap keeps values in registers. The family `stats` holds every stat."""
        return f"stats/{self.name}" if self.field.stat else self.name


def table_type(layout: type[Table], handle_class: type | None = None) -> Type:
    return Record(_Table, detail=_Shape(layout, handle_class))


def _detail(value: Value) -> Any:
    assert isinstance(value.type, Record)
    return value.type.detail


def _array(table: Value, name: str) -> _Array:
    fields = _detail(table).layout.fields
    if name not in fields:
        raise Refusal("is not one of the table's columns", suggest(name, fields).rstrip("."))
    return _Array(name, fields[name])


def _as_cell(builder: Operators, array: _Array, value: Value) -> Operand:
    if array.field.kind is float and not numbers.is_number(value):
        raise builder.unfit("stores a {} in a column of floats", value)
    return builder.call_library(float if array.field.kind is float else index_of, value).operand


class _Table:
    detail = UNIQUE  # compiled code meets only one

    @primitive
    def __getattr__(builder: Any, table: Value, name: Value) -> Value:  # type: ignore[misc]
        if name.literal in _WHO + _NOTED and _detail(table).handle_class:
            return numbers.of(builder.emit(int, "get", detail=name.literal))
        array = _array(table, name.literal)
        address = Symbol("array", array.name)
        if array.field.shape is Shape.VALUE:
            return numbers.of(builder.emit(array.field.kind, "load", address, 0, detail=array.group))
        return record(_Family if array.field.shape is Shape.FAMILY else _Cells, [], detail=array)

    @primitive
    def __setattr__(builder: Any, table: Value, name: Value, value: Value) -> None:  # type: ignore[misc]
        if name.literal in _WHO + _NOTED and _detail(table).handle_class:
            if name.literal in _NOTED:
                builder.do("mirror", Symbol("array", name.literal), detail=name.literal)
            builder.do("set", value.operand, detail=name.literal)
            return
        if (array := _array(table, name.literal)).field.shape is not Shape.VALUE:
            raise Refusal("replaces a whole column", "assign to its cells")
        builder.do("store", Symbol("array", array.name), 0, _as_cell(builder, array, value), detail=array.group)

    @primitive
    def handle(builder: Any, table: Value, slot: Value) -> Value:
        if (cls := _detail(table).handle_class) is None:
            raise Refusal("makes a handle in a kernel", "read the columns")
        _, slot = _place(builder, builder.attribute(table, "id"), slot)
        return record(cls, [table, slot], ("_table", "_slot"), UNIQUE)

    @primitive
    def put(builder: Any, table: Value, cells: Value, slot: Value, number: Value) -> None:
        def put(cells: Value) -> None:
            address, index = _place(builder, cells, slot)
            group, bits = _detail(cells).group, _detail(cells).field.bits
            cell = builder.emit(int, "add", address, builder.emit(int, "mul", index.operand, bits // 8))
            before = builder.emit(int, "load", address, index.operand, bits, detail=group)
            builder.call_library(_note_undo, table, *map(numbers.of, (cell, bits // 8, before)))
            builder.special(cells, "__setitem__", index, number)

        builder.split(cells, put)

    def make_room(self) -> None:
        raise HandBack

    def code(self, text: str) -> Any:
        return code_of(text)

    def text(self, code: int) -> Any:
        return text_of_code(code)


def _note_undo(table: Table, cell: int, size: int, before: int) -> None:
    """The size is noted too, since the bytes next to a narrow cell may be another thread's."""
    undos = table.undos
    if undos == UNDO_LIMIT:
        raise HandBack
    table.undo_log[2 * undos], table.undo_log[2 * undos + 1], table.undos = 16 * cell + size, before, undos + 1


def _place(builder: Operators, cells: Value, index: Value) -> tuple[Operand, Value]:
    """The address of an array, and an index that is in range."""
    array, index = _detail(cells), builder.call_library(index_of, index)
    if builder.checked:
        rows = Symbol("length", "id" if cells.operands else array.name)
        length = array.field.length(0) if cells.operands and array.field.length else rows
        builder.check(builder.emit(bool, "below", index.operand, length))
    return cells.operand if cells.operands else Symbol("array", array.name), index


class _Cells:
    """An array. One of a family's holds its address, and any other is known by its name."""

    @primitive
    def __getitem__(builder: Any, cells: Value, index: Value) -> Value:
        array, (address, index) = _detail(cells), _place(builder, cells, index)
        return numbers.of(
            builder.emit(array.field.kind, "load", address, index.operand, array.field.bits, detail=array.group)
        )

    @primitive
    def __setitem__(builder: Any, cells: Value, index: Value, value: Value) -> None:
        array, (address, index) = _detail(cells), _place(builder, cells, index)
        builder.do(
            "store", address, index.operand, _as_cell(builder, array, value), array.field.bits, detail=array.group
        )


class _Family:
    """A count, followed by the address of the column, or 0, for each string's code."""

    @primitive
    def __getitem__(builder: Any, family: Value, name: Value) -> Value:
        array, code = _detail(family), builder.call_library(code_of, name).operand
        directory = Symbol("array", array.name)
        builder.check(builder.emit(bool, "below", code, builder.emit(int, "load", directory, 0, detail="constant")))
        address = builder.emit(int, "load", directory, builder.emit(int, "add", code, 1), detail="constant")
        builder.check(builder.emit(bool, "ne", address, 0))  # Python adds the column, or says why not
        return record(_Cells, [numbers.of(address)], detail=array)


@primitive
def empty_arena(builder: Operators) -> None:
    """Forget every list, dict and object that has been made so far."""
    builder.do("set", 0, detail="used")
    builder.do("set", 0, detail="states")


@primitive
def use_settings(builder: Operators, address: Value) -> Value:
    """Read the rule's settings from this address from now on. Returns the one in use before."""
    before = builder.emit(int, "get", detail="settings")
    builder.do("set", address.operand, detail="settings")
    return numbers.of(before)


def copy_bytes(source: int, destination: int, count: int) -> None:
    """Copy between two columns that are given by address."""
    ctypes.memmove(destination, source, count)


def fill_bytes(destination: int, blank: int, count: int) -> None:
    """Fill a column that is given by address with 0 or -1, whose bytes are all alike."""
    ctypes.memset(destination, blank, count)


compiled_as(copy_bytes)(primitive(lambda builder, *values: builder.do("copy", *(each.operand for each in values))))
compiled_as(fill_bytes)(primitive(lambda builder, *values: builder.do("fill", *(each.operand for each in values))))
