import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebots import Host, InputError, Rule, World, load_scene, why
from rulebots.host import Death, Fighter, Hit
from rulebots.rules import AttackEnemy, Die, FindEnemy, FollowEnemy


def hosted(**options):
    world = World(size=(40, 20), compile=False, **options)
    return world, Host(world), world.factory.create(0, (0, 0), [])


def brawl(count, **options):
    world = World(seed=3, size=12, **options)
    for team in (0, 1):
        world.factory.create_many(team, count, cooldown=0.1)
    return world


@given(st.lists(st.floats(0, 0.1), max_size=40))
def test_the_world_keeps_within_half_a_tick_of_the_games_clock(frames):
    world, host, _ = hosted()
    assert sum(map(host.step, frames)) == world.tick
    assert abs(world.tick - 60 * sum(frames)) <= 0.5 + 1e-9


def test_frames_of_about_a_tick_get_exactly_one():
    _, host, _ = hosted()
    assert [host.step(ms / 1000) for ms in (16, 17, 17, 16, 16, 18)] == [1] * 6


def test_a_long_pause_is_not_caught_up():
    _, host, _ = hosted()
    assert [host.step(3600), host.step(1 / 60)] == [60, 1]


def test_a_hit_names_its_attacker_and_a_death_its_killer():
    world, host, player = hosted()
    player.health = 1
    orc = world.factory.create(1, (0.5, 0), [FindEnemy(), AttackEnemy()], damage=2)
    host.step(0.5)
    assert host.hits == [Hit(target=player.id, attacker=orc.id, damage=2, x=0, y=0)]
    assert host.deaths == [Death(id=player.id, killer=orc.id, x=0, y=0)]
    host.step(0)
    assert host.hits == host.deaths == []


def test_a_death_that_the_game_deals_is_told_once():
    _, host, player = hosted()
    player.health = 0
    told = [(host.step(1 / 60), host.deaths) for _ in range(2)]
    assert told == [(1, [Death(player.id, None, 0, 0)]), (1, [])]


def test_the_players_own_blow_is_a_hit():
    world, host, player = hosted()
    orc = world.factory.create(1, (0.5, 0), [])
    assert player.attack(orc)
    host.step(1 / 60)
    assert host.hits == [Hit(orc.id, player.id, 1, 0.5, 0)]


@pytest.mark.parametrize("compiled", [False, True])
def test_it_is_told_what_listeners_are_and_the_battle_is_the_same(compiled):
    plain, blows, fallen = brawl(60, compile=False), [], []
    plain.on_damage(lambda me, amount: blows.append((me.id, amount)))
    plain.on_death(lambda me: fallen.append(me.id))
    plain.step(120)

    host, hits, deaths = Host(brawl(60, compile=compiled)), [], []
    host.world.prepare()
    for _ in range(4):
        host.step(0.5)
        hits += [(hit.target, hit.damage) for hit in host.hits]
        deaths += [death.id for death in host.deaths]
    assert (hits, deaths, host.world.digest()) == (blows, fallen, plain.digest())
    assert host.world.table.count < 120  # rows were squeezed out on the way


def test_more_hits_in_a_tick_than_there_are_fighters_are_all_told():
    world, host, player = hosted()
    world.factory.create(1, (5, 0), [Rule.of(lambda me: True, lambda me: [me.hurt(player, 1e-6) for _ in range(999)])])
    host.step(1 / 60)
    assert len(host.hits) == 999


def test_it_goes_on_after_a_rewind():
    world, host, player = hosted()
    world.factory.create(1, (0.5, 0), [FindEnemy(), AttackEnemy()], damage=9)
    start = world.snapshot()
    for _ in range(2):
        host.step(0.1)
        assert [death.id for death in host.deaths] == [player.id]
        world.restore(start)


def test_everyone_is_read_in_one_call_and_stays_as_read():
    world, host, player = hosted()
    gone = world.factory.create(1, (9, 9), [Die()], health=0)
    orc = world.factory.create(1, (0, 5), [FindEnemy(), FollowEnemy()], kind="orc", speed=3, max_health=7)
    host.step(2 / 60)
    everyone = host.fighters()
    host.step(1)
    assert world.characters.get(gone.id) is None and len(everyone) == 2
    assert list(everyone) == [
        Fighter(player.id, 0, 0, 0, 0, "fighter", 5, 5, None),
        Fighter(orc.id, 0, pytest.approx(4.95), -math.pi / 2, 1, "orc", 7, 7, "FollowEnemy"),
    ]
    assert isinstance(everyone.x, np.ndarray) and everyone.rule.tolist() == [None, "FollowEnemy"]


def test_an_empty_world_has_an_empty_roster():
    host = Host(World(compile=False))
    assert list(host.fighters()) == host.shots() == []


def test_npcs_chase_the_player_where_the_game_has_put_it():
    world, host, player = hosted()
    orc = world.factory.create(1, (10, 0), speed=6)
    host.move(player, (10, 8))
    host.step(1)
    assert orc.x == 10 and orc.y > 5 and player.position == (10, 8)
    assert why(world, orc).last == "FollowEnemy"


def test_a_move_turns_the_character_and_stops_at_the_edge():
    _, host, player = hosted()
    host.move(player.id, np.array([0, 99]))
    assert (player.position, player.facing) == ((0, 10), math.pi / 2)


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_rules_see_how_fast_the_player_goes_at_any_frame_rate(rate):
    world, host, player = hosted()
    seen = []
    world.factory.create(1, (9, 9), [Rule.of(lambda me: True, lambda me: seen.append(player.velocity.x))])
    for frame in range(1, rate + 1):
        host.move(player, (4 * frame / rate, 0))
        host.step(1 / rate)
    assert seen == pytest.approx([4] * 60)


def test_a_wall_that_the_game_raises_and_removes_is_heeded():
    world, host, player = hosted()
    orc = world.factory.create(1, (4, 0), speed=6)
    world.terrain.fill((1, -10, 2, 10), 0)
    host.step(1)
    assert player.health == 5 and orc.x > 1.9
    world.terrain.fill((1, -1, 2, 1), 1)
    host.step(1), host.step(1)
    assert player.health < 5


def test_a_player_whom_the_game_puts_in_a_wall_stays_there():
    world, host, player = hosted(collisions=True)
    world.factory.create(1, (4, 0), kind="soldier")
    world.terrain.fill((1, -1, 2, 1), 0)
    host.move(player, (1.5, 0.5))
    host.step(0.2)
    assert player.position == (1.5, 0.5)


def test_shots_are_listed_while_they_fly():
    _, host, player = hosted()
    player.reach = 10
    player.shoot((0, 9))
    host.step(0.1)
    (arrow,) = host.shots()
    assert arrow == ("arrow", player.id, 0, 0, pytest.approx(2), math.pi / 2, 0)


@pytest.mark.parametrize("place", [(math.nan, 0), (0, math.inf), ("1", 2), (None, 0), (1, 2, 3), None, 5, "ab"])
def test_a_position_that_is_not_a_number_is_refused_and_changes_nothing(place):
    world, host, player = hosted()
    before = world.digest()
    with pytest.raises(InputError, match="position"):
        host.move(player, place)
    assert world.digest() == before
    host.step(1 / 60)
    assert player.position == (0, 0)


@pytest.mark.parametrize("seconds", [math.nan, math.inf, -0.1, "1", None])
def test_time_that_cannot_pass_is_refused(seconds):
    world, host, _ = hosted()
    with pytest.raises(InputError, match="seconds must be"):
        host.step(seconds)
    assert (host.step(1 / 60), world.tick) == (1, 1)


def test_a_stranger_cannot_be_moved():
    _, host, _ = hosted()
    for who in (hosted()[2], 99, "player"):
        with pytest.raises(InputError, match="no fighter"):
            host.move(who, (1, 1))


def test_a_world_of_turns_is_refused():
    with pytest.raises(InputError, match="real time"):
        Host(load_scene("tactics", compile=False))


GUEST = """
import logging, random, signal, sys, warnings
import numpy

def ours():
    root = logging.getLogger()
    signals = [signal.getsignal(number) for number in signal.valid_signals()]
    streams = random.getstate(), numpy.random.get_state()[1].tobytes(), numpy.random.get_state()[2]
    return signals, list(root.handlers), root.level, streams, sys.excepthook, numpy.geterr()

signal.signal(signal.SIGINT, lambda *_: None)
before = ours()
from rulebots import Host, Rule, load_scene, why
assert ours() == before
host = Host(load_scene("duel"))
dice = Rule.of(lambda me: random.random() + numpy.random.random() < 1, lambda me: None)
me = host.world.factory.create(0, (0, 0), [dice])
host.step(0.5), list(host.fighters()), why(host.world, me)
assert ours() == before
print(*{"arcade", "pyglet", "pygame", "tkinter", "matplotlib"} & sys.modules.keys())
"""


def test_the_engine_loads_no_window_library_and_leaves_the_games_process_alone():
    run = subprocess.run([sys.executable, "-c", GUEST], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("\n", "")
