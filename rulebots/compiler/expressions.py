"""The expressions that compile, and the code that stands for each."""

import ast
from typing import Literal

from rulebots.compiler.guard import Known, setting_type
from rulebots.compiler.scope import Scope

Use = Literal["value", "truth", "effect"]
"""What is wanted from an expression. Asking for no more lets `enemy and enemy.health < 2` have one type."""

OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.Div: "divide",
    ast.FloorDiv: "floor_divide",
    ast.Mod: "modulo",
    ast.Pow: "power",
}
_ORDERINGS: dict[type, str] = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


def _holding(variable: str, code: str) -> str:
    # Numba loses the value of a plain `:=`, but keeps one that comes out of a branch.
    return f"({variable} := ({code} if S else {code}))"


class Expressions(Scope):
    assigned_if_true: set[str]
    """After an `and`: the variables that have a value if all of it held."""

    def call(self, node: ast.Call, use: Use) -> str:
        raise NotImplementedError

    def call_property(self, node: ast.Attribute, owner: Known) -> str:
        raise NotImplementedError

    def value(self, node: ast.expr, *, list_too: bool = False) -> str:
        if known := self.resolve(node):
            return self.passed(node, known, list_too=list_too)
        match node:
            case ast.Constant(str() as text):
                return self.module.setting(text, str)
            case ast.Constant(constant) if constant is None or setting_type(constant):
                return ast.unparse(node)
            case ast.Name(name):
                if name not in self.assigned:
                    self.refuse(node, f"`{name}` may be read before it is set")
                self.read.add(name)
                return self.variables[name]
            case ast.NamedExpr(target, source):
                if target.id in self.read:  # Numba would give the earlier read the new value
                    self.refuse(node, f"`{target.id}` is read and then assigned with := in one statement")
                code = self.value(source)
                return _holding(self.target(target), code)
            case ast.Attribute(parent, name) if owner := self.resolve(parent):
                return self.call_property(node, owner)
            case ast.Attribute(parent, name) if name in self.module.members:
                return f"{self.value(parent)}.{name}"
            case ast.Subscript(parent, index):
                return f"{self.value(parent, list_too=True)}[{self.value(index)}]"
            case ast.Tuple(parts) | ast.List(parts) if parts and (list_too or isinstance(node, ast.Tuple)):
                return f"({''.join(f'{self.value(part)}, ' for part in parts)})"
            case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
                return f"{OPERATORS[type(operator)]}({self.value(left)}, {self.value(right)})"
            case ast.UnaryOp(ast.USub(), operand):
                return f"negate({self.value(operand)})"
            case ast.UnaryOp(ast.UAdd(), operand):
                return f"number({self.value(operand)})"
            case ast.UnaryOp(ast.Not()) | ast.Compare():
                return self.truth(node)
            case ast.BoolOp(operator, [first, *others]):
                held, code = self.module.variable(), self.value(first)
                rest = self._perhaps(ast.BoolOp(operator, others) if others[1:] else others[0], "value")
                if isinstance(operator, ast.Or):
                    return f"(present({held}) if truth({_holding(held, code)}) else {rest})"
                return f"({rest} if truth({_holding(held, code)}) else {held})"
            case ast.IfExp():
                return self._choice(node, "value")
            case ast.Call():
                return self.call(node, "value")
            case ast.List() | ast.ListComp() | ast.GeneratorExp():
                self.refuse(node, f"{self.quote(node)} is kept; loop over it or pass it to any, all, sum, min or max")
        self.refuse(node, f"{self.quote(node)} is not among the expressions that compile")

    def truth(self, node: ast.expr) -> str:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return f"(not {self.truth(operand)})"
            case ast.BoolOp(operator, [first, *others]):
                parts = [self.truth(first)]
                surely = set(self.assigned)
                parts += map(self.truth, others)
                self.assigned_if_true, self.assigned = self.assigned, surely
                return f"({(' or ' if isinstance(operator, ast.Or) else ' and ').join(parts)})"
            case ast.Compare():
                return self._comparison(node)
            case ast.IfExp():
                return self._choice(node, "truth")
            case ast.Call():
                return f"truth({self.call(node, 'truth')})"
        return f"truth({self.value(node)})"

    def used(self, node: ast.expr, use: Use) -> str:
        if use == "effect" and isinstance(node, ast.Call):
            return self.call(node, use)
        return self.truth(node) if use == "truth" else self.value(node)

    def sequence(self, node: ast.expr) -> str:
        """Something to loop over."""
        if isinstance(node, ast.Call) and not node.keywords and self.is_builtin(node.func, range):
            return f"brief(range({', '.join(f'number({self.value(part)})' for part in node.args)}))"
        return self.value(node, list_too=True)

    def target(self, node: ast.expr) -> str:
        """The left side of an assignment to variables."""
        match node:
            case ast.Name(name) if name in self.variables:
                self.assigned.add(name)
                self.read.add(name)
                return self.variables[name]
            case ast.Tuple(parts):
                return f"({''.join(f'{self.target(part)}, ' for part in parts)})"
        self.refuse(node, f"it changes {self.quote(node)}; keep what differs per fighter in me.memory")

    def _perhaps(self, node: ast.expr, use: Use) -> str:
        """An expression that may be skipped, so what it assigns cannot be relied on."""
        surely = set(self.assigned)
        code = self.used(node, use)
        self.assigned = surely
        return code

    def _choice(self, node: ast.IfExp, use: Use) -> str:
        test = self.truth(node.test)
        return f"({self._perhaps(node.body, use)} if {test} else {self._perhaps(node.orelse, use)})"

    def _comparison(self, node: ast.Compare) -> str:
        left = self.value(node.left)
        parts: list[str] = []
        for operator, other in zip(node.ops, node.comparators, strict=True):
            if isinstance(operator, ast.In | ast.NotIn) and len(node.ops) == 1:
                return f"({'not ' * isinstance(operator, ast.NotIn)}{self._membership(left, other)})"
            held = self.module.variable()
            right = self._perhaps(other, "value") if parts else self.value(other)
            kept = _holding(held, right) if len(node.ops) > 1 else right
            if type(operator) in _ORDERINGS:
                parts.append(f"ordered({left}) {_ORDERINGS[type(operator)]} ordered({kept})")
            elif isinstance(operator, ast.Eq | ast.NotEq) or (
                isinstance(operator, ast.Is | ast.IsNot) and right == "None"
            ):
                parts.append(f"{'not ' * isinstance(operator, ast.NotEq | ast.IsNot)}equal({left}, {kept})")
            else:
                self.refuse(
                    node, f"{self.quote(node)} uses `is` on something other than None, or `in` in a chain; use =="
                )
            left = held
        return f"({' and '.join(parts)})"

    def _membership(self, wanted: str, node: ast.expr) -> str:
        if isinstance(node, ast.Set) and all(isinstance(part, ast.Constant) for part in node.elts):
            node = ast.copy_location(ast.Tuple(node.elts), node)
        return f"contains({wanted}, {self.sequence(node)})"
