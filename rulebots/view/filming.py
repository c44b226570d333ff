"""Saving the battle so far as a page. It is replayed to be recorded, a little in each frame."""

import time
from pathlib import Path

from rulebots.core.atomic import free_name
from rulebots.core.errors import InputError
from rulebots.web.recording import MAX_FIGHTER_TICKS, SMALL, Recording, head_count
from rulebots.workbench.battle import Battle

_BUDGET = 0.1  # seconds of replay in a frame


class Filming:
    def __init__(self, battle: Battle) -> None:
        world, bench = battle.world, battle.bench
        self.battle, self._was_paused, self._last = battle, battle.paused, world.tick
        if world.tick <= bench.start:
            raise InputError("nothing has been played yet, so there is nothing to put on a page")
        self._path = Path(f"{world.scene.stem if world.scene else 'battle'}-{world.tick}.html")
        battle.seek(bench.start)
        battle.seek(max(bench.start, self._last - MAX_FIGHTER_TICKS // max(count := head_count(world), 1)))
        self._first = world.tick
        self._recording = Recording(world, None if count <= SMALL or bench.selected is None else [bench.selected])

    def advance(self) -> bool:
        """Returns whether there is more to do. It goes by seeking, which brings back each edit at its own tick."""
        battle, world, deadline = self.battle, self.battle.world, time.perf_counter() + _BUDGET
        while (tick := world.tick) < min(self._last, battle.bench.end):
            battle.seek(tick + 1)
            if battle.error or world.tick == tick:
                break
            if time.perf_counter() > deadline:
                share = (tick - self._first) / (self._last - self._first)
                battle.tell(f"Recording a page: {share:.0%}. F6 ends it here")
                return True
        self.finish()
        return False

    def finish(self) -> None:
        self._recording.stop()
        self._recording.save(path := free_name(self._path))
        self.battle.tell(f"Saved as {path}. It opens in any browser")
        self.battle.paused = self._was_paused or bool(self.battle.error)

    def drop(self) -> None:
        self._recording.stop()
