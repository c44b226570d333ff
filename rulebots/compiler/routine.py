"""A piece of source that can be called, and what its names refer to."""

import ast
import functools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rulebots.compiler.guard import Known
from rulebots.compiler.source import Definition

Comprehension = ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp
FIRST_ITERABLE = "(iterable)"
_CHECKED_LIKE_USERS = ("rulebots.compiler.", "rulebots.core.")


@dataclass(frozen=True)
class Routine:
    """A function, or a lambda, inner function or comprehension inside one."""

    node: Definition
    function: Known
    """The outermost function, whose globals and closure it sees."""
    outer: Definition | None = None
    """What it is directly inside."""
    captured: tuple[str, ...] = ()
    """The variables from there that it uses. They are passed along with its arguments."""

    @property
    def name(self) -> str:
        return getattr(self.node, "name", "lambda")

    @property
    def file(self) -> str:
        return str(self.function.value.__code__.co_filename)

    @property
    def body(self) -> list[ast.stmt]:
        node = self.node
        return [ast.copy_location(ast.Return(node.body), node.body)] if isinstance(node, ast.Lambda) else node.body

    @property
    def is_portable(self) -> bool:
        """Whether it is our own code, which does not change while we run."""
        return self.function.path is None

    @property
    def is_checked(self) -> bool:
        """The engine's code keeps its ints and indices in range. All other code is handed what a user chose."""
        return not self.is_portable or self.function.value.__module__.startswith(_CHECKED_LIKE_USERS)

    @property
    def is_privileged(self) -> bool:
        """Whether it may reach behind a handle, into the table."""
        return self.function.path is None or self.function.path.startswith("system")


class Names(NamedTuple):
    own: frozenset[str]
    """Its parameters and variables."""
    mentioned: tuple[str, ...]
    """Every name that it or anything inside it reads."""
    yields: bool


@functools.lru_cache(maxsize=4096)
def names_in(node: Definition) -> Names:
    body: list[ast.AST] = [node.body] if isinstance(node, ast.Lambda) else [*node.body]
    parameters = {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
    inside = list(_same_scope(body))
    nested = [part for scope in inside if isinstance(scope, Definition | Comprehension) for part in ast.walk(scope)]
    mentioned = dict.fromkeys(part.id for part in (*inside, *nested) if isinstance(part, ast.Name))
    yields = any(isinstance(part, ast.Yield | ast.YieldFrom) for part in inside)
    return Names(frozenset(parameters | _assigned(inside)), tuple(mentioned), yields)


@functools.lru_cache(maxsize=4096)
def assigned_in(node: ast.AST) -> frozenset[str]:
    return frozenset(_assigned(_same_scope([node])))


def assigned_from(node: Definition, line: int) -> set[str]:
    """The variables that a function assigns on this line or below."""
    return _assigned(part for part in _same_scope(ast.iter_child_nodes(node)) if getattr(part, "lineno", 0) >= line)


def _assigned(nodes: Iterable[ast.AST]) -> set[str]:
    names = set()
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store() | ast.Del()) | ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.MatchAs(name=str() as name) | ast.MatchStar(str() as name) | ast.ExceptHandler(_, str() as name):
                names.add(name)
            case ast.alias(module, alias):
                names.add(alias or module.partition(".")[0])
    return names


def _same_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    waiting = list(nodes)
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, Definition | Comprehension | ast.Name | ast.Constant):
            waiting += ast.iter_child_nodes(node)


@functools.lru_cache(maxsize=1024)
def as_generator(node: Comprehension) -> ast.FunctionDef:
    """The generator function that a comprehension stands for. A dict's yields pairs."""
    item = ast.Tuple([node.key, node.value], ast.Load()) if isinstance(node, ast.DictComp) else node.elt
    body: ast.stmt = ast.Expr(ast.Yield(item))
    for clause in reversed(node.generators):
        for test in reversed(clause.ifs):
            body = ast.If(test, [body], [])
        source = ast.Name(FIRST_ITERABLE, ast.Load()) if clause is node.generators[0] else clause.iter
        body = ast.For(clause.target, source, [body], [], None)
    parameters = ast.arguments([], [ast.arg(FIRST_ITERABLE)], None, [], [], None, [])
    function = ast.FunctionDef(name="comprehension", args=parameters, body=[body], decorator_list=[])
    return ast.fix_missing_locations(ast.copy_location(function, node))
