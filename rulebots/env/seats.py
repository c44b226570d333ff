"""What a world gains when a learner plays in it. An agent is a seat, and its fighter sits there until it dies."""

from rulebots.combat.alliances import side_of
from rulebots.combat.character import Character, CombatColumns
from rulebots.combat.health import HEAL, HURT
from rulebots.combat.teams import team_bit
from rulebots.engine.fields import NOBODY, column, scratch, value
from rulebots.engine.kernel import kernel
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.orders import forget_rows
from rulebots.systems import System

OWN = -1
"""The pick of a fighter that follows its own list."""
TALLIES = ("dealt", "healed", "taken", "kills", "health", "x", "y")
DEALT, HEALED, TAKEN, KILLS, HEALTH, X, Y = range(len(TALLIES))


class SeatColumns(CombatColumns):
    agent = column(int, NOBODY, hashed=False)
    agent_count = value(int)
    # These are by seat, and no part of the battle's state.
    agent_picks = scratch(int, lambda rows: 0)
    agent_menus = scratch(int, lambda rows: 0)
    """Which list of actions each has."""
    agent_tallies = scratch(float, lambda rows: 0)
    agent_masks = scratch(int, lambda rows: 0, bits=8)
    agent_observations = scratch(float, lambda rows: 0)


class Seated(Character):
    """Its members are for the rules in `picking`, which like any rules compile only if they use no private name."""

    __slots__ = ()
    _table: SeatColumns

    @property
    def env_pick(self) -> int:
        seat = self._table.agent[self._slot]
        return self._table.agent_picks[seat] if seat != NOBODY and self.is_alive else OWN

    @property
    def env_menu(self) -> int:
        return self._table.agent_menus[self._table.agent[self._slot]]

    def env_mask(self, action: int, width: int, applies: bool) -> None:
        self._table.agent_masks[self._table.agent[self._slot] * width + action] = int(applies)

    def env_observation(self, place: int, length: int, number: float) -> None:
        self._table.agent_observations[self._table.agent[self._slot] * length + place] = number


def _add(table: SeatColumns, slot: int, tally: int, amount: float) -> None:
    if slot != NOBODY and table.agent[slot] != NOBODY:
        table.agent_tallies[tally * table.agent_count + table.agent[slot]] += amount


def _sign(table: SeatColumns, source: int, target: int) -> int:
    """1 for an enemy, and -1 for one of its own side."""
    return -1 if side_of(table, table.team[source]) & team_bit(table.team[target]) else int(table.team[target] >= 0)


@kernel
def tally_blows(table: SeatColumns) -> None:
    for place in range(table.orders):
        order = table.order_rank[place]
        what, source, target = table.order_what[order], table.order_source[order], table.order_target[order]
        if what in (HURT, HEAL) and table.health[target] > 0:
            health, most = table.health[target], table.max_health[target]
            share = min(abs(table.order_amount[order]), health if what == HURT else most - health) / most
            if what == HURT:
                _add(table, target, TAKEN, share)
            if source != NOBODY and what == HEAL:
                _add(table, source, HEALED, -share * _sign(table, source, target))
            elif source != NOBODY and source != target:
                _add(table, source, DEALT, share * _sign(table, source, target))


@kernel
def tally_kills(table: SeatColumns) -> None:
    now = table.tick + 1
    for slot in range(table.count if table.orders else 0):
        if table.died_at[slot] == now and table.hurt_at[slot] == now and table.attacker[slot] != NOBODY:
            _add(table, table.attacker[slot], KILLS, _sign(table, table.attacker[slot], slot))


@kernel
def call_roll(table: SeatColumns) -> int:
    """Free the seats of the dead, and put the rest into the spare half of the queue. Returns where they end."""
    end, seats = table.count, table.agent_count
    for seat in range(seats):
        table.agent_tallies[HEALTH * seats + seat] = 0.0
    for slot in range(table.count):
        if (seat := table.agent[slot]) != NOBODY:
            table.agent_tallies[X * seats + seat], table.agent_tallies[Y * seats + seat] = table.x[slot], table.y[slot]
            if table.health[slot] > 0:
                table.agent_tallies[HEALTH * seats + seat] = table.health[slot] / table.max_health[slot]
                table.queue[end] = slot
                end += 1
            else:
                table.agent[slot] = NOBODY
    return end


@kernel
def forget_look(table: SeatColumns) -> None:
    forget_rows(table, 0, table.count)


class Seats(System):
    name = "learning"

    def mechanics(self) -> Mechanics:
        return Mechanics(SeatColumns, Seated, {"stats": tally_blows, "notice": tally_kills}, (call_roll, forget_look))
