"""The battles that are worth watching: those that one list won and the other lost."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rulebots.lab.battles import Battle
from rulebots.lab.record import Played, scores
from rulebots.lab.variant import Variant


class Game(NamedTuple):
    """All that it takes to play a battle again."""

    variant: Variant
    battle: Battle
    team: int
    """Whose score counts."""

    @property
    def score(self) -> float:
        return float(scores([[self.battle]], self.team)[0, 0])


class Pair(NamedTuple):
    better: Game
    worse: Game


def games(sides: Sequence[Variant], played: Played, team: int) -> list[Game]:
    return [Game(side, battle, team) for side, battles in zip(sides, played, strict=True) for battle in battles]


def most_telling(ones: Iterable[Game], others: Iterable[Game]) -> Iterator[Pair]:
    """For each way round, the two games in step whose scores are furthest apart, and of those the shortest.

    The way round that is more common comes first. A forfeit cannot be played again, so it is passed over.
    """
    ways: tuple[list[Pair], list[Pair]] = [], []
    for one, other in zip(ones, others, strict=False):
        if one.score != other.score and "forfeit" not in (one.battle.outcome, other.battle.outcome):
            is_first = one.score > other.score
            ways[is_first].append(Pair(one, other) if is_first else Pair(other, one))
    for pairs in sorted(filter(None, ways), key=len, reverse=True):
        yield min(
            pairs, key=lambda it: (it.worse.score - it.better.score, it.better.battle.ticks + it.worse.battle.ticks)
        )


def best_and_worst(played: Sequence[Game]) -> Iterator[Pair]:
    """Of one scene, whose battles differ only in their seeds."""
    best, worst = (min(played, key=lambda it: (sign * it.score, it.battle.ticks)) for sign in (-1, 1))
    if best.score > worst.score:
        yield Pair(best, worst)
