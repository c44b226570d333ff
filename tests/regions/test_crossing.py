import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebots import Rule, why
from rulebots.engine.fields import Shape
from rulebots.regions.crossing import exchange
from rulebots.rules import Commit, Cooldown, FindEnemy, FollowEnemy, Parallel, Search, Steps, Wander
from tests.regions.worlds import CRAFTING, March, ids, open_world


@pytest.mark.parametrize(("way", "region"), [((1, 0), 1), ((-1, 0), 2), ((0, 1), 6), ((0, -1), 3)])
def test_a_walker_comes_out_at_the_neighbours_opposite_edge(tmp_path, way, region):
    world = open_world(tmp_path)
    id = world.factory.create(0, (4.9 * way[0] or 2, 4.9 * way[1] or 2), [March(*way)]).id
    world.step(20)
    found, me = world.find(id)
    assert found == region and ids(world) == [id]
    assert tuple(me.position) == pytest.approx((-4.95 * way[0] or 2, -4.95 * way[1] or 2))
    assert me.facing == pytest.approx(math.atan2(way[1], way[0]))


def test_a_single_region_is_its_own_neighbour(tmp_path):
    world = open_world(tmp_path, 'map = ["plains"]')
    world.factory.create(0, (4.9, 0), [March()])
    world.step(20)
    assert [me.x for me in world.characters] == [-4.95]


def test_every_declared_column_arrives_in_a_region_that_had_none_of_them(tmp_path):
    world = open_world(tmp_path, rest=CRAFTING)
    home, abroad = world.parts[:2]
    abroad.factory.create(1, kind="native", rules=[])
    me = home.factory.create(0, (5, 0), [March()], "pilgrim", health=2, mana=7, sight=4, armour=1)
    me.memory["fear"] = 3
    world.systems["crafting"].give(me, item := next(iter(world.systems["crafting"].book.items)), 2)
    world.step(19)
    travelling = [n for n, f in home.table.declared.items() if f.saved and f.shape is Shape.ROWS and not f.local]
    before = {name: home.table.array(name)[0] for name in travelling}
    world.step()
    me = abroad.characters[me.id]
    changed = {n for n in travelling if n in abroad.table.declared and abroad.table.array(n)[0] != before[n]}
    assert changed == {"x", "kind", "rules", "badge", "rule_state.came by edge", "rule_state.came_at"}
    assert (me.kind, me.health, me.stats["mana"], me.stats["sight"], me.memory["fear"]) == ("pilgrim", 2, 7, 4, 3)
    assert abroad.systems["crafting"].inventory(me).count(item) == 2
    assert next(other for other in abroad.characters if other != me).nearest_enemy("pilgrim") == me


def test_cooldowns_and_timers_last_as_long_in_a_region_whose_clock_is_behind(tmp_path):
    world, shouts = open_world(tmp_path), []
    world.watch(0)
    world.step(200)
    shout = Cooldown(Rule.of(lambda me: True, lambda me: shouts.append(me.age)), seconds=1)
    me = world.factory.create(0, (4.9, 0), [shout, March()])
    me.memory["flee_at"], me.rule_state["hold_until"], world.table.ready_at[0] = 2, 3, me.tick + 30
    world.follow(me.id)
    world.step(29)
    me = world.characters[me.id]
    assert (world.focus, me.age, me.in_cooldown) == (1, 29, True)
    assert (me.memory["flee_at"], me.rule_state["hold_until"]) == (2, 3)
    assert why(world, me).rules[0].reads == {"tick": me.tick, "until tick": me.tick + 31}
    world.step(101)
    assert me.tick < 200 and shouts == [0, 60, 120] and not me.in_cooldown


def test_those_who_cross_together_still_know_each_other(tmp_path):
    world = open_world(tmp_path)
    stays, one, other = (world.factory.create(0, (x, 0), [March(x)]) for x in (0, 5, 5))
    one.remember("friend", other)
    other.remember("friend", stays)
    world.step(20)
    one, other = world.parts[1].characters
    assert (one.recall("friend"), other.recall("friend")) == (other, None)


def test_a_pursuer_follows_its_quarry_over_the_edge(tmp_path):
    world = open_world(tmp_path)
    quarry = world.factory.create(0, (4.5, 0), [March()], speed=2).id
    hunter = world.factory.create(1, (1.5, 0), [FindEnemy(), FollowEnemy(), Search()], sight=4).id
    world.step(130)
    region, hunter = world.find(hunter)
    assert (region, hunter.enemy.id) == (1, quarry)


def test_one_who_turns_back_at_once_must_wait_three_seconds(tmp_path):
    world = open_world(tmp_path)
    to_nearest_edge = Rule.of(lambda me: True, lambda me: me.move_towards((math.copysign(9, me.x), 0)))
    id, regions = world.factory.create(0, (5, 0), [to_nearest_edge]).id, []
    for _ in range(11):
        world.step(20)
        regions.append(world.find(id)[0])
    assert regions == [1] * 9 + [0] * 2


def test_a_wall_beyond_the_edge_stops_a_walker_and_a_body_stays(tmp_path):
    world = open_world(tmp_path)
    world.parts[1].terrain.paint(-4.5, 0.5, 0)
    stopped, _ = (world.factory.create(0, (5, y), [March()]) for y in (0.5, 2))
    body = world.factory.create(0, (5, 3), [], health=0)
    world.step(20)
    assert list(world.characters) == [stopped, body]


@settings(max_examples=8)
@given(st.integers(0, 99), st.integers(1, 3), st.integers(1, 3), st.none() | st.just(0))
def test_nobody_is_lost_doubled_or_walled_in_and_new_ids_are_unique(tmp_path_factory, seed, columns, rows, watched):
    world = open_world(tmp_path_factory.mktemp("w"), f"grid = [{columns}, {rows}]\nexchange = 2", seed=seed)
    world.watch(watched)
    made, wander = [], [Wander()]
    for _ in range(4):
        made += [region.factory.create(0, rules=wander, speed=40).id for region in world.parts]
        world.step(25)
        assert ids(world) == sorted(set(made)) and len(set(made)) == len(made)
        for region in world.parts:
            assert (np.diff(region.table.array("id")) > 0).all()
            assert all(region.terrain.ground[min(int(me.y + 5), 9), min(int(me.x + 5), 9)] for me in region.characters)
    assert any(region.table.array("rule_state.came_at").any() for region in world.parts)


def test_each_column_of_each_system_arrives_with_its_own_value(tmp_path):
    world = open_world(tmp_path, 'grid = [2, 1]\nmap = ["forest"]', f"[life]\n[town]\n{CRAFTING}")
    home, abroad = (region.table for region in world.parts)
    world.factory.create(0, (5, 0), [], mana=1).memory["fear"] = 1
    for group in {field.group for field in home.fields.values()} - {None}:
        home.wake(group)
    state = {name: f for name, f in home.declared.items() if f.saved and f.shape is Shape.ROWS and not f.refers}
    apart = {"id", "present", "kind", "rules", "team", "badge", "x", "y", "trail_x", "trail_y", "has_trail"}
    apart |= {"rule_state.came by edge", "rule_state.came_at"}
    given = {name: 2 + number for number, name in enumerate(sorted(state.keys() - apart))}
    home.write(0, given)
    exchange(world.parts, world.grid, [0])
    arrived = {name: abroad.array(name)[0] if name in abroad.declared else state[name].blank for name in given}
    assert arrived == {name: state[name].blank if state[name].local else given[name] for name in given}
    assert {
        "health",
        "ready_at",
        "effect_until.poison",
        "hunger",
        "progress",
        "memory.fear",
        "stats.mana",
    } <= given.keys()


@pytest.mark.parametrize("wait", [0, 7, 200])
def test_steps_and_commitments_keep_their_length_over_a_border(tmp_path, wait):
    def ages_of_choices(x):
        world, seen = open_world(tmp_path), []
        world.watch(0)
        world.step(wait)
        first, second = (Rule.of(lambda me: me.age < 45, lambda me, n=n: seen.append((n, me.age))) for n in (1, 2))
        linger = Commit(Rule.of(lambda me: me.age == 0, lambda me: seen.append((3, me.age))), seconds=0.5)
        me = world.factory.create(0, (x, 0), [Parallel(Steps(first, second, seconds=0.5), linger, March())])
        world.follow(me.id)
        world.step(60)
        return world.focus, seen

    (home, stayed), (abroad, crossed) = ages_of_choices(0), ages_of_choices(4.9)
    assert (home, abroad, crossed) == (0, 1, stayed)
    assert {(1, 29), (3, 29), (2, 30)} <= set(crossed) and (3, 30) not in crossed
