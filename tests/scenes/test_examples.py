import pytest
from rulebots.scenes.assassin import Hunt
from rulebots.scenes.berserker import Berserk
from rulebots.scenes.bomber import Explode
from rulebots.scenes.flee import Flee
from rulebots.scenes.mage import Lightning, Meditate
from rulebots.scenes.medic import Tend
from rulebots.scenes.necromancer import RaiseDead

from rulebots import World
from rulebots.rules import Die, FindEnemy, FollowEnemy, default_rules


@pytest.fixture
def world():
    return World(compile=False)


def test_a_coward_runs_only_when_badly_hurt(world):
    rules = [Flee(below=2), *default_rules()]
    hurt = world.factory.create(team=0, position=(5, 0), rules=rules, health=1)
    brave = world.factory.create(team=0, position=(-5, 0), rules=rules, health=2)
    world.factory.create(team=1, position=(0, 0), rules=[])
    world.step(61)
    assert (hurt.x, brave.x) == pytest.approx((7.5, -2.5))


def test_a_berserker_speeds_up_when_hurt_and_calms_when_healed(world):
    berserker = world.factory.create(team=0, rules=[Berserk(fury=3)], max_health=4, speed=2)
    speeds = []
    for health in (4, 2, 1, 4):
        berserker.health = health
        world.step(2)
        speeds.append(berserker.speed)
    assert speeds == [2, 4, 5, 2]


def test_a_medic_finishes_with_one_patient_before_the_next(world):
    medic = world.factory.create(team=0, position=(0, 0), rules=[Tend()])
    first = world.factory.create(team=0, position=(3, 0), rules=[], health=3)
    second = world.factory.create(team=0, position=(-1, 0), rules=[], health=4)
    world.step(10)
    second.health = 1
    world.step(120)
    assert medic.recall("patient") == first
    assert (first.health > 4, second.health) == (True, 1)
    world.step(600)
    assert (first.health, second.health) == (5, 5)
    assert world.actors[medic.id].current is None


def test_an_assassin_walks_past_a_guard_to_the_medic_and_then_turns_back(world):
    world.factory.define("medic", rules=[Die()])
    assassin = world.factory.create(team=0, position=(0, 0), rules=[Hunt("medic"), *default_rules()], damage=5)
    guard = world.factory.create(team=1, position=(1, 0), rules=[Die()])
    medic = world.factory.create(team=1, position=(6, 0), kind="medic")
    world.step(130)
    assert (medic.is_alive, guard.health, assassin.enemy) == (False, 5, guard)


def test_a_mage_strikes_from_afar_and_waits_for_mana(world):
    mage = world.factory.create(team=0, position=(0, 0), rules=[Meditate(rate=2), FindEnemy(), Lightning()], mana=5)
    giant = world.factory.create(team=1, position=(5, 0), rules=[Die()], max_health=6)
    world.step(120)
    assert (giant.health, mage.stats["mana"]) == (3, pytest.approx(4))
    world.step(40)
    assert not giant.is_alive
    world.step(400)
    assert mage.stats["mana"] == pytest.approx(10)


@pytest.mark.parametrize("killed", [False, True], ids=["on arrival", "on death"])
def test_a_bomber_hurts_the_enemies_around_it_once(world, killed):
    bomber = world.factory.create(team=0, position=(0, 0), rules=[Explode(), FindEnemy(), FollowEnemy()])
    places = [(1, (1.5, 0)), (1, (2, 1)), (1, (9, 0)), (0, (0, 1))]
    others = [world.factory.create(team=team, position=position, rules=[]) for team, position in places]
    if killed:
        bomber.health = 0
    world.step(60)
    assert [other.health for other in others] == [2, 2, 5, 5]
    assert bomber not in world.characters


def test_a_necromancer_raises_allies_one_at_a_time(world):
    world.factory.create(team=0, position=(0, 0), rules=[RaiseDead(health=2, rest=1)])
    bodies = [world.factory.create(team=team, position=(1, team), rules=[Die(after=5)]) for team in (1, 0, 0)]
    for body in bodies:
        body.health = 0
    world.step(60)
    assert world.survivors() == [2, 0]
    world.step(120)
    assert [body.health for body in bodies] == [0, 2, 2]
