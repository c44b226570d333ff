"""Playing the queue against the clock."""

import time
from collections.abc import Iterator

from rulebots.core.vec import Vec
from rulebots.frame import Circle, Fighters, Hold, Key, Layer, Line, Looks, Panel, Viewer
from rulebots.frame.palette import ACCENT, NOTICE
from rulebots.turns import Action
from rulebots.turns.looks import board
from rulebots.turns.looks.card import card
from rulebots.turns.looks.hand import Hand
from rulebots.turns.looks.motion import Motion
from rulebots.turns.piece import Piece
from rulebots.turns.turns import Turns

_BUDGET = 0.012  # seconds of actions after which a frame is drawn
_SHORTEST_ROUND = 0.5  # seconds, so that rounds in which nothing happens do not race by
_GRID_ABOVE = 10  # pixels a cell


class TurnLooks(Looks):
    system: Turns
    sides = ("left",)
    paces = True
    keys = (
        Key("Enter Num_Enter", "End the turn", "end_turn"),
        Key("Q", "Next ability", "choose_next"),
        Key("T", "Take over, or give back", "toggle_control"),
        Key("N", "Manual or automatic", "toggle_manual"),
        Key("F", "Step one action", "step_by_hand", Hold.REPEATS),
    )

    def __init__(self, viewer: Viewer, name: str) -> None:
        super().__init__(viewer, name)
        self._motion, self._hand = Motion(self.world), Hand(viewer, self.system)
        self.end_turn, self.toggle_control = self._hand.end_turn, self._hand.toggle_control
        self.choose, self.choose_next = self._hand.choose, self._hand.choose_next
        self.manual = False
        self._last: Action | None = None
        self._round_began = 0.0

    def open(self) -> None:
        self.system.show_with(self._motion.show)

    def pace(self, seconds: float) -> None:
        self._motion.advance(seconds)
        deadline = time.perf_counter() + _BUDGET
        while not (self.manual or self.viewer.paused) and self._step() and time.perf_counter() < deadline:
            pass

    def jumped(self) -> None:
        self._motion.forget()
        self._last = self._hand.chosen = None

    def ground(self) -> Iterator[Layer]:
        if self.viewer.camera.scale > _GRID_ABOVE:
            yield self.keep("grid", None, lambda: board.grid(self.world))

    def below(self) -> Iterator[Line]:
        places = self._motion.places()
        yield from board.scenery(self.world, places)
        yield from self._hand.hints()
        if me := self.system.current:
            colour = ACCENT if self.system.is_taken_over(me) else NOTICE
            yield Circle(places[me._slot], 0.55, colour, 0.25)
            yield Circle(places[me._slot], 0.55, colour, rim=0.06)

    def above(self) -> Iterator[Line]:
        return board.flights(self._motion)

    def pose(self, fighters: Fighters) -> Fighters:
        """Scenery is drawn as shapes, and so not as figures."""
        is_scenery = board.scenery_rows(self.world)[self.world.table.array("present") != 0]
        return self._motion.posed(fighters)._replace(opacity=1.0 - is_scenery)

    def fallen(self) -> Fighters:
        return self._motion.fallen()

    def panels(self) -> Iterator[Panel]:
        yield card(self.world, self.system, self.world.tick + 1, self._hand.chosen, self.manual, self._last)

    def inspect(self, me: Piece) -> dict[str, object]:
        return {
            "played by": "you" if self.system.is_taken_over(me) else "rules",
            "points": me.points,
            "abilities": ", ".join(ability.name for ability in self.system.abilities_of(me)) or "none",
        }

    def click(self, at: Vec) -> bool:
        return self._hand.click(*at)

    def toggle_manual(self) -> None:
        self.manual = not self.manual

    def step_by_hand(self) -> None:
        self.manual = True
        self._motion.advance(1)  # whatever is being shown is over
        if not self._step() and self.system.awaited:
            self.viewer.tell("The queue is empty. Give an order, or end the turn with Enter")

    def _step(self) -> bool:
        """Run an action, or end the round. Returns whether there may be more to do at once."""
        turns, action = self.system, None
        if turns.awaited or turns.queue.waiting:
            return False
        if not turns.round_is_over:
            with self.viewer.editing():
                action = turns.step()
            self._last = action or self._last
        if not action and turns.round_is_over and self._motion.now - self._round_began >= _SHORTEST_ROUND:
            self._round_began, self._last = self._motion.now, None
            self.viewer.play_tick()
        return action is not None
