"""Whatever a rule keeps, a seed gives one battle: run, rewound, restored, saved, explained or in the lab."""

import importlib
import itertools
import random
import shutil
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from rulebots import InputError, Rule, World, load_scene, save, why
from rulebots.engine import python_state
from rulebots.files.scene import build_world
from rulebots.jobs import Bundle
from rulebots.lab import battles
from rulebots.lab.variant import Variant
from rulebots.workbench import Workbench
from tests.tools import always, prepared

KINDS = [
    *("OnSelf", "InGlobals", "InClass", "InClosures", "InDataclasses", "InSets", "InFighters", "InArrays"),
    *("Drawing", "in_lambdas"),
]
TICKS = 12
# The frail die at once, and come again in a wave, so their list falls out of use and comes back.
SCENE = """
size = 3
[kinds.frail]
max_health = 0.1
rules = ["Die", {0}]
[kinds.fighter]
reach = 9
cooldown = 0.1
rules = ["Die", "FindEnemy", "AttackEnemy", {0}]
[kinds.late]
rules = [{0}]
[[teams]]
spawn = [{{ kind = "frail", every = 0.12, times = 2 }}, {{ kind = "late", at = 0.1 }}]
[[teams]]
spawn = [{{ count = 2 }}]
"""


def scene_with(folder, kinds):
    shutil.copy(Path(__file__).with_name("stateful_rules.py"), folder / "mine.py")
    (folder / "scene.toml").write_text(SCENE.format(", ".join(f'"mine.py:{kind}"' for kind in kinds)))
    return folder / "scene.toml"


def digests(world, step, ticks):
    return [world.digest()] + [step() or world.digest() for _ in range(ticks)]


def assert_one_battle(folder, kinds, seed, pause, stops):
    scene = scene_with(folder, kinds)
    world = load_scene(scene, seed=seed, compile=False)
    run = digests(world, world.step, TICKS)

    bench = Workbench(world := load_scene(scene, seed=seed, compile=False))
    bench.step(pause)
    snapshot = world.snapshot()
    save(world, folder / "a.save")
    foretold = {me.id: why(world, me).chosen for me in world.characters}
    bench.step()
    chosen = {actor.me.id: getattr(actor.current, "name", None) for actor in world.actors}
    assert [foretold[id] for id in foretold.keys() & chosen] == [chosen[id] for id in foretold.keys() & chosen]
    bench.step(TICKS - pause - 1)
    assert [bench.seek(tick) or world.digest() for tick in stops] == [run[tick] for tick in stops]
    world.restore(snapshot)
    assert digests(world, world.step, TICKS - pause) == run[pause:]

    resumed = load_scene(folder / "a.save", compile=False)
    resumed.step()
    save(resumed, folder / "a.save")
    resumed = load_scene(folder / "a.save", compile=False)
    assert digests(resumed, resumed.step, TICKS - pause - 1) == run[pause + 1 :]
    return run[-1]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_state_gives_one_battle(kind, tmp_path):
    assert_one_battle(tmp_path, [kind], 1, 8, range(TICKS, -1, -1))


@settings(max_examples=8, phases=[Phase.generate])  # shrinking would take minutes
@given(
    kinds=st.lists(st.sampled_from(KINDS), min_size=2, max_size=4),
    seed=st.integers(0, 999),
    pause=st.integers(0, TICKS - 1),
    stops=st.permutations(range(TICKS + 1)),
)
def test_run_save_seek_and_the_lab_agree(tmp_path_factory, kinds, seed, pause, stops):
    folder = tmp_path_factory.mktemp("state")
    digest = assert_one_battle(folder, kinds, seed, pause, stops)
    scene, bundle = Variant.read(folder / "scene.toml").scene(), Bundle.of([folder / "scene.toml", folder / "mine.py"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(battles, "build_world", lambda *given, **more: build_world(*given, **more, compile=False))
        played = battles.play(battles.Task(bundle, "scene.toml", "mine", scene, [seed + 1, seed], TICKS, False))
    assert played[1].digest == digest


def world_of(*rules, count=2, seed=0):
    world = World(seed=seed, compile=False)
    world.factory.create_many(0, count, rules=rules)
    return world


def test_random_draws_by_seed_id_and_tick_and_leaves_the_programs_streams_alone():
    def drawn(count, seed=0):
        numbers = {}
        rule = always(lambda me: numbers.update({(me.id, me.tick): (random.random(), np.random.normal())}))
        world_of(rule, count=count, seed=seed).step(2)
        return numbers

    def streams(between):
        random.seed(1)
        np.random.seed(1)
        first = random.gauss(), np.random.normal()  # each has a second in hand
        between()
        return first, random.gauss(), np.random.normal(), random.random(), np.random.rand()

    assert streams(lambda: drawn(2)) == streams(lambda: None)
    assert drawn(1).items() < drawn(3).items()
    assert len({number for seed in (0, 1) for pair in drawn(3, seed).values() for number in pair}) == 24


class Fragile(Rule):
    def __init__(self):
        self.calls, self.fails = [], True

    def can_execute(self, me):
        self.calls.append(me.id)
        return 1 / (me.tick != 2 or me.id == 0 or not self.fails)

    def execute(self, me):
        random.random()


def test_a_tick_that_fails_half_way_leaves_nothing_behind():
    world, before = world_of(rule := Fragile()), random.getstate()
    with pytest.raises(ZeroDivisionError):
        world.step(5)
    assert (world.tick, rule.calls, random.getstate()) == (2, [0, 1, 0, 1], before)


def test_a_workbench_undoes_it_even_where_the_state_is_too_large_to_watch():
    rule = Fragile()
    rule.calls = [9] * 2 * python_state.WATCHED
    with pytest.raises(ZeroDivisionError, match="too much to copy"):
        Workbench(world_of(rule)).step(5)
    assert rule.calls[-5:] == [9, 0, 1, 0, 1]


def test_restore_leaves_the_settings_that_the_program_has_changed():
    world = world_of(rule := Fragile())
    start = world.snapshot()
    world.step()
    rule.fails = False
    world.restore(start)
    assert (rule.calls, rule.fails) == ([], False)


def test_a_seek_shows_the_settings_that_it_had_then():
    bench = Workbench(world_of(rule := Fragile()))
    bench.step(2)
    rule.fails = False
    bench.step(2)
    assert [bench.seek(tick) or (rule.fails, len(rule.calls)) for tick in (1, 3)] == [(True, 2), (False, 6)]


@pytest.mark.parametrize("hidden", [itertools.count().__next__, time.perf_counter_ns], ids=["iterator", "clock"])
def test_a_replay_that_differs_is_refused_and_names_the_rule(hidden, monkeypatch):
    monkeypatch.setattr("rulebots.workbench.timeline._LONGEST_REPLAY", 999)  # or a slow tick gets a keyframe
    honest = Rule.of(lambda me: me.tick % 2, lambda me: me.hurt(me, 0.1), "Honest")
    bench = Workbench(world_of(honest, always(lambda me: me.memory.__setitem__("now", hidden()), "Sly")))
    bench.step(10)
    digest = bench.world.digest()
    with pytest.raises(InputError, match="Sly did something else on tick 0"):
        bench.seek(5)
    assert (bench.world.tick, bench.world.digest()) == (10, digest)


def test_state_that_a_save_cannot_hold_is_refused_and_names_the_rule(tmp_path):
    scene = scene_with(tmp_path, ["OnSelf"])
    source = (tmp_path / "mine.py").read_text()
    for line, cause in [("next(ids)", "it uses a generator"), ("turns.append(me.memory)", "in the global turns")]:
        edited = source.replace("self.calls += 1", line) + "ids = (id for id in range(99))"
        (tmp_path / "mine.py").write_text(edited)
        world = load_scene(scene, compile=False)
        world.step()
        with pytest.raises(InputError, match=f"cannot save the rule OnSelf: {cause}"):
            save(world, tmp_path / "a.save")


def test_a_resumed_battle_has_its_counters_and_the_constants_as_edited(tmp_path):
    world = load_scene(scene_with(tmp_path, ["InGlobals"]), compile=False)
    world.step(3)
    save(world, tmp_path / "a.save")
    (tmp_path / "mine.py").write_text((tmp_path / "mine.py").read_text().replace('"step": 1', '"step": 100'))
    was, now = (
        each.factory.kind("late").rules[0].count.__globals__ for each in (world, load_scene(tmp_path / "a.save"))
    )
    assert (now["calls"], now["by_team"], now["WEIGHTS"]) == (was["calls"], was["by_team"], {"step": 100})
    assert was["calls"] > 0


def test_a_save_of_the_programs_own_module_and_its_battle_do_not_disturb_each_other(tmp_path, monkeypatch):
    shutil.copy(Path(__file__).with_name("stateful_rules.py"), tmp_path / "imported_rules.py")
    monkeypatch.syspath_prepend(tmp_path)
    mine = importlib.import_module("imported_rules")
    world = world_of(mine.InGlobals(), mine.InClass())
    world.step(3)
    save(world, tmp_path / "a.save")
    world.step(2)
    resumed = load_scene(tmp_path / "a.save", compile=False)
    resumed.step(2)
    assert digests(resumed, lambda: world.step() or resumed.step(), 3)[-1] == world.digest()
    assert mine.calls == 16
    del sys.modules["imported_rules"]


def test_the_regions_of_an_open_world_share_what_rules_keep(tmp_path):
    released = Path(__file__).parents[1] / "released" / "1"
    world = load_scene(released / "regions.toml", compile=False)
    rules = load_scene(scene_with(tmp_path, ["InGlobals", "InFighters"]), compile=False).factory.kind("late").rules
    for region in world.parts:
        region.factory.create(0, rules=rules)
    bench = Workbench(world)
    run = digests(world, bench.step, 6)
    bench.seek(3)
    save(world, tmp_path / "a.save")
    resumed = load_scene(tmp_path / "a.save", compile=False)
    assert digests(resumed, resumed.step, 3) == digests(world, bench.step, 3) == run[3:]


def test_an_installed_package_of_rules_is_saved_and_left_as_it_was_found(tmp_path, monkeypatch):
    (installed := tmp_path / "site-packages").mkdir()
    shutil.copy(Path(__file__).with_name("stateful_rules.py"), installed / "installed_rules.py")
    monkeypatch.syspath_prepend(installed)
    mine = importlib.import_module("installed_rules")
    world = world_of(mine.InGlobals())
    world.step(3)
    save(world, tmp_path / "a.save")
    world.python.reset()  # as the lab does after each battle
    assert (mine.calls, mine.by_team) == (0, {"ids": []})
    load_scene(tmp_path / "a.save")
    assert (mine.calls, mine.by_team) == (6, {"ids": [0, 1] * 3})
    del sys.modules["installed_rules"]


def test_a_compiled_rule_and_a_python_one_that_share_a_global_rewind_together(module_from):
    mine = module_from("""
        import random
        from rulebots import Rule
        PACE = 0.0
        class Call(Rule):
            passive = True
            def can_execute(self, me):
                return True
            def execute(self, me):
                global PACE
                PACE += random.random()
        class Heed(Rule):
            def can_execute(self, me):
                return True
            def execute(self, me):
                me.memory["sum"] += PACE
    """)
    runs = []
    for compile in (True, False):
        world = World(compile=compile)
        world.factory.create_many(0, 3, rules=[mine.Call(), mine.Heed()])
        bench = Workbench(prepared(world))
        runs.append(digests(world, bench.step, 5))
        assert [bench.seek(tick) or world.digest() for tick in range(5, -1, -1)] == runs[0][::-1]
        assert (world.profile().rows()[1].compiled, mine.PACE) == (compile, 0)
