"""From statements to blocks."""

import ast
import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rulebots.compiler.builder import Label, Unreachable
from rulebots.compiler.expressions import OPERATORS, Expressions
from rulebots.compiler.library.sequences import unpacked
from rulebots.compiler.objects import KEEP_STATE, is_hidden
from rulebots.compiler.operators import Body
from rulebots.compiler.patterns import match_pattern
from rulebots.compiler.refusal import Consequence, Refusal
from rulebots.compiler.routine import assigned_in
from rulebots.compiler.types import NOTHING, UNKNOWN, Value, constant

_REWRITES: dict[type, str] = {
    ast.Global: KEEP_STATE,
    ast.Nonlocal: "return the new value",
    ast.Import: "move it to the top of the file",
    ast.ImportFrom: "move it to the top of the file",
    ast.ClassDef: "move it to the top of the file",
    ast.Try: "leave out `finally`",
    ast.Delete: "assign None",
}


class Statements(Expressions):
    _returns: Label
    _yields: Body | None
    _loop: tuple[Label, Label]
    """Where `break` goes, and where `continue` does."""

    def translate(self, arguments: dict[str, Value], on_yield: Body | None = None) -> Value:
        """Translate the routine's whole body, and give what it returns."""
        self._returns, self._yields = Label(), on_yield
        self.begin(arguments)
        self.builder.flow(self._returns, lambda: self.block(self.routine.body))
        return self.builder.land(self._returns)

    def block(self, nodes: list[ast.stmt]) -> None:
        builder = self.builder
        for node in nodes:
            builder.checked, builder.node = self.is_checked, node
            builder.origin = node if self.is_users else builder.origin
            try:
                self._statement(node)
            except Refusal as refusal:
                unknown = self.refused(node, refusal)
                builder.variables |= {self.prefix + name: unknown for name in sorted(assigned_in(node))}

    def _statement(self, node: ast.stmt) -> None:
        builder = self.builder
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(ast.Name(), value=None):
                pass
            case ast.Assign(targets, source):
                value = self.value(source)
                for target in targets:
                    self.assign(target, value)
            case ast.Return(result):
                builder.jump(self._returns, self.value(result) if result else NOTHING)
            case ast.If(test, body, otherwise):
                yes, no = Label(), Label()
                self.condition(test, yes, no)
                builder.meet(
                    builder.after(yes, lambda: self.block(body)), builder.after(no, lambda: self.block(otherwise))
                )
            case ast.Expr(ast.Yield(item)) if self._yields:
                self._yields(self.value(item) if item else NOTHING)
            case ast.Expr(ast.YieldFrom(source)) if self._yields:
                builder.each(self.value(source), self._yields)
            case ast.Expr(expression):
                self.value(expression)
            case ast.AnnAssign(target, value=ast.expr() as source):
                self.assign(target, self.value(source))
            case ast.AugAssign(target, operator, source):
                self._update(
                    target, lambda old: builder.binary(OPERATORS[type(operator)], old, self.value(source), True)
                )
            case ast.For():
                self._for(node)
            case ast.While():
                self._while(node)
            case ast.Break():
                builder.jump(self._loop[0])
            case ast.Continue():
                builder.jump(self._loop[1])
            case ast.Raise():
                builder.hand_back()
            case ast.Assert(test):
                holds = Label()
                self.condition(test if __debug__ else ast.Constant(True), holds, Label())
                builder.land(holds)
            case ast.Try(body, _, otherwise, []):  # whatever raises hands back, and Python runs the handler
                self.block(body + otherwise)
            case ast.Match(subject, cases):
                self._match(self.value(subject), cases)
            case ast.FunctionDef(name, decorator_list=[]):
                self.write(name, self.function(node), node.lineno + 1)
            case ast.Delete([ast.Subscript(owner, index)]):
                builder.required(self.value(owner), "__delitem__", self.value(index), problem="changes a {}")
            case _:
                raise Refusal("is not among the statements that compile", _REWRITES.get(type(node), "do without it"))

    def assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self.write(name, value, target.lineno)
            case ast.Tuple(targets) | ast.List(targets):
                star = next((index for index, part in enumerate(targets) if isinstance(part, ast.Starred)), None)
                items = (
                    [value] * len(targets)
                    if value.type is UNKNOWN
                    else unpacked(self.builder, value, len(targets), star)
                )
                for part, item in zip(targets, items, strict=True):
                    self.assign(part.value if isinstance(part, ast.Starred) else part, item)
            case _:
                self._place(target)[1](value)

    def _update(self, target: ast.expr, change: Callable[[Value], Value]) -> None:
        if isinstance(target, ast.Name):
            self.assign(target, change(self.read(target.id)))
        else:
            read, write = self._place(target)
            write(change(read()))

    def _place(self, target: ast.expr) -> tuple[Callable[[], Value], Callable[[Value], object]]:
        """How to read an attribute or an item, and how to write it."""
        builder = self.builder
        assert isinstance(target, ast.Attribute | ast.Subscript)
        owner = self.value(target.value)
        if isinstance(target, ast.Subscript):
            index = self.value(target.slice)
            write = functools.partial(builder.required, owner, "__setitem__", index, problem="changes a {}")
            return lambda: builder.item(owner, index), write
        if not self.routine.is_privileged and any(is_hidden(of, target.attr) for of in owner.type.cases):
            raise Refusal("is private", "use the members that the docs list")
        return lambda: builder.attribute(owner, target.attr), functools.partial(
            builder.set_attribute, owner, target.attr
        )

    def _for(self, node: ast.For) -> None:
        builder, done = self.builder, Label()
        iterable, changing = self.value(node.iter), assigned_in(node)

        def turn(item: Value) -> None:
            builder.checked = self.is_checked
            self._turn(node, done, lambda: self.assign(node.target, item))

        def turns() -> None:
            try:
                with builder.changing(frozenset(self.prefix + name for name in changing)):
                    self.check_closures(iterable, changing)
                    builder.each(iterable, turn)
            except Refusal as refusal:
                unknown = self.refused(node.iter, refusal)
                builder.either(builder.temps([bool])[0], lambda: turn(unknown))  # there may be more reasons inside
            self.block(node.orelse)

        builder.flow(done, turns)
        builder.land(done)

    def _while(self, node: ast.While) -> None:
        builder, done, ended = self.builder, Label(), Label()

        def turn() -> None:
            go = Label()
            with self._repeating(node):
                self.condition(node.test, go, ended)
            self._turn(node, done, lambda: builder.land(go))

        builder.loop({self.prefix + name for name in assigned_in(node)}, turn)
        builder.flow(done, builder.after(ended, lambda: self.block(node.orelse)))
        builder.land(done)

    def _turn(self, node: ast.For | ast.While, done: Label, start: Callable[[], object]) -> None:
        outer, again = getattr(self, "_loop", None), Label()
        self._loop = done, again
        try:
            with self._repeating(node), suppress(Unreachable):
                start()
                self.block(node.body)
                self.builder.jump(again)
        finally:
            self._loop = outer  # type: ignore[assignment]
        self.builder.land(again)

    @contextmanager
    def _repeating(self, loop: ast.stmt) -> Iterator[None]:
        before, self.repeats_from = self.repeats_from, self.repeats_from or loop.lineno
        try:
            yield
        finally:
            self.repeats_from = before

    def _match(self, subject: Value, cases: list[ast.match_case]) -> None:
        builder, done = self.builder, Label()

        def attempt(case: ast.match_case, otherwise: Label) -> None:
            try:
                match_pattern(self, case.pattern, subject, otherwise)
            except Refusal as refusal:
                unknown = self.refused(case.pattern, Consequence() if subject.type is UNKNOWN else refusal)
                builder.variables |= {self.prefix + name: unknown for name in sorted(assigned_in(case.pattern))}
                otherwise.append((builder.block, dict(builder.variables), constant(None)))
            if case.guard:
                self.condition(case.guard, holds := Label(), otherwise)
                builder.land(holds)
            self.block(case.body)

        with suppress(Unreachable):
            for case in cases:
                builder.flow(done, functools.partial(attempt, case, otherwise := Label()))
                builder.land(otherwise)
            builder.jump(done)
        builder.land(done)
