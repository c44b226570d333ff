"""Choosing which candidates to try. Each is a point: a fraction from 0 to 1 for each thing that varies."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rulebots.core.errors import InputError
from rulebots.lab.goals import Goal, Performance
from rulebots.lab.statistics import Table


def search(
    goal: Goal, try_out: Callable[[Table], list[Performance]], dimensions: int, size: int, generations: int, seed: int
) -> None:
    """Call `try_out` with so many generations of `size` points.

    An even match lies between a lost and a won one, so once both are known, the later generations close in on it.
    """
    tried: list[tuple[Table, Performance]] = []

    def costs(points: Table) -> Table:
        tried.extend(zip(points.copy(), try_out(points), strict=True))
        return np.array([performance.cost for _, performance in tried[-size:]])

    def nearest(won: bool) -> Table | None:
        side = [pair for pair in tried if (pair[1].score.value > 0.5) == won]
        return min(side, key=lambda pair: pair[1].cost)[0] if side else None

    def can_close_in() -> bool:
        is_late = 2 * len(tried) >= size * generations
        return goal == "even" and is_late and nearest(won=False) is not None and nearest(won=True) is not None

    _evolve(costs, can_close_in, dimensions, size, generations, seed)
    while len(tried) < size * generations:
        lost, won = nearest(won=False), nearest(won=True)
        assert lost is not None and won is not None
        costs(np.linspace(lost, won, size + 2)[1:-1])


def _evolve(
    costs: Callable[[Table], Table], stop: Callable[[], bool], dimensions: int, size: int, generations: int, seed: int
) -> None:
    """Differential evolution needs no gradient, copes with steps and orders, and asks for a generation at once."""
    from scipy.optimize import Bounds, differential_evolution
    from scipy.stats.qmc import LatinHypercube

    def after_a_generation(intermediate_result: object) -> None:
        if stop():
            raise StopIteration

    rng = np.random.default_rng(seed)
    spread = LatinHypercube(dimensions, rng=rng).random(size)
    objective: Any = lambda columns: costs(columns.T)  # noqa: E731
    try:
        differential_evolution(
            objective,
            Bounds(np.zeros(dimensions), np.ones(dimensions)),
            init=(spread - spread.min(axis=0)) / np.ptp(spread, axis=0),  # so that both ends of each range are tried
            maxiter=generations - 1,
            callback=after_a_generation,
            tol=0,
            atol=-1,  # a generation of equal scores is a plateau, not the answer
            polish=False,
            updating="deferred",
            vectorized=True,
            rng=rng,
        )
    except RuntimeError as error:
        raise error.__cause__ if isinstance(error.__cause__, InputError) else error from None  # SciPy wraps ours
