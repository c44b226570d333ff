"""What there is to draw, as arrays, shapes and rows, and `Looks`, by which a system says it.

It imports `combat` and what lies below that, and never a drawing library.
"""

from rulebots.frame.fighters import Fighters
from rulebots.frame.frame import Frame, Layer
from rulebots.frame.inputs import Hold, Key
from rulebots.frame.looks import Looks
from rulebots.frame.painter import Painter
from rulebots.frame.palette import team_colour
from rulebots.frame.rows import Bar, Button, Buttons, Gauge, Heading, Legend, Note, Panel, Totals, Value, team_name
from rulebots.frame.shapes import Circle, Floor, Line, Polygon, Sprite, Text, Tiles
from rulebots.frame.viewer import Viewer

__all__ = [
    "Bar",
    "Button",
    "Buttons",
    "Circle",
    "Fighters",
    "Floor",
    "Frame",
    "Gauge",
    "Heading",
    "Hold",
    "Key",
    "Layer",
    "Legend",
    "Line",
    "Looks",
    "Note",
    "Painter",
    "Panel",
    "Polygon",
    "Sprite",
    "Text",
    "Tiles",
    "Totals",
    "Value",
    "Viewer",
    "team_colour",
    "team_name",
]
