"""Keeping a rule that is only being asked from printing, logging, writing files and the like."""

import functools
import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from typing import Any

from rulebots.core.signals import may_break_into

_DEEDS = {
    "write a file": ("open", "os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.truncate", "sqlite3.connect"),
    "use the network": ("socket.connect", "socket.sendto", "socket.getaddrinfo"),
    "start a program": ("subprocess.Popen", "os.system"),
    "wait for the keyboard": ("builtins.input", "builtins.breakpoint"),
}
_BY_EVENT = {event: deed for deed, events in _DEEDS.items() for event in events}
_is_kept_in = ContextVar("is_kept_in", default=False)


class ReachesOutside(BaseException):
    """Stops a rule just before it does what could not be undone. Its argument says what."""


@contextmanager
def kept_in(users_code: bool) -> Iterator[None]:
    if users_code:
        _install()
    token, level = _is_kept_in.set(True), logging.root.manager.disable
    logging.disable()
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            yield
    finally:
        logging.disable(level)
        _is_kept_in.reset(token)


@functools.cache
def _install() -> None:
    sys.addaudithook(_audit)  # Python has no way to take one out


def _audit(event: str, details: tuple[Any, ...]) -> None:
    if event in _BY_EVENT and _is_kept_in.get():
        only_reads = event == "open" and (isinstance(details[0], int) or not details[2] & (os.O_WRONLY | os.O_RDWR))
        if not only_reads and "__pycache__" not in str(details) and may_break_into(sys._getframe(1)):
            raise ReachesOutside(_BY_EVENT[event])
