"""Rules as a newcomer writes them. Each walks to a point that depends on all that it keeps."""

import enum
import functools
import random
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass, field
from random import choice

import numpy as np
from numpy.random import normal

from rulebots import Rule


class Walk(Rule):
    def can_execute(self, me):
        self.number = self.count(me)
        return int(self.number * 7) % 3 > 0

    def execute(self, me):
        me.memory["sum"] += self.number
        me.move_towards((self.number % 3 - 1, 0))


class OnSelf(Walk):
    calls = 0

    def count(self, me):
        self.calls += 1
        return self.calls


calls, by_team, WEIGHTS = 0, {"ids": []}, {"step": 1}


class InGlobals(Walk):
    def __init__(self):
        self.ids = by_team["ids"]

    def count(self, me):
        global calls
        calls += WEIGHTS["step"]
        self.ids.append(me.id)
        return calls + len(by_team["ids"])


class InClass(Walk):
    total, lately = 0, deque(maxlen=3)

    def count(self, me):
        InClass.total += 1
        self.lately.append(me.id)
        return self.total + sum(self.lately)


def counter():
    count = 0

    def more(again=True):
        nonlocal count
        count += 1
        return more(False) if again else count

    return more


tally = counter()


def remembering(me, seen=[]):  # noqa: B006
    seen.append(me.id)
    remembering.calls = getattr(remembering, "calls", 0) + 1
    return len(seen) + remembering.calls


class InClosures(Walk):
    def __init__(self):
        self.own, self.asker = counter(), functools.partial(remembering)

    def count(self, me):
        return tally() + self.own() // 2 + self.asker(me)


class Mood(enum.Enum):
    CALM, CROSS = 1, 2


class Sense(enum.Flag):
    SIGHT, SMELL = 1, 2


Spot = namedtuple("Spot", "x y")


@dataclass(slots=True)
class Mind:
    mood: Mood = Mood.CALM
    senses: Sense = Sense.SIGHT
    spots: list = field(default_factory=list)


class InDataclasses(Walk):
    def __init__(self):
        self.minds, self.phase = defaultdict(Mind), self.calm
        self.nested = defaultdict(lambda: Counter(start=1))

    def count(self, me):
        mind = self.minds[me.id]
        mind.mood = Mood.CROSS if mind.mood is Mood.CALM else Mood.CALM
        mind.senses ^= Sense.SMELL
        mind.spots.append(Spot(me.x, me.y))
        self.nested[mind.mood][me.team] += 1
        return self.phase() + mind.senses.value + mind.spots[0].x + self.nested[Mood.CALM].total()

    def calm(self):
        self.phase = self.cross
        return 1

    def cross(self):
        self.phase = self.calm
        return 2


class InSets(Walk):
    def __init__(self):
        self.ticks = set()

    def count(self, me):
        self.ticks |= {me.tick * 8 + me.id * 64, me.tick * 40}
        return self.ticks.pop() / 8 + next(iter(self.ticks), 0)


class InFighters(Walk):
    """Some of those that it holds are long gone."""

    def __init__(self):
        self.met, self.first = {}, None

    def count(self, me):
        self.first = self.first or me
        self.met[me] = self.met.get(me, 0) + 1
        return sum(other.x + other.is_alive + times for other, times in self.met.items()) + (me is self.first)


grid, dice = np.zeros((2, 2), np.float32), np.random.default_rng(1)


class InArrays(Walk):
    def __init__(self):
        self.dice, self.old, self.last = random.Random(2), np.random.RandomState(3), np.float32(0)

    def count(self, me):
        grid[me.id % 2] += dice.random() + self.dice.gauss() + self.old.normal()
        self.last = self.last / 3 + grid.sum()
        return float(self.last)


class Drawing(Walk):
    def count(self, me):
        return random.random() + choice([1, 2, 3]) + np.random.rand() + normal() + random.gauss()

    def on_enter(self, me):
        me.memory["sum"] += random.random()

    on_exit = on_enter


turns = [0]
in_lambdas = Rule.of(lambda me: turns.append(turns.pop() + 1) or turns[0] % 3, lambda me: me.hurt(me, 0.01), "Lambdas")
