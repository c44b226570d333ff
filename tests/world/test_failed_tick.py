"""A tick that fails leaves the commands that a program had given before it."""

import pytest

from rulebots import Rule, World, why


class Fragile(Rule):
    def __init__(self, error):
        self.error, self.divisor, self.world = error, 0, None

    def can_execute(self, me):
        return True

    def execute(self, me):
        me.hurt(me, 0.5)
        me.set_enemy(None)
        if self.error and not self.divisor:
            self.world.factory.create(3, rules=[])
            raise self.error


class Divides(Fragile):
    def execute(self, me):
        me.hurt(me, 0.5)
        me.set_enemy(None)
        me.move_towards((1 / self.divisor, 0))


def battle(rule, compile):
    world = rule.world = World(compile=compile)
    gone = world.factory.create(0, rules=[])
    me, other = world.factory.create(0, (0, 0), []), world.factory.create(1, (0.5, 0), [rule])
    world.characters.unregister(gone.id)
    if compile:
        world.prepare()
    me.attack(other)
    me.move_towards((0, 9))
    other.shoot(me)
    me.give_effect(other, "slow", 1)
    return world


@pytest.mark.parametrize(
    ("make", "error", "compile"),
    [(Fragile, ValueError, False), (Fragile, KeyboardInterrupt, False), (Divides, ZeroDivisionError, True)],
)
def test_waiting_commands_outlast_it(make, error, compile):
    digests = []
    for failures in (2, 0):
        world = battle(rule := make(error), compile)
        if failures and compile:
            world.restore(world.snapshot())
        for _ in range(failures):
            with pytest.raises(error):
                world.step(3)
        rule.divisor = 1
        why(world, 2)
        world.step(3)
        digests.append(world.digest())
        assert (world.characters[2].health, world.characters[1].y > 0) == (2.5, True)
    assert digests[0] == digests[1]
