"""A player that is a program."""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.request import urlopen

import numpy as np
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from rulebots.core.errors import InputError
from rulebots.core.vec import Vec
from rulebots.server.config import SIDES, Config
from rulebots.server.records import FIGHTER, GRAIN
from rulebots.web.packing import Plain, unpack

_RETRY = 0.2  # seconds
_REFUSED = (1003, 1008, 1009)


class Seen(NamedTuple):
    id: int
    kind: str
    team: int
    offset: Vec
    """From the bot's hero."""
    health: float
    """From 0 to 1."""
    name: str | None
    """If it is a player."""


class Bot:
    """`async for frame in bot` follows its hero from server to server, and through lost connections."""

    def __init__(self, url: str, name: str, token: str | None = None) -> None:
        self.url, self.name, self.token = url.rstrip("/") + "/", name, token
        self.server: int | None = None
        self.welcome: Plain = {}
        self.card: Plain = {}
        self.frame: Plain = {}
        self.crossings = 0
        self.socket: ClientConnection | None = None
        self._names: dict[int, str] = {}

    @property
    def position(self) -> Vec:
        return Vec(*self.frame["at"])

    def fighters(self) -> list[Seen]:
        """Those in the latest frame, the nearest first. That is its own hero."""
        rows, kinds, me = self.frame["fighters"].view(FIGHTER), self.welcome["kinds"], self.frame["me"]["id"]
        rows = rows[np.lexsort((np.hypot(rows["x"], rows["y"]), rows["id"] != me))]
        return [
            Seen(id, kinds[kind], team, Vec(x, y) / GRAIN, health / 255, self._names.get(id))
            for x, y, id, team, kind, _, health, *_ in rows.tolist()
        ]

    async def steer(
        self,
        move: Sequence[float] = (0, 0),
        aim: Sequence[float] = (0, 0),
        hold: Sequence[str] = (),
        cross: bool = True,
    ) -> None:
        """It holds until the next. A hero that crosses to a server that is down waits in its ticket."""
        await self.send(type="steer", move=[*move], aim=[*aim], hold=[*hold], cross=SIDES if cross else ())

    async def send(self, **intention: object) -> None:
        if self.socket:
            with suppress(ConnectionClosed):  # the loop finds out
                await self.socket.send(json.dumps(intention))

    async def __aiter__(self) -> AsyncIterator[Plain]:
        """It ends if another takes the hero over, and raises `InputError` if a server refuses what it says."""
        config, home = await asyncio.to_thread(self._ask_the_way)
        self.token, ticket = self.token or f"{home}.{secrets.token_urlsafe(24)}", None
        self.server = home if self.server is None else self.server
        while True:
            try:
                address = f"ws{config.servers[self.server].url.removeprefix('http')}ws"
                async with connect(address, compression=None, max_size=None, close_timeout=1) as self.socket:
                    await self.send(type="join", name=self.name, token=self.token, ticket=ticket)
                    while (message := self._hear(await self.socket.recv()))["type"] != "go":
                        if message["type"] == "replaced":
                            return
                        if "me" in message:
                            yield message
                    self.server, ticket = message["server"], message["ticket"]
            except (OSError, WebSocketException) as error:
                if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code in _REFUSED:
                    raise InputError(f"server {self.server} refused {self.name}: {error.rcvd.reason}") from None
                await asyncio.sleep(_RETRY)

    def _hear(self, data: str | bytes) -> Any:
        message = json.loads(data) if isinstance(data, str) else unpack(data)
        match message["type"]:
            case "welcome":
                self.welcome, self._names = message, {}
            case "joined":
                self.crossings = message["crossings"]
            case "card":
                self.card = message
            case "frame":
                self.frame = message
                self._names |= {id: name for id, name, _ in message.get("names", ())}
        return message

    def _ask_the_way(self) -> tuple[Config, int]:
        try:
            with urlopen(f"{self.url}config") as config, urlopen(f"{self.url}status") as status:
                return Config.model_validate_json(config.read()), json.load(status)["id"]
        except (OSError, ValueError) as error:
            raise InputError(f"{self.url}: no world is served there: {error}") from None
