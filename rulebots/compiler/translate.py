"""A rule's methods, and all that they call, as a module that Numba compiles to the same meaning."""

import ast
import functools
import inspect
import sys
from collections.abc import Mapping
from types import FunctionType, MethodType
from typing import Any

from rulebots.compiler.expressions import OPERATORS, Expressions, Use
from rulebots.compiler.functions import FUNCTIONS
from rulebots.compiler.guard import Known, setting_type
from rulebots.compiler.reductions import reduction
from rulebots.compiler.scope import Module, indented
from rulebots.compiler.source import Refusal, definition_of
from rulebots.core.vec import Vec

_MOST_STATEMENTS, _DEEPEST_CALLS = 2000, 40
_HEADER = """\
from rulebots.compiler.exact import *
from rulebots.compiler.functions import *
from rulebots.compiler.native import *
"""
Arguments = list[tuple[str | None, Known | str]]
"""Each argument's keyword, if it has one, and either the object or code that computes it."""


def translate(rule: object, methods: Mapping[str, Use], members: frozenset[str]) -> tuple[str, Module]:
    """Source that defines `method(S, me)` for each of the rule's `methods`, where S points at its settings."""
    module = Module(members | {"x", "y", "length", "add"})  # of a Vec, and of team memory
    names = {}
    for method, use in methods.items():
        function = Known(f"rule.{method}", getattr(rule, method))
        if not _is_python(function.value):
            raise Refusal(f"{method} is not a plain function")
        try:
            names[method], _ = _define(module, function, [(None, "me")], use, Known("rule", rule))
        except RecursionError:
            raise Refusal(f"{method} is nested too deeply") from None
    functions = [f"@inlined\ndef {name}{text}\n" for text, name in module.functions.items()]
    return "\n".join([_HEADER, *functions, *(f"{method} = {name}" for method, name in names.items()), ""]), module


def _is_python(function: object) -> bool:
    return isinstance(function.__func__ if isinstance(function, MethodType) else function, FunctionType)


def _is_library(function: object) -> bool:
    """A reason that points into a library would not help, and the engine's own state is not a setting."""
    module = getattr(function, "__module__", None) or ""
    inside = module.startswith(("rulebots.engine.", "rulebots.combat.", "rulebots.world."))
    return inside or module.partition(".")[0] in {"numpy", *sys.stdlib_module_names} - {"__main__"}


def _define(
    module: Module, function: Known, arguments: Arguments, use: Use, owner: Known | None
) -> tuple[str, list[str]]:
    """Translate a function for one call. Returns its generated name, and the code for what to pass."""
    code = function.value.__code__
    scope = _Function(module, function, code, use)
    node = definition_of(getattr(function.value, "__func__", function.value))
    visit = (
        code,
        id(getattr(function.value, "__self__", None)),
        *(id(a.value) for _, a in arguments if isinstance(a, Known)),
    )
    if visit in module.calling or len(module.calling) > _DEEPEST_CALLS or len(module.origins) > _MOST_STATEMENTS:
        scope.refuse(node, f"{code.co_name} calls itself, or is reached through too many calls")
    if code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS | inspect.CO_GENERATOR):
        scope.refuse(node, f"{code.co_name} takes *args or **kwargs, or yields")
    module.guard.watch(Known(f"{function.path}.__code__", code))
    if isinstance(function.value, MethodType):
        receiver = Known(f"{function.path}.__self__", function.value.__self__)
        if owner and owner.value is receiver.value:  # the short path is quicker to check
            if any(isinstance(part, ast.Name) and part.id in (code.co_varnames[0], "super") for part in ast.walk(node)):
                module.guard.require(f"{receiver.path} is {owner.path}")
            receiver = owner
        arguments = [(None, receiver), *arguments]
    scope.variables = {name: module.variable() for name in code.co_varnames + code.co_cellvars}
    parameters, passed = [], []
    for name, argument in scope.bind(node, arguments).items():
        if isinstance(argument, Known) and not (_is_value(argument.value) and name in _assigned_in(node)):
            del scope.variables[name]
            scope.known[name] = argument
        else:
            passed.append(argument if isinstance(argument, str) else scope.passed(ast.Name(name), argument))
            parameters.append(scope.target(ast.Name(name)))
    module.calling.append(visit)
    body: list[ast.stmt] = (
        [ast.copy_location(ast.Return(node.body), node)] if isinstance(node, ast.Lambda) else node.body
    )
    lines = [*scope.block(body), "return False" if use == "truth" else "return None"]
    module.calling.pop()
    return module.define(parameters, lines), passed


def _assigned_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}


def _is_value(value: object) -> bool:
    return value is None or setting_type(value) is not None or type(value) in (tuple, Vec)


class _Function(Expressions):
    def __init__(self, module: Module, function: Known, code: object, use: Use) -> None:
        super().__init__(module, function, code)
        self.use = use

    def bind(self, node: ast.AST, arguments: Arguments) -> dict[str, Known | str]:
        """Give each parameter its argument, in the order in which they are computed."""
        path, function = self.function
        code = self.code
        positional = code.co_varnames[: code.co_argcount]
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        bound: dict[str, Known | str] = {}
        for index, (keyword, argument) in enumerate(arguments):
            name = keyword or (positional[index] if index < len(positional) else None)
            if name is None or name not in names or name in bound or keyword in names[: code.co_posonlyargcount]:
                self.refuse(node, f"{code.co_name} is called with arguments that it does not take")
            bound[name] = argument
        defaults = function.__defaults__ or ()
        for index, name in enumerate(names):
            if name in bound:
                continue
            if len(positional) - len(defaults) <= index < len(positional):
                bound[name] = Known(
                    f"{path}.__defaults__[{index - len(positional)}]", defaults[index - len(positional)]
                )
            elif name in (function.__kwdefaults__ or {}):
                bound[name] = Known(f"{path}.__kwdefaults__[{name!r}]", function.__kwdefaults__[name])
            else:
                self.refuse(node, f"{code.co_name} is called without `{name}`")
        return bound

    def block(self, nodes: list[ast.stmt]) -> list[str]:
        lines: list[str] = []
        for node in nodes:
            origin = f"  # at {len(self.module.origins)}"
            self.read.clear()
            self.module.origins.append((self.code.co_filename, node.lineno))
            lines += (line if "  # at " in line else line + origin for line in self._statement(node))
            if lines and lines[-1].startswith("return "):  # what follows a foregone return need not compile
                break
        return lines

    def _statement(self, node: ast.stmt) -> list[str]:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(ast.Name(), value=None):
                return []
            case ast.Expr(expression):
                return [self.used(expression, "effect")]
            case ast.Assign(targets, source):
                return self._assignment(targets, source)
            case ast.AnnAssign(target, value=ast.expr() as source):
                return self._assignment([target], source)
            case ast.AugAssign(target, operator, source) if type(operator) in OPERATORS:
                return self._update(target, OPERATORS[type(operator)], source)
            case ast.Return(result):
                code = self.used(result or ast.Constant(None), self.use)
                return self._leave([code, "return None"] if self.use == "effect" else [f"return {code}"])
            case ast.Break() | ast.Continue():
                return self._leave([ast.unparse(node)])
            case ast.Raise():
                return self._leave(["raise HandBack"])
            case ast.Assert(test):
                surely = set(self.assigned)
                code = self.truth(test) if __debug__ else "True"
                self.assigned = surely
                return [f"if not {code}:", "    raise HandBack"]
            case ast.If(test, body, otherwise) if (verdict := self._foregone(test)) is not None:
                return self.block(body if verdict else otherwise)
            case ast.For(target, source, body, []) if (turns := self._turns(target, source)) is not None:
                return self._unrolled(node, turns)
            case ast.If(test, body, otherwise):
                code = self.truth(test)
                if_false = set(self.assigned)
                if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
                    self.assigned = self.assigned_if_true
                lines = [f"if {code}:", *indented(self.block(body)), "else:"]
                if_true, self.assigned = self.assigned, if_false
                lines += indented(self.block(otherwise))
                self.assigned &= if_true
                return lines
            case ast.For(target, source, body, otherwise):
                code, surely = self.sequence(source), set(self.assigned)
                lines = [f"for {self.target(target)} in {code}:", *indented(self.block(body)), "else:"]
                self.assigned = set(surely)
                lines += indented(self.block(otherwise))
                self.assigned = surely
                return lines
            case ast.While():
                self.refuse(node, "a compiled `while` could not be stopped with Ctrl-C; use `for` over a range")
        self.refuse(node, f"{self.quote(node)} is not among the statements that compile")

    def _foregone(self, test: ast.expr) -> bool | None:
        """The answer to `hasattr` or `isinstance` about a known object. Only one branch then has to compile."""
        if not (isinstance(test, ast.Call) and len(test.args) == 2 and (subject := self.resolve(test.args[0]))):
            return None
        about = test.args[1]
        if isinstance(about, ast.Constant) and isinstance(about.value, str) and self.is_builtin(test.func, hasattr):
            question, verdict = f"hasattr({subject.path}, {about.value!r})", hasattr(subject.value, about.value)
        elif self.is_builtin(test.func, isinstance) and (cls := self.resolve(about)) and isinstance(cls.value, type):
            question, verdict = f"isinstance({subject.path}, {cls.path})", isinstance(subject.value, cls.value)
        else:
            return None
        self.module.guard.require(f"{question} is {verdict}")
        return verdict

    def _turns(self, target: ast.expr, source: ast.expr) -> list[dict[str, Known]] | None:
        """What each turn binds, for a loop over known objects, such as inner rules, or over `enumerate` of settings."""
        match target, source:
            case ast.Name(name), _ if (known := self.resolve(source)) and (items := self.items(known)) is not None:
                alike = len({type(item.value) for item in items}) == 1 and _is_value(items[0].value)
                return None if alike else [{name: item} for item in items]
            case ast.Tuple([ast.Name(counter), ast.Name(name)]), ast.Call(function, [inner], []) if (
                self.is_builtin(function, enumerate) and (known := self.resolve(inner)) and (items := self.items(known))
            ):
                return [{counter: Known(str(index), index), name: item} for index, item in enumerate(items)]
        return None

    def _unrolled(self, loop: ast.For, turns: list[dict[str, Known]]) -> list[str]:
        if any(isinstance(part, ast.Break | ast.Continue) for part in ast.walk(loop)):
            self.refuse(loop, "a loop over rules or mixed settings cannot break or continue; use `if` or return")
        lines, surely, variables, known = [], set(self.assigned), self.variables, self.known
        for turn in turns:
            self.variables = {name: code for name, code in variables.items() if name not in turn}
            self.known = known | turn
            self.assigned = surely - set(turn)
            lines += self.block(loop.body)
        self.variables, self.known, self.assigned = variables, known, surely - {name for turn in turns for name in turn}
        return lines

    def _leave(self, lines: list[str]) -> list[str]:
        self.assigned = set(self.variables)  # nothing after this point runs, so it puts no limit on other paths
        return lines

    def _assignment(self, targets: list[ast.expr], source: ast.expr) -> list[str]:
        held = self.module.variable()
        lines = [f"{held} = {self.value(source)}"]
        for target in targets:
            if isinstance(target, ast.Subscript) and not self.resolve(target.value):
                lines.append(f"{self.value(target.value)}[{self.value(target.slice)}] = {held}")
            else:
                lines.append(f"{self.target(target)} = {held}")
        return lines

    def _update(self, target: ast.expr, operator: str, source: ast.expr) -> list[str]:
        if isinstance(target, ast.Subscript) and not self.resolve(target.value):
            store, key = self.module.variable(), self.module.variable()
            lines = [f"{store} = {self.value(target.value)}", f"{key} = {self.value(target.slice)}"]
            return [*lines, f"{store}[{key}] = {operator}({store}[{key}], {self.value(source)})"]
        old = self.value(target) if isinstance(target, ast.Name) else ""
        return [f"{self.target(target)} = {operator}({old}, {self.value(source)})"]

    def call(self, node: ast.Call, use: Use) -> str:
        if any(keyword.arg is None for keyword in node.keywords):
            self.refuse(node, f"{self.quote(node)} unpacks arguments")
        function = self.resolve(node.func)
        if function is None:
            method = self.value(node.func)
            parts = [self.value(part, list_too=True) for part in node.args]
            parts += (f"{keyword.arg}={self.value(keyword.value, list_too=True)}" for keyword in node.keywords)
            return f"{method}({', '.join(parts)})"
        if not _is_python(function.value) or _is_library(function.value):
            self.module.guard.watch(function)
            return self._call_builtin(node, function.value)
        arguments: Arguments = [(None, self._argument(part)) for part in node.args]
        arguments += ((keyword.arg, self._argument(keyword.value)) for keyword in node.keywords)
        owner = self.resolve(node.func.value) if isinstance(node.func, ast.Attribute) else None
        return self._call_python(function, arguments, use, owner)

    def call_property(self, node: ast.Attribute, owner: Known) -> str:
        getter = self.declaration(owner, node.attr).fget
        if isinstance(owner.value, Vec):
            return f"{self.passed(node.value, owner)}.{node.attr}"
        if not isinstance(getter, FunctionType) or _is_library(getter):
            self.refuse(node, f"{self.quote(node)} reads the world from outside; go through `me`")
        return self._call_python(Known(f"type({owner.path}).{node.attr}.fget", getter), [(None, owner)], "value", None)

    def _argument(self, node: ast.expr) -> Known | str:
        known = self.resolve(node)
        return known or self.value(node)

    def _call_python(self, function: Known, arguments: Arguments, use: Use, owner: Known | None) -> str:
        name, passed = _define(self.module, function, arguments, use, owner)
        return f"{name}({', '.join(['S', *passed])})"

    def _call_builtin(self, node: ast.Call, function: Any) -> str:
        count = len(node.args)
        if function is bool and count == 1 and not node.keywords:
            return self.truth(node.args[0])
        if function is len and count == 1 and not isinstance(node.args[0], ast.ListComp) and not node.keywords:
            return f"len({self.sequence(node.args[0])})"
        if (function is min or function is max) and count > 1 and not node.keywords:
            pick = "lesser" if function is min else "greater"
            return functools.reduce(lambda a, b: f"{pick}({a}, {b})", map(self.value, node.args))
        if any(function is known for known in (any, all, sum, min, max, len)):
            return reduction(self, node, function)
        if function is Vec and [keyword.arg for keyword in node.keywords] == ["x", "y"][count:] and count < 2:
            return f"vec({', '.join(map(self.value, [*node.args, *(keyword.value for keyword in node.keywords)]))})"
        for known, (_, arity) in FUNCTIONS.items():
            if known is function and arity == count and not node.keywords:
                return f"exact_{known.__name__}({', '.join(map(self.value, node.args))})"
        self.refuse(node, f"it calls {self.quote(node)}")
