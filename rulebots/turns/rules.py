"""Stock rules that only make sense on a board."""

from rulebots.core.rule import Rule
from rulebots.turns.cells import AROUND, Cell
from rulebots.turns.piece import Piece

__all__ = ["Shove"]


class Shove(Rule[Piece]):
    """Push an enemy onto a trap, or roll a barrel to where its blast will catch an enemy or another barrel."""

    def can_execute(self, me: Piece) -> bool:
        return me.can_push and self._target(me) is not None

    def execute(self, me: Piece) -> None:
        if target := self._target(me):
            me.push(target)

    def _target(self, me: Piece) -> Piece | None:
        for way in AROUND:
            other = me.occupant(me.position + way)
            if other and other != me and me.has_clear_shot(other):
                path = other.slide_path(way, me.stats["shove"])
                if me.is_enemy(other) and any(map(me.is_trapped, path)):
                    return other
                if other.is_scenery and "explosive" in other.parts and path and self._pays(me, other, path[-1]):
                    return other
        return None

    def _pays(self, me: Piece, barrel: Piece, end: Cell) -> bool:
        around = [me.occupant((end[0] + dx, end[1] + dy)) for dx, dy in AROUND]
        caught = [it for it in around if it and it != barrel]
        fighters = [it for it in caught if not it.is_scenery]
        return all(map(me.is_enemy, fighters)) and bool(fighters or any("explosive" in it.parts for it in caught))
