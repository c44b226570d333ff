"""How one location looks. It is worked out once, for all who see it."""

import logging
import zlib
from dataclasses import replace

import numpy as np

from rulebots.combat.projectiles import WIDTH
from rulebots.core.errors import describe
from rulebots.core.vec import Vec
from rulebots.frame import Fighters, Floor, Frame, Layer, Line, Looks, Painter, Viewer
from rulebots.regions.looks.world_map import rgb
from rulebots.server import records
from rulebots.server.land import Land
from rulebots.server.records import Things
from rulebots.web.packing import pack
from rulebots.web.plain import FrameSender

_REPAINT = 30  # ticks from one look at the scenery to the next
_FADED = 0.3  # the opacity at which a client is left to fade a body out


class _Onlooker(Viewer):
    draws_shots = False  # a client moves them between two frames
    is_live = True
    _has_failed = False

    def fail(self, error: Exception) -> None:
        """A mistake in some looks is not worth everybody's game."""
        if not self._has_failed:
            self._has_failed = True
            logging.getLogger(__name__).error("Part of the world is not drawn.\n%s", describe(error))


class _Country(Looks):
    country: Floor

    def floor(self) -> Floor:
        return self.country


class Outlook:
    fighters: Things
    shots: Things
    marks: Things
    """The lines and circles that change with every tick."""

    def __init__(self, land: Land, location: int) -> None:
        self._location, self._centre, self._part = location, land.centre_of(location), land.world.parts[location]
        self._part.art, self._part.team_names = land.world.art, land.world.team_names
        viewer = _Onlooker(self._part)
        self.painter = Painter(viewer, country := _Country(viewer, "country"))
        country.country = _floor(land, location)
        self.painter.tell(lambda looks: looks.open())
        self.scenery: list[bytes] = []
        """A message for each of its other layers. It is a new list whenever one has changed."""
        self._kept: dict[object, bytes] = {}
        self._repainted = -_REPAINT

    def look(self, now: int) -> None:
        frame, table, centre = self.painter.frame(), self._part.table, self._centre
        them = frame.fighters
        if len(frame.fallen.id):
            them = Fighters.joined([them, frame.fallen.only(frame.fallen.opacity > _FADED)])
        self.fighters = records.fighters(them, frame.tick, centre)
        flying = table.array("shots")[: WIDTH * table.shot_count] if "projectiles" in table.awake else np.zeros(0)
        self.shots = records.shots(flying.reshape(-1, WIDTH), centre)
        loose = [layer for layer in frame.layers if layer.version is None]
        lines = [(it.rows, layer.depth == "above") for layer in loose for it in layer.shapes if isinstance(it, Line)]
        rows = np.concatenate([np.zeros((0, len(Line.COLUMNS)), np.float32), *(rows for rows, _ in lines)])
        self.marks = records.marks(rows, np.repeat([it for _, it in lines], [len(it) for it, _ in lines]), centre)
        if now - self._repainted >= _REPAINT:
            self._repainted = now
            self._repaint(frame)

    def _repaint(self, frame: Frame) -> None:
        layers = [layer if layer.version is not None else _without_lines(layer) for layer in frame.layers]
        layers, scenery = [layer for layer in layers if layer.shapes], []
        kept: dict[object, bytes] = {}
        for place, layer in enumerate(layers):
            if layer.version is None or (message := self._kept.get((place, len(layers), layer.version))) is None:
                plain = FrameSender().plain(replace(frame, layers=(layer,)), fighters=False)
                if place:  # the first says what the kinds and teams look like
                    plain = {key: plain[key] for key in ("layers", "pictures") if key in plain}
                zipped = np.frombuffer(zlib.compress(pack(plain)), np.uint8)
                where = {"location": self._location, "place": place, "of": len(layers)}
                message = pack({"type": "scenery", **where, "zipped": zipped})
            kept[place, len(layers), layer.version] = message
            scenery.append(message)
        self._kept = kept
        if scenery != self.scenery:
            self.scenery = scenery


def _without_lines(layer: Layer) -> Layer:
    return layer._replace(shapes=tuple(shape for shape in layer.shapes if not isinstance(shape, Line)))


def _floor(land: Land, location: int) -> Floor:
    """At the server's edge, it fades into the neighbour's biome."""
    grid, id, centre = land.config.grid, land.server.id, land.centre_of(location)

    def beyond(across: float) -> int:
        return int(np.sign(across)) if abs(across) > land.half else 0

    places = [(centre.x + right * land.size, centre.y + up * land.size) for up in (-1, 0, 1) for right in (-1, 0, 1)]
    around = [land.settings.biome(grid.biomes[grid.beside(id, beyond(x), beyond(y))]) for x, y in places]
    row, column = divmod(id, grid.columns)
    return Floor(
        around[4].obstacles,
        colours=tuple(rgb(biome.floor_colour) for biome in around),
        wall_colour=rgb(around[4].wall_colour),
        slow_colour=rgb(around[4].slow_colour),
        origin=centre + Vec(column, -row) * 2 * land.half,
    )
