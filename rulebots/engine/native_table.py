"""A table as compiled code sees it: a pointer to a directory of its arrays, in the order of their declaration."""

import ctypes
import functools
import operator
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import models, overload_method, register_model

from rulebots.compiler.native import (
    INLINED,
    WORD,
    Code,
    HandBack,
    as_code,
    as_text,
    compiled_as,
    load_constant,
    primitive,
)
from rulebots.compiler.structs import pack, struct_of
from rulebots.engine.fields import Shape
from rulebots.engine.table import UNDO_LIMIT, Table

_NUMBERS: dict[Any, Any] = {int: types.int64, float: types.float64}
_PARTS = ("directory", "acting", "commanding")


class _Pointer(types.Type):  # type: ignore[misc]
    def __init__(self, number: Any) -> None:
        self.number = number
        super().__init__(f"{type(self).__name__}({number})")


class _Cells(_Pointer):
    """The address of an array."""


class _Family(_Pointer):
    """The address of a count, followed by the address of the column, or 0, for each string's code."""


class _Table(types.Type):  # type: ignore[misc]
    """Who is acting travels with the pointer, so that LLVM drops the checks on `me`."""

    def __init__(self, layout: type[Table], handle_class: type | None) -> None:
        self.layout, self.handle_class = layout, handle_class
        super().__init__(f"Table({layout.__module__}.{layout.__name__}, {getattr(handle_class, '__name__', None)})")

    @property
    def item(self) -> Any:
        return struct_of(self.handle_class, ("_table", "_slot"))(self, types.int64)


for _kind in (_Cells, _Family):
    register_model(_kind)(lambda manager, of: models.PrimitiveModel(manager, of, WORD))
register_model(_Table)(lambda manager, of: models.StructModel(manager, of, [(part, types.int64) for part in _PARTS]))


@functools.cache
def table_maker(layout: type[Table], handle_class: type | None = None) -> Code:
    """A function for compiled code that takes `Table.address(layout)`, `acting` and `commanding`."""
    table = _Table(layout, handle_class)

    def make(context: Any, address: Any, acting: Any, commanding: Any) -> Any:
        def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return cgutils.make_anonymous_struct(builder, arguments)

        return table(types.int64, types.int64, types.int64), write

    return primitive(make)


@infer_getattr
class _Attributes(AttributeTemplate):  # type: ignore[misc]
    key = _Table

    def generic_resolve(self, table: _Table, name: str) -> Any:
        if field := table.layout.fields.get(name):
            number = _NUMBERS[field.kind]
            return {Shape.VALUE: number, Shape.FAMILY: _Family(number)}.get(field.shape, _Cells(number))
        return types.int64 if name in _PARTS else None


def _address(builder: Any, table: _Table, value: Any, name: str) -> Any:
    return load_constant(builder, builder.extract_value(value, 0), WORD(list(table.layout.fields).index(name)))


def _access(context: Any, builder: Any, number: Any, address: Any, index: Any, group: str, value: Any = None) -> Any:
    """Load or store a cell. Telling LLVM that different groups never overlap keeps counters in registers."""
    cell = builder.gep(builder.inttoptr(address, context.get_value_type(number).as_pointer()), [index])
    access = builder.load(cell) if value is None else builder.store(value, cell)
    node = builder.module.add_metadata
    kind = node([group, node(["rulebots"]), WORD(0)])
    access.set_metadata("tbaa", node([kind, kind, WORD(0)]))
    return access


@lower_getattr_generic(_Table)  # type: ignore[untyped-decorator]
def _get(context: Any, builder: Any, table: _Table, value: Any, name: str) -> Any:
    if name in _PARTS:
        return builder.extract_value(value, _PARTS.index(name))
    field, address = table.layout.fields[name], _address(builder, table, value, name)
    if field.shape is Shape.VALUE:
        return _access(context, builder, _NUMBERS[field.kind], address, WORD(0), name)
    return address


@lower_setattr_generic(_Table)  # type: ignore[untyped-decorator]
def _set(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    table = signature.args[0]
    number = _NUMBERS[table.layout.fields[name].kind]
    value = context.cast(builder, arguments[1], signature.args[1], number)
    _access(context, builder, number, _address(builder, table, arguments[0], name), WORD(0), name, value)


@primitive
def _read(context: Any, cells: Any, index: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _access(context, builder, cells.number, arguments[0], arguments[1], str(cells.number))

    return cells.number(cells, types.int64), write


@primitive
def _write(context: Any, cells: Any, index: Any, value: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        _access(context, builder, cells.number, arguments[0], arguments[1], str(cells.number), arguments[2])
        return context.get_dummy_value()

    return types.none(cells, types.int64, cells.number), write


@primitive
def _word(context: Any, pointer: Any, index: Any) -> Any:
    return types.int64(pointer, types.int64), lambda context, builder, _, arguments: load_constant(builder, *arguments)


@primitive
def _cells_at(context: Any, family: Any, address: Any) -> Any:
    return _Cells(family.number)(family, types.int64), lambda context, builder, _, arguments: arguments[1]


@primitive
def _address_and_bits(context: Any, cells: Any, index: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = builder.add(arguments[0], builder.mul(arguments[1], WORD(8)))
        bits = builder.load(builder.inttoptr(address, WORD.as_pointer()))
        return context.make_tuple(builder, signature.return_type, [address, bits])

    return types.UniTuple(types.int64, 2)(cells, types.int64), write


@compiled_as(operator.getitem)
def _getitem(cells: Any, index: Any) -> Any:
    def member(cells: Any, index: Any) -> Any:
        code = as_code(index)
        if code >= _word(cells, 0) or _word(cells, 1 + code) == 0:
            raise HandBack  # Python adds the column, or says why not
        return _cells_at(cells, _word(cells, 1 + code))

    if isinstance(cells, _Cells):
        return lambda cells, index: _read(cells, index)
    return member if isinstance(cells, _Family) else None


@compiled_as(operator.setitem)
def _setitem(cells: Any, index: Any, value: Any) -> Any:
    return (lambda cells, index, value: _write(cells, index, value)) if isinstance(cells, _Cells) else None


@primitive
def _handle(context: Any, table: Any, slot: Any) -> Any:
    return table.item(table, types.int64), lambda context, builder, _, arguments: pack(
        context, builder, table.item, arguments
    )


def caller(link: str, parameters: list[type], result: type | None) -> Code:
    """A function for compiled code that calls the kernel whose code and directory are in the array `link`."""
    given = [_NUMBERS[parameter] for parameter in parameters]
    returned = {**_NUMBERS, bool: types.boolean, None: types.none}[result]

    def call(context: Any, table: Any, arguments: Any) -> Any:
        def write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            cells = _address(builder, table, values[0], link)
            code, directory = (load_constant(builder, cells, WORD(index)) for index in (0, 1))
            with cgutils.if_unlikely(builder, cgutils.is_null(builder, code)):  # its system has only just woken
                context.call_conv.return_user_exc(builder, HandBack)
            kinds = [types.int64, *given]
            function = builder.inttoptr(code, context.call_conv.get_function_type(returned, kinds).as_pointer())
            passed = zip(cgutils.unpack_tuple(builder, values[1]), arguments, given, strict=True)
            casts = [context.cast(builder, *each) for each in passed]
            status, value = context.call_conv.call_function(builder, function, returned, kinds, [directory, *casts])
            with cgutils.if_unlikely(builder, status.is_error):
                context.call_conv.return_status_propagate(builder, status)
            return value

        return returned(table, arguments), write

    return primitive(call)


def _put(table: Any, cells: Any, slot: int, number: float) -> None:
    if table.undos == UNDO_LIMIT:
        raise HandBack
    table.undo_log[2 * table.undos], table.undo_log[2 * table.undos + 1] = _address_and_bits(cells, slot)
    table.undos += 1
    cells[slot] = number


def _make_room(table: Any) -> None:
    raise HandBack


def _method(name: str, function: Code) -> None:
    chooser = functools.wraps(function)(lambda *arguments: function)
    overload_method(_Table, name, jit_options=INLINED, strict=False)(chooser)


_method("put", _put)
_method("make_room", _make_room)
_method("handle", lambda table, slot: _handle(table, slot))
_method("code", lambda table, text: as_code(text))
_method("text", lambda table, code: as_text(code))


def copy_words(source: int, destination: int, count: int) -> None:
    """Copy between two columns that are given by address."""
    ctypes.memmove(destination, source, 8 * count)


def fill_words(destination: int, blank: int, count: int) -> None:
    """Fill a column that is given by address with 0 or -1, whose bytes are all alike."""
    ctypes.memset(destination, blank, 8 * count)


@primitive
def _copy(context: Any, source: Any, destination: Any, count: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        source, destination = (builder.inttoptr(address, WORD.as_pointer()) for address in arguments[:2])
        cgutils.raw_memcpy(builder, destination, source, arguments[2], 8)
        return context.get_dummy_value()

    return types.none(types.int64, types.int64, types.int64), write


@primitive
def _fill(context: Any, destination: Any, blank: Any, count: Any) -> Any:
    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        destination, blank = (
            builder.inttoptr(arguments[0], WORD.as_pointer()),
            builder.trunc(arguments[1], ir.IntType(8)),
        )
        cgutils.memset(builder, destination, builder.mul(arguments[2], WORD(8)), blank)
        return context.get_dummy_value()

    return types.none(types.int64, types.int64, types.int64), write


compiled_as(copy_words)(lambda *arguments: lambda source, destination, count: _copy(source, destination, count))
compiled_as(fill_words)(lambda *arguments: lambda destination, blank, count: _fill(destination, blank, count))
