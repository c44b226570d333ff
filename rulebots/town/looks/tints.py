"""The colours that tiles can be washed in. Good is blue and bad is red, which most kinds of colour blindness keep."""

from rulebots.frame.palette import Colour

TINTS: list[tuple[int, int, int, int]] = [(0, 0, 0, 0)]
"""Each has a colour and a strength."""


def _add(colour: Colour, strength: int = 235) -> int:
    TINTS.append((*colour, strength))
    return len(TINTS) - 1


def colour_of(tint: int) -> Colour:
    return TINTS[tint][:3]


PLAIN = 0
DIMMED, IDLE = _add((44, 48, 58), 225), _add((160, 164, 172))
WORST, BAD, POOR = _add((190, 40, 110)), _add((244, 76, 56)), _add((255, 160, 60))
MIDDLING, FAIR, GOOD, BEST = _add((250, 226, 120)), _add((176, 226, 240)), _add((84, 170, 255)), _add((84, 96, 240))
REACHED = _add((40, 104, 140))
PLANNED, REFUSED, WATERED = _add((150, 255, 190), 90), _add((255, 60, 50), 190), _add((110, 190, 255), 90)
