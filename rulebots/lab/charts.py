"""A chart of each kind of result."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from rulebots.lab import Ablation, Comparison, Result, Tournament, Tuning
from rulebots.lab.statistics import Estimate

_BLUE, _ORANGE, _GREY = "#1f77b4", "#e07b00", "#8a8f98"


def draw(figure: Figure, result: Result) -> None:
    match result:
        case Comparison():
            _comparison(figure, result)
        case Ablation():
            _ablation(figure, result)
        case Tuning():
            _tuning(figure, result)
        case Tournament():
            _tournament(figure, result)


def caption(figure: Figure, result: Result) -> None:
    # Matplotlib's own wrapping would read "$" as mathematics whatever the style.
    figure.supxlabel(textwrap.fill(result.verdict, int(13 * figure.get_figwidth())), fontsize=9)


def _intervals(axes: Axes, names: list[str], estimates: list[Estimate], colours: list[str]) -> None:
    for row, (estimate, colour) in enumerate(zip(estimates, colours, strict=True)):
        axes.plot([estimate.low, estimate.high], [row, row], color=colour, linewidth=2)
        axes.plot(estimate.value, row, "o", color=colour)
    axes.set_yticks(range(len(names)), map(_short, names))
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.grid(axis="x", alpha=0.3)


def _short(name: str, longest: int = 44) -> str:
    return name if len(name) <= longest else f"{name[: longest // 2 - 1]}…{name[-longest // 2 :]}"


def _comparison(figure: Figure, result: Comparison) -> None:
    figure.set_size_inches(10, 4.2)
    outcomes, lengths = figure.subplots(1, 2)
    names, count = ("wins", "draws", "stalemates", "losses"), len(result.records)
    seconds = np.array([battle.seconds for battle in result.battles])
    bins = np.histogram_bin_edges(seconds, 30).tolist()
    bars = []
    for index, (record, colour) in enumerate(zip(result.records, (_BLUE, _ORANGE), strict=False)):
        shares = [getattr(record, name) for name in names]
        places = np.arange(4) + (index - (count - 1) / 2) * 0.8 / count
        reach = [[s.value - s.low for s in shares], [s.high - s.value for s in shares]]
        bars.append(outcomes.bar(places, [s.value for s in shares], 0.75 / count, yerr=reach, capsize=3, color=colour))
        lengths.hist(np.split(seconds, count)[index], bins, color=colour, alpha=0.6)
    outcomes.set(title=f"Outcomes for {_short(result.team)}, with 95% intervals", xticks=range(4), xticklabels=names)
    outcomes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    lengths.set(title="Length of battle", xlabel="seconds", ylabel="battles")
    figure.legend(bars, [f" {_short(record.name)}" for record in result.records], loc="outside upper left", ncols=2)


def _ablation(figure: Figure, result: Ablation) -> None:
    changes = sorted(result.changes, key=lambda change: (change.same, change.effect.change.value))
    figure.set_size_inches(9, 2.2 + 0.27 * min(len(changes), 400))
    axes = figure.subplots()
    effects = [Estimate(0, 0, 0) if change.same else change.effect.change for change in changes]
    colours = [_GREY if not c.effect.real else _BLUE if c.effect.change.value > 0 else _ORANGE for c in changes]
    _intervals(axes, [change.record.name for change in changes], effects, colours)
    for row in [row for row, change in enumerate(changes) if change.same]:
        axes.annotate("no effect", (0, row), (7, -3), textcoords="offset points", color=_GREY, fontsize=8)
    axes.axvline(0, color="black", linewidth=0.8)
    axes.xaxis.set_major_formatter(lambda value, _: f"{100 * value:+.3g}" if abs(value) > 1e-9 else "0")
    axes.set_title(f"Changing {_short(result.kind)}: as written, it scores {result.baseline.score.value:.0%}")
    axes.set_xlabel(
        f"change in the score of {_short(result.team)}, in points, with 95% intervals (grey could be chance)"
    )


def _tuning(figure: Figure, result: Tuning) -> None:
    parameters, scores = list(result.best.values), [trial.score for trial in result.trials]
    columns = min(len(parameters) + 2, 4)
    rows = -(-(len(parameters) + 2) // columns)
    figure.set_size_inches(max(9, 3.2 * columns), 0.6 + 3.4 * rows)
    panels = list(figure.subplots(rows, columns, sharey=True, squeeze=False).flat)
    series: dict[str, list[float]] = {"trial": list(range(1, len(scores) + 1))}
    series |= {f"{name} ": [trial.values[name] for trial in result.trials] for name in parameters}
    for axes, (name, values) in zip(panels, series.items(), strict=False):
        axes.scatter(values, scores, s=18, color=_GREY)
        axes.scatter(values[result.trials.index(result.best)], result.best.score, s=140, color=_BLUE, marker="*")
        axes.set_xlabel(_short(name))
    panels[0].set(title="The search (★ was chosen)", ylabel=f"score of {_short(result.team)}", ylim=(-0.04, 1.04))
    panels[0].yaxis.set_major_formatter(PercentFormatter(1, 0))
    last = panels[len(series)]
    for place, (score, colour) in enumerate([(result.before.score, _GREY), (result.after.score, _BLUE)]):
        reach = [[score.value - score.low], [score.high - score.value]]
        last.errorbar(place, score.value, reach, fmt="o", color=colour, capsize=4)
    last.set(title="On unseen seeds", xticks=[0, 1], xticklabels=["as written", "tuned"], xlim=(-0.6, 1.6))
    for axes in panels:
        axes.axhline(0.5, color="black", linewidth=0.6, linestyle=":")
        axes.set_visible(panels.index(axes) <= len(series))


def _tournament(figure: Figure, result: Tournament) -> None:
    names, count = [standing.name for standing in result.standings], len(result.standings)
    figure.set_size_inches(8 + 0.4 * count, 2.8 + 0.35 * count)
    rated, grid = figure.subplots(1, 2)
    colours = [_ORANGE if standing.forfeits else _BLUE for standing in result.standings]
    _intervals(rated, names, [standing.rating for standing in result.standings], colours)
    rated.set_title("Rating, with 95% interval" + " (orange forfeited)" * (_ORANGE in colours))
    matrix = np.array(result.matrix, float)
    grid.imshow(matrix, cmap="RdBu", vmin=0, vmax=1, aspect="auto")
    for (row, column), score in np.ndenumerate(matrix):
        if row != column:
            ink = "white" if abs(score - 0.5) > 0.3 else "black"
            grid.text(column, row, f"{100 * score:.0f}", ha="center", va="center", color=ink, fontsize=9)
    grid.set_xticks(range(count), [_short(name, 20) for name in names], rotation=40, ha="right")
    grid.set_yticks(range(count), [_short(name, 20) for name in names])
    grid.set_title("Score of row against column, %")
