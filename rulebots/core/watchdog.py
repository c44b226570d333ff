"""Stopping a rule that never ends, with no signal and in any thread.

A thread looks at the others' stacks a few times a second, so a turn does nothing to be timed. If it keeps finding the
same call of a rule, it raises an exception there, at a place where a signal could break in too.
"""

import ctypes
import re
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from types import CodeType, FrameType
from typing import Any, TypeVar

from rulebots.core import limits
from rulebots.core.errors import RuleError
from rulebots.core.signals import is_users, may_break_into

F = TypeVar("F", bound=Callable[..., Any])

_NAP, _RETRY = 0.25, 0.005
_EXCUSED = re.compile(r"[/\\]bdb\.py$|pydev|debugpy|^<frozen importlib")
"""Time that a turn spends in a debugger, or in importing, does not count."""
_callers: set[CodeType] = set()
_lock = threading.Lock()
_thread: threading.Thread | None = None
_is_wanted = False


class Endless(BaseException):
    """Raised inside the rule, whose `except Exception` lets it pass."""

    def as_error(self) -> RuleError:
        """With a traceback that ends in the user's own code."""
        last = link = self.__traceback__
        while link:
            last, link = link if is_users(link.tb_frame) else last, link.tb_next
        if last:
            last.tb_next = None
        problem = f"it was still running after {limits.MAX_TURN_SECONDS:g} seconds; look for a loop that never ends"
        return RuleError(problem).with_traceback(self.__traceback__)


def calls_rules(function: F) -> F:
    """Each call that this function makes is timed, once `watch` has been called. It has to catch `Endless`."""
    _callers.add(function.__code__)
    return function


def watch() -> None:
    """Call it before running rules. The thread ends by itself once none are being run."""
    global _thread, _is_wanted
    with _lock:
        _is_wanted = True
        if not (_thread and _thread.is_alive()):  # it does not outlive a fork
            _thread = threading.Thread(target=_patrol, name="rulebots watchdog", daemon=True)
            _thread.start()


def _patrol() -> None:
    global _thread, _is_wanted
    ages: dict[FrameType, float] = {}
    while True:
        nap = _RETRY if max(ages.values(), default=0) >= limits.MAX_TURN_SECONDS else _NAP
        time.sleep(nap)  # naps are counted, not the clock, which runs on while a process is suspended
        with _lock:
            ages = dict(_inspect(ages, nap))
            if not (ages or _is_wanted):
                _thread = None
                return
            _is_wanted = bool(ages)


def _inspect(ages: dict[FrameType, float], nap: float) -> Iterator[tuple[FrameType, float]]:
    """Each turn that is being taken, with how long it has taken."""
    for thread, innermost in sys._current_frames().items():
        is_excused = False
        for frame, _ in traceback.walk_stack(innermost):
            is_excused |= bool(_EXCUSED.search(frame.f_code.co_filename))
            if frame.f_code in _callers:
                yield frame, 0.0  # which keeps the patrol going between two turns
            elif frame.f_back and frame.f_back.f_code in _callers:
                yield frame, (age := ages.get(frame, -nap) + nap * (not is_excused))
                if age >= limits.MAX_TURN_SECONDS and not is_excused and may_break_into(innermost):
                    _interrupt(thread, innermost)


def _interrupt(thread: int, innermost: FrameType) -> None:
    if sys._current_frames().get(thread) is innermost:  # it may have run on while its stack was being read
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Endless))
