"""`me.draw`. Strokes go into working memory that nothing in the battle reads, and only while somebody looks."""

from collections.abc import Sequence

from rulebots.combat.movement import MovementColumns, Moving, Target, point
from rulebots.compiler.twins import HandBack, Unwritten, compiled_as, fail, view
from rulebots.core.limits import MAX_STROKE_TEXT, MAX_STROKES
from rulebots.engine.fields import NOBODY, scratch, value
from rulebots.engine.handle import real

LINE, CIRCLE, TEXT = range(3)
TICK, COUNT, LETTERS = range(3)
"""The cells of `drawn`."""
WIDTH = 13
ID, TEAM, SORT, X, Y, END_X, END_Y, RED, GREEN, BLUE, START, MIDDLE, END = range(WIDTH)
"""The cells of a stroke. A circle's radius is in END_X, and RED is -1 where no numbers were given.

Among the letters, its words run from START to MIDDLE, and the name of its colour from there to END.
"""

Color = str | Sequence[float] | None


class DrawingColumns(MovementColumns):
    is_looked_at = value(int)
    drawn = scratch(int, lambda rows: 3, private=True)
    strokes = scratch(float, lambda rows: 0, private=True)
    letters = scratch(int, lambda rows: 0, private=True, bits=32)
    stroke_room = value(int)


def _make_room(table: DrawingColumns) -> None:
    table.stroke_room = room = min(max(2 * table.stroke_room, 256), MAX_STROKES)
    table.resize({"strokes": room * WIDTH, "letters": room * _LETTERS_A_STROKE + 2 * MAX_STROKE_TEXT})


@compiled_as(_make_room)
def _hand_back(table: DrawingColumns) -> None:
    raise HandBack


_LETTERS_A_STROKE = 16


def _plain(words: object) -> object:
    """A class's own `__str__` may do anything, so it runs whether or not anyone looks."""
    return words if isinstance(words, str | int | float | Unwritten) else str(words)


def _spell(table: DrawingColumns, start: int, words: str) -> int:
    length = min(len(words), MAX_STROKE_TEXT)
    for place in range(length):
        table.letters[start + place] = ord(words[place])
    return start + length


@view
class Draw:
    """Shows a rule's thinking until the next tick. A place is a character, a Vec or a pair.

    `color` is such as "orange", "#ff8000" or (255, 128, 0), and without it the team's is used.
    """

    __slots__ = ("_table", "_slot")  # noqa: RUF023 - the constructor's order
    takes_unwritten = True

    def __init__(self, table: DrawingColumns, slot: int) -> None:
        self._table, self._slot = table, slot

    def line(self, a: Target, b: Target, color: Color = None) -> None:
        self._add(LINE, point(a), point(b), "", color)

    def circle(self, at: Target, radius: float, color: Color = None) -> None:
        self._add(CIRCLE, point(at), (real(radius), 0.0), "", color)

    def text(self, at: Target, words: object, color: Color = None) -> None:
        self._add(TEXT, point(at), (0.0, 0.0), _plain(words), color)

    def _add(self, sort: int, at: tuple[float, float], end: tuple[float, float], words: object, color: Color) -> None:
        """Whatever can fail comes before asking who looks, or looking would change the battle."""
        red = green = blue = -1.0
        if not (color is None or isinstance(color, str | Unwritten)):
            if not isinstance(color, tuple | list) or len(color) != 3:
                fail('color must be such as "orange", "#ff8000" or (255, 128, 0), not {!r}', color)
            red, green, blue = max(real(color[0]), 0.0), real(color[1]), real(color[2])
        table = self._table
        if not table.is_looked_at:
            return
        is_rule, drawn = table.acting != NOBODY, table.drawn
        slot, tick = (table.acting, table.tick) if is_rule else (self._slot, table.tick - 1)
        if drawn[TICK] != tick:
            drawn[TICK], drawn[COUNT], drawn[LETTERS] = tick, 0, 0
        while drawn[COUNT] >= table.stroke_room or drawn[LETTERS] > table.stroke_room * _LETTERS_A_STROKE:
            if table.stroke_room == MAX_STROKES:
                return
            _make_room(table)
        cell, start, cells = drawn[COUNT] * WIDTH, drawn[LETTERS], table.strokes
        middle = _spell(table, start, str(words))
        last = _spell(table, middle, str(color)) if isinstance(color, str | Unwritten) else middle
        cells[cell + ID], cells[cell + TEAM], cells[cell + SORT] = table.id[slot], table.team[slot], sort
        cells[cell + X], cells[cell + Y] = at
        cells[cell + END_X], cells[cell + END_Y] = end
        cells[cell + RED], cells[cell + GREEN], cells[cell + BLUE] = red, green, blue
        cells[cell + START], cells[cell + MIDDLE], cells[cell + END] = start, middle, last
        table.put(drawn, COUNT, drawn[COUNT] + 1)
        table.put(drawn, LETTERS, last)


class Drawing(Moving):
    __slots__ = ()
    _table: DrawingColumns

    @property
    def draw(self) -> Draw:
        """Lines, circles and words for whoever is watching. They change nothing in the battle."""
        return Draw(self._table, self._slot)
