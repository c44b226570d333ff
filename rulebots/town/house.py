"""What a house's rule can read and command."""

from rulebots.core.vec import Vec
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import Handle
from rulebots.engine.orders import push
from rulebots.engine.reasons import is_explaining, no_effect
from rulebots.town import columns
from rulebots.town.columns import DAY, DESIRABILITY, NEEDS, SIZE, capacity_of, is_home, of_level, unknown
from rulebots.town.needs import can_merge, room_for, shortfall, supply
from rulebots.town.walkers import COVER_DAYS, Streets


class House(Handle):
    """It acts once a day. Commands take effect when the tick ends, and at most one a day changes its level."""

    __slots__ = ()
    _table: Streets

    @property
    def is_standing(self) -> bool:
        """False while it burns or lies in ruins, and once it is gone."""
        return is_home(self._table, self._slot)

    @property
    def position(self) -> Vec:
        """Its middle."""
        table = self._table
        row, column = divmod(table.tile[self._slot], table.side)
        return Vec(column + (self.size - table.side) / 2, row + (self.size - table.side) / 2)

    @property
    def size(self) -> int:
        return self._table.size[self._slot]

    @property
    def level(self) -> int:
        """From 1."""
        return self._table.level[self._slot] + 1

    @property
    def people(self) -> int:
        return self._table.people[self._slot]

    @property
    def capacity(self) -> int:
        return capacity_of(self._table, self._slot)

    @property
    def day(self) -> int:
        return self._table.tick // DAY

    @property
    def days_at_level(self) -> int:
        return (self._table.tick - self._table.changed_at[self._slot]) // DAY

    @property
    def bad_days(self) -> int:
        """For how many days running, with today, it has lacked something that its level needs."""
        return self._table.bad_days[self._slot]

    @property
    def is_mealtime(self) -> bool:
        """It comes twice a month, and lasts until `consume`."""
        return self._table.tick >= self._table.meal_at[self._slot]

    @property
    def meets_next_level(self) -> bool:
        """Whether there is a next level, and it has all that that needs, apart from room."""
        table = self._table
        return table.level[self._slot] < table.top and shortfall(table, self._slot, 1) == 0

    @property
    def needs_room(self) -> bool:
        """Whether the next level is larger than it is."""
        return of_level(self._table, self.level, SIZE) > self.size and self.level <= self._table.top

    @property
    def can_expand(self) -> bool:
        return self.needs_room and room_for(self._table, self._slot) != NOBODY

    @property
    def can_merge(self) -> bool:
        """Whether it is the bottom left of four single houses of one level."""
        return can_merge(self._table, self._slot)

    def has(self, need: str) -> int:
        """How much of a need it has: kinds of "food", "desirability" and so on."""
        table = self._table
        for number in range(DESIRABILITY + 1):
            if table.need_codes[number] == table.code(need):
                return supply(table, self._slot, number)
        unknown("need", need, NEEDS)

    def stock(self, good: str) -> int:
        return self._table.stock[good][self._slot]

    def cover(self, service: str) -> float:
        """1 when that building's walker has just passed. It fades each day, to 0."""
        left = self._table.covered_until[service][self._slot] - self._table.tick
        return max((left + DAY - 1) // DAY, 0) / COVER_DAYS

    def risk(self, name: str) -> float:
        """At 1 it happens."""
        return self._table.risk[name][self._slot]

    def evolve(self) -> None:
        """Rise a level, if it is large enough. Whether it deserves to is for the rule to say."""
        self._order(columns.EVOLVE)

    def expand(self) -> None:
        """Rise to a larger level, if there is room, taking in whoever lived there."""
        self._order(columns.EXPAND)

    def devolve(self) -> None:
        """Fall a level, and split if that one is smaller."""
        self._order(columns.DEVOLVE)

    def merge(self) -> None:
        self._order(columns.MERGE)

    def consume(self) -> None:
        """Use up one of each thing in stock for every four people."""
        self._order(columns.CONSUME)

    def _order(self, what: int) -> None:
        self._obey()
        if self.is_standing or no_effect("it is not standing"):
            if is_explaining():
                self._explain(what)
            push(self._table, what, self._slot, self._slot, 0, 0.0)

    def _explain(self, what: int) -> None:
        """What the end of the tick will find, as things stand."""
        table, changes = self._table, (columns.EVOLVE, columns.EXPAND, columns.DEVOLVE)
        earlier = (table.order_what[order] for order in range(table.orders) if table.order_source[order] == self._slot)
        if what in changes and any(other in changes and not self._obstacle(other) for other in earlier):
            no_effect("an earlier command changes its level today")
        if obstacle := self._obstacle(what):
            no_effect(obstacle)

    def _obstacle(self, what: int) -> str:
        if what in (columns.EVOLVE, columns.EXPAND) and self.level > self._table.top:
            return "it is at the top level"
        if what == columns.EVOLVE and self.needs_room:
            return "the next level is larger, which takes expand()"
        if what == columns.EXPAND and not self.can_expand:
            return "there is no room" if self.needs_room else "the next level is no larger, which takes evolve()"
        if what == columns.DEVOLVE and self.level == 1:
            return "it is at the lowest level"
        if what == columns.MERGE and not self.can_merge:
            return "it is not the bottom left of four single houses of one level"
        return ""
