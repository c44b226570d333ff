"""Numbers that say what a character can do: the built-in ones and any of the user's own."""

import math
from typing import Any, Self

from rulebots.compiler.twins import HandBack, compiled_as, fail, view
from rulebots.core.errors import RuleError, suggest
from rulebots.engine.fields import NOBODY, family, stat, value
from rulebots.engine.handle import Handle, Minds, real, slot_in
from rulebots.engine.kernel import kernel
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.orders import command, push
from rulebots.engine.reasons import last_counts, no_effect
from rulebots.engine.waiting import command_with_text

DEFAULTS = {"max_health": 5.0, "speed": 2.5, "damage": 1.0, "cooldown": 1.0, "reach": 1.0}
SET_STAT, ADD_STAT = command("set_stat"), command_with_text("add_stat")
_LARGEST = 1e300


class StatColumns(Minds):
    max_health = stat()
    speed = stat()
    damage = stat()
    cooldown = stat()
    reach = stat()
    stats = family(float)
    built_in = value(int)
    """How many stats are declared. Being the first strings of a new table, they have the codes from 1 up."""

    def __init__(self, handle_class: type[Handle]) -> None:
        super().__init__(handle_class)
        self.declared_stats = [name for name, field in self.fields.items() if field.stat]
        self.built_in = len(self.declared_stats)
        self.alias("stats", *self.declared_stats)
        stats: Any = self.stats
        stats.missing = self._missing_stat

    def admit_stat(self, name: str) -> None:
        if name in self.declared_stats:
            self.stats[name]  # wakes its system
        elif name not in self.stats:
            self.add_column("stats", name)

    def _missing_stat(self, name: str) -> Any:
        if name in self.declared_stats and (group := self.fields[name].group):
            self.wake(group)
            return self.stats[name]
        if name == "health":
            raise RuleError('"health" is not a stat; read me.health, and change it with hurt or heal')
        remedy = "Give it to a kind, or to factory.create, first"
        raise RuleError(f'no stat named "{name}". {suggest(name, [*self.stats, *self.declared_stats])} {remedy}.')

    def set_stat(self, slot: int, name: str, value: float) -> None:
        self.stats[name][slot] = value


def is_present(slot: int) -> bool:
    """Of a command's target."""
    return slot != NOBODY or no_effect("the target has been removed")


def _checked(table: StatColumns, name: str, amount: float, lowest: float) -> float:
    table.stats[name]  # raises if there is no such stat
    amount = real(amount)
    if math.isinf(amount) or (amount < lowest and table.code(name) <= table.built_in):
        fail("{} cannot be {}; use a finite number, and for a built-in stat one that is 0 or more", name, amount)
    return amount + 0.0


@view
class Stats:
    """One character's stats by name. One that only other kinds were given is 0."""

    __slots__ = ("_table", "_slot")  # noqa: RUF023 - the constructor's order

    def __init__(self, table: StatColumns, slot: int) -> None:
        self._table, self._slot = table, slot

    def __getitem__(self, name: str) -> float:
        return self._table.stats[name][self._slot]

    def __setitem__(self, name: str, value: float) -> None:
        if self._table.acting != NOBODY:
            fail("a rule cannot assign to a stat; use me.set_stat(name, value) or me.add_stat(other, name, amount)")
        _set_now(self._table, self._slot, name, _checked(self._table, name, value, 0.0))

    __iter__ = None


def _set_now(table: StatColumns, slot: int, name: str, value: float) -> None:
    table.set_stat(slot, name, value)


@compiled_as(_set_now)
def _not_while_compiled(table: StatColumns, slot: int, name: str, value: float) -> None:
    raise HandBack  # it is only for between ticks


class HasStats(Handle):
    __slots__ = ()
    _table: StatColumns
    _privileged: tuple[str, ...] = ("set_stat", "add_stat")
    """The commands of this class that get round a fighter's stats. A tournament bans them."""

    @property
    def stats(self) -> Stats:
        return Stats(self._table, self._slot)

    @property
    def max_health(self) -> float:
        return self._table.max_health[self._slot]

    @max_health.setter
    def max_health(self, value: float) -> None:
        self.stats["max_health"] = value

    @property
    def speed(self) -> float:
        """In units a second."""
        return self._table.speed[self._slot]

    @speed.setter
    def speed(self, value: float) -> None:
        self.stats["speed"] = value

    @property
    def damage(self) -> float:
        return self._table.damage[self._slot]

    @damage.setter
    def damage(self, value: float) -> None:
        self.stats["damage"] = value

    @property
    def cooldown(self) -> float:
        """Seconds from one attack to the next."""
        return self._table.cooldown[self._slot]

    @cooldown.setter
    def cooldown(self, value: float) -> None:
        self.stats["cooldown"] = value

    @property
    def reach(self) -> float:
        return self._table.reach[self._slot]

    @reach.setter
    def reach(self, value: float) -> None:
        self.stats["reach"] = value

    def set_stat(self, name: str, value: float) -> None:
        """Give one's own stat a new value when the tick ends. The last one set counts."""
        self._obey()
        table = self._table
        checked = _checked(table, name, value, 0.0)
        if table.acting == NOBODY:
            _set_now(table, self._slot, name, checked)
        else:
            last_counts(name)
            push(table, SET_STAT, self._slot, self._slot, table.code(name), checked)

    def add_stat(self, other: Self, name: str, amount: float) -> None:
        """Add to anyone's stat when the tick ends, after any `set_stat`. A built-in stat stops at 0."""
        self._obey()
        table = self._table
        slot, checked = slot_in(table, other), _checked(table, name, amount, -math.inf)
        if is_present(slot):
            push(table, ADD_STAT, self._slot, slot, table.code(name), checked)


@kernel
def change_stats(table: StatColumns) -> None:
    for order in range(table.orders):  # in the order given, so that the last counts
        if table.order_what[order] == SET_STAT:
            table.stats[table.text(table.order_key[order])][table.order_target[order]] = table.order_amount[order]
    for place in range(table.orders):
        order = table.order_rank[place]
        if table.order_what[order] == ADD_STAT:
            table.stats[table.text(table.order_key[order])][table.order_target[order]] += table.order_amount[order]
    for order in range(table.orders):
        if table.order_what[order] == ADD_STAT:
            cells, slot = table.stats[table.text(table.order_key[order])], table.order_target[order]
            lowest = 0.0 if table.order_key[order] <= table.built_in else -_LARGEST
            cells[slot] = min(max(cells[slot], lowest), _LARGEST)


STATS = Mechanics(StatColumns, HasStats, {"stats": change_stats})
