"""One routine that lets compiled code use a plain class, so that no behaviour is written twice.

An object becomes a struct of its fields, held in registers. Its properties and methods are compiled from their
own source when first used.
"""

import functools
import inspect
import operator
from typing import Any, TypeVar

from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.extending import make_attribute_wrapper, models, overload_attribute, overload_method, register_model

from rulebots.compiler.native import INLINED, Code, compiled_as, primitive

C = TypeVar("C", bound=type)
_OPERATORS: dict[str, Code] = {"__getitem__": operator.getitem, "__setitem__": operator.setitem, "__len__": len}


class Struct(types.Type):  # type: ignore[misc]
    """Numba's type for objects of `cls`. Each class gets a subclass, since Numba finds members by type."""

    cls: Any
    names: tuple[str, ...]

    def __init__(self, *fields: Any) -> None:
        self.fields = fields
        super().__init__(f"{self.cls.__module__}.{self.cls.__qualname__}({', '.join(map(str, fields))})")


@functools.cache
def struct_of(cls: type, names: tuple[str, ...]) -> Any:
    """Register `cls`, whose state is the attributes `names`. Call the result with their types to get its type."""
    bases = (Sequence,) if hasattr(cls, "_advance") else (Struct,)
    kind = type(cls.__name__, bases, {"cls": cls, "names": names})
    register_model(kind)(
        lambda manager, of: models.StructModel(manager, of, list(zip(_slots(of), of.fields, strict=True)))
    )
    for index, name in enumerate(names):
        make_attribute_wrapper(kind, f"field{index}", name)
    for name, member in inspect.getmembers_static(cls):
        if isinstance(member, property):
            overload_attribute(kind, name, jit_options=INLINED, strict=False)(_always(member.fget))
        elif inspect.isfunction(member) and not name.startswith("__"):
            overload_method(kind, name, jit_options=INLINED, strict=False)(_always(member))
    return kind


def _slots(struct: Struct) -> list[str]:
    return [f"field{index}" for index in range(len(struct.names))]


def _always(function: Any) -> Code:
    # Numba reads the chooser's signature to place keyword arguments and defaults.
    return functools.wraps(function)(lambda *arguments, **keywords: function)


def pack(context: Any, builder: Any, struct: Struct, values: Any) -> Any:
    proxy = cgutils.create_struct_proxy(struct)(context, builder)
    for name, value in zip(_slots(struct), values, strict=True):
        setattr(proxy, name, value)
    return proxy._getvalue()


def view(cls: C) -> C:
    """Let compiled code make and use objects of a class whose constructor takes its `__slots__` in order."""
    kind = struct_of(cls, tuple(name for base in cls.__mro__ for name in vars(base).get("__slots__", ())))

    @primitive
    def make(context: Any, fields: Any) -> Any:
        struct = kind(*map(types.unliteral, fields))

        def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return pack(context, builder, struct, cgutils.unpack_tuple(builder, arguments[0]))

        return struct(fields), write

    compiled_as(cls)(lambda *fields: lambda *fields: make(fields))
    return cls


def _operator(name: str) -> Code:
    return lambda subject, *rest: getattr(subject.cls, name, None) if isinstance(subject, Struct) else None


for _name, _function in _OPERATORS.items():
    compiled_as(_function)(_operator(_name))


class Sequence(Struct, types.IterableType):  # type: ignore[misc]
    """A struct that can be looped over with no allocation.

    `_begin()` gives a cursor of three ints, `_advance(cursor)` the next one, whose first int is negative at the
    end, and `_item(cursor)` what is there.
    """

    @property
    def iterator_type(self) -> Any:
        return _Iterator(self)


_CURSOR = types.UniTuple(types.int64, 3)


class _Iterator(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, sequence: Sequence) -> None:
        self.sequence = sequence
        super().__init__(f"iter({sequence})", sequence.fields[0].item)


register_model(_Iterator)(
    lambda manager, of: models.StructModel(manager, of, [("sequence", of.sequence), ("cursor", types.voidptr)])
)


def _call(context: Any, builder: Any, subject: Struct, name: str, kinds: Any, values: Any) -> Any:
    method = context.typing_context.resolve_getattr(subject, name)
    signature = context.typing_context.resolve_function_type(method, kinds, {})
    return context.get_function(method, signature)(builder, values)


@lower_builtin("getiter", Sequence)  # type: ignore[untyped-decorator]
def _begin(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.sequence = arguments[0]
    cursor = _call(context, builder, signature.args[0], "_begin", (), arguments)
    iterator.cursor = builder.bitcast(cgutils.alloca_once_value(builder, cursor), cgutils.voidptr_t)
    return iterator._getvalue()


@lower_builtin("iternext", _Iterator)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _advance(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    sequence = signature.args[0].sequence
    iterator = context.make_helper(builder, signature.args[0], arguments[0])
    cell = builder.bitcast(iterator.cursor, context.get_value_type(_CURSOR).as_pointer())
    cursor = _call(context, builder, sequence, "_advance", (_CURSOR,), [iterator.sequence, builder.load(cell)])
    builder.store(cursor, cell)
    found = builder.not_(cgutils.is_neg_int(builder, builder.extract_value(cursor, 0)))
    result.set_valid(found)
    with builder.if_then(found):
        result.yield_(_call(context, builder, sequence, "_item", (_CURSOR,), [iterator.sequence, cursor]))
