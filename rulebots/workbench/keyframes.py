"""Snapshots to replay from, within a budget of memory."""

import bisect
from dataclasses import dataclass

from rulebots.engine.handle import TICKS_PER_SECOND
from rulebots.world.kinds import Kind
from rulebots.world.snapshots import WorldSnapshot

MINUTE = 60 * TICKS_PER_SECOND
LONGEST = 10 * MINUTE


@dataclass(frozen=True)
class Keyframe:
    tick: int
    state: WorldSnapshot
    kinds: dict[str, Kind]
    done: int
    """How many of this tick's logged changes it already holds."""
    essential: bool
    """Whether it holds a change that is not in the log, so that no replay can arrive at it."""

    @property
    def size(self) -> int:
        states = self.state.arenas
        kept = sum(state.python.size for state in states if state.python)
        return kept + sum(cells.nbytes for state in states for cells in state.arrays.values())


class Keyframes:
    def __init__(self, budget: int) -> None:
        self.size = 0
        self._budget = budget
        self._kept: list[Keyframe] = []

    @property
    def first_tick(self) -> int:
        return self._kept[0].tick

    @property
    def has_essential(self) -> bool:
        return any(frame.essential for frame in self._kept)

    def latest(self, tick: int) -> Keyframe:
        """The last one that is not after this tick."""
        return self._kept[bisect.bisect_right(self._kept, tick, key=lambda frame: frame.tick) - 1]

    def add(self, frame: Keyframe) -> None:
        self.drop_after(frame.tick - 1)
        self._kept.append(frame)
        self.size += frame.size
        while len(self._kept) > 2 and frame.tick - self._kept[1].tick >= LONGEST:
            self._drop(0)
        while len(self._kept) > 2 and self.size > self._budget:
            self._drop(self._most_dispensable())

    def drop_after(self, tick: int) -> None:
        while self._kept and self._kept[-1].tick > tick:
            self._drop(-1)

    def _most_dispensable(self) -> int:
        """The oldest, unless the last minute needs it. Then seeking gets slower rather than shorter."""
        kept = self._kept
        if kept[-1].tick - kept[1].tick >= MINUTE:
            return 0
        inner = [place for place in range(1, len(kept) - 1) if not kept[place].essential]
        return min(inner, key=lambda place: kept[place + 1].tick - kept[place - 1].tick, default=0)

    def _drop(self, place: int) -> None:
        self.size -= self._kept.pop(place).size
