"""Who is left, and who has won."""

import functools
import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from rulebots.core.errors import blame
from rulebots.core.limits import MAX_TEAMS
from rulebots.world.kinds import whole
from rulebots.world.teams import Teams


class Outcome:
    """The side of a `World` that judges the battle, in all of its parts together."""

    teams: Teams
    victory: Callable[[Any], int | None] | None = None
    """Another way to win: a function of the world's state that gives a team, or None."""

    @property
    def parts(self) -> Sequence[Any]:
        raise NotImplementedError

    @property
    def tick(self) -> int:
        raise NotImplementedError

    def survivors(self) -> list[int]:
        """How many are alive on each team, from team 0 to the highest that has had a fighter, and at least to 1."""
        counts = np.zeros(MAX_TEAMS + 1, np.int64)
        for column in (part.table.array for part in self.parts):
            counts += np.bincount(
                column("team")[(column("health") > 0) & (column("present") != 0)] + 1, None, len(counts)
            )
        living: list[int] = counts[1 : max(self._fielded().bit_length(), 3)].tolist()
        return living

    @property
    def contested(self) -> bool:
        """Whether teams that are not allies have had fighters."""
        return self.teams.are_opposed(self._fielded())

    @property
    def decided(self) -> bool:
        """Whether `victory` names a team, or all who are alive or still to come are on one side."""
        standing = 0
        for part in self.parts:
            standing |= part.teams.standing()
            if self.teams.are_opposed(standing):
                return self._victor() is not None
        return True

    @property
    def winners(self) -> list[int]:
        """The winning team and its allies. It is empty until then, in a draw, and where nobody was opposed."""
        victor, standing = self._victor(), _union(part.teams.standing() for part in self.parts)
        if victor is None and standing and self.contested and not self.teams.are_opposed(standing):
            victor = (standing & -standing).bit_length() - 2
        return [] if victor is None else self.teams.side(victor)

    @property
    def winner(self) -> int | None:
        """The lowest of `winners`."""
        return min(self.winners, default=None)

    def _fielded(self) -> int:
        return _union(part.table.fielded for part in self.parts)

    def _victor(self) -> int | None:
        if self.victory is None:
            return None
        try:
            team = self.victory(self)
            return None if team is None else whole("the winning team", team, 0, MAX_TEAMS - 1)
        except Exception as error:
            blame(error, getattr(self.victory, "__name__", "victory"), f"on tick {self.tick}")
            raise


def _union(teams: Iterable[int]) -> int:
    return functools.reduce(operator.or_, teams, 0)
