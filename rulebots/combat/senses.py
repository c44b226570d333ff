"""Finding others."""

import math
from typing import Self

from rulebots.combat.movement import MovementColumns, Moving
from rulebots.combat.teams import BODY, NEUTRAL, TEAMS, kind_bit, team_bit
from rulebots.compiler.twins import HandBack, compiled_as
from rulebots.core.errors import RuleError, suggest
from rulebots.core.limits import MAX_TEAMS
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import real
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.space import ANY_KIND, Nearby, nearest


def kind_number(table: MovementColumns, kind: str) -> int:
    if kind not in table.kind_names and kind not in table.stock_kinds:
        raise RuleError(f'no kind named "{kind}". {suggest(kind, [*table.kind_names, *table.stock_kinds])}')
    return table.add_kind(kind)


@compiled_as(kind_number)
def _kind_number(table: MovementColumns, kind: str) -> int:
    for number in range(table.kind_count):
        if table.kind_codes[number] == table.code(kind):
            return number
    raise HandBack


def _kind_bits(teams: int, kind: int) -> int:
    bits = 0
    for team in range(NEUTRAL, MAX_TEAMS):
        if teams & team_bit(team):
            bits |= kind_bit(team, kind)
    return bits


def checked_radius(radius: float) -> float:
    return max(real(radius), 0.0)


class Sensing(Moving):
    """Searches find those nearer than the radius, never `me`, and break ties by the lower id."""

    __slots__ = ()

    def nearest_enemy(self, kind: str | None = None, within: float = math.inf) -> Self | None:
        return self._nearest(self._foes(), kind, within)

    def nearest_ally(self, kind: str | None = None, within: float = math.inf) -> Self | None:
        return self._nearest(self._friends(), kind, within)

    def enemies_within(self, r: float) -> Nearby[Self]:
        return Nearby(self._table, self._slot, self._foes(), checked_radius(r))

    def allies_within(self, r: float) -> Nearby[Self]:
        return Nearby(self._table, self._slot, self._friends(), checked_radius(r))

    def bodies_within(self, r: float) -> Nearby[Self]:
        """The bodies of every team."""
        return Nearby(self._table, self._slot, BODY, checked_radius(r))

    def _friends(self) -> int:
        return team_bit(self.team)

    def _foes(self) -> int:
        return 0 if self.team == NEUTRAL else TEAMS & ~self._friends()

    def _nearest(self, teams: int, kind: str | None, within: float) -> Self | None:
        table, hint, number = self._table, teams, ANY_KIND
        if kind is not None:
            number = kind_number(table, kind)
            hint = _kind_bits(teams & table.fielded, number)
        slot = self._search(teams, hint, number, checked_radius(within))
        return self._at(slot) if slot != NOBODY else None

    def _search(self, teams: int, hint: int, kind: int, within: float) -> int:
        return nearest(self._table, self._slot, teams, hint, kind, within)


SENSES = Mechanics(MovementColumns, Sensing)
