"""Giving a function a copy of its code in which every loop and call goes through `order`.

Python has no hook for the order of a set. The copy has the same lines, so tracebacks and debuggers show the source.
"""

import ast
import functools
import linecache
import warnings
from types import CodeType, FunctionType

from rulebots.compiler.refusal import Refusal
from rulebots.compiler.source import codes_in, definition_of
from rulebots.core.written import Original, as_written
from rulebots.engine.sets import order

_ORDER = "\0order"
"""A constant that the module takes the place of, so that the user's globals gain no name."""


def put_in_order(function: FunctionType) -> None:
    """For good, since any order is a right one outside a battle too."""
    code = function.__code__
    if as_written(code) is code:
        try:
            definition_of(function)
        except Refusal:  # it has no source, and so never runs compiled either
            return
        copies = _copies("".join(linecache.getlines(code.co_filename, function.__globals__)))
        function.__code__ = _linked(copies[code], code)


def _linked(copy: CodeType, code: CodeType) -> CodeType:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    constants = [
        _linked(each, next(inner)) if isinstance(each, CodeType) else order if _is_placeholder(each) else each
        for each in copy.co_consts
    ]
    return copy.replace(co_consts=(*constants, Original(code)), co_filename=code.co_filename)


def _is_placeholder(constant: object) -> bool:
    return isinstance(constant, str) and constant == _ORDER


@functools.lru_cache(maxsize=16)
def _copies(text: str) -> dict[CodeType, CodeType]:
    with warnings.catch_warnings(action="ignore"):  # Python gave them on import
        trees = ast.parse(text), ast.parse(text)
        ast.fix_missing_locations(_Rewriter().visit(trees[1]))
        written, rewritten = (codes_in(compile(tree, "", "exec", dont_inherit=True)) for tree in trees)
        return dict(zip(written, rewritten, strict=True))


def _through(name: str, value: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Attribute(ast.Constant(_ORDER), name, ast.Load()), [value], []), value)


def _unpacks(target: ast.expr) -> bool:
    return isinstance(target, ast.Tuple | ast.List)


class _Rewriter(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST:
        match self.generic_visit(node):
            case ast.For() | ast.comprehension(is_async=0) as loop:
                loop.iter = _through("each_ordered" if _unpacks(loop.target) else "ordered", loop.iter)
            case ast.Starred(ctx=ast.Load()) | ast.YieldFrom() as spread:
                spread.value = _through("ordered", spread.value)
            case ast.AugAssign(op=ast.Add()) | ast.Assign(targets=[ast.Subscript(slice=ast.Slice())]) as extension:
                extension.value = _through("ordered", extension.value)
            case ast.Assign(targets=[ast.Tuple(elts=targets) | ast.List(elts=targets)]) as assignment:
                is_nested = all(map(_unpacks, targets))
                assignment.value = _through("each_ordered" if is_nested else "ordered", assignment.value)
            case ast.FormattedValue() as field:
                field.value = _through("written", field.value)
            case ast.Call(func=ast.Attribute(attr=name)) if name not in order.NAMES:
                pass
            case ast.Call() as call:
                call.func = _through("callee", call.func)
        return node
