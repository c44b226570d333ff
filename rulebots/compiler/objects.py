"""Attributes and calls, as Python resolves them."""

import ast
import dataclasses
import functools
import inspect
import sys
from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import EnumType
from types import (
    ClassMethodDescriptorType,
    FunctionType,
    GeneratorType,
    MappingProxyType,
    MethodDescriptorType,
    MethodType,
    WrapperDescriptorType,
)
from typing import Any

from rulebots.compiler.builder import Guesses
from rulebots.compiler.guard import Guard, Known
from rulebots.compiler.heap import Heap, allocate
from rulebots.compiler.outside import FIXED, MISSING, Outside, is_ours
from rulebots.compiler.refusal import Consequence, Refusal
from rulebots.compiler.routine import Routine, names_in
from rulebots.compiler.source import definition_of
from rulebots.compiler.twins import VIEWS, Primitive, twin_of
from rulebots.compiler.types import NONE, UNKNOWN, Box, Record, Static, Type, Value, record, static
from rulebots.core.errors import suggest

Keywords = Mapping[str, Value]
NO_KEYWORDS: Keywords = MappingProxyType({})
KEEP_STATE = "keep what changes in me.state or me.team_state"
_REWRITES = {
    "random": "use random, uniform, randint, choice, choices, sample, shuffle or gauss",
    "numpy.random": "the module `random` compiles",
    "numpy": "use math, Vec or a loop",
    "time": "count me.tick or me.age",
    "builtins.print": "take it out, and ask the window why",
    "rulebots": "reach the world through `me`",
}
_ENGINE = ("rulebots.engine.", "rulebots.combat.", "rulebots.world.")
_METHODS = (FunctionType, property, staticmethod, classmethod)


class Fixed:
    """With one of FIXED, the key under which the library registers the members of such a container from outside."""

    of: Mapping[type, object] = {cls: object() for cls in (*FIXED, EnumType)}


class Objects(Outside):
    def __init__(self, guesses: Guesses, guard: Guard, heap: Heap, origin: Hashable) -> None:
        super().__init__(guesses, guard)
        self.heap, self.makes_containers = heap, False
        self.origin = origin
        """The expression of the user's that is being translated, perhaps in a function further out."""
        self.node: ast.AST | None = None
        """The expression that is being translated, whoever wrote it."""

    def run(self, routine: Routine, arguments: dict[str, Value]) -> Value:
        """Call a routine that does not yield."""
        raise NotImplementedError

    def unfit(self, problem: str, *values: Value, rewrite: str = "check the types") -> Refusal:
        """The refusal to raise for values of the wrong types. With None among them, Python will raise instead."""
        if any(value.type is NONE for value in values):
            self.hand_back()
        return Refusal(problem.format(*(value.type for value in values)), rewrite)

    def note_use(self, feature: str) -> None:
        """The library's `is_used` then holds everywhere in this translation, in code that came before too."""
        self.is_portable = False
        self.heap.admit((feature, "is used"), NONE)

    # Attributes

    def attribute(self, owner: Value, name: str) -> Value:
        return self.split(owner, lambda case: self._attribute(case, name))

    def _attribute(self, owner: Value, name: str) -> Value:
        of = owner.type
        if isinstance(of, Record) and name in of.names:
            return owner.parts[of.names.index(name)]
        if isinstance(of, Box) and name in fields_of(of.python):
            return self.heap.load(self, (of.site, name), owner.operand, self._offset(of, name))
        if isinstance(of, Static) and of.python not in FIXED:
            found = self.outer_attribute(of.known, name)
            return self._bound(owner, found, found.value) if isinstance(found.value, property) else self.lift(found)
        if found_member := self.member(owner, name):
            return found_member
        if fallback := self.member(owner, "__getattr__"):
            return self.call(fallback, [self.lift(Known(None, name))])
        if isinstance(of, Static) and hasattr(of.python, name):
            raise Refusal(f"may change a {of} that all fighters share", KEEP_STATE)
        if hasattr(of.python, name):
            raise Refusal(f"is not among the members of {of} that compile")
        known = [each for each in dir(of.python) if not each.startswith("_")]
        raise self.unfit("is not a member of {}", owner, rewrite=suggest(name, known).rstrip("."))

    def set_attribute(self, owner: Value, name: str, value: Value) -> None:
        def assign(owner: Value) -> None:
            of = owner.type
            frozen = getattr(getattr(of.python, "__dataclass_params__", None), "frozen", False)
            if isinstance(of, Box) and name in fields_of(of.python) and not frozen:
                self._fill(owner, name, value)
            elif isinstance(of, Record) and isinstance(vars(of.python).get("__setattr__"), Primitive):
                self.special(owner, "__setattr__", self.lift(Known(None, name)), value)
            elif of.python in VIEWS and (setter := getattr(getattr(of.python, name, None), "fset", None)):
                self.call(static(setter), [owner, value])
            else:
                raise self.unfit("changes something that is not the rule's own", owner, rewrite=KEEP_STATE)

        self.split(owner, assign)

    def member(self, owner: Value, name: str) -> Value | None:
        """What a value's class has under this name, bound to the value."""
        of = owner.type
        if isinstance(of, Static):
            cls = self.type_of(of.known)
            if of.python in Fixed.of:
                found = _in_twin(twin_of(Fixed.of[of.python]), name)
                return None if found is MISSING else self._bound(owner, Known(None, found), found)
            found = _in_twin(of.python, name)
            if found is not MISSING and not isinstance(found, FunctionType):
                raise Refusal(f"uses a {of}, which is not a plain number, string or container", "convert it first")
            return None if found is MISSING else self._bound(owner, cls.step(f"{{}}.{name}", found), found)
        for base in of.python.__mro__[:-1]:
            twin = twin_of(base)
            found = _in_twin(twin, name) if isinstance(twin, type) else vars(base).get(name, MISSING)
            if dataclasses.is_dataclass(base) and is_generated(found):
                found, twin = _in_twin(twin_of(dataclasses.dataclass), name), base
            if found is MISSING or (twin is None and _is_built_in(found)):
                continue
            if hasattr(type(found), "__get__") and not isinstance(found, _METHODS):
                raise Refusal("is not a plain method or property", "use one that is")
            if isinstance(found, classmethod) and is_ours(base):
                return self.lift(Known(None, getattr(of.python, name)))
            if twin or is_ours(base):
                return self._bound(owner, Known(None, getattr(found, "__func__", found)), found)
            role = "system" if hasattr(of.python, "_table") else "other"
            return self._bound(
                owner, self.guard.root(of.python, role).step(f"{{}}.{name}", getattr(of.python, name)), found
            )
        return None

    def _bound(self, owner: Value, member: Known, declared: object) -> Value:
        if isinstance(declared, property):
            return self.call(self.lift(member.step("{}.fget", declared.fget)), [owner])
        if isinstance(declared, FunctionType | Primitive):
            return record(MethodType, [Value(Static(member)), owner], detail=owner.type)  # so that two never merge
        return self.lift(member)

    def special(self, owner: Value, name: str, *arguments: Value) -> Value | None:
        """The result of a method such as `__len__`, or None if this one type has no such method."""
        method = self.member(owner, name)
        return self.call(method, arguments) if method and method.type is not NONE else None

    # Objects that can change

    def new_object(self, cls: type, fields: Mapping[str, Value]) -> Value:
        """Of a dataclass."""
        for name, value in fields.items():
            self.heap.admit((cls, name), value.type)
        made = self._new_box(cls, cls)
        for name, value in fields.items():
            self._fill(made, name, value)
        return made

    def _new_box(self, cls: type, site: Hashable) -> Value:
        """An object with no field filled yet."""
        self.is_portable = False
        of = Box(cls, site)
        return Value(of, (allocate(self, self._offset(of, None)),))

    def _fill(self, box: Value, name: str, value: Value) -> None:
        assert isinstance(box.type, Box)
        self.heap.store(self, (box.type.site, name), box.operand, self._offset(box.type, name), value)

    def _offset(self, of: Box, name: str | None) -> int:
        fields = fields_of(of.python)
        return sum(self.heap.width((of.site, field)) for field in fields[: fields.index(name) if name else None])

    # Calls

    def call(self, callee: Value, arguments: Sequence[Value], keywords: Keywords = NO_KEYWORDS) -> Value:
        return self.split(callee, lambda case: self._call(case, arguments, keywords))

    def call_library(self, function: object, *arguments: Value) -> Value:
        return self._call(static(function), arguments, NO_KEYWORDS)

    def _call(self, callee: Value, arguments: Sequence[Value], keywords: Keywords) -> Value:
        of = callee.type
        if isinstance(of, Record) and of.python is MethodType:
            function, receiver = callee.parts
            return self.call(function, [receiver, *arguments], keywords)
        if isinstance(of, Record) and of.python is FunctionType and isinstance(of.detail, Routine):
            held = dict(zip(of.names, callee.parts, strict=True))
            bound = _bind(of.detail, arguments, keywords, lambda name, _: held.get(f"{name}="))
            return self._start(of.detail, {name: held[name] for name in of.detail.captured} | bound)
        if isinstance(of, Static):
            return self._call_known(of.known, arguments, keywords)
        if method := self.member(callee, "__call__"):
            return self.call(method, arguments, keywords)
        raise self.unfit("calls a {}", callee)

    def _call_known(self, known: Known, arguments: Sequence[Value], keywords: Keywords) -> Value:
        thing = known.value
        if (twin := twin_of(thing)) is not None or isinstance(thing, type):
            self.watch(known)
        if isinstance(thing, type) and (twin is None or isinstance(twin, type)):
            return self._construct(known, arguments, keywords)
        if twin is not None:
            known, thing = self.known(twin, "system") if isinstance(twin, FunctionType) else Known(None, twin), twin
        elif (known.path or "").startswith("system") and isinstance(thing, FunctionType) and is_ours(thing):
            self.watch(known)  # a system may call the engine
            known = Known(None, thing)
        function = getattr(thing, "__func__", thing)
        if known.path is None and any(value.type is UNKNOWN for value in (*arguments, *keywords.values())):
            raise Consequence
        if isinstance(thing, Primitive):
            _check_arguments(thing, len(arguments), *keywords)
            result: Value | None = thing.write(self, *arguments, **keywords)
            return result or Value(NONE)
        if not isinstance(function, FunctionType) or (known.path and _is_foreign(function)):
            if isinstance(_in_twin(type(thing), "__call__"), FunctionType) and not _is_foreign(type(thing)):
                return self.call(self.attribute(Value(Static(known)), "__call__"), arguments, keywords)
            raise foreign(thing)
        self.watch(known.step("{}.__code__", function.__code__))
        routine = Routine(definition_of(function), known)
        if isinstance(thing, MethodType):
            arguments = [self._receiver(routine), *arguments]
        return self._start(routine, _bind(routine, arguments, keywords, functools.partial(self._default, known)))

    def _receiver(self, routine: Routine) -> Value:
        method = routine.function
        receiver, owner = method.step("{}.__self__", method.value.__self__), method.owner
        if owner is None or owner.value is not receiver.value:
            return self.lift(receiver)
        if method.path and {*method.value.__code__.co_varnames[:1], "super"} & {*names_in(routine.node).mentioned}:
            self.guard.require(f"{receiver.path} is {owner.path}")
        return self.lift(owner)  # its shorter path is quicker to check

    def _default(self, function: Known, name: str, from_end: int) -> Value | None:
        defaults = function.value.__defaults__ or ()
        if 0 < from_end <= len(defaults):
            return self.lift(function.step(f"{{}}.__defaults__[{-from_end}]", defaults[-from_end]))
        if name in (named := function.value.__kwdefaults__ or {}):
            return self.lift(function.step(f"{{}}.__kwdefaults__[{name!r}]", named[name]))
        return None

    def _start(self, routine: Routine, arguments: dict[str, Value]) -> Value:
        if names_in(routine.node).yields:  # it runs in the loop that takes its items
            return record(GeneratorType, arguments.values(), tuple(arguments), routine)
        return self.run(routine, arguments)

    def _construct(self, known: Known, arguments: Sequence[Value], keywords: Keywords) -> Value:
        cls, twin = known.value, twin_of(known.value)
        if cls in VIEWS and known.path is None:
            names = tuple(name for base in reversed(cls.__mro__) for name in vars(base).get("__slots__", ()))
            return record(cls, arguments, names)
        if twin is not None and "__new__" in vars(twin):
            return self.call(static(getattr(vars(twin)["__new__"], "__func__", twin.__new__)), arguments, keywords)
        if twin is not None and fields_of(cls):
            self.makes_containers = True
            box = self._new_box(cls, (self.origin, self.node, cls))
            self.call(self.attribute(box, "__init__"), arguments, keywords)
            return box
        return self.call(static(twin_of(type.__call__)), [Value(Static(known)), *arguments], keywords)


@functools.cache
def _check_arguments(primitive: Primitive, count: int, *keywords: str) -> None:
    try:
        inspect.signature(primitive.write).bind("builder", *range(count), **dict.fromkeys(keywords))
    except TypeError:
        raise Refusal("has arguments that do not compile") from None


def is_hidden(of: Type, name: str) -> bool:
    """Behind our objects are raw addresses, which a rule must not get hold of."""
    if isinstance(of, Static) or not any(is_ours(base) for base in of.python.__mro__[:-1]):
        return name.startswith("__")
    return name.startswith("_") and name != "_replace"


@functools.lru_cache(maxsize=1024)
def fields_of(cls: type) -> tuple[str, ...]:
    """Of a class whose objects are boxes."""
    if dataclasses.is_dataclass(cls):
        return tuple(field.name for field in dataclasses.fields(cls))
    bases = getattr(twin_of(cls), "__mro__", ())
    return tuple(name for base in bases for name in vars(base).get("__slots__", ()))


def _bind(
    routine: Routine, arguments: Sequence[Value], keywords: Keywords, default: Callable[[str, int], Value | None]
) -> dict[str, Value]:
    """Give each parameter its argument, or `default(name, its place from the end of the positional ones)`."""
    declared = routine.node.args
    positional = [parameter.arg for parameter in (*declared.posonlyargs, *declared.args)]
    by_name = [parameter.arg for parameter in (*declared.args, *declared.kwonlyargs)]
    given = dict(zip(positional, arguments, strict=False))
    if declared.kwarg:
        raise Refusal(f"calls {routine.name}, which takes **{declared.kwarg.arg}", "name its parameters")
    if (len(arguments) > len(positional) and not declared.vararg) or any(
        k in given or k not in by_name for k in keywords
    ):
        raise Refusal(f"gives {routine.name} arguments that it does not take", "check the call")
    given |= keywords
    bound = {}
    for index, name in enumerate(dict.fromkeys(positional + by_name)):
        if (value := given.get(name) or default(name, len(positional) - index)) is None:
            raise Refusal(f"calls {routine.name} without `{name}`", "check the call")
        bound[name] = value
    if declared.vararg:
        bound[declared.vararg.arg] = record(tuple, arguments[len(positional) :])
    return bound


def _in_twin(twin: type, name: str) -> Any:
    return next((vars(base)[name] for base in twin.__mro__[:-1] if name in vars(base)), MISSING)


def is_generated(member: object) -> bool:
    return isinstance(member, FunctionType) and member.__code__.co_filename.startswith("<")


def _is_built_in(member: object) -> bool:
    """Whether it is one that Python put into a class, for which a twin further up may stand."""
    if isinstance(member, FunctionType):
        return member.__module__ in ("enum", "collections")
    return isinstance(member, WrapperDescriptorType | MethodDescriptorType | ClassMethodDescriptorType)


def _is_foreign(thing: Any) -> bool:
    """A reason that points into a library would not help, and the engine's own state is not a setting."""
    module = thing.__module__ or ""
    return module.startswith(_ENGINE) or module.partition(".")[0] in {"numpy", *sys.stdlib_module_names} - {"__main__"}


def foreign(function: Any) -> Refusal:
    owner = getattr(function, "__self__", None)
    module = getattr(function, "__module__", None) or type(function if owner is None else owner).__module__
    name = f"{module.lstrip('_')}.{getattr(function, '__name__', type(function).__name__)}"
    rewrite = next((text for start, text in _REWRITES.items() if f"{name}.".startswith(f"{start}.")), None)
    return Refusal(f"calls {name.removeprefix('builtins.')}", rewrite or "write it as a function of your own")
