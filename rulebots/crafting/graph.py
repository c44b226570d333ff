"""A picture of a recipe table: what is found on the left, and what it leads to on the right."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch
from matplotlib.path import Path as Curve

from rulebots.core.errors import InputError
from rulebots.crafting.book import Recipe, RecipeBook
from rulebots.crafting.plan import Costs, Plan
from rulebots.files.figures import drawing

MAX_BOXES = 120
_WIDE, _PITCH, _LINE, _GAP = 1.55, 2.5, 0.15, 0.2  # inches
_INK, _GREY, _LIT, _LIT_FILL, _FOUND_FILL = "#22262e", "#b4b9c2", "#d96c00", "#fff0dc", "#e4f1e4"
_Point = tuple[float, float]
_Edge = tuple[str, str, bool]
"""From, to, and whether it is a tool."""


def draw_graph(book: RecipeBook, plan: Plan, path: Path) -> None:
    """The plan is picked out. A table too large to read is cut down to the plan."""
    lit = {edge for step in plan.steps for edge in _edges_of(step.recipe.makes, [*step.spend], step.tool)}
    planned = {plan.target, *(edge[0] for edge in lit)}
    names = [name for name in book.items if len(book.items) <= MAX_BOXES or name in planned]
    if not 0 < len(names) <= MAX_BOXES:
        raise InputError(f"{path}: a graph shows from 1 to {MAX_BOXES} items. Choose a target with a shorter plan")
    costs = Costs(book, book.sources)
    usual = (edge for name in names for recipe in book.makers[name] for edge in _cheapest(recipe, costs))
    edges = sorted({*lit, *(edge for edge in usual if edge[0] in names)})
    lines = {name: [line for recipe in book.makers[name] for line in _lines(recipe, book)] for name in names}
    heights = {name: _LINE * (len(lines[name]) + 2) for name in names}
    places = _layout(names, edges, costs, heights)
    lanes = [(x, y + side * (heights[name] + _GAP) / 2) for name, (x, y) in places.items() for side in (-1, 1)]
    width = max(x for x, _ in places.values()) + _WIDE + 0.4
    top = max(abs(y) + heights[name] / 2 for name, (_, y) in places.items()) + 0.15
    with drawing(path) as figure:
        figure.set_size_inches(max(width, 7), 2 * top + 0.5)
        axes = figure.add_subplot(xlim=(-0.2, max(width, 7) - 0.2), ylim=(top, -top))
        axes.set_axis_off()
        for edge in edges:
            _arrow(axes, _route(places[edge[0]], places[edge[1]], lanes), is_tool=edge[2], is_lit=edge in lit)
        for name, (x, y) in places.items():
            fill = _FOUND_FILL if name in book.sources else _LIT_FILL if name in planned else "white"
            _box(axes, x, y, heights[name], [name, *lines[name]], fill, _LIT if name in planned else _GREY)
        aim = f"Orange: the plan for {plan.target}. " if plan.steps else ""
        figure.supxlabel(
            f"{aim}Green: found. Dashed: a tool. Arrows come from the cheapest item that fits.", fontsize=8
        )


def _edges_of(made: str, parts: list[str], tool: str | None) -> list[_Edge]:
    return [(part, made, False) for part in parts] + ([(tool, made, True)] if tool else [])


def _cheapest(recipe: Recipe, costs: Costs) -> list[_Edge]:
    parts = [costs.ranked(need, need.n)[0] for need in recipe.demands]
    return _edges_of(recipe.makes, parts[1:], parts[0]) if recipe.tool else _edges_of(recipe.makes, parts, None)


def _lines(recipe: Recipe, book: RecipeBook) -> Iterator[str]:
    if recipe is not book.makers[recipe.makes][0]:
        yield "or"
    yield from map(str, recipe.demands)


def _layout(names: list[str], edges: list[_Edge], costs: Costs, heights: dict[str, float]) -> dict[str, _Point]:
    """Columns by depth, with each box moved towards those that it is joined to."""
    depth: dict[str, int] = {}
    for name in sorted(names, key=lambda name: costs.of[name]):
        parts = [depth[part] + 1 for part, made, _ in edges if made == name and part in depth]
        depth[name] = 0 if costs.of[name] == 1 else max(parts, default=int(costs.of[name] < math.inf))
    columns, joined = defaultdict(list), defaultdict(list)
    for name in names:
        columns[depth[name]].append(name)
    for part, made, _ in edges:
        joined[part].append(made)
        joined[made].append(part)
    tallest = max(sum(heights[name] + _GAP for name in column) for column in columns.values())
    y = dict.fromkeys(names, 0.0)
    for _ in range(8):
        for column in columns.values():
            column.sort(key=lambda name: fmean([y[other] for other in joined[name] or [name]]))
            gap, top = (tallest - sum(heights[name] for name in column)) / len(column), -tallest / 2
            for name in column:
                y[name], top = top + (gap + heights[name]) / 2, top + gap + heights[name]
    return {name: (_PITCH * depth[name], y[name]) for name in names}


def _route(start: _Point, end: _Point, lanes: list[_Point]) -> Curve:
    """Through the gaps between boxes, since a line that ran behind one would seem to come from it."""
    points, bend = [(start[0] + _WIDE, start[1])], (_PITCH - _WIDE) * 0.55
    for x in sorted({x for x, _ in lanes if start[0] < x < end[0]}):
        straight = start[1] + (end[1] - start[1]) * (x - start[0]) / (end[0] - start[0])
        y = min((y for across, y in lanes if across == x), key=lambda y: abs(y - straight))
        points += [(x, y), (x + _WIDE, y)]
    curve = points[:1]
    for (x0, y0), (x1, y1) in pairwise([*points, end]):
        curve += [(x0 + bend, y0), (x1 - bend, y1), (x1, y1)]
    return Curve(curve, [Curve.MOVETO, *[Curve.CURVE4] * (len(curve) - 1)])


def _arrow(axes: Axes, curve: Curve, *, is_tool: bool, is_lit: bool) -> None:
    arrow = FancyArrowPatch(path=curve, arrowstyle="-|>", mutation_scale=9, linestyle="--" if is_tool else "-")
    arrow.set(color=_LIT if is_lit else _GREY, linewidth=1.7 if is_lit else 0.8, zorder=1 + is_lit)
    axes.add_patch(arrow)


def _box(axes: Axes, x: float, y: float, height: float, lines: list[str], fill: str, rim: str) -> None:
    corner = (x, y - height / 2)
    axes.add_patch(FancyBboxPatch(corner, _WIDE, height, "round,pad=0,rounding_size=0.06", fc=fill, ec=rim, zorder=3))
    for row, line in enumerate(lines):
        room, size, weight = (27, 7.5, "normal") if row else (20, 8.5, "bold")
        text = line if len(line) <= room else f"{line[: room - 1]}\N{HORIZONTAL ELLIPSIS}"
        axes.text(x + 0.08, corner[1] + _LINE * (row + 1), text, size=size, weight=weight, va="center", color=_INK)
