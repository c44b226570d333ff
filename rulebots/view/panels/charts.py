"""The crowd at a glance: survivors and rule shares over time, and the legend of the rules' colours."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from rulebots.frame.palette import ALARM, FAINT, INK, rule_colour
from rulebots.view.controls import Controls
from rulebots.view.panels import chart_images
from rulebots.view.widgets import GAP, PAD, WIDTH, Box, Button, Image, Text, Widget

_LEFT, _ACROSS = GAP + PAD, WIDTH - 2 * PAD
_PLOT, _HEADING, _ROW = 56, 28, 19
_ABOVE_LEGEND = 2 * (_HEADING + _PLOT) + 12
LEAST_HEIGHT = _ABOVE_LEGEND + 10


def charts(controls: Controls, top: int, bottom: int) -> Iterator[Widget]:
    """As much as fits between two heights."""
    room = (bottom - top - LEAST_HEIGHT) // _ROW
    if not controls.charts_open or room < 0:
        return
    bench = controls.battle.bench
    now = np.bincount(bench.history.current() + 1, minlength=len(bench.history.names) + 1)[1:]
    chart = bench.history.chart(_ACROSS)
    # By their whole record, so that rows do not swap places all the time.
    weight = now + np.pad(chart.rules.sum(axis=0), (0, len(now) - chart.rules.shape[1]))
    listed = sorted(int(rule) for rule in np.argsort(-weight, kind="stable")[:room] if weight[rule])
    yield Box(GAP, top, WIDTH, LEAST_HEIGHT + _ROW * len(listed))
    upper, lower = top + _HEADING + 4, top + 2 * _HEADING + _PLOT + 4
    yield Text("Survivors", _LEFT, upper - 13, FAINT, 10)
    yield Text("Rules in use", _LEFT, lower - 13, FAINT, 10)
    if len(chart.ticks) > 1:
        lines = chart_images.lines(chart.survivors, controls.world.art.team_colours, _ACROSS, _PLOT)
        yield Image(_LEFT, upper, _ACROSS, _PLOT, lines)
        yield Image(_LEFT, lower, _ACROSS, _PLOT, chart_images.shares(chart.rules, chart.among, _ACROSS, _PLOT))
        if bench.world.tick < bench.end:
            x = _LEFT + round(float(np.interp(bench.world.tick, chart.ticks[[0, -1]], (0, _ACROSS - 1))))
            yield from (Box(x, y, 1, _PLOT, INK, 0, 2) for y in (upper, lower))
    else:
        yield from (Image(_LEFT, y, _ACROSS, _PLOT, chart_images.strip([], _ACROSS, _PLOT)) for y in (upper, lower))
    for row, rule in enumerate(listed):
        y, name = top + _ABOVE_LEGEND + _ROW * row, bench.history.names[rule]
        yield Box(_LEFT, y + 4, 11, 11, rule_colour(rule), 3, 1)
        yield Text(name, _LEFT + 19, y + 10, ALARM if name == bench.pauses.on_rule else INK, 10, room=140)
        yield Text(f"{now[rule]:,}", _LEFT + _ACROSS, y + 10, FAINT, 10, "right")
        yield Button(_LEFT, y, _ACROSS, _ROW, partial(controls.toggle_pause_on_rule, name))
