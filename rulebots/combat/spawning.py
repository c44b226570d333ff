"""Fighters who join mid-battle: called up by a rule, or in timed waves."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rulebots.combat.condition import ConditionColumns, Conditioned
from rulebots.combat.senses import kind_number
from rulebots.engine.columns import Array
from rulebots.engine.fields import stored, value
from rulebots.engine.handle import awaken
from rulebots.engine.orders import command, push
from rulebots.engine.system import System

SPAWN = command("spawn")
WAVE = 10
"""The cells of one wave: its first tick, the ticks between, how many times, the team, the kind, the count, the area."""


class SpawnColumns(ConditionColumns, asleep="spawning"):
    spawning = value(int)
    wave_count = value(int, saved=True)
    waves = stored(float, lambda table: WAVE * table.wave_count)

    def wave_rows(self) -> Array:
        return self.array("waves")[: WAVE * self.wave_count].reshape(-1, WAVE) if self.spawning else np.zeros((0, WAVE))

    def teams_to_come(self) -> list[int]:
        if not self.spawning:
            return []
        rows = self.wave_rows().tolist()
        return [int(team) for first, every, times, team, *_ in rows if first + every * (times - 1) > self.tick]


class Spawning(Conditioned):
    __slots__ = ()
    _table: SpawnColumns
    _privileged = ("spawn",)

    def spawn(self, kind: str) -> None:
        """A new fighter of this kind joins its team, on this spot, when the tick ends."""
        self._obey()
        table = self._table
        number = kind_number(table, kind)
        awaken(table, "spawning", table.spawning)
        push(table, SPAWN, self._slot, self._slot, number, 0.0)


def _arrivals(table: SpawnColumns) -> Iterator[tuple[int, int, Any, str]]:
    what, source, kind = (table.array(f"order_{name}")[: table.kept_orders] for name in ("what", "source", "key"))
    for slot, number in sorted(zip(source[what == SPAWN].tolist(), kind[what == SPAWN].tolist(), strict=True)):
        yield table.team[slot], 1, (table.x[slot], table.y[slot]) * 2, table.kind_names[number]
    for first, every, times, team, number, count, *area in table.wave_rows().tolist():
        done, left = divmod(table.tick - first, every)
        if left == 0 and 0 <= done < times:
            yield int(team), int(count), area, table.kind_names[int(number)]


SPAWNING = System(SpawnColumns, Spawning, arrivals=_arrivals)
