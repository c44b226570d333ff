"""A process that runs one task at a time and can be killed.

It is a new interpreter, not a fork. Unlike those of `multiprocessing`, it never runs the user's script again, and
a Dask worker may start one.
"""

import ctypes
import mmap
import os
import pickle
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
import weakref
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

_GLANCE = 0.05  # seconds between looks at a running task
_PR_SET_PDEATHSIG = 1
_meter = memoryview(bytearray(8)).cast("q")


@dataclass(frozen=True)
class Lost:
    """Stands in for the result of a task whose process died or was killed."""

    cause: str
    account: int = 0
    """What was in the task's `meter` at the time."""


def meter() -> memoryview:
    """For a task: while `meter()[0]` is not 0, time is charged to that account. Each has the same allowance.

    The cell is shared memory, so it can be read even while machine code is stuck in a loop.
    """
    return _meter


class Child:
    def __init__(self) -> None:
        self._folder = tempfile.mkdtemp(prefix="rulebots-job-")  # its temporary files, which a kill must not leave
        path = Path(self._folder, "meter")
        path.write_bytes(bytes(8))
        self._meter = _shared(path)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as child; child.serve()", str(path)],
            env={
                **os.environ,
                "PYTHONPATH": os.pathsep.join(sys.path),
                "OPENBLAS_NUM_THREADS": "1",
                "RULEBOTS_THREADS": "1",
            },
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is the parent's to handle. This tells POSIX, and the next line Windows
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.close = weakref.finalize(self, _stop, self._process, self._folder)
        self._replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        threading.Thread(target=_listen, args=(self._process.stdout, self._replies), daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(self, request: bytes, allowance: float, abandoned: Callable[[], bool]) -> bytes | Lost:
        """Takes what `pack` gives, and returns what `unpack` takes."""
        assert self._process.stdin is not None
        self._meter[0] = 0
        with suppress(OSError):  # its death is reported below
            _send(self._process.stdin, request)
        spent: Counter[int] = Counter()
        while True:
            with suppress(queue.Empty):
                reply = self._replies.get(timeout=_GLANCE)
                return reply or self._lose(f"ended its process with code {self._process.wait()}", self._meter[0])
            account = self._meter[0]
            spent[account] += 1  # not the clock, which also runs while a laptop sleeps
            if account and spent[account] * _GLANCE > allowance:
                return self._lose(f"took more than {allowance:g} s", account)
            if abandoned():
                return self._lose("was abandoned", 0)

    def _lose(self, cause: str, account: int) -> Lost:
        self.close()
        return Lost(cause, account)


_own = threading.local()


def run_in_child(request: bytes, allowance: float, abandoned: Callable[[], bool]) -> bytes | Lost:
    """Each thread keeps one child, until the thread ends."""
    if not (hasattr(_own, "child") and _own.child.alive):
        _own.child = Child()
    child: Child = _own.child
    return child.call(request, allowance, abandoned)


def pack(function: Callable[[Any], object], task: object) -> bytes:
    return pickle.dumps((function, task), pickle.HIGHEST_PROTOCOL)


def unpack(reply: bytes | Lost) -> Any:
    if isinstance(reply, Lost):
        return reply
    result, error = pickle.loads(reply)
    if error is not None:
        raise error
    return result


def serve() -> None:
    """The child's whole life."""
    global _meter
    _meter, tempfile.tempdir = _shared(Path(sys.argv[1])), str(Path(sys.argv[1]).parent)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":  # a task that hangs would never notice that its parent has gone
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a task prints must not get among the replies
    while request := _receive(requests):
        reply = _answer(request)
        sys.stdout.flush()
        _send(replies, reply)


def _answer(request: bytes) -> bytes:
    try:
        function, task = pickle.loads(request)
        return pickle.dumps((function(task), None), pickle.HIGHEST_PROTOCOL)
    except Exception as error:
        trace = f"In a worker process:\n{traceback.format_exc()}"
        error.add_note(trace)
        try:
            reply = pickle.dumps((None, error))
            pickle.loads(reply)
        except Exception:
            reply = pickle.dumps((None, RuntimeError(trace)))
        return reply


def _shared(path: Path) -> memoryview:
    with path.open("r+b") as file:
        return memoryview(mmap.mmap(file.fileno(), 8)).cast("q")


def _send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8))
    pipe.write(message)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes | None:
    length = int.from_bytes(pipe.read(8))
    message = pipe.read(length)
    return message if len(message) == length > 0 else None


def _listen(pipe: IO[bytes], replies: "queue.SimpleQueue[bytes | None]") -> None:
    with pipe:
        while reply := _receive(pipe):
            replies.put(reply)
    replies.put(None)


def _stop(process: "subprocess.Popen[bytes]", folder: str) -> None:
    process.kill()
    process.wait()
    assert process.stdin is not None
    with suppress(OSError):
        process.stdin.close()
    shutil.rmtree(folder, ignore_errors=True)
