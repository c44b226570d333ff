"""Asking about types, and making named tuples and dataclasses."""

import dataclasses
import inspect
from enum import EnumType
from types import UnionType
from typing import Any

from rulebots.compiler import numbers
from rulebots.compiler.guard import Known
from rulebots.compiler.library.primitives import for_one_type
from rulebots.compiler.objects import fields_of, foreign, is_generated, is_hidden
from rulebots.compiler.operators import Operators
from rulebots.compiler.refusal import Refusal
from rulebots.compiler.twins import compiled_as, primitive
from rulebots.compiler.types import STR, Box, Record, Static, Value, constant, record, static


def _classes_in(builder: Operators, classes: Value) -> tuple[Any, ...]:
    if isinstance(classes.type, Record) and classes.type.python is tuple:
        return tuple(cls for part in classes.parts for cls in _classes_in(builder, part))
    if not isinstance(classes.type, Static) or not isinstance(classes.type.known.value, type | UnionType):
        raise Refusal("asks about something that is not a class", "name the class itself")
    builder.watch(classes.type.known)
    return (classes.type.known.value,)


@compiled_as(isinstance)
@primitive
def _isinstance(builder: Operators, value: Value, classes: Value, /) -> Value:
    wanted = _classes_in(builder, classes)

    def test(case: Value) -> bool:
        if isinstance(case.type, Static):
            return isinstance(builder.type_of(case.type.known) and case.type.known.value, wanted)
        return issubclass(case.type.python, wanted)

    return numbers.of(builder.any_case(value, test))


@compiled_as(type)
@for_one_type
def _type(builder: Operators, value: Value) -> Value:
    of = value.type
    if isinstance(of, Static):
        return Value(Static(builder.type_of(of.known)))
    # With a path, a class of ours is treated as the rule's, so that it is no way round what is private.
    return (
        static(of.python)
        if of.python.__module__ == "builtins"
        else Value(Static(builder.guard.root(of.python, "other")))
    )


def _name(name: Value) -> str:
    if name.type is not STR or name.literal is None:
        raise Refusal("works out an attribute's name", "write the name out, or use a dict")
    return str(name.literal)


@compiled_as(hasattr)
@for_one_type
def _hasattr(builder: Operators, value: Value, name: Value, /) -> Value:
    of, wanted = value.type, _name(name)
    if not isinstance(of, Static):
        if isinstance(getattr(of.python, wanted, None), property):
            builder.attribute(value, wanted)  # it may raise
        return constant(hasattr(of.python, wanted) or wanted in (*getattr(of, "names", ()), *fields_of(of.python)))
    if of.known.path:
        builder.guard.require(f"hasattr({of.known.path}, {wanted!r}) is {hasattr(of.known.value, wanted)}")
    return constant(hasattr(of.known.value, wanted))


@compiled_as(getattr)
@for_one_type
def _getattr(builder: Operators, value: Value, name: Value, default: Value | None = None, /) -> Value:
    if is_hidden(value.type, _name(name)):
        raise Refusal("is private", "use the members that the docs list")
    if default and not builder.call_library(hasattr, value, name).literal:
        return default
    return builder.attribute(value, name.literal)


@for_one_type
def is_hashable(builder: Operators, value: Value) -> Value:
    return constant(value.type.python.__hash__ is not None)


@for_one_type
def is_dataclass_object(builder: Operators, value: Value) -> Value:
    """Whether it is equal to another whose fields are."""
    return constant(isinstance(value.type, Box) and is_generated(value.type.python.__eq__))


@for_one_type
def astuple(builder: Operators, value: Value) -> Value:
    """A tuple as it is, or the fields by which a dataclass is compared."""
    if not isinstance(value.type, Box):
        return value
    fields = dataclasses.fields(value.type.python)
    return record(tuple, [builder.attribute(value, field.name) for field in fields if field.compare])


@compiled_as(dataclasses.dataclass)
class _Dataclass:
    """The methods that the decorator writes."""

    def __eq__(self, other: object) -> Any:
        return astuple(self) == astuple(other) if type(other) is type(self) else NotImplemented

    def __lt__(self, other: object) -> Any:
        return astuple(self) < astuple(other) if type(other) is type(self) else NotImplemented

    def __le__(self, other: object) -> Any:
        return astuple(self) <= astuple(other) if type(other) is type(self) else NotImplemented


@compiled_as(type.__call__)
@primitive
def _construct(builder: Operators, cls: Value, /, *arguments: Value, **keywords: Value) -> Value:
    assert isinstance(cls.type, Static)
    known = cls.type.known
    if isinstance(known.value, EnumType):
        return builder.required(cls, "_by_value", *arguments, problem="calls {}")
    maker = next(base for base in known.value.__mro__ if "__new__" in vars(base))
    if issubclass(maker, tuple) and "_fields" in vars(maker):
        return _named_tuple(builder, known, arguments, keywords)
    if (
        dataclasses.is_dataclass(known.value)
        and is_generated(inspect.getattr_static(known.value, "__init__"))
        and maker is object
    ):
        return _dataclass(builder, known, arguments, keywords)
    if known.value.__module__.partition(".")[0] in ("builtins", "collections", "itertools", "numpy", "random"):
        raise foreign(known.value)
    raise Refusal(f"makes a {known.value.__name__}, which has an __init__ of its own", "make it a dataclass")


def _given(
    names: list[str], arguments: tuple[Value, ...], keywords: dict[str, Value], all_: list[str]
) -> dict[str, Value]:
    given = dict(zip(names, arguments, strict=False))
    if len(arguments) > len(names) or given.keys() & keywords.keys() or keywords.keys() - set(all_):
        raise Refusal("has arguments that the class does not take", "check the call")
    return given | keywords


def _missing(name: str) -> Refusal:
    return Refusal(f"gives no value for `{name}`", "pass one, or give the field a default")


def _named_tuple(builder: Operators, cls: Known, arguments: tuple[Value, ...], keywords: dict[str, Value]) -> Value:
    names, defaults = list(cls.value._fields), cls.value._field_defaults
    given = _given(names, arguments, keywords, names)
    for name in (name for name in names if name not in given):
        if name not in defaults:
            raise _missing(name)
        given[name] = builder.lift(cls.step(f"{{}}._field_defaults[{name!r}]", defaults[name]))
    return record(cls.value, [given[name] for name in names], tuple(names))


def _dataclass(builder: Operators, cls: Known, arguments: tuple[Value, ...], keywords: dict[str, Value]) -> Value:
    fields, code = dataclasses.fields(cls.value), cls.value.__init__.__code__
    taken = [field.name for field in fields if field.init]
    hooks = (getattr(cls.value, name, None) for name in ("__setattr__", "__getattribute__", "__getattr__"))
    if code.co_argcount + code.co_kwonlyargcount != len(taken) + 1 or any(_is_written(hook) for hook in hooks):
        raise Refusal(f"makes a {cls.value.__name__}, which has an InitVar or an attribute hook", "use plain fields")
    given = _given(list(code.co_varnames[1 : code.co_argcount]), arguments, keywords, taken)
    for field in (field for field in fields if field.name not in given):
        declared = cls.step(f"{{}}.__dataclass_fields__[{field.name!r}]", field)
        if field.default is not dataclasses.MISSING:
            given[field.name] = builder.lift(declared.step("{}.default", field.default))
        elif field.default_factory is not dataclasses.MISSING:
            before, builder.origin, builder.node = (builder.origin, builder.node), field, None  # a site of its own
            given[field.name] = builder.call(
                builder.lift(declared.step("{}.default_factory", field.default_factory)), []
            )
            builder.origin, builder.node = before
        else:
            raise _missing(field.name)
    made = builder.new_object(cls.value, given)
    builder.special(made, "__post_init__")
    return made


def _is_written(method: object) -> bool:
    return hasattr(method, "__code__") and method.__module__ != "dataclasses" and not is_generated(method)


@compiled_as(dataclasses.replace)
@for_one_type
def _replace(builder: Operators, value: Value, /, **changes: Value) -> Value:
    cls = value.type.python
    if not dataclasses.is_dataclass(cls):
        raise builder.unfit("needs a dataclass, not a {}", value)
    kept = {field.name: builder.attribute(value, field.name) for field in dataclasses.fields(cls) if field.init}
    return builder.call(builder.call_library(type, value), [], kept | changes)
