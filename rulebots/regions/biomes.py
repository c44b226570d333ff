"""What sets one sort of region apart from another."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from rulebots.files.schema import Name, Section, Spawn

Obstacles = Literal["trees", "rocks", "ruins"]


def _colour(text: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", text):
        raise ValueError('must be a colour, such as "#3a5f2b"')
    return text


Colour = Annotated[str, AfterValidator(_colour)]


class Inhabitants(Spawn):
    team: Name


class Biome(Section):
    like: str | None = None
    obstacles: Obstacles = "rocks"
    walls: float = Field(default=0.0, ge=0, le=0.3)
    """The share of the ground that obstacles cover."""
    slow: float = Field(default=0.0, ge=0, le=0.8)
    floor_colour: Colour = "#4c5a38"
    wall_colour: Colour = "#7d7f80"
    slow_colour: Colour = "#3b4a33"
    spawn: list[Inhabitants] = Field(default=[], max_length=1000)


def _stock(obstacles: Obstacles, walls: float, slow: float, colours: str) -> dict[str, Any]:
    named = dict(zip(("floor_colour", "wall_colour", "slow_colour"), colours.split(), strict=True))
    return {"obstacles": obstacles, "walls": walls, "slow": slow, **named}


STOCK = {
    "town": _stock("ruins", 0.10, 0.06, "#4b4c52 #9a8f82 #3d3a38"),
    "forest": _stock("trees", 0.13, 0.12, "#2f452b #3c7a3a #223624"),
    "desert": _stock("rocks", 0.04, 0.22, "#87704a #a3704c #9c8454"),
    "plains": _stock("rocks", 0.0, 0.0, "#4f6136 #7d7f80 #44552f"),
    "marsh": _stock("trees", 0.03, 0.40, "#39452f #55683a #24434a"),
    "tundra": _stock("rocks", 0.06, 0.18, "#66747f #49515c #8799a6"),
}
USUAL = ("town", "forest", "desert")
"""Those of a world that names none."""
