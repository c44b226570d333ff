"""Compiling in a child process, so that a window never waits. A thread would stall frames."""

import os
import subprocess
import sys
import threading
import time
import weakref
from pathlib import Path

from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from rulebots.compiler.cache import Unit, build

_LOADING_TIME = 0.008  # seconds that one poll may spend before it leaves the rest to the next


class Background:
    """Takes units that are wanted, and settles them over later calls of `poll`."""

    def __init__(self) -> None:
        self._waiting: list[Unit] = []
        self._sent: list[Unit] = []
        self._stored: list[Unit] = []
        self._child: subprocess.Popen[bytes] | None = None
        # Numba's first load imports for half a second. In a thread, that is spread over many frames.
        self._warming = threading.Thread(target=global_compiler_lock(cpu_target.target_context.refresh), daemon=True)
        self._warming.start()

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._sent or self._stored)

    def request(self, unit: Unit) -> None:
        if not (unit.settled or unit in self._waiting or unit in self._sent or unit in self._stored):
            (self._stored if unit.is_on_disk() else self._waiting).append(unit)

    def poll(self) -> None:
        # If the child ended without a result, compiling here at least gets one.
        ended, began = self._child is not None and self._child.poll() is not None, time.perf_counter()
        while self._sent and (ended or self._sent[0].is_on_disk()):
            self._stored.append(self._sent.pop(0))
        while self._stored and not self._warming.is_alive() and time.perf_counter() - began < _LOADING_TIME:
            self._stored.pop(0).load()
        if self._waiting and not self._sent:
            self.close()
            self._sent, self._waiting = self._waiting[:50], self._waiting[50:]  # a command line has a limit
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, *(str(unit.path) for unit in self._sent)],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},  # so that it imports what we did
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            self._stop = weakref.finalize(self, _stop, self._child)

    def close(self) -> None:
        if self._child is not None:
            self._stop()
            self._child = None


def _stop(child: subprocess.Popen[bytes]) -> None:
    child.kill()
    child.wait()


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        build(Path(argument))
