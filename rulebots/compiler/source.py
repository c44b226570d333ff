"""Finding the syntax tree of a function, and being sure that it is the one that is running."""

import ast
import functools
import linecache
import os
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType

from rulebots.compiler.refusal import Refusal
from rulebots.core import IMPORTED_AT
from rulebots.core.written import as_written

Definition = ast.FunctionDef | ast.Lambda
_PACKAGE = f"{Path(__file__).parents[1]}{os.sep}"


def definition_of(function: FunctionType) -> Definition:
    code = as_written(function.__code__)
    if code.co_name != "<lambda>" and _is_as_shipped(code.co_filename):
        with suppress(SyntaxError, IndexError):  # it is laid out oddly
            return _parse_alone(code.co_filename, code)
    for _ in range(2):  # the remembered text may be older or newer than the function
        text = "".join(linecache.getlines(code.co_filename, function.__globals__))
        if found := _find(text, code):
            return found
        linecache.checkcache(code.co_filename)
    if text:
        raise Refusal(
            f"cannot be read: the source of {code.co_name} has changed since it was imported", "load it again"
        )
    raise Refusal(f"cannot be read: the source of {code.co_name} is not available", "put it in a file")


def _is_as_shipped(file: str) -> bool:
    """Whether it is ours, and has not been touched since it was imported. Then there is nothing to check."""
    try:
        return file.startswith(_PACKAGE) and max((status := Path(file).stat()).st_mtime, status.st_ctime) < IMPORTED_AT
    except OSError:
        return False


@functools.cache
def _parse_alone(file: str, code: CodeType) -> Definition:
    """Parsing all of each file would take a third of the time of translating, in pieces too long for a frame."""
    lines, first = linecache.getlines(file), code.co_firstlineno - 1
    margin = " " * (len(lines[first]) - len(lines[first].lstrip()))
    end = max(line or 0 for inner in codes_in(code) for *_, line in inner.co_lines())
    while end < len(lines) and lines[end].startswith((f"{margin} ", f"{margin})", "\n")):
        end += 1
    above = "\n" * (first - 1) + "if True:\n" if margin else "\n" * first  # so that it keeps its lines and columns
    return next(node for node in ast.walk(ast.parse(above + "".join(lines[first:end]))) if isinstance(node, Definition))


def _find(text: str, code: CodeType) -> Definition | None:
    definitions, codes = _parse(text)
    if code not in codes:
        return None
    on_line = definitions.get(code.co_firstlineno, [])
    named = [node for node in on_line if getattr(node, "name", "<lambda>") == code.co_name]
    if len(named) > 1:
        named = [node for node in named if isinstance(node, ast.Lambda) and _spans(node.body, code)]
    return named[-1] if named else None  # the innermost


def _spans(body: ast.expr, code: CodeType) -> bool:
    """Whether all of a lambda's instructions come from this expression."""
    start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    places = [((line, left), (last, right)) for line, last, left, right in code.co_positions() if right]
    return any(start <= first and final <= end for first, final in places) and all(final <= end for _, final in places)


@functools.lru_cache(maxsize=64)
def _parse(text: str) -> tuple[dict[int, list[Definition]], set[CodeType]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # Python gave them on import
            tree = ast.parse(text)
            module = compile(tree, "", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return {}, set()
    definitions: dict[int, list[Definition]] = {}
    for node in ast.walk(tree):
        if isinstance(node, Definition):
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            definitions.setdefault(first, []).append(node)
    return definitions, set(codes_in(module))


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)
