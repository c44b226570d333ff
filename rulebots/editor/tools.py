"""What the mouse does on an edited field. Points are in the arena's units."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from rulebots.core.errors import InputError
from rulebots.core.vec import Vec
from rulebots.editor import things
from rulebots.editor.build import Build
from rulebots.editor.data import Data, appended, got, put, tidy, unused
from rulebots.editor.draft import Draft
from rulebots.editor.ground import Grid, painted
from rulebots.editor.things import Thing
from rulebots.files.problems import Place
from rulebots.files.schema import DEFAULT_KIND

TOOLS = {
    "Select": "Click or drag a box to select. Drag to move. Shift adds",
    "Wall": "Drag to build walls, and right-drag to erase",
    "Slow ground": "Drag to paint slow ground, and right-drag to erase",
    "Erase": "Drag to clear walls and slow ground",
    "Fighter": "Click to place a fighter, or drag for a row",
    "Group": "Drag a box for a group to start in",
    "Route": "Click each stop of a patrol route. Right-click ends it",
    "Zone": "Drag a box that rules can name",
    "Place": "Click a point that rules can name",
}
TILE_OF = {"Wall": "#", "Slow ground": "~", "Erase": "."}


class Pointer(NamedTuple):
    at: Vec
    reach: float = 0.3
    """How near counts as on something."""
    shift: bool = False


class Tools:
    """From `press` to `release` is one step of undo."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.tool, self.team, self.kind, self.count, self.width = "Select", 0, DEFAULT_KIND, 12, 1
        self.route: str | None = None
        """The one that is being drawn."""
        self.band: list[float] | None = None
        """The box that is being dragged out."""
        self._chosen: list[Place] = []
        self._surveyed: tuple[Build, dict[Place, Thing]] | None = None
        self._follow: Callable[[Pointer], object] | None = None
        self._finish: Callable[[list[float]], object] | None = None

    @property
    def things(self) -> dict[Place, Thing]:
        if not self._surveyed or self._surveyed[0] is not self.draft.build:
            self._surveyed = self.draft.build, things.things_of(self.draft.build)
        return self._surveyed[1]

    @property
    def selection(self) -> list[Thing]:
        return [self.things[place] for place in self._chosen if place in self.things]

    @property
    def selected_kind(self) -> str | None:
        groups = [thing.place for thing in self.selection if thing.is_group]
        return got(self.draft.data, (*groups[0], "kind"), DEFAULT_KIND) if groups else None

    def select(self, *places: Place) -> None:
        self._chosen = [*dict.fromkeys(places)]

    def take_up(self, tool: str) -> None:
        self.tool, self.route = tool, None
        self.select(*self._chosen * (tool == "Select"))

    def next_team(self) -> None:
        self.team = (self.team + 1) % max(len(self.draft.build.scene.teams), 1)

    def put_down(self) -> bool:
        """One thing at a time. Returns whether there was any."""
        if self.route:
            self.route = None
        elif self.selection:
            self.select()
        elif self.tool != "Select":
            self.take_up("Select")
        else:
            return False
        return True

    def delete(self) -> None:
        if not self.selection:
            raise InputError("select something to delete first")
        self.draft.edit("deleting", things.without(self.draft.data, self.selection, [*self.things.values()]))
        self.select()

    def break_up(self) -> None:
        if not (group := next((thing for thing in self.selection if thing.is_group), None)):
            raise InputError("select a group to break up first")
        self.draft.edit("breaking up", things.broken_up(self.draft.data, group))
        self.select()

    def thing_at(self, pointer: Pointer) -> Thing | None:
        arena = tuple(self.draft.build.layout.arena.corners)  # a group that starts anywhere is not the whole field
        everything = [it._replace(box=(math.inf,) * 4) if it.box == arena and it.is_group else it for it in self._all]
        found = things.thing_at(everything, pointer.at, pointer.reach)
        return found and self.things[found.place]

    def snapped(self, pointer: Pointer, to_corner: bool = False) -> Vec:
        """The middle or a corner of a tile. With Shift, the nearest tenth."""
        grid, half = Grid.of(self.draft.build), np.divide(self.draft.build.layout.arena, 2)
        step = min(grid.tile, max(1, max(half) / 128))
        middle = 0.0 if to_corner else 0.5
        at = np.add((np.round((np.subtract(pointer.at, grid.corner)) / step - middle) + middle) * step, grid.corner)
        at, edge = np.round(pointer.at, 1) if pointer.shift else at, np.maximum(half - middle * step, 0)
        return Vec(*map(tidy, at.clip(-edge, edge)))

    # The mouse

    def press(self, pointer: Pointer, primary: bool = True) -> bool:
        """Returns whether it took the button."""
        if not primary and self.tool not in TILE_OF:
            return False
        self.draft.hold()
        if self.tool in TILE_OF:
            self._paint(pointer, TILE_OF[self.tool if primary else "Erase"])
        elif self.tool == "Select":
            self._pick_up(pointer)
        elif self.tool in ("Group", "Zone"):
            self._drag_out(pointer, self._add_group if self.tool == "Group" else self._add_zone, snaps=True)
        elif self.draft.build.layout.arena.holds(pointer.at):
            {"Fighter": self._add_fighters, "Route": self._add_stop, "Place": self._add_place}[self.tool](pointer)
        return True

    def drag(self, pointer: Pointer) -> None:
        if self._follow:
            self._follow(pointer)

    def release(self) -> None:
        band, finish = self.band, self._finish
        self.band = self._follow = self._finish = None
        try:
            if band and finish:
                finish(band)
        finally:
            self.draft.release()

    @property
    def _all(self) -> list[Thing]:
        return [*self.things.values()]

    def _paint(self, pointer: Pointer, tile: str) -> None:
        last = pointer.at

        def follow(pointer: Pointer) -> None:
            nonlocal last
            cells, last = [*Grid.of(self.draft.build).stroke(last, pointer.at, self.width)], pointer.at
            self.draft.edit("painting", painted(self.draft.build, cells, tile))

        self._follow = follow
        follow(pointer)

    def _pick_up(self, pointer: Pointer) -> None:
        for thing in self.selection if len(self.selection) == 1 and self.selection[0].has_corners else ():
            corners = things.corners_of(thing.box)
            if (near := np.hypot(*(corners - pointer.at).T)).min() < pointer.reach:
                return self._resize(thing, Vec(*corners[int(near.argmin()) - 2].tolist()))
        kept, found = self._chosen * pointer.shift, self.thing_at(pointer)
        if found is None:
            self.select(*kept)
            return self._drag_out(pointer, lambda box: self._select_in(box, kept), snaps=False)
        if pointer.shift and found.place in kept:
            return self.select(*(place for place in kept if place != found.place))
        if not {found.place, found.place[:2]} & {*self._chosen}:
            self.select(*(place for place in kept if place[:2] != found.place), found.place)
        return self._move(pointer)

    def _select_in(self, box: list[float], kept: list[Place]) -> None:
        self.select(*kept, *(thing.place for thing in things.things_in(self._all, box)))

    def _move(self, start: Pointer) -> None:
        data, held, arena = self.draft.data, self.selection, np.array(self.draft.build.layout.arena.corners)
        boxes, grid = np.array([thing.box for thing in held]), Grid.of(self.draft.build)
        least, most = arena[:2] - boxes[:, :2].min(axis=0), arena[2:] - boxes[:, 2:].max(axis=0)

        def follow(pointer: Pointer) -> None:
            step = 0.1 if pointer.shift else min(grid.tile, max(1, max(arena) / 128))
            by = (np.round(np.subtract(pointer.at, start.at) / step) * step).clip(least, most)
            with suppress(InputError):  # over a wall, it waits where it last had room
                self.draft.edit("moving", things.moved(data, held, Vec(*by.tolist())))

        self._follow = follow

    def _resize(self, thing: Thing, anchor: Vec) -> None:
        def follow(pointer: Pointer) -> None:
            if _has_area(box := _between(anchor, self.snapped(pointer, to_corner=True))):
                with suppress(InputError):
                    self.draft.edit("resizing", things.with_box(self.draft.data, thing, box))

        self._follow = follow

    def _drag_out(self, start: Pointer, finish: Callable[[list[float]], object], snaps: bool) -> None:
        def follow(pointer: Pointer) -> None:
            self.band = _between(*(self.snapped(it, to_corner=True) if snaps else it.at for it in (start, pointer)))

        self._follow, self._finish = follow, finish
        follow(start)

    def _add_fighters(self, start: Pointer) -> None:
        last = start.at

        def add(pointer: Pointer) -> None:
            at, taken = self.snapped(pointer), [it.box[:2] for it in self._all if it.is_group and it.is_point]
            if all(math.dist(at, other) > 0.6 for other in taken):
                self._add_spawn("placing", {"position": [*at]})

        def follow(pointer: Pointer) -> None:
            nonlocal last
            steps, origin, last = 1 + min(int((pointer.at - last).length), 64), last, pointer.at
            for step in range(1, steps + 1):
                with suppress(InputError):  # a row goes on behind a wall
                    add(pointer._replace(at=origin + (last - origin) * (step / steps)))

        self._follow = follow
        add(start)

    def _add_group(self, box: list[float]) -> None:
        self.select(self._add_spawn("adding a group", {"count": self.count, "area": _checked(box)}))

    def _add_spawn(self, deed: str, spawn: Data) -> Place:
        teams = self.draft.data.get("teams", [])
        data = put(self.draft.data, ("teams",), [*teams, *[{}] * (self.team + 1 - len(teams))])
        spawns: Place = ("teams", self.team, "spawn")
        self.draft.edit(
            deed, appended(data, spawns, ({} if self.kind == DEFAULT_KIND else {"kind": self.kind}) | spawn)
        )
        return (*spawns, len(got(self.draft.data, spawns)) - 1)

    def _add_zone(self, box: list[float]) -> None:
        self._add_named("zone", _checked(box))

    def _add_place(self, pointer: Pointer) -> None:
        self._add_named("place", [*self.snapped(pointer)])

    def _add_stop(self, pointer: Pointer) -> None:
        stop = [*self.snapped(pointer)]
        if self.route in self.draft.build.scene.routes:
            self.draft.edit("adding a stop", appended(self.draft.data, ("routes", str(self.route)), stop))
        else:
            self.route = self._add_named("route", [stop])

    def _add_named(self, what: str, value: object) -> str:
        layout = self.draft.build.layout
        place = f"{what}s", unused(what, {*layout.places, *layout.routes})
        self.draft.edit(f"adding a {what}", put(self.draft.data, place, value))
        self.select(place)
        return place[1]


def _between(one: Vec, other: Vec) -> list[float]:
    return [min(one.x, other.x), min(one.y, other.y), max(one.x, other.x), max(one.y, other.y)]


def _has_area(box: list[float]) -> bool:
    return box[0] < box[2] and box[1] < box[3]


def _checked(box: list[float]) -> list[float]:
    if not _has_area(box):
        raise InputError("hold the button down, and drag from one corner of the box to the other")
    return box
