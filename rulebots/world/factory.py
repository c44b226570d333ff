"""Bringing fighters into a world."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from rulebots.combat.character import Character
from rulebots.combat.stats import DEFAULTS
from rulebots.combat.teams import BODY, NEUTRAL, living_badge, team_bit
from rulebots.combat.weapons import WeaponColumns
from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_STATS, MAX_TEAMS
from rulebots.core.rule import IRule, checked
from rulebots.engine.chance import SPAWN, chance
from rulebots.engine.runner import Runner
from rulebots.rules import default_rules
from rulebots.world.kinds import DEFAULT_KIND, Kind, checked_stats, finite, whole

RuleList = Iterable[IRule[Character]]


class CharacterFactory:
    def __init__(self, table: WeaponColumns, runner: Runner) -> None:
        self._table, self._runner = table, runner
        self._plain = Kind(tuple(default_rules()), {})
        self.kinds: dict[str, Kind] = {}

    def define(self, kind: str, /, rules: RuleList | None = None, **stats: float) -> None:
        """Say what fighters of this kind start with from now on."""
        defined = Kind(self._plain.rules if rules is None else checked(rules), checked_stats(stats))
        self._admit(kind, defined)
        self.kinds[kind] = defined

    def kind(self, name: str) -> Kind:
        """What fighters of this kind start with, whether or not it has been defined."""
        return self.kinds.get(name, self._plain)

    def create(
        self,
        team: int,
        position: Sequence[float] | None = None,
        rules: RuleList | None = None,
        kind: str | None = None,
        **stats: float,
    ) -> Character:
        """Add a fighter, at a seeded random place unless told where. One made during a tick arrives at its end."""
        area = None if position is None else self._inside("position", position, 2) * 2
        character: Character = self._table.handle(self._add(team, 1, area, rules, kind, stats))
        return character

    def create_many(
        self,
        team: int,
        count: int,
        area: Sequence[float] | None = None,
        rules: RuleList | None = None,
        kind: str | None = None,
        **stats: float,
    ) -> None:
        """Scatter fighters over the arena, or over the area (x0, y0, x1, y1). Far quicker than `create` in a loop."""
        self._add(
            team, whole("count", count, 0), None if area is None else self._inside("area", area, 4), rules, kind, stats
        )

    def _inside(self, name: str, given: Any, length: int) -> list[float]:
        if not hasattr(given, "__len__") or len(given) != length:
            raise InputError(f"{name} must be {length} numbers, not {given!r}")
        numbers, half = [finite(name, number) for number in given], self._table.half
        if max(map(abs, numbers)) > half:
            raise InputError(f"{name} {tuple(numbers)} is off the arena, which runs from {-half:g} to {half:g}")
        return numbers

    def _admit(self, name: str, kind: Kind) -> int:
        """Make a kind's name and stats known to rules."""
        table = self._table
        if not isinstance(name, str) or not name:
            raise InputError(f"a kind is named by a string, not by {name!r}")
        new = [stat for stat in kind.stats if stat not in table.stats and stat != "health"]
        if len(table.stats) - len(DEFAULTS) + len(new) > MAX_STATS:
            raise InputError(f"a world has at most {MAX_STATS} stats of your own")
        number = table.add_kind(name)
        for stat in new:
            table.add_column("stats", stat)
        return number

    def _add(
        self,
        team: int,
        count: int,
        area: list[float] | None,
        rules: RuleList | None,
        name: str | None,
        own: dict[str, float],
    ) -> int:
        table, name = self._table, DEFAULT_KIND if name is None else name
        team = whole("team", team, NEUTRAL, MAX_TEAMS - 1)
        table.check_room(count)
        base = self.kind(name)
        kind = Kind(base.rules if rules is None else checked(rules), {**DEFAULTS, **base.stats, **checked_stats(own)})
        stats = dict(kind.stats)
        health = stats.pop("health", stats["max_health"])
        if health > stats["max_health"]:
            raise InputError(f"health {health:g} is more than max_health {stats['max_health']:g}; raise that too")
        values: dict[str, Any] = {"rules": self._runner.number_of(kind.rules), "kind": self._admit(name, kind)}
        values |= {f"stats.{stat}": value for stat, value in stats.items()}
        values |= {"team": team, "health": health, "badge": living_badge(team, values["kind"])}
        if health < 1e-9:
            values |= {"health": 0, "badge": BODY, "died_at": table.tick}
        x0, y0, x1, y1 = area or (-table.half, -table.half, table.half, table.half)
        ids = table.next_id if count == 1 else np.arange(table.next_id, table.next_id + count, dtype=np.uint64)
        for axis, (low, high) in enumerate([(x0, x1), (y0, y1)]):
            values["xy"[axis]] = low if low == high else low + (high - low) * chance(table.seed, ids, axis, SPAWN)
        if count:
            table.fielded |= team_bit(team)
        return table.add_rows(count, values)
