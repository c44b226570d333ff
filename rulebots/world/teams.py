"""Alliances and team memory, as a program sees them between ticks."""

import numpy as np

from rulebots.combat.alliances import TeamMemory, side_of
from rulebots.combat.character import CombatColumns
from rulebots.combat.health import living_teams
from rulebots.combat.teams import TEAMS, team_bit
from rulebots.core.limits import MAX_TEAMS
from rulebots.engine.fields import NOBODY
from rulebots.world.kinds import whole


class Teams:
    def __init__(self, table: CombatColumns) -> None:
        self._table = table

    def ally(self, *teams: int) -> None:
        """Put teams on one side, along with the allies that they already have."""
        members = {member for team in teams for member in self.side(team)}
        table = self._table
        table.wake("teams")
        if not table.allied:
            table.load("allies", np.zeros(MAX_TEAMS + 1, np.int64))
            table.allied = 1
        for member in members:
            table.allies[member + 1] = sum(map(team_bit, members))

    def side(self, team: int) -> list[int]:
        """A team and its allies."""
        bits = side_of(self._table, whole("team", team, 0, MAX_TEAMS - 1))
        return [other for other in range(MAX_TEAMS) if bits & team_bit(other)]

    def memory(self, team: int) -> TeamMemory:
        return TeamMemory(self._table, whole("team", team, 0, MAX_TEAMS - 1), NOBODY)

    def standing(self) -> int:
        """The bits of the teams that have somebody alive, or a wave still to come."""
        bits = living_teams(self._table)
        for team in self._table.teams_to_come():
            bits |= team_bit(team) & TEAMS
        return bits

    def are_opposed(self, bits: int) -> bool:
        bits &= TEAMS
        return bits != 0 and bits & ~side_of(self._table, bits.bit_length() - 2) != 0
