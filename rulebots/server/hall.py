"""A server's clock: it plays the ticks that are due, and shows them to its guests."""

import asyncio
import logging
import math
import time
from collections import deque
from contextlib import suppress

from rulebots.combat.stats import DEFAULTS
from rulebots.core.errors import InputError
from rulebots.engine.handle import DT
from rulebots.files.autosave import Autosave
from rulebots.server import limits
from rulebots.server.game import Game
from rulebots.server.guest import FRAME_EVERY, Guest
from rulebots.server.intentions import LATER, Refusal
from rulebots.server.sights import VIEW, Sights
from rulebots.web.packing import Plain
from rulebots.web.reasons import plain_table, plain_verdict
from rulebots.workbench.why import why

NAP = 1.0
"""Seconds for which an empty server sleeps. It then plays what it has missed, which is little."""
_MOST_BEHIND = 0.25  # seconds of ticks that a busy server makes up
_SLICE = 0.03  # seconds of ticks, after which messages get a turn
_WHY_EVERY, _WHY_SHARE = 0.5, 0.1  # seconds between two answers to a guest, and the share of time that they may take


class Hall:
    def __init__(self, game: Game, autosave: Autosave) -> None:
        self.game, self._autosave, self._sights = game, autosave, Sights(game)
        self.guests: set[Guest] = set()
        self._due = time.monotonic()
        self._shown = game.world.tick
        self._wake = asyncio.Event()
        self._is_over = False
        self._askers: deque[tuple[float, Guest]] = deque()
        self._next_why = 0.0

    def admit(self) -> Guest:
        if len(self.guests) >= limits.MAX_CONNECTIONS:
            raise Refusal(f"this server has its {limits.MAX_CONNECTIONS} connections", LATER)
        if self._is_empty:
            self._wake.set()
        self.guests.add(guest := Guest(self.game, self._sights))
        guest.tell(self._welcome())
        return guest

    def dismiss(self, guest: Guest) -> None:
        guest.leave()
        self.guests.discard(guest)

    def stop(self) -> None:
        self._is_over = True
        self._wake.set()

    async def run(self) -> None:
        self._due = time.monotonic()
        while not self._is_over:
            self._play_due()
            if self._is_empty:
                self._wake.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._wake.wait(), NAP if self.game.world.backlog() is None else DT)
                self._play_due(was_asleep=True)
            else:
                await asyncio.sleep(self._due - time.monotonic())

    def status(self) -> Plain:
        world, quick = self.game.world, self.game.world.at_full_pace
        locations = [
            {"tick": part.tick, "fighters": sum(part.survivors()), "players": 0, "watched": number in quick}
            for number, part in enumerate(world.parts)
        ]
        playing = [player for player in self.game.players.values() if player.seat]
        for player in playing:
            locations[player.location]["players"] += 1
        return {
            "id": self.game.land.server.id,
            "tick": world.tick,
            "players": len(playing),
            "watchers": len(self.guests) - len(playing),
            "fighters": sum(location["fighters"] for location in locations),
            "locations": locations,
        }

    async def fresh_status(self) -> Plain:
        if self._is_empty:
            self._wake.set()
            await asyncio.sleep(0.001)
        return self.status()

    def step(self) -> None:
        self.game.step()
        self._sights.ticked()

    def show(self) -> None:
        self._shown = self.game.world.tick
        seen = {location for guest in self.guests for location in guest.look()}
        self.game.attend(seen)
        self._sights.look(seen)
        for guest in self.guests:
            guest.show()
        self._answer()

    @property
    def _is_empty(self) -> bool:
        return not (self.guests or self.game.players or self.game.world.at_full_pace)

    def _play_due(self, was_asleep: bool = False) -> None:
        world, now = self.game.world, time.monotonic()
        self._due = max(self._due, now - _MOST_BEHIND - NAP * was_asleep)
        if was_asleep and not self.game.players:
            world.step(ticks := max(math.ceil((now - self._due) / DT), 0))
            self._due += ticks * DT
        while self._due <= now and time.monotonic() - now < _SLICE:
            self._due += DT
            self.step()
        if not self._is_empty and world.tick // FRAME_EVERY != self._shown // FRAME_EVERY:
            self.show()
        try:
            self._autosave.poll()
        except InputError as error:
            logging.getLogger(__name__).error("%s", error)

    def _answer(self) -> None:
        """One guest's question at a time, in turn."""
        now, waiting = time.monotonic(), {guest for _, guest in self._askers}
        self._askers.extendleft((now, it) for it in self.guests if it.asks_why is not None and it not in waiting)
        if self._askers and now >= max(self._askers[0][0], self._next_why):
            _, guest = self._askers.popleft()
            if guest in self.guests and (id := guest.asks_why) is not None:
                if not guest.is_behind:
                    guest.tell({"type": "why", "id": id, **self._explain(guest, id)})
                self._askers.append((now + _WHY_EVERY, guest))
                self._next_why = now + (time.monotonic() - now) / _WHY_SHARE

    def _explain(self, guest: Guest, id: int) -> Plain:
        for location in guest.sees:
            if (part := self.game.world.parts[location]).characters.get(id):
                found = why(part, id)
                facts = [("Stats", plain_table(found.stats)), ("Memory", plain_table(found.memory))]
                return {"kind": found.kind, "rules": [*map(plain_verdict, found.rules)], "facts": facts}
        guest.asks_why = None
        return {"rules": None}

    def _welcome(self) -> Plain:
        land, world = self.game.land, self.game.world
        kinds = [world.factory.kind(name).stats for name in world.table.kind_names]
        return {
            "type": "welcome",
            "server": land.server.id,
            "title": world.title,
            "size": land.size,
            "side": land.side,
            "view": VIEW,
            "teams": world.team_names,
            "kinds": world.table.kind_names,
            "stats": [{name: stats.get(name, DEFAULTS[name]) for name in ("max_health", "reach")} for stats in kinds],
            "biomes": {it.biome: land.settings.biome(it.biome).floor_colour for it in land.config.servers},
            "clearance": world.table.clearance if "terrain" in world.table.awake else 0,
        }
