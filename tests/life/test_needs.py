import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebots.core.errors import InputError, RuleError
from rulebots.life.columns import STOCK, X, Y
from rulebots.life.rules import Drink, Eat, Forage, Hunt, Scavenge
from rulebots.rules import AttackEnemy, FollowEnemy
from tests.life.lands import creature, land
from tests.tools import always


def test_needs_grow_at_the_stated_pace_times_the_appetite():
    world = land(starve_after=10, parch_after=5)
    world.step()
    plain, greedy = creature(world, appetite=1), creature(world, appetite=2)
    world.step(60)
    assert (plain.hunger, plain.thirst, greedy.hunger, greedy.thirst) == pytest.approx((0.1, 0.2, 0.2, 0.4))


@pytest.mark.parametrize(("hunger", "thirst", "left"), [(0.99, 0.99, 5), (1, 0, 3), (0, 1, 3), (1, 1, 1)])
def test_each_want_takes_a_tenth_of_full_health_a_second(hunger, thirst, left):
    world = land()
    me = creature(world, hunger=hunger, thirst=thirst)
    world.step(4 * 60)
    assert me.health == pytest.approx(left)


def test_the_thirsty_pass_a_tainted_spring_for_a_clean_one_and_fill_their_flask():
    world = land(springs=[[6, 0]], tainted_springs=[[2, 0]])
    me = creature(world, Drink(), thirst=0.6)
    world.step(180)
    assert (round(me.x), me.thirst, me.water, me.health) == (5, 0, 2, 5)


def test_the_desperate_drink_what_is_nearest_and_are_poisoned():
    world = land(springs=[[6, 0]], tainted_springs=[[2, 0]])
    me = creature(world, Drink(), thirst=0.95)
    world.step(300)
    assert (round(me.x), me.thirst, me.water, me.health) == (1, 0, 0, 2)


def test_venom_poisons_and_clean_water_cures():
    world = land()
    dry, wet = creature(world, Drink()), creature(world, Drink(), water=1)
    for victim in (dry, wet):
        creature(world, team=1, venom=2).attack(victim)
    world.step(200)
    assert (dry.health, wet.health, wet.water) == (2, 4, 0)


def test_a_meal_halves_hunger_heals_and_takes_half_a_second():
    world = land()
    me = creature(world, always(lambda me: me.eat()), hunger=0.9, food=4, health=1)
    world.step(30)
    assert (me.hunger, me.food, me.health) == (0.4, 3, 2.25)
    world.step(1)
    assert me.food == 2


def test_a_bush_is_picked_bare_and_grows_again():
    world = land(bushes=[[3, 0]], regrow=10)
    first, second = creature(world, Forage(keep=4)), creature(world, Forage(keep=4))
    world.step(300)
    assert first.food + second.food == 5
    world.step(600)
    assert first.food + second.food == 6


def test_nobody_gains_the_last_berry_by_being_created_first():
    winners = []
    for seed in range(40):
        world = land(seed, bushes=[[0, 0]])
        world.systems["life"].sources[0, STOCK] = 1
        rivals = creature(world, Forage()), creature(world, Forage())
        world.step(2)
        winners += [me.id for me in rivals if me.food]
    assert len(winners) == 40
    assert 12 <= sum(winners) <= 28


def test_a_hungry_hunter_kills_its_prey_loots_it_and_eats():
    world = land()
    rules = Eat(), AttackEnemy(), FollowEnemy(), Scavenge(), Hunt("deer")
    hunter, fed = creature(world, *rules, hunger=0.6, damage=5), creature(world, *rules, at=(-9, 0))
    wolf, deer = creature(world, team=1, at=(2, 2)), creature(world, team=1, at=(5, 0), kind="deer", meat=3, water=1)
    world.step(300)
    assert (wolf.is_alive, deer.is_alive, fed.x) == (True, False, -9)
    assert (hunter.hunger, hunter.food, hunter.water) == (pytest.approx(0.1), 2, 1)


def test_its_own_dead_give_what_they_carried_but_no_meat():
    world = land()
    me = creature(world, Scavenge())
    creature(world, at=(2, 0), health=0, food=1, meat=3)
    world.step(120)
    assert (me.food, me.nearest_spoils()) == (1, None)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 4), st.integers(0, 2), st.integers(0, 6)), max_size=8))
def test_looting_neither_makes_nor_loses_a_ration(crowd):
    world = land()
    everyone = [
        creature(world, Scavenge(), team=number % 2, health=5 * alive, food=food, water=water, meat=meat)
        for number, (alive, food, water, meat) in enumerate(crowd)
    ]
    world.step(100)
    assert sum(me.food + me.stats["meat"] for me in everyone) == sum(food + meat for _, food, _, meat in crowd)
    assert sum(me.water for me in everyone) == sum(water for _, _, water, _ in crowd)
    assert all(0 <= me.food <= 4 and 0 <= me.water <= 2 and me.stats["meat"] >= 0 for me in everyone)


def test_a_spring_leaves_a_wall_and_one_out_of_reach_is_not_sought():
    world = land(springs=[[0, 0], [8, 0]])
    world.terrain.lay(["..#..", "..#..", "..#..", "..#..", "..#.."])
    assert creature(world, at=(-3, 0)).nearest_water() is None
    world.step(10)
    moved, stayed = world.systems["life"].sources[:, [X, Y]].tolist()
    assert (abs(moved[0]) >= 2, stayed) == (True, [8, 0])


def test_needs_are_set_only_between_ticks_and_within_their_range():
    world = land()
    me = creature(world, always(lambda me: setattr(me, "hunger", 0)))
    with pytest.raises(InputError, match="food must be from 0 to 4, not 5"):
        me.food = 5
    with pytest.raises(RuleError, match=r"use me\.eat"):
        world.step()
