"""A workbench played against the clock."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from rulebots.core.atomic import free_name
from rulebots.core.errors import InputError, blamed_rule, describe
from rulebots.engine.handle import TICKS_PER_SECOND
from rulebots.files.autosave import GameAutosave, keep
from rulebots.files.save import save
from rulebots.frame import Looks, Painter
from rulebots.workbench.bench import Workbench
from rulebots.workbench.changes import Change
from rulebots.world.world import World

T = TypeVar("T")
SPEEDS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
PYTHON_CROWD = 300  # the most fighters that are played in Python while their rules compile
_BUDGET = 0.012  # seconds of ticks after which a frame is drawn, whatever is still owed
_LONGEST_FRAME = 0.1  # time lost beyond this is not made up
_NOTICE_TIME = 4.0


class Battle:
    """Pause, speed, rewind and errors. Call `advance` once a frame and `close` at the end.

    One that is not `live` watches no files, and waits for the compiler.
    """

    def __init__(self, world: World, *, live: bool = True, watches: bool = True) -> None:
        self.world = world
        self.successor: World | None = None  # the new battle that an edited scene calls for
        self.bench = Workbench(world, live=live and watches, on_new_world=partial(setattr, self, "successor"))
        self.paused = False
        self.reason: str | None = None  # why it paused by itself
        self.speed = 1.0
        self.error: str | None = None
        self.notice: str | None = None
        self.winners: list[int] | None = None  # empty in a draw
        self._victory: tuple[int, list[int]] | None = None  # the first tick at which `world.victory` was met
        self.tick_time = 0.0  # seconds, smoothed
        self._printed: set[str] = set()
        self._owed = 0.0  # ticks
        self._is_gliding = False
        self._notice_left = 0.0
        self.live = live
        self._painter: Painter | None = None
        self._backlog: int | None = None
        self._prepared = False
        self._autosave: GameAutosave | None = None
        if self.bench.news:
            self.tell(self.bench.news)
        try:
            self._autosave = keep(world) if live else None
        except InputError as refusal:
            self.tell(f"This world will not be saved: {refusal}")
            print(self.notice, file=sys.stderr)

    def show(self, painter: Painter) -> None:
        """Keep a viewer's looks in step with the battle from now on."""
        self._painter, warning = painter, self.notice
        painter.tell(lambda looks: looks.open())
        self.notice = warning or self.notice

    def ask(self, question: Callable[[Looks], T]) -> list[T]:
        return list(self._painter.ask(question)) if self._painter else []

    @property
    def ticks_a_second(self) -> int:
        return self.world.table.ticks_a_second

    @property
    def is_real_time(self) -> bool:
        return self.ticks_a_second == TICKS_PER_SECOND

    @property
    def behind(self) -> float:
        """How far the clock is behind the world, in ticks. A battle that stands still is shown as it is."""
        return 0.5 - self._owed if self._is_gliding and not self.paused else 0.0

    @property
    def compiling(self) -> bool:
        return self._backlog is not None

    @property
    def held(self) -> bool:
        """Whether the battle waits for the compiler, because a tick in Python would stall the window."""
        return (self._backlog or 0) > PYTHON_CROWD

    @contextmanager
    def editing(self) -> Iterator[Workbench]:
        """The one way in which input alters the world. A refusal becomes a notice."""
        self._prepared = False
        try:
            yield self.bench
            self._judge()
        except Exception as error:
            if isinstance(error, InputError) and not blamed_rule(error):
                self.tell(str(error))
            else:
                self.fail(error)

    def change(self, change: Change) -> None:
        with self.editing() as bench:
            self._commit()
            bench.change(change)

    def tell(self, notice: str | None) -> None:
        self.notice, self._notice_left = notice, _NOTICE_TIME

    def take_notice_of(self, earlier: "Battle") -> None:
        """Go on showing what the battle before this one had to say."""
        if not self.notice:
            self.notice, self._notice_left = earlier.notice, earlier._notice_left

    def advance(self, seconds: float) -> None:
        self._notice_left -= seconds
        if self._notice_left <= 0:
            self.notice = None
        self._take_saved_files()
        self._prepare()
        self._is_gliding = False
        if any(self.ask(lambda looks: looks.paces)):
            self.ask(lambda looks: looks.pace(min(seconds, _LONGEST_FRAME) * self.speed))
        elif not (self.paused or self.held):
            self._play_for(seconds)
        self.follow()
        if self._autosave:
            try:
                self._autosave.poll()
            except InputError as refusal:
                self.tell(f"Not saved: {refusal}")

    def _play_for(self, seconds: float) -> None:
        self._owed += min(seconds, _LONGEST_FRAME) * TICKS_PER_SECOND * self.speed
        deadline = time.perf_counter() + _BUDGET
        # Rounding keeps to one tick a frame when frames come a little early or late.
        while self._owed > 0.5 and not self.paused:
            self._owed -= 1
            self.play_tick()
            if time.perf_counter() > deadline:
                break
        self._owed = min(self._owed, 0.5)  # a slow machine plays slowly rather than falling ever further behind
        self._is_gliding = True

    def observe(self) -> None:
        """Take note of a tick that has been played."""
        self.ask(lambda looks: looks.ticked())
        self._judge()

    def toggle_pause(self) -> None:
        self._set_paused(not self.paused)

    def single_step(self) -> None:
        self._set_paused(True)
        self._prepare()
        if not self.held:
            self.play_tick()
            self.follow()

    def seek(self, tick: int) -> None:
        self._set_paused(True)
        if (tick != self.world.tick or self.world.table.mid_tick) and not self.held:
            with self.editing() as bench:
                bench.seek(tick)
            self._jumped()

    def rewind(self, ticks: int) -> None:
        """From within a tick, the first step back is to its start."""
        self.seek(self.world.tick + self.world.table.mid_tick - ticks)

    def shift_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]

    def reset(self) -> None:
        self._set_paused(self.paused and not self.error)
        with self.editing() as bench:
            self.notice = None
            bench.restart()
        self._jumped()

    def save(self) -> None:
        """Into the current folder, under a name that is free."""
        stem = f"{self.world.scene.stem if self.world.scene else 'battle'}-{self.world.tick}"
        try:
            if self.world.tick == self.bench.end:
                self._commit()
            save(self.world, path := free_name(Path(f"{stem}.save")))
            self.tell(f"Saved as {path}")
        except (InputError, OSError) as refusal:
            self.tell(str(refusal))

    def close(self, *, is_saved: bool = False) -> None:
        if autosave := self._autosave:
            with closing(autosave):
                if is_saved or self.save_progress():
                    print(autosave.whereabouts, file=sys.stderr)
                self._autosave = None
        self.bench.close()

    def save_progress(self) -> bool:
        """Bring the save of a world that saves itself up to date. Returns whether it did."""
        if not self._autosave:
            return False
        try:
            self._commit()
            self._autosave.flush()
        except InputError as refusal:
            print(f"Not saved: {refusal}", file=sys.stderr)
            return False
        return True

    def follow(self) -> None:
        self.ask(lambda looks: looks.follow())

    def _commit(self) -> None:
        for changes in self.ask(lambda looks: [*looks.pending()]):
            for change in changes:
                self.bench.change(change)

    def _jumped(self) -> None:
        self.follow()
        self.ask(lambda looks: looks.jumped())

    def _set_paused(self, paused: bool) -> None:
        self.paused, self.error, self.reason = paused, None, None
        self._printed.clear()

    def _take_saved_files(self) -> None:
        known = self.bench.load_error
        if news := self.bench.poll():
            self.error, self._prepared = None, False
            self.tell(news)
        if self.bench.load_error not in (None, known):
            print(self.bench.load_error, file=sys.stderr)

    def _prepare(self) -> None:
        """Ask for the machine code before a tick needs it, so that `held` knows in time."""
        if not self._prepared:
            self._prepared = True
            self.world.prepare(wait=False)
        self._backlog = self.world.backlog() if self.live else None

    def play_tick(self) -> None:
        began = time.perf_counter()
        try:
            if self.world.tick == self.bench.end:
                self._commit()
            pause = self.bench.step()
            self.tick_time += (time.perf_counter() - began - self.tick_time) * 0.2
            self.observe()
        except Exception as error:
            self.fail(error)
            return
        if pause:
            self.paused, self.reason = True, pause.reason
            if pause.id is not None:
                self.bench.selected = pause.id

    def _judge(self) -> None:
        """A scene's own victory stands once met, as it would end a run, though the hill be lost again."""
        world = self.world
        if self._victory and self._victory[0] <= world.tick:
            self.winners = self._victory[1]
            return
        self.winners = world.winners if world.contested and world.decided else None
        if world.victory and self.winners:
            self._victory = world.tick, self.winners
        elif self._victory and self._victory[0] > self.bench.end:  # that future has been rewritten
            self._victory = None

    def fail(self, error: Exception) -> None:
        if (text := describe(error)) not in self._printed:  # faulty looks raise on every frame
            self._printed.add(text)
            print(text, file=sys.stderr)  # where it can be copied, and is never cut short
        self.paused, self.error = True, text
