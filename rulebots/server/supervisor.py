"""Starting a world's servers as processes, starting again any that dies, and stopping them."""

import math
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from rulebots.core.errors import InputError, blamed_rule, describe
from rulebots.server.process import Plan, listen, serve

_SOONEST, _LATEST = 1.0, 30.0  # seconds before a restart, which grow while a server keeps failing by itself
_SLOW_START = 3.0  # seconds
_LAST_SAVE = 30.0  # seconds that a server gets to stop in


class Supervisor:
    """`say` is given lines for the user."""

    def __init__(self, plan: Plan, ids: Sequence[int], say: Callable[[str], None]) -> None:
        self._plan, self._ids, self._say = plan, ids, say
        self.processes: dict[int, BaseProcess] = {}
        self._lines: dict[Connection, int] = {}
        self._starting: set[int] = set()
        self._waits: dict[int, float] = {}
        self._started: dict[int, float] = {}
        self._due: dict[int, float] = {}
        self._is_up = False
        # Forking from a process that has only imported makes a start quick, and shares that memory.
        self._context: Any = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
        if sys.platform == "linux":
            self._context.set_forkserver_preload([__name__, "rulebots.life.system", "rulebots.regions.system"])

    def start(self, is_over: Callable[[], object] = lambda: False) -> None:
        """The first goes alone: it finds any mistake in the scene, and compiles the rules for the rest."""
        slow_at = time.monotonic() + _SLOW_START
        for ids in (self._ids[:1], self._ids[1:]):
            for id in () if is_over() else ids:
                self._start(id)
            while self._starting and not is_over():
                self.tend()
                if time.monotonic() > slow_at:
                    slow_at = math.inf
                    self._say("Starting. The first time, this includes compiling the rules.")
        self._is_up = True

    def tend(self, seconds: float = 0.25) -> None:
        """Wait for news, and act on it."""
        for line in wait(list(self._lines), seconds):
            assert isinstance(line, Connection)
            try:
                self._hear(self._lines[line], *line.recv())
            except EOFError:
                self._bury(self._lines.pop(line))
                line.close()
        for id in [id for id, due in self._due.items() if due <= time.monotonic()]:
            del self._due[id]
            self._start(id)

    def stop(self) -> bool:
        """Returns whether all of them saved."""
        for process in self.processes.values():
            process.terminate()
        deadline = time.monotonic() + _LAST_SAVE
        for process in self.processes.values():
            process.join(max(deadline - time.monotonic(), 0))
            process.kill()
        for line, id in self._lines.items():
            with suppress(EOFError), line:
                while line.poll():
                    self._hear(id, *line.recv())
        return not any(process.exitcode != 0 for id, process in self.processes.items() if id not in self._starting)

    def _start(self, id: int) -> None:
        ours, theirs = self._context.Pipe(duplex=False)
        with theirs:
            self.processes[id] = process = self._context.Process(target=_be_server, args=(self._plan, id, theirs))
            process.start()
        self._lines[ours], self._started[id] = id, time.monotonic()
        self._starting.add(id)

    def _hear(self, id: int, is_ready: bool, text: str | None) -> None:
        if is_ready:
            self._starting.discard(id)
            text = f"Server {id} is back." if self._is_up else text if id == self._ids[0] else None
        elif not self._is_up:
            raise InputError(text)
        if text:
            self._say(text if is_ready else f"Server {id}: {text}")

    def _bury(self, id: int) -> None:
        (process := self.processes.pop(id)).join()
        if id in self._starting and not self._is_up:
            raise InputError(f"server {id} ended as it started, with exit code {process.exitcode}")
        self._starting.discard(id)
        keeps_failing = process.exitcode == 1 and time.monotonic() - self._started[id] < _LATEST
        self._waits[id] = min(2 * self._waits.get(id, _SOONEST), _LATEST) if keeps_failing else _SOONEST
        self._due[id] = time.monotonic() + self._waits[id]
        self._say(f"Server {id} has stopped. It starts again from its last save in {self._waits[id]:g} s.")


def check_ports(host: str, ports: Sequence[int]) -> None:
    with ExitStack() as stack:
        for port in ports:
            stack.enter_context(listen(host, port))


def _be_server(plan: Plan, id: int, line: Connection) -> None:
    threading.Thread(target=_follow_parent, daemon=True).start()
    try:
        serve(plan, id, lambda news: line.send((True, news)))
    except KeyboardInterrupt:  # before it had anything to save
        pass
    except Exception as error:
        if not (blamed_rule(error) or isinstance(error, InputError)):
            raise
        line.send((False, describe(error) if blamed_rule(error) else str(error)))
        sys.exit(1)


def _follow_parent() -> None:
    """No server outlives the command, even if that is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
