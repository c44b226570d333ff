"""How well the stock kinds fight, whether a battle is fair, and how crowds move."""

import json
import shutil
import subprocess
import sys

import pytest
import tomli_w

from benchmarks import released_rules
from benchmarks.rounds import once, play
from rulebots import World
from rulebots.rules.kinds import STOCK_KINDS
from tests.combat.test_crowds import stuck_after_crossing

pytestmark = pytest.mark.long
WEST, EAST = [-14, -7, -8, 7], [8, -7, 14, 7]


def compared(folder, kinds, teams, *options):
    """The first team's record, by `rulebots compare`. `teams` has a list of groups for each."""
    scene = {"size": 40, "collisions": True, "kinds": kinds, "teams": [{"spawn": groups} for groups in teams]}
    (path := folder / "match.toml").write_text(tomli_w.dumps(scene))
    command = [sys.executable, "-m", "rulebots", "compare", path, "--json", *options]
    (record,) = json.loads(subprocess.check_output(command))["records"]
    figures = {name: record[name]["value"] for name in ("wins", "draws", "stalemates", "losses", "score")}
    return figures | {"score_low": record["score"]["low"], "score_high": record["score"]["high"]}


@pytest.mark.parametrize("kind", STOCK_KINDS)
def test_twenty_beat_twenty_with_the_released_rules(benchmark, tmp_path, kind):
    shutil.copy(released_rules.__file__, tmp_path)
    listed = released_rules.LISTS.get(kind, released_rules.LISTS["soldier"])  # there was no cavalry
    entries = [(it, {}) if isinstance(it, str) else it for it in listed]
    rules = ["Die", *({"rule": f"released_rules.py:{name}", **settings} for name, settings in entries)]
    teams = [{"kind": kind, "count": 20, "area": WEST}], [{"kind": "released", "count": 20, "area": EAST}]
    kinds = {"released": {"like": kind, "rules": rules}}
    benchmark.extra_info.update(once(benchmark, compared, tmp_path, kinds, teams, "--battles", "100", "--swap"))


@pytest.mark.parametrize("first", ["west", "east"])
@pytest.mark.parametrize("kind", [*STOCK_KINDS, "mixed"])
def test_a_mirror_battle_is_even(benchmark, tmp_path, kind, first):
    counts = dict.fromkeys(STOCK_KINDS, 3) if kind == "mixed" else {kind: 12}
    areas = (WEST, EAST) if first == "west" else (EAST, WEST)
    teams = [[{"kind": name, "count": count, "area": area} for name, count in counts.items()] for area in areas]
    seed = "0" if first == "west" else "1000"
    benchmark.extra_info.update(once(benchmark, compared, tmp_path, {}, teams, "--battles", "300", "--seed", seed))


def test_two_hundred_cross_two_hundred_through_a_gate(benchmark):
    results = once(benchmark, lambda: [stuck_after_crossing(200, seed) for seed in range(10)])
    benchmark.extra_info.update(stuck=sum(stuck for stuck, _ in results), longest_s=max(took for _, took in results))


def ten_thousand(layout, collisions):
    world = World(seed=1, size=200, collisions=collisions, threads=1)
    for team, area in enumerate([(-70, -80, -3, 80), (3, -80, 70, 80)]):
        world.factory.create_many(team, 5000, area if layout != "uniform" else None, kind=KINDS[layout])
    return world


KINDS = {"uniform": "fighter", "fronts": "fighter", "soldiers": "soldier"}


@pytest.mark.parametrize("collisions", [False, True], ids=["without", "with"])
@pytest.mark.parametrize("layout", KINDS)
def test_the_cost_of_avoidance(benchmark, layout, collisions):
    benchmark.group = f"avoidance: 600 ticks of 10,000, {layout}"
    play(benchmark, lambda: ten_thousand(layout, collisions), rounds=3)
