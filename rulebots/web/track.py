"""The fighters of one arena over a short run of ticks. `client/replay/track.js` reads it."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from rulebots.core.rule import is_passive, name_of
from rulebots.engine.fields import NOBODY
from rulebots.frame import Fighters
from rulebots.frame.shapes import Array
from rulebots.web.changes import changes, quantised
from rulebots.web.packing import Plain
from rulebots.world.world import World

STRIDE = 8
"""Ticks between the places that are stored whole. Those between are stored as how far they are off the line."""
_PLACE = 40  # steps a unit, so that a place is off by 0.018 at most
_CROWD, _TURNS_EVERY = 200, 4  # in a crowd, facings are read less often
_LONG_AGO = 600  # ticks, after which nothing is drawn differently
_STAMPS = ("hurt_at", "struck_at", "born", "died_at")
_COLUMNS = (
    *("x", "y", "present", "team", "kind", "health", "rules", "choice", "enemy", "attacker", "level", "experience"),
    *_STAMPS,
)
_FAMILIES = ("stats", "memory", "recalled", "effect_until")
_SCALES = {"health": 100, "facing": 64 / math.tau, "opacity": 16}
_FINE = 10_000  # for stats and memories

RuleLists = dict[tuple[tuple[str, bool], ...], int]
"""A number for each list of rules in a recording. A rule is its name, and whether it is passive."""


@dataclass
class _Column:
    """It is copied only on ticks that have changed it."""

    view: memoryview
    ticks: list[int] = field(default_factory=list)
    copies: list[bytes] = field(default_factory=list)


@dataclass
class _Run:
    """Ticks in which the table has the same rows and columns."""

    first: int
    layout: tuple[object, ...]
    ids: bytes
    lists: Array
    columns: dict[str, _Column]


class Track:
    def __init__(self, part: World, lists: RuleLists) -> None:
        self._part, self._lists = part, lists
        self._numbers: list[int] = []
        self._batches: object = None
        self._runs: list[_Run] = []
        self._clock: list[int] = []
        self._posed: dict[str, Array] = {}

    def take(self, posed: Fighters | None) -> None:
        """Add a tick. `posed` is how looks would have them drawn, if otherwise than they are."""
        table, batches, tick = self._part.table, self._part.runner.batches, len(self._clock)
        layout = id(table.chores), table.relinked, table.count, id(batches), len(batches), posed is None
        run = self._runs[-1] if self._runs else None
        if not (run and run.layout == layout and run.ids.startswith(table.array("id").data)):
            self._runs.append(run := self._begin(tick, layout, posed is not None))
        if posed is not None:
            rows = table.array("id").searchsorted(posed.id).clip(0, table.count - 1)
            for name in ("x", "y", "opacity"):
                self._posed[name][rows] = getattr(posed, name)
            self._posed["facing"][rows] = np.arctan2(posed.face_y, posed.face_x)
        elif tick == run.first or table.count < _CROWD or tick % _TURNS_EVERY == 0:
            np.arctan2(table.array("face_y"), table.array("face_x"), out=self._posed["facing"], dtype=np.float32)
        for column in run.columns.values():
            if tick == run.first or not column.copies[-1].startswith(column.view):  # unlike `==`, this copies nothing
                column.ticks.append(tick)
                column.copies.append(column.view.tobytes())
        self._clock.append(table.tick)

    def plain(self) -> Plain:
        """It has a column for everyone who is in any of its ticks."""
        ids = np.unique(np.frombuffer(b"".join(run.ids for run in self._runs), np.int64))
        places = [ids.searchsorted(np.frombuffer(run.ids, np.int64)) for run in self._runs]
        columns, paths = [], {}
        for name in dict.fromkeys(name for run in self._runs for name in run.columns):
            ticks, rows = self._grid(name, places, len(ids))
            if name in ("x", "y"):
                paths[name] = _path(rows, ticks, len(self._clock))
            else:
                scale = _SCALES.get(name, _FINE) if rows.dtype.kind == "f" else 1
                if name == "health":  # the barely living must not pass for dead
                    rows = np.ceil(rows * scale - 1e-9 * (rows > 1)) / scale
                columns.append((name, changes(quantised(rows, scale), ticks, scale)))
        clock = np.array(self._clock, np.float64)
        return {"ids": ids.astype(np.float64), "clock": clock, "stride": STRIDE, "columns": columns, **paths}

    def clear(self) -> None:
        self._runs, self._clock = [], []

    def _begin(self, tick: int, layout: tuple[object, ...], is_posed: bool) -> _Run:
        table, batches = self._part.table, self._part.runner.batches
        if batches is not self._batches:
            self._batches, self._numbers = batches, []
        for batch in batches[len(self._numbers) :]:
            rules = tuple((name_of(rule), is_passive(rule)) for rule in batch.rules)
            self._numbers.append(self._lists.setdefault(rules, len(self._lists)))
        self._posed = {"facing": np.zeros(table.count, np.float32)}
        if is_posed:
            self._posed |= {name: table.array(name).copy() for name in ("x", "y")} | {"opacity": np.ones(table.count)}
        names = [name for name in _COLUMNS if name in table.declared]
        names += [f"{family}.{name}" for family in _FAMILIES for name in getattr(table, family)]
        arrays = {name: table.array(name) for name in names} | self._posed
        columns = {name: _Column(array.data) for name, array in arrays.items()}
        return _Run(tick, layout, table.array("id").tobytes(), np.array([*self._numbers, 0]), columns)

    def _grid(self, name: str, places: list[Array], width: int) -> tuple[Array, Array]:
        """The ticks on which a column changed, and its rows from then on. The absent have their nearest value."""
        sort = next(run.columns[name].view.format for run in self._runs if name in run.columns)
        declared: Any = self._part.table.fields.get(name.removeprefix("stats.").partition(".")[0])
        ticks, blocks = [], []
        for run, place in zip(self._runs, places, strict=True):
            if column := run.columns.get(name):
                block = np.frombuffer(b"".join(column.copies), sort).reshape(len(column.copies), len(place))
            else:
                block = np.full((1, len(place)), declared.blank if declared else name == "opacity", sort)
            if name == "rules":
                block = run.lists.take(block, mode="clip")
            elif declared and declared.refers:
                block = np.append(place, NOBODY)[block]
            elif name in _STAMPS or name.startswith("effect_until."):
                block = block.clip(self._clock[0] - _LONG_AGO)
            ticks += column.ticks if column else [run.first]
            blocks.append(block)
        if len(blocks) == 1:
            return np.array(ticks), blocks[0]
        rows, top = np.zeros((len(ticks), width), blocks[0].dtype), 0
        latest = np.zeros(width, rows.dtype)
        for block, place in zip(blocks[::-1], places[::-1], strict=True) if name != "present" else ():
            latest[place] = block[0]
        for block, place in zip(blocks, places, strict=True):
            own, top = rows[top : top + len(block)], top + len(block)
            own[:] = 0 if name == "present" else latest
            own[:, place] = block
            latest = own[-1]
        return np.array(ticks), rows


def _path(rows: Array, ticks: Array, length: int) -> Plain:
    """One axis of everyone's place. Whoever walks straight is never off the line, which costs nothing."""
    every = np.arange(length)
    if len(ticks) < length:
        rows = rows[ticks.searchsorted(every, "right") - 1]
    knot_ticks = np.append(every[:-1:STRIDE], length - 1)
    knots = np.rint(rows[knot_ticks] * (2 * _PLACE))
    shares = np.column_stack([np.interp(every, knot_ticks, one) for one in np.eye(len(knot_ticks))])
    off = rows * _PLACE
    off -= (shares / 2) @ knots
    np.rint(off, out=off)
    return {
        "knots": changes(knots.astype(np.int64), scale=2 * _PLACE),
        "off": changes(off.astype(np.int32), None, _PLACE),
    }
