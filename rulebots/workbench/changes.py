"""What can be done to a battle from outside. Each change is plain data, so that it can be logged and replayed."""

import operator
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Protocol

import numpy as np

from rulebots.combat.effects import Effect
from rulebots.combat.stats import DEFAULTS
from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_MEMORIES
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import Minds
from rulebots.engine.snapshot import Rules
from rulebots.rules.machine import Machine
from rulebots.systems import System
from rulebots.workbench.parts import with_parts
from rulebots.world.effects import check_name
from rulebots.world.kinds import Kind
from rulebots.world.world import World


class Change(Protocol):
    def apply(self, world: World) -> None:
        """Do the same whenever the world is the same. To refuse, raise before changing anything."""


@dataclass(frozen=True)
class Spawn:
    """Fighters at seeded random places."""

    team: int
    count: int = 1

    def apply(self, world: World) -> None:
        world.factory.create_many(self.team, self.count)


@dataclass(frozen=True)
class Place:
    """One fighter at a chosen place."""

    team: int
    position: tuple[float, float]

    def apply(self, world: World) -> None:
        world.factory.create(self.team, self.position)


class Revision(Change):
    """A change to the scene and not to the battle. Unlike the others, it outlasts a rewind."""

    each_part: ClassVar[bool] = True
    """Whether a world that is made of several has it applied to each, or to the whole."""


@dataclass(frozen=True)
class NamePlaces(Revision):
    places: Mapping[str, Any]
    family: str = "places"
    """Or "zones", or "routes"."""

    def apply(self, world: World) -> None:
        named = getattr(world, self.family)
        if len({*named, *self.places}) > MAX_MEMORIES:
            raise InputError(f"a world has at most {MAX_MEMORIES:,} {self.family}")
        named.update(self.places)


@dataclass(frozen=True)
class DefineEffect(Revision):
    name: str
    effect: Effect

    def apply(self, world: World) -> None:
        check_name(world.table, self.name)
        world.table.define_effect(self.name, self.effect)


@dataclass(frozen=True)
class Retune(Revision):
    """New settings for a system, such as its table of recipes."""

    each_part = False
    system: str
    settings: Mapping[str, Any]

    def apply(self, world: World) -> None:
        world.revise(self.system, self.settings)


@dataclass(frozen=True)
class Recode(Revision):
    """A system's class, as its file now has it."""

    system: type[System]

    def apply(self, world: World) -> None:
        world.recode(self.system)


@dataclass(frozen=True)
class Edit(Revision):
    """Those of a kind who have the `old` list get the `new` one."""

    kind: str
    old: Rules
    new: Rules
    definition: Kind | None = None
    """The kind's stats and shape from now on. Those in the battle get the stats that differ from before."""

    def apply(self, world: World) -> None:
        table, runner, before = world.table, world.runner, world.factory.kind(self.kind)
        after, rules = self.definition or before, self.new if same(before.rules, self.old) else before.rules
        world.factory.install(self.kind, replace(after, rules=rules))
        if extra := world.extra_tables.get(self.kind):
            extra.table.array("choice")[:] = NOBODY
            return
        table.compact()
        of_kind = table.array("kind") == table.kind_names.index(self.kind)
        numbers = [number for number, batch in enumerate(runner.batches) if same(batch.rules, self.old)]
        rows = np.flatnonzero(of_kind & np.isin(table.array("rules"), numbers))
        if any(rule.exits for number in numbers for rule, _ in runner.batches[number].steps):
            for slot in rows.tolist():
                with suppress(Exception):  # a faulty on_exit must not keep out its own fix
                    runner.stop(slot)
        table.write(rows, {"rules": runner.number_of(self.new), "choice": NOBODY})
        runner.renumber(runner.lists())
        _keep_states(table, rows, self.old, self.new)
        defaults = {name: field.blank for name, field in table.fields.items() if field.stat} | DEFAULTS
        was, now = {**defaults, **before.stats}, {**defaults, **after.stats}
        for name in sorted((was.keys() | now.keys()) - {"health"}):
            if was.get(name, 0.0) != now.get(name, 0.0):
                for slot in np.flatnonzero(of_kind).tolist():
                    table.set_stat(slot, name, now.get(name, 0.0))


def _keep_states(table: Minds, rows: Array, old: Rules, new: Rules) -> None:
    """An edited machine keeps its state under a new name. It takes over from the first with the same states."""
    before, after = (
        [part for rule in rules for part in with_parts(rule) if isinstance(part, Machine)] for rules in (old, new)
    )
    moved = {}
    for machine in after:
        if earlier := next((each for each in before if each.name == machine.name), None):
            before.remove(earlier)
            for was, now in ((earlier._state, machine._state), (earlier._since, machine._since)):
                if was in table.rule_state:
                    table.rule_state[now]  # adds the column
                    moved[f"rule_state.{now}"] = table.array(f"rule_state.{was}")[rows]
    table.write(rows, moved)


def same(one: Rules, other: Rules) -> bool:
    """Whether two lists hold the very same objects. Rules that are merely equal may be of different code."""
    return len(one) == len(other) and all(map(operator.is_, one, other))
