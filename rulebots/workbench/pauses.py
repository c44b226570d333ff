"""Stopping on the tick in which something happens."""

from collections.abc import Callable
from dataclasses import dataclass

from rulebots.core.rule import name_of
from rulebots.workbench.observing import RuleTurn, observing
from rulebots.world.world import World


@dataclass(frozen=True)
class Pause:
    reason: str
    id: int | None
    """The fighter that caused it. For a passive rule that is not known."""


class Pauses:
    def __init__(self, world: World) -> None:
        self._world = world
        self.on_rule: str | None = None
        """Pause when somebody takes up the rule of this name, or when a passive one runs after a tick's rest."""
        self.on_switch = False
        """Pause when the selected fighter changes rule."""
        self._found: Pause | None = None
        self._ran_at: int | None = None

    def watch(self, step: Callable[[], None], selected: int | None) -> Pause | None:
        """Play a tick, and say whether to pause after it."""
        followed, self._found = selected if self.on_switch else None, None
        before = self._doing(followed)
        if self.on_rule is None:
            step()
        else:
            with observing(self._world.runner, self._look):
                step()
        if (after := self._doing(followed)) != before:
            return Pause(f"Fighter {followed} went from {before} to {after}", followed)
        return self._found

    def _doing(self, id: int | None) -> str:
        if id is None or (actor := self._world.actors.get(id)) is None:
            return "being gone"
        return "no rule" if actor.current is None else name_of(actor.current)

    def _look(self, turn: RuleTurn) -> None:
        table = self._world.table
        if not turn.applied or name_of(turn.rule.rule) != self.on_rule:
            return
        if turn.rule.passive:
            if self._ran_at not in (table.tick - 1, table.tick):
                self._found = Pause(f"{self.on_rule} ran", None)
            self._ran_at = table.tick
        elif not self._found and len(newcomers := turn.chosen[table.array("choice")[turn.chosen] != turn.place]):
            id = table.id[newcomers[0]]
            self._found = Pause(f"Fighter {id} chose {self.on_rule}", id)
