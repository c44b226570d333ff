"""The bar that rewinds. It lies below the fitted arena."""

from collections.abc import Iterator

from rulebots.frame.palette import ACCENT, FAINT, INK, NOTICE, WELL
from rulebots.view.controls import Controls
from rulebots.view.widgets import GAP, WIDTH, Box, Button, Text, Widget
from rulebots.workbench.changes import Edit

HEIGHT = 30
_WIDEST = 600


def timeline(controls: Controls) -> Iterator[Widget]:
    battle, camera = controls.battle, controls.camera
    start, end, tick = battle.bench.start, battle.bench.end, battle.world.tick
    width = min(max(camera.width - 2 * (WIDTH + 2 * GAP), 240), _WIDEST)
    left, top = (camera.width - width) // 2, camera.height - HEIGHT - 6
    middle, track, length = top + HEIGHT // 2, left + 46, width - 186

    def x_of(tick: int) -> int:
        return track + round(length * (tick - start) / (end - start) if end > start else 0)

    yield Box(left, top, width, HEIGHT, radius=14)
    if battle.paused:
        yield Text("►", left + 21, middle, NOTICE, 11, "center")
    else:
        yield from (Box(left + x, middle - 6, 3, 12, INK, 0, 1) for x in (16, 22))
    yield Button(left, top, 36, HEIGHT, battle.toggle_pause)

    yield Box(track, middle - 2, length, 4, WELL, 0, 1)
    yield Box(track, middle - 2, x_of(tick) - track, 4, ACCENT, 0, 2)
    changes = {(x_of(at), isinstance(change, Edit)) for at, change in battle.bench.log if at >= start}
    yield from (Box(x, middle - 9, 2, 5, NOTICE if edit else FAINT, 0, 1 + edit) for x, edit in changes)
    yield Box(x_of(tick) - 7, middle - 7, 14, 14, INK, 7, 3)

    def slide(share: float) -> None:
        battle.seek(start + round((share * (length + 16) - 8) / length * (end - start)))

    yield Button(track - 8, top, length + 16, HEIGHT, slide=slide)  # with room for the knob at either end
    yield Text(f"Tick {tick:,}", track + length + 16, middle, INK, 10, room=80)
    yield Text(f"{round(battle.speed, 2):g}\N{MULTIPLICATION SIGN}", left + width - 12, middle, FAINT, 10, "right")
