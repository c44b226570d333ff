"""What a search aims for: how far battles are from it, whether a change came closer, and why it fell short."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from rulebots.lab.parameters import Parameter
from rulebots.lab.record import Effect, Played, Record, margins, scores, stalled
from rulebots.lab.statistics import ALPHA, Estimate, Table, share

Goal = Literal["wins", "even"]
_MARGIN_WEIGHT = 0.01  # it leads the way where scores are level, and hardly counts where they are not
_NEAR_THE_END = 0.15  # of a range


@dataclass(frozen=True)
class Performance:
    """How a candidate did. The lower its cost, the nearer it is to the goal."""

    score: Estimate
    margin: float
    cost: float

    @classmethod
    def of(cls, goal: Goal, played: Played, team: int) -> Self:
        margin = float(margins(played, team).mean())
        shortfall = max(float(table.mean()) for table in _shortfalls(goal, played, team))
        cost = shortfall + _MARGIN_WEIGHT * (-margin if goal == "wins" else abs(margin))
        return cls(share(scores(played, team)), margin, cost)


def really_closer(goal: Goal, before: Played, after: Played, team: int) -> bool:
    """Whether every shortfall is now below the worst one before, by more than chance would explain."""
    worst = max(_shortfalls(goal, before, team), key=lambda table: table.mean())
    gains = [Effect.of(worst - table) for table in _shortfalls(goal, after, team)]
    return all(gain.real and gain.change.value > 0 for gain in gains)


def _shortfalls(goal: Goal, played: Played, team: int) -> list[Table]:
    """Battle by battle, each way of missing the goal."""
    lead = scores(played, team) - 0.5
    if goal == "wins":
        return [-lead]
    # A match in which nobody fights scores a half, but is not the even one that is wanted.
    return [side * lead + stalled(played) / 2 for side in (1, -1)]


def verdict(goal: Goal, before: Record, after: Record, effect: Effect, improved: bool) -> str:
    if goal == "wins":
        finding = "really better" if improved else "worse" if effect.real else "not clearly better"
        already = " As written, the team already wins every battle." * (before.wins.value == 1)
        return f"On seeds that the search never saw, the best candidate is {finding} ({effect.in_words()}).{already}"
    score = after.score
    finding = "cannot be told from even" if _side(score) == 0 else "is still uneven"
    finding = "mostly ends in stalemate" if after.stalemates.value > 0.5 else finding
    figures = f"score {score.value:.1%}, 95% interval {score.low:.1%} to {score.high:.1%}"
    gain = "really closer" if improved else "not clearly closer"
    return (
        f"On seeds that the search never saw, the best candidate {finding} ({figures}). "
        f"It is {gain} to even than the scene as written ({before.score.value:.1%})."
    )


def about_the_ranges(
    goal: Goal,
    parameters: Sequence[Parameter],
    tried: Mapping[tuple[float, ...], Performance],
    best: Sequence[float],
    score: Estimate,
) -> str:
    """What kept the `best` values, which had this `score` on unseen seeds, from the goal. Empty if nothing did."""
    side = _side(score)
    if not parameters or (side == 0 if goal == "even" else score.value == 1):
        return ""
    if len({result.cost for result in tried.values()}) == 1:
        return "The range is too narrow to matter: every candidate did exactly as well as the next."
    if goal == "even" and any(_side(result.score) == -side for result in tried.values()):
        return "Candidates fell on both sides of even. Try a finer step, a narrower range, or more trials and battles."
    ways = " and ".join(_ways_out(parameters, tried, best))
    if goal == "even" or side < 0:
        advice = f"Try {ways}." if ways else "Widen it, or vary something else."
        return f"The range is too narrow: the search found no {'even' if goal == 'even' else 'winning'} match. {advice}"
    return f"The range may be too narrow: results improved towards its end. Try {ways}." if ways else ""


def _ways_out(
    parameters: Sequence[Parameter], tried: Mapping[tuple[float, ...], Performance], best: Sequence[float]
) -> Iterator[str]:
    """The ends of ranges towards which results improve, and at which the best lies."""
    from scipy.stats import kendalltau

    costs = [result.cost for result in tried.values()]
    for parameter, values, chosen in zip(parameters, zip(*tried, strict=True), best, strict=True):
        trend, near = kendalltau(values, costs), _NEAR_THE_END * np.ptp(values)
        if trend.pvalue < ALPHA / len(parameters):
            if trend.statistic < 0 and chosen >= max(values) - near:
                yield f"{parameter.name} above {parameter.high:g}"
            elif trend.statistic > 0 and chosen <= min(values) + near and parameter.low != 0:  # few numbers go below 0
                yield f"{parameter.name} below {parameter.low:g}"


def _side(score: Estimate) -> int:
    """1 if it is clearly above a half, -1 if clearly below, and otherwise 0."""
    return (score.low > 0.5) - (score.high < 0.5)
