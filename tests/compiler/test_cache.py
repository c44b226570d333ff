import time

import pytest

from rulebots import World
from rulebots.compiler.background import Background
from rulebots.compiler.cache import Unit
from rulebots.engine.kernel import Kernel
from tests.rules.test_library import everything

SOURCE = "from numba import int64\nSIGNATURE = (int64,)\ndef run(n):\n    return n + {}\n"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEBOTS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def loaded(source):
    unit = Unit(source)
    unit.load()
    return unit


def test_an_edit_never_runs_stale_code(cache):
    assert loaded(SOURCE.format(1)).entry(1) == 2
    assert Unit(SOURCE.format(1)).is_on_disk()
    assert not Unit(SOURCE.format(2)).is_on_disk()
    assert loaded(SOURCE.format(2)).entry(1) == 3


@pytest.mark.parametrize("pattern", ["*.nbc", "*.nbi", "*.py", "*.seal"])
def test_a_damaged_cache_only_costs_time(cache, pattern):
    loaded(SOURCE.format(1))
    (path,) = cache.rglob(pattern)
    path.write_bytes(path.read_bytes()[:20] + bytes(200))
    assert loaded(SOURCE.format(1)).entry(1) == 2


def test_an_unwritable_cache_only_costs_time(cache):
    cache.write_text("a file where the folder should be")
    assert loaded(SOURCE.format(1)).entry(1) == 2


def test_a_full_disk_only_costs_time(cache, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("numba.core.caching.IndexDataCacheFile.save", full)
    assert loaded(SOURCE.format(1)).entry(1) == 2


def test_a_child_process_compiles_while_the_rule_runs_in_python(module_from):
    source = f"class Fresh:\n def can_execute(self, me): return me.tick % {time.time_ns() // 1000} == 0\n"
    rule = module_from(source + " def execute(self, me): me.die()").Fresh()
    world = World()
    world.step()
    world.prepare()
    world.factory.create(0, rules=[rule])
    world.table.background = background = Background()
    world.step()
    assert world.profile().rows()[0].status == "Python, because it is still being compiled"
    while background.busy:
        background.poll()
        time.sleep(0.02)
    background.close()
    world.step()
    assert world.profile().rows()[0].compiled


def test_the_engine_plays_the_same_before_it_is_compiled(monkeypatch):
    compiled = everything(compile=False)
    compiled.step(200)
    monkeypatch.setattr(Kernel, "on", lambda kernel, table: None)
    plain = everything(compile=False)
    plain.step(200)
    assert plain.digest() == compiled.digest()
