"""One client: what it asks for, and what waits to be sent to it."""

import asyncio
import json
import time
from collections import deque

from rulebots.core.vec import Vec
from rulebots.engine.handle import TICKS_PER_SECOND
from rulebots.server import limits
from rulebots.server.game import Game
from rulebots.server.intentions import Intention, Join, Refusal, Rise, Steering, Watch, Why
from rulebots.server.player import Player
from rulebots.server.sights import VIEW, Sights
from rulebots.web.packing import Plain, pack

FRAME_EVERY = 4
"""In ticks."""
_FRAME_BYTES = limits.BYTES_A_SECOND * FRAME_EVERY // TICKS_PER_SECOND
_HEADER = 220  # bytes of a frame that are not records
_MOST_CREDIT, _SPENDING = 9000, 0.1  # bytes saved up or owed, and the share of them that goes to one frame
_CARD_EVERY = 5  # frames


class Allowance:
    """So many a second, of which some may be saved up."""

    def __init__(self, what: str, rate: float, most: float) -> None:
        self._what, self._rate, self._most, self._left, self._at = what, rate, most, most, time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._left, self._at = min(self._left + (now - self._at) * self._rate, self._most) - 1, now
        if self._left < 0:
            raise Refusal(f"too many {self._what}: the limit is {self._rate:g} a second")


class Guest:
    def __init__(self, game: Game, sights: Sights) -> None:
        self._game, self._sights = game, sights
        self.player: Player | None = None
        self.asks_why: int | None = None
        """Of which fighter."""
        self.outbox: deque[str | bytes] = deque()
        """A message stays here until it has been sent."""
        self.has_mail = asyncio.Event()
        self.is_behind = False
        self.sees: list[int] = []
        self._eye: Vec | None = None
        self._messages = Allowance("messages", limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE)
        self._joins = Allowance("joins", limits.JOINS_A_SECOND, limits.JOINS_AT_ONCE)
        self._scenery: dict[int, list[bytes]] = {}
        self._named: set[int] = set()
        self._card: Plain | None = None
        self._credit = self._frames = 0

    def hear(self, intention: Intention) -> None:
        """Steering with no hero is no mistake, since the hero may just have left."""
        self._messages.spend()
        match intention:
            case Steering() if self.player:
                self.player.steer(intention)
            case Rise() if self.player:
                self._game.rise(self.player)
                self._card = None
            case Join():
                self._joins.spend()
                self.leave()
                found = self._game.join(intention, self)
                if isinstance(found, Player):
                    self.player, self._card = found, None
                    found = {"type": "joined", "name": found.entry.name, "crossings": found.entry.crossings}
                self.tell(found)
            case Watch():
                self._eye = Vec(*intention.at)
            case Why():
                self.asks_why = intention.id

    def leave(self) -> None:
        if self.player:
            self._game.quit(self.player)
            self.player = None

    def unseat(self, message: Plain) -> None:
        """It goes on watching where its hero was."""
        self.player = None
        self.tell(message)

    def tell(self, message: Plain | bytes) -> None:
        text = message if isinstance(message, bytes) else json.dumps(message, separators=(",", ":"))
        self._credit -= len(text)
        self.outbox.append(text)
        self.has_mail.set()

    def look(self) -> list[int]:
        """The locations that it sees."""
        land = self._game.land
        if self.player:
            self._eye = land.centre_of(self.player.location) + self.player.me.position
        self.sees = list(land.around(*self._eye, VIEW)) if self._eye is not None else []
        return self.sees

    def show(self) -> None:
        """One that has not taken its last frame misses this one, and so costs nothing."""
        self.is_behind = bool(self.outbox)
        if self.is_behind or not self.sees or self._eye is None:
            return
        (x, y), tick, player, sights = self._eye, self._game.world.tick, self.player, self._sights
        self._credit, self._frames = min(self._credit + _FRAME_BYTES, _MOST_CREDIT), self._frames + 1
        for location in self.sees:
            scenery, sent = sights.outlook(location).scenery, self._scenery.get(location, [])
            if scenery is not sent:
                self._scenery[location] = scenery
                for message in (message for message in scenery if message not in sent):
                    self.tell(message)
        frame: Plain = {"type": "frame", "tick": tick, "at": (round(x, 3), round(y, 3))}
        if player:
            if self._card is None or self._frames % _CARD_EVERY == 0:
                before, self._card = self._card, sights.card(player)
                if self._card != before:
                    self.tell(self._card)
            miss = round(player.miss(tick), 3)
            frame["me"] = {"id": player.ids[0], "n": player.acted_on, "for": tick - player.since, "miss": miss}
        self._credit = max(self._credit, -_MOST_CREDIT)
        room = _FRAME_BYTES - _HEADER + int(self._credit * _SPENDING)
        self.tell(pack(frame | sights.near(x, y, room, self._named)))
