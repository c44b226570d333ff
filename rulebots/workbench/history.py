"""Who chose what, tick by tick: for colours, a chart, and one fighter's strip of choices."""

import bisect
from collections import deque
from dataclasses import dataclass

import numpy as np

from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.frame.rule_numbers import RuleNumbers
from rulebots.world.world import World

SAMPLE_EVERY = 6
_CHOICES_BUDGET = 32 * 2**20


@dataclass(frozen=True)
class Chart:
    ticks: Array
    survivors: Array
    """A row for each of `ticks`, and a column for each team."""
    rules: Array
    """Likewise, how many were on each of `History.names`."""
    among: Array
    """How many were alive where those were counted, which in an open world is one region."""


@dataclass(frozen=True)
class _Choices:
    tick: int
    ids: Array
    rules: Array
    size: int


class History:
    """A rule is known by its name's place in `names`, which stays the same through edits. No rule is -1."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.rule_numbers = RuleNumbers(world)
        self._choices: deque[_Choices] = deque()
        self._size = 0
        self._ticks: Array = np.zeros(0, np.int64)
        self._survivors: Array = np.zeros((0, 0), np.int32)
        self._rules: Array = np.zeros((0, 0), np.int32)
        self._among: Array = np.zeros(0, np.int64)
        self._samples = 0

    @property
    def names(self) -> list[str]:
        return self.rule_numbers.names

    def current(self) -> Array:
        """The current rule of each row of the table."""
        return self.rule_numbers.current()

    def choices(self, id: int, ticks: int) -> list[int]:
        """One fighter's rule on each of the last `ticks` that are on record, oldest first."""
        last = bisect.bisect_right(self._choices, self._world.tick, key=lambda record: record.tick)
        strip, ids, slot = [], None, NOBODY
        for place in range(max(last - ticks, 0), last):
            record = self._choices[place]
            if record.ids is not ids:
                ids = record.ids
                slot = int(ids.searchsorted(id))
            strip.append(record.rules.item(slot) if slot < len(ids) and ids.item(slot) == id else NOBODY)
        return strip

    def chart(self, points: int = 200) -> Chart:
        """At most so many samples, spread over all that can be rewound to."""
        taken = slice(0, self._samples, max(-(-self._samples // points), 1))
        return Chart(self._ticks[taken], self._survivors[taken], self._rules[taken], self._among[taken])

    def record(self) -> None:
        tick, ids, rules = self._world.tick, self._world.table.array("id"), self.current()
        self.drop_after(tick - 1)
        shared = bool(self._choices) and ids.tobytes() == self._choices[-1].ids.tobytes()
        narrow = rules.astype(np.int8 if len(self.names) < 128 else np.int32)
        size = 300 + narrow.nbytes + (0 if shared else ids.nbytes)  # with the objects around them
        self._choices.append(_Choices(tick, self._choices[-1].ids if shared else ids.copy(), narrow, size))
        self._size += size
        while self._size > _CHOICES_BUDGET:
            self._size -= self._choices.popleft().size
        if tick % SAMPLE_EVERY == 0:
            self._sample(tick, self._world.survivors(), np.bincount(rules + 1, minlength=len(self.names) + 1)[1:])

    def drop_after(self, tick: int) -> None:
        while self._choices and self._choices[-1].tick > tick:
            self._size -= self._choices.pop().size
        while self._samples and self._ticks[self._samples - 1] > tick:
            self._samples -= 1

    def drop_before(self, tick: int) -> None:
        while self._choices and self._choices[0].tick < tick:
            self._size -= self._choices.popleft().size
        old = int(self._ticks[: self._samples].searchsorted(tick))
        self._ticks, self._survivors, self._rules = self._ticks[old:], self._survivors[old:], self._rules[old:]
        self._among = self._among[old:]
        self._samples -= old

    def _sample(self, tick: int, survivors: list[int], rules: Array) -> None:
        place = self._samples
        if place == len(self._ticks):
            self._ticks, self._among = np.pad(self._ticks, (0, 512)), np.pad(self._among, (0, 512))
        column = self._world.table.array
        self._among[place] = np.count_nonzero(column("health") * column("present"))
        self._survivors = _with_row(self._survivors, len(self._ticks), place, np.array(survivors))
        self._rules = _with_row(self._rules, len(self._ticks), place, rules)
        self._ticks[place], self._samples = tick, place + 1


def _with_row(grid: Array, height: int, place: int, row: Array) -> Array:
    if len(grid) < height or grid.shape[1] < len(row):
        grid = np.pad(grid, [(0, height - len(grid)), (0, max(len(row) - grid.shape[1], 0))])
    grid[place] = 0
    grid[place, : len(row)] = row
    return grid
