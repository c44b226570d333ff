"""Doing a deeply recursive job a slice of time at a time."""

import os
import queue
import threading
import time
from collections.abc import Callable


class Sliced:
    """The job has a thread only to keep its place: it runs while its caller waits. It must call `pause` often."""

    def __init__(self, job: Callable[[Callable[[], None]], None]) -> None:
        self._deadlines: queue.SimpleQueue[float] = queue.SimpleQueue()
        self._reports: queue.SimpleQueue[bool] = queue.SimpleQueue()
        self._deadline, self._is_running, self._process = 0.0, False, os.getpid()
        threading.Thread(target=self._serve, args=(job,), name="rulebots translator", daemon=True).start()

    def run(self, deadline: float) -> bool:
        """Go on until a time on `time.perf_counter`. Returns whether it is over, as it is in a fork."""
        if self._process != os.getpid():
            return True
        if not self._is_running:  # Ctrl-C may have ended the last wait
            self._is_running = True
            self._deadlines.put(deadline)
        is_over, self._is_running = self._reports.get(), False
        return is_over

    def _serve(self, job: Callable[[Callable[[], None]], None]) -> None:
        self._deadline = self._deadlines.get()
        try:
            job(self._pause)
        finally:
            self._reports.put(True)

    def _pause(self) -> None:
        if time.perf_counter() > self._deadline:
            self._reports.put(False)
            self._deadline = self._deadlines.get()
