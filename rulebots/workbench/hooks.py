"""Telling from a frame which method of which rule has been called, with nothing changed in the rules."""

import functools
import inspect
from collections.abc import Iterator
from types import CodeType, FrameType, FunctionType, MethodType
from typing import Any

from rulebots.core.written import as_written
from rulebots.workbench.explanation import Verdict
from rulebots.workbench.parts import parts_of


class Node:
    """A rule, or a condition, with its verdict."""

    def __init__(self, rule: Any, verdict: Verdict) -> None:
        self.rule, self.verdict = rule, verdict
        self.parts = [Node(*pair) for pair in zip(parts_of(rule), verdict.parts, strict=True)]

    def hooks(self, names: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
        if hasattr(self.rule, "can_execute"):
            yield from ((name, getattr(self.rule, name)) for name in names if hasattr(self.rule, name))
        elif "can_execute" in names:
            yield "can_execute", self.rule


Ways = dict[int, list[tuple[object, Node, str]]]
"""By the id of a function's code: an object that it is a method of, if any, and the hook that it then is."""


def ways_into(nodes: list[Node], names: tuple[str, ...], leavers: list[Node] | None = None) -> Ways:
    ways: Ways = {}
    for some, wanted in ((nodes, names), (leavers or [], ("on_exit",))):
        for node in some:
            for name, function in node.hooks(wanted):
                code, owner = _entrance(function)
                ways.setdefault(id(code), []).append((owner, node, name))
    return ways


def _entrance(function: Any) -> tuple[CodeType | None, object]:
    """The code that calling it runs first, and the first argument if that is settled."""
    if isinstance(function, functools.partial):
        return _entrance(function.func)
    if isinstance(function, MethodType):
        return _entrance(function.__func__)[0], function.__self__
    if isinstance(function, FunctionType):
        return as_written(function.__code__), None
    call = type(function).__call__
    return as_written(call.__code__) if isinstance(call, FunctionType) else None, function


def first_argument(frame: FrameType) -> object:
    code = frame.f_code
    if code.co_argcount:
        return frame.f_locals.get(code.co_varnames[0])
    rest = frame.f_locals.get(code.co_varnames[code.co_kwonlyargcount]) if code.co_flags & inspect.CO_VARARGS else ()
    return rest[0] if isinstance(rest, tuple) and rest else None
