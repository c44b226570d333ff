"""What can be built."""

from typing import NamedTuple

from rulebots.core.errors import InputError, suggest

ROAD, ROAD_LETTER, ROAD_COST = "road", "=", 2
STORE_ROOM = 2000
"""Of each good, in one store."""


class Design(NamedTuple):
    letter: str
    """What stands for it in a plan."""
    size: int
    cost: int
    purpose: str
    appeal: int = 0
    """What it adds to desirability next door. That fades, ring by ring, to nothing beyond `rings`."""
    rings: int = 0
    waters: int = 0
    """How many tiles its water reaches."""
    makes: str = ""
    burns: bool = True
    solid: bool = True
    """Whether fighters have to go round it."""


DESIGNS = {
    "house": Design("h", 1, 8, "A plot for migrants, within two tiles of a road"),
    "well": Design("w", 1, 15, "Water within 4 tiles", waters=4, burns=False),
    "fountain": Design("o", 1, 90, "Clean water within 6 tiles", 3, 3, waters=6, burns=False),
    "garden": Design("g", 1, 12, "Makes its neighbours desirable", 4, 4, burns=False, solid=False),
    "statue": Design("i", 1, 120, "Makes a whole street desirable", 12, 7, burns=False),
    "market": Design("M", 2, 60, "Its walker brings food and goods from the stores", -2, 2),
    "store": Design("S", 2, 70, f"Holds {STORE_ROOM:,} of each food and good", -4, 3),
    "farm": Design("F", 3, 80, "Sends grain to the stores", -2, 2, makes="grain", solid=False),
    "fishery": Design("Y", 2, 110, "Sends fish to the stores", -8, 4, makes="fish"),
    "orchard": Design("O", 3, 140, "Sends fruit to the stores", 2, 2, makes="fruit", solid=False),
    "kiln": Design("K", 2, 120, "Sends pottery to the stores", -8, 4, makes="pottery"),
    "weaver": Design("W", 2, 160, "Sends cloth to the stores", -4, 3, makes="cloth"),
    "joiner": Design("J", 2, 220, "Sends furniture to the stores", -6, 3, makes="furniture"),
    "vineyard": Design("V", 3, 300, "Sends wine to the stores", 2, 2, makes="wine", solid=False),
    "shrine": Design("r", 1, 40, "Its walker brings religion", 3, 3),
    "temple": Design("R", 2, 260, "Its walker brings a second kind of religion", 8, 5),
    "theatre": Design("E", 2, 130, "Its walker brings entertainment", 4, 3),
    "arena": Design("A", 3, 420, "Its walker brings a second kind of entertainment", 3, 3),
    "school": Design("u", 1, 90, "Its walker brings schooling"),
    "library": Design("L", 2, 320, "Its walker brings a second kind of schooling", 6, 4),
    "clinic": Design("c", 1, 60, "Its walker brings health, and keeps off disease"),
    "baths": Design("H", 2, 240, "Its walker brings a second kind of health", 5, 4),
    "fire station": Design("f", 1, 30, "Its walker keeps off fire", -1, 1),
    "mason": Design("m", 1, 30, "Its walker keeps off collapse", -1, 1),
    "guardhouse": Design("p", 1, 40, "Its walker keeps off crime", -2, 2),
    "barracks": Design("B", 3, 250, "Turns people and taxes into fighters", -8, 4),
}
"""In the order of the numbers in the `kind` column."""
KINDS = tuple(DESIGNS)
RUIN = Design("", 1, 0, "", -6, 3)
"""How any building looks to its neighbours once it burns or falls."""


def design_of(kind: str) -> Design:
    if kind not in DESIGNS:
        raise InputError(f'no building named "{kind}". {suggest(kind, [ROAD, *KINDS])}')
    return DESIGNS[kind]


def rings(design: Design) -> list[int]:
    """What it adds at each distance from 1 on."""
    return [round(design.appeal * (design.rings - ring) / design.rings) for ring in range(design.rings)]


def a(kind: str) -> str:
    return kind if kind == "baths" else f"an {kind}" if kind[0].lower() in "aeiou" else f"a {kind}"
