"""Runs that are signalled at random moments. `python -m tests.cli.signalled 200` tries so many, on every sort of scene.

Each run is a fork of this process, which has loaded and compiled all that it needs.
"""

import functools
import os
import random
import signal
import sys
import tempfile
import time
from pathlib import Path

from rulebots import load_scene
from rulebots.cli import main, run
from tests.regions.worlds import ROVERS, scene

FURTHER = 5  # ticks that each save is continued for


class Case:
    def __init__(self, scene, *options):
        self.scene, self.options, self.compile = str(scene), options, "--no-compile" not in options
        self.unbroken = load_scene(scene, compile=self.compile)
        self.unbroken.prepare()
        self.digests = [self.unbroken.digest()]

    def digest_at(self, tick):
        while len(self.digests) <= tick:
            self.unbroken.step()
            self.digests.append(self.unbroken.digest())
        return self.digests[tick]

    def attempt(self, folder, rng):
        """Returns the tick that was saved."""
        save, counts, has_workers = folder / "run.save", folder / "counts.csv", "--workers" in self.options
        process = start(
            "run",
            self.scene,
            "--ticks",
            10**8,
            "--save",
            save,
            *self.options,
            *["--counts", counts] * (not has_workers),
        )
        time.sleep(rng.uniform(0, 0.05))
        sent = rng.choices([signal.SIGINT, signal.SIGTERM, signal.SIGHUP], k=rng.randint(1, 3))
        for number in sent:
            os.kill(process, number)
            time.sleep(rng.uniform(0, 0.004))
        code = os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])
        assert code - 128 in sent or -code in sent[1:], (code, sent)  # a late one finds the files written

        resumed = load_scene(save, compile=self.compile)
        tick = resumed.tick
        assert resumed.digest() == self.digest_at(tick), (self.scene, tick)
        resumed.step(FURTHER)
        assert resumed.digest() == self.digest_at(tick + FURTHER), (self.scene, tick)
        assert has_workers or counts.read_text("utf-8").splitlines()[-1].startswith(f"{tick},")
        save.unlink()
        return tick


def start(*arguments):
    """The process of a command, once it has played a tick."""
    hear, tell = os.pipe()
    if process := os.fork():
        os.close(tell)
        assert os.read(hear, 1)
        os.close(hear)
        return process
    try:
        fight, tell_once = run.fight, functools.cache(lambda: os.write(tell, b"!"))
        run.fight = lambda *given, after_tick, **named: fight(*given, after_tick=[*after_tick, tell_once], **named)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        main(list(map(str, arguments)))
    except SystemExit as exit:
        os._exit(exit.code)
    except KeyboardInterrupt:
        os._exit(130)
    finally:
        os._exit(99)


def attempts(count, is_quick):
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        regions = scene(folder, 'grid = 2\nmap = ["plains"]\nexchange = 5', ROVERS)
        cases = [Case(given, "--no-compile") for given in ("stone-age", "tactics", "village", regions)]
        if not is_quick:
            cases += [*map(Case, ("crowd", "siege", "kingdom", "wasteland", "heroes")), Case(regions, "--workers", "2")]
        return [cases[number % len(cases)].attempt(folder, rng) for number in range(count)]


if __name__ == "__main__":
    ticks = attempts(int(sys.argv[1]), "--quick" in sys.argv)
    print(f"{len(ticks)} saves went on to the unbroken digest, from ticks {min(ticks)} to {max(ticks)}")
