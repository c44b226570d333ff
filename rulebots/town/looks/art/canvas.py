"""Painting one building, as seen from above and to the south, with the sun in the north-west.

Lengths are in tiles, from the bottom left of its plot. Height is drawn northwards, so paint from the back forwards.
"""

import math
import random
from collections.abc import Sequence
from typing import Literal

from PIL import Image, ImageDraw, ImageFilter

from rulebots.frame.palette import Colour

TILE = 96
"""Pixels across a tile."""
BESIDE, ABOVE = 1 / 3, 2 / 3
"""Tiles of picture to the right of a plot, for its shadow, and above it, for its roofs."""
_FINE = 2  # it is painted this many times too large, which smooths its edges

Point = tuple[float, float]
Roof = Literal["ridge", "gable", "hip", "flat"]

WOOD, DARK, GLASS, GOLD = (112, 78, 48), (52, 38, 32), (46, 60, 82), (240, 196, 70)
EARTH, PAVING, LAWN, LEAF, WATER = (122, 100, 68), (176, 166, 146), (98, 142, 68), (58, 116, 56), (72, 158, 206)
PLASTER, MARBLE, STONE, BRICK = (230, 214, 178), (242, 238, 226), (162, 160, 154), (174, 98, 72)
FLOWERS = ((244, 120, 140), (252, 222, 100), (240, 240, 250), (186, 140, 240))


def shade(colour: Colour, factor: float) -> Colour:
    red, green, blue = (min(round(part * factor), 255) for part in colour)
    return red, green, blue


def spaced(start: float, length: float, pitch: float) -> list[float]:
    """The middles of equal parts, each about `pitch` long."""
    count = max(round(length / pitch), 1)
    return [start + length * (place + 0.5) / count for place in range(count)]


class Canvas:
    def __init__(self, size: int, variant: int = 0) -> None:
        self.size, self.variant = size, variant
        self._chance = random.Random(variant)
        self._pixels = round((size + BESIDE) * TILE) * _FINE, round((size + ABOVE) * TILE) * _FINE
        self._sheets = [Image.new(mode, self._pixels) for mode in ("RGBA", "L", "RGBA")]
        self._floor, self._shadow, self._body = map(ImageDraw.Draw, self._sheets)

    def picture(self) -> Image.Image:
        floor, shadow, body = (sheet.reduce(_FINE) for sheet in self._sheets)
        dusk = Image.new("RGBA", floor.size, (12, 16, 30, 0))
        dusk.putalpha(shadow.filter(ImageFilter.BoxBlur(2)))
        return Image.alpha_composite(Image.alpha_composite(floor, dusk), body)

    def either(self, x: float, width: float = 0.0) -> float:
        """Odd variants have it on the other side of the plot."""
        return self.size - x - width if self.variant % 2 else x

    def varied(self, colour: Colour, by: float = 0.08) -> Colour:
        return shade(colour, 1 + self._chance.uniform(-by, by))

    def scattered(self, x: float, y: float, width: float, depth: float, count: int) -> list[Point]:
        points = [(x + width * self._chance.random(), y + depth * self._chance.random()) for _ in range(count)]
        return sorted(points, key=lambda point: -point[1])

    def ground(self, colour: Colour, *area: float, radius: float = 0.05, edge: float = 0.86) -> None:
        """Under the shadows. The area is x, y, width and depth, or else the whole plot."""
        x, y, width, depth = area or (0.03, 0.03, self.size - 0.06, self.size - 0.06)
        box = self._at([(x, y + depth), (x + width, y)])
        self._floor.rounded_rectangle(box, radius * TILE * _FINE, colour, shade(colour, edge), 3)

    def trim(self) -> None:
        """Cut off the ground that lies outside the plot."""
        for corners in ([(0, 9), (9, self.size + 0.002)], [(self.size, 9), (9, 0)]):
            self._floor.rectangle(self._at(corners), (0, 0, 0, 0))

    def poly(self, colour: Colour, *points: Point, edge: float = 0.0) -> None:
        """`edge` is how bright its outline is, if it has one."""
        self._body.polygon(self._at(points), colour)
        if edge:
            self.line(shade(colour, edge), 0.016, *points, points[0])

    def rect(self, colour: Colour, x: float, y: float, width: float, height: float, edge: float = 0.0) -> None:
        self.poly(colour, (x, y), (x + width, y), (x + width, y + height), (x, y + height), edge=edge)

    def line(self, colour: Colour, width: float, *points: Point) -> None:
        self._body.line(self._at(points), colour, max(round(width * TILE * _FINE), 1))

    def disc(self, colour: Colour, x: float, y: float, radius: float, squash: float = 1.0, edge: float = 0.0) -> None:
        box = self._at([(x - radius, y + radius * squash), (x + radius, y - radius * squash)])
        self._body.ellipse(box, colour, shade(colour, edge) if edge else None, 3)

    def cast(self, x: float, y: float, width: float, depth: float, height: float, rounded: bool = False) -> None:
        reach = min(0.05 + 0.3 * height, 0.26)
        if rounded:
            self._shadow.ellipse(self._at([(x, y + depth), (x + width + reach, y - 0.02)]), 105)
        else:
            right, top = x + width, y + depth + 0.6 * height
            corners = (x, y), (x + 0.04, y - 0.045), (right + reach, y - 0.045), (right + reach, top - reach)
            self._shadow.polygon(self._at([*corners, (right, top), (x, top)]), 105)

    def _at(self, points: Sequence[Point]) -> list[Point]:
        return [(x * TILE * _FINE, self._pixels[1] - y * TILE * _FINE) for x, y in points]

    def block(
        self,
        area: tuple[float, float, float, float],
        storeys: float,
        wall: Colour,
        roof: Colour,
        form: Roof = "ridge",
        trim: str = "door",
    ) -> None:
        """`trim` may list: door, gate, blind, beams, planks, courses, columns, chimney, dormers."""
        (x, y, width, depth), height = area, 0.07 + 0.19 * storeys
        self.cast(*area, height)
        self._front(x, y, width, height, wall, trim)
        self._roof(x, y + height, width, depth, wall, self.varied(roof), form)
        if "dormers" in trim:
            for at in spaced(x + 0.2, width - 0.4, 0.36):
                foot = y + height + 0.12 * depth
                self.poly(shade(roof, 0.7), (at - 0.09, foot + 0.1), (at, foot + 0.23), (at + 0.09, foot + 0.1))
                self.rect(wall, at - 0.055, foot, 0.11, 0.12)
                self.rect(GLASS, at - 0.03, foot + 0.02, 0.06, 0.08)
        if "chimney" in trim:
            at, foot = x + width * (0.2 if self.variant % 2 else 0.72), y + height + 0.6 * depth
            self.rect(shade(roof, 0.55), at + 0.04, foot, 0.1, 0.09)
            self.rect(shade(STONE, 0.9), at, foot, 0.085, 0.17, edge=0.6)
            self.rect(DARK, at + 0.015, foot + 0.12, 0.055, 0.035)

    def _front(self, x: float, y: float, width: float, height: float, wall: Colour, trim: str) -> None:
        self.rect(wall, x, y, width, height, edge=0.55)
        self.rect(shade(wall, 0.74), x, y, width, 0.03)
        if "planks" in trim:
            for at in spaced(x, width, 0.06):
                self.line(shade(wall, 0.75), 0.01, (at, y), (at, y + height))
        if "courses" in trim:
            for at in spaced(y, height, 0.055):
                self.line(shade(wall, 0.78), 0.012, (x, at), (x + width, at))
        bays, floors = spaced(x + 0.02, width - 0.04, 0.19), spaced(y + 0.04, height - 0.07, 0.19)
        half = (width - 0.04) / len(bays) / 2
        for at in bays * ("blind" not in trim):
            for level in floors:
                self.rect(shade(wall, 1.15), at - 0.047, level - 0.058, 0.094, 0.116)
                self.rect(GOLD if self._chance.random() < 0.13 else GLASS, at - 0.032, level - 0.043, 0.064, 0.086)
        posts = [bays[0] - half, *(at + half for at in bays)]
        if "beams" in trim:
            for at in posts:
                self.line(DARK, 0.022, (at, y), (at, y + height))
            for level in floors:
                self.line(DARK, 0.022, (x, level + 0.09), (x + width, level + 0.09))
        if "columns" in trim:
            self.rect(shade(wall, 0.42), x + 0.02, y + 0.03, width - 0.04, height - 0.05)
            for at in spaced(x, width, 0.14):
                self.rect(MARBLE, at - 0.032, y + 0.02, 0.064, height - 0.02, edge=0.8)
        if "door" in trim or "gate" in trim:
            at, span = (x + width / 2, 0.11) if "gate" in trim else (bays[(len(bays) - self.variant % 2) // 2], 0.052)
            self.disc(DARK, at, y + 0.125, span)
            self.rect(DARK, at - span, y, 2 * span, 0.125)
            self.rect(WOOD, at - span + 0.016, y, 2 * span - 0.032, 0.135)
        self.rect(shade(wall, 0.55), x, y + height - 0.035, width, 0.035)

    def _roof(self, x: float, y: float, width: float, depth: float, wall: Colour, roof: Colour, form: Roof) -> None:
        if form == "flat":
            self.rect(shade(wall, 1.1), x, y, width, depth, edge=0.55)
            self.rect(shade(roof, 0.7), x + 0.05, y + 0.05, width - 0.1, depth - 0.1)
            self.rect(roof, x + 0.08, y + 0.05, width - 0.13, depth - 0.15)
            return
        left, right, near, far, middle = x - 0.03, x + width + 0.03, y - 0.012, y + depth, x + width / 2
        if form == "gable":
            rise = min(0.36 * width, 0.3)
            self.poly(wall, (x, near - 0.03), (middle, y + rise), (x + width, near - 0.03))
            self.disc(GLASS, middle, y + 0.3 * rise, 0.035)
            for side, light in ((left, 1.12), (right, 0.72)):
                self._slope(shade(roof, light), (side, near), (side, far), (middle, far + rise), (middle, y + rise))
            return
        inset = min(width / 2, depth / 2) if form == "hip" else 0.0
        ends = (left + inset, y + 0.68 * depth), (right - inset, y + 0.68 * depth)
        self._slope(shade(roof, 0.8), (left, far), (right, far), ends[1], ends[0])
        if inset:
            self._slope(shade(roof, 1.2), (left, near), (left, far), ends[0], ends[0])
            self._slope(shade(roof, 0.66), (right, near), (right, far), ends[1], ends[1])
        self._slope(roof, (left, near), (right, near), ends[1], ends[0])
        self.line(shade(roof, 1.25), 0.024, *ends)

    def _slope(self, colour: Colour, *corners: Point) -> None:
        """Two corners on the eaves and then two on the ridge, with rows of tiles between them."""
        self.poly(colour, *corners)
        one, other, over_other, over_one = (complex(*corner) for corner in corners)
        length = abs(over_one + over_other - one - other) / 2
        for share in spaced(0, 1, 0.07 / length):
            ends = one + (over_one - one) * share, other + (over_other - other) * share
            self.line(self.varied(shade(colour, 0.88), 0.04), 0.014, *((end.real, end.imag) for end in ends))
        self.line(shade(colour, 0.6), 0.016, *corners, corners[0])

    def tower(
        self, x: float, y: float, radius: float, height: float, wall: Colour, cap: Colour, dome: bool = False
    ) -> None:
        """A round one, about its middle."""
        self.cast(x - radius, y - 0.6 * radius, 2 * radius, 1.4 * radius, height, rounded=True)
        self.disc(wall, x, y, radius, 0.55, edge=0.55)
        self.rect(wall, x - radius, y, 2 * radius, height)
        self.rect(shade(wall, 0.76), x + 0.45 * radius, y - 0.2 * radius, 0.55 * radius, height)
        for level in spaced(y - 0.4 * radius, height - 0.06, 0.22) * (height > 0.25):
            self.rect(GLASS, x - 0.04, level - 0.045, 0.055, 0.09)
        top, wide, slices = y + height, radius + 0.03, 10
        for part in range(slices):
            turns = [math.pi * (1 + (part + end) / slices) for end in (0, 1)]
            ribs = [
                [
                    (x + wide * out * math.cos(turn), top + wide * (0.55 * out * math.sin(turn) + up))
                    for out, up in (_DOME if dome else _CONE)
                ]
                for turn in turns
            ]
            self.poly(shade(cap, 1.22 - 0.062 * abs(part - 1.5) - 0.03 * (part % 2)), *ribs[0], *ribs[1][::-1])
        if dome:
            self.line(GOLD, 0.03, (x, top + wide), (x, top + 1.15 * wide + 0.07))

    def tree(self, x: float, y: float, radius: float = 0.15, fruit: Colour | None = None) -> None:
        leaf = self.varied(LEAF, 0.16)
        self.cast(x - 0.6 * radius, y - 0.2 * radius, 1.6 * radius, radius, radius, rounded=True)
        self.line(shade(WOOD, 0.8), 0.28 * radius, (x, y), (x, y + radius))
        self.disc(shade(leaf, 0.72), x, y + 1.3 * radius, radius, edge=0.75)
        for right, up, size, light in ((0.3, 1.45, 0.55, 0.95), (-0.35, 1.3, 0.55, 1.05), (-0.15, 1.7, 0.52, 1.25)):
            self.disc(shade(leaf, light), x + right * radius, y + up * radius, size * radius)
        if fruit:
            for at in self.scattered(x - 0.65 * radius, y + 0.7 * radius, 1.3 * radius, 1.2 * radius, 8):
                self.disc(fruit, *at, 0.11 * radius)

    def cypress(self, x: float, y: float) -> None:
        self.cast(x - 0.05, y - 0.02, 0.12, 0.08, 0.2, rounded=True)
        self.disc(shade(LEAF, 0.62), x, y + 0.19, 0.075, 2.7)
        self.disc(shade(LEAF, 0.95), x - 0.02, y + 0.21, 0.042, 3.8)

    def bed(self, x: float, y: float, width: float, depth: float) -> None:
        """Of flowers, inside a hedge."""
        self.rect(shade(LEAF, 0.62), x, y - 0.025, width, depth)
        self.rect(LEAF, x, y, width, depth, edge=1.25)
        petals = self._chance.sample(FLOWERS, 2)
        for at in self.scattered(x + 0.04, y + 0.04, width - 0.08, depth - 0.08, round(130 * width * depth)):
            self.disc(self._chance.choice(petals), *at, 0.02)

    def pool(self, x: float, y: float, width: float, depth: float) -> None:
        self.ground(MARBLE, x - 0.05, y - 0.05, width + 0.1, depth + 0.1)
        self.ground(WATER, x, y, width, depth)
        for left, up in self.scattered(x + 0.04, y + 0.05, width - 0.2, depth - 0.1, round(2 + 12 * width * depth)):
            self.line(shade(WATER, 1.35), 0.014, (left, up), (left + 0.11, up))

    def fountain(self, x: float, y: float, radius: float) -> None:
        self.cast(x - radius, y - 0.8 * radius, 2 * radius, 1.4 * radius, 0, rounded=True)
        self.disc(shade(MARBLE, 0.68), x, y - 0.14 * radius, radius, 0.78)
        for colour, share in ((MARBLE, 1.0), (WATER, 0.82), (shade(WATER, 1.3), 0.52), (WATER, 0.42)):
            self.disc(colour, x, y, radius * share, 0.78)
        self.line(MARBLE, 0.18 * radius, (x, y), (x, y + 0.6 * radius))
        self.disc(MARBLE, x, y + 0.55 * radius, 0.34 * radius, 0.5, edge=0.75)
        self.disc((200, 236, 255), x, y + 0.85 * radius, 0.13 * radius, 2.6)

    def fence(self, x: float, y: float, width: float, colour: Colour = WOOD) -> None:
        self.line(shade(colour, 1.15), 0.018, (x, y + 0.06), (x + width, y + 0.06))
        for at in spaced(x, width, 0.09):
            self.line(colour, 0.024, (at, y), (at, y + 0.1))

    def flag(self, x: float, y: float, colour: Colour) -> None:
        self.line(DARK, 0.018, (x, y), (x, y + 0.28))
        self.poly(colour, (x, y + 0.28), (x + 0.22, y + 0.215), (x, y + 0.15), edge=0.7)

    def crate(self, x: float, y: float, colour: Colour = (176, 132, 78), side: float = 0.16) -> None:
        self.cast(x, y, side, side / 2, 0)
        self.rect(shade(colour, 0.75), x, y, side, 0.6 * side, edge=0.6)
        self.rect(colour, x, y + 0.6 * side, side, 0.6 * side, edge=0.6)

    def barrel(self, x: float, y: float, colour: Colour = WOOD, inside: Colour = DARK) -> None:
        self.cast(x - 0.07, y - 0.02, 0.14, 0.1, 0, rounded=True)
        self.disc(colour, x, y + 0.07, 0.075, 1.15, edge=0.6)
        self.disc(inside, x, y + 0.125, 0.05, 0.55)


# Profiles from the eaves to the top: how far out, and how far up.
_CONE = ((1.0, 0.0), (0.0, 1.7))
_DOME = tuple((math.cos(step * math.pi / 12), 1.15 * math.sin(step * math.pi / 12)) for step in range(7))
