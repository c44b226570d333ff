"""Which Python files a save may have run. This is told from their place and their text, without running them."""

import ast
import sys
from importlib.machinery import PathFinder
from pathlib import Path

from rulebots.engine.authorship import package_of
from rulebots.systems.plugins import bundled

_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


def has_stock_rules(module: str) -> bool:
    own = ("rulebots.core.rule", *(f"rulebots.{system}.rules" for system in bundled()))
    return module in own or module.startswith("rulebots.rules.")


def file_in(folder: Path, module: str) -> Path | None:
    inside = folder.joinpath(*module.split("."))
    files = [folder / f"{module}.py", inside / "__init__.py", inside.parent / f"{inside.name}.py"]
    return next((file for file in files if file.is_file()), None)


def installed_file(module: str) -> Path | None:
    """Unlike `importlib.util.find_spec`, this imports no package on the way."""
    if package_of(module) in {*sys.stdlib_module_names, "__main__"} or not (
        spec := PathFinder.find_spec(package_of(module))
    ):
        return None
    places = spec.submodule_search_locations or [spec.origin or ""]
    return next(filter(None, (file_in(Path(place).parent, module) for place in places)), None)


def is_rule_file(file: Path, *, installed: bool) -> bool:
    """Whether it is written for rulebots, or else is the user's and does nothing but define things."""
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError):
        return not installed  # importing it runs nothing, and gives a better message
    if any(_is_for_rulebots(node, installed) for node in ast.walk(tree)):
        return True
    return not installed and all(map(_only_defines, tree.body))


def _is_for_rulebots(node: ast.AST, installed: bool) -> bool:
    match node:
        case ast.Import(names=names):
            return any(package_of(alias.name) == "rulebots" for alias in names)
        case ast.ImportFrom(module=module):
            return package_of(module) == "rulebots"
        case ast.FunctionDef(name="can_execute", args=arguments):
            return len(arguments.posonlyargs + arguments.args) == 2
        case ast.arguments(args=[ast.arg(arg="me" | "world")]):
            return not installed
    return False


def _only_defines(statement: ast.stmt) -> bool:
    is_value = isinstance(statement, ast.Assign | ast.AnnAssign | ast.Expr)
    return isinstance(statement, _DEFINITIONS) or (
        is_value and not any(isinstance(n, ast.Call) for n in ast.walk(statement))
    )
