"""A battle starts in Python, and moves to machine code piece by piece."""

import time

import pytest

import rulebots.world.compiling
from rulebots import World, load_scene
from rulebots.compiler import program
from rulebots.compiler.machine import background
from rulebots.compiler.translate import Translation
from rulebots.engine import machine_code
from tests.rules.test_library import everything
from tests.tools import brawl

TWO_RULES = """
class Cheer:
    every = 5
    def can_execute(self, me):
        return me.tick % self.every == 0
    def execute(self, me):
        me.heal(me, {amount})
class Limp(Cheer):
    def execute(self, me):
        me.set_stat("speed", 0.25)
"""


@pytest.fixture
def afresh():
    machine_code._programs.cache_clear()
    yield
    machine_code._programs.cache_clear()


@pytest.fixture
def stalled(afresh, monkeypatch):
    """A compiler that gets nowhere until it is waited for. Gives the list of the waits."""
    waits = []
    monkeypatch.setattr(program.Program, "advance", lambda self: None)
    monkeypatch.setattr(rulebots.world.compiling, "finish", lambda *a, **k: waits.append(machine_code.finish(*a, **k)))
    return waits


def test_slices_give_the_same_translation_as_one_go(stalled):
    def serve():
        machine_code._programs.cache_clear()
        world = load_scene("lich")
        world.prepare(wait=False)
        return next(code.program for code in world.runner.compiled_rules if code.rule.name == "Serve")

    whole, sliced, slices = serve(), serve(), 0
    whole.translate()
    while not sliced.is_translated:
        sliced._work(0.0, 0.0)
        slices += 1
    assert slices > 20
    assert sliced.module.entry.name == whole.module.entry.name


def test_a_battle_is_the_same_whenever_its_machine_code_arrives(stalled):
    late, never = everything(compile=True), everything(compile=True)
    never.step(120)
    late.step(50)
    assert not stalled
    assert not any(code.entry for code in late.table.kernels.values())
    late.prepare()
    late.step(70)
    assert late.backlog() is None
    assert late.digest() == never.digest()


def test_playing_is_enough_to_get_machine_code(afresh):
    world, deadline = brawl([], compile=True), time.monotonic() + 60
    world.step()
    while world.table.compiling and time.monotonic() < deadline:
        world.step()
    assert all(rule.entry for batch in world.runner.batches for rule, _ in batch.steps)


def test_only_a_very_large_battle_waits(stalled, monkeypatch):
    monkeypatch.setattr(rulebots.world.compiling, "TOO_LARGE_FOR_PYTHON", 20)
    brawl([], compile=True, count=20).step()
    assert not stalled
    large = brawl([], compile=True, count=21)
    large.step()
    assert stalled
    stalled.clear()
    large.factory.create(0, kind="archer")
    large.step()
    assert not stalled, "one newcomer is no reason to wait"


def test_a_long_wait_shows_progress(capsys, module_from):
    class Slow:
        is_settled = False

        def wait(self):
            time.sleep(0.25)

    program.wait_for([Slow(), Slow()], progress=True)
    assert "1 of 2" in capsys.readouterr().err


def test_prepare_covers_what_is_still_to_come():
    world = load_scene("siege")
    world.prepare()
    for _ in range(60):
        world.step(10)
        assert not world.table.compiling


def compiled_by(change):
    before = set(background._codes)
    change().prepare()
    return len(set(background._codes) - before)


def test_editing_one_rule_compiles_that_rule(module_from):
    def battle(amount):
        module = module_from(TWO_RULES.format(amount=amount))
        return brawl([module.Cheer(), module.Limp()], compile=True)

    battle(0.125).prepare()
    assert compiled_by(lambda: battle(0.375)) == 1


@pytest.mark.parametrize("every", [7, 2.5])
def test_changing_a_setting_compiles_nothing(module_from, every):
    rule = module_from(TWO_RULES.format(amount=0.125)).Cheer()
    world = brawl([rule], compile=True)
    world.prepare()
    rule.every = every
    assert compiled_by(lambda: world) == 0
    assert world.profile().rows()[0].compiled


def test_switching_compiling_off_translates_no_rule(afresh, module_from):
    world = brawl([module_from(TWO_RULES.format(amount=0.625)).Cheer()], compile=False)
    world.prepare()
    assert not any(hasattr(rule, "program") for batch in world.runner.batches for rule, _ in batch.steps)


@pytest.mark.parametrize("stage", ["translating", "LLVM"])
def test_a_failing_compiler_changes_no_battle(afresh, monkeypatch, stage):
    expected = brawl([], compile=True)
    expected.step(30)
    machine_code._programs.cache_clear()
    if stage == "translating":
        monkeypatch.setattr(Translation, "finish", lambda *_: 1 / 0)
    else:
        monkeypatch.setattr(background, "_codes", {})
        monkeypatch.setattr(background.cache, "read", lambda path: None)
        monkeypatch.setattr(background, "_worker", None)
        monkeypatch.setattr("sys.executable", "no such program")
    world = brawl([], compile=True)
    world.prepare()
    world.step(30)
    assert world.digest() == expected.digest()
    assert "the compiler failed" in world.profile().rows()[0].status


def test_a_long_loop_is_not_left_to_python(module_from):
    source = TWO_RULES.format(amount="sum(n % 2 for n in range(3_000_000)) / 1e9")
    world = World()
    world.factory.create_many(0, 30, rules=[module_from(source).Cheer()])
    world.prepare()
    world.step()
    assert world.runner.handed_back == 0


def test_prepare_leaves_nothing_for_a_system_that_wakes_later():
    world = load_scene("kiting")
    world.prepare()
    prepared = set(world.table.kernels)
    world.step(300)
    assert set(world.table.kernels) == prepared
