"""What a town adds to fighters."""

from rulebots.combat.character import Character, CombatColumns
from rulebots.core.vec import Vec
from rulebots.engine.fields import column, mark, value
from rulebots.engine.reasons import no_effect

TORCH_REACH = 1.1


class RaidColumns(CombatColumns):
    town_team = value(int)
    barracks = value(int, saved=True)
    """How many stand."""
    has_prey = column(int)
    prey_x = column(float)
    prey_y = column(float)
    torch = mark()

    def teams_to_come(self) -> list[int]:
        """A town is not beaten while it can raise fighters."""
        return [*super().teams_to_come(), *[self.town_team] * (self.barracks > 0)]


class Raider(Character):
    """A fighter in a world with a town."""

    __slots__ = ()
    _table: RaidColumns

    @property
    def nearest_building(self) -> Vec | None:
        """Where the nearest one that can burn is. Only the town's enemies have one. They look six times a second."""
        table, slot = self._table, self._slot
        return Vec(table.prey_x[slot], table.prey_y[slot]) if table.has_prey[slot] and self.is_alive else None

    def set_fire(self) -> bool:
        """Put a torch to its nearest building for this tick. Returns whether that is at hand."""
        self._obey()
        place = self.nearest_building
        if place is None:
            return self._can_act() and no_effect("it has no building to burn")
        if (distance := self.distance_to(place)) >= TORCH_REACH:
            return no_effect("out of reach: the building is {} away", distance)
        self._table.put(self._table.torch, self._slot, 1)
        return True
