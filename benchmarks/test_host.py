"""What a game pays to embed 1,000 fighters, beside a bare `World.step`."""

import math
import time
from statistics import median

from benchmarks.rounds import once
from rulebots import Host, World

TICKS = 600


def battle():
    world = World(seed=1, size=60)
    for team in (0, 1):
        world.factory.create_many(team, 500)
    player = world.factory.create(0, (0, 0), [], max_health=1e9)
    world.prepare()
    return world, player


def bare():
    world, _ = battle()
    return lambda place: world.step()


def hosted(read=None):
    world, player = battle()
    host = Host(world)
    world.prepare()

    def frame(place):
        host.move(player, place)
        host.step(1 / 60)
        return read and read(host)

    return frame


def places(host):
    everyone = host.fighters()
    return everyone.id, everyone.x, everyone.y


WAYS = {
    "bare": bare,
    "hosted": hosted,
    "with_places": lambda: hosted(places),
    "with_all_as_rows": lambda: hosted(lambda host: (list(host.fighters()), host.hits, host.deaths)),
}


def microseconds(frame):
    path = [(math.cos(tick / 60), math.sin(tick / 60)) for tick in range(TICKS)]
    began = time.perf_counter()
    for place in path:
        frame(place)
    return (time.perf_counter() - began) / TICKS * 1e6


def test_embedding(benchmark):
    """The ways take turns, so that a change in the machine's pace falls on all alike."""
    rounds = once(benchmark, lambda: [{name: microseconds(way()) for name, way in WAYS.items()} for _ in range(9)])
    for name in WAYS:
        benchmark.extra_info[f"{name}_us"] = median(each[name] for each in rounds)
        benchmark.extra_info[f"{name}_ratio"] = median(each[name] / each["bare"] for each in rounds)
