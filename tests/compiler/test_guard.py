from rulebots import Rule, World
from rulebots.compiler.machine import background

SOURCE = """
from rulebots import Rule
BONUS = 1
def helper(number=10):
    return number
def make():
    closed = 100
    class Sum(Rule):
        shared = 1000
        def __init__(self):
            self.own, self.name_of_memory = 10000, "a"
        def can_execute(self, me):
            return True
        def execute(self, me):
            me.memory[self.name_of_memory] = BONUS + helper() + closed + self.shared + abs(self.own)
    def reclose(value):
        nonlocal closed
        closed = value
    return Sum(), reclose
def other_helper():
    return 70
"""


def test_whatever_changes_between_ticks_is_seen(module_from):
    module = module_from(SOURCE)
    rule, reclose = module.make()
    world = World()
    me = world.factory.create(0, rules=[rule])

    def total(name="a"):
        world.prepare()
        world.step()
        return me.memory[name]

    assert total() == 11111
    units = len(background._codes)
    module.BONUS, module.helper.__defaults__, type(rule).shared, rule.own = 2, (20,), 2000, 20000
    reclose(200)
    assert total() == 22222
    rule.name_of_memory, rule.shared = "b", 3000
    assert total("b") == 23222
    assert len(background._codes) == units, "new values must not recompile"
    module.helper, module.BONUS = module.other_helper, 0.5
    assert total("b") == 23270.5
    assert world.profile().rows()[0].compiled
    rule.execute = eval("lambda me: me.memory.__setitem__('b', 5)")
    assert total("b") == 5


def test_a_change_made_by_a_python_rule_is_seen_in_the_same_tick(module_from):
    module = module_from(SOURCE)
    count = Rule.of(lambda me: setattr(module, "BONUS", me.tick), print)
    world = World()
    me = world.factory.create(0, rules=[count, module.make()[0]])
    world.prepare()
    world.step(8)
    assert me.memory["a"] == 11117


def test_a_builtin_that_gets_shadowed_is_seen(module_from):
    module = module_from(SOURCE)
    world = World()
    me = world.factory.create(0, rules=[module.make()[0]])
    world.prepare()
    world.step()
    module.abs = {10000: 0}.get
    world.step()
    assert me.memory["a"] == 1111
