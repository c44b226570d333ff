"""Turning the rule names in a scene into rule objects. This is the step that runs the scene's Python files."""

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from rulebots import rules as stock
from rulebots.core.errors import InputError, closest, suggest, users_frames
from rulebots.core.rule import IRule, Rule, checked
from rulebots.files.modules import RuleModules, without_private_names
from rulebots.files.problems import at, in_file, shown
from rulebots.files.schema import RuleEntry, Scene
from rulebots.files.settings import checked_settings
from rulebots.files.shipped import files_in

Rulebook = dict[str, list[IRule[Any]]]
"""The rules of each kind that lists any."""


def make_rules(scene: Scene, path: Path, modules: RuleModules) -> Rulebook:
    """New rule objects for the scene that was read from `path`."""
    rulebook: Rulebook = {name: [] for name, kind in scene.kinds.items() if kind.rules is not None}
    for name, rules in rulebook.items():
        for index, entry in enumerate(scene.kinds[name].rules or []):
            with in_file(path), at("kinds", name, "rules", index):
                rules.append(_make_rule(entry, path.parent, modules))
    return rulebook


def _make_rule(entry: RuleEntry, folder: Path, modules: RuleModules) -> IRule[Any]:
    if entry.rule.endswith(".py"):
        raise InputError(f'name the class as well, as in "{entry.rule}:Class"')
    source, _, name = entry.rule.rpartition(":")
    found = _member(_import(source, folder, modules), name, source) if source else _stock_rule(name)
    if not hasattr(found, "can_execute"):  # before it is called with anything
        raise InputError(f"{name} is not a rule: it has no can_execute(me) method")
    if isinstance(found, type):
        settings = checked_settings(found, entry.settings)
        with users_code(f"{name} could not be made"):
            found = found(**settings)
    elif entry.settings:
        raise InputError(f"{name} is not a class, so it takes no settings")
    try:
        return checked([found])[0]
    except TypeError as error:
        raise InputError(without_private_names(str(error))) from None


def _stock_rule(name: str) -> Any:
    names = [name for name in stock.__all__ if isinstance(getattr(stock, name), type)]
    if name in names:
        return getattr(stock, name)
    hint = "" if closest(name, names) else ' Name a rule of your own as "file.py:Class".'
    raise InputError(f"no stock rule named {shown(name)}. {suggest(name, names)}{hint}")


def _import(source: str, folder: Path, modules: RuleModules) -> ModuleType:
    is_file, path = source.endswith(".py"), folder / source
    if is_file and not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for some names
        nearby = files_in(path.parent, ".py", Path(source).parent)
        raise InputError(f"no rule file {shown(source)} in {folder.resolve()}. {suggest(source, nearby)}")
    with users_code(f"{source} could not be imported"):
        return modules.from_file(path) if is_file else modules.from_name(source, folder)


def _member(module: ModuleType, name: str, source: str) -> Any:
    if name in vars(module):
        return vars(module)[name]
    names = [key for key, value in vars(module).items() if hasattr(value, "can_execute") and value not in (Rule, IRule)]
    raise InputError(f"no rule named {shown(name)} in {source}. {suggest(name, names)}")


@contextmanager
def users_code(failure: str) -> Iterator[None]:
    """Whatever goes wrong inside is bad input, with the line where it did."""
    try:
        yield
    except (Exception, SystemExit) as error:
        cause = error.msg if isinstance(error, SyntaxError) else str(error)
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError(without_private_names(f"{failure}: {kind}{cause}{_line_of(error)}")) from error


def _line_of(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return f" ({Path(error.filename).name}, line {error.lineno})"
    library = str(Path(traceback.__file__).parent)
    frames = [frame for frame in users_frames(error) if not frame.filename.startswith(("<", library))]
    return f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
