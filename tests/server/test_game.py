"""Heroes and their tickets, with servers that are objects and no network."""

import random
import secrets
from contextlib import closing

import pytest

from rulebots.server import founding
from rulebots.server.config import SIDES
from rulebots.server.game import LINGER, Game
from rulebots.server.intentions import Join, Refusal, Steering
from rulebots.server.land import Land
from rulebots.server.ledger import Ledger
from rulebots.server.player import Player
from rulebots.server.sights import Sights
from tests.server.realm import MEADOW

KEY = secrets.token_bytes(32)
EAST = Steering(move=(1, 0), cross=SIDES)


class Client:
    def __init__(self, token="0." + "a" * 16):
        self.token, self.told = token, []

    def unseat(self, message):
        self.told.append(message)

    def join(self, game, ticket=None):
        return game.join(Join(type="join", name="Ada", token=self.token, ticket=ticket), self)


class Servers(list):
    def __init__(self, folder, side=2, locations=1):
        (folder / "scene.toml").write_text(MEADOW)
        shape = {"servers": side, "locations": locations, "allies": 2, "seed": None, "public": None}
        self.folder = folder
        self.config = founding.lay_out(folder / "scene.toml", address="127.0.0.1", port=1000, **shape)
        self.ledgers = {}
        super().__init__(map(self.started, range(side**2)))

    def started(self, id):
        if id in self.ledgers:
            self.ledgers[id].close()
        self.ledgers[id] = Ledger(self.folder / f"{id}.heroes")
        land = Land(self.folder / "scene.toml", self.config, id, self.folder / f"{id}.save", compile=False)
        land.world.attend(range(len(land.world.parts)))
        return Game(land, self.ledgers[id], KEY)

    def heroes(self):
        return [id for id, game in enumerate(self) for me in game.world.characters if me.kind == "player"]

    def close(self):
        for ledger in self.ledgers.values():
            ledger.close()


@pytest.fixture
def servers(tmp_path):
    with closing(Servers(tmp_path)) as servers:
        yield servers


def walk_out(game, client, player):
    """Returns what the client is told."""
    player.me.position = (4.95, 0)
    player.steer(EAST)
    game.step()
    return client.told.pop()


def test_a_hero_takes_its_wounds_and_its_allies_over_an_edge(servers):
    player = (client := Client()).join(servers[0])
    player.me.health = 3
    go = walk_out(servers[0], client, player)
    assert (go["server"], servers.heroes()) == (1, [])
    arrived = client.join(servers[1], go["ticket"])
    assert (arrived.me.x, arrived.me.health, servers.heroes()) == (-4.95, pytest.approx(3, abs=0.01), [1])
    assert [me.recall("hero") for me in servers[1].world.characters if me.kind == "companion"] == [arrived.me] * 2
    assert [me.kind for me in servers[0].world.characters] == ["sheep"]


def test_an_edge_is_shut_unless_the_client_asks_to_cross_it(servers):
    player = (client := Client()).join(servers[0])
    player.me.position = (4.95, 0)
    player.steer(Steering(move=(1, 0), cross=("left",)))
    servers[0].step()
    assert (client.told, player.me.x) == ([], 5)


def test_an_edited_or_stolen_ticket_is_refused(servers):
    client = Client()
    ticket, chance = walk_out(servers[0], client, client.join(servers[0]))["ticket"], random.Random(1)
    for place in chance.sample(range(len(ticket)), 30):
        with pytest.raises(Refusal, match="ticket"):
            client.join(
                servers[1], ticket[:place] + chance.choice("Aé.".replace(ticket[place], "")) + ticket[place + 1 :]
            )
    for thief, game in ((Client("0." + "b" * 16), servers[1]), (client, servers[2])):
        with pytest.raises(Refusal, match="ticket"):
            thief.join(game, ticket)
    assert servers.heroes() == []


def test_a_ticket_that_is_shown_again_neither_copies_nor_heals(servers):
    client, racer = Client(), Client()
    ticket = walk_out(servers[0], client, client.join(servers[0]))["ticket"]
    client.join(servers[1], ticket).me.health = 1
    again = racer.join(servers[1], ticket)
    assert (again.me.health, servers.heroes(), client.told) == (1, [1], [{"type": "replaced"}])
    onward = walk_out(servers[1], racer, again)
    assert racer.join(servers[1], ticket)["ticket"] == onward["ticket"]
    assert servers.heroes() == []


def test_one_who_leaves_lingers_and_then_comes_back_as_it_was(servers):
    game, client = servers[0], Client()
    player = client.join(game)
    player.me.position, player.me.health = (-2, -3), 4
    game.quit(player)
    for _ in range(LINGER):
        game.step()
    assert servers.heroes() == [0]
    game.step()
    assert servers.heroes() == []
    back = client.join(game).me
    assert back.position == (-2, -3) and 4 < back.health < 4.5


@pytest.mark.parametrize("seed", range(3))
def test_crossings_that_are_cut_at_any_point_leave_one_hero(servers, seed):
    chance, client, at, ticket, crossings = random.Random(seed), Client(), 0, None, 0
    for _ in range(30):
        if chance.random() < 0.3:  # a kill
            servers[id] = servers.started(id := chance.choice([0, 1]))
        if chance.random() < 0.3:  # the reply is lost, and the page is loaded again from any server
            at, ticket = chance.randrange(4), None
        found = client.join(servers[at], ticket)
        if isinstance(found, Player):
            assert (servers.heroes(), found.entry.crossings, len(found.ids)) == ([at], crossings, 3)
            if chance.random() < 0.3:
                continue
            found, crossings = walk_out(servers[at], client, found), crossings + 1
        at, ticket = found["server"], found["ticket"]
    assert crossings > 5


def test_a_hero_walks_from_location_to_location_with_no_ticket(tmp_path):
    with closing(Servers(tmp_path, 1, locations=9)) as (game,):
        player = (client := Client()).join(game)
        assert player.location == 4
        player.me.position = (4.95, 0)
        player.steer(EAST)
        game.step()
        assert (player.location, player.me.x, client.told) == (5, -4.95, [])


def test_what_nobody_watches_runs_ten_times_slower(tmp_path):
    with closing(Servers(tmp_path, 1, locations=9)) as (game,):
        game.attend({4})
        for _ in range(100):
            game.step()
        assert [part.tick for part in game.world.parts] == [10] * 4 + [100] + [10] * 4


def test_the_log_of_inputs_plays_the_same_battle_again(servers):
    game, game.log = servers[0], []
    players = [Client(f"0.{letter * 16}").join(game) for letter in "ab"]
    for tick in range(90):
        aim = tuple(players[1].me.position - players[0].me.position)
        players[0].steer(Steering(move=(tick % 3 - 1, 0), aim=aim, hold=("attack",)))
        game.step()
    assert players[1].me.health < 10
    again = servers.started(0).world
    for tick in range(90):
        for change in [change for at, change in game.log if at == tick]:
            change.apply(again)
        again.step()
    assert again.digest() == game.world.digest()


def test_wounds_make_the_aim_sway(servers):
    player, sights = Client().join(servers[0]), Sights(servers[0])
    misses = []
    for player.me.health in (10, 1):
        sights.card(player)
        misses.append(max(abs(player.miss(tick)) for tick in range(300)))
    assert misses[0] == 0 and misses[1] > 0.05
