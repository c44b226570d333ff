"""What teams share: alliances, a memory, and named places, zones and routes."""

from functools import partial
from typing import Any, NoReturn

from rulebots.combat.movement import MovementColumns
from rulebots.combat.senses import Sensing
from rulebots.combat.teams import NEUTRAL, TEAMS, team_bit
from rulebots.compiler.twins import fail, view
from rulebots.core.errors import RuleError, suggest
from rulebots.core.limits import MAX_STOPS, MAX_TEAMS
from rulebots.core.vec import Vec
from rulebots.engine.chance import CLAIM, chance
from rulebots.engine.fields import NOBODY, family, stored, value
from rulebots.engine.handle import Handle, awaken, real
from rulebots.engine.kernel import kernel
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.orders import command, push

TELL, TALLY = command("tell"), command("tally")
_SIDES = MAX_TEAMS + 1  # the neutrals too
_LARGEST = 1e300


class TeamColumns(MovementColumns, asleep="teams"):
    teams = value(int)
    allied = value(int, saved=True)
    allies = stored(int, lambda table: _SIDES if table.allied else 0)
    """For each team, the bits of its allies."""
    team_memory = family(float, cells=2 * _SIDES)
    """A number for each team, then the strongest claim on it so far this tick."""
    places = family(float, cells=2)
    zones = family(float, cells=4)
    routes = family(float, cells=1 + 2 * MAX_STOPS)
    """How many stops, and then each one's x and y."""

    def __init__(self, handle_class: type[Handle]) -> None:
        super().__init__(handle_class)
        self.open_family("team_memory", "team_memory")
        for what in ("place", "zone", "route"):
            named: Any = getattr(self, f"{what}s")
            named.missing = partial(self._no_such, what)

    def _no_such(self, what: str, name: str) -> NoReturn:
        hint = suggest(name, getattr(self, f"{what}s"))
        raise RuleError(f'no {what} named "{name}". {hint} Name it under [{what}s] in the scene.')


def side_of(table: TeamColumns, team: int) -> int:
    """The bits of a team and its allies."""
    return team_bit(team) | table.allies[team + 1] if table.teams and table.allied else team_bit(team)


@view
class TeamMemory:
    """Numbers that a whole team shares, each 0 at first. A rule's writes land when the tick ends."""

    __slots__ = ("_table", "_team", "_slot")  # noqa: RUF023 - the constructor's order

    def __init__(self, table: TeamColumns, team: int, slot: int) -> None:
        self._table, self._team, self._slot = table, team, slot

    def __getitem__(self, name: str) -> float:
        return self._table.team_memory[name][self._team + 1]

    def __setitem__(self, name: str, value: float) -> None:
        """If several write in one tick, one of them, picked by the seed, has its way."""
        if self._table.acting == NOBODY:
            self._table.team_memory[name][self._team + 1] = real(value)
        else:
            self._order(TELL, name, value)

    def add(self, name: str, amount: float = 1.0) -> None:
        """Everyone's additions count, after any write."""
        if self._table.acting == NOBODY:
            self._table.team_memory[name][self._team + 1] += real(amount)
        else:
            self._order(TALLY, name, amount)

    def _order(self, what: int, name: str, amount: float) -> None:
        table = self._table
        if table.commanding != self._slot or self._slot == NOBODY:
            fail("team memory is written through `me`, in execute; can_execute may only look")
        table.team_memory[name]  # adds it if it is new
        awaken(table, "teams", table.teams)
        push(table, what, self._slot, self._slot, table.code(name), min(max(real(amount), -_LARGEST), _LARGEST))

    __iter__ = None


class Allied(Sensing):
    __slots__ = ()
    _table: TeamColumns

    @property
    def team_memory(self) -> TeamMemory:
        return TeamMemory(self._table, self.team, self._slot)

    def place(self, name: str | tuple[float, float]) -> Vec:
        """A named point. A pair stands for itself, so that a rule's setting may be either."""
        if not isinstance(name, str):
            return Vec(float(name[0]), float(name[1]))
        cells = self._table.places[name]
        return Vec(cells[0], cells[1])

    def is_in(self, zone: str) -> bool:
        box = self._table.zones[zone]
        return box[0] <= self.x <= box[2] and box[1] <= self.y <= box[3]

    def route(self, name: str) -> list[Vec]:
        cells = self._table.routes[name]
        return [Vec(cells[1 + 2 * stop], cells[2 + 2 * stop]) for stop in range(min(int(cells[0]), MAX_STOPS))]

    def is_enemy(self, other: "Allied") -> bool:
        return self._foes() & team_bit(other.team) != 0

    def _friends(self) -> int:
        return side_of(self._table, self.team)


def foes_of(table: TeamColumns, team: int) -> int:
    return 0 if team == NEUTRAL else TEAMS & ~side_of(table, team)


@kernel
def tell_teams(table: TeamColumns) -> None:
    for order in range(table.orders):  # in the order given, so that each one's last write is its claim
        if table.order_what[order] == TELL:
            me = table.order_source[order]
            cells, team = table.team_memory[table.text(table.order_key[order])], table.team[me] + 1
            claim = 1 + chance(table.seed, table.id[me], table.tick, CLAIM)
            if claim >= cells[_SIDES + team]:
                cells[team], cells[_SIDES + team] = table.order_amount[order], claim
    for place in range(table.orders):
        order = table.order_rank[place]
        what = table.order_what[order]
        if what in (TELL, TALLY):
            cells = table.team_memory[table.text(table.order_key[order])]
            team = table.team[table.order_source[order]] + 1
            cells[_SIDES + team] = 0.0
            cells[team] += table.order_amount[order] if what == TALLY else 0.0


ALLIANCES = Mechanics(TeamColumns, Allied, {"stats": tell_teams})
