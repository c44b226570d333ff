"""Forming squads, and finding them again."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from rulebots.combat.character import Character, CombatColumns
from rulebots.combat.squads.enlisting import enlist, found, middle_of
from rulebots.combat.squads.shapes import FORMATIONS
from rulebots.combat.squads.squad import Squad
from rulebots.core.errors import InputError, RuleError, suggest
from rulebots.core.limits import MAX_SQUAD, MAX_SQUADS
from rulebots.core.vec import Vec
from rulebots.world.arena import Arena
from rulebots.world.factory import CharacterFactory, RuleList
from rulebots.world.kinds import finite, whole

_CLOSEST, _WIDEST = 0.8, 100.0  # any closer, and bodies would jostle


class Drill(NamedTuple):
    """How a squad is drawn up."""

    formation: str = "line"
    name: str | None = None
    abreast: int = 0
    spacing: float = 1.0
    facing: Sequence[float] | None = None


class Squads:
    """Loop over it for every squad, or look one up by its name."""

    def __init__(self, table: CombatColumns, factory: CharacterFactory, is_possible: bool) -> None:
        self._table, self._factory, self._is_possible = table, factory, is_possible

    def __len__(self) -> int:
        return self._table.squad_count if self._table.squads else 0

    def __iter__(self) -> Iterator[Squad[Character]]:
        return (Squad(self._table, number) for number in range(len(self)))

    def __getitem__(self, name: str) -> Squad[Character]:
        if name not in (named := self._table.squad_named):
            raise InputError(f'no squad named "{name}". {suggest(name, named)}')
        return Squad(self._table, named[name][0])

    def create(
        self,
        team: int,
        count: int,
        position: Sequence[float],
        formation: str = "line",
        *,
        rules: RuleList | None = None,
        kind: str | None = None,
        name: str | None = None,
        abreast: int = 0,
        spacing: float = 1.0,
        facing: Sequence[float] | None = None,
        **stats: float,
    ) -> Squad[Character]:
        """Add fighters who stand in formation, with the middle of their front at `position`."""
        table, front = self._table, Arena.of(self._table).inside("position", position, 2)
        self._check(drill := Drill(formation, name, abreast, spacing, facing), whole("count", count, 1))
        self._factory.create_many(team, count, front * 2, rules, kind, **stats)
        squad = self.found(team, drill, Vec(*front))
        enlist(table, squad._number, range(table.count - count, table.count), at_once=True)
        return squad

    def form(self, members: Iterable[Character], formation: str = "line", **settings: Any) -> Squad[Character]:
        """Make a squad of fighters where they are. The settings are `name`, `abreast`, `spacing` and `facing`."""
        slots = self._slots_of(members)
        self._check(drill := Drill(formation, **settings), len(slots))
        self._check_team(slots, team := self._table.team[slots[0]])
        squad = self.found(team, drill, middle_of(self._table, slots))
        enlist(self._table, squad._number, slots, at_once=False)
        return squad

    def join(self, squad: Squad[Character], members: Iterable[Character], *, at_once: bool = False) -> None:
        """Each leaves any other squad. With `at_once`, all are put in their places."""
        slots = self._slots_of(members)
        self._check_size(len({*slots, *(me._slot for me in squad)}) or 1)
        self._check_team(slots, self._table.squad_team[squad._number])
        enlist(self._table, squad._number, slots, at_once)

    def found(self, team: int, drill: Drill, front: Vec) -> Squad[Character]:
        """One that has no members yet."""
        self._check(drill, 1)
        table, facing = self._table, None if drill.facing is None else Vec(*map(float, drill.facing))
        number = found(table, team, FORMATIONS.index(drill.formation), drill.abreast, drill.spacing, front, facing)
        if drill.name is not None:
            table.add_column("squad_named", drill.name)
            table.squad_named[drill.name][0] = number
        return Squad(table, number)

    def _slots_of(self, members: Iterable[Character]) -> list[int]:
        slots = set()
        for me in members:
            if not (isinstance(me, Character) and me._table is self._table and me.is_alive):
                raise InputError(f"a squad is made of this world's living fighters, and {me!r} is not one")
            slots.add(me._slot)
        return sorted(slots)

    def _check_team(self, slots: list[int], team: int) -> None:
        if others := {self._table.team[slot] for slot in slots} - {team}:
            raise InputError(f"a squad is all of one team, but this has fighters of teams {team} and {min(others)}")

    def _check_size(self, size: int) -> None:
        if self._table.deciding:
            raise RuleError("a rule cannot form a squad; do that between ticks, or in the scene")
        if not 1 <= size <= MAX_SQUAD:
            raise InputError(f"a squad has from 1 to {MAX_SQUAD:,} members, not {size:,}")

    def _check(self, drill: Drill, size: int) -> None:
        formation, name, abreast, spacing, facing = drill
        self._check_size(size)
        if not self._is_possible:
            raise InputError("a turn-based battle has no squads, since its pieces move one at a time")
        if formation not in FORMATIONS:
            raise InputError(f'no formation named "{formation}". {suggest(str(formation), FORMATIONS)}')
        if len(self) >= MAX_SQUADS:
            raise InputError(f"a world has at most {MAX_SQUADS:,} squads")
        if name is not None and not (isinstance(name, str) and name):
            raise InputError(f"a squad is named by a string, not by {name!r}")
        if name in self._table.squad_named:
            raise InputError(f'there is a squad named "{name}" already. To join it, give no formation')
        whole("abreast", abreast, 0, MAX_SQUAD)
        if not _CLOSEST <= finite("spacing", spacing) <= _WIDEST:
            raise InputError(f"spacing must be from {_CLOSEST:g} to {_WIDEST:g}, not {spacing:g}")
        if facing is not None and not (
            isinstance(facing, Iterable) and len([finite("facing", x) for x in facing]) == 2
        ):
            raise InputError(f"facing must be a point (x, y), not {facing!r}")
