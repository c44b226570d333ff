"""How each building other than a house looks. The small ones that send walkers hang out a sign of the same colour."""

from collections.abc import Callable

from rulebots.frame.palette import Colour
from rulebots.town.looks.art.canvas import (
    BRICK,
    DARK,
    EARTH,
    FLOWERS,
    GOLD,
    LAWN,
    LEAF,
    MARBLE,
    PAVING,
    PLASTER,
    STONE,
    WATER,
    WOOD,
    Canvas,
    shade,
    spaced,
)

LIVERIES: dict[str, Colour] = {
    "market": (250, 160, 50),
    "shrine": (196, 160, 250),
    "temple": (250, 246, 232),
    "theatre": (244, 100, 170),
    "arena": (226, 190, 130),
    "school": (250, 220, 80),
    "library": (40, 150, 160),
    "clinic": (60, 190, 110),
    "baths": (130, 214, 244),
    "fire station": (228, 56, 44),
    "mason": (150, 150, 156),
    "guardhouse": (56, 92, 200),
}
"""What each one's walker wears."""
_CLAY, _TIMBER, _GRAPE, _RED = (204, 110, 66), (206, 166, 106), (116, 52, 138), (206, 58, 52)
_ROAD = (150, 134, 108)


def _well(c: Canvas) -> None:
    c.ground(shade(PAVING, 0.85), 0.14, 0.12, 0.72, 0.62, radius=0.3)
    c.cast(0.27, 0.2, 0.46, 0.36, 0.2, rounded=True)
    c.disc(shade(STONE, 0.7), 0.5, 0.36, 0.23, 0.72, edge=0.6)
    c.disc(shade(STONE, 1.15), 0.5, 0.45, 0.23, 0.72, edge=0.6)
    c.disc(WATER, 0.5, 0.45, 0.15, 0.7, edge=0.5)
    c.line(WOOD, 0.045, (0.28, 0.42), (0.28, 0.8), (0.72, 0.8), (0.72, 0.42))
    c.line(PLASTER, 0.014, (0.5, 0.8), (0.5, 0.62))
    c.rect(_TIMBER, 0.455, 0.56, 0.09, 0.08, edge=0.5)
    c.poly(shade(WATER, 0.75), (0.2, 0.76), (0.8, 0.76), (0.72, 0.95), (0.28, 0.95), edge=0.6)


def _fountain(c: Canvas) -> None:
    c.ground(PAVING)
    c.fountain(0.5, 0.48, 0.41)


def _garden(c: Canvas) -> None:
    c.ground(LAWN)
    c.tree(c.either(0.32), 0.5, 0.22, FLOWERS[c.variant] if c.variant % 3 else None)
    c.cypress(c.either(0.78), 0.52)
    c.bed(0.14, 0.13, 0.72, 0.24)


def _statue(c: Canvas) -> None:
    metal = (MARBLE, (104, 178, 152), (206, 160, 72))[c.variant % 3]
    c.ground(LAWN)
    c.ground(PAVING, 0.14, 0.12, 0.72, 0.68, radius=0.3)
    c.cast(0.36, 0.28, 0.28, 0.2, 0.5, rounded=True)
    c.crate(0.35, 0.24, shade(STONE, 1.25), 0.3)
    c.poly(metal, (0.41, 0.5), (0.59, 0.5), (0.55, 0.72), (0.58, 0.86), (0.42, 0.86), (0.45, 0.72), edge=0.55)
    c.line(shade(metal, 0.85), 0.045, (c.either(0.56), 0.83), (c.either(0.68), 0.9), (c.either(0.69), 1.06))
    c.disc(metal, 0.5, 0.92, 0.055, edge=0.55)


def _awning(c: Canvas, x: float, y: float, width: float, colour: Colour) -> None:
    stripes = spaced(x, width, 0.11)
    half = width / len(stripes) / 2
    for place, at in enumerate(stripes):
        cloth = MARBLE if place % 2 else colour
        c.disc(shade(cloth, 0.8), at, y, half)
        c.rect(cloth, at - half, y, 2 * half, 0.36)


def _market(c: Canvas) -> None:
    c.ground(PAVING)
    for place, (x, y) in enumerate(((0.14, 1.15), (1.08, 1.15), (0.14, 0.2), (1.08, 0.2))):
        c.cast(x, y, 0.77, 0.4, 0.3)
        c.rect(WOOD, x + 0.03, y, 0.71, 0.36, edge=0.6)
        for at in spaced(x + 0.06, 0.66, 0.11):
            c.disc((GOLD, _RED, shade(LEAF, 1.5), _CLAY)[(place + int(at * 4)) % 4], at, y + 0.14, 0.05, edge=0.7)
        _awning(c, x, y + 0.32, 0.77, (_RED, LIVERIES["market"], (56, 140, 90), (60, 110, 190))[place])


def _store(c: Canvas) -> None:
    c.ground(EARTH)
    for left in (0.14, 1.0):
        c.block((left, 0.65, 0.86, 0.95), 1.5, (150, 66, 50), (150, 140, 120), "gable", "gate planks blind")
    for x, y in ((0.2, 0.3), (0.4, 0.26), (0.26, 0.1), (1.1, 0.2)):
        c.crate(x, y)
    for x, y in ((1.6, 0.32), (1.76, 0.24), (1.55, 0.12)):
        c.barrel(x, y)


def _farm(c: Canvas) -> None:
    c.ground(EARTH)
    for y in reversed(spaced(0.06, 2.76, 0.2)):
        left, width = (c.either(1.4, 1.48), 1.48) if y > 1.7 else (0.12, 2.76)
        c.rect((190, 150, 56), left, y - 0.05, width, 0.13)
        for at in spaced(left, width, 0.045):
            c.line(c.varied((232, 196, 88), 0.12), 0.024, (at, y), (at + 0.02, y + 0.125))
    c.block((c.either(0.2, 0.7), 1.95, 0.7, 0.6), 1.4, _RED, (128, 100, 72), "gable", "gate planks blind")
    c.tower(c.either(1.14), 2.05, 0.16, 0.06, (200, 166, 76), (226, 194, 104), dome=True)


def _fishery(c: Canvas) -> None:
    c.ground(EARTH)
    c.ground(shade(WATER, 0.8), 0.1, 0.1, 1.8, 1.1, radius=0.4)
    c.block((0.2, 1.25, 0.85, 0.5), 1, (120, 136, 146), (74, 96, 116), "ridge", "door planks")
    c.line(WOOD, 0.03, (1.25, 1.35), (1.25, 1.72), (1.85, 1.72), (1.85, 1.35))
    for at in spaced(1.3, 0.5, 0.125):
        c.disc((206, 220, 230), at, 1.59, 0.035, 3.0, edge=0.6)
    for y in spaced(0.55, 0.7, 0.08):
        c.rect(c.varied(_TIMBER), 0.5, y - 0.04, 0.26, 0.08, edge=0.6)
    c.poly(WOOD, (0.95, 0.56), (1.1, 0.4), (1.55, 0.4), (1.75, 0.58), edge=0.6)
    c.poly(MARBLE, (1.3, 0.6), (1.3, 1.15), (1.65, 0.64), edge=0.7)


def _orchard(c: Canvas) -> None:
    c.ground(LAWN)
    for y in (2.35, 1.65, 0.95, 0.25):
        for x in spaced(0.1, 2.8, 0.7):
            c.tree(x, y, 0.26, (250, 110, 60))
    c.fence(0.05, 0.04, 2.9)


def _kiln(c: Canvas) -> None:
    c.ground(shade(_CLAY, 0.72))
    c.block((0.14, 1.0, 0.8, 0.6), 1, PLASTER, shade(WOOD, 1.1))
    c.tower(1.4, 0.9, 0.42, 0.2, BRICK, _CLAY, dome=True)
    c.rect(BRICK, 1.31, 1.48, 0.18, 0.42, edge=0.6)
    c.disc(DARK, 1.4, 1.9, 0.09, 0.5)
    c.disc((255, 170, 50), 1.35, 0.78, 0.1, 0.9, edge=0.4)
    for y in (0.5, 0.2):
        for x in spaced(0.15, 0.85, 0.2):
            c.barrel(x, y, c.varied(shade(_CLAY, 1.15)))


def _weaver(c: Canvas) -> None:
    c.ground(EARTH)
    c.block((0.16, 1.1, 1.68, 0.55), 1.2, PLASTER, (96, 92, 140), "ridge", "door beams")
    c.line(WOOD, 0.035, (0.16, 0.25), (0.16, 0.82), (1.84, 0.82), (1.84, 0.25))
    for at, colour in zip(spaced(0.22, 1.56, 0.31), (*FLOWERS, WATER), strict=True):
        c.cast(at - 0.12, 0.28, 0.2, 0.05, 0)
        c.rect(colour, at - 0.12, 0.34, 0.24, 0.5, edge=0.7)


def _joiner(c: Canvas) -> None:
    c.ground(shade(_TIMBER, 0.75))
    c.block((0.14, 0.95, 1.1, 0.7), 1.3, _TIMBER, (92, 108, 72), "ridge", "gate planks")
    for y in spaced(0.9, 0.8, 0.1):
        c.rect(c.varied(shade(_TIMBER, 1.1)), 1.38, y, 0.48, 0.08, edge=0.6)
    for row in range(3):
        for x in spaced(0.18 + 0.09 * row, 0.72 - 0.18 * row, 0.18):
            c.disc(WOOD, x, 0.28 + 0.15 * row, 0.095)
            c.disc(shade(_TIMBER, 1.15), x, 0.28 + 0.15 * row, 0.07)
    c.line(DARK, 0.04, (1.22, 0.2), (1.22, 0.4), (1.72, 0.4), (1.72, 0.2))
    c.rect(shade(WOOD, 1.3), 1.15, 0.38, 0.64, 0.22, edge=0.6)


def _vineyard(c: Canvas) -> None:
    c.ground(EARTH)
    c.block((c.either(0.2, 0.9), 2.15, 0.9, 0.5), 1, PLASTER, _CLAY, "hip", "gate")
    for x in spaced(c.either(1.3, 0.8), 0.8, 0.2):
        c.barrel(x, 2.3, inside=_GRAPE)
    for y in reversed(spaced(0.05, 2.0, 0.4)):
        c.cast(0.15, y - 0.08, 2.65, 0.1, 0)
        for x in spaced(0.12, 2.76, 0.14):
            c.disc(c.varied(shade(LEAF, 1.25), 0.16), x, y + 0.05, 0.1)
        for at in c.scattered(0.15, y - 0.03, 2.7, 0.1, 22):
            c.disc(_GRAPE, *at, 0.034, 1.3)


def _shrine(c: Canvas) -> None:
    c.ground(PAVING)
    c.block((0.24, 0.2, 0.52, 0.3), 1.4, MARBLE, MARBLE, "flat", "columns")
    c.tower(0.5, 0.66, 0.2, 0.05, MARBLE, LIVERIES["shrine"], dome=True)


def _temple(c: Canvas) -> None:
    c.ground(PAVING)
    for step in range(3):
        c.ground(shade(MARBLE, 0.85 + 0.06 * step), 0.12 + 0.06 * step, 0.1 + 0.08 * step, 1.76 - 0.12 * step, 1.6)
    c.block((0.36, 0.4, 1.28, 0.95), 2.4, MARBLE, (206, 204, 214), "gable", "columns")
    c.disc(GOLD, 1.0, 1.03, 0.085, edge=0.7)
    for at in (0.2, 1.8):
        c.barrel(at, 0.14, GOLD, (255, 120, 40))


def _tiers(c: Canvas, x: float, y: float, radius: float, height: float, stone: Colour) -> None:
    c.cast(x - radius, y - 0.75 * radius, 2 * radius, 1.7 * radius, height, rounded=True)
    for up in (0.0, 0.33, 0.66):
        c.disc(shade(stone, 0.8), x, y + up * height, radius, 0.76)
    for at in spaced(-0.95, 1.9, 0.2 / radius):
        c.disc(DARK, x + at * radius, y + 0.42 * height - 0.76 * radius * (1 - at * at) ** 0.5, 0.045, 6 * height)
    for ring in range(5):
        light = 1.08 - 0.17 * (ring % 2)
        c.disc(shade(stone, light), x, y + height - 0.03 * ring, radius * (1 - 0.095 * ring), 0.76, edge=0.75)


def _theatre(c: Canvas) -> None:
    c.ground(PAVING)
    _tiers(c, 1.0, 0.82, 0.86, 0.2, shade(STONE, 1.3))
    c.rect(_TIMBER, 0.5, 0.85, 1.0, 0.35, edge=0.6)
    c.block((0.42, 1.18, 1.16, 0.3), 2, DARK, LIVERIES["theatre"], "hip", "blind")
    for side, middle in ((0.42, 0.98), (1.58, 1.02)):
        c.poly(_RED, (side, 1.18), (side, 1.62), (middle, 1.62), ((3 * side + middle) / 4, 1.36), edge=0.6)


def _arena(c: Canvas) -> None:
    c.ground(PAVING)
    _tiers(c, 1.5, 1.25, 1.38, 0.42, LIVERIES["arena"])
    c.disc((238, 216, 160), 1.5, 1.5, 0.72, 0.7, edge=0.55)
    for x, y in ((0.2, 1.75), (0.85, 2.55), (2.15, 2.55), (2.8, 1.75)):
        c.flag(x, y, _RED)
    for x, colour in ((1.36, _RED), (1.64, LIVERIES["guardhouse"])):
        c.disc(colour, x, 1.5, 0.045, 1.7)


def _library(c: Canvas) -> None:
    c.ground(PAVING)
    c.block((0.16, 0.5, 1.68, 0.95), 2, PLASTER, shade(STONE, 1.1), "flat", "")
    c.tower(1.0, 1.4, 0.36, 0.16, PLASTER, LIVERIES["library"], dome=True)
    c.block((0.62, 0.26, 0.76, 0.24), 1.7, MARBLE, LIVERIES["library"], "gable", "columns")
    _book(c, 1.0, 1.16)


def _baths(c: Canvas) -> None:
    c.ground(shade(MARBLE, 0.86))
    c.block((0.14, 1.25, 1.72, 0.48), 1.4, MARBLE, shade(MARBLE, 0.85), "flat", "columns")
    for at in (0.5, 1.0, 1.5):
        c.tower(at, 1.78, 0.19, 0.05, MARBLE, LIVERIES["baths"], dome=True)
    c.pool(0.25, 0.22, 1.5, 0.82)


def _barracks(c: Canvas) -> None:
    c.ground(shade(EARTH, 1.15))
    c.block((0.3, 2.0, 2.4, 0.6), 1.6, STONE, (150, 50, 46), "ridge", "door courses")
    for left in (0.14, 2.66):
        c.block((left, 0.3, 0.2, 2.1), 1, STONE, STONE, "flat", "blind")
    for x in spaced(0.7, 1.6, 0.4):
        c.line(WOOD, 0.03, (x, 1.15), (x, 1.4))
        for colour, radius in ((MARBLE, 0.11), (_RED, 0.07), (MARBLE, 0.03)):
            c.disc(colour, x, 1.42, radius)
    c.block((0.3, 0.16, 2.4, 0.2), 1.3, STONE, STONE, "flat", "gate courses blind")
    for x, y in ((0.06, 2.3), (2.44, 2.3), (0.06, 0.08), (2.44, 0.08)):
        c.block((x, y, 0.5, 0.42), 2.4, STONE, shade(STONE, 0.8), "flat", "courses blind")
        c.flag(x + 0.25, y + 0.7, _RED)


def _office(c: Canvas, kind: str, wall: Colour) -> None:
    """With a blank sign about (0.5, 0.76)."""
    c.ground(PAVING)
    c.block((0.14, 0.14, 0.72, 0.56), 1.2, wall, LIVERIES[kind], "hip", "gate")
    c.disc(MARBLE, 0.5, 0.76, 0.21, edge=0.4)


def _book(c: Canvas, x: float, y: float) -> None:
    c.rect((110, 56, 40), x - 0.15, y - 0.105, 0.3, 0.2)
    for side in (-0.125, 0.125):
        c.poly(PLASTER, (x, y - 0.08), (x + side, y - 0.06), (x + side, y + 0.11), (x, y + 0.08), edge=0.5)


def _school(c: Canvas) -> None:
    _office(c, "school", BRICK)
    _book(c, 0.5, 0.76)


def _clinic(c: Canvas) -> None:
    _office(c, "clinic", MARBLE)
    for ends in (((0.36, 0.76), (0.64, 0.76)), ((0.5, 0.62), (0.5, 0.9))):
        c.line(shade(LIVERIES["clinic"], 0.8), 0.095, *ends)


def _fire_station(c: Canvas) -> None:
    _office(c, "fire station", BRICK)
    for colour, radius in ((LIVERIES["fire station"], 0.1), (GOLD, 0.05)):
        c.disc(colour, 0.5, 0.71, radius)
        c.poly(colour, (0.5 - radius, 0.73), (0.52, 0.71 + 2.3 * radius), (0.5 + radius, 0.73))


def _mason(c: Canvas) -> None:
    _office(c, "mason", STONE)
    c.line(WOOD, 0.05, (0.4, 0.64), (0.55, 0.82))
    c.line(DARK, 0.095, (0.46, 0.89), (0.63, 0.75))


def _guardhouse(c: Canvas) -> None:
    _office(c, "guardhouse", STONE)
    c.poly(LIVERIES["guardhouse"], (0.38, 0.88), (0.62, 0.88), (0.61, 0.71), (0.5, 0.6), (0.39, 0.71))
    c.disc(GOLD, 0.5, 0.77, 0.04)


def paint_road(c: Canvas) -> None:
    """The variant has a bit for each side on which it goes on: east, north, west and south."""
    east, north, west, south = (1.0 if c.variant >> side & 1 else -0.1 for side in range(4))
    for colour, inset in ((shade(_ROAD, 0.7), 0.0), (_ROAD, 0.05)):
        verge, width = inset + 0.1, 0.8 - 2 * inset
        c.ground(colour, inset - west, verge, 1 + west + east - 2 * inset, width, radius=0.2, edge=1)
        c.ground(colour, verge, inset - south, width, 1 + south + north - 2 * inset, radius=0.2, edge=1)
    for x, y in c.scattered(0.2, 0.2, 0.52, 0.55, 9):
        c.ground(c.varied(_ROAD, 0.13), x, y, 0.11, 0.07, radius=0.03, edge=0.92)
    c.trim()


PAINTERS: dict[str, Callable[[Canvas], None]] = {
    paint.__name__[1:].replace("_", " "): paint
    for paint in (
        *(_well, _fountain, _garden, _statue, _market, _store, _farm, _fishery, _orchard, _kiln, _weaver, _joiner),
        *(_vineyard, _shrine, _temple, _theatre, _arena, _school, _library, _clinic, _baths, _fire_station, _mason),
        *(_guardhouse, _barracks),
    )
}
