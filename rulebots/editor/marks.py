"""What the set-up shows over the field: groups' boxes, zones, routes, the selection and the tool in hand."""

from collections.abc import Iterator, Sequence

import numpy as np

from rulebots.core.vec import Vec
from rulebots.editor.ground import Grid
from rulebots.editor.things import Thing, corners_of
from rulebots.editor.tools import TILE_OF, TOOLS, Pointer, Tools
from rulebots.files.schema import Spawn
from rulebots.frame import Circle, Line, Looks, Polygon, Text, Viewer, team_colour
from rulebots.frame.palette import ACCENT, FROST, INK, NIGHT, NOTICE, Colour
from rulebots.frame.shapes import Shape

_REACH = 9  # pixels
_MOST_RINGS = 2000


class Marks(Looks):
    def __init__(self, viewer: Viewer, tools: Tools) -> None:
        super().__init__(viewer, "editor")
        self._tools = tools

    def pointer_at(self, x: float, y: float) -> Pointer:
        """For a pixel."""
        viewer = self.viewer
        return Pointer(Vec(*viewer.camera.to_world(x, y)), _REACH * viewer.pixel, viewer.shift)

    def hint(self) -> str:
        return TOOLS[self._tools.tool]

    def below(self) -> Iterator[Shape]:
        for thing in self._tools.things.values():
            if thing.place[0] == "zones":
                yield from self._box(thing.box, NOTICE, 0.07, dashed=True)
            elif thing.place[0] == "routes" and len(thing.place) == 2:
                yield from self._route(thing)
            elif thing.is_group and not thing.is_point and thing.box != tuple(self.world.arena.corners):
                yield from self._box(thing.box, self._colour(thing), 0.1, dashed=self._is_late(thing))

    def above(self) -> Iterator[Shape]:
        tools, pixel, aim = self._tools, self.viewer.pixel, self.viewer.aim
        yield from self._names()
        if selection := tools.selection:
            points = np.concatenate([it.points for it in selection if not it.has_corners] or [np.empty((0, 2))])
            yield Circle(points[:_MOST_RINGS], max(0.62, 7 * pixel), INK, rim=1.6 * pixel)
        for thing in (thing for thing in selection if thing.has_corners):
            yield from self._box(thing.box, INK, 0.04)
            if len(selection) == 1:
                yield Circle(corners_of(thing.box), 5.5 * pixel, NIGHT)
                yield Circle(corners_of(thing.box), 4 * pixel, INK)
        if tools.band:
            colour = {"Group": team_colour(tools.team, self.world), "Zone": NOTICE}.get(tools.tool, ACCENT)
            yield from self._box(tools.band, colour, 0.14)
        elif aim is not None and self.world.arena.holds(aim):
            yield from self._cursor(Pointer(aim, _REACH * pixel, self.viewer.shift))

    def _cursor(self, pointer: Pointer) -> Iterator[Shape]:
        tools, pixel = self._tools, self.viewer.pixel
        if tools.tool in TILE_OF:
            grid = Grid.of(tools.draft.build)
            corners = np.multiply(grid.under_brush(pointer.at, tools.width), grid.tile) + grid.corner
            yield from self._box(corners.ravel().tolist(), INK, 0.18)
        elif tools.tool in ("Group", "Zone"):
            yield Circle(tools.snapped(pointer, to_corner=True), 3 * pixel, INK)
        elif tools.tool != "Select":
            colour = {"Fighter": team_colour(tools.team, self.world), "Route": FROST}.get(tools.tool, NOTICE)
            yield Circle(at := tools.snapped(pointer), max(0.42, 5 * pixel), colour, 0.55)
            if stops := tools.draft.build.scene.routes.get(tools.route or ""):
                yield Line(stops[-1], at, pixel, FROST, 0.6, dash=8 * pixel)

    def _box(self, box: Sequence[float], colour: Colour, fill: float, dashed: bool = False) -> Iterator[Shape]:
        corners, pixel = corners_of(box), self.viewer.pixel
        if box[0] < box[2] and box[1] < box[3]:
            yield Polygon(corners, colour, fill)
        yield Line(corners, np.roll(corners, -1, axis=0), 0.8 * pixel, colour, 0.85, dash=10 * pixel * dashed)

    def _route(self, route: Thing) -> Iterator[Shape]:
        stops, pixel = route.points, self.viewer.pixel
        yield Line(stops[:-1], stops[1:], 1.3 * pixel, FROST, 0.8)
        yield Line(stops[-1], stops[0], pixel, FROST, 0.4, dash=8 * pixel)
        ways = np.diff(stops, axis=0) @ (1, 1j)
        tips, back = (stops[:-1] + stops[1:]) @ (0.5, 0.5j), -7 * pixel * ways / np.maximum(abs(ways), 1e-9)
        for barb in (tips + back * np.exp(0.6j), tips + back * np.exp(-0.6j)):
            yield Line(np.c_[tips.real, tips.imag], np.c_[barb.real, barb.imag], 1.2 * pixel, FROST, 0.9)
        yield Circle(stops, 5.5 * pixel, FROST)
        yield Circle(stops[1:], 3 * pixel, NIGHT)

    def _names(self) -> Iterator[Text]:
        pixel = self.viewer.pixel
        for thing in self._tools.things.values():
            if thing.place[0] == "routes" and thing.place[2:] == (0,):
                yield Text(thing.place[1], (thing.box[0], thing.box[1] + 15 * pixel), FROST, 9)
            elif thing.is_group and (self._is_late(thing) or not thing.is_point):
                spawn = self._spawn(thing)
                words = f"{spawn.kind} \N{MULTIPLICATION SIGN} {spawn.count:,}" + f" at {spawn.at:g} s" * (spawn.at > 0)
                words += f", {spawn.times} waves" * (spawn.times > 1)
                yield Text(words, ((thing.box[0] + thing.box[2]) / 2, thing.box[3] + 9 * pixel), INK, 9)

    def _spawn(self, group: Thing) -> Spawn:
        return self._tools.draft.build.scene.teams[int(group.place[1])].spawn[int(group.place[3])]

    def _is_late(self, group: Thing) -> bool:
        return self._spawn(group).at > 0

    def _colour(self, group: Thing) -> Colour:
        return team_colour(int(group.place[1]), self.world)
