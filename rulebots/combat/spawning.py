"""Fighters who join mid-battle: called up by a rule, or in timed waves."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from rulebots.combat.grid import on_arena
from rulebots.combat.movement import MovementColumns, Moving, Target, point
from rulebots.combat.senses import kind_number
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY, stored, value
from rulebots.engine.handle import awaken
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.orders import command, push
from rulebots.engine.state.schema import schema_of
from rulebots.engine.waiting import command_with_text

SPAWN = command("spawn")
_AT, _WITH_STATE, _WITH_WORD = command("spawn at"), command_with_text("spawn with state"), command("spawn with word")
WAVE = 12
"""The cells of one wave: its first tick, the ticks between, how many times, the team, the kind, the count, the area,
the squad that it joins or NOBODY, and whether it forms one like that instead."""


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


class Spawning(Moving):
    __slots__ = ()
    _table: SpawnColumns
    _privileged = ("spawn",)

    def spawn(self, kind: str, at: Target | None = None, state: object = None) -> None:
        """A new fighter of this kind joins its team when the tick ends: `at` a place if that is open, or else here.

        `state` is an instance of a dataclass, which the newcomer's `me.state` starts as a copy of.
        """
        self._obey()
        table, me = self._table, self._slot
        number = kind_number(table, kind)
        awaken(table, "spawning", table.spawning)
        x, y = point(self if at is None else at)
        if state is not None:
            schema = schema_of(type(state))
            words = schema.words(state)
            table.state_shapes[schema.description]  # adds it if it is new
            push(table, _WITH_STATE, me, me, table.code(schema.title), 0.0)
            for word in words:
                push(table, _WITH_WORD, me, me, word, 0.0)
        if at is not None:
            push(table, _AT, me, me, 0, x)
            push(table, _AT, me, me, 0, y)
        push(table, SPAWN, me, me, number, 0.0)


class Summons(NamedTuple):
    """What a rule or a wave has asked for newcomers."""

    area: list[float]
    state: tuple[str, list[int]] | None
    squad: int = NOBODY
    forms_anew: bool = False


def summoned(table: SpawnColumns, orders: slice) -> Iterator[tuple[int, int, Any, str, Summons]]:
    """The arrivals that these orders call for. The details of each come before its SPAWN."""
    columns = [table.array(f"order_{name}")[orders] for name in ("what", "source", "key", "amount")]
    ours = np.flatnonzero(np.isin(columns[0], (SPAWN, _AT, _WITH_STATE, _WITH_WORD)))
    ours = ours[columns[1][ours].argsort(kind="stable")]
    called, at, state = [], list[float](), None
    for what, slot, key, amount in zip(*(column[ours].tolist() for column in columns), strict=True):
        if what == SPAWN:
            called.append((slot, key, Summons(list(on_arena(table, *at[-2:])) * 2 if at[1:] else [], state)))
            at, state = [], None
        elif what == _AT:
            at.append(amount)
        elif what == _WITH_STATE:
            state = table.text(key), list[int]()
        elif state:
            state[1].append(key)
    for slot, number, summons in called:
        yield table.team[slot], 1, (table.x[slot], table.y[slot]) * 2, table.kind_names[number], summons


def _arrivals(table: SpawnColumns) -> Iterator[Any]:
    has_calls = SPAWN in table.array("order_what")[: table.kept_orders]
    yield from (called := list(summoned(table, slice(table.kept_orders))) if has_calls else [])
    yield from _waves_due(table, max(table.vacancies - len(called), 0))


def _waves_due(table: SpawnColumns, room: int) -> Iterator[tuple[int, int, Any, str, Summons]]:
    """Those for whom the world has no room wait until it has, and the later times of their wave wait behind them."""
    rows, left_over, is_held_up = table.wave_rows().tolist(), [], False
    for row in rows:
        first, every, times, team, number, count, *area, squad, forms_anew = row
        done, left = divmod(table.tick - first, every)
        if left or not 0 <= done < times:
            continue
        coming = min(int(count), room)
        room, is_held_up = room - coming, is_held_up or coming < count
        if coming:
            yield int(team), coming, area, table.kind_names[int(number)], Summons([], None, int(squad), forms_anew > 0)
        if 0 < coming < count:
            left_over.append([table.tick + 1, 1, 1, team, number, count - coming, *row[6:]])
        elif coming < count:
            row[0] += 1
    if is_held_up:
        table.set_waves(left_over + [row for row in rows if _last_tick(*row[:3]) > table.tick])


SPAWNING = Mechanics(SpawnColumns, Spawning, arrivals=_arrivals)
