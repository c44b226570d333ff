"""Colouring the town by one thing, with the legend that explains the colours."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.town.advice import PROBLEMS
from rulebots.town.catalogue import DESIGNS, KINDS
from rulebots.town.columns import (
    DESIRABILITY,
    DISEASE,
    FOOD,
    FOODS,
    GUARDS,
    HOUSE,
    NEEDS,
    RELIGION,
    RISKS,
    SERVICES,
    STANDING,
    TAX,
    WATER,
    Buildings,
)
from rulebots.town.levels import MOST
from rulebots.town.looks.surveys import Surveys
from rulebots.town.looks.tints import (
    BAD,
    BEST,
    DIMMED,
    FAIR,
    GOOD,
    IDLE,
    MIDDLING,
    PLAIN,
    POOR,
    REACHED,
    WORST,
)

Legend = Sequence[tuple[int, str]]
"""Tints, and what each means."""


class Overlay(NamedTuple):
    name: str
    legend: Legend
    tints: Callable[[Buildings, Surveys], Array]
    """One for each tile."""


class _Scale(NamedTuple):
    """Each tint but the first starts at a limit."""

    limits: tuple[float, ...]
    legend: Legend

    def of(self, values: Array) -> Array:
        return np.array([tint for tint, _ in self.legend], np.uint8)[np.searchsorted(self.limits, values, "right")]


def _whole_numbers(limits: tuple[int, ...], tints: tuple[int, ...], unit: str = "") -> _Scale:
    spans = [f"{low:,} to {high - 1:,}" for low, high in pairwise(limits)]
    labels = [f"Below {limits[0]:,}", *spans, f"{limits[-1]:,} or more"]
    return _Scale(limits, [(tint, label + unit) for tint, label in zip(tints, labels, strict=True)])


_APPEAL = _whole_numbers((-8, 0, 1, 10, 20, 34), (BAD, POOR, DIMMED, MIDDLING, FAIR, GOOD, BEST))
_APPEAL = _APPEAL._replace(legend=[(tint, "0" if tint == DIMMED else label) for tint, label in _APPEAL.legend])
_TAX = _whole_numbers((10, 30, 100, 300, 1000), (BAD, POOR, MIDDLING, FAIR, GOOD, BEST), " a month")
_RISK = _Scale(
    (0.05, 0.25, 0.5, 0.75),
    [(GOOD, "Under 5%"), (MIDDLING, "5% to 25%"), (POOR, "25% to 50%"), (BAD, "50% to 75%"), (WORST, "Over 75%")],
)
_SUPPLIED = (FAIR, GOOD, BEST)
_PROBLEMS = (
    (WORST, "Burning, or in ruins"),
    (BAD, "About to fall a level"),
    (POOR, "Has no road"),
    (MIDDLING, "Cannot rise"),
    (GOOD, "Lacks nothing"),
)


def _spread(table: Buildings, tints: Array, bare: int | Array = DIMMED) -> Array:
    """From a tint for each slot. `bare` is for tiles without a building."""
    owner = table.grid("owner")
    return np.where(owner == NOBODY, bare, np.append(tints, 0).astype(np.uint8)[owner]).astype(np.uint8)


def _are(table: Buildings, kinds: Iterable[str]) -> Array:
    """Whether each is of one of these kinds, and stands."""
    wanted = np.isin(KINDS, list(kinds))
    return np.asarray(wanted.take(table.array("kind"), mode="clip") & (table.array("state") == STANDING))


def _sources(need: int) -> list[str]:
    if need == WATER:
        return [kind for kind, design in DESIGNS.items() if design.waters]
    if need >= RELIGION:
        return list(SERVICES[2 * (need - RELIGION) :][:2])
    goods = FOODS if need == FOOD else [NEEDS[need]]
    return ["market", "store", *(kind for kind, design in DESIGNS.items() if design.makes in goods)]


def _need(need: int, table: Buildings, surveys: Surveys) -> Array:
    has, level, wants = surveys.supplies(need), table.array("level"), table.level_rows()[:, need]
    cases = [
        (_are(table, _sources(need)), PLAIN),
        (~_are(table, [KINDS[HOUSE]]), DIMMED),
        (has < wants.take(level, mode="clip"), BAD),
        (has < wants.take(level + 1, mode="clip"), POOR),
    ]
    tints = np.select([case for case, _ in cases], [tint for _, tint in cases], np.take((IDLE, *_SUPPLIED), has))
    if need != WATER:
        return _spread(table, tints)
    return _spread(table, tints, np.where(table.grid("wells") | table.grid("fountains"), REACHED, DIMMED))


def _need_legend(need: int) -> Legend:
    most = MOST[NEEDS[need]]
    amounts = ["Has it"] if most == 1 else ["Has one kind", "Has two kinds", "Has three kinds"][:most]
    legend = [(BAD, "Needs it to keep its level"), (POOR, "Needs it to rise"), (IDLE, "Has none, and needs none yet")]
    if need == WATER:
        amounts = ["Has well water", "Has clean water"]
    return [*legend, *zip(_SUPPLIED, amounts, strict=False), *[(REACHED, "Ground in reach")] * (need == WATER)]


def _risk(risk: int, table: Buildings, surveys: Surveys) -> Array:
    """Disease and crime are for those who have people."""
    kinds = [kind for kind, design in DESIGNS.items() if design.burns] if risk < DISEASE else [KINDS[HOUSE]]
    tints = np.where(_are(table, kinds), _RISK.of(table.array(f"risk.{RISKS[risk]}")), DIMMED)
    return _spread(table, np.where(_are(table, [SERVICES[GUARDS[risk]]]), PLAIN, tints))


def _tax(table: Buildings, surveys: Surveys) -> Array:
    tax = table.array("people") * table.level_rows()[:, TAX].take(table.array("level"), mode="clip")
    return _spread(table, np.where(_are(table, [KINDS[HOUSE]]), _TAX.of(tax), DIMMED))


def _problems(table: Buildings, surveys: Surveys) -> Array:
    bits = surveys.problems()
    ruin, roadless = (bits >> PROBLEMS.index(name) & 1 != 0 for name in ("ruin", "a road"))
    cases = [ruin, table.array("bad_days") > 0, roadless, bits != 0, _are(table, [KINDS[HOUSE]])]
    return _spread(table, np.select(cases, [tint for tint, _ in _PROBLEMS], DIMMED))


OVERLAYS = {
    overlay.name: overlay
    for overlay in (
        Overlay("problems", _PROBLEMS, _problems),
        Overlay("desirability", _APPEAL.legend, lambda table, _: _APPEAL.of(table.grid("appeal"))),
        Overlay("tax", _TAX.legend, _tax),
        *(Overlay(NEEDS[need], _need_legend(need), partial(_need, need)) for need in range(DESIRABILITY)),
        *(Overlay(name, _RISK.legend, partial(_risk, risk)) for risk, name in enumerate(RISKS)),
    )
}
