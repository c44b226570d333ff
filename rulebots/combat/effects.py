"""Timed effects: what each does, and who has it. The definitions are state, so they are saved and rewound."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from rulebots.combat.stats import StatColumns
from rulebots.core.errors import RuleError, suggest
from rulebots.engine.fields import family, moments, scratch, value
from rulebots.engine.handle import TICKS_PER_SECOND, Handle
from rulebots.engine.waiting import command_with_text

EFFECT = command_with_text("effect")
MAX_EFFECTS, MAX_CHANGES = 64, 8
"""In a world, besides the stock ones; and of stats, in one effect."""
CHANGEABLE = ("speed", "damage", "cooldown", "armour", "regeneration")
"""The built-in stats that the engine reads through `effective`."""
LARGEST = 1e9
NO_COLOR = -1


class Change(NamedTuple):
    add: float = 0.0
    multiply: float = 1.0


@dataclass(frozen=True)
class Effect:
    seconds: float = 0.0
    """How long it lasts when whoever gives it does not say. With 0, they have to."""
    damage_per_second: float = 0.0
    every: float = 0.5
    """The seconds from one bite of that damage to the next."""
    stuns: bool = False
    color: int = NO_COLOR
    """As 0xRRGGBB."""
    changes: Mapping[str, Change] = field(default_factory=dict)
    """By stat."""


STOCK_EFFECTS = {
    "poison": Effect(damage_per_second=1.0),
    "slow": Effect(changes={"speed": Change(multiply=0.5)}),
    "stun": Effect(stuns=True),
    "haste": Effect(changes={"speed": Change(multiply=1.5)}),
}
_ALL = MAX_EFFECTS + len(STOCK_EFFECTS)


class EffectColumns(StatColumns, asleep="condition"):
    condition = value(int)
    effect_until = moments()
    """By effect, the first tick on which it no longer holds."""
    effect_terms = family(float, cells=5)
    """By effect of the user's own, the first fields of its `Effect`."""
    effect_changes = family(float, cells=2)
    """By "effect:stat", a `Change`."""

    # The same with the stock effects, in order of name, for kernels to loop over.
    effect_count = value(int)
    effect_code = scratch(int, lambda rows: _ALL)
    effect_seconds = scratch(float, lambda rows: _ALL)
    effect_bite = scratch(float, lambda rows: _ALL)
    effect_period = scratch(int, lambda rows: _ALL)
    effect_stuns = scratch(int, lambda rows: _ALL)
    change_count = value(int)
    change_effect = scratch(int, lambda rows: _ALL * MAX_CHANGES)
    change_stat = scratch(int, lambda rows: _ALL * MAX_CHANGES)
    change_add = scratch(float, lambda rows: _ALL * MAX_CHANGES)
    change_multiply = scratch(float, lambda rows: _ALL * MAX_CHANGES)

    def __init__(self, handle_class: type[Handle]) -> None:
        super().__init__(handle_class)
        self.effects: Mapping[str, Effect] = STOCK_EFFECTS
        until: Any = self.effect_until
        until.missing = self._missing_effect

    def wake(self, group: str) -> None:
        is_new = group not in self.awake
        super().wake(group)
        if group == "condition" and is_new:
            self._read_effects()

    def restored(self) -> None:
        super().restored()
        self._read_effects()

    def define_effect(self, name: str, effect: Effect) -> None:
        """Those who have it already go by the new definition."""
        self.wake("condition")
        for key in [key for key in self.effect_changes if key.partition(":")[0] == name]:
            self.drop_column("effect_changes", key)
        terms = effect.seconds, effect.damage_per_second, effect.every, effect.stuns, effect.color
        arrays: dict[str, Any] = {f"effect_changes.{name}:{stat}": change for stat, change in effect.changes.items()}
        for array, cells in (arrays | {f"effect_terms.{name}": terms}).items():
            self.load(array, np.array(cells, float))
        self._read_effects()

    def _missing_effect(self, name: str) -> Any:
        if name not in self.effects:
            remedy = "Define one of your own in the scene's [effects], or with factory.define_effect."
            raise RuleError(f'no effect named "{name}". {suggest(name, self.effects)} {remedy}')
        self.wake("condition")
        return self.effect_until[name]

    def _read_effects(self) -> None:
        own = {name: self._stored_effect(name) for name in self.effect_terms}
        self.effects = dict(sorted((STOCK_EFFECTS | own).items()))
        changes = [(name, *pair) for name, effect in self.effects.items() for pair in effect.changes.items()]
        if len(self.effects) > _ALL or len(changes) > _ALL * MAX_CHANGES:
            raise ValueError("it has more effects than a world can")
        if not self.condition:
            return
        self.effect_count, self.change_count = len(self.effects), len(changes)
        for number, (name, effect) in enumerate(self.effects.items()):
            if name not in self.effect_until:
                self.add_column("effect_until", name)
            period = max(round(effect.every * TICKS_PER_SECOND), 1)
            self.effect_code[number], self.effect_seconds[number] = self.code(name), effect.seconds
            self.effect_bite[number] = effect.damage_per_second * period / TICKS_PER_SECOND
            self.effect_period[number], self.effect_stuns[number] = period, effect.stuns
        for number, (name, stat, change) in enumerate(changes):
            self.change_effect[number], self.change_stat[number] = self.code(name), self.code(stat)
            self.change_add[number], self.change_multiply[number] = change

    def _stored_effect(self, name: str) -> Effect:
        seconds, damage, every, stuns, color = self.array(f"effect_terms.{name}").tolist()
        keys = sorted(key for key in self.effect_changes if key.partition(":")[0] == name)
        changes = {key.partition(":")[2]: Change(*self.array(f"effect_changes.{key}").tolist()) for key in keys}
        return Effect(seconds, damage, every, bool(stuns), int(color), changes)


def ends_at(table: EffectColumns, slot: int, code: int) -> int:
    """The first tick on which a fighter no longer has the effect whose name has this code."""
    return table.effect_until[table.text(code)][slot]


def effective(table: EffectColumns, slot: int, stat: str, base: float) -> float:
    """A stat under a fighter's effects: all that they add, and then all that they multiply by."""
    if not table.condition:
        return base
    code, factor = table.code(stat), 1.0
    for change in range(table.change_count):
        if table.change_stat[change] == code and table.tick < ends_at(table, slot, table.change_effect[change]):
            base, factor = base + table.change_add[change], min(factor * table.change_multiply[change], LARGEST)
    return max(base * factor, 0.0) if code <= table.built_in else base * factor


def stunned_until(table: EffectColumns, slot: int) -> int:
    until = 0
    for effect in range(table.effect_count):
        if table.effect_stuns[effect]:
            until = max(until, ends_at(table, slot, table.effect_code[effect]))
    return until


def is_stunned(table: EffectColumns, slot: int) -> bool:
    return table.condition != 0 and table.tick < stunned_until(table, slot)
