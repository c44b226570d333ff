"""How one team fared over many battles, and whether it fared differently after a change."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from rulebots.lab.battles import Battle
from rulebots.lab.statistics import ALPHA, Estimate, Table, corrected, difference, p_value, share

Played = Sequence[Sequence[Battle]]
"""The battles of a scene in seed order, and then those with the sides swapped, if they were."""


def scores(played: Played, team: int) -> Table:
    """1 for a win, 0 for a loss, and a half if nobody won."""
    return np.array([[0.5 if b.winner is None else float(team in b.winners) for b in side] for side in played])


def stalled(played: Played) -> Table:
    return np.array([[battle.outcome == "stalemate" for battle in side] for side in played], float)


def margins(played: Played, team: int) -> Table:
    """The share of its health that the team kept, less that of its healthiest rival. It tells losses apart."""

    def margin(battle: Battle) -> float:
        health, side = dict(enumerate(battle.health)), battle.winners if team in battle.winners else (team,)
        return health.get(team, 0) - max((left for other, left in health.items() if other not in side), default=0)

    return np.array([[margin(battle) for battle in side] for side in played])


@dataclass(frozen=True)
class Record:
    """The first five are shares of the battles, from 0 to 1."""

    wins: Estimate
    draws: Estimate
    stalemates: Estimate
    losses: Estimate
    score: Estimate
    """Wins, and half of the draws and stalemates."""
    name: str
    battles: int
    survivors: tuple[float, ...]
    """The mean for each team."""
    ticks: float
    """The median length."""
    seconds: float

    @classmethod
    def of(cls, name: str, played: Played, team: int) -> Self:
        score, battles = scores(played, team), [battle for side in played for battle in side]
        stalemates = stalled(played) > 0
        alive = np.zeros(max(len(battle.survivors) for battle in battles))
        for battle in battles:
            alive[: len(battle.survivors)] += battle.survivors
        parts = score == 1, (score == 0.5) & ~stalemates, stalemates, score == 0, score
        wins, draws, stalls, losses, total = (share(part.astype(float)) for part in parts)
        ticks, survivors = float(np.median([battle.ticks for battle in battles])), alive / len(battles)
        seconds = float(np.median([battle.seconds for battle in battles]))
        return cls(wins, draws, stalls, losses, total, name, len(battles), tuple(survivors.tolist()), ticks, seconds)


@dataclass(frozen=True)
class Effect:
    """A change in score, measured seed by seed."""

    change: Estimate
    p: float
    real: bool
    """Whether chance alone would give one this large less than 5% of the time."""

    @classmethod
    def of(cls, changes: Table) -> Self:
        p = p_value(changes)
        return cls(difference(changes), p, p < ALPHA)

    @classmethod
    def together(cls, tables: Sequence[Table]) -> list[Self]:
        """With `p` raised to allow for how many there are. One that changed no score could not have been a finding."""
        tested = {index: p_value(changes) for index, changes in enumerate(tables) if changes.any()}
        raised = dict(zip(tested, corrected(list(tested.values())), strict=True))
        return [cls(difference(t), p := raised.get(index, 1.0), p < ALPHA) for index, t in enumerate(tables)]

    def in_words(self) -> str:
        change = self.change
        p = "p < 0.001" if self.p < 0.001 else f"p = {self.p:.2g}"
        return (
            f"{100 * change.value:+.1f} points, 95% interval {100 * change.low:+.1f} to {100 * change.high:+.1f}, {p}"
        )


def same_endings(one: Played, other: Played) -> bool:
    """Not by digest, which also tells apart the places that rules have in their lists."""
    pairs = zip(flat(one), flat(other), strict=True)
    return all((a.winners, a.ticks, a.survivors) == (b.winners, b.ticks, b.survivors) for a, b in pairs)


def flat(*played: Played) -> tuple[Battle, ...]:
    return tuple(battle for sides in played for side in sides for battle in side)
