"""The process that runs LLVM, so that no battle waits for it or dies with it.

It reads (path, module) pickles, and answers each with object code or with why there is none. If whoever asked has gone,
it still finishes the list, so a short run fills the cache.
"""

import os
import pickle
import queue
import sys
import threading
from contextlib import suppress
from pathlib import Path

from rulebots.compiler.ir import Module

Job = tuple[Path, Module]


def _listen(jobs: "queue.SimpleQueue[Job | None]") -> None:
    try:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        jobs.put(None)


def main() -> None:
    jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()  # first, so that nobody waits to be heard
    from rulebots.compiler.machine import cache, host, llvm

    for path, module in iter(jobs.get, None):
        answer: bytes | str | None = cache.read(path)  # another process may have got there first
        if answer is None:
            try:
                answer = host.object_code(llvm.assembly(module))
                host.load(answer)  # if loading it can crash, let that happen here
                cache.write(path, answer)
            except Exception as error:
                answer = f"{type(error).__name__}: {error}"
        with suppress(OSError):
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        if jobs.qsize() == 0:
            cache.prune(path.parent)
    with suppress(NameError):
        cache.prune(path.parent)
    os._exit(0)  # with nobody listening, flushing on the way out would fail


if __name__ == "__main__":
    main()
