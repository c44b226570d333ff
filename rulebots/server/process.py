"""One server, from its start to its last save."""

import asyncio
import errno
import gc
import math
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import uvicorn

from rulebots.core.errors import InputError
from rulebots.core.signals import Stop
from rulebots.files.autosave import Autosave
from rulebots.server import limits
from rulebots.server.app import make_app
from rulebots.server.config import Config
from rulebots.server.game import Game
from rulebots.server.hall import Hall
from rulebots.server.land import Land
from rulebots.server.ledger import Ledger
from rulebots.web.recording import Recording

_SEND_BUFFER = 2**15  # bytes, so that a slow client gets fewer frames and not older ones
_FEW = 600  # fighters
_PING_EVERY = 5.0  # seconds


@dataclass(frozen=True)
class Plan:
    """All that a process needs to be any of a world's servers."""

    scene: Path
    folder: Path
    config: Config
    key: bytes
    host: str
    compile: bool = True
    record: Path | None = None

    def page_of(self, id: int) -> Path | None:
        """Where a server's recording goes."""
        return self.record and self.record.with_stem(self.record.stem + f"-{id}" * bool(self.config.servers[1:]))


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_ = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise InputError(f"port {port} is taken. Stop what is using it, or give another --port") from None
        cause = os.strerror(number) if number and number > 0 else "no such address"
        raise InputError(f"cannot listen on {host}, port {port}: {cause}. Check --host and --port") from None
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # asyncio sets it only on sockets of its own making
    return listener


@contextmanager
def opened(plan: Plan, id: int) -> Iterator[Hall]:
    """It saves at the end. After an error it saves only the heroes, since the world may be in the midst of a tick."""
    save = plan.folder / f"server-{id}.save"
    with ExitStack() as stack:
        ledger = stack.enter_context(closing(Ledger(plan.folder / f"server-{id}.heroes")))
        game = Game(land := Land(plan.scene, plan.config, id, save, plan.compile), ledger, plan.key)
        land.world.threads = 1 if plan.config.servers[1:] else None
        autosave = stack.enter_context(closing(Autosave(land.world, save, land.world.autosave or math.inf)))
        stack.callback(game.close)
        yield Hall(game, autosave)
        autosave.flush()


class _Server(uvicorn.Server):
    """It has the hall's clock in place of its own, which would wake an empty server ten times a second."""

    hall: Hall

    def capture_signals(self) -> Any:
        return nullcontext()

    async def main_loop(self) -> None:
        await self.hall.run()


def serve(plan: Plan, id: int, on_ready: Callable[[str | None], None]) -> None:
    """Until a signal stops it. `on_ready` is given a line for the user, if there is one."""
    with opened(plan, id) as hall:
        world = hall.game.world
        # A few can play in Python meanwhile. Of several servers, the first compiles for the rest.
        world.prepare(wait=bool(plan.config.servers[1:]) or sum(world.survivors()) > _FEW)
        gc.freeze()  # or a full collection would hold up several ticks
        recording = Recording(world, explain=()) if (page := plan.page_of(id)) else None
        with listen(plan.host, plan.config.servers[id].port) as listener:
            on_ready(hall.game.land.news)
            asyncio.run(_run(hall, listener))
        if recording:
            recording.stop()
    if recording and page:  # after the save, which matters more
        recording.save(page)


async def _run(hall: Hall, listener: socket.socket) -> None:
    options = uvicorn.Config(
        make_app(hall),
        ws="websockets-sansio",
        ws_max_size=limits.MAX_MESSAGE,
        ws_ping_interval=_PING_EVERY,
        ws_ping_timeout=limits.PATIENCE,
        ws_per_message_deflate=False,
        lifespan="off",
        proxy_headers=False,
        log_level="error",
        access_log=False,
        timeout_graceful_shutdown=1,
    )
    server, loop = _Server(options), asyncio.get_running_loop()
    server.hall = hall
    with Stop(lambda: loop.call_soon_threadsafe(hall.stop)):
        await server.serve([listener])
