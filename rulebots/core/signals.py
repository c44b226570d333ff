"""Signals that wait for the end of the tick, yet can stop a rule that never returns.

Python runs a handler between any two instructions, so one that raises can leave the engine's work half done. The
handlers here only take note. If the tick then fails to end, they break into a rule, which is handled like its error.
"""

import _signal  # type: ignore[import-not-found]  # `signal` wraps these in enums, which costs a tenth of a tick
import math
import os
import signal
import sys
import sysconfig
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, Self, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

PATIENCE = 2.0
"""Seconds that a tick gets to end in, after the signal that stops a run."""
MOMENT = 0.3
"""What it gets after a second signal, or in somebody else's program."""

_RETRY = 0.01
_STOPS = [int(number) for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
_HOOKS = ("can_execute", "execute", "on_enter", "on_exit")
_PACKAGE = f"{Path(__file__).parent.parent}{os.sep}"
_STANDARD_LIBRARY = sysconfig.get_path("stdlib")
_marks: dict[CodeType, bool] = {}
_in_charge: "_Handler | None" = None


def uninterruptible(function: F) -> F:
    """No signal breaks into this function, nor into a user's code that it calls."""
    _marks[function.__code__] = False
    return function


def interruptible(function: F) -> F:
    """This function waits, and changes no battle, so a signal may break into the libraries that it calls."""
    _marks[function.__code__] = True
    return function


def splits_a_tick(error: BaseException) -> bool:
    """Whether it came out of something `uninterruptible`."""
    return any(_marks.get(frame.f_code) is False for frame, _ in traceback.walk_tb(error.__traceback__))


def may_break_into(frame: FrameType | None) -> bool:
    """In a user's own code, or in a library that was called by it or by something `interruptible`."""
    frames = [outer for outer, _ in traceback.walk_stack(frame)] if frame else []
    marks = [_marks[outer.f_code] for outer in frames if outer.f_code in _marks]
    for depth, outer in enumerate(frames):
        if outer.f_code.co_filename.startswith(_PACKAGE):
            return depth > 0 and bool(marks) and all(marks)
        if is_users(outer):
            return all(marks)
    return False


def is_users(frame: FrameType) -> bool:
    if frame.f_code.co_name in _HOOKS or frame.f_globals.get("__name__") == "__main__":
        return True
    file = frame.f_code.co_filename
    return not (file.startswith(("<", _STANDARD_LIBRARY)) or {"site-packages", "dist-packages"} & {*Path(file).parts})


class _Handler:
    """Stands in for the handlers of the `_wanted` signals, inside a `with` block. Of several, the outermost does."""

    received: int | None = None
    """The first signal that came."""
    _before: dict[int, Any]
    _deadline = math.inf
    _knocker: threading.Thread | None = None
    _is_knocking = _is_over = False

    def __enter__(self) -> Self:
        global _in_charge
        if _in_charge is None and threading.get_ident() == threading.main_thread().ident:
            _in_charge, self._before = self, {}
            for number in self._wanted():
                self._before[number] = _signal.signal(number, self._hear)
        return self

    def __exit__(self, *_: object) -> None:
        global _in_charge
        if _in_charge is self:
            self.let_be()
            _in_charge = None
            for number, handler in self._before.items():
                _signal.signal(number, handler)
            if self.received:
                self._pass_on()

    def let_be(self) -> None:
        """From now on, break into nothing."""
        self._is_over = True
        if self._knocker:
            self._knocker.join()

    def _wanted(self) -> list[int]:
        raise NotImplementedError

    def _pass_on(self) -> None:
        """Called at the end, if a signal is still `received`."""

    def _patience(self) -> float:
        raise NotImplementedError

    def _break(self, frame: FrameType | None) -> None:
        raise NotImplementedError

    def _hear(self, number: int, frame: FrameType | None) -> None:
        is_knock, self._is_knocking = self._is_knocking, False
        if not is_knock:
            self._deadline = min(self._deadline, time.monotonic() + self._patience())
            self.received = self.received or number
            if not (self._knocker or self._is_over):
                self._knocker = threading.Thread(target=self._knock, args=[number], daemon=True)
                self._knocker.start()
        elif not self._is_over and time.monotonic() >= self._deadline and may_break_into(frame):
            self._deadline = math.inf
            self._break(frame)

    def _knock(self, number: int) -> None:
        """Past the deadline, send the signal until it finds a rule running. A real one wakes a rule that sleeps."""
        while not self._is_over:
            if time.monotonic() >= self._deadline:
                self._is_knocking = True
                if sys.platform == "win32":
                    signal.raise_signal(number)
                else:
                    signal.pthread_kill(threading.main_thread().ident or 0, number)
            time.sleep(_RETRY)


class Stop(_Handler):
    """For a loop that plays until something is `received`. A tick that will not end gets a KeyboardInterrupt."""

    def __init__(self, react: Callable[[], object] = lambda: None) -> None:
        self._react = react

    def _hear(self, number: int, frame: FrameType | None) -> None:
        self._react()
        super()._hear(number, frame)

    def _wanted(self) -> list[int]:
        """`nohup` holds, and so does a program's own handler for SIGTERM."""
        return [number for number in _STOPS if number == signal.SIGINT or signal.getsignal(number) == signal.SIG_DFL]

    def _patience(self) -> float:
        return MOMENT if self.received else PATIENCE

    def _break(self, frame: FrameType | None) -> None:
        raise KeyboardInterrupt


class Postponed(_Handler):
    """The program's own handlers, such as the one that raises KeyboardInterrupt, wait for `deliver` or the end."""

    def deliver(self, frame: FrameType | None = None) -> None:
        if number := self.received:
            self.received, self._deadline = None, math.inf
            self._before[number](number, frame or sys._getframe())

    def _wanted(self) -> list[int]:
        return [number for number in _STOPS if callable(_signal.getsignal(number))]

    def _patience(self) -> float:
        return MOMENT

    _break = _pass_on = deliver
