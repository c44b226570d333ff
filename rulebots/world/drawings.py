"""What rules drew in the last tick, gathered from every thread."""

import functools
import weakref
from typing import NamedTuple

import numpy as np

from rulebots.combat import drawing as cell
from rulebots.combat.drawing import COUNT, LETTERS, TICK, WIDTH, DrawingColumns
from rulebots.core.errors import InputError
from rulebots.engine.columns import Array
from rulebots.engine.threads import Threads
from rulebots.frame.drawn import NOTHING_DRAWN, Drawn
from rulebots.frame.palette import NEUTRAL, Colour
from rulebots.world.colours import read_colour

_FAR = 1e7


class Strokes(NamedTuple):
    """One thread's."""

    tick: int
    rows: Array
    letters: str


class Drawings:
    def __init__(self, table: DrawingColumns, threads: Threads) -> None:
        self._table, self._threads = table, threads
        self._viewers: weakref.WeakSet[object] = weakref.WeakSet()
        self._restored: tuple[Strokes, ...] = ()
        self.problem: str | None = None
        """About the first colour that could not be read."""

    def show_to(self, viewer: object, looks: bool) -> None:
        """Rules draw only while some viewer looks."""
        (self._viewers.add if looks else self._viewers.discard)(viewer)
        self._table.is_looked_at = bool(self._viewers)

    def capture(self) -> tuple[Strokes, ...]:
        """Those of a tick that is partly played, or else those of the last."""
        if not (self._table.stroke_room or self._restored):
            return ()
        lanes = zip(*map(self._threads.copies_of, ("drawn", "strokes", "letters")), strict=True)
        found = [*self._restored, *(_read(*lane) for lane in lanes if lane[0][COUNT])]
        latest = max([self._table.tick - 1, *(it.tick for it in found)])
        return tuple(it for it in found if it.tick == latest)

    def restore(self, strokes: tuple[Strokes, ...]) -> None:
        self._restored = strokes
        for drawn in self._threads.copies_of("drawn"):
            drawn[:] = 0

    def drawn(self, team_colours: tuple[Colour, ...], only: int | None = None) -> Drawn:
        """Everyone's, or `only` that of one id."""
        if not (found := self.capture()):
            return NOTHING_DRAWN
        rows, letters = np.concatenate([it.rows for it in found]), "".join(it.letters for it in found)
        offsets = np.cumsum([0, *(len(it.letters) for it in found[:-1])])
        rows[:, cell.START :] += np.repeat(offsets, [len(it.rows) for it in found])[:, None]
        rows = rows if only is None else rows[rows[:, cell.ID] == only]
        rows = rows[rows[:, cell.ID].argsort(kind="stable")]
        sort, spans = rows[:, cell.SORT].astype(int), rows[:, cell.START :].astype(int)
        pale = (2 * np.array([NEUTRAL, *team_colours])[rows[:, cell.TEAM].astype(int) + 1] + 255) // 3
        colours = np.where(rows[:, [cell.RED]] < 0, pale, rows[:, cell.RED : cell.START].clip(0, 255)).astype(np.uint8)
        if len(named := np.flatnonzero(spans[:, 2] > spans[:, 1])):
            names = [letters[start:end] for start, end in spans[named, 1:].tolist()]
            known = {name: self._colour(name) for name in dict.fromkeys(names)}
            colours[named] = [known[name] for name in names]
        x, y, end_x, end_y = rows[:, cell.X : cell.RED].clip(-_FAR, _FAR).T
        to_x, to_y = np.where(sort == cell.LINE, (end_x, end_y), (x, y))
        words = tuple([letters[start:end] for start, end in spans[:, :2].tolist()])
        radius = end_x.clip(0) * (sort == cell.CIRCLE)
        return Drawn(rows[:, cell.ID].astype(np.int64), sort, x, y, to_x, to_y, radius, colours, words)

    def _colour(self, name: str) -> Colour:
        try:
            return _named(name)
        except InputError as error:
            self.problem = self.problem or f"me.draw: {error}"
            return NEUTRAL


_named = functools.lru_cache(256)(read_colour)


def _read(drawn: Array, strokes: Array, letters: Array) -> Strokes:
    text = letters[: drawn[LETTERS]].astype("<u4").tobytes().decode("utf-32-le", "replace")
    return Strokes(int(drawn[TICK]), strokes[: drawn[COUNT] * WIDTH].reshape(-1, WIDTH).copy(), text)
