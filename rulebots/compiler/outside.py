"""Reading what exists before a rule runs: its settings, its module's names, its classes. The guard notes each look."""

import builtins
import inspect
from enum import Enum, EnumType, Flag
from types import FunctionType, MemberDescriptorType, MethodType, ModuleType, WrapperDescriptorType
from typing import Any

from rulebots.compiler import numbers
from rulebots.compiler.builder import Builder, Guesses
from rulebots.compiler.guard import Guard, Known, setting_sort
from rulebots.compiler.refusal import Refusal
from rulebots.compiler.types import BOOL, FLOAT, INT, NOTHING, STR, UNIQUE, Static, Value, constant, join, record
from rulebots.core.vec import Vec

MISSING: Any = object()
MOST_ITEMS = 256
"""Of a list, dict or set from outside that is read as a whole. The guard looks at each of them on every tick."""
FIXED = (list, dict, set, frozenset)
_PLAIN_DESCRIPTORS = (FunctionType, MethodType, staticmethod, classmethod, MemberDescriptorType, type(Vec.x))
_NUMBER = join(INT, FLOAT)
GLOBALS_READ: dict[tuple[str, str], str] = {}
"""Those of our own modules that any translation has taken in, as they were then. No guard watches them."""


def is_ours(thing: Any) -> bool:
    """Whether a class or a function is part of rulebots or of Python itself."""
    return f"{thing.__module__}.".startswith(("rulebots.", "builtins.")) and ".scenes." not in thing.__module__


def description(thing: Any) -> str:
    """Enough to tell, in another process, that a global has been replaced."""
    if isinstance(thing, FunctionType):
        return f"{thing.__code__.co_filename} {thing.__code__.co_qualname}"
    return repr(thing) if setting_sort(thing) else type(thing).__name__


class Outside(Builder):
    def __init__(self, guesses: Guesses, guard: Guard) -> None:
        super().__init__(guesses)
        self._guard = guard
        self.is_portable = True
        """Whether what has been written so far would serve any other translation too."""

    @property
    def guard(self) -> Guard:
        self.is_portable = False
        return self._guard

    def watch(self, known: Known) -> None:
        if known.path:
            self.guard.watch(known)

    def type_of(self, known: Known) -> Known:
        """An object's class, which from now on has to stay the same."""
        cls = known.step("type({})", type(known.value))
        self.watch(cls)
        return cls

    def known(self, thing: Any, role: str = "other") -> Known:
        """A class or a function that was not found by way of the rule."""
        return Known(None, thing) if is_ours(thing) else self.guard.root(thing, role)

    def lift(self, known: Known) -> Value:
        """An object as a value of the compiled code."""
        thing = known.value
        if thing is None:
            self.watch(known)
            return NOTHING
        if known.path is None and type(thing) in (bool, int, float, str):
            return constant(thing) if isinstance(thing, str) else numbers.literal(self, thing)
        if sort := setting_sort(thing):
            return self._setting(known, sort)
        if isinstance(thing, Enum):
            self.watch(known)
            return self.member_of_enum(thing)
        is_tuple = type(thing) is tuple or (isinstance(thing, tuple) and hasattr(type(thing), "_fields"))
        if is_tuple and len(thing) <= MOST_ITEMS:
            return record(type(thing), self.items_of(known), getattr(thing, "_fields", ()))
        return Value(Static(known))

    def member_of_enum(self, member: Enum) -> Value:
        """Held as its place in the class, or as its bits."""
        number = member.value if isinstance(member, Flag) else list(type(member)).index(member)
        return record(type(member), [numbers.literal(self, number)], ("_number",), UNIQUE)

    def _setting(self, known: Known, sort: str) -> Value:
        if known.owner and getattr(known.owner.value, "__name__", None) == "math" and type(known.value) is float:
            self.watch(known)
            return constant(known.value)
        first, settings = self.guard.setting(known), self.emit(int, "get", detail="settings")
        whole = self.emit(int, "load", settings, first + 1, detail="constant")
        if sort == "str":
            return Value(STR, (whole,))
        if sort == "bool":
            return Value(BOOL, (self.emit(bool, "ne", whole, 0),))
        is_int = self.emit(bool, "ne", self.emit(int, "load", settings, first, detail="constant"), 0)
        real = self.emit(float, "load", settings, first + 2, detail="constant")
        cases = {INT: (is_int, whole), FLOAT: (self.negation(is_int), real)}
        return Value(_NUMBER, tuple(operand for case in _NUMBER.cases for operand in cases[case]))  # type: ignore[index]

    def items_of(self, known: Known) -> list[Value]:
        """What a tuple, list, set or enum holds. A dict holds pairs."""
        thing = known.value
        if isinstance(thing, EnumType):
            self.watch(known)
            return [self.member_of_enum(member) for member in thing]  # type: ignore[var-annotated]
        self.type_of(known)
        if len(thing) > MOST_ITEMS:
            raise Refusal(f"reads more than {MOST_ITEMS} items from outside", "work out the one that it needs")
        if known.path:
            self.guard.require(f"len({known.path}) == {len(thing)}")
        if isinstance(thing, list | tuple):
            return [self.lift(known.step(f"{{}}[{index}]", item)) for index, item in enumerate(thing)]
        if all(type(key) is str for key in thing):  # much quicker to check, as they are not settings
            names = list(thing) if isinstance(thing, dict) else sorted(thing)
            self.guard.require(f"{'list' if isinstance(thing, dict) else 'sorted'}({known.path}) == {names!r}")
            if not isinstance(thing, dict):
                return [constant(name) for name in names]
            return [record(tuple, [constant(n), self.lift(known.step(f"{{}}[{n!r}]", thing[n]))]) for n in names]
        keys = self._listed(known, "[*{}]", thing)
        if not isinstance(thing, dict):
            return keys
        values = self._listed(known, "[*{}.values()]", thing.values())
        return [record(tuple, pair) for pair in zip(keys, values, strict=True)]

    def _listed(self, known: Known, way: str, items: Any) -> list[Value]:
        return [self.lift(known.step(f"{way}[{index}]", item)) for index, item in enumerate(items)]

    def outer_name(self, function: Known, name: str) -> Known:
        """What a function means by a name that is not one of its variables."""
        code, globals_ = function.value.__code__, function.value.__globals__
        if name in code.co_freevars:
            index = code.co_freevars.index(name)
            try:
                contents = function.value.__closure__[index].cell_contents
            except ValueError:
                raise Refusal("has no value yet", "give it one before the battle starts") from None
            if function.path is None and isinstance(contents, FunctionType):
                return self.known(contents)  # ours may wrap the user's, which still has to be watched and checked
            return function.step(f"{{}}.__closure__[{index}].cell_contents", contents)
        if name in globals_ and not name.startswith("__"):
            if function.path is None:
                GLOBALS_READ.setdefault((globals_["__name__"], name), description(globals_[name]))
            return function.step(f"{{}}.__globals__[{name!r}]", globals_[name])
        if hasattr(builtins, name):
            return function.step(f"{{}}.__globals__.get({name!r}, builtins.{name})", getattr(builtins, name))
        raise Refusal("is not defined", "check its spelling")

    def outer_attribute(self, owner: Known, name: str) -> Known:
        """An attribute as it is stored, or else its property. Finding it runs nobody's code."""
        thing = owner.value
        found = _declaration(thing, name)
        if found is MISSING:
            raise Refusal("is not a plain attribute that exists", "set it in __init__, or on the class")
        if not isinstance(thing, ModuleType | super) and owner.path != "rule":
            self.type_of(owner)
        if isinstance(found, property) and not isinstance(thing, type | super):
            return owner.step(f"type({{}}).{name}", found)
        is_member = isinstance(thing, EnumType) and name in thing.__members__
        computed = hasattr(type(found), "__get__") and not isinstance(found, _PLAIN_DESCRIPTORS) and not is_member
        if computed or not isinstance(type(thing).__getattribute__, WrapperDescriptorType):
            raise Refusal("is not a plain attribute", "copy it to one in __init__")
        if (value := getattr(thing, name, MISSING)) is MISSING:
            raise Refusal("has no value yet", "set it in __init__")
        return owner.step(f"{{}}.{name}", value)


def _declaration(owner: Any, name: str) -> Any:
    if not isinstance(owner, super):
        return inspect.getattr_static(owner, name, MISSING)
    proxy: Any = owner
    classes = proxy.__self_class__.__mro__
    later = classes[classes.index(proxy.__thisclass__) + 1 :]
    return next((vars(cls)[name] for cls in later if name in vars(cls)), MISSING)
