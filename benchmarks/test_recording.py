"""A minute of 1,000 fighters as a page: its size, its cost, and watching it."""

import time
from statistics import median

import pytest

from benchmarks.rounds import once
from rulebots import Recording, load_scene
from tests.web.fixtures import browser, chromium, new_page  # noqa: F401

MINUTE = 3600
SCENE = """
size = 60
collisions = {collisions}
kinds.fighter = {{ max_health = {health}, rules = ["Die", "Retarget", "FindEnemy", "FollowEnemy", "AttackEnemy"] }}
kinds.archer.max_health = {health}
teams = [
    {{ spawn = [{{ kind = "{kind}", count = 500, area = [-22, -27, -8, 27] }}] }},
    {{ spawn = [{{ kind = "{kind}", count = 500, area = [8, -27, 22, 27] }}] }},
]
"""
BATTLES = {
    "crowd": ("fighter", 5, "true"),
    "no_collisions": ("fighter", 5, "false"),
    "nobody_dies": ("fighter", 1000, "true"),
    "archers_who_never_die": ("archer", 1000, "true"),
}
WATCH = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const seeks = [];
    for (let n = 1; n <= 60; n++) {
        const began = performance.now();
        rulebots.seek((n * 2221) % 3600);
        seeks.push(performance.now() - began);
        await frame();
    }
    return seeks;
}"""


def minute(scene, is_recorded):
    world = load_scene(scene)
    world.prepare()
    began = time.perf_counter()
    recording = is_recorded and Recording(world)
    for _ in range(MINUTE):
        world.step()
    page = recording and recording.html()
    return time.perf_counter() - began, page


@pytest.mark.long
@pytest.mark.parametrize("battle", BATTLES)
def test_a_minute_of_a_thousand(benchmark, tmp_path, new_page, battle):  # noqa: F811
    kind, health, collisions = BATTLES[battle]
    (scene := tmp_path / "battle.toml").write_text(SCENE.format(kind=kind, health=health, collisions=collisions))
    rounds = once(benchmark, lambda: [(minute(scene, False), minute(scene, True)) for _ in range(3)])
    (path := tmp_path / "battle.html").write_text(rounds[0][1][1], "utf-8")
    page = new_page()
    page.goto(path.as_uri())
    tools, heaps = page.context.new_cdp_session(page), []
    for _ in range(4):
        seeks = page.evaluate(WATCH)
        tools.send("HeapProfiler.collectGarbage")
        usage = tools.send("Runtime.getHeapUsage")
        heaps.append((usage["usedSize"] + usage.get("backingStorageSize", 0)) / 1e6)
    benchmark.extra_info.update(
        page_mb=path.stat().st_size / 1e6,
        times_bare=median(recorded[0] / bare[0] for bare, recorded in rounds),
        seek_ms=median(seeks),
        worst_seek_ms=max(seeks),
        first_heap_mb=heaps[0],
        last_heap_mb=heaps[-1],
    )
