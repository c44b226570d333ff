"""Handing out tasks and collecting their results."""

import itertools
import math
import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Self, TypeVar

from rulebots.core.errors import InputError
from rulebots.core.signals import interruptible
from rulebots.jobs.child import Lost, pack, run_in_child, unpack

T = TypeVar("T")
R = TypeVar("R")
Reply = Future[bytes | Lost]

MAX_WORKERS = 512


class Executor(ABC):
    """Processes that stay warm from one `run` to the next. Use it in a `with` block."""

    @property
    @abstractmethod
    def workers(self) -> int:
        """How many tasks can run at once."""

    @interruptible
    def run(
        self, function: Callable[[T], R], tasks: Iterable[T], *, allowance: float = math.inf
    ) -> Generator[tuple[T, R | Lost], None, None]:
        """Yield each task with `function(task)`, in the order in which they finish. What it raises is raised here.

        The function must be importable, and pure, since a task may be run again. Tasks are drawn only as they are
        needed. `allowance` is in seconds, for each account of a task's `meter`. Closing the generator ends the rest.
        """
        waiting, unwanted = iter(tasks), threading.Event()
        running: dict[Reply, T] = {}
        try:
            while True:
                for task in itertools.islice(waiting, max(0, 2 * self.workers - len(running))):
                    running[self._submit(pack(function, task), allowance, unwanted)] = task
                if not running:
                    return
                for reply in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                    yield running.pop(reply), unpack(self._result(reply))
        finally:
            unwanted.set()
            for reply in running:
                reply.cancel()

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @abstractmethod
    def _submit(self, request: bytes, allowance: float, unwanted: threading.Event) -> Reply: ...

    def _result(self, reply: Reply) -> bytes | Lost:
        return reply.result()


class LocalExecutor(Executor):
    """One process for each core, or as many as `workers`. They start when they are first needed."""

    def __init__(self, workers: int | None = None) -> None:
        if workers is not None and not 1 <= workers <= MAX_WORKERS:
            raise InputError(f"workers must be from 1 to {MAX_WORKERS}, not {workers}")
        self._workers = workers or _cores()
        self._threads = ThreadPoolExecutor(self._workers, "rulebots-job")
        self._closed = threading.Event()

    @property
    def workers(self) -> int:
        return self._workers

    def close(self) -> None:
        self._closed.set()
        self._threads.shutdown(cancel_futures=True)

    def _submit(self, request: bytes, allowance: float, unwanted: threading.Event) -> Reply:
        closed = self._closed
        return self._threads.submit(run_in_child, request, allowance, lambda: unwanted.is_set() or closed.is_set())


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
