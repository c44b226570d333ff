import runpy

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebots import Character, InputError, Rule, RuleError, System, Vec, World, load_scene, save
from rulebots.systems import command, compiled, event, per_fighter, per_team, setting, shared

BONUS = 0.0


class Heat(System):
    rate = setting(0.5, least=0)
    heat = per_fighter(float, 1)
    hot = per_fighter(bool)
    spot = per_fighter(Vec)
    total = per_team(float)
    steps = shared(int)
    history = shared(int, count=3)
    shiver = command()


class InPython(Heat):
    def step(self):
        fighters = self.fighters
        for row in range(len(fighters)):
            if fighters.alive[row]:
                self.heat[row] += self.rate * self.shiver[row] + BONUS
                self.hot[row] = self.heat[row] > 2
                self.spot[row] = Vec(fighters.x[row], fighters.y[row])
                self.total[fighters.team[row]] += 1
        self.history[self.steps % 3] = self.tick
        self.steps += 1


class InNumPy(Heat):
    def step(self):
        alive = self.fighters.alive
        self.heat += alive * (self.rate * self.shiver + BONUS)
        self.hot[alive] = self.heat[alive] > 2
        self.spot.x[alive], self.spot.y[alive] = self.fighters.x[alive], self.fighters.y[alive]
        self.total += np.bincount(self.fighters.team[alive], minlength=len(self.total))
        self.history[self.steps % 3] = self.tick
        self.steps += 1


class Compiled(Heat):
    @compiled
    def step(self):
        fighters = self.fighters
        for row in [row for row in range(len(fighters)) if fighters.alive[row]]:
            self.heat[row] += self.rate * self.shiver[row] + BONUS
            self.hot[row] = self.heat[row] > 2
            self.spot[row] = Vec(fighters.x[row], fighters.y[row])
            self.total[fighters.team[row]] += 1
        self.history[self.steps % 3] = self.tick
        self.steps += 1


class Shiver(Rule):
    def can_execute(self, me):
        own = me.heat
        return (
            not own.hot and own.rate > 0 and own.spot.x < 99 and own.total[me.team] >= sum(own.history) - own.steps * 3
        )

    def execute(self, me):
        me.heat.shiver()


def cold(system, compile=False, rules=None, **settings):
    world = World(compile=compile, systems={system: settings})
    world.factory.define("fighter", [Shiver()] if rules is None else rules)
    world.factory.create(0, (1, 2))
    world.factory.create(1, (3, 4))
    if compile:
        world.prepare()
    return world


@pytest.mark.parametrize("system", [InPython, InNumPy, Compiled])
def test_a_step_means_the_same_however_it_runs(system):
    world, plain = cold(system, compile=True), cold(InPython)
    profile = world.profile()
    world.step(5)
    plain.step(5)
    heat = world.systems["heat"]
    assert (list(heat.heat), list(heat.hot), list(heat.spot)) == ([2.5, 2.5], [True, True], [(1, 2), (3, 4)])
    assert (heat.total[1], heat.steps, list(heat.history)) == (5, 5, [4, 5, 3])
    assert world.digest() == plain.digest()
    assert [(row.compiled, row.handed_back) for row in profile.rows()] == [(True, 0)]
    assert heat.not_compiled == []


def test_a_compiled_step_is_machine_code_and_follows_its_globals(monkeypatch):
    world = cold(Compiled, compile=True, rate=0)
    world.step()
    with monkeypatch.context() as patch:
        patch.setattr("rulebots.engine.kernel.Kernel.body", property(lambda _: 1 / 0), raising=False)
        world.step()
    monkeypatch.setitem(globals(), "BONUS", 10.0)
    world.step()
    assert world.characters[0].heat.heat == 11


class Overrun(System):
    counts = shared(int, count=2)

    @compiled
    def step(self):
        self.counts[0] += 1
        self.counts[self.tick] += 1


def test_a_compiled_step_that_goes_out_of_range_gets_its_line():
    world = World(systems=[Overrun])
    world.prepare()
    with pytest.raises(RuleError, match=r"Overrun.step \(test_system.py, line \d+\): 2 is out of range"):
        world.step(2)
    assert list(world.systems["overrun"].counts) == [2, 1]


class Watchful(Character):
    __slots__ = ()

    @property
    def omen(self):
        return self.omens.signs[self.tick] + BONUS


class Omens(System):
    actor = Watchful
    signs = shared(float, 1, count=2)


class Heed(Rule):
    def can_execute(self, me):
        return True

    def execute(self, me):
        me.memory["omen"] = me.omen


def test_a_member_of_the_users_own_compiles_and_is_watched_and_checked(monkeypatch):
    world = cold(Omens, compile=True, rules=[Heed()])
    world.step()
    assert all(rule.entry for rule in world.runner.compiled_rules)
    monkeypatch.setitem(globals(), "BONUS", 10.0)
    world.step()
    assert world.characters[0].memory["omen"] == 11
    with pytest.raises(RuleError, match="2 is out of range"):
        world.step()


@pytest.mark.parametrize("compile", [False, True])
@pytest.mark.parametrize("act", ["me.heat.heat = 1", "me.heat.steps = 1", "me.heat.total[0] = 1"])
def test_a_rule_cannot_change_the_data(act, compile, tmp_path):
    (file := tmp_path / "meddle.py").write_text(f"def do(me):\n    {act}\n")
    world = cold(Heat, compile, [Rule.of(lambda me: True, runpy.run_path(str(file))["do"])])
    with pytest.raises(RuleError, match="can only be read here"):
        world.step()


def test_state_that_is_not_declared_is_refused():
    class Forgetful(System):
        def step(self):
            self.count = 1

    with pytest.raises(RuleError, match=r"line \d+\): self.count is not declared data"):
        World(systems=[Forgetful]).step()


def test_events_are_heard_once_the_step_is_whole():
    class Bell(System):
        rung, rings = event(), shared(int)

        def step(self):
            for me in self.fighters:
                self.rung(me, "ding")
                self.rings += 1

    world, heard = cold(Bell, rules=[]), []
    world.on("rung", lambda me, sound: heard.append((me.id, sound, me.bell.rings)))
    world.step()
    assert heard == [(0, "ding", 2), (1, "ding", 2)]
    with pytest.raises(InputError, match='Did you mean "rung"'):
        world.on("rang", print)


def test_it_works_with_turns():
    world = World(size=8, compile=False, systems={"turns": {}, InNumPy: {}})
    world.factory.define("fighter", [Shiver()])
    me = world.factory.create(0, (0.5, 0.5))
    world.step(2)
    assert (me.heat.heat, me.heat.steps) == (2, 2)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.floats(), st.booleans()), min_size=1, max_size=100))
def test_data_stays_with_its_fighter_through_removal_and_a_save(tmp_path_factory, fates):
    world = World(compile=False, systems=[Heat])
    crowd = [world.factory.create(0) for _ in fates]
    for me, (heat, stays) in zip(crowd, fates, strict=True):
        world.systems["heat"].heat[me] = heat
        if not stays:
            me.die()
    world.step()
    save(world, path := tmp_path_factory.mktemp("heat") / "heat.save")
    resumed = load_scene(path, compile=False)
    assert [repr(me.heat.heat) for me in resumed.characters] == [repr(heat) for heat, stays in fates if stays]
    assert resumed.digest() == world.digest() != World(systems=[Heat]).digest()
