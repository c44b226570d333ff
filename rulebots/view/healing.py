"""A green cross over those whose health has just risen. The world keeps no record of that, so frames are compared."""

import numpy as np

from rulebots.engine.columns import Array
from rulebots.frame.palette import ACCENT, NIGHT
from rulebots.view.controls import Controls
from rulebots.view.fighters import DOTS_BELOW
from rulebots.view.strokes import Pen, strokes
from rulebots.world.world import World

SHOWN_FOR = 30  # ticks


class Healed:
    def __init__(self) -> None:
        self._tick = 0
        self._ids: Array = np.empty(0, np.int64)  # of the wounded, and of those still shown
        self._shares: Array = np.empty(0)  # of full health, which a new level leaves as it is
        self._since: Array = np.empty(0, np.int64)

    def look(self, world: World) -> tuple[Array, Array]:
        """The rows of those healed of late, and how many ticks ago."""
        column, tick = world.table.array, world.table.tick
        ids, shares = column("id"), column("health") / column("max_health")
        since = np.full(len(ids), tick - SHOWN_FOR)
        if len(ids) and 0 <= tick - self._tick <= SHOWN_FOR:  # not across a seek
            rows = np.minimum(ids.searchsorted(self._ids), len(ids) - 1)
            anew = (shares[rows] > self._shares + 1e-9) & (tick - self._since >= SHOWN_FOR)
            here = (ids[rows] == self._ids) & (shares[rows] > 0)
            since[rows[here]] = np.where(anew, tick, self._since)[here]
        shown = (since > tick - SHOWN_FOR) & (since <= tick)
        kept = shown | (shares < 1)
        self._tick, self._ids, self._shares, self._since = tick, ids[kept], shares[kept], since[kept]
        return np.flatnonzero(shown), tick - since[shown]


class HealingLayer:
    def __init__(self, pen: Pen) -> None:
        self._pen, self._healed = pen, Healed()

    def draw(self, controls: Controls) -> None:
        if controls.camera.scale < DOTS_BELOW or controls.battle.pacer:  # whose ticks are no measure of time
            return
        rows, ages = self._healed.look(controls.battle.world)
        if len(rows):
            column, risen = controls.battle.world.table.array, ages / SHOWN_FOR
            at = np.column_stack([column("x")[rows] + 0.25, column("y")[rows] + 0.2 + 0.7 * risen])
            inks = ((0.085, NIGHT), (0.055, ACCENT))
            arms = [strokes(at - arm, at + arm, *ink, 1 - risen**3) for ink in inks for arm in 0.14 * np.eye(2)]
            self._pen.draw(controls.camera, arms)
