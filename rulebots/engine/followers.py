"""Noticing a change to any of thousands of rule objects, without looking at each of them on every tick."""

import weakref
from collections.abc import Iterator
from enum import Enum
from typing import Any

from rulebots.compiler.guard import setting_sort
from rulebots.core.attributes import Attributes
from rulebots.core.rule import Rule
from rulebots.engine.compiled_rule import CompiledRule


class Followers:
    """The rules that are run by another object's sweep, and those whose sweeps run them.

    A rule that holds only plain settings says when one is changed. All else that it depends on comes through its class,
    so one such rule is looked at for all that are built alike. Any other rule is looked at for itself.
    """

    def __init__(self) -> None:
        self._known: dict[CompiledRule, tuple[object, object]] = {}
        """The program of each, and how it is built."""
        self._looked_at: dict[object, CompiledRule] = {}
        self._changed: set[CompiledRule] = set()
        self._is_outdated = False

    def add(self, followers: list[CompiledRule], leaders: list[CompiledRule]) -> None:
        for rule in (rule for rule in (*leaders, *followers) if rule not in self._known):
            self._known[rule] = rule.program, (build := _build_of(rule.rule))
            self._looked_at.setdefault(build or rule, rule)
            for part in _rules_in(rule.rule) if build else ():
                Attributes.of(part).listeners.append(_Listener(self, rule))

    def are_as_they_were(self) -> bool:
        """New settings are taken up in passing. For anything else, the groups have to be formed again."""
        while self._changed and not self._is_outdated:
            self._changed.pop().refresh()
        for rule in self._looked_at.values():
            if not rule.unchanged():
                rule.refresh()
        return not self._is_outdated

    def note_refresh(self, rule: CompiledRule) -> None:
        if known := self._known.get(rule):
            stands_for_others = self._looked_at.get(known[1]) is rule  # so the change may be theirs too
            self._is_outdated |= stands_for_others or not rule.entry or known != (rule.program, _build_of(rule.rule))


class _Listener:
    """It keeps no world alive."""

    def __init__(self, followers: Followers, rule: CompiledRule) -> None:
        self._followers, self._rule = weakref.ref(followers), weakref.ref(rule)

    def __call__(self) -> bool:
        """Returns whether it is still listening."""
        followers, rule = self._followers(), self._rule()
        if followers and rule:
            followers._changed.add(rule)
        return bool(followers and rule)


def _build_of(thing: object, depth: int = 0) -> object:
    """Its classes and the names of its attributes, or None if it holds something that could change unheard."""
    if thing is None or setting_sort(thing) or isinstance(thing, Enum):
        return "setting"
    if isinstance(thing, tuple):
        parts: dict[Any, Any] = dict(enumerate(thing))
    elif type(thing).__setattr__ is Rule.__setattr__ and not any(
        getattr(c, "__slots__", ()) for c in type(thing).__mro__
    ):
        parts = vars(thing)
    else:
        return None
    builds = tuple((name, _build_of(part, depth + 1) if depth < 32 else None) for name, part in parts.items())
    return (type(thing), builds) if all(build for _, build in builds) else None


def _rules_in(thing: object) -> Iterator[Rule[Any]]:
    if isinstance(thing, Rule):
        yield thing
    for part in vars(thing).values() if isinstance(thing, Rule) else thing if isinstance(thing, tuple) else ():
        yield from _rules_in(part)
