"""A squad as rules and programs see it, and a fighter's part in one."""

from collections.abc import Iterator
from typing import Generic, Self, TypeVar

from rulebots.combat.movement import Target, point
from rulebots.combat.squads.columns import SquadColumns, is_serving, members_of, pair, place_of, size_of
from rulebots.combat.squads.marching import march_squads, order_form, order_march
from rulebots.combat.squads.places import files_wanted, shape_now, width_now
from rulebots.combat.squads.shapes import FORMATIONS
from rulebots.combat.terrain import Walking
from rulebots.compiler.twins import fail, view
from rulebots.core.limits import MAX_SQUAD
from rulebots.core.vec import Vec
from rulebots.engine.fields import NOBODY
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.reasons import is_explaining, last_counts, remark

H = TypeVar("H")
_FORMED = 0.5  # how far members may be from their places, on average


def shape_of(formation: str) -> int:
    for shape, name in enumerate(FORMATIONS):
        if name == formation:
            return shape
    fail('no formation named {!r}; there are "line", "column", "wedge" and "ring"', formation)


@view
class Squad(Generic[H]):
    """Loop over it for its living members, or take its `len`. An order stands until another is given."""

    __slots__ = ("_table", "_number")  # noqa: RUF023 - the constructor's order

    def __init__(self, table: SquadColumns, number: int) -> None:
        self._table, self._number = table, number

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Squad) and self._number == other._number

    def __hash__(self) -> int:
        return self._number

    def __repr__(self) -> str:
        names = [f'"{name}"' for name, cells in self._table.squad_named.items() if cells[0] == self._number]
        return f"<squad {names[0] if names else self._number}: {self.formation} of {len(self)}>"

    def __len__(self) -> int:
        return size_of(self._table, self._number)

    def __iter__(self) -> Iterator[H]:
        table = self._table
        return iter([table.handle(table.roll[entry]) for entry in members_of(table, self._number)])

    @property
    def leader(self) -> H:
        """Whoever is nearest to `front`."""
        if not len(self):
            fail("{!r} has nobody left; check len(squad) before reading leader", self)
        leader: H = self._table.handle(self._table.roll_leader[self._number])
        return leader

    @property
    def formation(self) -> str:
        return FORMATIONS[self._table.squad_shape[self._number]]

    @property
    def front(self) -> Vec:
        """The middle of its first rank, or of a ring. It is this point that marches."""
        return pair(self._table.squad_front, self._number)

    @property
    def heading(self) -> Vec:
        return pair(self._table.squad_heading, self._number)

    @property
    def width(self) -> float:
        return width_now(self._table, self._number)

    @property
    def position(self) -> Vec:
        """The middle of where its members are."""
        size_of(self._table, self._number)
        return pair(self._table.roll_middle, self._number)

    @property
    def strength(self) -> float:
        """Its members' health, as a share of the `max_health` of all who ever joined."""
        most = self._table.squad_full_health[self._number]
        return self._table.roll_health[self._number] / most if len(self) and most else 0.0

    @property
    def is_formed(self) -> bool:
        return len(self) > 0 and self._table.roll_lag[self._number] < _FORMED

    def has_reached(self, target: Target) -> bool:
        """Whether it was ordered there, and its front is as near as it can get."""
        table, squad = self._table, self._number
        x, y = point(target)
        is_planned = table.squad_way_until[squad] != 0 and (pair(table.squad_goal, squad) - (x, y)).length < 1
        return is_planned and (pair(table.squad_end, squad) - self.front).length < 1

    def march_to(self, target: Target, facing: Target | None = None) -> None:
        """It faces the way that it goes, or else towards `facing`."""
        table = self._table
        x, y = point(target)
        facing_x, facing_y = point(target if facing is None else facing)
        if table.acting == NOBODY:
            order_march(table, self._number, Vec(x, y), Vec(facing_x, facing_y))
            return
        me = self._commander("march")
        table.put(table.orders_march, me, 1)
        table.march_x[me], table.march_y[me] = x, y
        table.march_facing_x[me], table.march_facing_y[me] = facing_x, facing_y

    def halt(self, facing: Target | None = None) -> None:
        self.march_to(self.front, facing)

    def form(self, formation: str, abreast: int = 0) -> None:
        """With `abreast` 0, as many stand side by side as is usual for the formation."""
        table, shape = self._table, shape_of(formation)
        if not (0 <= abreast <= MAX_SQUAD and abreast == int(abreast)):
            fail("abreast must be a whole number from 0 to {:,}, not {!r}", MAX_SQUAD, abreast)
        if table.acting == NOBODY:
            order_form(table, self._number, shape, int(abreast))
            return
        me = self._commander("formation")
        table.put(table.orders_form, me, 1)
        table.form_shape[me], table.form_abreast[me] = float(shape), float(abreast)

    def _commander(self, what: str) -> int:
        me = self._table.commanding
        if me == NOBODY or self._table.squad[me] != self._number:
            fail("a squad is given orders through `me.squad`, in execute; can_execute may only look")
        last_counts(what)
        return me

    def _explain(self) -> None:
        table, squad = self._table, self._number
        goal, end, files = pair(table.squad_goal, squad), pair(table.squad_end, squad), table.squad_files[squad]
        if table.squad_way_until[squad] and (goal - end).length > 1 and not self._can_get_to(goal):
            words = "Its squad has no way to ({}, {}), and gets as near as it can, at ({}, {})."
            remark(words, *(round(along, 1) for along in (*goal, *end)))
        if shape_now(table, squad) != table.squad_shape[squad]:
            remark("Its squad is in column, until it is through a gap.")
        elif files < (wanted := files_wanted(table, squad)):
            remark("The field is too narrow for {} abreast, so its squad stands {} abreast.", wanted, files)

    def _can_get_to(self, goal: Vec) -> bool:
        return bool(self._table.handle(self._table.roll_leader[self._number]).can_reach(goal)) if len(self) else False


class Serving(Walking):
    __slots__ = ()
    _table: SquadColumns

    @property
    def has_squad(self) -> bool:
        """Whether it is in one, and alive."""
        return self._table.squads != 0 and is_serving(self._table, self._slot)

    @property
    def squad(self) -> Squad[Self]:
        self._need_squad()
        return Squad(self._table, self._table.squad[self._slot])

    @property
    def place_in_squad(self) -> Vec:
        self._need_squad()
        return place_of(self._table, self._slot)

    def keep_formation(self) -> None:
        """Step towards its place. A squad marches only while somebody does this."""
        self.move_towards(self.place_in_squad)
        self._table.put(self._table.in_ranks, self._slot, 1)
        if is_explaining():
            self.squad._explain()

    def _need_squad(self) -> None:
        if not self.has_squad:
            fail("{!r} has no squad; check has_squad first", self)


SQUADS = Mechanics(SquadColumns, Serving, {"wear": march_squads}, wakes_in_battle=False)
