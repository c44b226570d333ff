"""A page shows what the engine had."""

import math

import pytest

from rulebots import Recording, Rule, World, load_scene
from rulebots.core.rule import name_of
from rulebots.web import recorder

EVERY_TICK = "ticks => ticks.map(tick => (rulebots.seek(tick), rulebots.fighters()))"


def everyone(world):
    actors = (actor for part in world.parts for actor in part.actors)
    return {a.me.id: (a.me.team, a.current and name_of(a.current), tuple(a.me.position), a.me.health) for a in actors}


def assert_agrees(page, truth):
    ticks = sorted(truth, key=lambda tick: tick * 37 % 11)  # to and fro
    for tick, fighters in zip(ticks, page.evaluate(EVERY_TICK, ticks), strict=True):
        assert sorted(it["id"] for it in fighters) == sorted(truth[tick])
        for it in fighters:
            team, rule, place, health = truth[tick][it["id"]]
            assert (it["team"], it["rule"], it["health"] > 0) == (team, rule, health > 0)
            assert math.dist((it["x"], it["y"]), place) <= 0.02
            assert abs(it["health"] - health) <= 0.02


@pytest.fixture(autouse=True)
def short_chunks(monkeypatch):
    monkeypatch.setattr(recorder, "_LONGEST_CHUNK", 16)


@pytest.mark.parametrize("scene", ["lich", "tactics", "raid", "ford"])
def test_a_bundled_scene_is_shown_as_played_and_plays_as_unrecorded(opened, scene):
    world, plain = (load_scene(scene, compile=False) for _ in range(2))
    ticks, recording, truth = 5 if scene == "tactics" else 18, Recording(world), {0: everyone(world)}
    for _ in range(ticks):
        world.step()
        truth[world.tick] = everyone(world)
    plain.step(ticks)
    assert world.digest() == plain.digest()
    assert_agrees(opened(recording.html()), truth)


class Churn(Rule):
    """Staggers about, bleeds to nearly nothing, and leaves heirs."""

    def can_execute(self, me):
        return me.is_alive and me.random() < 0.7

    def execute(self, me):
        me.move_towards((900 * me.random() - 450, 900 * me.random() - 450))
        me.hurt(me, me.health - 0.001 if me.health > 1 and me.random() < 0.2 else 0.37)
        if me.age == 3:
            me.spawn("fighter")


def test_those_who_come_and_go_are_shown_and_a_rewind_replaces_what_followed(opened):
    world = World(seed=3, size=(900, 500), compile=False)
    die = world.factory.kind("fighter").rules[0]
    world.factory.define("fighter", [die, Churn()], speed=40)
    for team in (0, 1):
        world.factory.create_many(team, 4)
    recording, truth = Recording(world, explain=[]), {0: everyone(world)}
    for step in range(70):
        if step == 20:
            earlier = world.snapshot()
        if step == 45:
            world.restore(earlier)
            world.factory.create(1, position=(449, -249))
            truth = {tick: it for tick, it in truth.items() if tick < 20} | {20: everyone(world)}
        world.step()
        truth[world.tick] = everyone(world)
    page = opened(recording.html())
    assert page.evaluate("[rulebots.first, rulebots.last]") == [0, 45]
    assert truth[0].keys().isdisjoint(truth[45])
    assert_agrees(page, truth)


def test_an_open_world_is_shown_whole(opened):
    world = load_scene("wasteland", compile=False)
    world.watch(4)
    recording = Recording(world)
    world.step(10)
    assert world.focus == 4
    assert_agrees(opened(recording.html()), {10: everyone(world)})
