import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.peers import starts
from rulebots import Rule, RuleError, World
from rulebots.rules import AttackEnemy, Die, FindEnemy, FollowEnemy, default_rules
from tests.tools import always, brawl, once, prepared


def reference(count, layout, **options):
    side, rows = starts(count, layout, 1)
    world = World(seed=1, size=side, **options)
    for team, x, y in rows:
        world.factory.create(team=team, position=(x, y))
    prepared(world).step(600)
    return world


@pytest.mark.parametrize(
    ("count", "layout", "survivors"),
    [
        (10, "uniform", [0, 3]),
        (100, "uniform", [5, 10]),
        (100, "fronts", [11, 6]),
        (1000, "uniform", [85, 92]),
        (1000, "fronts", [149, 190]),
    ],
)
def test_the_reference_battle_compiled_and_not(count, layout, survivors):
    compiled, interpreted = reference(count, layout), reference(count, layout, compile=False)
    assert compiled.survivors() == survivors
    assert compiled.digest() == interpreted.digest()


@pytest.mark.parametrize(
    ("count", "layout", "survivors"),
    [(10_000, "uniform", [968, 815]), (10_000, "fronts", [4515, 4524]), (100_000, "uniform", [9395, 9347])],
)
def test_the_large_reference_battles(count, layout, survivors):
    assert reference(count, layout).survivors() == survivors


def test_equal_duellists_kill_each_other():
    world = World()
    world.factory.create(team=0, position=(-2, 0))
    world.factory.create(team=1, position=(2, 0))
    assert world.run(600) is None
    assert (world.survivors(), world.decided, world.tick) == ([0, 0], True, 278)


@given(st.permutations([Die(), FindEnemy(), FollowEnemy(), AttackEnemy()]))
def test_the_stock_rules_give_the_same_battle_in_any_order(rules):
    def outcome(rules):
        world = World(seed=2, size=6)
        for team in (0, 1):
            world.factory.create_many(team, 8, rules=rules)
        world.step(400)
        return [(each.id, each.position, each.health) for each in world.characters]

    assert outcome(rules) == outcome(default_rules())


@given(st.randoms(use_true_random=True), st.booleans())
def test_neither_team_number_nor_creation_order_favours_anybody(rng, collisions):
    army = [(i % 2, (rng.uniform(-4, 4), rng.uniform(-4, 4)), rng.uniform(0.3, 2)) for i in range(20)]

    def outcome(rows, swap):
        world = World(size=10, collisions=collisions)
        for team, position, damage in rows:
            world.factory.create(team ^ swap, position, damage=damage)
        world.step(300)
        return sorted((each.position, each.health, each.team ^ swap) for each in world.characters)

    assert outcome(army, 0) == outcome(army, 1) == outcome(army[::-1], 0)


def test_reads_see_the_start_of_the_tick_except_ones_own_memory_and_enemy():
    seen = []

    def look(me):
        other = me.nearest_enemy()
        me.memory["n"] += 1
        me.set_enemy(other)
        me.hurt(other, 1)
        me.move_towards(other)
        me.set_stat("speed", 9)
        seen.append(
            (me.memory["n"], me.enemy == other, abs(me.x), me.speed, other.memory["n"], other.has_enemy, other.health)
        )

    world = World(compile=False)
    for team, x in enumerate((-2, 2)):
        world.factory.create(team, (x, 0), [always(look)])
    world.step()
    assert seen == [(1, True, 2, 2.5, 0, False, 5)] * 2
    assert [(each.health, each.speed, each.memory["n"]) for each in world.characters] == [(4, 9, 1)] * 2


@pytest.mark.parametrize("compile", [True, False])
def test_a_rule_that_raises_leaves_the_last_whole_tick(compile):
    class Divide(Rule):
        passive = True

        def can_execute(self, me):
            return True

        def execute(self, me):
            me.memory["n"] += me.random()
            me.hurt(me, 0.01)
            me.memory["m"] = 1 / (me.tick - 30 + me.id - 5 if me.id == 5 else 1)

    world, twin = prepared(brawl([Divide()], compile=compile)), brawl([Divide()], compile=compile)
    twin.step(30)
    for _ in range(2):
        with pytest.raises(ZeroDivisionError, match=r"Divide \(test_tick.py, line \d+\), for soldier 5 on tick 30"):
            world.step(100)
        assert (world.tick, world.digest()) == (30, twin.digest())


def test_those_created_in_a_tick_that_fails_never_arrive():
    world = World(compile=False)
    world.factory.create(0, rules=[always(lambda me: (world.factory.create(3), 1 / 0))])
    before = world.digest()
    with pytest.raises(ZeroDivisionError):
        world.step()
    assert (world.digest(), len(world.characters), world.survivors()) == (before, 1, [1, 0])


@given(st.integers(0, 1000))
def test_spawning_and_dying_mid_loop_never_skips_an_actor(seed):
    world, acted = World(seed=seed, compile=False), []

    def live(me):
        acted.append(me.id)
        if me.random() < 0.4:
            world.factory.create(0, rules=rules)
        if me.random() < 0.3:
            me.die()
        if me.random() < 0.05:
            world.characters.unregister(me.id + 1)

    rules = [always(live)]
    world.factory.create_many(0, 60, rules=rules)
    for _ in range(8):
        expected = [each.id for each in world.characters]
        acted.clear()
        world.step()
        assert acted == expected


def test_random_depends_only_on_seed_id_tick_and_draw():
    def draws(seed, others):
        world, drawn = World(seed=seed, compile=False), []
        world.factory.create(0, rules=[always(lambda me: drawn.extend([me.random(), me.random()]))])
        world.factory.create_many(1, others, rules=[always(lambda me: me.random())])
        world.step(500)
        return drawn

    assert draws(1, 0) == draws(1, 3) != draws(2, 0)
    assert len(set(draws(1, 0))) == 1000
    assert sum(draws(1, 0)) == pytest.approx(500, abs=30)


def test_events_come_after_the_tick():
    world, log = World(), []
    world.factory.create(0, (0, 0), damage=3)
    world.factory.create(1, (0.5, 0), rules=[Die()])
    world.on_damage(lambda who, amount: log.append((world.tick, who.id, amount, who.health)))
    world.on_death(lambda who: log.append((world.tick, who.id, "died")))
    world.step(200)
    assert log == [(2, 1, 3, 2), (62, 1, 3, 0), (62, 1, "died")]
    assert world.winner == 0


@pytest.mark.parametrize(
    ("when", "do", "message"),
    [
        (lambda me: me.enemy, print, "no enemy; check has_enemy"),
        (lambda me: me.move_towards((0, 0)), print, "inside can_execute.*move it to execute"),
        (bool, lambda me: me.nearest_enemy().die(), "only `me` takes commands"),
        (bool, lambda me: me.stats["mama"], 'no stat named "mama". Did you mean "mana"'),
        (bool, lambda me: me.set_stat("health", 1), "change it with hurt or heal"),
        (bool, lambda me: me.set_stat("speed", -1), "speed cannot be -1"),
        (bool, lambda me: me.nearest_ally("medik"), 'no kind named "medik". Did you mean "medic"'),
        (bool, lambda me: me.hurt(me, math.nan), "NaN"),
        (bool, lambda me: me.heal(me, -1), "0 or more"),
        (bool, lambda me: me.move_towards((math.nan, 0)), "NaN"),
        (bool, lambda me: me.attack(None), "expected a character, not None"),
        (bool, lambda me: setattr(me, "health", 9), "use me.hurt"),
        (bool, lambda me: me.nearest_enemy().remember("x", me), "memory is private"),
    ],
)
def test_a_mistake_names_the_rule_its_line_and_the_remedy(when, do, message):
    with pytest.raises(RuleError) as caught:
        brawl([Rule.of(when, do, "Oops")], compile=False).step()
    assert str(caught.value).startswith("Oops (test_tick.py, line ")
    assert caught.match(message)


def test_compiled_mistakes_give_the_same_message():
    class Mistaken(Rule):
        case = 0

        def can_execute(self, me):
            if self.case == 0:
                me.die()
            return self.case != 1 or me.enemy.is_alive

        def execute(self, me):
            if self.case == 2:
                me.nearest_enemy().die()
            elif self.case == 3:
                me.set_stat("mama", 1)
            elif self.case == 4:
                me.set_enemy(me.nearest_enemy("medik"))
            elif self.case == 5:
                me.hurt(me, math.nan)
            elif self.case == 6:
                me.move_towards((0, math.inf))
            elif self.case == 7:
                me.attack(me.nearest_enemy(within=0))
            else:
                me.nearest_enemy().memory["x"] = 1

    for Mistaken.case in range(9):
        messages = []
        for compile in (False, True):
            world = prepared(brawl([Mistaken()], compile=compile))
            with pytest.raises(RuleError) as caught:
                world.step()
            messages.append(str(caught.value))
        assert messages[0] == messages[1]
        assert world.profile().rows()[0].compiled


def test_more_commands_than_there_was_room_for_all_count():
    def blast(me):
        for other in me.enemies_within(99):
            me.hurt(other, 0.015625)

    world = World()
    for team in (0, 1):
        world.factory.create_many(team, 100, rules=[once(blast)])
    prepared(world).step()
    assert {each.health for each in world.characters} == {5 - 100 / 64}
