"""Colours of teams and of the interface."""

import colorsys
import math
from collections.abc import Mapping
from typing import Any

from rulebots.core.limits import MAX_TEAMS

Colour = tuple[int, int, int]

INK: Colour = (232, 235, 240)
FAINT: Colour = (146, 156, 172)
NIGHT: Colour = (13, 15, 20)
CARD: Colour = (24, 28, 37)
WELL: Colour = (46, 53, 68)
NOTICE: Colour = (255, 214, 110)
ALARM: Colour = (255, 128, 116)
NEUTRAL: Colour = (150, 146, 136)
DIM: Colour = (92, 102, 120)
PAPER: Colour = (34, 40, 52)
ACCENT: Colour = (110, 226, 170)
LIT: Colour = (30, 58, 56)
SIGHT: Colour = (255, 244, 200)
FLAME: Colour = (255, 220, 90)
EMBER: Colour = (255, 100, 30)
FROST: Colour = (175, 235, 255)
VENOM: Colour = (150, 240, 50)

ACTION_COLOURS: tuple[Colour, ...] = ((255, 20, 15), FLAME, EMBER, VENOM, ACCENT, (237, 189, 148))
"""What appears once fighting starts, for a GIF's palette."""

# In the order that a scene first names its rules. The early ones keep clear of the first two teams' colours.
RULE_COLOURS: tuple[Colour, ...] = (
    (235, 240, 255),
    (250, 225, 100),
    (70, 200, 190),
    (160, 130, 245),
    (245, 105, 150),
    (175, 235, 110),
    (205, 140, 90),
    (130, 190, 255),
    (215, 90, 235),
    (50, 150, 90),
    (255, 190, 170),
    (80, 100, 220),
)

# These differ in lightness as well as hue, so they stay apart with any of the three kinds of colour blindness.
# None is red, which means damage.
COLOUR_BLIND_SAFE: tuple[Colour, ...] = (
    (64, 160, 255),  # blue
    (255, 150, 20),  # orange
    (0, 150, 110),  # green
    (255, 185, 220),  # pink
    (250, 245, 90),  # yellow
    (105, 60, 215),  # violet
    (120, 255, 190),  # mint
    (135, 85, 20),  # brown
)


def _further(index: int) -> Colour:
    """Three rings of eight hues that leave out red, visited in strides so that successive teams differ."""
    ring, place = divmod(index, 8)
    hue = 0.09 + 0.8 * ((place * 3 + 7) % 8 + ring / 3) / 7.7
    saturation, value = ((0.85, 0.85), (0.38, 0.95), (0.6, 0.58))[ring]
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue, saturation, value))
    return red, green, blue


TEAM_COLOURS = COLOUR_BLIND_SAFE + tuple(_further(index) for index in range(MAX_TEAMS - len(COLOUR_BLIND_SAFE)))


_ALIKE = 110  # a distance between colours, as bytes


def team_colours(named: Mapping[int, Colour]) -> tuple[Colour, ...]:
    """For every team. One that has named none keeps its stock colour, unless another has named one like it."""
    clear = [stock for stock in TEAM_COLOURS if all(math.dist(stock, own) > _ALIKE for own in named.values())]
    colours: list[Colour] = []
    for team, stock in enumerate(TEAM_COLOURS):
        free = [it for it in clear if it not in colours]
        colours.append(named.get(team) or (stock if stock in free or not free else free[0]))
    return tuple(colours)


def team_colour(team: int, world: Any = None) -> Colour:
    """As the world's scene has it, or without a world the stock one."""
    return NEUTRAL if team < 0 else (world.art.team_colours if world else TEAM_COLOURS)[team]


def rule_colour(rule: int) -> Colour:
    return RULE_COLOURS[rule % len(RULE_COLOURS)]
