"""Playing by hand: which ability a click means, and what it would do."""

from collections.abc import Iterator

from rulebots.frame import Circle, Line, Viewer
from rulebots.frame.palette import ACCENT, ALARM, INK, NOTICE
from rulebots.turns import Ability, IllegalOrder
from rulebots.turns.abilities import Bomb, Move, Push, Weapon
from rulebots.turns.cells import Cell, heading
from rulebots.turns.looks.board import trail
from rulebots.turns.piece import Piece
from rulebots.turns.routes import walks
from rulebots.turns.turns import Turns

_FURTHEST_HINT = 12  # cells


class Hand:
    def __init__(self, viewer: Viewer, turns: Turns) -> None:
        self._viewer, self._turns = viewer, turns
        self.chosen: Ability[Piece] | None = None
        """With none chosen, a click walks to an empty cell, and attacks an enemy or a barrel."""
        self._hinted: tuple[object, list[Line]] = (None, [])

    def choose(self, name: str) -> None:
        abilities = self._turns.abilities_of(me) if (me := self._turns.current) else ()
        ability = next((it for it in abilities if it.name == name), None)
        self.chosen = None if ability is self.chosen else ability

    def choose_next(self) -> None:
        if me := self._turns.awaited:
            choices = [None, *self._turns.abilities_of(me)]
            self.chosen = choices[(choices.index(self.chosen) + 1) % len(choices)] if self.chosen in choices else None

    def click(self, x: float, y: float) -> bool:
        """A click on someone that gives no order is left to select them."""
        if (me := self._turns.awaited) is None:
            return False
        cell = me._cell_of((x, y))
        if ability := self._meant(me, cell):
            try:
                self._turns.order(ability.name, (x, y))
            except IllegalOrder as refusal:
                self._viewer.tell(str(refusal))
            else:
                self.chosen = None
                self._viewer.tell(None)
                return True
        return self.chosen is not None or me.occupant(cell) is None

    def end_turn(self) -> None:
        self._viewer.tell(None)
        with self._viewer.editing():
            self._turns.end_turn()
        self.chosen = None

    def toggle_control(self) -> None:
        turns, tell = self._turns, self._viewer.tell
        if (me := self._viewer.selected or turns.current) is None:
            tell("Click something first, then press T to take it over")
        elif turns.is_taken_over(me):
            turns.give_back(me)
            tell(f"{me.kind} {me.id} is back with its rules")
        else:
            turns.take_over(me)
            tell(f"{me.kind} {me.id} will wait for your orders on its turn")
        self.chosen = None

    def hints(self) -> list[Line]:
        """Where a click would be obeyed, and what the one under the mouse would do."""
        if (me := self._turns.awaited) is None:
            return []
        cell = (aim := self._viewer.aim) and me._cell_of(aim)
        if self._hinted[0] != (state := (me.id, me.tick, me.points, me._table.version, self.chosen, cell)):
            self._hinted = state, [*self._options(me), *(self._preview(me, cell) if cell else ())]
        return self._hinted[1]

    def _meant(self, me: Piece, cell: Cell) -> Ability[Piece] | None:
        if self.chosen:
            return self.chosen
        other = me.occupant(cell)
        if other and not me.is_enemy(other) and not (other.is_scenery and "explosive" in other.parts):
            return None
        return next((it for it in self._turns.abilities_of(me) if isinstance(it, Weapon if other else Move)), None)

    def _options(self, me: Piece) -> Iterator[Line]:
        if isinstance(self.chosen, Move | None) and "speed" in me.parts:
            yield Circle([*walks(me._board, me.position, min(me.points, _FURTHEST_HINT))], 0.11, ACCENT, 0.8)
        span = range(-(most := min(int(me.reach) + 1, _FURTHEST_HINT)), most + 1)
        cells = {me._cell_of(me.position + (dx, dy)) for dx in span for dy in span}  # noqa: RUF005 - a Vec
        aimed = [(cell, it) for cell in cells if (it := self._meant(me, cell)) and not isinstance(it, Move)]
        legal = [cell for cell, ability in aimed if ability.refusal(me, cell) is None]
        yield Circle([cell for cell in legal if me.occupant(cell)], 0.5, ALARM, rim=0.06)
        yield Circle([cell for cell in legal if not me.occupant(cell)], 0.08, ALARM, 0.7)

    def _preview(self, me: Piece, cell: Cell) -> Iterator[Line]:
        ability = self._meant(me, cell)
        if ability is None or ability.refusal(me, cell):
            return
        yield Circle(cell, 0.48, INK, 0.25)
        if isinstance(ability, Move):
            path = ability.path(me, cell)
            yield trail([me.position, *path], ALARM if any(map(me.is_trapped, path)) else ACCENT)
        elif isinstance(ability, Bomb):
            yield Circle(cell, me.stats["blast_radius"], ALARM, 0.25)
        elif isinstance(ability, Push) and (other := me.occupant(cell)):
            yield trail([cell, *other.slide_path(heading(me.position, cell), me.stats["shove"])], NOTICE)
        else:
            yield trail([me.position, cell], ALARM)
