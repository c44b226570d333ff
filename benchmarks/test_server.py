"""The served world under load: many players, many servers, and crossings that are cut."""

import asyncio
import json
import math
import random
import sqlite3
import time
from contextlib import closing

import pytest
from websockets.asyncio.client import connect

from benchmarks.rounds import once
from rulebots.files.shipped import find_scene
from rulebots.server import Bot
from tests.server.realm import MEADOW, play, serving, until

pytestmark = pytest.mark.long
CROWDED = """
size = 64
collisions = true
regions.map = "plains"
kinds.player = { regeneration = 100, max_health = 1000 }
kinds.rover = { max_health = 100_000, sight = 5, rules = ["Die", "FindEnemy", "FollowEnemy", "AttackEnemy", "Wander"] }
teams = [{ spawn = [{ kind = "rover", count = 500 }] }, { spawn = [{ kind = "rover", count = 500 }] }]
"""


class Rambler(Bot):
    """It changes course and aim five times a second, and counts what it is sent."""

    received = frames = 0

    def _hear(self, data):
        self.received += len(data)
        return super()._hear(data)

    async def ramble(self):
        self.frames += 1
        if self.frames % 3 == 0:
            angle = random.uniform(0, math.tau)
            way = math.cos(angle), math.sin(angle)
            await self.steer(way, way, ["attack"], cross=False)


def seconds_used(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


async def watched(realm, bots, seconds):
    """The first server's ticks a second, all the processes' share of a core, and the most bytes a second to a bot."""
    tasks = [play(bot, Rambler.ramble) for bot in bots]
    await until(lambda: all(bot.frames > 200 for bot in bots), 120)  # a server's first seconds cost more
    processes = realm.processes()

    def read():
        return realm.get("status")["tick"], seconds_used(processes), *(bot.received for bot in bots), time.monotonic()

    before = read()
    await asyncio.sleep(seconds)
    ticks, used, *received, passed = (now - then for now, then in zip(read(), before, strict=True))
    for task in tasks:
        task.cancel()
    return ticks / passed, used / passed, max(received) / passed


@pytest.mark.parametrize("stalled", [0, 1])
def test_a_hundred_players_among_a_thousand(benchmark, tmp_path, stalled):
    async def crowd(realm):
        for _ in range(stalled):  # it never reads
            socket = await connect(f"ws://127.0.0.1:{realm.port}/ws", proxy=None)
            await socket.send(json.dumps({"type": "watch"}))
            socket.transport.pause_reading()
        return await watched(realm, [Rambler(realm.url(), f"bot {n}") for n in range(100)], 10)

    with serving(tmp_path, 1, "--locations", "1", scene=CROWDED) as realm:
        rate, cores, most = once(benchmark, asyncio.run, crowd(realm))
    benchmark.extra_info.update(ticks_a_second=rate, cores=cores, most_kb_a_second=most / 1000)


def test_twenty_five_servers_beside_one(benchmark, tmp_path):
    def cores(side):
        (folder := tmp_path / str(side)).mkdir()
        with serving(folder, side, "--locations", "1", scene=find_scene("wasteland").read_text()) as realm:
            return asyncio.run(watched(realm, [Rambler(realm.url(), "bot")], 20))[1]

    many, one = once(benchmark, lambda: [cores(5), cores(1)])  # the first leaves the rules compiled
    benchmark.extra_info.update(cores_of_one=one, cores_of_25=many, ratio=many / one)


def test_a_thousand_crossings_with_drops_and_kills(benchmark, tmp_path):
    chance, counts = random.Random(1), {"drops": 0, "kills": 0}

    async def migrate(bot):
        await bot.steer((1, 0) if int(bot.name) % 2 else (0, 1))

    async def chaos(realm):
        bots = [Bot(realm.url(n % 4), str(n)) for n in range(40)]
        tasks = [play(bot, migrate) for bot in bots]
        while sum(bot.crossings for bot in bots) < 1000:
            await asyncio.sleep(0.05)
            assert not any(task.done() for task in tasks)
            if socket := chance.choice(bots).socket:
                counts["drops"] += 1
                socket.transport.abort()
            if chance.random() < 0.015 and (process := realm.process_of(chance.randrange(4))):
                counts["kills"] += 1
                process.kill()
        await until(lambda: all(realm.process_of(id) for id in range(4)))
        for task in tasks:
            task.cancel()
        return bots

    scene = MEADOW + "[kinds.player]\nspeed = 12"
    with serving(tmp_path, 2, "--locations", "1", "--allies", "1", scene=scene) as realm:
        bots = once(benchmark, asyncio.run, chaos(realm))
    entries = []
    for path in tmp_path.rglob("*.heroes"):
        with closing(sqlite3.connect(path)) as ledger:
            entries += ledger.execute("SELECT name, crossings, gone_to, party FROM heroes").fetchall()
    for bot in bots:
        own = sorted((it[1:] for it in entries if it[0] == bot.name), key=lambda it: -it[0])
        (latest, gone_to, party), *earlier = own
        assert latest >= bot.crossings and all(count < latest and to is not None for count, to, _ in earlier)
        assert gone_to is not None or json.loads(party)["travellers"]["kinds"] == ["player", "companion"]
    benchmark.extra_info.update(counts, crossings=sum(bot.crossings for bot in bots))
