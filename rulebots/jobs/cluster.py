"""The same work on Dask. Each task carries all its inputs, so Dask can run it again when a worker dies."""

import logging
import re
import threading
import time
from concurrent.futures import CancelledError
from typing import Any

import distributed

from rulebots.core.errors import InputError
from rulebots.jobs.child import Lost, run_in_child
from rulebots.jobs.executor import Executor, Reply
from rulebots.jobs.version import code_version

_PATIENCE = 10  # seconds to wait for the scheduler, and again for its first worker
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):(?P<port>\d{1,5})")


class ClusterExecutor(Executor):
    """Only ever connects to a scheduler. It starts none, and listens on no port."""

    def __init__(self, address: str) -> None:
        # Given no address, Dask would start a cluster of its own that listens on every interface.
        if not (match := _ADDRESS.fullmatch(address)) or not 0 < int(match["port"]) < 2**16:
            raise InputError(f'"{address}" is not the address of a scheduler, such as tcp://127.0.0.1:8786')
        self._address, self._workers, self._counted_at = address, 0, 0.0
        try:
            self._client: Any = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
        except (OSError, RuntimeError, TypeError) as error:
            raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
        try:
            self._check_workers()
        except BaseException:
            self._client.close()
            raise
        self._pool = self._client.get_executor(pure=False)

    @property
    def workers(self) -> int:
        if time.monotonic() > self._counted_at + 2:  # workers come and go
            if self._client.status != "running":
                raise self._gone()
            try:
                before, self._workers = self._workers, sum(self._client.nthreads().values())
            except OSError:
                raise self._gone() from None
            if before and not self._workers:
                logging.getLogger(__name__).warning("The cluster has lost its last worker. Waiting for another.")
            self._counted_at = time.monotonic()
        return max(self._workers, 1)

    def close(self) -> None:
        self._client.close()

    def _check_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise InputError(f"the scheduler at {self._address} has no workers. Start one with `dask worker`") from None
        for worker, version in self._client.run(code_version, on_error="return").items():
            if version != code_version() and not isinstance(version, OSError):  # that one has just left
                raise InputError(f"the worker at {worker} lacks this version of rulebots. Install the same one there")

    def _submit(self, request: bytes, allowance: float, unwanted: threading.Event) -> Reply:
        reply: Reply = self._pool.submit(_run_on_worker, request, allowance)
        return reply

    def _result(self, reply: Reply) -> bytes | Lost:
        try:
            return reply.result()
        except distributed.KilledWorker:
            return Lost("was running on several Dask workers as each died")
        except (CancelledError, OSError):
            raise self._gone() from None

    def _gone(self) -> InputError:
        return InputError(f"the scheduler at {self._address} has stopped answering")


def _run_on_worker(request: bytes, allowance: float) -> bytes | Lost:
    """In a child here too, so that a task can be killed, and can neither stall nor crash the worker."""
    worker: Any = distributed.get_worker()
    task = worker.state.tasks.get(worker.get_current_task())

    def abandoned() -> bool:
        return task is None or task.state == "cancelled" or worker.status.name in ("closing", "closed")

    reply = run_in_child(request, allowance, abandoned)
    if isinstance(reply, Lost) and abandoned():
        raise distributed.Reschedule  # if it is still wanted, another worker should have it
    return reply
