"""Intervals and tests. A table has a row for each battle played on a seed, and a column for each seed.

Seeds are independent. Two battles on one seed are not, so they never count as more than they are worth.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float64]
ALPHA = 0.05
Z = 1.959963984540054


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval."""

    value: float
    low: float
    high: float


def share(table: Table) -> Estimate:
    """The mean of numbers from 0 to 1, with Wilson's interval for the effective number of battles."""
    p, seeds = float(table.mean()), table.shape[1]
    spread = float(table.mean(axis=0).var())
    n = min(table.size, seeds * p * (1 - p) / spread) if spread else seeds
    centre, reach = p + Z * Z / (2 * n), Z * math.sqrt(p * (1 - p) / n + Z * Z / (4 * n * n))
    low, high = ((centre + side * reach) / (1 + Z * Z / n) for side in (-1, 1))
    return Estimate(p, max(0.0, min(low, p)), min(1.0, max(high, p)))


def difference(changes: Table) -> Estimate:
    """The mean of paired changes from -1 to 1, with Agresti and Min's interval, which never has a width of 0."""
    by_seed, n = changes.mean(axis=0), changes.shape[1] + 2
    centre, value = float(by_seed.sum()) / n, float(by_seed.mean())
    reach = Z * math.sqrt(((float((by_seed**2).sum()) + 1) / n - centre**2) / n)
    return Estimate(value, max(-1.0, min(centre - reach, value)), min(1.0, max(centre + reach, value)))


def p_value(changes: Table) -> float:
    """How often a total this far from 0 would arise if each seed's change had a random sign. It is exact."""
    halves = np.rint(2 * changes.sum(axis=0)).astype(int)  # scores are whole numbers of halves
    span = int(abs(halves).sum())
    # The sum of the sizes that come out positive is a convolution of coin tosses, which is a product of their spectra.
    angles = -2j * np.pi * np.fft.rfftfreq(span + 2)
    spectrum = np.ones_like(angles)
    for size, count in zip(*np.unique(abs(halves), return_counts=True), strict=True):
        spectrum *= ((1 + np.exp(size * angles)) / 2) ** count
    chances, totals = np.fft.irfft(spectrum, span + 2), 2 * np.arange(span + 2) - span
    return float(np.clip(chances[abs(totals) >= abs(halves.sum())].sum(), 0, 1))


def corrected(p_values: Sequence[float]) -> list[float]:
    """Holm's correction: the chance of even one false finding among them all stays under ALPHA."""
    order, result = np.argsort(p_values).astype(int), np.empty(len(p_values))
    result[order] = np.maximum.accumulate(np.take(p_values, order) * np.arange(len(order), 0, -1)).clip(max=1)
    return [float(p) for p in result]


def ratings(points: Table, seeds: Table, anchors: Sequence[bool]) -> tuple[list[Estimate], bool]:
    """Bradley-Terry strengths on the Elo scale, and whether the best is really above the next.

    Entrant `i` took `points[i, j]` of `seeds[i, j]`. The `anchors` have a mean of 1500.
    """
    from scipy.optimize import minimize  # slow to import, and workers never need it
    from scipy.special import expit, log_expit

    elo, count = 400 / math.log(10), len(points)
    prior = np.eye(count) / (600 / elo) ** 2  # weak, but it keeps an unbeaten entrant's rating finite

    def cost(strength: Table) -> float:
        return float(strength @ prior @ strength / 2 - (points * log_expit(strength[:, None] - strength)).sum())

    def slope(strength: Table) -> Table:
        return np.asarray(prior @ strength - (points - seeds * expit(strength[:, None] - strength)).sum(axis=1))

    def curvature(strength: Table) -> Table:
        chance = expit(strength[:, None] - strength)
        weights = seeds * chance * (1 - chance)
        return np.asarray(prior + np.diag(weights.sum(axis=1)) - weights)

    best = minimize(cost, np.zeros(count), method="trust-exact", jac=slope, hess=curvature).x
    centring, covariance = np.eye(count) - np.divide(anchors, sum(anchors)), np.linalg.inv(curvature(best))
    values, reaches = 1500 + elo * (centring @ best), Z * elo * np.sqrt(np.diag(centring @ covariance @ centring.T))
    second, first = np.eye(count)[np.argsort(best)[-2:]]
    lead = first - second
    estimates = [Estimate(float(v), float(v - r), float(v + r)) for v, r in zip(values, reaches, strict=True)]
    return estimates, bool(lead @ best > Z * math.sqrt(lead @ covariance @ lead))
