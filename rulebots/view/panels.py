"""The key guide, and the list of all the panels."""

from collections.abc import Iterator

from rulebots.frame.palette import FAINT, INK, WELL
from rulebots.view.controls import Controls
from rulebots.view.hero_panel import hero_or_inspector
from rulebots.view.inspector import WIDTH as INSPECTOR_WIDTH
from rulebots.view.keys import bindings_of
from rulebots.view.marks import GAP, WIDTH, Box, Mark, Panel, Text
from rulebots.view.menu_panel import menu_button, menu_card
from rulebots.view.messages import error, notes, verdict
from rulebots.view.scoreboard import clock, scoreboard
from rulebots.view.timeline import HEIGHT as TIMELINE_HEIGHT
from rulebots.view.timeline import timeline

MARGINS = GAP + INSPECTOR_WIDTH - 4, TIMELINE_HEIGHT + 10
"""The pixels that panels take on either side, and above and below."""
SMALLEST = 960, 540
"""The window that still has room for the arena between them."""


def key_guide(controls: Controls) -> Iterator[Mark]:
    if controls.page.id is not None and not controls.guide_open:
        return  # the inspector has its place
    bindings = [it for it in bindings_of(controls) if it.listed and (controls.guide_open or "H" in it.keys)]
    left = controls.camera.width - GAP - WIDTH
    pitch = min(max((controls.camera.height - 2 * GAP - 50) // len(bindings), 14), 25)
    yield Box(left, GAP, WIDTH, 20 + pitch * len(bindings))
    for row, binding in enumerate(bindings):
        middle, size = GAP + 10 + pitch // 2 + pitch * row, 10 if pitch > 20 else 8
        yield Box(left + 12, middle - pitch * 2 // 5, 74, pitch * 4 // 5, WELL, 4, 1)
        yield Text(binding.label, left + 49, middle, INK, size, "center")
        yield Text(binding.meaning, left + 96, middle, FAINT, size)


def systems(controls: Controls) -> Iterator[Mark]:
    return (mark for system in controls.systems for mark in system.panel())


def _when(menu_is_open: bool, *panels: Panel) -> Iterator[Panel]:
    def sometimes(panel: Panel) -> Panel:
        return lambda controls: panel(controls) if controls.menu.is_open == menu_is_open else ()

    return map(sometimes, panels)


PANELS: tuple[Panel, ...] = (
    *_when(
        False, verdict, scoreboard, clock, systems, hero_or_inspector, key_guide, timeline, menu_button, notes, error
    ),
    *_when(True, menu_card),
)
"""From back to front."""
