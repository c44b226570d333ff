"""Drawing a battle into a file while somebody else plays it."""

from typing import BinaryIO

import arcade
from PIL import Image

from rulebots.frame.camera import Camera
from rulebots.frame.palette import ACTION_COLOURS, INK, rule_colour
from rulebots.view.controls import Controls
from rulebots.view.drawing.gif import GifWriter
from rulebots.view.panels.scoreboard import scoreboard
from rulebots.view.panels.system_cards import claim_of, system_cards
from rulebots.view.stage import Stage
from rulebots.view.widgets import GAP, WIDTH, Widget
from rulebots.workbench.battle import Battle
from rulebots.workbench.keyframes import LONGEST
from rulebots.world.world import World

_SIDE, _COLUMN = 720, GAP + WIDTH  # pixels of arena, and of panels to its left
_WIDEST = 1080
_FRAMES_A_SECOND, _REFRESH_MS = 20, 200
_LAST_FRAME_MS = 2000


def _column(controls: Controls) -> list[Widget]:
    """The scoreboard and the systems' cards, but for those that fill a side, which are there to play with."""
    panels = [(looks, it) for looks, it in controls.painter.panels() if it.side == "left" and not looks.sides]
    own = list(scoreboard(controls, claim_of(panel for _, panel in panels)))
    return [*own, *system_cards(controls, panels, own)]


class Recorder:
    """Call `observe` after every tick, then `finish`. It gives a GIF if `moving`, or else a PNG of the end."""

    def __init__(self, world: World, moving: bool) -> None:
        size = _COLUMN + min(max(round(_SIDE * world.width / world.height), _SIDE), _WIDEST), _SIDE
        self._window = window = arcade.Window(*size, visible=False, antialiasing=False)
        # A hidden window's own pixels are undefined.
        self._canvas = window.ctx.framebuffer(color_attachments=[window.ctx.texture(size)])
        self._stage = Stage(window.ctx, [_column])
        self._controls = Controls(
            Battle(world, live=False), camera := Camera(world.arena, *size, (_COLUMN // 2 + GAP, 0)), team=-1
        )
        self._controls.charts_open = True  # a system may close them for cards of its own, which are not recorded
        self._controls.drawings = "nobody"
        camera.x = -_COLUMN / 2 / camera.scale
        self._moving, self._ticks = moving, 0
        self._ticks_a_frame = max(self._controls.battle.ticks_a_second // _FRAMES_A_SECOND, 1)
        self._frame_ms = 1000 * self._ticks_a_frame // self._controls.battle.ticks_a_second
        self._gif: GifWriter | None = None

    def start(self, file: BinaryIO) -> None:
        self._file = file
        if self._moving:
            battle, first = self._controls.battle, self._picture(refresh=True)
            teams = battle.world.art.team_colours[: max(len(battle.world.survivors()), len(battle.world.team_names))]
            rules = map(rule_colour, range(len(battle.bench.history.names)))
            self._gif = GifWriter(file, first, dict.fromkeys([*teams, INK, *ACTION_COLOURS, *rules]))
            self._gif.add(first, self._frame_ms)

    def observe(self) -> None:
        battle = self._controls.battle
        battle.observe()
        battle.bench.history.record()
        battle.bench.history.drop_before(battle.world.tick - LONGEST)
        self._ticks += 1
        frame, between = divmod(self._ticks, self._ticks_a_frame)
        if self._gif and not between:
            self._gif.add(self._picture(frame * self._frame_ms % _REFRESH_MS == 0), self._frame_ms)

    def finish(self) -> None:
        last = self._picture(refresh=True)
        if self._gif:
            self._gif.add(last, _LAST_FRAME_MS)
            self._gif.finish()
        else:
            last.save(self._file, "PNG")

    def close(self) -> None:
        self._controls.battle.close()
        self._window.close()

    def _picture(self, refresh: bool) -> Image.Image:
        with self._canvas.activate():
            self._stage.draw(self._controls, refresh)
        self._window.ctx.gc()  # which a window does as it flips
        return Image.frombytes("RGB", self._canvas.size, self._canvas.read(components=4), "raw", "RGBX", 0, -1)
