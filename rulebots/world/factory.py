"""Bringing fighters into a world."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rulebots.combat.character import Character, CombatColumns
from rulebots.combat.effects import Effect
from rulebots.combat.spawning import Summons
from rulebots.combat.squads.enlisting import enlist_wave
from rulebots.combat.squads.squad import Squad
from rulebots.combat.stats import DEFAULTS
from rulebots.combat.teams import BODY, NEUTRAL, living_badge, team_bit
from rulebots.core.errors import InputError, RuleError, suggest
from rulebots.core.limits import MAX_FIGHTERS, MAX_STATS, MAX_TEAMS
from rulebots.core.rule import IRule, checked
from rulebots.engine.chance import SPAWN, chance
from rulebots.engine.fields import NOBODY
from rulebots.engine.runner import Runner
from rulebots.engine.state.access import set_state
from rulebots.rules import default_rules
from rulebots.rules.kinds import STOCK_KINDS
from rulebots.world import effects
from rulebots.world.arena import Arena
from rulebots.world.fit import check_fit
from rulebots.world.kinds import BASES, DEFAULT_KIND, Kind, checked_stats, finite, whole
from rulebots.world.terrain import Terrain

RuleList = Iterable[IRule[Character]]


def _check_base(like: str | None) -> None:
    if like is not None and like not in BASES:
        raise InputError(f'no stock kind named "{like}". {suggest(like, BASES)}')


class CharacterFactory:
    def __init__(self, table: CombatColumns, runner: Runner, terrain: Terrain) -> None:
        self._table, self._runner, self._terrain = table, runner, terrain
        table.stock_kinds = STOCK_KINDS.keys()
        self._plain = Kind(tuple(default_rules()), {})
        self._stocked: dict[str, Kind] = {}
        self._provided: dict[str, Kind] = {}
        self._actors: dict[str, type] = {}
        self.kinds: dict[str, Kind] = {}

    def define(self, kind: str, /, rules: RuleList | None = None, like: str | None = None, **stats: float) -> None:
        """Say what fighters of this kind start with from now on.

        It starts from the stock kind of the same name, if there is one. `like` names another, or a plain "fighter".
        """
        _check_base(like)
        base = self._ready(kind) if like in (None, kind) else self._stock(like or DEFAULT_KIND)
        defined = Kind(base.rules if rules is None else checked(rules), {**base.stats, **stats}, base.like)
        check_fit(kind, defined.rules, self._actors.get(kind, self._table.handle_class))
        self.install(kind, defined)

    def install(self, name: str, kind: Kind) -> None:
        """Like `define`, with nothing left to fill in."""
        _check_base(kind.like)
        kind = replace(kind, stats=checked_stats(kind.stats))
        self._admit(name, kind)
        self.kinds[name] = kind

    def define_effect(
        self,
        name: str,
        *,
        seconds: float = 0,
        damage_per_second: float = 0,
        every: float = 0.5,
        stuns: bool = False,
        add: Mapping[str, float] | None = None,
        multiply: Mapping[str, float] | None = None,
        color: effects.Color | None = None,
    ) -> None:
        """Say what `give_effect` does with this name from now on. `add` and `multiply` are by stat."""
        if self._table.deciding:
            raise RuleError("a rule cannot define an effect; do that before the battle, or in the scene")
        effects.check_name(self._table, name)
        seconds, every = effects.amount("seconds", seconds), effects.amount("every", every)
        damage = effects.amount("damage_per_second", damage_per_second)
        changes = effects.checked_changes(self._table, add or {}, multiply or {})
        self._table.define_effect(name, Effect(seconds, damage, every, bool(stuns), effects.packed(color), changes))

    def provide(self, kind: str, rules: Iterable[IRule[Any]] | None, actor: type | None = None, **stats: float) -> None:
        """Define a stock kind of a system's own. `actor` is what its rules are given, if not a fighter."""
        if actor:
            self._actors[kind] = actor
        self.define(kind, rules, None, **stats)
        self._provided[kind] = self.kinds[kind]

    def share_rules_of(self, other: "CharacterFactory") -> None:
        """Use the very same objects for the kinds that need no defining, as worlds must if they exchange fighters."""
        self._plain, self._stocked = other._plain, other._stocked

    def kind(self, name: str) -> Kind:
        """What fighters of this kind start with, whether or not it has been defined."""
        return self.kinds.get(name) or self._ready(name)

    def shape_of(self, name: str) -> str | None:
        """The stock kind that this kind is drawn as."""
        return self.kind(name).like or (name if name in STOCK_KINDS else None)

    def _ready(self, name: str) -> Kind:
        return self._provided.get(name) or self._stock(name)

    def _stock(self, name: str) -> Kind:
        if name not in STOCK_KINDS:
            return self._plain
        if name not in self._stocked:
            rules, stats = STOCK_KINDS[name]()
            self._stocked[name] = Kind(tuple(rules), stats, name)
        return self._stocked[name]

    def create(
        self,
        team: int,
        position: Sequence[float] | None = None,
        rules: RuleList | None = None,
        kind: str | None = None,
        **stats: float,
    ) -> Character:
        """Add a fighter, at a seeded random place unless told where. One made during a tick arrives at its end."""
        area = None if position is None else Arena.of(self._table).inside("position", position, 2) * 2
        character: Character = self._table.lend(self._add(team, 1, area, rules, kind, stats))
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
            team,
            whole("count", count, 0),
            None if area is None else Arena.of(self._table).inside("area", area, 4),
            rules,
            kind,
            stats,
        )

    def add_wave(
        self,
        team: int,
        count: int,
        area: Sequence[float] | None = None,
        kind: str | None = None,
        *,
        at: float,
        every: float = 0,
        times: int = 1,
        squad: Squad[Character] | None = None,
    ) -> None:
        """Have fighters arrive `at` so many seconds into the battle, and again `every` so many, `times` in all.

        They join `squad`. If that has never had a member, each arrival forms one like it.
        """
        table, name = self._table, DEFAULT_KIND if kind is None else kind
        first, gap = (
            round(min(finite(*given), 1e12) * table.ticks_a_second) for given in (("at", at), ("every", every))
        )
        if first <= table.tick or gap < (whole("times", times, 1, 10**9) > 1):
            raise InputError("a wave needs `at` to lie ahead, and `every` to be more than 0 if it comes several times")
        corners = self._corners(None if area is None else Arena.of(self._table).inside("area", area, 4))
        self._terrain.check_open(corners)
        row: list[float] = [first, max(gap, 1), times, whole("team", team, NEUTRAL, MAX_TEAMS - 1)]
        whole("count", count, 0, MAX_FIGHTERS)
        check_fit(name, self.kind(name).rules, table.handle_class)
        row += [self._admit(name, self.kind(name)), count, *corners]
        row += [NOBODY, 0] if squad is None else [squad._number, table.squad_full_health[squad._number] == 0]
        table.set_waves([*table.wave_rows().tolist(), row])
        table.fielded |= team_bit(team)

    def reinforce(self, team: int, count: int, area: list[float], kind: str, summons: Summons | None = None) -> None:
        """Like `create_many`, but a battle under way goes on without those for whom there is no room."""
        count = min(count, self._table.vacancies)
        if summons and summons.area and self._terrain.has_room(summons.area):
            area = summons.area
        if self._terrain.has_room(area):
            slot = self._add(team, count, area, None, kind, {})
            if summons and summons.state and count:
                set_state(self._table, slot, *summons.state)
            if summons and summons.squad != NOBODY and count:
                enlist_wave(self._table, summons.squad, range(slot, slot + count), summons.forms_anew, area)

    def _corners(self, area: list[float] | None) -> list[float]:
        return area or Arena.of(self._table).corners

    def _admit(self, name: str, kind: Kind) -> int:
        """Make a kind's name and stats known to rules."""
        table = self._table
        if not isinstance(name, str) or not name:
            raise InputError(f"a kind is named by a string, not by {name!r}")
        new = [stat for stat in kind.stats if stat not in table.stats and stat != "health"]
        if len({*table.stats, *new} - {*table.declared_stats}) > MAX_STATS:
            raise InputError(f"a world has at most {MAX_STATS} stats of your own")
        number = table.add_kind(name)
        for stat in new:
            table.admit_stat(stat)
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
        self._terrain.check_open(corners := self._corners(area))
        base = self.kind(name)
        kind = Kind(base.rules if rules is None else checked(rules), {**DEFAULTS, **base.stats, **checked_stats(own)})
        if rules is not None or name in self._actors:
            check_fit(name, kind.rules, table.handle_class)
        stats = dict(kind.stats)
        health = stats.pop("health", stats["max_health"])
        if health > stats["max_health"]:
            raise InputError(f"health {health:g} is more than max_health {stats['max_health']:g}; raise that too")
        values: dict[str, Any] = {"rules": self._runner.number_of(kind.rules), "kind": self._admit(name, kind)}
        values |= {f"stats.{stat}": value for stat, value in stats.items()}
        values |= {"team": team, "health": health, "badge": living_badge(team, values["kind"])}
        if health < 1e-9:
            values |= {"health": 0, "badge": BODY, "died_at": table.tick}
        ids = table.coming_ids(count)
        values["x"], values["y"] = self._terrain.scatter(corners, lambda draw: chance(table.seed, ids, draw, SPAWN))
        if count:
            table.fielded |= team_bit(team)
        return table.add_rows(count, values)
