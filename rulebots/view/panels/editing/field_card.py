"""The left column of the set-up: the tools, what is selected, the teams and the scene."""

from collections.abc import Iterator
from functools import partial

from rulebots.editor import field_knobs
from rulebots.editor.tools import TOOLS
from rulebots.frame.palette import ACCENT, FAINT, FROST, INK, LIT, NOTICE, PAPER, Colour, team_colour
from rulebots.view.controls import Controls
from rulebots.view.input.editor_keys import ADD_TEAM, BREAK_UP, DELETE, REMOVE_TEAM
from rulebots.view.panels.editing.file_card import HEIGHT as FILE_HEIGHT
from rulebots.view.panels.editing.forms import buttons, knob_row
from rulebots.view.panels.strips import heading, scrolling
from rulebots.view.widgets import GAP, WIDTH, Box, Button, Strip, Text, Widget

_PAD = 14
_ACROSS = WIDTH - 2 * _PAD
_TILE, _TEAM = 46, 24
_HEADER = 12 + 3 * _TILE
_STONE, _WATER = (170, 164, 148), (60, 140, 150)
# Each is boxes on a patch of 20 by 16: left, top, width, height and radius. No colour is the team's.
_ICONS: dict[str, tuple[Colour | None, list[tuple[int, int, int, int, int]]]] = {
    "Select": (INK, [(x, y, 4, 2, 0) for x in (2, 8, 14) for y in (0, 14)] + [(x, 6, 2, 4, 0) for x in (2, 16)]),
    "Wall": (
        _STONE,
        [*((x, y, 9, 4, 0) for x in (0, 11) for y in (0, 12)), (0, 6, 4, 4, 0), (6, 6, 8, 4, 0), (16, 6, 4, 4, 0)],
    ),
    "Slow ground": (_WATER, [(2, 0, 14, 4, 2), (5, 6, 15, 4, 2), (0, 12, 15, 4, 2)]),
    "Erase": ((235, 150, 160), [(2, 3, 10, 10, 2), (14, 3, 5, 10, 2)]),
    "Fighter": (None, [(4, 2, 12, 12, 6)]),
    "Group": (None, [(6, 0, 8, 8, 4), (1, 8, 8, 8, 4), (11, 8, 8, 8, 4)]),
    "Route": (FROST, [(0, 10, 6, 6, 3), (2, 2, 2, 10, 0), (2, 2, 14, 2, 0), (14, 0, 6, 6, 3)]),
    "Zone": (NOTICE, [(1, 0, 18, 2, 0), (1, 14, 18, 2, 0), (1, 0, 2, 16, 0), (17, 0, 2, 16, 0)]),
    "Place": (NOTICE, [(5, 0, 2, 16, 0), (7, 1, 9, 7, 0)]),
}


def field_card(controls: Controls) -> Iterator[Widget]:
    room = Box(GAP, GAP, WIDTH, controls.camera.height - 2 * GAP - FILE_HEIGHT - 10)
    yield from scrolling(controls.editor_pages["field"], [*_strips(controls)], room, _HEADER, _PAD)
    pitch = (_ACROSS + 4) // 3
    for number, tool in enumerate(TOOLS):
        area = Box(GAP + _PAD + pitch * (number % 3), GAP + 12 + _TILE * (number // 3), pitch - 4, _TILE - 4)
        yield from _tool(controls, tool, number + 1, area)


def _tool(controls: Controls, tool: str, key: int, area: Box) -> Iterator[Widget]:
    tools, (colour, parts), centre = controls.editor.tools, _ICONS[tool], area.left + area.width // 2
    is_held = tools.tool == tool
    yield area._replace(colour=ACCENT if is_held else PAPER, radius=6, level=1)
    if is_held:
        yield Box(area.left + 1, area.top + 1, area.width - 2, area.height - 2, LIT, 5, 2)
    for x, y, width, height, radius in parts:
        tint = colour or team_colour(tools.team, controls.world)
        yield Box(centre - 10 + x, area.top + 6 + y, width, height, tint, radius, 3)
    yield Text(tool.split()[0], centre, area.top + 32, INK if is_held else FAINT, 9, "center")
    yield Text(str(key), area.left + 6, area.top + 10, FAINT, 8)
    yield Button(*area[:4], partial(tools.take_up, tool))


def _strips(controls: Controls) -> Iterator[Strip]:
    tools, draft, row = controls.editor.tools, controls.editor.draft, partial(knob_row, controls, _ACROSS)
    if selection := tools.selection:
        first = selection[0]
        title = "Stop" if len(first.place) == 3 else "Fighters" if first.is_group else str(first.place[0])[:-1].title()
        yield heading(_ACROSS, title if len(selection) == 1 else f"{len(selection):,} selected")
        yield from map(row, field_knobs.selection_knobs(tools))
        yield buttons(controls, _ACROSS, [DELETE, *[BREAK_UP] * (first.is_group and len(first.points) > 1)])
    if knobs := [*field_knobs.tool_knobs(tools)]:
        yield heading(_ACROSS, "Next to be placed" if selection else tools.tool)
        yield from map(row, knobs)
    teams = draft.build.scene.teams
    yield heading(_ACROSS, "Teams", "Tab")
    yield from (Strip(_TEAM, partial(_team, controls, team)) for team in range(len(teams)))
    if tools.team < len(teams):
        yield from map(row, field_knobs.team_knobs(draft, tools.team))
    yield buttons(controls, _ACROSS, [ADD_TEAM, REMOVE_TEAM], [REMOVE_TEAM] * (not teams))
    yield heading(_ACROSS, "Scene")
    yield from map(row, field_knobs.scene_knobs(draft))


def _team(controls: Controls, team: int, left: int, top: int) -> Iterator[Widget]:
    tools, scene, middle = controls.editor.tools, controls.editor.draft.build.scene, top + _TEAM // 2 - 1
    if team == tools.team:
        yield Box(left - 6, top, _ACROSS + 12, _TEAM - 2, LIT, 5, 1)
    count = sum(spawn.count * spawn.times for spawn in scene.teams[team].spawn)
    yield Box(left, middle - 7, 14, 14, team_colour(team, controls.world), 4, 2)
    yield Text(scene.team_names[team], left + 22, middle, INK, 10, room=_ACROSS - 80)
    yield Text(f"{count:,}", left + _ACROSS, middle, INK if count else FAINT, 10, "right", bold=True)
    yield Button(left - 6, top, _ACROSS + 12, _TEAM, partial(setattr, tools, "team", team))
