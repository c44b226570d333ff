"""How long anyone waits for the compiler, beside the released version."""

import json
import shutil
from functools import partial

import pytest

from benchmarks.rounds import once
from benchmarks.versions import let_settle

pytestmark = pytest.mark.long
SCENES = ["skirmish", "siege"]


@pytest.fixture(params=["released", "current"])
def version(request):
    return request.getfixturevalue(request.param)


def run(version, scene):
    printed = version.run(version.cache(scene), "-m", "rulebots", "run", scene, "--ticks", "600", "--json")
    assert json.loads(printed)["ticks"] == 600


@pytest.mark.parametrize("scene", SCENES)
def test_a_first_run(benchmark, version, scene):
    benchmark.group = f"run {scene} --ticks 600, on an empty cache"
    shutil.rmtree(version.cache(scene), ignore_errors=True)
    benchmark.pedantic(run, (version, scene))
    let_settle(version.cache(scene))


@pytest.mark.parametrize("scene", SCENES)
def test_a_later_run(benchmark, version, scene):
    """The cache holds only what earlier runs left."""
    benchmark.group = f"run {scene} --ticks 600, warm"
    if not version.cache(scene).exists():
        run(version, scene)
        let_settle(version.cache(scene))
    benchmark.pedantic(partial(run, version, scene), rounds=3)


def test_saving_an_edited_rule(benchmark, version):
    benchmark.extra_info.update(once(benchmark, version.probe, version.cache("skirmish"), "editing"))


def test_a_host_loop(benchmark, current, tmp_path):
    """The cache is empty."""
    benchmark.extra_info.update(once(benchmark, current.probe, tmp_path, "hosted"))


def test_every_scene(benchmark, released, current):
    """A mean tick as a multiple of the release's, for the scenes that it has."""
    then = released.probe(released.cache("siege"), "ticks")
    now = once(benchmark, current.probe, current.cache("siege"), "ticks", *then)
    benchmark.extra_info.update({scene: round(now[scene] / then[scene], 2) for scene in then})
