"""Loading a scene for an experiment: which of the user's files it needs, and whether its rules compile."""

import ast
import functools
import inspect
import os
import site
import sys
from collections.abc import Iterator
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from rulebots.files.scene import build_world
from rulebots.lab.variant import Variant
from rulebots.world.world import World

_opened: ContextVar[set[Path] | None] = ContextVar("opened", default=None)


def load(variant: Variant) -> tuple[World, set[Path]]:
    """A world, and its files: the scene, its maps, its rule files, and the data beside those that they read."""
    _listen()
    opened: set[Path] = set()
    token = _opened.set(opened)
    try:
        world = build_world(variant.scene(), variant.path)
    finally:
        _opened.reset(token)
    code = _with_late_imports({path for path in world.rule_files if path.suffix == ".py"})
    folders = {variant.path.parent, *(path.parent for path in code)}
    data = {path for path in opened if path.is_file() and any(_belongs(path, folder) for folder in folders)}
    files = {variant.path, *world.rule_files, *code, *data}
    return world, files | set(_through_links(variant, files))


def compile_all(world: World) -> bool:
    """Compile every kind's rules, also of those that are still to arrive. Returns whether none needs Python."""
    for name in world.table.kind_names:
        world.runner.number_of(world.factory.kind(name).rules)
    world.prepare()
    return all(rule.sweep is not None for batch in world.runner.batches for rule, _ in batch.steps)


def installed_code(world: World) -> list[bytes]:
    """The source of every rule's module, including those that are installed and so do not travel."""
    sources = set()
    for kind in world.factory.kinds.values():
        for rule in kind.rules:
            with suppress(TypeError, OSError):
                sources.add(Path(inspect.getfile(type(rule))).read_bytes())
    return sorted(sources)


@functools.cache
def _listen() -> None:
    sys.addaudithook(_note)  # the only way to see what a rule file reads


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and (opened := _opened.get()) is not None:
        name, _, flags = arguments
        if isinstance(name, int) or flags & (os.O_WRONLY | os.O_RDWR):
            return
        path = Path(os.path.normpath(Path(os.fsdecode(name)).absolute()))
        if path.suffix not in (".py", ".pyc"):
            opened.add(path)


def _belongs(path: Path, folder: Path) -> bool:
    """A library's own data and hidden settings are nobody else's business, even if they lie beside the scene."""
    if not path.is_relative_to(folder) or any(part.startswith(".") for part in path.relative_to(folder).parts):
        return False
    return not any(path.is_relative_to(packages) for packages in site.getsitepackages())


def _with_late_imports(files: set[Path]) -> set[Path]:
    """Adds the neighbours that are imported inside a function, which loading does not reach."""
    waiting, folders = list(files), {path.parent for path in files}
    while waiting:
        for name in _imports(waiting.pop()):
            for stem in (folder.joinpath(*name.split(".")) for folder in folders):
                for path in (stem.with_name(f"{stem.name}.py"), stem / "__init__.py"):
                    if path not in files and path.is_file():
                        files.add(path)
                        waiting.append(path)
    return files


def _imports(path: Path) -> Iterator[str]:
    with suppress(SyntaxError, ValueError, OSError):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                package = getattr(node, "module", None)
                for alias in node.names:
                    parts = f"{package}.{alias.name}".split(".") if package else alias.name.split(".")
                    yield from (".".join(parts[: end + 1]) for end in range(len(parts)))


def _through_links(variant: Variant, files: set[Path]) -> Iterator[Path]:
    """The same files by the paths that the scene uses, where those lead through a link to a folder."""
    for folder in {path.parent for path in variant.named_files()}:
        real = folder.resolve()
        yield from (folder / path.relative_to(real) for path in files if path.is_relative_to(real))
