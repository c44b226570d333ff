"""Effects that users define."""

import random

import pytest

from rulebots import InputError, Rule, RuleError, World, load_scene, save
from rulebots.rules import AttackEnemy, Die, FindEnemy, FollowEnemy
from rulebots.workbench.bench import Workbench
from rulebots.workbench.facts import facts
from rulebots.workbench.reloads import Reloads
from rulebots.workbench.why import why
from tests.regions.worlds import March, open_world


def duel(seconds=None, **effect):
    """Two seconds of hitting a dummy: the damage dealt, and the damage taken from it."""
    world = World(compile=False)
    world.factory.define_effect("mine", seconds=9, **effect)
    me, other = (world.factory.create(team, (team / 2, 0), [], max_health=20, health=10) for team in (0, 1))
    me.give_effect(me, "mine", seconds)
    world.step()
    for _ in range(120):
        me.attack(other), other.attack(me)
        world.step()
    return round(10 - other.health, 9), round(10 - me.health, 9)


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ({}, (2, 2)),
        ({"add": {"damage": 1}, "multiply": {"damage": 2}}, (8, 2)),
        ({"multiply": {"damage": 3}, "seconds": 0.5}, (4, 2)),
        ({"add": {"damage": -5}}, (0, 2)),
        ({"multiply": {"cooldown": 0.5}}, (4, 2)),
        ({"add": {"armour": 3}}, (2, 0.5)),
        ({"add": {"regeneration": 2}}, (2, -2)),
        ({"damage_per_second": 2}, (2, 6)),
        ({"damage_per_second": 2, "every": 0, "seconds": 0.1}, (2, 2.2)),
        ({"stuns": True}, (0, 2)),
    ],
)
def test_what_an_effect_does(effect, expected):
    assert duel(**effect) == expected


def test_effects_add_and_then_multiply_and_leave_the_stat_itself_alone():
    dice, world = random.Random(3), World(compile=False)
    me = world.factory.create(0, rules=[], luck=2)
    terms = {name: (dice.randint(-4, 4), dice.randint(0, 3)) for name in "abcde"}
    for name, (add, multiply) in terms.items():
        world.factory.define_effect(name, add={"luck": add}, multiply={"luck": multiply})
    for _ in range(30):
        given, total, factor = dice.sample(list(terms), dice.randint(0, 5)), 2, 1
        for name in given:
            me.give_effect(me, name, 1 / 60)
            total, factor = total + terms[name][0], factor * terms[name][1]
        world.step()
        assert (me.effective("luck"), me.stats["luck"]) == (total * factor, 2)


def test_a_stock_effect_can_be_defined_anew_and_a_rewind_takes_that_back():
    world = World(compile=False)
    me, before = world.factory.create(0, rules=[]), world.snapshot()
    world.factory.define_effect("slow", seconds=1, multiply={"speed": 0.2})
    for expected in (0.5, 1.25):
        me.give_effect(me, "slow", 1)
        world.step()
        assert me.effective("speed") == expected
        world.restore(before)
    with pytest.raises(RuleError, match="no time of its own"):
        me.give_effect(me, "slow")


class Aura(Rule):
    passive = True

    def can_execute(self, me):
        return me.is_alive and me.id % 3 == 0 and me.effective("damage") < 9

    def execute(self, me):
        for enemy in me.enemies_within(2):
            if not enemy.has_effect("burn"):
                me.give_effect(enemy, "burn")


def test_an_aura_compiles():
    def battle(compile):
        world = World(size=8, compile=compile)
        world.factory.define_effect("burn", seconds=0.6, damage_per_second=1, multiply={"speed": 0.7, "damage": 2})
        rules = [Die(), Aura(), FindEnemy(), FollowEnemy(), AttackEnemy()]
        for team in (0, 1):
            world.factory.create_many(team, 9, rules=rules)
        if compile:
            world.prepare()
        world.step(100)
        return world

    fast = battle(True)
    assert {row.status for row in fast.profile().rows()} == {"compiled"} and fast.runner.handed_back == 0
    assert any(me.has_effect("burn") for me in fast.characters) and fast.digest() == battle(False).digest()


SCENE = """
teams = [{ spawn = [{ position = [0, 0] }] }]
kinds.fighter.rules = []
effects.burn = { seconds = 4, damage_per_second = 1, multiply = { speed = 0.5 }, color = "#ff8000" }
"""


@pytest.fixture
def scene(tmp_path):
    def load(old="", new="", more=""):
        (tmp_path / "burn.toml").write_text(SCENE.replace(old, new) + more)
        return load_scene(tmp_path / "burn.toml", compile=False)

    return load


def test_a_save_has_the_definition_and_an_effect_that_is_waiting(scene, tmp_path):
    world = scene()
    world.characters[0].give_effect(world.characters[0], "burn")
    save(world, tmp_path / "burn.save")
    (tmp_path / "burn.toml").unlink()
    resumed = load_scene(tmp_path / "burn.save", compile=False)
    resumed.step(61), world.step(61)
    assert (resumed.characters[0].health, resumed.digest()) == (4, world.digest())
    shown = facts(resumed, resumed.characters[0], why(resumed, 0))
    assert (shown["State"]["burn"], shown["Stats"]["speed"]) == ("3.0 s", "2.5 → 1.25")


def test_an_edit_reaches_those_who_have_it(scene):
    world = scene()
    me = world.characters[0]
    me.give_effect(me, "burn")
    bench = Workbench(world)
    bench.step(61)
    for change in Reloads(world, False).changes(scene("per_second = 1, multiply = { speed = 0.5 }", "per_second = 3")):
        bench.change(change)
    bench.step(60)
    assert (me.health, me.effective("speed")) == (1, 2.5)
    bench.seek(30)
    assert me.effective("speed") == 1.25


def test_it_bites_once_a_round(scene):
    world = scene(more="[turns]")
    me = world.characters[0]
    me.give_effect(me, "burn", 2)
    world.step(5)
    assert me.health == 3


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("speed", "sped", 'effects.burn: no stat named "sped". Did you mean "speed"'),
        ("speed", "max_health", "an effect cannot change max_health"),
        ("0.5", "-1", "effects.burn.multiply.speed: must be at least 0"),
        ("#ff8000", "orange!", "color must be such as"),
        ("seconds", "secs", "effects.burn"),
        ("effects.burn", 'effects."a:b"', "an effect is named by a word"),
    ],
)
def test_a_mistake(scene, old, new, message):
    with pytest.raises(InputError, match=message):
        scene(old, new)


def test_it_crosses_a_border_with_its_definition_and_its_time(tmp_path):
    world = open_world(tmp_path)
    home, abroad = world.parts[:2]
    home.factory.define_effect("rush", multiply={"speed": 3})
    me = home.factory.create(0, (4.9, 0), [March()])
    me.give_effect(me, "rush", 1)
    while me.id not in [other.id for other in abroad.characters]:
        world.step()
        assert world.tick < 600
    arrived = abroad.characters[me.id]
    assert arrived.effective("speed") == 7.5
    assert abroad.table.effect_until["rush"][0] - abroad.tick == 61 - arrived.age
