"""Fighters who join mid-battle: called up by a rule, or in timed waves."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rulebots.combat.health import Living
from rulebots.combat.movement import MovementColumns
from rulebots.combat.senses import kind_number
from rulebots.engine.columns import Array
from rulebots.engine.fields import stored, value
from rulebots.engine.handle import awaken
from rulebots.engine.orders import command, push
from rulebots.engine.system import System

SPAWN = command("spawn")
WAVE = 10
"""The cells of one wave: its first tick, the ticks between, how many times, the team, the kind, the count, the area."""


def _last_tick(first: float, every: float, times: float) -> float:
    return first + every * (times - 1)


class SpawnColumns(MovementColumns, asleep="spawning"):
    spawning = value(int)
    wave_count = value(int, saved=True)
    waves = stored(float, lambda table: WAVE * table.wave_count)

    def wave_rows(self) -> Array:
        return self.array("waves")[: WAVE * self.wave_count].reshape(-1, WAVE) if self.spawning else np.zeros((0, WAVE))

    def set_waves(self, rows: list[list[float]]) -> None:
        self.wake("spawning")
        self.load("waves", np.array(rows, float).ravel())
        self.wave_count = len(rows)

    def teams_to_come(self) -> list[int]:
        if not self.spawning:
            return []
        rows = self.wave_rows().tolist()
        return [int(team) for first, every, times, team, *_ in rows if _last_tick(first, every, times) > self.tick]


class Spawning(Living):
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
    called = sorted(zip(source[what == SPAWN].tolist(), kind[what == SPAWN].tolist(), strict=True))
    for slot, number in called:
        yield table.team[slot], 1, (table.x[slot], table.y[slot]) * 2, table.kind_names[number]
    yield from _waves_due(table, max(table.vacancies - len(called), 0))


def _waves_due(table: SpawnColumns, room: int) -> Iterator[tuple[int, int, Any, str]]:
    """Those for whom the world has no room wait until it has, and the later times of their wave wait behind them."""
    rows, left_over, is_held_up = table.wave_rows().tolist(), [], False
    for row in rows:
        first, every, times, team, number, count, *area = row
        done, left = divmod(table.tick - first, every)
        if left or not 0 <= done < times:
            continue
        coming = min(int(count), room)
        room, is_held_up = room - coming, is_held_up or coming < count
        if coming:
            yield int(team), coming, area, table.kind_names[int(number)]
        if 0 < coming < count:
            left_over.append([table.tick + 1, 1, 1, team, number, count - coming, *area])
        elif coming < count:
            row[0] += 1
    if is_held_up:
        table.set_waves(left_over + [row for row in rows if _last_tick(*row[:3]) > table.tick])


SPAWNING = System(SpawnColumns, Spawning, arrivals=_arrivals)
