"""Playing the queue against the clock."""

import time
from collections.abc import Sequence

import numpy as np

from rulebots.combat.character import Character
from rulebots.core.limits import MAX_TEAMS
from rulebots.engine.columns import Array
from rulebots.frame.palette import ACCENT, NOTICE, RULE_COLOURS
from rulebots.turns import Action
from rulebots.turns.piece import Piece
from rulebots.turns.turns import Turns
from rulebots.view.controls import Controls
from rulebots.view.figures import Field, Figures
from rulebots.view.keys import Binding, Hold
from rulebots.view.marks import Mark
from rulebots.view.systems import SystemView
from rulebots.view.systems.turns import drawing
from rulebots.view.systems.turns.hand import Hand
from rulebots.view.systems.turns.motion import Motion
from rulebots.view.systems.turns.panel import card

_BUDGET = 0.012  # seconds of actions after which a frame is drawn
_SHORTEST_ROUND = 0.5  # seconds, so that rounds in which nothing happens do not race by
_GRID_ABOVE = 10  # pixels a cell


class View(SystemView):
    def __init__(self, controls: Controls) -> None:
        super().__init__(controls)
        self._battle, self._world = controls.battle, controls.battle.world
        self._turns: Turns = self._world.systems["turns"]
        self._motion, self._hand = Motion(self._world), Hand(controls, self._turns)
        self.manual = False
        self._last: Action | None = None
        self._round_began = 0.0
        self._turns.show_with(self._motion.show)
        self._battle.pacer = self
        controls.charts_open = False
        self.bindings = (
            Binding("Enter", "End the turn", {"ENTER": 0, "NUM_ENTER": 0}, lambda *_: self._hand.end_turn()),
            Binding("Q", "Next ability", {"Q": 0}, lambda *_: self._hand.choose_next()),
            Binding("T", "Take over, or give back", {"T": 0}, lambda *_: self._hand.toggle_control()),
            Binding("N", "Manual or automatic", {"N": 0}, lambda *_: self._toggle_manual()),
            Binding("F", "Step one action", {"F": 0}, lambda *_: self._step_by_hand(), Hold.REPEATS),
        )

    def pace(self, seconds: float) -> None:
        self._motion.advance(seconds)
        deadline = time.perf_counter() + _BUDGET
        while not (self.manual or self._battle.paused) and self._step() and time.perf_counter() < deadline:
            pass

    def jumped(self) -> None:
        self._motion.forget()
        self._last = self._hand.chosen = None

    def below(self) -> Sequence[Array]:
        places = self._motion.places()
        batches = [*drawing.grid(self._world)] if self.controls.camera.scale > _GRID_ABOVE else []
        batches += [*drawing.scenery(self._world, places), *self._hand.hints()]
        if me := self._turns.current:
            colour = ACCENT if self._turns.is_taken_over(me) else NOTICE
            batches += [drawing.spots(places[me._slot], colour, 0.55, *look) for look in ((0.25,), (1.0, 0.06))]
        return batches

    def above(self) -> Sequence[Array]:
        return [*drawing.flights(self._motion)]

    def figures(self) -> Figures:
        column = self._world.table.array
        rows = np.flatnonzero((column("present") != 0) & ~drawing.scenery_rows(self._world))
        rows = rows[np.argsort(column("health")[rows] > 0, kind="stable")]  # the living stand on the dead
        figures = self._motion.figures(rows)
        if self.controls.by_rule and len(rows):
            rule = self._battle.bench.history.current()[rows]
            figures[-len(rows) :, Field.CLOTH] = np.where(rule < 0, -1, MAX_TEAMS + rule % len(RULE_COLOURS))
        return figures

    def panel(self) -> Sequence[Mark]:
        if self.controls.charts_open:
            return ()
        return [*card(self.controls, self._turns, self._hand, self.manual, self._last)]

    def lines(self, me: Character) -> dict[str, object]:
        assert isinstance(me, Piece)
        return {
            "played by": "you" if self._turns.is_taken_over(me) else "rules",
            "points": me.points,
            "abilities": ", ".join(ability.name for ability in self._turns.abilities_of(me)) or "none",
        }

    def click(self, x: float, y: float) -> bool:
        return self._hand.click(x, y)

    def _toggle_manual(self) -> None:
        self.manual = not self.manual

    def _step_by_hand(self) -> None:
        self.manual = True
        self._motion.advance(1)  # whatever is being shown is over
        if not self._step() and self._turns.awaited:
            self._battle.tell("The queue is empty. Give an order, or end the turn with Enter")

    def _step(self) -> bool:
        """Run an action, or end the round. Returns whether there may be more to do at once."""
        turns, action = self._turns, None
        if turns.awaited or turns.queue.waiting:
            return False
        if not turns.round_is_over:
            with self._battle.editing():
                action = turns.step()
            self._last = action or self._last
        if not action and turns.round_is_over and self._motion.now - self._round_began >= _SHORTEST_ROUND:
            self._round_began, self._last = self._motion.now, None
            self._battle.play_tick()
        return action is not None
