"""Playing a world with no window: when to stop, and progress."""

import signal
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from rulebots.cli.output import console
from rulebots.core.signals import Stop, splits_a_tick

if TYPE_CHECKING:
    from rulebots.engine.profile import RuleProfile
    from rulebots.world.world import World

TICK_LIMIT = 36_000
"""Ten minutes of battle, after which it counts as a stalemate."""
_USUAL_TICKS = 600  # the guess at what is left of a battle that is played until decided
_WORTH_TRANSLATING = 0.3  # seconds of ticks in Python, which is about what translating a battle takes

Reason = Literal["decided", "uncontested", "ticks", "limit", "interrupted"]


@dataclass(frozen=True)
class Result:
    world: "World"
    stopped: Reason
    played: int
    """Ticks in this run. A save starts with some behind it."""
    seconds: float
    """Spent on ticks. Loading and compiling are left out."""
    profile: "list[RuleProfile] | None"
    signal: int
    """What interrupted it, if anything did."""
    error: BaseException | None
    """To be raised once what was played has been written."""


def fight(
    world: "World",
    ticks: int | None,
    stop: Stop,
    *,
    profile: bool = False,
    after_tick: Sequence[Callable[[], None]] = (),
    leap: Callable[[int], None] | None = None,
) -> Result:
    """Play exactly `ticks`, or with None until the battle is decided. `leap` plays a stride in place of `step`."""
    stride = world.stride
    stopped: Reason | None = None
    seconds, redraw_at, measured, failure, first = 0.0, 0.0, None, None, world.tick
    needs_battle = not world.reports()  # a town, say, has figures to show without one
    try:
        with console(stderr=True).status("Compiling, to time each rule" if profile else "Starting") as status:
            world.prepare(wait=profile)
            measured = world.profile() if profile else None
            while True:
                played, ahead = world.tick - first, stride - world.tick % stride
                may_stop = ticks is not None or ahead == stride
                stopped = _reason_to_stop(world, played, ticks, needs_battle) if may_stop else None
                if stopped or stop.received:
                    break
                start = time.perf_counter()
                if leap:
                    leap(ahead if ticks is None else min(ahead, ticks - played))
                else:
                    world.step()
                seconds += (took := time.perf_counter() - start)
                left = _USUAL_TICKS if ticks is None else ticks - played - 1
                if played and took / stride * left > _WORTH_TRANSLATING:  # a first tick is no guide
                    _translate(world, stop)
                for watcher in after_tick:
                    watcher()
                if start >= redraw_at:
                    status.update(f"Tick {world.tick:,}, {sum(world.survivors()):,} alive. Ctrl-C stops")
                    redraw_at = start + 0.2
    except BaseException as error:  # `sys.exit` in a rule too, and a terminal that has gone
        if splits_a_tick(error):
            raise
        failure = None if isinstance(error, KeyboardInterrupt) else error
    stop.let_be()
    rows, cause = measured.rows() if measured and not failure else None, stop.received or signal.SIGINT
    return Result(world, stopped or "interrupted", world.tick - first, seconds, rows, cause, failure)


def _translate(world: "World", stop: Stop) -> None:
    """With no frames to keep smooth, slices would only mean more ticks in Python. This does not wait for LLVM."""
    while not stop.received:
        programs = (code.program for runner in world.runners for code in runner.table.compiling)
        if not (program := next((each for each in programs if not each.is_translated), None)):
            return
        program.translate()
        world.backlog()  # which asks for what that one calls


def _reason_to_stop(world: "World", played: int, ticks: int | None, needs_battle: bool) -> Reason | None:
    if ticks is not None:
        return "ticks" if played >= ticks else None
    if world.contested:
        if world.decided:
            return "decided"
    elif needs_battle:
        return "uncontested"
    return "limit" if played >= TICK_LIMIT else None
