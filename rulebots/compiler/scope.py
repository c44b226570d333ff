"""What the names in one of a rule's functions stand for."""

import ast
import builtins
import inspect
import itertools
import re
from dataclasses import dataclass, field
from types import FunctionType, MemberDescriptorType, ModuleType, WrapperDescriptorType
from typing import Any, NoReturn

from rulebots.compiler.guard import Guard, Known, setting_type
from rulebots.compiler.source import Refusal
from rulebots.core.vec import Vec

_MISSING = object()
_PLAIN_DESCRIPTORS = (FunctionType, staticmethod, classmethod, MemberDescriptorType, type(Vec.x))
_LONGEST_TUPLE = 64


@dataclass
class Module:
    """What all the functions of one translation share."""

    members: frozenset[str]
    """The attributes that a rule may use on values that only exist while it runs."""
    guard: Guard = field(default_factory=Guard)
    settings: list[int | str] = field(default_factory=list)
    """What compiled code is passed: a place in `Guard.read`, or a literal string."""
    functions: dict[str, str] = field(default_factory=dict)
    """Generated text, from its parameters on, and the name that it goes by."""
    origins: list[tuple[str, int]] = field(default_factory=list)
    """The author's file and line for each "# at" comment. Keeping them out of the text keeps its hash steady."""
    calling: list[object] = field(default_factory=list)
    numbers: "itertools.count[int]" = field(default_factory=itertools.count)

    def setting(self, source: int | str, kind: type) -> str:
        if source not in self.settings:
            self.settings.append(source)
        place = self.settings.index(source)
        return f"(int_setting(S, {place}) != 0)" if kind is bool else f"{kind.__name__}_setting(S, {place})"

    def define(self, parameters: list[str], body: list[str]) -> str:
        text = "\n".join([f"({', '.join(['S', *parameters])}):", *indented(body)])
        return self.functions.setdefault(text, f"function{len(self.functions)}")

    def variable(self) -> str:
        return f"v{next(self.numbers)}"


def indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines or ["pass"]]


class Scope:
    """Local variables exist when the rule runs. Every other name is an object that can be looked at now."""

    def __init__(self, module: Module, function: Known, code: Any) -> None:
        self.module, self.function, self.code = module, function, code
        self.variables: dict[str, str] = {}
        self.assigned: set[str] = set()
        """The variables that have a value on every path to this point."""
        self.read: set[str] = set()
        """The variables that the current statement has read so far."""
        self.known: dict[str, Known] = {}

    def refuse(self, node: ast.AST, reason: str) -> NoReturn:
        if re.match(r"(\w+\.)?random\.|random\(", ast.unparse(node)):
            reason += "; me.random() compiles, and repeats with the seed"
        raise Refusal(reason, self.code.co_filename, getattr(node, "lineno", self.code.co_firstlineno))

    def quote(self, node: ast.AST) -> str:
        text = ast.unparse(node).splitlines()[0]
        return f"`{text if len(text) < 50 else text[:47] + '...'}`"

    def resolve(self, node: ast.expr) -> Known | None:
        """The object that an expression names, unless it has to be computed."""
        match node:
            case ast.Name(name) if name not in self.variables:
                return self.known.get(name) or self._outer(node, name)
            case ast.Attribute(parent, name) if owner := self.resolve(parent):
                return self._attribute(node, owner, name)
            case ast.Subscript(parent, ast.Constant(str() | int() as key)) if owner := self.resolve(parent):
                return self._item(node, owner, key)
            case ast.Call(ast.Name("super") as name, [], []) if self.is_builtin(name, super) and self.known:
                cls, me = self._outer(node, "__class__"), self.known.get(self.code.co_varnames[0])
                return me and Known(f"super({cls.path}, {me.path})", super(cls.value, me.value))
        return None

    def is_builtin(self, node: ast.expr, function: object) -> bool:
        known = self.resolve(node)
        if known is None or known.value is not function:
            return False
        self.module.guard.watch(known)
        return True

    def _outer(self, node: ast.expr, name: str) -> Known:
        path, function = self.function
        if name in self.code.co_freevars:
            index = self.code.co_freevars.index(name)
            try:
                return Known(f"{path}.__closure__[{index}].cell_contents", function.__closure__[index].cell_contents)
            except ValueError:
                self.refuse(node, f"`{name}` has no value yet")
        if name in function.__globals__ and not name.startswith("__"):
            return Known(f"{path}.__globals__[{name!r}]", function.__globals__[name])
        if hasattr(builtins, name):
            return Known(f"{path}.__globals__.get({name!r}, builtins.{name})", getattr(builtins, name))
        self.refuse(node, f"`{name}` is not defined")

    def _attribute(self, node: ast.expr, owner: Known, name: str) -> Known | None:
        found = self.declaration(owner, name)
        if found is _MISSING or name.startswith("__"):
            self.refuse(node, f"{self.quote(node)} is not a plain attribute that exists")
        if isinstance(found, property) and not isinstance(owner.value, type | super):
            return None
        computed = hasattr(type(found), "__get__") and not isinstance(found, _PLAIN_DESCRIPTORS)
        if computed or not isinstance(type(owner.value).__getattribute__, WrapperDescriptorType):
            self.refuse(node, f"{self.quote(node)} is not a plain attribute")
        if owner.path != "rule" and not isinstance(owner.value, ModuleType):
            self.module.guard.watch(Known(f"type({owner.path})", type(owner.value)))
        value = getattr(owner.value, name, _MISSING)
        if value is _MISSING:
            self.refuse(node, f"{self.quote(node)} has no value yet")
        return Known(f"{owner.path}.{name}", value)

    def declaration(self, owner: Known, name: str) -> Any:
        """An attribute as it is stored, found without running anybody's code."""
        if not isinstance(owner.value, super):
            return inspect.getattr_static(owner.value, name, _MISSING)
        proxy: Any = owner.value
        classes = proxy.__self_class__.__mro__
        later = classes[classes.index(proxy.__thisclass__) + 1 :]
        return next((vars(cls)[name] for cls in later if name in vars(cls)), _MISSING)

    def _item(self, node: ast.expr, owner: Known, key: str | int) -> Known:
        if type(owner.value) not in (dict, list, tuple, Vec):
            self.refuse(node, f"{self.quote(node)} looks inside a {type(owner.value).__name__}")
        self.module.guard.watch(Known(f"type({owner.path})", type(owner.value)))
        try:
            return Known(f"{owner.path}[{key!r}]", owner.value[key])
        except (LookupError, TypeError):
            self.refuse(node, f"{self.quote(node)} does not exist")

    def items(self, known: Known) -> list[Known] | None:
        """What a short tuple or list holds."""
        if type(known.value) not in (list, tuple, Vec) or len(known.value) > _LONGEST_TUPLE:
            return None
        self.module.guard.watch(Known(f"type({known.path})", type(known.value)))
        self.module.guard.require(f"len({known.path}) == {len(known.value)}")
        return [Known(f"{known.path}[{index}]", item) for index, item in enumerate(known.value)]

    def passed(self, node: ast.expr, known: Known, *, list_too: bool = False) -> str:
        """Code that gives a known object's value. It stays an argument, so changing a number never recompiles."""
        if known.path.isdigit():  # a loop's counter
            return known.path
        if kind := setting_type(known.value):
            return self.module.setting(self.module.guard.watch(known), kind)
        if known.value is None:
            self.module.guard.watch(known)
            return "None"
        items = self.items(known) if list_too or not isinstance(known.value, list) else None
        if not items:
            kind_of = f"{type(known.value).__module__}.{type(known.value).__name__}".removeprefix("builtins.")
            self.refuse(node, f"{self.quote(node)} ({kind_of}) is not a plain number, string, tuple or Vec that fits")
        parts = "".join(f"{self.passed(node, item)}, " for item in items)
        return f"vec({parts})" if isinstance(known.value, Vec) else f"({parts})"
