"""Playing a world with no window: when to stop, progress, and Ctrl-C."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Event
from typing import TYPE_CHECKING, Literal

from rulebots.cli.output import console

if TYPE_CHECKING:
    from rulebots.engine.profile import RuleProfile
    from rulebots.world.world import World

TICK_LIMIT = 36_000
"""Ten minutes of battle, after which it counts as a stalemate."""

Stop = Literal["decided", "uncontested", "ticks", "limit", "interrupted"]


@dataclass(frozen=True)
class Result:
    world: "World"
    stopped: Stop
    played: int
    """Ticks in this run. A save starts with some behind it."""
    seconds: float
    """Spent on ticks. Loading and compiling are left out."""
    profile: "list[RuleProfile] | None"


def fight(
    world: "World",
    ticks: int | None,
    *,
    profile: bool = False,
    after_tick: Sequence[Callable[[], None]] = (),
    leap: Callable[[int], None] | None = None,
) -> Result:
    """Play exactly `ticks`, or with None until the battle is decided. `leap` plays a stride in place of `step`."""
    from rulebots.world.composite import Composite

    stride = world.stride if isinstance(world, Composite) else 1
    stopped: Stop | None = None
    seconds, redraw_at, measured, first = 0.0, 0.0, None, world.tick
    needs_battle = not world.reports()  # a town, say, has figures to show without one
    with suppress(KeyboardInterrupt), console(stderr=True).status("Compiling rules") as status:
        world.prepare()
        measured = world.profile() if profile else None
        with _interruptions() as interrupted:
            while True:
                played, ahead = world.tick - first, stride - world.tick % stride
                may_stop = ticks is not None or ahead == stride
                stopped = _reason_to_stop(world, played, ticks, needs_battle) if may_stop else None
                if stopped or interrupted.is_set():
                    break
                start = time.perf_counter()
                if leap:
                    leap(ahead if ticks is None else min(ahead, ticks - played))
                else:
                    world.step()
                seconds += time.perf_counter() - start
                for watcher in after_tick:
                    watcher()
                if start >= redraw_at:
                    status.update(f"Tick {world.tick:,}, {sum(world.survivors()):,} alive. Ctrl-C stops")
                    redraw_at = start + 0.2
    return Result(world, stopped or "interrupted", world.tick - first, seconds, measured.rows() if measured else None)


def _reason_to_stop(world: "World", played: int, ticks: int | None, needs_battle: bool) -> Stop | None:
    if ticks is not None:
        return "ticks" if played >= ticks else None
    if world.contested:
        if world.decided:
            return "decided"
    elif needs_battle:
        return "uncontested"
    return "limit" if played >= TICK_LIMIT else None


@contextmanager
def _interruptions() -> Iterator[Event]:
    """The first Ctrl-C lets the tick finish. A second breaks out of it, for a rule that never returns."""
    interrupted = Event()

    def on_interrupt(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    previous = signal.signal(signal.SIGINT, on_interrupt)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, previous)
