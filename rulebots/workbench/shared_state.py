"""Finding what rules change outside their fighters: state that all share, and that was probably meant for each."""

import random
from collections import Counter, deque
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any, NamedTuple

import numpy as np

from rulebots.core.rule import IRule, name_of
from rulebots.engine.contents import Globals
from rulebots.engine.handle import Handle
from rulebots.engine.reach import ITEMS, Reach, Record
from rulebots.workbench.findings import Finding
from rulebots.workbench.parts import with_parts
from rulebots.world.world import World

_ADVICE = "Keep a fighter's own in me.memory or me.remember, and a team's in me.team_memory."
_DICE = random.Random, np.random.RandomState, np.random.Generator


class _Place(NamedTuple):
    holder: int
    """The identity of the object that changed."""
    attribute: str


class SharedState:
    """Call `count_users` now and then during a battle, and `findings` after it."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._rules: dict[int, IRule[Any]] = {}
        self._users = Counter[tuple[int, ...]]()
        """For each list of rules, as their identities, the most fighters who have had it at once."""

    def count_users(self) -> None:
        now = Counter[tuple[int, ...]]()
        for region in self._world.parts:
            numbers, lists = region.table.array("rules")[region.table.array("present") > 0], region.runner.lists()
            for number, size in zip(*np.unique(numbers, return_counts=True), strict=True):
                rules = {id(part): part for whole in lists[int(number)] for part in with_parts(whole)}
                self._rules |= rules
                now[tuple(rules)] += int(size)
        self._users |= now

    def findings(self) -> Iterator[Finding]:
        python = self._world.python
        if not python.changed():
            return
        changes = {key: dict(_changes(python.reach, rule)) for key, rule in self._rules.items()}
        users = Counter[_Place]()
        for listed, size in self._users.items():
            users.update({place: size for key in listed for place in changes[key]})
        for key, rule in self._rules.items():
            name = name_of(rule)
            for words in sorted({words for place, words in changes[key].items() if users[place] > 1}):
                if words.startswith("self."):
                    cause = f"{name} changes {words}, which all its fighters share."
                    yield Finding("state on self", (name,), f"{cause} {_ADVICE}")
                else:
                    cause = f"{name} uses {words}, which rules change and all fighters share."
                    yield Finding("shared state", (name,), f"{cause} {_ADVICE}")


def _changes(reach: Reach, rule: object) -> Iterator[tuple[_Place, str]]:
    """What has changed within a rule's reach, each with the words by which its author knows it."""
    things = list(reach.under([rule]))
    unmet = {id(thing): reach.records[id(thing)] for thing in things}
    mentioned = {name for thing in things if isinstance(thing, FunctionType) for name in _names_in(thing.__code__)}
    waiting = deque((thing, "self") for thing in things if thing is rule or isinstance(thing, Globals))
    while waiting:
        thing, words = waiting.popleft()
        if (record := unmet.pop(id(thing), None)) is None or _is_meant_to_be_shared(record):
            continue
        if isinstance(thing, type | FunctionType):
            words = thing.__name__
        elif thing is not rule and hasattr(thing, "can_execute") and words.startswith("self."):
            continue  # a part, which answers for itself
        names = record.written | record.contents.named.keys()
        for name in sorted(names & mentioned if isinstance(thing, Globals) else names):
            inner = f"the global {name}" if isinstance(thing, Globals) else f"{words}.{name}"
            inner = words if name in (ITEMS, "cell_contents") else inner
            if name in record.written:
                yield _Place(id(thing), name), inner
            waiting.append((record.contents.named.get(name), inner))
        if isinstance(thing, FunctionType):
            cells = zip(thing.__closure__ or (), thing.__code__.co_freevars, strict=True)
            waiting.extend((cell, f"the closure variable {name}") for cell, name in cells)
            words = f"a default argument of {words}"
        waiting.extend((link, words) for link in (*record.fixed, *record.held))


def _is_meant_to_be_shared(record: Record) -> bool:
    """A random generator, or something with an entry for each fighter or team."""
    thing = record.thing
    is_keyed = isinstance(thing, dict | set) and thing and all(isinstance(key, int | Handle) for key in thing)
    return bool(is_keyed) or isinstance(thing, _DICE)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)
