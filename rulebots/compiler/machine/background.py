"""Getting a module's machine code without waiting: from memory, from the cache, or else from the worker."""

import collections
import os
import pickle
import queue
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from rulebots.compiler.ir import Module
from rulebots.compiler.machine import cache, host

_TRIES = 2  # the first worker may have been killed for no fault of this module's


class Code:
    """One module's machine code. Until `is_settled`, it has neither an `address` nor a `failure`."""

    def __init__(self, module: Module, path: Path) -> None:
        self.module, self.path = module, path
        self.address = 0
        self.failure: str | None = None
        self.answer: bytes | str | None = cache.read(path)
        self.tries = 0
        self.worker: _Worker | None = None

    def is_settled(self, patience: float = 0.0) -> bool:
        """Move it on, waiting so many seconds at most."""
        if self.address or self.failure:
            return True
        if self.answer is None:
            self._ask(patience)
        if isinstance(self.answer, bytes):
            self.address, self.answer = host.load(self.answer), None
        elif self.answer is not None:
            self.failure = self.answer
        return bool(self.address or self.failure)

    def _ask(self, patience: float) -> None:
        global _worker
        if self.worker and self.worker.is_alive:
            with self.worker.news:
                self.worker.news.wait_for(lambda: self.answer is not None or not self.worker.is_alive, patience)  # type: ignore[union-attr]
        elif self.tries >= _TRIES:
            self.answer = "its process ended unexpectedly"
        elif self.answer is None:
            try:
                self.worker = _worker = _worker if _worker and _worker.is_alive else _Worker()
            except (OSError, TypeError) as error:
                self.answer = f"its process could not be started ({error})"
            else:
                self.worker.send(self)


class _Worker:
    """Threads do the talking, since a pipe may block."""

    def __init__(self) -> None:
        if getattr(sys, "frozen", False):  # starting this program again would start the game again
            raise OSError("a frozen program has no Python to run it")
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker"],
            env={**os.environ, "PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[3]), *sys.path[1:]])},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=Path(sys.executable).anchor,  # so that it keeps no folder from being removed
            start_new_session=True,  # Ctrl-C is not meant for it
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self.is_alive, self.news = True, threading.Condition()
        self._unsent: queue.SimpleQueue[Code | None] = queue.SimpleQueue()
        self._unanswered: collections.deque[Code] = collections.deque()
        self._sender = threading.Thread(target=self._send_all, name="rulebots compiler", daemon=True)
        with suppress(RuntimeError):  # no thread may start while Python is exiting, and none is needed
            self._sender.start()
            threading.Thread(target=self._listen, name="rulebots compiler", daemon=True).start()

    def send(self, code: Code) -> None:
        self._unanswered.append(code)
        self._unsent.put(code)

    def _send_all(self) -> None:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as pipe:
            for code in iter(self._unsent.get, None):
                pipe.write(pickle.dumps((code.path, code.module)))
                pipe.flush()

    def _listen(self) -> None:
        assert self.process.stdout
        with suppress(Exception), self.process.stdout as pipe:
            while True:
                answer = pickle.load(pipe)
                with self.news:
                    self._unanswered.popleft().answer = answer
                    self.news.notify_all()
        self.process.kill()
        self.process.wait()
        with self.news:
            if self._unanswered:
                self._unanswered[0].tries += 1
            self.is_alive = False
            self.news.notify_all()
        self._unsent.put(None)

    def leave(self) -> None:
        """Hand over what is still unsent. The process finishes by itself."""
        self._unsent.put(None)
        if self._sender.ident is None:
            self._send_all()
        else:
            self._sender.join(5)
        self.process.returncode = self.process.returncode or 0  # or Popen would warn that it is still running


_worker: _Worker | None = None
_codes: dict[str, Code] = {}


def code_for(module: Module) -> Code:
    key = cache.key_of(module)
    if key not in _codes:
        _codes[key] = Code(module, cache.folder() / f"{key}.code")
    return _codes[key]


def is_warm() -> bool:
    """Whether something has been asked for, and the cache has had it all."""
    return bool(_codes) and _worker is None


def leave() -> None:
    if _worker and _worker.is_alive:
        _worker.leave()


def _after_fork() -> None:
    """The threads are gone, and the pipes are the parent's."""
    if _worker and _worker.is_alive:
        _worker.is_alive = False
        with suppress(OSError), open(os.devnull, "r+b") as nowhere:  # noqa: PTH123
            for pipe in filter(None, (_worker.process.stdin, _worker.process.stdout)):
                os.dup2(nowhere.fileno(), pipe.fileno())


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
