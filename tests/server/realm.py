"""A served world for a test: `rulebots serve` in a process of its own, on loopback."""

import asyncio
import json
import os
import random
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from urllib.request import urlopen

import psutil

MEADOW = """
title = "Meadow"
size = 10
[regions]
map = "meadow"
[regions.biomes.meadow]
like = "plains"
walls = 0
slow = 0
[kinds.sheep]
rules = ["Die", { rule = "Guard", post = [4, 4] }]
[[teams]]
spawn = [{ kind = "sheep", position = [4, 4], health = 4 }]
"""


def free_ports(count):
    """The first of so many in a row. They lie below those that the system hands out."""
    while True:
        first = random.SystemRandom().randrange(10_000, 30_000)
        with suppress(OSError), ExitStack() as stack:
            for port in range(first, first + count):
                stack.enter_context(socket.create_server(("127.0.0.1", port)))
            return first


class Realm:
    def __init__(self, folder, side, options):
        self.folder, self.port = folder, free_ports(side**2)
        self.command = [sys.executable, "-m", "rulebots", "serve", "scene.toml", "--servers", str(side)]
        self.command += ["--port", str(self.port), *options]

    def start(self):
        env = os.environ | {"RULEBOTS_SAVES": str(self.folder / "saves"), "PYTHONUNBUFFERED": "1"}
        self.program = subprocess.Popen(self.command, cwd=self.folder, env=env, stdout=subprocess.PIPE, text=True)
        assert any(line.startswith("Play at") for line in self.program.stdout)

    def url(self, id=0):
        return f"http://127.0.0.1:{self.port + id}/"

    def get(self, path, id=0):
        with urlopen(self.url(id) + path, timeout=10) as answer:
            return json.load(answer)

    def processes(self):
        return [parent := psutil.Process(self.program.pid), *parent.children(recursive=True)]

    def process_of(self, id):
        """None while it is down."""
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                if any(it.status == "LISTEN" and it.laddr.port == self.port + id for it in process.net_connections()):
                    return process
        return None


@contextmanager
def serving(folder, side, *options, scene=MEADOW):
    (folder / "scene.toml").write_text(scene)
    realm = Realm(folder, side, options)
    try:
        realm.start()
        yield realm
    finally:
        realm.program.terminate()
        realm.program.communicate(timeout=60)


async def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        await asyncio.sleep(0.02)


def play(bot, each_frame=None):
    """A task that keeps it connected."""

    async def follow():
        async for _ in bot:
            if each_frame:
                await each_frame(bot)

    return asyncio.create_task(follow())
