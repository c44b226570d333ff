"""What there is to choose from: kinds, rules and images."""

import ast
import inspect
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from rulebots import rules as stock
from rulebots.core.errors import InputError
from rulebots.core.rule import name_of
from rulebots.editor.build import Build
from rulebots.editor.data import reworded
from rulebots.editor.prompt import Choice
from rulebots.files.text import read_bytes
from rulebots.systems.plugins import rules_in
from rulebots.world.kinds import BASES

_MOST_FILES = 200  # that are looked at beside a scene


def kind_choices(build: Build) -> list[Choice]:
    """First those that fight in the scene."""
    scene, factory = build.scene, build.world.factory
    fielded = [spawn.kind for team in scene.teams for spawn in team.spawn]
    return [
        Choice(name, name, ", ".join(map(name_of, factory.kind(name).rules)), "in this scene" * (name in fielded))
        for name in dict.fromkeys([*fielded, *scene.kinds, *BASES, *factory.kinds])
    ]


def rule_choices(build: Build) -> list[Choice]:
    """The scene's own, then its systems', then the stock ones. No file is run that the scene does not name."""
    own = {choice.value: choice for choice in (*_beside(build), *_in_use(build))}
    groups = [*((system.name, system.rules) for system in build.world.plugins.classes.values()), ("", rules_in(stock))]
    ready = [Choice(it.__name__, it.__name__, doc_of(it), source) for source, rules in groups for it in rules]
    return [*own.values(), *ready]


def doc_of(rule: object) -> str:
    """Its own docstring as one paragraph, without what it would inherit."""
    return _paragraph((rule if isinstance(rule, type) else type(rule)).__doc__)


def image_choices(build: Build) -> list[Choice]:
    folder = build.path.parent
    found = (path for pattern in ("*", "*/*") for path in sorted(islice(folder.glob(pattern), 50 * _MOST_FILES)))
    names = [it.relative_to(folder).as_posix() for it in found if it.suffix.lower() in (".png", ".gif", ".webp")]
    return [Choice("none", "", "The plain figure."), *(Choice(name, name) for name in names if name[0] != ".")]


def _paragraph(doc: str | None) -> str:
    return " ".join(inspect.cleandoc(doc or "").split())


def _in_use(build: Build) -> Iterator[Choice]:
    """Also those in modules, and objects such as `Rule.of` makes."""
    texts: list[str] = []
    reworded(build.data.get("kinds", {}), lambda _, text: texts.append(text) or text)  # type: ignore[func-returns-value]
    for text in (text for text in dict.fromkeys(texts) if text.rpartition(":")[2].isidentifier() and ":" in text):
        with suppress(InputError):
            if hasattr(rule := build.rulebook.named(text), "can_execute"):
                yield Choice(text.rpartition(":")[2], text, doc_of(rule), text.rpartition(":")[0])


def _beside(build: Build) -> Iterator[Choice]:
    folder, bases = build.path.parent.resolve(), {"Rule", *stock.__all__}
    named = [path for path in build.world.rule_files if path.suffix == ".py" and path.is_relative_to(folder)]
    for path in dict.fromkeys([*named, *sorted(islice(folder.glob("*.py"), _MOST_FILES))]):
        file = path.relative_to(folder).as_posix()
        for node in _classes_in(path):
            has_method = any(isinstance(it, ast.FunctionDef) and it.name == "can_execute" for it in node.body)
            if has_method or any(ast.unparse(it).partition("[")[0].rpartition(".")[2] in bases for it in node.bases):
                bases.add(node.name)
                if not node.name.startswith("_"):
                    yield Choice(node.name, f"{file}:{node.name}", _paragraph(ast.get_docstring(node)), file)


def _classes_in(path: Path) -> list[ast.ClassDef]:
    with suppress(InputError, SyntaxError, ValueError, RecursionError):
        return [node for node in ast.parse(read_bytes(path)).body if isinstance(node, ast.ClassDef)]
    return []
