"""The selected fighter: what it is doing and why. The card is a column of rows, which scrolls if it is too long."""

from collections.abc import Iterator
from functools import partial

from rulebots.combat.character import Character
from rulebots.frame.palette import ALARM, FAINT, INK, WELL, team_colour
from rulebots.view import plots
from rulebots.view.controls import Controls, Page
from rulebots.view.facts import facts
from rulebots.view.marks import GAP, Box, Button, Mark, Plot, Text, close_button
from rulebots.view.rule_rows import ACROSS, Row, rule_rows
from rulebots.view.scoreboard import team_name
from rulebots.workbench.explanation import Explanation
from rulebots.workbench.tracing import shown

WIDTH = ACROSS + 28
_HEADER = 58


def inspector(controls: Controls) -> Iterator[Mark]:
    page, me, bench = controls.page, controls.selected, controls.battle.bench
    if page.id is None or controls.guide_open:
        return
    explanation = bench.why()
    rows = [] if me is None or explanation is None else list(_rows(controls, me, explanation))
    room = Box(controls.camera.width - GAP + 4 - WIDTH, GAP, WIDTH, controls.camera.height - 2 * GAP - 32)
    yield from scrolling(page, rows, room, _HEADER)
    yield from _header(controls, me, room.left + 14)


def scrolling(page: Page, rows: list[Row], most: Box, header: int = 0, pad: int = 14) -> Iterator[Mark]:
    """A card no taller than `most`, with its rows below `header` pixels that stay put."""
    room, heights = max(most.height - header - 12, 0), [row.height for row in rows]
    furthest = next(first for first in range(len(rows) + 1) if sum(heights[first:]) <= room)
    first, top = min(page.scrolled, furthest), most.top + header
    card = most._replace(height=header + min(sum(heights), room) + 12)

    def scroll(notches: int) -> None:
        page.scrolled = min(max(first + notches, 0), furthest)

    yield card
    yield Button(*card[:4], scroll=scroll)
    if furthest:
        above, share = sum(heights[:first]), room / (sum(heights[:furthest]) + room)
        yield Box(card.left + card.width - 6, top + round(above * share), 3, round(room * share), FAINT, 0, 3)
    for row in rows[first:]:
        if top + row.height > most.top + header + room:
            break
        yield from row.marks(card.left + pad, top)
        top += row.height


def _header(controls: Controls, me: Character | None, left: int) -> Iterator[Mark]:
    if me is None:
        title, remark = f"Fighter {controls.page.id}", "Not here at this tick. Rewind to see it."
    else:
        title, remark = f"{me.kind} {me.id}", team_name(controls.battle.world, me.team)
        health = f"{shown(me.health)} of {shown(me.max_health)}" if me.is_alive else "dead"
        yield Text(health, left + ACROSS, GAP + 44, INK, 10, "right", room=100)
        yield Box(left, GAP + 55, ACROSS, 4, WELL, 0, 1)
        yield Box(left, GAP + 55, round(ACROSS * min(me.health / me.max_health, 1)), 4, team_colour(me.team), 0, 2)
    yield Text(title, left, GAP + 23, size=14, bold=True, room=ACROSS - 24)
    yield Text(remark, left, GAP + 44, FAINT, 10, room=ACROSS if me is None else ACROSS - 104)
    yield from close_button(left + ACROSS - 18, GAP + 6, partial(controls.select, None))


def _rows(controls: Controls, me: Character, explanation: Explanation) -> Iterator[Row]:
    lines = {name: line for system in controls.systems for name, line in system.lines(me).items()}
    if lines:  # first, or a long list of rules would push them out of sight
        yield heading_row(" and ".join(controls.battle.world.systems).capitalize())
        yield from value_rows(lines)
    yield heading_row("Rules, in order", "on, move, pause")
    yield from rule_rows(controls, explanation)
    yield heading_row("Recent choices", "4 s")
    yield Row(44, partial(_recent, controls, me))
    for heading, values in facts(controls.battle.world, me, explanation).items():
        if values:
            yield heading_row(heading)
            yield from value_rows(values)


def heading_row(text: str, remark: str = "") -> Row:
    def marks(left: int, top: int) -> Iterator[Mark]:
        yield Text(text, left, top + 19, FAINT, 9, bold=True)
        if remark:
            yield Text(remark, left + ACROSS, top + 19, FAINT, 9, "right")

    return Row(30, marks)


def _recent(controls: Controls, me: Character, left: int, top: int) -> Iterator[Mark]:
    bench = controls.battle.bench
    yield Plot(left, top, ACROSS, 16, plots.strip(bench.history.choices(me.id, ACROSS), ACROSS, 16))
    yield Box(left + 2, top + 28, 10, 10, ALARM if bench.pauses.on_switch else WELL, 5, 1)
    yield Text("Pause when it changes rule", left + 22, top + 33, INK if bench.pauses.on_switch else FAINT, 10)
    yield Button(left, top + 22, ACROSS, 22, controls.toggle_pause_on_switch)


def value_rows(values: dict[str, object]) -> Iterator[Row]:
    """Two to a row, but one where it is long."""
    cells = [(name, value if isinstance(value, str) else shown(value)) for name, value in values.items()]
    while cells:
        count = 2 if all(len(name) + len(value) <= 17 for name, value in cells[:2]) else 1
        yield Row(18, partial(_cells, cells[:count], (ACROSS + 16) // count))
        del cells[:count]


def _cells(cells: list[tuple[str, str]], pitch: int, left: int, top: int) -> Iterator[Mark]:
    for place, (name, value) in enumerate(cells):
        x, taken = left + place * pitch, min(7 * len(value), pitch * 2 // 3)
        yield Text(name, x, top + 9, FAINT, 9, room=pitch - 16 - taken)
        yield Text(value, x + pitch - 16, top + 9, INK, 9, "right", room=pitch * 2 // 3)
