"""The selected fighter: what it is doing and why. The card is a column of rows, which scrolls if it is too long."""

from collections.abc import Iterator
from functools import partial

from rulebots.combat.character import Character
from rulebots.frame import team_name
from rulebots.frame.palette import ALARM, FAINT, INK, WELL, team_colour
from rulebots.view.controls import Controls
from rulebots.view.panels import chart_images
from rulebots.view.panels.rule_rows import ACROSS, rule_rows
from rulebots.view.panels.strips import heading, scrolling, table
from rulebots.view.widgets import GAP, Box, Button, Image, Strip, Text, Widget, close_button
from rulebots.workbench.explanation import Explanation
from rulebots.workbench.facts import facts
from rulebots.workbench.spelling import shown

WIDTH = ACROSS + 28
_HEADER = 58


def inspector(controls: Controls) -> Iterator[Widget]:
    page, me, bench = controls.page, controls.selected, controls.battle.bench
    if page.id is None or controls.guide_open:
        return
    explanation = bench.why()
    rows = [] if me is None or explanation is None else list(_rows(controls, me, explanation))
    room = Box(controls.camera.width - GAP + 4 - WIDTH, GAP, WIDTH, controls.camera.height - 2 * GAP - 32)
    yield from scrolling(page, rows, room, _HEADER)
    yield from _header(controls, me, room.left + 14)


def _header(controls: Controls, me: Character | None, left: int) -> Iterator[Widget]:
    if me is None:
        title, remark = f"Fighter {controls.page.id}", "Not here at this tick. Rewind to see it."
    else:
        title, remark = f"{me.kind} {me.id}", team_name(controls.world, me.team)
        health = f"{shown(me.health, 1)} of {shown(me.max_health, 1)}" if me.is_alive else "dead"
        yield Text(health, left + ACROSS, GAP + 44, INK, 10, "right", room=100)
        yield Box(left, GAP + 55, ACROSS, 4, WELL, 0, 1)
        filled = round(ACROSS * min(me.health / me.max_health, 1))
        yield Box(left, GAP + 55, filled, 4, team_colour(me.team, controls.world), 0, 2)
    yield Text(title, left, GAP + 23, size=14, bold=True, room=ACROSS - 24)
    yield Text(remark, left, GAP + 44, FAINT, 10, room=ACROSS if me is None else ACROSS - 104)
    yield from close_button(left + ACROSS - 18, GAP + 6, partial(controls.select, None))


def _rows(controls: Controls, me: Character, explanation: Explanation) -> Iterator[Strip]:
    lines = dict(pair for some in controls.painter.ask(lambda looks: [*looks.inspect(me).items()]) for pair in some)
    if lines:  # first, or a long list of rules would push them out of sight
        yield heading(ACROSS, " and ".join(controls.world.systems).capitalize())
        yield from table(ACROSS, lines)
    yield heading(ACROSS, "Rules, in order", "on, move, pause")
    yield from rule_rows(controls, explanation)
    yield heading(ACROSS, "Recent choices", "4 s")
    yield Strip(44, partial(_recent, controls, me))
    for title, values in facts(controls.world, me, explanation).items():
        if values:
            yield heading(ACROSS, title)
            yield from table(ACROSS, values)


def _recent(controls: Controls, me: Character, left: int, top: int) -> Iterator[Widget]:
    bench = controls.battle.bench
    yield Image(left, top, ACROSS, 16, chart_images.strip(bench.history.choices(me.id, ACROSS), ACROSS, 16))
    yield Box(left + 2, top + 28, 10, 10, ALARM if bench.pauses.on_switch else WELL, 5, 1)
    yield Text("Pause when it changes rule", left + 22, top + 33, INK if bench.pauses.on_switch else FAINT, 10)
    yield Button(left, top + 22, ACROSS, 22, controls.toggle_pause_on_switch)
