"""`any`, `all`, `sum`, `min`, `max` and `len` over a query or a comprehension, rewritten as loops."""

import ast
import copy
from typing import Any

from rulebots.compiler.expressions import Expressions
from rulebots.compiler.scope import indented

Comprehension = ast.GeneratorExp | ast.ListComp
_WITHOUT_EFFECTS = {"abs", "len", "min", "max", "distance_to", "direction_to"}


def reduction(scope: Expressions, node: ast.Call, function: Any) -> str:
    keywords = {keyword.arg: keyword.value for keyword in node.keywords}
    allowed = {"key", "default"} if function in (min, max) else set()
    if len(node.args) != 1 or set(keywords) - allowed:
        scope.refuse(node, f"{scope.quote(node)} has arguments that do not compile")
    if any(isinstance(part, ast.NamedExpr) for part in ast.walk(node)):
        scope.refuse(node, f"{scope.quote(node)} assigns with := inside")
    (source,) = node.args
    if "key" in keywords and isinstance(source, ast.ListComp) and _acts(source.elt, *source.generators[0].ifs):
        scope.refuse(node, f"{scope.quote(source)} would have to be kept; use a generator")

    loop = _Loop(scope, node, source)
    inner = loop.inner
    if function in (any, all):
        verdict = function is any
        test = inner.truth(source.elt) if isinstance(source, Comprehension) else "truth(item)"
        stop = [] if isinstance(source, ast.ListComp) else ["    return result"]  # a list is built to its end
        step = [f"if {'' if verdict else 'not '}{test}:", f"    result = {verdict}", *stop]
        return loop.call([f"result = {not verdict}"], step, ["return result"])

    element = inner.value(source.elt) if isinstance(source, Comprehension) else "item"
    if function is len:
        return loop.call(["count = 0"], [element, "count += 1"], ["return count"])
    if function is sum:
        maybe_int = not isinstance(source, Comprehension) or _has_mixed_type(source.elt)
        step = [f"total, lost = add_term(total, lost, {element}, {maybe_int})"]
        return loop.call(["total = 0", "lost = 0"], step, ["return total + lost"])

    step = [
        f"element = {element}",
        f"key = ordered({_key(scope, keywords['key']) if 'key' in keywords else 'element'})",
        f"if not found or key {'<' if function is min else '>'} present(best_key):",
        "    found, best, best_key = True, element, key",
    ]
    if "default" in keywords:
        loop.arguments["default"] = scope.value(keywords["default"])
    empty = "return default" if "default" in keywords else "raise HandBack"
    start = ["found = False", "best = None", "best_key = None"]
    return loop.call(start, step, ["if not found:", f"    {empty}", "return present(best)"])


class _Loop:
    """A function of its own that walks the source. It is passed the variables that it reads."""

    def __init__(self, scope: Expressions, call: ast.Call, source: ast.expr) -> None:
        self.inner = inner = _nested(scope)
        clauses = source.generators if isinstance(source, Comprehension) else []
        names = {part.id for part in ast.walk(call) if isinstance(part, ast.Name)}
        self.arguments = {"source": scope.sequence(clauses[0].iter if clauses else source)}
        self.arguments |= {scope.variables[name]: scope.variables[name] for name in sorted(names & scope.assigned)}
        self.headers = [] if clauses else ["for item in source:"]
        for part in (part for clause in clauses for part in ast.walk(clause.target)):
            if isinstance(part, ast.Name):
                inner.variables[part.id] = scope.module.variable()
                inner.assigned.discard(part.id)
        for clause in clauses:
            sequence = inner.sequence(clause.iter) if self.headers else "source"
            self.headers.append(f"for {inner.target(clause.target)} in {sequence}:")
            self.headers += (f"if {inner.truth(test)}:" for test in clause.ifs)

    def call(self, start: list[str], step: list[str], end: list[str]) -> str:
        for header in reversed(self.headers):
            step = [header, *indented(step)]
        name = self.inner.module.define(list(self.arguments), [*start, *step, *end])
        return f"{name}(S, {', '.join(self.arguments.values())})"


def _nested(outer: Expressions) -> Expressions:
    scope = copy.copy(outer)
    scope.variables, scope.assigned = dict(outer.variables), set(outer.assigned)
    return scope


def _key(outer: Expressions, key: ast.expr) -> str:
    """The key of `element`. It sees the variables around the call, not the comprehension's."""
    scope = _nested(outer)
    match key:
        case ast.Lambda(ast.arguments([], [ast.arg(name)], None, [], [], None, []), body):
            pass
        case _:
            name = "the element"
            body = ast.copy_location(ast.Call(key, [ast.Name(name)], []), key)
    scope.variables[name] = "element"
    scope.assigned.add(name)
    return scope.value(body)


def _acts(*nodes: ast.expr) -> bool:
    """Whether it might matter when these run."""
    calls = [part.func for node in nodes for part in ast.walk(node) if isinstance(part, ast.Call)]
    return any(getattr(call, "attr", getattr(call, "id", None)) not in _WITHOUT_EFFECTS for call in calls)


def _has_mixed_type(node: ast.expr) -> bool:
    """Whether a float in compiled code might be an int in Python."""
    match node:
        case ast.Constant() | ast.Compare() | ast.BinOp(op=ast.Div()):
            return False
        case ast.Attribute(attr=name):
            return name in ("x", "y")  # a Vec may hold ints
        case ast.Subscript(ast.Attribute(attr="memory" | "stats")) | ast.Call(ast.Attribute(attr="distance_to")):
            return False
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult(), right):
            return _has_mixed_type(left) or _has_mixed_type(right)
    return True
