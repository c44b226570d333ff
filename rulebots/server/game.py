"""Heroes coming, playing and going. There is no network in here, and every change to the world is a logged one.

A hero is on one server or in one ticket because of the order of things: the ledger is written, then the world is
changed, and only then is the client told.
"""

import itertools
from collections import Counter
from typing import Any

from rulebots.core.limits import MAX_TEAMS
from rulebots.core.vec import Vec
from rulebots.engine.chance import SPAWN, chance
from rulebots.engine.handle import TICKS_PER_SECOND
from rulebots.regions.grid import STEPS
from rulebots.rules.hero import Input
from rulebots.server import limits
from rulebots.server.config import SIDES
from rulebots.server.intentions import LATER, Join, Refusal, Steering
from rulebots.server.land import Land
from rulebots.server.ledger import Entry, Ledger
from rulebots.server.parties import Arrive, Attend, Leave, Muster, Party, SteerIn, moved, stored, team_of
from rulebots.server.player import Player, Seat
from rulebots.server.tickets import Ticket, read_ticket
from rulebots.workbench.hero import Steer

LINGER = 3 * TICKS_PER_SECOND
"""For so long, a hero whose player has gone stays in the world, so that closing a tab is no escape from a blow."""
CHECKPOINT = 5 * TICKS_PER_SECOND
_REAIM = 4  # ticks for which a swaying aim holds
_CAMP = 4.0  # how far from the middle a new hero may appear


class Game:
    def __init__(self, land: Land, ledger: Ledger, key: bytes) -> None:
        self.land, self.world, self._ledger, self._key = land, land.world, ledger, key
        self.players: dict[str, Player] = {}
        self.log: list[tuple[int, Any]] | None = None
        """If it is a list, it gets every change with its tick. They play the same battle again."""
        self._turns = itertools.count()

    def join(self, join: Join, seat: Seat) -> Player | dict[str, object]:
        """The hero, or else a message that says where to look for it."""
        hero, id = join.hero, self.land.server.id
        entry, player = self._ledger.get(hero), self.players.get(hero)
        if join.home >= len(self.land.config.servers):
            raise Refusal(f"the token is of server {join.home}, which this world does not have")
        if join.ticket is not None:
            ticket = read_ticket(join.ticket, self._key)
            if ticket is None or (ticket.hero, ticket.to) != (hero, id):
                raise Refusal("the ticket is not one for this hero and this server")
            if not player and (entry is None or entry.crossings < ticket.crossings):  # so each count gets in once
                self._check_room()
                self._ledger.put(entry := Entry(hero, ticket.name, ticket.crossings, ticket.party))
        if entry is None and join.home != id:
            return _go(join.home, None)
        if entry and entry.gone_to is not None:
            return _go(entry.gone_to, entry.ticket)
        if not player:
            self._check_room()
            if entry is None:
                if len(self._ledger) >= limits.MAX_HEROES:
                    raise Refusal(f"this server has made its {limits.MAX_HEROES:,} heroes. Begin on another")
                self._ledger.put(entry := Entry(hero, join.name, 0))
            player = self._bring(entry)
        if player.seat not in (None, seat):
            player.seat.unseat({"type": "replaced"})
        player.seat, player.acted_on = seat, 0
        player.steer(Steering())
        return player

    def quit(self, player: Player) -> None:
        player.seat, player.alone_since = None, self.world.tick
        player.steer(Steering())

    def rise(self, player: Player) -> None:
        """A new hero for one who has died. Its allies go with the old one."""
        if not player.me.is_alive:
            self._change(Leave(player.location, player.ids))
            self._place(player, None)

    def attend(self, locations: set[int]) -> None:
        if locations != set(self.world.at_full_pace):
            self._change(Attend(frozenset(locations)))

    def step(self) -> None:
        tick = self.world.tick
        for player in self.players.values():
            if player.me.is_alive and (player.is_fresh or (tick % _REAIM == 0 and any(player.held[4:]))):
                self._steer(player)
        self.world.step()
        for turn, player in enumerate(list(self.players.values())):
            if not player.seat and tick - player.alone_since >= LINGER:
                self.put_away(player)
            elif not player.me.is_alive:
                if not player.is_mourned:
                    player.is_mourned = True
                    self._keep(player)
            else:
                if (tick + turn) % CHECKPOINT == 0:
                    self._keep(player)
                if player.held.right or player.held.up:
                    self._cross(player)

    def put_away(self, player: Player) -> None:
        """It waits in the ledger until its player is back."""
        self._keep(player)
        self._remove(player)

    def close(self) -> None:
        for player in list(self.players.values()):
            self.put_away(player)

    def _check_room(self) -> None:
        if len(self.players) >= limits.MAX_PLAYERS:
            raise Refusal(f"this server has its {limits.MAX_PLAYERS} players", LATER)

    def _bring(self, entry: Entry) -> Player:
        location, ids = self._enter(entry.party)
        player = Player(entry._replace(party=None), location, ids, self.world.parts[location].characters[ids[0]])
        self.players[entry.hero] = player
        if entry.party is None:
            self._keep(player)
        return player

    def _place(self, player: Player, party: Party | None) -> None:
        player.location = -1  # so that its own team counts as free
        player.location, player.ids = self._enter(party, is_local=True)
        player.me = self.world.parts[player.location].characters[player.ids[0]]
        player.held, player.is_mourned = Input(), False
        self._steer(player)

    def _steer(self, player: Player) -> None:
        if (held := player.input(self.world.tick)) != player.held:
            player.held = held
            self._change(SteerIn(player.location, Steer(player.ids[0], held)))

    def _enter(self, party: Party | None, is_local: bool = False) -> tuple[int, list[int]]:
        if party:
            team = self._team(party["location"], team_of(party))
            return party["location"], self._change(Arrive(party, team, is_local))
        centre, turn = len(self.world.parts) // 2, self.world.tick + next(self._turns)
        at = Vec(*(_CAMP * (2 * chance(self.world.seed, turn, axis, SPAWN) - 1) for axis in (0, 1)))
        return centre, self._change(Muster(centre, self._team(centre, None), at, self.land.config.allies))

    def _team(self, location: int, own: int | None) -> int:
        """One that the scene does not use, and that has the fewest players in that location."""
        taken = Counter(player.me.team for player in self.players.values() if player.location == location)
        anywhere = Counter(player.me.team for player in self.players.values())
        teams = range(len(self.world.team_names), MAX_TEAMS)
        return min(teams, key=lambda team: (taken[team], team != own, anywhere[team]))

    def _cross(self, player: Player) -> None:
        """If it is pushing against an edge."""
        land, (x, y) = self.land, player.me.position
        if max(abs(x), abs(y)) < land.size / 2:
            return
        for side, (right, up) in zip(SIDES, STEPS, strict=True):
            if x * right + y * up >= land.size / 2 and player.held.right * right + player.held.up * up > 0:
                centre = land.centre_of(player.location)
                leaves = centre.x * right + centre.y * up + land.size > land.half
                if leaves and side not in player.wish.cross:
                    continue
                party = stored(self.world, player.location, player.ids)
                assert party
                beyond = self.world.grid.beside(player.location, right, up)
                party = moved(party, beyond, Vec(x, y) - Vec(right, up) * land.size)
                if leaves:
                    self._send(player, party, land.server.beside(side), side)
                else:
                    self._change(Leave(player.location, player.ids))
                    self._place(player, party)
                return

    def _send(self, player: Player, party: Party, to: int, side: str) -> None:
        entry = player.entry
        ticket = Ticket(entry.hero, entry.name, entry.crossings + 1, to, party).signed(self._key)
        if len(ticket) > limits.MAX_TICKET:  # no server would take it, so the edge stays shut
            player.wish = player.wish.model_copy(update={"cross": ()})
            return
        self._ledger.put(entry._replace(gone_to=to, ticket=ticket))
        self._remove(player)
        if player.seat:
            player.seat.unseat(_go(to, ticket) | {"side": side})

    def _keep(self, player: Player) -> None:
        party = stored(self.world, player.location, player.ids)
        self._ledger.put(player.entry._replace(party=party), surely=False)

    def _remove(self, player: Player) -> None:
        self._change(Leave(player.location, player.ids))
        del self.players[player.entry.hero]

    def _change(self, change: Any) -> Any:
        if self.log is not None:
            self.log.append((self.world.tick, change))
        return change.apply(self.world)


def _go(server: int, ticket: str | None) -> dict[str, object]:
    return {"type": "go", "server": server, "ticket": ticket}
