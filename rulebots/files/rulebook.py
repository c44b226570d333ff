"""Turning the names in a scene into rules and functions. This is the step that runs the scene's Python files."""

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from pydantic import ValidationError

from rulebots import rules as stock
from rulebots.core.errors import InputError, closest, suggest, users_code, without_private_names
from rulebots.core.limits import MAX_NESTING, MAX_PARTS
from rulebots.core.rule import IRule, Rule, checked
from rulebots.files.layout import Layout
from rulebots.files.modules import RuleModules
from rulebots.files.problems import at, explain, shown
from rulebots.files.schema import RuleEntry
from rulebots.files.settings import Settings, holds_rules, mentions, takes_route
from rulebots.files.shipped import files_in
from rulebots.rules.roaming import Place
from rulebots.rules.transitions import Transition, read_transitions
from rulebots.rules.zones import Zone
from rulebots.systems import System
from rulebots.systems.plugins import all_installed, rules_in


class Rulebook:
    """Makes new objects for one load of a scene."""

    def __init__(
        self, folder: Path, layout: Layout, modules: RuleModules | None = None, systems: Sequence[type[System]] = ()
    ) -> None:
        self._folder, self._layout, self._systems = folder, layout, systems
        self.modules = modules or RuleModules()

    def rules(self, entries: Sequence[object], *place: str, depth: int = 0) -> list[IRule[Any]]:
        rules: list[IRule[Any]] = []
        for index, entry in enumerate(entries):
            with at(*place, index):
                if not _read(entry).is_off:
                    rules.extend(self._listed(entry) or [self._rule(entry, depth)])
        return rules

    def function(self, written: str, argument: str) -> Callable[[Any], Any]:
        if ":" not in written or written.endswith(".py"):
            raise InputError(f'must name a function in a file, as in "file.py:function", not {shown(written)}')
        found: Callable[[Any], Any] = self._find(written, "function", inspect.isfunction)
        try:
            inspect.signature(None if isinstance(found, type) else found).bind(argument)  # type: ignore[arg-type]
        except (TypeError, ValueError):
            name = written.rpartition(":")[2]
            raise InputError(f"{name} must be a function of one argument: def {name}({argument})") from None
        return found

    def named(self, written: str) -> Any:
        """A rule's class, or whatever else goes by this name."""
        return self._find(written, "rule", _is_rule) if ":" in written else _stock_rule(written, self._systems)

    def _listed(self, entry: object) -> Sequence[IRule[Any]]:
        """The rule objects, if one of a kind's entries names a list of them."""
        if not (isinstance(entry, RuleEntry) and ":" in entry.rule and not entry.settings):
            return ()
        found = self._find(entry.rule, "rule", _is_rule)
        try:
            return checked(found) if isinstance(found, list | tuple) else ()
        except TypeError as error:
            raise InputError(without_private_names(str(error))) from None

    def _rule(self, written: object, depth: int) -> IRule[Any]:
        if (entry := _read(written)).is_off:
            raise InputError("only a rule in a list can be switched off")
        if entry.rule.endswith(".py"):
            raise InputError(f'name the class as well, as in "{entry.rule}:Class"')
        name, found = entry.rule.rpartition(":")[2], self.named(entry.rule)
        if not hasattr(found, "can_execute"):  # before it is called with anything
            raise InputError(f"{name} is not a rule: it has no can_execute(me) method")
        if isinstance(found, type):
            found = self._make(found, entry.settings, depth)
        elif entry.settings:
            raise InputError(f"{name} is not a class, so it takes no settings")
        try:
            return checked([found])[0]
        except TypeError as error:
            raise InputError(without_private_names(str(error))) from None

    def _make(self, rule_class: type, given: dict[str, Any], depth: int) -> object:
        settings = Settings(rule_class, given)
        for key, parameter in settings.parameters.items():
            if holds_rules(parameter):
                if depth >= MAX_NESTING:
                    raise InputError(f"combinators nest at most {MAX_NESTING} deep. Write part of this as a rule class")
                with at(key):
                    settings.values[key] = self._parts(given[key], parameter, depth + 1)
            elif mentions(parameter.annotation, Callable) and isinstance(given[key], str) and ":" in given[key]:
                with at(key):
                    settings.values[key] = self.function(given[key], "me")
            else:
                with at(key):
                    settings.values[key] = self._located(given[key], parameter.annotation)
                settings.convert(key)
        with users_code(f"{rule_class.__name__} could not be made"):
            return settings.make()

    def _parts(self, written: object, parameter: inspect.Parameter, depth: int) -> object:
        if mentions(parameter.annotation, Transition):
            return self._transitions(written, depth)
        if mentions(parameter.annotation, dict, Mapping):
            return self._lists(written, depth)
        if parameter.kind is parameter.VAR_POSITIONAL or mentions(parameter.annotation, list, tuple, Sequence):
            if not isinstance(written, list) or len(written) > MAX_PARTS:
                raise InputError(f'must be a list of at most {MAX_PARTS} rules, such as ["Shoot", "Kite"]')
            return self.rules(written, depth=depth)
        return (self._condition if mentions(parameter.annotation, Callable) else self._rule)(written, depth)

    def _lists(self, written: object, depth: int) -> dict[str, list[IRule[Any]]]:
        if not isinstance(written, dict):
            raise InputError('must be a table of rule lists, such as { calm = ["Wander"], afraid = ["Flee"] }')
        lists = {name: entries if isinstance(entries, list) else [entries] for name, entries in written.items()}
        return {name: self.rules(entries, name, depth=depth) for name, entries in lists.items()}

    def _transitions(self, written: Any, depth: int) -> list[Transition]:
        try:
            transitions = read_transitions(written)
        except (TypeError, ValueError) as error:
            raise InputError(str(error)) from None
        for index, transition in enumerate(transitions):
            if transition.when is not None:
                with at(index):
                    transitions[index] = transition._replace(when=self._condition(transition.when, depth))
        return transitions

    def _condition(self, written: object, depth: int) -> Any:
        if isinstance(written, str) and ":" in written:
            found = self._find(written, "function or rule", lambda value: inspect.isfunction(value) or _is_rule(value))
            if not _is_rule(found):
                return self.function(written, "me")
        return self._rule(written, depth)

    def _located(self, value: object, annotation: object) -> object:
        """Checks the names of places and zones, and gives a route's stops for its name."""
        if isinstance(value, str) and takes_route(annotation):
            return self._layout.route(value)
        for name in (item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)):
            if mentions(annotation, Place):
                self._layout.place(name)
            elif mentions(annotation, Zone):
                self._layout.zone(name)
        return value

    def _find(self, written: str, what: str, fits: Callable[[object], bool]) -> Any:
        source, _, name = written.rpartition(":")
        members = vars(import_source(source, self._folder, self.modules))
        if name not in members:
            names = [key for key, value in members.items() if fits(value)]
            raise InputError(f"no {what} named {shown(name)} in {source}. {suggest(name, names)}")
        return members[name]


def _read(written: object) -> RuleEntry:
    try:
        return RuleEntry.model_validate(written)
    except ValidationError as error:
        raise explain(error) from None


def _is_rule(value: object) -> bool:
    return hasattr(value, "can_execute") and value not in (Rule, IRule)


def _stock_rule(name: str, systems: Sequence[type[System]]) -> Any:
    names = {rule.__name__: rule for rules in (rules_in(stock), *(each.rules for each in systems)) for rule in rules}
    if name in names:
        return names[name]
    for system in all_installed():
        if any(rule.__name__ == name for rule in system.rules):
            raise InputError(f"{name} works only in a scene with a [{system.name}] section. Add one")
    hint = "" if closest(name, names) else ' Name a rule of your own as "file.py:Class".'
    raise InputError(f"no stock rule named {shown(name)}. {suggest(name, names)}{hint}")


def import_source(source: str, folder: Path, modules: RuleModules, what: str = "rule file") -> ModuleType:
    is_file, path = source.endswith(".py"), folder / source
    if is_file and not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for some names
        nearby = files_in(path.parent, ".py", Path(source).parent)
        raise InputError(f"no {what} {shown(source)} in {folder.resolve()}. {suggest(source, nearby)}")
    with users_code(f"{source} could not be imported"):
        return modules.from_file(path) if is_file else modules.from_name(source, folder)
