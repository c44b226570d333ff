"""Which of the user's files a world needs, if it is to be played on another machine."""

import ast
import functools
import os
import site
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

_opened: ContextVar[set[Path] | None] = ContextVar("opened", default=None)


@contextmanager
def noting_reads() -> Iterator[set[Path]]:
    """Gives the files, other than Python's, that are read inside."""
    _listen()
    opened: set[Path] = set()
    token = _opened.set(opened)
    try:
        yield opened
    finally:
        _opened.reset(token)


def needed(named: set[Path], opened: set[Path], *folders: Path) -> set[Path]:
    """The files that are named, what they import, and what was opened beside them or in these folders."""
    code = _with_late_imports({path for path in named if path.suffix == ".py"})
    near = {*folders, *(path.parent for path in code)}
    return named | code | {path for path in opened if path.is_file() and any(_belongs(path, f) for f in near)}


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
