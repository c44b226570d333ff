"""How often a race dies out, and how near it comes, with epidemics and without.

The wasteland's six races, just as that scene has them, share one arena with about a quarter of its room, which is
harsher than nine regions to hide in, and quicker to play. The epidemics' settings are the defaults.
"""

from statistics import median

import pytest

from benchmarks.rounds import once
from rulebots import World, load_scene

SEEDS, MINUTES, FOUNDERS = 20, 20, 20
RACES = ("ranger", "raider", "goblin", "gnome", "settler", "ogre")
LAND = {"springs": 5, "bushes": 36, "capacity": 220}


def one_arena(wasteland, seed, epidemics):
    world = World(seed=seed, size=56, systems={"life": LAND | {"epidemics": epidemics}})
    for team, race in enumerate(RACES):
        kind = wasteland.factory.kind(race)
        world.factory.define(race, kind.rules, **kind.stats)
        world.factory.create_many(team, FOUNDERS, kind=race)
    world.teams.ally(*wasteland.teams.side(0))
    return world


def fewest(world):
    """The smallest that any race gets, counted every ten seconds."""
    counts = []
    while len(counts) < MINUTES * 6 and all(counts):
        world.step(600)
        counts.append(min(world.survivors()))
    return min(counts)


@pytest.mark.long
@pytest.mark.parametrize("epidemics", [True, False], ids=["epidemics", "none"])
def test_races_stay_alive(benchmark, epidemics):
    wasteland = load_scene("wasteland")
    lows = once(benchmark, lambda: [fewest(one_arena(wasteland, seed, epidemics)) for seed in range(SEEDS)])
    benchmark.extra_info.update(seeds=SEEDS, died_out=lows.count(0), median_low=median(lows), least_low=min(lows))
