import random

import pytest

from rulebots import Rule, World, rules
from rulebots.rules import (
    AttackEnemy,
    Best,
    Commit,
    Cooldown,
    Die,
    FindEnemy,
    FirstOf,
    Flee,
    Flock,
    FocusWeakest,
    FollowEnemy,
    Guard,
    Kite,
    Machine,
    Parallel,
    Patrol,
    Retaliate,
    Retarget,
    Scored,
    Search,
    Shoot,
    Steps,
    TakeCover,
    Wander,
    When,
)
from rulebots.rules.kinds import STOCK_KINDS
from tests.tools import arena, once, prepared, random_ground


class Warlock(Rule):
    def can_execute(self, me):
        return me.has_enemy and me.age % 100 == 50 and not me.enemy.has_effect("poison") and me.can_see(me.enemy)

    def execute(self, me):
        me.give_effect(me.enemy, "poison" if me.level else "stun", 1)
        me.team_memory["curses"] += 1
        me.spawn("archer")


def everything(compile):
    world = World(seed=1, size=16, collisions=True, compile=compile)
    world.terrain.lay(random_ground(random.Random(1), 16, 0.12))
    world.places["hill"] = (0, 0)
    world.teams.ally(1, 2)
    scout = [Die(), FocusWeakest(), Warlock(), Commit(Flee(), 1), TakeCover(), FindEnemy()]
    scout += [Cooldown(Steps(FollowEnemy(), AttackEnemy()), 0.5), Search(), When(lambda me: me.id % 2, Wander())]
    scout += [FirstOf(Flock(), Patrol(["hill", (3, 3)]))]
    world.factory.define("scout", scout, sight=5, view_angle=120, line_of_sight=True, learning=5, regeneration=0.1)
    watch = Machine("post", {"post": Guard("hill"), "off": []}, [("post", 2, "off")])
    world.factory.define(
        "guard", [Die(), watch, Best(Scored(Parallel(FollowEnemy(), AttackEnemy()), 1)), Guard("hill")]
    )
    for team in range(3):
        for kind in [*STOCK_KINDS, "scout", "guard"]:
            world.factory.create_many(team, 4 if team == 0 else 2, kind=kind)
    world.factory.add_wave(0, 3, kind="scout", at=1, every=1, times=2)
    return world


def test_the_whole_library_compiles_plays_the_same_and_survives_a_snapshot():
    compiled, interpreted = prepared(everything(True)), prepared(everything(False))
    profile = compiled.profile()
    for _ in range(10):
        compiled.step(60)
        interpreted.step(60)
        assert compiled.digest() == interpreted.digest()
        interpreted.restore(interpreted.snapshot())
    rows = profile.rows()
    assert {row.status for row in rows} == {"compiled"}
    assert max(row.handed_back for row in rows) < 5
    used = " ".join(row.rule for row in rows if row.chosen)
    unused = {getattr(rules, name).__module__ for name in rules.__all__ if name not in f"{used} default_rules"}
    tested_apart = {"squads", "zones", "policy", "observation", "direct"}
    assert {module.rpartition(".")[2] for module in unused} == tested_apart


def wins(ours, theirs, seeds, **stats):
    """Of the battles between two lists, with sides swapped on every other seed, how many the first wins."""
    won = 0
    for seed in range(seeds):
        world, team = World(seed=seed, size=40, collisions=True), seed % 2
        for side, area in enumerate([(-12, -5, -7, 5), (7, -5, 12, 5)]):
            own, kind, count = ours if side == team else theirs
            world.factory.create_many(side, count, area, own, kind, **stats)
        won += prepared(world).run(7200) == team
    return won


STANDING = [Die(), Retarget(), FindEnemy(), Shoot(), FollowEnemy()]
KITING = [*STANDING[:4], Kite(), FollowEnemy()]
FOCUSED = [*STANDING[:2], FocusWeakest(), *STANDING[2:]]


def test_kiting_archers_beat_standing_ones_and_a_bigger_army_that_those_lose_to():
    kiting, standing, soldiers = (KITING, "archer", 10), (STANDING, "archer", 10), (None, "soldier", 20)
    assert min(wins(kiting, standing, 10), wins(kiting, soldiers, 10)) >= 8
    assert wins(standing, soldiers, 10) == 0


def test_focus_fire_beats_nearest_first():
    assert wins((FOCUSED, "archer", 10), (STANDING, "archer", 10), 20, reach=30) > 15


def test_a_fighter_under_fire_takes_cover():
    world, at = arena("........ ........ ....#... ....#... a.....b. ........ ........ ........")
    world.factory.create(0, at["a"], STANDING[:4], "archer", speed=0)
    me = world.factory.create(1, at["b"], [TakeCover()])
    world.step(300)
    assert me.health == 4
    assert not me.has_clear_shot(at["a"])


def test_a_guard_keeps_its_post_and_fights_intruders():
    world = World(compile=False)
    guard = world.factory.create(0, (9, 0), [Guard((0, 0), 2), FindEnemy(), FollowEnemy(), AttackEnemy()])
    other = world.factory.create(1, (-12, 0), [Die()])
    world.step(300)
    assert guard.x == pytest.approx(2, abs=0.1)
    other.x = -2
    world.step(400)
    assert (other.is_alive, guard.position.length <= 2) == (False, True)


def test_a_patrol_goes_round():
    world, corners = World(compile=False), []
    me = world.factory.create(0, (0, 0), [Patrol([(4, 0), (4, 4), (0, 4)])])
    for _ in range(500):
        world.step()
        corners += [stop for stop in [(4, 0), (4, 4), (0, 4)] if me.distance_to(stop) < 1 and corners[-1:] != [stop]]
    assert corners[:4] == [(4, 0), (4, 4), (0, 4), (4, 0)]


@pytest.mark.parametrize("roam", [Patrol([(9, 9)]), Wander(), Flock()], ids=lambda rule: rule.name)
def test_nobody_walks_off_between_blows(roam):
    world = World(compile=False)
    me = world.factory.create(0, (0, 0), [FindEnemy(), AttackEnemy(), roam])
    world.factory.create(0, (0, 2), [])
    world.factory.create(1, (0.5, 0), [])
    world.step(100)
    assert me.position == (0, 0)


def test_a_kiter_backs_from_the_nearest_threat_whoever_its_target_is():
    world = World(compile=False)
    me = world.factory.create(0, (0, 0), [Shoot(), Kite()], "archer")
    me.enemy = world.factory.create(1, (4, 0), [])
    world.factory.create(1, (0, 2), [])
    world.step(11)
    assert (me.x, me.y) == pytest.approx((0, -9 * 2.5 / 60))


def test_a_flock_lines_up():
    world = World(seed=1, size=200, compile=False)
    world.factory.create_many(0, 12, (-2, -2, 2, 2), [once(lambda me: me.move_away_from(me)), Flock()])
    world.step(180)
    assert abs(sum(1j ** (me.facing / 1.5708) for me in world.characters)) > 11


def test_retaliation_and_flight():
    world = World(compile=False)
    me = world.factory.create(0, (0, 0), [Retaliate(), Flee(below=3), FindEnemy()])
    world.factory.create(1, (3, 0), [])
    bully = world.factory.create(1, (0, 5), [Rule.of(lambda it: it.tick == 5, lambda it: it.hurt(me, 3))])
    world.step(60)
    assert (me.enemy, me.x, round(me.y)) == (bully, 0, -1)


def test_a_medic_walks_over_and_mends():
    world = World(compile=False)
    world.factory.create(0, (0, 0), kind="medic")
    patient = world.factory.create(0, (4, 0), [], health=1)
    world.step(300)
    assert patient.health == 5
