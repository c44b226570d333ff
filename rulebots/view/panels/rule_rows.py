"""A fighter's rules as rows of the inspector: each one's answer, what it read, and its buttons."""

import textwrap
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from rulebots.frame.palette import ACCENT, ALARM, CARD, DIM, FAINT, INK, LIT, NOTICE, WELL, Colour, rule_colour
from rulebots.view.controls import Controls
from rulebots.view.panels.line_rows import line_rows
from rulebots.view.widgets import Box, Button, Strip, Text, Widget
from rulebots.workbench.explanation import Explanation, Verdict
from rulebots.workbench.spelling import shown

ACROSS = 252  # pixels
_TITLE, _LINE, _INDENT = 24, 15, 12
_LETTER = 7  # pixels across one of the evidence's letters
_MOST_LINES = 12  # beyond which the last are kept, since it is they that decided
_ANSWERS = {"yes": ACCENT, "passive": ACCENT, "no": FAINT, "outscored": FAINT, "error": ALARM, "unknown": NOTICE}


def rule_rows(controls: Controls, explanation: Explanation, who: Any = None, across: int = ACROSS) -> Iterator[Strip]:
    """`who` is needed for an actor that is no fighter."""
    verdicts, id = iter(explanation.rules), who or explanation.id
    for place, entry in enumerate(controls.battle.bench.lineup(id)):
        verdict = next(verdicts) if entry.on else Verdict(entry.name)
        buttons = partial(_buttons, controls, id, place, entry.name, entry.on, across)
        yield from _nested(controls, across, verdict, entry.name, 0, verdict.outcome == "yes", buttons)
    yield from line_rows(controls, explanation, across)


def _nested(
    controls: Controls,
    across: int,
    verdict: Verdict,
    path: str,
    depth: int,
    lit: bool,
    buttons: Callable[[int, int], Iterable[Widget]] | None = None,
) -> Iterator[Strip]:
    indent = 22 + _INDENT * min(depth, 6)
    lines = _evidence(verdict, (across - indent) // _LETTER)
    tallest = controls.page.lines[path] = max(controls.page.lines.get(path, 0), len(lines))
    title = _TITLE if buttons else _TITLE - 5
    height = title + _LINE * tallest + 3 * bool(tallest)
    name = verdict.name.partition("(")[0] if verdict.parts else verdict.name  # the parts have rows
    asked = verdict.outcome != "not asked"

    def widgets(left: int, top: int) -> Iterator[Widget]:
        middle, right = top + title // 2, left + across - 58
        if lit:
            yield Box(left - 6, top, across + 12, height, LIT, 0, 1)
        for level in range(min(depth, 6)):
            yield Box(left + 24 + _INDENT * level, top, 1, height, DIM, 0, 2)
        bold, room = verdict.outcome == "yes", right - left - indent - 7 * len(verdict.outcome) * asked
        yield Text(name, left + indent, middle, INK if asked else FAINT, 10, bold=bold, room=room)
        if asked:
            yield Text(verdict.outcome, right, middle, _ANSWERS[verdict.outcome], 9, "right", bold=True)
        for row, (line, colour) in enumerate(lines):
            yield Text(line, left + indent, top + title + 6 + _LINE * row, colour, 9, mono=True, room=across - indent)
        if buttons:
            yield from buttons(left, top)

    yield Strip(height, widgets)
    for place, part in enumerate(verdict.parts):
        yield from _nested(controls, across, part, f"{path}/{place} {part.name}", depth + 1, lit)


def _evidence(verdict: Verdict, columns: int) -> list[tuple[str, Colour]]:
    if verdict.outcome == "not asked":
        return []
    settings = ", ".join(f"{name}={shown(value)}" for name, value in verdict.settings.items())
    texts = [
        (verdict.remark, ALARM),
        *((read, NOTICE) for read in verdict.evidence),
        (settings, FAINT),
    ]
    lines = [(line, colour) for text, colour in texts for line in textwrap.wrap(text[:400], columns)]
    return lines if len(lines) <= _MOST_LINES else [*lines[:2], ("…", FAINT), *lines[3 - _MOST_LINES :]]


def _buttons(
    controls: Controls, id: Any, place: int, name: str, on: bool, across: int, left: int, top: int
) -> Iterator[Widget]:
    battle, right, middle = controls.battle, left + across, top + _TITLE // 2
    names = battle.bench.history.names

    def switch() -> None:
        with battle.editing() as bench:
            bench.switch_rule(id, place, not on)

    def move(by: int) -> None:
        with battle.editing() as bench:
            bench.move_rule(id, place, place + by)

    yield Box(left, middle - 7, 14, 14, rule_colour(names.index(name)) if on and name in names else DIM, 3, 2)
    if not on:
        yield Box(left + 2, middle - 5, 10, 10, CARD, 2, 3)
        yield Text("off", right - 58, middle, ALARM, 9, "right", bold=True)
    yield Button(left - 4, top, 24, _TITLE, switch)
    for x, arrow, by in ((right - 43, "▲", -1), (right - 25, "▼", 1)):
        yield Text(arrow, x, middle, DIM, 9, "center")
        yield Button(x - 9, top, 18, _TITLE, partial(move, by))
    if not isinstance(id, int):  # pauses watch fighters alone
        return
    yield Box(right - 11, middle - 5, 10, 10, ALARM if battle.bench.pauses.on_rule == name else WELL, 5, 2)
    yield Button(right - 16, top, 22, _TITLE, partial(controls.toggle_pause_on_rule, name))
