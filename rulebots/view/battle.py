"""A world played against the clock. Nothing here needs a window."""

import sys
import time

from rulebots.compiler.background import Background
from rulebots.core.errors import InputError, describe
from rulebots.view.changes import Change
from rulebots.view.figures import Fallen
from rulebots.world.world import World

TICKS_A_SECOND = 60
SPEEDS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
PYTHON_CROWD = 300  # the most fighters that are played in Python while their rules compile
_BUDGET = 0.012  # seconds of ticks after which a frame is drawn, whatever is still owed
_LONGEST_FRAME = 0.1  # time lost beyond this is not made up
_NOTICE_TIME = 4.0


class Battle:
    """Pause, speed, reset and errors. Call `advance` once a frame and `close` at the end."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.paused = False
        self.speed = 1.0
        self.error: str | None = None
        self.notice: str | None = None
        self.fallen = Fallen()
        self.tick_time = 0.0  # seconds, smoothed
        self._owed = 0.0  # ticks
        self._notice_left = 0.0
        self._start = world.snapshot()
        self._background = world.table.background = Background()
        self._prepared = False

    @property
    def compiling(self) -> bool:
        return self._background.busy

    @property
    def held(self) -> bool:
        """Whether the battle waits for the compiler, because a tick in Python would stall the window."""
        return self.compiling and sum(self.world.survivors()) > PYTHON_CROWD

    def change(self, change: Change) -> None:
        """The one way in which input alters the world."""
        try:
            change.apply(self.world)
        except InputError as refusal:
            self.notice, self._notice_left = str(refusal), _NOTICE_TIME
        self._prepared = False

    def advance(self, seconds: float) -> None:
        self._notice_left -= seconds
        if self._notice_left <= 0:
            self.notice = None
        self._prepare()
        self._background.poll()
        if self.paused or self.held:
            return
        self._owed += min(seconds, _LONGEST_FRAME) * TICKS_A_SECOND * self.speed
        deadline = time.perf_counter() + _BUDGET
        # Rounding keeps to one tick a frame when frames come a little early or late.
        while self._owed > 0.5 and not self.paused:
            self._owed -= 1
            self._tick()
            if time.perf_counter() > deadline:
                break
        self._owed = min(self._owed, 0.5)  # a slow machine plays slowly rather than falling ever further behind

    def toggle_pause(self) -> None:
        self.paused, self.error = not self.paused, None

    def single_step(self) -> None:
        self.paused, self.error = True, None
        self._prepare()
        if not self.held:
            self._tick()

    def shift_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]

    def reset(self) -> None:
        self.world.restore(self._start)
        self.fallen = Fallen()
        if self.error:
            self.toggle_pause()

    def close(self) -> None:
        self._background.close()
        self.world.table.background = None

    def _prepare(self) -> None:
        """Ask for the machine code before a tick needs it, so that `held` knows in time."""
        if not self._prepared:
            self._prepared = True
            self.world.prepare()

    def _tick(self) -> None:
        began = time.perf_counter()
        try:
            self.world.step()
        except Exception as error:
            self.paused, self.error = True, describe(error)
            print(self.error, file=sys.stderr)  # where it can be copied, and is never cut short
            return
        self.tick_time += (time.perf_counter() - began - self.tick_time) * 0.2
        self.fallen.observe(self.world)
