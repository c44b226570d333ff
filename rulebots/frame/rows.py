"""Panels, as rows of text and numbers. They say what to show, and whoever draws them decides where."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from rulebots.core.errors import InputError, suggest
from rulebots.frame.inputs import Input
from rulebots.frame.palette import ACCENT, FAINT, INK, Colour
from rulebots.frame.shapes import Array

Side = Literal["left", "right", "bottom", "middle"]
Image = Callable[[int], Array]
"""Is given a side in pixels, and paints a square of red, green, blue and alpha bytes, from the top row down."""


class Heading(NamedTuple):
    text: str
    remark: str = ""


class Note(NamedTuple):
    """A sentence, on as many lines as it needs."""

    text: str
    colour: Colour = INK


class Value(NamedTuple):
    """A name on the left, after a swatch if it has one, and its value on the right."""

    name: str
    value: object = ""
    swatch: Colour | None = None
    colour: Colour = INK
    bold: bool = False
    """Whether the name stands out, and leaves `colour` to the value."""


class Totals(NamedTuple):
    """Two numbers in large type, by name."""

    numbers: Mapping[str, object]


class Bar(NamedTuple):
    """`share` is how full it is, from 0 to 1."""

    name: str
    share: float
    colour: Colour = ACCENT
    value: object = ""
    input: Input | None = None


class Legend(NamedTuple):
    """What each colour means, so many to a line."""

    meanings: Mapping[str, Colour]
    columns: int = 1


class Button(NamedTuple):
    label: str
    input: Input | None = None
    lit: bool = False
    colour: Colour = INK
    icon: Image | None = None
    """Shown in place of the label."""
    about: tuple[Value, Note] | None = None
    """Shown below its group while it is lit or pointed at."""


class Buttons(NamedTuple):
    """In a grid of so many `columns`, or else on one line, each as wide as its label needs."""

    buttons: Sequence[Button]
    columns: int | None = None
    about: tuple[Value, Note] | None = None
    """Shown below them while no button has anything to say."""


class Rules(NamedTuple):
    """An actor's rules, with what each would answer now, as the inspector lists a fighter's."""

    actor: Any


class Area(NamedTuple):
    """A square of a `Map`, with a label and a bar in which each team has its share."""

    name: str
    teams: Sequence[int]
    input: Input | None = None


class Map(NamedTuple):
    """Areas, row by row from the top left. `paint` is given the side of one in pixels, and paints them all in RGB."""

    areas: Sequence[Area]
    columns: int
    paint: Callable[[int], Array]
    key: Sequence[Value] = ()


Row = Heading | Note | Value | Totals | Bar | Legend | Button | Buttons | Rules | Map | Mapping[str, object]
"""A mapping is a table of names and values, packed closely."""


@dataclass
class Panel:
    """A card. One at a `side` scrolls if it is too long, and one at the bottom shows only its title and remark."""

    title: str = ""
    rows: Iterable[Row] = ()
    remark: str = ""
    side: Side = "left"
    swatch: Colour | None = None
    icon: Image | None = None
    remark_colour: Colour = FAINT
    close: Input | None = None
    """With this, it has a cross to click."""

    def __post_init__(self) -> None:
        if self.side not in get_args(Side):
            raise InputError(f'no side named "{self.side}". {suggest(self.side, get_args(Side))}')
        self.title, self.remark = str(self.title), str(self.remark)
        self.rows = [self.rows] if isinstance(self.rows, Mapping) else list(self.rows)
        for row in self.rows:
            if not isinstance(row, _ROWS):
                raise TypeError(f"a panel's rows are such as Value, Note and Bar, and not {type(row).__name__}")


_ROWS = (Heading, Note, Value, Totals, Bar, Legend, Button, Buttons, Rules, Map, Mapping)


class Gauge(NamedTuple):
    """A bar on the hero's card."""

    name: str
    share: float
    colour: Colour
    dizzies: bool = False  # whether the view sways as it fills


def team_name(world: Any, team: int) -> str:
    names: list[str] = world.team_names
    return "Neutral" if team < 0 else names[team] if team < len(names) and names[team] else f"Team {team}"
