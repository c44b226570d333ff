"""The card of tools."""

from functools import partial

from rulebots.frame import Button, Buttons, Note, Panel, Value
from rulebots.frame.palette import ALARM, FAINT, NOTICE
from rulebots.town.catalogue import DESIGNS, ROAD, ROAD_COST
from rulebots.town.looks.art.icons import icon
from rulebots.town.looks.art.sprites import sprite_of
from rulebots.town.looks.builder import DEMOLISH, TOOLS

_OTHERS = {DEMOLISH: (0, "Clears buildings, ruins and roads"), ROAD: (ROAD_COST, "Walkers serve two tiles either side")}
_IDLE = Value("Build", bold=True), Note("Pick one, then click or drag on the map", FAINT)


def build_bar(held: str | None, treasury: int) -> Panel:
    return Panel(rows=[Buttons([_button(tool, tool == held, treasury) for tool in TOOLS], 7, _IDLE)], side="right")


def _button(tool: str, is_held: bool, treasury: int) -> Button:
    cost, purpose = _OTHERS.get(tool) or (DESIGNS[tool].cost, DESIGNS[tool].purpose)
    price, colour = f"Costs {cost:,}" if cost else "Free", ALARM if cost > treasury else NOTICE
    about = (
        Value(tool.capitalize(), price, colour=colour, bold=True),
        Note(purpose.removeprefix("Its walker ").capitalize(), FAINT),
    )
    picture = partial(icon, None if tool == DEMOLISH else sprite_of(tool))
    return Button(tool, ("take_tool", tool), is_held, icon=picture, about=about)
