"""From an expression to its value."""

import ast
import functools
from collections.abc import Callable
from contextlib import suppress
from types import EllipsisType, GeneratorType
from typing import NoReturn

from rulebots.compiler import numbers
from rulebots.compiler.builder import Label, Unreachable
from rulebots.compiler.library.formatting import formatted, joined, unwritten
from rulebots.compiler.library.iterators import contains
from rulebots.compiler.objects import is_hidden
from rulebots.compiler.refusal import Consequence, Refusal
from rulebots.compiler.routine import Comprehension, as_generator
from rulebots.compiler.scope import Scope
from rulebots.compiler.source import Definition
from rulebots.compiler.types import NOTHING, UNKNOWN, Record, Static, Union, Value, constant, record, static

OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.MatMult: "matmul",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.USub: "neg",
    ast.UAdd: "pos",
    ast.Invert: "invert",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
    ast.Eq: "eq",
    ast.NotEq: "ne",
}
_CONTAINERS: dict[type, type] = {ast.List: list, ast.ListComp: list, ast.Set: set, ast.SetComp: set, ast.DictComp: dict}


class Expressions(Scope):
    def value(self, node: ast.expr) -> Value:
        builder = self.builder
        before = builder.node, builder.origin
        builder.node, builder.origin = node, node if self.is_users else builder.origin
        try:
            return self._value(node)
        except Refusal as refusal:
            return self.refused(node, refusal)
        finally:
            builder.node, builder.origin = before

    def _value(self, node: ast.expr) -> Value:
        builder = self.builder
        match node:
            case ast.Name(name):
                return self.read(name)
            case ast.Attribute(owner, name):
                return self.attribute(self.value(owner), name)
            case ast.Constant(bool() | int() | float() as number):
                return numbers.literal(builder, number)
            case ast.Constant(str() | None as literal):
                return constant(literal)
            case ast.Constant(EllipsisType()) if not self.is_users:  # the library's mark for an argument left out
                return static(...)
            case ast.Subscript(owner, index):
                return builder.item(self.value(owner), self.value(index))
            case ast.BinOp(left, operator, right):
                return builder.binary(OPERATORS[type(operator)], self.value(left), self.value(right))
            case ast.Call():
                return self._call(node)
            case ast.Compare(left, operators, others):
                return self._chain(self.value(left), operators, others)
            case ast.UnaryOp(ast.Not(), operand):
                return self._choice(operand, constant(False), constant(True))
            case ast.UnaryOp(operator, operand):
                return builder.unary(OPERATORS[type(operator)], self.value(operand))
            case ast.BoolOp(operator, operands):
                return self._first_decisive(operands, isinstance(operator, ast.Or))
            case ast.IfExp(test, body, otherwise):
                return self._choice(test, body, otherwise)
            case ast.Tuple(items):
                return self._display(tuple, items)
            case ast.NamedExpr(ast.Name(name), source):
                self.write(name, value := self.value(source), node.lineno)
                return value
            case ast.Slice(start, stop, step):
                parts = [self.value(part) if part else NOTHING for part in (start, stop, step)]
                return record(slice, parts, ("start", "stop", "step"))
            case ast.Lambda():
                return self.function(node)
            case ast.List(items) | ast.Set(items):
                return self._display(_CONTAINERS[type(node)], items)
            case ast.Dict(keys, values):
                return self._dict(keys, values)
            case ast.GeneratorExp():
                return self._generator(node)
            case ast.ListComp() | ast.SetComp() | ast.DictComp():
                return builder.call_library(_CONTAINERS[type(node)], self._generator(node))
            case ast.JoinedStr(parts):
                return joined(builder, [self.value(part) for part in parts])
            case ast.FormattedValue(inner, conversion, spec):
                return formatted(builder, self.value(inner), conversion, self.value(spec) if spec else constant(""))
        raise Refusal("is not among the expressions that compile")

    def attribute(self, owner: Value, name: str) -> Value:
        if not self.routine.is_privileged and any(is_hidden(of, name) for of in owner.type.cases):
            raise Refusal("is private", "use the members that the docs list")
        return self.builder.attribute(owner, name)

    def condition(self, node: ast.expr, yes: Label, no: Label) -> None:
        """Go to one of two labels. Whoever only asks for truth can mix types freely."""
        builder = self.builder
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                self.condition(operand, no, yes)
            case ast.BoolOp(operator, [*firsts, last]):
                for operand in firsts:
                    undecided = Label()
                    self.condition(operand, *((yes, undecided) if isinstance(operator, ast.Or) else (undecided, no)))
                    if not undecided:
                        return
                    builder.land(undecided)
                self.condition(last, yes, no)
            case _:
                with suppress(Unreachable):
                    self._narrowing(node, yes, no)

    def _narrowing(self, node: ast.expr, yes: Label, no: Label) -> None:
        """A test of a variable's type is translated once for each, so that either side knows which are left."""
        builder, name = self.builder, self.prefix + _subject_of(node)

        def decide(case: Value | None) -> NoReturn:
            if case:
                builder.variables[name] = case
            self.test(node, self.value(node), yes, no)
            raise Unreachable

        value = builder.variables.get(name)
        builder.split(value, decide) if value and isinstance(value.type, Union) else decide(None)

    def test(self, node: ast.AST, value: Value, yes: Label, no: Label) -> None:
        try:
            flag = self.builder.truth(value)
        except Refusal as refusal:
            self.refused(node, refusal)
            (flag,) = self.builder.temps([bool])
        self.builder.fork(flag, yes, no)

    def _choice(self, test: ast.expr, *outcomes: ast.expr | Value) -> Value:
        labels = Label(), Label()
        self.condition(test, *labels)
        arms = (functools.partial(self._outcome, outcome) for outcome in outcomes)
        return self.builder.meet(*map(self.builder.after, labels, arms))

    def _outcome(self, outcome: ast.expr | Value) -> Value:
        return outcome if isinstance(outcome, Value) else self.value(outcome)

    def _first_decisive(self, operands: list[ast.expr], decisive: bool) -> Value:
        """`or` stops at a true value, and `and` at a false one."""
        builder, first = self.builder, self.value(operands[0])
        if len(operands) == 1:
            return first
        stop, go_on = Label(), Label()
        self.test(operands[0], first, *((stop, go_on) if decisive else (go_on, stop)))
        rest = builder.after(go_on, lambda: self._first_decisive(operands[1:], decisive))
        return builder.meet(builder.after(stop, lambda: first.without_none() if decisive else first), rest)

    def _chain(self, left: Value, operators: list[ast.cmpop], others: list[ast.expr]) -> Value:
        builder, (operator, *later), other = self.builder, operators, others[0]
        is_test = isinstance(operator, ast.In | ast.NotIn)
        if is_test and not later and isinstance(other, ast.List | ast.Set) and _are_simple(other.elts):
            other = ast.copy_location(ast.Tuple(other.elts, ast.Load()), other)  # nothing need be built
        right = self.value(other)
        if is_test or isinstance(operator, ast.Is | ast.IsNot):
            result = contains(builder, right, left) if is_test else builder.identical(left, right)
            if isinstance(operator, ast.NotIn | ast.IsNot):
                result = numbers.of(builder.negation(builder.truth(result)))
        else:
            result = builder.binary(OPERATORS[type(operator)], left, right)
        if not later:
            return result
        return builder.either(builder.truth(result), lambda: self._chain(right, later, others[1:]), lambda: result)

    def _call(self, node: ast.Call) -> Value:
        callee = self.value(node.func)
        if isinstance(callee.type, Static) and callee.type.known.value is super and not node.args:
            return self.zero_argument_super()
        owners = callee.type.parts if isinstance(callee.type, Record) else ()
        value = self._unwritten if any(hasattr(owner.python, "takes_unwritten") for owner in owners) else self.value
        arguments = self._spread(node.args, value)
        keywords = {keyword.arg: value(keyword.value) for keyword in node.keywords}
        if arguments is None or None in keywords:
            raise Refusal("unpacks arguments whose number is not fixed", "pass them one by one")
        return self.builder.call(callee, arguments, keywords)  # type: ignore[arg-type]

    def _unwritten(self, node: ast.expr) -> Value:
        if not isinstance(node, ast.JoinedStr):
            return self.value(node)
        fields = []
        for part in node.values:
            field = part if isinstance(part, ast.FormattedValue) else ast.FormattedValue(part, -1, None)
            if (value := self.value(field.value)).type is UNKNOWN:
                raise Consequence
            fields.append((value, field.conversion, self.value(field.format_spec or ast.Constant(""))))
        return unwritten(self.builder, fields)

    def _spread(self, nodes: list[ast.expr], evaluate: Callable[[ast.expr], Value]) -> list[Value] | None:
        values: list[Value] = []
        for node in nodes:
            value = self.value(node.value) if isinstance(node, ast.Starred) else evaluate(node)
            if value.type is UNKNOWN and isinstance(node, ast.Starred):
                raise Consequence
            if (items := self.builder.fixed_items(value) if isinstance(node, ast.Starred) else [value]) is None:
                return None
            values += items
        return values

    def _display(self, cls: type, nodes: list[ast.expr]) -> Value:
        builder = self.builder
        if cls is not tuple and any(isinstance(node, ast.Starred) for node in nodes):
            made = builder.call_library(list)
            for node in nodes:
                more = self.value(node.value) if isinstance(node, ast.Starred) else record(tuple, [self.value(node)])
                builder.call(builder.attribute(made, "extend"), [more])
            return made if cls is list else builder.call_library(cls, made)
        if (values := self._spread(nodes, self.value)) is None:
            raise Refusal("is a tuple whose length is not fixed", "use a list")
        if any(value.type is UNKNOWN for value in values):
            raise Consequence
        if self.is_users and any(case.python is GeneratorType for value in values for case in value.type.cases):
            raise Refusal("stores a generator", "store a list")
        return record(tuple, values) if cls is tuple else builder.call_library(cls, record(tuple, values))

    def _dict(self, keys: list[ast.expr | None], values: list[ast.expr]) -> Value:
        builder = self.builder
        made = builder.call_library(dict)
        for key, value in zip(keys, values, strict=True):
            if key is None:
                builder.call(builder.attribute(made, "update"), [self.value(value)])
            else:
                builder.special(made, "__setitem__", self.value(key), self.value(value))
        return made

    def function(self, node: Definition) -> Value:
        declared = node.args
        positional = [*declared.posonlyargs, *declared.args][::-1][: len(declared.defaults)][::-1]
        pairs = zip([*positional, *declared.kwonlyargs], [*declared.defaults, *declared.kw_defaults], strict=True)
        return self.closure(node, {parameter.arg: self.value(default) for parameter, default in pairs if default})

    def _generator(self, node: Comprehension) -> Value:
        named = {part.target.id for part in ast.walk(node) if isinstance(part, ast.NamedExpr)}
        for name in sorted(named):  # Python sets these in the function around it
            if name in self.own or _count(name, self.routine.node) > _count(name, node):
                raise Refusal(f"sets `{name}` with := for use outside", "use a `for` statement")
        function = as_generator(node)
        source = self.value(node.generators[0].iter)
        if source.type is UNKNOWN:
            raise Consequence
        return self.builder.call(self.closure(function, {}), [source])


def _subject_of(test: ast.expr) -> str:
    match test:
        case ast.Name(name) | ast.Call(ast.Name("isinstance"), [ast.Name(name), _]):
            return name
        case ast.Compare(ast.Name(name), [ast.Is() | ast.IsNot()], [ast.Constant()]):
            return name
    return ""


def _count(name: str, node: ast.AST) -> int:
    return sum(isinstance(part, ast.Name) and part.id == name for part in ast.walk(node))


def _are_simple(nodes: list[ast.expr]) -> bool:
    return all(isinstance(node, ast.Constant | ast.Attribute) for node in nodes)
