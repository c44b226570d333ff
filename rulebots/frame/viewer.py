"""Whoever is looking at a world: what they see and point at, and what a system's looks may ask of them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from rulebots.combat.character import Character
from rulebots.core.vec import Vec
from rulebots.engine.handle import DT
from rulebots.frame.camera import Camera
from rulebots.frame.drawn import Whose
from rulebots.frame.fighters import FighterCopy, Fighters
from rulebots.frame.rows import Side
from rulebots.frame.rule_numbers import RuleNumbers
from rulebots.frame.shapes import Array

_PICK_UNITS, _PICK_PIXELS = 0.55, 7  # a click this near a fighter, by either measure, is a click on it


class Viewer:
    """This one sees the whole arena in full detail, and changes the world directly. A window has its own."""

    draws_shots = True
    """False for one that draws arrows and grenades in its own way."""
    draws_drawings = True
    """Likewise for what rules drew, which is then only in a frame's `drawn`."""
    is_live = False
    """Whether somebody is watching as it draws, so that what is slow to work out may come in a later frame."""

    def __init__(self, world: Any, camera: Camera | None = None) -> None:
        self.world = world
        self.camera = camera or Camera.close_on(world.arena)
        self.rule_numbers = RuleNumbers(world)
        self.pointer: tuple[float, float] | None = None
        """The mouse's pixel."""
        self.shift = False
        self.team = 0
        """Whose fighter a click places."""
        self.drawings: Whose = "selected"
        """Whose rules' drawings are shown, from the next tick on."""
        self._selected_id: int | None = None

    @property
    def pixel(self) -> float:
        """In units, for what should be the same size at any zoom."""
        return 1 / self.camera.scale

    @property
    def aim(self) -> Vec | None:
        """The point of the arena under the mouse, unless a panel is in the way."""
        return self.pointer and Vec(*self.camera.to_world(*self.pointer))

    @property
    def selected_id(self) -> int | None:
        """It stays while its fighter is gone, since a rewind may bring it back."""
        return self._selected_id

    @property
    def selected(self) -> Character | None:
        me: Character | None = None if self.selected_id is None else self.world.characters.get(self.selected_id)
        return me

    @property
    def paused(self) -> bool:
        return False

    @property
    def behind(self) -> float:
        """How far back it looks from the latest tick, from 0 to 1, so that what moves glides between two."""
        return 0.0

    def place_of(self, me: Character) -> Vec:
        """Where a fighter is drawn."""
        return me.position - me.velocity * (DT * self.behind)

    def places_of(self, rows: Array) -> Array:
        """Likewise, for some rows of the table."""
        column, seconds = self.world.table.array, DT * self.behind
        return np.column_stack([column(axis)[rows] - column(f"velocity_{axis}")[rows] * seconds for axis in "xy"])

    @property
    def mouse_is_taken(self) -> bool:
        """Whether one of the viewer's own tools has it."""
        return False

    def select(self, id: int | None) -> None:
        self._selected_id = id

    def fighters(self) -> Fighters:
        return FighterCopy(self.world.table, self.rule_numbers.grid()).read()

    def fighter_at(self, at: tuple[float, float]) -> int | None:
        """The id of whoever is at a point of the arena, the living first."""
        fighters = self.fighters()
        distance = np.hypot(fighters.x - at[0], fighters.y - at[1])
        near = np.flatnonzero(distance < max(_PICK_UNITS, _PICK_PIXELS * self.pixel))
        row = min(near, key=lambda row: (fighters.health[row] <= 0, distance[row]), default=None)
        return None if row is None else int(fighters.id[row])

    def change(self, change: Any) -> None:
        """Have `change.apply(world)` called. A window logs it for rewind, and shows a refusal as a notice."""
        change.apply(self.world)

    @contextmanager
    def editing(self) -> Iterator[None]:
        """For altering the world within a tick, which a rewind undoes whole. A window shows what goes wrong."""
        yield

    def play_tick(self) -> None:
        """For looks that set the pace."""
        self.world.step()

    def tell(self, notice: str | None) -> None:
        """Show a passing notice, or with None take it down."""

    def warn(self, problem: str) -> None:
        """Say what cannot be shown as it should be. The battle goes on."""
        print(problem, file=sys.stderr)
        self.tell(problem)

    def fail(self, error: Exception) -> None:
        """Called when looks raise. A window pauses and shows the error."""
        raise error

    def make_way(self, side: Side) -> None:
        """Close the viewer's own cards on one side, so that a system's can be seen there."""

    def free_mouse(self) -> None:
        """Put down any tool of the viewer's own."""
